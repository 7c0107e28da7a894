//! Pictures to keep: a PNG, or a GIF that loops.

use num_traits::ToPrimitive;

use super::animation::{Animation, Film};
use super::annotate::{Image, Inks, SMALLEST_EXPLAINED_CELL};
use super::{Palette, Raster, Theme};

use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;
use crate::rule::{Rule, RuleKind};

const MAX_CELL_PIXELS: f64 = 32.0;
const MIN_LINED_CELL_PIXELS: usize = 6;
const MAX_SIDE_PIXELS: f64 = 4096.0;
/// Entries of the palette that rulers and marks take over, just below the one for grid lines.
const INKS: Inks = Inks {
    text: 252,
    birth: 253,
    death: 254,
};

/// Why no picture was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// Running the pattern stopped early.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The encoder refused the image.
    #[error("the picture cannot be encoded: {0}")]
    Encoding(String),
    /// The cells would be too small to hold a number.
    #[error("there are too many cells to explain each; show fewer, or make the picture larger")]
    TooLargeToExplain,
    /// The rule does not go by live neighbours alone.
    #[error("only birth and survival rules can be explained")]
    CannotExplain,
}

fn encoding_error(error: impl std::error::Error) -> PictureError {
    PictureError::Encoding(error.to_string())
}

/// What to show in a picture. Its size is chosen so that the cells are legible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// The cells.
    pub snapshot: Snapshot,
    /// The part to show. With none, it is the board or all of the pattern.
    pub region: Option<Rect>,
    /// The colours.
    pub theme: Theme,
    /// For rulers: the cell in row 0 and column 0.
    #[doc(hidden)]
    pub numbered_from: Option<Point>,
    /// Whether each cell shows its neighbours and its fate.
    #[doc(hidden)]
    pub explains: bool,
    #[doc(hidden)]
    pub film: Film,
}

impl Picture {
    /// All of the snapshot, on a light ground.
    pub fn new(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            region: None,
            theme: Theme::Light,
            numbered_from: None,
            explains: false,
            film: Film::default(),
        }
    }

    /// A PNG file.
    ///
    /// # Errors
    /// If it cannot be encoded.
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let region = self.region_for(self.snapshot.pattern().bounds(), 2);
        let mut layout = self.layout(region, 1000.0, MAX_SIDE_PIXELS)?;
        let Image { size, pixels } = self.draw(&mut layout, &self.snapshot, [0.0; 2])?;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size[0] as u32, size[1] as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette(&layout));
        let mut writer = encoder.write_header().map_err(encoding_error)?;
        writer
            .write_image_data(&pixels)
            .and_then(|()| writer.finish())
            .map_err(encoding_error)?;
        Ok(bytes)
    }

    /// An animated GIF file. Whatever repeats is shown for one period, so that it loops without a
    /// seam, and a spaceship is followed. Anything else is shown for 150 generations. The
    /// same picture always gives the same file, and one frame at a time is held in memory.
    ///
    /// # Errors
    /// If it is cancelled, or the pattern cannot be run.
    pub fn gif(&self, options: &Options, control: &Control) -> Result<Vec<u8>, PictureError> {
        let part = control.for_part();
        let mut animation = Animation::plan(self, options, &part)?;
        let mut layout = self.layout(animation.region.clone(), 640.0, 1024.0)?;
        // The palette depends on whether cells or densities are drawn, which a first drawing tells.
        let first = self.draw(&mut layout, &self.snapshot, [0.0; 2])?;
        let [width, height] = first.size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &self.palette(&layout))
            .map_err(encoding_error)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(encoding_error)?;
        // Short loops are slowed, so that each phase can be seen.
        let usual = (100 / animation.frames).clamp(7, 40);
        let asked = self
            .film
            .frames_per_second
            .map(|speed| (100 + speed / 2) / speed.max(1));
        let hundredths = asked.unwrap_or(usual) as u16;
        for number in 0..animation.frames {
            control.report(number as f64 / animation.frames as f64);
            if control.is_cancelled() {
                return Err(RunError::Cancelled.into());
            }
            let cells = animation.frame(number, &part)?;
            let pixels = self
                .draw(&mut layout, &cells, animation.drift_at(number))?
                .pixels;
            let frame = gif::Frame {
                width,
                height,
                delay: hundredths,
                buffer: pixels.into(),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(encoding_error)?;
        }
        encoder.into_inner().map_err(encoding_error)
    }

    pub(super) fn is_annotated(&self) -> bool {
        self.explains || self.numbered_from.is_some()
    }

    /// `usual` and `most` are as for [`PixelLayout::new`], unless a size was asked for.
    fn layout(&self, region: Rect, usual: f64, most: f64) -> Result<PixelLayout, PictureError> {
        let cells = region
            .width()
            .max(region.height())
            .to_f64()
            .unwrap_or(f64::MAX);
        let mut layout = match self
            .film
            .side
            .map(|side| (side as f64).clamp(1.0, MAX_SIDE_PIXELS))
        {
            Some(side) => PixelLayout::new(region, side, side, f64::MAX),
            None if self.explains => {
                let needed = (cells * SMALLEST_EXPLAINED_CELL as f64).min(MAX_SIDE_PIXELS);
                PixelLayout::new(region, usual.max(needed), most, MAX_CELL_PIXELS)
            }
            None => PixelLayout::new(region, usual, most, MAX_CELL_PIXELS),
        };
        if self.explains && self.snapshot.rule().kind() != RuleKind::Block {
            return Err(PictureError::CannotExplain);
        } else if self.explains && layout.magnification < SMALLEST_EXPLAINED_CELL {
            return Err(PictureError::TooLargeToExplain);
        }
        layout.is_annotated = self.is_annotated();
        Ok(layout)
    }

    fn draw(
        &self,
        layout: &mut PixelLayout,
        snapshot: &Snapshot,
        drift: [f64; 2],
    ) -> Result<Image, RunError> {
        let mut image = Image {
            pixels: layout.draw(snapshot, drift),
            size: layout.size,
        };
        if self.explains {
            // Only the cells in and around the picture matter, unless edges are joined.
            let rule = snapshot.rule();
            let near = snapshot.pattern().cropped(&layout.region.grown(1));
            let start = if rule.board().is_some() {
                snapshot.clone()
            } else {
                snapshot.with_pattern(near)
            };
            let mut universe = Universe::new(start);
            universe.advance(&1.into(), &Control::new())?;
            image.explain(
                snapshot,
                &universe.snapshot(),
                &layout.region,
                layout.magnification,
                INKS,
            );
        }
        if let Some(origin) = &self.numbered_from {
            let side = layout.magnification as f64 / f64::from(layout.shift).exp2();
            image = image.with_rulers(&layout.region.translated(&-origin), side, INKS);
        }
        Ok(image)
    }

    /// The part to show, if that does not depend on the cells.
    pub(super) fn fixed_region(&self) -> Option<Rect> {
        const MAX_SHOWN_BOARD: u64 = 4096;
        let board = self.snapshot.rule().board();
        let board = board.filter(|board| board.width().max(board.height()) <= MAX_SHOWN_BOARD);
        self.region
            .clone()
            .or(board.and_then(|board| board.finite_rect()))
    }

    /// The part to show of cells that have those bounds.
    pub(super) fn region_for(&self, bounds: Option<Rect>, margin: u64) -> Rect {
        let origin = || Rect::spanning(&Point::default(), &Point::default());
        self.fixed_region()
            .unwrap_or_else(|| bounds.unwrap_or_else(origin).grown(margin))
    }

    fn palette(&self, layout: &PixelLayout) -> Vec<u8> {
        let palette = Palette::of(self.snapshot.rule(), self.theme);
        let mut colours = palette.shades(layout.raster.shading);
        if let Some(line) = layout.line_index(self.snapshot.rule()) {
            colours[usize::from(line)] = palette.lines();
        }
        if self.is_annotated() {
            let inks = [INKS.text, INKS.birth, INKS.death];
            for (ink, colour) in inks.into_iter().zip(palette.theme().annotations()) {
                colours[usize::from(ink)] = colour;
            }
        }
        colours.as_flattened().to_vec()
    }
}

/// Lays a region out in whole pixels.
struct PixelLayout {
    region: Rect,
    /// The side of a texel in pixels. It is 1 when zoomed out.
    magnification: usize,
    /// A texel is two to this power cells wide. It is 0 when zoomed in.
    shift: u32,
    size: [usize; 2],
    raster: Raster,
    /// The palette has entries for rulers and marks, which cells must keep off.
    is_annotated: bool,
}

impl PixelLayout {
    /// The longer side aims at `usual` pixels, and may reach `most` to keep a pixel for each cell.
    fn new(region: Rect, usual: f64, most: f64, largest_cell: f64) -> Self {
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
            is_annotated: false,
        }
    }

    /// The palette's entry for grid lines, if there are lines and the states leave one free.
    /// Otherwise the ground shows between the cells.
    fn line_index(&self, rule: &Rule) -> Option<u8> {
        (self.magnification >= MIN_LINED_CELL_PIXELS && rule.states() < 256).then_some(u8::MAX)
    }

    /// Palette indices, row by row, with the view moved by `drift` cells.
    fn draw(&mut self, snapshot: &Snapshot, drift: [f64; 2]) -> Vec<u8> {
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
        let highest = if self.is_annotated {
            INKS.text - 1
        } else {
            u8::MAX
        };
        let line = self.line_index(snapshot.rule()).unwrap_or(0);
        let value = |column: Option<usize>, row: Option<usize>| match column.zip(row) {
            None => line,
            Some((x, y)) if x < width && y < height => {
                self.raster.values[y * width + x].min(highest)
            }
            Some(_) => 0,
        };
        rows.iter()
            .flat_map(|&row| columns.iter().map(move |&column| value(column, row)))
            .collect()
    }
}
