//! Describes and names the things that repeat: still lifes, oscillators and spaceships.

use num_integer::Integer;

use super::orientation::{Orientation, Orientations};
use super::sparse::{Cell, Extent, Place};
use crate::format::encode_apgcode;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// A pattern that returns exactly, in place or moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The number of generations until the object returns. It is 1 for a still life.
    pub period: u64,
    /// How far the object moves in a period, as x and y.
    pub displacement: (i64, i64),
    /// Catagolue's name for the object. There is none under rules with more than two states or a
    /// longer range, nor for an object that needs a board.
    pub apgcode: Option<String>,
    /// One phase of the object.
    pub pattern: Pattern,
    /// Whether the object is known to return only on its board. It then has no name, whatever its
    /// shape.
    #[doc(hidden)]
    pub needs_board: bool,
}

impl Object {
    /// Makes an object with no cells, which is only good for describing a period and a motion.
    pub(crate) fn without_cells(period: u64, displacement: Place) -> Self {
        Self {
            period,
            displacement,
            apgcode: None,
            pattern: Pattern::new(),
            needs_board: false,
        }
    }

    /// Returns "still life", "oscillator" or "spaceship".
    pub fn kind(&self) -> &'static str {
        match (self.period, self.displacement) {
            (1, (0, 0)) => "still life",
            (_, (0, 0)) => "oscillator",
            _ => "spaceship",
        }
    }

    /// Returns a phrase such as "oscillator of period 3" or "c/4 diagonal spaceship".
    pub fn describe(&self) -> String {
        match (self.period, self.displacement) {
            (1, (0, 0)) => self.kind().to_owned(),
            (period, (0, 0)) => format!("oscillator of period {period}"),
            _ => format!("{} spaceship", self.speed()),
        }
    }

    /// Returns a phrase such as "2c/5 orthogonal".
    fn speed(&self) -> String {
        let (dx, dy) = (
            self.displacement.0.unsigned_abs(),
            self.displacement.1.unsigned_abs(),
        );
        let (far, near) = (dx.max(dy), dx.min(dy));
        if near != 0 && near != far {
            return format!("({far},{near})c/{} oblique", self.period);
        }
        let common = far.gcd(&self.period);
        let cells = if far == common {
            String::new()
        } else {
            (far / common).to_string()
        };
        let time = if self.period == common {
            String::new()
        } else {
            format!("/{}", self.period / common)
        };
        format!(
            "{cells}c{time} {}",
            if near == 0 { "orthogonal" } else { "diagonal" }
        )
    }

    /// Describes the motion of something other than a spaceship, as in "c/12 diagonal, heading
    /// north-west".
    #[doc(hidden)]
    pub fn motion(period: u64, displacement: (i64, i64)) -> String {
        let like = Self::without_cells(period, displacement);
        format!(
            "{}, heading {}",
            like.speed(),
            like.heading().unwrap_or("nowhere")
        )
    }

    /// Returns the compass direction in which a spaceship flies, with north up.
    pub fn heading(&self) -> Option<&'static str> {
        let compass = [
            "north-west",
            "north",
            "north-east",
            "west",
            "",
            "east",
            "south-west",
            "south",
            "south-east",
        ];
        Some(
            compass[(4 + 3 * self.displacement.1.signum() + self.displacement.0.signum()) as usize],
        )
        .filter(|name| !name.is_empty())
    }
}

/// Finds an object's canonical apgcode. Of the codes of all phases and orientations, that is the
/// shortest, and then the first in alphabetical order.
pub(crate) struct Namer {
    pub(crate) orientations: Orientations,
    has_codes: bool,
}

impl Namer {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            orientations: Orientations::of(rule),
            has_codes: rule.is_separable() && rule.states() == 2,
        }
    }

    /// Returns the best code for one phase as its length and text, which sort in the canonical
    /// order. Cells that are spread too wide have no code.
    pub(crate) fn best_code(&self, cells: &[Cell]) -> Option<(usize, String)> {
        const MAX_SIDE: i64 = 1 << 16;
        Extent::of(cells.iter().copied()).filter(|extent| extent.longer_side() <= MAX_SIDE)?;
        let code = |turn: Orientation| {
            let places: Vec<Place> = cells.iter().map(|cell| turn.map(cell.place())).collect();
            encode_apgcode(&places)
        };
        self.orientations
            .iter()
            .map(code)
            .map(|code| (code.len(), code))
            .min()
    }

    /// Makes the object, with `code` as the end of its apgcode. Without a code, it gets Catagolue's
    /// name for an oversized object.
    pub(crate) fn object(
        &self,
        pattern: Pattern,
        period: u64,
        displacement: Place,
        code: Option<(usize, String)>,
    ) -> Object {
        let class = match (period, displacement) {
            (1, (0, 0)) => format!("s{}", pattern.population()),
            (_, (0, 0)) => format!("p{period}"),
            _ => format!("q{period}"),
        };
        let apgcode = code.map_or(format!("ov_{class}"), |(_, code)| {
            format!("x{class}_{code}")
        });
        Object {
            period,
            displacement,
            apgcode: self.has_codes.then_some(apgcode),
            pattern,
            needs_board: false,
        }
    }
}
