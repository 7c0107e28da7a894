//! This module holds the formats that have a published form. Each has its reader here and, if Petri
//! writes it, its writer.

pub mod apgcode;
pub mod image;
pub mod life10;
pub mod macrocell;
pub mod mcell;
pub mod plaintext;
pub mod rle;
