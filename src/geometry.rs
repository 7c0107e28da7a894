//! Defines exact positions, rectangles and symmetries on a grid without edges. x grows to the right
//! and y downward.

use std::ops::{Add, Neg, Sub};

use num_bigint::BigInt;
use num_traits::Signed;

/// Generations go up to two to this power.
pub(crate) const GENERATION_BITS: u64 = 1000;
/// Coordinates stay below two to this power, which leaves any pattern room to run to the last
/// generation.
pub(crate) const COORDINATE_BITS: u64 = 1010;

/// Returns the last generation that Petri counts to, which is 2^1000.
pub fn last_generation() -> BigInt {
    BigInt::from(1) << GENERATION_BITS
}

/// A cell's position, or the offset between two cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column.
    pub x: BigInt,
    /// The row.
    pub y: BigInt,
}

impl Point {
    /// Makes the point in column `x` and row `y`.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self {
            x: x.into(),
            y: y.into(),
        }
    }

    /// Returns whether a cell may lie here, which is less than 2^1010 from the origin on both axes.
    #[doc(hidden)]
    pub fn is_in_reach(&self) -> bool {
        self.bits() <= COORDINATE_BITS
    }

    /// Returns the length in bits of the larger coordinate.
    pub(crate) fn bits(&self) -> u64 {
        self.x.bits().max(self.y.bits())
    }
}

impl Add for &Point {
    type Output = Point;
    fn add(self, other: Self) -> Point {
        Point::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Point {
    type Output = Point;
    fn sub(self, other: Self) -> Point {
        Point::new(&self.x - &other.x, &self.y - &other.y)
    }
}

impl Neg for &Point {
    type Output = Point;
    fn neg(self) -> Point {
        Point::new(-&self.x, -&self.y)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    first: Point,
    last: Point,
}

impl Rect {
    /// Returns the smallest rectangle that holds both cells.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        Self {
            first: Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone()),
            last: Point::new((&a.x).max(&b.x).clone(), (&a.y).max(&b.y).clone()),
        }
    }

    /// Returns the rectangle of that size, or `None` if it would hold no cell.
    pub fn sized(
        top_left: Point,
        width: impl Into<BigInt>,
        height: impl Into<BigInt>,
    ) -> Option<Self> {
        let (width, height) = (width.into(), height.into());
        (width.is_positive() && height.is_positive()).then(|| Self {
            last: &top_left + &Point::new(width - 1, height - 1),
            first: top_left,
        })
    }

    /// Returns the top-left cell.
    pub fn top_left(&self) -> &Point {
        &self.first
    }

    /// Returns the bottom-right cell, which is inside the rectangle.
    pub fn bottom_right(&self) -> &Point {
        &self.last
    }

    /// Returns the number of columns.
    pub fn width(&self) -> BigInt {
        &self.last.x - &self.first.x + 1
    }

    /// Returns the number of rows.
    pub fn height(&self) -> BigInt {
        &self.last.y - &self.first.y + 1
    }

    /// Returns the middle cell. Along an even side, that is the right or lower of the two in the
    /// middle.
    pub fn centre(&self) -> Point {
        &self.first + &Point::new(self.width() / 2, self.height() / 2)
    }

    /// Returns whether the cell is inside the rectangle.
    pub fn contains(&self, cell: &Point) -> bool {
        (&self.first.x..=&self.last.x).contains(&&cell.x)
            && (&self.first.y..=&self.last.y).contains(&&cell.y)
    }

    /// Returns the smallest rectangle that holds both rectangles.
    pub fn union(&self, other: &Rect) -> Rect {
        Rect {
            first: Rect::spanning(&self.first, &other.first).first,
            last: Rect::spanning(&self.last, &other.last).last,
        }
    }

    /// Returns the cells that are in both rectangles, if there are any.
    pub fn intersection(&self, other: &Rect) -> Option<Rect> {
        let first = Rect::spanning(&self.first, &other.first).last;
        let last = Rect::spanning(&self.last, &other.last).first;
        (first.x <= last.x && first.y <= last.y).then_some(Rect { first, last })
    }

    /// Returns the rectangle moved by `offset`.
    pub fn translated(&self, offset: &Point) -> Rect {
        Rect {
            first: &self.first + offset,
            last: &self.last + offset,
        }
    }

    /// Returns the rectangle enlarged by `margin` cells on every side.
    pub fn grown(&self, margin: u64) -> Rect {
        let margin = Point::new(margin, margin);
        Rect {
            first: &self.first - &margin,
            last: &self.last + &margin,
        }
    }

    /// Returns whether cells may lie everywhere in the rectangle.
    #[doc(hidden)]
    pub fn is_in_reach(&self) -> bool {
        self.top_left().is_in_reach() && self.bottom_right().is_in_reach()
    }

    /// Returns the rectangle turned or mirrored about the cell 0, 0.
    pub fn transformed(&self, symmetry: Symmetry) -> Rect {
        Rect::spanning(&symmetry.apply(&self.first), &symmetry.apply(&self.last))
    }
}

/// One of the eight ways to lay a square back onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// Whether x and y are exchanged. That happens before either is negated.
    pub(crate) swaps_axes: bool,
    pub(crate) negates_x: bool,
    pub(crate) negates_y: bool,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(false, false, false);
    /// Exchanges left and right.
    pub const FLIP_X: Self = Self::new(false, true, false);
    /// Exchanges top and bottom.
    pub const FLIP_Y: Self = Self::new(false, false, true);
    /// Half a turn.
    pub const HALF_TURN: Self = Self::new(false, true, true);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::new(true, true, false);
    /// A quarter turn anticlockwise.
    pub const ANTICLOCKWISE: Self = Self::new(true, false, true);
    /// Exchanges x and y.
    pub(crate) const TRANSPOSE: Self = Self::new(true, false, false);
    /// All eight symmetries.
    pub const ALL: [Self; 8] = [
        Self::IDENTITY,
        Self::FLIP_X,
        Self::FLIP_Y,
        Self::HALF_TURN,
        Self::CLOCKWISE,
        Self::ANTICLOCKWISE,
        Self::TRANSPOSE,
        Self::new(true, true, true),
    ];

    const fn new(swaps_axes: bool, negates_x: bool, negates_y: bool) -> Self {
        Self {
            swaps_axes,
            negates_x,
            negates_y,
        }
    }

    /// Returns where the cell goes when the grid is turned or mirrored about the cell 0, 0.
    pub fn apply(self, cell: &Point) -> Point {
        let (x, y) = self.map(cell.x.clone(), cell.y.clone());
        Point { x, y }
    }

    pub(crate) fn map<T: Neg<Output = T>>(self, x: T, y: T) -> (T, T) {
        let (x, y) = if self.swaps_axes { (y, x) } else { (x, y) };
        (
            if self.negates_x { -x } else { x },
            if self.negates_y { -y } else { y },
        )
    }
}
