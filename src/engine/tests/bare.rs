//! Runs an engine with no universe round it, so that a test can look inside the engine.

use std::sync::Arc;

use super::*;
use crate::engine::clock::Clock;
use crate::engine::kernel::Kernel;
use crate::engine::{Engine, Limits, Workers};
use crate::rule::Board;

pub(super) struct Bare<E> {
    pub(super) engine: E,
    /// The cells after the last step.
    pub(super) now: Snapshot,
}

pub(in crate::engine) fn no_limits() -> Limits {
    Limits {
        control: Control::new(),
        deadline: None,
        clock: Clock::counted(),
        end_of_turn: f64::INFINITY,
        memory: usize::MAX,
        before: 0.0,
        share: 1.0,
    }
}

pub(in crate::engine) fn kernel(rule: &Rule) -> Arc<Kernel> {
    let overrides = Overrides::default();
    Arc::new(Kernel::new(
        rule,
        InstructionSet::best(overrides),
        overrides,
    ))
}

impl<E: Engine> Bare<E> {
    pub(super) fn new(
        make: fn(Arc<Kernel>, Option<Board>, Arc<Workers>, Overrides) -> E,
        start: &Snapshot,
    ) -> Self {
        let mut bare = Self {
            engine: make(
                kernel(start.rule()),
                start.rule().board(),
                Workers::new(2),
                Overrides::default(),
            ),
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
