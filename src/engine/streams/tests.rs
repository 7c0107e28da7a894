//! Holds streams against the reference stepper. Long runs are held against tiles, which have their
//! own tests against the reference.

use proptest::prelude::*;

use super::*;
use crate::control::Control;
use crate::engine::choice::Candidates;
use crate::engine::tests::bare::{kernel, no_limits};
use crate::engine::tests::{automatic, options, overridden, reference, run, seeded, soup};
use crate::engine::{EngineKind, RunError, Universe};
use crate::geometry::Point;
use crate::pattern::Snapshot;
use crate::rule::Rule;

const HEADINGS: [(i64, i64); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const LIFE_PHASES: [&str; 4] = [".o./..o/ooo", "o.o/.oo/.o.", "..o/o.o/.oo", "o../.oo/oo."];

/// Lists cells that are drawn as rows, mirrored so that south-east becomes the heading.
fn drawn(rows: &str, (dx, dy): (i64, i64), (x, y): (i64, i64)) -> Vec<(i64, i64, u8)> {
    let mut cells = Vec::new();
    for (row, text) in (0..).zip(rows.split('/')) {
        let columns = text.match_indices('o').map(|(column, _)| column as i64);
        cells.extend(columns.map(|column| (x + dx * column, y + dy * row, 1)));
    }
    cells
}

/// Makes a glider that is at that cell after so many cycles.
fn glider(heading: usize, phase: usize, (x, y): (i64, i64), cycles: i64) -> Vec<(i64, i64, u8)> {
    let (dx, dy) = HEADINGS[heading];
    let start = (x - dx * cycles, y - dy * cycles);
    drawn(LIFE_PHASES[phase % 4], (dx, dy), start)
}

/// Makes gliders at uneven distances, the first of which is at that cell after so many cycles.
fn stream(heading: usize, through: (i64, i64), cycles: i64, count: usize, seed: u64) -> Pattern {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut behind = cycles;
    Pattern::from_cells((0..count).flat_map(|_| {
        let cells = glider(heading, random.usize(..4), through, behind);
        behind += random.i64(6..120);
        cells
    }))
}

fn life(pattern: Pattern) -> Snapshot {
    Snapshot::new(pattern, Rule::life())
}

fn on_tiles(start: &Snapshot, generations: u64) -> Snapshot {
    run(start, generations, options(Some(EngineKind::Tiles), 1))
}

fn loaded(start: &Snapshot) -> Streams {
    let crowd_limit = Candidates::new(start.rule(), &automatic()).crowd_limit();
    let mut streams = Streams::new(
        kernel(start.rule()),
        Workers::new(2),
        crowd_limit,
        Overrides::default(),
    );
    streams.load(start.pattern(), usize::MAX).unwrap();
    streams
}

fn free_and_awake(streams: &Streams) -> (usize, usize) {
    match &streams.layout {
        Layout::Whole(region) => region.free_and_awake(),
        Layout::Halves(_) => panic!("it is too small to halve"),
    }
}

fn advance_within(streams: &mut Streams, generations: u64, memory: usize) -> Advanced {
    let limits = Limits {
        memory,
        ..no_limits()
    };
    streams.advance(&generations.into(), false, &limits)
}

fn advance(streams: &mut Streams, generations: u64) -> Pattern {
    let advanced = advance_within(streams, generations, usize::MAX);
    assert_eq!(advanced.outcome, Ok(()));
    streams.pattern()
}

/// Looks at the pattern after each step, and returns the engine.
fn assert_matches_tiles(start: &Snapshot, steps: &[u64]) -> Streams {
    let (mut streams, mut expected) = (loaded(start), start.clone());
    assert_eq!(streams.pattern(), *start.pattern());
    for &step in steps {
        expected = on_tiles(&expected, step);
        assert_eq!(advance(&mut streams, step), *expected.pattern());
    }
    streams
}

/// Makes enough gliders for a universe to choose this engine, on their way to the origin.
fn tape(seed: u64) -> Snapshot {
    life(stream(0, (0, 0), 100, 900, seed))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn two_gliders_far_from_anything_meet_as_in_the_reference(
        headings in (0..4usize, 0..4usize), phases in (0..4usize, 0..4usize),
        place in (-70..70i64, -70..70i64), apart in (-9..10i64, -9..10i64), cycles in 12..40i64,
    ) {
        let first = glider(headings.0, phases.0, place, cycles);
        let second = glider(headings.1, phases.1, (place.0 + apart.0, place.1 + apart.1), cycles);
        let start = life(Pattern::from_cells(first.into_iter().chain(second)));
        let generations = 4 * cycles as u32 + 29;
        let expected = reference(&start, generations);
        prop_assert_eq!(&advance(&mut loaded(&start), generations.into()), expected.pattern());
    }

    #[test]
    fn a_glider_finds_a_block_at_any_edge_of_a_core(
        heading in 0..4usize, phase in 0..4usize, place in (-40..40i64, -40..40i64), beside in -8..9i64,
    ) {
        let block = drawn("oo/oo", (1, 1), (place.0 + beside, place.1));
        let start = life(Pattern::from_cells(glider(heading, phase, place, 150).into_iter().chain(block)));
        assert_matches_tiles(&start, &[611, 700]);
    }

    /// A long row grows sideways at the speed of light, and a diagonal burns along itself as fast.
    #[test]
    fn nothing_outruns_the_landing(
        heading in 0..4usize, turn in 0..4usize, place in (0..32i64, 0..32i64), beside in -60..60i64,
        lead in 64..128i64,
    ) {
        let (dx, dy) = HEADINGS[heading];
        let fuse = (0..lead + 1).map(|at| (place.0 + dx * at, place.1 + dy * at, 1));
        let row = (-60..60).map(|at| if turn % 2 == 0 { (place.0 + at, place.1, 1) } else { (place.0, place.1 + at, 1) });
        let passing = glider(turn, heading, (place.0 + beside, place.1 + lead / 3), 10);
        let start = life(Pattern::from_cells(fuse.chain(row).chain(passing)));
        assert_matches_tiles(&start, &[97]);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn streams_that_cross_or_run_head_on_are_exact(
        seed: u64, streams in prop::collection::vec((0..4usize, -30..30i64, -30..30i64), 2..5),
        steps in prop::collection::vec(0..1500u64, 3),
        rule in prop::sample::select(&["B3/S23", "B36/S23", "B38/S238", "B3/S2-i34q"][..]),
    ) {
        let each = (seed..).zip(streams).map(|(seed, (heading, x, y))| stream(heading, (x, y), 90, 12, seed));
        let pattern = each.fold(Pattern::new(), |all, one| all.union(&one));
        assert_matches_tiles(&Snapshot::new(pattern, rule.parse().unwrap()), &steps);
    }

    #[test]
    fn a_soup_grows_into_streams_and_sends_out_gliders_of_its_own(seed: u64, heading in 0..4usize, beside in -150..150i64) {
        let streams = stream(heading, (beside, 0), 0, 30, seed).union(&stream(3 - heading, (0, beside), 400, 30, !seed));
        let start = life(soup("B3/S23", Point::default(), 24, seed).pattern().union(&streams));
        assert_matches_tiles(&start, &[1001, 9000]);
    }
}

/// Makes a machine with two ends that are 40,000 cells apart and never sleep, and with streams both
/// ways across the middle.
fn long_machine(seed: u64) -> Snapshot {
    let pentadecathlon = |x| drawn("oooooooooo", (1, 1), (x, -9000));
    let ends = Pattern::from_cells([-20_000, 20_000].into_iter().flat_map(pentadecathlon));
    let east = stream(0, (0, 0), -5000, 200, seed);
    let west = stream(3, (0, 300), -5000, 200, seed + 1);
    life(ends.union(&east).union(&west))
}

fn is_halved(streams: &Streams) -> bool {
    matches!(streams.layout, Layout::Halves(_))
}

#[test]
fn gliders_pass_from_one_half_to_the_other() {
    let streams = assert_matches_tiles(&long_machine(1), &[4095, 1, 1, 9000]);
    assert!(is_halved(&streams));
}

#[test]
fn halves_can_be_forced_and_forbidden() {
    // The ends are still lifes, so halves have too little to do and are joined unless forced.
    let block = |x| drawn("oo/oo", (1, 1), (x, -9000));
    let ends = Pattern::from_cells([-20_000, 20_000].into_iter().flat_map(block));
    let start = life(ends.union(&stream(0, (0, 0), 1000, 200, 7)));
    for (word, halved) in [
        ("", [true, false]),
        ("halves", [true; 2]),
        ("no-halves", [false; 2]),
    ] {
        let mut streams = Streams::new(
            kernel(start.rule()),
            Workers::new(2),
            None,
            word.parse().unwrap(),
        );
        streams.load(start.pattern(), usize::MAX).unwrap();
        let at_first = is_halved(&streams);
        assert_eq!(
            advance(&mut streams, 9000),
            *on_tiles(&start, 9000).pattern()
        );
        assert_eq!([at_first, is_halved(&streams)], halved, "{word}");
    }
}

#[test]
fn a_crash_near_the_border_is_exact() {
    for (x, cycles) in [
        (0, 1500),
        (3500, 900),
        (-3500, 900),
        (-2, 1023),
        (4110, 1024),
    ] {
        let pair = [
            glider(0, 0, (x, 9000), cycles),
            glider(3, 0, (x + 4, 9004), cycles),
        ];
        let wall =
            (0..6).flat_map(|at| glider(1, at, (x + at as i64, 9000), cycles + 9 * at as i64));
        let crash = Pattern::from_cells(pair.into_iter().flatten().chain(wall));
        let start = life(long_machine(2).pattern().union(&crash));
        assert!(is_halved(&loaded(&start)));
        assert_matches_tiles(&start, &[4096, 4200]);
    }
}

#[test]
fn the_gliders_are_the_rules_own() {
    let flying = |rule: &str, rows: &str| {
        let pattern = Pattern::from_cells(drawn(rows, (1, 1), (20, 20)));
        let start = Snapshot::new(pattern, rule.parse().unwrap());
        let streams = assert_matches_tiles(&start, &[33]);
        free_and_awake(&streams).0
    };
    assert_eq!(flying("B36/S23", LIFE_PHASES[1]), 1);
    assert_eq!(flying("B3/S2", LIFE_PHASES[1]), 0);
}

#[test]
fn dense_streams_are_not_taken_to_be_asleep() {
    // The first stream has period 32. The second has period 16, so every round leaves it as it was.
    let distances = (0..50)
        .map(|at| 8 * at)
        .chain((0..50).map(|at| 500 + 4 * at));
    let gliders = distances.flat_map(|behind| glider(0, 0, (0, 0), behind));
    let beside = drawn("oo/oo", (1, 1), (-400, -385));
    assert_matches_tiles(
        &life(Pattern::from_cells(gliders.chain(beside))),
        &[999, 4000],
    );
}

#[test]
fn free_gliders_take_no_time() {
    let (cycles, start) = (1i64 << 50, tape(1));
    let moved = start.pattern().translated(&Point::new(cycles, cycles));
    assert_eq!(advance(&mut loaded(&start), 4 * cycles as u64), moved);
}

#[test]
fn gliders_leave_the_grid_once_they_have_passed_a_core() {
    let block = Pattern::from_cells(drawn("oo/oo", (1, 1), (15, 0)));
    let start = life(stream(0, (0, 0), 200, 20, 5).union(&block));
    let streams = assert_matches_tiles(&start, &[12_000]);
    assert_eq!(free_and_awake(&streams), (20, 0));
}

#[test]
fn in_little_memory_it_forgets_and_goes_on() {
    let chaos = soup("B3/S23", Point::default(), 60, 2);
    let start = life(chaos.pattern().union(&stream(0, (30, 30), 50, 300, 2)));
    let (mut cramped, mut roomy, memory) = (loaded(&start), loaded(&start), 4 << 20);
    assert_eq!(advance_within(&mut cramped, 4000, memory).outcome, Ok(()));
    assert_eq!(advance(&mut roomy, 4000), cramped.pattern());
    assert_eq!(cramped.pattern(), *on_tiles(&start, 4000).pattern());
    assert!(cramped.bytes() < memory && memory < roomy.bytes());
}

#[test]
fn a_universe_chooses_streams_only_for_uneven_streams_of_its_own_rules_gliders() {
    let is_chosen = |start: Snapshot| {
        let mut universe = Universe::with_options(start, overridden("no-hashlife", 1));
        // A cancelled run makes its choice and then stops, before streams could give way.
        let control = Control::new();
        control.cancel();
        assert_eq!(
            universe.advance(&1000.into(), &control),
            Err(RunError::Cancelled)
        );
        universe.engine_name() == Some(EngineName::Streams)
    };
    assert!(is_chosen(tape(1)));
    assert!(!is_chosen(soup("B3/S23", Point::default(), 1500, 1)));
    let doubled =
        |cells: Pattern, bit: u32| cells.union(&cells.translated(&Point::new(1 << bit, 1 << bit)));
    let even = (6..18).fold(Pattern::from_cells(glider(0, 0, (20, 20), 0)), doubled);
    assert!(!is_chosen(life(even)));
    for rule in ["B3/S2", "23/3/3", "B0/S"] {
        assert!(
            !is_chosen(tape(1).with_rule(rule.parse().unwrap())),
            "{rule}"
        );
    }
}

#[test]
fn a_universe_honours_an_edit_in_a_streams_way() {
    let mut universe = Universe::with_options(tape(3), automatic());
    let mut expected = tape(3);
    for (step, at) in [(301u64, -2000), (1003, -40_000), (7, -300), (640, 0)] {
        universe.advance(&step.into(), &Control::new()).unwrap();
        // The short step does not repay the time to load streams.
        assert_eq!(
            universe.engine_name() == Some(EngineName::Streams),
            step != 7
        );
        expected = on_tiles(&expected, step);
        assert_eq!(universe.snapshot(), expected);
        let edit = soup("B3/S23", Point::new(at, at), 9, step);
        expected = expected.with_pattern(expected.pattern().toggled(edit.pattern()));
        universe.load(expected.clone());
    }
}

#[test]
fn a_universe_goes_on_by_other_means_from_chaos_and_to_far_generations() {
    // This rule has Life's glider, and chaos that spreads for ever.
    let chaos = soup("B37/S23", Point::new(5000, 0), 500, 4);
    let start = chaos.with_pattern(chaos.pattern().union(&stream(0, (0, 0), 0, 20, 4)));
    let advanced = advance_within(&mut loaded(&start), 1000, usize::MAX);
    assert_eq!(advanced.outcome, Err(GaveUp::Crowded.into()));
    assert!(advanced.generations < 1000u32.into());

    let cycles = num_bigint::BigInt::from(1) << 100u32;
    let moved = (tape(4).pattern()).translated(&Point::new(cycles.clone(), cycles.clone()));
    assert_eq!(
        *run(&tape(4), cycles * 4, options(None, 2)).pattern(),
        moved
    );
}

#[test]
fn an_interrupted_run_is_at_a_whole_generation_and_goes_on() {
    let start = long_machine(6);
    let mut streams = loaded(&start);
    advance(&mut streams, 45);
    let limits = Limits {
        end_of_turn: 0.01,
        ..no_limits()
    };
    let advanced = streams.advance(&(1u64 << 40).into(), false, &limits);
    assert_eq!(advanced.outcome, Err(Stop::Interrupted));
    let reached = 45 + advanced.generations.to_u64().unwrap();
    assert_eq!(streams.pattern(), *on_tiles(&start, reached).pattern());
    assert_eq!(
        advance(&mut streams, 500),
        *on_tiles(&start, reached + 500).pattern()
    );
}
