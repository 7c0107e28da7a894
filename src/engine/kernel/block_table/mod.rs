//! Runs any rule by looking each 3x3 block up, with the byte permutations of AVX-512 VBMI.
//!
//! A row is spread out to a byte for each cell, which holds the cell and its side neighbours. Those
//! of the rows above and below make a 6-bit index into a table that fits in one register, and those
//! of the row itself pick a bit of the byte found. That costs about as much as a circuit of five
//! gates, where an isotropic rule needs from 15 to 100.

use std::arch::x86_64::*;

use super::dispatch::has_vbmi;
use super::{InstructionSet, Lanes, Square};
use crate::engine::{FastPath, Overrides};
use crate::rule::{CENTRE, Neighbourhood, TruthTable, bit_at};

const LANES: usize = 8;

/// Entry `above + 8 * below` has bit `middle` set if the cell lives, where each is three cells with
/// the western one lowest.
pub(super) struct BlockTable([u8; 64]);

impl BlockTable {
    /// Makes the table, unless the processor cannot run it or the rule only counts neighbours and
    /// so has a short circuit.
    pub(super) fn if_faster(
        rule: &TruthTable,
        instructions: InstructionSet,
        overrides: Overrides,
    ) -> Option<Self> {
        let is_able =
            instructions.lanes() == LANES && has_vbmi() && overrides.allows(FastPath::BlockTable);
        if !is_able || (only_counts(rule) && !overrides.forces(FastPath::BlockTable)) {
            return None;
        }
        let mut entries = [0; 64];
        for cells in TruthTable::INDICES.filter(|&cells| rule.get(cells)) {
            let bit = |dx: i64, dy: i64| usize::from(cells & bit_at(dx, dy) != 0) << (dx + 1);
            let row = |dy| bit(-1, dy) | bit(0, dy) | bit(1, dy);
            entries[row(-1) + 8 * row(1)] |= 1 << row(0);
        }
        Some(Self(entries))
    }

    #[inline(always)]
    pub(super) fn step<V: Lanes>(&self, cells: &mut Square, [above, below]: [V; 2]) {
        assert!(V::COUNT == LANES);
        let mut beyond = [[0; LANES]; 2];
        above.store(&mut beyond[0]);
        below.store(&mut beyond[1]);
        // SAFETY: a table is made only after these instructions were detected.
        unsafe { self.look_up(cells, &beyond) }
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    fn look_up(&self, cells: &mut Square, [above, below]: &[[u64; LANES]; 2]) {
        let table = vector(self.0);
        let powers = vector(std::array::from_fn(|at| 1 << (at % 8)));
        let western_neighbours = vector(std::array::from_fn(|at| (at as u8 + 63) % 64));
        // Only the low three bits of each byte count. The row wraps round, which spoils only its
        // ends.
        let spread = |row: u64| {
            _mm512_multishift_epi64_epi8(western_neighbours, _mm512_set1_epi64(row as i64))
        };
        for lane in 0..LANES {
            let (mut upper, mut middle) = (spread(above[lane]), spread(cells.0[lane]));
            for index in 0..64 / LANES {
                let at = index * LANES + lane;
                let lower = spread(*cells.0.get(at + LANES).unwrap_or(&below[lane]));
                let raised = _mm512_slli_epi16::<3>(lower);
                let outer = _mm512_ternarylogic_epi64::<0xca>(_mm512_set1_epi8(7), upper, raised);
                cells.0[at] = _mm512_test_epi8_mask(
                    _mm512_permutexvar_epi8(outer, table),
                    _mm512_permutexvar_epi8(middle, powers),
                );
                (upper, middle) = (middle, lower);
            }
        }
    }
}

fn only_counts(rule: &TruthTable) -> bool {
    let mut outcomes = [[None; 9]; 2];
    TruthTable::INDICES.into_iter().all(|cells| {
        let by_count = &mut outcomes[usize::from(cells & CENTRE != 0)];
        let outcome = rule.get(cells);
        *by_count[Neighbourhood::Moore.count(cells)].get_or_insert(outcome) == outcome
    })
}

fn vector(bytes: [u8; 64]) -> __m512i {
    // SAFETY: any 64 bytes are a vector.
    unsafe { std::mem::transmute(bytes) }
}
