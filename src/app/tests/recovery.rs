//! These tests check that unsaved work survives quitting, a crash and the loss of its file.

use std::path::PathBuf;

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::storage::recovery::Slot;

/// Writes the visible tab's autosave, as the shell would.
fn orphan_of(rig: &Rig) -> PathBuf {
    let mut slot = Slot::create(rig.folder.path()).unwrap();
    slot.write(&rig.kept().unwrap().clone().into_work())
        .unwrap();
    slot.path().to_owned()
}

#[test]
fn every_unsaved_tab_comes_back_with_its_timeline() {
    let mut first = Rig::with(GLIDER);
    let drawing = orphan_of(&first);
    first.open("toad.txt", "- X X X\nX X X -\n");
    first.keys(". Ctrl+A Shift+Right");
    let moved = orphan_of(&first);
    first.keys("Enter");

    let mut second = Rig::launched(Vec::new(), vec![drawing.clone(), moved.clone()]);
    assert_eq!(second.row(), "Untitled* [toad.txt*]");
    assert_eq!(second.notices(), "Your unsaved work is back, in 2 tabs.");
    assert_eq!(second.now(), first.now());
    second.keys(",");
    assert_eq!(second.picture(), "gen 0 at 0,0: .ooo ooo.");
    second.keys(".");
    assert_eq!(second.now(), first.now());

    let third = Rig::launched(vec![first.path("toad.txt")], vec![drawing, moved]);
    assert_eq!(third.row(), "Untitled* toad.txt* [toad.txt]");
}

#[test]
fn undo_cannot_take_recovered_work_out_of_recovery() {
    let first = Rig::with(GLIDER);
    let mut rig = Rig::launched(Vec::new(), vec![orphan_of(&first)]);
    rig.keys("Ctrl+Z Ctrl+N Ctrl+Z Ctrl+Q");
    assert!(rig.has_quit);
    assert_eq!(
        (rig.row().as_str(), rig.adopted.len()),
        ("Untitled* [Untitled]", 1)
    );
}

#[test]
fn a_damaged_file_is_set_aside_and_hides_no_other() {
    let first = Rig::with(GLIDER);
    let (good, damaged) = (orphan_of(&first), first.path("work.json"));
    for orphans in [[&good, &damaged], [&damaged, &good]] {
        std::fs::write(&damaged, "{").unwrap();
        let rig = Rig::launched(Vec::new(), orphans.map(PathBuf::clone).to_vec());
        assert_eq!(rig.now(), first.now());
        assert!(rig.notices().contains("damaged") && !damaged.exists());
    }
    assert!(first.path("work.damaged").exists());
}

#[test]
fn a_stroke_is_in_recovery_before_the_button_comes_up() {
    let mut rig = Rig::new();
    rig.press((0, 0), false, false);
    rig.send(Pointer::Moved(rig.position((3, 0))));
    let work = rig.kept().unwrap().clone().into_work();
    assert_eq!(work.now.pattern().population(), 4.into());
}

#[test]
fn quitting_keeps_the_generation_reached_and_what_floats() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Space");
    rig.play(8);
    rig.keys("Ctrl+C Ctrl+V Shift+Left Ctrl+Q");
    let work = rig.kept().unwrap().clone().into_work();
    assert!(rig.has_quit);
    assert_eq!(work.now.generation(), &8.into());
    assert_eq!(work.now.pattern().population(), 10.into());
}

#[test]
fn quitting_asks_if_work_cannot_be_kept() {
    let mut rig = Rig::with(GLIDER);
    rig.disk_fault = Some("the disk is full".into());
    rig.keys("Ctrl+N Ctrl+Q");
    assert!(matches!(rig.dialog(), Some(Dialog::CannotAutosave(_))) && !rig.has_quit);
    rig.send(Event::Answer(Answer::Yes));
    rig.choose("elsewhere.rle");
    assert_eq!(rig.row(), "[elsewhere.rle] Untitled");
    rig.keys("Ctrl+Q");
    assert!(rig.has_quit);
}

#[test]
fn quitting_waits_for_a_save_and_asks_about_an_export() {
    for (keys, name, asks) in [("Ctrl+S", "a.rle", false), ("Ctrl+P", "a.png", true)] {
        let mut rig = Rig::with(GLIDER);
        rig.keys(keys);
        rig.serves_at_once = false;
        rig.choose(name);
        rig.keys("Ctrl+Q");
        rig.send(Event::Flushed(None));
        assert_eq!(
            (rig.has_quit, rig.dialog().is_some()),
            (false, asks),
            "{keys}"
        );
        rig.serve();
        assert!(rig.path(name).exists() && rig.dialog().is_none());
        assert_eq!(rig.has_quit, !asks, "{keys}");
    }
}

#[test]
fn a_recovered_tab_has_the_view_that_it_had_on_quitting() {
    let mut first = Rig::with(GLIDER);
    first.send(CameraMove::GoTo(petri::Point::new(500, -70)));
    first.send(CameraMove::ZoomTo(-1.5));
    first.keys("Ctrl+Q");
    let second = Rig::launched(Vec::new(), vec![orphan_of(&first)]);
    assert_eq!(second.tab().view().camera(), first.tab().view().camera());
}

#[test]
fn a_rule_that_has_no_name_is_unsaved_work_even_without_cells() {
    let mut rig = Rig::new();
    rig.set_rule("B36/S23");
    assert!(rig.kept().is_none());
    rig.set_rule("B357/S13-a58");
    let second = Rig::launched(Vec::new(), vec![orphan_of(&rig)]);
    assert_eq!(second.now().rule(), rig.now().rule());
}

#[test]
fn a_tab_whose_file_is_deleted_is_unsaved_work() {
    let notices: [fn(&mut Rig); 3] = [
        |rig| rig.send(Event::Tick(5.0)),
        |rig| rig.keys("Ctrl+Q"),
        |rig| rig.keys("Ctrl+W"),
    ];
    for notice in notices {
        let mut rig = Rig::new();
        rig.open("a.rle", "3o!");
        std::fs::remove_file(rig.path("a.rle")).unwrap();
        notice(&mut rig);
        assert_eq!(rig.row(), "[a.rle*]");
        assert!(rig.kept().is_some() && rig.notices().contains("no longer"));
        rig.send(Event::Answer(Answer::Cancel));
        rig.keys("Ctrl+S");
        assert_eq!(
            (rig.row().as_str(), rig.saved("a.rle")),
            ("[a.rle]", rig.now())
        );
    }
}

#[test]
fn a_file_that_comes_back_is_safe_again_and_one_that_is_written_over_is_not() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Ctrl+S");
    rig.choose("a.rle");
    for (time, from, to, row) in [
        (5.0, "a.rle", "b.rle", "[a.rle*]"),
        (10.0, "b.rle", "a.rle", "[a.rle]"),
    ] {
        std::fs::rename(rig.path(from), rig.path(to)).unwrap();
        rig.send(Event::Tick(time));
        assert_eq!(rig.row(), row);
    }
    std::fs::write(rig.path("a.rle"), "x = 1, y = 1\no!").unwrap();
    rig.send(Event::Tick(15.0));
    assert_eq!(rig.row(), "[a.rle*]");
    rig.take_offer("Open it as it is now");
    assert_eq!(
        (rig.row().as_str(), rig.population()),
        ("a.rle* [a.rle]", 1)
    );
}

#[test]
fn a_file_that_was_only_read_and_is_edited_elsewhere_is_offered_again() {
    let mut rig = Rig::new();
    rig.open("a.rle", "3o!");
    std::fs::write(rig.path("a.rle"), "12o!").unwrap();
    rig.send(Event::Tick(5.0));
    rig.take_offer("Open it as it is now");
    assert_eq!((rig.row().as_str(), rig.population()), ("[a.rle]", 12));
}

#[test]
fn a_typed_grid_comes_back_with_its_dead_rows_and_columns() {
    use super::grids::{as_grid, typed};
    let mut first = typed();
    let mut rig = Rig::launched(Vec::new(), vec![orphan_of(&first)]);
    assert!(rig.tab().origin().style().is_classroom());
    assert_eq!(as_grid(&mut rig), as_grid(&mut first));
}
