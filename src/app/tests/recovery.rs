use std::path::PathBuf;

use super::rig::{GLIDER, Rig};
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
fn quitting_waits_for_a_save_but_not_for_an_export() {
    for (keys, name, waits) in [("Ctrl+S", "a.rle", true), ("Ctrl+P", "a.png", false)] {
        let mut rig = Rig::with(GLIDER);
        rig.keys(keys);
        rig.serves_at_once = false;
        rig.choose(name);
        rig.keys("Ctrl+Q");
        rig.send(Event::Flushed(None));
        assert_eq!(rig.has_quit, !waits, "{keys}");
        rig.serve();
        assert!(rig.has_quit);
    }
}
