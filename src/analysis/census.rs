//! What a settled pattern is made of.

use num_bigint::BigInt;

use super::settle::Fate;
use super::{Analyst, Object};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Rect;
use crate::pattern::Snapshot;

/// What a pattern has become.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// The first generation from which nothing new happens, or `None` if it was not seen to settle.
    pub settled_at: Option<BigInt>,
    /// The generation at which it settled, or else the last one looked at.
    pub snapshot: Snapshot,
    /// The kinds of object, commonest first. It is empty if the pattern did not settle.
    pub tallies: Vec<Tally>,
}

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// One of them.
    pub object: Object,
    /// Where each is, in the census's snapshot.
    pub places: Vec<Rect>,
}

impl Analyst {
    /// Runs the pattern until it settles, and lists its objects, escaping spaceships included.
    ///
    /// # Errors
    /// If it is cancelled, or the pattern outgrows the memory.
    pub fn census(&self, start: &Snapshot, control: &Control) -> Result<Census, RunError> {
        Ok(match self.begin(start, control).fate(start)? {
            Fate::Settles(snapshot, ash) => Census {
                settled_at: Some(snapshot.generation().clone()),
                tallies: ash.tallies(&snapshot),
                snapshot,
            },
            Fate::Grows(snapshot, _) | Fate::Unknown(snapshot) => Census {
                settled_at: None,
                snapshot,
                tallies: Vec::new(),
            },
        })
    }
}
