//! Keeps cells as a sorted list, and steps them. That is slower than the engines, but it needs no
//! setting up and can tell which cells caused which.

use std::ops::Range;

use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Board, CENTRE, Rule, State, TruthTable, bit_at};

/// More cells than this are not listed, and so not taken apart.
pub(crate) const MAX_CELLS: u64 = 1 << 21;

/// A position or an offset, as x and y.
pub(crate) type Place = (i64, i64);

/// A cell that is not dead. Cells sort in reading order, and every list of them is kept sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) y: i64,
    pub(crate) x: i64,
    pub(crate) state: State,
}

impl Cell {
    pub(crate) fn place(self) -> Place {
        (self.x, self.y)
    }

    pub(crate) fn moved(self, (dx, dy): Place) -> Self {
        self.at((self.x + dx, self.y + dy))
    }

    pub(crate) fn at(self, (x, y): Place) -> Self {
        Self { x, y, ..self }
    }
}

/// Lists the pattern's cells, counted from `origin`, unless they are too many or too far away.
pub(crate) fn list(pattern: &Pattern, origin: &Point) -> Option<Vec<Cell>> {
    if pattern.population() > MAX_CELLS.into() {
        return None;
    }
    let cells = pattern.cells(origin)?.into_iter();
    Some(cells.map(|(x, y, state)| Cell { x, y, state }).collect())
}

/// Lists the snapshot's cells, and returns the point that they are counted from. On a board that
/// point is the board's corner.
pub(crate) fn lay_out(snapshot: &Snapshot) -> Option<(Point, Vec<Cell>)> {
    let bounds = snapshot.pattern().bounds();
    let mut origin = bounds.map_or_else(Point::default, |bounds| bounds.top_left().clone());
    if let Some(board) = snapshot.rule().board() {
        if board.width() != 0 {
            origin.x = board.corner().0.into();
        }
        if board.height() != 0 {
            origin.y = board.corner().1.into();
        }
    }
    let cells = list(snapshot.pattern(), &origin)?;
    Some((origin, cells))
}

pub(crate) fn to_pattern(cells: impl IntoIterator<Item = Cell>, origin: &Point) -> Pattern {
    let cells = cells.into_iter();
    match (i32::try_from(&origin.x), i32::try_from(&origin.y)) {
        // Moving a list is much quicker than moving a tree.
        (Ok(x), Ok(y)) => Pattern::from_cells(
            cells.map(|cell| (cell.x + i64::from(x), cell.y + i64::from(y), cell.state)),
        ),
        _ => Pattern::from_cells(cells.map(|cell| (cell.x, cell.y, cell.state))).translated(origin),
    }
}

pub(crate) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort();
    cells
}

pub(crate) fn moved(cells: &[Cell], offset: Place) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |cell| cell.moved(offset))
}

/// Moves the cells so that the first is at 0, 0.
pub(crate) fn shape(cells: &[Cell]) -> Vec<Cell> {
    let (x, y) = cells.first().map_or((0, 0), |first| first.place());
    moved(cells, (-x, -y)).collect()
}

/// Returns the offset from `cells` to `later`, if the two have the same shape.
pub(crate) fn offset_between(cells: &[Cell], later: &[Cell]) -> Option<Place> {
    let (from, to) = (cells.first()?, later.first()?);
    let offset = (to.x - from.x, to.y - from.y);
    (cells.len() == later.len() && moved(cells, offset).eq(later.iter().copied())).then_some(offset)
}

pub(crate) fn holds(cells: &[Cell], cell: Cell) -> bool {
    cells.binary_search(&cell).is_ok()
}

/// A rectangle in machine integers. Both corners are inside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) first: Place,
    pub(crate) last: Place,
}

impl Extent {
    pub(crate) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let single = |cell: Cell| Self {
            first: cell.place(),
            last: cell.place(),
        };
        cells.into_iter().map(single).reduce(|a, b| Self {
            first: (a.first.0.min(b.first.0), a.first.1.min(b.first.1)),
            last: (a.last.0.max(b.last.0), a.last.1.max(b.last.1)),
        })
    }

    pub(crate) fn longer_side(self) -> i64 {
        1 + (self.last.0 - self.first.0).max(self.last.1 - self.first.1)
    }

    pub(crate) fn grown(self, margin: i64) -> Self {
        Self {
            first: (self.first.0 - margin, self.first.1 - margin),
            last: (self.last.0 + margin, self.last.1 + margin),
        }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.first.0..=self.last.0).contains(&cell.x)
            && (self.first.1..=self.last.1).contains(&cell.y)
    }

    pub(crate) fn to_rect(self, origin: &Point) -> Rect {
        let point = |(x, y): Place| origin + &Point::new(x, y);
        Rect::spanning(&point(self.first), &point(self.last))
    }
}

/// These are the bits for two of a cell's neighbours in an index of a rule's table.
const EAST: u16 = bit_at(1, 0);
const NORTH_EAST: u16 = bit_at(1, -1);

/// One place and the 3x3 block around it.
pub(crate) struct Site<'a> {
    cells: &'a [Cell],
    pub(crate) place: Place,
    /// The cells in state 1, as an index into the rule's table.
    pub(crate) live: u16,
    /// The cells in any state but dead, with the same bits as `live`.
    occupied: u16,
    /// For each of the three rows, the indices of the cells that lie east of the block.
    ahead: [Range<usize>; 3],
}

impl Site<'_> {
    /// Returns the index of the cell in the middle, if there is one.
    #[inline]
    pub(crate) fn own(&self) -> Option<usize> {
        let has_east = self.occupied & EAST != 0;
        (self.occupied & CENTRE != 0).then(|| self.ahead[1].start - 1 - usize::from(has_east))
    }

    /// Visits the index of every cell in the block, with that cell's bit in the table.
    pub(crate) fn for_each_cell(&self, mut visit: impl FnMut(usize, u16)) {
        let mut east = NORTH_EAST;
        for row in &self.ahead {
            let mut index = row.start;
            for bit in [east, east << 1, east << 2] {
                if self.occupied & bit != 0 {
                    index -= 1;
                    visit(index, bit);
                }
            }
            east >>= 3;
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> State {
        self.own().map_or(0, |index| self.cells[index].state)
    }

    /// Moves one place east, or skips to the next place that has a cell beside it. Returns false at
    /// the end of the row.
    #[inline(always)]
    fn slide(&mut self) -> bool {
        const STAYING: u16 = 0b011_011_011;
        if self.occupied & STAYING != 0 {
            self.place.0 += 1;
        } else {
            let mut nearest = i64::MAX;
            for row in &self.ahead {
                if row.start < row.end {
                    nearest = nearest.min(self.cells[row.start].x);
                }
            }
            if nearest == i64::MAX {
                return false;
            }
            self.place.0 = nearest - 1;
        }
        self.live = (self.live & STAYING) << 1;
        self.occupied = (self.occupied & STAYING) << 1;
        let mut bit = NORTH_EAST;
        for row in &mut self.ahead {
            if row.start < row.end && self.cells[row.start].x == self.place.0 + 1 {
                self.occupied |= bit;
                if self.cells[row.start].state == 1 {
                    self.live |= bit;
                }
                row.start += 1;
            }
            bit >>= 3;
        }
        true
    }
}

/// Visits, in reading order, each place with a cell in its 3x3 block.
pub(crate) fn for_each_site(cells: &[Cell], mut visit: impl FnMut(&Site<'_>)) {
    let (mut first, mut y) = (0, i64::MIN);
    while first < cells.len() {
        y = y.max(cells[first].y - 1);
        let mut end = first;
        let ahead = [y - 1, y, y + 1].map(|row| {
            let start = end;
            while end < cells.len() && cells[end].y == row {
                end += 1;
            }
            start..end
        });
        first = ahead[0].end;
        let mut site = Site {
            cells,
            place: (0, y),
            live: 0,
            occupied: 0,
            ahead,
        };
        while site.slide() {
            visit(&site);
        }
        y += 1;
    }
}

/// Returns the rule's result for each 3x3 block. The table is left empty under a longer range,
/// where it would take seconds to work out and cells are never stepped as a list.
pub(crate) fn block_table(rule: &Rule, is_odd: bool) -> TruthTable {
    if rule.range() > 1 {
        TruthTable::default()
    } else {
        rule.shown_table(is_odd)
    }
}

/// Steps lists of cells under a rule of range 1. On a board, the cells must be counted from the
/// board's corner.
pub(crate) struct Stepper {
    /// The rule's table for even generations, and then for odd ones.
    tables: [[bool; 512]; 2],
    /// For each block, whether some of its live cells would give a birth without the others.
    hides_birth: [[bool; 512]; 2],
    states: u16,
    board: Option<Board>,
    /// The bits of the cells that are in the rule's neighbourhood, the middle one included.
    pub(crate) neighbours: u16,
    pub(crate) alternates: bool,
}

impl Stepper {
    pub(crate) fn new(rule: &Rule) -> Self {
        let tables = [false, true].map(|is_odd| {
            let table = block_table(rule, is_odd);
            std::array::from_fn(|block| table.get(block as u16))
        });
        Self {
            hides_birth: tables.map(hidden_births),
            tables,
            states: rule.states(),
            board: rule.board(),
            neighbours: rule.neighbourhood().mask() | CENTRE,
            alternates: rule.alternates(),
        }
    }

    #[inline]
    pub(crate) fn outcome(&self, state: State, live: u16, is_odd: bool) -> State {
        match state {
            0 | 1 if self.tables[usize::from(is_odd)][usize::from(live)] => 1,
            0 => 0,
            _ if u16::from(state) + 1 == self.states => 0,
            _ => state + 1,
        }
    }

    /// Returns whether some of the live cells around an empty place may be preventing a birth
    /// there.
    #[inline]
    pub(crate) fn may_prevent_birth(&self, live: u16, is_odd: bool) -> bool {
        self.hides_birth[usize::from(is_odd)][usize::from(live)]
    }

    pub(crate) fn step(&self, cells: &[Cell], is_odd: bool) -> Vec<Cell> {
        let mut next = Vec::with_capacity(cells.len() + cells.len() / 2);
        self.for_each_site(cells, |site, _| {
            let state = self.outcome(site.state(), site.live, is_odd);
            if state != 0 {
                let (x, y) = site.place;
                next.push(Cell { x, y, state });
            }
        });
        next
    }

    /// Visits each place where a cell could be in the next generation. On a board, a site's indices
    /// refer to a longer list that includes copies of cells beyond the edges. The visitor is then
    /// also given a table from those indices to indices in `cells`.
    pub(crate) fn for_each_site(
        &self,
        cells: &[Cell],
        mut visit: impl FnMut(&Site<'_>, Option<&[usize]>),
    ) {
        let Some(board) = self.board else {
            return for_each_site(cells, |site| visit(site, None));
        };
        let (cells, originals): (Vec<Cell>, Vec<usize>) =
            with_copies_beyond_edges(cells, board).into_iter().unzip();
        for_each_site(&cells, |site| {
            if board.source(site.place.0, site.place.1) == Some(site.place) {
                visit(site, Some(&originals));
            }
        });
    }
}

fn hidden_births(table: [bool; 512]) -> [bool; 512] {
    std::array::from_fn(|block| {
        // This steps through the subsets of the block's cells, except the whole and the empty one.
        let next = |part: &usize| Some(part.checked_sub(1)? & block).filter(|&part| part != 0);
        std::iter::successors(next(&block), next).any(|part| table[part])
    })
}

/// Returns the cells, together with the copies that joined edges put just outside the board. Each
/// comes with its index in `cells`.
fn with_copies_beyond_edges(cells: &[Cell], board: Board) -> Vec<(Cell, usize)> {
    // This yields the neighbours of a place that are off the board, each with the place on the
    // board that it stands for.
    let joins = |(x, y): Place| {
        let around = (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
        around.filter_map(move |place| {
            let source = board.source(place.0, place.1)?;
            (source != place).then_some((place, source))
        })
    };
    let mut all: Vec<(Cell, usize)> = cells.iter().copied().zip(0..).collect();
    for (index, cell) in cells.iter().enumerate() {
        let back_again = joins(cell.place()).flat_map(|(_, across)| joins(across));
        let copies = back_again.filter(|(_, source)| *source == cell.place());
        all.extend(copies.map(|(place, _)| (cell.at(place), index)));
    }
    all.sort();
    all.dedup();
    all
}
