//! The whole app as a state machine: events go in, effects come out. It knows no window, file,
//! clock or thread, so a test can script any race.
//!
//! [`App`] routes each event to a part of the window or to a [`Tab`]. No part calls another to keep it
//! in step. After every event each works out afresh what should follow from the state, such as the run
//! in flight or the autosave, and asks only for the difference.

mod app;
mod asking;
mod budget;
mod clipboard;
mod command;
mod command_table;
mod console;
mod context;
mod dialogs;
mod explanation;
mod file_watch;
mod finding;
mod finishing;
mod importer;
mod keymap;
mod launch;
mod layout;
mod menus;
mod messages;
mod notices;
mod opener;
mod outbox;
mod preferences;
mod quitting;
mod scripts;
mod searching;
mod session;
mod shortcut;
mod tab;
mod tabs;
mod thumbnail;
mod tools;
mod tour;
mod tour_stops;
mod user_library;

pub use app::App;
pub use command::*;
#[cfg(test)]
pub use command_table::entries;
pub use command_table::{Entry, TOPICS};
pub use explanation::Surroundings;
pub use finding::{Found, find_commands};
pub use keymap::{KeyChange, Keymap};
pub use launch::Launch;
pub use menus::{Item as MenuItem, MENUS, Menu};
pub use messages::*;
pub use notices::Notice;
pub use shortcut::Shortcut;
pub use tab::{Checking, Comparing, Prediction, TextFrame};
pub use tab::{Tab, births_and_deaths};
pub use thumbnail::Thumbnail;
pub use tour::Progress as TourProgress;
pub use tour_stops::STOPS;
pub use user_library::UserLibrary;
