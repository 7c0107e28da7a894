//! Finds the lanes on which spaceships really pass a place.
//!
//! A lane begins where its ships are made and ends where they are turned or eaten. So it is not
//! enough that a ship is heading for the place: the scene is run, and the ship must be seen there.

use super::runs::Lookahead;
use crate::analysis::machines::shape::groups;
use crate::analysis::parts::cycle::Part;
use crate::analysis::parts::sparse::{Extent, Place, list};
use crate::analysis::{advanced, is_odd};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;

/// The number of generations between searches of the scene for ships.
const INTERVAL: u64 = 16;
/// The number of generations for which the scene is run in search of ships.
pub(super) const LONGEST_WAIT: u64 = 3072;
/// Cells are listed this far beyond the furthest lane that would count, to have its ships whole.
const SEARCH_MARGIN: u64 = 32;
/// Once a lane passes within `CLOSE` cells, the search goes on for only this many generations.
const FURTHER_WAIT: u64 = 256;
const CLOSE: i64 = 6;

/// A spaceship that passes the origin.
pub(super) struct Lane {
    /// The ship as it would be now, had it always been flying.
    pub(super) ship: Part,
    /// The cell of the lane that is nearest to the origin.
    pub(super) foot: Place,
    /// The number of generations until the ship was first seen near the origin.
    pub(super) wait: u64,
}

impl Lookahead {
    /// Returns the lanes that pass within `reach` of the origin, the nearest first.
    pub(super) fn lanes(
        &mut self,
        scene: &Snapshot,
        origin: &Point,
        reach: i64,
        control: &Control,
    ) -> Result<Vec<Lane>, RunError> {
        let in_sight = Rect::spanning(origin, origin).grown(SEARCH_MARGIN + reach as u64);
        let mut now = match scene.rule().board() {
            Some(_) => scene.clone(),
            None => scene.with_pattern(scene.pattern().cropped(&in_sight.grown(LONGEST_WAIT))),
        };
        let mut lanes: Vec<Lane> = Vec::new();
        for wait in (0..=LONGEST_WAIT).step_by(INTERVAL as usize) {
            let is_enough = |lane: &Lane| {
                distance(lane.foot, (0, 0)) <= CLOSE && wait > lane.wait + FURTHER_WAIT
            };
            if lanes.iter().any(is_enough) {
                break;
            }
            let cells = list(&now.pattern().cropped(&in_sight), origin).unwrap_or_default();
            for group in groups(&cells) {
                let parts = self.splitter.at_a_glance(&group, is_odd(&now));
                for ship in parts.into_iter().flatten().filter(Part::is_ship) {
                    let foot = nearest_seen(&ship);
                    if distance(foot, (0, 0)) <= reach {
                        let ship = ship.after(-(wait as i64));
                        add(&mut lanes, Lane { ship, foot, wait });
                    }
                }
            }
            now = advanced(&mut self.universes[0], &now, INTERVAL, control)?;
        }
        lanes.sort_by_key(|lane| squared(lane.foot));
        Ok(lanes)
    }
}

/// Adds a lane. If it is known already, it only brings that lane's foot nearer.
fn add(lanes: &mut Vec<Lane>, seen: Lane) {
    let is_same = |lane: &&mut Lane| {
        lane.ship.velocity() == seen.ship.velocity()
            && distance(foot_of_line(&lane.ship), foot_of_line(&seen.ship)) <= 1
    };
    match lanes.iter_mut().find(is_same) {
        Some(lane) if squared(seen.foot) < squared(lane.foot) => lane.foot = seen.foot,
        Some(_) => {}
        None => lanes.push(seen),
    }
}

fn distance(a: Place, b: Place) -> i64 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

fn squared((x, y): Place) -> i64 {
    x * x + y * y
}

pub(super) fn middle(Extent { first, last }: Extent) -> Place {
    (
        (first.0 + last.0).div_euclid(2),
        (first.1 + last.1).div_euclid(2),
    )
}

fn place_at(ship: &Part, time: i64) -> Place {
    Extent::of(ship.at(time)).map_or((0, 0), middle)
}

/// Returns the nearest place to the origin that the ship passes between two searches.
fn nearest_seen(ship: &Part) -> Place {
    let (here, foot) = (place_at(ship, 0), foot_of_line(ship));
    let stride = distance(here, place_at(ship, INTERVAL as i64));
    if distance(here, foot) <= stride {
        foot
    } else {
        here
    }
}

/// Returns the cell that is nearest to the origin on the endless line of the ship's flight.
fn foot_of_line(ship: &Part) -> Place {
    let (x, y) = place_at(ship, 0);
    let (dx, dy) = ship.cycle.displacement;
    let laps = (x * dx + y * dy) as f64 / (dx * dx + dy * dy) as f64;
    let back = |at: i64, step: i64| (at as f64 - laps * step as f64).round() as i64;
    (back(x, dx), back(y, dy))
}
