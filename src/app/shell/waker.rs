//! Asking for a frame from any thread. With nothing to draw, the window sleeps until there is
//! input.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The time at which the next frame is wanted. It is global, as miniquad's one window is.
static DUE: Mutex<Option<Instant>> = Mutex::new(None);
static DUE_CHANGED: Condvar = Condvar::new();

fn lock() -> MutexGuard<'static, Option<Instant>> {
    DUE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
pub struct Waker;

impl Waker {
    /// Makes a frame begin after this call. It never blocks, and may be called before the window
    /// opens.
    pub fn wake(self) {
        self.wake_after(Duration::ZERO);
    }

    /// Makes a frame begin after the delay. Only the earliest request is kept, so if a frame comes
    /// sooner, the caller must ask again.
    pub fn wake_after(self, delay: Duration) {
        let Some(time) = Instant::now().checked_add(delay) else {
            return;
        };
        let mut due = lock();
        if due.is_none_or(|due| time < due) {
            *due = Some(time);
            DUE_CHANGED.notify_one();
        }
    }
}

/// Starts the thread that calls `request_frame` whenever a frame is due.
pub fn start(request_frame: impl Fn() + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            wait_until_due();
            request_frame();
        }
    });
}

fn wait_until_due() {
    let mut due = lock();
    while due.take_if(|due| *due <= Instant::now()).is_none() {
        let left = due.map_or(Duration::MAX, |due| {
            due.saturating_duration_since(Instant::now())
        });
        (due, _) = DUE_CHANGED
            .wait_timeout(due, left)
            .unwrap_or_else(PoisonError::into_inner);
    }
}
