//! An engine with no universe round it, so that a test can say which one runs and look inside it.

use std::sync::{Arc, OnceLock};

use super::*;
use crate::engine::kernel::Kernel;
use crate::engine::{Engine, Limits, Workers};
use crate::rule::Board;

pub(super) struct Bare<E> {
    pub(super) engine: E,
    /// The cells after the last step.
    pub(super) now: Snapshot,
}

pub(super) fn no_limits() -> Limits {
    Limits {
        control: Control::new(),
        deadline: None,
        memory: usize::MAX,
        before: 0.0,
        share: 1.0,
    }
}

pub(super) fn workers(count: usize) -> Arc<Workers> {
    Arc::new(Workers {
        count,
        pool: OnceLock::new(),
    })
}

impl<E: Engine> Bare<E> {
    pub(super) fn new(
        make: fn(Arc<Kernel>, Option<Board>, Arc<Workers>) -> E,
        start: &Snapshot,
        instructions: InstructionSet,
    ) -> Self {
        let kernel = Arc::new(Kernel::new(start.rule(), instructions));
        let mut bare = Self {
            engine: make(kernel, start.rule().board(), workers(2)),
            now: start.clone(),
        };
        bare.load(start.clone());
        bare
    }

    pub(super) fn load(&mut self, snapshot: Snapshot) {
        self.engine.load(snapshot.pattern(), usize::MAX).unwrap();
        self.now = snapshot;
    }

    pub(super) fn advance(&mut self, generations: impl Into<u64>) -> &Snapshot {
        let generations: u64 = generations.into();
        let is_odd = self.now.generation().bit(0);
        let advanced = self
            .engine
            .advance(&generations.into(), is_odd, &no_limits());
        assert_eq!(
            (advanced.generations, advanced.outcome),
            (generations.into(), Ok(()))
        );
        let generation = self.now.generation() + generations;
        self.now = self.now.successor(self.engine.pattern(), generation);
        &self.now
    }
}
