//! Running a script in Lua 5.4.
//!
//! [`run`] makes a Lua state, gives it the calls and the adapted standard library in `library`, and
//! runs the script. `binding` converts between Lua's values and those of the calls.

mod binding;
mod errors;
mod library;

use std::path::{Path, PathBuf};

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, Lua, Table, VmState};

use super::api;
use super::fault::{ABORT, Fault, Result};
use super::session::Shared;
use crate::storage::wording::{display_path, plain_cause};
use errors::describe;

/// The number of Lua instructions between two checks of the stop signals, which is a fraction of a
/// millisecond.
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;

/// Runs a script in a Lua state of its own. `source` is its text, if it is not to be read from
/// `path`.
pub fn run(session: &Shared, path: &Path, source: Option<&str>) -> Result<()> {
    let lua = Lua::new();
    let outcome = prepare(&lua, session).and_then(|()| match source {
        Some(source) => run_source(&lua, session, path, source.as_bytes()),
        None => run_file(&lua, session, path),
    });
    let outcome = outcome.map_err(|error| match describe(&error) {
        message if message.contains(ABORT) => Fault::Abort,
        message => Fault::Refused(message),
    });
    library::close(lua);
    outcome
}

fn prepare(lua: &Lua, session: &Shared) -> mlua::Result<()> {
    // A script that cannot be stopped needs no hook, and so runs faster.
    let is_stoppable = session.borrow().abort.stop_signals().is_some();
    let golly = binding::table(lua, session, api::golly(), "g.")?;
    golly.set(
        "open",
        opening_scripts_too(lua, session, golly.get("open")?)?,
    )?;
    library::install(lua, session, golly, is_stoppable)?;
    let petri = binding::table(lua, session, api::petri(), "petri.")?;
    lua.globals().set("petri", petri)?;
    lua.set_memory_limit(lua.used_memory() + session.borrow().memory_share())?;
    if !is_stoppable {
        return Ok(());
    }
    let abort = session.borrow().abort.clone();
    let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_BETWEEN_CHECKS);
    lua.set_global_hook(triggers, move |_, _| {
        if abort.interrupts() {
            Err(mlua::Error::runtime(ABORT))
        } else {
            Ok(VmState::Continue)
        }
    })
}

/// Returns the function for `g.open`, which runs a script itself and passes any other file to
/// `open_pattern`.
fn opening_scripts_too(
    lua: &Lua,
    session: &Shared,
    open_pattern: Function,
) -> mlua::Result<Function> {
    let session = session.clone();
    lua.create_function(move |lua, name: mlua::Value| {
        let path = lua.unpack::<PathBuf>(name.clone()).unwrap_or_default();
        let path = session.borrow().folder.join(path);
        if crate::storage::open::is_script(&path) {
            run_file(lua, &session, &path)
        } else {
            open_pattern.call(name)
        }
    })
}

fn run_file(lua: &Lua, session: &Shared, path: &Path) -> mlua::Result<()> {
    let source = read_source(path).map_err(|error| {
        mlua::Error::runtime(format!("{}: {}", display_path(path), plain_cause(&error)))
    })?;
    run_source(lua, session, path, &source)
}

/// Runs a script with its own folder as the base for relative paths and modules.
fn run_source(lua: &Lua, session: &Shared, path: &Path, source: &[u8]) -> mlua::Result<()> {
    let folder = path.parent().unwrap_or(path).to_owned();
    let outer_folder = std::mem::replace(&mut session.borrow_mut().folder, folder);
    let package: Table = lua.globals().get("package")?;
    let outer_modules: String = package.get("path")?;
    let modules = library::module_path(&session.borrow());
    package.set("path", modules)?;

    let name = display_path(path.file_name().map_or(path, Path::new));
    let chunk = lua.load(source).set_name(format!("@{name}"));
    let outcome = chunk.set_mode(ChunkMode::Text).exec();

    session.borrow_mut().folder = outer_folder;
    outcome.and(package.set("path", outer_modules))
}

/// Reads a script, drops any byte order mark, and turns a first line such as `#!` into a comment.
fn read_source(path: &Path) -> std::io::Result<Vec<u8>> {
    let bytes = crate::storage::open::any_bytes(path)?;
    if bytes.len() > petri::internal::MAX_TEXT_BYTES {
        return Err(std::io::ErrorKind::FileTooLarge.into());
    }
    let source = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let comment: &[u8] = if source.starts_with(b"#") { b"--" } else { b"" };
    Ok([comment, source].concat())
}
