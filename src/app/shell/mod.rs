//! The window itself: the frame loop, and carrying out the editor's effects.
//!
//! In each frame, `frames` passes the input to the panels and paints the result. `services` holds
//! the editor, carries out its effects and brings it the answers. Code for a single operating
//! system is in `system`. Only this folder names macroquad and rfd, and only the main thread calls
//! macroquad.

mod autosaver;
mod clipboard;
mod dialog_request;
mod file_dialog;
mod fonts;
mod frames;
mod input;
mod keyboard;
mod pace;
#[allow(unsafe_code)]
mod painter;
mod process;
mod recorder;
mod services;
mod system;
mod waker;
mod window;
mod workers;

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use frames::Frames;
use services::Shell;
#[cfg(test)]
pub use system::SMALLEST_SIZE;

pub fn run(files: Vec<PathBuf>) -> ExitCode {
    if let Some(status) = file_dialog::show_if_asked() {
        return status;
    }
    window::explain_failure_to_start();
    let shell = Rc::new(RefCell::new(Shell::new(files)));
    process::catch_signals();
    let _keep_work_however_this_ends = Closing(shell.clone());
    let closing = shell.clone();
    system::prepare(move || close(&closing));
    let size = shell.borrow().app.settings().window_size;
    window::open(size, async move |window| {
        let mut frames = Frames::new(window);
        loop {
            frames.draw(&mut shell.borrow_mut());
            if shell.borrow().wants_to_quit || process::is_told_to_end() {
                return;
            }
            macroquad::window::next_frame().await;
        }
    });
    ExitCode::SUCCESS
}

/// A guard that closes the shell, and so keeps unsaved work, even if the frame loop panics.
struct Closing(Rc<RefCell<Shell>>);

impl Drop for Closing {
    fn drop(&mut self) {
        close(&self.0);
    }
}

fn close(shell: &RefCell<Shell>) {
    if let Ok(mut shell) = shell.try_borrow_mut() {
        shell.close();
        shell.clipboard.close();
    }
}
