//! Gives memory that is no longer used back to the system.

/// Once glibc has seen a large block freed, it keeps such blocks for the thread that asked for them. Each save runs
/// on a new thread, so the window would grow with every one. A fixed threshold turns that off.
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
