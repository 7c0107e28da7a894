//! Running a pattern until its fate is clear.
//!
//! The population is sampled as the pattern runs. Once it repeats, the pattern is taken apart: it
//! has settled if every piece repeats alone and no two will ever meet. A bisection then finds the
//! first generation that those pieces explain.

use std::collections::VecDeque;

use num_traits::ToPrimitive;

use super::Analysis;
use super::ash::Ash;
use crate::engine::RunError;
use crate::pattern::Snapshot;

/// Generations between samples: a multiple of all the common periods.
const INTERVAL: u64 = 60;
const MAX_SAMPLES: usize = 20_000;
/// The longest repeat of the samples that is looked for.
const MAX_LAG: usize = 1000;
const SNAPSHOTS_KEPT: usize = 16;

pub(super) enum Fate {
    /// At this snapshot, into these objects, which may be none.
    Settles(Snapshot, Ash),
    /// Seen up to this snapshot. If the growth is steady, it repeats after so many generations.
    Grows(Snapshot, Option<u64>),
    Unknown(Snapshot),
}

/// The number of samples after which the population has lately always risen by the same amount,
/// and that amount.
fn steady_rise(samples: &[i64], evidence: usize) -> Option<(usize, i64)> {
    let last = samples.len() - 1;
    (1..=MAX_LAG.min(last / 3)).find_map(|lag| {
        let rise = |at: usize| samples[at] - samples[at - lag];
        let checked = last
            .checked_sub((2 * lag).max(evidence))
            .filter(|first| first + 1 >= lag)?;
        (checked + 1..last)
            .rev()
            .all(|at| rise(at) == rise(last))
            .then(|| (lag, rise(last)))
    })
}

/// Large, and nearly doubling with each of the last three doublings of time.
fn is_exploding(samples: &[i64]) -> bool {
    let at = |halvings: usize| samples[(samples.len() - 1) >> halvings];
    samples.len() > 16
        && at(0) > 50_000
        && (0..3).all(|halvings| at(halvings) / 19 > at(halvings + 1) / 10)
}

/// For a replicator, whose population swings wildly: the average has risen by a quarter with each of
/// the last six doublings of time, for longer than any soup of ordinary size stays active.
fn rises_on_average(samples: &[i64]) -> bool {
    let average = |halvings: usize| {
        let span = &samples[samples.len() >> (halvings + 1)..samples.len() >> halvings];
        span.iter().map(|&sample| sample as f64).sum::<f64>() / span.len() as f64
    };
    samples.len() >= 2048
        && samples.len().is_power_of_two()
        && (0..6).all(|halvings| average(halvings) > 1.25 * average(halvings + 1))
}

impl Analysis<'_> {
    pub(super) fn fate(&mut self, start: &Snapshot) -> Result<Fate, RunError> {
        let population =
            |snapshot: &Snapshot| snapshot.pattern().population().to_i64().unwrap_or(i64::MAX);
        let is_finite = start
            .rule()
            .board()
            .is_some_and(|board| board.finite_rect().is_some());
        let mut samples = vec![population(start)];
        let mut recent = VecDeque::new();
        let (mut now, mut landmark) = (start.clone(), (start.clone(), 0));
        let mut next_attempt = 0;
        while samples.len() < MAX_SAMPLES && self.time_used() < 1.0 {
            if recent.len() == SNAPSHOTS_KEPT {
                recent.pop_front();
            }
            recent.push_back(now.clone());
            now = self.after(&now, INTERVAL)?;
            let count = samples.len();
            samples.push(population(&now));

            // On a board, objects meet the edges, so only a return of the whole is proof.
            let lag = match start.rule().board() {
                Some(_) => (now.pattern() == landmark.0.pattern()).then_some(count - landmark.1),
                None => steady_rise(&samples, 2)
                    .filter(|(_, rise)| *rise == 0)
                    .map(|(lag, _)| lag),
            };
            if count.is_power_of_two() {
                landmark = (now.clone(), count);
            }
            if let Some(lag) = lag.filter(|_| count >= next_attempt) {
                // A period that the population does not show may still divide twice this one.
                let period =
                    INTERVAL * lag as u64 * if start.rule().board().is_some() { 1 } else { 2 };
                let ash = Ash::of(&now, period, || {
                    self.clock.count_sparse_step(now.pattern());
                    !self.control.is_cancelled() && self.time_used() < 1.0
                });
                match ash.map(|ash| {
                    (
                        ash.next_encounter()
                            .filter(|_| start.rule().board().is_none()),
                        ash,
                    )
                }) {
                    Some((None, ash)) => {
                        let earlier: Vec<Snapshot> =
                            [start.clone()].into_iter().chain(recent).collect();
                        return Ok(Fate::Settles(
                            self.first_settled(earlier, now, &ash, period)?,
                            ash,
                        ));
                    }
                    Some((Some(wait), _)) => {
                        next_attempt = count.saturating_add(1 + (wait / INTERVAL) as usize)
                    }
                    None => next_attempt = count + 1 + count / 16,
                }
            } else if !is_finite {
                let steady =
                    steady_rise(&samples, (count / 2).max(24)).filter(|(_, rise)| *rise > 0);
                if steady.is_some() || is_exploding(&samples) || rises_on_average(&samples) {
                    return Ok(Fate::Grows(
                        now,
                        steady.map(|(lag, _)| INTERVAL * lag as u64),
                    ));
                }
            }
        }
        Ok(Fate::Unknown(now))
    }

    /// `earlier` holds snapshots from the start on, oldest first.
    fn first_settled(
        &mut self,
        mut earlier: Vec<Snapshot>,
        mut settled: Snapshot,
        ash: &Ash,
        period: u64,
    ) -> Result<Snapshot, RunError> {
        let has_settled = |analysis: &mut Self, snapshot: &Snapshot| match snapshot.rule().board() {
            Some(_) => analysis
                .after(snapshot, period)
                .map(|later| later.pattern() == snapshot.pattern()),
            None => Ok(ash.explains(snapshot)),
        };
        let mut unsettled = loop {
            match earlier.pop() {
                None => return Ok(settled),
                Some(snapshot) if has_settled(self, &snapshot)? => settled = snapshot,
                Some(snapshot) => break snapshot,
            }
        };
        while let Some(gap @ 2..) = (settled.generation() - unsettled.generation()).to_u64() {
            let middle = self.after(&unsettled, gap / 2)?;
            if has_settled(self, &middle)? {
                settled = middle
            } else {
                unsettled = middle
            }
        }
        Ok(settled)
    }
}
