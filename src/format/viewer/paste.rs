//! This file works out what a post's PASTE commands do to the cells, and when.

use std::sync::Arc;

use num_bigint::BigInt;

use super::Post;
use crate::format::standard::rle;
use crate::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Pattern, Snapshot};
use crate::quote::quoted;
use crate::rule::{Rule, State};

const MAX_PASTES: usize = 10_000;
const MAX_CELLS: u32 = 10_000_000;

/// Why a post's pastes cannot be carried out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PasteError {
    /// A command is faulty, or uses something that Petri lacks.
    #[error("Petri cannot follow \"{0}\"")]
    Command(String),
    /// A piece is neither a name nor cells of this rule.
    #[error("\"{0}\" is neither a named piece nor cells of this rule")]
    Piece(String),
    /// There are too many pastes, or they have too many cells.
    #[error("the limits are 10,000 pastes, with ten million cells in all")]
    TooLarge,
}

/// Cells as a command spells them, and the turns and shifts that put them in place.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    cells: Arc<str>,
    pub(super) moves: Vec<(Symmetry, Point)>,
}

impl Piece {
    pub(super) fn new(cells: Arc<str>) -> Self {
        let moves = Vec::new();
        Self { cells, moves }
    }

    /// Returns the cells in their place, and their box with its written blanks.
    fn placed(&self, rule: &Rule) -> Result<(Pattern, Rect), PasteError> {
        let (mut cells, mut rect) = rle::read_piece(&self.cells, rule)
            .ok_or_else(|| PasteError::Piece(quoted(&self.cells, 30)))?;
        for (turn, shift) in &self.moves {
            cells = cells.transformed(*turn).translated(shift);
            rect = rect.transformed(*turn).translated(shift);
        }
        Ok((cells, rect))
    }
}

pub(super) fn turn_named(name: &str) -> Option<Symmetry> {
    Some(match name {
        "IDENTITY" => Symmetry::IDENTITY,
        "RCW" => Symmetry::CLOCKWISE,
        "RCCW" => Symmetry::ANTICLOCKWISE,
        "FLIPX" => Symmetry::FLIP_X,
        "FLIPY" => Symmetry::FLIP_Y,
        "FLIP" => Symmetry::HALF_TURN,
        "SWAPXY" => Symmetry::TRANSPOSE,
        "SWAPXYFLIP" => Symmetry {
            swaps_axes: true,
            ..Symmetry::HALF_TURN
        },
        _ => return None,
    })
}

/// The way in which a piece meets the cells beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Or,
    Copy,
    Xor,
    And,
}

impl Mode {
    pub(super) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "OR" => Self::Or,
            "COPY" => Self::Copy,
            "XOR" => Self::Xor,
            "AND" => Self::And,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Schedule {
    At(Arc<[u64]>),
    Every {
        gap: u64,
        first: u64,
        last: Option<u64>,
    },
}

impl Default for Schedule {
    fn default() -> Self {
        Self::At(Arc::new([0]))
    }
}

/// One PASTE command, with the settings that hold for it.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub(super) piece: Piece,
    pub(super) origin: Point,
    pub(super) schedule: Schedule,
    pub(super) mode: Mode,
    pub(super) delta: Point,
}

/// One piece that is put down in one generation.
#[derive(Clone, Debug)]
pub struct Paste {
    /// The generation, counted from the pattern's start.
    pub age: u64,
    piece: Arc<(Pattern, Rect)>,
    shift: Point,
    mode: Mode,
}

/// All the pastes of a post.
#[derive(Clone, Debug)]
pub struct PastePlan {
    /// The pastes, in the order in which they act.
    pub pastes: Vec<Paste>,
    /// The age at which pastes that repeat for ever were cut off, if there are any.
    pub horizon: Option<u64>,
}

impl Post {
    /// Lists the pastes. Those that repeat for ever all end together, when the most frequent has
    /// had a hundred repeats and the others have begun.
    ///
    /// # Errors
    /// Fails if any paste cannot be followed, since the rest alone would be another pattern.
    pub fn plan_pastes(&self, rule: &Rule) -> Result<PastePlan, PasteError> {
        const ENDLESS_REPEATS: u64 = 100;
        if let Some(words) = &self.obstacle {
            return Err(PasteError::Command(words.clone()));
        }
        let endless = self.pastes.iter().filter_map(|paste| match paste.schedule {
            Schedule::Every { gap, first, last } if last.is_none() => Some((gap, first)),
            _ => None,
        });
        let horizon = endless
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .map(|(gap, first)| first.saturating_add(gap.saturating_mul(ENDLESS_REPEATS - 1)));
        let (mut pastes, mut cells) = (Vec::new(), BigInt::ZERO);
        for written in &self.pastes {
            let ages: Vec<u64> = match &written.schedule {
                Schedule::At(ages) => ages.to_vec(),
                &Schedule::Every { gap, first, last } => {
                    std::iter::successors(Some(first), |age| age.checked_add(gap))
                        .take_while(|age| Some(*age) <= last.or(horizon))
                        .take(MAX_PASTES + 1)
                        .collect()
                }
            };
            if pastes.len() + ages.len() > MAX_PASTES {
                return Err(PasteError::TooLarge);
            }
            let piece = Arc::new(written.piece.placed(rule)?);
            cells += piece.0.population() * ages.len().max(1);
            if cells > MAX_CELLS.into() {
                return Err(PasteError::TooLarge);
            }
            let mut shift = written.origin.clone();
            for age in ages {
                let rect = piece.1.translated(&shift);
                if !rect.is_in_reach() {
                    return Err(PasteError::Command("PASTE".to_owned()));
                }
                pastes.push(Paste {
                    age,
                    piece: piece.clone(),
                    shift: shift.clone(),
                    mode: written.mode,
                });
                shift = &shift + &written.delta;
            }
        }
        pastes.sort_by_key(|paste| paste.age);
        Ok(PastePlan { pastes, horizon })
    }
}

impl Paste {
    /// Returns the cells after this paste. States are combined bit by bit, and where that gives a
    /// state that the rule lacks, the piece's own state is taken.
    pub fn apply(&self, now: &Snapshot) -> Snapshot {
        let piece = self.piece.0.translated(&self.shift);
        let rect = self.piece.1.translated(&self.shift);
        let (beneath, corner) = (now.pattern(), rect.top_left());
        let combine = |(x, y, state): (i64, i64, State)| {
            let old = beneath.state(&(corner + &Point::new(x, y)));
            let new = match self.mode {
                // A live cell on a trail would otherwise turn into a marked one.
                Mode::Or if now.rule().marks().is_some() => state,
                Mode::Or => old | state,
                Mode::Xor => old ^ state,
                Mode::And => old & state,
                Mode::Copy => state,
            };
            let exists = u16::from(new) < now.rule().states();
            (x, y, if exists { new } else { state })
        };
        let cells = piece.cells(corner).into_iter().flatten().map(combine);
        let cells = Pattern::from_cells(cells.filter(|cell| cell.2 != 0)).translated(corner);
        let covered = match self.mode {
            Mode::Or | Mode::Xor => piece,
            Mode::Copy | Mode::And => Pattern::filled(&rect, 1),
        };
        now.with_pattern(beneath.without(&covered).union(&cells))
    }
}
