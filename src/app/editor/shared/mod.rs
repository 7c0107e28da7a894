//! The parts of the window that every tab may use. None of them knows about tabs.

pub mod budget;
pub mod clipboard;
pub mod context;
pub mod dialogs;
pub mod layout;
pub mod notices;
pub mod outbox;
pub mod tools;
pub mod user_library;
