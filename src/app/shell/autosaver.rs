//! The thread that writes recovery and settings, so that the window never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::app::editor::Unsaved;
use crate::storage::open::plain_cause;
use crate::storage::recovery::Slot;
use crate::storage::settings::Settings;
use crate::storage::user::Places;

/// Changes within this time of the first are written together.
const GATHERING: Duration = Duration::from_millis(700);

enum Message {
    Keep(Option<Box<Unsaved>>),
    Forget(PathBuf),
    Store(Settings),
}

pub struct Autosaver {
    thread: Option<(Sender<Message>, JoinHandle<()>)>,
    troubles: Receiver<String>,
}

impl Autosaver {
    /// Holding the slots that were left behind keeps other windows from offering the same work.
    pub fn start(places: Places, orphaned_autosaves: Vec<Slot>) -> Self {
        let ((sender, messages), (complaints, troubles)) = (channel(), channel());
        let mut thread = AutosaveThread {
            places,
            orphaned_autosaves,
            own: None,
            complaints,
            to_forget: Vec::new(),
            is_failing: false,
        };
        Self {
            thread: Some((sender, std::thread::spawn(move || thread.serve(&messages)))),
            troubles,
        }
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.thread {
            // It fails only if the thread has panicked, which has then been reported.
            let _ = sender.send(message);
        }
    }

    pub fn keep(&self, work: Option<Unsaved>) {
        self.send(Message::Keep(work.map(Box::new)));
    }

    pub fn forget(&self, slot: PathBuf) {
        self.send(Message::Forget(slot));
    }

    pub fn store(&self, settings: Settings) {
        self.send(Message::Store(settings));
    }

    pub fn troubles(&self) -> impl Iterator<Item = String> {
        self.troubles.try_iter()
    }

    /// Returns once everything is on the disk.
    pub fn close(&mut self, work: Option<Unsaved>) {
        self.keep(work);
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            let _ = thread.join();
            self.troubles()
                .for_each(|trouble| eprintln!("petri: {trouble}"));
        }
    }
}

struct AutosaveThread {
    places: Places,
    own: Option<Slot>,
    orphaned_autosaves: Vec<Slot>,
    to_forget: Vec<PathBuf>,
    complaints: Sender<String>,
    is_failing: bool,
}

impl AutosaveThread {
    fn serve(&mut self, messages: &Receiver<Message>) {
        while let Ok(first) = messages.recv() {
            let deadline = Instant::now() + GATHERING;
            let later = std::iter::from_fn(|| {
                messages
                    .recv_timeout(deadline.checked_duration_since(Instant::now())?)
                    .ok()
            });
            let (mut work, mut settings) = (None, None);
            for message in [first].into_iter().chain(later).chain(messages.try_iter()) {
                match message {
                    Message::Keep(latest) => work = Some(latest),
                    Message::Forget(slot) => self.to_forget.push(slot),
                    Message::Store(latest) => settings = Some(latest),
                }
            }
            let kept = work
                .map_or(Ok(()), |work| self.keep(work))
                .map_err(|error| {
                    format!(
                        "Unsaved work cannot be kept safe, so save it soon: {}.",
                        plain_cause(&error)
                    )
                });
            let stored = settings
                .map_or(Ok(()), |settings| settings.save(&self.places.settings))
                .map_err(|error| {
                    format!("The settings cannot be stored: {}.", plain_cause(&error))
                });
            let outcome = kept.and(stored);
            if let Err(complaint) = &outcome
                && !self.is_failing
            {
                let _ = self.complaints.send(complaint.clone());
            }
            self.is_failing = outcome.is_err();
        }
    }

    fn keep(&mut self, work: Option<Box<Unsaved>>) -> std::io::Result<()> {
        match (work, &self.own) {
            (Some(work), Some(own)) => own.write(&work.into_work())?,
            (Some(work), None) => self
                .own
                .insert(Slot::create(&self.places.recovery)?)
                .write(&work.into_work())?,
            (None, own) => own.iter().try_for_each(Slot::clear)?,
        }
        let forgotten = std::mem::take(&mut self.to_forget);
        self.orphaned_autosaves
            .extract_if(.., |slot| forgotten.iter().any(|path| path == slot.path()))
            .try_for_each(|slot| slot.clear())
    }
}
