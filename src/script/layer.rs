//! Documents as a script sees them. Golly calls them layers.

use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Camera, sanitize};
use petri::{About, BigInt, Rect, Rgb, Seed, Snapshot, State};

use super::algorithm::Algorithm;
use crate::document::{Facts, Patch, Timeline, is_same};

/// A script's own copy of all the open documents.
#[derive(Clone, Debug)]
pub struct Workspace {
    /// The layers in order. There is always at least one.
    pub layers: Vec<Layer>,
    pub current: usize,
    /// Golly's name for the tool in use.
    pub cursor: &'static str,
    /// The cell state that the drawing tool paints.
    pub brush: State,
}

impl Workspace {
    pub fn of(layer: Layer) -> Self {
        Self {
            layers: vec![layer],
            current: 0,
            cursor: "Draw",
            brush: 1,
        }
    }

    pub fn layer(&self) -> &Layer {
        &self.layers[self.current]
    }
}

/// A number that identifies a layer while the script runs, even if layers are moved or deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerId(pub usize);

#[derive(Clone, Debug)]
pub struct Layer {
    pub id: LayerId,
    /// An id that a layer shares with its clones, which all show the same content.
    pub(super) clone_group: LayerId,
    pub name: String,
    pub view: View,
    pub content: Content,
}

impl Layer {
    pub fn new(id: LayerId, name: String, content: Content) -> Self {
        Self {
            id,
            clone_group: id,
            name,
            view: View::default(),
            content,
        }
    }

    pub(super) fn rename(&mut self, name: &str) {
        self.name = name.to_owned();
        self.content.about.name = sanitize(name);
    }

    pub fn seed(&self) -> Seed {
        let mut seed = Seed::new(self.content.now.clone());
        seed.about = self.content.about.clone();
        seed
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub camera: Camera,
    /// The rectangle that the camera was last fitted to, if it has not been moved since.
    pub fitted: Option<Rect>,
    /// The number of times that the script has moved the camera. The user may move it too, and a
    /// view from the window counts only if it has the same number, and so is the more recent.
    pub moves: u64,
}

/// The size of a step, which is `base` to the power of `exponent` generations. A negative exponent
/// gives one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub base: u32,
    pub exponent: i32,
}

impl Step {
    pub(super) const MAX_BASE: u32 = 2_000_000_000;

    /// Expresses a number of generations as a power. A number that is neither a power of two nor
    /// small enough to be a base becomes a step of one generation.
    pub fn of(generations: &BigInt) -> Self {
        let power_of_two = generations.bits().saturating_sub(1);
        match u32::try_from(generations) {
            Ok(..=1) => Self::default(),
            _ if generations.trailing_zeros() == Some(power_of_two) => Self {
                base: 2,
                exponent: power_of_two as i32,
            },
            Ok(base @ ..=Self::MAX_BASE) => Self { base, exponent: 1 },
            _ => Self::default(),
        }
    }

    pub fn generations(self) -> BigInt {
        BigInt::from(self.base).pow(self.exponent.max(0).unsigned_abs())
    }
}

impl Default for Step {
    fn default() -> Self {
        Self {
            base: 10,
            exponent: 0,
        }
    }
}

/// The cells, history and settings that a layer shares with its clones.
#[derive(Clone, Debug)]
pub struct Content {
    now: Snapshot,
    /// The start, and the edits that were made before the script began.
    facts: Facts,
    /// Whether the script has edited a generation after the start, so that `now` no longer follows
    /// from the facts.
    is_edited: bool,
    pub selection: Option<Rect>,
    pub step: Step,
    pub about: About,
    pub path: Option<PathBuf>,
    /// Whether the script has replaced the layer's pattern with an unrelated one.
    pub is_replaced: bool,
    pub(super) algorithm: Algorithm,
    /// The colour of each state, if the script has set any colours.
    pub(super) colours: Option<Arc<[Rgb]>>,
}

impl Content {
    pub fn new(timeline: &Timeline, about: About) -> Self {
        let now = timeline.now().clone();
        let mut facts = timeline.facts().clone();
        facts
            .patches
            .retain(|patch| patch.generation <= *now.generation());
        Self {
            algorithm: Algorithm::for_rule(now.rule()),
            now,
            facts,
            is_edited: false,
            selection: None,
            step: Step::default(),
            about,
            path: None,
            is_replaced: false,
            colours: None,
        }
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    pub(super) fn is_at_start(&self) -> bool {
        self.now.generation() == self.facts.seed.generation()
    }

    /// Starts afresh from `start`, and resets the name, file, selection, step and colours.
    pub(super) fn replace(&mut self, start: Snapshot) {
        self.restart(start);
        self.selection = None;
        self.step = Step {
            base: self.algorithm.usual_base(),
            exponent: 0,
        };
        self.about = About::default();
        self.path = None;
        self.is_replaced = true;
        self.colours = None;
    }

    fn restart(&mut self, start: Snapshot) {
        self.facts = start.clone().into();
        self.now = start;
        self.is_edited = false;
    }

    /// Changes the cells or the rule of the current generation.
    pub(super) fn edit(&mut self, edited: Snapshot) {
        if is_same(&edited, &self.now) {
            return;
        }
        if self.is_at_start() {
            self.restart(edited);
        } else {
            self.now = edited;
            self.is_edited = true;
        }
    }

    /// Moves on to a later generation, which must follow from the current one.
    pub(super) fn move_on_to(&mut self, later: Snapshot) {
        self.now = later;
    }

    pub(super) fn renumber(&mut self, generation: BigInt) {
        let renumbered = self.now.with_generation(generation);
        if renumbered.generation() <= self.facts.seed.generation() {
            self.restart(renumbered);
        } else {
            self.edit(renumbered);
        }
    }

    pub(super) fn reset(&mut self) {
        self.restart(self.facts.seed.clone());
    }

    /// Returns a timeline that leads from the start to the current cells.
    pub fn timeline(&self) -> Timeline {
        let mut facts = self.facts.clone();
        if self.is_edited {
            let generation = self.now.generation();
            facts.patches.retain(|patch| patch.generation < *generation);
            facts.patches.push(Arc::new(Patch::replacing(&self.now)));
        }
        Timeline::resumed(facts, self.now.clone())
    }
}
