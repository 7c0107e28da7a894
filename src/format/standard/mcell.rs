//! This file reads MCell's format, which has a `#` keyword on every line and gives the cells as a
//! kind of RLE.

use num_bigint::BigInt;
use num_integer::Integer;

use crate::format::draft::{Draft, Placement};
use crate::format::flat::{Canvas, REACH, TOO_FAR};
use crate::format::text::{Line, Source, lines};
use crate::format::{Cause, Format, Hints, ReadError};
use crate::geometry::Point;
use crate::quote::excerpt;
use crate::rule::{Board, Edges};

pub(crate) const SIGNATURE: &str = "#MCell";
/// The games whose `#RULE` is in a notation that Petri reads. Other games have rules that
/// look the same and mean something else.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Returns a line's keyword, in capitals, and the text that follows it.
fn keyword<'a>(line: &Line<'a>) -> Option<(String, &'a str)> {
    let text = line.text.trim().strip_prefix('#')?;
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    Some((word.to_ascii_uppercase(), rest))
}

pub(crate) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let mut draft = Draft {
        kind: Some("MCell"),
        // Petri does not write this format.
        is_partial: true,
        ..Draft::new(Format::Rle)
    };
    let board = take_settings(source, &mut draft)?;
    let mut pen = Pen::default();
    let mut last = None;
    for line in lines(source.text) {
        if let Some(("L", cells)) = keyword(&line).as_ref().map(|(word, rest)| (&**word, *rest)) {
            source.report_progress(line.offset)?;
            for symbol in cells.chars() {
                let taken = pen.take(symbol, &draft, source.hints);
                taken.map_err(|cause| line.error(cause))?;
            }
            last = Some(line);
        }
    }
    if let Some(line) = last.filter(|_| pen.count > 0 || pen.prefix > 0) {
        return Err(line.error(Cause::Expected("a state: the file is cut short")));
    }
    draft.pattern = pen.canvas.finish()?;
    if let Some(board) = board {
        let rule = draft.rule.take().unwrap_or_default();
        let rule = rule.on(rule.board().or(Some(board)));
        if let Some((board, bounds)) = rule.board().zip(draft.pattern.bounds()) {
            let start = |corner: i64, side: u64, length: BigInt| {
                corner + (side + 1 - length).div_floor(&2.into())
            };
            draft.placement = Placement::At(Point::new(
                start(board.corner().0, board.width(), bounds.width()),
                start(board.corner().1, board.height(), bounds.height()),
            ));
        }
        draft.rule = Some(rule);
    }
    Ok(draft)
}

/// Reads every line but those with cells, and returns the board if the file gives one.
fn take_settings(source: Source<'_>, draft: &mut Draft) -> Result<Option<Board>, ReadError> {
    let (mut game, mut rule, mut size, mut edges) = (None, None, None, Edges::Dead);
    for line in lines(source.text).filter(|line| !line.is_blank()) {
        let Some((word, rest)) = keyword(&line) else {
            return Err(line.error(Cause::Expected("a line that starts with #")));
        };
        match &*word {
            "GAME" => game = Some((line, rest.trim())),
            "GOLLY" | "RULE" => rule = rule.or(Some((line, rest, word == "GOLLY"))),
            "BOARD" => size = Some((line, rest)),
            "WRAP" if rest.trim() == "1" => edges = Edges::Torus,
            "D" => draft.about.add_comment(rest),
            "DIV" => draft.note_dropped("MCell's diversities (#DIV) are not run".to_owned()),
            // The other keywords give the cells, which are read later, or say how MCell displayed
            // them.
            _ => {}
        }
    }
    let is_gollys = matches!(rule, Some((_, _, true)));
    match (game, rule) {
        (Some((line, game)), _)
            if !is_gollys && !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) =>
        {
            if source.hints.rule.is_none() {
                return Err(line.error(Cause::McellGame(excerpt(game, 0))));
            }
        }
        (_, Some((line, text, _))) => draft.declare_rule(text, &line, source.hints)?,
        (_, None) => {}
    }
    let Some((line, size)) = size else {
        return Ok(None);
    };
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let board = size
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Board::new(side(width)?, side(height)?, edges).ok());
    board
        .map(Some)
        .ok_or_else(|| line.error(Cause::Expected("a board's size, as in 60x40")))
}

#[derive(Default)]
struct Pen {
    canvas: Canvas,
    x: i64,
    y: i64,
    count: i64,
    /// The amount that a prefix letter, just read, adds to the next state.
    prefix: u32,
}

impl Pen {
    fn take(&mut self, symbol: char, draft: &Draft, hints: &Hints) -> Result<(), Cause> {
        let after = |first: char| u32::from(symbol) - u32::from(first);
        match symbol {
            'A'..='X' => {
                let state = std::mem::take(&mut self.prefix) + after('A') + 1;
                let (state, length) = (draft.state(state, hints)?, self.take_count());
                self.canvas.add_run(self.x, self.y, length, state)?;
                self.x += length;
            }
            ' ' | '\t' => {}
            _ if self.prefix > 0 => return Err(Cause::Unexpected(symbol)),
            'a'..='j' => self.prefix = 24 * (after('a') + 1),
            '0'..='9' => self.count = self.count * 10 + i64::from(after('0')),
            '.' => self.x += self.take_count(),
            '$' => {
                self.x = 0;
                self.y += self.take_count();
            }
            _ => return Err(Cause::Unexpected(symbol)),
        }
        if self.count.max(self.x).max(self.y) >= REACH {
            Err(TOO_FAR)
        } else {
            Ok(())
        }
    }

    fn take_count(&mut self) -> i64 {
        std::mem::take(&mut self.count).max(1)
    }
}
