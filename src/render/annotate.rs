//! Draws what a teacher adds to a picture: rulers, and signs that explain the next generation.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;

/// The least side in pixels of a cell that has room for a digit in a ring.
pub(super) const SMALLEST_EXPLAINED_CELL: usize = 14;

/// The shapes of `0` to `9` and `-`, each five pixels wide and seven high.
const GLYPHS: [[u8; 7]; 11] = [
    [0x0e, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0e],
    [0x04, 0x0c, 0x04, 0x04, 0x04, 0x04, 0x0e],
    [0x0e, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1f],
    [0x1e, 0x01, 0x01, 0x0e, 0x01, 0x01, 0x1e],
    [0x02, 0x06, 0x0a, 0x12, 0x1f, 0x02, 0x02],
    [0x1f, 0x10, 0x1e, 0x01, 0x01, 0x11, 0x0e],
    [0x06, 0x08, 0x10, 0x1e, 0x11, 0x11, 0x0e],
    [0x1f, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08],
    [0x0e, 0x11, 0x11, 0x0e, 0x11, 0x11, 0x0e],
    [0x0e, 0x11, 0x11, 0x0f, 0x01, 0x02, 0x0c],
    [0x00, 0x00, 0x00, 0x0e, 0x00, 0x00, 0x00],
];
const GLYPH_HEIGHT: usize = 7;
/// The width of a glyph, including the gap after it.
const GLYPH_WIDTH: usize = 6;

/// The palette indices in which annotations are drawn. The background is index 0.
#[derive(Clone, Copy)]
pub(super) struct Inks {
    pub(super) text: u8,
    pub(super) birth: u8,
    pub(super) death: u8,
}

/// The entries of the palette that rulers and signs take over. They lie just below the entry for
/// grid lines.
pub(super) const INKS: Inks = Inks {
    text: 252,
    birth: 253,
    death: 254,
};

/// The entries that labels take over, from the faintest edge of a letter to full ink.
pub(super) const LABEL_INKS: [u8; 4] = [248, 249, 250, 251];

/// A picture as palette indices, row by row.
pub(super) struct Image {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<u8>,
}

fn text_size(text: &str, scale: usize) -> [usize; 2] {
    [(text.len() * GLYPH_WIDTH - 1) * scale, GLYPH_HEIGHT * scale]
}

impl Image {
    /// Paints the pixels of a box for which `is_inked` holds. That function is given x and y
    /// counted from the box's corner.
    fn paint(
        &mut self,
        corner: [usize; 2],
        size: [usize; 2],
        ink: u8,
        is_inked: impl Fn(usize, usize) -> bool,
    ) {
        for y in 0..size[1].min(self.size[1].saturating_sub(corner[1])) {
            for x in 0..size[0].min(self.size[0].saturating_sub(corner[0])) {
                if is_inked(x, y) {
                    self.pixels[(corner[1] + y) * self.size[0] + corner[0] + x] = ink;
                }
            }
        }
    }

    fn write_number(&mut self, text: &str, centre: [usize; 2], scale: usize, ink: u8) {
        let size = text_size(text, scale);
        let corner = [0, 1].map(|axis| centre[axis].saturating_sub(size[axis] / 2));
        self.paint(corner, size, ink, |x, y| {
            let (place, column) = (x / scale / GLYPH_WIDTH, x / scale % GLYPH_WIDTH);
            let digit = char::from(text.as_bytes()[place])
                .to_digit(10)
                .unwrap_or(10);
            GLYPHS[digit as usize][y / scale] << column & 0x10 != 0
        });
    }

    /// Writes in each cell of the region its number of neighbours. As in the window, a birth has a
    /// ring and a death has cut corners, so that they can be told apart without colour.
    pub(super) fn explain(&mut self, now: &Snapshot, next: &Snapshot, region: &Rect, side: usize) {
        let rule = now.rule();
        let is_alive = |snapshot: &Snapshot, cell: &Point| {
            let cell = rule
                .board()
                .map_or(Some(cell.clone()), |board| board.resolve(cell));
            cell.is_some_and(|cell| snapshot.pattern().state(&cell) == 1)
        };
        let scale = (side / 14).max(1);
        let [columns, rows] = self.size.map(|pixels| pixels / side);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let cell = region.top_left() + &Point::new(x, y);
            if rule
                .board()
                .is_some_and(|board| !board.rect().contains(&cell))
            {
                continue;
            }
            let around = rule
                .neighbourhood()
                .offsets()
                .map(|(dx, dy)| &cell + &Point::new(dx, dy));
            let neighbours = around.filter(|other| is_alive(now, other)).count();
            // The cell's first row and column of pixels are the grid line, and are skipped.
            let (corner, inner) = ([x * side + 1, y * side + 1], side - 1);
            let from_centre = |at: usize| (at as f32 + 0.5) / inner as f32 - 0.5;
            let ink = match (is_alive(now, &cell), is_alive(next, &cell)) {
                (false, false) if neighbours == 0 => continue,
                (false, false) => INKS.text,
                (false, true) => {
                    let is_ring =
                        |x, y| (0.39..0.47).contains(&from_centre(x).hypot(from_centre(y)));
                    self.paint(corner, [inner; 2], INKS.birth, is_ring);
                    INKS.birth
                }
                (true, true) => 0,
                (true, false) => {
                    let is_corner = |x, y| from_centre(x).abs() + from_centre(y).abs() > 0.7;
                    self.paint(corner, [inner; 2], INKS.death, |_, _| true);
                    self.paint(corner, [inner; 2], 0, is_corner);
                    0
                }
            };
            self.write_number(
                &neighbours.to_string(),
                corner.map(|at| at + inner / 2),
                scale,
                ink,
            );
        }
    }

    /// Returns a larger image, with the columns' numbers above and the rows' at the left. `numbers`
    /// holds the numbers of the cells shown, each of which takes `side` pixels. Where there is no
    /// room for every number, only round ones are written.
    pub(super) fn with_rulers(&self, numbers: &Rect, side: f64) -> Self {
        const GAP: usize = 6;
        let scale = if (10.0..26.0).contains(&side) { 1 } else { 2 };
        let (first, last) = (numbers.top_left(), numbers.bottom_right());
        let widest = |ends: [&BigInt; 2]| {
            let widths = ends.map(|number| text_size(&label(number), scale)[0]);
            widths[0].max(widths[1])
        };
        let (column_width, row_width) = (widest([&first.x, &last.x]), widest([&first.y, &last.y]));
        let margins = [row_width + 2 * GAP, GLYPH_HEIGHT * scale + 2 * GAP];
        // The last column's number may stick out.
        let size = [
            self.size[0] + margins[0] + column_width / 2,
            self.size[1] + margins[1] + GAP,
        ];
        let mut ruled = Self {
            size,
            pixels: vec![0; size[0] * size[1]],
        };
        for (y, row) in self.pixels.chunks(self.size[0]).enumerate() {
            ruled.pixels[(y + margins[1]) * size[0] + margins[0]..][..row.len()]
                .copy_from_slice(row);
        }
        let axes = [
            (&first.x, &last.x, column_width),
            (&first.y, &last.y, GLYPH_HEIGHT * scale),
        ];
        for (axis, (first, last, room)) in axes.into_iter().enumerate() {
            let step = round_step((room + room / 3) as f64 / side);
            let mut number = num_integer::Integer::next_multiple_of(first, &step);
            while number <= *last {
                let cells = (&number - first).to_f64().unwrap_or(0.0);
                let mut centre = margins.map(|margin| margin / 2);
                centre[axis] = margins[axis] + ((cells + 0.5) * side) as usize + 1;
                ruled.write_number(&label(&number), centre, scale, INKS.text);
                number += &step;
            }
        }
        ruled
    }
}

/// Returns a ruler's text for a number. A very long number keeps only its last digits, which are
/// what tells the lines apart.
fn label(number: &BigInt) -> String {
    const MAX_LENGTH: usize = 16;
    let text = number.to_string();
    text[text.len().saturating_sub(MAX_LENGTH)..].to_owned()
}

/// Returns the least of 1, 5, 10, 50 and so on that is at least `cells`.
fn round_step(cells: f64) -> BigInt {
    let mut step = BigInt::from(1);
    for factor in [5, 2].into_iter().cycle() {
        if step.to_f64().is_none_or(|step| step >= cells) {
            break;
        }
        step *= factor;
    }
    step
}
