//! Small pictures of patterns.

use petri::internal::{Camera, Raster};
use petri::{Snapshot, Theme};

/// A pattern at a few dozen texels a side, as opacities.
#[derive(Clone, Debug)]
pub struct Thumbnail {
    pub size: [usize; 2],
    pub opacities: Vec<u8>,
}

impl Thumbnail {
    const SIDE: f64 = 40.0;

    pub fn of(snapshot: &Snapshot) -> Self {
        let Some(bounds) = snapshot.pattern().bounds() else {
            return Self {
                size: [1, 1],
                opacities: vec![0],
            };
        };
        let mut raster = Raster::default();
        raster.draw(
            snapshot,
            &bounds,
            Camera::framing(&bounds, [Self::SIDE; 2], 1.0).zoom(),
        );
        let mut all = vec![0; raster.size().iter().product()];
        raster.write_pixels(
            Theme::Dark,
            |colour| colour.map_or(0, |[_, green, _]| green),
            &mut all,
        );
        let width = raster.size()[0];
        let lit = || {
            all.iter()
                .enumerate()
                .filter(|(_, opacity)| **opacity != 0)
                .map(|(at, _)| [at % width, at / width])
        };
        let [columns, rows] = [0, 1].map(|axis| {
            lit().map(|at| at[axis]).min().unwrap_or(0)
                ..lit().map(|at| at[axis] + 1).max().unwrap_or(1)
        });
        Self {
            size: [columns.len(), rows.len()],
            opacities: rows
                .flat_map(|row| &all[row * width..][columns.clone()])
                .copied()
                .collect(),
        }
    }
}
