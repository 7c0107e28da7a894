//! This file holds the flags that subcommands share: which file to read, how to read it, and what
//! to run it with.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use petri::internal::{RuleSet, Shape, sanitize};
use petri::{
    Analyst, BigInt, Board, Edges, EngineKind, Hints, Options, PairOrder, Rule, RuleError, Seed,
    Snapshot, Universe,
};

use super::machine::{Machine, parse_positive};
use super::output::Destination;
use super::pattern_file::{PatternFile, name_of};
use super::{Failure, output};
use crate::storage::rules;
use crate::text::{grouped, parse_within, split_pair};

#[derive(Args)]
pub struct Input {
    /// A pattern file in any format, or - for standard input
    file: PathBuf,
    /// The pattern to take from a zip that holds several
    #[arg(long, value_name = "NAME")]
    member: Option<String>,

    /// Override the file's rule, as in B36/S23, 345/2/4, HighLife or WireWorld
    #[arg(long, help_heading = "Rule and board")]
    rule: Option<String>,
    /// Look for rule files here first; then beside the pattern, in Petri's own folder and in Golly's
    #[arg(long, value_name = "DIR", value_parser = parse_folder, help_heading = "Rule and board")]
    rules: Vec<PathBuf>,
    /// Read a History, Super or Investigator file as its live cells, under the plain rule
    #[arg(long, overrides_with_all = ["keep_marks", "drop_marks"], help_heading = "Rule and board")]
    drop_marks: bool,
    /// Keep History's marks, which is the default. It cancels an earlier --drop-marks
    #[arg(long, overrides_with_all = ["keep_marks", "drop_marks"], help_heading = "Rule and board")]
    keep_marks: bool,
    /// Run on a board of this size, with dead edges unless --wrap is given; `none` removes the board
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_board, help_heading = "Rule and board")]
    board: Option<BoardChoice>,
    /// Join the board's opposite edges
    #[arg(long, help_heading = "Rule and board")]
    wrap: bool,

    /// Whether a list gives the row and then the column, or x and then y
    #[arg(long, help_heading = "Reading lists and grids")]
    order: Option<Order>,
    /// Whether a list counts rows and columns from 0 or from 1
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1), help_heading = "Reading lists and grids")]
    from: Option<u8>,
    /// Take a list's first pair as a cell, even if it looks like a size
    #[arg(long, help_heading = "Reading lists and grids")]
    no_size: bool,
    /// The symbol of a live cell in a grid; for a picture, dark or light
    #[arg(
        long,
        value_name = "SYMBOL",
        allow_hyphen_values = true,
        help_heading = "Reading lists and grids"
    )]
    alive: Option<String>,
    /// Read only these lines, as in 3-22 or 3-
    #[arg(long, value_name = "A-B", value_parser = parse_range, help_heading = "Reading lists and grids")]
    lines: Option<RangeInclusive<usize>>,
    /// Read the text in this layout, without guessing
    #[arg(
        long = "as",
        value_name = "SHAPE",
        help_heading = "Reading lists and grids"
    )]
    shape: Option<ShapeChoice>,
    /// With --as, read only these characters of each line
    #[arg(long, value_name = "A-B", requires = "shape", value_parser = parse_range, help_heading = "Reading lists and grids")]
    characters: Option<RangeInclusive<usize>>,
    /// The width of one cell in a picture, in pixels
    #[arg(long, value_name = "N", value_parser = parse_positive, help_heading = "Reading lists and grids")]
    cell_pixels: Option<NonZeroUsize>,

    /// The algorithm to use. It changes the speed, and never the result
    #[arg(long, default_value = "auto", help_heading = "Machine")]
    engine: Engine,
    #[command(flatten)]
    machine: Machine,
}

/// The arguments of a subcommand that analyses.
#[derive(Args)]
pub struct AnalysisArguments {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Give up on a pattern after about this many seconds. For `vary`, that is on each variant
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = |text: &str| parse_within(text, 1..=u64::MAX))]
    seconds: u64,
    #[command(flatten)]
    pub input: Input,
}

impl AnalysisArguments {
    pub fn analyst(&self) -> Analyst {
        Analyst::new(self.input.options(), Duration::from_secs(self.seconds))
    }
}

#[derive(Clone)]
struct BoardChoice(Option<Board>);

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    RowColumn,
    #[value(name = "x-y")]
    Xy,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShapeChoice {
    /// A grid with a cell for each character; all but the live symbol are dead
    Characters,
    /// A grid with a cell for each word or field
    Words,
    /// Pairs of numbers, whatever stands between them
    List,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    Auto,
    Tiles,
    Hashlife,
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    const MALFORMED: &str = "expected a range that counts from 1, such as 3-22 or 3-";
    let (first, last) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    let end = |text: &str, open: usize| match text.trim() {
        "" => Ok(open),
        number => parse_positive(number)
            .map(usize::from)
            .map_err(|_| MALFORMED),
    };
    let range = end(first, 1)?..=end(last, usize::MAX)?;
    if range.is_empty() {
        Err(MALFORMED)
    } else {
        Ok(range)
    }
}

pub fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("expected a folder that exists")
}

pub fn rule_folders(folders: &[PathBuf]) -> RuleSet {
    let add = |set: RuleSet, folder: &PathBuf| set.then(rules::Folder(folder.clone()));
    folders.iter().fold(RuleSet::default(), add)
}

/// Reads the value of `--rule`, and exits with a usage error if it is bad. Clap cannot check the
/// value itself, since a rule can be looked up only once the folders are known.
pub fn parse_rule(text: &str, folders: &RuleSet, pattern: Option<&Path>) -> Rule {
    let rule = rules::with_usual_places(folders, pattern).parse(text);
    rule.unwrap_or_else(|error| {
        let text = sanitize(text);
        let mut message = format!("invalid value '{text}' for '--rule <RULE>': {error}");
        if error == RuleError::UnknownName {
            let name = text.split(':').next().unwrap_or(&text);
            message += &format!("; {}", rules::advice_for_missing(name));
        }
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, message + "\n").exit()
    })
}

fn parse_board(text: &str) -> Result<BoardChoice, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(BoardChoice(None));
    }
    let malformed = |_| "expected a size such as 20x20, or none".to_owned();
    let (width, height) = match text.split_once(['x', 'X']) {
        Some(sides) => sides,
        None if text.contains(',') => split_pair(text).map_err(malformed)?,
        None => (text, text),
    };
    let side = |text| parse_within(text, 0..=u64::MAX).map_err(malformed);
    Ok(BoardChoice(Some(
        Board::new(side(width)?, side(height)?, Edges::Dead).map_err(|error| error.to_string())?,
    )))
}

impl Input {
    pub fn path(&self) -> &Path {
        &self.file
    }

    pub fn name(&self) -> String {
        name_of(&self.file)
    }

    pub fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name()))
    }

    pub fn options(&self) -> Options {
        self.machine.options().engine(match self.engine {
            Engine::Auto => None,
            Engine::Tiles => Some(EngineKind::Tiles),
            Engine::Hashlife => Some(EngineKind::HashLife),
        })
    }

    fn hints(&self) -> Hints {
        let mut hints = Hints::default();
        hints.rules = rule_folders(&self.rules);
        let given = self.rule.as_deref();
        hints.rule = given.map(|text| parse_rule(text, &hints.rules, Some(&self.file)));
        hints.keeps_marks = self.keep_marks || !self.drop_marks;
        hints.member = self.member.clone();
        hints.board = self.board.as_ref().map(|choice| choice.0);
        hints.wraps = self.wrap;
        hints.order = self.order.map(|order| match order {
            Order::RowColumn => PairOrder::RowColumn,
            Order::Xy => PairOrder::XY,
        });
        hints.counts_from_one = self.from.map(|first| first == 1);
        hints.has_no_size = self.no_size;
        hints.alive = self.alive.clone();
        hints.lines = self.lines.clone();
        hints.shape = self.shape.map(|shape| match shape {
            ShapeChoice::Characters => Shape::Characters,
            ShapeChoice::Words => Shape::Words,
            ShapeChoice::List => Shape::List,
        });
        hints.characters = self.characters.clone();
        hints.cell_pixels = self.cell_pixels;
        hints
    }

    /// Reads the file, and prints a note for each guess or loss.
    pub fn load(&self) -> Result<Seed, Failure> {
        Ok(self.load_to_write(None)?.0)
    }

    /// Reads another version of the pattern, with the same flags.
    pub fn load_other(&self, path: &Path) -> Result<Seed, Failure> {
        let file = PatternFile {
            path,
            hints: self.hints(),
            has_reading_flags: true,
        };
        Ok(file.load(None)?.0)
    }

    /// Does what [`load`](Self::load) does, for a subcommand that will write to `output`. It fails
    /// if writing there would lose a part of the input.
    pub fn load_to_write(&self, output: Option<&Path>) -> Result<(Seed, Destination), Failure> {
        let file = PatternFile {
            path: &self.file,
            hints: self.hints(),
            has_reading_flags: true,
        };
        let (seed, destination) = file.load(output)?;
        let name = self.name();
        if seed.snapshot.rule().has_b0() {
            let note = "under this rule empty space comes alive (B0), so whenever it is alive the grid is shown inverted";
            output::note(&name, note);
        }
        if self.engine == Engine::Hashlife && !EngineKind::HashLife.supports(seed.snapshot.rule()) {
            output::note(
                &name,
                "HashLife runs only rules of range 1 on the unbounded plane, so tiles were used",
            );
        }
        Ok((seed, destination))
    }

    /// Reads another file for its cells. Of the flags, only the rule and its folders apply to it.
    pub fn load_part(&self, path: &Path) -> Result<Seed, Failure> {
        let (own, mut hints) = (self.hints(), Hints::default());
        (hints.rules, hints.rule) = (own.rules, own.rule.map(|rule| rule.on(None)));
        let file = PatternFile {
            path,
            hints,
            has_reading_flags: false,
        };
        Ok(file.load(None)?.0)
    }

    /// Runs the pattern. Returns the snapshot that was reached, with a failure if that is short of
    /// the goal.
    pub fn advance(
        &self,
        start: Snapshot,
        generations: &BigInt,
    ) -> (Snapshot, Result<(), Failure>) {
        let mut universe = Universe::with_options(start, self.options());
        let outcome =
            output::with_progress("running", |control| universe.advance(generations, control));
        let reached = universe.snapshot();
        // Freeing the engines node by node can take a tenth of the run, and the process is about to
        // end.
        std::mem::forget(universe);
        let outcome = outcome.map_err(|error| {
            self.failure(format!(
                "stopped at generation {}: {error}",
                grouped(reached.generation())
            ))
        });
        (reached, outcome)
    }
}
