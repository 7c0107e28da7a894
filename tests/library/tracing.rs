//! Tests tracing a spaceship, and what the lookahead and Snap make of circuits.

use petri::internal::{GliderChange, Lookahead, MachineError, Reaction, Trace, TraceOutcome};
use petri::{Control, Options, Pattern, Point, Snapshot, Symmetry};

use super::analysis::{GUN, analyst};
use super::building::{EATER, after, cells, look_ahead, snap};
use super::snapshot;

const GLIDER: &str = "bo$2bo$3o!";

fn life(pattern: Pattern) -> Snapshot {
    Snapshot::default().with_pattern(pattern)
}

fn trace(machine: &Snapshot, ship: &Pattern) -> Trace {
    let cell = ship.first_cell().unwrap();
    analyst()
        .trace(machine, &cell, 2000, &Control::new())
        .unwrap()
}

/// Returns the four Snarks of a loop, and the glider that goes round it. The glider reaches them
/// in their order.
fn snark_loop() -> ([Pattern; 4], Pattern) {
    let all = snapshot(include_str!("../samples/snark-loop.rle"))
        .pattern()
        .clone();
    let at = |x, y, side| all.cropped(&petri::Rect::sized(Point::new(x, y), side, side).unwrap());
    let glider = at(24, 60, 4);
    (
        [at(38, 76, 26), at(76, 46, 26), at(40, 0, 26), at(0, 34, 24)],
        glider,
    )
}

fn joined<'a>(pieces: impl IntoIterator<Item = &'a Pattern>) -> Snapshot {
    life(
        pieces
            .into_iter()
            .fold(Pattern::new(), |all, piece| all.union(piece)),
    )
}

#[test]
fn a_snark_keeps_the_colour_and_takes_four_generations_in_any_orientation_and_phase() {
    let ([snark, ..], glider) = snark_loop();
    for (symmetry, phase) in Symmetry::ALL.into_iter().zip(0..) {
        let glider = after(&life(glider.clone()), phase)
            .pattern()
            .transformed(symmetry);
        let snark = snark.transformed(symmetry);
        let machine = joined([&snark, &glider]);
        let found = trace(&machine, &glider);
        assert_eq!(found.outcome, TraceOutcome::Clean);
        let [output] = &found.outputs.unwrap()[..] else {
            panic!("not one output")
        };
        let change = GliderChange {
            delay: 4,
            keeps_colour: true,
        };
        assert_eq!(output.change, Some(change));
        let free = after(&life(output.ship.object.pattern.clone()), 500);
        assert_eq!(*after(&machine, 500).pattern(), snark.union(free.pattern()));
    }
}

#[test]
fn a_lane_and_a_timing_are_those_of_the_middle_cell() {
    for symmetry in [Symmetry::IDENTITY, Symmetry::FLIP_X, Symmetry::FLIP_Y] {
        // The middle cell is on row 0 in column 7, before it is mirrored.
        let glider = cells(GLIDER, 6, -1).transformed(symmetry);
        let ship = trace(&life(glider.clone()), &glider).ship;
        assert_eq!(ship.lane, symmetry.apply(&Point::new(7, 0)).x);
        assert_eq!(ship.timing, Some((-28).into()));
    }
}

#[test]
fn a_loop_has_its_period_and_a_route_that_stays_in_it() {
    let (snarks, glider) = snark_loop();
    let machine = joined(snarks.iter().chain([&glider]));
    let found = trace(&machine, &glider);
    assert_eq!(
        (&found.outcome, &found.outputs),
        (&TraceOutcome::Loops(632), &None)
    );
    assert_eq!(after(&machine, 632).pattern(), machine.pattern());
    let route = analyst().route(&machine, &found, &Control::new()).unwrap();
    assert_eq!(route.cropped(&machine.pattern().bounds().unwrap()), route);
    let halfway = after(&machine, 316).pattern().without(machine.pattern());
    assert!(halfway.without(&route).is_empty());

    let torus = snapshot(&format!("x = 3, y = 3, rule = B3/S23:T20,20\n{GLIDER}"));
    assert_eq!(
        trace(&torus, torus.pattern()).outcome,
        TraceOutcome::Loops(80)
    );
}

#[test]
fn one_glider_of_a_stream_is_eaten_and_a_wrong_lane_wrecks() {
    let gun = snapshot(&format!("{GUN}!"));
    let eater = &snap(&gun, &cells(EATER, 80, 66)).unwrap()[0];
    let capped = after(&joined([gun.pattern(), eater]), 120);
    let glider = capped.object_at(&Point::new(39, 25)).unwrap();
    let TraceOutcome::Eaten { after: time, .. } = trace(&capped, &glider).outcome else {
        panic!("it is not eaten")
    };
    let without = capped.with_pattern(capped.pattern().without(&glider));
    let are_equal = |time| after(&capped, time) == after(&without, time);
    assert!(are_equal(time) && !are_equal(time - 1));

    let ([snark, ..], glider) = snark_loop();
    let astray = glider.translated(&Point::new(1, 0));
    let outcome = trace(&joined([&snark, &astray]), &astray).outcome;
    assert!(matches!(outcome, TraceOutcome::Wrecks(_)));
}

#[test]
fn a_ship_on_its_way_is_unknown_and_only_a_ship_is_traced() {
    let ([snark, ..], glider) = snark_loop();
    let distant = glider.translated(&Point::new(-900, -900));
    let machine = joined([&snark, &distant]);
    let found = trace(&machine, &distant);
    assert_eq!(
        (found.outcome, found.outputs),
        (TraceOutcome::Unknown, None)
    );
    for cell in [snark.first_cell().unwrap(), Point::new(-5, -500)] {
        let refusal = analyst().trace(&machine, &cell, 100, &Control::new());
        assert_eq!(refusal, Err(MachineError::NoShip(cell)));
    }
}

#[test]
fn the_last_snark_of_a_loop_snaps_first_to_the_place_that_closes_it() {
    let ([first, second, third, last], glider) = snark_loop();
    let scene = joined([&first, &second, &third, &glider]);
    // The piece is held well off its place, and comes with a glider that is a long time in arriving.
    let own_glider = glider.translated(&Point::new(-230, -230));
    let held = first.union(&own_glider).translated(&Point::new(-22, -42));
    let fits = snap(&scene, &held).unwrap();
    assert_eq!(fits[0], last);
    let signals = [&fits[0], &fits[1]].map(|fit| look_ahead(&scene, fit).signal.unwrap());
    assert_eq!((signals[0].period, signals[1].period), (Some(632), None));
    let headings = signals.map(|signal| signal.trace.outputs.unwrap()[0].ship.object.heading());
    assert_eq!(headings, [Some("south-east"), Some("north-west")]);
}

#[test]
fn a_piece_that_survives_may_still_wreck_another_part() {
    let ([first, second, ..], glider) = snark_loop();
    let scene = joined([&second, &glider]);
    assert_eq!(look_ahead(&scene, &first).damage, None);
    let seen = look_ahead(&scene, &first.translated(&Point::new(1, 1)));
    assert!(matches!(seen.reaction, Reaction::Survives { .. }));
    assert!(
        seen.damage
            .unwrap()
            .part
            .pattern
            .without(&second)
            .is_empty()
    );
}

#[test]
fn sliding_a_half_turn_out_by_a_cell_adds_eight_generations() {
    let ([first, second, third, _], glider) = snark_loop();
    let (scene, before) = (joined([&first, &glider]), second.union(&third));
    let signal = look_ahead(&scene, &before.translated(&Point::new(1, -1))).signal;
    let mut lookahead = Lookahead::new(Options::default());
    let delay = lookahead.delay_of_move(&scene, &before, &signal.unwrap(), &Control::new());
    assert_eq!(delay, Ok(Some(8)));
}

#[test]
fn a_lane_ends_where_its_gliders_are_turned() {
    let ([first, second, third, _], glider) = snark_loop();
    let scene = joined([&first, &glider]);
    let beyond = snap(&scene, &cells(EATER, 82, 119));
    assert_eq!(beyond, Err(petri::internal::SnapError::NoLane));
    // A lane that is reached late is found, although an earlier one passes further off.
    let scene = joined([&first, &second, &third, &glider]);
    let eater = &snap(&scene, &cells(EATER, 28, 29)).unwrap()[0];
    let end = after(&joined([scene.pattern(), eater]), 1000);
    assert_eq!(
        end.pattern(),
        joined([&first, &second, &third, eater]).pattern()
    );
}
