//! This file reads the lines above the cells that give a rule, a generation or a size. A rule may
//! also stand below the cells.

use super::ledger::Ledger;
use super::row::{LineKind, Row, is_all_numbers, without_remark};
use super::separator_in;
use super::titles::{MAX_LINE_BYTES, is_size_with_by, mentions_size, spelled_rule, tokens};
use crate::format::alternative::Change;
use crate::format::draft::Draft;
use crate::format::habits::SizeStyle;
use crate::format::style::EDITED;
use crate::format::text::{Line, starts_with_any_case};
use crate::format::{Cause, Hints, ReadError};
use crate::quote::sanitize;
use crate::rule::{Board, Edges, Rule};

/// A number in the header, with the line that it is on.
/// The sizes and other numbers that a file's header gives. The rule and the generation go straight
/// into the draft.
#[derive(Clone, Copy)]
pub(super) struct HeaderNumber<'a> {
    pub(super) value: i64,
    pub(super) line: Line<'a>,
    /// Whether the number was written as a side, as in `8x6`, and so is neither a count of cells
    /// nor a number of generations.
    pub(super) is_side: bool,
}

#[derive(Default)]
pub(super) struct Header<'a> {
    /// The numbers whose meaning is not settled yet, in the file's order.
    pub(super) numbers: Vec<HeaderNumber<'a>>,
    /// The number of rows, if the header names it, as in `rows: 6, columns: 8`.
    pub(super) rows: Option<HeaderNumber<'a>>,
    pub(super) columns: Option<HeaderNumber<'a>>,
    pub(super) states_generation: bool,
    /// Whether the file is a numbered board that Petri wrote for handing in.
    pub(super) is_hand_in: bool,
}

impl<'a> Header<'a> {
    /// Reads the lines of the ledger that belong to a header, and takes them out of the ledger.
    pub(super) fn take(
        ledger: &mut Ledger<'a>,
        draft: &mut Draft,
        hints: &Hints,
    ) -> Result<Self, ReadError> {
        let mut header = Self::default();
        for row in std::mem::take(&mut ledger.above) {
            if !header.take_line(&row, draft, hints)? {
                ledger.above.push(row);
            }
        }
        let is_hand_in = header.is_hand_in;
        let is_footer = |row: &Row<'_>| is_hand_in && starts_with_any_case(row.text.trim(), "live");
        // A rule below the cells is used only if no more cells follow, since it might belong to
        // those.
        if (ledger.below.iter()).all(|row| row.kind == LineKind::Text || is_footer(row)) {
            for row in std::mem::take(&mut ledger.below) {
                if !is_footer(&row) && !take_rule(&row, draft, hints)? {
                    ledger.below.push(row);
                }
            }
        }
        Ok(header)
    }

    /// Reads one line above the cells, and returns whether it belonged to the header.
    fn take_line(
        &mut self,
        row: &Row<'a>,
        draft: &mut Draft,
        hints: &Hints,
    ) -> Result<bool, ReadError> {
        let text = bare(row.text);
        if text.len() > MAX_LINE_BYTES {
            return Ok(false);
        } else if row.kind == LineKind::Numbers || row.could_be_number() {
            self.take_numbers(row);
        } else if let Some(number) = generation_in(text) {
            draft.generation = row.generation(number)?;
            self.states_generation = true;
        } else if self.is_hand_in && text.starts_with(EDITED) {
            draft.style.edits = Some(sanitize(text));
            draft
                .notes
                .push(format!("the hand-in says: {}", sanitize(text)));
        } else {
            // Numbers may have a remark after them, as in `9 11  # rows and columns`.
            let numbers = Line {
                text: without_remark(row.line.text),
                ..row.line
            };
            let has_remark = numbers.text.len() < row.text.len() && is_all_numbers(numbers.text);
            let is_used = starts_with_any_case(text, "sep=")
                || self.take_hand_in_heading(row, draft, hints)?
                || take_rule(row, draft, hints)?
                || self.take_size_in_words(row);
            if is_used || !has_remark {
                return Ok(is_used);
            }
            self.take_numbers(&Row {
                line: numbers,
                ..*row
            });
            draft.is_partial = true;
        }
        Ok(true)
    }

    fn take_numbers(&mut self, row: &Row<'a>) {
        self.numbers.extend(row.numbers().map(|value| HeaderNumber {
            value,
            line: row.line,
            is_side: false,
        }));
    }

    /// Reads the heading of Petri's own numbered board, such as
    /// `Generation 5, 20x20 with dead edges, rule B3/S23`. Returns whether the line was one.
    fn take_hand_in_heading(
        &mut self,
        row: &Row<'a>,
        draft: &mut Draft,
        hints: &Hints,
    ) -> Result<bool, ReadError> {
        let mut clauses = row.text.trim().splitn(3, ", ");
        let (Some(generation), Some(size), Some(rule)) = (
            clauses.next().and_then(generation_in),
            clauses.next(),
            clauses.next().and_then(|rest| rest.strip_prefix("rule ")),
        ) else {
            return Ok(false);
        };
        let board = described_board(size);
        if board.is_none() && !size.ends_with("of an unbounded grid") {
            return Ok(false);
        }
        draft.generation = row.generation(generation)?;
        draft.declare_rule(rule, row, hints)?;
        draft.board = board;
        self.is_hand_in = true;
        Ok(true)
    }

    /// Reads a line that gives a size and nothing else, such as `8x6`, `Size: 8 by 6`, `rows = 6`
    /// or `6 rows, 8 columns`. Returns whether the line was one.
    fn take_size_in_words(&mut self, row: &Row<'a>) -> bool {
        const FILLERS: [&str; 12] = [
            "size",
            "board",
            "grid",
            "dimensions",
            "number",
            "num",
            "n",
            "of",
            "and",
            "x",
            "by",
            "int",
        ];
        let all = tokens(row.text);
        let says_by = all.windows(3).any(is_size_with_by);
        let is_filler = |token: &&str| FILLERS.iter().any(|word| token.eq_ignore_ascii_case(word));
        let meant: Vec<&str> = all.into_iter().filter(|token| !is_filler(token)).collect();
        let number = |token: &str| {
            let value = token.parse().ok()?;
            Some(HeaderNumber {
                value,
                line: row.line,
                is_side: true,
            })
        };
        if let [first, second] = meant[..]
            && let (Some(first), Some(second)) = (number(first), number(second))
        {
            let is_size = says_by || row.text.to_ascii_lowercase().contains("size");
            if is_size {
                self.numbers.extend([first, second]);
            }
            return is_size;
        }
        let (mut rows, mut columns) = (self.rows, self.columns);
        for pair in meant.chunks(2) {
            let (name, value) = match *pair {
                [name, value] | [value, name] if number(value).is_some() => (name, number(value)),
                _ => return false,
            };
            match &*name.to_ascii_lowercase() {
                "rows" | "nrows" | "numrows" | "height" | "h" => rows = value,
                "columns" | "cols" | "ncols" | "numcols" | "width" | "w" => columns = value,
                _ => return false,
            }
        }
        (self.rows, self.columns) = (rows, columns);
        !meant.is_empty()
    }

    /// Returns the ways to take two consecutive numbers as a size, each as the index of its first
    /// number. The likeliest come first, so two numbers on one line come before two on separate
    /// lines.
    pub(super) fn sizes(&self) -> Vec<usize> {
        let mut starts: Vec<usize> = (0..self.numbers.len().saturating_sub(1)).collect();
        starts.sort_by_key(|&at| self.rank_as_size(at));
        starts
    }

    /// Ranks how much the two numbers from `at` are written like a size. The lowest rank is the
    /// likeliest.
    pub(super) fn rank_as_size(&self, at: usize) -> impl Ord + use<> {
        (!self.numbers[at].is_side, !self.is_on_one_line(at))
    }

    pub(super) fn is_on_one_line(&self, at: usize) -> bool {
        self.numbers[at].line.number == self.numbers[at + 1].line.number
    }

    pub(super) fn size_style(&self, at: usize, is_width_first: bool) -> SizeStyle {
        let separator = if self.is_on_one_line(at) {
            separator_in(self.numbers[at].line.text)
        } else {
            "\n".to_owned()
        };
        SizeStyle {
            separator,
            is_width_first,
        }
    }

    /// Adds a note for each number that was not used. One number that equals `count` is taken as
    /// the count of the cells, and needs no note.
    pub(super) fn close(mut self, count: u64, draft: &mut Draft) {
        let is_count = |number: &HeaderNumber<'_>| !number.is_side && number.value == count as i64;
        if let Some(at) = self.numbers.iter().rposition(is_count) {
            self.numbers.remove(at);
        }
        for number in self.numbers.iter().chain(&self.rows).chain(&self.columns) {
            draft.note_dropped(format!(
                "the number {} on line {} was not used{}",
                number.value,
                number.line.number,
                if number.is_side {
                    ""
                } else {
                    "; it may be a number of generations to run, or a wrong count of the cells"
                }
            ));
        }
    }
}

/// Returns the text without the quotes and empty fields that a spreadsheet adds to a title.
fn bare(text: &str) -> &str {
    text.trim_matches([' ', '\t', '"'])
        .trim_end_matches([':', ',', ';', ' ', '\t', '"'])
}

/// Returns the digits of a line such as `Generation 3` or `generation: #3`.
fn generation_in(text: &str) -> Option<&str> {
    let rest = text.get("generation".len()..)?;
    let number = rest.trim_start_matches([':', ' ', '#']);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    (starts_with_any_case(text, "generation") && is_number).then_some(number)
}

/// Returns the board that [`Board::describe`] describes in these words.
fn described_board(words: &str) -> Option<Board> {
    let [width, _, height, ..] = tokens(words)[..] else {
        return None;
    };
    let side = |token: &str| token.parse().ok().or((token == "endless").then_some(0));
    let (width, height) = (side(width)?, side(height)?);
    let all_edges = [
        Edges::Dead,
        Edges::Torus,
        Edges::KleinBottle,
        Edges::CrossSurface,
        Edges::Sphere,
    ];
    all_edges
        .into_iter()
        .filter_map(|edges| Board::new(width, height, edges).ok())
        .find(|board| board.describe() == words)
}

/// Returns what follows `Rule:`, `rule =` or `#R` at the start of a line.
fn labelled_rule<'a>(line: &Line<'a>) -> Option<&'a str> {
    if let Some(('R' | 'r', rule)) = line.directive() {
        return Some(bare(rule));
    }
    let text = bare(line.text).trim_start_matches(['#', '!', '/', ' ', '"']);
    let rest = text.get("rule".len()..)?;
    let rule = rest.trim_start_matches([':', '=', ',', ';', ' ', '\t', '"']);
    // With no colon or equals sign, as in `Rule 30` or `Rule of thumb`, the line is a title unless
    // the rest parses as a rule.
    let is_labelled = rest.trim_start_matches([' ', '"']).starts_with([':', '='])
        || rule.len() < rest.len() && rule.parse::<Rule>().is_ok();
    (starts_with_any_case(text, "rule") && is_labelled).then_some(rule)
}

/// Reads the rule from a line, and returns whether the line gave one. Such a line is kept among the
/// titles, to be written back.
fn take_rule(row: &Row<'_>, draft: &mut Draft, hints: &Hints) -> Result<bool, ReadError> {
    if row.text.len() > MAX_LINE_BYTES {
        return Ok(false);
    }
    let labelled = labelled_rule(row)
        .filter(|rule| !rule.is_empty() && (!rule.contains(' ') || rule.parse::<Rule>().is_ok()));
    let Some(text) = labelled.or_else(|| spelled_rule(row.text)) else {
        return Ok(false);
    };
    let earlier = draft.rule.clone();
    draft.declare_rule(text, row, hints)?;
    if hints.rule.is_none() && earlier.is_some() && earlier != draft.rule {
        return Err(row.error(Cause::Unclear("which of two rules is meant")));
    }
    let is_life = draft.rule.as_ref().is_none_or(Rule::is_life);
    if labelled.is_none() && !is_life && hints.rule.is_none() {
        draft.notes.push(format!(
            "the rule {} was taken from line {}",
            sanitize(text),
            row.number
        ));
        let life = hints.alternative("Life", Change::Rule(Rule::life()));
        draft.alternatives.push(life);
    }
    if mentions_size(row.text) {
        draft.notes.push(format!(
            "line {} may also give a size, which was not used",
            row.number
        ));
    }
    draft.style.title_rule = draft.rule.clone();
    draft.style.titles.push(sanitize(row.text.trim_end()));
    Ok(true)
}
