//! This file defines the neighbourhoods of Larger than Life.

use crate::rule::{Neighbourhood, RuleError};

/// The shape of the cells that a custom or weighted neighbourhood is meant for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Tiling {
    Squares,
    Hexagons,
    Triangles,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Square,
    Diamond,
    Circle,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagon,
    Asterisk,
    Tripod,
    Triangles,
    Gaussian,
    /// A 1 for each cell of the square that is a neighbour and a 0 for each other cell, row by row.
    Custom(Vec<i8>, Tiling),
    /// A weight for each cell of the square, row by row.
    Weighted(Vec<i8>, Tiling),
}

fn hex_digits(text: &str) -> Option<Vec<u8>> {
    text.chars()
        .map(|digit| digit.to_digit(16).map(|value| value as u8))
        .collect()
}

impl Shape {
    /// Reads what follows the `N`, in capitals. It also returns any weights for the states.
    pub(super) fn parse(text: &str, range: i64) -> Result<(Self, Option<Vec<u8>>), RuleError> {
        let shape = match text {
            "M" => Self::Square,
            "N" => Self::Diamond,
            "C" => Self::Circle,
            "2" => Self::Euclidean,
            "B" => Self::Checkerboard,
            "D" => Self::AlignedCheckerboard,
            "+" => Self::Cross,
            "X" => Self::Saltire,
            "*" => Self::Star,
            "#" => Self::Hash,
            "H" => Self::Hexagon,
            "A" => Self::Asterisk,
            "3" => Self::Tripod,
            "L" if range > 250 => return Err(RuleError::Ranged("NL has a range of at most 250")),
            "L" => Self::Triangles,
            "G" if range > 50 => return Err(RuleError::Ranged("NG has a range of at most 50")),
            "G" => Self::Gaussian,
            _ if let Some(digits) = text.strip_prefix('@') => Self::parse_custom(digits, range)?,
            _ if let Some(digits) = text.strip_prefix('W') => {
                return Self::parse_weighted(digits, range);
            }
            _ => return Err(RuleError::LargerThanLife),
        };
        Ok((shape, None))
    }

    fn parse_custom(text: &str, range: i64) -> Result<Self, RuleError> {
        let (digits, tiling) = split_tiling(text);
        let digits = hex_digits(digits)
            .filter(|digits| digits.len() as i64 == range * (range + 1))
            .ok_or(RuleError::Ranged("N@ needs r(r + 1) hex digits"))?;
        let mut cells: Vec<i8> = digits
            .iter()
            .flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8))
            .collect();
        cells.insert(cells.len() / 2, 0);
        Ok(Self::Custom(cells, tiling.unwrap_or(Tiling::Squares)))
    }

    fn parse_weighted(text: &str, range: i64) -> Result<(Self, Option<Vec<u8>>), RuleError> {
        const MALFORMED: RuleError =
            RuleError::Ranged("NW needs one or two hex digits for each cell of the square");
        let (text, last_letter) = split_tiling(text);
        let (digits, for_states) = match text.split_once(',') {
            Some((digits, for_states)) => (digits, Some(hex_digits(for_states).ok_or(MALFORMED)?)),
            None => (text, None),
        };
        let (digits, letter) = split_tiling(digits);
        let digits = hex_digits(digits).ok_or(MALFORMED)?;
        let signed = |value: u8, sign: u8| {
            let magnitude = (value & !sign) as i8;
            if value & sign == 0 {
                magnitude
            } else {
                -magnitude
            }
        };
        let cells = (2 * range as usize + 1).pow(2);
        let weights = if digits.len() == cells {
            digits.iter().map(|&digit| signed(digit, 0x8)).collect()
        } else if digits.len() == 2 * cells {
            let pairs = digits.chunks(2);
            pairs
                .map(|pair| signed(pair[0] << 4 | pair[1], 0x80))
                .collect()
        } else {
            return Err(MALFORMED);
        };
        let tiling = letter.or(last_letter).unwrap_or(Tiling::Squares);
        Ok((Self::Weighted(weights, tiling), for_states))
    }

    pub(super) fn reach(&self, range: i64) -> (i64, i64) {
        if *self == Self::Triangles {
            (2 * range, range)
        } else {
            (range, range)
        }
    }

    /// Returns the weight of a cell within reach. The centre has a weight only in a weighted or
    /// Gaussian shape.
    pub(super) fn weight(&self, range: i64, dx: i64, dy: i64) -> i32 {
        let (across, down) = (dx.abs(), dy.abs());
        let is_neighbour = match self {
            Self::Custom(weights, _) | Self::Weighted(weights, _) => {
                return weights[((dy + range) * (2 * range + 1) + dx + range) as usize].into();
            }
            Self::Gaussian => return ((range + 1 - across) * (range + 1 - down)) as i32,
            _ if (dx, dy) == (0, 0) => false,
            Self::Square => true,
            Self::Diamond => across + down <= range,
            Self::Circle => dx * dx + dy * dy <= range * range + range,
            Self::Euclidean => dx * dx + dy * dy <= range * range,
            Self::Checkerboard => (across + down) % 2 == 1,
            Self::AlignedCheckerboard => (across + down) % 2 == 0,
            Self::Cross => dx == 0 || dy == 0,
            Self::Saltire => across == down,
            Self::Star => dx == 0 || dy == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Hexagon => (dx - dy).abs() <= range,
            Self::Asterisk => dx == 0 || dy == 0 || dx == dy,
            Self::Tripod => (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx > 0),
            Self::Triangles => across <= 2 * range - down + i64::from(dy < 0),
        };
        is_neighbour.into()
    }

    /// Whether the rule spells out each weight, including that of the centre.
    pub(super) fn lists_weights(&self) -> bool {
        matches!(self, Self::Weighted(..))
    }

    fn tiling(&self) -> Tiling {
        match self {
            Self::Custom(_, tiling) | Self::Weighted(_, tiling) => *tiling,
            Self::Hexagon | Self::Asterisk | Self::Tripod => Tiling::Hexagons,
            Self::Triangles => Tiling::Triangles,
            _ => Tiling::Squares,
        }
    }

    pub(super) fn is_triangular(&self) -> bool {
        self.tiling() == Tiling::Triangles
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match self {
            Self::Diamond => Neighbourhood::VonNeumann,
            _ if self.tiling() == Tiling::Hexagons => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        }
    }
}

fn split_tiling(text: &str) -> (&str, Option<Tiling>) {
    match (text.strip_suffix('H'), text.strip_suffix('L')) {
        (Some(digits), _) => (digits, Some(Tiling::Hexagons)),
        (_, Some(digits)) => (digits, Some(Tiling::Triangles)),
        _ => (text, None),
    }
}
