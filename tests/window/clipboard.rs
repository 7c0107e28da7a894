//! The clipboard, as other programs see it.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, CreateWindowAux, WindowClass};

use super::desktop::{Desktop, eventually};
use super::{GLIDER, opened};

#[test]
#[ignore = "needs Xvfb"]
fn a_forum_post_is_pasted_turned_and_copied_back() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    let _held = desktop.copy(&format!("Look at this:\n[code]\n{GLIDER}[/code]\n"));
    desktop.keys("ctrl+n ctrl+v");
    desktop.keys("ctrl+a x Return");
    // Held over many frames, as a hand holds it.
    desktop.xdotool("keydown ctrl+c sleep 0.5 keyup ctrl+c");
    // Golly takes only the second.
    for target in ["UTF8_STRING", "STRING"] {
        eventually(target, || {
            (desktop.pasted(target) == "x = 3, y = 3, rule = B3/S23\nbo$o$3o!\n").then_some(())
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn copying_nothing_leaves_the_clipboard_alone() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    let _held = desktop.copy("from elsewhere");
    desktop.keys("ctrl+n ctrl+c ctrl+x ctrl+alt+x");
    desktop.xdotool("key --delay 0 ctrl+c");
    desktop.keys("Num_Lock ctrl+f");
    desktop.xdotool("keydown ctrl+c sleep 0.5 keyup ctrl+c");
    assert_eq!(desktop.pasted("UTF8_STRING"), "from elsewhere");

    // With C down first the clipboard is lost, but a paste must still not hang.
    desktop.xdotool("keydown c keydown ctrl sleep 0.2 keyup c keyup ctrl");
    desktop.keys("ctrl+v ctrl+q");
    desktop.wait_for_exit();
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn on_quitting_a_clipboard_manager_is_asked_to_keep_what_was_copied() {
    let mut desktop = opened("glider.rle", GLIDER);
    let manager = desktop.connect();
    let atom = |name: &str| {
        let request = manager.intern_atom(false, name.as_bytes());
        request.unwrap().reply().unwrap().atom
    };
    let [role, save, clipboard, text] = [
        "CLIPBOARD_MANAGER",
        "SAVE_TARGETS",
        "CLIPBOARD",
        "UTF8_STRING",
    ]
    .map(atom);
    let (window, root) = (
        manager.generate_id().unwrap(),
        manager.setup().roots[0].root,
    );
    let (class, attributes) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    manager
        .create_window(0, window, root, 0, 0, 1, 1, 0, class, 0, &attributes)
        .unwrap();
    manager
        .set_selection_owner(window, role, 0u32)
        .unwrap()
        .check()
        .unwrap();

    let keeping = std::thread::spawn(move || {
        loop {
            match manager.wait_for_event().unwrap() {
                Event::SelectionRequest(request) if request.target == save => {
                    manager
                        .convert_selection(window, clipboard, text, text, 0u32)
                        .unwrap();
                    manager.flush().unwrap();
                }
                Event::SelectionNotify(_) => {
                    let kept = manager.get_property(false, window, text, AtomEnum::ANY, 0, 999);
                    return kept.unwrap().reply().unwrap().value;
                }
                _ => {}
            }
        }
    });
    desktop.keys("ctrl+c");
    desktop.keys("ctrl+q");
    desktop.wait_for_exit();
    eventually("the hand-over", || keeping.is_finished().then_some(()));
    assert!(keeping.join().unwrap().ends_with(b"bo$2bo$3o!\n"));
}
