//! Keeps the tiles that exist, and the links between neighbours.

use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashMap;

use super::layout::{DIRECTIONS, Seam, TileKey};
use crate::engine::kernel::Square;
use crate::rule::Board;

pub(super) type TileId = u32;

/// A tile that is always blank and never visited. It stands in for every missing neighbour.
pub(super) const NO_TILE: TileId = 0;

/// A square for each bit plane, blank outside the tile's own cells.
pub(super) type Planes = Box<[Square]>;

#[derive(Default)]
pub(super) struct Tile {
    pub(super) key: TileKey,
    pub(super) neighbours: [TileId; 8],
    pub(super) seam: Option<Box<Seam>>,
    /// A bit for each direction in which there is a neighbour.
    pub(super) linked: u8,
    /// Whether the last pattern that was handed back or loaded may have cells in this tile.
    pub(super) is_published: bool,
}

/// A tile exists wherever there are live cells or there could be some after the next visit.
/// The five vectors are indexed by [`TileId`]; they are apart so that each pass reads only its own.
pub(super) struct Grid {
    pub(super) tiles: Vec<Tile>,
    pub(super) cells: Vec<Planes>,
    pub(super) awake: Vec<AtomicBool>,
    /// Whether each tile has changed since the last pattern was handed back.
    pub(super) dirty: Vec<bool>,
    /// Whether the fleet has been told of each tile, so that its ships will land before they reach
    /// it.
    pub(super) is_obstacle: Vec<bool>,
    /// The keys of published tiles that have since been dropped.
    pub(super) dropped_keys: Vec<TileKey>,
    ids: FxHashMap<TileKey, TileId>,
    pub(super) board: Option<Board>,
    planes: usize,
}

impl Grid {
    pub(super) fn new(board: Option<Board>, planes: usize) -> Self {
        Self {
            tiles: vec![Tile::default()],
            cells: vec![vec![Square::BLANK; planes].into()],
            awake: vec![AtomicBool::new(false)],
            dirty: vec![false],
            is_obstacle: vec![false],
            dropped_keys: Vec::new(),
            ids: FxHashMap::default(),
            board,
            planes,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn blank_planes(&self) -> Planes {
        self.cells[NO_TILE as usize].clone()
    }

    /// Returns the bytes of a tile's cells, of the spare copy that a visit writes to, and of its
    /// records.
    pub(super) fn bytes_per_tile(&self) -> usize {
        2 * (self.planes * size_of::<Square>() + 64) + size_of::<Tile>() + 80
    }

    #[inline]
    pub(super) fn find(&self, key: TileKey) -> TileId {
        self.ids.get(&key).copied().unwrap_or(NO_TILE)
    }

    /// Wakes the tile, and makes it first if need be.
    pub(super) fn wake(&mut self, key: TileKey) -> TileId {
        let id = match self.find(key) {
            NO_TILE => {
                let seam = self.board.and_then(|board| Seam::of(key, &board));
                self.insert(
                    Tile {
                        key,
                        seam,
                        ..Tile::default()
                    },
                    self.blank_planes(),
                )
            }
            id => id,
        };
        *self.awake[id as usize].get_mut() = true;
        id
    }

    pub(super) fn wake_all(&mut self) {
        self.awake
            .iter_mut()
            .for_each(|flag| *flag.get_mut() = true);
    }

    /// Wakes, or makes, the tiles that see this tile's cells and are not linked to it. `directions`
    /// has a bit for each side on which to do so.
    pub(super) fn wake_unlinked(&mut self, id: TileId, directions: u8) {
        let tile = &mut self.tiles[id as usize];
        if let Some(seam) = tile.seam.take() {
            // The tile is among its own sources. It already exists, so it is not made anew while
            // its seam is out.
            for &key in &seam.sources {
                self.wake(key);
            }
            self.tiles[id as usize].seam = Some(seam);
            return;
        }
        let (x, y) = tile.key;
        for direction in crate::pattern::set_bits((directions & !tile.linked).into()) {
            self.wake((x + DIRECTIONS[direction].0, y + DIRECTIONS[direction].1));
        }
    }

    fn insert(&mut self, mut tile: Tile, cells: Planes) -> TileId {
        let id = self.len() as TileId;
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let other = self.find((tile.key.0 + dx, tile.key.1 + dy));
            if other != NO_TILE {
                tile.link(direction, other);
                self.tiles[other as usize].link(7 - direction, id);
            }
        }
        self.ids.insert(tile.key, id);
        self.tiles.push(tile);
        self.cells.push(cells);
        self.awake.push(AtomicBool::new(false));
        self.dirty.push(false);
        self.is_obstacle.push(false);
        id
    }

    /// Drops the tiles that neither hold nor border on live cells, and puts the rest in reading
    /// order, so that tiles visited one after another share their neighbours in the cache.
    pub(super) fn sweep(&mut self) {
        let mut is_needed = vec![false; self.len()];
        for (id, tile) in self
            .tiles
            .iter()
            .enumerate()
            .filter(|(id, _)| self.cells[*id][0] != Square::BLANK)
        {
            let across_seam = tile
                .seam
                .iter()
                .flat_map(|seam| &seam.sources)
                .map(|&key| self.find(key));
            for other in tile
                .neighbours
                .into_iter()
                .chain(across_seam)
                .chain([id as TileId])
            {
                is_needed[other as usize] = true;
            }
        }
        let mut old = std::mem::replace(self, Self::new(self.board, self.planes));
        let (mut kept, dropped): (Vec<usize>, Vec<usize>) =
            (1..old.len()).partition(|&id| is_needed[id]);
        self.dropped_keys = std::mem::take(&mut old.dropped_keys);
        self.dropped_keys.extend(
            dropped
                .iter()
                .map(|&id| &old.tiles[id])
                .filter(|tile| tile.is_published)
                .map(|tile| tile.key),
        );
        kept.sort_unstable_by_key(|&id| (old.tiles[id].key.1, old.tiles[id].key.0));
        self.ids.reserve(kept.len());
        for id in kept {
            let tile = Tile {
                neighbours: [NO_TILE; 8],
                linked: 0,
                ..std::mem::take(&mut old.tiles[id])
            };
            let new_id = self.insert(tile, std::mem::take(&mut old.cells[id])) as usize;
            self.awake[new_id] = std::mem::take(&mut old.awake[id]);
            self.dirty[new_id] = old.dirty[id];
            self.is_obstacle[new_id] = old.is_obstacle[id];
        }
    }
}

impl Tile {
    fn link(&mut self, direction: usize, other: TileId) {
        self.neighbours[direction] = other;
        self.linked |= 1 << direction;
    }
}
