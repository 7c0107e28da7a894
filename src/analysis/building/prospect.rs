//! Finds out whether a placed piece is hit, whether anything is wrecked, and what signal passes.
//! The lookahead goes on to describe what is left, and Snap needs no more than this.

use super::runs::{Lookahead, ParallelRuns};
use super::signal::SignalInScene;
use crate::analysis::machines::damage::{Damage, DamageSearch, Patience};
use crate::analysis::machines::error::MachineError;
use crate::analysis::machines::inventory::{Fixture, fixtures};
use crate::analysis::machines::trace::Tracer;
use crate::analysis::parts::cycle::Part;
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::Rect;
use crate::pattern::Snapshot;

/// Parts are watched for at least this long after the first contact, even beyond the horizon.
const LEAST_WATCH: u64 = 256;

/// The first things that are known of a placing. Places are counted from the piece's corner.
pub(super) struct Prospect {
    /// The piece's objects. There are none unless it is small and consists only of objects.
    pub(super) parts: Vec<Part>,
    /// The piece's still lifes and oscillators, if it is hit and would have stayed in place.
    pub(super) stationary: Option<Vec<Part>>,
    /// The runs just before the first contact, or at the horizon if there is none.
    pub(super) apart: ParallelRuns,
    pub(super) first_contact: Option<u64>,
    /// The first part of the piece that the scene wrecks.
    pub(super) own_damage: Option<Damage>,
    /// The first part of the scene that the piece wrecks.
    pub(super) damage: Option<Damage>,
    pub(super) signal: Option<SignalInScene>,
}

impl Prospect {
    /// Returns whether the piece stays in place, is hit, and recovers.
    pub(super) fn survives(&self) -> bool {
        self.stationary.is_some() && self.own_damage.is_none()
    }
}

impl Lookahead {
    /// Examines a placing. `bounds` is the box of the piece. If `stops_at_damage`, nothing more is
    /// found out once the piece is known to wreck a part of the scene.
    pub(super) fn prospect(
        &mut self,
        start: &ParallelRuns,
        bounds: &Rect,
        horizon: u64,
        stops_at_damage: bool,
        control: &Control,
    ) -> Result<Prospect, RunError> {
        let (origin, options) = (bounds.top_left(), &self.options.clone());
        let control = &control.for_part();
        let (apart, first_contact) = self.run_until_contact(start, horizon, control)?;
        let mut prospect = Prospect {
            parts: self.parts_of(&start.alone, origin).unwrap_or_default(),
            stationary: None,
            apart,
            first_contact,
            own_damage: None,
            damage: None,
            signal: None,
        };
        let Some(contact) = first_contact else {
            return Ok(prospect);
        };
        let search = DamageSearch {
            origin,
            patience: Patience::until(horizon.max(contact + LEAST_WATCH)),
            options,
            control,
        };
        prospect.damage = damage_near(bounds, &start.with, &start.without, &search)?;
        if stops_at_damage && prospect.damage.is_some() {
            return Ok(prospect);
        }
        prospect.stationary = self.stationary_parts(&start.alone, origin, control)?;
        prospect.own_damage = match &prospect.stationary {
            // These include the oscillators of many pieces, which a machine's parts would miss.
            Some(parts) => {
                let parts = parts.iter().map(Fixture::of).collect();
                search.first_damage(&start.with, Some(&start.alone), parts)?
            }
            None => damage_near(bounds, &start.with, &start.alone, &search)?,
        };

        let tracer = &Tracer {
            origin,
            options,
            control,
        };
        prospect.signal = match (&prospect.stationary, &prospect.parts[..]) {
            (Some(parts), _) if prospect.survives() => {
                self.signal_through(start, parts, tracer, horizon)?
            }
            (None, [ship]) if ship.is_ship() && prospect.damage.is_none() => {
                self.signal_of_ship(start, ship, tracer, horizon)?
            }
            _ => None,
        };
        Ok(prospect)
    }
}

/// Returns the first part of `apart` that is lost only when the piece and the scene are `together`.
/// Only the parts that the piece could reach in time are watched.
fn damage_near(
    piece: &Rect,
    together: &Snapshot,
    apart: &Snapshot,
    search: &DamageSearch<'_>,
) -> Result<Option<Damage>, RunError> {
    let near = match apart.rule().board() {
        Some(_) => apart.clone(),
        None => apart.with_pattern(apart.pattern().cropped(&piece.grown(search.patience.limit))),
    };
    let mut parts = match fixtures(&near, search.origin, search.control) {
        Ok(parts) => parts,
        Err(MachineError::Run(error)) => return Err(error),
        Err(_) => return Err(RunError::OutOfRange),
    };
    // Cropping may have cut something into a shape that only looks like a part.
    parts.retain(|part| part.is_whole(apart.pattern(), search.origin));
    search.first_damage(together, Some(apart), parts)
}
