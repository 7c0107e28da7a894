//! The flags that every subcommand shares: which file, how to read it, and what to run it with.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use petri::{
    Alternative, Analyst, BigInt, Board, Edges, EngineKind, Hints, Options, PairOrder, Rule, Seed,
    Snapshot, Universe,
};

use super::{Failure, output};
use crate::storage::open;
use crate::text::grouped;

#[derive(Args)]
pub struct Input {
    /// A seed file of any format, or - for standard input
    file: PathBuf,

    /// Override the file's rule, as in B36/S23, 345/2/4 or HighLife
    #[arg(long, help_heading = "Rule and board")]
    rule: Option<Rule>,
    /// A board with dead edges, or `none` for the unbounded plane
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_board, help_heading = "Rule and board")]
    board: Option<BoardChoice>,
    /// Join the board's opposite edges
    #[arg(long, help_heading = "Rule and board")]
    wrap: bool,

    /// What the two numbers of a list's pairs are
    #[arg(long, help_heading = "Reading lists and grids")]
    order: Option<Order>,
    /// The number of a list's first row and column
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(..=1), help_heading = "Reading lists and grids")]
    from: Option<u8>,
    /// Take a list's first pair as a cell, even if it looks like a size
    #[arg(long, help_heading = "Reading lists and grids")]
    no_size: bool,
    /// The symbol of a live cell in a grid
    #[arg(
        long,
        value_name = "SYMBOL",
        allow_hyphen_values = true,
        help_heading = "Reading lists and grids"
    )]
    alive: Option<String>,

    /// How to run it; all give the same cells
    #[arg(long, default_value = "auto", help_heading = "Machine")]
    engine: Engine,
    /// [default: every core]
    #[arg(long, value_name = "N", help_heading = "Machine")]
    threads: Option<NonZeroUsize>,
    /// [default: half of the machine's memory]
    #[arg(long, value_name = "MIB", help_heading = "Machine")]
    max_memory: Option<NonZeroUsize>,
}

/// The arguments of a subcommand that analyses.
#[derive(Args)]
pub struct Question {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Give up after about this long
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seconds: u64,
    #[command(flatten)]
    pub input: Input,
}

impl Question {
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Engine {
    Auto,
    Tiles,
    Hashlife,
}

fn parse_board(text: &str) -> Result<BoardChoice, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(BoardChoice(None));
    }
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let side = |text: &str| {
        text.trim()
            .parse()
            .map_err(|_| "expected a size such as 20x20, or none".to_owned())
    };
    Ok(BoardChoice(Some(
        Board::new(side(width)?, side(height)?, Edges::Dead).map_err(|error| error.to_string())?,
    )))
}

/// Such as "; other readings: --wrap (wrapping edges)".
fn offers(alternatives: &[Alternative]) -> Option<String> {
    let offer = |other: &Alternative| {
        (!other.flags.is_empty()).then(|| format!("{} ({})", other.flags, other.label))
    };
    let offers: Vec<String> = alternatives.iter().filter_map(offer).collect();
    (!offers.is_empty()).then(|| format!("other readings: {}", offers.join(", ")))
}

impl Input {
    fn is_standard_input(&self) -> bool {
        self.file.as_os_str() == "-"
    }

    pub fn name(&self) -> String {
        if self.is_standard_input() {
            "<stdin>".to_owned()
        } else {
            open::display_path(&self.file)
        }
    }

    pub fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name()))
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default().engine(match self.engine {
            Engine::Auto => None,
            Engine::Tiles => Some(EngineKind::Tiles),
            Engine::Hashlife => Some(EngineKind::HashLife),
        });
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(mebibytes) = self.max_memory {
            options = options.max_memory(mebibytes.get().saturating_mul(1 << 20));
        }
        options
    }

    fn hints(&self) -> Hints {
        let mut hints = Hints::default();
        hints.rule = self.rule.clone();
        hints.board = self.board.as_ref().map(|choice| choice.0);
        hints.wraps = self.wrap;
        hints.order = self.order.map(|order| match order {
            Order::RowColumn => PairOrder::RowColumn,
            Order::Xy => PairOrder::XY,
        });
        hints.counts_from_one = self.from.map(|first| first == 1);
        hints.has_no_size = self.no_size;
        hints.alive = self.alive.clone();
        hints
    }

    /// Reads the file, and tells of any guess or loss.
    pub fn load(&self) -> Result<Seed, Failure> {
        let (name, hints) = (self.name(), self.hints());
        let reading = output::with_progress("reading", |control| {
            if self.is_standard_input() {
                open::read(std::io::stdin(), 0, &hints, control)
            } else {
                open::open(&self.file, &hints, control)
            }
        });
        let reading = reading.map_err(|error| {
            let hint = offers(error.alternatives()).map(|offers| format!("; {offers}"));
            Failure::Message(error.in_file(&name) + &hint.unwrap_or_default())
        })?;
        let offers = offers(&reading.alternatives).filter(|_| !reading.notes.is_empty());
        reading
            .notes
            .iter()
            .chain(&offers)
            .for_each(|note| output::note(&name, note));
        if self.engine == Engine::Hashlife
            && !EngineKind::HashLife.supports(reading.seed.snapshot.rule())
        {
            output::note(
                &name,
                "HashLife runs only two-state rules on the unbounded plane, so tiles were used",
            );
        }
        Ok(reading.seed)
    }

    /// The snapshot that was reached, and the failure if that is short of the goal.
    pub fn advance(
        &self,
        start: Snapshot,
        generations: &BigInt,
    ) -> (Snapshot, Result<(), Failure>) {
        let mut universe = Universe::with_options(start, self.options());
        let outcome =
            output::with_progress("running", |control| universe.advance(generations, control));
        let reached = universe.snapshot();
        // Freeing the engines node by node can take a tenth of the run, and the process is about to end.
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
