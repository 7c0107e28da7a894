//! This is the program's entry point. The program is a window, and subcommands that need no window.

#![deny(unsafe_code)]

#[cfg(feature = "gui")]
mod app;
mod catalogue;
mod cli;
mod descriptions;
mod diagnosis;
#[cfg_attr(
    not(feature = "gui"),
    expect(dead_code, unused_imports, reason = "only the window edits")
)]
mod document;
mod grading;
mod json;
#[cfg_attr(
    not(all(feature = "gui", feature = "lua")),
    allow(
        dead_code,
        unused_imports,
        reason = "only the window is a whole host, and some calls are only for Lua"
    )
)]
mod script;
mod storage;
mod text;
mod verdicts;

use std::path::PathBuf;
use std::process::ExitCode;

/// The size of stack that Linux and macOS give the main thread. Windows gives only 1 MiB, and a
/// tree of 1,000 levels needs most of that.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    if !cfg!(windows) {
        return cli::main(open_window);
    }
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(|| cli::main(open_window))
        .expect("a thread can be started")
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(feature = "gui")]
fn open_window(files: Vec<PathBuf>) -> ExitCode {
    app::run(files)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Vec<PathBuf>) -> ExitCode {
    eprintln!(
        "petri: this build has no window; build it with the `gui` feature, or use `petri run`"
    );
    ExitCode::FAILURE
}
