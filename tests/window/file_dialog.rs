//! The system's file dialog, which here is zenity.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt};

use super::GLIDER;
use super::desktop::{Desktop, eventually, pause};

fn with_dialog(keys: &str) -> (Desktop, String) {
    let mut desktop = Desktop::new();
    std::fs::create_dir(desktop.path("ships")).unwrap();
    desktop.write("ships/glider.rle", GLIDER);
    desktop.write("ships/other.rle", GLIDER);
    desktop.launch(Some("ships/glider.rle"));
    desktop.keys(keys);
    let dialog = desktop.activate("--class zenity");
    pause(1500);
    (desktop, dialog)
}

#[test]
#[ignore = "needs Xvfb"]
fn it_starts_in_the_documents_folder_and_petri_rests_behind_it() {
    let (desktop, dialog) = with_dialog("ctrl+o");
    assert_eq!(
        desktop.xdotool(&format!("getwindowname {dialog}")),
        "Open a pattern\n"
    );
    desktop.wait_for_rest();
    desktop.keys("ctrl+l");
    desktop.enter("other.rle");
    desktop.wait_for_title("other.rle – Petri");

    let (desktop, _) = with_dialog("ctrl+shift+s");
    desktop.keys("ctrl+a");
    desktop.enter("copy.rle");
    assert_eq!(
        desktop.saved("ships/copy.rle"),
        desktop.saved("ships/glider.rle")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn it_stays_above_petri_and_goes_when_petri_is_killed() {
    let (mut desktop, dialog) = with_dialog("ctrl+o");
    desktop.xdotool("windowactivate WINDOW windowraise WINDOW sleep 0.5");
    assert_eq!(top_window(&desktop).to_string(), dialog);
    desktop.kill();
    eventually("the dialog to go", || (!desktop.has_dialog()).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn it_is_cancelled_from_petris_own_window() {
    let (desktop, dialog) = with_dialog("ctrl+o");
    desktop.xdotool(&format!("windowmove {dialog} 1000 600"));
    desktop.click((789, 392));
    eventually("the dialog to go", || (!desktop.has_dialog()).then_some(()));
    desktop.click((200, 200));
    desktop.wait_for_title("*glider.rle – Petri");
}

fn top_window(desktop: &Desktop) -> u32 {
    let connection = desktop.connect();
    let name = connection.intern_atom(false, b"_NET_CLIENT_LIST_STACKING");
    let name = name.unwrap().reply().unwrap().atom;
    let root = connection.setup().roots[0].root;
    let stack = connection.get_property(false, root, name, AtomEnum::ANY, 0, 99);
    let stack = stack.unwrap().reply().unwrap();
    stack.value32().unwrap().last().unwrap()
}
