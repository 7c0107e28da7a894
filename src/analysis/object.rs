//! Things that repeat: still lifes, oscillators and spaceships.

use num_integer::Integer;

use super::sparse::{Cell, Place};
use crate::format::encode_apgcode;
use crate::geometry::Symmetry;
use crate::pattern::Pattern;
use crate::rule::{Rule, TruthTable, bit_at};

/// A pattern that returns exactly, in place or moved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Generations until it returns: 1 for a still life.
    pub period: u64,
    /// How far it has then moved, as x and y.
    pub displacement: (i64, i64),
    /// Catagolue's name for it. Generations rules have none, nor has an object that needs a board.
    pub apgcode: Option<String>,
    /// One phase of it.
    pub pattern: Pattern,
}

impl Object {
    /// "still life", "oscillator" or "spaceship".
    pub fn kind(&self) -> &'static str {
        match (self.period, self.displacement) {
            (1, (0, 0)) => "still life",
            (_, (0, 0)) => "oscillator",
            _ => "spaceship",
        }
    }

    /// Such as "oscillator of period 3" or "c/4 diagonal spaceship".
    pub fn describe(&self) -> String {
        let (dx, dy) = (
            self.displacement.0.unsigned_abs(),
            self.displacement.1.unsigned_abs(),
        );
        let (far, near) = (dx.max(dy), dx.min(dy));
        match (far, near) {
            (0, _) if self.period == 1 => self.kind().to_owned(),
            (0, _) => format!("oscillator of period {}", self.period),
            _ if near != 0 && near != far => {
                format!("({far},{near})c/{} oblique spaceship", self.period)
            }
            _ => {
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
                    "{cells}c{time} {} spaceship",
                    if near == 0 { "orthogonal" } else { "diagonal" }
                )
            }
        }
    }

    /// For a spaceship, the compass direction, with north up.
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

/// Finds the canonical apgcode: the shortest, then the first, over all phases and orientations.
pub(super) struct Namer {
    /// Only those under which the rule is the same.
    symmetries: Vec<Symmetry>,
    is_two_state: bool,
}

impl Namer {
    pub(super) fn new(rule: &Rule) -> Self {
        let table = rule.shown_table(false);
        let keeps_rule = |symmetry: &Symmetry| {
            let images: [u16; 9] = std::array::from_fn(|bit| {
                let (dx, dy) = symmetry.map(1 - bit as i64 % 3, 1 - bit as i64 / 3);
                bit_at(dx, dy)
            });
            let image = |cells: u16| {
                (0..9)
                    .filter(|bit| cells >> bit & 1 != 0)
                    .map(|bit| images[bit])
                    .sum()
            };
            TruthTable::INDICES
                .into_iter()
                .all(|cells| table.get(cells) == table.get(image(cells)))
        };
        Self {
            symmetries: Symmetry::ALL.into_iter().filter(keeps_rule).collect(),
            is_two_state: rule.states() == 2,
        }
    }

    /// The best code for one phase, as its length and text, which sort in the canonical order.
    pub(super) fn best_code(&self, cells: &[Cell]) -> (usize, String) {
        let code = |symmetry: &Symmetry| {
            encode_apgcode(
                &cells
                    .iter()
                    .map(|&(x, y, _)| symmetry.map(x, y))
                    .collect::<Vec<_>>(),
            )
        };
        self.symmetries
            .iter()
            .map(code)
            .map(|code| (code.len(), code))
            .min()
            .unwrap_or_default()
    }

    /// Without a code, the object is named as oversized.
    pub(super) fn object(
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
            apgcode: self.is_two_state.then_some(apgcode),
            pattern,
        }
    }
}
