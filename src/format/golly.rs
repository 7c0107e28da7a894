//! This file spots valid files that Golly would refuse or misread, so that saving can warn of them.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Format, Seed};

/// A reason why Golly would not read a file that Petri can.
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
    /// Golly has no notation for isotropic hexagonal rules.
    #[error("Golly does not read this rule's hexagonal letters; LifeViewer and lifelib do")]
    HexagonalLetters,
}

impl Seed {
    /// Returns what would keep Golly from reading the seed once it is written in its style.
    #[doc(hidden)]
    pub fn golly_limit(&self) -> Option<GollyLimit> {
        let rule = self.snapshot.rule();
        match self.style.format {
            Format::Macrocell | Format::Rle if rule.has_hexagonal_letters() => {
                Some(GollyLimit::HexagonalLetters)
            }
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
