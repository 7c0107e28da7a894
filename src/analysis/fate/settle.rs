//! Runs a pattern until its fate is proved, or time is up.
//!
//! Whenever the population repeats, the pattern is split into parts that each repeat alone. If no
//! two parts can ever meet, the pattern has settled. Otherwise the run jumps to the first
//! generation at which two can meet. Each time that the run has doubled in length, a costlier check
//! also searches for guns and puffers.
//!
//! The population only decides when to check, and proves nothing. The one answer that rests on it
//! is `Fate::Grows`, which is an observation.

use num_bigint::BigInt;

use super::ash::{Ash, Bulk};
use super::growth::{Growth, PopulationTrend};
use super::mechanism::{ActivityExtents, Effort, Emitter, Proof, SplitSnapshot};
use super::recurrence::{Recurrence, returned};
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::{lay_out, to_pattern};
use crate::analysis::{Analysis, is_odd};
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::Snapshot;

/// The number of generations between samples at first. Later there are 16 samples to each doubling.
const FIRST_INTERVAL: u64 = 32;
const FIRST_DOUBLING: u64 = 64;
/// The length of run at which the harder looks begin. Most soups have settled before then.
pub(crate) const FIRST_HARD_LOOK: u64 = 2048;
/// The population is compared with that of so many samples earlier. These lags catch the periods
/// that divide 32, 96 and 480.
const LAGS: [usize; 3] = [1, 3, 15];
/// Jumps stop at this many generations in all, which keeps times and places in machine integers.
const LONGEST_JUMPS: u64 = 1 << 56;

pub(crate) enum Fate {
    Settles(Ash),
    Emits(Emitter),
    /// The pattern was still growing at the end. The order is `None` if time ran out before it was
    /// clear.
    Grows(Option<Growth>),
    Unknown,
}

/// What is kept of a pattern's evolution while its fate is sought.
pub(crate) struct Trajectory {
    /// The start, and then the latest few samples.
    pub(crate) snapshots: Vec<Snapshot>,
    /// The latest snapshot that is not much larger than the start, and so can be taken apart
    /// quickly.
    pub(crate) last_modest: Snapshot,
    /// The number of generations that were run, not counting those that were jumped over.
    pub(crate) length: u64,
    trend: PopulationTrend,
}

impl Trajectory {
    fn new(start: &Snapshot) -> Self {
        Self {
            snapshots: vec![start.clone()],
            last_modest: start.clone(),
            length: 0,
            trend: PopulationTrend::new(start.pattern(), 0),
        }
    }

    pub(crate) fn now(&self) -> &Snapshot {
        &self.snapshots[self.snapshots.len() - 1]
    }

    fn push(&mut self, snapshot: Snapshot) {
        const KEPT: usize = 20;
        const MODEST_GAIN: u32 = 1 << 18;
        if self.snapshots.len() == KEPT {
            self.snapshots.remove(1);
        }
        if population(&snapshot) <= population(&self.snapshots[0]) + MODEST_GAIN {
            self.last_modest = snapshot.clone();
        }
        self.snapshots.push(snapshot);
    }

    fn population_repeats(&self) -> bool {
        let now = population(self.now());
        let before = |lag: usize| self.snapshots.iter().nth_back(lag).map(population);
        LAGS.into_iter()
            .any(|lag| before(lag).as_ref() == Some(&now))
    }

    fn interval(&self) -> u64 {
        FIRST_INTERVAL.max((1 << self.length.max(1).ilog2()) / 16)
    }

    /// Returns the fate that the population suggests, when nothing could be proved.
    fn observed_fate(&self) -> Fate {
        if !self.trend.is_growing(self.length) {
            return Fate::Unknown;
        }
        let other = self
            .trend
            .has_seen_enough(self.length)
            .then_some(Growth::Other);
        Fate::Grows(self.trend.order().or(other))
    }
}

fn population(snapshot: &Snapshot) -> BigInt {
    snapshot.pattern().population()
}

/// What a look at one generation found.
enum LookResult {
    Fate(Fate),
    /// The pattern is only these parts, and no two of them can meet for `wait` generations.
    Lull {
        parts: Vec<Part>,
        origin: Point,
        wait: u64,
    },
    Nothing,
}

impl Analysis {
    /// Runs the pattern until its fate is clear, time is up, or `gives_up` returns true.
    pub(crate) fn fate(
        &mut self,
        start: &Snapshot,
        gives_up: impl Fn(&Trajectory) -> bool,
    ) -> Result<(Fate, Trajectory), RunError> {
        let mut run = Trajectory::new(start);
        let fate = if start.rule().board().is_some() || !start.rule().is_separable() {
            self.fate_as_a_whole(&mut run, gives_up)?
        } else {
            self.fate_by_parts(&mut run, gives_up)?
        };
        Ok((fate, run))
    }

    fn fate_by_parts(
        &mut self,
        run: &mut Trajectory,
        gives_up: impl Fn(&Trajectory) -> bool,
    ) -> Result<Fate, RunError> {
        let mut last_extents = ActivityExtents::default();
        let mut jumped = 0;
        while self.budget.has_time() && !gives_up(run) {
            let has_doubled = run.length >= FIRST_DOUBLING && run.length.is_power_of_two();
            if has_doubled {
                run.trend.end_doubling();
            }
            // The proofs cover only patterns that grow at most linearly, so the costly look is
            // skipped when the growth is quadratic.
            let is_provable = run.trend.order() != Some(Growth::Quadratic);
            let result = if has_doubled && run.length >= self.first_hard_look && is_provable {
                self.look_hard(run.now(), Effort::after(run.length), &mut last_extents)?
            } else if run.length == 0 || run.population_repeats() {
                self.glance(run.now())
            } else {
                LookResult::Nothing
            };
            match result {
                LookResult::Fate(fate) => return Ok(fate),
                LookResult::Lull {
                    parts,
                    origin,
                    wait,
                } if wait > run.interval() / 4 => {
                    if wait > LONGEST_JUMPS - jumped {
                        return Ok(Fate::Unknown);
                    }
                    jumped += wait;
                    let pattern = to_pattern(cells_at(&parts, wait as i64), &origin);
                    run.trend = PopulationTrend::new(&pattern, run.length);
                    run.push(run.now().successor(pattern, run.now().generation() + wait));
                }
                _ => {}
            }
            if has_doubled && run.trend.has_seen_enough(run.length) {
                break;
            }
            self.extend(run, run.interval())?;
        }
        self.budget.check_cancelled()?;
        Ok(run.observed_fate())
    }

    /// Advances the run, and returns whether there was time for all of the generations.
    fn extend(&mut self, run: &mut Trajectory, generations: u64) -> Result<bool, RunError> {
        let Some(next) = self.after_in_time(run.now(), generations)? else {
            run.push(self.universe.snapshot().without_trail());
            return Ok(false);
        };
        run.trend.add_sample(next.pattern());
        run.push(next);
        run.length += generations;
        Ok(true)
    }

    /// Takes the cheap look, which succeeds only if every cluster repeats by itself.
    fn glance(&mut self, now: &Snapshot) -> LookResult {
        let parts = lay_out(now).and_then(|(origin, cells)| {
            Some((self.splitter.at_a_glance(&cells, is_odd(now))?, origin))
        });
        parts.map_or(LookResult::Nothing, |(parts, origin)| {
            self.check_meetings(parts, origin, now)
        })
    }

    /// Takes the costly look, which follows the cells to split them and also searches for guns and
    /// puffers.
    fn look_hard(
        &mut self,
        now: &Snapshot,
        effort: Effort,
        last_extents: &mut ActivityExtents,
    ) -> Result<LookResult, RunError> {
        let Some((origin, cells)) = lay_out(now) else {
            return Ok(LookResult::Nothing);
        };
        let may_step = |cells| self.budget.may_step(cells);
        let split = self
            .splitter
            .split(&cells, is_odd(now), effort.look, may_step);
        let result = if split.active.is_empty() {
            self.check_meetings(split.free.clone(), origin.clone(), now)
        } else {
            LookResult::Nothing
        };
        if matches!(result, LookResult::Fate(_)) {
            return Ok(result);
        }
        let now = SplitSnapshot {
            snapshot: now,
            origin: &origin,
            cells: &cells,
            split: &split,
        };
        Ok(match self.prove_mechanism(&now, effort, last_extents)? {
            Some(Proof::Settled(ash)) => LookResult::Fate(Fate::Settles(ash)),
            Some(Proof::Emits(emitter)) => LookResult::Fate(Fate::Emits(emitter)),
            None => result,
        })
    }

    /// Works out whether and when the parts can meet. They must make up all of `now`.
    fn check_meetings(&self, parts: Vec<Part>, origin: Point, now: &Snapshot) -> LookResult {
        let parts_now = PartsAtMoment::new(&parts, &self.splitter.stepper, is_odd(now));
        match parts_now.traffic.first_meeting() {
            Some(0) => LookResult::Nothing,
            _ if !parts_now.neighbours_keep_apart() => LookResult::Nothing,
            Some(wait) => LookResult::Lull {
                parts,
                origin,
                wait,
            },
            None => LookResult::Fate(Fate::Settles(Ash {
                parts,
                bulk: None,
                origin,
                generation: now.generation().clone(),
            })),
        }
    }

    /// Runs the pattern until the whole of it returns. That is the only proof on a board, where
    /// objects meet the edges, and under a rule whose patterns cannot be taken apart. Each sample
    /// is compared with a landmark, which moves up whenever the run has doubled (Brent's method).
    fn fate_as_a_whole(
        &mut self,
        run: &mut Trajectory,
        gives_up: impl Fn(&Trajectory) -> bool,
    ) -> Result<Fate, RunError> {
        /// The number of generations between samples. All the common periods divide it.
        const INTERVAL: u64 = 60;
        const MAX_SAMPLES: u64 = 1 << 15;
        let board = run.now().rule().board();
        let is_finite = board.is_some_and(|board| board.finite_rect().is_some());
        let (mut landmark, mut landmark_time) = (run.now().clone(), 0);
        for sample in 1..=MAX_SAMPLES {
            if !self.budget.has_time() || gives_up(run) || !self.extend(run, INTERVAL)? {
                break;
            }
            let now = run.now().clone();
            if let Some(displacement) = returned(&landmark, &now) {
                let seen = Recurrence {
                    period: run.length - landmark_time,
                    displacement,
                };
                let least = self.least_return(&now, seen);
                let Some(least) = self.budget.unless_late(least)? else {
                    break;
                };
                return Ok(Fate::Settles(Ash {
                    parts: Vec::new(),
                    bulk: Some(Bulk {
                        pattern: now.pattern().clone(),
                        period: least.period,
                        displacement: least.displacement,
                    }),
                    origin: Point::default(),
                    generation: now.generation().clone(),
                }));
            }
            if sample.is_power_of_two() {
                landmark = now;
                landmark_time = run.length;
                run.trend.end_doubling();
                if !is_finite && run.trend.has_seen_enough(run.length) {
                    break;
                }
            }
        }
        self.budget.check_cancelled()?;
        Ok(if is_finite {
            Fate::Unknown
        } else {
            run.observed_fate()
        })
    }
}
