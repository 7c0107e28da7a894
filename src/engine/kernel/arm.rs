//! Implements [`Lanes`] for NEON.
//!
//! SAFETY, for every `unsafe` block here: the type is private, and reaches other code only through
//! `run_neon`, whose caller has detected the instructions. Loads and stores go through a slice that
//! was just cut to the vector's length.

use std::arch::aarch64::*;

use super::lanes::{Lanes, Vectorised, intrinsics};

/// This is kept out of line, so that its buffers do not swell the frames of a deep recursion.
#[target_feature(enable = "neon")]
#[inline(never)]
pub(super) fn run_neon<W: Vectorised>(work: W) -> W::Output {
    work.run::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon(uint64x2_t);

impl Lanes for Neon {
    const COUNT: usize = 2;
    type Narrow = Self;

    intrinsics! {
        fn zero() -> Self = Self(vdupq_n_u64(0));
        fn load(words: &[u64]) -> Self = Self(vld1q_u64(words[..2].as_ptr()));
        fn store(self, words: &mut [u64]) = vst1q_u64(words[..2].as_mut_ptr(), self.0);
        fn and(self, other: Self) -> Self = Self(vandq_u64(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(vorrq_u64(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(veorq_u64(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(vbicq_u64(self.0, other.0));
        fn shl(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(i64::from(bits))));
        fn shr(self, bits: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))));
        fn occupied_lanes(self) -> u64 =
            u64::from(vgetq_lane_u64::<0>(self.0) != 0) | u64::from(vgetq_lane_u64::<1>(self.0) != 0) << 1;
        fn previous_lanes(self) -> Self = Self(vextq_u64::<1>(vdupq_n_u64(0), self.0));
        fn next_lanes(self) -> Self = Self(vextq_u64::<1>(self.0, vdupq_n_u64(0)));
        fn majority(a: Self, b: Self, c: Self) -> Self = Self(vbslq_u64(veorq_u64(a.0, b.0), c.0, a.0));
        fn select(self, if_set: Self, if_clear: Self) -> Self = Self(vbslq_u64(self.0, if_set.0, if_clear.0));
        fn transpose(block: &mut [Self; 8]) = {
            let (first, second) = (block[0].0, block[1].0);
            block[0].0 = vzip1q_u64(first, second);
            block[1].0 = vzip2q_u64(first, second);
        };
    }
}
