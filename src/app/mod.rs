//! The window. Each part may use those listed before it: `simulation`, `editor`, `jobs`, `panels`,
//! `shell`.

mod editor;
mod jobs;
mod shell;
mod simulation;
#[cfg(test)]
mod tests;
#[expect(
    clippy::large_enum_variant,
    reason = "events and effects are few and short-lived"
)]
mod ui;

pub use shell::run;
