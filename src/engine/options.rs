//! Holds what a caller may decide about a run, and finds the machine's defaults.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::kernel::InstructionSet;
use super::overrides::Overrides;
use crate::rule::{Family, Rule};

/// One of the ways to run a pattern. All give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// Computes every generation with vector instructions. It is best for chaos, and can run every
    /// rule and board.
    Tiles,
    /// Remembers every result. It is best for regular patterns and long runs.
    HashLife,
}

impl EngineKind {
    /// Says whether this engine can run that rule. Where the engine asked for cannot, tiles are
    /// used.
    pub fn supports(self, rule: &Rule) -> bool {
        let can_be_hashed = match rule.family() {
            Family::Block(_) | Family::Marked(_) | Family::Lookup(_) => rule.board().is_none(),
            Family::Ranged(_) | Family::Missing(_) => false,
        };
        self == Self::Tiles || can_be_hashed
    }
}

/// How a [`Universe`](super::Universe) may use the machine. By default it chooses its own engine,
/// and uses every core and up to half of the memory that the process may have.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub(super) engine: Option<EngineKind>,
    pub(super) threads: usize,
    /// The limit in bytes, if the caller has set one.
    pub(super) memory: Option<usize>,
    pub(super) instructions: InstructionSet,
    pub(super) overrides: Overrides,
}

impl Options {
    /// Fixes the engine, or with `None` leaves the choice to measurement.
    pub fn engine(self, engine: Option<EngineKind>) -> Self {
        Self { engine, ..self }
    }

    /// Uses at most this many threads, and never more than 256.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: threads.get().min(256),
            ..self
        }
    }

    /// Keeps the engines and the pattern that was loaded within this many bytes.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    /// Forces or forbids engines and fast paths, for tests and benchmarks.
    #[doc(hidden)]
    pub fn overrides(self, overrides: Overrides) -> Self {
        Self {
            overrides,
            instructions: InstructionSet::best(overrides),
            ..self
        }
    }

    pub(crate) fn thread_limit(&self) -> usize {
        self.threads
    }

    /// Returns the memory limit in bytes.
    pub fn memory_limit(&self) -> usize {
        static HALF_OF_THE_MACHINE: LazyLock<usize> = LazyLock::new(|| {
            const IF_UNKNOWN: u64 = 4 << 30;
            let total = usable_memory().unwrap_or(IF_UNKNOWN);
            usize::try_from(total / 2).unwrap_or(usize::MAX / 2)
        });
        self.memory.unwrap_or_else(|| *HALF_OF_THE_MACHINE)
    }
}

impl Default for Options {
    fn default() -> Self {
        static MACHINE: LazyLock<Options> = LazyLock::new(|| Options {
            engine: None,
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            memory: None,
            instructions: InstructionSet::best(Overrides::default()),
            overrides: Overrides::default(),
        });
        MACHINE.clone()
    }
}

/// Returns the machine's memory, or less where a container, Slurm or systemd has limited this
/// process.
fn usable_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let groups = [system.cgroup_limits(), own_group_limits(&mut system)];
    let limits = groups.into_iter().flatten().map(|group| group.total_memory);
    let all = limits.chain([system.total_memory()]);
    all.filter(|&bytes| bytes != 0).min()
}

/// Returns the limits of this process's control group. Only Linux has such groups, and elsewhere it
/// is slow to ask about a process.
fn own_group_limits(system: &mut System) -> Option<sysinfo::CGroupLimits> {
    let own = sysinfo::get_current_pid().ok();
    let own = own.filter(|_| cfg!(target_os = "linux"))?;
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, details);
    system.process(own)?.cgroup_limits()
}
