//! This module holds all that passes between the editor and the shell. An [`Event`] goes in, and
//! any number of [`Effect`]s come out. They are plain data, and know nothing of the parts that send
//! and receive them.

mod debug;
mod dialog;
mod effect;
mod event;
mod ids;
mod script_dialog;
mod unsaved;

pub use debug::*;
pub use dialog::*;
pub use effect::*;
pub use event::*;
pub use ids::*;
pub use script_dialog::*;
pub use unsaved::*;
