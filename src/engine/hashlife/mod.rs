//! HashLife remembers what became of every square that it has met, and so takes patterns with any
//! regularity through astronomical spans of time. It runs rules of range 1 on the unbounded plane.
//! The squares are kept in `store`, the recursion over them is in `step`, and `base` computes the
//! smallest with the kernel. This file pads the root, splits a run into steps and makes room when
//! the store is full.

mod base;
mod bit_leaf;
mod byte_leaf;
mod exchange;
mod leaf;
mod pass;
mod step;
#[allow(unsafe_code)]
mod store;

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;
use rayon::prelude::*;

use super::kernel::Kernel;
use super::{Advanced, Engine, EngineName, GaveUp, Limits, Stop, Workers, ratio};
use crate::pattern::{LEAF_LEVEL, Pattern};
use bit_leaf::{LargeLeaf, MediumLeaf, SmallLeaf};
use byte_leaf::ByteLeaf;
use exchange::Exchange;
use leaf::Leaf;
use pass::{Interruption, Pass};
use step::Stepper;
use store::{EMPTY, Full, Id, Ids, Padded, Reservations, Store};

/// The level of a pattern's smallest root.
const MIN_LEVEL: u32 = LEAF_LEVEL + 1;
/// Above this level the recursion needs the workers' large stacks.
const DEEP_LEVEL: u32 = 128;
/// The most branches in a batch. It gives enough look-ups to keep the memory busy, and few enough
/// for their lines to stay in the cache.
const BATCH: usize = 96;
/// The number of collections within one step after which it is plain that the memory will not do. A
/// small store gets more of them, since each is quick: as many as it takes to go through `CHURN`
/// bytes.
const MAX_COLLECTIONS: RangeInclusive<usize> = 100..=2000;
const CHURN: usize = 1 << 30;
/// From this cost of the kernel on, the smallest leaves are the quickest.
const SLOW_KERNEL: usize = 6;

/// Makes HashLife with the kind of leaf that suits the kernel's rule.
pub(super) fn engine(
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
) -> Result<Box<dyn Engine>, GaveUp> {
    Ok(if kernel.planes() > 1 {
        Box::new(HashLife::<ByteLeaf>::new(kernel, workers)?)
    } else if kernel.is_life() {
        Box::new(HashLife::<LargeLeaf>::new(kernel, workers)?)
    } else if kernel.cost() < SLOW_KERNEL {
        Box::new(HashLife::<MediumLeaf>::new(kernel, workers)?)
    } else {
        Box::new(HashLife::<SmallLeaf>::new(kernel, workers)?)
    })
}

struct HashLife<L: Leaf> {
    kernel: Arc<Kernel>,
    workers: Arc<Workers>,
    store: Store<L>,
    /// The entries that each thread has reserved.
    reservations: Vec<Reservations<L>>,
    exchange: Exchange,
    root: Id,
    level: u32,
    passes: u32,
    /// Whether the store has run out of room, after which nothing may be added to it.
    is_exhausted: bool,
}

impl<L: Leaf> HashLife<L> {
    fn new(kernel: Arc<Kernel>, workers: Arc<Workers>) -> Result<Self, GaveUp> {
        Ok(Self {
            reservations: (0..workers.count())
                .map(|_| Reservations::default())
                .collect(),
            kernel,
            workers,
            store: Store::new()?,
            exchange: Exchange::default(),
            root: EMPTY,
            level: MIN_LEVEL,
            passes: 0,
            is_exhausted: false,
        })
    }

    fn grow_or_collect(&mut self, memory: usize, pinned: &[Id]) -> Result<Ids, GaveUp> {
        // An eighth of the memory is left for the patterns that are handed back.
        let outcome = self.store.grow_or_collect(
            memory / 8 * 7,
            &mut self.root,
            pinned,
            &mut self.reservations,
        );
        self.is_exhausted = outcome.is_err();
        if outcome != Ok(Ids::Kept) {
            // The ids that the exchange remembers are void now, and reading through one would be
            // unsound.
            self.exchange = Exchange::default();
        }
        outcome
    }

    /// Advances by `2^exponent` generations, or not at all.
    fn step(&mut self, exponent: u32, starts_odd: bool, limits: &Limits) -> Result<(), Stop> {
        let mut is_shared = false;
        let mut collections = 0;
        loop {
            limits.check(0.0)?;
            // A collection must keep all that is under way, so batches shrink when memory is short.
            let batch = (BATCH >> collections.min(BATCH.ilog2())).max(1);
            let (interruption, pinned) =
                match self.try_step(exponent, starts_odd, is_shared, batch, limits) {
                    Ok(()) => return Ok(()),
                    Err(interrupted) => interrupted,
                };
            match interruption {
                Interruption::Stopped(stop) => return Err(stop),
                Interruption::WorthSharing | Interruption::Recalled => is_shared = true,
                Interruption::Full => {
                    // The work may have changed since it was found worth sharing.
                    is_shared &= L::LEAST_SHARED_BATCH == 1;
                    collections +=
                        u32::from(self.grow_or_collect(limits.memory, &pinned)? == Ids::Renumbered)
                }
            }
            let (least, most) = MAX_COLLECTIONS.into_inner();
            if collections as usize > (CHURN / limits.memory.max(1)).clamp(least, most) {
                return Err(GaveUp::OutOfMemory.into());
            }
        }
    }

    fn try_step(
        &mut self,
        exponent: u32,
        starts_odd: bool,
        is_shared: bool,
        batch: usize,
        limits: &Limits,
    ) -> Result<(), (Interruption, Vec<Id>)> {
        let (root, level) = self
            .padded_root(exponent)
            .map_err(|full| (full.into(), Vec::new()))?;
        self.passes = self.passes.wrapping_add(1);
        let pool = if level > DEEP_LEVEL {
            self.workers.pool()
        } else {
            self.workers.pool_if(is_shared)
        };
        self.store.set_shared(pool.is_some());
        let pass = Pass {
            store: &self.store,
            kernel: &self.kernel,
            limits,
            exponent,
            starts_odd,
            number: self.passes,
            batch,
            is_over: false.into(),
            helpers: Padded(0.into()),
            could_share: !is_shared && self.workers.count() > 1,
        };
        let run = |(thread, reservations): (usize, &mut Reservations<L>)| {
            let mut stepper = Stepper::new(&pass, thread, reservations);
            (stepper.run(root, level), stepper.stack)
        };
        let outcomes = match pool {
            Some(pool) => pool.install(|| {
                self.reservations
                    .par_iter_mut()
                    .enumerate()
                    .with_max_len(1)
                    .map(run)
                    .collect()
            }),
            None => vec![run((0, &mut self.reservations[0]))],
        };
        let mut interrupted = (Interruption::Recalled, Vec::new());
        for (outcome, pinned) in outcomes {
            interrupted.1.extend(pinned);
            match outcome {
                Ok(result) => {
                    self.root = result;
                    self.level = level - 1;
                    return Ok(());
                }
                Err(Interruption::Recalled) => {}
                Err(interruption) => interrupted.0 = interruption,
            }
        }
        Err(interrupted)
    }

    /// Returns the root with enough empty space around it for its result to hold all that can grow.
    fn padded_root(&mut self, exponent: u32) -> Result<(Id, u32), Full> {
        let (store, reservations) = (&self.store, &mut self.reservations[0]);
        let (mut root, mut level) = (self.root, self.level);
        let is_rim_empty = |root| {
            (0..4).all(|at| {
                (0..4).all(|part| {
                    part == 3 - at || store.quarters(store.quarters(root)[at])[part] == EMPTY
                })
            })
        };
        while level > MIN_LEVEL && is_rim_empty(root) {
            root = store.branch(store.middle(store.quarters(root)), reservations)?;
            level -= 1;
        }
        let padded_level = (level + 2).max(exponent + 3);
        for _ in level..padded_level {
            let [nw, ne, sw, se] = store.quarters(root);
            let corners = [
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ];
            let mut quarters = [EMPTY; 4];
            for (quarter, corner) in quarters.iter_mut().zip(corners) {
                *quarter = store.branch(corner, reservations)?;
            }
            root = store.branch(quarters, reservations)?;
        }
        Ok((root, padded_level))
    }
}

impl<L: Leaf> Engine for HashLife<L> {
    fn name(&self) -> EngineName {
        EngineName::HashLife
    }

    fn load(&mut self, pattern: &Pattern, memory: usize) -> Result<(), GaveUp> {
        if self.is_exhausted {
            *self = Self::new(self.kernel.clone(), self.workers.clone())?;
        }
        self.root = EMPTY;
        self.exchange.forget_if_bloated();
        let mut collections = 0;
        loop {
            if let Ok(root) =
                self.exchange
                    .import(&self.store, pattern.root(), &mut self.reservations[0])
            {
                self.root = root;
                self.level = pattern.level();
                return Ok(());
            }
            collections += u32::from(self.grow_or_collect(memory, &[])? == Ids::Renumbered);
            // One collection empties the store; a second shares it out to suit this pattern.
            if collections > 2 {
                return Err(GaveUp::OutOfMemory);
            }
        }
    }

    fn advance(&mut self, generations: &BigUint, starts_odd: bool, limits: &Limits) -> Advanced {
        let mut left = generations.clone();
        let mut is_odd = starts_odd && self.kernel.alternates();
        let mut outcome = if self.is_exhausted {
            Err(GaveUp::OutOfMemory.into())
        } else {
            Ok(())
        };
        while !left.is_zero() && outcome.is_ok() {
            // Short steps go first, while the pattern is small. But under a rule that alternates,
            // long steps must start at an even generation.
            let exponent = match (self.kernel.alternates(), is_odd) {
                (false, _) => left.trailing_zeros(),
                (true, false) => (&left >> 1u8).trailing_zeros().map(|zeros| zeros + 1),
                (true, true) => None,
            };
            let exponent = exponent.unwrap_or(0) as u32;
            let step = BigUint::from(1u8) << exponent;
            let limits =
                limits.for_part(1.0 - ratio(&left, generations), ratio(&step, generations));
            outcome = self.step(exponent, is_odd, &limits);
            if outcome.is_ok() {
                left -= step;
                is_odd ^= exponent == 0 && self.kernel.alternates();
            }
        }
        Advanced {
            generations: generations - left,
            outcome,
        }
    }

    fn pattern(&mut self) -> Pattern {
        Pattern::from_root(
            self.exchange.export(&self.store, self.root, self.level),
            self.level,
        )
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }
}
