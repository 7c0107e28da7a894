//! Decides how many generations to run next, and when. The caller supplies the time, so this module
//! reads no clock.

use petri::BigInt;

use super::Speed;

/// The length of a frame in seconds. At a set speed, steps come no more often than frames.
const FRAME: f64 = 1.0 / 60.0;
/// The most seconds' worth of steps that play may owe. Any more are skipped, so that no backlog
/// builds up.
const LONGEST_DEBT: f64 = 0.1;
/// The least seconds between doublings of a step that is cheap whatever its length, when running
/// flat out. The delay lets the user watch the run speed up.
const DOUBLING_TIME: f64 = 0.12;
/// The bounds, in seconds, between which a step's duration is kept when it grows with the step's
/// length.
const SHORT_STEP: f64 = 0.025;
const LONG_STEP: f64 = 0.1;
/// HashLife gains from longer steps, but nothing is shown until a step ends. So when running flat
/// out, a step grows only while it takes less than this share of the time since play began.
const LONGEST_SHARE: f64 = 0.125;
/// HashLife walks the whole pattern for any step. Where that walk is slow, a step of fewer
/// generations than two to this power is mostly waste, and would make tiles seem the better engine.
const WORTHWHILE_EXPONENT: u32 = 8;
/// A pattern of this many cells takes a noticeable time to load into any engine.
const LARGE_POPULATION: u32 = 200_000;

#[derive(Debug, PartialEq)]
pub enum Pace {
    Run(BigInt),
    Rest { seconds: f64 },
}

#[derive(Default)]
pub struct Pacer {
    owed: f64,
    last_asked: f64,
    last_step: Option<f64>,
    last_doubling: f64,
    /// The base-two logarithm of the longest step that is now allowed, roughly.
    exponent: u32,
    is_hashlife: bool,
    /// The least exponent at which a slow step of HashLife is worth its cost.
    worthwhile_exponent: u32,
    is_large: bool,
}

impl Pacer {
    /// Creates a pacer for play whose steps are multiples of `unit` generations, on a pattern of
    /// that population.
    pub fn new(unit: &BigInt, population: &BigInt) -> Self {
        let unit_exponent = unit.bits().saturating_sub(1) as u32;
        Self {
            worthwhile_exponent: WORTHWHILE_EXPONENT.saturating_sub(unit_exponent),
            is_large: *population >= LARGE_POPULATION.into(),
            ..Self::default()
        }
    }

    /// Decides whether to run or to rest. `now` is in seconds since play began.
    pub fn next(&mut self, speed: Speed, now: f64) -> Pace {
        let elapsed = now - std::mem::replace(&mut self.last_asked, now);
        let until_frame = self.last_step.map_or(0.0, |last| last + FRAME - now);
        // After a single generation, a large pattern would have to move to an engine for long runs.
        // So running flat out starts with a step that is long enough for any of them.
        if self.is_large && self.last_step.is_none() && speed.rate().is_none() {
            (self.exponent, self.is_hashlife) = (self.worthwhile_exponent, true);
        }
        let step = match speed.rate() {
            // A long step that took almost no time is followed by a rest, or the thread would spin.
            None if self.exponent > 12 && until_frame > FRAME * 0.9 => {
                return Pace::Rest {
                    seconds: until_frame,
                };
            }
            // Tiles advance six generations at a time, and any other number wakes all sleeping
            // tiles.
            None if !self.is_hashlife && self.exponent > 0 => {
                BigInt::from(6) << self.exponent.saturating_sub(2)
            }
            None => BigInt::from(1) << self.exponent,
            Some(rate) => {
                // The first generation comes at once, so that play is seen to start.
                let earned = if self.last_step.is_none() {
                    1.0
                } else {
                    elapsed * rate
                };
                self.owed = (self.owed + earned).min((rate * LONGEST_DEBT).max(2.0));
                if self.owed < 1.0 || until_frame > FRAME * 0.1 {
                    return Pace::Rest {
                        seconds: ((1.0 - self.owed) / rate).max(until_frame),
                    };
                }
                let step = self
                    .owed
                    .min(f64::from(self.exponent.min(62)).exp2())
                    .floor();
                self.owed -= step;
                (step as u64).into()
            }
        };
        self.last_step = Some(now);
        Pace::Run(step)
    }

    /// Records that a step finished at `now`, and adjusts the longest step to the time it took.
    pub fn ran(&mut self, step: &BigInt, now: f64, speed: Speed, is_hashlife: bool) {
        let seconds = now - self.last_step.unwrap_or(now);
        self.is_hashlife = is_hashlife;
        let was_longest = step.bits() > self.exponent.into();
        let accelerates = speed.rate().is_none() && is_hashlife;
        let may_double = if speed.rate().is_none() && (is_hashlife || self.exponent > 12) {
            now - self.last_doubling >= DOUBLING_TIME
        } else {
            true
        };
        let longest = if accelerates {
            LONG_STEP.max(now * LONGEST_SHARE)
        } else {
            SHORT_STEP
        };
        if accelerates && seconds > SHORT_STEP && self.exponent < self.worthwhile_exponent {
            self.exponent = self.worthwhile_exponent;
        } else if was_longest && may_double && seconds < longest {
            self.exponent += if speed.rate().is_some() && seconds < SHORT_STEP / 16.0 {
                4
            } else {
                1
            };
            self.last_doubling = now;
        } else if (seconds > LONG_STEP || self.exponent == 0) && !accelerates {
            self.exponent = (step.bits() as u32)
                .saturating_sub(2)
                .max(speed.rate().is_none().into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the generations run in ten simulated seconds. Each generation costs `cost` seconds
    /// until the time `relief`, and nothing afterwards.
    fn generations(speed: Speed, cost: f64, relief: f64, is_hashlife: bool) -> BigInt {
        let (mut pacer, mut now, mut total) = (Pacer::default(), 0.0, BigInt::ZERO);
        while now < 10.0 {
            match pacer.next(speed, now) {
                Pace::Rest { seconds } => now += seconds + 1e-4,
                Pace::Run(step) => {
                    now += 1e-5
                        + if now < relief {
                            cost * u32::try_from(&step).map_or(0.0, f64::from)
                        } else {
                            0.0
                        };
                    pacer.ran(&step, now, speed, is_hashlife);
                    total += step;
                }
            }
        }
        total
    }

    #[test]
    fn every_rate_is_kept() {
        for speed in (0..Speed::FLAT_OUT.stop()).map(Speed::at_stop) {
            let (wanted, got) = (
                speed.rate().unwrap() * 10.0,
                f64::from(u32::try_from(generations(speed, 0.0, 0.0, false)).unwrap()),
            );
            assert!(
                (got - wanted).abs() <= 1.0 + wanted / 50.0,
                "{got} for {wanted}"
            );
        }
    }

    #[test]
    fn falling_behind_builds_no_backlog() {
        // The speed is 1,000 a second. For five seconds only a tenth of that is possible, and the
        // last five run at full speed.
        let total = generations(Speed::at_stop(11), 0.01, 5.0, false);
        assert!((5400.into()..5700.into()).contains(&total), "{total}");
    }

    #[test]
    fn flat_out_on_a_large_pattern_takes_steps_that_are_neither_wasted_nor_endless() {
        let (mut pacer, mut now, mut steps) =
            (Pacer::new(&1.into(), &1000.into()), 0.0, Vec::new());
        while now < 100.0 {
            let Pace::Run(step) = pacer.next(Speed::FLAT_OUT, now) else {
                panic!("it rests while there is work");
            };
            let generations = u32::try_from(&step).unwrap();
            now += 0.2 + 0.004 * f64::from(generations);
            pacer.ran(&step, now, Speed::FLAT_OUT, true);
            steps.push(generations);
        }
        assert_eq!(steps[..2], [1, 256]);
        assert_eq!(steps.last(), Some(&4096));
    }

    #[test]
    fn only_flat_out_does_a_large_pattern_start_with_a_long_step() {
        let first = |speed| Pacer::new(&1.into(), &1_000_000.into()).next(speed, 0.0);
        assert_eq!(first(Speed::FLAT_OUT), Pace::Run(256.into()));
        assert_eq!(first(Speed::at_stop(11)), Pace::Run(1.into()));
    }

    #[test]
    fn flat_out_accelerates_without_bound() {
        assert!(generations(Speed::FLAT_OUT, 0.0, 0.0, true).bits() > 60);
    }
}
