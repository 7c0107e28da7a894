//! `petri search` runs random soups and counts what they leave, or merges the hauls of earlier
//! searches.
//!
//! `progress` reports on a search as it runs, and `table` prints the finished haul.

mod progress;
mod table;

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use petri::internal::{Coverage, Haul, MergeError, Search};
use petri::{Control, Options};

use super::soup::SoupKind;
use super::{Failure, machine, output};
use crate::storage::haul::Pace;
use crate::storage::{atomic, haul, wording};
use crate::text::{NumberError, counted, parse_within};
use progress::Progress;

const EXAMPLES: &str = "\
Examples:
  petri search                                   10,000 soups of Life
  petri search --rule B36/S23 --symmetry D4_+1
  petri search --root k_mine --soups 1e8 -o haul.json
                                                 saved as it goes; run it again to carry on
  petri search --merge part-*.json -o all.json";

/// The limit on `--first` and on `--soups`, which lets the two be added without overflow.
const MOST_SOUPS: u64 = u64::MAX / 2;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    kind: SoupKind,
    /// A soup's ID is this text and then its number. Choose your own for soups that nobody has seen
    #[arg(long, value_name = "TEXT", default_value = "k_petri", value_parser = parse_root)]
    root: String,
    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = parse_soups)]
    first: u64,
    /// How many soups, as in 500, 1_000_000 or 1e9
    #[arg(long, value_name = "N", default_value = "10000", value_parser = parse_soups)]
    soups: u64,
    /// Save the results here during the search. If the file already has results, add to them
    #[arg(short, long, value_name = "HAUL.json")]
    output: Option<PathBuf>,
    /// Add up these saved searches instead of searching
    #[arg(long, value_name = "HAUL.json", num_args = 1.., conflicts_with_all = ["rule", "rules", "symmetry", "root", "first", "soups"])]
    merge: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = machine::parse_positive)]
    threads: Option<NonZeroUsize>,
}

fn parse_soups(text: &str) -> Result<u64, NumberError> {
    parse_within(text, 0..=MOST_SOUPS)
}

fn parse_root(text: &str) -> Result<String, &'static str> {
    let root = haul::is_printable(text).then(|| text.to_owned());
    root.ok_or("expected text without control characters")
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Message(format!("{}: {cause}", wording::display_path(path)))
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let control = Control::new();
    let haul = if arguments.merge.is_empty() {
        search(&arguments, &control)?
    } else {
        merge(&arguments.merge, arguments.output.as_deref())?
    };
    if let Some(path) = &arguments.output {
        output::save(path, &haul::encode(&haul))?;
    }
    if arguments.json {
        output::print(&haul::encode(&haul))?;
    } else {
        table::print(&haul)?;
    }
    if control.is_cancelled() {
        let advice = match &arguments.output {
            Some(_) => "the same command carries on from there",
            None => "with -o FILE, a search can be carried on",
        };
        let soups = counted(haul.searched.soups(), "soup");
        output::remark(&format!("petri: stopped after {soups}; {advice}"));
        return Err(Failure::Interrupted);
    }
    Ok(())
}

/// Reads the haul in the output file, if there is one. A file that holds anything else is refused,
/// since it would be overwritten.
fn saved_haul(path: &Path) -> Result<Option<Haul>, Failure> {
    if atomic::is_stream(path) || !path.metadata().is_ok_and(|file| file.len() > 0) {
        return Ok(None);
    }
    let refusal = |error| failure(path, format!("{error}; it is left as it is"));
    haul::read(path).map(Some).map_err(refusal)
}

fn search(arguments: &Arguments, control: &Control) -> Result<Haul, Failure> {
    let rule = arguments.kind.rule();
    let search = Search::new(&rule, arguments.kind.symmetry, &arguments.root)
        .map_err(|error| Failure::Message(format!("{rule}: {error}")))?;
    let wanted = arguments.first..arguments.first + arguments.soups;
    let file = (arguments.output.as_deref()).filter(|path| !atomic::is_stream(path));
    let (mut haul, missing) = match file {
        Some(path) => resume(&search, wanted, path)?,
        None => (search.blank_haul(), vec![wanted]),
    };
    // If no handler can be set, Ctrl+C kills the process, and the haul that was last saved
    // survives.
    let interrupted = control.clone();
    let _ = ctrlc::set_handler(move || interrupted.cancel());
    let mut pace = Pace::default();
    let mut save_if_due = |haul: &Haul| {
        let save = |path| pace.save_if_due(|| output::save(path, &haul::encode(haul)));
        file.and_then(save).unwrap_or(Ok(()))
    };
    let mut saved = save_if_due(&haul);
    let mut progress = Progress::new(&haul, &missing);
    let mut options = Options::default();
    if let Some(threads) = arguments.threads {
        options = options.threads(threads);
    }
    if saved.is_ok() {
        search.run(missing, &options, control, |part| {
            progress.announce(&part, &haul);
            haul.merge(part).expect("only missing soups are searched");
            progress.show(&haul);
            if saved.is_ok() {
                saved = save_if_due(&haul).inspect_err(|_| control.cancel());
            }
        });
    }
    saved.map(|()| haul)
}

/// Returns the haul that is saved at `path`, and the ranges of wanted soups that it still lacks.
fn resume(
    search: &Search,
    wanted: Range<u64>,
    path: &Path,
) -> Result<(Haul, Vec<Range<u64>>), Failure> {
    let mut haul = search.blank_haul();
    let Some(saved) = saved_haul(path)? else {
        return Ok((haul, vec![wanted]));
    };
    let refusal = |error| failure(path, format!("cannot carry on from this haul: {error}"));
    haul.merge(saved).map_err(refusal)?;
    // Reading the haul could not merge these kinds if the rule's file is in a folder given by
    // `--rules`.
    haul.merge_turned_kinds(search.rule());
    let missing = haul.searched.missing(search.root(), wanted);
    let mut planned = Coverage::default();
    for range in &missing {
        planned.add(search.root(), range.clone());
    }
    if let Some(soup) = haul.searched.shared_soup(&planned) {
        return Err(refusal(MergeError::Overlap(soup)));
    }
    let note = format!(
        "it has {} already, and {} will be added",
        counted(haul.searched.soups(), "soup"),
        counted(planned.soups(), "soup")
    );
    output::note(&wording::display_path(path), &note);
    Ok((haul, missing))
}

fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<Haul, Failure> {
    let read = |path: &Path| haul::read(path).map_err(|error| failure(path, error));
    let mut sum = read(&paths[0])?;
    for path in &paths[1..] {
        let refusal = |error| failure(path, format!("cannot be added: {error}"));
        sum.merge(read(path)?).map_err(refusal)?;
    }
    if let Some(path) = output
        && let Some(old) = saved_haul(path)?
    {
        let is_alike = old.rule == sum.rule && old.symmetry == sum.symmetry;
        let is_kept = |(root, range)| sum.searched.missing(root, range).is_empty();
        if !is_alike || !old.searched.ranges().all(is_kept) {
            let cause = "not replaced, since it has soups that the sum lacks; list it too, or give -o another name";
            return Err(failure(path, cause));
        }
    }
    Ok(sum)
}
