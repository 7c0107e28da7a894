//! Makes every choice of engine. The engines only measure themselves and report.
//!
//! HashLife competes with one *rival* at a time, which is an engine that goes through the
//! generations in order. Four questions are asked, each in a file of its own:
//!
//! 1. `candidates` says which engines the rule and the options allow.
//! 2. `gliders` says whether the rival should be streams, from a sample of the pattern.
//! 3. `credit` says when HashLife takes a turn in place of the rival, from timings. It asks
//!    `variety` whether the pattern is a soup, and `forecast` what the rival will cost.
//! 4. `density` says whether tiles or the dense engine do less work, from counts of busy tiles.
//!
//! The [`Chooser`] puts the first three together, and `direct` asks the fourth while it runs.
//! Nothing here reads a clock or runs an engine, so any choice can be tested on made-up figures.

mod candidates;
mod credit;
mod density;
mod forecast;
mod gliders;
#[cfg(test)]
mod tests;
mod variety;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::kernel::Kernel;
use super::{GaveUp, Options, RunError, approximate, tiles};
use crate::geometry::Rect;
use crate::pattern::{Pattern, Plane};
use crate::rule::Rule;
pub(super) use candidates::{Candidates, Slot};
use credit::{Credit, Prospect, Side};
pub(super) use density::{DensityCosts, Reviews, TileLoad};

/// What the chooser may ask about the universe. Some answers are costly, so it asks only at need.
pub(super) trait Situation {
    /// Returns the cells of the last snapshot, which is free but may be some generations old.
    fn recent_pattern(&self) -> &Pattern;

    /// Returns the cells of the generation reached, which the active engine may have to copy out.
    fn current_pattern(&mut self) -> &Pattern;

    /// Returns the compiled rule, which must be of range 1.
    fn kernel(&mut self) -> Arc<Kernel>;

    /// Returns the memory that the slot's engine holds.
    fn bytes(&self, slot: Slot) -> usize;

    /// Says whether HashLife ran last. It is then likely to suit an edit of the same pattern.
    fn was_on_hashlife(&self) -> bool;
}

/// The engine to run next, and the most generations and seconds that it may take.
pub(super) struct Turn {
    pub(super) slot: Slot,
    pub(super) generations: BigUint,
    pub(super) seconds: f64,
}

/// The stages of the contest, which follow each other in this order and then begin again.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The rival runs for a slice of time.
    Slice,
    /// A trial has been granted, and the rival runs to a generation that suits HashLife.
    RunUp,
    Trial,
}

/// Chooses the engines for one loaded pattern.
pub(super) struct Chooser {
    candidates: Candidates,
    /// The engine that HashLife competes with, unless the options allow no rival.
    rival: Option<Slot>,
    /// The seconds that have been run, for as long as streams have yet to be considered.
    seconds_without_streams: Option<f64>,
    /// The stage of the last turn. It is `None` when the contest has to start afresh.
    stage: Option<Stage>,
    credit: Credit,
    /// Whether the rule is a rule file of several states.
    is_for_circuits: bool,
}

impl Chooser {
    pub(super) fn new(rule: &Rule, options: &Options) -> Self {
        let candidates = Candidates::new(rule, options);
        let rival = candidates.first_rival();
        let may_change_to_streams = candidates.has(Slot::Streams) && rival != Some(Slot::Streams);
        Self {
            candidates,
            rival,
            seconds_without_streams: may_change_to_streams.then_some(0.0),
            stage: None,
            credit: Credit::default(),
            is_for_circuits: rule.is_lookup() && rule.states() > 2,
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.credit.begin_run();
    }

    /// Plans the next part of a run that has `left` generations to go.
    pub(super) fn next_turn(
        &mut self,
        left: &BigUint,
        situation: &mut impl Situation,
    ) -> Result<Turn, RunError> {
        if self.stage.is_some() && self.credit.is_crawling(left) {
            return Err(RunError::OutOfMemory);
        }
        self.consider_streams(left, situation);
        let (slot, (generations, seconds)) = match (self.rival, self.candidates.has(Slot::HashLife))
        {
            (None, false) => return Err(RunError::NoEngine),
            (None, true) => (Slot::HashLife, (left.clone(), f64::INFINITY)),
            (Some(rival), false) => (rival, (left.clone(), f64::INFINITY)),
            (Some(rival), true) => {
                let stage = self.next_stage(rival, left, situation);
                self.stage = Some(stage);
                match stage {
                    Stage::Slice => (rival, (left.clone(), self.credit.rest_of_slice())),
                    Stage::RunUp => (rival, self.credit.run_up(left)),
                    Stage::Trial => (Slot::HashLife, self.credit.hashlife_step(left)),
                }
            }
        };
        Ok(Turn {
            slot,
            generations,
            seconds,
        })
    }

    /// Records what a turn achieved.
    pub(super) fn ran(&mut self, slot: Slot, generations: &BigUint, seconds: f64) {
        match slot {
            Slot::HashLife => self.credit.hashlife_ran(generations, seconds),
            Slot::Direct | Slot::Streams | Slot::Ranged => {
                self.credit.rival_ran(generations, seconds)
            }
        }
        if let Some(total) = &mut self.seconds_without_streams {
            *total += seconds;
        }
    }

    /// Records that an engine has given up. It fails if no other engine is left to try.
    pub(super) fn gave_up(&mut self, slot: Slot, reason: GaveUp) -> Result<(), RunError> {
        self.stage = None;
        if slot == Slot::Streams && self.candidates.has(Slot::Direct) {
            self.rival = Some(Slot::Direct);
            return Ok(());
        }
        if self.rival.is_none() || !self.candidates.has(Slot::HashLife) {
            return Err(reason.into());
        }
        let (failed, next) = match slot {
            Slot::HashLife => (Side::HashLife, Stage::Slice),
            Slot::Direct | Slot::Streams | Slot::Ranged => (Side::Rival, Stage::Trial),
        };
        if !self.credit.rule_out(failed) {
            // Both sides have given up, and only a lack of memory makes HashLife do so.
            return Err(RunError::OutOfMemory);
        }
        self.stage = Some(next);
        Ok(())
    }

    /// Looks at the pattern once, as soon as the run is long enough for streams to pay.
    fn consider_streams(&mut self, left: &BigUint, situation: &mut impl Situation) {
        let is_due = |seconds: &mut f64| {
            gliders::is_worth_a_look(situation.recent_pattern(), left, *seconds)
        };
        if self.seconds_without_streams.take_if(is_due).is_some() {
            let (kernel, pattern) = (situation.kernel(), situation.recent_pattern());
            if gliders::suit_streams(pattern, &kernel, || repetition(pattern)) {
                self.rival = Some(Slot::Streams);
                self.stage = None;
            }
        }
    }

    fn next_stage(&mut self, rival: Slot, left: &BigUint, situation: &mut impl Situation) -> Stage {
        let trial_if = |is_trial| if is_trial { Stage::Trial } else { Stage::Slice };
        match self.stage {
            None => trial_if(self.begin_contest(rival, situation)),
            Some(Stage::Slice) => {
                let leaves = if rival == Slot::Streams {
                    situation.recent_pattern().root().leaves()
                } else {
                    situation.bytes(rival) as u64 / tiles::BYTES_PER_LEAF
                };
                if self.credit.rest_of_slice() > 0.0 || !self.credit.tries_hashlife(leaves, left) {
                    return Stage::Slice;
                }
                let (run_up, _) = self.credit.run_up(left);
                if !run_up.is_zero() && run_up != *left {
                    return Stage::RunUp;
                }
                self.begin_trial(situation)
            }
            Some(Stage::RunUp) => self.begin_trial(situation),
            Some(Stage::Trial) => trial_if(
                self.credit.has_credit() || {
                    let leaves = situation.current_pattern().root().leaves();
                    self.credit.stays_on_hashlife(leaves)
                },
            ),
        }
    }

    fn begin_trial(&mut self, situation: &mut impl Situation) -> Stage {
        let leaves = situation.current_pattern().root().leaves();
        self.credit.set_leaves(leaves);
        Stage::Trial
    }

    /// Sizes the pattern up, and says whether HashLife goes first.
    fn begin_contest(&mut self, rival: Slot, situation: &mut impl Situation) -> bool {
        let is_known = situation.was_on_hashlife();
        let pattern = situation.current_pattern();
        if rival == Slot::Streams {
            self.credit = Credit::against_streams(longer_side(pattern));
            return false;
        }
        self.credit = Credit::new(if self.is_for_circuits {
            Prospect::Circuit
        } else if variety::looks_random(pattern) {
            Prospect::Soup
        } else {
            Prospect::Design
        });
        let repetition = || {
            if is_known {
                f64::INFINITY
            } else {
                repetition(pattern)
            }
        };
        self.credit
            .starts_on_hashlife(pattern.root().leaves(), repetition)
    }
}

fn longer_side(pattern: &Pattern) -> f64 {
    let longer = |bounds: Rect| bounds.width().max(bounds.height());
    pattern
        .bounds()
        .map_or(0.0, |bounds| approximate(longer(bounds).magnitude()))
}

/// Returns how many times larger the pattern would be if its tree shared nothing.
fn repetition(pattern: &Pattern) -> f64 {
    (pattern.root().leaves() as f64 * size_of::<Plane>() as f64)
        / pattern.bytes_beyond(&Pattern::new()) as f64
}
