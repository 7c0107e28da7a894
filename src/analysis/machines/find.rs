//! Finds every copy of a part in a pattern.
//!
//! `template` works out the part's phases and orientations, `scan` searches the tree for them, and
//! `replace` puts other cells in the place of the copies.

use std::sync::Arc;

use super::find_error::FindError;
use super::scan::Scan;
use super::template::{ORIENTATIONS, Template};
use crate::control::Control;
use crate::geometry::Rect;
use crate::pattern::Snapshot;

/// One place where a part is whole.
#[derive(Clone, Debug)]
pub struct PartCopy {
    /// The box of the copy's cells. It hangs over the board if the copy crosses a joined edge.
    pub bounds: Rect,
    /// The generations by which the copy is ahead of the part.
    pub phase: usize,
    /// Golly's name for the way in which the part is turned, such as `rcw`.
    pub orientation: &'static str,
    /// The index of the template's pose.
    pub(super) pose: usize,
}

/// All the copies of a part in one generation of a pattern.
#[derive(Debug)]
pub struct Copies {
    pub(super) template: Arc<Template>,
    pub(super) scene: Snapshot,
    pub(super) list: Vec<PartCopy>,
}

impl Copies {
    /// Finds the copies in a scene. The template must have been made for the scene's rule.
    pub fn find(
        template: Arc<Template>,
        scene: &Snapshot,
        control: &Control,
    ) -> Result<Self, FindError> {
        let mut scan = Scan::new(&template, scene, control);
        let mut hits = scan.hits(&scene.live_cells(), scene.rule().board())?;
        // This order decides between copies that share a corner.
        hits.sort_by_key(|(_, pose)| *pose);
        let mut list = Vec::with_capacity(hits.len());
        for (anchor, index) in hits {
            let pose = &template.poses[index];
            list.push(PartCopy {
                bounds: pose.extent.to_rect(&anchor),
                phase: pose.phase,
                orientation: ORIENTATIONS[pose.orientation].1,
                pose: index,
            });
        }
        list.sort_by(|a, b| {
            let (a, b) = (a.bounds.top_left(), b.bounds.top_left());
            (&a.y, &a.x).cmp(&(&b.y, &b.x))
        });
        Ok(Self {
            template,
            scene: scene.clone(),
            list,
        })
    }

    /// Makes a template of `part`, and finds its copies in the scene.
    pub fn of(part: &Snapshot, scene: &Snapshot, control: &Control) -> Result<Self, FindError> {
        let template = Template::new(part, scene.rule(), control)?;
        Self::find(Arc::new(template), scene, control)
    }

    /// Returns the copies, in the order of their boxes' rows and then columns.
    pub fn list(&self) -> &[PartCopy] {
        &self.list
    }

    /// Returns the generation that was searched.
    pub fn scene(&self) -> &Snapshot {
        &self.scene
    }

    /// Returns the part that was sought.
    pub fn template(&self) -> &Arc<Template> {
        &self.template
    }
}
