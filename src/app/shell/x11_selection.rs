//! Offering text on X11's clipboard. arboard offers it only as UTF-8, and Golly pastes only what is
//! also offered under the old name, `STRING`.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT, CURRENT_TIME, NONE};

type Failure = Box<dyn std::error::Error + Send + Sync>;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, TARGETS, UTF8_STRING, TEXT_PLAIN: b"text/plain;charset=utf-8", }
}

/// Takes the clipboard, and serves it from a thread until someone else takes it.
pub fn offer(text: String) -> Result<(), Failure> {
    let (connection, screen) = x11rb::connect(None)?;
    let (atoms, window) = (Atoms::new(&connection)?.reply()?, connection.generate_id()?);
    let root = connection.setup().roots[screen].root;
    connection.create_window(
        COPY_DEPTH_FROM_PARENT,
        window,
        root,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        COPY_FROM_PARENT,
        &CreateWindowAux::new(),
    )?;
    connection
        .set_selection_owner(window, atoms.CLIPBOARD, CURRENT_TIME)?
        .check()?;
    std::thread::spawn(move || {
        loop {
            match connection.wait_for_event() {
                // Whoever asked may have gone meanwhile, which is no reason to stop.
                Ok(Event::SelectionRequest(request)) => {
                    drop(answer(&connection, &atoms, request, &text))
                }
                Ok(Event::SelectionClear(_)) | Err(_) => return,
                Ok(_) => {}
            }
        }
    });
    Ok(())
}

fn answer(
    connection: &impl Connection,
    atoms: &Atoms,
    request: SelectionRequestEvent,
    text: &str,
) -> Result<(), Failure> {
    let SelectionRequestEvent {
        requestor,
        selection,
        target,
        mut property,
        time,
        ..
    } = request;
    let targets = [
        atoms.TARGETS,
        atoms.UTF8_STRING,
        atoms.TEXT_PLAIN,
        AtomEnum::STRING.into(),
    ];
    let send = |bytes: &[u8]| {
        connection
            .change_property8(PropMode::REPLACE, requestor, property, target, bytes)
            .is_ok()
    };
    let is_sent = match targets.iter().position(|&known| known == target) {
        Some(0) => connection
            .change_property32(
                PropMode::REPLACE,
                requestor,
                property,
                AtomEnum::ATOM,
                &targets,
            )
            .is_ok(),
        Some(3) => send(
            &text
                .chars()
                .map(|c| u8::try_from(c).unwrap_or(b'?'))
                .collect::<Vec<_>>(),
        ),
        Some(_) => send(text.as_bytes()),
        None => false,
    };
    if !is_sent {
        property = NONE;
    }
    let notice = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property,
    };
    connection.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
    Ok(connection.flush()?)
}
