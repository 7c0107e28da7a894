//! Works out which engines may run a rule under the given options.

use super::gliders::CROWD_LIMIT;
use crate::engine::streams::CrowdLimit;
use crate::engine::{EngineKind, EngineName, Options};
use crate::rule::{Family, Rule};

/// A place for an engine in a universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Slot {
    /// The pair of tiles and the dense engine, which pass the cells back and forth within a turn.
    Direct,
    Streams,
    Ranged,
    HashLife,
}

impl Slot {
    pub(in crate::engine) const ALL: [Self; 4] =
        [Self::Direct, Self::Streams, Self::Ranged, Self::HashLife];
}

/// The slots whose engines both support the rule and are allowed by the options.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Candidates([bool; Slot::ALL.len()]);

impl Candidates {
    pub(in crate::engine) fn new(rule: &Rule, options: &Options) -> Self {
        let can_be_hashed = EngineKind::HashLife.supports(rule);
        // The documented option falls back on tiles for a rule that HashLife cannot run.
        let kind = if can_be_hashed {
            options.engine
        } else {
            Some(EngineKind::Tiles)
        };
        let allows = |engine| options.overrides.allows_engine(engine);
        let is_ranged = matches!(rule.family(), Family::Ranged(_));
        Self(Slot::ALL.map(|slot| match slot {
            Slot::Direct => {
                !is_ranged
                    && kind != Some(EngineKind::HashLife)
                    && (allows(EngineName::Tiles) || allows(EngineName::Dense))
            }
            Slot::Streams => {
                kind.is_none()
                    && rule.states() == 2
                    && !rule.alternates()
                    && allows(EngineName::Streams)
            }
            Slot::Ranged => is_ranged && allows(EngineName::Ranged),
            Slot::HashLife => kind != Some(EngineKind::Tiles) && allows(EngineName::HashLife),
        }))
    }

    pub(super) fn has(self, slot: Slot) -> bool {
        self.0[slot as usize]
    }

    /// Returns HashLife's rival for a pattern of which nothing is known yet.
    pub(super) fn first_rival(self) -> Option<Slot> {
        [Slot::Direct, Slot::Ranged, Slot::Streams]
            .into_iter()
            .find(|&slot| self.has(slot))
    }

    /// Returns the point at which streams should give way, if tiles are there to give way to.
    pub(in crate::engine) fn crowd_limit(self) -> Option<CrowdLimit> {
        self.has(Slot::Direct).then_some(CROWD_LIMIT)
    }
}
