//! The thread that writes recovery and settings, so that the window never waits for the disk.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::waker::Waker;
use crate::app::editor::{Event, TabId, Unsaved};
use crate::storage::recovery::Slot;
use crate::storage::settings::Settings;
use crate::storage::user::Places;
use crate::storage::wording::plain_cause;

/// A change is written at once, and further changes within this time are then written together.
const GATHERING: Duration = Duration::from_millis(200);
/// The time after which a failed write is tried again, in case room has been made on the disk.
const RETRY: Duration = Duration::from_secs(5);

/// The time after which orphaned work is looked for once more. A window that was killed just before
/// this one began takes a moment to release its locks.
const SECOND_LOOK: Duration = Duration::from_millis(1500);

enum Message {
    Autosave(TabId, Option<Box<Unsaved>>),
    Adopt(TabId, PathBuf),
    Store(Box<Settings>),
    Flush,
}

pub struct Autosaver {
    thread: Option<(Sender<Message>, JoinHandle<()>)>,
    events: Receiver<Event>,
}

impl Autosaver {
    /// Starts the thread. It holds the slots of `orphans`, which keeps other windows from bringing
    /// back the same work. `settings` must be the settings as they were loaded.
    pub fn start(places: Places, orphans: Vec<Slot>, settings: Settings) -> Self {
        let (sender, messages) = channel();
        let (replies, events) = channel();
        let mut thread = AutosaveThread {
            places,
            orphans,
            slots: HashMap::new(),
            unwritten: HashMap::new(),
            work_fault: None,
            stored_settings: settings,
            unstored_settings: None,
            are_settings_failing: false,
            replies,
        };
        Self {
            thread: Some((sender, std::thread::spawn(move || thread.serve(&messages)))),
            events,
        }
    }

    fn send(&self, message: Message) {
        if let Some((sender, _)) = &self.thread {
            // Sending fails only if the thread has panicked, which `flush` then reports.
            let _ = sender.send(message);
        }
    }

    pub fn autosave(&self, tab: TabId, work: Option<Unsaved>) {
        self.send(Message::Autosave(tab, work.map(Box::new)));
    }

    pub fn adopt(&self, tab: TabId, slot: PathBuf) {
        self.send(Message::Adopt(tab, slot));
    }

    pub fn store(&self, settings: Settings) {
        self.send(Message::Store(Box::new(settings)));
    }

    /// Asks for everything to be written now. The answer comes later as an event, unless the thread
    /// has ended, in which case the failure is returned at once.
    pub fn flush(&self) -> Option<Event> {
        self.send(Message::Flush);
        let (_, thread) = self.thread.as_ref()?;
        let fault = "an internal error".to_owned();
        thread.is_finished().then_some(Event::Flushed(Some(fault)))
    }

    pub fn next_event(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// Returns once everything is on the disk, or has failed to get there.
    pub fn close(&mut self) {
        let Some((sender, thread)) = self.thread.take() else {
            return;
        };
        drop(sender);
        // A panic has been printed already.
        let _ = thread.join();
        for event in self.events.try_iter() {
            if let Event::Trouble(trouble) = event {
                eprintln!("petri: {trouble}");
            }
        }
    }
}

struct AutosaveThread {
    places: Places,
    orphans: Vec<Slot>,
    slots: HashMap<TabId, Slot>,
    /// The work that each tab's slot should hold and does not yet. `None` means that the slot
    /// should be cleared.
    unwritten: HashMap<TabId, Option<Box<Unsaved>>>,
    /// The reason why work could not be written at the last try.
    work_fault: Option<String>,
    stored_settings: Settings,
    unstored_settings: Option<Box<Settings>>,
    are_settings_failing: bool,
    replies: Sender<Event>,
}

impl AutosaveThread {
    fn serve(&mut self, messages: &Receiver<Message>) {
        let mut next_write = Instant::now();
        let mut second_look = Some(Instant::now() + SECOND_LOOK);
        loop {
            if second_look.take_if(|due| *due <= Instant::now()).is_some() {
                self.look_for_orphans();
            }
            let has_work = !self.unwritten.is_empty() || self.unstored_settings.is_some();
            let next_due = second_look
                .into_iter()
                .chain(has_work.then_some(next_write))
                .min();
            let patience = next_due.map_or(Duration::MAX, |due| {
                due.saturating_duration_since(Instant::now())
            });
            match messages.recv_timeout(patience) {
                Ok(message) => {
                    self.take(message);
                    next_write = next_write.min(Instant::now() + GATHERING);
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.write();
                    let is_failing = self.work_fault.is_some() || self.are_settings_failing;
                    next_write = Instant::now() + if is_failing { RETRY } else { GATHERING };
                }
                Err(RecvTimeoutError::Disconnected) => return self.write(),
            }
        }
    }

    fn look_for_orphans(&mut self) {
        let found = Slot::orphans(&self.places.recovery);
        if !found.is_empty() {
            let paths = found.iter().map(|slot| slot.path().to_owned()).collect();
            self.orphans.extend(found);
            self.reply(Event::Orphans(paths));
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Autosave(tab, work) => {
                self.unwritten.insert(tab, work);
            }
            Message::Adopt(tab, path) => {
                if let Some(at) = self.orphans.iter().position(|slot| slot.path() == path) {
                    self.slots.insert(tab, self.orphans.remove(at));
                }
            }
            Message::Store(settings) => self.unstored_settings = Some(settings),
            Message::Flush => {
                self.write();
                self.reply(Event::Flushed(self.work_fault.clone()));
            }
        }
    }

    fn reply(&self, event: Event) {
        // Sending fails only once the window has gone.
        let _ = self.replies.send(event);
        Waker.wake();
    }

    /// Writes the work and the settings. A failure of either is reported once, and does not hide a
    /// failure of the other.
    fn write(&mut self) {
        let fault = self.write_work();
        if let (Some(cause), None) = (&fault, &self.work_fault) {
            let warning = format!("Unsaved work cannot be kept safe, so save it soon: {cause}.");
            self.reply(Event::Trouble(warning));
        }
        self.work_fault = fault;

        let outcome = self.write_settings();
        if let (Err(error), false) = (&outcome, self.are_settings_failing) {
            let warning = format!("The settings cannot be stored: {}.", plain_cause(error));
            self.reply(Event::Trouble(warning));
        }
        self.are_settings_failing = outcome.is_err();
    }

    /// Returns why some work is still unwritten, if any is.
    fn write_work(&mut self) -> Option<String> {
        let mut fault = None;
        let mut unwritten: Vec<_> = self.unwritten.drain().collect();
        // Deletions come first, as they may make room on the disk for the rest.
        unwritten.sort_by_key(|(_, work)| work.is_some());
        for (tab, work) in unwritten {
            let Some(work) = work else {
                if let Some(mut slot) = self.slots.remove(&tab) {
                    // If the file cannot be removed, saved work is merely brought back once more.
                    let _ = slot.clear();
                }
                continue;
            };
            if let Err(error) = self.write_slot(tab, &work) {
                fault = Some(plain_cause(&error));
                self.unwritten.insert(tab, Some(work));
            }
        }
        fault
    }

    fn write_slot(&mut self, tab: TabId, work: &Unsaved) -> io::Result<()> {
        let slot = match self.slots.remove(&tab) {
            Some(slot) => slot,
            None => {
                let slot = Slot::create(&self.places.recovery)?;
                self.reply(Event::SlotCreated(tab, slot.path().to_owned()));
                slot
            }
        };
        let slot = self.slots.entry(tab).or_insert(slot);
        slot.write(&work.clone().into_work())
    }

    fn write_settings(&mut self) -> io::Result<()> {
        if let Some(settings) = &self.unstored_settings {
            settings.store_changes(&self.stored_settings, &self.places.settings)?;
            self.stored_settings = (**settings).clone();
            self.unstored_settings = None;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::tests::support::rig::{GLIDER, Rig};

    fn events_until_flushed(autosaver: &Autosaver) -> (Vec<String>, Option<String>) {
        assert!(autosaver.flush().is_none());
        let mut troubles = Vec::new();
        loop {
            match autosaver.events.recv().unwrap() {
                Event::Trouble(trouble) => troubles.push(trouble),
                Event::Flushed(fault) => return (troubles, fault),
                Event::SlotCreated(..) => {}
                other => panic!("{other:?}"),
            }
        }
    }

    #[test]
    fn a_failure_with_the_settings_does_not_hide_one_with_the_work() {
        let rig = Rig::with(GLIDER);
        // A file where the folder should be fails every write, as a full disk does.
        let blocked = rig.path("blocked");
        std::fs::write(&blocked, "").unwrap();
        let places = Places::within(&blocked, &blocked);
        let autosaver = Autosaver::start(places.clone(), Vec::new(), Settings::default());

        autosaver.store(Settings::default());
        let (troubles, fault) = events_until_flushed(&autosaver);
        assert!(troubles[0].starts_with("The settings") && fault.is_none());

        autosaver.autosave(rig.app.tab().id(), rig.kept().cloned());
        let (troubles, fault) = events_until_flushed(&autosaver);
        assert!(troubles[0].starts_with("Unsaved work") && fault.is_some());

        std::fs::remove_file(&blocked).unwrap();
        assert_eq!(events_until_flushed(&autosaver), (Vec::new(), None));
        let mut autosaver = autosaver;
        autosaver.close();
        assert_eq!(Slot::orphans(&places.recovery).len(), 1);
    }
}
