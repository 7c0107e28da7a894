//! This module holds the parts of the window that every tab may use, such as the dialogs, the
//! notices and the outbox of effects. They know a tab only by its id. `context` gathers them into
//! one `WindowState`.

pub mod budget;
pub mod clipboard;
pub mod context;
pub mod dialogs;
pub mod layout;
pub mod notices;
pub mod outbox;
pub mod tools;
pub mod user_library;
