//! The window. Each part may use those listed before it: `simulation`, `jobs`, `editor`, `ui`,
//! `shell`.

#[expect(
    clippy::large_enum_variant,
    reason = "events and effects are few and short-lived"
)]
mod editor;
#[expect(
    clippy::large_enum_variant,
    reason = "jobs and their answers are few and short-lived"
)]
mod jobs;
mod shell;
mod simulation;
#[cfg(test)]
mod tests;
mod ui;

pub use shell::run;
