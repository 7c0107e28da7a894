//! This file prints to the terminal, shows progress, and saves the files that subcommands write.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use petri::{Control, Loss, Seed};

use super::Failure;
use crate::storage::atomic;
use crate::storage::save::{self, Save, SaveError};
use crate::storage::wording::{display_path, plain_cause};
use crate::text::describe_losses;

/// The exit status after Ctrl+C.
pub const INTERRUPTED: u8 = 130;

pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)
        .and_then(|()| out.flush())
        .map_err(|error| write_failure("<stdout>", &error))
}

pub fn print_line(line: impl std::fmt::Display) -> Result<(), Failure> {
    print(format!("{line}\n").as_bytes())
}

/// Prints a line on standard error. Unlike `eprintln!`, it does not panic if the stream is closed.
pub fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn note(file: &str, note: &str) {
    remark(&format!("{file}: note: {note}"));
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    uninterrupted(path, || atomic::write(path, bytes))
}

/// Calls `write`, and makes Ctrl+C wait until it is done, so that not even a temporary file is left
/// behind.
fn uninterrupted(path: &Path, write: impl FnOnce() -> io::Result<()>) -> Result<(), Failure> {
    static WRITING: Mutex<()> = Mutex::new(());
    // Ctrl+C does not wait for a pipe, which may block for ever and has no temporary file.
    let _writing = (!atomic::is_stream(path)).then(|| WRITING.lock());
    // If no handler can be set, the old file is still safe.
    let _ = ctrlc::set_handler(|| {
        let _finished = WRITING.lock();
        std::process::exit(INTERRUPTED.into());
    });
    write().map_err(|error| write_failure(&display_path(path), &error))
}

/// Returns a seed's bytes for printing, and prints a note on each loss that passes `matters`. The
/// messages call the seed `name`.
pub fn encode(
    seed: &Seed,
    name: &str,
    matters: impl Fn(&Loss) -> bool,
) -> Result<Vec<u8>, Failure> {
    let mut save = Save::for_stream(seed).map_err(|error| save_failure(name, &error))?;
    save.losses.retain(matters);
    report(&save, seed, name);
    Ok(save.bytes)
}

/// Refuses a file name that is not fit for a pattern, so that the user learns of it before a long
/// run.
pub fn check_name(path: &Path) -> Result<(), Failure> {
    save::check_name(path).map_err(|error| save_failure(&display_path(path), &error))
}

/// Whether a subcommand's output is the very file that it read.
#[derive(Clone, Copy, PartialEq)]
pub enum Destination {
    Input,
    Elsewhere,
}

/// Saves a seed in its style, and prints a note on whatever the style cannot hold.
pub fn save_seed(path: &Path, seed: &Seed) -> Result<(), Failure> {
    save_seed_to(Destination::Elsewhere, path, seed)
}

/// Does what [`save_seed`] does, but refuses to replace the input with a file that would hold
/// another pattern.
pub fn save_seed_to(destination: Destination, path: &Path, seed: &Seed) -> Result<(), Failure> {
    let name = display_path(path);
    let save = Save::for_file(seed, path).map_err(|error| save_failure(&name, &error))?;
    if destination == Destination::Input
        && let Some(losses) = describe_losses(seed.style.format(), &save.essential_losses())
    {
        return Err(Failure::Message(format!(
            "{name}: not replaced, since {losses}; give -o another name"
        )));
    }
    uninterrupted(path, || save.write(path))?;
    report(&save, seed, &name);
    Ok(())
}

fn report(save: &Save, seed: &Seed, name: &str) {
    let losses = describe_losses(seed.style.format(), &save.losses);
    for line in losses.into_iter().chain(save.notes()) {
        note(name, &line);
    }
}

fn save_failure(name: &str, error: &SaveError) -> Failure {
    Failure::Message(format!("{name}: {error}"))
}

fn write_failure(name: &str, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Message(format!("{name}: {}", plain_cause(error))),
    }
}

/// Calls `work`, and shows a progress bar if it turns out to be long and standard error is a
/// terminal.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&Control) -> T) -> T {
    const STEPS: f32 = 1000.0;
    let control = Control::new();
    if !io::stderr().is_terminal() {
        return work(&control);
    }
    let (running, ended) = mpsc::channel::<()>();
    let watched = control.clone();
    let watch = move || {
        let goes_on = |milliseconds| {
            ended.recv_timeout(Duration::from_millis(milliseconds))
                == Err(mpsc::RecvTimeoutError::Timeout)
        };
        if goes_on(500) {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {elapsed}")
                .expect("the template is valid");
            let bar = ProgressBar::new(STEPS as u64)
                .with_style(style)
                .with_message(label)
                .with_elapsed(Duration::from_millis(500));
            while goes_on(100) {
                bar.set_position((watched.progress() * STEPS) as u64);
            }
            bar.finish_and_clear();
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(watch);
        let _running = running;
        work(&control)
    })
}
