//! Running a script in Lua 5.4.
//!
//! [`run`] makes a Lua state, gives it the calls in `api` and the adapted standard library in
//! `library`, and runs the script. The calls all work on one `Session`, which holds the layers and
//! the host. `abort` tracks whether the script is being ended early.

mod abort;
mod api;
mod array;
mod fault;
mod layers;
mod library;
mod pending;
mod rle;
mod rule_search;
mod session;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, Lua, Table, VmState};
use petri::Options;

use super::{Ending, Host, Script, StopSignals, Tone, Workspace};
use crate::storage::wording::{display_path, plain_cause};
use abort::Abort;
use api::Shared;
use array::Text;
use fault::{ABORT, describe};
use session::Session;

/// The number of Lua instructions between two checks of the stop signals, which is a fraction of a
/// millisecond.
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 10_000;

/// Runs a script, and returns the layers as it left them, however it ended. Without `stop_signals`
/// the script cannot be stopped, but needs no hook and so runs faster.
pub fn run(
    script: Script,
    options: Options,
    host: Box<dyn Host>,
    stop_signals: Option<StopSignals>,
) -> (Workspace, Ending) {
    let (path, source, is_stoppable) = (script.path.clone(), script.source, stop_signals.is_some());
    let abort = Rc::new(Abort::new(stop_signals.unwrap_or_default()));
    let session = Session::new(script, options, host, abort.clone());
    let session = Rc::new(RefCell::new(session));

    let lua = Lua::new();
    let outcome = prepare(&lua, &session, is_stoppable).and_then(|()| match source {
        Some(source) => run_source(&lua, &session, &path, source.as_bytes()),
        None => run_file(&lua, &session, &path),
    });
    let mut failure = outcome.err().map(|error| describe(&error));
    failure.take_if(|message| message.contains(ABORT));
    library::close(lua);

    let mut session = session.borrow_mut();
    if let Err(fault) = session.layers.workspace_mut() {
        failure.get_or_insert(fault.to_string());
    }
    let final_message = std::mem::take(&mut session.final_message);
    if !final_message.is_empty() {
        session.host.tell(Tone::Error, &final_message);
    }
    session.host.script_ended();
    let ending = match failure {
        Some(message) => Ending::Failed(message),
        None if abort.is_stopped() => Ending::Stopped,
        None => Ending::Finished(abort.status().unwrap_or(0)),
    };
    (session.layers.peek().clone(), ending)
}

fn prepare(lua: &Lua, session: &Shared, is_stoppable: bool) -> mlua::Result<()> {
    let golly = api::golly(lua, session)?;
    golly.set(
        "open",
        opening_scripts_too(lua, session, golly.get("open")?)?,
    )?;
    library::install(lua, session, golly, is_stoppable)?;
    lua.globals().set("petri", api::petri(lua, session)?)?;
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
    lua.create_function(move |lua, name: Text| {
        let path = session.borrow().folder.join(&*name);
        if crate::storage::open::is_script(&path) {
            run_file(lua, &session, &path)
        } else {
            open_pattern.call(name.0)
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
