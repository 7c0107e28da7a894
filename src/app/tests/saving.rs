//! These tests check that Save writes the pattern as it was last edited, and asks only for a name.

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;

const TOAD: &str = "- X X X\nX X X -\n";

/// Returns a rig in which the glider gun has been played, paused and drawn on.
fn drawn_after_a_run() -> Rig {
    let mut rig = Rig::new();
    rig.open_built_in("Gosper glider gun");
    rig.keys("Space");
    rig.play(50);
    rig.keys("Space");
    rig.drag(&[(-9, -9), (-5, -9)]);
    rig
}

#[test]
fn a_drawing_made_after_a_run_is_in_the_file() {
    let mut rig = drawn_after_a_run();
    rig.keys("Ctrl+S");
    rig.choose("mine.rle");
    assert_eq!(rig.saved("mine.rle"), rig.now());
    assert_eq!(
        (rig.row().as_str(), rig.notices().as_str()),
        ("[mine.rle]", "Saved mine.rle.")
    );
    assert!(rig.kept().is_none() && rig.dialog().is_none());

    rig.drag(&[(-9, -7)]);
    rig.keys("Ctrl+S");
    assert_eq!(rig.saved("mine.rle"), rig.now());
}

#[test]
fn the_highlighted_buttons_of_closing_keep_the_drawing() {
    let mut rig = drawn_after_a_run();
    let drawn = rig.now();
    rig.keys(". Ctrl+W");
    rig.send(Event::Answer(Answer::Yes));
    rig.choose("mine.rle");
    assert_eq!(
        (rig.saved("mine.rle"), rig.row().as_str()),
        (drawn, "[Untitled]")
    );
}

#[test]
fn running_is_no_edit_and_the_later_generation_is_offered() {
    let mut rig = drawn_after_a_run();
    let drawn = rig.now();
    rig.go_to(80);
    rig.keys("Ctrl+S");
    rig.choose("mine.rle");
    assert_eq!(
        (rig.saved("mine.rle"), rig.row().as_str()),
        (drawn, "[mine.rle]")
    );
    assert!(
        rig.notices()
            .contains("at generation 50. The board shows a later")
    );
    rig.take_offer("Save that too…");
    assert_eq!(rig.suggested, "mine-gen80.rle");
    rig.choose("later.rle");
    assert_eq!(
        (rig.saved("later.rle"), rig.row().as_str()),
        (rig.now(), "[mine.rle]")
    );
}

#[test]
fn an_edit_that_has_left_memory_is_computed_again() {
    let mut rig = drawn_after_a_run();
    let drawn = rig.now();
    rig.go_to(80);
    // Undo keeps no checkpoints of a future that an edit of the start has dropped.
    rig.go_to(0);
    rig.drag(&[(-20, -20)]);
    rig.keys("Ctrl+Z Ctrl+S");
    rig.serves_at_once = false;
    rig.choose("mine.rle");
    assert!(rig.app.is_busy_with(JobKind::REPLAYING));
    rig.serve();
    assert_eq!(
        (rig.saved("mine.rle"), rig.row().as_str()),
        (drawn, "[mine.rle]")
    );
}

#[test]
fn a_files_own_start_is_not_replaced_by_a_later_generation() {
    let mut rig = Rig::new();
    rig.open("toad.txt", TOAD);
    rig.keys(".");
    rig.drag(&[(9, 9)]);
    rig.keys("Ctrl+S");
    assert_eq!(rig.suggested, "toad-gen1.rle");
    rig.choose("toad-gen1.rle");
    assert_eq!(
        (rig.saved("toad-gen1.rle"), rig.text("toad.txt").as_str()),
        (rig.now(), TOAD)
    );
    rig.keys(".");
    rig.drag(&[(9, 9)]);
    rig.keys("Ctrl+S");
    assert_eq!(rig.suggested, "toad-gen2.rle");
}

#[test]
fn drawing_on_an_empty_board_starts_generation_0_and_leaves_the_old_file_alone() {
    let mut rig = Rig::new();
    rig.go_to(40);
    rig.drag(&[(0, 0), (2, 0)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooo");

    rig.open("pair.rle", "2o!");
    rig.go_to(7);
    rig.drag(&[(0, 0), (2, 0)]);
    rig.keys("Ctrl+S");
    assert_eq!(
        (rig.picture().as_str(), &*rig.suggested),
        ("gen 0 at 0,0: ooo", "Untitled.rle")
    );
    rig.choose("new.rle");
    assert_eq!(
        (rig.text("pair.rle").as_str(), rig.saved("new.rle")),
        ("2o!", rig.now())
    );
    rig.keys("Ctrl+Z");
    assert_eq!(
        (rig.row().as_str(), rig.picture().as_str()),
        ("Untitled* [pair.rle]", "gen 7: empty")
    );
    rig.keys("Ctrl+Y");
    assert_eq!(rig.row(), "Untitled* [new.rle]");
}

#[test]
fn the_highlighted_button_never_replaces_a_file() {
    let mut rig = Rig::with(GLIDER);
    std::fs::write(rig.path("a.rle"), "theirs").unwrap();
    rig.keys("Ctrl+S");
    rig.choose("a");
    rig.send(Event::Answer(Answer::Yes));
    rig.choose("b");
    assert_eq!(
        (rig.text("a.rle").as_str(), rig.saved("b.rle")),
        ("theirs", rig.now())
    );
}

#[test]
fn a_save_that_cannot_hold_the_work_leaves_it_in_recovery() {
    for rule in ["B36/S23", "B3/S23:T30,20", "LifeHistory"] {
        let mut rig = Rig::with(GLIDER);
        rig.set_rule(rule);
        rig.keys(".");
        rig.drag(&[(7, 7)]);
        rig.keys("Ctrl+W");
        rig.send(Event::Answer(Answer::Yes));
        rig.choose("plain.cells");
        assert_eq!(rig.row(), "[plain.cells*]", "{rule}");
        assert!(rig.kept().is_some(), "{rule}");
        rig.take_offer("Save as…");
        rig.choose("whole.rle");
        assert_eq!(rig.row(), "[whole.rle]", "{rule}");
    }
}

#[test]
fn a_pattern_is_never_written_under_a_pictures_name() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Ctrl+S");
    rig.choose("x.png");
    assert!(!rig.path("x.png").exists() && rig.notices().contains("picture's name"));
    assert_eq!(rig.row(), "[Untitled*]");
}

#[test]
fn a_change_of_rule_during_a_run_does_not_cost_the_drawing() {
    let mut rig = drawn_after_a_run();
    let drawn = rig.now();
    rig.go_to(60);
    rig.set_rule("B36/S23");
    rig.keys("Ctrl+S");
    rig.choose("mine.rle");
    assert_eq!(
        rig.saved("mine.rle"),
        drawn.with_rule(rig.now().rule().clone())
    );
    assert!(
        rig.notices().contains("at generation 50"),
        "{}",
        rig.notices()
    );
}

#[test]
fn the_offer_to_save_a_later_generation_goes_with_that_generation() {
    let mut rig = Rig::with("ooo");
    rig.keys(". Ctrl+S");
    rig.choose("blinker.rle");
    assert!(rig.notices().contains("a later generation"));
    rig.keys(",");
    assert_eq!(rig.notices(), "");
}
