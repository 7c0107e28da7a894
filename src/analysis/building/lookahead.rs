//! Works out what will come of placing a piece in a scene.
//!
//! The scene is run with the piece and without it, and only the difference is described. So the
//! answer is as good beside a running gun as in empty space. On the plane, the scene is first cut
//! down to what could reach the piece in time, so the cost follows the horizon and not the scene.

use std::num::NonZeroUsize;

use super::prospect::Prospect;
use super::signal::Signal;
use crate::analysis::machines::damage::{Damage, Patience};
use crate::analysis::machines::difference::MARGIN;
use crate::analysis::machines::trace::Tracer;
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::{Cell, holds, list, sorted, to_pattern};
use crate::analysis::parts::split::Splitter;
use crate::analysis::parts::tally::{ObjectKinds, Tally};
use crate::analysis::{Object, advanced, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::{EngineKind, Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Rule;

/// The number of generations between comparisons while waiting for contact. A contact whose effects
/// vanish within that time may be missed.
const STRIDE: u64 = 16;
/// A lookahead is skipped if the scene's leaves times the horizon come to more than this.
const MAX_WORK: u64 = 1 << 21;
/// A piece with a longer period is not treated as an object.
const LONGEST_PERIOD: u64 = 128;

/// What a piece does in the scene. Times are counted in generations from when it is placed.
#[derive(Clone, Debug, PartialEq)]
pub enum Reaction {
    /// The piece repeats as if it were alone.
    Misses,
    /// The piece stays in place, is hit, and recovers.
    Survives {
        /// The objects that are there only because of the piece, if they have settled.
        made: Option<Vec<Tally>>,
        /// The objects that would have been there without the piece.
        removed: Vec<Tally>,
    },
    /// The piece would have stayed in place, but is hit and does not recover.
    Destroyed {
        /// The time from which the piece has lost a part for good.
        at: u64,
        /// The objects that are left, if they have settled.
        made: Option<Vec<Tally>>,
    },
    /// Everything that the piece changes has settled.
    Makes {
        /// The objects that the piece makes. There may be none.
        made: Vec<Tally>,
        /// The first time at which those objects are all that the piece has added.
        by: u64,
    },
    /// What the piece changes is still active at the horizon.
    Continues,
}

/// What comes of placing a piece.
#[derive(Clone, Debug, PartialEq)]
pub struct LookaheadResult {
    /// The number of generations that were looked ahead.
    pub horizon: u64,
    /// The piece, if it is one still life, oscillator or spaceship.
    pub piece: Option<Object>,
    /// The first time at which the piece and the scene affect each other.
    pub first_contact: Option<u64>,
    /// A summary of what the piece does.
    pub reaction: Reaction,
    /// What becomes of the spaceship that the piece guides, or that the piece is.
    pub signal: Option<Signal>,
    /// The first part, of the scene or of the piece, that is lost because of the placing.
    pub damage: Option<Damage>,
    /// The route of the signal, or else of the piece's spaceships up to the first contact.
    pub path: Pattern,
    /// The cells that the piece makes.
    pub gained: Pattern,
    /// The cells of the scene's still lifes and oscillators that the piece destroys.
    pub lost: Pattern,
    /// The objects now in the scene that the piece destroys, spaceships included.
    pub destroyed: Vec<Tally>,
}

/// Works out what will come of a piece, again and again as the piece is moved about. It remembers
/// the shapes that it has met until the rule changes.
pub struct Lookahead {
    pub(super) options: Options,
    rule: Rule,
    /// One universe for each of the three snapshots of `ParallelRuns`.
    pub(crate) universes: [Universe; 3],
    pub(crate) splitter: Splitter,
    pub(super) kinds: ObjectKinds,
}

/// The scene with the piece, the scene without it, and the piece alone, all at the same time.
#[derive(Clone)]
pub(super) struct ParallelRuns {
    pub(super) with: Snapshot,
    pub(super) without: Snapshot,
    pub(super) alone: Snapshot,
    pub(super) time: u64,
}

impl ParallelRuns {
    pub(super) fn are_apart(&self) -> bool {
        let [with, without, alone] =
            [&self.with, &self.without, &self.alone].map(Snapshot::pattern);
        with.population() == without.population() + alone.population()
            && *with == without.union(alone)
    }

    /// Returns the cells that are not as the scene and the piece would each have them alone.
    pub(super) fn disturbed(&self) -> Pattern {
        let apart = self.without.pattern().union(self.alone.pattern());
        self.with.pattern().toggled(&apart)
    }
}

impl Lookahead {
    /// The horizons to try, in order. The first gives an answer within a frame or two.
    pub const HORIZONS: [u64; 3] = [256, 1024, 4096];
    /// A piece with more cells is not treated as an object.
    pub(super) const MAX_CELLS: u32 = 4000;

    /// Makes a lookahead with the memory limit of `options`. The other options are ignored: the
    /// runs are short, so they use tiles on one thread.
    pub fn new(options: Options) -> Self {
        let options = options.threads(NonZeroUsize::MIN);
        Self::under(Rule::life(), options.engine(Some(EngineKind::Tiles)))
    }

    fn under(rule: Rule, options: Options) -> Self {
        let empty = Snapshot::new(Pattern::new(), rule.clone());
        Self {
            universes: std::array::from_fn(|_| {
                Universe::with_options(empty.clone(), options.clone())
            }),
            splitter: Splitter::new(&rule),
            kinds: ObjectKinds::new(&rule),
            options,
            rule,
        }
    }

    pub(crate) fn adopt(&mut self, rule: &Rule) {
        if self.rule != *rule {
            *self = Self::under(rule.clone(), self.options.clone());
        }
    }

    /// Looks `horizon` generations ahead. `placed` is the scene's cells once the piece has landed.
    /// Returns `None` for an empty piece, under a rule whose objects cannot be told apart, or where
    /// looking that far would take long.
    ///
    /// # Errors
    /// Fails if the work is cancelled, or the pattern outgrows the memory.
    pub fn look_ahead(
        &mut self,
        scene: &Snapshot,
        piece: &Pattern,
        placed: &Pattern,
        horizon: u64,
        control: &Control,
    ) -> Result<Option<LookaheadResult>, RunError> {
        let Some((start, bounds)) = self.begin(scene, piece, placed, horizon) else {
            return Ok(None);
        };
        let prospect = self.prospect(&start, &bounds, horizon, control)?;
        self.describe(&start, prospect, bounds.top_left(), horizon, control)
            .map(Some)
    }

    /// Returns the runs at time 0 and the piece's box, unless there is to be no lookahead.
    pub(super) fn begin(
        &mut self,
        scene: &Snapshot,
        piece: &Pattern,
        placed: &Pattern,
        horizon: u64,
    ) -> Option<(ParallelRuns, Rect)> {
        let alone = without_annotations(&scene.with_pattern(piece.clone()));
        let bounds = alone.pattern().bounds()?;
        // The piece's effects spread by at most a cell a generation, and so do the errors from
        // cropping. Twice the horizon keeps them apart, and a lost part is then waited for.
        let reach = bounds.grown(2 * horizon + Patience::WAIT + 2 * MARGIN);
        let near = |pattern: &Pattern| match scene.rule().board() {
            Some(_) => without_annotations(&scene.with_pattern(pattern.clone())),
            None => without_annotations(&scene.with_pattern(pattern.cropped(&reach))),
        };
        let start = ParallelRuns {
            with: near(placed),
            without: near(scene.pattern()),
            alone,
            time: 0,
        };
        let work = start.with.pattern().root().leaves().saturating_mul(horizon);
        if work > MAX_WORK
            || ![&start.with, &start.without]
                .iter()
                .all(|run| run.rule().is_separable())
        {
            return None;
        }
        self.adopt(start.with.rule());
        Some((start, bounds))
    }

    fn describe(
        &mut self,
        start: &ParallelRuns,
        prospect: Prospect,
        origin: &Point,
        horizon: u64,
        control: &Control,
    ) -> Result<LookaheadResult, RunError> {
        let (parts, first_contact) = (&prospect.parts, prospect.first_contact);
        let losses = [&prospect.own_damage, &prospect.damage]
            .into_iter()
            .flatten();
        let mut result = LookaheadResult {
            horizon,
            piece: match &parts[..] {
                [part] => Some(self.kinds.object(part, origin)),
                _ => None,
            },
            first_contact,
            reaction: Reaction::Misses,
            signal: prospect.signal.as_ref().map(|found| found.signal.clone()),
            damage: losses.min_by_key(|damage| damage.after).cloned(),
            path: self.path(&prospect, origin, horizon, control)?,
            gained: Pattern::new(),
            lost: Pattern::new(),
            destroyed: Vec::new(),
        };
        let is_steady = !parts.is_empty()
            && PartsAtMoment::new(parts, &self.splitter.stepper, is_odd(&start.alone))
                .traffic
                .first_meeting()
                .is_none();
        if first_contact.is_none() && is_steady {
            return Ok(result);
        }

        let from = first_contact.map_or(start, |_| &prospect.apart);
        let end = self.both_after(from, horizon - from.time, control)?;
        let made = (self.splitter).changed_parts(&end.with, &end.without, origin, control);
        let removed = (self.splitter).changed_parts(&end.without, &end.with, origin, control);
        let mut removed = removed.unwrap_or_default();
        // Until the difference has settled, a missing still life may be a catalyst at work.
        removed.retain(|part| part.is_ship() || made.is_some());
        self.note_losses(&mut result, &removed, &start.without, origin);
        if let Some(damage) = &prospect.damage {
            result.lost = result.lost.union(&damage.part.pattern);
        }

        let own_loss = prospect.own_damage.as_ref().map(|damage| damage.after);
        result.reaction = match (&prospect.stationary, own_loss, made) {
            (Some(own), None, mut made) => {
                let own = sorted(cells_at(own, horizon as i64));
                if let Some(made) = &mut made {
                    made.retain(|part| !holds(&own, part.first_cell(0)));
                    // The path already shows where the spaceships of a signal go.
                    let is_shown = |part: &&Part| result.signal.is_none() || !part.is_ship();
                    let shown = made.iter().filter(is_shown).flat_map(|part| part.at(0));
                    result.gained = to_pattern(shown, origin);
                }
                Reaction::Survives {
                    made: made.map(|made| self.kinds.tallies(&made, 0, origin)),
                    removed: self.kinds.tallies(&removed, 0, origin),
                }
            }
            (stationary, own_loss, None) => {
                if result.signal.is_none() {
                    result.gained = end.with.pattern().without(end.without.pattern());
                }
                match stationary.as_ref().and(own_loss) {
                    Some(at) => Reaction::Destroyed { at, made: None },
                    None => Reaction::Continues,
                }
            }
            (stationary, own_loss, Some(made)) => {
                let by = self.first_time_with(&made, origin, from, horizon, control)?;
                let time = by as i64 - horizon as i64;
                if result.signal.is_none() {
                    result.gained = to_pattern(cells_at(&made, time), origin);
                }
                let made = self.kinds.tallies(&made, time, origin);
                match stationary.as_ref().and(own_loss) {
                    Some(at) => Reaction::Destroyed {
                        at,
                        made: Some(made),
                    },
                    None => Reaction::Makes { made, by },
                }
            }
        };
        Ok(result)
    }

    /// Notes which of the parts that are missing at the horizon are in the scene now.
    fn note_losses(
        &mut self,
        result: &mut LookaheadResult,
        missing: &[Part],
        scene: &Snapshot,
        origin: &Point,
    ) {
        let now = -(result.horizon as i64);
        let stationary = missing.iter().filter(|part| !part.is_ship());
        result.lost =
            to_pattern(stationary.flat_map(|part| part.at(now)), origin).within(scene.pattern());
        let is_alive = |cell: Cell| {
            scene
                .pattern()
                .state(&(origin + &Point::new(cell.x, cell.y)))
                != 0
        };
        let mut destroyed = missing.to_vec();
        destroyed.retain(|part| part.at(now).all(is_alive));
        result.destroyed = self.kinds.tallies(&destroyed, now, origin);
    }

    fn path(
        &self,
        prospect: &Prospect,
        origin: &Point,
        horizon: u64,
        control: &Control,
    ) -> Result<Pattern, RunError> {
        let Some(found) = &prospect.signal else {
            return Ok(path_of(&prospect.parts, prospect.apart.time, origin));
        };
        let tracer = Tracer {
            origin,
            options: &self.options,
            control,
        };
        let until_wreck = (prospect.damage.as_ref())
            .map(|damage| damage.after.saturating_sub(prospect.apart.time));
        let generations = until_wreck.or(found.signal.period).unwrap_or(horizon);
        tracer.route(&found.start, &found.ship, generations)
    }

    /// Returns the piece's objects, if the piece is small and consists only of objects.
    pub(crate) fn parts_of(&mut self, piece: &Snapshot, origin: &Point) -> Option<Vec<Part>> {
        if piece.pattern().population() > Self::MAX_CELLS.into() {
            return None;
        }
        let cells = list(piece.pattern(), origin)?;
        let stepper = self.splitter.stepper.clone();
        let keep_apart = |parts: &Vec<Part>| {
            PartsAtMoment::new(parts, &stepper, is_odd(piece)).neighbours_keep_apart()
        };
        let at_a_glance = self
            .splitter
            .at_a_glance(&cells, is_odd(piece))
            .filter(keep_apart);
        at_a_glance.or_else(|| self.splitter.exactly(&cells, is_odd(piece), LONGEST_PERIOD))
    }

    /// Advances the scene with the piece and without it. The run of the piece alone is left as it
    /// was.
    fn both_after(
        &mut self,
        runs: &ParallelRuns,
        generations: u64,
        control: &Control,
    ) -> Result<ParallelRuns, RunError> {
        let [with, without, _] = &mut self.universes;
        Ok(ParallelRuns {
            with: advanced(with, &runs.with, generations, control)?,
            without: advanced(without, &runs.without, generations, control)?,
            alone: runs.alone.clone(),
            time: runs.time + generations,
        })
    }

    pub(super) fn all_after(
        &mut self,
        runs: &ParallelRuns,
        generations: u64,
        control: &Control,
    ) -> Result<ParallelRuns, RunError> {
        Ok(ParallelRuns {
            alone: advanced(&mut self.universes[2], &runs.alone, generations, control)?,
            ..self.both_after(runs, generations, control)?
        })
    }

    /// Returns the runs just before the first contact, and the time of that contact. With no
    /// contact the runs are at the horizon, and with contact at time 0 they are at the start.
    pub(super) fn run_until_contact(
        &mut self,
        start: &ParallelRuns,
        horizon: u64,
        control: &Control,
    ) -> Result<(ParallelRuns, Option<u64>), RunError> {
        let (mut apart, mut stride) = (start.clone(), STRIDE);
        if !apart.are_apart() {
            return Ok((apart, Some(0)));
        }
        while apart.time < horizon {
            stride = stride.min(horizon - apart.time);
            let next = self.all_after(&apart, stride, control)?;
            if next.are_apart() {
                apart = next;
            } else if stride == 1 {
                return Ok((apart, Some(next.time)));
            } else {
                stride /= 2;
            }
        }
        Ok((apart, None))
    }

    /// Bisects for the first time at which the parts in `made` are all that the piece has added to
    /// the scene. The parts are given as they are at time `end`.
    fn first_time_with(
        &mut self,
        made: &[Part],
        origin: &Point,
        from: &ParallelRuns,
        end: u64,
        control: &Control,
    ) -> Result<u64, RunError> {
        let (mut before, mut done) = (from.clone(), end);
        while done > before.time + 1 {
            let middle = self.both_after(&before, (done - before.time) / 2, control)?;
            let made = to_pattern(cells_at(made, middle.time as i64 - end as i64), origin);
            let with = middle.with.pattern();
            if made.without(with).is_empty()
                && with
                    .without(&made)
                    .without(middle.without.pattern())
                    .is_empty()
            {
                done = middle.time;
            } else {
                before = middle;
            }
        }
        Ok(done)
    }
}

fn path_of(parts: &[Part], generations: u64, origin: &Point) -> Pattern {
    const MAX_PATH_CELLS: usize = 1 << 17;
    let ships: Vec<Part> = parts
        .iter()
        .filter(|part| part.is_ship())
        .cloned()
        .collect();
    let cells = (0..=generations as i64).flat_map(|time| cells_at(&ships, time));
    to_pattern(cells.take(MAX_PATH_CELLS), origin)
}
