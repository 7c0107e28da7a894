//! The calls that find the copies of a part, and replace them.

use petri::internal::{Copies, FindError};

use super::subject;
use crate::json;
use crate::script::api::call::Api;
use crate::script::array::CellArray;
use crate::script::fault::{Fault, Result};
use crate::script::session::Session;

pub fn add_to(api: &mut Api) {
    api.add("find", |session, (part, cells)| {
        Ok(json::copies(&find(session, &part, cells)?))
    });
    api.add("replace", |session, (part, new, cells)| {
        let (copies, new) = (find(session, &part, cells)?, session.snapshot(&new)?);
        let replaced = copies.replaced(&new, &session.options, session.abort.control());
        session.array(replaced.map_err(fault)?.pattern())
    });
}

fn find(session: &mut Session, part: &CellArray, cells: Option<CellArray>) -> Result<Copies> {
    let (part, scene) = (session.snapshot(part)?, subject(session, cells)?);
    Copies::of(&part, &scene, session.abort.control()).map_err(fault)
}

fn fault(error: FindError) -> Fault {
    match error {
        FindError::Run(error) => error.into(),
        other => Fault::Refused(other.to_string()),
    }
}
