//! Ending a script early: by `g.exit`, by a cancelled question, by `os.exit` or by the user.
//!
//! As in Golly, all but `os.exit` raise an error that the script may catch. Every call to `g` or
//! `petri` then fails, until a Lua script calls `g.continue` in order to tidy up. Python has no such
//! call, and goes on at once.

use std::cell::Cell;

use petri::Control;

use crate::script::StopSignals;

/// The state of a script's early ending: what has asked for it, and how far it has got.
#[derive(Default)]
pub struct Abort {
    stop_signals: StopSignals,
    is_stoppable: bool,
    /// Whether the abort error has been raised, and `g.continue` has not been called since.
    is_raised: Cell<bool>,
    /// Whether the user's stop has already raised its error, which it does only once.
    has_raised_stop: Cell<bool>,
    /// Whether the script has called `g.check(false)`, which asks not to be stopped for now.
    is_deferred: Cell<bool>,
    /// The status that the script passed to `os.exit`, once it has called that.
    status: Cell<Option<i32>>,
}

impl Abort {
    pub fn new(stop_signals: Option<StopSignals>) -> Self {
        Self {
            is_stoppable: stop_signals.is_some(),
            stop_signals: stop_signals.unwrap_or_default(),
            ..Self::default()
        }
    }

    /// Returns the signals by which the user can stop the script, if there are any.
    pub fn stop_signals(&self) -> Option<&StopSignals> {
        self.is_stoppable.then_some(&self.stop_signals)
    }

    pub fn raise(&self) {
        self.is_raised.set(true);
    }

    pub fn resume(&self) {
        self.is_raised.set(false);
    }

    pub fn defer(&self, is_deferred: bool) {
        self.is_deferred.set(is_deferred);
    }

    pub fn exit(&self, status: i32) {
        self.status.set(Some(status));
    }

    pub fn status(&self) -> Option<i32> {
        self.status.get()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop_signals.stop.is_cancelled()
    }

    /// Returns whether the script must end now, and so may no longer catch the abort error.
    pub fn is_final(&self) -> bool {
        self.stop_signals.force.is_cancelled() || self.status.get().is_some()
    }

    fn heeds_stop(&self) -> bool {
        !self.has_raised_stop.get() && !self.is_deferred.get()
    }

    /// Returns whether the hook must interrupt Lua code with the abort error. The user's stop does
    /// so only once, so that the script can tidy up, but a forced stop does so every time.
    pub fn interrupts(&self) -> bool {
        if self.is_stopped() && self.heeds_stop() {
            self.has_raised_stop.set(true);
            self.raise();
            return true;
        }
        self.is_final()
    }

    /// Returns whether calls to `g` and `petri` must fail because the script is being ended.
    pub fn refuses_calls(&self) -> bool {
        self.interrupts() || self.is_raised.get()
    }

    /// Returns the control that should cancel long work inside a call.
    pub fn control(&self) -> &Control {
        if self.heeds_stop() {
            &self.stop_signals.stop
        } else {
            &self.stop_signals.force
        }
    }
}
