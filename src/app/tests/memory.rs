//! These tests check that undo, checkpoints, closed tabs and jobs keep within their memory.

use petri::{Pattern, Point, Rect};

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::document::{Checkpoint, Document, History, Timeline};

/// Unrelated cells stand in for each generation, as in a soup, which shares nothing with its past.
fn generation(number: u64) -> Checkpoint {
    let rect = Rect::sized(Point::default(), 2048, 2048).unwrap();
    let cells = Pattern::random(&rect, 0.5, number).unwrap();
    Checkpoint {
        bytes: cells.bytes_beyond(&Pattern::new()),
        snapshot: petri::Snapshot::default()
            .with_pattern(cells)
            .with_generation(number.into()),
    }
}

#[test]
fn edits_cost_by_the_edit_and_distant_undo_finds_its_generation_again() {
    let mut document = Document::new(Timeline::new(generation(0).snapshot), Default::default());
    let (mut history, one_generation) = (History::default(), generation(0).bytes);
    for number in 1..=60 {
        document.timeline.arrive(generation(number));
        let before = document.clone();
        let cell = Pattern::from_cells([(9, 9, 1)]);
        document.set_cells(document.now().pattern().toggled(&cell));
        history.record(before, &document);
    }
    let unedited = document.timeline.seed().clone().into();
    assert!(document.timeline.facts().bytes_beyond(&unedited) < one_generation / 2);
    assert!(history.bytes() < 30 * one_generation, "{}", history.bytes());

    let mut moment = document.into();
    for number in (1..=60).rev() {
        moment = history.undo(moment).unwrap();
        assert_eq!(moment.generation, number.into());
        assert_eq!(moment.document.timeline.facts().patches.len(), number - 1);
    }
    assert!(!moment.document.timeline.is_past_seed());
}

#[test]
fn checkpoints_of_hidden_tabs_give_way_to_the_visible_one() {
    const LIMIT: usize = 16 << 20;
    let mut rig = Rig::with(GLIDER);
    rig.send(Event::SetMemory(Some((LIMIT >> 20) as u32)));
    rig.keys("Ctrl+D");
    for _ in 0..2 {
        rig.keys("Ctrl+Tab Space");
        for _ in 0..20 {
            let Event::Report(mut report) = rig.report(1) else {
                unreachable!()
            };
            report.checkpoints[0].bytes = 1 << 20;
            rig.send(Event::Report(report));
        }
    }
    let held = |tab: &Tab| tab.document().timeline.checkpoint_bytes();
    assert!(held(rig.tab()) > LIMIT / 2);
    assert!(rig.app.tabs().iter().map(held).sum::<usize>() <= LIMIT);
}

#[test]
fn the_run_and_all_jobs_together_keep_to_the_memory_limit() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Event::SetMemory(Some(1000)));
    rig.serves_at_once = false;
    rig.keys("I C Ctrl+D I C Space");
    let jobs = rig.jobs.iter().map(|(.., options)| options.memory_limit());
    assert_eq!(jobs.clone().filter(|bytes| *bytes > 0).count(), 5);
    let run = rig.request.as_ref().unwrap().options.memory_limit();
    assert!(run + jobs.sum::<usize>() <= 1000 << 20);
}

#[test]
fn a_large_closed_tab_is_not_held_but_read_again() {
    let mut rig = Rig::new();
    let rect = Rect::sized(Point::default(), 1 << 20, 1).unwrap();
    let row = Pattern::random(&rect, 0.1, 1).unwrap();
    let seed = petri::Seed::new(petri::Snapshot::default().with_pattern(row));
    rig.open(
        "large.rle",
        str::from_utf8(&seed.write().unwrap().bytes).unwrap(),
    );
    rig.keys("Ctrl+W");
    std::fs::write(rig.path("large.rle"), "3o!").unwrap();
    rig.keys("Ctrl+Shift+T");
    assert_eq!((rig.row().as_str(), rig.population()), ("[large.rle]", 3));
}

#[test]
fn a_cancelled_job_keeps_its_memory_until_it_has_ended() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Event::SetMemory(Some(1000)));
    rig.serves_at_once = false;
    rig.keys("C");
    let alone = rig.jobs[0].2.memory_limit();
    rig.keys("C C");
    let held = rig
        .jobs
        .iter()
        .chain(&rig.stopping)
        .map(|(.., options)| options.memory_limit());
    assert_eq!(rig.stopping.len(), 2);
    assert!(held.sum::<usize>() <= 250 << 20);
    rig.serve();
    rig.keys("C");
    assert_eq!(rig.jobs[0].2.memory_limit(), alone);
}
