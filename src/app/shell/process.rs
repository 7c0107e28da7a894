//! What the system asks of the process, and what the process gives back to it.

/// glibc keeps small freed blocks for reuse, and a pattern is made of nothing else.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn release_memory_soon() {
    /// Other threads take a moment to let go of their copies.
    const DELAY: std::time::Duration = std::time::Duration::from_millis(500);
    std::thread::spawn(|| {
        std::thread::sleep(DELAY);
        // SAFETY: it takes a plain number, and locks the heap itself.
        #[allow(unsafe_code)]
        unsafe {
            libc::malloc_trim(0)
        };
    });
}

/// Other allocators give memory back unasked.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn release_memory_soon() {}
