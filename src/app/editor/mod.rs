//! The whole app as a state machine: events go in, effects come out. It knows no window, file,
//! clock or thread, so a test can script any race.
//!
//! [`App`] routes each event to a part of the window or to a [`Tab`]. No part calls another to keep it
//! in step. After every event each works out afresh what should follow from the state, such as the run
//! in flight or the autosave, and asks only for the difference.

mod app;
mod budget;
mod clipboard;
mod command;
mod console;
mod context;
mod dialogs;
mod event;
mod explanation;
mod finding;
mod importer;
mod job;
mod keymap;
mod layout;
mod menus;
mod notices;
mod opener;
mod outbox;
mod preferences;
mod quitting;
mod script_messages;
mod scripts;
mod searching;
mod session;
mod shortcut;
mod tab;
mod tabs;
mod thumbnail;
mod tools;
mod tour;
mod user_library;

pub use app::{App, Launch};
pub use command::*;
pub use dialogs::{Dialog, PathRequest, Purpose, Then};
pub use event::*;
pub use explanation::Surroundings;
pub use finding::{Found, find_commands};
pub use importer::Import;
pub use job::*;
pub use keymap::{KeyChange, Keymap};
#[cfg(test)]
pub use menus::entries;
pub use menus::{Entry, MENUS, Menu};
pub use notices::Notice;
pub use script_messages::{ScriptEnd, ScriptEvent, ScriptJob, ScriptNews, ToScript};
pub use searching::{Finds, SearchEvent, SearchJob};
pub use shortcut::Shortcut;
pub use tab::{
    Candidate, Card, Checking, CompareJob, Compared, Comparing, Counted, Details, ExportOrder,
    Fits, Gallery, Prediction, Reach, TextFrame, VaryEvent,
};
pub use tab::{Tab, Unsaved, births_and_deaths};
pub use thumbnail::Thumbnail;
pub use tour::{Progress as TourProgress, STOPS, with_keys};
