//! Holds the engines, on every instruction set, against a plain reference stepper.

pub(super) mod bare;
mod dense;
mod families;
mod field;
mod overrides;
mod ships;

use std::num::NonZeroUsize;
use std::sync::mpsc;
use std::time::Duration;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kernel::InstructionSet;
use super::{EngineKind, EngineName, Options, Overrides, RunError, Universe};
use crate::control::Control;
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Rule;

const ENGINES: [Option<EngineKind>; 3] =
    [Some(EngineKind::Tiles), Some(EngineKind::HashLife), None];

/// Runs one generation cell by cell, with nothing clever in it.
fn reference_step(snapshot: &Snapshot) -> Snapshot {
    let rule = snapshot.rule();
    let cells = snapshot.pattern().cells(&Point::default()).unwrap();
    let cells: FxHashMap<_, _> = cells
        .into_iter()
        .map(|(x, y, state)| ((x, y), state))
        .collect();
    let resolve = |x: i64, y: i64| match rule.board() {
        None => Some((x, y)),
        Some(board) => {
            let (left, top) = board.corner();
            board
                .source(x - left, y - top)
                .map(|(x, y)| (x + left, y + top))
        }
    };
    let range = i64::from(rule.range());
    let near = |&(x, y): &(i64, i64)| {
        let rows =
            (y - range..=y + range).map(move |y| (x - range..=x + range).map(move |x| (x, y)));
        rows.flatten().filter_map(|(x, y)| resolve(x, y))
    };
    let candidates: FxHashSet<_> = cells.keys().flat_map(near).collect();
    let (left, top) = rule.board().map_or((0, 0), |board| board.corner());
    let next = candidates.into_iter().map(|(x, y)| {
        let state_at = |dx, dy| {
            let state = resolve(x + dx, y + dy).and_then(|cell| cells.get(&cell));
            state.copied().unwrap_or(0)
        };
        // Every other triangle points the other way, and sees its neighbours upside down.
        let is_flipped = rule.is_triangular() && (x - left + y - top) % 2 != 0;
        let neighbour = |dx, dy: i64| state_at(dx, if is_flipped { -dy } else { dy });
        let is_odd = snapshot.generation().bit(0);
        (x, y, rule.next_state(state_at(0, 0), is_odd, neighbour))
    });
    snapshot.successor(Pattern::from_cells(next), snapshot.generation() + 1)
}

pub(super) fn reference(snapshot: &Snapshot, generations: u32) -> Snapshot {
    (0..generations).fold(snapshot.clone(), |snapshot, _| reference_step(&snapshot))
}

pub(super) fn soup(rule: &str, corner: Point, side: u32, seed: u64) -> Snapshot {
    let pattern = Pattern::random(&Rect::sized(corner, side, side).unwrap(), 0.4, seed).unwrap();
    Snapshot::new(pattern, rule.parse().unwrap())
}

/// Makes options with a counted clock, so that a failure which depends on the choice of engine
/// repeats.
pub(super) fn options(engine: Option<EngineKind>, threads: usize) -> Options {
    overridden("", threads).engine(engine)
}

/// Makes options with a counted clock and those further overrides.
pub(super) fn overridden(words: &str, threads: usize) -> Options {
    Options::default()
        .overrides(format!("counted-clock,{words}").parse().unwrap())
        .threads(NonZeroUsize::new(threads).unwrap())
}

pub(super) fn automatic() -> Options {
    options(None, 2)
}

pub(super) fn run(
    snapshot: &Snapshot,
    generations: impl Into<BigInt>,
    options: Options,
) -> Snapshot {
    let mut universe = Universe::with_options(snapshot.clone(), options);
    universe
        .advance(&generations.into(), &Control::new())
        .unwrap();
    universe.snapshot()
}

fn two_state_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        2 => Just("B3/S23".to_owned()),
        2 => "B[0-8]{1,4}/S[0-8]{0,5}",
        1 => "B[1-4]{1,2}/S[0-4]{0,3}[HV]",
        1 => "B2-?[aceikn]{1,3}3-?[aceijknqry]{1,5}/S1[ce]2-?[aceikn]4-?[aceijknqrtwyz]{1,6}",
        1 => "MAP[A-Za-z0-9+/]{85}A",
    ]
}

fn any_rule() -> impl Strategy<Value = String> {
    prop_oneof![
        7 => two_state_rule(),
        2 => "[0-8]{0,4}/[1-8]{1,3}/(3|4|5|6|9|17|256)",
        1 => "2-a3/2[cek]3/4",
    ]
}

fn any_board() -> impl Strategy<Value = String> {
    let side = || prop_oneof![1..8u32, 20..30u32, 50..60u32, 102..112u32];
    (0..14, side(), side(), -70..70).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!(":P{w},{h}"),
        1 => format!(":T{w},{h}"),
        2 => format!(":T{w}{shift:+},{h}"),
        3 => format!(":T{w},{h}{shift:+}"),
        4 => format!(":T0,{h}"),
        5 => format!(":P{w},0"),
        6 => format!(":K{w}*{:+},{h}", shift % 2),
        7 => format!(":K{w},{h}*{:+}", shift % 2),
        8 => format!(":C{w},{h}"),
        9 => format!(":S{w}"),
        _ => String::new(),
    })
}

pub(super) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Makes two soups at opposite corners of the board, so that they meet across its joins.
fn soups_in_corners(rule: &str, seed: u64) -> Snapshot {
    let rule: Rule = rule.parse().unwrap();
    let (left, top) = rule.board().map_or((-70, 45), |board| board.corner());
    let first = soup("B3/S23", Point::new(left - 2, top - 2), 18, seed)
        .pattern()
        .clone();
    let second = first.translated(&Point::new(-2 * left - 12, -2 * top - 12));
    Snapshot::new(first.union(&second), rule).with_generation((seed % 2).into())
}

/// Runs the steps on every instruction set, and fails if another kind of engine stands in for the
/// one named.
fn assert_matches_reference(engine: EngineKind, start: &Snapshot, steps: &[u32]) {
    let total: u32 = steps.iter().sum();
    let expected = reference(start, total);
    for instructions in InstructionSet::testable() {
        let options = Options {
            instructions,
            ..options(Some(engine), 1)
        };
        let mut universe = Universe::with_options(start.clone(), options);
        for &step in steps {
            universe.advance(&step.into(), &Control::new()).unwrap();
            universe.snapshot();
        }
        assert_eq!(universe.engine(), (total > 0).then_some(engine));
        assert_eq!(universe.snapshot(), expected, "on {instructions:?}");
    }
    assert_eq!(run(start, total, automatic()), expected);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tiles_match_the_reference(
        rule in any_rule(), board in any_board(), seed: u64, steps in prop::collection::vec(0..14u32, 1..4),
    ) {
        assert_matches_reference(EngineKind::Tiles, &soups_in_corners(&format!("{rule}{board}"), seed), &steps);
    }

    #[test]
    fn hashlife_matches_the_reference(rule in two_state_rule(), seed: u64, steps in prop::collection::vec(0..20u32, 1..3)) {
        assert_matches_reference(EngineKind::HashLife, &soups_in_corners(&rule, seed), &steps);
    }

    /// A long row grows up and down as fast as anything can, so it finds a band that is too low.
    #[test]
    fn life_is_exact_in_a_band_of_any_size(top in -64..64i64, gap in 0..50i64, seed: u64, generations in 1..20u32) {
        let rows = (0..50).flat_map(|x| [(x, top, 1), (x + 9, top + gap, 1)]);
        // These small soups are far enough apart to be alone, and lie at every offset from a tile's
        // edge.
        let speck = |at: i64| soup("B3/S23", Point::new(131 * at + top, 200 + 3 * at + gap), 3 + at as u32 % 9, seed ^ at as u64);
        let cells = (0..18).fold(Pattern::from_cells(rows), |cells, at| cells.union(speck(at).pattern()));
        let start = Snapshot::new(cells, Rule::life());
        let expected = reference(&start, generations);
        for instructions in InstructionSet::testable() {
            for engine in [EngineKind::Tiles, EngineKind::HashLife] {
                let options = Options { instructions, ..options(Some(engine), 1) };
                prop_assert_eq!(&run(&start, generations, options), &expected, "{:?} on {:?}", engine, instructions);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn threads_and_engines_agree_on_long_runs(seed: u64, side in 100..700u32, generations in 200..1500u32) {
        let start = soup("B3/S23", Point::new(-300, -77), side, seed);
        let expected = run(&start, generations, options(Some(EngineKind::Tiles), 1));
        for engine in ENGINES {
            prop_assert_eq!(&run(&start, generations, options(engine, 4)), &expected, "{:?}", engine);
        }
    }

    #[test]
    fn edits_between_steps_are_honoured(seed: u64, steps in prop::collection::vec((1..90u32, -80..80, -80..80), 4)) {
        for engine in ENGINES {
            let mut expected = soup("B3/S23", Point::default(), 30, seed);
            let mut universe = Universe::with_options(expected.clone(), options(engine, 2));
            for &(step, x, y) in &steps {
                universe.advance(&step.into(), &Control::new()).unwrap();
                let reached = universe.snapshot();
                prop_assert_eq!(&reached, &reference(&expected, step));
                expected = reached.with_pattern(reached.pattern().toggled(soup("B3/S23", Point::new(x, y), 9, seed).pattern()));
                universe.load(expected.clone());
            }
        }
    }

    #[test]
    fn an_endless_run_stops_when_cancelled_and_goes_on_from_there(seed: u64, micros in 0..20_000u64) {
        // This rule's chaos spreads for ever. HashLife takes a few short steps, then one without
        // end.
        let start = soup("B34/S34", Point::default(), 100, seed);
        let endless = BigInt::from((1u64 << 40) + 31);
        for engine in ENGINES {
            let mut universe = Universe::with_options(start.clone(), options(engine, 3).max_memory(256 << 20));
            let control = Control::new();
            let (sender, ended) = mpsc::channel();
            let (watched, endless) = (control.clone(), endless.clone());
            std::thread::spawn(move || {
                let outcome = universe.advance(&endless, &watched);
                let _ = sender.send((outcome, universe));
            });
            std::thread::sleep(Duration::from_micros(micros));
            control.cancel();
            let (outcome, mut universe) = ended.recv_timeout(Duration::from_secs(30)).expect("it stops");
            prop_assert_eq!(outcome, Err(RunError::Cancelled), "{:?}", engine);
            let on_tiles = options(Some(EngineKind::Tiles), 1);
            let stopped = universe.snapshot();
            prop_assert_eq!(&stopped, &run(&start, stopped.generation().clone(), on_tiles.clone()));
            universe.advance(&21.into(), &Control::new()).unwrap();
            prop_assert_eq!(universe.snapshot(), run(&stopped, 21, on_tiles));
        }
    }

    #[test]
    fn a_tiny_memory_gives_the_right_cells_or_a_clean_stop(seed: u64, kib in 4..600usize, threads in 1..5usize) {
        let start = soup("B3/S23", Point::default(), 150, seed);
        for engine in ENGINES {
            let mut universe = Universe::with_options(start.clone(), options(engine, threads).max_memory(kib << 10));
            let outcome = universe.advance(&1024.into(), &Control::new());
            let stopped = universe.snapshot();
            prop_assert_eq!(outcome.is_ok(), *stopped.generation() == 1024.into());
            prop_assert!(outcome.is_ok() || kib < 300, "{:?} failed in {} KiB", engine, kib);
            prop_assert_eq!(&stopped, &run(&start, stopped.generation().clone(), automatic()));
        }
    }
}

#[test]
fn life_is_exact_on_every_block_of_nine_cells() {
    // Rows share work in pairs, so each block is tried at many heights within a tile.
    let block = |cells: i64, y: i64| {
        let alive = (0..9).filter(move |bit| cells >> bit & 1 != 0);
        alive.map(move |bit| (4 * cells + bit % 3, y + bit / 3, 1))
    };
    let blocks = (0..16).flat_map(|row| (0..512).flat_map(move |cells| block(cells, 5 * row)));
    let start = Snapshot::new(Pattern::from_cells(blocks), Rule::life());
    assert_matches_reference(EngineKind::Tiles, &start, &[1]);
}

fn glider() -> Snapshot {
    Snapshot::new(
        Pattern::from_cells([(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)]),
        Rule::life(),
    )
}

#[test]
fn a_glider_is_exact_at_the_last_generation_and_goes_no_further() {
    let distance = BigInt::from(1) << 998u32;
    let mut universe = Universe::with_options(glider(), automatic());
    universe.advance(&(&distance * 4), &Control::new()).unwrap();
    let expected = glider()
        .pattern()
        .translated(&Point::new(distance.clone(), distance));
    assert_eq!(*universe.snapshot().pattern(), expected);
    assert_eq!(
        universe.advance(&1.into(), &Control::new()),
        Err(RunError::OutOfRange)
    );
}

#[test]
fn under_b0_the_same_cells_at_the_other_parity_have_another_future() {
    for engine in ENGINES {
        // A lone cell comes back every second generation, so its tiles fall asleep.
        let start = Snapshot::new(Pattern::from_cells([(20, 20, 1)]), "B0/S".parse().unwrap());
        let mut universe = Universe::with_options(start.clone(), options(engine, 1));
        universe.advance(&60.into(), &Control::new()).unwrap();
        let asleep = universe.snapshot();
        assert_eq!(asleep.pattern(), start.pattern());

        let renumbered = asleep.with_generation(61.into());
        let expected = reference(&renumbered, 12);
        assert_ne!(expected.pattern(), start.pattern());
        universe.load(renumbered);
        universe.advance(&12.into(), &Control::new()).unwrap();
        assert_eq!(universe.snapshot(), expected, "{engine:?}");
    }
}

#[test]
fn tiles_stand_in_for_hashlife_on_a_board() {
    let start = soup("B3/S23:T30,30", Point::new(-15, -15), 30, 1);
    let mut universe =
        Universe::with_options(start.clone(), options(Some(EngineKind::HashLife), 1));
    universe.advance(&9.into(), &Control::new()).unwrap();
    assert_eq!(universe.engine(), Some(EngineKind::Tiles));
    assert_eq!(universe.snapshot(), reference(&start, 9));
}

#[test]
fn far_from_the_origin_is_like_home() {
    let away = Point::new(BigInt::from(1) << 100, -(BigInt::from(3) << 90u32));
    let start = soup("B3/S23", Point::default(), 40, 7);
    let expected = reference(&start, 50).pattern().translated(&away);
    for engine in ENGINES {
        let moved = start.with_pattern(start.pattern().translated(&away));
        assert_eq!(*run(&moved, 50, options(engine, 1)).pattern(), expected);
    }
}

#[test]
fn a_settled_board_reaches_any_generation() {
    let blinker = Pattern::from_cells([(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
    let start = Snapshot::new(blinker, "B3/S23:T2000000000,9".parse().unwrap());
    let odd: BigInt = BigInt::from(10).pow(40) + 1;
    assert_eq!(
        run(&start, odd.clone(), automatic()),
        reference(&start, 1).with_generation(odd)
    );
}

#[test]
fn one_long_step_survives_many_collections() {
    let start = soup("B3/S23", Point::default(), 600, 3);
    let expected = run(&start, 4096, options(Some(EngineKind::Tiles), 1));
    for threads in [1, 3] {
        let cramped = options(Some(EngineKind::HashLife), threads).max_memory(1 << 20);
        assert_eq!(run(&start, 4096, cramped), expected);
    }
}

#[test]
fn many_short_runs_still_find_hashlife() {
    // A row of ten becomes a pentadecathlon, whose period never lets a tile sleep.
    let rows = (0..100).flat_map(|at| (0..10).map(move |x| (at * 64 + x, 0, 1)));
    let mut universe = Universe::with_options(
        Snapshot::new(Pattern::from_cells(rows), Rule::life()),
        automatic(),
    );
    let is_found = (0..20_000).any(|_| {
        universe.advance(&64.into(), &Control::new()).unwrap();
        universe.engine() == Some(EngineKind::HashLife)
    });
    assert!(is_found);
}

#[test]
fn a_glider_on_tiles_needs_no_more_memory_as_it_goes() {
    let within_a_few_tiles = options(Some(EngineKind::Tiles), 1).max_memory(32 << 10);
    // On a board the glider is never lifted out of the tiles.
    let start = glider().with_rule("B3/S23:T1000000,1000000".parse().unwrap());
    assert_eq!(
        run(&start, 1_000_000, within_a_few_tiles)
            .pattern()
            .population(),
        5.into()
    );
}

#[test]
fn a_huge_pattern_is_never_laid_out_in_tiles() {
    let square = Pattern::filled(
        &Rect::sized(Point::default(), 1u64 << 40, 1u64 << 40).unwrap(),
        1,
    );
    let start = Snapshot::new(square, Rule::life());
    // Only the corners survive, and cells are born along each side but for its ends.
    assert_eq!(
        run(&start, 1, automatic()).pattern().population(),
        (4 + 4 * ((1u64 << 40) - 2)).into()
    );
    let mut universe = Universe::with_options(start, options(Some(EngineKind::Tiles), 1));
    assert_eq!(
        universe.advance(&1.into(), &Control::new()),
        Err(RunError::TooLargeForTiles)
    );
}
