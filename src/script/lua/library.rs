//! Adapting Lua's standard library for scripts. `prelude.lua` and `stopping.lua` wrap its
//! functions, and call back to the native functions that are defined here.

use std::path::PathBuf;

use mlua::{Function, Lua, LuaString, Table, Value};

use super::binding;
use super::errors::{PRELUDE, describe};
use crate::script::Tone;
use crate::script::api::Api;
use crate::script::fault::{ABORT, Fault};
use crate::script::session::{Session, Shared};
use crate::script::value::Text;
use crate::storage::wording::{display_path, plain_cause};

/// Modules that come with Golly.
const GOLLYS_MODULES: [&str; 2] = ["gplus", "oplus"];

/// The name in Lua's registry of the function that `stopping.lua` returns.
const LAST_FINALIZERS: &str = "petri.finalize";

/// Adapts the standard library. `golly` is the table of calls of which `golly()` returns copies.
pub fn install(lua: &Lua, session: &Shared, golly: Table, is_stoppable: bool) -> mlua::Result<()> {
    let native = binding::table(lua, session, natives(), "")?;
    // These two take Lua's strings as they are, since paths and output need not be UTF-8.
    let shared = session.clone();
    let resolve = move |_: &Lua, path: PathBuf| Ok(shared.borrow().folder.join(path));
    native.set("resolve", lua.create_function(resolve)?)?;
    let shared = session.clone();
    let print = move |_: &Lua, text: LuaString| {
        print(&mut shared.borrow_mut(), &text.as_bytes()).map_err(mlua::Error::runtime)
    };
    native.set("print", lua.create_function(print)?)?;
    let describe = |_: &Lua, problem: Value| Ok(problem.as_error().map(describe));
    native.set("describe", lua.create_function(describe)?)?;
    let metatable = |_: &Lua, table: Table| Ok(table.metatable());
    native.set("metatable", lua.create_function(metatable)?)?;
    native.set("abort", ABORT)?;
    native.set("golly", golly)?;
    lua.register_module("debug", debug(lua)?)?;
    let debug: Table = lua.load("return require 'debug'").eval()?;
    lua.globals().set("debug", debug)?;
    let chunk = |source: &'static str| lua.load(source).set_name(format!("={PRELUDE}"));
    if is_stoppable {
        let finalize: Function = chunk(include_str!("stopping.lua")).call(&native)?;
        lua.set_named_registry_value(LAST_FINALIZERS, finalize)?;
    }
    chunk(include_str!("prelude.lua")).call(native)
}

fn natives() -> Api {
    let mut native = Api::default();
    native.add_unguarded("must_end", |session, ()| Ok(session.abort.is_final()));
    native.add_unguarded("is_stopped", |session, ()| Ok(session.abort.is_stopped()));
    native.add_unguarded("exit", |session, status: i64| {
        session.abort.exit(status as i32);
        session.end::<()>()
    });
    native.add_unguarded("in_folder", |session, command: Text| {
        let folder = session.folder.to_string_lossy();
        Ok(if cfg!(windows) {
            format!("cd /d \"{folder}\" && {}", command.0)
        } else {
            let folder = folder.replace('\'', r"'\''");
            format!("cd '{folder}' || exit\n{}", command.0)
        })
    });
    native.add_unguarded("complain", |session, text: Text| {
        session.host.tell(Tone::Error, text.trim_end());
        Ok(())
    });
    native.add_unguarded("flush", |session, ()| {
        session.host.flush();
        Ok(())
    });
    native.add_unguarded("explain_missing", explain_missing);
    native
}

fn print(session: &mut Session, bytes: &[u8]) -> Result<(), Fault> {
    match session.host.print(bytes) {
        Ok(()) => Ok(()),
        // The reader of the output has gone, so the script ends quietly.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            session.abort.exit(0);
            session.end()
        }
        Err(error) => Err(Fault::Refused(plain_cause(&error))),
    }
}

/// Runs the script's last finalizers, and closes the files that it has left open.
pub fn close(lua: Lua) {
    if let Ok(finalize) = lua.named_registry_value::<Function>(LAST_FINALIZERS) {
        // Lua itself passes over an error in a finalizer.
        let _ = finalize.call::<()>(());
    }
}

/// Returns the folders in which `require` looks, in order.
fn module_folders(session: &Session) -> impl Iterator<Item = PathBuf> {
    let gollys = session.folders.gollys_scripts();
    let data = session.folders.data.clone();
    [Some(session.folder.clone()), gollys, Some(data)]
        .into_iter()
        .flatten()
}

/// Returns the value for `package.path`.
pub fn module_path(session: &Session) -> String {
    let templates = module_folders(session)
        .flat_map(|folder| [folder.join("?.lua"), folder.join("?").join("init.lua")]);
    let templates: Vec<String> = templates.map(|path| path.display().to_string()).collect();
    templates.join(";")
}

/// Explains how to get one of Golly's modules that is not installed. If `require` fails, Lua puts
/// this text ahead of the paths that it tried.
fn explain_missing(session: &mut Session, module: Text) -> Result<Option<String>, Fault> {
    let package = module.split('.').next().unwrap_or_default();
    let is_missing = GOLLYS_MODULES.contains(&package)
        && !module_folders(session).any(|folder| folder.join(package).is_dir());
    Ok(is_missing.then(|| {
        format!(
            "{package} comes with Golly: install that, or copy its folder Scripts/Lua/{package} \
             beside the script or into {}",
            display_path(&session.folders.data)
        )
    }))
}

/// Builds the read-only part of the `debug` library. The rest could corrupt the program, or remove
/// the hook by which a script is stopped.
fn debug(lua: &Lua) -> mlua::Result<Table> {
    let debug = lua.create_table()?;
    let traceback = |lua: &Lua, (message, level): (Value, Option<usize>)| {
        let text = match &message {
            Value::Nil => None,
            Value::String(text) => Some(text.to_string_lossy()),
            _ => return Ok(message),
        };
        let traceback = lua.traceback(text.as_deref(), level.unwrap_or(1))?;
        Ok(Value::String(traceback))
    };
    debug.set("traceback", lua.create_function(traceback)?)?;
    debug.set("getinfo", lua.create_function(function_info)?)?;
    Ok(debug)
}

/// Implements `debug.getinfo`, whose subject is a function or a level of the stack.
fn function_info(lua: &Lua, subject: Value) -> mlua::Result<Option<Table>> {
    let (function, name, line): (Function, _, _) = match subject {
        Value::Function(function) => (function, None, None),
        level => {
            let frame = lua.inspect_stack(lua.unpack(level)?, |frame| {
                let name = frame.names().name.map(String::from);
                (frame.function(), name, frame.current_line())
            });
            let Some(frame) = frame else {
                return Ok(None);
            };
            frame
        }
    };
    let line_number = |line: Option<usize>| line.map_or(-1, |line| line as i64);
    let (info, table) = (function.info(), lua.create_table()?);
    table.set("func", function)?;
    table.set("name", name)?;
    table.set("what", info.what)?;
    table.set("source", info.source)?;
    table.set("short_src", info.short_src)?;
    table.set("currentline", line_number(line))?;
    table.set("linedefined", line_number(info.line_defined))?;
    table.set("lastlinedefined", line_number(info.last_line_defined))?;
    Ok(Some(table))
}
