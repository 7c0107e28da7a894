//! The calls of the table `petri`, which offer analysis that Golly lacks. A call that examines
//! cells takes an array of them, and uses the current layer if it is given none.

use std::time::Duration;

use mlua::{IntoLua, Lua, Value};
use petri::internal::SoupSymmetry;
use petri::{Analyst, Hints, Identity, Seed, Snapshot};

use super::table::Api;
use crate::json;
use crate::script::lua::array::{CellArray, Text};
use crate::script::lua::fault::{Fault, Result, within};
use crate::script::lua::session::Session;

/// The default time limit of an analysis, which is the same as for the subcommands.
const USUAL_SECONDS: i64 = 20;

pub fn add_to(api: &Api<'_>) -> mlua::Result<()> {
    api.add("identify", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let (identity, details) =
            analyst(session, seconds)?.identify_with_details(&snapshot, session.abort.control())?;
        Ok(JsonValue(json::identity(&snapshot, &identity, &details)))
    })?;
    api.add("census", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let census = analyst(session, seconds)?.census(&snapshot, session.abort.control())?;
        Ok(JsonValue(json::census(&census)))
    })?;
    api.add("apgcode", |session, (cells, seconds)| {
        let snapshot = subject(session, cells)?;
        let analyst = analyst(session, seconds)?;
        Ok(
            match analyst.identify(&snapshot, session.abort.control())? {
                Identity::Periodic(object) => object.apgcode,
                _ => None,
            },
        )
    })?;
    api.add("read", read)?;
    api.add("soup", |session, (id, symmetry): (Text, Option<Text>)| {
        let symmetry = symmetry.map_or(Ok(SoupSymmetry::C1), |name| name.parse());
        let symmetry = symmetry.map_err(|error| Fault::Refused(error.to_string()))?;
        session.array(&symmetry.soup(&id))
    })?;
    api.add("rewind", |session, (cells, count): (_, i64)| {
        let count = within("the number of generations", count, 0, i64::MAX)?.into();
        let snapshot = subject(session, cells)?;
        let analyst = Analyst::unhurried(session.options.clone());
        let earlier = analyst.rewind(&snapshot, &count, session.abort.control())?;
        session.array(earlier.pattern())
    })
}

fn subject(session: &mut Session, cells: Option<CellArray>) -> Result<Snapshot> {
    match cells {
        Some(array) => session.snapshot(&array),
        None => Ok(session.layers.content()?.now().clone()),
    }
}

fn analyst(session: &Session, seconds: Option<i64>) -> Result<Analyst> {
    let seconds = seconds.unwrap_or(USUAL_SECONDS);
    let seconds = within("the time in seconds", seconds, 1, i32::MAX.into())?;
    let limit = Duration::from_secs(seconds as u64);
    Ok(Analyst::new(session.options.clone(), limit))
}

/// Returns the cells of an apgcode, or of any other text that Petri reads.
fn read(session: &mut Session, text: Text) -> Result<CellArray> {
    let mut hints = Hints::default();
    hints.rule = Some(session.layers.rule().clone());
    let reading = Seed::read_with(text.as_bytes(), &hints, session.abort.control())
        .map_err(|error| Fault::Refused(error.to_string()))?;
    session.array(reading.seed.snapshot.pattern())
}

/// The JSON that a subcommand would print, to be converted to Lua values. The JSON holds numbers as
/// strings, which become Lua numbers if they fit.
struct JsonValue(serde_json::Value);

impl IntoLua for JsonValue {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        use serde_json::Value as Json;
        match self.0 {
            Json::Null => Ok(Value::Nil),
            Json::Bool(truth) => truth.into_lua(lua),
            Json::Number(number) => number.as_f64().into_lua(lua),
            Json::String(text) => match (text.parse::<i64>(), text.parse::<f64>()) {
                (Ok(whole), _) => whole.into_lua(lua),
                (_, Ok(fraction)) if text.contains('.') => fraction.into_lua(lua),
                _ => text.into_lua(lua),
            },
            Json::Array(items) => {
                let items = items.into_iter().map(JsonValue);
                lua.create_sequence_from(items).map(Value::Table)
            }
            Json::Object(fields) => {
                let fields = fields
                    .into_iter()
                    .map(|(key, value)| (key, JsonValue(value)));
                lua.create_table_from(fields).map(Value::Table)
            }
        }
    }
}
