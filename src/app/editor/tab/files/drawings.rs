//! [`Drawings`] gives each of a tab's drawings its own origin. A drawing that is begun on an empty
//! board has no file, so saving it cannot replace the pattern that was there before. Undo gives the
//! file back.

use std::collections::HashMap;
use std::path::Path;

use crate::app::editor::tab::origin::Origin;
use crate::document::{Document, Drawing};

#[derive(Default)]
pub struct Drawings {
    /// The drawing to which the tab's origin belongs.
    current: Drawing,
    /// The origins of the drawings that undo or redo can bring back.
    set_aside: HashMap<Drawing, Origin>,
}

impl Drawings {
    pub fn of(document: &Document) -> Self {
        Self {
            current: document.drawing,
            ..Self::default()
        }
    }

    /// Swaps in the origin of the document's drawing, if the drawing has changed.
    pub fn follow(&mut self, document: &Document, origin: &mut Origin) {
        if self.current == document.drawing {
            return;
        }
        let known = self.set_aside.remove(&document.drawing);
        let next = known.unwrap_or_else(|| origin.for_new_drawing());
        let left = std::mem::replace(origin, next);
        if !left.is_blank() {
            self.set_aside.insert(self.current, left);
        }
        self.current = document.drawing;
    }

    pub fn file_was_replaced(&mut self, path: &Path) {
        for origin in self.set_aside.values_mut() {
            origin.file_was_replaced(path);
        }
    }
}
