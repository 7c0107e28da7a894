//! The tools of the proof take a pattern apart, show that each part repeats alone, and show that
//! the parts never meet.
//!
//! They work on cells as sorted lists, which `sparse` steps. `split` proposes the parts, with
//! `union_find` to find clusters and `separate` to follow which cells interact. `cycle` shows that
//! a part repeats, and `path` and `meeting` show whether two parts ever meet. `object`,
//! `orientation`, `tally` and `statistics` name, count and measure the results, and `sorter` offers
//! the naming to the soup search. `pick` finds the object under the pointer, and `glider` gives
//! gliders their lanes and delays.

pub mod cycle;
pub mod glider;
pub mod meeting;
pub mod object;
pub mod orientation;
pub mod path;
pub mod pick;
pub mod separate;
pub mod sorter;
pub mod sparse;
pub mod split;
pub mod statistics;
pub mod tally;
pub mod union_find;
