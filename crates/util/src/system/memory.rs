//! Gives memory that is no longer used back to the system.

/// Makes glibc return large freed blocks to the OS, by fixing its mmap threshold. Otherwise it keeps them per
/// thread, and since each save runs on a new thread, memory use would grow with every save.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    // SAFETY: `mallopt` only sets a parameter of the allocator, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}
