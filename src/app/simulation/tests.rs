//! Tests of the simulation thread, through its requests and reports.

use petri::{Pattern, Point, Seed};

use super::*;
use crate::document::Timeline;

fn request(epoch: u64, goal: Goal) -> Request {
    Request {
        epoch: Epoch(epoch),
        start: Seed::read(b"bo$2bo$3o!").unwrap().seed.snapshot,
        patches: Vec::new(),
        goal,
        companion: None,
        speed: Speed::FLAT_OUT,
        options: Options::default(),
    }
}

fn next_report(simulation: &Simulation) -> Report {
    let began = Instant::now();
    loop {
        if let Some(report) = simulation.take_report() {
            return report;
        }
        assert!(began.elapsed().as_secs() < 60, "no report came");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn newest(report: &Report) -> &Snapshot {
    &report.checkpoints.last().unwrap().snapshot
}

#[test]
fn play_shows_only_whole_steps_and_is_cancelled_by_the_next_request() {
    let simulation = Simulation::start();
    let play = Goal::Play {
        step: 35.into(),
        until: None,
        watched: None,
    };
    simulation.replace(Some(request(1, play)));
    for _ in 0..3 {
        let report = next_report(&simulation);
        assert_eq!(newest(&report).generation() % 35, BigInt::ZERO);
    }
    simulation.replace(Some(request(2, Goal::Reach(8.into()))));
    let report = next_report(&simulation);
    assert_eq!((report.epoch, report.ending), (Epoch(2), Some(Ok(()))));
    assert_eq!(*newest(&report).generation(), 8.into());
}

#[test]
fn edits_on_the_way_are_made() {
    let mut request = request(1, Goal::Reach(1000.into()));
    let block = [(-9, 0, 1), (-8, 0, 1), (-9, 1, 1), (-8, 1, 1)];
    request.patches.push(Arc::new(Patch {
        generation: 500.into(),
        rule: request.start.rule().clone(),
        cleared: Some(Pattern::new()),
        added: Pattern::from_cells(block),
        is_from_post: false,
    }));
    let simulation = Simulation::start();
    simulation.replace(Some(request));
    for Checkpoint { snapshot, .. } in next_report(&simulation).checkpoints {
        let cells = if *snapshot.generation() < 500.into() {
            5
        } else {
            9
        };
        assert_eq!(snapshot.pattern().population(), cells.into());
    }
}

#[test]
fn a_panic_is_reported_and_the_next_request_is_served() {
    let simulation = Simulation::serving(|work, goal| {
        assert_ne!(work.epoch, Epoch(1), "the planned panic");
        RequestWork::carry_out(work, goal);
    });
    for (epoch, ending) in [(1, Err(Fault::Panic)), (2, Ok(()))] {
        simulation.replace(Some(request(epoch, Goal::Reach(4.into()))));
        assert_eq!(next_report(&simulation).ending, Some(ending));
    }
}

#[test]
fn play_flat_out_stops_at_a_watched_change_with_the_companion_in_step() {
    let play = Goal::Play {
        step: 7.into(),
        until: None,
        watched: Rect::sized(Point::new(5000, 5000), 9, 9),
    };
    let mut request = request(1, play);
    let nudged = request.start.pattern().translated(&Point::new(20, 0));
    let other = Timeline::new(request.start.with_pattern(nudged));
    request.companion = Some(Companion::of(&other, &BigInt::ZERO));
    let simulation = Simulation::start();
    simulation.replace(Some(request));
    loop {
        let report = next_report(&simulation);
        let difference = report.difference.as_ref().unwrap();
        assert_eq!(difference.shown, *newest(&report));
        assert_eq!(difference.comparison.wrong_cells(), 10.into());
        if report.has_seen_a_change {
            // The glider's corner cell is at 2, 2 in generation 0.
            assert_eq!(*newest(&report).generation(), (4 * 4998).into());
            break;
        }
    }
}
