//! The real program in a real window, driven by xdotool. These need the packages that .ci/run
//! installs, so they run only with `cargo test --test window -- --ignored`.

#![cfg(target_os = "linux")]

mod desktop;
mod soak;

use desktop::{Desktop, eventually};
use petri::{Control, Seed, Snapshot, Universe};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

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
    assert_eq!(desktop.saved("fifth.rle"), after(list, 5));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_dialog_the_path_is_typed_and_go_to_and_step_back_are_exact() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    std::fs::write(desktop.path("glider.rle"), GLIDER).unwrap();
    desktop.launch(Some("glider.rle"));
    desktop.keys("space ctrl+g");
    desktop.enter("1e6");
    desktop.keys("comma comma ctrl+e");
    desktop.enter("far.mc");
    assert_eq!(desktop.saved("far.mc"), after(GLIDER, 999_998));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_forum_post_is_pasted_turned_and_copied_back() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    let _held = desktop.copy(&format!("Look at this:\n[code]\n{GLIDER}[/code]\n"));
    desktop.keys("ctrl+n ctrl+v");
    desktop.keys("x");
    desktop.drag((400, 300), (400, 300));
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
fn copying_nothing_and_pasting_it_into_a_field_does_no_harm() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    desktop.keys("ctrl+f");
    desktop.xdotool("keydown ctrl+c sleep 0.5 keyup ctrl+c");
    desktop.keys("ctrl+v ctrl+q");
    desktop.wait_for_exit();
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn unsaved_work_is_back_after_a_kill_a_close_and_a_quit() {
    let mut desktop = Desktop::new();
    desktop.has_dialogs = false;
    desktop.launch(None);
    draw_row(&desktop);
    eventually("recovery to be written", || desktop.recovery_files().pop());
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
