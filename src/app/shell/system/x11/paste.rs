//! Reading X11's clipboard. arboard is not used, because a long text comes in pieces, and arboard
//! gives up when two of them are more than ten milliseconds apart.

use std::time::{Duration, Instant};

use petri::internal::MAX_TEXT_BYTES;
use x11rb::connection::Connection as _;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ConnectionExt as _, EventMask, GetPropertyReply, Property, Window,
};
use x11rb::{CURRENT_TIME, NONE};

use super::drag_and_drop::paths_in;
use super::{Failure, Server};

/// The time that the clipboard's owner may take over each answer or piece.
const PATIENCE: Duration = Duration::from_secs(4);
const BETWEEN_POLLS: Duration = Duration::from_micros(200);

/// Returns the path of a copied file, or else the clipboard's text.
pub fn paste() -> Option<String> {
    Reader::new().and_then(|reader| reader.text()).ok()?
}

struct Reader {
    server: Server,
    mailbox: Window,
}

impl Reader {
    fn new() -> Result<Self, Failure> {
        let server = Server::connect()?;
        let mailbox = server.create_mailbox()?;
        server.select(mailbox, EventMask::PROPERTY_CHANGE)?;
        Ok(Self { server, mailbox })
    }

    fn text(&self) -> Result<Option<String>, Failure> {
        let atoms = &self.server.atoms;
        let offered = self.fetch(atoms.TARGETS)?.unwrap_or_default();
        if offered
            .as_chunks()
            .0
            .contains(&atoms.URI_LIST.to_ne_bytes())
            && let Some(list) = self.fetch(atoms.URI_LIST)?
            && let Some(file) = paths_in(&list).first().filter(|path| path.is_absolute())
        {
            return Ok(Some(file.to_string_lossy().into_owned()));
        }
        for target in [atoms.UTF8_STRING, atoms.TEXT_PLAIN] {
            if let Some(bytes) = self.fetch(target)? {
                return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
            }
        }
        let latin_1 = self.fetch(AtomEnum::STRING.into())?;
        Ok(latin_1.map(|bytes| bytes.into_iter().map(char::from).collect()))
    }

    /// Returns the clipboard's content in the form `target`, or `None` if it has no such form. An
    /// endless text is cut off just past the readers' limit, so that they refuse it.
    fn fetch(&self, target: Atom) -> Result<Option<Vec<u8>>, Failure> {
        let Server {
            connection, atoms, ..
        } = &self.server;
        let (clipboard, property) = (atoms.CLIPBOARD, atoms._PETRI_PASTE);
        connection.convert_selection(self.mailbox, clipboard, target, property, CURRENT_TIME)?;
        let answer = self.wait_for(|event| matches!(event, Event::SelectionNotify(_)))?;
        if matches!(answer, Event::SelectionNotify(notice) if notice.property == NONE) {
            return Ok(None);
        }
        let whole = self.take_property()?;
        if whole.type_ != atoms.INCR {
            return Ok(Some(whole.value));
        }
        // Taking each piece asks for the next, and an empty one ends them.
        let mut bytes = Vec::new();
        while bytes.len() <= MAX_TEXT_BYTES {
            self.wait_for(|event| {
                matches!(event, Event::PropertyNotify(change) if change.state == Property::NEW_VALUE)
            })?;
            let piece = self.take_property()?;
            if piece.value.is_empty() && piece.type_ != NONE {
                break;
            }
            bytes.extend(piece.value);
        }
        Ok(Some(bytes))
    }

    fn take_property(&self) -> Result<GetPropertyReply, Failure> {
        let (connection, name) = (&self.server.connection, self.server.atoms._PETRI_PASTE);
        let request =
            connection.get_property(true, self.mailbox, name, AtomEnum::ANY, 0, u32::MAX / 4);
        Ok(request?.reply()?)
    }

    fn wait_for(&self, is_wanted: impl Fn(&Event) -> bool) -> Result<Event, Failure> {
        let (connection, began) = (&self.server.connection, Instant::now());
        connection.flush()?;
        while began.elapsed() < PATIENCE {
            match connection.poll_for_event()? {
                Some(event) if is_wanted(&event) => return Ok(event),
                Some(_) => {}
                None => std::thread::sleep(BETWEEN_POLLS),
            }
        }
        Err("the clipboard's owner does not answer".into())
    }
}
