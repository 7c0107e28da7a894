//! Holds a universe's engines, moves the cells between them and shares the memory limit among them.

use std::sync::{Arc, OnceLock};

use num_bigint::{BigInt, BigUint};

use super::choice::{Candidates, Situation, Slot};
use super::direct::Direct;
use super::kernel::Kernel;
use super::streams::Streams;
use super::{Advanced, Engine, EngineName, GaveUp, Limits, Options, Workers, hashlife, ranged};
use crate::pattern::{Pattern, Plane, Snapshot};
use crate::rule::Family;

pub(super) struct Slots {
    options: Options,
    workers: Arc<Workers>,
    kernel: Option<Arc<Kernel>>,
    /// The engines that exist, indexed by [`Slot`].
    engines: [Option<Box<dyn Engine>>; Slot::ALL.len()],
    /// The slot whose engine holds the cells of `generation`. If there is none, `latest` holds
    /// them.
    active: Option<Slot>,
    last_engine: Option<EngineName>,
    /// The last snapshot that was loaded or made. The active engine may have run beyond it.
    latest: Snapshot,
    generation: BigInt,
    /// The bytes that the loaded pattern takes of the memory limit, counted when first needed.
    pattern_bytes: OnceLock<usize>,
    /// Whether the present turn is too brief to use much memory, so that no limit need be known.
    pub(super) is_turn_brief: bool,
}

impl Slots {
    pub(super) fn new(snapshot: Snapshot, options: Options) -> Self {
        Self {
            workers: Workers::new(options.threads),
            options,
            kernel: None,
            engines: Default::default(),
            active: None,
            last_engine: None,
            generation: snapshot.generation().clone(),
            latest: snapshot,
            pattern_bytes: OnceLock::new(),
            is_turn_brief: false,
        }
    }

    /// Replaces the cells. The active engine stays active only if it already holds the same cells.
    pub(super) fn load(&mut self, snapshot: Snapshot) {
        if snapshot.rule() != self.latest.rule() {
            self.kernel = None;
            self.engines = Default::default();
            self.last_engine = None;
            self.active = None;
        }
        let is_current = self.generation == *self.latest.generation()
            && snapshot.pattern().is_same(self.latest.pattern());
        if !is_current || self.active.is_none() {
            self.active = None;
            self.pattern_bytes.take();
            // Unlike tiles and HashLife, streams can reuse nothing for another pattern.
            self.engines[Slot::Streams as usize] = None;
        }
        self.generation = snapshot.generation().clone();
        self.latest = snapshot;
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    pub(super) fn generation(&self) -> &BigInt {
        &self.generation
    }

    pub(super) fn has_active_engine(&self) -> bool {
        self.active.is_some()
    }

    pub(super) fn last_engine(&self) -> Option<EngineName> {
        self.last_engine
    }

    pub(super) fn latest(&self) -> &Snapshot {
        &self.latest
    }

    /// Brings `latest` up to the generation that has been reached, and returns it.
    pub(super) fn snapshot(&mut self) -> &Snapshot {
        if self.generation != *self.latest.generation()
            && let Some(engine) = self
                .active
                .and_then(|slot| self.engines[slot as usize].as_mut())
        {
            self.latest = self
                .latest
                .successor(engine.pattern(), self.generation.clone());
        }
        &self.latest
    }

    /// Makes the slot's engine the active one, and loads the cells into it.
    pub(super) fn switch_to(&mut self, slot: Slot) -> Result<(), GaveUp> {
        if self.active == Some(slot) {
            return Ok(());
        }
        let pattern = self.snapshot().pattern().clone();
        let mut engine = match self.engines[slot as usize].take() {
            Some(engine) => engine,
            None => self.new_engine(slot)?,
        };
        // HashLife and its rival take turns, so the idle one keeps what it has learnt if that
        // leaves room. Any other engine has been replaced for good.
        for idle in Slot::ALL {
            let takes_turns = slot == Slot::HashLife || idle == Slot::HashLife;
            if !takes_turns || self.bytes(idle) > self.memory_for_engines() / 8 {
                self.drop_engine(idle);
            }
        }
        engine.load(&pattern, self.memory_for(slot))?;
        self.last_engine = Some(engine.name());
        self.engines[slot as usize] = Some(engine);
        self.active = Some(slot);
        Ok(())
    }

    /// Runs the engine that [`switch_to`](Self::switch_to) has made active.
    pub(super) fn advance(&mut self, generations: &BigUint, limits: &Limits) -> Advanced {
        let active = self
            .active
            .and_then(|slot| self.engines[slot as usize].as_mut());
        let engine = active.expect("an engine is active");
        let advanced = engine.advance(generations, self.generation.bit(0), limits);
        self.last_engine = Some(engine.name());
        self.generation += BigInt::from(advanced.generations.clone());
        advanced
    }

    /// Saves the cells and drops an engine that has given up. If it ran out of memory, the idle
    /// engine is dropped too, so that the next one starts with all of the memory.
    pub(super) fn discard(&mut self, failed: Slot, reason: GaveUp) {
        self.snapshot();
        for slot in Slot::ALL {
            if slot == failed || reason == GaveUp::OutOfMemory {
                self.drop_engine(slot);
            }
        }
    }

    /// Frees a slot. If its engine is the active one, `latest` must be up to date.
    fn drop_engine(&mut self, slot: Slot) {
        self.engines[slot as usize] = None;
        self.active.take_if(|active| *active == slot);
    }

    fn new_engine(&mut self, slot: Slot) -> Result<Box<dyn Engine>, GaveUp> {
        let (rule, workers) = (self.latest.rule(), self.workers.clone());
        let (board, overrides) = (rule.board(), self.options.overrides);
        let candidates = Candidates::new(rule, &self.options);
        Ok(match (slot, rule.family()) {
            (Slot::Direct, _) => Box::new(Direct::new(self.kernel(), board, workers, overrides)),
            (Slot::Streams, _) => Box::new(Streams::new(
                self.kernel(),
                workers,
                candidates.crowd_limit(),
                overrides,
            )),
            (Slot::Ranged, Family::Ranged(rule)) => {
                ranged::engine(rule, board, &self.options, workers)
            }
            (Slot::Ranged, _) => return Err(GaveUp::Unsupported),
            (Slot::HashLife, _) => hashlife::engine(self.kernel(), workers)?,
        })
    }

    /// Returns the bytes that the pattern and the other engines leave for the slot's engine.
    pub(super) fn memory_for(&self, slot: Slot) -> usize {
        let others = Slot::ALL.into_iter().filter(|&other| other != slot);
        let taken = others.map(|other| self.bytes(other)).sum();
        self.memory_for_engines().saturating_sub(taken)
    }

    fn memory_for_engines(&self) -> usize {
        if self.is_turn_brief {
            return usize::MAX / 2;
        }
        let limit = self.options.memory_limit();
        let taken = self.pattern_bytes.get_or_init(|| {
            // Counting takes a walk of the tree, so a guess will do where it matters little.
            let pattern = self.latest.pattern();
            match guessed_bytes(pattern) {
                guess if guess <= limit / 16 => guess,
                _ => pattern.bytes_beyond(&Pattern::new()),
            }
        });
        limit.saturating_sub(*taken)
    }
}

impl Situation for Slots {
    fn recent_pattern(&self) -> &Pattern {
        self.latest.pattern()
    }

    fn current_pattern(&mut self) -> &Pattern {
        self.snapshot().pattern()
    }

    fn kernel(&mut self) -> Arc<Kernel> {
        let compile = || {
            Arc::new(Kernel::new(
                self.latest.rule(),
                self.options.instructions,
                self.options.overrides,
            ))
        };
        self.kernel.get_or_insert_with(compile).clone()
    }

    fn bytes(&self, slot: Slot) -> usize {
        self.engines[slot as usize]
            .as_ref()
            .map_or(0, |engine| engine.bytes())
    }

    fn was_on_hashlife(&self) -> bool {
        self.last_engine == Some(EngineName::HashLife)
    }
}

/// Returns the bytes that the pattern would take if its tree shared nothing. Each leaf counts two
/// extra planes for the branches above it.
fn guessed_bytes(pattern: &Pattern) -> usize {
    let root = pattern.root();
    let per_leaf = (root.planes() + 2) * size_of::<Plane>();
    (root.leaves() as f64 * per_leaf as f64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Point, Rect};
    use crate::rule::Rule;

    #[test]
    fn the_engines_get_only_the_memory_that_the_loaded_pattern_leaves() {
        let square = Rect::sized(Point::default(), 1000, 1000).unwrap();
        let soup = Snapshot::new(Pattern::random(&square, 0.5, 1).unwrap(), Rule::life());
        let taken = soup.pattern().bytes_beyond(&Pattern::new());
        let options = Options::default().max_memory(taken + 1000);
        let mut slots = Slots::new(Snapshot::default(), options);
        assert_eq!(slots.memory_for_engines(), taken + 1000);
        slots.load(soup);
        assert_eq!(slots.memory_for_engines(), 1000);
        assert_eq!(slots.switch_to(Slot::Direct), Err(GaveUp::TooLarge));
    }
}
