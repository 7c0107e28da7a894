//! The panels at the right of the window, of which one is shown at a time. `tabs` is the row that
//! chooses among them, and `variants` replaces Inspect while a spaceship is being varied.

pub mod answers;
pub mod finds;
pub mod inspect;
pub mod library;
pub mod rule;
pub mod tabs;
pub mod text_pane;
pub mod variants;
