//! The editor without a window, driven by scripts of events. Replies can be held back, to stage races.

mod drawing;
mod files;
mod rig;
mod selection;
mod soak;
mod time;
