//! This file reads the line that names a list's columns, such as `x,y`, `Row;Col` or
//! `id,row,column,note`.

use crate::format::PairOrder;
use crate::format::classroom::row::whole_number;
use crate::format::classroom::symbols::{meaning, symbols_in, words};

const MAX_COLUMNS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct ColumnNames {
    pub(super) order: PairOrder,
    /// The indices of the two columns that make a pair.
    pair: [usize; 2],
    /// The index of the column that says whether the cell is alive, if there is one.
    state: Option<usize>,
    count: usize,
    delimiter: Option<char>,
}

/// Splits a line at its delimiters, except for those inside quotes. With no delimiter, it splits
/// the line into words.
fn fields(text: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else {
        return words(text)
            .filter(|word| *word != "#")
            .take(MAX_COLUMNS)
            .collect();
    };
    let mut is_quoted = false;
    let ends_field = |c: char| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    };
    let fields = text.trim_end_matches([delimiter, ' ']).split(ends_field);
    fields
        .map(|field| field.trim_matches([' ', '"']))
        .take(MAX_COLUMNS)
        .collect()
}

/// Returns the order that a title such as `Live cells (row, column):` gives to the pairs below it.
/// A title with a number in it is passed over, since it is more likely about a size or one cell.
pub(in crate::format) fn order_named_in(title: &str) -> Option<PairOrder> {
    if title.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let title = title.to_ascii_lowercase();
    let parts: Vec<&str> = title.split([',', ';', '/']).map(str::trim).collect();
    let is_gap = |c: char| !c.is_alphabetic();
    parts.windows(2).find_map(|pair| {
        match (
            pair[0].rsplit(is_gap).next()?,
            pair[1].split(is_gap).next()?,
        ) {
            ("row" | "r", "column" | "col" | "c") | ("y", "x") => Some(PairOrder::RowColumn),
            ("column" | "col" | "c", "row" | "r") | ("x", "y") => Some(PairOrder::XY),
            _ => None,
        }
    })
}

impl ColumnNames {
    pub(super) fn in_line(text: &str) -> Option<Self> {
        let delimiter = text.trim_matches(' ').chars().find(|c| ",;\t".contains(*c));
        let names: Vec<String> = fields(text, delimiter)
            .into_iter()
            .map(|name| name.trim_matches(['(', ')', '#', ' ']).to_ascii_lowercase())
            .collect();
        let column_of = |known: &[&str]| names.iter().position(|name| known.contains(&&**name));
        let across = column_of(&["x", "c", "col", "cols", "column", "columns"])?;
        let down = column_of(&["y", "r", "row", "rows"])?;
        // `6 rows 8 columns` is a size, and `each row and column` is prose.
        let has_numbers = names.iter().any(|name| whole_number(name).is_some());
        if has_numbers || delimiter.is_none() && (names.len() > 3 || across.abs_diff(down) > 1) {
            return None;
        }
        Some(Self {
            order: if across < down {
                PairOrder::XY
            } else {
                PairOrder::RowColumn
            },
            pair: [across.min(down), across.max(down)],
            state: column_of(&["alive", "live", "state", "status", "value"]),
            count: names.len(),
            delimiter,
        })
    }

    /// Whether there are more columns than the two of the pair.
    pub(super) fn has_others(&self) -> bool {
        self.count > 2
    }

    /// Returns the line's pair, or an empty list if the line says that its cell is dead. Returns
    /// `None` if the line does not have these columns.
    pub(super) fn pairs_in(&self, text: &str) -> Option<Vec<[i64; 2]>> {
        let fields = fields(text, self.delimiter);
        let [first, second] = self.pair.map(|at| whole_number(fields.get(at)?));
        let is_alive = match self.state {
            None => true,
            Some(at) => {
                let mut symbols = symbols_in(fields.get(at)?).map(|(symbol, _)| meaning(symbol));
                symbols
                    .next()
                    .flatten()
                    .filter(|_| symbols.next().is_none())?
            }
        };
        Some(Vec::from_iter(Some([first?, second?]).filter(|_| is_alive)))
    }
}
