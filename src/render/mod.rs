//! Turns cells into pixels, at a cost that depends on the pixels and not on the population.
//!
//! A [`Camera`] says which cells are seen, a [`Raster`] draws them as one small image, and a
//! [`Palette`] gives the colours. The window uses those three directly. A [`Picture`] makes PNG and
//! GIF files from a raster: `framing` and `animation` choose what is shown, `pixels` scales it, and
//! `annotate` adds rulers and signs.

mod animation;
mod annotate;
mod camera;
mod framing;
mod icons;
#[cfg(feature = "cli")]
mod lettering;
mod palette;
mod picture;
mod pixels;
mod raster;

pub use animation::Film;
pub use camera::Camera;
pub use icons::IconSheet;
pub use palette::{Palette, Rgb, Theme};
pub use picture::{Picture, PictureError};
pub use raster::{Colouring, Raster};
