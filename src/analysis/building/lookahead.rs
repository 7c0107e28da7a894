//! Works out what will come of placing a piece in a scene.
//!
//! The scene is run with the piece and without it, and only the difference is described. So the
//! answer is as good beside a running gun as in empty space.

use super::prospect::Prospect;
use super::runs::{Lookahead, ParallelRuns};
use super::signal::Signal;
use crate::analysis::machines::damage::Damage;
use crate::analysis::machines::trace::Tracer;
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::{Cell, holds, sorted, to_pattern};
use crate::analysis::parts::tally::Tally;
use crate::analysis::{Object, is_odd};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};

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

impl Lookahead {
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
        let prospect = self.prospect(&start, &bounds, horizon, false, control)?;
        self.describe(&start, prospect, bounds.top_left(), horizon, control)
            .map(Some)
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
        let wrecked_at = |damage: &Damage| damage.after.saturating_sub(found.time);
        let until_wreck = prospect.damage.as_ref().map(wrecked_at);
        let generations = until_wreck.or(found.signal.period).unwrap_or(horizon);
        tracer.route(&found.start, &found.ship, generations)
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
