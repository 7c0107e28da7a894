//! Offering text on X11's clipboard. arboard offers it only as UTF-8, and Golly pastes only what is
//! also offered under the old name, `STRING`.

use std::sync::{Arc, Mutex, Weak};

use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use x11rb::connection::{Connection as _, RequestConnection as _};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, EventMask, PropMode, Property, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::{Failure, Server};

/// A text that is too long for one request goes in pieces of this size, which every server takes.
const PIECE_BYTES: usize = 250_000;

/// The copied text, which lives for as long as Petri owns the clipboard.
static ON_OFFER: Mutex<Weak<String>> = Mutex::new(Weak::new());

/// Takes the clipboard, and serves it from a thread until someone else takes it.
pub fn copy(text: String) -> Result<(), Failure> {
    let server = Server::connect()?;
    server
        .connection
        .set_selection_owner(
            server.create_mailbox()?,
            server.atoms.CLIPBOARD,
            CURRENT_TIME,
        )?
        .check()?;
    let text = Arc::new(text);
    if let Ok(mut on_offer) = ON_OFFER.lock() {
        *on_offer = Arc::downgrade(&text);
    }
    std::thread::spawn(move || {
        let mut transfers = Vec::new();
        loop {
            match server.connection.wait_for_event() {
                Ok(Event::SelectionRequest(request)) => {
                    // Whoever asked may have gone meanwhile, which is no reason to stop.
                    let _ = answer(&server, request, &text, &mut transfers);
                }
                Ok(Event::PropertyNotify(change)) if change.state == Property::DELETE => {
                    transfers.retain_mut(|transfer: &mut Transfer| {
                        let request = &transfer.request;
                        (request.requestor, request.property) != (change.window, change.atom)
                            || transfer.send_next(&server).unwrap_or(false)
                    });
                }
                Ok(Event::SelectionClear(_)) | Err(_) => return,
                Ok(_) => {}
            }
        }
    });
    Ok(())
}

/// Passes the copied text to the desktop's clipboard manager, since on X11 the clipboard ends with
/// its owner. arboard does the passing when it is dropped.
pub fn leave_clipboard() {
    if let Some(text) = ON_OFFER.lock().ok().and_then(|text| text.upgrade())
        && let Ok(mut clipboard) = arboard::Clipboard::new()
    {
        let _ = clipboard.set_text(text.as_str());
    }
}

/// Returns whether macroquad sees Ctrl with C or X, and so will empty the clipboard in this frame.
/// The grab in `events.rs` prevents that, unless C or X went down before Ctrl.
pub fn is_macroquad_taking_clipboard() -> bool {
    let is_ctrl_down = is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl);
    let is_down = |key| is_key_down(key) || is_key_pressed(key);
    is_ctrl_down && (is_down(KeyCode::C) || is_down(KeyCode::X))
}

/// A long text on its way to another program, which takes each piece by deleting the property.
struct Transfer {
    request: SelectionRequestEvent,
    bytes: Vec<u8>,
    sent: usize,
}

impl Transfer {
    fn begin(
        server: &Server,
        request: SelectionRequestEvent,
        bytes: &[u8],
    ) -> Result<Self, Failure> {
        let (window, name) = (request.requestor, request.property);
        server.select(window, EventMask::PROPERTY_CHANGE)?;
        let (kind, length) = (server.atoms.INCR, [bytes.len() as u32]);
        server
            .connection
            .change_property32(PropMode::REPLACE, window, name, kind, &length)?;
        Ok(Self {
            request,
            bytes: bytes.to_owned(),
            sent: 0,
        })
    }

    /// Returns whether more is to come. The last piece is empty.
    fn send_next(&mut self, server: &Server) -> Result<bool, Failure> {
        let (window, name) = (self.request.requestor, self.request.property);
        let rest = &self.bytes[self.sent..];
        let (kind, piece) = (self.request.target, &rest[..rest.len().min(PIECE_BYTES)]);
        server
            .connection
            .change_property8(PropMode::REPLACE, window, name, kind, piece)?
            .check()?;
        self.sent += piece.len();
        Ok(!piece.is_empty())
    }
}

fn answer(
    server: &Server,
    request: SelectionRequestEvent,
    text: &str,
    transfers: &mut Vec<Transfer>,
) -> Result<(), Failure> {
    let SelectionRequestEvent {
        requestor,
        selection,
        target,
        property,
        time,
        ..
    } = request;
    let (connection, atoms) = (&server.connection, &server.atoms);
    let latin_1 = AtomEnum::STRING.into();
    let targets = [atoms.TARGETS, atoms.UTF8_STRING, atoms.TEXT_PLAIN, latin_1];
    transfers.retain(|transfer| transfer.request.requestor != requestor);
    let mut send = |bytes: &[u8]| {
        if bytes.len() > connection.maximum_request_bytes() / 2 {
            let transfer = Transfer::begin(server, request, bytes);
            return transfer.map(|transfer| transfers.push(transfer)).is_ok();
        }
        connection
            .change_property8(PropMode::REPLACE, requestor, property, target, bytes)
            .is_ok()
    };
    let is_sent = if target == atoms.TARGETS {
        connection
            .change_property32(
                PropMode::REPLACE,
                requestor,
                property,
                AtomEnum::ATOM,
                &targets,
            )
            .is_ok()
    } else if target == latin_1 {
        let bytes = text.chars().map(|c| u8::try_from(c).unwrap_or(b'?'));
        send(&bytes.collect::<Vec<_>>())
    } else {
        targets.contains(&target) && send(text.as_bytes())
    };
    let notice = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property: if is_sent { property } else { NONE },
    };
    server.send(requestor, notice)
}
