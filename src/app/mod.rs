//! The window. Each part may use those listed before it: `simulation`, `editor`, `jobs`, `panels`,
//! `shell`.

#[expect(
    clippy::large_enum_variant,
    reason = "events and effects are few and short-lived"
)]
mod editor;
mod jobs;
mod panels;
mod shell;
mod simulation;
#[cfg(test)]
mod tests;

pub use shell::run;
