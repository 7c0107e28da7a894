//! The bars along the edges of the window. The top bar has the menus, and below it come the tab bar
//! and the note on how a file was read. The tools are on the left, and the script console, the
//! transport and the status line are at the foot. In projector mode one bar replaces them all.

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
