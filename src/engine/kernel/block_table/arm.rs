//! Looks blocks up with NEON, whose look-up takes all 64 bytes at once.
//!
//! SAFETY, for every `transmute` here: a vector and an array of its size are both plain bits.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Entries, InstructionSet, Request};

#[derive(Clone)]
pub(super) struct Shuffles(Entries);

impl Shuffles {
    pub(super) fn new(entries: Entries, instructions: InstructionSet) -> Option<Self> {
        instructions.has_vectors().then_some(Self(entries))
    }

    /// The cost is an estimate from the number of instructions, and has not been measured.
    #[inline(always)]
    pub(super) fn cost(&self) -> usize {
        8
    }

    #[inline(always)]
    pub(super) fn look_up(&self, request: Request) -> usize {
        // SAFETY: `new` makes a table only after NEON was detected.
        unsafe { with_neon(&self.0, request) }
    }
}

#[target_feature(enable = "neon")]
fn with_neon(entries: &Entries, request: Request) -> usize {
    let table = unsafe { transmute::<Entries, uint8x16x4_t>(*entries) };
    request.serve(|rows: [[u64; 2]; 3]| {
        let [above, middle, below] = unsafe { transmute::<[[u64; 2]; 3], [uint64x2_t; 3]>(rows) };
        let mut next = vdupq_n_u8(0);
        for cell in 0..8 {
            // This moves the cell's triple to the bit `to` of its byte, and clears the other bits.
            let triples = |row, to: i64| {
                let moved = vreinterpretq_u8_u64(vshlq_u64(row, vdupq_n_s64(to + 1 - cell)));
                vandq_u8(moved, vdupq_n_u8(7 << to))
            };
            let entry = vqtbl4q_u8(table, vorrq_u8(triples(above, 0), triples(below, 3)));
            let bit = vshlq_u8(vdupq_n_u8(1), vreinterpretq_s8_u8(triples(middle, 0)));
            next = vbslq_u8(vdupq_n_u8(1 << cell), vtstq_u8(entry, bit), next);
        }
        unsafe { transmute::<uint8x16_t, [u64; 2]>(next) }
    })
}
