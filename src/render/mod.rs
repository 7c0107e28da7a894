//! From cells to pixels, at a cost that follows the pixels.

mod animation;
mod camera;
mod palette;
mod picture;
mod raster;

pub use camera::Camera;
pub use palette::{Palette, Rgb, Theme};
pub use picture::{Picture, PictureError};
pub use raster::{Colouring, Raster};
