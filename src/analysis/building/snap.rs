//! Finds where a still life or an oscillator can stand on a spaceship's lane and survive.
//!
//! Every orientation, phase and place is first tried against one lone ship, which is quick. The
//! placings that pass are then tried in the scene itself, with the rest of the stream and
//! everything else that is there.

use std::sync::Arc;

use super::lanes::{LONGEST_WAIT, Lane, middle};
use super::prospect::Prospect;
use super::runs::Lookahead;
use crate::analysis::machines::difference::with_neighbours;
use crate::analysis::parts::cycle::{Cycle, Part, cells_at};
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::orientation::Orientation;
use crate::analysis::parts::sparse::{Cell, Extent, holds, moved, sorted, to_pattern};
use crate::analysis::{is_odd, without_annotations};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::{Point, Symmetry};
use crate::motion::Interval;
use crate::pattern::{Pattern, Snapshot};

/// How far from the piece's edge a lane may pass.
const NEAR: i64 = 16;
const MAX_LANES: usize = 4;
const MAX_CELLS: usize = 500;
const LONGEST_PERIOD: u64 = 64;
/// Each phase of an oscillator is tried, so its cells over all phases are limited to this many.
const MAX_CELLS_OF_PHASES: usize = 4000;
/// The most placings that are offered. Nobody would step through more.
const MAX_FITS: usize = 24;
/// A reaction is first judged this many generations after the ship would have passed. If the piece
/// is then mostly there, it is given as long again, up to `MAX_REACTIONS` times in all.
const REACTION: i64 = 160;
const MAX_REACTIONS: i64 = 4;
/// A piece is moved along the lane by at most this many periods of the ship.
const FURTHEST_SLIDE: i64 = 16;
/// So many of the placings that reflect the ship are tried for a place that feeds another part.
const MAX_ALIGNED: usize = 4;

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

/// What is left beside a piece that has survived a spaceship. The most useful results sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LeftOver {
    /// Only so many spaceships are left, so the piece is a reflector or a splitter.
    Ships(usize),
    Objects(usize),
}

/// What a surviving piece does in the scene. The most useful results sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    ClosesLoop,
    FeedsPart,
    Harmless,
    Wrecks,
}

impl Merit {
    fn of(prospect: &Prospect) -> Self {
        match prospect.signal.as_ref().map(|found| &found.signal) {
            _ if prospect.damage.is_some() => Self::Wrecks,
            Some(signal) if signal.period.is_some() => Self::ClosesLoop,
            Some(signal) if signal.is_passed_on => Self::FeedsPart,
            _ => Self::Harmless,
        }
    }
}

/// A lane in its scene. Places are counted from `origin`.
struct Site<'a> {
    scene: &'a Snapshot,
    origin: &'a Point,
    lane: &'a Lane,
}

impl Site<'_> {
    /// Yields the piece at each free place along the lane, the nearest first.
    fn slides(&self, piece: &Part) -> impl Iterator<Item = Pattern> {
        let cycle = &self.lane.ship.cycle;
        let (dx, dy) = cycle.displacement;
        // The ship reaches a place further along later, so an oscillator must be delayed as much.
        let slid = move |laps: i64| {
            let delay = laps * cycle.period() as i64;
            to_pattern(piece.moved((laps * dx, laps * dy)).at(-delay), self.origin)
        };
        let is_clear = |piece: &Pattern| {
            let room = with_neighbours(&with_neighbours(piece));
            self.scene.pattern().within(&room).is_empty()
        };
        let laps = (0..=FURTHEST_SLIDE).flat_map(|laps| [laps, -laps]).skip(1);
        laps.map(slid).filter(is_clear)
    }
}

impl Lookahead {
    /// Returns the piece in each orientation, phase and place on the nearest lane where it is hit
    /// and survives. Placings that close a loop or feed another part come first, then the others
    /// that reflect the ship, and then those that leave nothing else. Those that wreck another part
    /// come last. Any spaceships of the piece's own are left out.
    ///
    /// # Errors
    /// Fails if there is no such placing.
    pub fn snap(
        &mut self,
        scene: &Snapshot,
        piece: &Pattern,
        control: &Control,
    ) -> Result<Vec<Pattern>, SnapError> {
        let piece = scene.with_pattern(piece.clone()).live_cells();
        let scene = &without_annotations(scene);
        if !scene.rule().is_separable() {
            return Err(SnapError::OtherRule);
        }
        self.adopt(scene.rule());
        let origin = piece.bounds().ok_or(SnapError::NotStill)?.centre();
        let parts = self.stationary_parts(&scene.with_pattern(piece), &origin, control)?;
        let cells = sorted(cells_at(&parts.unwrap_or_default(), 0));
        if cells.is_empty() || cells.len() > MAX_CELLS {
            return Err(SnapError::NotStill);
        }
        // The lane is sought near the part itself, however far off its own glider is.
        let origin = to_pattern(cells.iter().copied(), &origin)
            .bounds()
            .map_or(origin, |part| part.centre());
        let poses = self.poses(&cells, is_odd(scene));
        let size = poses.first().ok_or(SnapError::NotStill)?.path().hull.size();

        let lanes = self.lanes(scene, &origin, NEAR + size / 2, control)?;
        for lane in lanes.iter().take(MAX_LANES) {
            let mut survivors = Vec::new();
            let pieces: Vec<Part> = placings(&poses, lane, size).collect();
            for (done, piece) in pieces.iter().enumerate() {
                control.report(0.5 * done as f64 / pieces.len() as f64);
                if control.is_cancelled() {
                    return Err(RunError::Cancelled.into());
                }
                let left_over = self.against_one_ship(piece, &lane.ship, is_odd(scene));
                survivors.extend(left_over.map(|left_over| (left_over, piece)));
            }
            survivors.sort_by_key(|(left_over, _)| *left_over);
            let site = Site {
                scene,
                origin: &origin,
                lane,
            };
            let mut fits = Vec::new();
            for (index, (left_over, piece)) in survivors.iter().take(4 * MAX_FITS).enumerate() {
                control.report(1.0 - 0.5 / (index + 1) as f64);
                if fits.len() < MAX_FITS {
                    let aligns = matches!(left_over, LeftOver::Ships(_)) && index < MAX_ALIGNED;
                    fits.extend(self.in_scene(&site, piece, aligns, control)?);
                }
            }
            fits.sort_by_key(|(merit, _)| *merit);
            if !fits.is_empty() {
                return Ok(fits.into_iter().map(|(_, cells)| cells).collect());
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

    /// Runs the piece against one ship. If the ship hits it and it survives, returns what else is
    /// left.
    fn against_one_ship(
        &mut self,
        piece: &Part,
        ship: &Part,
        starts_odd: bool,
    ) -> Option<LeftOver> {
        let passing = ship.path().meets(&piece.path(), Interval::ALWAYS)?;
        let even = |time: f64| time as i64 & !1;
        let (start, passed) = (even(passing.from - 2.0), even(passing.until));
        let has_missed = |cells: &[Cell], time| ship.at(time).all(|cell| holds(cells, cell));
        let mut cells = sorted(ship.at(start).chain(piece.at(start)));
        // An oscillator has many more poses to try, and cannot recover from much.
        let growth = if piece.cycle.period() > 2 { 1 } else { 4 };
        let too_many = growth * cells.len() + 60;
        for time in start..passed + MAX_REACTIONS * REACTION {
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
            let now = time + 1;
            if now > passed && (now - passed) % REACTION == 0 {
                let missing = piece.at(now).filter(|&cell| !holds(&cells, cell)).count();
                if has_missed(&cells, now) || missing > piece.at(now).len() / 6 {
                    return None;
                } else if missing == 0
                    && let Some(left_over) = self.left_beside(&piece.after(now), &cells, starts_odd)
                {
                    return Some(left_over);
                }
            }
        }
        None
    }

    /// Returns what the cells hold beside the piece, if it has settled.
    fn left_beside(&mut self, piece: &Part, cells: &[Cell], is_odd: bool) -> Option<LeftOver> {
        let intact = sorted(piece.at(0));
        let others = cells.iter().copied().filter(|&cell| !holds(&intact, cell));
        let mut parts = self.splitter.at_a_glance(&sorted(others), is_odd)?;
        let left_over = match &parts[..] {
            [_, ..] if parts.iter().all(Part::is_ship) => LeftOver::Ships(parts.len()),
            _ => LeftOver::Objects(parts.len()),
        };
        parts.push(piece.clone());
        let parts_now = PartsAtMoment::new(&parts, &self.splitter.stepper, is_odd);
        let is_settled = parts_now.traffic.first_meeting().is_none();
        is_settled.then_some(left_over)
    }

    /// Returns the piece's cells if it survives in the whole scene. The piece is moved a little
    /// along the lane if a ship is in the way. If it `aligns`, it is also moved to where its output
    /// is of most use.
    fn in_scene(
        &mut self,
        site: &Site<'_>,
        piece: &Part,
        aligns: bool,
        control: &Control,
    ) -> Result<Option<(Merit, Pattern)>, RunError> {
        const TRIES: usize = 4;
        let least_horizon = (site.lane.wait + 768).min(LONGEST_WAIT);
        let is_long_enough = |horizon: &u64| *horizon >= least_horizon;
        let mut horizons: Vec<u64> = Lookahead::HORIZONS
            .into_iter()
            .filter(is_long_enough)
            .collect();
        // A loop may be long, so a reflector is followed for as long as the scene's size allows.
        if aligns {
            horizons.reverse();
        }
        let mut best: Option<(Merit, Pattern)> = None;
        for (tried, cells) in site.slides(piece).enumerate() {
            let is_done = match &best {
                None => tried >= TRIES,
                Some((merit, _)) => !aligns || *merit == Merit::ClosesLoop,
            };
            if is_done {
                break;
            }
            let placed = site.scene.pattern().union(&cells);
            let begun = horizons.iter().find_map(|&horizon| {
                Some((self.begin(site.scene, &cells, &placed, horizon)?, horizon))
            });
            let Some(((start, bounds), horizon)) = begun else {
                break;
            };
            let prospect = self.prospect(&start, &bounds, horizon, best.is_some(), control)?;
            let merit = Merit::of(&prospect);
            if prospect.survives() && best.as_ref().is_none_or(|(best, _)| merit < *best) {
                best = Some((merit, cells));
            }
        }
        Ok(best)
    }
}

/// Moves the cells so that the middle of their box is at 0, 0.
fn centred(cells: &[Cell]) -> Vec<Cell> {
    let (x, y) = Extent::of(cells.iter().copied()).map_or((0, 0), middle);
    moved(cells, (-x, -y)).collect()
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
