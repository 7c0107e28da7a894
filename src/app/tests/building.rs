//! These tests cover the aids for building with spaceships: the lookahead, Snap, Vary and winding
//! back.

use std::time::Duration;

use petri::{Identity, Seed};

use super::support::rig::{Rig, advanced};
use crate::app::editor::*;
use crate::app::simulation::lookahead::LookaheadThread;

const GUN: &str = include_str!("../../../patterns/guns/gosper-glider-gun.rle");
const EATER: &str = "2o$bo$bobo$2b2o!";
const TWO_GLIDERS: &str = "bo19bo$2bo17bo$3o17b3o!";
/// Three gliders that make a paperclip. One of them has a cell at 17,0.
const PAPERCLIP: &str = "17bo$o14b2o$b2o13b2o$2o13$12b2o$12bobo$12bo!";

/// Opens a pattern, and turns the lookahead on.
fn opened(text: &str) -> Rig {
    let mut rig = Rig::new();
    rig.open("pattern.rle", text);
    rig.send(Command::Set(Preference::LookAhead));
    rig
}

fn point_at(rig: &mut Rig, cell: (i64, i64)) {
    rig.send(Pointer::Moved(rig.position(cell)));
}

fn hold_an_eater(rig: &mut Rig, cell: (i64, i64)) {
    rig.send(TabEvent::Stamp(
        Seed::read(EATER.as_bytes()).unwrap().seed.snapshot,
    ));
    point_at(rig, cell);
}

#[test]
fn the_lookahead_follows_every_nudge_and_ignores_late_answers() {
    let mut rig = opened(PAPERCLIP);
    rig.keys("S");
    rig.drag(&[(17, 0)]);
    assert_eq!(
        rig.tab().document().chosen().pattern().population(),
        5.into()
    );
    rig.keys("Shift+A A");
    let clean = rig.look_ahead();
    assert!(
        clean.starts_with("Paperclip, clean, by generation "),
        "{clean}"
    );

    rig.keys("Right");
    let late = rig.question.take();
    rig.keys("Shift+Left Shift+Left Shift+Left Shift+Left");
    let latest = std::mem::replace(&mut rig.question, late);
    assert_eq!(rig.look_ahead(), clean);
    assert!(!rig.tab().lookahead().is_current());
    rig.question = latest;
    assert_eq!(rig.look_ahead(), "Misses everything for 4,096 generations");

    rig.keys("Left");
    rig.send(Command::Set(Preference::LookAhead));
    assert!(rig.question.is_none() && rig.tab().lookahead().report().is_none());
}

#[test]
fn an_eater_goes_on_a_stream_with_one_key() {
    let mut rig = opened(GUN);
    hold_an_eater(&mut rig, (50, 36));
    assert!(
        rig.look_ahead()
            .starts_with("The eater is destroyed after ")
    );
    rig.keys("M");
    let position = |rig: &Rig| rig.tab().snapping().position(rig.tab().document());
    let (_, count) = position(&rig).unwrap();
    rig.keys("M");
    assert_eq!(position(&rig), Some((2, count)));
    assert!(
        rig.look_ahead()
            .starts_with("The eater survives, and stops ")
    );
    rig.drag(&[(0, 30)]);
    rig.send(Pointer::Left);
    rig.keys("I");
    assert!(matches!(
        rig.tab().inspection().identity(),
        Some((Identity::Settles(_), _))
    ));
}

#[test]
fn a_snap_that_comes_after_landing_changes_nothing() {
    let mut rig = opened(GUN);
    hold_an_eater(&mut rig, (50, 36));
    rig.serves_at_once = false;
    rig.keys("M Enter");
    let landed = rig.now();
    rig.serve();
    assert_eq!(rig.now(), landed);
    assert!(rig.tab().document().floating.is_none());
}

#[test]
fn varying_makes_a_pond_and_lasts_through_a_run_and_an_undo() {
    let mut rig = opened(TWO_GLIDERS);
    let start = rig.now();
    point_at(&mut rig, (1, 0));
    rig.keys("Shift+V");
    let gallery = rig.tab().varying().gallery().unwrap().clone();
    for (title, population) in [("Pond", 8), ("Block", 4)] {
        let index = gallery
            .cards
            .iter()
            .position(|card| card.title == title)
            .unwrap();
        rig.send(TabEvent::Vary(VaryEvent::Apply(index)));
        assert_eq!(*rig.now().generation(), 0.into());
        assert_eq!(
            advanced(&rig.now(), 500).pattern().population(),
            population.into()
        );
        rig.keys(". . .");
    }
    rig.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(rig.now(), start);
    assert!(rig.tab().varying().is_open());
    rig.drag(&[(9, 9)]);
    assert!(!rig.tab().varying().is_open());
}

#[test]
fn the_start_is_wound_back_where_it_has_a_past() {
    let mut rig = opened(TWO_GLIDERS);
    let start = rig.now();
    for _ in 0..3 {
        rig.send(Command::from(RunCommand::WindBack));
    }
    assert_eq!(advanced(&rig.now(), 3).pattern(), start.pattern());
    assert!(
        rig.notices()
            .contains("the new start, and counts as generation 0")
    );
    rig.keys("Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(rig.now(), start);

    let mut rig = opened("b2o$2o$bo!");
    let start = rig.now();
    rig.send(Command::from(RunCommand::WindBack));
    assert_eq!(rig.now(), start);
    assert!(rig.notices().starts_with("Petri can wind back only"));
    rig.keys("Ctrl+N");
    assert_eq!(rig.notices(), "");
}

#[test]
fn a_ship_is_picked_by_a_dead_cell_and_knows_how_far_it_is_wound_back() {
    let mut rig = opened(TWO_GLIDERS);
    rig.keys("S");
    rig.drag(&[(1, 1)]);
    rig.keys("Shift+A Shift+A Shift+A A");
    let floating = rig.tab().document().floating.as_ref().unwrap();
    assert_eq!(
        (floating.pattern.population(), floating.lead),
        (5.into(), -2)
    );
}

#[test]
fn the_lookahead_names_what_is_used_up_and_traces_a_gun_that_has_not_fired() {
    let mut rig = opened(PAPERCLIP);
    rig.keys("S");
    rig.drag(&[(17, 0)]);
    rig.keys("Shift+A A");
    rig.look_ahead();
    // Left alone, the other two gliders would meet as well.
    assert_eq!(rig.tab().lookahead().report().unwrap().casualties, None);

    let mut rig = opened("bo$2bo$3o8$10b2o$10b2o!");
    rig.keys("S");
    rig.drag(&[(1, 0)]);
    rig.keys("Shift+A");
    rig.look_ahead();
    let casualties = &rig.tab().lookahead().report().unwrap().casualties;
    assert_eq!(casualties.as_deref(), Some("It uses up a block."));

    let mut rig = opened(GUN);
    hold_an_eater(&mut rig, (0, 30));
    let stream = advanced(&rig.now(), 400)
        .pattern()
        .without(rig.now().pattern());
    assert!(
        stream
            .without(rig.tab().lookahead().tracks().unwrap())
            .is_empty()
    );
}

#[test]
fn the_census_of_a_gun_names_the_gun() {
    let mut rig = opened(GUN);
    rig.keys("C");
    let source = rig.tab().inspection().census().unwrap().source.clone();
    assert_eq!(
        source,
        Some((
            Some("Gosper glider gun".into()),
            "gun of period 30".to_owned()
        ))
    );
}

#[test]
fn births_and_deaths_leave_out_what_was_drawn() {
    let mut rig = Rig::with("ooo");
    rig.keys("Ctrl+2 .");
    rig.drag(&[(5, 5), (9, 5)]);
    assert_eq!(
        rig.tab().inspection().changes(),
        Some(&(2.into(), 2.into()))
    );
}

#[test]
fn the_lookahead_thread_follows_a_new_memory_limit() {
    let mut rig = opened(GUN);
    hold_an_eater(&mut rig, (50, 36));
    let mut question = rig.question.take().unwrap();
    let (wake, woken) = std::sync::mpsc::channel();
    let thread = LookaheadThread::start(move || _ = wake.send(()));
    for (bytes, has_room) in [(1, false), (64 << 20, true)] {
        question.options = question.options.max_memory(bytes);
        thread.replace(Some(question.clone()));
        woken.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(thread.take_answer().unwrap().report.is_some(), has_room);
    }
}

#[test]
fn snap_from_the_menu_asks_where_and_then_snaps_as_its_key_does() {
    let (mut by_key, mut by_menu) = (opened(GUN), opened(GUN));
    hold_an_eater(&mut by_key, (50, 36));
    by_key.keys("M Enter");
    hold_an_eater(&mut by_menu, (-40, -40));
    by_menu.send(Pointer::Left);
    by_menu.send(Command::from(EditCommand::Snap));
    assert!(by_menu.notices().starts_with("Click near the lane"));
    by_menu.drag(&[(50, 36)]);
    assert!(
        by_menu
            .tab()
            .snapping()
            .position(by_menu.tab().document())
            .is_some()
    );
    by_menu.keys("Enter");
    assert_eq!(by_menu.now(), by_key.now());
}
