//! The calls of the module `petri`, which offer what Golly lacks. A call that examines cells takes
//! an array of them, and uses the current layer if it is given none.

mod analysis;
mod diagnosis;
mod find;
mod solver;

use std::time::Duration;

use petri::Snapshot;

use super::call::Api;
use crate::script::array::CellArray;
use crate::script::fault::{Result, within};
use crate::script::session::Session;

/// The default time limit of an analysis, which is the same as for the subcommands.
const USUAL_SECONDS: i64 = 20;

pub fn petri() -> Api {
    let mut api = Api::default();
    analysis::add_to(&mut api);
    solver::add_to(&mut api);
    find::add_to(&mut api);
    diagnosis::add_to(&mut api);
    api
}

/// Returns the given cells under the current rule, or else the current layer.
fn subject(session: &mut Session, cells: Option<CellArray>) -> Result<Snapshot> {
    match cells {
        Some(array) => session.snapshot(&array),
        None => Ok(session.layers.content()?.now().clone()),
    }
}

fn time_limit(seconds: Option<i64>) -> Result<Duration> {
    let seconds = seconds.unwrap_or(USUAL_SECONDS);
    let seconds = within("the time in seconds", seconds, 1, i32::MAX.into())?;
    Ok(Duration::from_secs(seconds as u64))
}
