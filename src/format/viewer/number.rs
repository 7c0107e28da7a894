//! This file reads and writes the numbers of LifeViewer's commands, such as `-2.5` and `1/4`.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

/// The most characters in a number. Any longer number is beyond the reach of coordinates.
const MAX_LENGTH: usize = 320;
const PARTS: u32 = 1000;

pub(super) fn real(word: &str) -> Option<f64> {
    let is_numeric = |byte: u8| byte.is_ascii_digit() || b"+-./".contains(&byte);
    if word.len() > MAX_LENGTH || !word.bytes().all(is_numeric) {
        return None;
    }
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    let value = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    value.is_finite().then_some(value)
}

/// Returns the number with at most four decimals.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// A coordinate in thousandths of a cell, which is exact at any distance.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Coordinate(BigInt);

impl Coordinate {
    pub(super) fn new(cell: &BigInt, fraction: f64) -> Self {
        Self(cell * PARTS + (fraction * f64::from(PARTS)).round() as i64)
    }

    pub(super) fn parse(word: &str) -> Option<Self> {
        let value = real(word)?;
        if word.contains('/') {
            return BigInt::from_f64((value * f64::from(PARTS)).round()).map(Self);
        }
        let (whole, decimals) = word.split_once('.').unwrap_or((word, ""));
        format!("{whole}{decimals:0<3.3}").parse().ok().map(Self)
    }

    pub(super) fn plus(&self, cells: &BigInt) -> Self {
        Self(&self.0 + cells * PARTS)
    }

    /// Returns the nearest whole number, and the fraction that is left over.
    pub(super) fn split(&self) -> (BigInt, f64) {
        let cell = (&self.0 + PARTS / 2).div_floor(&PARTS.into());
        let rest = (&self.0 - &cell * PARTS).to_f64().unwrap_or(0.0);
        (cell, rest / f64::from(PARTS))
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, parts) = self.0.abs().div_rem(&PARTS.into());
        let sign = if self.0.is_negative() { "-" } else { "" };
        let text = format!("{sign}{whole}.{parts:03}");
        out.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
