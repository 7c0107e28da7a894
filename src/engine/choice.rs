//! Deciding between the engines, from measured progress.
//!
//! Tiles are predictable: the next generation costs what the last one did. HashLife is not: it is
//! slow while it learns a pattern and may then be millions of times faster. So HashLife runs on
//! *credit*. It is given a small share of the time that tiles have used, earns what each of its
//! steps would have cost on tiles, and pays with the time that it takes. While it has credit it
//! keeps the pattern and lengthens its steps.

use num_bigint::BigUint;

use super::{EngineKind, approximate};

/// Seconds on tiles before the first trial of HashLife, and how much later each further one comes.
const FIRST_TRIAL: f64 = 0.004;
const TRIAL_SPACING: f64 = 1.7;
/// The credit for a trial as a share of the time on tiles, when the end is near and when it is far.
const NEAR_SHARE: f64 = 0.04;
const FAR_SHARE: f64 = 0.25;
/// Guesses in seconds, for when there is no measurement.
const SWITCH_PER_LEAF: f64 = 2e-6;
const LOAD_PER_LEAF: f64 = 1e-6;
const GENERATION_PER_LEAF: f64 = 20e-9;
const FIRST_EXPONENT: u64 = 4;

#[derive(Default)]
pub(super) struct Choice {
    seconds_on_tiles: f64,
    seconds_on_hashlife: f64,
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
    ruled_out: Option<EngineKind>,
}

impl Choice {
    /// Whether to begin on HashLife. Tiles suit anything new, unless it is large and repeats itself:
    /// then laying it out could take longer than HashLife's whole run.
    pub(super) fn starts_on_hashlife(
        &mut self,
        leaves: u64,
        repetition: impl FnOnce() -> f64,
        left: &BigUint,
    ) -> bool {
        let is_promising = leaves >= 4096 && repetition() >= 2.0;
        if is_promising {
            let leaves = leaves as f64;
            self.tile_cost = leaves * GENERATION_PER_LEAF;
            self.begin_trial(
                leaves * LOAD_PER_LEAF + (self.tile_cost * approximate(left) * NEAR_SHARE).min(1.0),
                leaves,
            );
        }
        is_promising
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
        let is_far = self.tile_cost * approximate(left) > 10.0 * self.seconds_on_tiles;
        let grant = self.seconds_on_tiles * if is_far { FAR_SHARE } else { NEAR_SHARE };
        let is_affordable =
            self.ruled_out.is_none() && grant > 2.0 * leaves as f64 * SWITCH_PER_LEAF;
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
        (self.exponent, self.hashlife_cost) = (FIRST_EXPONENT, f64::INFINITY);
    }

    /// HashLife's next step, and the seconds after which to give it up.
    pub(super) fn hashlife_step(&self, left: &BigUint) -> (BigUint, f64) {
        // Going up through the bits of what is left ends on the longest step, with nothing over.
        // The lowest bits wait until then, as they would spend a trial's credit for little.
        let lowest = (left >> FIRST_EXPONENT)
            .trailing_zeros()
            .map(|zeros| zeros + FIRST_EXPONENT);
        let step = match lowest {
            Some(lowest) if self.exponent < left.bits() => {
                BigUint::from(1u8) << lowest.min(self.exponent)
            }
            _ => left.clone(),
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
        if generations.bits() > self.exponent {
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
