//! The one word beside each branch: its result, or who is working on it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::store::Id;

/// A length of time. A branch that is asked for more than its cells decide always gets the same
/// span, so a change of speed loses only the results of branches that are too large for it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span(u32);

impl Span {
    /// `2^exponent` generations.
    pub(super) fn new(exponent: u32, starts_odd: bool) -> Self {
        Self(1 + 2 * exponent + u32::from(starts_odd))
    }
}

/// One thread's mark, in one pass, on a branch that it has begun. It is a hint, and never waited on.
#[derive(Clone, Copy)]
pub(super) struct Claim(u64);

const CLAIM_BIT: u64 = 1 << 63;
const THREAD_BITS: u32 = 16;

impl Claim {
    pub(super) fn new(pass: u32, thread: usize) -> Self {
        Self(CLAIM_BIT | u64::from(pass) << THREAD_BITS | thread as u64)
    }
}

/// Zero for nothing, a [`Claim`], or a [`Span`] above the middle of the branch that much later.
/// Threads that race to note a result write the same value.
#[derive(Default)]
pub(super) struct Note(AtomicU64);

impl Note {
    #[inline(always)]
    pub(super) fn result(&self, span: Span) -> Option<Id> {
        let word = self.0.load(Acquire);
        (word >> 32 == u64::from(span.0)).then_some(word as Id)
    }

    pub(super) fn any_result(&self) -> Option<(Span, Id)> {
        let word = self.0.load(Acquire);
        (word != 0 && word & CLAIM_BIT == 0).then_some((Span((word >> 32) as u32), word as Id))
    }

    #[inline(always)]
    pub(super) fn set_result(&self, span: Span, result: Id) {
        self.0
            .store(u64::from(span.0) << 32 | u64::from(result), Release);
    }

    /// Fails if the result is known, if the claim is there already, or if another thread has claimed
    /// the branch in this pass and is not to be joined. A result for `span` is never overwritten.
    #[inline(always)]
    pub(super) fn try_claim(&self, span: Span, claim: Claim, joins_others: bool) -> bool {
        let word = self.0.load(Relaxed);
        let is_taken = if joins_others {
            word == claim.0
        } else {
            (word ^ claim.0) >> THREAD_BITS == 0
        };
        !is_taken
            && word >> 32 != u64::from(span.0)
            && self
                .0
                .compare_exchange(word, claim.0, Relaxed, Relaxed)
                .is_ok()
    }
}
