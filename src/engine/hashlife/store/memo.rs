//! Defines the one word beside each branch, which holds its result or says who is working on it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Id;

/// Which step a result is for: its length, and the parity that it starts from. A branch can look
/// only so far ahead, and for all longer steps it gets the key of its own longest. So a change of
/// speed keeps the results of all the branches that are too small to notice it.
#[derive(Clone, Copy, PartialEq)]
pub struct StepKey(u32);

impl StepKey {
    /// Makes the key for a step of `2^exponent` generations.
    pub fn new(exponent: u32, starts_odd: bool) -> Self {
        Self(1 + 2 * exponent + u32::from(starts_odd))
    }
}

/// One thread's note, in one pass, that it has begun a branch. It is a hint, and no thread ever
/// waits on it.
#[derive(Clone, Copy)]
pub struct Claim(u64);

const CLAIM_BIT: u64 = 1 << 63;
const THREAD_BITS: u32 = 16;

impl Claim {
    pub fn new(pass: u32, thread: usize) -> Self {
        Self(CLAIM_BIT | u64::from(pass) << THREAD_BITS | thread as u64)
    }
}

/// The word is zero for nothing, or a [`Claim`], or a result: a [`StepKey`] in the high half, and
/// in the low half the [`Id`] of the branch's middle after that step. Threads that race to record a
/// result write the same value.
#[derive(Default)]
pub struct Memo(AtomicU64);

impl Memo {
    #[inline(always)]
    pub fn result(&self, step_key: StepKey) -> Option<Id> {
        let (is_recorded, result) = self.read(step_key);
        is_recorded.then_some(result)
    }

    /// Returns whether the result is there, and a number that is its id only if so.
    #[inline(always)]
    pub(super) fn read(&self, step_key: StepKey) -> (bool, Id) {
        let word = self.0.load(Acquire);
        (word >> 32 == u64::from(step_key.0), Id(word as u32))
    }

    pub(super) fn any_result(&self) -> Option<(StepKey, Id)> {
        let word = self.0.load(Acquire);
        (word != 0 && word & CLAIM_BIT == 0)
            .then_some((StepKey((word >> 32) as u32), Id(word as u32)))
    }

    #[inline(always)]
    pub fn set_result(&self, step_key: StepKey, result: Id) {
        self.0
            .store(u64::from(step_key.0) << 32 | u64::from(result.0), Release);
    }

    /// Claims the branch. It fails if the result is known, if the claim is there already, or if
    /// another thread has claimed the branch in this pass and is not to be joined. A lost race only
    /// means that the work is done twice, so it is not worth a compare-and-swap.
    #[inline(always)]
    pub fn try_claim(&self, step_key: StepKey, claim: Claim, joins_others: bool) -> bool {
        let word = self.0.load(Relaxed);
        let is_taken = if joins_others {
            word == claim.0
        } else {
            (word ^ claim.0) >> THREAD_BITS == 0
        };
        let is_free = !is_taken && word >> 32 != u64::from(step_key.0);
        if is_free {
            self.0.store(claim.0, Relaxed);
        }
        is_free
    }
}
