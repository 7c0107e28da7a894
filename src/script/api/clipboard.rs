//! The calls that cut, copy and paste.

use petri::{BigInt, Hints, Pattern, Point, Rect, Snapshot, State};

use super::call::Api;
use super::cells::exclusive_or;
use crate::script::array::{CellArray, check_place};
use crate::script::fault::{Fault, Result};
use crate::script::rle::{self, HeadedRle};
use crate::script::session::{Clip, Session};
use crate::script::value::Text;
use crate::storage::open;

pub fn add_to(api: &mut Api) {
    api.add("copy", |session, ()| copy(session));
    api.add("cut", |session, ()| {
        copy(session)?;
        let inside = Pattern::filled(&session.selection()?, 1);
        let cells = session.layers.pattern()?.without(&inside);
        session.layers.set_pattern(cells)
    });
    api.add("paste", paste);
    api.add("getclip", get_clip);
    api.add("getclipstr", |session, ()| Ok(session.host.clipboard()));
    api.add("setclipstr", |session, text: Text| {
        session.host.set_clipboard(text.0);
        Ok(())
    });
}

fn copy(session: &mut Session) -> Result<()> {
    let clip = Clip::of(&session.layers.pattern()?, &session.selection()?);
    let cells = session.list(&clip.cells, &Point::default())?;
    let text = rle::write(&cells, &clip.size, session.layers.rule());
    session.host.set_clipboard(text.clone());
    session.copied = Some((text, clip));
    Ok(())
}

fn read_clip(session: &mut Session, text: &str) -> Result<Clip> {
    session.host.clipboard_was_pasted();
    if let Some((known, clip)) = &session.copied
        && *known == text
    {
        return Ok(clip.clone());
    }
    let clip = match HeadedRle::split(text) {
        Some(rle) => read_with_border(session, rle)?,
        None => without_border(read_as_file(session, text)?.pattern()),
    };
    session.copied = Some((text.to_owned(), clip.clone()));
    Ok(clip)
}

fn read_with_border(session: &Session, rle: HeadedRle<'_>) -> Result<Clip> {
    let cells = session.pattern(&rle.cells(session.max_cells())?.cells)?;
    let [width, height] = rle.size;
    let last = cells.bounds().map(|bounds| bounds.bottom_right().clone());
    let last = last.unwrap_or(Point::new(-1, -1));
    let size = [width.max(last.x + 1), height.max(last.y + 1)];
    Ok(Clip { cells, size })
}

fn read_as_file(session: &Session, text: &str) -> Result<Snapshot> {
    let mut hints = Hints::default();
    hints.allows_missing_rule = true;
    let reading = open::read(text.as_bytes(), text.len(), &hints, session.abort.control())
        .map_err(|error| Fault::Refused(error.in_file("clipboard")))?;
    Ok(reading.seed.snapshot)
}

fn without_border(cells: &Pattern) -> Clip {
    match cells.bounds() {
        Some(bounds) => Clip::of(cells, &bounds),
        None => Clip {
            cells: Pattern::new(),
            size: Default::default(),
        },
    }
}

/// Returns whether the rule in the clipboard's text has more than two states. If that rule cannot
/// be found, the current layer's rule decides.
fn has_states(session: &Session, text: &str) -> Result<bool> {
    let present = session.layers.rule();
    let states = match HeadedRle::split(text).map(|rle| rle.rule) {
        Some(Some(name)) if name == present.to_string() => present.states(),
        Some(Some(name)) => session.find_rule(name).as_ref().unwrap_or(present).states(),
        Some(None) => 2,
        None => read_as_file(session, text)?.rule().states(),
    };
    Ok(states > 2)
}

fn get_clip(session: &mut Session, (): ()) -> Result<(i64, i64, CellArray)> {
    let text = session.host.clipboard();
    let clip = read_clip(session, &text)?;
    let side = |side: &BigInt| i64::try_from(side).map_err(|_| Fault::TooFar("2^63"));
    let cells = session.list(&clip.cells, &Point::default())?;
    let has_states = has_states(session, &text)? || cells.iter().any(|&(_, _, state)| state > 1);
    let array = CellArray { cells, has_states };
    Ok((side(&clip.size[0])?, side(&clip.size[1])?, array))
}

fn paste(session: &mut Session, (x, y, mode): (i64, i64, Text)) -> Result<()> {
    check_place(session.layers.rule(), x, y)?;
    let last = (session.layers.rule().states() - 1) as State;
    let text = session.host.clipboard();
    let Clip {
        cells,
        size: [width, height],
    } = read_clip(session, &text)?;
    let corner = Point::new(x, y);
    let pasted = cells
        .recoloured(|state| state.min(last))
        .translated(&corner);
    let old = session.layers.pattern()?;
    let around = || match Rect::sized(corner, width, height) {
        Some(rect) => old.without(&Pattern::filled(&rect, 1)),
        None => old.clone(),
    };
    let cells = match &*mode.to_lowercase() {
        "or" => old.union(&pasted),
        "copy" => around().union(&pasted),
        "and" => around().union(&pasted.without(&pasted.changes_from(&old))),
        "xor" if last == 1 => old.toggled(&pasted),
        "xor" => {
            let mut overlap = session.list(&pasted.within(&old), &Point::default())?;
            for (x, y, state) in &mut overlap {
                *state = exclusive_or(old.state_at(*x, *y), *state, last);
            }
            old.toggled(&pasted).union(&Pattern::from_cells(overlap))
        }
        _ => {
            return Err(Fault::Unknown {
                kind: "mode",
                name: mode.0,
            });
        }
    };
    session.layers.set_pattern(cells)
}
