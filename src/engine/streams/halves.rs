//! Runs a machine as a western and an eastern half, each a region with a thread of its own.
//!
//! Each half also holds a copy of the other's gliders in a *halo* beyond the border. What it lacks
//! beyond that spoils a column of the halo in each generation, so the copies are renewed before its
//! own side is reached. That works while there are only free gliders near the border.

use std::ops::Range;

use super::exchange::{Sheet, block_corner, is_block_in};
use super::glider::{FRAME, Glider};
use super::region::Region;
use crate::engine::{Limits, Stop};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;

/// The number of generations for which the halves run without waiting for each other. When one
/// stops early it must catch up, so this also bounds the wait for a cancellation.
const LEG: u64 = 4096;
/// The most generations between renewals. More would only copy more gliders.
const LONGEST_RENEWAL_INTERVAL: u64 = 16 * LEG;
/// A machine is at least this many times as wide as a halo.
const HALOS_ACROSS: u64 = 8;
/// A distance that is beyond every cell in either direction.
const FAR: i64 = 1 << 60;

#[derive(Clone, Copy)]
pub(super) struct Border {
    /// The first column of the eastern half.
    column: i64,
    /// The generations between renewals of the halos, which is a whole number of legs.
    renewal_interval: u64,
}

impl Border {
    /// Puts a border midway between the ends of the cells that are not gliders, if only gliders are
    /// near it.
    pub(super) fn through(rest: &Sheet) -> Option<Self> {
        let columns = || rest.keys().map(|&key| block_corner(key).0);
        let (west, east) = (columns().min()?, columns().max()?);
        let border = Self {
            column: west.midpoint(east),
            renewal_interval: (west.abs_diff(east) / HALOS_ACROSS).min(LONGEST_RENEWAL_INTERVAL)
                / LEG
                * LEG,
        };
        let halos = border.halos();
        let is_clear = !rest.keys().any(|&key| is_block_in(key, &halos));
        (border.renewal_interval > 0 && is_clear).then_some(border)
    }

    /// Returns the columns that both halves hold. They are wide enough for a glider across the
    /// border to be still whole at the next renewal.
    fn halos(self) -> Range<i64> {
        let width = self.renewal_interval as i64 + 4 * FRAME;
        self.column - width..self.column + width
    }

    /// Returns the columns that each half is responsible for.
    fn sides(self) -> [Range<i64>; 2] {
        [-FAR..self.column, self.column..FAR]
    }

    /// Returns the columns that each half holds, which are its own and its halo.
    fn holdings(self) -> [Range<i64>; 2] {
        [-FAR..self.halos().end, self.halos().start..FAR]
    }
}

/// The two halves of a machine. Its methods share their work between the threads of the pool that
/// they are called in.
pub(super) struct Halves {
    border: Border,
    regions: [Region; 2],
    /// Whether the halves stay apart even when they have too little to do for that to pay.
    is_forced: bool,
    next_renewal: u64,
}

impl Halves {
    pub(super) fn new(
        border: Border,
        is_forced: bool,
        gliders: &[Glider],
        rest: &Sheet,
        region: impl Fn(&[Glider], &Sheet) -> Region + Sync,
    ) -> Self {
        let half = |side: usize| {
            let columns = &border.holdings()[side];
            let gliders = gliders
                .iter()
                .filter(|glider| columns.contains(&glider.course.x));
            let rest = rest.iter().filter(|&(&key, _)| is_block_in(key, columns));
            let rest = rest.map(|(&key, &block)| (key, block)).collect();
            region(&gliders.copied().collect::<Vec<_>>(), &rest)
        };
        Self {
            border,
            regions: rayon::join(|| half(0), || half(1)).into(),
            is_forced,
            next_renewal: border.renewal_interval,
        }
    }

    pub(super) fn generation(&self) -> u64 {
        self.regions[0].generation()
    }

    fn on_both<T: Send>(&mut self, work: impl Fn(&mut Region, usize) -> T + Sync) -> [T; 2] {
        let [west, east] = &mut self.regions;
        rayon::join(|| work(west, 0), || work(east, 1)).into()
    }

    /// Runs toward that generation. It stops short without an error if the halves should be joined.
    pub(super) fn run_toward(&mut self, end: u64, limits: &Limits) -> Result<(), Stop> {
        let start = self.generation();
        let share = |generations: u64| generations as f64 / (end - start) as f64;
        while self.generation() < end {
            let from = self.generation();
            if from == self.next_renewal && !self.renew_halos() {
                break;
            }
            let to = end.min((from / LEG + 1) * LEG);
            let limits = Limits {
                memory: limits.memory / 2,
                ..limits.for_part(share(from - start), share(to - from))
            };
            let [west, east] = self.on_both(|region, _| region.run_to(to, &limits));
            let reached = self.generation().max(self.regions[1].generation());
            self.regions
                .iter_mut()
                .for_each(|region| region.catch_up(reached));
            west.and(east)?;
        }
        Ok(())
    }

    /// Renews each half's copies of the other's gliders, and says whether that was possible and
    /// worth the time.
    fn renew_halos(&mut self) -> bool {
        let (halos, sides) = (self.border.halos(), self.border.sides());
        let holdings = self.border.holdings();
        let is_busy = self
            .regions
            .each_mut()
            .map(Region::has_been_busy)
            .contains(&true);
        // Neither half may have anything on its grid in either halo, or beyond it.
        let is_free = |side: usize| self.regions[side].is_free_in(&holdings[1 - side]);
        if !((is_busy || self.is_forced) && is_free(0) && is_free(1)) {
            return false;
        }
        let near_border = [halos.start..sides[0].end, sides[1].start..halos.end];
        let own = self.on_both(|region, side| region.gliders_in(&near_border[side]));
        self.on_both(|region, side| region.replace_gliders(&sides[1 - side], &own[1 - side]));
        self.next_renewal += self.border.renewal_interval;
        true
    }

    pub(super) fn pattern(&mut self) -> Pattern {
        let sides = self.border.sides();
        let [west, east] = self.on_both(|region, side| {
            let Range { start, end } = sides[side];
            let side = Rect::spanning(&Point::new(start, -FAR), &Point::new(end - 1, FAR));
            region.pattern().cropped(&side)
        });
        west.union(&east)
    }

    pub(super) fn bytes(&self) -> usize {
        self.regions.iter().map(Region::bytes).sum()
    }
}
