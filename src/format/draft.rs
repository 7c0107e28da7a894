//! A draft is what a reader found in a file. This file also takes the last step of reading, which
//! is the same for every format: it settles the rule, the board and the position.

use num_bigint::BigInt;

use super::alternative::Change;
use super::text::Line;
use super::{About, Alternative, Cause, Format, Hints, ReadError, Seed, Style};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::quote::quoted;
use crate::rule::{Board, Edges, Rule, State};

/// The most characters of a faulty rule that an error repeats. That is enough for any `MAP` with
/// its board.
const QUOTED_RULE_CHARACTERS: usize = 300;

/// The result of reading a file, with an account of how it was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// The pattern that the file holds.
    pub seed: Seed,
    /// A short description, such as "row/column list, 20x20 with dead edges, 100 cells".
    pub summary: String,
    /// A note for each guess that was made and each thing that was dropped. A clean file has none.
    pub notes: Vec<String>,
    /// Whether saving over the file would lose something that it holds.
    pub is_partial: bool,
    /// The other ways to read the file, where there was a choice.
    pub alternatives: Vec<Alternative>,
}

/// The position at which a draft's cells are put.
#[derive(Default)]
pub(super) enum Placement {
    /// Cell 0, 0 goes to the board's corner, if there is a board.
    #[default]
    Corner,
    /// The cells go as for `Corner`, unless a box of this width and height fits the board. Then the
    /// box is centred.
    Centred { width: u64, height: u64 },
    /// Cell 0, 0 goes to this point.
    At(Point),
}

/// Where LifeViewer puts the data of an RLE file, and the size that it finds it to have.
pub(super) struct DataBox {
    pub(super) corner: Point,
    pub(super) size: Point,
    pub(super) has_board: bool,
}

/// What a reader found in a file, before the hints have been applied to it.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) pattern: Pattern,
    pub(super) placement: Placement,
    pub(super) data: Option<DataBox>,
    pub(super) rule: Option<Rule>,
    /// The board that a grid or a list gives by stating its size.
    pub(super) board: Option<Board>,
    pub(super) generation: BigInt,
    pub(super) about: About,
    pub(super) style: Style,
    /// What the summary calls the file, if that is not the name of its style's format.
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

    /// Sets the rule that the file names. If the hints give a rule, the file's own may be faulty or
    /// unknown.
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
        // The name HexLife means a different rule in LifeViewer, so a note says which rule was
        // used.
        let name = text.split(':').next().unwrap_or(text).replace(' ', "");
        if let (Ok(rule), None) = (&parsed, &hints.rule)
            && name.eq_ignore_ascii_case("HexLife")
        {
            let rule = rule.on(None);
            self.notes.push(format!(
                "programs disagree on the rule HexLife; it was taken for {rule}"
            ));
        }
        self.rule = match parsed {
            Ok(rule) => Some(rule),
            Err(_) if hints.rule.is_some() => None,
            Err(error) => {
                return Err(line.error(Cause::Rule(quoted(text, QUOTED_RULE_CHARACTERS), error)));
            }
        };
        Ok(())
    }

    /// Returns how many states the file's cells may have, under its own rule or the one in the
    /// hints.
    pub(super) fn states(&self, hints: &Hints) -> u16 {
        [&self.rule, &hints.rule]
            .into_iter()
            .flatten()
            .map(Rule::states)
            .fold(2, u16::max)
    }

    /// Checks that a state in the file is one that its cells may have.
    pub(super) fn state(&self, state: u32, hints: &Hints) -> Result<State, Cause> {
        if state < 2 || state < self.states(hints).into() {
            Ok(state as State)
        } else {
            Err(Cause::State {
                state,
                states: self.states(hints),
            })
        }
    }

    /// Returns the reading, and the cell at which the draft's cell 0, 0 was put.
    pub(super) fn finish(mut self, hints: &Hints) -> Result<(Reading, Point), ReadError> {
        let rule = self.final_rule(hints)?;
        let offset = self.offset(rule.board());
        let placed = self.pattern.translated(&offset);
        if placed.level() as u64 > crate::geometry::COORDINATE_BITS
            && placed.bounds().is_some_and(|bounds| !bounds.is_in_reach())
        {
            return Err(Cause::TooLarge("2^1010 for a coordinate").into());
        }
        let (placed, rule) = self.settle_marks(placed, rule, hints);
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
        let reading = Reading {
            summary: summary.into_iter().flatten().collect::<Vec<_>>().join(", "),
            seed: Seed {
                snapshot,
                about: self.about,
                style: self.style,
            },
            notes: self.notes,
            is_partial: self.is_partial,
            alternatives: self.alternatives,
        };
        Ok((reading, offset))
    }

    /// Removes the marks that the hints drop, or that the rule in the hints lacks. Every reader
    /// keeps marks, so they are removed only here, and in the same way as on any other change of
    /// rule.
    fn settle_marks(&mut self, cells: Pattern, rule: Rule, hints: &Hints) -> (Pattern, Rule) {
        let plain = rule.unmarked().filter(|_| !hints.keeps_marks);
        let wanted = plain.unwrap_or(rule.clone());
        // The states mean what the file's own rule says, unless the cells use states that only the
        // hinted rule has.
        let is_written_in = |own: &&Rule| {
            own.marks().is_some()
                && (own.states() >= rule.states() || cells.limited_to_states(own.states()) == cells)
        };
        let written_in = self.rule.as_ref().filter(is_written_in).unwrap_or(&rule);
        if written_in.marks().is_none() || written_in.marks() == wanted.marks() {
            return (cells, wanted);
        }
        let marked = Snapshot::new(cells, written_in.on(None));
        let kept = marked.with_rule(wanted.on(None));
        if kept.pattern() != marked.pattern() {
            self.is_partial = true;
            if marked.has_acting_marks() && !kept.has_acting_marks() {
                let note = "marks that act on the cells beside them were dropped, so the pattern may evolve differently";
                self.notes.push(note.to_owned());
            } else if hints.keeps_marks {
                let note = "the marks that the given rule lacks were dropped";
                self.notes.push(note.to_owned());
            }
        }
        (kept.pattern().clone(), wanted)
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
            self.note_dropped(
                "the rule that was given has no board, so the file's board was dropped".to_owned(),
            );
        }
        if self.board.is_some() {
            let others = [
                (
                    Some(Edges::Dead),
                    hints.alternative("dead edges", Change::DeadEdges),
                ),
                (
                    Some(Edges::Torus),
                    hints.alternative("wrapping edges", Change::WrappingEdges),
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
            (&Placement::Centred { width, height }, Some(board))
                if fits(width, board.width()) && fits(height, board.height()) =>
            {
                Point::new(-BigInt::from(width / 2), -BigInt::from(height / 2))
            }
            (_, Some(board)) => Point::new(board.corner().0, board.corner().1),
        }
    }
}

fn fits(length: u64, side: u64) -> bool {
    length > 0 && (side == 0 || length <= side)
}

fn cell_count(count: &BigInt) -> String {
    format!("{count} cell{}", if *count == 1.into() { "" } else { "s" })
}
