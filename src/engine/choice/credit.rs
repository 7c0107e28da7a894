//! Decides from measured progress when HashLife runs in place of its rival.
//!
//! The cost of the rival, which is tiles or streams, can be [foretold](super::forecast). That of
//! HashLife cannot: it is slow while it learns a pattern and may then be millions of times faster.
//! So HashLife runs on *credit*. The rival runs in *slices* of time, and after each HashLife may
//! get a *trial*. A trial starts with a *grant*, which is a share of the rival's time. HashLife
//! earns what each of its steps would have cost the rival, and pays with the time that it takes.
//! While it has credit it keeps the pattern and lengthens its steps.

use num_bigint::BigUint;
use num_traits::Zero;

use super::forecast::Forecast;
use crate::engine::approximate;

/// The seconds of the rival's shortest slice.
const FIRST_SLICE: f64 = 0.00025;
/// Each further slice ends when the rival's time has grown by this factor.
const TRIAL_SPACING: f64 = 1.7;

/// Limits a trial's grant to the lesser of two amounts.
struct GrantLimit {
    /// A share of the time that the rival has used so far.
    of_time_used: f64,
    /// A share of the time that the rival would need for the rest of the run.
    of_time_needed: f64,
}

/// A trial gets the most that either limit allows, whatever the pattern. The first is generous when
/// the end is far off, where HashLife has the most to gain: after 1 s of an endless run it gives
/// 0.25 s. The second keeps small trials going later on: after 10 s, with 10 s to go, it gives 0.25
/// s and the first only 0.1 s.
const GRANT_LIMITS: [GrantLimit; 2] = [
    GrantLimit {
        of_time_used: 0.25,
        of_time_needed: 0.01,
    },
    GrantLimit {
        of_time_used: 0.025,
        of_time_needed: 0.05,
    },
];
/// A pattern that is not a soup usually suits HashLife, so its trials may lose more. All together
/// they may lose this share of the rival's time for the whole run, and this many times what the
/// rival has used. A smaller share would often end a trial just before HashLife has learnt enough.
const STAKE_OF_WHOLE_RUN: f64 = 0.36;
const STAKE_OF_TIME_USED: f64 = 8.0;
/// Nothing is staked against a rival that takes fewer seconds than this for a generation. HashLife
/// could then win only in a run so long that the usual grants find it out.
const QUICK_RIVAL: f64 = 1.5e-6;
/// Under a rule file, tiles are slow and patterns are mostly circuits, which HashLife needs some
/// time to learn. So it goes first. If it fails, its next trial counts as if tiles had used this
/// many seconds.
const HEAD_START: f64 = 1.0;
/// Streams of gliders run at a steady rate, but HashLife may learn a machine's whole period and
/// then leap. So in a run long enough for that, one trial gets this share of the time that is still
/// needed.
const SHARE_AGAINST_STREAMS: f64 = 0.25;
/// Gliders take eight generations for each cell of a way there and back, and a period must be seen
/// twice to be of use.
const LEAP_PER_CELL: f64 = 16.0;
/// Once HashLife has run out of memory, a run is given up if the rival has had `PATIENCE` seconds
/// and would need more than `CRAWL` seconds more.
const PATIENCE: f64 = 2.0;
const CRAWL: f64 = 3600.0;
/// The share of its grant that a trial may spend in advance, on a step that has yet to pay.
const MOST_ADVANCE: f64 = 0.25;
/// A trial with fewer seconds than this would learn nothing.
const LEAST_CREDIT: f64 = 0.0015;
/// A guess at the seconds that each leaf of a pattern takes to go to HashLife and back.
const SWITCHES_PER_LEAF: f64 = 3e-6;

/// Guesses at what tiles would cost, for a trial that comes before they have run at all.
struct TileGuess {
    /// The seconds that it takes to start and to lay out each leaf.
    start: f64,
    layout_per_leaf: f64,
    generation_per_leaf: f64,
}

const TILES_ON_BITS: TileGuess = TileGuess {
    start: 0.0,
    layout_per_leaf: 6e-6,
    generation_per_leaf: 50e-9,
};
const TILES_ON_CIRCUITS: TileGuess = TileGuess {
    start: 0.01,
    layout_per_leaf: 50e-6,
    generation_per_leaf: 200e-9,
};
/// HashLife's shortest full step is two to this power. Shorter steps cost it as much.
const LOWEST_EXPONENT: f64 = 4.0;
/// A pattern starts on HashLife if it has at least this many leaves, and at least `REPETITIVE`
/// leaves for each distinct one.
const LARGE_LEAVES: u64 = 4096;
const REPETITIVE: f64 = 1.2;

/// What is known of a pattern before any engine has run it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Prospect {
    /// The cells look random, so HashLife can gain only once they have settled.
    #[default]
    Soup,
    /// The cells were most likely designed, and so they or their growth may repeat.
    Design,
    /// The cells are in a rule file of several states.
    Circuit,
}

/// One side of the contest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Rival,
    HashLife,
}

/// What the rival has done since a trial was last considered.
#[derive(Default)]
struct Slice {
    seconds: f64,
    generations: f64,
}

#[derive(Default)]
pub(super) struct Credit {
    prospect: Prospect,
    /// The seconds that the next trial adds to the time that the rival has used.
    head_start: f64,
    /// The length of run in which HashLife could overtake streams, until it has had its one long
    /// trial.
    leap: Option<f64>,
    seconds_on_rival: f64,
    seconds_on_hashlife: f64,
    /// The seconds that the rival had run before the present run was asked for.
    seconds_before: f64,
    slice: Slice,
    forecast: Forecast,
    /// The leaves that the forecast takes the pattern to have during a trial.
    leaves: f64,
    /// The seconds that all trials together have lost against the rival, less what they won back.
    lost: f64,
    /// The seconds that HashLife may still lose against the rival. It starts each trial at `grant`.
    balance: f64,
    grant: f64,
    /// The longest step that HashLife may take is two to this power.
    exponent: u64,
    /// The seconds that a generation took in HashLife's last step.
    hashlife_cost: f64,
    /// Whether a step of this trial has taken less time than the rival would have.
    has_won: bool,
    ruled_out: Option<Side>,
}

impl Credit {
    pub(super) fn new(prospect: Prospect) -> Self {
        let is_circuit = prospect == Prospect::Circuit;
        Self {
            prospect,
            head_start: if is_circuit { HEAD_START } else { 0.0 },
            ..Self::default()
        }
    }

    /// Starts a contest against streams, in a pattern so many cells across.
    pub(super) fn against_streams(longer_side: f64) -> Self {
        Self {
            leap: Some(longer_side * LEAP_PER_CELL),
            ..Self::default()
        }
    }

    /// Says whether to begin on HashLife. Tiles suit anything new, unless it is a circuit, or is
    /// large and repeats itself: then laying it out could take longer than HashLife's whole run.
    pub(super) fn starts_on_hashlife(
        &mut self,
        leaves: u64,
        repetition: impl FnOnce() -> f64,
    ) -> bool {
        let guess = match self.prospect {
            Prospect::Circuit => TILES_ON_CIRCUITS,
            _ if leaves >= LARGE_LEAVES && repetition() >= REPETITIVE => TILES_ON_BITS,
            _ => return false,
        };
        self.set_leaves(leaves);
        self.forecast = Forecast::guessing(self.leaves * guess.generation_per_leaf);
        self.begin_trial(guess.start + self.leaves * guess.layout_per_leaf);
        // On a large pattern every short step is costly, so HashLife tries the whole way at once.
        self.exponent = u64::MAX;
        true
    }

    pub(super) fn begin_run(&mut self) {
        self.seconds_before = self.seconds_on_rival;
    }

    /// Returns the seconds that the rival should still run before a trial is considered.
    pub(super) fn rest_of_slice(&self) -> f64 {
        let earlier = self.seconds_on_rival - self.slice.seconds;
        (earlier * (TRIAL_SPACING - 1.0)).max(FIRST_SLICE) - self.slice.seconds
    }

    pub(super) fn rival_ran(&mut self, generations: &BigUint, seconds: f64) {
        self.seconds_on_rival += seconds;
        self.slice.seconds += seconds;
        self.slice.generations += approximate(generations);
    }

    /// Ends a slice, and says whether HashLife gets a trial.
    pub(super) fn tries_hashlife(&mut self, leaves: u64, left: &BigUint) -> bool {
        let Slice {
            seconds,
            generations,
        } = std::mem::take(&mut self.slice);
        self.forecast.measure(generations, seconds, leaves as f64);
        let left = approximate(left);
        // A caller that asks for many short runs, as the window does, is expected to go on for as
        // long as it has so far.
        let needed = self.forecast.cost() * left + self.seconds_before;
        let used = self.seconds_on_rival + self.head_start;
        let allowed = GRANT_LIMITS
            .map(|limit| (used * limit.of_time_used).min(needed * limit.of_time_needed));
        let could_leap = self.leap.is_some_and(|leap| left >= leap);
        let least = if could_leap {
            needed * SHARE_AGAINST_STREAMS
        } else {
            self.stake(left)
        };
        let grant = allowed.into_iter().fold(least, f64::max);
        // A soup's leaves are all different, so each costs HashLife about twice as much to take in.
        let switches = leaves as f64
            * if self.prospect == Prospect::Soup {
                2.0
            } else {
                1.0
            };
        let is_affordable =
            self.ruled_out.is_none() && grant > LEAST_CREDIT.max(switches * SWITCHES_PER_LEAF);
        if is_affordable {
            self.head_start = 0.0;
            self.leap.take_if(|_| could_leap);
            self.begin_trial(grant);
        }
        is_affordable
    }

    /// Returns the seconds that a pattern's prospects still justify losing.
    fn stake(&self, left: f64) -> f64 {
        if self.prospect == Prospect::Soup
            || !self.forecast.is_warm()
            || self.forecast.cost() < QUICK_RIVAL
        {
            return 0.0;
        }
        let to_come = self.forecast.seconds_for(left) + self.seconds_before;
        let of_whole_run = (self.seconds_on_rival + to_come) * STAKE_OF_WHOLE_RUN;
        let stake = of_whole_run.min(self.seconds_on_rival * STAKE_OF_TIME_USED) - self.lost;
        // Near the end of a run, even a HashLife that took no time could not repay much.
        stake.min(to_come / 2.0)
    }

    /// Returns the generations that the rival should run before the trial that was just granted,
    /// and the seconds after which to begin the trial anyway. HashLife steps by powers of two, and
    /// a short step costs it a walk of the whole pattern. So the rival takes the odd generations,
    /// as long as that does not more than double its work.
    pub(super) fn run_up(&self, left: &BigUint) -> (BigUint, f64) {
        let exponent = self
            .exponent
            .min((self.forecast.age() as u64).max(1).ilog2().into());
        (left % (BigUint::from(1u8) << exponent), self.grant)
    }

    /// Notes the size at which a trial begins.
    pub(super) fn set_leaves(&mut self, leaves: u64) {
        self.leaves = leaves.max(1) as f64;
    }

    /// Says whether HashLife has run out of memory and the rival would hardly ever finish.
    pub(super) fn is_crawling(&self, left: &BigUint) -> bool {
        self.ruled_out == Some(Side::HashLife)
            && self.seconds_on_rival > PATIENCE
            && self.forecast.cost() * approximate(left) > CRAWL
    }

    /// Notes that an engine cannot hold the pattern, and says whether the other is still in play.
    pub(super) fn rule_out(&mut self, side: Side) -> bool {
        if side == Side::Rival {
            self.balance = f64::INFINITY;
            self.grant = f64::INFINITY;
            self.exponent = u64::MAX;
        }
        self.ruled_out
            .replace(side)
            .is_none_or(|earlier| earlier == side)
    }

    fn begin_trial(&mut self, grant: f64) {
        self.balance = grant;
        self.grant = grant;
        self.hashlife_cost = f64::INFINITY;
        self.has_won = false;
        // The first step is one for which the rival would need half of the grant.
        self.exponent = (grant / self.forecast.cost() / 2.0)
            .log2()
            .max(LOWEST_EXPONENT) as u64;
    }

    /// Returns HashLife's next step, and the seconds after which to give that step up.
    pub(super) fn hashlife_step(&self, left: &BigUint) -> (BigUint, f64) {
        let step = if self.exponent < left.bits() {
            // HashLife steps by powers of two, so the odd 7 generations of 1031 cost three steps.
            // Those would waste a trial's credit, so the remainder waits until HashLife has won. It
            // is then run at once, before the pattern grows.
            let longest = BigUint::from(1u8) << self.exponent;
            let remainder = left % &longest;
            if self.has_won && !remainder.is_zero() {
                remainder
            } else {
                longest
            }
        } else {
            left.clone()
        };
        // A step that is given up earns nothing. So until HashLife has won, a trial with a large
        // stake may spend only a little of what the step would earn.
        let worth = self.forecast.seconds_for(approximate(&step));
        let advance =
            if self.has_won || self.prospect == Prospect::Soup || self.exponent == u64::MAX {
                worth
            } else {
                worth.min(self.grant * MOST_ADVANCE)
            };
        (step, self.balance + advance)
    }

    pub(super) fn hashlife_ran(&mut self, generations: &BigUint, seconds: f64) {
        let worth = self.forecast.seconds_for(approximate(generations));
        self.leaves *= self.forecast.skip(approximate(generations));
        self.lost = (self.lost + seconds - worth).max(0.0);
        self.seconds_on_hashlife += seconds;
        // Credit is capped, or one lucky step would pay for any amount of chaos after it.
        self.balance =
            (self.balance + worth - seconds).min(self.grant.max(self.seconds_on_hashlife / 2.0));
        if generations.bits() > 0 {
            self.hashlife_cost = seconds / approximate(generations);
        }
        self.has_won |= worth > seconds;
        if worth > seconds || generations.bits() > self.exponent {
            let doublings = (worth / seconds).log2().clamp(1.0, 1024.0) as u64;
            self.exponent = self.exponent.saturating_add(doublings);
        }
    }

    pub(super) fn has_credit(&self) -> bool {
        self.balance > 0.0
    }

    /// Says whether HashLife keeps the pattern although its credit is spent. The pattern may have
    /// grown so much that the rival would now be slower still.
    pub(super) fn stays_on_hashlife(&mut self, leaves: u64) -> bool {
        let growth = (leaves as f64).max(1.0) / self.leaves;
        self.forecast.correct(growth);
        self.leaves *= growth;
        let stays = growth > 1.2 && self.hashlife_cost < self.forecast.cost();
        if stays {
            self.balance = self.grant.max(self.seconds_on_hashlife / 4.0);
        }
        stays
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEAVES: u64 = 100;

    #[test]
    fn only_a_large_repetitive_pattern_starts_on_hashlife() {
        let starts =
            |leaves, repetition| Credit::default().starts_on_hashlife(leaves, || repetition);
        assert!(starts(100_000, 50.0));
        assert!(!starts(100_000, 1.0) && !starts(100, 50.0));
    }

    #[test]
    fn out_of_credit_hashlife_keeps_only_a_pattern_that_has_outgrown_tiles() {
        let stays = |leaves| {
            let mut credit = Credit::default();
            credit.rival_ran(&10_000u32.into(), 1.0);
            assert!(credit.tries_hashlife(LEAVES, &u64::MAX.into()));
            credit.set_leaves(LEAVES);
            // HashLife is three times slower than its rival was.
            credit.hashlife_ran(&10_000u32.into(), 3.0);
            assert!(!credit.has_credit());
            credit.stays_on_hashlife(leaves)
        };
        assert_eq!(
            [1, 2, 4].map(|growth| stays(growth * LEAVES)),
            [false, false, true]
        );
    }

    #[test]
    fn against_streams_hashlife_gets_one_long_trial_and_only_in_a_long_run() {
        let mut credit = Credit::against_streams(1e5);
        let mut tries = |left: u32| {
            credit.rival_ran(&10_000u32.into(), 0.01);
            credit.tries_hashlife(20_000, &left.into())
        };
        assert_eq!(
            [1 << 20, 1 << 22, 1 << 22].map(&mut tries),
            [false, true, false]
        );
    }

    #[test]
    fn without_hashlife_only_a_run_of_hours_is_given_up() {
        let mut credit = Credit::default();
        credit.rival_ran(&3000u32.into(), 3.0);
        credit.tries_hashlife(LEAVES, &1u8.into());
        let (minutes, days) = (100_000u32.into(), 1_000_000_000u32.into());
        assert!(!credit.is_crawling(&days));
        credit.rule_out(Side::HashLife);
        assert!(credit.is_crawling(&days) && !credit.is_crawling(&minutes));
    }

    #[test]
    fn an_engine_that_ran_out_of_memory_is_not_tried_again() {
        let mut credit = Credit::default();
        assert!(credit.rule_out(Side::HashLife));
        credit.rival_ran(&10_000u32.into(), 1.0);
        assert!(!credit.tries_hashlife(LEAVES, &u64::MAX.into()));
        assert!(!credit.rule_out(Side::Rival));

        let mut credit = Credit::default();
        assert!(credit.rule_out(Side::Rival));
        credit.hashlife_ran(&1u8.into(), 1000.0);
        assert!(credit.has_credit());
    }
}
