//! Runs random soups by the million, and counts exactly what they leave.
//!
//! Each thread is a `worker`. It makes a `soup`, and its `runner` follows that on a small fixed
//! field while a `fleet` flies the spaceships that `ship` recognises. The `objects` cache turns the
//! settled clusters into objects, by asking the analysis once for each shape. A soup that the field
//! cannot decide goes to the analysis whole, and one that does not settle is named by `growth`. The
//! counts add up in a `haul`, whose `coverage` says which soups they are from.
//!
//! `explore` picks random rules that are worth searching.

mod coverage;
mod explore;
mod fleet;
mod growth;
mod haul;
mod objects;
mod runner;
mod ship;
mod soup;
#[cfg(test)]
mod tests;
mod worker;

use std::ops::Range;
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use crate::analysis::{Orientations, Phases};
use crate::control::Control;
use crate::engine::Options;
use crate::rule::Rule;
pub use coverage::Coverage;
pub use explore::{Exploration, ExploreError, Lasting, Promise, RandomKind};
pub use haul::{Haul, Lifespan, MergeError, Records, Sightings, SoupId, Species};
pub use soup::{SoupSymmetry, SymmetryGroup, UnknownSymmetry};
use worker::Worker;

/// How often each thread hands in what it has found.
const REPORT_INTERVAL: Duration = Duration::from_millis(200);
/// The most soups that a thread takes at a time.
const LARGEST_BATCH: u64 = 64;

/// Why a rule's soups cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    /// The rule's file was not found.
    #[error("a search needs the rule's file")]
    MissingRule,
    /// The rule has more than two states.
    #[error("only rules with two states can be searched")]
    States,
    /// Cells affect more than their nearest neighbours.
    #[error("only rules of range 1 on squares or hexagons can be searched")]
    Range,
    /// Empty space comes alive.
    #[error("rules in which empty space comes alive (B0) cannot be searched")]
    B0,
    /// The rule has a board.
    #[error("soups are run on the unbounded plane, so the rule must have no board")]
    Board,
    /// The soups would lose their symmetry at once.
    #[error(
        "this rule lacks the symmetry {wanted}; choose one of {}",
        .possible.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    )]
    Symmetry {
        /// The symmetry that was asked for.
        wanted: SoupSymmetry,
        /// The symmetries that the rule has.
        possible: Vec<SoupSymmetry>,
    },
}

/// A rule, a kind of soup, and the root that the soups' IDs start with.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    rule: Rule,
    symmetry: SoupSymmetry,
    root: String,
}

impl Search {
    /// Makes a search. History and Super are searched without their marks.
    ///
    /// # Errors
    /// It fails unless the rule has two states, range 1, no B0 and no board, and has the symmetry.
    pub fn new(rule: &Rule, symmetry: SoupSymmetry, root: &str) -> Result<Self, SearchError> {
        let rule = rule.plain();
        if rule.is_missing() {
            Err(SearchError::MissingRule)
        } else if rule.states() != 2 {
            Err(SearchError::States)
        } else if rule.range() != 1 || rule.is_triangular() {
            Err(SearchError::Range)
        } else if rule.has_b0() {
            Err(SearchError::B0)
        } else if rule.board().is_some() {
            Err(SearchError::Board)
        } else {
            let root = root.to_owned();
            Self {
                rule,
                symmetry,
                root,
            }
            .if_symmetric()
        }
    }

    fn if_symmetric(self) -> Result<Self, SearchError> {
        let wanted = self.symmetry;
        if wanted.group() == SymmetryGroup::C1 || wanted.suits(&Orientations::of(&self.rule)) {
            Ok(self)
        } else {
            let possible = self.possible_symmetries();
            Err(SearchError::Symmetry { wanted, possible })
        }
    }

    /// Returns the same search with another root, and so with other soups.
    pub fn with_root(self, root: &str) -> Self {
        let root = root.to_owned();
        Self { root, ..self }
    }

    /// Says whether the two searches differ in no more than their roots and in where their rules
    /// came from.
    pub fn is_like(&self, other: &Self) -> bool {
        let (own, others) = (&self.rule, &other.rule);
        self.symmetry == other.symmetry
            && own.to_string() == others.to_string()
            && own.source() == others.source()
    }

    /// Lists the kinds of soup that the rule can be searched with.
    pub fn possible_symmetries(&self) -> Vec<SoupSymmetry> {
        let orientations = Orientations::of(&self.rule);
        let all = SoupSymmetry::ALL.into_iter();
        all.filter(|symmetry| symmetry.suits(&orientations))
            .collect()
    }

    /// Returns the rule that the soups run under.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the kind of soup.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// Returns the root. The ID of soup `n` is the root followed by `n`.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// Makes an empty haul with this search's rule and symmetry.
    pub fn blank_haul(&self) -> Haul {
        Haul::new(self.rule.to_string(), self.symmetry)
    }

    /// Returns the rule as a table of blocks, which the analysis can take apart. A rule file with
    /// two states is no more than such a table.
    fn block_rule(&self) -> Rule {
        if self.rule.is_separable() {
            self.rule.clone()
        } else {
            Rule::from_table(self.rule.shown_table(false))
        }
    }

    /// Returns every phase of a find, if there are few enough cells in all to work them out at
    /// once.
    pub fn phases(&self, species: &Species) -> Option<Phases> {
        const MAX_CELLS: u64 = 1 << 16;
        let pattern = species.pattern()?;
        (pattern.population() * species.period <= MAX_CELLS.into())
            .then(|| Phases::of(&pattern, &self.block_rule(), species.period))?
    }

    /// Searches the soups of those numbers, which must be in order, until they are done or it is
    /// cancelled. Several times a second, `report` is given a haul of the soups done since.
    pub fn run(
        &self,
        soups: Vec<Range<u64>>,
        options: &Options,
        control: &Control,
        mut report: impl FnMut(Haul),
    ) {
        let rule = self.block_rule();
        let threads = options.thread_limit();
        let pending = Pending::new(soups, threads);
        let (sender, hauls) = mpsc::sync_channel(threads);
        std::thread::scope(|scope| {
            for sender in vec![sender; threads] {
                let (rule, pending) = (&rule, &pending);
                scope.spawn(move || {
                    let worker = Worker::new(rule, &self.root, self.blank_haul(), options);
                    work(worker, pending, control, &sender);
                });
            }
            for haul in hauls {
                report(haul);
            }
        });
    }
}

/// The soups that no thread has taken yet.
struct Pending {
    /// The ranges in reverse order, so that the next one to search is the last.
    ranges: Mutex<Vec<Range<u64>>>,
    threads: u64,
}

impl Pending {
    fn new(mut ranges: Vec<Range<u64>>, threads: usize) -> Self {
        ranges.reverse();
        Self {
            ranges: Mutex::new(ranges),
            threads: threads as u64,
        }
    }

    /// Takes the next batch of soups. Batches shrink toward the end, so that the threads finish
    /// together.
    fn take(&self) -> Option<Range<u64>> {
        let mut ranges = self.ranges.lock().ok()?;
        while ranges.pop_if(|range| range.is_empty()).is_some() {}
        let next = ranges.last_mut()?;
        let size = ((next.end - next.start) / (4 * self.threads)).clamp(1, LARGEST_BATCH);
        next.start += size;
        Some(next.start - size..next.start)
    }
}

fn work(mut worker: Worker, pending: &Pending, control: &Control, hauls: &mpsc::SyncSender<Haul>) {
    let mut last_report = Instant::now();
    for number in std::iter::from_fn(|| pending.take()).flatten() {
        if control.is_cancelled() || worker.search(number, control).is_err() {
            break;
        }
        if last_report.elapsed() >= REPORT_INTERVAL || worker.is_full() {
            last_report = Instant::now();
            if hauls.send(worker.take_haul()).is_err() {
                return;
            }
        }
    }
    // This send can fail only if `report` has panicked, and that panic ends the search.
    let _ = hauls.send(worker.take_haul());
}
