//! These tests cover opening, moving and closing tabs, and check that each tab keeps to itself.

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;
use crate::storage::recovery::Slot;
use crate::storage::settings::Settings;

fn with_files(names: &[&str]) -> Rig {
    let mut rig = Rig::new();
    for name in names {
        rig.open(name, "3o!");
    }
    rig
}

#[test]
fn each_tab_has_its_own_undo_timeline_view_and_recovery() {
    let mut rig = Rig::with(GLIDER);
    rig.keys(". . . . Left");
    let camera = rig.tab().view().camera().clone();
    rig.keys("Ctrl+N");
    rig.drag(&[(0, 0)]);
    rig.drag(&[(2, 0)]);
    assert_eq!(
        (rig.row().as_str(), rig.autosaves.len()),
        ("Untitled* [Untitled*]", 2)
    );
    assert_ne!(*rig.tab().view().camera(), camera);
    rig.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Tab");
    assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
    assert_eq!(
        (rig.tab().view().camera(), rig.autosaves.len()),
        (&camera, 1)
    );
}

#[test]
fn new_and_open_reuse_only_an_untouched_tab() {
    let mut rig = Rig::launched_with(Settings::default(), Vec::new(), Vec::new());
    assert_eq!(rig.row(), "[Gosper glider gun]");
    rig.keys("Ctrl+N Ctrl+N");
    assert_eq!(rig.row(), "[Untitled]");
    rig.open("a", "3o!");
    rig.keys("Ctrl+N");
    assert_eq!(rig.row(), "a [Untitled]");
    rig.send(Event::Open(Input::file(rig.path("a"))));
    assert_eq!(rig.row(), "[a] Untitled");
}

#[test]
fn tabs_are_moved_duplicated_closed_and_reopened() {
    let mut rig = with_files(&["a", "b", "c"]);
    rig.send(Command::Window(WindowCommand::MoveTabLeft));
    assert_eq!(rig.row(), "a [c] b");
    rig.keys("Ctrl+D");
    assert_eq!(rig.row(), "a c [c copy*] b");
    rig.drag(&[(0, 2)]);
    rig.keys("Ctrl+W");
    rig.send(Event::Answer(Answer::Secondary));
    assert_eq!((rig.row().as_str(), rig.autosaves.len()), ("a c [b]", 0));
    rig.keys("Ctrl+Shift+T");
    assert_eq!(
        (rig.row().as_str(), rig.autosaves.len()),
        ("a c [c copy*] b", 1)
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.population(), 3);
    rig.keys("Ctrl+Tab Ctrl+W Ctrl+Tab Ctrl+W Ctrl+W");
    assert_eq!(rig.row(), "[c copy*]");
}

#[test]
fn a_duplicate_has_nothing_of_what_was_done_after_it_was_asked_for() {
    let mut rig = with_files(&["a"]);
    rig.drag(&[(5, 0)]);
    rig.serves_at_once = false;
    rig.keys("Ctrl+S Ctrl+D Ctrl+A Right");
    rig.serve();
    rig.keys("Esc");
    assert_eq!(rig.row(), "a* [a copy*]");
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooo..o");
}

#[test]
fn files_named_at_launch_open_in_order_and_open_tabs_come_back() {
    let files = with_files(&["a", "b", "c"]);
    let paths = ["c", "missing", "a", "b"].map(|name| files.path(name));
    let mut first = Rig::launched(paths.to_vec(), Vec::new());
    assert_eq!(first.row(), "c a [b]");
    assert!(first.notices().starts_with("missing: no such file"));
    first.keys("Ctrl+Shift+Tab");
    let second = Rig::launched_with(first.app.settings().clone(), Vec::new(), Vec::new());
    assert_eq!(second.row(), "c [a] b");
}

#[test]
fn a_tab_that_is_shown_finds_the_pointer_and_has_a_name_of_its_own() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Pointer::Moved(rig.position((7, 3))));
    rig.keys("Ctrl+N");
    assert_eq!(rig.tab().pointed_cell(), Some(petri::Point::new(7, 3)));
    assert_eq!(rig.app.name_of(rig.tab()), "Untitled (2)");
}

#[test]
fn the_clipboard_opens_in_a_tab() {
    let mut rig = Rig::with(GLIDER);
    rig.clipboard = Some("#N Bar\nx = 3, y = 1, rule = B3/S23:T9,9\n3o!".into());
    rig.keys("Ctrl+Shift+V");
    assert_eq!(rig.row(), "Untitled* [Bar*]");
    assert_eq!(rig.now().rule().to_string(), "B3/S23:T9,9");
}

#[test]
fn only_the_visible_tab_runs_and_takes_only_its_own_reports() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Space");
    let late = rig.report(4);
    rig.keys("Ctrl+N");
    assert!(rig.request.is_none());
    rig.drag(&[(0, 0), (2, 0)]);
    rig.keys("Space");
    rig.send(late);
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooo");
    rig.keys("Ctrl+Tab");
    rig.play(4);
    assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
}

#[test]
fn a_job_answers_to_its_own_tab() {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig.keys("C Ctrl+N");
    rig.drag(&[(0, 0)]);
    rig.serve();
    assert!(rig.tab().inspection().census().is_none());
    rig.keys("Ctrl+Tab");
    assert!(rig.tab().inspection().census().is_some());
}

#[test]
fn the_failure_of_a_background_job_is_told() {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig.keys("Space");
    let (id, job, _) = rig.jobs.pop_front().unwrap();
    assert_eq!(job.kind(), JobKind::FINDING_SETTLING);
    rig.send(Event::Finished(
        id,
        Box::new(Outcome::Failed(Failure::new("It broke."))),
    ));
    assert_eq!(rig.notices(), "It broke.");
}

#[test]
fn saved_and_unsaved_tabs_come_back_in_their_order() {
    let mut first = with_files(&["a", "b"]);
    first.keys("Ctrl+N");
    first.drag(&[(0, 0)]);
    first.send(Command::Window(WindowCommand::MoveTabLeft));
    let mut slot = Slot::create(&first.path("recovery")).unwrap();
    slot.write(&first.kept().unwrap().clone().into_work())
        .unwrap();
    first.send(Event::SlotCreated(first.tab().id(), slot.path().to_owned()));
    let settings = first.app.settings().clone();
    let second = Rig::launched_with(settings, Vec::new(), vec![slot.path().to_owned()]);
    assert_eq!(second.row(), "a [Untitled*] b");
}
