//! Carrying out the editor's effects, and bringing it the answers.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Instant;

use super::{autosaver, clipboard, file_dialog, workers};
use crate::app::editor::{Editor, Effect, Event, Intent, Launch};
use crate::app::simulation::Simulation;
use crate::storage::recovery::Slot;
use crate::storage::settings::Settings;
use crate::storage::user::Places;

/// The editor and everything that serves it.
pub struct Shell {
    pub editor: Editor,
    pub simulation: Simulation,
    pub workers: workers::Workers,
    autosaver: autosaver::Autosaver,
    pub clipboard: clipboard::Clipboard,
    file_dialog: Option<file_dialog::FileDialog>,
    began: Instant,
    pub wants_to_quit: bool,
}

impl Shell {
    pub fn new(file: Option<PathBuf>) -> Self {
        let places = Places::of_this_user();
        let (settings, complaint) = Settings::load(&places.settings);
        let orphaned_autosaves = Slot::abandoned(&places.recovery);
        let (editor, effects) = Editor::new(Launch {
            settings,
            machine: petri::Options::default(),
            file,
            orphaned_autosaves: orphaned_autosaves
                .iter()
                .map(|slot| slot.path().to_owned())
                .collect(),
            stamps_folder: places.stamps.clone(),
            working_folder: std::env::current_dir().unwrap_or_default(),
            entropy: fastrand::u64(..),
        });
        let clipboard = clipboard::Clipboard::default();
        let mut shell = Self {
            editor,
            simulation: Simulation::start(),
            workers: workers::Workers::new(clipboard.clone()),
            autosaver: autosaver::Autosaver::start(places, orphaned_autosaves),
            clipboard,
            file_dialog: None,
            began: Instant::now(),
            wants_to_quit: false,
        };
        effects
            .into_iter()
            .for_each(|effect| shell.carry_out(effect));
        complaint
            .into_iter()
            .for_each(|complaint| shell.send(Event::Trouble(complaint)));
        shell
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.editor.update(event) {
            self.carry_out(effect);
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Simulate(request) => self.simulation.replace(request),
            Effect::SetSpeed(speed) => self.simulation.set_speed(speed),
            Effect::Start(id, job) => self.workers.start(id, job),
            Effect::Cancel(id) => self.workers.cancel(id),
            Effect::AskForPath(purpose, suggestion) => {
                self.file_dialog = Some(file_dialog::FileDialog::open(purpose, &suggestion))
            }
            Effect::Copy(text) => self.clipboard.set(text),
            Effect::Autosave(work) => self.autosaver.keep(work),
            Effect::Forget(slot) => self.autosaver.forget(slot),
            Effect::StoreSettings(settings) => self.autosaver.store(settings),
            Effect::Quit => self.wants_to_quit = true,
        }
    }

    /// Passes on the time, and whatever other threads have finished.
    pub fn collect(&mut self) {
        let mut events = VecDeque::from([Event::Tick(self.began.elapsed().as_secs_f64())]);
        events.extend(self.simulation.take_report().map(Event::Report));
        events.extend(self.workers.finished());
        events.extend(self.autosaver.troubles().map(Event::Trouble));
        if let Some(chosen) = self
            .file_dialog
            .as_mut()
            .and_then(file_dialog::FileDialog::poll)
        {
            self.file_dialog = None;
            events.push_back(chosen);
        }
        let dropped = macroquad::prelude::get_dropped_files()
            .into_iter()
            .filter_map(|file| file.path)
            .next();
        events.extend(
            dropped
                .filter(|_| self.editor.dialog.is_none())
                .map(|path| Event::Intend(Intent::Open(path, petri::Hints::default()))),
        );
        events.into_iter().for_each(|event| self.send(event));
    }

    /// Lets saves finish, and keeps whatever is still unsaved. A second call does nothing.
    pub fn close(&mut self) {
        self.simulation.replace(None);
        for event in self.workers.finish_saving() {
            self.send(event);
        }
        self.autosaver.close(self.editor.unsaved_work());
    }
}
