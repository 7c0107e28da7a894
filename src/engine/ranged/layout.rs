//! Says which tiles lie under a stretch of cells, across a board's edges too.

use std::ops::Range;

use crate::rule::{Board, Edges};

/// Long rows stream through the cache best, and this many bits fill the widest vector.
pub(super) const TILE_WIDTH: usize = 512;

/// A tile's column and row among tiles.
pub(super) type TileKey = (i64, i64);

/// A rectangle within a tile.
#[derive(Clone)]
pub(super) struct Area {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
}

impl Area {
    pub(super) fn cells(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub(super) fn include(&mut self, other: &Area) {
        let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        self.columns = hull(&self.columns, &other.columns);
        self.rows = hull(&self.rows, &other.rows);
    }
}

/// The part of a stretch that lies in one tile.
#[derive(Clone)]
struct Segment {
    /// The segment's distance from the start of the stretch.
    offset: usize,
    tile: i64,
    within: Range<usize>,
}

/// The part of a window that lies in one tile.
pub(super) struct Piece {
    /// The piece's column and row in the window.
    pub(super) place: (usize, usize),
    pub(super) key: TileKey,
    pub(super) area: Area,
}

/// The shape of the tiles and of the board. Cells are counted from the board's top-left cell.
pub(super) struct Layout {
    /// The number of rows in a tile.
    pub(super) height: usize,
    pub(super) board: Option<Board>,
}

impl Layout {
    pub(super) fn tile_cells(&self) -> usize {
        TILE_WIDTH * self.height
    }

    /// Lists the pieces of an area with a margin around it. On a small torus a cell may be in
    /// several.
    pub(super) fn around(&self, key: TileKey, area: &Area, margin: (i64, i64)) -> Vec<Piece> {
        let lengths = self.board.map(|board| (board.width(), board.height()));
        let across = self.segments(
            TILE_WIDTH,
            key.0,
            &area.columns,
            margin.0,
            lengths.map(|it| it.0),
        );
        let down = self.segments(
            self.height,
            key.1,
            &area.rows,
            margin.1,
            lengths.map(|it| it.1),
        );
        let piece = |x: &Segment, y: &Segment| Piece {
            place: (x.offset, y.offset),
            key: (x.tile, y.tile),
            area: Area {
                columns: x.within.clone(),
                rows: y.within.clone(),
            },
        };
        down.iter()
            .flat_map(|y| across.iter().map(move |x| piece(x, y)))
            .collect()
    }

    fn segments(
        &self,
        side: usize,
        tile: i64,
        within: &Range<usize>,
        margin: i64,
        board_length: Option<u64>,
    ) -> Vec<Segment> {
        let side = side as i64;
        let start = tile * side + within.start as i64 - margin;
        let (mut at, mut end) = (start, tile * side + within.end as i64 + margin);
        let length = board_length.map(|length| length as i64);
        if let Some(length) = length
            && self.board.is_some_and(|board| board.edges() == Edges::Dead)
        {
            at = at.max(0);
            end = end.min(length);
        }
        let mut segments = Vec::new();
        while at < end {
            let cell = length.map_or(at, |length| at.rem_euclid(length));
            let first = cell.rem_euclid(side);
            let to_edge = length.map_or(i64::MAX, |length| length - cell);
            let count = (end - at).min(side - first).min(to_edge);
            segments.push(Segment {
                offset: (at - start) as usize,
                tile: cell.div_euclid(side),
                within: first as usize..(first + count) as usize,
            });
            at += count;
        }
        segments
    }
}
