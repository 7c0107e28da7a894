//! Runs cells until they come back, even if they have made other cells meanwhile.

use num_traits::ToPrimitive;

use crate::analysis::parts::sparse::{Cell, Extent, Place, holds, list, moved};
use crate::analysis::{Analysis, Object, is_odd};
use crate::engine::RunError;
use crate::geometry::Point;
use crate::pattern::Snapshot;
use crate::rule::{Board, Edges};

/// Periods up to this are looked for before anything else is tried.
pub(crate) const COMMON_PERIODS: u64 = 1200;
/// Periods up to this are looked for only if nothing else explains the pattern.
pub(crate) const RARE_PERIODS: u64 = 1 << 20;

/// When and where something returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// The number of generations until it returns.
    pub period: u64,
    /// How far it has then moved, as x and y.
    pub displacement: (i64, i64),
}

/// Returns the offset from `start` to `later`, if `later` is a moved copy of `start` and the rule
/// treats the two alike. On a board, that does not show that the cells will go on returning.
pub(crate) fn moved_copy(start: &Snapshot, later: &Snapshot) -> Option<Place> {
    let (rule, before, after) = (start.rule(), start.pattern(), later.pattern());
    if before.population() != after.population()
        || (rule.alternates() && is_odd(start) != is_odd(later))
    {
        return None;
    }
    let Some((from, to)) = before.bounds().zip(after.bounds()) else {
        return Some((0, 0));
    };
    let offset = to.top_left() - from.top_left();
    let (dx, dy) = offset.x.to_i64().zip(offset.y.to_i64())?;
    // A move by an odd distance would turn every triangle upside down.
    let may_move = !rule.is_triangular() || (dx + dy) % 2 == 0;
    let is_same =
        may_move && from.translated(&offset) == to && before.translated(&offset) == *after;
    is_same.then_some((dx, dy))
}

/// Returns the offset that [`moved_copy`] finds, but only if the cells have come no nearer to any
/// edge. They will then go on returning.
pub(crate) fn returned(start: &Snapshot, later: &Snapshot) -> Option<Place> {
    let board = start.rule().board();
    moved_copy(start, later)
        .filter(|&offset| board.is_none_or(|board| is_along_endless_sides(board, offset)))
}

pub(crate) fn is_along_endless_sides(board: Board, (dx, dy): Place) -> bool {
    (dx == 0 || board.width() == 0) && (dy == 0 || board.height() == 0)
}

/// Returns whether moving the cells by `offset` only moves their future. A torus looks the same
/// from every cell, unless an odd side joins two triangles that point the same way.
fn is_same_after_move(start: &Snapshot, offset: Place) -> bool {
    start.rule().board().is_none_or(|board| {
        let has_seam = start.rule().is_triangular() && (board.width() | board.height()) % 2 == 1;
        is_along_endless_sides(board, offset) || (board.edges() == Edges::Torus && !has_seam)
    })
}

/// A recurrence, if one was seen, with the snapshot in which the cells were back.
type SeenReturn = Option<(Recurrence, Snapshot)>;

impl Analysis {
    /// Returns the object that `start` is, if it is seen to return. Every generation is checked, up
    /// to `limit` or until `time_share` of the time limit is used.
    pub(crate) fn first_return(
        &mut self,
        start: &Snapshot,
        limit: u64,
        time_share: f64,
    ) -> Result<Option<Object>, RunError> {
        let too_many = start.pattern().population() * 20 + 2000;
        let (mut now, mut has_moved) = (start.clone(), false);
        for period in 1..=limit {
            match self.after_in_time(&now, 1)? {
                Some(next) if !next.pattern().is_empty() => now = next,
                _ => break,
            }
            if let Some(displacement) = moved_copy(start, &now) {
                if is_same_after_move(start, displacement) {
                    let recurrence = Recurrence {
                        period,
                        displacement,
                    };
                    return self.periodic(start, recurrence).map(Some);
                }
                if !has_moved && let Some(ship) = self.ship_on_klein_bottle(start, period)? {
                    return Ok(Some(ship));
                }
                has_moved = true;
            }
            if now.pattern().population() > too_many || self.budget.time_used() > time_share {
                break;
            }
        }
        Ok(None)
    }

    /// Returns the first recurrence of `start`, given a `known` one that may span several periods.
    pub(crate) fn least_return(
        &mut self,
        start: &Snapshot,
        mut known: Recurrence,
    ) -> Result<Recurrence, RunError> {
        for factor in prime_factors(known.period) {
            let period = known.period / factor;
            if let Some(displacement) = returned(start, &self.after(start, period)?) {
                known = Recurrence {
                    period,
                    displacement,
                };
            }
        }
        Ok(known)
    }

    /// Finds the first generation, up to `limit`, that holds all the cells of `start` in place. The
    /// `distinctive` cells are likely to change, so checking them first rules out most generations
    /// quickly.
    pub(crate) fn staying_recurrence(
        &mut self,
        start: &Snapshot,
        origin: &Point,
        distinctive: &[Cell],
        limit: u64,
    ) -> Result<SeenReturn, RunError> {
        const PROBES: usize = 16;
        let probes: Vec<Point> = (distinctive.iter().step_by(distinctive.len() / PROBES + 1))
            .map(|cell| origin + &Point::new(cell.x, cell.y))
            .collect();
        self.first_generation(start, limit, |now| {
            let now = now.pattern();
            let is_back = probes.iter().all(|cell| now.state(cell) != 0)
                && now.within(start.pattern()) == *start.pattern();
            is_back.then_some((0, 0))
        })
    }

    /// Finds the first generation, up to `limit`, that holds all the `wanted` cells at another
    /// place and passes `accept`. The `distinctive` cells are wanted cells that are unlike the
    /// rest, and are searched for first.
    pub(crate) fn moving_recurrence(
        &mut self,
        start: &Snapshot,
        origin: &Point,
        wanted: &[Cell],
        distinctive: &[Cell],
        limit: u64,
        accept: impl Fn(&[Cell], Place) -> bool,
    ) -> Result<SeenReturn, RunError> {
        let Some(key) = longest_close_row(distinctive) else {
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
                    && has_all(distinctive)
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
    ) -> Result<SeenReturn, RunError> {
        let mut now = start.clone();
        for period in 1..=limit {
            if !self.budget.has_time() {
                break;
            }
            let Some(next) = self.after_in_time(&now, 1)? else {
                break;
            };
            now = next;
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

    /// Returns how the moving end of the active cells is seen to repeat, if exactly one end does.
    /// This serves growth that cannot be cut into parts, such as a wick that is being stretched.
    pub(crate) fn moving_end(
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
            let (wanted, distinctive) = (inside(cells), inside(active));
            let is_all_there_is = |cells: &[Cell], (dx, dy): Place| {
                let inside = moved(cells, (-dx, -dy)).filter(|cell| window.contains(*cell));
                inside.count() == wanted.len()
            };
            // Nothing from further off can reach the window in time.
            let near = window.grown(LONGEST_PERIOD as i64).to_rect(origin);
            let start = snapshot.with_pattern(snapshot.pattern().cropped(&near));
            let limit = LONGEST_PERIOD;
            let seen = self.moving_recurrence(
                &start,
                origin,
                &wanted,
                &distinctive,
                limit,
                is_all_there_is,
            )?;
            found.extend(seen.map(|(recurrence, _)| recurrence));
        }
        found.dedup();
        Ok(found.first().copied().filter(|_| found.len() == 1))
    }
}

/// Returns the prime factors, each repeated as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut trial) = (Vec::new(), 2);
    while number > 1 {
        if number.is_multiple_of(trial) {
            factors.push(trial);
            number /= trial;
        } else {
            trial += 1;
        }
    }
    factors
}

/// Returns the longest stretch of cells in one row that has no gap wider than a cell. Such cells
/// come one after another in any sorted list that holds their cluster, which makes them quick to
/// look for.
fn longest_close_row(cells: &[Cell]) -> Option<&[Cell]> {
    let rows = cells.chunk_by(|a, b| a.y == b.y && b.x - a.x <= 2);
    rows.max_by_key(|row| row.len())
}
