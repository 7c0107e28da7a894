//! The calls of the Lua tables `g` and `petri`.
//!
//! Golly's Help/lua.html defines `g`, whose calls are grouped here by subject, one group to a file.
//! `analysis` holds the calls of `petri`, and `table` turns Rust functions into Lua ones.

mod analysis;
mod cells;
mod clipboard;
mod editing;
mod files;
mod interface;
mod layers;
mod rules;
mod running;
mod settings;
mod table;
mod viewing;

use mlua::{Lua, Table};

pub use table::{Api, Shared};

pub fn golly(lua: &Lua, session: &Shared) -> mlua::Result<Table> {
    let api = Api::new(lua, session, "g.")?;
    cells::add_to(&api)?;
    clipboard::add_to(&api)?;
    editing::add_to(&api)?;
    files::add_to(&api)?;
    interface::add_to(&api)?;
    layers::add_to(&api)?;
    rules::add_to(&api)?;
    running::add_to(&api)?;
    settings::add_to(&api)?;
    viewing::add_to(&api)?;
    Ok(api.into_table())
}

pub fn petri(lua: &Lua, session: &Shared) -> mlua::Result<Table> {
    let api = Api::new(lua, session, "petri.")?;
    analysis::add_to(&api)?;
    Ok(api.into_table())
}
