//! Ending a script early: by `g.exit`, by a cancelled question, by `os.exit` or by the user.
//!
//! As in Golly, all but `os.exit` raise an error that the script may catch. Every call of Golly's then
//! fails, until `g.continue` lets the script tidy up.

use std::cell::Cell;

use petri::Control;

use crate::script::StopSignals;

#[derive(Default)]
pub struct Abort {
    stop_signals: StopSignals,
    is_raised: Cell<bool>,
    has_raised_stop: Cell<bool>,
    /// The script has asked not to be stopped just now.
    is_deferred: Cell<bool>,
    status: Cell<Option<i32>>,
}

impl Abort {
    pub fn new(stop_signals: StopSignals) -> Self {
        Self {
            stop_signals,
            ..Self::default()
        }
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

    /// Whether no error may be caught any more.
    pub fn is_final(&self) -> bool {
        self.stop_signals.force.is_cancelled() || self.status.get().is_some()
    }

    fn heeds_stop(&self) -> bool {
        !self.has_raised_stop.get() && !self.is_deferred.get()
    }

    /// Whether Lua's own code must be broken into. A stop does that only once.
    pub fn interrupts(&self) -> bool {
        if self.is_stopped() && self.heeds_stop() {
            self.has_raised_stop.set(true);
            self.raise();
            return true;
        }
        self.is_final()
    }

    /// Whether a call of Golly's must fail.
    pub fn refuses_calls(&self) -> bool {
        self.interrupts() || self.is_raised.get()
    }

    /// For long work in a call.
    pub fn control(&self) -> &Control {
        if self.heeds_stop() {
            &self.stop_signals.stop
        } else {
            &self.stop_signals.force
        }
    }
}
