//! The engines behind one face.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::direct::Direct;
use super::kernel::Kernel;
use super::selector::EngineSelector;
use super::streams::{self, Streams};
use super::{
    Engine, EngineKind, Limits, Options, RunError, Workers, approximate, hashlife, ranged, ratio,
};
use crate::control::Control;
use crate::geometry::{COORDINATE_BITS, Point, Rect, last_generation};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Family;

/// Loading a pattern into [`Streams`] takes about this many seconds for each leaf. That pays in a
/// run of this many generations, or once shorter runs have taken as long.
const STREAMS_LOAD_PER_LEAF: f64 = 1e-6;
const STREAMS_RUN: u32 = 256;

/// Whether [`Streams`] takes the place of tiles.
#[derive(Clone, Copy, PartialEq)]
enum Streaming {
    /// With the seconds that the engines have spent on this pattern.
    Undecided(f64),
    Yes,
    No,
}

/// Runs a snapshot forward on whichever engine suits. Apart from the snapshot it is only a cache.
///
/// ```
/// use petri::{Control, Pattern, Rule, Snapshot, Universe};
/// let glider = Pattern::from_cells([(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)]);
/// let mut universe = Universe::new(Snapshot::new(glider, Rule::life()));
/// universe.advance(&4_000_000_000_i64.into(), &Control::new())?;
/// let bounds = universe.snapshot().pattern().bounds().unwrap();
/// assert_eq!(bounds.top_left().x, 1_000_000_000.into());
/// # Ok::<(), petri::RunError>(())
/// ```
pub struct Universe {
    options: Options,
    workers: Arc<Workers>,
    kernel: Option<Arc<Kernel>>,
    /// By `EngineKind`.
    engines: [Option<Box<dyn Engine>>; 2],
    /// The engine that holds the cells of `generation`. With none, `latest` does.
    active: Option<EngineKind>,
    /// The engine that ran last, which is likely to suit an edit of the same pattern.
    recent: Option<EngineKind>,
    latest: Snapshot,
    generation: BigInt,
    selector: EngineSelector,
    streaming: Streaming,
    /// What the pattern that was loaded takes of the memory limit, once that has been needed.
    pattern_bytes: OnceLock<usize>,
}

impl Universe {
    /// With the default [`Options`].
    pub fn new(snapshot: Snapshot) -> Self {
        Self::with_options(snapshot, Options::default())
    }

    /// Nothing is computed or allocated until the first [`advance`](Self::advance).
    pub fn with_options(snapshot: Snapshot, options: Options) -> Self {
        Self {
            workers: Arc::new(Workers {
                count: options.threads,
                pool: OnceLock::new(),
            }),
            options,
            kernel: None,
            engines: [None, None],
            active: None,
            recent: None,
            generation: snapshot.generation().clone(),
            latest: snapshot,
            selector: EngineSelector::default(),
            streaming: Streaming::Undecided(0.0),
            pattern_bytes: OnceLock::new(),
        }
    }

    /// Goes on from another snapshot. Under the same rule, what has been learnt is kept.
    pub fn load(&mut self, snapshot: Snapshot) {
        if snapshot.rule() != self.latest.rule() {
            self.kernel = None;
            self.engines = [None, None];
            self.recent = None;
            self.active = None;
        }
        let is_current = self.generation == *self.latest.generation()
            && snapshot.pattern().is_same(self.latest.pattern());
        if !is_current || self.active.is_none() {
            self.active = None;
            self.pattern_bytes.take();
            self.set_streaming(Streaming::Undecided(0.0));
        }
        self.generation = snapshot.generation().clone();
        self.latest = snapshot;
    }

    /// The generation reached.
    pub fn generation(&self) -> &BigInt {
        &self.generation
    }

    /// The engine that ran last.
    pub fn engine(&self) -> Option<EngineKind> {
        self.recent
    }

    /// The cells now. It costs what has changed since the last call.
    pub fn snapshot(&mut self) -> Snapshot {
        if self.generation != *self.latest.generation()
            && let Some(engine) = self
                .active
                .and_then(|kind| self.engines[kind as usize].as_mut())
        {
            self.latest = self
                .latest
                .successor(engine.pattern(), self.generation.clone());
        }
        self.latest.clone()
    }

    /// Runs exactly that many generations.
    ///
    /// # Errors
    /// If it stops early. The universe is then at some whole generation on the way.
    pub fn advance(&mut self, generations: &BigInt, control: &Control) -> Result<(), RunError> {
        self.advance_until(generations, control, None)
    }

    /// As [`advance`](Self::advance), but passing the deadline stops it as a cancellation does.
    pub(crate) fn advance_until(
        &mut self,
        generations: &BigInt,
        control: &Control,
        deadline: Option<Instant>,
    ) -> Result<(), RunError> {
        let total = generations.to_biguint().ok_or(RunError::OutOfRange)?;
        self.check_range(generations)?;
        control.report(0.0);
        self.selector.begin_run();
        let mut left = total.clone();
        while !left.is_zero() {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(RunError::Cancelled);
            }
            let (step, allowance) = self.plan(&left)?;
            let started = Instant::now();
            let end_of_turn = Duration::try_from_secs_f64(allowance.max(0.0))
                .ok()
                .and_then(|time| started.checked_add(time));
            let limits = Limits {
                control: control.clone(),
                deadline: end_of_turn.into_iter().chain(deadline).min(),
                memory: self.memory_for_active(),
                before: 1.0 - ratio(&left, &total),
                share: ratio(&step, &total),
            };
            let kind = self.active.expect("planning makes an engine active");
            let engine = self.engines[kind as usize]
                .as_mut()
                .expect("the active engine exists");
            let advanced = engine.advance(&step, self.generation.bit(0), &limits);
            let seconds = started.elapsed().as_secs_f64();
            match kind {
                EngineKind::Tiles => self.selector.tiles_ran(&advanced.generations, seconds),
                EngineKind::HashLife => self.selector.hashlife_ran(&advanced.generations, seconds),
            }
            if let Streaming::Undecided(spent) = &mut self.streaming {
                *spent += seconds;
            }
            left -= &advanced.generations;
            self.generation += BigInt::from(advanced.generations);
            match advanced.outcome {
                Err(RunError::Cancelled) if control.is_cancelled() => {
                    return Err(RunError::Cancelled);
                }
                Ok(()) | Err(RunError::Cancelled) => {}
                Err(_) if self.is_streams(kind) => self.change_streaming(Streaming::No),
                Err(error) => self.recover(kind, error)?,
            }
        }
        control.report(1.0);
        Ok(())
    }

    fn check_range(&self, generations: &BigInt) -> Result<(), RunError> {
        let end = &self.generation + generations;
        let could_stray = || {
            let distance = (&end - self.latest.generation()) * self.latest.rule().range();
            let reach = Point::new(distance.clone(), distance);
            let bounds = self.latest.pattern().bounds();
            bounds.is_some_and(|bounds| {
                !(bounds.top_left() - &reach).is_in_reach()
                    || !(bounds.bottom_right() + &reach).is_in_reach()
            })
        };
        let is_far_out = u64::from(self.latest.pattern().level()) >= COORDINATE_BITS;
        if end > last_generation() || (is_far_out && could_stray()) {
            Err(RunError::OutOfRange)
        } else {
            Ok(())
        }
    }

    /// The engine to use throughout, if there is no choice.
    fn fixed_engine(&self) -> Option<EngineKind> {
        if EngineKind::HashLife.supports(self.latest.rule()) {
            self.options.engine
        } else {
            Some(EngineKind::Tiles)
        }
    }

    /// Makes the right engine active. Returns the generations to ask of it, and the seconds it gets.
    fn plan(&mut self, left: &BigUint) -> Result<(BigUint, f64), RunError> {
        if let Some(kind) = self.fixed_engine() {
            self.switch_to(kind)?;
            return Ok((left.clone(), f64::INFINITY));
        }
        if self.active.is_some() && self.selector.is_crawling(left) {
            return Err(RunError::OutOfMemory);
        }
        self.consider_streams(left);
        if self.preferred_engine(left) == EngineKind::Tiles {
            match self.switch_to(EngineKind::Tiles) {
                Ok(()) => return Ok((left.clone(), self.selector.tile_slice())),
                Err(_) if self.streaming == Streaming::Yes => {
                    self.change_streaming(Streaming::No);
                    return self.plan(left);
                }
                Err(error) if !self.selector.rule_out(EngineKind::Tiles) => return Err(error),
                Err(_) => {}
            }
        }
        match self.switch_to(EngineKind::HashLife) {
            Ok(()) => Ok(self.selector.hashlife_step(left)),
            Err(error) => self
                .recover(EngineKind::HashLife, error)
                .and_then(|()| self.plan(left)),
        }
    }

    fn consider_streams(&mut self, left: &BigUint) {
        let Streaming::Undecided(spent) = self.streaming else {
            return;
        };
        let load_time = self.latest.pattern().root().leaves() as f64 * STREAMS_LOAD_PER_LEAF;
        if *left < STREAMS_RUN.into() && spent < load_time {
            return;
        }
        let kernel = self.kernel();
        let pattern = self.latest.pattern();
        if streams::suits(pattern, &kernel, || repetition(pattern)) {
            self.change_streaming(Streaming::Yes);
        } else {
            self.streaming = Streaming::No;
        }
    }

    /// Has the engines chosen afresh, from the generation reached.
    fn change_streaming(&mut self, streaming: Streaming) {
        self.snapshot();
        self.active = None;
        self.set_streaming(streaming);
    }

    fn set_streaming(&mut self, streaming: Streaming) {
        if self.streaming == Streaming::Yes || streaming == Streaming::Yes {
            self.engines[EngineKind::Tiles as usize] = None;
        }
        self.streaming = streaming;
    }

    pub(super) fn is_streams(&self, kind: EngineKind) -> bool {
        kind == EngineKind::Tiles && self.streaming == Streaming::Yes
    }

    fn preferred_engine(&mut self, left: &BigUint) -> EngineKind {
        let prefers_hashlife = match self.active {
            None if self.streaming == Streaming::Yes => {
                self.selector = EngineSelector::for_streams(extent(self.latest.pattern()));
                false
            }
            None => {
                self.selector = EngineSelector::for_rule(self.latest.rule());
                let pattern = self.latest.pattern();
                let is_known = self.recent == Some(EngineKind::HashLife);
                self.selector
                    .starts_on_hashlife(pattern.root().leaves(), || {
                        if is_known {
                            f64::INFINITY
                        } else {
                            repetition(pattern)
                        }
                    })
            }
            Some(EngineKind::Tiles) => {
                let leaves = if self.streaming == Streaming::Yes {
                    self.latest.pattern().root().leaves()
                } else {
                    self.bytes(EngineKind::Tiles) as u64 / super::tiles::BYTES_PER_LEAF
                };
                self.selector.tile_slice() <= 0.0 && self.selector.tries_hashlife(leaves, left)
            }
            Some(EngineKind::HashLife) => {
                self.selector.has_credit() || {
                    let leaves = self.snapshot().pattern().root().leaves();
                    self.selector.stays_on_hashlife(leaves)
                }
            }
        };
        if prefers_hashlife {
            EngineKind::HashLife
        } else {
            EngineKind::Tiles
        }
    }

    /// After one engine has run out of memory, lets the other try with all of it.
    fn recover(&mut self, failed: EngineKind, error: RunError) -> Result<(), RunError> {
        self.snapshot();
        self.engines = [None, None];
        self.active = None;
        match failed {
            _ if self.fixed_engine().is_some() => Err(error),
            _ if !self.selector.rule_out(failed) => Err(error),
            EngineKind::Tiles => self.switch_to(EngineKind::HashLife),
            EngineKind::HashLife => self.switch_to(EngineKind::Tiles).map_err(|_| error),
        }
    }

    /// The rule must be of range 1.
    fn kernel(&mut self) -> Arc<Kernel> {
        let compile = || Arc::new(Kernel::new(self.latest.rule(), self.options.instructions));
        self.kernel.get_or_insert_with(compile).clone()
    }

    fn new_engine(&mut self, kind: EngineKind) -> Result<Box<dyn Engine>, RunError> {
        let (rule, workers) = (self.latest.rule(), self.workers.clone());
        let (board, instructions) = (rule.board(), self.options.instructions);
        let kernel = match rule.family() {
            Family::Missing(_) => return Err(RunError::MissingRule),
            Family::Ranged(rule) => {
                return Ok(ranged::engine(rule, board, instructions, workers));
            }
            Family::Block(_) | Family::Marked(_) | Family::Lookup(_) => self.kernel(),
        };
        let board = self.latest.rule().board();
        match kind {
            _ if self.is_streams(kind) => Ok(Box::new(Streams::new(kernel, workers))),
            EngineKind::Tiles => Ok(Box::new(Direct::new(kernel, board, workers))),
            EngineKind::HashLife => hashlife::engine(kernel, workers),
        }
    }

    fn switch_to(&mut self, kind: EngineKind) -> Result<(), RunError> {
        if self.active == Some(kind) {
            return Ok(());
        }
        let pattern = self.snapshot().pattern().clone();
        let mut engine = match self.engines[kind as usize].take() {
            Some(engine) => engine,
            None => self.new_engine(kind)?,
        };
        // The idle engine keeps what it has learnt, if that leaves room.
        let memory = self.memory_for_engines();
        let idle = &mut self.engines[1 - kind as usize];
        let idle_bytes = idle.as_ref().map_or(0, |idle| idle.bytes());
        let keeps_idle = idle_bytes <= memory / 8;
        if !keeps_idle {
            *idle = None;
            self.active = None;
        }
        engine.load(&pattern, memory - if keeps_idle { idle_bytes } else { 0 })?;
        self.engines[kind as usize] = Some(engine);
        self.active = Some(kind);
        self.recent = Some(kind);
        Ok(())
    }

    fn bytes(&self, kind: EngineKind) -> usize {
        self.engines[kind as usize]
            .as_ref()
            .map_or(0, |engine| engine.bytes())
    }

    fn memory_for_active(&self) -> usize {
        let idle = if self.active == Some(EngineKind::Tiles) {
            EngineKind::HashLife
        } else {
            EngineKind::Tiles
        };
        self.memory_for_engines().saturating_sub(self.bytes(idle))
    }

    fn memory_for_engines(&self) -> usize {
        let limit = self.options.memory;
        let taken = self.pattern_bytes.get_or_init(|| {
            // Counting takes a walk of the tree, so a guess will do where it makes little difference.
            let pattern = self.latest.pattern();
            match guessed_bytes(pattern) {
                guess if guess <= limit / 16 => guess,
                _ => pattern.bytes_beyond(&Pattern::new()),
            }
        });
        limit.saturating_sub(*taken)
    }
}

/// What the pattern would take if its tree shared nothing, with two planes' worth of each leaf for
/// the branches above it.
fn guessed_bytes(pattern: &Pattern) -> usize {
    let root = pattern.root();
    let per_leaf = (root.planes() + 2) * size_of::<crate::pattern::Plane>();
    (root.leaves() as f64 * per_leaf as f64) as usize
}

/// The pattern's longer side.
fn extent(pattern: &Pattern) -> f64 {
    let longer = |bounds: Rect| bounds.width().max(bounds.height());
    pattern
        .bounds()
        .map_or(0.0, |bounds| approximate(longer(bounds).magnitude()))
}

/// How many times larger the pattern would be if its tree shared nothing.
fn repetition(pattern: &Pattern) -> f64 {
    (pattern.root().leaves() as f64 * size_of::<crate::pattern::Plane>() as f64)
        / pattern.bytes_beyond(&Pattern::new()) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    #[test]
    fn the_engines_get_only_the_memory_that_the_loaded_pattern_leaves() {
        let square = Rect::sized(Point::default(), 1000, 1000).unwrap();
        let soup = Snapshot::new(Pattern::random(&square, 0.5, 1).unwrap(), Rule::life());
        let taken = soup.pattern().bytes_beyond(&Pattern::new());
        let options = Options::default().max_memory(taken + 1000);
        let mut universe = Universe::with_options(Snapshot::default(), options);
        assert_eq!(universe.memory_for_engines(), taken + 1000);
        universe.load(soup);
        assert_eq!(universe.memory_for_engines(), 1000);
        assert!(universe.advance(&1.into(), &Control::new()).is_err());
    }
}
