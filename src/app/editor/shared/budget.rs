//! The [`Budget`] divides one limit of memory and cores among the simulation and all jobs.

use std::num::NonZeroUsize;

use petri::{EngineKind, Options};

use crate::storage::settings::{Engine, Settings};

/// Jobs have one part in this many of the memory limit, and the simulation has the rest.
const JOBS_PART: usize = 4;
/// The memory that undo and the timelines' checkpoints may hold, over all tabs.
const HISTORY_BYTES: usize = 512 << 20;

/// The memory and the threads that one job has been given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    bytes: usize,
    threads: usize,
}

impl Share {
    /// Returns what a cancelled job keeps. Its cores are given away at once, because to share them
    /// for a moment does no harm, and the next job would otherwise be slow for all its length.
    pub fn without_threads(self) -> Self {
        Self { threads: 0, ..self }
    }
}

pub struct Budget {
    machine: Options,
    cores: NonZeroUsize,
    engine: Option<EngineKind>,
    bytes: usize,
}

impl Budget {
    pub fn new(machine: Options, cores: NonZeroUsize) -> Self {
        Self {
            bytes: machine.memory_limit(),
            engine: None,
            machine,
            cores,
        }
    }

    pub fn follow(&mut self, settings: &Settings) {
        self.engine = match settings.engine {
            Engine::Automatic => None,
            Engine::Tiles => Some(EngineKind::Tiles),
            Engine::Hashlife => Some(EngineKind::HashLife),
        };
        self.bytes = match settings.max_memory_mib {
            Some(mebibytes) => (mebibytes as usize).saturating_mul(1 << 20),
            None => self.default_limit(),
        };
    }

    /// Returns the memory limit, in bytes, that applies when the settings give no limit.
    pub fn default_limit(&self) -> usize {
        self.machine.memory_limit()
    }

    pub fn history_bytes(&self) -> usize {
        HISTORY_BYTES.min(self.bytes)
    }

    pub fn for_simulation(&self) -> Options {
        self.options(Share {
            bytes: self.bytes - self.bytes / JOBS_PART,
            threads: self.cores.get(),
        })
    }

    /// Returns the share for a new job. A job that the user waits for takes most of what other jobs
    /// have left, and a background job takes little, so the sum never passes the limit. A running
    /// simulation keeps one core to itself.
    pub fn share(
        &self,
        taken: impl Iterator<Item = Share>,
        is_awaited: bool,
        is_simulating: bool,
    ) -> Share {
        let mut bytes = self.bytes / JOBS_PART;
        let mut threads = self.cores.get() - usize::from(is_simulating);
        for share in taken {
            bytes = bytes.saturating_sub(share.bytes);
            threads = threads.saturating_sub(share.threads);
        }
        if is_awaited {
            Share {
                bytes: bytes / 4 * 3,
                threads,
            }
        } else {
            Share {
                bytes: bytes / 4,
                threads: 1,
            }
        }
    }

    /// Returns the share for a soup search, which runs for a long time and gets half of the cores.
    pub fn for_search(&self, background: Share) -> Share {
        Share {
            threads: self.cores.get() / 2,
            ..background
        }
    }

    pub fn options(&self, share: Share) -> Options {
        let threads = NonZeroUsize::new(share.threads).unwrap_or(NonZeroUsize::MIN);
        let options = self.machine.clone().engine(self.engine);
        options.threads(threads).max_memory(share.bytes)
    }
}
