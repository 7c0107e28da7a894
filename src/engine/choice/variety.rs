//! Tells a random soup, in which HashLife has nothing to remember, from a pattern with a design.

use rustc_hash::FxHashSet;

use crate::pattern::{Node, Pattern};

/// The number of pieces in the sample. A pattern with fewer is too small to judge.
const SAMPLE: usize = 512;
/// The share of a soup's pieces that differ from all the others.
const LEAST_DISTINCT: f64 = 0.99;
/// The least live cells in an average piece of a soup, out of 64.
const LEAST_CELLS: usize = 16;

/// Says whether the pattern is large and dense, and a sample of its 16x4 pieces hardly ever repeats
/// itself.
pub(super) fn looks_random(pattern: &Pattern) -> bool {
    let mut pieces = Vec::with_capacity(SAMPLE);
    gather(pattern.root(), &mut pieces);
    let cells: usize = pieces.iter().map(|it| it.count_ones() as usize).sum();
    pieces.len() >= SAMPLE && cells >= LEAST_CELLS * pieces.len() && {
        let distinct: FxHashSet<u64> = pieces.iter().copied().collect();
        distinct.len() as f64 >= pieces.len() as f64 * LEAST_DISTINCT
    }
}

fn gather(node: &Node, pieces: &mut Vec<u64>) {
    if node.is_empty() || pieces.len() >= SAMPLE {
        return;
    }
    let Some(cells) = node.as_leaf() else {
        return node.quarters().iter().for_each(|it| gather(it, pieces));
    };
    for rows in cells.plane(0).chunks(4) {
        let piece =
            |left: u32| (rows.iter()).fold(0, |piece, row| piece << 16 | row >> left & 0xffff);
        pieces.extend([0, 16, 32, 48].map(piece).into_iter().filter(|&it| it != 0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Point, Rect};

    #[test]
    fn only_a_large_dense_pattern_without_repeats_looks_random() {
        let random = |side: u32, density| {
            Pattern::random(
                &Rect::sized(Point::default(), side, side).unwrap(),
                density,
                1,
            )
            .unwrap()
        };
        assert!(looks_random(&random(256, 0.5)));
        assert!(!looks_random(&random(64, 0.5)) && !looks_random(&random(256, 0.1)));
        let copies = (0..16).map(|at| random(64, 0.5).translated(&Point::new(64 * at, 0)));
        assert!(!looks_random(
            &copies.fold(Pattern::new(), |all, it| all.union(&it))
        ));
    }
}
