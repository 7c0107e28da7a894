//! Documents as a script sees them. Golly calls them layers.

use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Camera, sanitize};
use petri::{About, BigInt, Rect, Rgb, Seed, Snapshot, State};

use super::algorithm::Algorithm;
use crate::document::{Facts, Patch, Timeline, is_same};

#[derive(Clone, Debug)]
pub struct Workspace {
    /// There is always at least one.
    pub layers: Vec<Layer>,
    pub current: usize,
    /// Golly's name for the tool in use.
    pub cursor: &'static str,
    /// The state that is drawn.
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

/// Names a layer for as long as the script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerId(pub usize);

#[derive(Clone, Debug)]
pub struct Layer {
    pub id: LayerId,
    /// Clones have the same, and share their content.
    pub(super) family: LayerId,
    pub name: String,
    pub view: View,
    pub content: Content,
}

impl Layer {
    pub fn new(id: LayerId, name: String, content: Content) -> Self {
        Self {
            id,
            family: id,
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
    /// What the camera was made to fit, if anything.
    pub fitted: Option<Rect>,
    /// How often the script has moved it. The user may move it too, and this tells who was last.
    pub moves: u64,
}

/// So many generations: the base to the power of the exponent, or 1 if that is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub base: u32,
    pub exponent: i32,
}

impl Step {
    pub(super) const MAX_BASE: u32 = 2_000_000_000;

    /// The same number as a power, or a step of 1 if it is too large a base and no power of two.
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

/// What a layer shares with its clones.
#[derive(Clone, Debug)]
pub struct Content {
    now: Snapshot,
    /// The start, and the edits that were made before the script began.
    facts: Facts,
    /// Whether `now` no longer follows from the facts.
    is_edited: bool,
    pub selection: Option<Rect>,
    pub step: Step,
    pub about: About,
    pub path: Option<PathBuf>,
    /// The script has put another pattern in the place of the one that it was given.
    pub is_replaced: bool,
    pub(super) algorithm: Algorithm,
    /// One for each state, where the script has chosen them.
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

    /// Starts afresh, with no name, selection or step.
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

    /// Other cells, or another rule, at this generation.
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

    /// A later generation, which follows from this one.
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

    /// A timeline that leads from the start to the cells as they are.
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
