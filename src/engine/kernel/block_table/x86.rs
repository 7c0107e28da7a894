//! Looks blocks up with AVX-512 VBMI, or else with AVX2.
//!
//! SAFETY, for every `transmute` here: a vector and an array of its size are both plain bits.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Entries, GUARD, InstructionSet, Request};
use crate::engine::kernel::dispatch::has_vbmi;

const AVX2_LANES: usize = 4;
const AVX512_LANES: usize = 8;
/// The bit that each triple picks, repeated to fill a shuffle's table.
const POWERS: u64 = 0x8040_2010_0804_0201;

#[derive(Clone)]
pub(super) enum Shuffles {
    Vbmi(Entries),
    Avx2 {
        /// A shuffle looks in only 16 bytes. It gives 0 for a negative index, and otherwise heeds
        /// the low four bits. So each quarter of the entries holds its difference from the one
        /// before, and what is found in all four adds up.
        quarters: [[u8; 16]; 4],
        /// The lanes of the vectors that run Life here, against which the cost is measured.
        lanes: usize,
    },
}

impl Shuffles {
    pub(super) fn new(entries: Entries, instructions: InstructionSet) -> Option<Self> {
        let lanes = instructions.lanes();
        if lanes == AVX512_LANES && has_vbmi() {
            return Some(Self::Vbmi(entries));
        }
        let difference = |at: usize| entries[at] ^ at.checked_sub(16).map_or(0, |at| entries[at]);
        let quarter = |first: usize| std::array::from_fn(|at| difference(first + at));
        let quarters = [0, 16, 32, 48].map(quarter);
        (lanes >= AVX2_LANES).then_some(Self::Avx2 { quarters, lanes })
    }

    #[inline(always)]
    pub(super) fn cost(&self) -> usize {
        match self {
            Self::Vbmi(_) => 4,
            Self::Avx2 { lanes, .. } => 9 * lanes / AVX2_LANES,
        }
    }

    #[inline(always)]
    pub(super) fn look_up(&self, request: Request) -> usize {
        // SAFETY: `new` makes each kind only after its instructions were detected.
        unsafe {
            match self {
                Self::Vbmi(entries) if request.spacing == AVX512_LANES => {
                    by_lanes_with_vbmi(entries, request)
                }
                Self::Vbmi(entries) => with_vbmi(entries, request),
                Self::Avx2 { quarters, .. } => with_avx2(quarters, request),
            }
        }
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,bmi1,bmi2")]
fn with_vbmi(entries: &Entries, request: Request) -> usize {
    let table = unsafe { transmute::<Entries, __m512i>(*entries) };
    let powers = _mm512_set1_epi64(POWERS as i64);
    request.serve(|rows: [[u64; AVX512_LANES]; 3]| {
        let [above, middle, below] = unsafe { transmute::<[[u64; 8]; 3], [__m512i; 3]>(rows) };
        let mut next = _mm512_setzero_si512();
        for cell in 0..8 {
            // The row wraps round, which spoils only its ends. A permutation heeds only the low six
            // bits of each byte.
            let turned = |row, to: i64| _mm512_rorv_epi64(row, _mm512_set1_epi64(cell - 1 - to));
            let low_bits = _mm512_set1_epi8(7);
            let index =
                _mm512_ternarylogic_epi64::<0xca>(low_bits, turned(above, 0), turned(below, 3));
            let lives = _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(index, table),
                _mm512_permutexvar_epi8(turned(middle, 0), powers),
            );
            next = _mm512_mask_add_epi8(next, lives, next, _mm512_set1_epi8(1 << cell));
        }
        unsafe { transmute::<__m512i, [u64; 8]>(next) }
    })
}

/// Does every row of an interleaved square. It spreads one row at a time over a whole vector, which
/// is a sixth quicker here because each spread row serves three times.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn by_lanes_with_vbmi(entries: &Entries, request: Request) -> usize {
    let table = unsafe { transmute::<Entries, __m512i>(*entries) };
    let powers = _mm512_set1_epi64(POWERS as i64);
    let western_neighbours: [u8; 64] = std::array::from_fn(|at| (at as u8 + 63) % 64);
    let western_neighbours = unsafe { transmute::<[u8; 64], __m512i>(western_neighbours) };
    let spread = |word: usize| {
        let row = _mm512_set1_epi64(request.cells.0[word] as i64);
        _mm512_multishift_epi64_epi8(western_neighbours, row)
    };
    for lane in 0..AVX512_LANES {
        let (mut above, mut middle) = (spread(GUARD - AVX512_LANES + lane), spread(GUARD + lane));
        for vector in 0..64 / AVX512_LANES {
            let at = vector * AVX512_LANES + lane;
            let below = spread(GUARD + at + AVX512_LANES);
            let raised = _mm512_slli_epi16::<3>(below);
            let index = _mm512_ternarylogic_epi64::<0xca>(_mm512_set1_epi8(7), above, raised);
            request.next.0[at] = _mm512_test_epi8_mask(
                _mm512_permutexvar_epi8(index, table),
                _mm512_permutexvar_epi8(middle, powers),
            );
            (above, middle) = (middle, below);
        }
    }
    64
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn with_avx2(quarters: &[[u8; 16]; 4], request: Request) -> usize {
    let quarters = quarters.map(|bytes| unsafe { transmute::<[[u8; 16]; 2], __m256i>([bytes; 2]) });
    let powers = _mm256_set1_epi64x(POWERS as i64);
    request.serve(|rows: [[u64; AVX2_LANES]; 3]| {
        let [above, middle, below] = unsafe { transmute::<[[u64; 4]; 3], [__m256i; 3]>(rows) };
        let mut next = _mm256_setzero_si256();
        for cell in 0..8 {
            // This moves the cell's triple to the bit `to` of its byte, and clears the other bits.
            let triples = |row, to: i64| {
                let moved = match cell - 1 - to {
                    right @ 0.. => _mm256_srlv_epi64(row, _mm256_set1_epi64x(right)),
                    right => _mm256_sllv_epi64(row, _mm256_set1_epi64x(-right)),
                };
                _mm256_and_si256(moved, _mm256_set1_epi8(7 << to))
            };
            let mut index = _mm256_or_si256(triples(above, 0), triples(below, 3));
            let mut entry = _mm256_shuffle_epi8(quarters[0], index);
            for &quarter in &quarters[1..] {
                index = _mm256_sub_epi8(index, _mm256_set1_epi8(16));
                entry = _mm256_xor_si256(entry, _mm256_shuffle_epi8(quarter, index));
            }
            let bit = _mm256_shuffle_epi8(powers, triples(middle, 0));
            let lives = _mm256_cmpeq_epi8(_mm256_and_si256(entry, bit), bit);
            // An average with 0 or 255 shifts a bit in at the top of each byte.
            next = _mm256_avg_epu8(next, lives);
        }
        unsafe { transmute::<__m256i, [u64; 4]>(next) }
    })
}
