//! Follows one spaceship through a machine, and says what comes of it.
//!
//! The machine is run with the ship and without it, and the difference between the two runs is the
//! signal. So the other ships of a stream cancel out, and a signal that travels as a gap in a
//! stream is followed like any other.

use super::cutout::{SHORT_SPAN, cut_out, for_cut_outs, reader};
use super::damage::{Damage, DamageSearch, Patience};
use super::error::{MachineError, plain};
use super::inventory::fixtures;
use super::shape::Shape;
use crate::analysis::parts::cycle::Part;
use crate::analysis::parts::glider::{Glider, GliderChange};
use crate::analysis::parts::sparse::{Extent, sorted, to_pattern};
use crate::analysis::parts::split::Splitter;
use crate::analysis::parts::tally::ObjectKinds;
use crate::analysis::{Analyst, Ship, advanced};
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};

/// The number of generations between comparisons of the two whole runs.
pub(super) const STRIDE: u64 = 256;

/// What becomes of a spaceship. The first of these that fits is the answer.
#[derive(Clone, Debug, PartialEq)]
pub enum TraceOutcome {
    /// The machine loses a part that it would keep without the ship.
    Wrecks(Box<Damage>),
    /// The ship is back as it began after this many generations.
    Loops(u64),
    /// Nothing is left of the signal.
    Eaten {
        /// The first time at which the two runs are equal.
        after: u64,
        /// The box of their difference in the generation before that.
        place: Rect,
    },
    /// The runs end up differing only by spaceships that will meet nothing more.
    Clean,
    /// The runs end up differing by still lifes or oscillators too.
    Litters,
    /// The signal is still active at the limit, or is on its way to something.
    Unknown,
}

/// A spaceship that leaves a machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The ship where it would be at the start, had it always been flying.
    pub ship: Ship,
    /// How the ship compares with the one that went in, if both are gliders.
    pub change: Option<GliderChange>,
}

/// The result of following a spaceship.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// The ship that was followed.
    pub ship: Ship,
    /// The number of generations for which it was followed.
    pub limit: u64,
    /// What becomes of it.
    pub outcome: TraceOutcome,
    /// The ships that leave only because of it, or `None` if the signal has not settled.
    pub outputs: Option<Vec<Output>>,
    /// The ships that would have left without it, or `None` if the signal has not settled.
    pub stopped: Option<Vec<Output>>,
}

impl Analyst {
    /// Follows the spaceship that has a live cell at `cell`, for `limit` generations. Marks are
    /// ignored.
    #[doc(hidden)]
    pub fn trace(
        &self,
        machine: &Snapshot,
        cell: &Point,
        limit: u64,
        control: &Control,
    ) -> Result<Trace, MachineError> {
        let with = &plain(machine)?;
        let is_alive = with.pattern().state(cell) != 0;
        let ship = is_alive.then(|| with.ship_part_at(cell)).flatten();
        let ship = ship.ok_or_else(|| MachineError::NoShip(cell.clone()))?;
        let parts = fixtures(with, cell, control)?;
        let tracer = Tracer {
            origin: cell,
            options: &self.options,
            control,
        };
        let search = DamageSearch {
            origin: cell,
            patience: Patience::until(limit),
            options: &self.options,
            control,
        };
        let damage = search.first_damage(with, Some(&tracer.without(with, &ship)), parts)?;
        let mut passage = tracer.follow(with, &ship, limit, &mut Splitter::new(with.rule()))?;
        if let Some(damage) = damage {
            passage.outcome = TraceOutcome::Wrecks(Box::new(damage));
        }
        Ok(passage.described(&ship, cell, &mut ObjectKinds::new(with.rule())))
    }
}

/// A trace whose spaceships have not been named yet. They are given as at time 0.
pub(crate) struct Passage {
    limit: u64,
    pub(crate) outcome: TraceOutcome,
    pub(crate) outputs: Option<Vec<Part>>,
    pub(crate) stopped: Option<Vec<Part>>,
}

impl Passage {
    /// Returns the same passage, with its ships as they are at `time`.
    pub(crate) fn after(mut self, time: i64) -> Self {
        for ship in self.outputs.iter_mut().chain(&mut self.stopped).flatten() {
            *ship = ship.after(time);
        }
        self
    }

    pub(crate) fn described(self, input: &Part, origin: &Point, kinds: &mut ObjectKinds) -> Trace {
        let ship = Ship::new(input, origin, kinds);
        let mut describe = |mut ships: Vec<Part>| {
            ships.sort_by_key(|ship| Extent::of(ship.at(0)).map(|at| (at.first.1, at.first.0)));
            let output = |ship: &Part| Output {
                ship: Ship::new(ship, origin, kinds),
                change: (Glider::of(ship).zip(Glider::of(input)))
                    .map(|(output, input)| output.change_from(input)),
            };
            ships.iter().map(output).collect()
        };
        Trace {
            ship,
            limit: self.limit,
            outcome: self.outcome,
            outputs: self.outputs.map(&mut describe),
            stopped: self.stopped.map(&mut describe),
        }
    }
}

/// The run with the ship and the run without it, at the same time.
#[derive(Clone)]
pub(super) struct Pair {
    pub(super) with: Snapshot,
    pub(super) without: Snapshot,
    pub(super) time: u64,
}

impl Pair {
    fn are_equal(&self) -> bool {
        self.with.pattern() == self.without.pattern()
    }

    pub(super) fn difference(&self) -> Pattern {
        let (with, without) = (self.with.pattern(), self.without.pattern());
        with.changes_from(without).union(&without.without(with))
    }

    /// Cuts both runs down to the cells that can affect `area` within that many generations.
    pub(super) fn cut_out(&self, area: &Rect, generations: u64) -> Self {
        Self {
            with: cut_out(&self.with, area, generations),
            without: cut_out(&self.without, area, generations),
            time: self.time,
        }
    }
}

/// Advances pairs, with one universe for each of their runs.
pub(super) struct PairRunner<'a> {
    universes: [Universe; 2],
    control: &'a Control,
}

impl PairRunner<'_> {
    pub(super) fn after(&mut self, pair: &Pair, generations: u64) -> Result<Pair, RunError> {
        let [with, without] = &mut self.universes;
        Ok(Pair {
            with: advanced(with, &pair.with, generations, self.control)?,
            without: advanced(without, &pair.without, generations, self.control)?,
            time: pair.time + generations,
        })
    }

    /// Bisects for the moment at which the signal ends. It has ended by time `gone`.
    fn last_moment(&mut self, mut alive: Pair, mut gone: u64) -> Result<TraceOutcome, RunError> {
        while gone > alive.time + 1 {
            let middle = self.after(&alive, (gone - alive.time) / 2)?;
            if middle.are_equal() {
                gone = middle.time;
            } else {
                alive = middle;
            }
        }
        Ok(TraceOutcome::Eaten {
            after: gone,
            place: alive.difference().bounds().expect("the runs differ"),
        })
    }
}

/// Follows signals. The places of spaceships are counted from `origin`.
pub(crate) struct Tracer<'a> {
    pub(crate) origin: &'a Point,
    pub(crate) options: &'a Options,
    pub(crate) control: &'a Control,
}

impl<'a> Tracer<'a> {
    /// Returns a runner for whole pairs, and one for their cut-outs.
    pub(super) fn runners(&self) -> [PairRunner<'a>; 2] {
        [self.options.clone(), for_cut_outs(self.options)].map(|options| {
            let universe = |_| Universe::with_options(Snapshot::default(), options.clone());
            PairRunner {
                universes: std::array::from_fn(universe),
                control: self.control,
            }
        })
    }

    fn without(&self, with: &Snapshot, ship: &Part) -> Snapshot {
        with.with_pattern(with.pattern().without(&to_pattern(ship.at(0), self.origin)))
    }

    /// Follows one of the spaceships of `with`. It does not look for damage.
    pub(crate) fn follow(
        &self,
        with: &Snapshot,
        ship: &Part,
        limit: u64,
        splitter: &mut Splitter,
    ) -> Result<Passage, RunError> {
        let mut now = Pair {
            with: with.clone(),
            without: self.without(with, ship),
            time: 0,
        };
        let [mut runner, mut close_up] = self.runners();
        let mut outcome = None;
        while now.time < limit && !now.are_equal() {
            self.control.report(now.time as f64 / limit as f64);
            let span = STRIDE.min(limit - now.time);
            if outcome.is_none() {
                let period = self.time_of_return(ship, &now, span, &mut close_up)?;
                outcome = period.map(TraceOutcome::Loops);
            }
            let next = runner.after(&now, span)?;
            if outcome.is_none() && next.are_equal() {
                outcome = Some(runner.last_moment(now, next.time)?);
            }
            now = next;
        }

        let mut only_in = |one: &Snapshot, other: &Snapshot| {
            let parts = splitter.changed_parts(one, other, self.origin, self.control)?;
            (splitter.are_left_alone(&parts, one, self.origin)).then_some(parts)
        };
        let settled = only_in(&now.with, &now.without)
            .and_then(|made| Some([made, only_in(&now.without, &now.with)?]));
        if self.control.is_cancelled() {
            return Err(RunError::Cancelled);
        }
        let outcome = outcome.unwrap_or(match &settled {
            Some(parts) if parts.iter().flatten().all(Part::is_ship) => TraceOutcome::Clean,
            Some(_) => TraceOutcome::Litters,
            None => TraceOutcome::Unknown,
        });
        let ships = |parts: Vec<Part>| parts.into_iter().filter(Part::is_ship).collect();
        let (outputs, stopped) = (settled.map(|[made, gone]| (ships(made), ships(gone)))).unzip();
        let passage = Passage {
            limit,
            outcome,
            outputs,
            stopped,
        };
        Ok(passage.after(-(now.time as i64)))
    }

    /// Returns the first time in the next `span` generations at which only the run with the ship
    /// has it whole as it began.
    fn time_of_return(
        &self,
        ship: &Part,
        now: &Pair,
        span: u64,
        runner: &mut PairRunner<'_>,
    ) -> Result<Option<u64>, RunError> {
        let extent = Extent::of(ship.at(0)).expect("no phase is empty");
        let mut near = now.cut_out(&extent.grown(1).to_rect(self.origin), span);
        if near.are_equal() {
            return Ok(None);
        }
        if span > SHORT_SPAN {
            let half = span / 2;
            if let Some(time) = self.time_of_return(ship, &near, half, runner)? {
                return Ok(Some(time));
            }
            let middle = runner.after(&near, half)?;
            return self.time_of_return(ship, &middle, span - half, runner);
        }
        let shape = Shape::new(sorted(ship.at(0)));
        for _ in 0..span {
            near = runner.after(&near, 1)?;
            // The next ship of a stream is in both runs, even if something touches it in one.
            let other = reader(near.without.pattern(), self.origin);
            if shape.is_whole((0, 0), reader(near.with.pattern(), self.origin))
                && ship.at(0).any(|cell| other(cell.x, cell.y) != cell.state)
            {
                return Ok(Some(near.time));
            }
        }
        Ok(None)
    }
}
