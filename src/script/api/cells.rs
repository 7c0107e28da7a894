//! The calls that read and write single cells and arrays of cells.

use petri::{Pattern, State};

use super::call::Api;
use crate::script::array::{Affine, CellArray, check_place, check_rect, check_state};
use crate::script::fault::{Fault, Result, within};
use crate::script::rle;
use crate::script::session::Session;
use crate::script::value::{Numbers, Text};

/// One of the six numbers of an affine map, which a script may leave out.
type Term = Option<i64>;

pub fn add_to(api: &mut Api) {
    api.add("setcell", |session, (x, y, state): (i64, i64, i64)| {
        let rule = session.layers.rule();
        check_place(rule, x, y)?;
        let state = check_state(rule, state)?;
        session.layers.set_cell(x, y, state)
    });
    api.add("getcell", |session, (x, y): (i64, i64)| {
        check_place(session.layers.rule(), x, y)?;
        Ok(session.layers.cell(x, y))
    });
    api.add("getcells", get_cells);
    api.add("putcells", put_cells);
    api.add("hash", hash);
    api.add("evolve", |session, (array, count): (CellArray, i64)| {
        within("the number of generations", count, 0, i64::MAX)?;
        let start = session.snapshot(&array)?;
        let cells = session.evolve(start, &count.into())?;
        session.array(&cells)
    });
    api.add("join", |_, (mut first, second): (CellArray, CellArray)| {
        first.cells.extend(second.cells);
        first.has_states |= second.has_states;
        Ok(first)
    });
    api.add("transform", transform);
    api.add("parse", parse);
}

fn transform(
    _: &mut Session,
    (array, x0, y0, axx, axy, ayx, ayy): (CellArray, Term, Term, Term, Term, Term, Term),
) -> Result<CellArray> {
    Affine([x0, y0, axx, axy, ayx, ayy]).apply(array)
}

fn parse(
    session: &mut Session,
    (text, x0, y0, axx, axy, ayx, ayy): (Text, Term, Term, Term, Term, Term, Term),
) -> Result<CellArray> {
    Affine([x0, y0, axx, axy, ayx, ayy]).apply(rle::parse(&text, session.max_cells())?)
}

fn get_cells(session: &mut Session, rect: Numbers) -> Result<CellArray> {
    let Some(rect) = rect.rect()? else {
        return session.array(&Pattern::new());
    };
    check_rect(session.layers.rule(), &rect)?;
    let cells = session.layers.pattern()?.cropped(&rect);
    session.array(&cells)
}

type PutCellsArguments = (CellArray, Term, Term, Term, Term, Term, Term, Option<Text>);

fn put_cells(
    session: &mut Session,
    (array, x0, y0, axx, axy, ayx, ayy, mode): PutCellsArguments,
) -> Result<()> {
    let array = Affine([x0, y0, axx, axy, ayx, ayy]).apply(array)?;
    let layers = &mut session.layers;
    for &(x, y, state) in &array.cells {
        check_place(layers.rule(), x, y)?;
        check_state(layers.rule(), state.into())?;
    }
    let last = (layers.rule().states() - 1) as State;
    let mode = mode.map_or("or".to_owned(), |mode| mode.to_lowercase());
    // A blend works out a cell's new state from its old state, the state in the array and the
    // rule's highest state.
    let blend: fn(State, State, State) -> State = match &*mode {
        "or" => |old, listed, _| if listed == 0 { old } else { listed },
        "copy" => |_, listed, _| listed,
        "and" => |old, listed, _| if old == listed { old } else { 0 },
        "xor" => exclusive_or,
        "not" if array.has_states => |_, listed, last| last - listed,
        "not" => |_, _, _| 0,
        _ => {
            return Err(Fault::Unknown {
                kind: "mode",
                name: mode,
            });
        }
    };
    for (x, y, listed) in array.cells {
        let old = layers.cell(x, y);
        let new = blend(old, listed, last);
        if new != old {
            layers.set_cell(x, y, new)?;
        }
    }
    Ok(())
}

/// Returns the bitwise exclusive or of two states, or `old` if that would be higher than `last`.
pub fn exclusive_or(old: State, other: State, last: State) -> State {
    if old ^ other > last { old } else { old ^ other }
}

/// Returns exactly the hash that Golly gives, because scripts keep tables of known hashes.
fn hash(session: &mut Session, rect: Numbers) -> Result<i32> {
    const START: i32 = 31_415_962;
    const FACTOR: i32 = 1_000_003;
    let rect = rect.some_rect()?;
    check_rect(session.layers.rule(), &rect)?;
    let cells = session.layers.pattern()?.cropped(&rect);
    let has_states = session.layers.rule().states() > 2;
    let mix = |hash: i32, number: i64| hash.wrapping_mul(FACTOR) ^ number as i32;
    let mut hash = START;
    for (x, y, state) in session.list(&cells, rect.top_left())? {
        hash = mix(mix(hash, y), x);
        if has_states {
            hash = mix(hash, state.into());
        }
    }
    Ok(hash)
}
