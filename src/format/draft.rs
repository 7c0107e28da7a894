//! What a reader found, and the last step, common to all: rule, board and position.

use num_bigint::BigInt;

use super::text::Line;
use super::{About, Alternative, Cause, Format, Hints, ReadError, Seed, Style};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::quote::quoted;
use crate::rule::{Board, Edges, Marks, Rule, RuleKind, State};

/// How much of a faulty rule an error repeats: enough for any `MAP` with its board.
const QUOTED_RULE_CHARACTERS: usize = 300;

/// A file that was read, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What it holds.
    pub seed: Seed,
    /// Such as "row/column list, 20x20 with dead edges, 100 cells".
    pub summary: String,
    /// Each guess that was made and each thing that was dropped. A clean file has none.
    pub notes: Vec<String>,
    /// Whether saving over the file would lose something that it holds.
    pub is_partial: bool,
    /// The other readings, where there was a choice.
    pub alternatives: Vec<Alternative>,
}

/// Where a draft's cells go.
#[derive(Default)]
pub(super) enum Placement {
    /// Cell 0, 0 goes to the board's corner, if there is a board.
    #[default]
    Corner,
    /// As `Corner`, but a box of this width and height is centred on a board that it fits.
    Centred(u64, u64),
    /// Cell 0, 0 goes here.
    At(Point),
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) pattern: Pattern,
    pub(super) placement: Placement,
    pub(super) rule: Option<Rule>,
    /// The file is in History or Super, and only its live cells are wanted.
    pub(super) drops_marks: bool,
    pub(super) dropped_marks: bool,
    /// Unlike other marks, boundary cells change what the live cells do.
    pub(super) dropped_boundary: bool,
    /// A classroom file's size.
    pub(super) board: Option<Board>,
    pub(super) generation: BigInt,
    pub(super) about: About,
    pub(super) style: Style,
    /// What to call the file, if not by its format.
    pub(super) kind: Option<&'static str>,
    pub(super) notes: Vec<String>,
    pub(super) is_partial: bool,
    pub(super) alternatives: Vec<Alternative>,
}

impl Draft {
    pub(super) fn new(format: Format) -> Self {
        Self {
            style: Style {
                format,
                ..Style::default()
            },
            ..Self::default()
        }
    }

    pub(super) fn note_dropped(&mut self, note: String) {
        self.notes.push(note);
        self.is_partial = true;
    }

    /// Takes the rule that a file names. With a rule among the hints, it need not be one that runs.
    pub(super) fn declare_rule(
        &mut self,
        text: &str,
        line: &Line<'_>,
        hints: &Hints,
    ) -> Result<(), ReadError> {
        let text = text.trim();
        let parsed = if hints.allows_missing_rule {
            hints.rules.parse_or_missing(text)
        } else {
            hints.rules.parse(text)
        };
        let wants_marks = match &hints.rule {
            Some(rule) => rule.kind() != RuleKind::Block && rule.states() > 2,
            None => hints.keeps_marks,
        };
        // A name that ends in History may be a rule file's, which is left as it is. And a rule that
        // cannot have marks, as in `W30History`, is still read for its live cells.
        let is_kept = |rule: &Rule| wants_marks || rule.marks().is_none();
        let plain = plain_rule_under(text).filter(|_| !parsed.as_ref().is_ok_and(is_kept));
        self.drops_marks = plain.is_some();
        // LifeViewer has another rule of this name.
        let name = text.split(':').next().unwrap_or(text).replace(' ', "");
        if let (Ok(rule), None) = (&parsed, &hints.rule)
            && name.eq_ignore_ascii_case("HexLife")
        {
            let rule = rule.on(None);
            self.notes.push(format!(
                "programs disagree on the rule HexLife; it was taken for {rule}"
            ));
        }
        self.rule = match plain.map_or(parsed, Ok) {
            Ok(rule) => Some(rule),
            Err(_) if hints.rule.is_some() => None,
            Err(error) => {
                return Err(line.error(Cause::Rule(quoted(text, QUOTED_RULE_CHARACTERS), error)));
            }
        };
        Ok(())
    }

    /// How many states the file's cells may have.
    pub(super) fn states(&self, hints: &Hints) -> u16 {
        let declared = [&self.rule, &hints.rule]
            .into_iter()
            .flatten()
            .map(Rule::states)
            .fold(2, u16::max);
        if self.drops_marks {
            Marks::Super.states()
        } else {
            declared
        }
    }

    /// The state to keep for one that the file gives.
    pub(super) fn state(&mut self, state: u32, hints: &Hints) -> Result<State, Cause> {
        const BOUNDARY: u32 = 6;
        if state < 2 {
            return Ok(state as State);
        } else if state >= self.states(hints).into() {
            return Err(Cause::State {
                state,
                states: self.states(hints),
            });
        } else if !self.drops_marks {
            return Ok(state as State);
        }
        if state == BOUNDARY {
            self.dropped_boundary = true;
        } else {
            self.dropped_marks = true;
        }
        Ok((state % 2) as State)
    }

    pub(super) fn finish(mut self, hints: &Hints) -> Result<Reading, ReadError> {
        let rule = self.final_rule(hints)?;
        let offset = self.offset(rule.board());
        let placed = self.pattern.translated(&offset);
        if placed.level() as u64 > crate::geometry::COORDINATE_BITS
            && placed.bounds().is_some_and(|bounds| {
                !bounds.top_left().is_in_reach() || !bounds.bottom_right().is_in_reach()
            })
        {
            return Err(Cause::TooLarge("2^1010 for a coordinate").into());
        }
        let snapshot = Snapshot::new(placed.clone(), rule)
            .with_generation(std::mem::take(&mut self.generation));
        let dropped = placed.population() - snapshot.pattern().population();
        if dropped > BigInt::ZERO {
            self.note_dropped(format!(
                "{} dropped: off the board, or in a state that the rule lacks",
                cell_count(&dropped)
            ));
        }
        if placed.is_empty() {
            self.notes.push("the file has no live cells".to_owned());
        }
        let remedy = if hints.keeps_marks {
            ""
        } else {
            "; --keep-marks keeps them"
        };
        if self.dropped_marks {
            self.note_dropped(format!("history marks were dropped{remedy}"));
        }
        if self.dropped_boundary {
            self.note_dropped(format!(
                "boundary cells (state 6) were dropped, so the pattern may evolve differently{remedy}"
            ));
        }
        self.style.frame = self
            .style
            .frame
            .map(|frame: Rect| frame.translated(&offset))
            .or_else(|| snapshot.pattern().bounds());
        let summary = [
            Some(
                self.kind
                    .map_or(self.style.format.to_string(), str::to_owned),
            ),
            snapshot.rule().board().map(|board| board.describe()),
            Some(cell_count(&snapshot.pattern().population())),
        ];
        Ok(Reading {
            summary: summary.into_iter().flatten().collect::<Vec<_>>().join(", "),
            seed: Seed {
                snapshot,
                about: self.about,
                style: self.style,
            },
            notes: self.notes,
            is_partial: self.is_partial,
            alternatives: self.alternatives,
        })
    }

    fn final_rule(&mut self, hints: &Hints) -> Result<Rule, Cause> {
        let rule = hints.rule.clone().or(self.rule.clone()).unwrap_or_default();
        let mut board = hints.board.unwrap_or(rule.board().or(self.board));
        if hints.wraps {
            let flat = board.ok_or(Cause::NothingToWrap)?;
            board = Board::new(flat.width(), flat.height(), Edges::Torus).ok();
        }
        if hints.board.is_none()
            && board.is_none()
            && self
                .rule
                .as_ref()
                .is_some_and(|rule| rule.board().is_some())
        {
            self.notes.push(
                "the rule that was given has no board, so the file's board was dropped".to_owned(),
            );
        }
        if self.board.is_some() {
            let others = [
                (
                    Some(Edges::Dead),
                    hints.alternative("dead edges", "", |hints| {
                        (hints.board, hints.wraps) = (None, false)
                    }),
                ),
                (
                    Some(Edges::Torus),
                    hints.alternative("wrapping edges", "--wrap", |hints| {
                        (hints.board, hints.wraps) = (None, true)
                    }),
                ),
                (None, hints.without_board()),
            ];
            let edges = board.map(|board| board.edges());
            self.alternatives.extend(
                others
                    .into_iter()
                    .filter(|(other, _)| *other != edges)
                    .map(|(_, alternative)| alternative),
            );
        }
        let rule = rule.on(board);
        if let Some(nearest) = rule.board().filter(|&nearest| Some(nearest) != board) {
            self.notes.push(format!(
                "Larger than Life cannot run on that board, so it is now {}",
                nearest.describe()
            ));
        }
        Ok(rule)
    }

    fn offset(&self, board: Option<Board>) -> Point {
        match (&self.placement, board) {
            (Placement::At(position), _) => position.clone(),
            (_, None) => Point::default(),
            (&Placement::Centred(width, height), Some(board))
                if fits(width, board.width()) && fits(height, board.height()) =>
            {
                Point::new(-BigInt::from(width / 2), -BigInt::from(height / 2))
            }
            (_, Some(board)) => Point::new(board.corner().0, board.corner().1),
        }
    }
}

/// The two-state rule, with its board, that some text names before History or Super.
fn plain_rule_under(text: &str) -> Option<Rule> {
    let (name, board) = text.split_at(text.find(':').unwrap_or(text.len()));
    let (base, _) = Marks::split_off(name).filter(|(_, marks)| *marks != Marks::Investigator)?;
    let rule: Rule = format!("{base}{board}").parse().ok()?;
    (rule.kind() == RuleKind::Block && rule.states() == 2).then_some(rule)
}

fn fits(length: u64, side: u64) -> bool {
    length > 0 && (side == 0 || length <= side)
}

fn cell_count(count: &BigInt) -> String {
    format!("{count} cell{}", if *count == 1.into() { "" } else { "s" })
}
