//! Sound files that Golly does not read as they are meant.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Format, Seed};

/// Why Golly would need a file in the other of RLE and macrocell. Petri reads both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GollyLimit {
    /// Only Golly's hashing algorithms read macrocell, and they do not run this rule.
    #[error("Golly cannot open a macrocell file under this rule; save it as RLE (.rle) for Golly")]
    RuleInMacrocell,
    /// Golly reads RLE with coordinates of 32 bits.
    #[error(
        "Golly misplaces the cells of RLE that reaches beyond 2^31; save it as macrocell (.mc) for Golly"
    )]
    ReachOfRle,
}

impl Seed {
    /// What would keep Golly from reading it in its style.
    #[doc(hidden)]
    pub fn golly_limit(&self) -> Option<GollyLimit> {
        let rule = self.snapshot.rule();
        match self.style.format {
            Format::Macrocell => (rule.is_larger_than_life() || rule.alternates())
                .then_some(GollyLimit::RuleInMacrocell),
            Format::Rle => {
                let bounds = self.snapshot.pattern().bounds()?;
                let (first, last) = (bounds.top_left(), bounds.bottom_right());
                let (width, height) = (bounds.width(), bounds.height());
                let numbers = [&first.x, &first.y, &last.x, &last.y, &width, &height];
                let is_too_large = |number: &BigInt| number.to_i32().is_none();
                (numbers.into_iter().any(is_too_large)).then_some(GollyLimit::ReachOfRle)
            }
            _ => None,
        }
    }
}
