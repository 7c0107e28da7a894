//! Deciding between the engines, from measured progress.
//!
//! Tiles are predictable: the next generation costs what the last one did. HashLife is not: it is
//! slow while it learns a pattern and may then be millions of times faster. So HashLife runs on
//! *credit*. It is given a small share of the time that tiles have used, earns what each of its
//! steps would have cost on tiles, and pays with the time that it takes. While it has credit it
//! keeps the pattern and lengthens its steps.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{EngineKind, approximate};

/// Seconds on tiles before the first trial of HashLife, and how much later each further one comes.
const FIRST_TRIAL: f64 = 0.004;
const TRIAL_SPACING: f64 = 1.7;
/// Shares of the time that tiles have used, and of the time that they would still need. A trial's
/// credit keeps within one pair: the first serves a run that is far from its end.
const SHARES: [(f64, f64); 2] = [(0.25, 0.01), (0.025, 0.05)];
/// Seconds below which a trial would learn nothing.
const LEAST_CREDIT: f64 = 0.001;
/// Guesses in seconds, for when there is no measurement.
const SWITCH_PER_LEAF: f64 = 2e-6;
const LAYOUT_PER_LEAF: f64 = 6e-6;
const GENERATION_PER_LEAF: f64 = 50e-9;
/// HashLife's shortest full step. Shorter ones cost it as much.
const LOWEST_EXPONENT: f64 = 4.0;
/// A pattern that starts on HashLife has this many leaves, and this many for each distinct one.
const LARGE_LEAVES: u64 = 4096;
const REPETITIVE: f64 = 1.2;

#[derive(Default)]
pub(super) struct EngineSelector {
    seconds_on_tiles: f64,
    seconds_on_hashlife: f64,
    /// The time on tiles before this run was asked for.
    seconds_before: f64,
    /// Time and generations on tiles since the last trial was considered.
    slice: (f64, f64),
    /// Seconds for a generation on tiles, and the number of leaves when that was so.
    tile_cost: f64,
    leaves: f64,
    credit: f64,
    grant: f64,
    /// The longest step that HashLife may take is two to this power.
    exponent: u64,
    hashlife_cost: f64,
    /// In this trial, a step has taken less time than tiles would have.
    has_won: bool,
    ruled_out: Option<EngineKind>,
}

impl EngineSelector {
    /// Whether to begin on HashLife. Tiles suit anything new, unless it is large and repeats itself:
    /// then laying it out could take longer than HashLife's whole run.
    pub(super) fn starts_on_hashlife(
        &mut self,
        leaves: u64,
        repetition: impl FnOnce() -> f64,
    ) -> bool {
        let is_promising = leaves >= LARGE_LEAVES && repetition() >= REPETITIVE;
        if is_promising {
            let leaves = leaves as f64;
            self.tile_cost = leaves * GENERATION_PER_LEAF;
            self.begin_trial(leaves * LAYOUT_PER_LEAF, leaves);
            // On a large pattern every short step is dear, so it tries the whole way at once.
            self.exponent = u64::MAX;
        }
        is_promising
    }

    pub(super) fn begin_run(&mut self) {
        self.seconds_before = self.seconds_on_tiles;
    }

    /// Seconds that tiles should run before a trial is considered.
    pub(super) fn tile_slice(&self) -> f64 {
        let earlier = self.seconds_on_tiles - self.slice.0;
        (earlier * (TRIAL_SPACING - 1.0)).max(FIRST_TRIAL) - self.slice.0
    }

    pub(super) fn tiles_ran(&mut self, generations: &BigUint, seconds: f64) {
        self.seconds_on_tiles += seconds;
        self.slice = (
            self.slice.0 + seconds,
            self.slice.1 + approximate(generations),
        );
    }

    /// At the end of a slice, whether to try HashLife.
    pub(super) fn tries_hashlife(&mut self, leaves: u64, left: &BigUint) -> bool {
        let (seconds, generations) = std::mem::take(&mut self.slice);
        self.tile_cost = seconds / generations.max(1.0);
        // A caller that asks bit by bit is taken to go on for as long again.
        let needed = self.tile_cost * approximate(left) + self.seconds_before;
        let within = |(of_used, of_needed): (f64, f64)| {
            (self.seconds_on_tiles * of_used).min(needed * of_needed)
        };
        let grant = SHARES.map(within).into_iter().fold(0.0, f64::max);
        let is_affordable = self.ruled_out.is_none()
            && grant > LEAST_CREDIT.max(3.0 * leaves as f64 * SWITCH_PER_LEAF);
        if is_affordable {
            self.begin_trial(grant, leaves as f64);
        }
        is_affordable
    }

    /// Notes that an engine cannot hold the pattern, and says whether the other is still in play.
    pub(super) fn rule_out(&mut self, kind: EngineKind) -> bool {
        if kind == EngineKind::Tiles {
            (self.credit, self.grant, self.exponent) = (f64::INFINITY, f64::INFINITY, u64::MAX);
        }
        self.ruled_out
            .replace(kind)
            .is_none_or(|earlier| earlier == kind)
    }

    fn begin_trial(&mut self, grant: f64, leaves: f64) {
        (self.credit, self.grant, self.leaves) = (grant, grant, leaves.max(1.0));
        (self.hashlife_cost, self.has_won) = (f64::INFINITY, false);
        self.exponent = (grant / self.tile_cost / 2.0).log2().max(LOWEST_EXPONENT) as u64;
    }

    /// HashLife's next step, and the seconds after which to give it up.
    pub(super) fn hashlife_step(&self, left: &BigUint) -> (BigUint, f64) {
        let step = if self.exponent < left.bits() {
            // Each low bit of what is left is a step of its own. They would spend a trial's credit
            // for little, but once it is won they are best done before the pattern grows.
            let longest = BigUint::from(1u8) << self.exponent;
            Some(left % &longest)
                .filter(|low_bits| self.has_won && !low_bits.is_zero())
                .unwrap_or(longest)
        } else {
            left.clone()
        };
        let allowance = self.credit + self.tile_cost * approximate(&step);
        (step, allowance)
    }

    pub(super) fn hashlife_ran(&mut self, generations: &BigUint, seconds: f64) {
        let worth = self.tile_cost * approximate(generations);
        self.seconds_on_hashlife += seconds;
        self.credit =
            (self.credit + worth - seconds).min(self.grant.max(self.seconds_on_hashlife / 2.0));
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
        self.credit > 0.0
    }

    /// Out of credit, whether HashLife keeps the pattern all the same: it may have grown so much
    /// that tiles would now be slower still.
    pub(super) fn stays_on_hashlife(&mut self, leaves: u64) -> bool {
        let growth = (leaves as f64).max(1.0) / self.leaves;
        self.tile_cost *= growth;
        self.leaves *= growth;
        let stays = growth > 1.2 && self.hashlife_cost < self.tile_cost;
        if stays {
            self.credit = self.grant.max(self.seconds_on_hashlife / 4.0);
        }
        stays
    }
}
