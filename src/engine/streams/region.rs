//! Sorts a machine's cells into cores, visitors and free gliders, and passes cells from one to
//! another.
//!
//! Time goes in *rounds* of 16 generations. Between rounds, every cell belongs to one of three
//! things:
//!
//! - A *core* is a block of the `grid` in which anything may happen.
//! - A *visitor* is a glider on the grid, outside the cores but near one.
//! - A *free* glider is not on the grid, but in `corridors`, which says when it comes near a core.
//!
//! Visitors and free gliders are also known to `meetings`, and where two are about to meet a core
//! is made. So all that is not plain flight begins in a core, and a glider is left free only if
//! nothing from a core could reach it within the round, even at the speed of light. That holds in
//! any rule.
//!
//! Visitors are no obstacle to the gliders behind them, so a stream lands one glider at a time.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::MARGIN;
use super::corridors::Corridors;
use super::exchange::{self, Sheet};
use super::glider::{CYCLE, Flights, Glider};
use super::grid::{Grid, SurveyResults};
use super::meetings::Meetings;
use crate::engine::kernel::Kernel;
use crate::engine::{GaveUp, Limits, Stop};
use crate::pattern::Pattern;

/// The length of a round, in generations and then in a glider's cycles.
const ROUND: u64 = 2 * MARGIN as u64;
const ROUND_CYCLES: i64 = (ROUND / CYCLE) as i64;
/// The number of cycles from one sweep of the cores to the next. Busy circuitry is often clear for
/// a moment, so more sweeps would only give up cores that are soon needed again.
const SWEEP_SPACING: i64 = 8192;

/// These are rough sizes in bytes. A block that is loaded brings with it sites, a core and room in
/// the tables.
pub(super) const GLIDER_BYTES: usize = 150;
pub(super) const BLOCK_BYTES: usize = 3000;
const ALARM_BYTES: usize = 64;
const CORE_BYTES: usize = 400;
const CORRIDOR_BYTES: usize = 600;

/// How much may happen besides the free gliders before a region gives up.
#[derive(Clone, Copy)]
pub(in crate::engine) struct CrowdLimit {
    /// The blocks that may be awake for each free glider.
    pub(in crate::engine) awake_per_glider: usize,
    /// The blocks that may be awake however few gliders there are, so that a small machine may be
    /// busy.
    pub(in crate::engine) least_awake: usize,
    /// The rounds in a row for which more may be awake, as even still lifes are after a load.
    pub(in crate::engine) rounds: u32,
}

struct VisitorTimes {
    /// The cycle in which the glider was last seen.
    seen: i64,
    /// Until this cycle the glider is known to be near a core.
    next_check: i64,
}

impl VisitorTimes {
    fn starting(now: i64) -> Self {
        Self {
            seen: now,
            next_check: now,
        }
    }
}

pub(super) struct Region {
    flights: Arc<Flights>,
    grid: Grid,
    corridors: Corridors,
    meetings: Meetings,
    visitors: FxHashMap<Glider, VisitorTimes>,
    survey: SurveyResults,
    /// The cycle that the grid is in. It is the start of a round.
    now: i64,
    /// The generations since loading. Any that lie beyond `now` are run only when the pattern is
    /// asked for.
    generation: u64,
    next_sweep: i64,
    crowd_limit: Option<CrowdLimit>,
    crowded_rounds: u32,
    /// The rough number of blocks that have been computed since `has_been_busy` was last called.
    work: usize,
}

impl Region {
    pub(super) fn new(
        kernel: Arc<Kernel>,
        flights: Arc<Flights>,
        crowd_limit: Option<CrowdLimit>,
        gliders: &[Glider],
        rest: &Sheet,
    ) -> Self {
        let mut region = Self {
            flights,
            grid: Grid::new(kernel, rest),
            corridors: Corridors::default(),
            meetings: Meetings::of(gliders),
            visitors: FxHashMap::default(),
            survey: SurveyResults::default(),
            now: 0,
            generation: 0,
            next_sweep: SWEEP_SPACING,
            crowd_limit,
            crowded_rounds: 0,
            work: 0,
        };
        for &glider in gliders {
            region.corridors.add_glider(glider, 0);
        }
        region.prepare_round();
        region
    }

    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    /// Runs to that generation, unless it must stop on the way.
    pub(super) fn run_to(&mut self, end: u64, limits: &Limits) -> Result<(), Stop> {
        let start = self.generation;
        while self.now < last_round(end) {
            limits.check((self.generation - start) as f64 / (end - start) as f64)?;
            self.check_crowding()?;
            self.keep_within(limits.memory)?;
            self.run_toward(last_round(end));
        }
        self.generation = end;
        Ok(())
    }

    /// Runs to that generation, without regard to any limit.
    pub(super) fn catch_up(&mut self, end: u64) {
        while self.now < last_round(end) {
            self.run_toward(last_round(end));
        }
        self.generation = end;
    }

    /// Fails once so much goes on besides the gliders that another engine should take over.
    fn check_crowding(&mut self) -> Result<(), GaveUp> {
        let Some(limit) = self.crowd_limit else {
            return Ok(());
        };
        let most_awake =
            (limit.awake_per_glider * self.corridors.glider_count()).max(limit.least_awake);
        if self.grid.awake_count() <= most_awake {
            self.crowded_rounds = 0;
        } else if self.crowded_rounds < limit.rounds {
            self.crowded_rounds += 1;
        } else {
            return Err(GaveUp::Crowded);
        }
        Ok(())
    }

    /// Sorts the cells into cores, visitors and free gliders, for the round that begins now.
    fn prepare_round(&mut self) {
        let (now, survey) = (self.now, &mut self.survey);
        if now >= self.next_sweep {
            self.next_sweep = now + SWEEP_SPACING;
            self.grid.sweep(&self.flights, survey);
        }
        self.grid.survey(&self.flights, now, survey);

        let mut newcomers = std::mem::take(&mut survey.gliders);
        newcomers.retain(|glider| {
            let known = self.visitors.get_mut(glider);
            known.map(|visit| visit.seen = now).is_none()
        });
        self.visitors.retain(|glider, visit| {
            if visit.seen != now {
                self.meetings.remove(glider.course);
            }
            visit.seen == now
        });
        for glider in newcomers.drain(..) {
            self.meetings.add(glider.course, now);
            self.visitors.insert(glider, VisitorTimes::starting(now));
        }
        survey.gliders = newcomers;
        while let Some(course) = self.meetings.take_due(now, now + ROUND_CYCLES) {
            self.grid.make_core(course.at(now), survey);
        }

        for middle in survey.new_cores.drain(..) {
            self.corridors.add_core(middle, now);
        }
        for middle in survey.former_cores.drain(..) {
            self.corridors.remove_core(middle);
        }

        let mut toggle = |glider: Glider| {
            let sprite = self.flights.sprite(glider.shape, 0);
            self.grid.toggle_sprite(glider.course.at(now), sprite);
        };
        self.visitors.retain(|&glider, visit| {
            if visit.next_check <= now {
                let Some(cycle) = self.corridors.near_until(glider, now) else {
                    toggle(glider);
                    self.corridors.add_glider(glider, now);
                    return false;
                };
                visit.next_check = cycle + 1;
            }
            true
        });
        self.corridors.take_near(now, |glider| {
            toggle(glider);
            self.visitors.insert(glider, VisitorTimes::starting(now));
        });
        // The map of visitors is walked in every round, at a cost that follows its capacity.
        if self.visitors.capacity() > 8 * self.visitors.len().max(32) {
            self.visitors.shrink_to_fit();
        }
    }

    /// Goes on by a round, or while nothing happens by many, but not past the round that starts in
    /// cycle `end`.
    fn run_toward(&mut self, end: i64) {
        let is_idle = self.grid.awake_count() == 0;
        self.work += 2 * self.grid.awake_count();
        self.grid.run_round();
        self.now += ROUND_CYCLES;
        if is_idle {
            let alarms = [self.meetings.next_alarm(), self.corridors.next_alarm()];
            let next = alarms.into_iter().flatten().fold(end, i64::min);
            self.now = self.now.max(next - next % ROUND_CYCLES);
        }
        self.generation = self.now as u64 * CYCLE;
        self.prepare_round();
    }

    fn keep_within(&mut self, memory: usize) -> Result<(), GaveUp> {
        let room = memory.saturating_sub(self.bytes_beside_grid());
        if self.grid.needs_compacting() {
            self.grid.compact(room);
        }
        if self.grid.bytes() > room {
            return Err(GaveUp::OutOfMemory);
        }
        Ok(())
    }

    fn bytes_beside_grid(&self) -> usize {
        (self.corridors.glider_count() + self.visitors.len()) * GLIDER_BYTES
            + self.meetings.alarm_count() * ALARM_BYTES
            + self.grid.core_count() * CORE_BYTES
            + self.corridors.corridor_count() * CORRIDOR_BYTES
    }

    pub(super) fn bytes(&self) -> usize {
        self.grid.bytes() + self.bytes_beside_grid()
    }

    /// Says whether, since the last call, running has cost more than listing the gliders once does.
    pub(super) fn has_been_busy(&mut self) -> bool {
        std::mem::take(&mut self.work) > self.corridors.glider_count()
    }

    /// Says whether those columns hold nothing but free gliders.
    pub(super) fn is_free_in(&self, columns: &Range<i64>) -> bool {
        !self
            .grid
            .keys()
            .any(|key| exchange::is_block_in(key, columns))
    }

    /// Returns the free gliders whose frames have their corners in those columns.
    pub(super) fn gliders_in(&self, columns: &Range<i64>) -> FxHashSet<Glider> {
        let is_in = |glider: &Glider| columns.contains(&glider.course.at(self.now).0);
        self.corridors.gliders().filter(is_in).collect()
    }

    /// Replaces the free gliders in those columns by `wanted`. None of them may be due to meet
    /// anything in this round.
    pub(super) fn replace_gliders(&mut self, columns: &Range<i64>, wanted: &FxHashSet<Glider>) {
        let present = self.gliders_in(columns);
        for &glider in present.difference(wanted) {
            self.meetings.remove(glider.course);
            self.corridors.remove_glider(glider);
        }
        for &glider in wanted.difference(&present) {
            self.meetings.add(glider.course, self.now);
            self.corridors.add_glider(glider, self.now);
        }
    }

    pub(super) fn pattern(&mut self) -> Pattern {
        let cycle = (self.generation / CYCLE) as i64;
        let sprites = self.corridors.gliders().map(|glider| {
            let sprite = self.flights.sprite(glider.shape, self.generation);
            (glider.course.at(cycle), sprite)
        });
        let on_grid = self.grid.sheet((self.generation % ROUND) as usize);
        exchange::sprites_as_pattern(sprites).union(&exchange::sheet_as_pattern(&on_grid))
    }
}

/// Returns the cycle at which the round that holds the generation starts.
fn last_round(generation: u64) -> i64 {
    (generation / ROUND) as i64 * ROUND_CYCLES
}

#[cfg(test)]
impl Region {
    pub(super) fn free_and_awake(&self) -> (usize, usize) {
        (self.corridors.glider_count(), self.grid.awake_count())
    }
}
