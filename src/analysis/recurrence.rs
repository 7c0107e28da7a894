//! Watching for cells to come back, among whatever else they have made.

use num_traits::ToPrimitive;

use super::sparse::{Cell, Extent, Place, holds, list, moved};
use super::{Analysis, is_odd};
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::Snapshot;
use crate::rule::Edges;

/// When and where something returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// In generations.
    pub period: u64,
    /// As x and y.
    pub displacement: (i64, i64),
}

/// How far `later` is from being `start`, if it is just the same cells and so will go on returning.
pub(super) fn returned(start: &Snapshot, later: &Snapshot) -> Option<Place> {
    let (rule, before, after) = (start.rule(), start.pattern(), later.pattern());
    if before.population() != after.population()
        || (rule.alternates() && is_odd(start) != is_odd(later))
    {
        return None;
    }
    let (from, to) = before.bounds().zip(after.bounds())?;
    let offset = to.top_left() - from.top_left();
    let (dx, dy) = offset.x.to_i64().zip(offset.y.to_i64())?;
    // Something that moves toward a dead edge stops there, and triangles point two ways.
    let meets_a_dead_edge = rule.board().is_some_and(|board| {
        board.edges() == Edges::Dead
            && (dx != 0 && board.width() != 0 || dy != 0 && board.height() != 0)
    });
    let may_move = !meets_a_dead_edge && (!rule.is_triangular() || (dx + dy) % 2 == 0);
    let is_same =
        may_move && from.translated(&offset) == to && before.translated(&offset) == *after;
    is_same.then_some((dx, dy))
}

/// With the snapshot in which it was seen.
type Found = Option<(Recurrence, Snapshot)>;

impl Analysis {
    /// The first generation, up to `limit`, that holds all of `start` in place. `telling` are some
    /// of its cells that are likely to change, and so give a quick answer.
    pub(super) fn staying_recurrence(
        &mut self,
        start: &Snapshot,
        origin: &Point,
        telling: &[Cell],
        limit: u64,
    ) -> Result<Found, RunError> {
        const PROBES: usize = 16;
        let probes: Vec<Point> = (telling.iter().step_by(telling.len() / PROBES + 1))
            .map(|cell| origin + &Point::new(cell.x, cell.y))
            .collect();
        self.first_generation(start, limit, |now| {
            let now = now.pattern();
            let is_back = probes.iter().all(|cell| now.state(cell) != 0)
                && now.within(start.pattern()) == *start.pattern();
            is_back.then_some((0, 0))
        })
    }

    /// The first generation, up to `limit`, that holds all of `wanted` at another place, and whose
    /// cells pass `accept`. `telling` are some of the wanted cells that are unlike the rest.
    pub(super) fn moving_recurrence(
        &mut self,
        start: &Snapshot,
        origin: &Point,
        wanted: &[Cell],
        telling: &[Cell],
        limit: u64,
        accept: impl Fn(&[Cell], Place) -> bool,
    ) -> Result<Found, RunError> {
        let Some(key) = longest_close_row(telling) else {
            return Ok(None);
        };
        self.first_generation(start, limit, |now| {
            let cells = list(now.pattern(), origin)?;
            cells.windows(key.len()).find_map(|row| {
                let offset = (row[0].x - key[0].x, row[0].y - key[0].y);
                let has_all = |some| moved(some, offset).all(|cell| holds(&cells, cell));
                let is_back = offset != (0, 0)
                    && key[key.len() - 1].moved(offset) == row[key.len() - 1]
                    && moved(key, offset).eq(row.iter().copied())
                    && has_all(telling)
                    && has_all(wanted)
                    && accept(&cells, offset);
                is_back.then_some(offset)
            })
        })
    }

    fn first_generation(
        &mut self,
        start: &Snapshot,
        limit: u64,
        displacement: impl Fn(&Snapshot) -> Option<Place>,
    ) -> Result<Found, RunError> {
        let mut now = start.clone();
        for period in 1..=limit {
            if !self.budget.has_time() {
                break;
            }
            now = self.after(&now, 1)?;
            let is_in_step = !start.rule().alternates() || is_odd(&now) == is_odd(start);
            if is_in_step && let Some(displacement) = displacement(&now) {
                let recurrence = Recurrence {
                    period,
                    displacement,
                };
                return Ok(Some((recurrence, now)));
            }
        }
        Ok(None)
    }

    /// For growth that cannot be cut into parts, such as a stretched wick: how the one end of the
    /// active cells that moves is seen to repeat.
    pub(super) fn moving_end(
        &mut self,
        snapshot: &Snapshot,
        origin: &Point,
        cells: &[Cell],
        active: &[Cell],
    ) -> Result<Option<Recurrence>, RunError> {
        const RADIUS: i64 = 128;
        const LONGEST_PERIOD: u64 = 1024;
        let by_column = |cell: &&Cell| cell.x;
        let ends = [
            active.first(),
            active.last(),
            active.iter().min_by_key(by_column),
            active.iter().max_by_key(by_column),
        ];
        let mut windows: Vec<Extent> = Vec::new();
        let mut found = Vec::new();
        for end in ends.into_iter().flatten() {
            if windows.iter().any(|window| window.contains(*end)) {
                continue;
            }
            let window = Extent::of([*end]).expect("there is a cell").grown(RADIUS);
            windows.push(window);
            let inside = |cells: &[Cell]| {
                let inside = cells.iter().copied().filter(|cell| window.contains(*cell));
                inside.collect::<Vec<Cell>>()
            };
            let (wanted, telling) = (inside(cells), inside(active));
            let is_all_there_is = |cells: &[Cell], (dx, dy): Place| {
                let inside = moved(cells, (-dx, -dy)).filter(|cell| window.contains(*cell));
                inside.count() == wanted.len()
            };
            // Nothing from further off can reach the window in time.
            let near = window.grown(LONGEST_PERIOD as i64).to_rect(origin);
            let start = snapshot.with_pattern(snapshot.pattern().cropped(&near));
            let limit = LONGEST_PERIOD;
            let seen =
                self.moving_recurrence(&start, origin, &wanted, &telling, limit, is_all_there_is)?;
            found.extend(seen.map(|(recurrence, _)| recurrence));
        }
        found.dedup();
        Ok(found.first().copied().filter(|_| found.len() == 1))
    }
}

/// The most cells in one row with no wide gap between them. They come one after another in any
/// sorted list that holds their cluster, which makes them quick to look for.
fn longest_close_row(cells: &[Cell]) -> Option<&[Cell]> {
    let rows = cells.chunk_by(|a, b| a.y == b.y && b.x - a.x <= 2);
    rows.max_by_key(|row| row.len())
}
