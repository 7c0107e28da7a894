//! This job finds the copies of a part, and works out what an edit of one would do to them all.

use std::sync::Arc;

use petri::internal::{Copies, FindError};
use petri::{Pattern, Snapshot};

use super::{Failure, JobKind, Link, Work};

impl JobKind {
    pub const FINDING_COPIES: Self = Self::named("finding copies").shown_as("Finding copies");
}

#[derive(Clone, Debug)]
pub struct FindCopiesJob {
    pub part: Snapshot,
    pub scene: Snapshot,
    /// The copies that were last found, which tell whether one of them has been edited since.
    pub earlier: Option<Arc<Copies>>,
}

#[derive(Clone, Debug)]
pub struct FoundCopies {
    /// If one copy has been edited, these are the copies as they were before that.
    pub copies: Arc<Copies>,
    /// The index of the one copy that has been edited, and what the same edit would do to all.
    pub edited: Option<(usize, Result<Replacement, FindError>)>,
}

/// The cells of the whole board with every copy edited, and how they differ from those on screen.
#[derive(Clone, Debug)]
pub struct Replacement {
    pub cells: Pattern,
    pub gained: Pattern,
    pub lost: Pattern,
}

impl Work for FindCopiesJob {
    type Answer = FoundCopies;

    fn kind(&self) -> JobKind {
        JobKind::FINDING_COPIES
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<FoundCopies, Failure> {
        let (scene, control) = (&self.scene, link.control);
        let earlier = (self.earlier).filter(|copies| copies.scene().rule() == scene.rule());
        let copies = match earlier {
            Some(copies) if let Some(edit) = copies.edit_in(scene) => {
                let replaced = copies.with_edit_on_all(&edit, scene, &link.options, control);
                let replacement = replaced.map(|after| {
                    let (old, new) = (scene.live_cells(), after.live_cells());
                    Replacement {
                        cells: after.pattern().clone(),
                        gained: new.changes_from(&old),
                        lost: old.without(&new),
                    }
                });
                let edited = Some((edit.copy, replacement));
                return Ok(FoundCopies { copies, edited });
            }
            Some(copies) => Copies::find(copies.template().clone(), scene, control),
            None => Copies::of(&self.part, scene, control),
        };
        match copies {
            Ok(copies) => Ok(FoundCopies {
                copies: Arc::new(copies),
                edited: None,
            }),
            Err(error) => Err(Failure::new(format!("The search stopped: {error}."))),
        }
    }
}
