//! Keeping miniquad from delaying input.
//!
//! When no frame has been asked for, miniquad's loop waits for one more event than are pending, and
//! draws nothing until that event comes. So input that arrives during the last frame, or together
//! with another event, would wait for the next input. A nudge is an event that miniquad ignores: it
//! ends the wait, and costs no frame. Petri cannot know when the wait begins, so after any activity
//! nudges come at doubling intervals, and then stop.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use x11rb::protocol::xproto::{ClientMessageEvent, Window};

use super::Server;

const FIRST_INTERVAL: Duration = Duration::from_millis(2);
/// The interval at which nudging stops. It is longer than the slowest frame takes to reach the
/// screen.
const LAST_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Nudger(Sender<()>);

impl Nudger {
    pub fn start(server: Arc<Server>, window: Window) -> Self {
        let (sender, restarts) = channel();
        std::thread::spawn(move || {
            let nudge = ClientMessageEvent::new(32, window, server.atoms._PETRI_NUDGE, [0u32; 5]);
            let mut interval = Duration::MAX;
            loop {
                interval = match restarts.recv_timeout(interval) {
                    Ok(()) => FIRST_INTERVAL,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let _ = server.send(window, nudge);
                        if interval < LAST_INTERVAL {
                            interval * 2
                        } else {
                            Duration::MAX
                        }
                    }
                };
            }
        });
        Self(sender)
    }

    pub fn restart(&self) {
        let _ = self.0.send(());
    }
}
