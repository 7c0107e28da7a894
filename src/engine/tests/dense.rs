//! Tests the dense engine, and the changes between it and tiles.

use std::sync::Arc;

use proptest::prelude::*;

use super::bare::{Bare, no_limits};
use super::*;
use crate::engine::dense::{Dense, Region};
use crate::engine::direct::Direct;
use crate::engine::kernel::Kernel;
use crate::engine::tiles::Tiles;
use crate::engine::{Engine, Workers};

fn on_tiles(start: &Snapshot, generations: u32) -> Snapshot {
    let mut tiles = Bare::new(Tiles::new, start);
    tiles.advance(generations).clone()
}

fn on_dense_board(
    start: &Snapshot,
    steps: &[u32],
    instructions: InstructionSet,
    threads: usize,
) -> Snapshot {
    let kernel = Arc::new(Kernel::new(
        start.rule(),
        instructions,
        Overrides::default(),
    ));
    let region = start.rule().board().and_then(Region::of_board).unwrap();
    let mut dense = Dense::new(start.pattern(), region, kernel, Workers::new(threads));
    let mut generation = start.generation().clone();
    for &step in steps {
        dense.advance(step.into(), generation.bit(0), &no_limits());
        generation += step;
    }
    start.successor(dense.pattern(), generation)
}

pub(super) fn finite_board(sides: std::ops::Range<u32>) -> impl Strategy<Value = String> {
    (0..8, sides.clone(), sides, -70..70).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!(":P{w},{h}"),
        1 => format!(":T{w},{h}"),
        2 => format!(":T{w}{shift:+},{h}"),
        3 => format!(":T{w},{h}{shift:+}"),
        4 => format!(":K{w}*{:+},{h}", shift % 2),
        5 => format!(":K{w},{h}*{:+}", shift % 2),
        6 => format!(":C{w},{h}"),
        _ => format!(":S{w}"),
    })
}

fn filled_board(rule: &str, seed: u64) -> Snapshot {
    let rule: Rule = rule.parse().unwrap();
    let cells = Pattern::random(&rule.board().unwrap().rect(), 0.4, seed).unwrap();
    Snapshot::new(cells, rule).with_generation((seed % 2).into())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn both_paths_match_the_reference_on_small_boards(
        rule in any_rule(), board in prop_oneof![finite_board(1..9), finite_board(9..70)], seed: u64,
        steps in prop::collection::vec(0..20u32, 1..3),
    ) {
        let start = soups_in_corners(&format!("{rule}{board}"), seed);
        let expected = reference(&start, steps.iter().sum());
        prop_assert_eq!(&on_tiles(&start, steps.iter().sum()), &expected);
        for instructions in InstructionSet::testable() {
            prop_assert_eq!(&on_dense_board(&start, &steps, instructions, 1), &expected, "{:?}", instructions);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn slabs_agree_with_tiles_on_large_boards(
        rule in any_rule(), board in finite_board(200..700), seed: u64, is_full: bool, threads in 1..6usize,
        steps in prop::collection::vec(1..30u32, 1..3),
    ) {
        let rule = format!("{rule}{board}");
        let start = if is_full { filled_board(&rule, seed) } else { soups_in_corners(&rule, seed) };
        let expected = on_tiles(&start, steps.iter().sum());
        for instructions in InstructionSet::testable() {
            prop_assert_eq!(&on_dense_board(&start, &steps, instructions, threads), &expected, "{:?}", instructions);
        }
    }
}

#[test]
fn on_the_plane_it_stops_before_any_cell_reaches_the_edge() {
    for rule in ["B2/S", "B1/S1", "/2/3", "B2-a3/S12-k"] {
        let start = soup(rule, Point::new(-201, 77), 100, 5).with_generation(1.into());
        for instructions in InstructionSet::testable() {
            let kernel = Arc::new(Kernel::new(
                start.rule(),
                instructions,
                Overrides::default(),
            ));
            let region = Region::around((-201, 77), (-102, 176), &kernel).unwrap();
            let mut dense = Dense::new(start.pattern(), region, kernel, Workers::new(1));
            let done = dense.advance(1000, true, &no_limits()).generations;
            let expected = on_tiles(&start, done.try_into().unwrap());
            assert_eq!(
                dense.pattern(),
                *expected.pattern(),
                "{rule} on {instructions:?}"
            );
            assert!(dense.is_outgrown(), "{rule}");
        }
    }
}

#[test]
fn a_soup_that_spreads_at_the_speed_of_light_is_laid_out_again_in_time() {
    let start = soup("B2/S", Point::new(-201, 77), 900, 5);
    let mut direct = Bare::new(Direct::new, &start);
    assert_eq!(*direct.advance(203u32), on_tiles(&start, 203));
    assert_eq!(direct.engine.name(), EngineName::Dense);
}

#[test]
fn the_dense_path_gives_way_as_a_soup_calms_down() {
    for start in [
        filled_board("B3/S23:T600,500", 2),
        soup("B3/S23", Point::default(), 900, 2),
    ] {
        let mut direct = Bare::new(Direct::new, &start);
        direct.advance(100u32);
        assert_eq!(direct.engine.name(), EngineName::Dense);
        assert_eq!(*direct.advance(9900u32), on_tiles(&start, 10_000));
        assert_eq!(direct.engine.name(), EngineName::Tiles);
    }
}

#[test]
fn tiles_give_way_as_chaos_fills_a_board() {
    let start = soup("B34/S34:T400,400", Point::default(), 40, 1);
    let mut direct = Bare::new(Direct::new, &start);
    direct.advance(60u32);
    assert_eq!(direct.engine.name(), EngineName::Tiles);
    assert_eq!(*direct.advance(2940u32), on_tiles(&start, 3000));
    assert_eq!(direct.engine.name(), EngineName::Dense);
}

#[test]
fn a_full_board_of_oscillators_reaches_any_generation() {
    let blinkers =
        (0..2500).flat_map(|at| (0..3).map(move |x| (at % 50 * 6 + x - 150, at / 50 * 6 - 150, 1)));
    let start = Snapshot::new(
        Pattern::from_cells(blinkers),
        "B3/S23:T300,300".parse().unwrap(),
    );
    let odd: BigInt = BigInt::from(10).pow(40) + 1;
    assert_eq!(
        run(&start, odd.clone(), automatic()),
        reference(&start, 1).with_generation(odd)
    );
}
