//! Finds where a still life or an oscillator can stand on a spaceship's lane and survive.
//!
//! Every orientation, phase and place is first tried against one lone ship, which is quick. The
//! placings that pass are then tried in the scene itself, with the rest of the stream and
//! everything else that is there.

use std::sync::Arc;

use super::lookahead::{Lookahead, Reaction, with_neighbours};
use crate::analysis::parts::cycle::{Cycle, Part};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::orientation::Orientation;
use crate::analysis::parts::sparse::{Cell, Extent, Place, holds, list, moved, sorted, to_pattern};
use crate::analysis::parts::union_find::clusters;
use crate::analysis::{advanced, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::{Point, Rect, Symmetry};
use crate::motion::Interval;
use crate::pattern::{Pattern, Snapshot};

/// How far from the piece's edge a lane may pass.
const NEAR: i64 = 16;
/// The number of generations between searches of the scene for ships.
const INTERVAL: u64 = 32;
/// The number of generations for which the scene is run in search of ships.
const LONGEST_WAIT: u64 = 3072;
/// Ships are looked for this many cells beyond the furthest lane that would count.
const SEARCH_MARGIN: u64 = 48;
/// After the first ship is seen, the search goes on for this many generations in case a nearer lane
/// appears.
const FURTHER_WAIT: u64 = 256;
const MAX_LANES: usize = 4;
const MAX_CELLS: usize = 500;
const LONGEST_PERIOD: u64 = 64;
/// Each phase of an oscillator is tried, so its cells over all phases are limited to this many.
const MAX_CELLS_OF_PHASES: usize = 4000;
/// The most placings that are offered. Nobody would step through more.
const MAX_FITS: usize = 24;
/// The reaction must be over this many generations after the ship would have passed.
const LONGEST_REACTION: i64 = 160;

/// Why a piece has no place on a lane.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SnapError {
    /// The piece moves, does not repeat or is too large.
    #[error("only a small still life or oscillator can be snapped to a lane")]
    NotStill,
    /// No spaceship passes near the piece.
    #[error("no spaceship passes near here")]
    NoLane,
    /// The piece was tried in every orientation and place, and survived in none.
    #[error("it survives in no turn or place on this lane")]
    NeverSurvives,
    /// The rule is a rule file or has a longer range, or the scene has marks that affect live
    /// cells.
    #[error("objects cannot be told apart under this rule")]
    OtherRule,
    /// The run was cancelled, or went beyond a limit.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// A spaceship that passes the origin.
struct Lane {
    /// The ship as it would be now, had it always been flying.
    ship: Part,
    /// The cell of the ship's path that is nearest to the origin.
    foot: Place,
    /// The number of generations until the ship was seen near the origin.
    wait: u64,
}

/// What is left beside a piece that has survived a spaceship. The most useful results sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LeftOver {
    /// One spaceship is left, so the piece is a reflector.
    OneShip,
    Objects(usize),
}

impl Lookahead {
    /// Returns the piece in each orientation, phase and place on the nearest lane where it is hit
    /// and survives. Placings that reflect the ship come first, and then those that leave nothing
    /// else.
    ///
    /// # Errors
    /// Fails if there is no such placing.
    pub fn snap(
        &mut self,
        scene: &Snapshot,
        piece: &Pattern,
        control: &Control,
    ) -> Result<Vec<Pattern>, SnapError> {
        let piece = &scene.with_pattern(piece.clone()).live_cells();
        let scene = &without_annotations(scene);
        if !scene.rule().is_separable() {
            return Err(SnapError::OtherRule);
        }
        self.adopt(scene.rule());
        let origin = piece.bounds().ok_or(SnapError::NotStill)?.centre();
        let is_small = piece.population() <= MAX_CELLS.into();
        let cells = is_small.then(|| list(piece, &origin)).flatten();
        let cells = cells.ok_or(SnapError::NotStill)?;
        let poses = self.poses(&cells, is_odd(scene));
        let size = poses.first().ok_or(SnapError::NotStill)?.path().hull.size();

        let lanes = self.lanes(scene, &origin, NEAR + size / 2, control)?;
        for lane in lanes.iter().take(MAX_LANES) {
            let mut survivors = Vec::new();
            let pieces: Vec<Part> = placings(&poses, lane, size).collect();
            for (done, piece) in pieces.iter().enumerate() {
                control.report(done as f64 / pieces.len() as f64);
                if control.is_cancelled() {
                    return Err(RunError::Cancelled.into());
                }
                let left_over = self.against_one_ship(piece, &lane.ship, is_odd(scene));
                survivors.extend(left_over.map(|left_over| (left_over, piece)));
            }
            survivors.sort_by_key(|(left_over, _)| *left_over);
            let mut fits = Vec::new();
            for (_, piece) in survivors.iter().take(4 * MAX_FITS) {
                if fits.len() < MAX_FITS {
                    fits.extend(self.in_scene(scene, piece, &origin, lane, control)?);
                }
            }
            if !fits.is_empty() {
                return Ok(fits);
            }
        }
        Err(if lanes.is_empty() {
            SnapError::NoLane
        } else {
            SnapError::NeverSurvives
        })
    }

    /// Returns the distinct orientations and phases of cells that repeat in place, each centred
    /// near 0, 0.
    fn poses(&self, cells: &[Cell], is_odd: bool) -> Vec<Part> {
        let stepper = &self.splitter.stepper;
        let (mut poses, mut shapes) = (Vec::new(), Vec::new());
        for turn in Symmetry::ALL.map(|turn| centred(&Orientation::from(turn).shape_of(cells))) {
            let cycle = Cycle::of(&turn, stepper, is_odd, LONGEST_PERIOD).filter(|cycle| {
                let in_all_phases: usize = cycle.phases.iter().map(Vec::len).sum();
                cycle.displacement == (0, 0) && in_all_phases <= MAX_CELLS_OF_PHASES
            });
            let Some(part) = cycle.map(|cycle| Part::new(Arc::new(cycle))) else {
                continue;
            };
            // Under a rule that alternates, the odd phases belong to the other generations.
            for phase in
                (0..part.cycle.period() as i64).step_by(1 + usize::from(stepper.alternates))
            {
                let shape = centred(&sorted(part.at(phase)));
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                    poses.push(part.after(phase));
                }
            }
        }
        poses
    }

    /// Returns the lanes that pass within `reach` of the origin, the nearest first. The scene is
    /// run to find them, since a gun may not have fired yet.
    fn lanes(
        &mut self,
        scene: &Snapshot,
        origin: &Point,
        reach: i64,
        control: &Control,
    ) -> Result<Vec<Lane>, RunError> {
        let here = Rect::spanning(origin, origin);
        let mut now = match scene.rule().board() {
            Some(_) => scene.clone(),
            None => scene.with_pattern(
                scene
                    .pattern()
                    .cropped(&here.grown(LONGEST_WAIT + SEARCH_MARGIN)),
            ),
        };
        let mut lanes: Vec<Lane> = Vec::new();
        for wait in (0..=LONGEST_WAIT).step_by(INTERVAL as usize) {
            if lanes
                .first()
                .is_some_and(|first| wait > first.wait + FURTHER_WAIT)
            {
                break;
            }
            let in_sight = now
                .pattern()
                .cropped(&here.grown(SEARCH_MARGIN + reach as u64));
            for cluster in clusters(&list(&in_sight, origin).unwrap_or_default(), 2) {
                let parts = self.splitter.at_a_glance(&cluster, is_odd(&now));
                for ship in parts.into_iter().flatten().filter(Part::is_ship) {
                    let ship = ship.after(-(wait as i64));
                    let foot = foot(&ship);
                    let is_known = |lane: &Lane| {
                        lane.ship.velocity() == ship.velocity()
                            && (lane.foot.0 - foot.0)
                                .abs()
                                .max((lane.foot.1 - foot.1).abs())
                                <= 1
                    };
                    if foot.0.abs().max(foot.1.abs()) <= reach && !lanes.iter().any(is_known) {
                        lanes.push(Lane { ship, foot, wait });
                    }
                }
            }
            now = advanced(&mut self.universes[0], &now, INTERVAL, control)?;
        }
        lanes.sort_by_key(|lane| lane.foot.0.pow(2) + lane.foot.1.pow(2));
        Ok(lanes)
    }

    /// Runs the piece against one ship. If the ship hits it and it survives, returns what else is
    /// left.
    fn against_one_ship(
        &mut self,
        piece: &Part,
        ship: &Part,
        starts_odd: bool,
    ) -> Option<LeftOver> {
        const ALWAYS: Interval = Interval {
            from: f64::NEG_INFINITY,
            until: f64::INFINITY,
        };
        let passing = ship.path().meets(&piece.path(), ALWAYS)?;
        let even = |time: f64| time as i64 & !1;
        let (start, passed) = (even(passing.from - 2.0), even(passing.until));
        let end = passed + LONGEST_REACTION;
        let has_missed = |cells: &[Cell], time| ship.at(time).all(|cell| holds(cells, cell));
        let mut cells = sorted(ship.at(start).chain(piece.at(start)));
        // An oscillator has many more poses to try, and cannot recover from much.
        let growth = if piece.cycle.period() > 2 { 1 } else { 4 };
        let too_many = growth * cells.len() + 60;
        for time in start..end {
            cells = self
                .splitter
                .stepper
                .step(&cells, starts_odd != (time % 2 != 0));
            if piece.at(time + 1).eq(cells.iter().copied()) {
                return Some(LeftOver::Objects(0));
            } else if cells.is_empty() || cells.len() > too_many {
                return None;
            }
            if time == passed + 2 && has_missed(&cells, time + 1) {
                return None;
            }
        }
        if has_missed(&cells, end) || !piece.at(end).all(|cell| holds(&cells, cell)) {
            return None;
        }
        let intact = sorted(piece.at(end));
        cells.retain(|&cell| !holds(&intact, cell));
        let mut parts = self.splitter.at_a_glance(&cells, starts_odd)?;
        let left_over = match &parts[..] {
            [only] if only.is_ship() => LeftOver::OneShip,
            _ => LeftOver::Objects(parts.len()),
        };
        parts.push(piece.after(end));
        let parts_now = PartsAtMoment::new(&parts, &self.splitter.stepper, starts_odd);
        let is_settled = parts_now.traffic.first_meeting().is_none();
        is_settled.then_some(left_over)
    }

    /// Returns the piece's cells if it survives in the whole scene. The piece is moved a little
    /// along the lane if a ship is in the way.
    fn in_scene(
        &mut self,
        scene: &Snapshot,
        piece: &Part,
        origin: &Point,
        lane: &Lane,
        control: &Control,
    ) -> Result<Option<Pattern>, RunError> {
        const FURTHEST_SLIDE: i64 = 16;
        const TRIES: usize = 4;
        let is_long_enough = |horizon: &u64| *horizon >= lane.wait + 768;
        let horizon = Lookahead::HORIZONS
            .into_iter()
            .find(is_long_enough)
            .unwrap_or(LONGEST_WAIT);
        let (dx, dy) = lane.ship.cycle.displacement;
        let slides = (0..=FURTHEST_SLIDE).flat_map(|laps| [laps, -laps]).skip(1);
        // The ship reaches a place further along later, so an oscillator must be delayed as much.
        let slid = |laps: i64| {
            let delay = laps * lane.ship.cycle.period() as i64;
            to_pattern(piece.moved((laps * dx, laps * dy)).at(-delay), origin)
        };
        let is_clear = |piece: &Pattern| {
            let room = with_neighbours(&with_neighbours(piece));
            scene.pattern().within(&room).is_empty()
        };
        for piece in slides.map(slid).filter(is_clear).take(TRIES) {
            let placed = scene.pattern().union(&piece);
            let result = self.look_ahead(scene, &piece, &placed, horizon, &control.for_part())?;
            if result.is_some_and(|seen| matches!(seen.reaction, Reaction::Survives { .. })) {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }
}

/// Moves the cells so that the middle of their box is at 0, 0.
fn centred(cells: &[Cell]) -> Vec<Cell> {
    let (x, y) = Extent::of(cells.iter().copied()).map_or((0, 0), middle);
    moved(cells, (-x, -y)).collect()
}

fn middle(Extent { first, last }: Extent) -> Place {
    (
        (first.0 + last.0).div_euclid(2),
        (first.1 + last.1).div_euclid(2),
    )
}

/// Returns the cell of the ship's path that is nearest to the origin.
fn foot(ship: &Part) -> Place {
    let (x, y) = Extent::of(ship.at(0)).map_or((0, 0), middle);
    let (dx, dy) = ship.cycle.displacement;
    let laps = (x * dx + y * dy) as f64 / (dx * dx + dy * dy) as f64;
    let back = |at: i64, step: i64| (at as f64 - laps * step as f64).round() as i64;
    (back(x, dx), back(y, dy))
}

/// Yields each pose at each place near the foot of the lane. Places that only differ by whole
/// periods of the ship's flight give the same reaction, so one of them is enough.
fn placings(poses: &[Part], lane: &Lane, size: i64) -> impl Iterator<Item = Part> {
    let (dx, dy) = lane.ship.cycle.displacement;
    let reach = size + lane.ship.path().hull.size() + 4;
    let (x, y) = lane.foot;
    let place = move |across: i64, along: i64| {
        if dy.abs() >= dx.abs() {
            (x + across, y + along)
        } else {
            (x + along, y + across)
        }
    };
    let places = (-reach..=reach)
        .flat_map(move |across| (0..dx.abs().max(dy.abs())).map(move |along| place(across, along)));
    poses
        .iter()
        .flat_map(move |pose| places.clone().map(|place| pose.moved(place)))
}
