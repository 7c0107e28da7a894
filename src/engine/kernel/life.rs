//! Runs Conway's rule, in the fewest instructions known to us for each kind of vector.

use super::count::{Band, Row, Walk};
use super::{Lanes, Square, each_vector};

/// Computes the next row with logic of three inputs. A cell lives if its nine cells count 3, or if
/// it is alive and they count 4.
#[inline(always)]
fn with_ternary_logic<V: Lanes>(band: Band<V>) -> V {
    let count = band.nine_cells();
    let [a, b] = count.twos;
    // This bit is clear for the counts 0, 1, 4 and 5. A live cell never has 0.
    let is_not_four = V::ternary::<0xe6>(count.fours, a, b);
    let fours_or_centre = count.ones.select(count.fours, band.middle.cells);
    // The result is set for an odd count with only the second input, or an even one with only the
    // first.
    V::ternary::<0x18>(fours_or_centre, is_not_four, count.ones)
}

/// Computes the next row with logic of two inputs, by a circuit that a search found. With what rows
/// share it takes 17 instructions for each vector, sums included, where plain adders take 21. Its
/// last steps have no simpler meaning, and rest on the test of every 3x3 block.
#[inline(always)]
fn with_binary_logic<V: Lanes>(band: Band<V>) -> V {
    let (middle, partner, outer) = (band.middle.triples, band.partner, band.outer);
    let pair_ones = middle.ones.xor(partner.ones);
    let odd_or_alive = pair_ones.xor(outer.ones).or(band.middle.cells);
    let ones_differ = pair_ones.or(outer.ones.xor(middle.ones));
    let twos = middle.twos.xor(partner.twos).xor(outer.twos);
    let pair_fours = middle.twos.and(partner.twos);
    let outer_is_mixed = outer.ones.xor(outer.twos);
    let is_possible = ones_differ.or(outer_is_mixed).xor(pair_fours);
    odd_or_alive.and(is_possible.and_not(twos.xor(ones_differ)))
}

/// Steps that many interleaved rows. `after` is the row below the last.
#[inline(always)]
fn step_along<V: Lanes>(walk: &mut Walk<V>, cells: &mut Square, rows: usize, after: Row<V>) {
    each_vector::<V>(
        rows,
        #[inline(always)]
        |at| {
            let below = if at + V::COUNT < rows {
                Row::for_triples(cells.get(at + V::COUNT))
            } else {
                after
            };
            let band = walk.next(at, below);
            let next = if V::HAS_TERNARY_LOGIC {
                with_ternary_logic(band)
            } else {
                with_binary_logic(band)
            };
            cells.set(at, next);
        },
    );
}

/// Runs one generation on that many interleaved rows.
#[inline(always)]
fn step<V: Lanes>(cells: &mut Square, rows: usize) {
    let first = Row::for_triples(cells.get::<V>(0));
    let last = Row::for_triples(cells.get::<V>(rows - V::COUNT));
    let mut walk = Walk::new(last.map(V::previous_lanes), first);
    step_along(&mut walk, cells, rows, first.map(V::next_lanes));
}

/// Runs one generation on a square, given the vectors before its first and after its last.
#[inline(always)]
pub(super) fn step_between<V: Lanes>(cells: &mut Square, [above, below]: [V; 2]) {
    let mut walk = Walk::new(Row::for_triples(above), Row::for_triples(cells.get(0)));
    step_along(&mut walk, cells, 64, Row::for_triples(below));
}

/// Runs one generation on squares that are interleaved as one.
#[inline(always)]
pub(super) fn step_column<V: Lanes>(column: &mut [Square]) {
    let first = column[0].get::<V>(0);
    let last = column[column.len() - 1].get::<V>(64 - V::COUNT);
    let mut walk = Walk::new(
        Row::for_triples(last.previous_lanes()),
        Row::for_triples(first),
    );
    for at in 0..column.len() {
        let after = match column.get(at + 1) {
            Some(next) => next.get(0),
            None => first.next_lanes(),
        };
        step_along(&mut walk, &mut column[at], 64, Row::for_triples(after));
    }
}

/// Runs Life on the lowest band of rows that holds every cell that could come alive. For a lone
/// glider that is a quarter of the square.
#[inline(always)]
pub(super) fn advance<V: Lanes>(square: &mut Square, generations: usize) {
    let occupied = square.occupied_rows::<V>();
    let top = (occupied.trailing_zeros() as usize).saturating_sub(generations);
    let bottom = 64 - (occupied.leading_zeros() as usize).saturating_sub(generations);
    match bottom.saturating_sub(top) {
        _ if occupied == 0 => {}
        ..=16 => advance_band::<V::Narrow, 16>(square, top, generations),
        17..=32 => advance_band::<V::Narrow, 32>(square, top, generations),
        33..=48 if V::COUNT == V::Narrow::COUNT => {
            advance_band::<V::Narrow, 48>(square, top, generations)
        }
        _ => advance_band::<V, 64>(square, top, generations),
    }
}

/// Runs Life on at least the first `rows`. The widest vectors take no longer over all of them.
#[inline(always)]
pub(super) fn advance_top<V: Lanes>(square: &mut Square, rows: usize, generations: usize) {
    match rows {
        ..=32 if V::COUNT == V::Narrow::COUNT => advance_band::<V, 32>(square, 0, generations),
        33..=48 if V::COUNT == V::Narrow::COUNT => advance_band::<V, 48>(square, 0, generations),
        _ => advance_band::<V, 64>(square, 0, generations),
    }
}

#[inline(always)]
fn advance_band<V: Lanes, const ROWS: usize>(square: &mut Square, top: usize, generations: usize) {
    let band = &mut square.0[top.min(64 - ROWS)..][..ROWS];
    // A local square can stay in registers throughout.
    let mut cells = Square::interleaving::<V>(band);
    for _ in 0..generations {
        step::<V>(&mut cells, ROWS);
    }
    cells.write_in_row_order::<V>(band);
}
