//! The window. Each part may use those listed before it: `simulation`, `editor`, `jobs`, `ui`,
//! `shell`.

#[expect(
    clippy::large_enum_variant,
    reason = "events and effects are few and short-lived"
)]
mod editor;
mod jobs;
mod shell;
mod simulation;
#[cfg(test)]
mod tests;
mod ui;

pub use shell::run;
