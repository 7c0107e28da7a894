//! Petri runs Conway's Game of Life and its relatives, on a grid without edges.
//!
//! A [`Pattern`] is an immutable set of cells. With a [`Rule`] and a generation it makes a
//! [`Snapshot`], which a [`Universe`] runs forward, an [`Analyst`] describes and a [`Picture`]
//! draws. A [`Seed`] is a snapshot as a file holds it. The library opens no window and touches no
//! file or terminal; depend on it with `default-features = false`.
//!
//! ```
//! use petri::{Control, Seed, Universe};
//!
//! let mut seed = Seed::read(b"- X X X\nX X X -\n")?.seed;
//! let mut universe = Universe::new(seed.snapshot.clone());
//! universe.advance(&1.into(), &Control::new())?;
//! seed.snapshot = universe.snapshot();
//! assert_eq!(seed.write()?.bytes, b"- - X -\nX - - X\nX - - X\n- X - -\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

mod analysis;
mod control;
mod engine;
mod format;
mod geometry;
mod motion;
mod pattern;
mod quote;
mod render;
mod rule;
mod search;
mod solver;

pub use analysis::{Analyst, Census, Identity, Object, Tally};
pub use control::Control;
pub use engine::{EngineKind, Options, RunError, Universe};
pub use format::{
    About, Alternative, Cause, Format, Hints, Loss, PairOrder, ReadError, Reading, Seed, Style,
    WriteError, Written,
};
pub use geometry::{Point, Rect, Symmetry, last_generation};
/// The exact integer of generations, populations and coordinates.
pub use num_bigint::BigInt;
pub use pattern::{Pattern, Snapshot};
pub use render::{Picture, PictureError, Rgb, Theme};
pub use rule::{Board, Counts, Edges, Neighbourhood, Preset, Rule, RuleError, State};

/// The items that only Petri's own program needs. Like everything hidden from the documentation,
/// they may change in any version.
#[doc(hidden)]
pub mod internal {
    pub use crate::analysis::{
        Comparison, Grader, Growth, IdentityDetails, Lookahead, LookaheadResult, Mistake, Phases,
        Reaction, Recurrence, RewindError, Ship, SnapError, Stability, Statistics, Variant,
        VariantResult, Variations, VaryError,
    };
    pub use crate::analysis::{
        Copies, CopyEdit, Damage, DamageReport, FindError, GliderChange, MachineError, Output,
        PartCopy, Patience, Signal, Template, Trace, TraceOutcome, Watch,
    };
    pub use crate::engine::{EngineName, FastPath, Overrides, UnknownOverride};
    pub use crate::format::{
        GollyLimit, MAX_TEXT_BYTES, ScriptLanguage, Shape, patterns_in_zip, readable_text,
        ungrouped,
    };
    pub use crate::format::{
        Label, LabelStyle, Opening, Origins, Paste, PasteError, PastePlan, Post,
    };
    pub use crate::quote::{sanitize, shell_words};
    pub use crate::render::{Camera, Colouring, Film, IconSheet, Palette, Raster};
    pub use crate::rule::{
        Decision, DiskFile, FileError, MAX_RULE_FILE_BYTES, Marks, RuleFile, RuleKind, RuleSet,
        RuleSource, TableLine, Transition,
    };
    pub use crate::search::{
        Coverage, Haul, Lifespan, MergeError, Records, Search, SearchError, Sightings, SoupId,
        SoupSymmetry, Species, SymmetryGroup, UnknownSymmetry,
    };
    pub use crate::search::{Exploration, ExploreError, Lasting, Promise, RandomKind};

    /// What came before a pattern, and what makes it stable.
    pub mod solver {
        pub use crate::solver::{Aim, Puzzle, Solution, SolveError, Verdict};
    }
}
