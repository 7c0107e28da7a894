//! Says where each cell of a board lies among the words.

use std::ops::Range;

use crate::engine::kernel::Square;
use crate::pattern::low_bits;
use crate::rule::Board;

/// The cells at either end of a word that belong to the next column, and so the generations that
/// a column can run alone. Fewer would mean more fetching, and more would mean more columns.
pub(super) const MARGIN: usize = 4;
/// The cells of a word that are its own.
pub(super) const OWN: usize = 64 - 2 * MARGIN;
/// The depth of the halo, and so the generations that a slab can run alone.
pub(super) const HALO: usize = 16;
/// A slab should stay in a core's own cache.
const SLAB_BYTES: usize = 512 << 10;
/// Slabs with fewer rows would spend too much on their halos. The first limit applies when slabs
/// are cut to fit the cache, and the second when they are cut to give each thread one.
const LEAST_ROWS_FOR_CACHE: usize = 480;
const LEAST_ROWS_FOR_THREADS: usize = 96;

/// Some cells of one row that lie in one column.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) x: i64,
    pub(super) length: usize,
    /// The words from the start of a slab to the column. `bit` is the first cell's bit in its word.
    pub(super) column: usize,
    pub(super) bit: usize,
}

impl Piece {
    pub(super) fn mask(self) -> u64 {
        low_bits(self.length) << self.bit
    }
}

/// The words run slab by slab, then column by column, square by square and plane by plane. Cells
/// are counted from the board's top-left one, and words are those of the first plane.
pub(super) struct Layout {
    pub(super) board: Board,
    pub(super) width: i64,
    pub(super) height: i64,
    pub(super) halo: usize,
    pub(super) planes: usize,
    pub(super) slabs: usize,
    pub(super) columns: usize,
    /// For each row of a slab, its halo included, the word in a column.
    slab_rows: Vec<usize>,
    /// For each row of the board, the word in the first column of the slab that owns it.
    pub(super) rows: Vec<usize>,
}

impl Layout {
    pub(super) fn new(board: Board, planes: usize, lanes: usize, threads: usize) -> Self {
        let (width, height) = (board.width() as usize, board.height() as usize);
        let halo = halo_of(&board);
        let columns = (width + 2 * halo).div_ceil(OWN);
        let rows_in_cache = (SLAB_BYTES / (columns * planes * 8)).max(LEAST_ROWS_FOR_CACHE);
        let threads = threads.min(height / LEAST_ROWS_FOR_THREADS).max(1);
        let slabs = height.div_ceil(rows_in_cache).next_multiple_of(threads);
        let rows = (height.div_ceil(slabs) + 2 * halo).next_multiple_of(64);
        let rows_in_lane = rows / lanes;
        let word = |row: usize| {
            let interleaved = row % rows_in_lane * lanes + row / rows_in_lane;
            interleaved / 64 * 64 * planes + interleaved % 64
        };
        let own_rows = rows - 2 * halo;
        let mut layout = Self {
            board,
            width: width as i64,
            height: height as i64,
            halo,
            planes,
            slabs: height.div_ceil(own_rows),
            columns,
            slab_rows: (0..rows).map(word).collect(),
            rows: Vec::new(),
        };
        layout.rows = (0..height)
            .map(|y| y / own_rows * layout.slab_words() + layout.slab_rows[halo + y % own_rows])
            .collect();
        layout
    }

    pub(super) fn column_words(&self) -> usize {
        self.slab_rows.len() * self.planes
    }

    pub(super) fn slab_words(&self) -> usize {
        self.columns * self.column_words()
    }

    /// Returns the rows of the board that a slab owns. The last slab's may go past the board.
    pub(super) fn own_rows(&self, slab: usize) -> Range<i64> {
        let count = (self.slab_rows.len() - 2 * self.halo) as i64;
        slab as i64 * count..(slab as i64 + 1) * count
    }

    /// Returns where a row is in each column of a slab, if the slab or its halo has it.
    pub(super) fn row_in_slab(&self, slab: usize, y: i64) -> Option<usize> {
        let row = usize::try_from(y - self.own_rows(slab).start + self.halo as i64).ok()?;
        self.slab_rows.get(row).copied()
    }

    /// Returns the cells from `x` to the end of its column.
    pub(super) fn piece_from(&self, x: i64) -> Piece {
        let from_halo = (x + self.halo as i64) as usize;
        Piece {
            x,
            length: OWN - from_halo % OWN,
            column: from_halo / OWN * self.column_words(),
            bit: MARGIN + from_halo % OWN,
        }
    }

    pub(super) fn pieces(&self, mut span: Range<i64>) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            let mut piece = (!span.is_empty()).then(|| self.piece_from(span.start))?;
            piece.length = piece.length.min((span.end - span.start) as usize);
            span.start += piece.length as i64;
            Some(piece)
        })
    }

    /// Returns the bits of a column's words, margins included, that are on the board.
    pub(super) fn on_board(&self, column: usize) -> u64 {
        let left = (column * OWN) as i64 - (self.halo + MARGIN) as i64;
        let bits_before = |x: i64| ((1u128 << (x - left).clamp(0, 64)) - 1) as u64;
        bits_before(self.width) & !bits_before(0)
    }
}

/// Returns the depth of a board's halos. Over a mirrored join, cells must be fetched anew in every
/// generation.
pub(super) fn halo_of(board: &Board) -> usize {
    if board.is_twisted() { 1 } else { HALO }
}

#[inline(always)]
pub(super) fn word(squares: &[Square], at: usize) -> u64 {
    squares[at / 64].0[at % 64]
}

#[inline(always)]
pub(super) fn word_mut(squares: &mut [Square], at: usize) -> &mut u64 {
    &mut squares[at / 64].0[at % 64]
}
