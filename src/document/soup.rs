//! Random fills, which can be made again from their seed number.

use petri::internal::{SoupSymmetry, SymmetryGroup};
use petri::{BigInt, Pattern, Point, Rect, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub percent: u8,
    pub symmetry: SoupSymmetry,
    pub seed: u64,
}

impl Soup {
    /// Fills one part of the rectangle at random, and the rest with that part's images under the
    /// symmetry. Returns `None` if the rectangle is too large.
    pub fn pattern(&self, rect: &Rect) -> Option<Pattern> {
        use SymmetryGroup::{C1, C2, C4, D2Cross, D2Plus, D4Cross, D4Plus, D8};
        const TRANSPOSE: Symmetry = Symmetry::ALL[6];
        let whole = self.area_within(rect);
        let (width, height) = (whole.width(), whole.height());
        let sized = |width, height| Rect::sized(whole.top_left().clone(), width, height);
        let half = |side: &BigInt| -> BigInt { (side + 1) / 2 };
        let quarter = (half(&width), half(&height));
        let group = self.symmetry.group();
        let (part, images): (_, &[Symmetry]) = match group {
            C1 => ((width, height), &[]),
            C2 => ((width, quarter.1), &[Symmetry::HALF_TURN]),
            C4 => (quarter, &[Symmetry::CLOCKWISE, Symmetry::HALF_TURN]),
            D2Plus => ((width, quarter.1), &[Symmetry::FLIP_Y]),
            D2Cross => ((width, height), &[TRANSPOSE]),
            D4Plus => (quarter, &[Symmetry::FLIP_X, Symmetry::FLIP_Y]),
            D4Cross => ((width, quarter.1), &[TRANSPOSE, Symmetry::HALF_TURN]),
            D8 => (quarter, &[TRANSPOSE, Symmetry::FLIP_X, Symmetry::FLIP_Y]),
        };
        let density = f64::from(self.percent) / 100.0;
        let mut noise = Pattern::random(&sized(part.0, part.1)?, density, self.seed)?;
        if matches!(group, D2Cross | D4Cross | D8) {
            let triangle = above_diagonal(&whole)?;
            noise = noise.within(&triangle);
            if group == D4Cross {
                noise = noise.within(&turned_in_place(&triangle, &whole, Symmetry::FLIP_X));
            }
        }
        Some(images.iter().fold(noise, |cells, &symmetry| {
            cells.union(&turned_in_place(&cells, &whole, symmetry))
        }))
    }

    /// Returns the largest area in the middle of the rectangle that can have the symmetry.
    pub fn area_within(&self, rect: &Rect) -> Rect {
        let (width, height) = self.size_within(rect);
        let margin = Point::new((rect.width() - &width) / 2, (rect.height() - &height) / 2);
        Rect::sized(rect.top_left() + &margin, width, height)
            .expect("no side is trimmed to nothing")
    }

    /// Returns the largest width and height within `rect` that can have the symmetry. A side is odd
    /// if the symmetry is centred on a cell, and even if it is centred between two.
    fn size_within(&self, rect: &Rect) -> (BigInt, BigInt) {
        use SymmetryGroup::{C1, C2, C4, D2Cross, D2Plus, D4Cross, D4Plus, D8};
        let (across, down) = self.symmetry.is_between_cells();
        let trimmed = |side: BigInt, is_even: bool| -> BigInt {
            if side.bit(0) == is_even && side > 1.into() {
                side - 1
            } else {
                side
            }
        };
        let (width, height) = (rect.width(), rect.height());
        let side = (&width).min(&height).clone();
        match self.symmetry.group() {
            C1 => (width, height),
            D2Plus => (width, trimmed(height, down)),
            C2 | D4Plus => (trimmed(width, across), trimmed(height, down)),
            D2Cross => (side.clone(), side),
            C4 | D4Cross | D8 => (trimmed(side.clone(), across), trimmed(side, down)),
        }
    }
}

/// Returns the cells of a square that are on or above its diagonal from the top left.
fn above_diagonal(square: &Rect) -> Option<Pattern> {
    let mut triangle = Pattern::from_cells([(0, 0, 1)]);
    let mut side = 1i64;
    while square.width() > side.into() {
        let corner = Pattern::filled(&Rect::sized(Point::new(side, 0), side, side)?, 1);
        let lower = triangle.translated(&Point::new(side, side));
        triangle = triangle.union(&corner).union(&lower);
        side *= 2;
    }
    Some(triangle.translated(square.top_left()).cropped(square))
}

/// Turns the cells, and moves them so that the turned `rect` has its top left corner where it was.
pub(super) fn turned_in_place(pattern: &Pattern, rect: &Rect, symmetry: Symmetry) -> Pattern {
    pattern
        .transformed(symmetry)
        .translated(&(rect.top_left() - rect.transformed(symmetry).top_left()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns which turns and mirrors leave the cells unchanged, and whether their width and
    /// height are even.
    fn symmetries_of(cells: &Pattern) -> ([bool; 8], [bool; 2]) {
        let bounds = cells.bounds().unwrap();
        let keeps = |symmetry| turned_in_place(cells, &bounds, symmetry) == *cells;
        let sides = [bounds.width(), bounds.height()];
        (Symmetry::ALL.map(keeps), sides.map(|side| !side.bit(0)))
    }

    #[test]
    fn a_fill_comes_again_from_its_number_and_is_as_symmetric_as_a_searched_soup() {
        for symmetry in SoupSymmetry::ALL.into_iter().filter(|one| !one.is_oblong()) {
            for (width, height) in [(90, 101), (101, 90)] {
                let rect = Rect::sized(Point::new(-7, 3), width, height).unwrap();
                let percent = 30;
                let fill = |seed| {
                    Soup {
                        percent,
                        symmetry,
                        seed,
                    }
                    .pattern(&rect)
                    .unwrap()
                };
                assert_eq!(fill(5), fill(5).cropped(&rect));
                assert_ne!(fill(5), fill(6));
                let (own, searched) =
                    (symmetries_of(&fill(5)), symmetries_of(&symmetry.soup("k_")));
                assert_eq!(own.0, searched.0, "{symmetry}");
                let has_half_turn = own.0[3];
                assert!(!has_half_turn || own.1 == searched.1, "{symmetry}");
                let bounds = fill(5).bounds().unwrap();
                let off_centre = &bounds.centre() - &rect.centre();
                assert!(
                    off_centre.x.bits().max(off_centre.y.bits()) <= 1,
                    "{symmetry}"
                );
                let alive = fill(5).population() * 100 / (bounds.width() * bounds.height());
                assert!(
                    alive > 24.into() && alive < 36.into(),
                    "{symmetry}: {alive}%"
                );
            }
        }
    }
}
