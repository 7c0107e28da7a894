//! The system's file dialog. Its future is polled each frame, so that the window keeps drawing:
//! awaiting it would stop macroquad.

use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use crate::app::editor::{Chosen, Event, Purpose};

/// With no dialog to show, rfd answers as if it were cancelled, and only its log tells otherwise.
struct MissingDialogWatch(AtomicBool);

static WATCH: MissingDialogWatch = MissingDialogWatch(AtomicBool::new(false));

impl log::Log for MissingDialogWatch {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) && record.args().to_string().contains("with zenity") {
            self.0.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

pub struct FileDialog {
    purpose: Purpose,
    answer: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>>>>,
}

impl FileDialog {
    pub fn open(purpose: Purpose, suggestion: &Path) -> Self {
        if log::set_logger(&WATCH).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        WATCH.0.store(false, Relaxed);
        let mut dialog = rfd::AsyncFileDialog::new();
        // zenity fails outright on a folder that does not exist.
        if let Some(folder) = suggestion.ancestors().find(|folder| folder.is_dir()) {
            dialog = dialog.set_directory(folder);
        }
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        let answer: Pin<Box<dyn Future<Output = _>>> = match purpose {
            Purpose::Open => Box::pin(dialog.set_title("Open a pattern").pick_file()),
            Purpose::AddFolder => Box::pin(
                dialog
                    .set_title("Add a folder to the library")
                    .pick_folder(),
            ),
            Purpose::SaveSeed => Box::pin(
                dialog
                    .set_title("Save the seed")
                    .set_file_name(name)
                    .save_file(),
            ),
            Purpose::SaveGeneration => Box::pin(
                dialog
                    .set_title("Save this generation")
                    .set_file_name(name)
                    .save_file(),
            ),
            Purpose::Export(_) => {
                Box::pin(dialog.set_title("Export").set_file_name(name).save_file())
            }
        };
        Self { purpose, answer }
    }

    pub fn poll(&mut self) -> Option<Event> {
        let chosen = match self
            .answer
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Pending => return None,
            Poll::Ready(Some(file)) => Chosen::Picked(file.path().to_owned()),
            Poll::Ready(None) if WATCH.0.load(Relaxed) => Chosen::Unavailable,
            Poll::Ready(None) => Chosen::Cancelled,
        };
        Some(Event::PathChosen(self.purpose, chosen))
    }
}
