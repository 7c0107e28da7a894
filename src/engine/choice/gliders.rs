//! Decides when a pattern goes to the engine for streams of gliders, and when it leaves again.

use num_bigint::BigUint;

use crate::engine::kernel::Kernel;
use crate::engine::streams::{self, CrowdLimit};
use crate::pattern::Pattern;

/// Loading a pattern into streams takes about this many seconds for each leaf.
const LOAD_PER_LEAF: f64 = 1e-6;
/// A run of this many generations repays the time to load.
const LONG_RUN: u32 = 256;
/// A pattern with fewer leaves than this is quick on any engine.
const MIN_LEAVES: u64 = 512;
/// A pattern that repeats itself more than this is left to HashLife, which need not list its
/// gliders.
const MAX_REPETITION: f64 = 32.0;
/// The least share of a pattern's cells that must be in gliders.
const LEAST_SHARE: f64 = 0.5;

/// Beyond this limit tiles are quicker than streams.
pub(super) const CROWD_LIMIT: CrowdLimit = CrowdLimit {
    awake_per_glider: 2,
    least_awake: 512,
    rounds: 4,
};

/// Says whether loading the pattern into streams could pay, either because this run is long or
/// because shorter runs have already taken as many seconds as the load would.
pub(super) fn is_worth_a_look(pattern: &Pattern, left: &BigUint, seconds_run: f64) -> bool {
    *left >= LONG_RUN.into() || seconds_run >= pattern.root().leaves() as f64 * LOAD_PER_LEAF
}

/// Says whether the pattern is mostly gliders that do not simply repeat. The kernel's rule must be
/// one that streams can run.
pub(super) fn suit_streams(
    pattern: &Pattern,
    kernel: &Kernel,
    repetition: impl FnOnce() -> f64,
) -> bool {
    pattern.root().leaves() >= MIN_LEAVES
        && streams::can_hold(pattern)
        && streams::share_of_gliders(pattern, kernel) >= LEAST_SHARE
        && repetition() <= MAX_REPETITION
}
