//! Reading and writing cells as text within a script. Unlike the readers of files, this code keeps
//! the order of the cells and any empty border, and skips characters that mean nothing.

use std::fmt::Write;

use petri::{BigInt, Rule, State};

use super::array::{Cell, CellArray};
use super::fault::{Fault, Result};

/// The letters A to X are states 1 to 24, and each prefix from p on adds as many again.
const LETTERS: u8 = 24;
const COLUMNS: usize = 70;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Parses text as rows of stars and dots if it has a star, and otherwise as RLE with no header.
pub fn parse(text: &str, max_cells: usize) -> Result<CellArray> {
    if !text.contains('*') {
        return parse_runs(text, max_cells);
    }
    let mut cells = Vec::new();
    for (y, line) in (0..).zip(text.lines().filter(|line| line.contains(['*', '.']))) {
        let symbols = line.bytes().filter(|symbol| b"*.".contains(symbol));
        let live = (0..).zip(symbols).filter(|(_, symbol)| *symbol == b'*');
        cells.extend(live.map(|(x, _)| (x, y, 1)));
    }
    Ok(CellArray {
        cells,
        has_states: false,
    })
}

fn parse_runs(text: &str, max_cells: usize) -> Result<CellArray> {
    let (mut cells, mut has_states) = (Vec::new(), false);
    let (mut x, mut y, mut count) = (0i64, 0i64, 0i64);
    let mut symbols = text.bytes().take_while(|&symbol| symbol != b'!').peekable();
    while let Some(symbol) = symbols.next() {
        has_states |= matches!(symbol, b'.' | b'A'..=b'X' | b'p'..=b'y');
        let length = count.max(1);
        let state = match symbol {
            b'0'..=b'9' => {
                let digit = i64::from(symbol - b'0');
                count = count.saturating_mul(10).saturating_add(digit);
                continue;
            }
            b'p'..=b'y' => match symbols.next_if(|letter| matches!(letter, b'A'..=b'X')) {
                Some(letter) => i64::from((symbol - b'o') * LETTERS) + i64::from(letter - b'A') + 1,
                None => 1,
            },
            b'$' => {
                x = 0;
                y = y.saturating_add(length);
                count = 0;
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => i64::from(symbol - b'A') + 1,
            _ => {
                count = 0;
                continue;
            }
        };
        let state = State::try_from(state).map_err(|_| Fault::NoSuchState(state))?;
        let end = x.checked_add(length).ok_or(Fault::TooFar("2^63"))?;
        if state != 0 {
            if length as u64 > (max_cells - cells.len()) as u64 {
                return Err(Fault::OutOfMemory);
            }
            cells.extend((x..end).map(|x| (x, y, state)));
        }
        x = end;
        count = 0;
    }
    Ok(CellArray { cells, has_states })
}

/// RLE text, split into the fields of its header and its body.
pub struct HeadedRle<'a> {
    pub size: [BigInt; 2],
    pub rule: Option<&'a str>,
    body: &'a str,
}

impl<'a> HeadedRle<'a> {
    pub fn split(text: &'a str) -> Option<Self> {
        let mut rest = text.trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once(LINE_ENDS)?.1.trim_start();
        }
        let (header, body) = rest.split_once(LINE_ENDS)?;
        // The rule comes last, and may have commas of its own.
        let mut fields = header.splitn(3, ',');
        let mut field = |name: &str| {
            let (key, value) = fields.next()?.split_once('=')?;
            (key.trim() == name).then_some(value.trim())
        };
        Some(Self {
            size: [field("x")?.parse().ok()?, field("y")?.parse().ok()?],
            rule: field("rule"),
            body,
        })
    }

    pub fn cells(&self, max_cells: usize) -> Result<CellArray> {
        let lines = self.body.split(LINE_ENDS);
        let uncommented = lines.filter_map(|line| line.split('#').next());
        // A line may end between a count and its symbol.
        let runs: String = uncommented.flat_map(str::split_whitespace).collect();
        parse(runs.split('!').next().unwrap_or_default(), max_cells)
    }
}

/// Writes RLE with a header. The cells must be in reading order, and counted from the top left
/// corner of a box of the given size.
pub fn write(cells: &[Cell], [width, height]: &[BigInt; 2], rule: &Rule) -> String {
    let mut text = format!("x = {width}, y = {height}, rule = {rule}\n");
    let mut line_start = text.len();
    let mut put = |count: i64, symbol: &str| {
        let start = text.len();
        match count {
            0 => return,
            1 => text.push_str(symbol),
            _ => write!(text, "{count}{symbol}").expect("a string takes any text"),
        }
        if text.len() - line_start > COLUMNS {
            text.insert(start, '\n');
            line_start = start + 1;
        }
    };
    let has_states = rule.states() > 2;
    let (mut x, mut y) = (0, 0);
    for run in cells.chunk_by(|a, b| (a.0 + 1, a.1, a.2) == *b) {
        let (left, row, state) = run[0];
        if row > y {
            put(row - y, "$");
            x = 0;
            y = row;
        }
        put(left - x, &symbol(0, has_states));
        put(run.len() as i64, &symbol(state, has_states));
        x = left + run.len() as i64;
    }
    put(1, "!");
    text + "\n"
}

fn symbol(state: State, has_states: bool) -> String {
    let letter = || char::from(b'A' + (state - 1) % LETTERS);
    match (state, has_states) {
        (0, false) => "b".to_owned(),
        (_, false) => "o".to_owned(),
        (0, true) => ".".to_owned(),
        (1..=LETTERS, true) => letter().to_string(),
        _ => format!("{}{}", char::from(b'o' + (state - 1) / LETTERS), letter()),
    }
}
