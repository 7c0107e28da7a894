//! Everything that can be asked for by name, and the keys, menus and search that lead to it.

pub mod command;
pub mod conditions;
pub mod finder;
pub mod keymap;
pub mod menus;
pub mod shortcut;
pub mod table;
