//! A buffer for cells that are set one by one. Changing a pattern costs about as much for a
//! thousand cells as for one, so the cells wait here until something needs the whole pattern.

use petri::{Pattern, State};
use rustc_hash::FxHashMap;

/// The number of blocks that fills the buffer. It is large enough that applying the blocks is a
/// small part of the cost, and small enough that the memory limit is checked often, however far
/// apart the cells lie.
const MAX_BLOCKS: usize = 4096;

/// Eight rows of eight cells.
struct Block {
    /// A bit for each cell that has been set.
    written: u64,
    states: [State; 64],
}

#[derive(Default)]
pub struct PendingCells {
    blocks: FxHashMap<(i64, i64), Block>,
}

/// Returns the key of a cell's block, and the cell's index in that block.
fn locate(x: i64, y: i64) -> ((i64, i64), usize) {
    ((x >> 3, y >> 3), ((y & 7) * 8 + (x & 7)) as usize)
}

impl PendingCells {
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.blocks.len() >= MAX_BLOCKS
    }

    pub fn get(&self, x: i64, y: i64) -> Option<State> {
        let (key, at) = locate(x, y);
        let block = self.blocks.get(&key)?;
        (block.written >> at & 1 != 0).then(|| block.states[at])
    }

    pub fn set(&mut self, x: i64, y: i64, state: State) {
        let (key, at) = locate(x, y);
        let block = self.blocks.entry(key).or_insert(Block {
            written: 0,
            states: [0; 64],
        });
        block.written |= 1 << at;
        block.states[at] = state;
    }

    /// Returns the pattern with the buffered cells set in it, and empties the buffer.
    pub fn apply(&mut self, pattern: &Pattern) -> Pattern {
        let (mut live, mut erased) = (Vec::new(), Vec::new());
        for ((column, row), block) in std::mem::take(&mut self.blocks) {
            let mut left = block.written;
            while left != 0 {
                let at = i64::from(left.trailing_zeros());
                let (x, y) = (column * 8 + at % 8, row * 8 + at / 8);
                match block.states[at as usize] {
                    0 if pattern.state_at(x, y) == 0 => {}
                    0 => erased.push((x, y, 1)),
                    state => live.push((x, y, state)),
                }
                left &= left - 1;
            }
        }
        let live = Pattern::from_cells(live);
        if pattern.is_empty() {
            return live;
        }
        pattern.without(&Pattern::from_cells(erased)).union(&live)
    }
}
