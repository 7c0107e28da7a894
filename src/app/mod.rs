//! The window. Each part may use those listed before it: `simulation`, `editor`, `jobs`, `panels`,
//! `shell`.

mod editor;
mod jobs;
mod panels;
mod shell;
mod simulation;
#[cfg(test)]
mod tests;

#[cfg(windows)]
pub use shell::attach_console;
pub use shell::run;
