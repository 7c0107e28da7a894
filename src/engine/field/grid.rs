//! Stores the cells of a [`Field`](super::Field), and reads them one row at a time.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::pattern::{low_bits, set_bits};

/// The number of cells along each side of the grid.
pub(crate) const SIDE: i32 = STRIPS as i32 * STRIP_COLUMNS;
pub(super) const STRIPS: usize = 64;
pub(super) const STRIP_COLUMNS: i32 = 56;
/// The blank bits at each end of a word, where a visit puts the neighbouring strips' cells.
pub(super) const RIM: i32 = 4;
/// The bits of a word that hold cells.
pub(super) const CORE: u64 = low_bits(STRIP_COLUMNS as usize) << RIM;
/// The number of words from a row of one strip to the same row of the next. The spare ones keep
/// neighbouring strips from competing for the same sets of the cache.
pub(super) const STRIDE: usize = SIDE as usize + 72;

/// A cell's x and y, counted from the grid's top-left cell.
pub(crate) type Place = (i32, i32);

/// A rectangle of cells. `right` and `bottom` are outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl Area {
    #[inline]
    pub(crate) fn of_cell((x, y): Place) -> Self {
        Self {
            left: x,
            top: y,
            right: x + 1,
            bottom: y + 1,
        }
    }

    #[inline]
    pub(crate) fn around(cells: impl IntoIterator<Item = Place>) -> Option<Self> {
        cells.into_iter().map(Self::of_cell).reduce(Self::union)
    }

    /// Returns the area round the set bits of `columns`, in those rows of a strip.
    #[inline]
    pub(super) fn in_strip(strip: usize, columns: u64, rows: Range<i32>) -> Self {
        let origin = strip_origin(strip);
        Self {
            left: origin + columns.trailing_zeros() as i32,
            top: rows.start,
            right: origin + 64 - columns.leading_zeros() as i32,
            bottom: rows.end,
        }
    }

    #[inline]
    pub(crate) fn size(self) -> (i32, i32) {
        (self.right - self.left, self.bottom - self.top)
    }

    #[inline]
    pub(crate) fn longer_side(self) -> i32 {
        self.size().0.max(self.size().1)
    }

    #[inline]
    pub(crate) fn moved(self, (dx, dy): Place) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    #[inline]
    pub(crate) fn grown(self, margin: i32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    /// Returns the number of blank columns or rows between the two areas, whichever is greater.
    #[inline]
    pub(crate) fn gap_to(self, other: Self) -> i32 {
        let across = (other.left - self.right).max(self.left - other.right);
        let down = (other.top - self.bottom).max(self.top - other.bottom);
        across.max(down).max(0)
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    #[inline]
    pub(super) fn strips(self) -> Range<usize> {
        strip_of(self.left)..strip_of(self.right - 1) + 1
    }

    /// Returns the area's columns, as bits of a word of one of its strips.
    #[inline]
    fn columns_in(self, strip: usize) -> u64 {
        let origin = strip_origin(strip);
        let first = (self.left - origin).max(0);
        let end = (self.right - origin).min(64);
        low_bits((end - first) as usize) << first
    }
}

#[inline]
fn strip_of(x: i32) -> usize {
    x as usize / STRIP_COLUMNS as usize
}

/// Returns the x of bit 0 in a strip's words.
#[inline]
pub(super) fn strip_origin(strip: usize) -> i32 {
    strip as i32 * STRIP_COLUMNS - RIM
}

/// Cells in vertical strips, with a word for each row. Every area that is passed in must lie within
/// the grid.
pub(super) struct Grid {
    /// The system supplies these zeros a page at a time, so parts never used cost nothing.
    words: Vec<u64>,
    /// The index of the first word that starts a cache line.
    start: usize,
}

impl Grid {
    pub(super) fn new() -> Self {
        let words = vec![0u64; STRIPS * STRIDE + 8];
        let start = words.as_ptr().addr().wrapping_neg() % 64 / 8;
        Self { words, start }
    }

    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        &self.words[self.start..][..STRIPS * STRIDE]
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..][..STRIPS * STRIDE]
    }

    #[inline]
    fn rows(&self, strip: usize, area: Area) -> &[u64] {
        &self.words()[strip * STRIDE..][area.top as usize..area.bottom as usize]
    }

    /// Returns the word that holds a cell, and its bit.
    #[inline]
    fn locate((x, y): Place) -> (usize, u64) {
        let strip = strip_of(x);
        (strip * STRIDE + y as usize, 1 << (x - strip_origin(strip)))
    }

    #[inline]
    pub(super) fn is_alive(&self, place: Place) -> bool {
        let (word, bit) = Self::locate(place);
        self.words()[word] & bit != 0
    }

    #[inline]
    pub(super) fn set(&mut self, place: Place) {
        let (word, bit) = Self::locate(place);
        self.words_mut()[word] |= bit;
    }

    #[inline]
    pub(super) fn is_blank(&self, area: Area) -> bool {
        area.strips().all(|strip| {
            let columns = self.rows(strip, area).iter().fold(0, |all, row| all | row);
            columns & area.columns_in(strip) == 0
        })
    }

    /// Returns the least area that holds the live cells of this one.
    pub(super) fn extent(&self, area: Area) -> Option<Area> {
        let mut extent: Option<Area> = None;
        for strip in area.strips() {
            let mask = area.columns_in(strip);
            let (mut columns, mut top, mut bottom) = (0, area.bottom, area.top);
            for (row, y) in self.rows(strip, area).iter().zip(area.top..) {
                let is_occupied = row & mask != 0;
                columns |= row & mask;
                top = top.min(select_unpredictable(is_occupied, y, top));
                bottom = select_unpredictable(is_occupied, y + 1, bottom);
            }
            if columns != 0 {
                let found = Area::in_strip(strip, columns, top..bottom);
                extent = Some(extent.map_or(found, |others| others.union(found)));
            }
        }
        extent
    }

    /// Replaces `rows` by those of an area at most 64 cells wide, with its left column in bit 0.
    pub(super) fn read(&self, area: Area, rows: &mut Vec<u64>) {
        rows.clear();
        rows.resize(area.size().1 as usize, 0);
        for strip in area.strips() {
            let (mask, turn) = (area.columns_in(strip), area.left - strip_origin(strip));
            for (row, word) in rows.iter_mut().zip(self.rows(strip, area)) {
                *row |= (word & mask).rotate_right(turn as u32);
            }
        }
    }

    pub(super) fn cells(&self, area: Area) -> Vec<Place> {
        let mut cells = Vec::new();
        for strip in area.strips() {
            let (mask, origin) = (area.columns_in(strip), strip_origin(strip));
            for (word, y) in self.rows(strip, area).iter().zip(area.top..) {
                cells.extend(set_bits(word & mask).map(|bit| (origin + bit as i32, y)));
            }
        }
        cells
    }

    pub(super) fn erase(&mut self, area: Area) {
        for strip in area.strips() {
            let rows = &mut self.words_mut()[strip * STRIDE..];
            for word in &mut rows[area.top as usize..area.bottom as usize] {
                *word &= !area.columns_in(strip);
            }
        }
    }

    /// Replaces `cluster` by the cells joined to `start` by steps of up to two, and erases them.
    pub(super) fn take_cluster(&mut self, start: Place, cluster: &mut Vec<Place>) {
        cluster.clear();
        let (word, bit) = Self::locate(start);
        self.words_mut()[word] &= !bit;
        cluster.push(start);
        let mut next = 0;
        while let Some(&place) = cluster.get(next) {
            next += 1;
            let near = Area::of_cell(place).grown(2);
            for strip in near.strips() {
                let shift = near.left - strip_origin(strip);
                let rows = &mut self.words_mut()[strip * STRIDE + near.top as usize..][..5];
                // The five rows are gathered in one word, with a byte for each.
                let mut found = 0;
                for (row, word) in rows.iter_mut().enumerate() {
                    found |= (*word >> shift & 0b11111) << (8 * row);
                    *word &= !(0b11111 << shift);
                }
                let place = |bit| (near.left + bit as i32 % 8, near.top + bit as i32 / 8);
                for bit in set_bits(found) {
                    cluster.push(place(bit));
                }
            }
        }
    }
}
