//! Defines what the engine asks of a way of counting, and what it passes to one.

use rustc_hash::FxHashMap;

use super::layout::{Area, Layout, Piece, TileKey};
use crate::engine::Limits;
use crate::engine::kernel::InstructionSet;
use crate::pattern::Cells;

/// A leaf of a pattern is this many cells wide.
pub(super) const LEAF: usize = 64;

/// The cells of a tile, row by row.
pub(super) type Tile<W> = Box<[W]>;

/// A rule, made ready to run on tiles of its own kind.
pub(super) trait Counter: Send + Sync + 'static {
    type Word: Copy + Default + PartialEq + Send + Sync;
    /// One thread's working memory.
    type Scratch: Default;
    const CELLS_PER_WORD: usize;

    /// Fills in a row of a leaf.
    fn write_row(cells: &Cells, y: usize, words: &mut [Self::Word]);
    fn read_leaf<'a>(row: impl Fn(usize) -> &'a [Self::Word]) -> Cells;

    /// Advances the visit's area in a copy of its tile. It gives the part of the area that has to
    /// be looked at again, if any. It may leave the copy half done once the limits are passed.
    fn advance(
        &self,
        visit: &Visit<Self::Word>,
        tile: &mut [Self::Word],
        scratch: &mut Self::Scratch,
    ) -> Option<Area>;
}

/// One generation for the due area of one tile.
pub(super) struct Visit<'a, W> {
    pub(super) layout: &'a Layout,
    pub(super) tiles: &'a FxHashMap<TileKey, Tile<W>>,
    pub(super) key: TileKey,
    pub(super) area: &'a Area,
    pub(super) odd_generation: bool,
    /// Whether x + y is odd at the tile's first cell.
    pub(super) odd_corner: bool,
    pub(super) instructions: InstructionSet,
    pub(super) limits: &'a Limits,
}

impl<W> Visit<'_, W> {
    /// Lists the pieces of an area and its margin that are not blank, each with the tile that it
    /// lies in.
    pub(super) fn pieces(
        &self,
        area: &Area,
        margin: (i64, i64),
    ) -> impl Iterator<Item = (Piece, &[W])> {
        let pieces = self.layout.around(self.key, area, margin).into_iter();
        pieces.filter_map(|piece| {
            let tile = self.tiles.get(&piece.key)?;
            Some((piece, &**tile))
        })
    }
}
