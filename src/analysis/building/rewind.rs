//! Winds separate periodic objects back in time.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::{Place, lay_out, to_pattern};
use crate::analysis::parts::split::Split;
use crate::analysis::{Analysis, Analyst, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::{RunError, Universe};
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Board, Edges};

/// The number of generations for which cells are followed in order to find large objects.
const LOOK: u64 = 512;

/// Why a pattern was not wound back.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RewindError {
    /// The cells at this place do not repeat, so they have no single past.
    #[error("the cells at {},{} are not part of a still life, oscillator or spaceship", .0.x, .0.y)]
    NotPeriodic(Point),
    /// Two objects would have met near this place, this many generations earlier.
    #[error("two objects would have met near {},{}, {} earlier", .0.x, .0.y, generations(*.1))]
    WouldHaveMet(Point, u64),
    /// Running the result forward did not give the pattern back.
    #[error("its objects would have met one another or an edge")]
    DoesNotReturn,
    /// The pattern has too many cells to list.
    #[error("it has too many cells to take apart")]
    TooLarge,
    /// The rule is a rule file or has a longer range, or the pattern has marks that affect live
    /// cells.
    #[error("objects cannot be told apart under this rule")]
    OtherRule,
    /// The run was cancelled, or went beyond a limit.
    #[error(transparent)]
    Run(#[from] RunError),
}

fn generations(count: u64) -> String {
    format!("{count} generation{}", if count == 1 { "" } else { "s" })
}

impl Analyst {
    /// Returns the pattern that many generations earlier, if it is made of separate periodic
    /// objects. The answer is checked by running it forward. Its generation number stops at 0, or
    /// at 1 where the rule needs an odd one.
    #[doc(hidden)]
    pub fn rewind(
        &self,
        marked: &Snapshot,
        generations: &BigInt,
        control: &Control,
    ) -> Result<Snapshot, RewindError> {
        let end = &without_annotations(marked);
        if !end.rule().is_separable() {
            return Err(RewindError::OtherRule);
        }
        let mut analysis = self.begin(end, control);
        let (origin, split) = analysis.take_apart(end)?.ok_or(RewindError::TooLarge)?;
        if let Some(cell) = split.active.first() {
            return Err(RewindError::NotPeriodic(
                &origin + &Point::new(cell.x, cell.y),
            ));
        }
        let parts_now = PartsAtMoment::new(&split.free, &analysis.splitter.stepper, is_odd(end));
        let since = -generations.to_f64().unwrap_or(f64::INFINITY);
        if let Some(contact) = parts_now.last_contact(since, 0) {
            let place = &origin + &Point::new(contact.place.0, contact.place.1);
            return Err(RewindError::WouldHaveMet(
                place,
                contact.time.unsigned_abs(),
            ));
        }

        let mut pattern = wound_back(split.free, generations, &origin)?;
        if let Some(board) = end
            .rule()
            .board()
            .filter(|board| board.edges() == Edges::Torus)
        {
            pattern = wrapped(&pattern, board).ok_or(RewindError::TooLarge)?;
        }
        let mut generation = end.generation() - generations;
        if generation.is_negative() {
            generation = u8::from(end.rule().alternates() && generation.is_odd()).into();
        }
        let start = end.with_pattern(pattern).with_generation(generation);
        let mut universe = Universe::with_options(start.clone(), self.options.clone());
        universe.advance(generations, control)?;
        if universe.snapshot().pattern() != end.pattern() {
            return Err(RewindError::DoesNotReturn);
        }
        if marked.rule() == end.rule() {
            return Ok(start);
        }
        // The marks are kept, except on cells that have come or gone.
        let (before, after) = (start.pattern(), end.pattern());
        let cells = marked
            .pattern()
            .without(&after.without(before))
            .union(&before.without(after));
        Ok(marked
            .with_pattern(cells)
            .with_generation(start.generation().clone()))
    }
}

impl Analysis {
    /// Splits the snapshot into parts, and also returns the point that their places are counted
    /// from. Returns `None` if there are too many cells.
    pub(crate) fn take_apart(
        &mut self,
        now: &Snapshot,
    ) -> Result<Option<(Point, Split)>, RunError> {
        let split = lay_out(now).map(|(origin, cells)| {
            let may_step = |cells| self.budget.may_step(cells);
            (
                origin,
                self.splitter.split(&cells, is_odd(now), LOOK, may_step),
            )
        });
        self.budget.check_cancelled()?;
        Ok(split)
    }
}

/// Returns the parts as they were `generations` ago. Parts with the same period and displacement
/// are moved together as a pattern, which allows an offset of any size.
fn wound_back(parts: Vec<Part>, generations: &BigInt, origin: &Point) -> Result<Pattern, RunError> {
    let mut fleets: BTreeMap<(u64, Place), Vec<Part>> = BTreeMap::new();
    for part in parts {
        let motion = (part.cycle.period(), part.cycle.displacement);
        fleets.entry(motion).or_default().push(part);
    }
    let mut pattern = Pattern::new();
    for ((period, (dx, dy)), fleet) in fleets {
        let (laps, rest) = generations.div_rem(&period.into());
        let origin = origin - &Point::new(&laps * dx, &laps * dy);
        let rest = rest.to_i64().filter(|_| origin.is_in_reach());
        let cells = cells_at(&fleet, -rest.ok_or(RunError::OutOfRange)?);
        pattern = pattern.union(&to_pattern(cells, &origin));
    }
    Ok(pattern)
}

/// Brings cells that have left a torus back onto it.
pub(crate) fn wrapped(pattern: &Pattern, board: Board) -> Option<Pattern> {
    let corner = Point::new(board.corner().0, board.corner().1);
    let onto_board = |(x, y, state)| board.source(x, y).map(|(x, y)| (x, y, state));
    let cells = pattern.cells(&corner)?.into_iter().filter_map(onto_board);
    Some(Pattern::from_cells(cells).translated(&corner))
}
