//! The Python process: starting it, passing on its output, and seeing that it ends.
//!
//! The script's thread waits on the pipe of requests, so another thread watches the process. When
//! the user stops the script, that thread nudges the process, and kills it once the stop is forced.
//! A third pipe, the lifeline, carries nothing. The child ends as soon as it is closed, and so does
//! not outlive Petri however Petri ends.

use std::io::{self, PipeWriter, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::system;
use super::wire::Channel;
use crate::script::fault::{Fault, Result};
use crate::script::session::Session;
use crate::script::{Sink, StopSignals, Stream};
use crate::storage::wording::{display_path, plain_cause};

/// The first program is passed in the environment, since a launcher may not pass on many lines.
const START: &str = "import os; exec(compile(os.environ.pop('PETRI_START'), '<petri>', 'exec'))";
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);
/// How long the last output is waited for. A process that the script has started may hold the pipes
/// open for ever.
const LAST_OUTPUT: Duration = Duration::from_millis(200);

#[derive(Debug, thiserror::Error)]
enum StartError {
    #[error("{}", plain_cause(.0))]
    System(#[from] io::Error),
    #[error("it does not answer as Python 3.8 or later ({0})")]
    NotPython(String),
}

pub struct Python {
    pub channel: Channel,
    lifeline: Option<PipeWriter>,
    watcher: JoinHandle<io::Result<ExitStatus>>,
    /// Nothing is sent here. The channel closes when all output has been passed on.
    output_ended: Receiver<()>,
}

impl Python {
    /// Starts the interpreter that the user has named, or else the first usual one that answers.
    pub fn start(session: &mut Session, modules: &str) -> Result<Self> {
        session.host.flush();
        let started = match &session.python {
            Some(program) => Self::start_as(program, session, modules).map_err(|cause| {
                format!("{} cannot run the script: {cause}", display_path(program))
            }),
            None => system::usual_programs()
                .into_iter()
                .find_map(|program| Self::start_as(Path::new(program), session, modules).ok())
                .ok_or_else(|| {
                    "this script needs Python 3.8 or later: install it from python.org or as the \
                     package python3, or name it with --python or in the window's script settings"
                        .to_owned()
                }),
        };
        started.map_err(|message| match session.abort.refuses_calls() {
            true => Fault::Abort,
            false => Fault::Refused(message),
        })
    }

    fn start_as(
        program: &Path,
        session: &Session,
        modules: &str,
    ) -> std::result::Result<Self, StartError> {
        let (replies, to_child) = io::pipe()?;
        let (from_child, requests) = io::pipe()?;
        let (lifelines_end, lifeline) = io::pipe()?;
        let mut command = Command::new(expand_home(program));
        // These flags pass output on at once, and keep __pycache__ out of the user's folders.
        command.args(["-u", "-B", "-c", START]);
        command.env("PETRI_START", include_str!("modules/start.py"));
        let sink = session.host.sink();
        if sink.is_some() {
            command.env("PYTHONIOENCODING", "utf-8:backslashreplace");
            command.stdin(Stdio::null());
            command.stdout(Stdio::piped()).stderr(Stdio::piped());
        }
        let signals = session.abort.stop_signals().cloned();
        let ends = (replies, requests, lifelines_end);
        let (mut child, kept_ends) = system::spawn(&mut command, ends, signals.is_some())?;

        let (output_goes_on, output_ended) = channel();
        if let (Some(sink), Some(output), Some(errors)) =
            (sink, child.stdout.take(), child.stderr.take())
        {
            pass_on(output, Stream::Output, sink.clone(), output_goes_on.clone());
            pass_on(errors, Stream::Errors, sink, output_goes_on);
        }
        let watcher = thread::spawn(move || {
            let _kept_ends = kept_ends;
            match signals {
                Some(signals) => watch(child, &signals),
                None => child.wait(),
            }
        });
        let mut python = Self {
            channel: Channel::new(from_child, to_child),
            lifeline: Some(lifeline),
            watcher,
            output_ended,
        };
        match python.channel.greet(modules) {
            Ok(()) => Ok(python),
            Err(_) => Err(StartError::NotPython(python.abandon())),
        }
    }

    /// Waits for the process to end, and returns in words how it did.
    pub fn wait(self) -> String {
        drop(self.channel);
        let status = self.watcher.join().expect("watching does not panic");
        let _ = self.output_ended.recv_timeout(LAST_OUTPUT);
        status.map_or_else(|error| plain_cause(&error), |status| status.to_string())
    }

    /// Ends a process that can no longer be talked to.
    pub fn abandon(mut self) -> String {
        self.lifeline = None;
        self.wait()
    }
}

/// No shell has seen a path that was typed in the window, so a leading `~` is expanded here.
fn expand_home(program: &Path) -> PathBuf {
    let in_home = program.strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or(program.to_owned(), |(rest, home)| home.join(rest))
}

fn watch(mut child: Child, signals: &StopSignals) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = child.try_wait()? {
            // A script that ends by itself may have meant to leave a program open, such as a
            // viewer.
            if signals.stop.is_cancelled() || status.code().is_none() {
                system::kill_with_descendants(&mut child);
            }
            return Ok(status);
        }
        if signals.force.is_cancelled() {
            system::kill_with_descendants(&mut child);
        } else if signals.stop.is_cancelled() {
            system::nudge(&child);
        }
        thread::sleep(BETWEEN_LOOKS);
    }
}

/// Passes a pipe's text to the sink, on a thread that holds `goes_on` until the pipe closes.
fn pass_on(mut pipe: impl Read + Send + 'static, stream: Stream, sink: Sink, goes_on: Sender<()>) {
    const BYTES: usize = 1 << 14;
    thread::spawn(move || {
        let _goes_on = goes_on;
        // A character may be split between two reads, and the decoder keeps its first part.
        let mut decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
        let (mut bytes, mut text) = ([0; BYTES], String::with_capacity(4 * BYTES));
        while let Ok(count @ 1..) = pipe.read(&mut bytes) {
            text.clear();
            let _ = decoder.decode_to_string(&bytes[..count], &mut text, false);
            sink(stream, &text);
        }
    });
}
