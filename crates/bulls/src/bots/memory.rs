//! Limits a script's memory, and remembers when the limit was hit.
//!
//! With no room left even for an error object, QuickJS throws `null`, as a script may too. Only the allocator can tell
//! the two apart.

#![allow(
    unsafe_code,
    reason = "QuickJS takes an allocator only as an unsafe trait"
)]

use std::cell::Cell;
use std::ptr;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

pub(super) const MEMORY_LIMIT: usize = 256 << 20;

/// The bytes of bookkeeping that the system allocator adds to each block.
const BLOCK_OVERHEAD: usize = 16;

pub(super) struct LimitedAllocator {
    used: usize,
    has_refused: Rc<Cell<bool>>,
}

impl LimitedAllocator {
    /// Creates an allocator that sets `has_refused` whenever a request would exceed the limit.
    pub fn new(has_refused: Rc<Cell<bool>>) -> Self {
        Self {
            used: 0,
            has_refused,
        }
    }

    /// Calls `allocate` if `size` bytes fit once `freed` bytes are released, and adds the new block to the total.
    fn grant(&mut self, size: usize, freed: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if size.saturating_add(self.used - freed) > MEMORY_LIMIT {
            self.has_refused.set(true);
            return ptr::null_mut();
        }
        let block = allocate();
        if !block.is_null() {
            // SAFETY: `RustAllocator` has just made the block.
            self.used = self.used - freed + unsafe { cost(block) };
        }
        block
    }
}

/// # Safety
/// `block` must be a live block of `RustAllocator`.
unsafe fn cost(block: *mut u8) -> usize {
    // SAFETY: The caller guarantees that `block` is a live block of `RustAllocator`.
    BLOCK_OVERHEAD + unsafe { RustAllocator::usable_size(block) }
}

// SAFETY: Every block is made, measured and freed by `RustAllocator`, to which each caller's promise is passed on.
unsafe impl Allocator for LimitedAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.grant(size, 0, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.grant(count.saturating_mul(size), 0, || {
            RustAllocator.calloc(count, size)
        })
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        unsafe {
            self.used -= cost(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, new_size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(new_size);
        }
        unsafe {
            self.grant(new_size, cost(block), || {
                RustAllocator.realloc(block, new_size)
            })
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(block) }
    }
}
