//! These parts of a tab change its cells or its rule. `editing` owns the document and its undo, and
//! the others work through it. `pointing` follows the mouse and makes each `stroke`, while
//! `selection`, `pasting`, `finding` and `rules` carry out their groups of commands.

pub mod editing;
pub mod finding;
pub mod labelling;
pub mod pasting;
pub mod pointing;
pub mod rules;
pub mod selection;
pub mod stroke;
