//! Holds the kernel's routes for sparse and for whole squares against the rule itself.

use super::*;
use crate::engine::tests::{reference, soup};
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot, planes_of_state, state_in_planes};

/// Rules of every kind that has a sparse route: with a short circuit, isotropic, with B0,
/// hexagonal, with ageing and with marks.
const RULES: [&str; 7] = [
    "B36/S23",
    "B2-ck3-acij4-a5ei/S1e2-a3cek4iq",
    "B3/S2-i34q",
    "B017/S01",
    "B2/S34H",
    "2-a3/2ce3/4",
    "B3/S2-i34qHistory",
];

fn squares_of(pattern: &Pattern, planes: usize) -> Vec<Square> {
    let mut squares = vec![Square::BLANK; planes];
    for (x, y, state) in pattern.cells(&Point::default()).unwrap() {
        for (square, is_set) in squares.iter_mut().zip(planes_of_state(state)) {
            square.0[y as usize] |= u64::from(is_set) << x;
        }
    }
    squares
}

/// Makes a few small soups and a block, so that some rows are busy, some still and some blank.
fn islands(rule: &str, seed: u64) -> Snapshot {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut corner = || Point::new(random.u32(0..=56), random.u32(0..=56));
    let block = Pattern::from_cells([(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)]);
    let mut cells = block.translated(&corner());
    for island in 0..seed % 12 {
        cells = cells.union(soup(rule, corner(), 8, seed + island).pattern());
    }
    Snapshot::new(cells, rule.parse().unwrap())
}

#[test]
fn every_route_is_right_inside_the_spoilt_rim() {
    for (rule, seed) in RULES
        .into_iter()
        .flat_map(|rule| (0..12).map(move |seed| (rule, seed)))
    {
        let (start, generations) = (islands(rule, seed), 1 + seed as usize % 8);
        let inside = generations as i64..64 - generations as i64;
        let mut expected = reference(&start, generations as u32)
            .pattern()
            .cells(&Point::default())
            .unwrap();
        expected.retain(|(x, y, _)| inside.contains(x) && inside.contains(y));
        expected.sort_unstable();
        for instructions in InstructionSet::testable() {
            for words in [
                "",
                "sparse-rows",
                "no-sparse-rows,block-table",
                "no-block-table",
            ] {
                let kernel = Kernel::new(start.rule(), instructions, words.parse().unwrap());
                let mut planes = squares_of(start.pattern(), kernel.planes());
                let stride = Stride {
                    generations,
                    starts_odd: false,
                };
                kernel.advance_any(&mut planes, stride, None, &mut kernel.scratch());
                let places = inside
                    .clone()
                    .flat_map(|x| inside.clone().map(move |y| (x, y)));
                let is_set = |plane: &Square, x: i64, y: i64| plane.0[y as usize] >> x & 1 != 0;
                let cells: Vec<_> = places
                    .filter(|&(x, y)| is_set(&planes[0], x, y))
                    .map(|(x, y)| {
                        (
                            x,
                            y,
                            state_in_planes(planes.iter().map(|it| is_set(it, x, y))),
                        )
                    })
                    .collect();
                assert_eq!(cells, expected, "{rule} {seed} {instructions:?} {words}");
            }
        }
    }
}

#[test]
fn a_few_cells_cost_a_small_part_of_a_whole_square() {
    let rule: Rule = RULES[1].parse().unwrap();
    let mut without_route = 0;
    for instructions in InstructionSet::testable() {
        let kernel = Kernel::new(&rule, instructions, Overrides::default());
        let (mut planes, mut scratch) = ([Square::mask(0b111 << 30, 30, 31)], kernel.scratch());
        kernel.advance_any(&mut planes, Stride::ONE, None, &mut scratch);
        let share = scratch.take_work() / kernel.cost() as f32;
        assert!(if kernel.sparse.is_some() {
            share <= 0.25
        } else {
            share == 1.0
        });
        without_route += usize::from(kernel.sparse.is_none());
    }
    // Only plain words have no sparse route.
    assert_eq!(without_route, 1);
}
