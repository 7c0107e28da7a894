//! From cells to pixels, at a cost that follows the pixels.

mod animation;
mod annotate;
mod camera;
mod framing;
mod palette;
mod picture;
mod pixels;
mod raster;

pub use animation::Film;
pub use camera::Camera;
pub use palette::{Palette, Rgb, Theme};
pub use picture::{Picture, PictureError};
pub use raster::{Colouring, Raster};
