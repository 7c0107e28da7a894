//! Runs History on bit planes, so that a trail costs little more than the plain rule.
//!
//! | state | | occupied | dead | marked | special |
//! |---|---|---|---|---|---|
//! | 1 | alive | 1 | 0 | 0 | 0 |
//! | 2 | was alive | 1 | 1 | 0 | 0 |
//! | 3 | marked, alive | 1 | 0 | 1 | 0 |
//! | 4 | marked, dead | 1 | 1 | 1 | 0 |
//! | 5 | alive from the start | 1 | 0 | 0 | 1 |
//! | 6 | boundary | 1 | 1 | 0 | 1 |

use super::circuit::Wires;
use super::logic::Logic;
use super::{Lanes, Square};

/// Runs one generation on interleaved planes. `base` is the plain rule, and `spread` finds the
/// neighbours of some cells.
#[inline(always)]
pub(super) fn step<V: Lanes>(
    planes: &mut [Square],
    base: &Logic,
    spread: &Logic,
    wires: &mut Wires,
) {
    let mut beside_boundary = Square::BLANK;
    if let Some(boundary) = boundary::<V>(planes) {
        beside_boundary = boundary;
        spread.step(&mut beside_boundary, boundary.beyond::<V>(), wires);
    }
    let mut favoured = alive::<V>(planes);
    let beyond = favoured.beyond::<V>();
    base.step(&mut favoured, beyond, wires);
    record::<V>(planes, &favoured, &beside_boundary);
}

/// Returns the cells of state 6, if there are any.
#[inline(always)]
pub(super) fn boundary<V: Lanes>(planes: &[Square]) -> Option<Square> {
    let mut boundary = planes[3];
    boundary.keep::<V>(&planes[1]);
    (!boundary.is_blank::<V>()).then_some(boundary)
}

#[inline(always)]
pub(super) fn alive<V: Lanes>(planes: &[Square]) -> Square {
    let mut alive = Square::BLANK;
    for at in (0..64).step_by(V::COUNT) {
        alive.set(at, planes[0].get::<V>(at).and_not(planes[1].get(at)));
    }
    alive
}

/// Finishes a generation, given the cells that the plain rule would have alive. The order of the
/// rows does not matter.
#[inline(always)]
pub(super) fn record<V: Lanes>(planes: &mut [Square], favoured: &Square, beside_boundary: &Square) {
    let [occupied, dead, marked, special] = planes else {
        return;
    };
    for at in (0..64).step_by(V::COUNT) {
        let (was_occupied, was_dead) = (occupied.get::<V>(at), dead.get::<V>(at));
        let was_special = special.get::<V>(at);
        let killed = was_occupied.and_not(was_dead).and(beside_boundary.get(at));
        let alive = favoured
            .get::<V>(at)
            .and_not(killed.or(was_special.and(was_dead)));
        // State 5 dies to 4, and so changes planes.
        let first_death = was_special.and_not(was_dead.or(alive));
        occupied.set(at, was_occupied.or(alive));
        dead.set(at, was_occupied.and_not(alive));
        marked.set(at, marked.get::<V>(at).or(first_death));
        special.set(at, was_special.and_not(first_death));
    }
}
