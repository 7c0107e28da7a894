//! The edits that forum posts call for: moving labels with cells, marking a selection, and turning
//! a post's pastes into edits on the timeline and back.

use std::sync::Arc;

use num_traits::ToPrimitive;
use petri::internal::{Label, Marks, Opening, Origins, PasteError, Post};
use petri::{About, BigInt, Control, Options, Point, Rect, RunError, Seed, Snapshot, Universe};

use super::{Document, Facts, Floating, FloatingLabel, Patch, Timeline, run_through};
use crate::text::{counted, grouped};

/// The state of History and Super in which a live cell is marked.
const MARKED_ALIVE: u8 = 3;

#[derive(Debug, thiserror::Error)]
pub enum PostError {
    #[error("The edits could not be worked out: {0}.")]
    Run(#[from] RunError),
    #[error("Nothing was pasted: {0}.")]
    Paste(#[from] PasteError),
    #[error("This rule has no History form, so its cells cannot be marked.")]
    NoMarks,
    #[error("The selection has no live cells to mark.")]
    NothingToMark,
    #[error(
        "A post cannot hold the edits ahead, which change the rule or reach too far. Go to the last edit, or select the cells, and copy again."
    )]
    NotForPost,
}

impl Document {
    /// Returns how many generations the screen is past the start, which is how a post counts them.
    pub fn age(&self) -> BigInt {
        self.now().generation() - self.timeline.seed().generation()
    }

    /// Returns each label in a box with its index, as it stands in the generation on screen.
    fn labels_in(&self, rect: &Rect) -> Vec<(usize, Label)> {
        let age = self.age();
        let labels = Post::of(&self.about).labels.into_iter().map(|mut label| {
            ((label.cell, label.fraction), label.track) = (label.place_at(&age), None);
            label
        });
        let labels = labels.enumerate();
        (labels.filter(|(_, label)| rect.contains(&label.cell))).collect()
    }

    /// Returns the box around all cells and labels.
    pub fn bounds_with_labels(&self) -> Option<Rect> {
        let (post, age) = (Post::of(&self.about), self.age());
        let cells = post.labels.iter().map(|label| label.place_at(&age).0);
        let boxes = cells.map(|cell| Rect::spanning(&cell, &cell));
        (boxes.chain(self.now().pattern().bounds())).reduce(|all, other| all.union(&other))
    }

    /// Returns comments that hold only the labels in the selection.
    pub fn selected_labels(&self) -> About {
        let mut about = About::default();
        if let Some(selection) = &self.selection {
            let labels = self.labels_in(&selection.rect).into_iter();
            about.add_labels(&labels.map(|(_, label)| label).collect::<Vec<_>>());
        }
        about
    }

    pub(super) fn remove_selected_labels(&mut self) {
        let (age, rect) = (self.age(), self.active_rect());
        self.about.remove_labels(|label| is_in(label, &age, &rect));
    }

    /// Returns the name and comments for a copy of all the cells, as they stand on screen. Labels
    /// outside the selection stay behind.
    pub fn about_for_copy(&self) -> About {
        let (mut about, age, rect) = (self.about.clone(), self.age(), self.active_rect());
        about.remove_labels(|label| !is_in(label, &age, &rect));
        about.start_later(&age);
        about
    }

    /// Makes the labels in the floating cells' box float too. The comments change only on landing.
    pub(super) fn lift_labels(&self, floating: &mut Floating) {
        for (index, mut label) in self.labels_in(&floating.placed_rect()) {
            let lifted_from = Some((index, label.cell.clone()));
            label.cell = &label.cell - &floating.offset;
            floating.labels.push(FloatingLabel { label, lifted_from });
        }
    }

    pub(super) fn land_labels(&mut self, floating: &Floating) {
        let (mut moves, mut pasted) = (Vec::new(), Vec::new());
        for FloatingLabel { label, lifted_from } in &floating.labels {
            let mut label = label.clone();
            label.cell = &label.cell + &floating.offset;
            match lifted_from {
                Some((index, from)) => moves.push((*index, &label.cell - from)),
                None => pasted.push(label),
            }
        }
        self.about.move_labels(moves);
        self.about.add_labels(&pasted);
    }

    /// Marks the selected live cells, under the History form of the rule if it has no marks yet.
    /// If they are all marked already, they are unmarked. Marks change no cell's fate, so the later
    /// edits are kept.
    pub(super) fn mark_selection(&mut self) -> Result<(), PostError> {
        let plain = self.now().rule().clone();
        let rule = match plain.marks() {
            Some(Marks::History | Marks::Super) => plain.clone(),
            Some(_) => return Err(PostError::NoMarks),
            None => plain.marked(Marks::History).ok_or(PostError::NoMarks)?,
        };
        let chosen = self.chosen();
        // Super's higher live states are other marks, or act on their neighbours.
        let live = |state| u8::from(matches!(state, 1 | MARKED_ALIVE | 5));
        let alive = chosen.pattern().recoloured(live);
        let marked = alive.recoloured(|state| state.min(1) * MARKED_ALIVE);
        let is_marked = chosen.pattern().within(&alive) == marked;
        if alive.is_empty() {
            return Err(PostError::NothingToMark);
        }
        let now = self.now().with_rule(rule.clone());
        let cells = now.pattern().without(&alive);
        let edited = now.with_pattern(cells.union(if is_marked { &alive } else { &marked }));
        let patches = self.timeline.facts().patches.iter();
        let later = patches.filter(|patch| patch.generation > *now.generation());
        let later: Vec<Patch> = later.map(|patch| Patch::clone(patch)).collect();
        self.timeline.edit(edited.clone());
        if !later.is_empty() {
            let mut facts = self.timeline.facts().clone();
            for mut patch in later {
                if patch.rule == plain {
                    patch.rule = rule.clone();
                }
                facts.patches.push(Arc::new(patch));
            }
            self.timeline = Timeline::resumed(facts, edited);
        }
        Ok(())
    }

    /// Turns the pastes in the comments into edits, and goes back to the start. The user's own
    /// later edits stay. Returns what to tell the user.
    pub(super) fn carry_out_pastes(
        &mut self,
        options: &Options,
        control: &Control,
    ) -> Result<String, PostError> {
        let old = self.timeline.facts().clone();
        let plan = Post::of(&self.about).plan_pastes(old.seed.rule())?;
        let mut universe = Universe::with_options(old.seed.clone(), options.clone());
        let mut facts = old.clone();
        for pastes in plan.pastes.chunk_by(|a, b| a.age == b.age) {
            let generation = old.seed.generation() + pastes[0].age;
            run_through(&mut universe, &old.patches, &generation, control)?;
            let before = universe.snapshot();
            let mut after = before.clone();
            for paste in pastes {
                if control.is_cancelled() {
                    return Err(RunError::Cancelled.into());
                }
                after = paste.apply(&after);
            }
            add_edit(&mut facts, &before, &after);
            universe.load(after);
        }
        let start = facts.seed.clone();
        let ending = match (plan.horizon, plan.pastes.last()) {
            (Some(age), _) => format!(
                ". The post repeats them for ever, but here they end at generation {}",
                grouped(&(start.generation() + age))
            ),
            (None, Some(last)) if last.age > 0 => {
                let generation = grouped(&(start.generation() + last.age));
                format!(", the last at generation {generation}")
            }
            _ => String::new(),
        };
        self.timeline = Timeline::resumed(facts, start);
        self.selection = None;
        self.about.remove_pastes();
        let count = counted(plan.pastes.len(), "paste");
        Ok(format!("Made {count} on the timeline{ending}."))
    }

    /// Returns the selection, or else the generation on screen with the edits that lie ahead, as a
    /// pattern that LifeViewer shows in the same way.
    pub fn as_post(
        &self,
        opening: &Opening,
        options: &Options,
        control: &Control,
    ) -> Result<Seed, PostError> {
        let chosen = self.chosen();
        let mut about = self.selected_labels();
        if self.selection.is_none() {
            about = self.about_for_copy();
            if self.timeline.is_past_seed() || self.timeline.has_later_edits() {
                // The generations and edits so far were made without the post's own pastes.
                about.remove_pastes();
            }
            let start = self.timeline.seed();
            about.origins.get_or_insert_with(|| Origins::of(start));
            if !about.add_pastes(&self.edits_ahead(options, control)?) {
                return Err(PostError::NotForPost);
            }
        }
        about.set_opening(opening);
        let rule = chosen.rule();
        let corner = chosen.pattern().bounds().filter(|_| rule.board().is_none());
        let shift = corner.map_or(Point::default(), |bounds| -bounds.top_left());
        about.move_commands(&shift);
        // Under B0 the generation's parity is part of the pattern.
        let parity = chosen.generation() % if rule.has_b0() { 2 } else { 1 };
        let cells = Snapshot::new(chosen.pattern().translated(&shift), rule.clone());
        let mut seed = Seed::new(cells.with_generation(parity));
        seed.about = about;
        Ok(seed)
    }

    /// Returns each edit after the generation on screen: how far ahead it lies, the cells that it
    /// leaves, and the box that it changes.
    fn edits_ahead(
        &self,
        options: &Options,
        control: &Control,
    ) -> Result<Vec<(u64, Snapshot, Rect)>, PostError> {
        let now = self.now();
        let patches = self.timeline.facts().patches.iter();
        let mut universe = Universe::with_options(now.clone(), options.clone());
        let mut edits = Vec::new();
        for patch in patches.filter(|patch| patch.generation > *now.generation()) {
            let age = (&patch.generation - now.generation()).to_u64();
            let age = age.filter(|_| patch.rule == *now.rule());
            let age = age.ok_or(PostError::NotForPost)?;
            universe.advance(&(&patch.generation - universe.generation()), control)?;
            let before = universe.snapshot();
            let after = patch.apply(before.pattern());
            let (old, new) = (before.pattern(), after.pattern());
            if let Some(rect) = old.without(new).union(&new.changes_from(old)).bounds() {
                edits.push((age, after.with_pattern(new.cropped(&rect)), rect));
            }
            universe.load(after);
        }
        Ok(edits)
    }
}

/// Returns whether a label is in the box at that age. Without a box, every label is.
fn is_in(label: &Label, age: &BigInt, rect: &Option<Rect>) -> bool {
    (rect.as_ref()).is_none_or(|rect| rect.contains(&label.place_at(age).0))
}

/// Adds the pastes of one generation to the facts, after any that this generation has had.
fn add_edit(facts: &mut Facts, before: &Snapshot, after: &Snapshot) {
    if after.generation() == facts.seed.generation() {
        facts.seed = after.clone();
        return;
    }
    let change = Patch {
        is_from_post: true,
        ..Patch::between(before, after)
    };
    let patches = &mut facts.patches;
    match patches.binary_search_by(|patch| patch.generation.cmp(after.generation())) {
        Ok(at) => patches[at] = Arc::new(patches[at].then(change)),
        Err(at) => patches.insert(at, Arc::new(change)),
    }
}
