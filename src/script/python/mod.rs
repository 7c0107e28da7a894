//! Running a script with the user's own Python 3, as a child process.
//!
//! Petri links no Python. `process` starts the interpreter and watches it, and the Python code in
//! `modules` is sent to it through a pipe. That code makes its functions from the same table of
//! calls that Lua has, and each call is then one request and one reply, in the form of `wire`. A
//! round trip takes far longer than a call about one cell, so the child queues the cells that it
//! sets and keeps the squares that it reads. `natives` has the calls that it needs for this.

mod natives;
mod process;
mod system;
mod wire;

use std::io;
use std::path::Path;

use super::api::{self, Call};
use super::fault::{Fault, Result};
use super::session::{Runner, Session, Shared};
use super::value::{Answer, Kind, Value};
use crate::storage::open::script_language;
use crate::storage::wording::{display_path, plain_cause};
use natives::{LastWord, SharedLastWord};
use process::Python;
use wire::{Outcome, Request};

macro_rules! modules {
    ($($file:literal),*) => {
        concat!($($file, "\0", include_str!(concat!("modules/", $file)), "\0"),*)
    };
}

/// The file name and the source of each of Petri's Python modules, each followed by a zero byte.
const MODULES: &str = modules!(
    "_petri/__init__.py",
    "_petri/calls.py",
    "_petri/cells.py",
    "_petri/errors.py",
    "_petri/link.py",
    "_petri/running.py",
    "glife/__init__.py",
    "glife/base.py",
    "glife/text.py",
    "golly.py",
    "petri.py"
);

/// Runs a script in a Python of its own. `source` is its text, if it is not to be read from `path`.
pub fn run(session: &Shared, path: &Path, source: Option<&str>, run_other: Runner) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let is_there = match source {
        Some(_) => std::fs::create_dir_all(folder),
        None => std::fs::metadata(path).map(drop),
    };
    is_there.map_err(|error| {
        Fault::Refused(format!("{}: {}", display_path(path), plain_cause(&error)))
    })?;
    let last_word = SharedLastWord::default();
    let modules = [
        ("native", natives::all(&last_word).calls),
        ("golly", api::golly().calls),
        ("petri", api::petri().calls),
    ];
    let calls: Vec<(&str, Call)> = modules
        .into_iter()
        .flat_map(|(module, calls)| calls.into_iter().map(move |call| (module, call)))
        .collect();

    let mut python = Python::start(&mut session.borrow_mut(), MODULES)?;
    let outer_folder = std::mem::replace(&mut session.borrow_mut().folder, folder.to_owned());
    let briefing = briefing(&session.borrow(), &calls, path, source);
    let server = Server {
        session,
        calls,
        run_other,
    };
    let exit = match server.serve(&mut python, briefing) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => python.abandon(),
        _ => python.wait(),
    };

    let mut session = session.borrow_mut();
    session.folder = outer_folder;
    match last_word.take() {
        Some(LastWord::Finished) => Ok(()),
        Some(LastWord::Failed(message)) => Err(Fault::Refused(message)),
        Some(LastWord::Exited(status)) => {
            session.abort.exit(status);
            session.end()
        }
        Some(LastWord::Interrupted) => session.end(),
        None if session.abort.is_stopped() => session.end(),
        None => Err(Fault::Refused(format!(
            "Python ended in the middle of the script ({exit})"
        ))),
    }
}

/// Returns all that the child must know to begin. `running.main` unpacks it.
fn briefing(session: &Session, calls: &[(&str, Call)], path: &Path, source: Option<&str>) -> Value {
    let describe = |(module, call): &(&str, Call)| {
        let letters = call.parameters.iter().map(|parameter| {
            let letter = match parameter.kind {
                Kind::Flag => 'F',
                Kind::Whole => 'W',
                Kind::Real => 'R',
                Kind::Text => 'T',
                Kind::Numbers => 'N',
                Kind::Ignored => 'I',
            };
            match parameter.is_optional {
                true => letter.to_ascii_lowercase(),
                false => letter,
            }
        });
        (*module, call.name, String::from_iter(letters)).into_value()
    };
    Value::Several(vec![
        Value::List(calls.iter().map(describe).collect()),
        path.to_owned().into_value(),
        source.into_value(),
        session.folders.data.clone().into_value(),
        session.folders.gollys_python().into_value(),
        session.abort.stop_signals().is_some().into_value(),
    ])
}

struct Server<'a> {
    session: &'a Shared,
    /// Every call, with the name of its module. A request names a call by its index here.
    calls: Vec<(&'a str, Call)>,
    run_other: Runner,
}

impl Server<'_> {
    /// Answers the child's requests until its pipe is closed, which is the error that ends this.
    fn serve(&self, python: &mut Python, briefing: Value) -> io::Result<()> {
        let max_bytes = self.session.borrow().memory_share();
        let mut reply = (Outcome::Returned, briefing);
        loop {
            python.channel.reply(reply.0, &reply.1)?;
            let outcome = self.answer(python.channel.request(max_bytes)?);
            let abort = &self.session.borrow().abort;
            reply = match (outcome, abort.status()) {
                (Ok(value), _) => (Outcome::Returned, value),
                (Err(Fault::Abort), Some(status)) => (Outcome::Exited, status.into_value()),
                (Err(Fault::Abort), None) => (Outcome::Interrupted, Value::Nothing),
                (Err(fault), _) => (Outcome::Refused, fault.to_string().into_value()),
            };
            // A Python script that catches the interruption can go on making calls.
            abort.resume();
        }
    }

    fn answer(&self, request: Request) -> Result<Value> {
        let mut session = self.session.borrow_mut();
        for cell in request.queued_cells.chunks_exact(3) {
            api::set_cell(&mut session, (cell[0], cell[1], cell[2]))?;
        }
        let (_, call) = self
            .calls
            .get(request.call)
            .ok_or(Fault::Lacking("such call"))?;
        let mut arguments = request.arguments.ok_or(Fault::OutOfMemory)?;
        if let ("open", [Value::Text(name), ..]) = (call.name, &arguments[..])
            && script_language(Path::new(name)).is_some()
        {
            let path = session.folder.join(name);
            drop(session);
            let outcome = (self.run_other)(self.session, &path, None);
            self.session.borrow_mut().host.flush();
            return outcome.map(|()| Value::Nothing);
        }
        call.run(&mut session, &mut arguments)
    }
}
