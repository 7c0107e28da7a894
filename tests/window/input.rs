//! No input is lost or late. Each test waits for the effect without sending anything more, since any
//! further event would bring a late one to light.

use petri::{BigInt, Point};

use super::desktop::{Desktop, eventually, pause};
use super::{BLINKER, GLIDER, after, grid, opened, size};

const STEP_BUTTON: &str = "186 705";
const BOARD_WIDTH: (u32, u32) = (926, 492);

#[track_caller]
fn changes_the_grid(desktop: &Desktop, input: &str) {
    let before = grid(desktop);
    desktop.xdotool(input);
    eventually(input, || (grid(desktop) != before).then_some(()));
}

#[test]
#[ignore = "needs Xvfb"]
fn every_click_of_a_still_mouse_counts_at_any_hold() {
    let desktop = opened("blinker.rle", BLINKER);
    desktop.xdotool(&format!("mousemove --window WINDOW {STEP_BUTTON}"));
    let holds: Vec<u32> = (20..=200).chain([0, 1500]).collect();
    for hold in &holds {
        // Long enough for the window to stop drawing.
        pause(150);
        let seconds = f64::from(*hold) / 1000.0;
        changes_the_grid(&desktop, &format!("mousedown 1 sleep {seconds} mouseup 1"));
    }
    // These all come in one frame.
    desktop.signal("STOP");
    desktop.xdotool("click --repeat 10 --delay 100 1");
    desktop.signal("CONT");
    pause(1000);
    assert_eq!(*desktop.shown().generation(), (holds.len() + 10).into());
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_and_wheel_notches_show_at_once_and_then_it_rests() {
    let desktop = opened("blinker.rle", BLINKER);
    desktop.xdotool("mousemove --window WINDOW 200 200");
    // The second key comes at every moment of the frames that the first sets off.
    for gap in (0..120).step_by(4) {
        pause(100);
        let seconds = f64::from(gap) / 1000.0;
        changes_the_grid(
            &desktop,
            &format!("key --delay 0 shift sleep {seconds} key --delay 0 period"),
        );
    }
    for notch in ["click 4", "click 5"].repeat(3) {
        pause(600);
        changes_the_grid(&desktop, notch);
    }
    desktop.wait_for_rest();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stroke_that_ends_outside_the_window_ends_and_is_autosaved() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.launch(None);
    desktop.keys("ctrl+n");
    desktop.xdotool(
        "mousemove --window WINDOW 100 305 mousedown 1 sleep 0.3 mousemove_relative -- -150 0 sleep 0.3",
    );
    // The pointer is back before a frame can notice the release.
    desktop.signal("STOP");
    desktop.xdotool("mouseup 1 mousemove --window WINDOW 400 400");
    desktop.signal("CONT");
    eventually("recovery to be written", || desktop.recovery_files().pop());
    desktop
        .xdotool("mousemove --window WINDOW 400 500 sleep 0.2 mousemove --window WINDOW 500 200");
    let bounds = desktop.shown().pattern().bounds().unwrap();
    assert_eq!(bounds.height(), 1.into());
    assert!(bounds.width() >= 10.into());
}

#[test]
#[ignore = "needs Xvfb"]
fn text_typed_straight_after_a_shortcut_reaches_the_field() {
    let desktop = opened("glider.rle", GLIDER);
    for (delay, generation) in [(0, 1234), (20, 5678)] {
        let digits: Vec<_> = generation.to_string().chars().map(String::from).collect();
        desktop.xdotool(&format!(
            "key --delay {delay} ctrl+g {} Return",
            digits.join(" ")
        ));
        pause(1000);
        assert_eq!(size(&desktop.shown()), size(&after(GLIDER, generation)));
    }
    // As shortcuts, these would go back to the seed and fill the view.
    desktop.xdotool("key --delay 0 ctrl+f r u");
    assert_eq!(size(&desktop.shown()), size(&after(GLIDER, 5678)));
}

/// Scrolls a blank grid and draws a line on it. Returns where the line begins, and its length in cells.
fn cells_after(settings: &str, scrolling: &str) -> (Point, BigInt) {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.set_settings(settings);
    desktop.launch(None);
    desktop.keys("ctrl+n");
    desktop.xdotool(&format!(
        "mousemove --window WINDOW 300 305 sleep 0.2 {scrolling} sleep 1"
    ));
    desktop.drag((300, 305), (300 + 9 * 16, 305));
    let bounds = desktop.shown().pattern().bounds().unwrap();
    (bounds.top_left().clone(), bounds.width())
}

#[test]
#[ignore = "needs Xvfb"]
fn sideways_and_shift_scroll_pan_and_a_setting_makes_plain_scroll_pan() {
    let (start, width) = cells_after("", "sleep 0");
    // Two notches are five cells.
    let moved = |x: i32, y: i32| (Point::new(&start.x + x, &start.y + y), width.clone());
    let sideways = "click 7 click 7 keydown shift click 5 click 5 keyup shift";
    assert_eq!(cells_after("", sideways), moved(10, 0));
    let pans = r#", "scroll_pans": true"#;
    assert_eq!(cells_after(pans, "click 5 click 5"), moved(0, 5));
    for (settings, out) in [("", "click 5"), (pans, "keydown ctrl click 5 keyup ctrl")] {
        assert!(cells_after(settings, out).1 > width, "{out}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn enter_applies_a_typed_board_size() {
    let desktop = opened("torus.rle", "x = 3, y = 1, rule = B3/S23:T20,20\n3o!\n");
    desktop.keys("ctrl+3");
    desktop.click(BOARD_WIDTH);
    desktop.enter("45");
    assert_eq!(desktop.shown().rule().to_string(), "B3/S23:T45,20");
}

#[test]
#[ignore = "needs Xvfb"]
fn digits_typed_in_the_same_frame_as_tab_stay_in_their_field() {
    let desktop = opened("torus.rle", "x = 3, y = 1, rule = B3/S23:T20,20\n3o!\n");
    desktop.keys("ctrl+3");
    desktop.click(BOARD_WIDTH);
    desktop.xdotool("key --delay 0 7 0 Tab 5 0 Return");
    pause(600);
    assert_eq!(desktop.shown().rule().to_string(), "B3/S23:T70,50");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_gollys_keys_tab_steps_and_leaves_space_to_the_grid() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.set_settings(r#", "keys": {"preset": "golly"}"#);
    desktop.write("glider.rle", GLIDER);
    desktop.launch(Some("glider.rle"));
    desktop.keys("Tab Tab space");
    assert_eq!(desktop.shown(), after(GLIDER, 3));
}
