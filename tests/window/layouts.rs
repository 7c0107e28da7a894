//! Other keyboards. Keys are pressed by their codes, named here for what an American one has there.

use petri::BigInt;

use super::desktop::{Desktop, eventually, pause};
use super::{BLINKER, opened};

const CTRL: u8 = 37;
const SHIFT: u8 = 50;
const ENTER: u8 = 36;
const BACKQUOTE: u8 = 49;
const ONE: u8 = 10;
const TWO: u8 = 11;
const EIGHT: u8 = 17;
const ZERO: u8 = 19;
const Q: u8 = 24;
const Y: u8 = 29;
const LEFT_BRACKET: u8 = 34;
const RIGHT_BRACKET: u8 = 35;
const A: u8 = 38;
const G: u8 = 42;
const Z: u8 = 52;
const V: u8 = 55;
const PERIOD: u8 = 60;
const DELETE: u8 = 119;

/// Each chord's keys go down in order, and come up together.
fn press(desktop: &Desktop, chords: &[&[u8]]) {
    for chord in chords {
        let keys: Vec<_> = chord.iter().map(u8::to_string).collect();
        desktop.xdotool(&format!("key {}", keys.join("+")));
    }
    pause(500);
}

fn with_layout(layout: &str) -> Desktop {
    let desktop = opened("blinker.rle", BLINKER);
    desktop.set_layout(layout);
    desktop
}

/// Selects everything, clears it, and undoes that.
fn clear_and_undo(desktop: &Desktop, a: u8, z: u8) {
    press(desktop, &[&[CTRL, a], &[DELETE]]);
    desktop.wait_for_title("*blinker.rle – Petri");
    press(desktop, &[&[CTRL, z]]);
    desktop.wait_for_title("blinker.rle – Petri");
}

fn generation(desktop: &Desktop) -> BigInt {
    desktop.set_layout("us");
    desktop.shown().generation().clone()
}

#[test]
#[ignore = "needs Xvfb"]
fn french() {
    const W: u8 = 25;
    let desktop = with_layout("fr");
    clear_and_undo(&desktop, Q, W);

    let side_panel = || desktop.pixels((900, 150), 250);
    let library = side_panel();
    press(&desktop, &[&[CTRL, TWO]]);
    eventually("Ctrl+2", || (side_panel() != library).then_some(()));
    press(&desktop, &[&[CTRL, ONE]]);
    eventually("Ctrl+1", || (side_panel() == library).then_some(()));

    // Digits need Shift, and ^ is a dead key.
    let zero: &[u8] = &[SHIFT, ZERO];
    press(
        &desktop,
        &[
            &[CTRL, G],
            &[SHIFT, TWO],
            &[LEFT_BRACKET],
            &[SHIFT, ONE],
            zero,
            zero,
            &[ENTER],
        ],
    );
    assert_eq!(generation(&desktop), BigInt::from(2).pow(100));
}

#[test]
#[ignore = "needs Xvfb"]
fn german() {
    let desktop = with_layout("de");
    clear_and_undo(&desktop, A, Y);

    press(&desktop, &[&[CTRL, RIGHT_BRACKET]]);
    eventually("Ctrl++", || {
        let settings = std::fs::read(desktop.path(".config/petri/settings.json")).ok()?;
        let settings: serde_json::Value = serde_json::from_slice(&settings).unwrap();
        (settings["interface_scale"] == 1.1).then_some(())
    });

    press(
        &desktop,
        &[
            &[CTRL, G],
            &[TWO],
            &[BACKQUOTE],
            &[ONE],
            &[ZERO],
            &[ZERO],
            &[ENTER],
        ],
    );
    assert_eq!(generation(&desktop), BigInt::from(2).pow(100));
}

#[test]
#[ignore = "needs Xvfb"]
fn russian() {
    let desktop = with_layout("ru");
    clear_and_undo(&desktop, A, Z);

    // Invert, which has no Ctrl.
    press(&desktop, &[&[CTRL, A], &[V], &[ENTER]]);
    desktop.wait_for_title("*blinker.rle – Petri");

    // There is no ^ at all. The key for a step types a letter.
    let star: &[u8] = &[SHIFT, EIGHT];
    press(
        &desktop,
        &[
            &[CTRL, G],
            &[TWO],
            star,
            star,
            &[ONE],
            &[ZERO],
            &[ZERO],
            &[ENTER],
        ],
    );
    press(&desktop, &[&[PERIOD]]);
    assert_eq!(generation(&desktop), BigInt::from(2).pow(100) + 1);
}
