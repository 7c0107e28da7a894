//! A word processor turns two or three hyphens into one dash, and so shortens the rows of a typed
//! grid. This file works out how many hyphens each dash stands for, from the rows' lengths.

const EN_DASH: char = '\u{2013}';
const EM_DASH: char = '\u{2014}';

/// The numbers of hyphens that an en dash and an em dash stand for.
#[derive(Clone, Copy)]
pub(super) struct DashWidths {
    en: usize,
    em: usize,
}

/// Whether the line is a row of cells with no spaces, in which hyphens can have run together.
pub(super) fn is_packed_row(line: &str) -> bool {
    let is_cell = |c| {
        matches!(
            c,
            'X' | 'x' | 'O' | 'o' | '*' | '#' | '-' | EN_DASH | EM_DASH
        )
    };
    !line.trim().is_empty() && line.trim().chars().all(is_cell)
}

impl DashWidths {
    pub const SINGLE: Self = Self { en: 1, em: 1 };
    /// The habits of word processors, with the reading that changes least first.
    const HABITS: [Self; 4] = [
        Self::SINGLE,
        Self { en: 1, em: 2 },
        Self { en: 2, em: 2 },
        Self { en: 2, em: 3 },
    ];

    /// Returns the first habit under which all of the text's rows are equally long.
    pub fn of(text: &str) -> Self {
        let evens_the_rows = |widths: &Self| {
            let rows = text.split(['\n', '\r']).filter(|line| is_packed_row(line));
            let mut lengths = rows.map(|row| {
                row.trim()
                    .chars()
                    .map(|c| widths.cells_in(c))
                    .sum::<usize>()
            });
            let first = lengths.next();
            lengths.all(|length| Some(length) == first)
        };
        Self::HABITS
            .into_iter()
            .find(evens_the_rows)
            .unwrap_or(Self::SINGLE)
    }

    /// Returns how many cells of a row the character stands for.
    pub fn cells_in(self, c: char) -> usize {
        match c {
            EN_DASH => self.en,
            EM_DASH => self.em,
            _ => 1,
        }
    }
}
