//! The names of the engines and fast paths, and the hidden option that forces or forbids them.
//!
//! Tests use the option to hold each one against the reference, and benchmarks to measure what each
//! one gains. No override changes the cells that a run gives.

use std::str::FromStr;

/// An engine under its own name. The public `EngineKind` calls all but HashLife tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineName {
    /// Computes only the squares of the grid that are changing.
    Tiles,
    /// Computes every cell of a rectangle.
    Dense,
    /// Computes only what the gliders of a large machine run into.
    Streams,
    /// Runs Larger than Life.
    Ranged,
    /// Remembers what became of every square.
    HashLife,
}

impl EngineName {
    /// Every engine, with the word for it in an override.
    pub const ALL: [(Self, &str); 5] = [
        (Self::Tiles, "tiles"),
        (Self::Dense, "dense"),
        (Self::Streams, "streams"),
        (Self::Ranged, "ranged"),
        (Self::HashLife, "hashlife"),
    ];
}

/// A shortcut inside an engine or the kernel, without which the same work is done more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FastPath {
    /// Tiles take lone spaceships off the grid. Forced, they look for some before every stride.
    LiftedShips,
    /// Streams run a long machine as two halves. Forced, they keep to halves that are idle.
    Halves,
    /// The ranged engine counts a square neighbourhood on a bit for each cell.
    RangedBits,
    /// The kernel runs Life on a circuit that was written for it.
    LifeCircuit,
    /// The kernel looks 3x3 blocks up with byte shuffles. Forced, it does so for any rule but Life.
    BlockTable,
    /// The kernel looks up only the rows that can change. Forced, it does so on busy squares too.
    SparseRows,
    /// The kernel runs Generations and History on bit planes, and not on a byte for each cell.
    BitPlanes,
    /// The kernel uses AVX-512.
    Avx512,
    /// The kernel uses AVX2, AVX-512 or NEON, and not plain words.
    Vectors,
}

impl FastPath {
    /// Every fast path, with the word for it in an override.
    pub const ALL: [(Self, &str); 9] = [
        (Self::LiftedShips, "lifted-ships"),
        (Self::Halves, "halves"),
        (Self::RangedBits, "ranged-bits"),
        (Self::LifeCircuit, "life-circuit"),
        (Self::BlockTable, "block-table"),
        (Self::SparseRows, "sparse-rows"),
        (Self::BitPlanes, "bit-planes"),
        (Self::Avx512, "avx512"),
        (Self::Vectors, "vectors"),
    ];
}

/// The word that makes the choice of engine go by counted work in place of real time.
const COUNTED_CLOCK: &str = "counted-clock";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Setting {
    #[default]
    Automatic,
    Forced,
    Forbidden,
}

/// The engines and fast paths that are forced or forbidden. It parses from a list of words such as
/// `tiles,no-lifted-ships`, in which a name forces and `no-` before it forbids.
///
/// Forcing some engines forbids all the others, and a run that no allowed engine can do fails, so
/// none ever stands in unnoticed. A forced fast path is taken wherever the rule, the pattern and
/// the processor permit, even if it is not expected to pay. The word `counted-clock` makes the
/// choice among the allowed engines the same in every run on one thread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides {
    engines: [Setting; EngineName::ALL.len()],
    fast_paths: [Setting; FastPath::ALL.len()],
    pub(super) has_counted_clock: bool,
}

impl Overrides {
    pub(super) fn allows_engine(self, engine: EngineName) -> bool {
        match self.engines[engine as usize] {
            Setting::Forced => true,
            Setting::Forbidden => false,
            Setting::Automatic => !self.engines.contains(&Setting::Forced),
        }
    }

    pub(super) fn allows(self, path: FastPath) -> bool {
        self.fast_paths[path as usize] != Setting::Forbidden
    }

    pub(super) fn forces(self, path: FastPath) -> bool {
        self.fast_paths[path as usize] == Setting::Forced
    }
}

/// A word that names no engine and no fast path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is unknown; expected {COUNTED_CLOCK}, or one of these with or without no- before it: \
     {engines}, {fast_paths}",
    engines = EngineName::ALL.map(|(_, word)| word).join(", "),
    fast_paths = FastPath::ALL.map(|(_, word)| word).join(", ")
)]
pub struct UnknownOverride(String);

impl FromStr for Overrides {
    type Err = UnknownOverride;

    fn from_str(text: &str) -> Result<Self, UnknownOverride> {
        let mut overrides = Self::default();
        for word in text.split(',').filter(|word| !word.is_empty()) {
            let (name, setting) = match word.strip_prefix("no-") {
                Some(name) => (name, Setting::Forbidden),
                None => (word, Setting::Forced),
            };
            if let Some(&(engine, _)) = EngineName::ALL.iter().find(|(_, it)| *it == name) {
                overrides.engines[engine as usize] = setting;
            } else if let Some(&(path, _)) = FastPath::ALL.iter().find(|(_, it)| *it == name) {
                overrides.fast_paths[path as usize] = setting;
            } else if word == COUNTED_CLOCK {
                overrides.has_counted_clock = true;
            } else {
                return Err(UnknownOverride(word.to_owned()));
            }
        }
        Ok(overrides)
    }
}
