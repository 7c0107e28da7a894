//! The widgets, colours and icons from which the panels are made. `theme` has the colours and
//! `widgets` the small controls. Each other module is one part that several panels share.

pub mod glossary;
pub mod icons;
pub mod picker;
pub mod plot;
pub mod shortening;
pub mod state_icons;
pub mod strip_rows;
pub mod symmetries;
pub mod theme;
pub mod thumbnails;
pub mod tooltips;
pub mod widgets;
