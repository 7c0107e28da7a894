//! A [`Thumbnail`] is a small picture of a pattern, for the library and the galleries.

use petri::internal::{Camera, Palette, Raster};
use petri::{Rgb, Snapshot, Theme};

/// A pattern at a few dozen texels a side.
#[derive(Clone, Debug)]
pub struct Thumbnail {
    pub size: [usize; 2],
    /// The colours row by row, as the dark theme draws them. `None` is empty space.
    pub texels: Vec<Option<Rgb>>,
    /// The background that the colours are meant for, under a rule of many states. Otherwise this
    /// is `None`: only the texels' lightness matters, and the picture takes the theme's colours.
    pub ground: Option<Rgb>,
}

impl Thumbnail {
    const SIDE: f64 = 40.0;

    pub fn of(snapshot: &Snapshot) -> Self {
        let rule = snapshot.rule();
        let ground = (rule.states() > 2).then(|| Palette::of(rule, Theme::Dark).background());
        let Some(bounds) = snapshot.pattern().bounds() else {
            return Self {
                size: [1, 1],
                texels: vec![None],
                ground,
            };
        };
        let mut raster = Raster::default();
        let zoom = Camera::framing(&bounds, [Self::SIDE; 2], 1.0).zoom();
        raster.draw(snapshot, &bounds, zoom);
        let [width, height] = raster.size();
        let mut all = vec![None; width * height];
        raster.write_pixels(Theme::Dark, |colour| colour, &mut all);
        // The raster is made of whole blocks, so its empty rim is cut off.
        let lit = || (0..all.len()).filter(|&at| all[at].is_some());
        let span = |place: fn(usize, usize) -> usize| {
            let places = || lit().map(|at| place(at, width));
            places().min().unwrap_or(0)..places().max().unwrap_or(0) + 1
        };
        let (columns, rows) = (span(|at, width| at % width), span(|at, width| at / width));
        Self {
            size: [columns.len(), rows.len()],
            texels: rows
                .flat_map(|row| &all[row * width..][columns.clone()])
                .copied()
                .collect(),
            ground,
        }
    }
}
