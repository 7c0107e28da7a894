//! Draws the visible cells as one small image.
//!
//! A texel stands for one cell or, zoomed out, for a square of `2^k` cells a side. The tree is
//! walked only down to *blocks*: leaves while a texel is under 8 cells, and beyond that the nodes
//! whose own 8x8 thumbnails are at the right scale. So the work follows the texels, whatever the
//! population.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::palette::{Palette, Rgb, Shading, Theme};
use crate::geometry::{Point, Rect};
use crate::pattern::{CENTRE_Y, Cells, LEAF_LEVEL, Node, Pattern, Snapshot, set_bits};
use crate::rule::Rule;

/// Colouring by age or trails redraws earlier patterns. This is the most texels, over all of them,
/// that one frame may draw.
const MAX_EARLIER_TEXELS: usize = 3 << 20;

/// What a cell's colour shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// The colour shows the cell's state.
    #[default]
    Plain,
    /// The colour shows how long the cell has been alive.
    Age,
    /// The colour shows whether the cell is alive, or how lately it was.
    Trails,
}

/// These tables map eight cells of a row, one bit each, to the amounts that those cells add to
/// their texels' values. An entry holds one byte for each texel. The three tables are for texels of
/// 1, 2 and 4 cells a side.
static SPREAD: LazyLock<[[u64; 256]; 3]> = LazyLock::new(|| {
    [(0, 1), (1, 63), (2, 15)].map(|(shift, weight): (usize, u64)| {
        std::array::from_fn(|byte| {
            set_bits(byte as u64)
                .map(|bit| weight << (8 * (bit >> shift)))
                .sum()
        })
    })
});

/// A reusable image of part of the grid.
#[derive(Default)]
pub struct Raster {
    pub(super) values: Vec<u8>,
    earlier: Vec<u8>,
    size: [usize; 2],
    top_left: Point,
    /// A texel is two to this power cells wide.
    shift: u32,
    pub(super) shading: Shading,
    rule: Rule,
}

impl Raster {
    /// Draws at least the cells of `visible`, for a screen on which a cell takes `2^zoom` pixels.
    /// Texels are never smaller than pixels, so a lone cell never vanishes.
    ///
    /// # Panics
    /// If `visible` at that zoom is more than 65,536 pixels wide or high.
    pub fn draw(&mut self, snapshot: &Snapshot, visible: &Rect, zoom: f64) {
        self.shift = (-zoom).ceil().max(0.0) as u32;
        self.rule = snapshot.rule().clone();
        // Texels show states when each is one cell. If the rule has its own colours, they also show
        // states when they are 2 or 4 cells wide. Wider texels come from thumbnails, which hold
        // only density.
        let shows_states = self.shift == 0 || (self.shift < 3 && self.rule.looks().is_some());
        self.shading = if shows_states {
            Shading::States
        } else {
            Shading::Density
        };
        let level = self.block_level();
        let block_of = |cell: &Point| Point::new(&cell.x >> level, (&cell.y - CENTRE_Y) >> level);
        let blocks = Rect::spanning(
            &block_of(visible.top_left()),
            &block_of(visible.bottom_right()),
        );
        let texels = |blocks: BigInt| {
            blocks
                .to_usize()
                .map(|blocks| blocks << (level - self.shift))
                .filter(|&texels| texels <= 1 << 17)
        };
        self.size = [blocks.width(), blocks.height()]
            .map(|side| texels(side).expect("the view fits a screen"));
        self.top_left = Point::new(
            &blocks.top_left().x << level,
            (&blocks.top_left().y << level) + CENTRE_Y,
        );
        let mut values = std::mem::take(&mut self.values);
        self.fill(snapshot.pattern(), &mut values);
        self.values = values;
    }

    /// Recolours what was just drawn, using the patterns that came before it, latest first. It does
    /// nothing under a rule with more than two states, where the colours already show the states.
    pub fn colour<'a>(&mut self, colouring: Colouring, earlier: impl Iterator<Item = &'a Pattern>) {
        const OLDEST: usize = 12;
        if colouring == Colouring::Plain || self.rule.states() > 2 {
            return;
        }
        let depth = (MAX_EARLIER_TEXELS / self.values.len().max(1)).clamp(2, OLDEST);
        self.values
            .iter_mut()
            .for_each(|value| *value = (*value).min(1));
        let mut before = std::mem::take(&mut self.earlier);
        for (age, pattern) in (1..).zip(earlier.take(depth)) {
            self.fill(pattern, &mut before);
            let growing = if colouring == Colouring::Age { age } else { 0 };
            for (value, &was) in self.values.iter_mut().zip(&before) {
                *value = if *value == growing && was != 0 {
                    age + 1
                } else {
                    *value
                };
            }
        }
        self.earlier = before;
        let oldest = depth as u8 + 1;
        self.shading = if colouring == Colouring::Age {
            Shading::Age { oldest }
        } else {
            Shading::Trails { oldest }
        };
    }

    /// Returns whether anything was drawn for those cells.
    pub fn shows_any(&self, cells: &Rect) -> bool {
        let Some(cells) = cells
            .intersection(&self.covered())
            .filter(|_| !self.values.is_empty())
        else {
            return false;
        };
        let texel = |cell: &Point| {
            [&cell.x - &self.top_left.x, &cell.y - &self.top_left.y]
                .map(|cells| (cells >> self.shift).to_usize().unwrap_or(0))
        };
        let (first, last) = (texel(cells.top_left()), texel(cells.bottom_right()));
        (first[1]..=last[1]).any(|row| {
            self.values[row * self.size[0]..][first[0]..=last[0]]
                .iter()
                .fold(0, |any, value| any | value)
                != 0
        })
    }

    /// Returns the width and height in texels.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Returns the value of each texel, row by row. It is the cell's state if a texel is one cell
    /// and the image has not been recoloured.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// Returns the cells that the image covers.
    pub fn covered(&self) -> Rect {
        let [width, height] = self
            .size
            .map(|texels| BigInt::from(texels.max(1)) << self.shift);
        Rect::spanning(
            &self.top_left,
            &(&self.top_left + &Point::new(width - 1, height - 1)),
        )
    }

    /// Fills `pixels` with the image, row by row. `pixel` turns a colour into the caller's type,
    /// and is given `None` for empty space.
    pub fn write_pixels<P: Copy>(
        &self,
        theme: Theme,
        pixel: impl Fn(Option<Rgb>) -> P,
        pixels: &mut [P],
    ) {
        let mut palette = Palette::of(&self.rule, theme)
            .shades(self.shading)
            .map(Some)
            .map(&pixel);
        palette[0] = pixel(None);
        pixels
            .iter_mut()
            .zip(&self.values)
            .for_each(|(pixel, &value)| *pixel = palette[usize::from(value)]);
    }

    fn block_level(&self) -> u32 {
        LEAF_LEVEL.max(self.shift + 3)
    }

    fn fill(&self, pattern: &Pattern, values: &mut Vec<u8>) {
        values.clear();
        values.resize(self.size[0] * self.size[1], 0);
        // Four nodes, each at least as large as the image, are sure to cover it.
        let level = self.shift + self.size[0].max(self.size[1]).next_power_of_two().ilog2();
        let corner = Point::new(self.top_left.x.clone(), &self.top_left.y - CENTRE_Y);
        let first = Point::new(&corner.x >> level, &corner.y >> level);
        let root_level = pattern.level().max(level + 1);
        let root = pattern.root_at(root_level);
        for at in 0..4 {
            let index = &first + &Point::new(at % 2, at / 2);
            let texel = |index: &BigInt, corner: &BigInt| {
                (((index << level) - corner) >> self.shift)
                    .to_i64()
                    .unwrap_or(0)
            };
            let place = [texel(&index.x, &corner.x), texel(&index.y, &corner.y)];
            self.walk(
                descendant(&root, root_level - level, &index),
                level,
                place,
                values,
            );
        }
    }

    fn walk(&self, node: &Node, level: u32, [x, y]: [i64; 2], values: &mut [u8]) {
        let side = 1 << (level - self.shift);
        if node.is_empty()
            || x + side <= 0
            || y + side <= 0
            || x >= self.size[0] as i64
            || y >= self.size[1] as i64
        {
            return;
        } else if level > self.block_level() {
            for (at, quarter) in (0..).zip(node.quarters()) {
                self.walk(
                    quarter,
                    level - 1,
                    [x + at % 2 * side / 2, y + at / 2 * side / 2],
                    values,
                );
            }
            return;
        }
        let rows = values[y as usize * self.size[0] + x as usize..].chunks_mut(self.size[0]);
        match (node.as_leaf(), self.shift) {
            (Some(leaf), 0) if node.planes() > 1 => draw_states(leaf, rows),
            (Some(leaf), 0) => draw_bits::<1>(leaf, rows),
            (Some(leaf), 1 | 2) if self.shading == Shading::States => {
                self.draw_foremost(leaf, rows)
            }
            (Some(leaf), 1) => draw_bits::<2>(leaf, rows),
            (Some(leaf), 2) => draw_bits::<4>(leaf, rows),
            _ => node
                .thumbnail()
                .iter()
                .zip(rows)
                .for_each(|(shades, row)| row[..8].copy_from_slice(shades)),
        }
    }

    /// Gives each texel the state that matters most among its cells: a live one before a mark, and
    /// then the lowest, which in circuits is the signal.
    fn draw_foremost<'a>(&self, leaf: &Cells, rows: impl Iterator<Item = &'a mut [u8]>) {
        let rank = |state| (state == 0, !self.rule.is_alive(state), state);
        for (top, texels) in (0..64).step_by(1 << self.shift).zip(rows) {
            for y in top..top + (1 << self.shift) {
                let states = leaf.state_row(y);
                for x in set_bits(leaf.plane(0)[y]) {
                    let texel = &mut texels[x >> self.shift];
                    if *texel != states[x] && rank(states[x]) < rank(*texel) {
                        *texel = states[x];
                    }
                }
            }
        }
    }
}

/// Returns the node `depth` levels down, given its column and row from the root's centre.
fn descendant<'a>(root: &'a Node, depth: u32, index: &Point) -> &'a Node {
    let half = BigInt::from(1) << (depth - 1);
    let (x, y) = (&index.x + &half, &index.y + half);
    if [&x, &y]
        .iter()
        .any(|at| at.is_negative() || at.bits() > depth.into())
    {
        return &Node::Empty;
    }
    (0..depth).rev().fold(root, |node, bit| {
        &node.quarters()[usize::from(x.bit(bit.into())) + 2 * usize::from(y.bit(bit.into()))]
    })
}

fn draw_bits<'a, const SIDE: usize>(leaf: &Cells, rows: impl Iterator<Item = &'a mut [u8]>) {
    let spread = &SPREAD[SIDE.ilog2() as usize];
    for (words, row) in leaf.plane(0).chunks_exact(SIDE).zip(rows) {
        for (byte, texels) in row[..64 / SIDE].chunks_exact_mut(8 / SIDE).enumerate() {
            let sums: u64 = words
                .iter()
                .map(|word| spread[usize::from((word >> (8 * byte)) as u8)])
                .sum();
            texels.copy_from_slice(&sums.to_le_bytes()[..8 / SIDE]);
        }
    }
}

fn draw_states<'a>(leaf: &Cells, rows: impl Iterator<Item = &'a mut [u8]>) {
    for (y, row) in (0..64).zip(rows) {
        row[..64].copy_from_slice(&leaf.state_row(y));
    }
}
