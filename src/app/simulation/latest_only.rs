//! A thread for work of which only the latest request, and its latest reply, matter.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use petri::Control;

struct SharedState<Request, Reply> {
    request: Option<Request>,
    control: Control,
    /// It has one slot, so no backlog builds up.
    mailbox: Option<Reply>,
    is_closed: bool,
}

struct Shared<Request, Reply> {
    state: Mutex<SharedState<Request, Reply>>,
    changed: Condvar,
}

impl<Request, Reply> Shared<Request, Reply> {
    /// The state is plain data, and is whole even after a panic.
    fn state(&self) -> MutexGuard<'_, SharedState<Request, Reply>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for one. `None` once the thread is to end.
    fn next_request(&self) -> Option<(Request, Control)> {
        let mut state = self
            .changed
            .wait_while(self.state(), |state| {
                state.request.is_none() && !state.is_closed
            })
            .unwrap_or_else(PoisonError::into_inner);
        Some((state.request.take()?, state.control.clone()))
    }
}

/// Dropping it cancels the work and ends the thread.
pub struct LatestOnly<Request, Reply>(Arc<Shared<Request, Reply>>);

impl<Request: Send + 'static, Reply: Send + 'static> LatestOnly<Request, Reply> {
    pub fn start(
        mut serve: impl FnMut(Request, &Link<'_, Request, Reply>) + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Shared {
            state: Mutex::new(SharedState {
                request: None,
                control: Control::new(),
                mailbox: None,
                is_closed: false,
            }),
            changed: Condvar::new(),
        });
        let handle = Self(shared.clone());
        std::thread::spawn(move || {
            let shared = &*shared;
            while let Some((request, control)) = shared.next_request() {
                serve(request, &Link { shared, control });
            }
        });
        handle
    }
}

impl<Request, Reply> LatestOnly<Request, Reply> {
    /// Cancels the work in flight and drops its reply, and starts on the request if there is one.
    pub fn replace(&self, request: Option<Request>) {
        let mut state = self.0.state();
        std::mem::take(&mut state.control).cancel();
        state.request = request;
        state.mailbox = None;
        self.0.changed.notify_one();
    }

    pub fn take_reply(&self) -> Option<Reply> {
        self.0.state().mailbox.take()
    }

    /// Of the work in flight.
    pub fn progress(&self) -> f32 {
        self.0.state().control.progress()
    }
}

impl<Request, Reply> Drop for LatestOnly<Request, Reply> {
    fn drop(&mut self) {
        self.0.state().is_closed = true;
        self.replace(None);
    }
}

/// The thread's side, for one request.
pub struct Link<'a, Request, Reply> {
    shared: &'a Shared<Request, Reply>,
    control: Control,
}

impl<Request, Reply> Link<'_, Request, Reply> {
    /// It is cancelled when the request is replaced.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Replaces any reply that has not been taken. For a cancelled request it does nothing.
    pub fn post(&self, reply: Reply) {
        let mut state = self.shared.state();
        if !self.control.is_cancelled() {
            let replaced = state.mailbox.replace(reply);
            // What is replaced may be large, so the lock is let go before it is freed.
            drop(state);
            drop(replaced);
        }
    }

    pub fn has_unread_reply(&self) -> bool {
        self.shared.state().mailbox.is_some()
    }

    /// Sleeps, but no longer than the request lasts.
    pub fn rest(&self, time: Duration) {
        let is_wanted = |_: &mut _| !self.control.is_cancelled();
        let changed = &self.shared.changed;
        drop(changed.wait_timeout_while(self.shared.state(), time, is_wanted));
    }
}
