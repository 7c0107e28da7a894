//! Random fills that a seed reproduces.

use petri::{Pattern, Rect, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub percent: u8,
    pub symmetry: SoupSymmetry,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoupSymmetry {
    None,
    Mirror,
    TwoMirrors,
    HalfTurn,
    QuarterTurn,
}

impl SoupSymmetry {
    pub const NAMED: [(Self, &str); 5] = [
        (Self::None, "None"),
        (Self::Mirror, "Mirror"),
        (Self::TwoMirrors, "Two mirrors"),
        (Self::HalfTurn, "Half turn"),
        (Self::QuarterTurn, "Quarter turn"),
    ];
}

impl Soup {
    pub fn pattern(&self, rect: &Rect) -> Option<Pattern> {
        let (mut width, mut height) = (rect.width(), rect.height());
        if self.symmetry == SoupSymmetry::QuarterTurn {
            width = width.min(height);
            height = width.clone();
        }
        let whole = Rect::sized(rect.top_left().clone(), width.clone(), height.clone())?;
        let half = |side: &petri::BigInt| (side + 1) / 2;
        let (part, images): (_, &[Symmetry]) = match self.symmetry {
            SoupSymmetry::None => ((width, height), &[]),
            SoupSymmetry::Mirror => ((half(&width), height), &[Symmetry::FLIP_X]),
            SoupSymmetry::TwoMirrors => (
                (half(&width), half(&height)),
                &[Symmetry::FLIP_X, Symmetry::FLIP_Y],
            ),
            SoupSymmetry::HalfTurn => ((width, half(&height)), &[Symmetry::HALF_TURN]),
            SoupSymmetry::QuarterTurn => (
                (half(&width), half(&height)),
                &[Symmetry::CLOCKWISE, Symmetry::HALF_TURN],
            ),
        };
        let noise = Pattern::random(
            &Rect::sized(rect.top_left().clone(), part.0, part.1)?,
            f64::from(self.percent) / 100.0,
            self.seed,
        )?;
        Some(images.iter().fold(noise, |cells, &symmetry| {
            cells.union(&turned_in_place(&cells, &whole, symmetry))
        }))
    }
}

/// Turned, and put back with its top-left where it was.
pub(super) fn turned_in_place(pattern: &Pattern, rect: &Rect, symmetry: Symmetry) -> Pattern {
    pattern
        .transformed(symmetry)
        .translated(&(rect.top_left() - rect.transformed(symmetry).top_left()))
}
