//! This job brings the tab that is being compared up to the generation on screen. During play the
//! simulation does that itself.

use petri::Snapshot;

use super::{Failure, JobKind, Link, Work};
use crate::app::simulation::{Companion, CompanionRun, Difference};

#[derive(Clone, Debug)]
pub struct CatchUpJob {
    pub companion: Companion,
    pub shown: Snapshot,
}

impl Work for CatchUpJob {
    type Answer = Option<Difference>;

    fn kind(&self) -> JobKind {
        JobKind::COMPARING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Option<Difference>, Failure> {
        let mut run = CompanionRun::new(self.companion, link.options.clone());
        run.advance_to(self.shown.generation(), link.control)
            .map_err(|error| Failure::new(format!("The comparison stopped: {error}.")))?;
        Ok(run.difference_from(&self.shown))
    }
}
