//! What kind of thing a pattern is.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::ash::Ash;
use super::object::Namer;
use super::settle::Fate;
use super::{Analysis, Analyst, Object};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};

/// Periods up to the first are looked for at once, and the rest only if nothing else explains.
const COMMON_PERIODS: u64 = 1200;
const RARE_PERIODS: u64 = 1 << 20;
/// Cells over all phases, beyond which no apgcode is spelled out.
const MAX_CODED_CELLS: u64 = 1 << 22;

/// What a pattern turned out to be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// It returns exactly as given.
    Periodic(Object),
    /// It stays, and sends out spaceships every so many generations.
    Gun(u64),
    /// Its population was still rising steadily at this generation.
    Grows(BigInt),
    /// From this generation on it is only still lifes, oscillators and departing spaceships.
    Settles(BigInt),
    /// This is its first generation with no cells.
    Dies(BigInt),
    /// None of these, as far as this generation.
    Unknown(BigInt),
}

impl Analyst {
    /// Tells what the pattern is. Every return is confirmed cell for cell.
    ///
    /// # Errors
    /// If it is cancelled, or the pattern outgrows the memory.
    pub fn identify(&self, start: &Snapshot, control: &Control) -> Result<Identity, RunError> {
        let mut analysis = self.begin(start, control);
        if let Some(object) = analysis.object(start, COMMON_PERIODS, 0.4)? {
            return Ok(Identity::Periodic(object));
        }
        let (identity, may_repeat) = match analysis.fate(start)? {
            Fate::Settles(end, _) if end.pattern().is_empty() => {
                (Identity::Dies(end.generation().clone()), false)
            }
            Fate::Settles(end, ash) => (
                Identity::Settles(end.generation().clone()),
                end.generation() == start.generation() && ash.moves_as_one(),
            ),
            Fate::Grows(end, period) => {
                let gun_period = period
                    .map(|period| analysis.gun_period(&end, period))
                    .transpose()?
                    .flatten();
                (
                    gun_period.map_or(Identity::Grows(end.generation().clone()), Identity::Gun),
                    false,
                )
            }
            Fate::Unknown(end) => (Identity::Unknown(end.generation().clone()), true),
        };
        let late = if may_repeat {
            analysis.object(start, RARE_PERIODS, 1.0)?
        } else {
            None
        };
        Ok(late.map_or(identity, Identity::Periodic))
    }
}

/// How far `later` is from being `start`, if it is the same cells.
fn displacement(start: &Pattern, later: &Pattern) -> Option<Point> {
    let (from, to) = (start.population() == later.population())
        .then(|| start.bounds().zip(later.bounds()))??;
    let offset = to.top_left() - from.top_left();
    (from.translated(&offset) == to && start.translated(&offset) == *later).then_some(offset)
}

impl Analysis<'_> {
    /// Looks at every generation up to `limit`, or until that share of the time is used.
    fn object(
        &mut self,
        start: &Snapshot,
        limit: u64,
        time_share: f64,
    ) -> Result<Option<Object>, RunError> {
        let too_many = start.pattern().population() * 20 + 2000;
        let mut now = start.clone();
        for period in 1..=limit {
            now = self.after(&now, 1)?;
            let is_comparable = !start.rule().alternates() || period % 2 == 0;
            // Something that moves toward a dead edge does not go on returning.
            let is_lasting = |offset: &Point| {
                offset.bits() == 0
                    || start.rule().board().is_none_or(|board| {
                        board.edges() != crate::rule::Edges::Dead || board.finite_rect().is_none()
                    })
            };
            if let Some(offset) = displacement(start.pattern(), now.pattern())
                .filter(|offset| is_comparable && is_lasting(offset))
            {
                return self.named(start, period, &offset).map(Some);
            } else if now.pattern().is_empty()
                || now.pattern().population() > too_many
                || self.time_used() > time_share
            {
                break;
            }
        }
        Ok(None)
    }

    fn named(&mut self, start: &Snapshot, period: u64, offset: &Point) -> Result<Object, RunError> {
        const MAX_SIDE: u32 = 1 << 16;
        let namer = Namer::new(start.rule());
        let bounds = start
            .pattern()
            .bounds()
            .expect("an empty pattern has no displacement");
        let is_modest = start.pattern().population() * period <= MAX_CODED_CELLS.into()
            && bounds.width().max(bounds.height()) <= MAX_SIDE.into();
        let (mut phase, mut best) = (start.clone(), None);
        for _ in (0..period).filter(|_| is_modest) {
            let code = phase
                .pattern()
                .cells(bounds.top_left())
                .map(|cells| namer.best_code(&cells));
            best = best.into_iter().chain(code).min();
            phase = self.after(&phase, 1)?;
        }
        let displacement = (
            offset.x.to_i64().unwrap_or(0),
            offset.y.to_i64().unwrap_or(0),
        );
        Ok(namer.object(start.pattern().clone(), period, displacement, best))
    }

    /// After a gun's period everything is as it was, but for spaceships: each of a stream has taken
    /// the place of the next, and the first has moved on.
    fn gun_period(&mut self, now: &Snapshot, multiple: u64) -> Result<Option<u64>, RunError> {
        for period in (1..=multiple).filter(|period| multiple.is_multiple_of(*period)) {
            let later = self.after(now, period)?;
            let is_spaceships = |whole: &Snapshot, other: &Snapshot| {
                let extra = whole.with_pattern(whole.pattern().without(other.pattern()));
                let is_whole = |ash: Ash| ash.has_only_spaceships() && ash.explains(&extra);
                extra.pattern().population() < 5000.into()
                    && Ash::of(&extra, 12, || !self.control.is_cancelled()).is_some_and(is_whole)
            };
            if later.pattern().population() > now.pattern().population()
                && is_spaceships(now, &later)
                && is_spaceships(&later, now)
            {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }
}
