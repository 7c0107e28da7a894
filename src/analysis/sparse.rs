//! A few cells in a hash map. It is slow beside the engines, but starts at once and can say which
//! cells caused which.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::rule::{Rule, State, bit_at};

pub(super) type Place = (i64, i64);
/// x, y and state.
pub(super) type Cell = (i64, i64, State);

/// Cells, each with a tag.
pub(super) type Tagged<T> = FxHashMap<Place, (State, T)>;

/// One cell and what is around it.
pub(super) struct Site<'a, T> {
    pub(super) place: Place,
    pub(super) own: Option<(State, T)>,
    /// The live cells that count, itself included, each with its bit in the rule's table.
    pub(super) live: &'a [(u16, T)],
}

impl<T: Copy> Site<'_, T> {
    /// The next state, if only cells with a tag that passes `counts` were there.
    pub(super) fn outcome(&self, rule: &Rule, is_odd: bool, counts: impl Fn(T) -> bool) -> State {
        let state = self
            .own
            .filter(|(_, tag)| counts(*tag))
            .map_or(0, |(state, _)| state);
        rule.outcome(
            state,
            is_odd,
            self.live
                .iter()
                .filter(|(_, tag)| counts(*tag))
                .map(|(bit, _)| bit)
                .sum(),
        )
    }
}

/// Visits each place where a cell could be in the next generation. On a board, places are counted
/// from its top-left cell.
pub(super) fn for_each_site<T: Copy>(
    cells: &Tagged<T>,
    rule: &Rule,
    mut visit: impl FnMut(Site<'_, T>),
) {
    let offsets: Vec<Place> = rule.neighbourhood().offsets().chain([(0, 0)]).collect();
    let resolve = |x, y| {
        rule.board()
            .map_or(Some((x, y)), |board| board.source(x, y))
    };
    let around =
        |&(x, y): &Place| (0..9).filter_map(move |at| resolve(x + at % 3 - 1, y + at / 3 - 1));
    let mut live = Vec::with_capacity(9);
    for place in cells.keys().flat_map(around).collect::<FxHashSet<_>>() {
        live.clear();
        for &(dx, dy) in &offsets {
            if let Some(&(1, tag)) =
                resolve(place.0 + dx, place.1 + dy).and_then(|other| cells.get(&other))
            {
                live.push((bit_at(dx, dy), tag));
            }
        }
        visit(Site {
            place,
            own: cells.get(&place).copied(),
            live: &live,
        });
    }
}

/// The next generation, sorted.
pub(super) fn step(cells: &[Cell], rule: &Rule, is_odd: bool) -> Vec<Cell> {
    let tagged: Tagged<()> = cells
        .iter()
        .map(|&(x, y, state)| ((x, y), (state, ())))
        .collect();
    let mut next = Vec::new();
    for_each_site(&tagged, rule, |site| {
        match site.outcome(rule, is_odd, |()| true) {
            0 => {}
            state => next.push((site.place.0, site.place.1, state)),
        }
    });
    next.sort_unstable();
    next
}

/// The top-left and bottom-right of the cells' box.
pub(super) fn extent<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> (Place, Place) {
    let widen = |(first, last): (Place, Place), &(x, y, _): &Cell| {
        (
            (first.0.min(x), first.1.min(y)),
            (last.0.max(x), last.1.max(y)),
        )
    };
    cells
        .into_iter()
        .fold(((i64::MAX, i64::MAX), (i64::MIN, i64::MIN)), widen)
}

pub(super) fn moved(cells: &[Cell], (dx, dy): Place) -> impl Iterator<Item = Cell> {
    cells
        .iter()
        .map(move |&(x, y, state)| (x + dx, y + dy, state))
}

/// Every phase of something that repeats, and how far it moves in a period.
pub(super) struct Cycle {
    pub(super) phases: Vec<Vec<Cell>>,
    pub(super) displacement: Place,
}

impl Cycle {
    /// Runs sorted cells alone until they return, for at most `limit` generations.
    pub(super) fn of(cells: Vec<Cell>, rule: &Rule, starts_odd: bool, limit: u64) -> Option<Self> {
        let mut phases = vec![cells];
        for generation in 1..=limit {
            let (first, next) = (
                &phases[0],
                step(
                    &phases[phases.len() - 1],
                    rule,
                    starts_odd == (generation % 2 == 1),
                ),
            );
            if next.is_empty() || next.len() > 8 * first.len() + 100 {
                return None;
            }
            let displacement = (next[0].0 - first[0].0, next[0].1 - first[0].1);
            if (!rule.alternates() || generation % 2 == 0)
                && moved(first, displacement).eq(next.iter().copied())
            {
                return Some(Self {
                    phases,
                    displacement,
                });
            }
            phases.push(next);
        }
        None
    }

    pub(super) fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// The cells that many generations later, or earlier.
    pub(super) fn at(&self, generation: i64) -> impl Iterator<Item = Cell> {
        let laps = generation.div_euclid(self.period());
        moved(
            &self.phases[generation.rem_euclid(self.period()) as usize],
            (laps * self.displacement.0, laps * self.displacement.1),
        )
    }
}
