//! These parts of a tab move it through the generations. `running` carries out the commands, and
//! `playback` tells the simulation what to compute. `settling` says when a run has settled, and
//! `trail` remembers the last few generations for colouring. `in_step` runs another tab alongside,
//! to compare with.

pub mod in_step;
pub mod playback;
pub mod running;
pub mod settling;
pub mod trail;
