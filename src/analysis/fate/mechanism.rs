//! Proves that a pattern is a gun or a puffer for ever, or one large thing that repeats.
//!
//! The pattern is cut into a core and the free parts well outside it. Run alone, the core must
//! return after some period, perhaps moved, and leave nothing else but more free parts: its
//! exhaust. Then, by induction on the periods, it does so for ever if
//!
//! 1. the core, with the youngest exhaust beside it, runs just as they would apart;
//! 2. no older part can ever come near the core, or meet another part;
//! 3. no exhaust that is yet to come can meet an older part.
//!
//! The cut needs no care. A bad one fails the proof, and the next look tries a wider one.

use num_traits::Signed;
use rustc_hash::FxHashSet;

use super::ash::{Ash, Bulk};
use super::recurrence::Recurrence;
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::path::{Hull, Path, Traffic, Velocity};
use crate::analysis::parts::sparse::{Cell, Extent, holds, list, sorted, to_pattern};
use crate::analysis::parts::split::Split;
use crate::analysis::{Analysis, is_odd};
use crate::engine::RunError;
use crate::geometry::Point;
use crate::motion::Interval;
use crate::pattern::Snapshot;

/// A pattern at one moment, with its list of cells and its split into parts.
pub(crate) struct SplitSnapshot<'a> {
    pub(crate) snapshot: &'a Snapshot,
    pub(crate) origin: &'a Point,
    pub(crate) cells: &'a [Cell],
    pub(crate) split: &'a Split,
}

/// How hard to search for a mechanism. Every field grows as the run goes on, so that any mechanism
/// is found in the end.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How far beyond the activity the core reaches.
    margin: i64,
    longest_period: u64,
    /// The number of generations for which cells are followed in order to split them.
    pub(crate) look: u64,
}

impl Effort {
    /// Returns the effort for a run of that length. The margin grows more slowly than any usual
    /// spaceship flies, and the search for a period costs about as much as the run so far.
    pub(crate) fn after(generations: u64) -> Self {
        Self {
            margin: 16 + (generations / 256) as i64,
            longest_period: (generations / 8).min(1 << 20),
            // 256 generations are enough to find a Cordership, and few spaceships need more.
            look: match generations {
                ..8192 => (generations / 32).min(128),
                8192..0x4_0000 => 256,
                _ => (2 * generations.isqrt()).min(4096),
            },
        }
    }
}

pub(crate) enum Proof {
    /// The core repeats and leaves no exhaust.
    Settled(Ash),
    Emits(Emitter),
}

/// A gun, or a puffer or rake if it moves.
pub(crate) struct Emitter {
    pub(crate) recurrence: Recurrence,
    /// The parts that one period sends out, with their places counted from `origin`.
    pub(crate) exhaust: Vec<Part>,
    pub(crate) origin: Point,
}

/// Where the activity was at one look. Comparing two looks saves searches that could not succeed.
#[derive(Default)]
pub(crate) struct ActivityExtents {
    /// The point from which the extents are counted.
    origin: Point,
    /// The extent of everything but the spaceships. This is the core to try for a gun, whose period
    /// is that of everything that stays.
    staying: Option<Extent>,
    /// The extent of everything but the free parts. This is the core to try for a puffer.
    moving: Option<Extent>,
}

impl ActivityExtents {
    fn of(&SplitSnapshot { origin, split, .. }: &SplitSnapshot<'_>) -> Self {
        let unsettled = split.unsettled();
        let stationary = split.free.iter().filter(|part| !part.is_ship());
        let staying = stationary.flat_map(|part| part.at(0));
        Self {
            origin: origin.clone(),
            staying: Extent::of(staying.chain(unsettled.iter().copied())),
            moving: Extent::of(unsettled),
        }
    }

    /// Returns the extents that could hold a core, given the look before. Each comes with whether
    /// that core would be a moving one.
    fn cores(&self, before: &Self) -> Vec<(Extent, bool)> {
        /// By how much a mechanism's extent may differ from phase to phase.
        const SWAY: u32 = 64;
        // This gives the distance that both ends of an extent have moved, or `None` if the extent
        // is still spreading.
        let travel = |now: Extent, earlier: Option<Extent>| {
            let longest = earlier?.longer_side() * 3 / 2 + i64::from(SWAY);
            let (rect, earlier) = (now.to_rect(&self.origin), earlier?.to_rect(&before.origin));
            let first = rect.top_left() - earlier.top_left();
            let last = rect.bottom_right() - earlier.bottom_right();
            let (across, down) = (
                first.x.abs().min(last.x.abs()),
                first.y.abs().min(last.y.abs()),
            );
            (now.longer_side() <= longest).then(|| across.max(down))
        };
        let has_stayed =
            |&now: &Extent| travel(now, before.staying).is_some_and(|cells| cells <= SWAY.into());
        let has_moved =
            |&now: &Extent| travel(now, before.moving).is_some_and(|cells| cells.is_positive());
        let staying = self
            .staying
            .filter(has_stayed)
            .map(|extent| (extent, false));
        let moving = self.moving.filter(has_moved).map(|extent| (extent, true));
        staying.into_iter().chain(moving).collect()
    }
}

impl Analysis {
    pub(crate) fn prove_mechanism(
        &mut self,
        now: &SplitSnapshot<'_>,
        effort: Effort,
        last_extents: &mut ActivityExtents,
    ) -> Result<Option<Proof>, RunError> {
        let before = std::mem::replace(last_extents, ActivityExtents::of(now));
        for (extent, moves) in last_extents.cores(&before) {
            let cut = Cut::new(now, extent.grown(effort.margin));
            let core = to_pattern(cut.core.iter().copied(), now.origin);
            let core = now.snapshot.with_pattern(core);
            let (distinctive, limit) = (&now.split.active, effort.longest_period);
            let found = if moves {
                self.moving_recurrence(&core, now.origin, &cut.core, distinctive, limit, |_, _| {
                    true
                })?
            } else {
                self.staying_recurrence(&core, now.origin, distinctive, limit)?
            };
            if let Some((recurrence, later)) = found {
                return Ok(self.prove(now, cut, recurrence, &later, effort));
            }
        }
        Ok(None)
    }

    /// Checks the three conditions at the top of this file. `later` is the core after one period.
    fn prove(
        &mut self,
        now: &SplitSnapshot<'_>,
        cut: Cut,
        recurrence: Recurrence,
        later: &Snapshot,
        effort: Effort,
    ) -> Option<Proof> {
        let (is_odd, (dx, dy)) = (is_odd(now.snapshot), recurrence.displacement);
        let mut extra = list(later.pattern(), &(now.origin + &Point::new(dx, dy)))?;
        extra.retain(|cell| !holds(&cut.core, *cell));
        let may_step = |cells| self.budget.may_step(cells);
        let exhaust = self.splitter.split(&extra, is_odd, effort.look, may_step);
        let velocity = Velocity::new(recurrence.displacement, recurrence.period);
        let is_left_behind = |part: &Part| part.velocity() != velocity;
        if !exhaust.active.is_empty() || !exhaust.free.iter().all(is_left_behind) {
            return None;
        }
        let streams = ExhaustStreams {
            exhaust: exhaust.free,
            recurrence,
        };
        let young = if cut.outside.is_empty() && streams.exhaust.is_empty() {
            Vec::new()
        } else {
            let core_path = self.core_path(&cut.core, &[], recurrence, is_odd)?;
            streams.young_laps(now, &cut, core_path)?
        };
        let parts_now = PartsAtMoment::new(&cut.outside, &self.splitter.stepper, is_odd);
        if !parts_now.neighbours_keep_apart() {
            return None;
        }
        if streams.exhaust.is_empty() {
            return Some(Proof::Settled(Ash {
                bulk: Some(Bulk {
                    pattern: to_pattern(cut.core, now.origin),
                    period: recurrence.period,
                    displacement: recurrence.displacement,
                }),
                parts: cut.outside,
                origin: now.origin.clone(),
                generation: now.snapshot.generation().clone(),
            }));
        }
        self.core_path(&cut.core, &young, recurrence, is_odd)?;
        Some(Proof::Emits(Emitter {
            recurrence,
            exhaust: streams.exhaust,
            origin: now.origin.clone(),
        }))
    }

    /// Runs the core through a period, and returns a path that holds it throughout. Returns `None`
    /// if the core and the parts `beside` it affect each other, or time runs out.
    fn core_path(
        &self,
        core: &[Cell],
        beside: &[Part],
        recurrence: Recurrence,
        is_odd: bool,
    ) -> Option<Path> {
        let stepper = &self.splitter.stepper;
        let velocity = Velocity::new(recurrence.displacement, recurrence.period);
        let with_parts =
            |cells: &[Cell], time| sorted(cells.iter().copied().chain(cells_at(beside, time)));
        let (mut cells, mut hull) = (core.to_vec(), Hull::of(core));
        let mut together = with_parts(core, 0);
        for time in 1..=recurrence.period as i64 {
            let was_odd = is_odd == (time % 2 == 1);
            cells = stepper.step(&cells, was_odd);
            hull = hull.union(Hull::of(&cells).after(velocity, -time));
            if !beside.is_empty() {
                together = stepper.step(&together, was_odd);
                if together != with_parts(&cells, time) {
                    return None;
                }
            }
            if !self.budget.may_step(cells.len()) {
                return None;
            }
        }
        Some(Path { hull, velocity })
    }
}

/// A pattern divided into the proposed core and the free parts outside it.
struct Cut {
    core: Vec<Cell>,
    outside: Vec<Part>,
}

impl Cut {
    fn new(now: &SplitSnapshot<'_>, window: Extent) -> Self {
        let (inside, outside): (Vec<Part>, Vec<Part>) = (now.split.free.iter().cloned())
            .partition(|part| part.at(0).any(|cell| window.contains(cell)));
        Self {
            core: sorted(cells_at(&inside, 0).chain(now.split.unsettled())),
            outside,
        }
    }
}

/// The exhaust of every period, past and to come.
struct ExhaustStreams {
    /// The exhaust of the period that has just ended.
    exhaust: Vec<Part>,
    recurrence: Recurrence,
}

impl ExhaustStreams {
    /// Returns the exhaust that left `lap` periods before the latest, in its present place and
    /// phase.
    fn lap(&self, lap: i64) -> impl Iterator<Item = Part> {
        let (age, (dx, dy)) = (
            lap * self.recurrence.period as i64,
            self.recurrence.displacement,
        );
        let aged = move |part: &Part| part.after(age).moved((-lap * dx, -lap * dy));
        self.exhaust.iter().map(aged)
    }

    /// Returns the number of periods after which one period's exhaust is out of reach of any later
    /// part with the same velocity. That many periods show every way in which such parts can lie
    /// side by side.
    fn laps_to_part(&self, source: Velocity) -> i64 {
        let hulls = self.exhaust.iter().map(|part| part.path().hull);
        let laps = |size: i64, part: &Part| {
            let [x, y, ..] = part.velocity().relative_to(source);
            let spacing = x.abs().max(y.abs()) * self.recurrence.period as f64;
            ((size + 4) as f64 / spacing) as i64 + 2
        };
        hulls.reduce(Hull::union).map_or(0, |hull| {
            let each = self.exhaust.iter().map(|part| laps(hull.size(), part));
            each.max().unwrap_or(0)
        })
    }

    /// Returns the recent exhaust that must count as young for the second and third conditions to
    /// hold, or `None` if no amount is enough.
    fn young_laps(&self, now: &SplitSnapshot<'_>, cut: &Cut, core: Path) -> Option<Vec<Part>> {
        let is_there = |lap: i64| {
            let is_outside = |cell| holds(now.cells, cell) && !holds(&cut.core, cell);
            self.lap(lap).all(|part| part.at(0).all(is_outside))
        };
        let (mut laps, mut laps_seen) = (1, 0);
        loop {
            let needed = laps + self.laps_to_part(core.velocity);
            if !(laps_seen..needed).all(is_there) {
                return None;
            }
            laps_seen = needed;
            let young: Vec<Part> = (0..laps).flat_map(|lap| self.lap(lap)).collect();
            let young_cells: FxHashSet<Cell> = cells_at(&young, 0).collect();
            let is_old = |part: &&Part| !young_cells.contains(&part.first_cell(0));
            let old: Vec<&Part> = cut.outside.iter().filter(is_old).collect();
            let old_cells: usize = old.iter().map(|part| part.at(0).len()).sum();
            if cut.core.len() + young_cells.len() + old_cells != now.cells.len() {
                return None;
            }
            let old: Vec<Path> = old.into_iter().map(Part::path).collect();
            if self.leave_alone(&old, core, laps) {
                return Some(young);
            } else if self.exhaust.is_empty() {
                return None;
            }
            laps *= 2;
        }
    }

    /// Checks the second and third conditions for the paths of the older parts.
    fn leave_alone(&self, old: &[Path], core: Path, young_laps: i64) -> bool {
        let lead = young_laps * self.recurrence.period as i64;
        let is_clear_of = |stream: Path| {
            let mut crossing = old.iter().filter(|path| path.velocity != stream.velocity);
            !crossing.any(|path| stream.stream_meets(core.velocity, lead, path))
        };
        old.iter()
            .all(|path| path.meets(&core, Interval::FUTURE).is_none())
            && Traffic::new(old.iter().copied()).first_meeting().is_none()
            && self.exhaust.iter().map(Part::path).all(is_clear_of)
    }
}
