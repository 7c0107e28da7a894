//! The calls that identify, count, read and wind back objects, and that make soups.

use petri::internal::SoupSymmetry;
use petri::{Analyst, Hints, Identity, Seed};

use super::{subject, time_limit};
use crate::json;
use crate::script::api::call::Api;
use crate::script::array::CellArray;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::Text;

pub fn add_to(api: &mut Api) {
    api.add("identify", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let (identity, details) =
            analyst(session, seconds)?.identify_with_details(&snapshot, session.abort.control())?;
        Ok(json::identity(&snapshot, &identity, &details))
    });
    api.add("census", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let census = analyst(session, seconds)?.census(&snapshot, session.abort.control())?;
        Ok(json::census(&census))
    });
    api.add("apgcode", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let analyst = analyst(session, seconds)?;
        Ok(
            match analyst.identify(&snapshot, session.abort.control())? {
                Identity::Periodic(object) => object.apgcode,
                _ => None,
            },
        )
    });
    api.add("read", read);
    api.add("soup", |session, (id, symmetry): (Text, Option<Text>)| {
        let symmetry = symmetry.map_or(Ok(SoupSymmetry::C1), |name| name.parse());
        let symmetry = symmetry.map_err(|error| Fault::Refused(error.to_string()))?;
        session.array(&symmetry.soup(&id))
    });
    api.add("rewind", |session, (cells, count): (_, i64)| {
        let count = within("the number of generations", count, 0, i64::MAX)?.into();
        let snapshot = subject(session, cells)?;
        let analyst = Analyst::unhurried(session.options.clone());
        let earlier = analyst.rewind(&snapshot, &count, session.abort.control())?;
        session.array(earlier.pattern())
    });
}

fn analyst(session: &Session, seconds: Option<i64>) -> Result<Analyst> {
    Ok(Analyst::new(session.options.clone(), time_limit(seconds)?))
}

/// Returns the cells of an apgcode, or of any other text that Petri reads.
fn read(session: &mut Session, text: Text) -> Result<CellArray> {
    let mut hints = Hints::default();
    hints.rule = Some(session.layers.rule().clone());
    let reading = Seed::read_with(text.as_bytes(), &hints, session.abort.control())
        .map_err(|error| Fault::Refused(error.to_string()))?;
    session.array(reading.seed.snapshot.pattern())
}
