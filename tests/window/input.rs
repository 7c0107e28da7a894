//! No input is lost or late. Each test waits for the effect without sending anything more, since any
//! further event would bring a late one to light.

use super::desktop::{Desktop, eventually, pause};
use super::{BLINKER, GLIDER, after, grid, opened, size};

const STEP_BUTTON: &str = "186 705";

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
        "mousemove --window WINDOW 100 305 mousedown 1 sleep 0.3 mousemove_relative -- -150 0 sleep 0.3 mouseup 1",
    );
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
