//! Wrapping Rust functions as the Lua functions that scripts call.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, Table};

use crate::script::lua::fault::{ABORT, Fault, Result};
use crate::script::lua::session::Session;

/// The session, as all the Lua functions share it. A call borrows it only after reading its
/// arguments and until making its results, so no Lua code runs while it is borrowed.
pub type Shared = Rc<RefCell<Session>>;

/// A builder for a Lua table of calls.
pub struct Api<'a> {
    lua: &'a Lua,
    session: &'a Shared,
    table: Table,
    /// The text before a call's name in its errors, such as "g.". If the prefix is empty, errors
    /// leave out the name too.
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

    /// Adds a call that fails with the abort error while the script is being ended.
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
                // A call that was cancelled may report any error, but the real cause is the stop.
                Err(_) if session.abort.refuses_calls() => return Err(Fault::Abort),
                outcome => outcome?,
            };
            if session.auto_updates && session.layers.has_unshown_changes() {
                session.update()?;
            }
            Ok(results)
        })
    }

    /// Adds a call that works even while the script is being ended.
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
