//! Scales a region of the grid to whole pixels, with lines between large cells.

use num_traits::ToPrimitive;

use super::Raster;
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;
use crate::rule::Rule;

/// Grid lines are drawn only between cells of at least this many pixels. They would hide too much
/// of smaller cells.
const MIN_LINED_CELL_PIXELS: usize = 6;

pub(super) struct PixelLayout {
    pub(super) region: Rect,
    /// The side of a texel in pixels. It is 1 when zoomed out.
    pub(super) magnification: usize,
    /// A texel is two to this power cells wide. It is 0 when zoomed in.
    pub(super) shift: u32,
    pub(super) size: [usize; 2],
    pub(super) raster: Raster,
    /// The highest entry of the palette that cells may use. Labels, rulers and signs take the rest.
    pub(super) highest: u8,
}

impl PixelLayout {
    /// Chooses a scale at which the longer side is about `usual` pixels. It may grow to `most` in
    /// order to keep a pixel for each cell.
    pub(super) fn new(region: Rect, usual: f64, most: f64, largest_cell: f64) -> Self {
        let longest = region
            .width()
            .max(region.height())
            .to_f64()
            .unwrap_or(f64::MAX);
        let magnification = (usual / longest)
            .max((most / longest).min(4.0))
            .clamp(1.0, largest_cell) as usize;
        let shift = (longest / most).log2().ceil().max(0.0) as u32;
        let edge = usize::from(magnification >= MIN_LINED_CELL_PIXELS || shift > 0);
        let size = [region.width(), region.height()].map(|cells| {
            ((cells - 1u8) >> shift)
                .to_usize()
                .map_or(1, |last| (last + 1) * magnification + edge)
        });
        Self {
            region,
            magnification,
            shift,
            size,
            raster: Raster::default(),
            highest: u8::MAX,
        }
    }

    /// Returns the palette's entry for grid lines, if there are lines and the states leave an entry
    /// free. Otherwise the background shows between the cells.
    pub(super) fn line_index(&self, rule: &Rule) -> Option<u8> {
        (self.magnification >= MIN_LINED_CELL_PIXELS && rule.states() < 256).then_some(u8::MAX)
    }

    /// Returns the picture as palette indices, row by row, with the view moved by `drift` cells.
    pub(super) fn draw(&mut self, snapshot: &Snapshot, drift: [f64; 2]) -> Vec<u8> {
        let pixels = drift.map(|cells| (cells * self.magnification as f64).round() as i64);
        let [dx, dy] = pixels.map(|pixels| pixels.div_euclid(self.magnification as i64));
        let view = self.region.translated(&Point::new(dx, dy));
        self.raster
            .draw(snapshot, &view.grown(2), -f64::from(self.shift));
        let corner = view.top_left() - self.raster.covered().top_left();
        let [columns, rows] = [(corner.x, 0), (corner.y, 1)].map(|(cells, axis)| {
            let start = (cells >> self.shift).to_usize().unwrap_or(0) * self.magnification
                + pixels[axis].rem_euclid(self.magnification as i64) as usize;
            let texel = |pixel: usize| {
                (self.magnification < MIN_LINED_CELL_PIXELS
                    || !pixel.is_multiple_of(self.magnification))
                .then_some(pixel / self.magnification)
            };
            (start..start + self.size[axis])
                .map(texel)
                .collect::<Vec<_>>()
        });
        let [width, height] = self.raster.size();
        let line = self.line_index(snapshot.rule()).unwrap_or(0);
        let value = |column: Option<usize>, row: Option<usize>| match column.zip(row) {
            None => line,
            Some((x, y)) if x < width && y < height => {
                self.raster.values[y * width + x].min(self.highest)
            }
            Some(_) => 0,
        };
        rows.iter()
            .flat_map(|&row| columns.iter().map(move |&column| value(column, row)))
            .collect()
    }
}
