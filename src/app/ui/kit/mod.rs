//! The widgets, colours and icons of which every panel is made.

pub mod glossary;
pub mod icons;
pub mod picker;
pub mod plot;
pub mod shortening;
pub mod strip_rows;
pub mod symmetries;
pub mod theme;
pub mod thumbnails;
pub mod tooltips;
pub mod widgets;
