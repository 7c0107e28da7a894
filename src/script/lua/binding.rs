//! Offering calls to Lua: the conversion of their arguments, results and faults.

use mlua::{FromLua, FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, MultiValue, Table};

use crate::script::api::{Api, Call};
use crate::script::fault::{ABORT, Fault};
use crate::script::session::Shared;
use crate::script::value::{Kind, Parameter, Results, Value};

/// Returns a table of the calls. `prefix` stands before a call's name in its errors, as in "g.". If
/// it is empty, errors leave out the name too.
pub fn table(lua: &Lua, session: &Shared, api: Api, prefix: &'static str) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    for call in api.calls {
        let name = call.name;
        let session = session.clone();
        let bound = Bound {
            call,
            session,
            prefix,
        };
        table.set(name, bound.into_function(lua)?)?;
    }
    Ok(table)
}

struct Bound {
    call: Call,
    session: Shared,
    prefix: &'static str,
}

impl Bound {
    fn into_function(self, lua: &Lua) -> mlua::Result<Function> {
        const WHOLE: Parameter = Parameter::required(Kind::Whole);
        match self.call.parameters {
            // Scripts make millions of calls about single cells, so whole numbers are read straight
            // from Lua's stack.
            [WHOLE, WHOLE] => self.reading(lua, |_, (x, y)| Ok([Value::Whole(x), Value::Whole(y)])),
            [WHOLE, WHOLE, WHOLE] => self.reading(lua, |_, (x, y, z)| {
                Ok([Value::Whole(x), Value::Whole(y), Value::Whole(z)])
            }),
            [] => self.reading(lua, |_, ()| Ok([])),
            parameters => self.reading(lua, |lua, given| arguments(lua, parameters, given)),
        }
    }

    /// Returns the Lua function for the call, whose arguments `read` converts.
    fn reading<A: FromLuaMulti, V: AsMut<[Value]>>(
        self,
        lua: &Lua,
        read: impl Fn(&Lua, A) -> mlua::Result<V> + 'static,
    ) -> mlua::Result<Function> {
        let results = self.call.results;
        let run = move |lua: &Lua, given| self.run(read(lua, given)?.as_mut());
        match results {
            Results::None => lua.create_function(move |lua, given| run(lua, given).map(drop)),
            Results::One => lua.create_function(run),
            Results::Several => lua.create_function(move |lua, given| match run(lua, given)? {
                Value::Several(values) => mlua::Variadic::from(values).into_lua_multi(lua),
                value => value.into_lua_multi(lua),
            }),
        }
    }

    /// The session is borrowed only after the arguments are read and until the results are made, so
    /// no Lua code runs while it is borrowed.
    #[inline]
    fn run(&self, values: &mut [Value]) -> mlua::Result<Value> {
        let outcome = self.call.run(&mut self.session.borrow_mut(), values);
        outcome.map_err(|fault| {
            mlua::Error::RuntimeError(match fault {
                Fault::Abort => ABORT.to_owned(),
                _ if self.prefix.is_empty() => fault.to_string(),
                _ => format!("{}{}: {fault}", self.prefix, self.call.name),
            })
        })
    }
}

fn arguments(lua: &Lua, parameters: &[Parameter], given: MultiValue) -> mlua::Result<Vec<Value>> {
    let mut given = given.into_iter();
    let mut values = Vec::with_capacity(parameters.len());
    for (pos, &parameter) in (1..).zip(parameters) {
        let value = argument(lua, parameter, given.next().unwrap_or_default());
        values.push(value.map_err(|cause| mlua::Error::BadArgument {
            to: None,
            pos,
            name: None,
            cause: cause.into(),
        })?);
    }
    Ok(values)
}

fn argument(lua: &Lua, parameter: Parameter, given: mlua::Value) -> mlua::Result<Value> {
    let type_name = given.type_name();
    let not_a = |kind| mlua::Error::runtime(format!("{kind} expected, got {type_name}"));
    Ok(match parameter.kind {
        _ if parameter.is_optional && given.is_nil() => Value::Nothing,
        Kind::Ignored => Value::Nothing,
        Kind::Flag => Value::Flag(bool::from_lua(given, lua)?),
        Kind::Whole => Value::Whole(i64::from_lua(given, lua)?),
        Kind::Real => Value::Real(f64::from_lua(given, lua)?),
        // Lua's strings are bytes, and need not be UTF-8.
        Kind::Text => match lua.coerce_string(given)? {
            Some(text) => Value::Text(text.to_string_lossy()),
            None => return Err(not_a("string")),
        },
        Kind::Numbers => {
            let table = given.as_table().ok_or_else(|| not_a("array"))?;
            let mut numbers = Vec::with_capacity(table.raw_len());
            table.for_each_value(|number| {
                numbers.push(number);
                Ok(())
            })?;
            Value::Numbers(numbers)
        }
    })
}

impl IntoLua for Value {
    #[inline]
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Self::Nothing => Ok(mlua::Nil),
            Self::Flag(truth) => Ok(mlua::Value::Boolean(truth)),
            Self::Whole(number) => Ok(mlua::Value::Integer(number)),
            Self::Big(number) => number.to_string().into_lua(lua),
            Self::Real(number) => Ok(mlua::Value::Number(number)),
            Self::Text(text) => text.into_lua(lua),
            Self::Path(path) => path.into_lua(lua),
            Self::Numbers(numbers) => numbers.into_lua(lua),
            Self::List(items) | Self::Several(items) => items.into_lua(lua),
            Self::Record(fields) => lua.create_table_from(fields).map(mlua::Value::Table),
        }
    }
}
