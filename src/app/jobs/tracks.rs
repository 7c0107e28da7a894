//! This job finds the lanes that are shown while a piece is being placed.

use petri::{Pattern, Snapshot, Universe};

use super::{Failure, JobKind, Link, Work};

impl JobKind {
    pub const FINDING_TRACKS: Self = Self::named("finding tracks");
}

/// Runs up to 1,024 generations and returns every dead cell that is passed over, to show a gun's
/// stream.
#[derive(Clone, Debug)]
pub struct FindTracksJob(pub Snapshot);

impl Work for FindTracksJob {
    type Answer = Pattern;

    fn kind(&self) -> JobKind {
        JobKind::FINDING_TRACKS
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Pattern, Failure> {
        /// A glider moves one cell in this time, so its track has no gap.
        const STRIDE: u32 = 4;
        const STRIDES: usize = 256;
        /// The job stops once it has seen this many cells over all generations, so that it takes
        /// only a moment.
        const MAX_WORK: u32 = 1_000_000;
        let scene = &self.0;
        let (options, control) = (link.options.clone(), link.control);
        let mut universe = Universe::with_options(scene.clone(), options);
        let (mut tracks, mut work) = (Pattern::new(), petri::BigInt::ZERO);
        for _ in 0..STRIDES {
            if work > MAX_WORK.into() || universe.advance(&STRIDE.into(), control).is_err() {
                break;
            }
            let cells = universe.snapshot().live_cells();
            work += cells.population();
            tracks = tracks.union(&cells);
        }
        Ok(tracks.recoloured(|_| 1).without(scene.pattern()))
    }
}
