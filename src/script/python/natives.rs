//! The calls that only Petri's own Python code makes: to keep cells on its side of the pipe, to
//! follow the working folder, and to say how the script has ended.

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::script::api::Api;
use crate::script::fault::Result;
use crate::script::session::Session;
use crate::script::value::{Numbers, Text, Value};

/// The side of the squares of cells that the child keeps. `cells.py` has the same number.
const SQUARE: i64 = 64;

/// How the script has ended, by the child's own account.
pub enum LastWord {
    Finished,
    Exited(i32),
    Interrupted,
    Failed(String),
}

pub type SharedLastWord = Rc<Cell<Option<LastWord>>>;

pub fn all(last_word: &SharedLastWord) -> Api {
    let mut native = Api::default();
    // Like every request, this one delivers the queued cells, and fails once the user has stopped
    // the script.
    native.add("poll", |_, ()| Ok(()));
    native.add("limits", limits);
    native.add("square", square);
    native.add("enter", |session, Text(folder)| {
        session.folder = PathBuf::from(folder);
        Ok(())
    });
    let last_word = last_word.clone();
    native.add_unguarded(
        "end",
        move |_, (status, failure, is_interrupted): (Option<i64>, Option<Text>, bool)| {
            last_word.set(Some(match (status, failure) {
                (_, Some(Text(message))) => LastWord::Failed(message),
                (Some(status), None) => LastWord::Exited(status as i32),
                (None, None) if is_interrupted => LastWord::Interrupted,
                (None, None) => LastWord::Finished,
            }));
            Ok(())
        },
    );
    native.add_unguarded("deliver", |_, ()| Ok(()));
    native
}

/// Returns the least and greatest x and y, and the number of states, within which `setcell` is
/// sure to succeed. There are no such states while every change is to be shown at once.
fn limits(session: &mut Session, (): ()) -> Result<Numbers> {
    let rule = session.layers.rule();
    let span = |side: u64| match side as i64 {
        0 => [i32::MIN, i32::MAX].map(i64::from),
        side => [-(side / 2), side - side / 2 - 1],
    };
    let sides = rule
        .board()
        .map_or([0, 0], |board| [board.width(), board.height()]);
    let states = match session.auto_updates {
        true => 0,
        false => rule.states().into(),
    };
    let spans = sides.into_iter().flat_map(span);
    Ok(Numbers(spans.chain([states]).collect()))
}

/// Returns the states of the square that holds a cell, row by row.
fn square(session: &mut Session, (x, y): (i64, i64)) -> Result<Value> {
    let (left, top) = (x & -SQUARE, y & -SQUARE);
    let state = |at| session.layers.cell(left + at % SQUARE, top + at / SQUARE);
    Ok(Value::Bytes((0..SQUARE * SQUARE).map(state).collect()))
}
