//! The bars along the edges of the window.

pub mod console;
pub mod menus;
pub mod projector;
pub mod reading;
pub mod speed;
pub mod status;
pub mod tab_bar;
pub mod tools;
pub mod top_bar;
pub mod transport;
pub mod zoom;
