//! Several documents, and keeping them however the program ends.

use super::desktop::{Desktop, eventually};
use super::{BLINKER, GLIDER, after, draw_row, size};

#[test]
#[ignore = "needs Xvfb"]
fn two_unsaved_tabs_survive_a_kill() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.launch(None);
    draw_row(&desktop);
    let _held = desktop.copy(GLIDER);
    desktop.keys("ctrl+shift+v");
    eventually("both to be in recovery", || {
        (desktop.recovery_files().len() == 2).then_some(())
    });
    desktop.kill();
    desktop.launch(None);
    assert_eq!(desktop.shown(), after(GLIDER, 0));
    desktop.keys("ctrl+Tab");
    assert_eq!(size(&desktop.shown()), "10 cells in 10x1 at generation 0");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stroke_under_way_survives_being_told_to_end() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.write("blinker.rle", BLINKER);
    desktop.launch(Some("blinker.rle"));
    desktop.xdotool("mousemove --window WINDOW 200 200 mousedown 1");
    desktop.wait_for_title("*blinker.rle – Petri");
    desktop.signal("TERM");
    desktop.wait_for_exit();
    desktop.xdotool("mouseup 1");
    desktop.launch(None);
    assert_eq!(desktop.shown().pattern().population(), 4.into());
}
