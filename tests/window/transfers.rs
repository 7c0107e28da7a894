//! Files and long texts that come from other programs, and go to them.

use std::process::Stdio;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::{Process, eventually};
use super::{BLINKER, GLIDER, opened};

/// Mutter does this for a Wayland program: it writes to the window, whatever proxy that names.
#[test]
#[ignore = "needs Xvfb"]
fn a_drop_that_ignores_the_proxy_opens() {
    let desktop = opened("blinker.rle", BLINKER);
    desktop.write("glider.rle", GLIDER);
    let petri: u32 = desktop.activate("--name Petri$").parse().unwrap();
    let server = desktop.connect();
    let atom = |name: &str| {
        let request = server.intern_atom(false, name.as_bytes());
        request.unwrap().reply().unwrap().atom
    };
    let (source, root) = (server.generate_id().unwrap(), server.setup().roots[0].root);
    let (class, attributes) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &attributes)
        .unwrap();
    server
        .set_selection_owner(source, atom("XdndSelection"), 0u32)
        .unwrap();
    let tell = |kind: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, petri, atom(kind), data);
        server
            .send_event(false, petri, EventMask::NO_EVENT, message)
            .unwrap();
        server.flush().unwrap();
    };
    let answer = || eventually("an answer", || server.poll_for_event().unwrap());

    tell("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    tell("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]);
    let is_accepted = |status: ClientMessageEvent| status.data.as_data32()[1] & 1 == 1;
    assert!(matches!(answer(), Event::ClientMessage(status) if is_accepted(status)));
    tell("XdndDrop", [source, 0, 0, 0, 0]);
    let Event::SelectionRequest(request) = answer() else {
        panic!("the list of files was not asked for");
    };
    let (window, property) = (request.requestor, request.property);
    let list = format!("file://{}\r\n", desktop.path("glider.rle").display());
    server
        .change_property8(
            PropMode::REPLACE,
            window,
            property,
            AtomEnum::STRING,
            list.as_bytes(),
        )
        .unwrap();
    let notice = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        requestor: window,
        property,
        ..SelectionNotifyEvent::default()
    };
    server
        .send_event(false, window, EventMask::NO_EVENT, notice)
        .unwrap();
    server.flush().unwrap();
    desktop.wait_for_title("glider.rle – Petri");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_text_too_long_for_one_request_is_pasted_and_copied_whole() {
    const SIDE: usize = 3000;
    let row = format!("{}$\n", "bo".repeat(SIDE / 2));
    let text = format!("x = {SIDE}, y = {SIDE}\n{}!", row.repeat(SIDE));
    let population = |text: &str| {
        let reading = petri::Seed::read(text.as_bytes()).ok()?;
        Some(reading.seed.snapshot.pattern().population())
    };
    let desktop = opened("blinker.rle", BLINKER);
    let mut owner = desktop.copy(&text);
    desktop.keys("ctrl+n ctrl+v");
    desktop.wait_for_title("*Untitled – Petri");
    desktop.keys("ctrl+a ctrl+c");
    eventually("the clipboard to change hands", || {
        owner.0.try_wait().unwrap()
    });
    let copied = desktop.pasted("UTF8_STRING");
    assert_eq!(population(&copied), Some((SIDE * SIDE / 2).into()));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_copied_file_is_pasted() {
    let desktop = opened("blinker.rle", BLINKER);
    desktop.write("a glider.rle", GLIDER);
    let list = format!("file://{}a%20glider.rle\r\n", desktop.path("").display());
    desktop.write("list", &list);
    let mut xclip = desktop.command("xclip");
    xclip.args([
        "-quiet",
        "-selection",
        "clipboard",
        "-target",
        "text/uri-list",
        "list",
    ]);
    let _owner = Process(xclip.stderr(Stdio::null()).spawn().unwrap());
    eventually("the clipboard", || {
        (desktop.pasted("text/uri-list") == list).then_some(())
    });
    desktop.keys("ctrl+n ctrl+v");
    assert_eq!(desktop.shown().pattern().population(), 5.into());
}
