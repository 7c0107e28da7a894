//! Runs Generations on bit planes. The first plane holds the cells that are not dead, and the
//! others count each cell's age.

use super::circuit::Wires;
use super::logic::Logic;
use super::{Lanes, Square};

/// Returns the cells of age 0, in the vector that starts at word `at`.
#[inline(always)]
pub(super) fn alive<V: Lanes>(planes: &[Square], at: usize) -> V {
    let mut alive = planes[0].get::<V>(at);
    for age in &planes[1..] {
        alive = alive.and_not(age.get(at));
    }
    alive
}

#[inline(always)]
pub(super) fn alive_square<V: Lanes>(planes: &[Square]) -> Square {
    let mut alive = planes[0];
    for age in &planes[1..] {
        for at in (0..64).step_by(V::COUNT) {
            alive.set(at, alive.get::<V>(at).and_not(age.get(at)));
        }
    }
    alive
}

/// Runs one generation on interleaved planes, given the live cells before their first vector and
/// after their last.
#[inline(always)]
pub(super) fn step<V: Lanes>(
    planes: &mut [Square],
    states: u16,
    logic: &Logic,
    beyond: [V; 2],
    wires: &mut Wires,
) {
    let mut favoured = alive_square::<V>(planes);
    logic.step(&mut favoured, beyond, wires);
    age::<V>(planes, states, &favoured);
}

/// Finishes a generation, given the cells whose neighbours favour a birth or survival. The order of
/// the rows does not matter.
#[inline(always)]
pub(super) fn age<V: Lanes>(planes: &mut [Square], states: u16, favoured: &Square) {
    let [occupied, ages @ ..] = planes else {
        return;
    };
    let vectors = || (0..64).step_by(V::COUNT);
    let last_age = states - 2;
    let (mut alive, mut expired) = (*occupied, *occupied);
    for (bit, age) in ages.iter().enumerate() {
        let wanted = V::splat(u64::MAX * u64::from(last_age >> bit & 1));
        for at in vectors() {
            let age = age.get::<V>(at);
            alive.set(at, alive.get::<V>(at).and_not(age));
            expired.set(at, expired.get::<V>(at).and_not(age.xor(wanted)));
        }
    }
    let mut carries = alive;
    for at in vectors() {
        let (was_occupied, favoured) = (occupied.get::<V>(at), favoured.get::<V>(at));
        carries.set(at, was_occupied.and_not(favoured.and(alive.get(at))));
        occupied.set(at, was_occupied.or(favoured).and_not(expired.get(at)));
    }
    for age in ages {
        for at in vectors() {
            let (bit, carry) = (age.get::<V>(at), carries.get::<V>(at));
            age.set(at, bit.xor(carry).and_not(expired.get(at)));
            carries.set(at, carry.and(bit));
        }
    }
}
