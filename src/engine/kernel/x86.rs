//! Implements [`Lanes`] for AVX2 and AVX-512.
//!
//! SAFETY, for every `unsafe` block here: the two types are private, and reach other code only
//! through `run_avx2` and `run_avx512`, whose callers have detected the instructions. Loads and
//! stores are unaligned, and go through a slice that was just cut to the vector's length.

use std::arch::x86_64::*;

use super::lanes::{Lanes, Vectorised, intrinsics};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_avx2<W: Vectorised>(work: W) -> W::Output {
    work.run::<Avx2>()
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_avx512<W: Vectorised>(work: W) -> W::Output {
    work.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lanes for Avx2 {
    const COUNT: usize = 4;
    type Narrow = Self;

    intrinsics! {
        fn zero() -> Self = Self(_mm256_setzero_si256());
        fn load(words: &[u64]) -> Self = Self(_mm256_loadu_si256(words[..4].as_ptr().cast()));
        fn store(self, words: &mut [u64]) = _mm256_storeu_si256(words[..4].as_mut_ptr().cast(), self.0);
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn shl(self, bits: u32) -> Self = Self(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())));
        fn shr(self, bits: u32) -> Self = Self(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())));
        fn occupied_lanes(self) -> u64 =
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, Self::zero().0))) as u64 ^ 0b1111;
        fn previous_lanes(self) -> Self =
            Self(_mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0)));
        fn next_lanes(self) -> Self =
            Self(_mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0));
        fn transpose(block: &mut [Self; 8]) = {
            for (a, b) in [(0, 1), (2, 3)] {
                let (first, second) = (block[a].0, block[b].0);
                block[a].0 = _mm256_unpacklo_epi64(first, second);
                block[b].0 = _mm256_unpackhi_epi64(first, second);
            }
            for (a, b) in [(0, 2), (1, 3)] {
                let (first, second) = (block[a].0, block[b].0);
                block[a].0 = _mm256_permute2x128_si256::<0x20>(first, second);
                block[b].0 = _mm256_permute2x128_si256::<0x31>(first, second);
            }
        };
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lanes for Avx512 {
    const COUNT: usize = 8;
    const HAS_TERNARY_LOGIC: bool = true;
    type Narrow = Avx2;

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        unsafe { Self(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)) }
    }

    intrinsics! {
        fn zero() -> Self = Self(_mm512_setzero_si512());
        fn load(words: &[u64]) -> Self = Self(_mm512_loadu_si512(words[..8].as_ptr().cast()));
        fn store(self, words: &mut [u64]) = _mm512_storeu_si512(words[..8].as_mut_ptr().cast(), self.0);
        fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        fn shl(self, bits: u32) -> Self = Self(_mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())));
        fn shr(self, bits: u32) -> Self = Self(_mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())));
        fn occupied_lanes(self) -> u64 = _mm512_test_epi64_mask(self.0, self.0).into();
        fn previous_lanes(self) -> Self = Self(_mm512_alignr_epi64::<7>(self.0, Self::zero().0));
        fn next_lanes(self) -> Self = Self(_mm512_alignr_epi64::<1>(Self::zero().0, self.0));
        fn parity(a: Self, b: Self, c: Self) -> Self = Self(_mm512_ternarylogic_epi64::<0x96>(a.0, b.0, c.0));
        fn majority(a: Self, b: Self, c: Self) -> Self = Self(_mm512_ternarylogic_epi64::<0xe8>(a.0, b.0, c.0));
        fn select(self, if_set: Self, if_clear: Self) -> Self =
            Self(_mm512_ternarylogic_epi64::<0xca>(self.0, if_set.0, if_clear.0));
        fn transpose(block: &mut [Self; 8]) = {
            for a in [0, 2, 4, 6] {
                let (first, second) = (block[a].0, block[a + 1].0);
                block[a].0 = _mm512_unpacklo_epi64(first, second);
                block[a + 1].0 = _mm512_unpackhi_epi64(first, second);
            }
            for (a, b) in [(0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)] {
                let (first, second) = (block[a].0, block[b].0);
                block[a].0 = _mm512_shuffle_i64x2::<0b10_00_10_00>(first, second);
                block[b].0 = _mm512_shuffle_i64x2::<0b11_01_11_01>(first, second);
            }
        };
    }
}
