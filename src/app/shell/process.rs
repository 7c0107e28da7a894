//! Catching the signals that end the process, and giving freed memory back to the system.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_TOLD_TO_END: AtomicBool = AtomicBool::new(false);

/// From now on SIGTERM, as sent at logging out, and Ctrl+C in a terminal let the window keep its
/// work before it ends. A second signal ends it at once.
#[cfg(unix)]
pub fn catch_signals() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    // Without the handler, the last autosave is still at most a moment old.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM, SIGINT]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            if IS_TOLD_TO_END.swap(true, Relaxed) {
                std::process::exit(128 + signal);
            }
            super::waker::Waker.wake();
        }
    });
}

/// Windows sends no signal to a window. Its last autosave is at most a moment old.
#[cfg(not(unix))]
pub fn catch_signals() {}

pub fn is_told_to_end() -> bool {
    IS_TOLD_TO_END.load(Relaxed)
}

/// Asks glibc to give freed memory back to the system. It would otherwise keep small blocks for
/// reuse, and a pattern is made of nothing else.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn release_memory_soon() {
    /// Other threads take a moment to let go of their copies.
    const DELAY: std::time::Duration = std::time::Duration::from_millis(500);
    std::thread::spawn(|| {
        std::thread::sleep(DELAY);
        // SAFETY: `malloc_trim` takes a plain number, and locks the heap itself.
        #[allow(unsafe_code)]
        unsafe {
            libc::malloc_trim(0)
        };
    });
}

/// Other allocators give memory back unasked.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn release_memory_soon() {}
