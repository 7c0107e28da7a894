//! Makes random patterns.

use num_traits::ToPrimitive;

use super::{Builder, Pattern, low_bits};
use crate::geometry::Rect;

const MAX_AREA: i64 = 1 << 30;
/// The sides are limited as well as the area, since a thin strip needs a whole leaf for every 64
/// cells.
const MAX_SIDE: i64 = 1 << 24;

impl Pattern {
    /// Fills `rect` at random, each cell alive with a chance of `density` to the nearest 256th. The
    /// same size, density and seed always give the same cells. Returns `None` for more than 2^30
    /// cells, or a side above 2^24.
    pub fn random(rect: &Rect, density: f64, seed: u64) -> Option<Pattern> {
        let side =
            |length: num_bigint::BigInt| length.to_i64().filter(|&length| length <= MAX_SIDE);
        let (width, height) = (side(rect.width())?, side(rect.height())?);
        if width * height > MAX_AREA {
            return None;
        }
        let chance = (density.clamp(0.0, 1.0) * 256.0).round() as u32;
        let mut noise = SplitMix(seed);
        let mut builder = Builder::default();
        for y in 0..height {
            for x in (0..width).step_by(64) {
                // The chance is built up from its binary digits, lowest first. OR with random bits
                // halves the chance that a cell is dead, and AND halves the chance that it is
                // alive.
                let word = (chance.trailing_zeros()..8).fold(
                    if chance == 256 { u64::MAX } else { 0 },
                    |word, bit| {
                        if chance >> bit & 1 != 0 {
                            word | noise.next()
                        } else {
                            word & noise.next()
                        }
                    },
                );
                builder.add_bits(x, y, word & low_bits((width - x).min(64) as usize));
            }
        }
        Some(builder.finish().translated(rect.top_left()))
    }
}

/// The SplitMix64 generator. It is written out here because a seed must give the same soup in every
/// release.
struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
