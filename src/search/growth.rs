//! Gives Catagolue's names to soups that do not settle. The names rest on populations, and are not
//! proofs.

use std::fmt::Write;

use md5::{Digest, Md5};

use crate::engine::{Field, Place};

/// The name for a soup that neither settles nor is seen to grow.
pub(super) const PATHOLOGICAL: &str = "PATHOLOGICAL";
const REPLICATOR: &str = "zz_REPLICATOR";
/// The names of growth, each with the least power of time that the population must follow. A
/// replicator in one dimension has the power 0.58.
const BY_EXPONENT: [(f64, &str); 4] = [
    (1.8, "zz_QUADRATIC"),
    (1.2, "zz_EXPLOSIVE"),
    (0.8, "zz_LINEAR"),
    (RISING, REPLICATOR),
];
/// A lower exponent than this is no sign of growth.
const RISING: f64 = 0.25;
/// Catagolue's bound on the period of linear growth.
const PERIOD_BOUND: usize = 4800;
/// The generations at which a trial is judged. The last holds three of the longest periods.
const TRIAL_LENGTHS: [usize; 3] = [2048, 4096, 16384];
/// A trial ends when it has gained this many cells.
const AMPLE_GAIN: i64 = 50_000;

/// How some cells grow when they are run alone.
pub(super) enum Growth {
    /// The cells grow in a regular way that has this name, as soups that settle never do.
    Named(String),
    /// The population rises, but with no regularity that has a name.
    Rising,
    NotGrowing,
}

pub(super) fn try_alone(cells: &[Place], trial_field: &mut Field) -> Growth {
    trial_field.load(cells);
    let first = i64::from(trial_field.population());
    let (mut populations, mut population) = (vec![first], first);
    for length in TRIAL_LENGTHS {
        while populations.len() < length
            && population < first + AMPLE_GAIN
            && trial_field.step(1).is_ok()
        {
            population += i64::from(trial_field.gain());
            populations.push(population);
        }
        // What was cut off from its surroundings needs a while to calm down.
        let later = &populations[populations.len() / 8..];
        if let Some(name) = linear_name(later) {
            return Growth::Named(name);
        }
        if is_replicating(&populations) {
            return Growth::Named(REPLICATOR.to_owned());
        }
        let samples = (1..)
            .zip(&populations)
            .map(|(time, cells)| (time, *cells as u32));
        if length > TRIAL_LENGTHS[0] && exponent(&samples.collect::<Vec<_>>()) < RISING {
            return Growth::NotGrowing;
        }
    }
    Growth::Rising
}

/// Returns a name such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`, if the population gains
/// the same in every period for at least three periods.
fn linear_name(populations: &[i64]) -> Option<String> {
    let gain = |gap: usize, time: usize| populations[time + gap] - populations[time];
    let repeats = |gap: usize, period: usize| {
        let mut times = 0..populations.len() - gap - period;
        times.all(|time| gain(gap, time) == gain(gap, time + period))
    };
    let gap = (1..PERIOD_BOUND.min(populations.len() / 3)).find(|&gap| repeats(gap, gap))?;
    let period = (1..=gap).find(|&period| repeats(gap, period))?;
    let moment = |power| -> i128 {
        let gains = (0..gap).map(|time| i128::from(gain(period, time)));
        gains.map(|gain| gain.pow(power)).sum()
    };
    let mut name = format!("yl{gap}_{period}_{}_", moment(1));
    for byte in Md5::digest(format!("{}#{}", moment(2), moment(3))) {
        write!(name, "{byte:02x}").ok()?;
    }
    (moment(1) > 0).then_some(name)
}

/// Says whether the population has collapsed and then more than recovered, again and again, as it
/// does when a row of replicators cancel one another.
fn is_replicating(populations: &[i64]) -> bool {
    const COLLAPSES: u32 = 2;
    let (mut peak, mut fallen_from, mut recoveries) = (0, None, 0);
    for &population in populations {
        match fallen_from {
            None if 2 * population < peak => fallen_from = Some(peak),
            Some(height) if 2 * population > 3 * height => {
                fallen_from = None;
                recoveries += 1;
            }
            _ => {}
        }
        peak = peak.max(population);
    }
    // Chaos may swing as widely at first, but not once it is large.
    let (mut late_peak, mut collapses_late) = (0, false);
    for &population in &populations[populations.len() / 4..] {
        late_peak = late_peak.max(population);
        collapses_late |= 2 * population < late_peak && 3 * late_peak > peak;
    }
    recoveries >= COLLAPSES && collapses_late
}

/// Returns the power of time that fits the last seven eighths of a run best. Each sample is a
/// generation and a population.
fn exponent(samples: &[(u32, u32)]) -> f64 {
    let end = samples.last().map_or(0, |(time, _)| *time);
    let late = samples.iter().filter(|(time, _)| *time > end / 8);
    let logarithm = |number: u32| f64::from(number.max(1)).ln();
    let points: Vec<(f64, f64)> = late
        .map(|&(time, cells)| (logarithm(time), logarithm(cells)))
        .collect();
    let mean = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let spread: f64 = points.iter().map(|(x, _)| (x - mean) * (x - mean)).sum();
    let rise: f64 = points.iter().map(|(x, y)| (x - mean) * y).sum();
    if spread > 0.0 { rise / spread } else { 0.0 }
}

/// Returns the name for the power of time that a soup's population follows.
pub(super) fn fitted_name(samples: &[(u32, u32)]) -> &'static str {
    let exponent = exponent(samples);
    let fitting = BY_EXPONENT.iter().find(|(least, _)| exponent >= *least);
    fitting.map_or(PATHOLOGICAL, |(_, name)| name)
}
