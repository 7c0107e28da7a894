//! This file defines bounded boards, their notation, and how their edges join.

use std::fmt;

use super::RuleError;
use crate::geometry::{COORDINATE_BITS, Point, Rect};

const MAX_SIDE: u64 = 2_000_000_000;

/// What lies beyond a board's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are always dead.
    Dead,
    /// The opposite edge.
    Torus,
    /// The opposite edge, with one of the two joins mirrored.
    KleinBottle,
    /// The opposite edge, with both joins mirrored.
    CrossSurface,
    /// The adjacent edge: top joins left, and right joins bottom.
    Sphere,
}

/// The length of one side of a board, and how the two edges of that length are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Side {
    /// The number of cells, or 0 for an endless side.
    length: i64,
    shift: i64,
    twisted: bool,
}

impl Side {
    fn holds(self, at: i64) -> bool {
        self.length == 0 || (0..self.length).contains(&at)
    }

    /// Returns how many times the join is crossed to reach `at`. The count is negative going
    /// backward.
    fn laps(self, at: i64) -> i64 {
        at.checked_div_euclid(self.length).unwrap_or(0)
    }

    /// Returns the position along this side after going `laps` times round the board on the other
    /// axis. A twisted join is shifted as Golly runs it, which is the opposite of the diagram in
    /// Golly's help.
    fn rejoined(self, at: i64, laps: i64) -> i64 {
        let at = if self.twisted && laps % 2 != 0 {
            self.length - 1 - at - self.shift
        } else {
            at + laps * self.shift
        };
        at.checked_rem_euclid(self.length).unwrap_or(at)
    }

    fn parse(text: &str) -> Result<Self, RuleError> {
        let malformed = RuleError::Board(
            "a board is written as in :T30,20, with P, T, K, C or S for its edges",
        );
        let twisted = text.contains('*');
        let text = text.replacen('*', "", 1);
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let number = |text: &str| {
            if text.is_empty() {
                Ok(0)
            } else {
                text.parse().map_err(|_| malformed.clone())
            }
        };
        Ok(Self {
            length: number(length)?,
            shift: number(shift)?,
            twisted,
        })
    }
}

/// A finite grid, or a strip that is endless one way. It is centred on the cell 0, 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    edges: Edges,
    across: Side,
    down: Side,
}

impl Board {
    /// Makes a board of the given size. A side of 0 is endless.
    ///
    /// # Errors
    /// Fails if a side is above two thousand million, or if the edges cannot be joined at that
    /// size.
    pub fn new(width: u64, height: u64, edges: Edges) -> Result<Self, RuleError> {
        let side = |length: u64| Side {
            length: length.min(MAX_SIDE + 1) as i64,
            ..Side::default()
        };
        Self {
            edges,
            across: side(width),
            down: side(height),
        }
        .checked()
    }

    /// Reads what follows the colon of a rule. Returns `None` for a board that is endless both
    /// ways, since that is the plane.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, RuleError> {
        let edges = match text
            .bytes()
            .next()
            .map(|letter| letter.to_ascii_uppercase())
        {
            None => return Ok(None),
            Some(b'P') => Edges::Dead,
            Some(b'T') => Edges::Torus,
            Some(b'K') => Edges::KleinBottle,
            Some(b'C') => Edges::CrossSurface,
            Some(b'S') => Edges::Sphere,
            Some(_) => return Err(RuleError::Board("a board starts with P, T, K, C or S")),
        };
        let (across, down) = match text[1..].split_once(',') {
            Some((across, down)) => (Side::parse(across)?, Side::parse(down)?),
            None => {
                let across = Side::parse(&text[1..])?;
                (
                    across,
                    Side {
                        length: across.length,
                        ..Side::default()
                    },
                )
            }
        };
        if across.length == 0 && down.length == 0 && matches!(edges, Edges::Dead | Edges::Torus) {
            return Ok(None);
        }
        Self {
            edges,
            across,
            down,
        }
        .checked()
        .map(Some)
    }

    /// Refuses a board whose edges cannot be joined, and brings any other to Golly's canonical
    /// form.
    fn checked(mut self) -> Result<Self, RuleError> {
        let Self {
            edges,
            across,
            down,
        } = self;
        let is_endless = across.length == 0 || down.length == 0;
        let is_shifted = across.shift != 0 || down.shift != 0;
        let is_klein = edges == Edges::KleinBottle;
        let faults = [
            (
                across.length.max(down.length) > MAX_SIDE as i64,
                "a board's side is at most 2,000,000,000 cells",
            ),
            (
                across.length == 0 && down.length == 0,
                "a board needs a width or a height",
            ),
            (
                is_endless && self.is_twisted(),
                "only dead edges and the torus can have an endless side",
            ),
            (
                edges == Edges::Sphere && across.length != down.length,
                "a sphere must be as wide as it is high",
            ),
            (
                (across.twisted || down.twisted) && !is_klein,
                "only a Klein bottle has a side marked with *",
            ),
            (
                across.twisted && down.twisted,
                "a Klein bottle has one twisted side, not two",
            ),
            (
                is_shifted && !is_klein && edges != Edges::Torus,
                "only a torus or a Klein bottle can have a shift",
            ),
            (
                is_shifted && is_endless,
                "a board with an endless side cannot have a shift",
            ),
            (
                across.shift != 0 && down.shift != 0,
                "only one side can have a shift",
            ),
            (
                is_klein
                    && if across.twisted {
                        down.shift != 0
                    } else {
                        across.shift != 0
                    },
                "a Klein bottle can have a shift only on its twisted side",
            ),
        ];
        if let Some((_, cause)) = faults.into_iter().find(|(applies, _)| *applies) {
            return Err(RuleError::Board(cause));
        }
        self.down.twisted = is_klein && !across.twisted;
        for side in [&mut self.across, &mut self.down] {
            side.shift = side.shift.checked_rem(side.length).unwrap_or(0);
            if is_klein {
                side.shift = i64::from(side.shift != 0 && side.length % 2 == 0);
            }
        }
        Ok(self)
    }

    /// Returns the number of columns, or 0 if the board is endless across.
    pub fn width(&self) -> u64 {
        self.across.length as u64
    }

    /// Returns the number of rows, or 0 if the board is endless downward.
    pub fn height(&self) -> u64 {
        self.down.length as u64
    }

    /// Returns what lies beyond the board's edges.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Returns the cells of the board. An endless side reaches as far as any coordinate can.
    pub fn rect(&self) -> Rect {
        let span = |side: Side| match side.length {
            0 => {
                let reach = (num_bigint::BigInt::from(1) << COORDINATE_BITS) - 1;
                (-&reach, reach)
            }
            length => ((-(length / 2)).into(), (length - 1 - length / 2).into()),
        };
        let ((left, right), (top, bottom)) = (span(self.across), span(self.down));
        Rect::spanning(&Point::new(left, top), &Point::new(right, bottom))
    }

    /// Returns the cell of the board that `cell` stands for across the joined edges. A cell on the
    /// board stands for itself, and a cell beyond a dead edge gives `None`.
    #[doc(hidden)]
    pub fn resolve(&self, cell: &Point) -> Option<Point> {
        let (left, top) = self.corner();
        let local = |side: Side, at: num_bigint::BigInt| {
            if side.length == 0 {
                Some(0)
            } else {
                i32::try_from(at).ok()
            }
        };
        let (x, y) = (
            local(self.across, &cell.x - left)?,
            local(self.down, &cell.y - top)?,
        );
        let (x, y) = (i64::from(x), i64::from(y));
        let (to_x, to_y) = self.source(x, y)?;
        Some(cell + &Point::new(to_x - x, to_y - y))
    }

    /// Returns the x and y of the top-left cell. The coordinate along an endless side is 0.
    pub(crate) fn corner(&self) -> (i64, i64) {
        (-(self.across.length / 2), -(self.down.length / 2))
    }

    /// Returns the cells of the board, or `None` if a side is endless.
    pub(crate) fn finite_rect(&self) -> Option<Rect> {
        (self.width() != 0 && self.height() != 0).then(|| self.rect())
    }

    /// Whether a join mirrors or turns the grid. If so, an engine cannot run the cells beyond the
    /// edge as if the plane went on, and must fetch them again in every generation.
    pub(crate) fn is_twisted(&self) -> bool {
        !matches!(self.edges, Edges::Dead | Edges::Torus)
    }

    /// Whether a cell, counted from the top-left one, is on the board.
    pub(crate) fn holds(&self, x: i64, y: i64) -> bool {
        self.across.holds(x) && self.down.holds(y)
    }

    /// Does what [`resolve`](Self::resolve) does, with cells counted from the top-left one. On a
    /// twisted board the answer is defined only up to one cell beyond the edge.
    pub(crate) fn source(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        if self.holds(x, y) {
            return Some((x, y));
        }
        let (right, bottom) = (self.across.length - 1, self.down.length - 1);
        let is_in_ring = (-1..=right + 1).contains(&x) && (-1..=bottom + 1).contains(&y);
        match (self.edges, self.across.holds(x), self.down.holds(y)) {
            (Edges::Dead, ..) => None,
            _ if self.is_twisted() && !is_in_ring => None,
            (Edges::Torus | Edges::KleinBottle, ..) => Some((
                self.across.rejoined(x, self.down.laps(y)),
                self.down.rejoined(y, self.across.laps(x)),
            )),
            (_, false, false) => Some((x.clamp(0, right), y.clamp(0, bottom))),
            (Edges::CrossSurface, ..) => {
                Some((right - x.clamp(0, right), bottom - y.clamp(0, bottom)))
            }
            (Edges::Sphere, ..) => Some((y.clamp(0, bottom), x.clamp(0, right))),
        }
    }

    /// Describes the board in words, such as "20x20 with dead edges".
    pub fn describe(&self) -> String {
        let side = |length: u64| {
            if length == 0 {
                "endless".to_owned()
            } else {
                length.to_string()
            }
        };
        let by = if self.finite_rect().is_some() {
            "x"
        } else {
            " by "
        };
        let edges = match self.edges {
            Edges::Dead => "with dead edges",
            Edges::Torus => "with wrapping edges",
            Edges::KleinBottle => "Klein bottle",
            Edges::CrossSurface => "cross-surface",
            Edges::Sphere => "sphere",
        };
        format!("{}{by}{} {edges}", side(self.width()), side(self.height()))
    }
}

impl fmt::Display for Side {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}",
            self.length,
            if self.twisted { "*" } else { "" }
        )?;
        if self.shift == 0 {
            Ok(())
        } else {
            write!(out, "{:+}", self.shift)
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.edges {
            Edges::Dead => 'P',
            Edges::Torus => 'T',
            Edges::KleinBottle => 'K',
            Edges::CrossSurface => 'C',
            Edges::Sphere => return write!(out, "S{}", self.across),
        };
        write!(out, "{letter}{},{}", self.across, self.down)
    }
}
