//! The calls that find a machine's first damage, and that trace a spaceship through it.

use petri::internal::{MachineError, Patience};
use petri::{Analyst, Point};
use serde_json::Value;

use super::subject;
use crate::diagnosis::json;
use crate::script::api::call::Api;
use crate::script::array::CellArray;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;

pub fn add_to(api: &mut Api) {
    api.add("damage", damage);
    api.add("trace", trace);
}

type Cells = Option<CellArray>;

fn damage(
    session: &mut Session,
    (cells, working, limit, wait): (Cells, Cells, Option<i64>, Option<i64>),
) -> Result<Value> {
    let patience = Patience {
        limit: generations("the limit", limit, 0, Patience::LIMIT)?,
        wait: generations("the wait", wait, 1, Patience::WAIT)?,
    };
    let machine = subject(session, cells)?;
    let working = working.map(|array| session.snapshot(&array)).transpose()?;
    let analyst = Analyst::unhurried(session.options.clone());
    let report = analyst.damage(
        &machine,
        working.as_ref(),
        patience,
        session.abort.control(),
    );
    Ok(json::damage(&report.map_err(fault)?, &machine))
}

fn trace(
    session: &mut Session,
    (cells, x, y, limit): (Cells, i64, i64, Option<i64>),
) -> Result<Value> {
    let limit = generations("the limit", limit, 0, Patience::LIMIT)?;
    let machine = subject(session, cells)?;
    let analyst = Analyst::unhurried(session.options.clone());
    let trace = analyst.trace(&machine, &Point::new(x, y), limit, session.abort.control());
    Ok(json::trace(&trace.map_err(fault)?, &machine))
}

fn generations(what: &'static str, given: Option<i64>, least: i64, usual: u64) -> Result<u64> {
    let count = within(
        what,
        given.unwrap_or(usual as i64),
        least,
        Patience::MAX as i64,
    )?;
    Ok(count as u64)
}

fn fault(error: MachineError) -> Fault {
    match error {
        MachineError::Run(error) => error.into(),
        _ => Fault::Refused(error.to_string()),
    }
}
