//! The editor is the whole app as a state machine: events go in, and effects come out. It knows no
//! window, file, clock or thread, so a test can script any race.
//!
//! [`App`] routes each event to a part of the window or to a [`Tab`]. No part calls another to keep
//! it in step. After every event, each part works out afresh what should follow from the state,
//! such as the run in flight or the autosave, and asks only for the difference.
//!
//! `messages` defines the events and effects, and `commands` defines what menus and keys ask for.
//! `tab` is one document with its parts, and `tabs` is the row of them. `shared` holds the parts of
//! the window that a tab may use, while `window`, `scripts` and `tour` work on the whole row.

mod app;
mod commands;
mod explanation;
mod messages;
mod scripts;
mod shared;
mod tab;
mod tabs;
mod tour;
mod window;

pub use app::App;
pub use commands::command::*;
pub use commands::finder::{Found, find_commands};
pub use commands::keymap::{KeyChange, Keymap};
pub use commands::menus::{Item as MenuItem, MENUS, Menu};
pub use commands::own_script::OwnScript;
pub use commands::shortcut::Shortcut;
#[cfg(test)]
pub use commands::table::entries;
pub use commands::table::{Entry, TOPICS};
pub use explanation::Surroundings;
pub use messages::*;
pub use shared::notices::Notice;
pub use shared::user_library::UserLibrary;
pub use tab::{
    Checking, Comparing, CopySearch, InStep, OtherTab, Prediction, Proposal, SolveEvent, Tab,
    TextFrame,
};
pub use tour::Progress as TourProgress;
pub use tour::stops::STOPS;
pub use window::launch::Launch;
