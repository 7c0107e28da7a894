//! Makes picture files: a PNG, or a GIF that loops.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::animation::{Animation, Film};
use super::annotate::{INKS, Image, LABEL_INKS, SMALLEST_EXPLAINED_CELL};
use super::framing::Framing;
use super::pixels::PixelLayout;
use super::{Palette, Theme};
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::format::Label;
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;

const MAX_CELL_PIXELS: f64 = 32.0;
const MAX_SIDE_PIXELS: f64 = 4096.0;
/// The usual longer side, which suits a page or a slide.
const PNG_SIDE_PIXELS: f64 = 1000.0;
/// A GIF has hundreds of frames, and is kept small enough to post.
const GIF_SIDE_PIXELS: f64 = 640.0;
const MAX_GIF_SIDE_PIXELS: f64 = 1024.0;
/// The number of empty cells around the pattern.
const PNG_MARGIN: u64 = 2;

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
    /// The rule is not a plain birth and survival rule of range 1.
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
    /// The part of the grid to show. If it is `None`, the board or the whole pattern is shown.
    pub region: Option<Rect>,
    /// The colours.
    pub theme: Theme,
    /// The cell that rulers number as row 0 and column 0. If it is `None`, there are no rulers.
    #[doc(hidden)]
    pub numbered_from: Option<Point>,
    /// Whether each cell shows its number of neighbours, and whether it is about to be born or die.
    #[doc(hidden)]
    pub explains: bool,
    #[doc(hidden)]
    pub film: Film,
    /// The labels, which only a build with the feature `cli` draws.
    #[doc(hidden)]
    pub labels: Vec<Label>,
    /// The generation from which the labels count time.
    #[doc(hidden)]
    pub start: BigInt,
    /// The pattern's name, which a label may show.
    #[doc(hidden)]
    pub name: String,
}

impl Picture {
    /// Makes a picture of the whole snapshot, on a light background.
    pub fn new(snapshot: Snapshot) -> Self {
        Self {
            snapshot,
            region: None,
            theme: Theme::Light,
            numbered_from: None,
            explains: false,
            film: Film::default(),
            labels: Vec::new(),
            start: BigInt::ZERO,
            name: String::new(),
        }
    }

    /// Returns the bytes of a PNG file.
    ///
    /// # Errors
    /// Fails if the picture cannot be encoded.
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let region = self
            .framing()
            .region_for(self.snapshot.pattern().bounds(), PNG_MARGIN);
        let mut layout = self.layout(region, PNG_SIDE_PIXELS, MAX_SIDE_PIXELS)?;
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

    /// Returns the bytes of an animated GIF file. Whatever repeats is shown for one period, so that
    /// it loops without a seam, and a spaceship is followed. Anything else is shown for 150
    /// generations. The same picture always gives the same file, and one frame at a time is held in
    /// memory.
    ///
    /// # Errors
    /// Fails if the work is cancelled, or the pattern cannot be run.
    pub fn gif(&self, options: &Options, control: &Control) -> Result<Vec<u8>, PictureError> {
        let part = control.for_part();
        let mut animation =
            Animation::plan(&self.snapshot, self.film, &self.framing(), options, &part)?;
        let mut layout = self.layout(
            animation.region.clone(),
            GIF_SIDE_PIXELS,
            MAX_GIF_SIDE_PIXELS,
        )?;
        // The palette depends on whether states or densities are drawn, which is known only after
        // drawing once.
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

    fn framing(&self) -> Framing {
        // Rulers and signs are fixed to the grid, so an annotated view cannot follow a spaceship.
        Framing::new(
            self.region.clone(),
            self.snapshot.rule(),
            !self.is_annotated(),
        )
    }

    fn is_annotated(&self) -> bool {
        self.explains || self.numbered_from.is_some()
    }

    /// Chooses the picture's scale. `usual` and `most` are passed to [`PixelLayout::new`], unless
    /// the user asked for a size.
    fn layout(&self, region: Rect, usual: f64, most: f64) -> Result<PixelLayout, PictureError> {
        let region = self.with_room_for_labels(region);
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
        if self.explains && !self.snapshot.rule().can_be_explained() {
            return Err(PictureError::CannotExplain);
        } else if self.explains && layout.magnification < SMALLEST_EXPLAINED_CELL {
            return Err(PictureError::TooLargeToExplain);
        }
        if !self.labels.is_empty() {
            layout.highest = LABEL_INKS[0] - 1;
        } else if self.is_annotated() {
            layout.highest = INKS.text - 1;
        }
        Ok(layout)
    }

    /// Grows a region that the user did not choose, to take in the labels that stand near it.
    fn with_room_for_labels(&self, region: Rect) -> Rect {
        let reach = region.width().max(region.height()).to_u64().unwrap_or(0);
        let near = region.grown(reach.max(32));
        let age = self.snapshot.generation() - &self.start;
        let room = |label: &Label| {
            // A letter is about half as wide as it is high.
            let (cell, text) = (label.place_at(&age).0, label.text());
            let height = label.style.size / label.scale;
            let letters = text.lines().map(|line| line.chars().count()).max()?;
            let half = Point::new((letters as f64 * height / 4.0) as u64, 0);
            let text = Rect::spanning(&(&cell - &half), &(&cell + &half)).grown(PNG_MARGIN);
            text.intersection(&near).filter(|_| near.contains(&cell))
        };
        let labels = self.labels.iter().filter(|_| self.region.is_none());
        (labels.filter_map(room)).fold(region, |all, rect| all.union(&rect))
    }

    #[cfg(feature = "cli")]
    fn letter(&self, image: &mut Image, layout: &PixelLayout, now: &Snapshot, drift: [f64; 2]) {
        let scale = layout.magnification as f64 / f64::from(layout.shift).exp2();
        let age = now.generation() - &self.start;
        // A few labels that are meant for a closer view help, but many would bury the cells.
        const MAX_DISTANT: usize = 30;
        let is_distant = |label: &&Label| label.presence_at(scale) == 0.0;
        let is_crowded = self.labels.iter().filter(is_distant).count() > MAX_DISTANT;
        let labels = self
            .labels
            .iter()
            .filter(|label| !(is_crowded && is_distant(label)));
        for label in labels.filter(|label| label.opacity_at(&age) > 0.0) {
            let (cell, fraction) = label.place_at(&age);
            let Point { x, y } = &cell - layout.region.top_left();
            let cells = [x, y].map(|cells| cells.to_f64().unwrap_or(f64::MAX));
            let centre = [0, 1].map(|at| (cells[at] + fraction[at] + 0.5 - drift[at]) * scale);
            if (0..2).all(|at| (0.0..image.size[at] as f64).contains(&centre[at])) {
                let text = label.text_over(now, &age, &self.name);
                image.write_label(&text, centre, label.size_at(scale) as f32);
            }
        }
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
            );
        }
        #[cfg(feature = "cli")]
        self.letter(&mut image, layout, snapshot, drift);
        if let Some(origin) = &self.numbered_from {
            let side = layout.magnification as f64 / f64::from(layout.shift).exp2();
            image = image.with_rulers(&layout.region.translated(&-origin), side);
        }
        Ok(image)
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
        if !self.labels.is_empty() {
            let ground = colours[0].map(u32::from);
            let ink = if ground[1] < 128 { 245 } else { 20 };
            for (level, entry) in (1..).zip(LABEL_INKS) {
                let mixed = ground.map(|part| (part * (4 - level) + ink * level) / 4);
                colours[usize::from(entry)] = mixed.map(|part| part as u8);
            }
        }
        colours.as_flattened().to_vec()
    }
}
