//! The program: a window, and subcommands that need none.

#![cfg_attr(all(windows, feature = "gui"), windows_subsystem = "windows")]
#![deny(unsafe_code)]

#[cfg(feature = "gui")]
mod app;
mod cli;
mod storage;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(windows, feature = "gui"))]
    app::attach_console();
    cli::main(open_window)
}

#[cfg(feature = "gui")]
fn open_window(file: Option<PathBuf>) -> ExitCode {
    app::run(file)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<PathBuf>) -> ExitCode {
    eprintln!(
        "petri: this build has no window; build it with the `gui` feature, or use `petri run`"
    );
    ExitCode::FAILURE
}
