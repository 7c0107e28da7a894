//! This file reads the pattern that a subcommand is given, from a file or from standard input.

use std::path::Path;

use petri::{Alternative, Cause, Control, Hints, Reading, Seed};

use super::output::Destination;
use super::{Failure, output};
use crate::storage::atomic;
use crate::storage::open::{self, OpenError};
use crate::storage::wording::display_path;

const WAY_OUT: &str = "; --lines, --as and --alive say how to read a grid or a list";

pub struct PatternFile<'a> {
    pub path: &'a Path,
    pub hints: Hints,
    /// Whether the subcommand has the flags that ask for another reading, so that they can be
    /// offered.
    pub has_reading_flags: bool,
}

/// Returns what messages call the input at `path`.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "<stdin>".to_owned()
    } else {
        display_path(path)
    }
}

impl PatternFile<'_> {
    /// Reads the pattern, and prints a note for each guess or loss. It fails if `output` is this
    /// very file and something in it was not read, since that part would be lost.
    pub fn load(&self, output: Option<&Path>) -> Result<(Seed, Destination), Failure> {
        let reading = self.read()?;
        match output.filter(|output| self.came_from(output, &reading)) {
            Some(output) if reading.is_partial => Err(Failure::Message(format!(
                "{}: not replaced, since that would lose what was left out on reading it; give -o another name",
                display_path(output)
            ))),
            Some(_) => Ok((reading.seed, Destination::Input)),
            None => Ok((reading.seed, Destination::Elsewhere)),
        }
    }

    fn came_from(&self, path: &Path, reading: &Reading) -> bool {
        if !path.is_file() || atomic::is_stream(path) {
            false
        } else if self.path == "-" || atomic::is_stream(self.path) {
            // A pipe does not tell where its bytes came from, so the file's content is compared
            // instead.
            open::open(path, &self.hints, &Control::new()).is_ok_and(|held| held == *reading)
        } else {
            is_same_file(path, self.path)
        }
    }

    fn read(&self) -> Result<Reading, Failure> {
        let name = name_of(self.path);
        let reading = output::with_progress("reading", |control| {
            if self.path == "-" {
                open::read(std::io::stdin(), 0, &self.hints, control)
            } else {
                open::open(self.path, &self.hints, control)
            }
        });
        let reading = reading.map_err(|error| {
            let advice = advice_for(&error).filter(|_| self.has_reading_flags);
            Failure::Message(error.in_file(&name) + &advice.unwrap_or_default())
        })?;
        let offers = offers(&reading.alternatives)
            .filter(|_| self.has_reading_flags && !reading.notes.is_empty());
        for note in reading.notes.iter().chain(&offers) {
            output::note(&name, note);
        }
        Ok(reading)
    }
}

/// Whether both paths lead to one file. Inodes are compared, since a hard link gives a file two
/// names.
#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    identity(a) == identity(b)
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().ok() == b.canonicalize().ok()
}

/// Returns the flags that may get past the error, as text to follow the library's message.
fn advice_for(error: &OpenError) -> Option<String> {
    if matches!(error, OpenError::Content(error) if *error.cause() == Cause::NothingToWrap) {
        return Some("; give one, as in --board 20x20".to_owned());
    }
    let may_help = matches!(error, OpenError::Content(error) if error.hints_may_help());
    let offers = offers(error.alternatives()).map(|offers| format!("; {offers}"));
    offers.or(may_help.then(|| WAY_OUT.to_owned()))
}

/// Lists the other readings as flags, as in "other readings: --wrap (wrapping edges)".
fn offers(alternatives: &[Alternative]) -> Option<String> {
    let offer = |other: &Alternative| match &*other.flags {
        "" => None,
        flags if flags.starts_with("--member") => Some(flags.to_owned()),
        flags => Some(format!("{flags} ({})", other.label)),
    };
    const MOST: usize = 50;
    let mut offers: Vec<String> = alternatives.iter().filter_map(offer).collect();
    if offers.len() > MOST {
        let more = offers.split_off(MOST).len();
        offers.push(format!("and {more} more"));
    }
    (!offers.is_empty()).then(|| format!("other readings: {}", offers.join(", ")))
}
