//! A thread for work of which only the latest request, and its latest reply, matter.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use petri::Control;

struct SharedState<Request, Reply> {
    request: Option<Request>,
    control: Control,
    /// The latest reply. There is only one slot, so no backlog builds up.
    mailbox: Option<Reply>,
    is_closed: bool,
}

struct Shared<Request, Reply> {
    state: Mutex<SharedState<Request, Reply>>,
    changed: Condvar,
}

impl<Request, Reply> Shared<Request, Reply> {
    /// Locks the state. Poisoning is ignored, since the state is plain data that stays valid after
    /// a panic.
    fn state(&self) -> MutexGuard<'_, SharedState<Request, Reply>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a request. Returns `None` when the thread should end.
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

/// The handle of a thread that serves only the latest request. Dropping the handle cancels the work
/// and ends the thread.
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

    /// Returns the progress of the work in flight, from 0 to 1.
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

/// The worker thread's connection to its owner while it serves one request.
pub struct Link<'a, Request, Reply> {
    shared: &'a Shared<Request, Reply>,
    control: Control,
}

impl<Request, Reply> Link<'_, Request, Reply> {
    /// Returns the control that is cancelled when the request is replaced.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Posts a reply in place of any unread one. It does nothing if the request is cancelled.
    pub fn post(&self, reply: Reply) {
        let mut state = self.shared.state();
        if !self.control.is_cancelled() {
            let replaced = state.mailbox.replace(reply);
            // The old reply may be large, so the lock is released before the reply is freed.
            drop(state);
            drop(replaced);
        }
    }

    pub fn has_unread_reply(&self) -> bool {
        self.shared.state().mailbox.is_some()
    }

    /// Sleeps for `time`, but wakes early if the request is cancelled.
    pub fn rest(&self, time: Duration) {
        let is_wanted = |_: &mut _| !self.control.is_cancelled();
        let changed = &self.shared.changed;
        drop(changed.wait_timeout_while(self.shared.state(), time, is_wanted));
    }
}
