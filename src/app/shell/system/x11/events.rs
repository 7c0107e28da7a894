//! The thread that watches the window for what miniquad ignores.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use x11rb::connection::Connection as _;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Allow, ConnectionExt as _, EventMask, Grab, GrabMode, ModMask, Window,
};

use super::drag_and_drop::DropTarget;
use super::nudger::Nudger;
use super::{Failure, Server};
use crate::app::shell::waker::Waker;

pub fn watch(
    server: Arc<Server>,
    window: Window,
    nudger: Nudger,
    drop_target: DropTarget,
    drops: Sender<PathBuf>,
) -> Result<(), Failure> {
    // Only one program may select button presses, and miniquad has.
    let events = EventMask::EXPOSURE
        | EventMask::FOCUS_CHANGE
        | EventMask::KEY_PRESS
        | EventMask::KEY_RELEASE
        | EventMask::BUTTON_RELEASE
        | EventMask::POINTER_MOTION
        | EventMask::ENTER_WINDOW
        | EventMask::LEAVE_WINDOW
        | EventMask::PROPERTY_CHANGE
        | EventMask::STRUCTURE_NOTIFY
        | EventMask::VISIBILITY_CHANGE;
    server.select(window, events)?;
    let mut watcher = Watcher {
        drop_target,
        server,
        window,
        drops,
    };
    watcher.grab_copy_keys()?;
    std::thread::spawn(move || {
        while let Ok(event) = watcher.server.connection.wait_for_event() {
            // The other party to a drag may have gone, which is no reason to stop.
            let _ = watcher.handle(&event);
            // An error may be the answer to a nudge, once the window has closed.
            if !matches!(event, Event::Error(_)) {
                nudger.restart();
            }
        }
    });
    Ok(())
}

struct Watcher {
    server: Arc<Server>,
    window: Window,
    drop_target: DropTarget,
    drops: Sender<PathBuf>,
}

impl Watcher {
    fn handle(&mut self, event: &Event) -> Result<(), Failure> {
        match event {
            // macroquad draws no frame for any of these events. A change to the property
            // `XdndSelection` is how the drops that miniquad handles arrive.
            Event::Expose(_) | Event::FocusOut(_) | Event::KeyRelease(_) => Waker.wake(),
            Event::PropertyNotify(change) if change.atom == self.server.atoms.XdndSelection => {
                Waker.wake()
            }
            Event::KeyPress(press) => {
                let connection = &self.server.connection;
                connection.allow_events(Allow::REPLAY_KEYBOARD, press.time)?;
                connection.flush()?;
            }
            Event::MappingNotify(_) => self.grab_copy_keys()?,
            Event::ClientMessage(message) => self.drop_target.answer(&self.server, message)?,
            Event::SelectionNotify(_) => {
                for path in self.drop_target.finish(&self.server)? {
                    self.drops.send(path)?;
                }
                Waker.wake();
            }
            _ => {}
        }
        Ok(())
    }

    /// Keeps macroquad from emptying the clipboard. A grabbed key takes the focus for an instant,
    /// on which macroquad forgets that Ctrl is down. The key is then replayed to it, in its turn.
    fn grab_copy_keys(&self) -> Result<(), Failure> {
        let connection = &self.server.connection;
        let (first, last) = (
            connection.setup().min_keycode,
            connection.setup().max_keycode,
        );
        let mapping = connection
            .get_keyboard_mapping(first, last - first + 1)?
            .reply()?;
        connection.ungrab_key(Grab::ANY, self.window, ModMask::ANY)?;
        let keys = (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.into()));
        for (key, _) in
            keys.filter(|(_, symbols)| matches!(char::from_u32(symbols[0]), Some('c' | 'x')))
        {
            // The key is grabbed with Ctrl and every combination of the other modifiers, such as
            // Caps Lock and Num Lock.
            let modifiers = (0..=u8::MAX).map(ModMask::from);
            for held in modifiers.filter(|held| held.contains(ModMask::CONTROL)) {
                connection.grab_key(
                    false,
                    self.window,
                    held,
                    key,
                    GrabMode::ASYNC,
                    GrabMode::SYNC,
                )?;
            }
        }
        Ok(connection.flush()?)
    }
}
