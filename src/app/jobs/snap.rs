//! This job finds where a floating piece survives on a spaceship's lane.

use petri::internal::Lookahead;
use petri::{Pattern, Point, Snapshot};

use super::{Failure, JobKind, Link, Work};
use crate::text::sentence;

impl JobKind {
    pub const SNAPPING: Self = Self::named("snapping").shown_as("Finding a place");
}

/// Searches for turns and places of the piece, starting from where it floats now.
#[derive(Clone, Debug)]
pub struct SnapJob {
    pub scene: Snapshot,
    pub piece: Pattern,
    pub offset: Point,
}

/// The places that were found. The scene and the piece tell whether they still apply.
#[derive(Clone, Debug)]
pub struct Fits {
    pub scene: Snapshot,
    pub piece: Pattern,
    /// The piece's cells in each place that was found.
    pub places: Vec<Pattern>,
    /// Whether the piece came with a signal of its own, which the places lack.
    pub lacks_signal: bool,
}

impl Work for SnapJob {
    type Answer = Fits;

    fn kind(&self) -> JobKind {
        JobKind::SNAPPING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Fits, Failure> {
        let Self {
            scene,
            piece,
            offset,
        } = self;
        let (mut lookahead, held) = (
            Lookahead::new(link.options.clone()),
            piece.translated(&offset),
        );
        let places = lookahead
            .snap(&scene, &held, link.control)
            .map_err(|error| Failure::new(sentence(&error.to_string())))?;
        Ok(Fits {
            lacks_signal: lookahead.has_signal(&scene.with_pattern(held)),
            scene,
            piece,
            places,
        })
    }
}
