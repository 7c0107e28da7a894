//! Cutting, copying and pasting.

use petri::{BigInt, Hints, Pattern, Point, Rect, State};

use super::cells::exclusive_or;
use super::table::Api;
use crate::script::lua::array::{CellArray, Text, check_place};
use crate::script::lua::fault::{Fault, Result};
use crate::script::lua::rle;
use crate::script::lua::session::{Clip, Session};
use crate::storage::open;

pub fn add_to(api: &Api<'_>) -> mlua::Result<()> {
    api.add("copy", |session, ()| copy(session))?;
    api.add("cut", |session, ()| {
        copy(session)?;
        let inside = Pattern::filled(&session.selection()?, 1);
        let cells = session.layers.pattern()?.without(&inside);
        session.layers.set_pattern(cells)
    })?;
    api.add("paste", paste)?;
    api.add("getclip", get_clip)?;
    api.add("getclipstr", |session, ()| Ok(session.host.clipboard()))?;
    api.add("setclipstr", |session, text: Text| {
        session.host.set_clipboard(text.0);
        Ok(())
    })
}

fn copy(session: &mut Session) -> Result<()> {
    let clip = Clip::of(&session.layers.pattern()?, &session.selection()?);
    let cells = session.list(&clip.cells, &Point::default())?;
    let text = rle::write(&cells, &clip.size, session.layers.rule());
    session.host.set_clipboard(text.clone());
    session.copied = Some((text, clip));
    Ok(())
}

fn read_clipboard(session: &mut Session) -> Result<Clip> {
    let text = session.host.clipboard();
    if let Some((known, clip)) = &session.copied
        && *known == text
    {
        return Ok(clip.clone());
    }
    let clip = match rle::split_header(&text) {
        Some((size, body)) => read_with_border(session, size, body)?,
        None => read_as_file(session, &text)?,
    };
    session.copied = Some((text, clip.clone()));
    Ok(clip)
}

fn read_with_border(session: &Session, [width, height]: [BigInt; 2], body: &str) -> Result<Clip> {
    let runs = body.split('!').next().unwrap_or_default();
    // A line may end between a count and its symbol.
    let runs: String = runs.split_whitespace().collect();
    let cells = session.pattern(&rle::parse(&runs, session.max_cells())?.cells)?;
    let last = cells.bounds().map(|bounds| bounds.bottom_right().clone());
    let last = last.unwrap_or(Point::new(-1, -1));
    let size = [width.max(last.x + 1), height.max(last.y + 1)];
    Ok(Clip { cells, size })
}

fn read_as_file(session: &Session, text: &str) -> Result<Clip> {
    let mut hints = Hints::default();
    hints.keeps_marks = true;
    hints.allows_missing_rule = true;
    let reading = open::read(text.as_bytes(), text.len(), &hints, session.abort.control())
        .map_err(|error| Fault::Refused(error.in_file("clipboard")))?;
    let cells = reading.seed.snapshot.pattern();
    Ok(match cells.bounds() {
        Some(bounds) => Clip::of(cells, &bounds),
        None => Clip {
            cells: Pattern::new(),
            size: Default::default(),
        },
    })
}

fn get_clip(session: &mut Session, (): ()) -> Result<(i64, i64, CellArray)> {
    let clip = read_clipboard(session)?;
    let side = |side: &BigInt| i64::try_from(side).map_err(|_| Fault::TooFar("2^63"));
    let mut array = session.array(&clip.cells)?;
    array.has_states |= array.cells.iter().any(|&(_, _, state)| state > 1);
    Ok((side(&clip.size[0])?, side(&clip.size[1])?, array))
}

fn paste(session: &mut Session, (x, y, mode): (i64, i64, Text)) -> Result<()> {
    check_place(session.layers.rule(), x, y)?;
    let last = (session.layers.rule().states() - 1) as State;
    let Clip {
        cells,
        size: [width, height],
    } = read_clipboard(session)?;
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
        _ => return Err(Fault::Unknown("mode", mode.0)),
    };
    session.layers.set_pattern(cells)
}
