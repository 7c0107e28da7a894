//! This module holds the commands, and the ways in which a user reaches them.
//!
//! `command` defines them, and `table` gives each a row with its label, its default keys and its
//! `conditions`. `menus` arranges them, `keymap` binds each `shortcut` to a command, and `finder`
//! searches them by name.

pub mod command;
pub mod conditions;
pub mod finder;
pub mod keymap;
pub mod menus;
pub mod own_script;
pub mod shortcut;
pub mod table;
