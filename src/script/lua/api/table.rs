//! Making Lua's functions of Rust's.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table};

use crate::script::lua::fault::{ABORT, Fault, Result};
use crate::script::lua::session::Session;

/// It is borrowed only between reading a call's arguments and making its results, so no code of the
/// script's ever runs meanwhile.
pub type Shared = Rc<RefCell<Session>>;

/// A table of calls, as it is filled.
pub struct Api<'a> {
    lua: &'a Lua,
    session: &'a Shared,
    table: Table,
    /// It stands before a call's name in its errors. With none, the name is left out.
    prefix: &'static str,
}

impl<'a> Api<'a> {
    pub fn new(lua: &'a Lua, session: &'a Shared, prefix: &'static str) -> mlua::Result<Self> {
        Ok(Self {
            table: lua.create_table()?,
            lua,
            session,
            prefix,
        })
    }

    pub fn into_table(self) -> Table {
        self.table
    }

    /// A call that fails while the script is being ended.
    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        self.add_unguarded(name, move |session, arguments| {
            if session.abort.refuses_calls() {
                return Err(Fault::Abort);
            }
            let results = match call(session, arguments) {
                // Whatever the call made of being cancelled, it was a stop.
                Err(_) if session.abort.refuses_calls() => return Err(Fault::Abort),
                outcome => outcome?,
            };
            if session.updates_always && session.layers.has_news() {
                session.update()?;
            }
            Ok(results)
        })
    }

    pub fn add_unguarded<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &'static str,
        call: impl Fn(&mut Session, A) -> Result<R> + 'static,
    ) -> mlua::Result<()> {
        let (session, prefix) = (self.session.clone(), self.prefix);
        let function = self.lua.create_function(move |_, arguments| {
            call(&mut session.borrow_mut(), arguments).map_err(|fault| {
                mlua::Error::RuntimeError(match fault {
                    Fault::Abort => ABORT.to_owned(),
                    _ if prefix.is_empty() => fault.to_string(),
                    _ => format!("{prefix}{name}: {fault}"),
                })
            })
        })?;
        self.table.set(name, function)
    }
}
