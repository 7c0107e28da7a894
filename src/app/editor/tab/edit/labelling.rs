//! [`Labelling`] keeps what a tab's comments say as a post, and the label that is being typed.

use petri::internal::{Camera, Label, Post};
use petri::{About, Point};

use super::editing::Editing;
use crate::app::editor::Position;
use crate::document::Document;

#[derive(Default)]
pub struct Labelling {
    /// The comments from which `post` was read, so that they are not read again for each frame.
    about: About,
    post: Post,
    target: Option<Target>,
}

/// The label that the dialog is for.
enum Target {
    Existing(usize),
    New { cell: Point, scale: f64 },
}

impl Labelling {
    pub fn post(&self) -> &Post {
        &self.post
    }

    pub fn reconcile(&mut self, document: &Document) {
        if self.about != document.about {
            self.about = document.about.clone();
            self.post = Post::of(&self.about);
        }
    }

    /// Returns the text of the label that is being edited, or `None` for a new label.
    pub fn edited_text(&self) -> Option<String> {
        match self.target.as_ref()? {
            Target::Existing(index) => self.post.labels.get(*index).map(Label::text),
            Target::New { .. } => None,
        }
    }

    /// Chooses the label at a place on screen to be edited, or else a new one there.
    pub fn aim(&mut self, at: Position, document: &Document, camera: &Camera) {
        self.reconcile(document);
        let (age, scale, cell) = (document.age(), camera.scale(), camera.cell_at(at));
        let is_hit = |label: &Label| {
            let (own, fraction) = label.place_at(&age);
            let corner = camera.position_of(&own);
            let [x, y] =
                [0, 1].map(|axis| at[axis] - corner[axis] - (fraction[axis] + 0.5) * scale);
            // The editor knows no font, so a letter is taken to be half as wide as it is high.
            let (text, size) = (label.text(), label.size_at(scale));
            let letters = text.lines().map(|line| line.chars().count()).max();
            let reach = size * (letters.unwrap_or(0) as f64 / 4.0 + 0.3);
            let depth = size * (1.2 * text.lines().count() as f64 - 0.6);
            let is_on_text = x.abs() <= reach && (-0.6 * size..=depth).contains(&y);
            label.opacity_at(&age) > 0.0 && (is_on_text || own == cell)
        };
        let hit = self.post.labels.iter().rposition(is_hit);
        self.target = Some(hit.map_or(Target::New { cell, scale }, Target::Existing));
    }

    /// Gives the chosen label its text, as one undo. An empty text removes the label.
    pub fn write(&mut self, text: &str, editing: &mut Editing) {
        let Some(target) = self.target.take() else {
            return;
        };
        editing.change(|document| match target {
            Target::Existing(index) => document.about.set_label_text(index, text),
            Target::New { cell, scale } => {
                document.about.add_labels(&[Label::new(cell, scale, text)])
            }
        });
    }
}
