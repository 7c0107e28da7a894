//! The ledger holds the lines that are not cells, so that none of them is dropped in silence.

use super::row::{LineKind, Row, is_all_numbers, number_words, whole_number};
use super::symbols::{SymbolSet, symbols_in, words};
use super::titles::{mentions_rule, mentions_size, rule_named_in};
use crate::format::Hints;
use crate::format::alternative::Change;
use crate::format::draft::Draft;
use crate::quote::{excerpt, sanitize};

/// The most unused lines that get a note each. Nobody would read more notes than this.
const MAX_NAMED_LINES: usize = 4;

/// The lines that nothing has used yet. Code that uses a line takes it out, and
/// [`close`](Self::close) reports the rest.
#[derive(Default)]
pub(super) struct Ledger<'a> {
    pub(super) above: Vec<Row<'a>>,
    /// The comments between the pairs of a list.
    pub(super) among: Vec<Row<'a>>,
    pub(super) below: Vec<Row<'a>>,
}

/// The form that the file's cells turned out to have. An unused line is suspect if it resembles
/// that form.
#[derive(Clone, Copy)]
pub(super) enum CellForm {
    Grid { symbols: SymbolSet, is_packed: bool },
    Pairs,
}

impl CellForm {
    /// Whether an unused line could have been meant as more cells of this form.
    fn could_include(self, row: &Row<'_>) -> bool {
        match self {
            // `####` could be a row of a grid of `#` and `.`, but `--------` is not spaced like
            // `- X -`.
            Self::Grid { symbols, is_packed } if row.ornament().is_some() => {
                row.is_packed() == is_packed
                    && (symbols.len() < 2 || row.symbols.iter().all(|own| symbols.contains(own)))
            }
            Self::Grid { .. } if row.is_cells() => row.length > 0,
            // A line of text may have cells in it, as `Row 1: -XX-` does.
            Self::Grid { symbols, .. } => {
                let is_own = |word: &&str| symbols_in(word).all(|(own, _)| symbols.contains(own));
                let own = words(row.text).filter(is_own).flat_map(symbols_in);
                let own: Vec<_> = own.map(|(symbol, _)| symbol).take(100).collect();
                own.len() > 2 && own.iter().any(|&symbol| symbol != own[0])
            }
            Self::Pairs if row.is_cells() => row.length > 0 && row.ornament().is_none(),
            // `# 3 4` and `Start at (3, 4)` may hold a cell, but `May 4, 2026` does not.
            Self::Pairs => {
                let is_pair = |text: &str| is_all_numbers(text) && number_words(text).count() == 2;
                let mut bracketed = row.text.split(['(', '[']).skip(1);
                is_pair(row.text.trim_start_matches(['#', '/', '!', '%', ' ']))
                    || row
                        .text
                        .rsplit_once(':')
                        .is_some_and(|(_, value)| is_pair(value))
                    || bracketed.any(|group| group.split([')', ']']).next().is_some_and(is_pair))
                    || number_words(row.text)
                        .take(2)
                        .filter_map(whole_number)
                        .count()
                        == 2
            }
        }
    }

    /// Returns what an unused line could have been, in words for a note, or `None` if it is only a
    /// comment.
    fn suspicion(self, row: &Row<'_>) -> Option<&'static str> {
        if row.kind == LineKind::Numbers {
            Some("a size or cells")
        } else if self.could_include(row) {
            Some("cells")
        } else if mentions_size(row.text) {
            Some("a size")
        } else if mentions_rule(row.text) || rule_named_in(row.text).is_some() {
            Some("a rule")
        } else {
            None
        }
    }
}

impl Ledger<'_> {
    /// Keeps the titles, and adds a note for each line that could have been more than a comment.
    pub(super) fn close(self, cells: CellForm, draft: &mut Draft, hints: &Hints) {
        let mut suspects = Vec::new();
        for row in &self.above {
            let suspicion = cells.suspicion(row);
            suspects.extend(suspicion.map(|what| (row, what)));
            if row.kind == LineKind::Text || suspicion.is_none() {
                draft.style.titles.push(sanitize(row.text.trim_end()));
            } else {
                draft.is_partial = true;
            }
        }
        for row in &self.among {
            suspects.extend(cells.suspicion(row).map(|what| (row, what)));
            draft.is_partial |= !row.is_empty();
        }
        for (row, what) in suspects.iter().take(MAX_NAMED_LINES) {
            draft.notes.push(format!(
                "line {} was not used, though it could be {what}: \"{}\"",
                row.number,
                excerpt(row.text, 0)
            ));
            if let Some((name, rule)) = rule_named_in(row.text).filter(|_| hints.rule.is_none()) {
                let other = hints.alternative(name, Change::Rule(rule));
                draft.alternatives.push(other);
            }
        }
        if let Some((next, _)) = suspects.get(MAX_NAMED_LINES) {
            draft.notes.push(format!(
                "nor were {} more such lines, from line {} on",
                suspects.len() - MAX_NAMED_LINES,
                next.number
            ));
        }
        self.report_footer(cells, draft);
    }

    fn report_footer(&self, cells: CellForm, draft: &mut Draft) {
        let mut written = self.below.iter().filter(|row| !row.is_empty());
        let Some(first) = written.clone().next() else {
            return;
        };
        let is_grid = |row: &Row<'_>| row.is_cells() && row.symbols.len() > 1;
        let starts_grid = |row: &Row<'_>| {
            is_grid(row) && !row.could_be_number()
                || row.kind == LineKind::Symbols && row.ornament().is_none()
        };
        draft.note_dropped(match (cells, written.find(|row| starts_grid(row))) {
            (CellForm::Grid { .. }, Some(next)) => format!(
                "more grids follow, from line {}; only the first was read",
                next.number
            ),
            _ => format!(
                "text from line {} on was ignored: \"{}\"",
                first.number,
                excerpt(first.text, 0)
            ),
        });
    }
}
