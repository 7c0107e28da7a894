//! Says where a tile's cells lie: in its own square, among leaves, and across a board's edges.

use crate::engine::kernel::Square;
use crate::pattern::{Plane, low_bits};
use crate::rule::{Board, Edges};

/// The number of generations in one visit, and so the width of the margin borrowed from the
/// neighbours. Six covers periods 1, 2, 3 and 6, which lets nearly all ash sleep.
pub(super) const MARGIN: usize = 6;
/// A tile's own cells are the middle of its square.
pub(in crate::engine) const SIDE: usize = 64 - 2 * MARGIN;
/// On the plane, the cell 0, 0 lies this far inside its tile. Small patterns are centred on that
/// cell or start at it, and would otherwise keep four tiles awake.
pub(super) const INSET: i64 = 20;
pub(super) const OWN_COLUMNS: u64 = low_bits(SIDE) << MARGIN;
pub(super) const OWN: Square = Square::mask(OWN_COLUMNS, MARGIN, MARGIN + SIDE);

/// Returns the generations in a stride. Over a mirrored join, cells must be fetched anew in every
/// generation.
pub(in crate::engine) fn full_stride(board: Option<Board>) -> usize {
    if board.is_some_and(|board| board.is_twisted()) {
        1
    } else {
        MARGIN
    }
}

/// A tile's column and row among tiles.
pub(super) type TileKey = (i64, i64);

/// The directions are in reading order, so that the opposite of direction `d` is `7 - d`.
pub(super) const DIRECTIONS: [(i64, i64); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// A rectangle to copy from one plane to another. Positions are column, then row.
#[derive(Clone, Copy)]
pub(super) struct Blit {
    from: [u8; 2],
    to: [u8; 2],
    size: [u8; 2],
}

impl Blit {
    pub(super) fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    #[inline(always)]
    fn rows(self, plane: &Plane) -> &[u64] {
        &plane[self.from[1].into()..][..self.size[1].into()]
    }

    pub(super) fn is_blank(self, source: &Plane) -> bool {
        self.rows(source).iter().fold(0, |any, row| any | row) >> self.from[0]
            & low_bits(self.size[0].into())
            == 0
    }

    #[inline(always)]
    pub(super) fn copy(self, source: &Plane, target: &mut Plane) {
        let columns = low_bits(self.size[0].into()) << self.to[0];
        for (target, source) in target[self.to[1].into()..]
            .iter_mut()
            .zip(self.rows(source))
        {
            *target = *target & !columns | source >> self.from[0] << self.to[0] & columns;
        }
    }
}

/// Lists the tiles under a 64x64 block whose top-left cell is given, each with the rectangle to
/// copy from the block to its square. Cells are counted from the top-left cell of tile 0, 0.
pub(super) fn tiles_under(left: i64, top: i64) -> impl Iterator<Item = (TileKey, Blit)> {
    let spans = |start: i64| {
        let side = SIDE as i64;
        (start.div_euclid(side)..=(start + 63).div_euclid(side)).map(move |tile| {
            let (first, end) = (start.max(tile * side), (start + 64).min((tile + 1) * side));
            (
                tile,
                (first - start) as u8,
                (first - tile * side) as u8 + MARGIN as u8,
                (end - first) as u8,
            )
        })
    };
    spans(top).flat_map(move |y| {
        spans(left).map(move |x| {
            (
                (x.0, y.0),
                Blit {
                    from: [x.1, y.1],
                    to: [x.2, y.2],
                    size: [x.3, y.3],
                },
            )
        })
    })
}

/// How to fill the square of a tile that reaches over a board's edge.
pub(super) struct Seam {
    pub(super) blits: Vec<(TileKey, Blit)>,
    /// The tiles that this one sees. Every join works both ways, so they are also those that see
    /// it.
    pub(super) sources: Vec<TileKey>,
    pub(super) on_board: Square,
    pub(super) has_dead_edge: bool,
}

impl Seam {
    /// Works out a tile's seam, or returns `None` if its whole square is on the board.
    pub(super) fn of((column, row): TileKey, board: &Board) -> Option<Box<Self>> {
        let (side, margin) = (SIDE as i64, MARGIN as i64);
        let (left, top) = (column * side - margin, row * side - margin);
        if board.holds(left, top) && board.holds(left + 63, top + 63) {
            return None;
        }
        let mut seam = Self {
            blits: Vec::new(),
            sources: Vec::new(),
            on_board: Square::BLANK,
            has_dead_edge: board.edges() == Edges::Dead,
        };
        for y in 0..64u8 {
            let mut strips: Vec<(TileKey, Blit)> = Vec::new();
            for x in 0..64u8 {
                let (at_x, at_y) = (left + i64::from(x), top + i64::from(y));
                seam.on_board.0[usize::from(y)] |= u64::from(board.holds(at_x, at_y)) << x;
                let Some((from_x, from_y)) = board.source(at_x, at_y) else {
                    continue;
                };
                let key = (from_x.div_euclid(side), from_y.div_euclid(side));
                let from = [from_x, from_y].map(|at| (at.rem_euclid(side) + margin) as u8);
                match strips.last_mut() {
                    Some((last, strip))
                        if *last == key
                            && [strip.from[0] + strip.size[0], strip.from[1]] == from
                            && strip.to[0] + strip.size[0] == x =>
                    {
                        strip.size[0] += 1
                    }
                    _ => strips.push((
                        key,
                        Blit {
                            from,
                            to: [x, y],
                            size: [1, 1],
                        },
                    )),
                }
            }
            strips
                .into_iter()
                .for_each(|(key, strip)| seam.add_strip(key, strip));
        }
        seam.sources = seam.blits.iter().map(|(key, _)| *key).collect();
        seam.sources.sort_unstable();
        seam.sources.dedup();
        Some(Box::new(seam))
    }

    /// Adds one row of cells, which joins the rectangle just above it if they line up.
    fn add_strip(&mut self, key: TileKey, strip: Blit) {
        let below = |[x, y]: [u8; 2], blit: &Blit| [x, y + blit.size[1]];
        let above = self.blits.iter_mut().rev().take(64).find(|(source, blit)| {
            *source == key
                && blit.size[0] == strip.size[0]
                && below(blit.from, blit) == strip.from
                && below(blit.to, blit) == strip.to
        });
        match above {
            Some((_, blit)) => blit.size[1] += 1,
            None => self.blits.push((key, strip)),
        }
    }
}
