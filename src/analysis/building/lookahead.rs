//! Works out what will come of placing a piece in a scene.
//!
//! The scene is run with the piece and without it, and only the difference is described. So the
//! answer is as good beside a running gun as in empty space. On the plane, the scene is first cut
//! down to what could reach the piece in time, so the cost follows the horizon and not the scene.

use std::num::NonZeroUsize;

use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::{Cell, holds, list, sorted, to_pattern};
use crate::analysis::parts::split::Splitter;
use crate::analysis::parts::tally::{ObjectKinds, Tally};
use crate::analysis::parts::union_find::clusters;
use crate::analysis::{Object, advanced, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::{EngineKind, Options, RunError, Universe};
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Rule;

/// The number of generations between comparisons while waiting for contact. A contact whose effects
/// vanish within that time may be missed.
const STRIDE: u64 = 16;
/// A still life or oscillator counts as destroyed once it has been damaged for this many
/// generations.
const LONGEST_RECOVERY: u64 = 128;
/// A lookahead is skipped if the scene's leaves times the horizon come to more than this.
const MAX_WORK: u64 = 1 << 21;
/// A piece with more cells is not treated as an object, and a larger difference is not separated
/// into objects.
const MAX_CELLS: u32 = 4000;
/// A piece with a longer period is not treated as an object.
const LONGEST_PERIOD: u64 = 128;
/// The scene is examined this many cells beyond a difference, to find the whole objects that the
/// differing cells belong to.
const MARGIN: u64 = 32;

/// What a piece does in the scene. Times are counted in generations from when it is placed.
#[derive(Clone, Debug, PartialEq)]
pub enum Reaction {
    /// The piece repeats as if it were alone.
    Misses,
    /// The piece stays in place, is hit, and recovers.
    Survives {
        /// The objects that are there only because of the piece.
        made: Vec<Tally>,
        /// The objects that would have been there without the piece.
        removed: Vec<Tally>,
    },
    /// The piece would have stayed in place, but is hit and does not recover.
    Destroyed {
        /// The time from which the piece is never whole again.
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
    /// The cells that the piece's spaceships pass over before the first contact.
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
    options: Options,
    rule: Rule,
    /// One universe for each of the three snapshots of `ParallelRuns`.
    pub(crate) universes: [Universe; 3],
    pub(crate) splitter: Splitter,
    kinds: ObjectKinds,
}

/// The scene with the piece, the scene without it, and the piece alone, all at the same time.
#[derive(Clone)]
struct ParallelRuns {
    with: Snapshot,
    without: Snapshot,
    alone: Snapshot,
    time: u64,
}

impl ParallelRuns {
    fn are_apart(&self) -> bool {
        let [with, without, alone] =
            [&self.with, &self.without, &self.alone].map(Snapshot::pattern);
        with.population() == without.population() + alone.population()
            && *with == without.union(alone)
    }
}

/// What became of a piece that would stay in place.
enum PieceFate {
    /// The piece was whole at this time near the horizon. A time at which it also had empty space
    /// around it is preferred.
    Intact(u64),
    /// The piece has been damaged since this time, which is too recent to tell whether it will
    /// recover.
    Broken(u64),
    /// The piece has been damaged since this time, for too long to recover.
    Destroyed(u64),
}

impl Lookahead {
    /// The horizons to try, in order. The first gives an answer within a frame or two.
    pub const HORIZONS: [u64; 3] = [256, 1024, 4096];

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
        let alone = without_annotations(&scene.with_pattern(piece.clone()));
        let Some(bounds) = alone.pattern().bounds() else {
            return Ok(None);
        };
        // The piece's effects spread by at most a cell a generation, and so do the errors from
        // cropping. Cropping at twice the horizon keeps them apart.
        let near = |pattern: &Pattern| match scene.rule().board() {
            Some(_) => without_annotations(&scene.with_pattern(pattern.clone())),
            None => without_annotations(
                &scene.with_pattern(pattern.cropped(&bounds.grown(2 * horizon + 2 * MARGIN))),
            ),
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
            return Ok(None);
        }
        self.adopt(start.with.rule());
        self.describe(&start, bounds.top_left(), horizon, control)
            .map(Some)
    }

    fn describe(
        &mut self,
        start: &ParallelRuns,
        origin: &Point,
        horizon: u64,
        control: &Control,
    ) -> Result<LookaheadResult, RunError> {
        let parts = self.parts_of(&start.alone, origin).unwrap_or_default();
        let (apart, first_contact) = self.run_until_contact(start, horizon, control)?;
        let mut result = LookaheadResult {
            horizon,
            piece: match &parts[..] {
                [part] => Some(self.kinds.object(part, origin)),
                _ => None,
            },
            first_contact,
            reaction: Reaction::Misses,
            path: path_of(&parts, apart.time, origin),
            gained: Pattern::new(),
            lost: Pattern::new(),
            destroyed: Vec::new(),
        };
        let is_steady = !parts.is_empty()
            && PartsAtMoment::new(&parts, &self.splitter.stepper, is_odd(&start.alone))
                .traffic
                .first_meeting()
                .is_none();
        if first_contact.is_none() && is_steady {
            return Ok(result);
        }

        let stays = !parts.is_empty() && !parts.iter().any(Part::is_ship);
        let piece_fate = stays
            .then(|| self.watch(&parts, origin, &apart, horizon, control))
            .transpose()?;
        let end_time = match piece_fate {
            Some(PieceFate::Intact(time)) => time,
            _ => horizon,
        };
        let from = if first_contact.is_some() {
            &apart
        } else {
            start
        };
        let end = self.both_after(from, end_time - from.time, control)?;
        let made = self.changed_parts(&end.with, &end.without, origin, control);
        let removed = self
            .changed_parts(&end.without, &end.with, origin, control)
            .unwrap_or_default();
        let stationary: Vec<Part> = removed
            .iter()
            .filter(|part| !part.is_ship())
            .cloned()
            .collect();
        result.lost = to_pattern(cells_at(&stationary, -(end.time as i64)), origin)
            .within(start.without.pattern());
        let is_alive = |cell: Cell| {
            let place = origin + &Point::new(cell.x, cell.y);
            start.without.pattern().state(&place) != 0
        };
        let mut destroyed = removed.clone();
        destroyed.retain(|part| part.at(-(end.time as i64)).all(is_alive));
        result.destroyed = self.kinds.tallies(&destroyed, -(end.time as i64), origin);
        result.gained = end.with.pattern().without(end.without.pattern());

        result.reaction = match (piece_fate, made) {
            (Some(PieceFate::Destroyed(at)), None) => Reaction::Destroyed { at, made: None },
            (_, None) => Reaction::Continues,
            (Some(PieceFate::Intact(_)), Some(mut made)) => {
                let own = sorted(cells_at(&parts, end.time as i64));
                made.retain(|part| !holds(&own, part.first_cell(0)));
                result.gained = to_pattern(cells_at(&made, 0), origin);
                Reaction::Survives {
                    made: self.kinds.tallies(&made, 0, origin),
                    removed: self.kinds.tallies(&removed, 0, origin),
                }
            }
            (piece_fate, Some(made)) => {
                let by = self.first_time_with(&made, origin, from, end.time, control)?;
                let time = by as i64 - end.time as i64;
                result.gained = to_pattern(cells_at(&made, time), origin);
                let made = self.kinds.tallies(&made, time, origin);
                match piece_fate {
                    Some(PieceFate::Destroyed(at) | PieceFate::Broken(at)) => Reaction::Destroyed {
                        at,
                        made: Some(made),
                    },
                    _ => Reaction::Makes { made, by },
                }
            }
        };
        Ok(result)
    }

    /// Returns the piece's objects, if the piece is small and consists only of objects.
    pub(crate) fn parts_of(&mut self, piece: &Snapshot, origin: &Point) -> Option<Vec<Part>> {
        if piece.pattern().population() > MAX_CELLS.into() {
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

    /// Returns the runs just before the first contact, and the time of that contact. With no
    /// contact the runs are at the horizon, and with contact at time 0 they are at the start.
    fn run_until_contact(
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
            let next = ParallelRuns {
                alone: advanced(&mut self.universes[2], &apart.alone, stride, control)?,
                ..self.both_after(&apart, stride, control)?
            };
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

    /// Follows a piece that would stay in place, from its first contact on.
    fn watch(
        &mut self,
        parts: &[Part],
        origin: &Point,
        apart: &ParallelRuns,
        horizon: u64,
        control: &Control,
    ) -> Result<PieceFate, RunError> {
        let phases = parts
            .iter()
            .flat_map(|part| (0..part.cycle.period()).flat_map(|time| part.at(time as i64)));
        let beside = with_neighbours(&to_pattern(phases, origin));
        let around = with_neighbours(&beside);
        let (mut broken_from, mut last_with_room) = (apart.time, None);
        let mut now = apart.with.clone();
        for time in apart.time..=horizon {
            let itself = to_pattern(cells_at(parts, time as i64), origin);
            if now.pattern().within(&beside) == itself {
                broken_from = time + 1;
                if time > apart.time && now.pattern().within(&around) == itself {
                    last_with_room = Some(time);
                }
            } else if time >= broken_from + LONGEST_RECOVERY {
                return Ok(PieceFate::Destroyed(broken_from));
            }
            now = advanced(&mut self.universes[0], &now, 1, control)?;
        }
        let recent = last_with_room.filter(|time| time + LONGEST_RECOVERY >= horizon);
        let recovered = broken_from
            .checked_sub(1)
            .filter(|&time| time > apart.time + STRIDE);
        Ok(match recent.or(recovered) {
            None if broken_from <= horizon => PieceFate::Broken(broken_from),
            time => PieceFate::Intact(time.unwrap_or(horizon)),
        })
    }

    /// Returns the objects of `one` that `other` lacks, or `None` if some of the difference is
    /// still active.
    fn changed_parts(
        &mut self,
        one: &Snapshot,
        other: &Snapshot,
        origin: &Point,
        control: &Control,
    ) -> Option<Vec<Part>> {
        const LOOK: u64 = 32;
        const MAX_SURROUNDING_CELLS: u32 = 1 << 17;
        let extra = one.pattern().without(other.pattern());
        let missing = other.pattern().without(one.pattern());
        if extra.population() > MAX_CELLS.into() || missing.population() > MAX_CELLS.into() {
            return None;
        }
        // What is left of an object that has only lost cells has changed too.
        let changed = extra.union(&one.pattern().within(&with_neighbours(&missing)));
        let Some(bounds) = changed.bounds() else {
            return Some(Vec::new());
        };
        let surroundings = one.pattern().cropped(&bounds.grown(MARGIN));
        if surroundings.population() > MAX_SURROUNDING_CELLS.into() {
            return None;
        }
        let (changed, extra) = (list(&changed, origin)?, list(&extra, origin)?);
        let mut touched = clusters(&list(&surroundings, origin)?, 2);
        touched.retain(|cluster| cluster.iter().any(|cell| holds(&changed, *cell)));
        let cells: Vec<Cell> = sorted(touched.into_iter().flatten());
        let split = self
            .splitter
            .split(&cells, is_odd(one), LOOK, |_| !control.is_cancelled());
        if split.active.iter().any(|cell| holds(&changed, *cell)) {
            return None;
        }
        let mut parts = [split.free, split.involved].concat();
        parts.retain(|part| part.at(0).any(|cell| holds(&extra, cell)));
        let parts_now = PartsAtMoment::new(&parts, &self.splitter.stepper, is_odd(one));
        (parts_now.traffic.first_meeting().is_none() && parts_now.neighbours_keep_apart())
            .then_some(parts)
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

/// Returns the cells together with all of their neighbours.
pub(crate) fn with_neighbours(pattern: &Pattern) -> Pattern {
    let widened = |pattern: &Pattern, step: Point| {
        pattern
            .union(&pattern.translated(&step))
            .union(&pattern.translated(&-&step))
    };
    widened(&widened(pattern, Point::new(1, 0)), Point::new(0, 1))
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
