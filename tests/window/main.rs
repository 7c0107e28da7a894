//! The real program in a real window, driven by xdotool. These need the packages that .ci/run
//! installs, so they run only with `cargo test --test window -- --ignored`.

#![cfg(target_os = "linux")]

mod clipboard;
mod desktop;
mod file_dialog;
mod input;
mod layouts;
mod shares;
mod soak;
mod tabs;
mod transfers;
mod window;

use desktop::{Desktop, eventually};
use petri::{Control, Seed, Snapshot, Universe};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const BLINKER: &str = "x = 3, y = 1, rule = B3/S23\n3o!\n";

/// Petri with a file open, and with no file dialog, so that paths are typed.
fn opened(name: &str, text: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.write(name, text);
    desktop.launch(Some(name));
    desktop
}

/// The middle of the grid, where a pattern that has just been opened is.
fn grid(desktop: &Desktop) -> Vec<u8> {
    desktop.pixels((360, 270), 200)
}

fn after(text: &str, generations: u32) -> Snapshot {
    let mut universe = Universe::new(Seed::read(text.as_bytes()).unwrap().seed.snapshot);
    universe
        .advance(&generations.into(), &Control::new())
        .unwrap();
    universe.snapshot()
}

fn size(snapshot: &Snapshot) -> String {
    let bounds = snapshot.pattern().bounds().unwrap();
    format!(
        "{} cells in {}x{} at generation {}",
        snapshot.pattern().population(),
        bounds.width(),
        bounds.height(),
        snapshot.generation()
    )
}

/// Ten cells in a row, at the 16 pixels a cell of a new document.
fn draw_row(desktop: &Desktop) {
    desktop.keys("ctrl+n");
    desktop.drag((300, 305), (300 + 9 * 16, 305));
}

#[test]
#[ignore = "needs Xvfb"]
fn draw_save_open_step_and_save_again() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    draw_row(&desktop);
    desktop.choose("ctrl+s", "row.rle");
    assert_eq!(
        size(&desktop.saved("row.rle")),
        "10 cells in 10x1 at generation 0"
    );

    let list = include_str!("../../patterns/classroom/sized-list.txt");
    std::fs::write(desktop.path("list.txt"), list).unwrap();
    desktop.choose("ctrl+o", "list.txt");
    desktop.keys("period period period period period");
    desktop.choose("ctrl+e", "fifth");
    // A list's generation is saved as a list, which holds the cells and their board.
    assert_eq!(
        desktop.saved("fifth.txt"),
        after(list, 5).with_generation(0.into())
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_dialog_the_path_is_typed_and_go_to_and_step_back_are_exact() {
    let desktop = opened("glider.rle", GLIDER);
    desktop.keys("space ctrl+g");
    desktop.enter("1e6");
    desktop.keys("comma comma ctrl+e");
    desktop.enter("far.mc");
    assert_eq!(desktop.saved("far.mc"), after(GLIDER, 999_998));
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_is_back_after_a_kill_a_close_and_a_quit() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.launch(None);
    draw_row(&desktop);
    eventually("recovery to be written", || desktop.recovery_files().pop());
    // That may have been the stroke's first cell alone.
    desktop.wait_for_rest();
    desktop.kill();
    for leave in ["alt+F4", "ctrl+q"] {
        desktop.launch(None);
        desktop.keys(&format!("period {leave}"));
        desktop.wait_for_exit();
    }
    desktop.launch(None);
    desktop.keys("ctrl+e");
    desktop.enter("back.rle");
    assert_eq!(size(&desktop.saved("back.rle")), size(&after("10o!", 2)));
    eventually("the old recovery to go", || {
        (desktop.recovery_files().len() == 1).then_some(())
    });
}
