//! The panels that take turns at the right of the window.

pub mod answers;
pub mod finds;
pub mod inspect;
pub mod library;
pub mod rule;
pub mod tabs;
pub mod text_pane;
pub mod variants;
