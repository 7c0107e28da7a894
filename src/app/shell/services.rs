//! Carrying out the editor's effects, and bringing it the answers.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use super::autosaver::Autosaver;
use super::clipboard::Clipboard;
use super::file_dialog::FileDialog;
use super::process;
use super::waker::Waker;
use super::workers::Workers;
use crate::app::editor::{App, Command, Effect, Event, Launch, WindowCommand};
use crate::app::jobs::Input;
use crate::app::simulation::Simulation;
use crate::app::simulation::lookahead::LookaheadThread;
use crate::storage::recovery::Slot;
use crate::storage::script_folders::ScriptFolders;
use crate::storage::settings::Settings;
use crate::storage::user::Places;
use crate::storage::{golly, rules};

/// The editor, together with the threads and services that carry out its effects.
pub struct Shell {
    pub app: App,
    pub simulation: Simulation,
    pub workers: Workers,
    pub clipboard: Clipboard,
    lookahead: LookaheadThread,
    autosaver: Autosaver,
    file_dialog: Option<FileDialog>,
    began: Instant,
    /// The window's size in points. It is stored with the settings, but the editor does not use it.
    window_size: Option<[f32; 2]>,
    pub wants_to_quit: bool,
}

impl Shell {
    pub fn new(files: Vec<PathBuf>) -> Self {
        let places = Places::of_this_user();
        let (settings, complaint) = Settings::load(&places.settings);
        let orphans = Slot::orphans(&places.recovery);
        let (app, effects) = App::new(Launch {
            settings: settings.clone(),
            machine: petri::Options::default(),
            cores: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            files,
            orphaned_autosaves: orphans.iter().map(|slot| slot.path().to_owned()).collect(),
            stamps_folder: places.stamps.clone(),
            hauls_folder: places.hauls.clone(),
            gollys_folder: golly::patterns(),
            rules_folder: rules::own_folder(),
            script_folders: ScriptFolders::of_this_user(),
            working_folder: std::env::current_dir().unwrap_or_default(),
            entropy: fastrand::u64(..),
        });
        let clipboard = Clipboard::default();
        let mut shell = Self {
            app,
            window_size: settings.window_size,
            simulation: Simulation::start(),
            lookahead: LookaheadThread::start(|| Waker.wake()),
            workers: Workers::new(clipboard.clone()),
            clipboard,
            autosaver: Autosaver::start(places, orphans, settings),
            file_dialog: None,
            began: Instant::now(),
            wants_to_quit: false,
        };
        for effect in effects {
            shell.carry_out(effect);
        }
        if let Some(complaint) = complaint {
            shell.send(Event::Trouble(complaint));
        }
        shell
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.app.update(event) {
            self.carry_out(effect);
        }
    }

    pub fn open_dropped(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            self.send(Event::Open(Input::file(path)));
        }
    }

    /// Asks the editor to quit. The window closes once all work is safe, or the user has agreed to
    /// lose it.
    pub fn ask_to_quit(&mut self) {
        self.send(Command::Window(WindowCommand::Quit).into());
    }

    pub fn remember_window_size(&mut self, size: [f32; 2]) {
        if self.window_size != Some(size) {
            self.window_size = Some(size);
            self.store(self.app.settings().clone());
        }
    }

    fn store(&self, mut settings: Settings) {
        settings.window_size = self.window_size;
        self.autosaver.store(settings);
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Simulate(request) => self.simulation.replace(request),
            Effect::LookAhead(question) => {
                self.lookahead.replace(question.map(|question| *question))
            }
            Effect::SetSpeed(speed) => self.simulation.set_speed(speed),
            Effect::DropEngines => self.simulation = Simulation::start(),
            Effect::ReleaseMemory => process::release_memory_soon(),
            Effect::Start(id, job, options) => self.workers.start(id, job, options),
            Effect::Tell(id, message) => self.workers.tell(id, message),
            Effect::Cancel(id) => self.workers.cancel(id),
            Effect::AskForPath(purpose, suggestion) => {
                let (title, types) = self.app.scripts().file_dialog(purpose);
                self.file_dialog = Some(FileDialog::open(purpose, &suggestion, title, types));
            }
            Effect::CloseFileDialog => self.file_dialog = None,
            Effect::Copy(text) => self.clipboard.set(text),
            Effect::Autosave(tab, work) => self.autosaver.autosave(tab, work),
            Effect::AdoptAutosave(tab, slot) => self.autosaver.adopt(tab, slot),
            Effect::FlushAutosaves => {
                if let Some(failure) = self.autosaver.flush() {
                    self.send(failure);
                }
            }
            Effect::StoreSettings(settings) => self.store(settings),
            Effect::Quit => self.wants_to_quit = true,
        }
    }

    /// Sends the editor the time, and whatever other threads have finished.
    pub fn collect(&mut self) {
        self.send(Event::Tick(self.began.elapsed().as_secs_f64()));
        if let Some(report) = self.simulation.take_report() {
            self.send(Event::Report(report));
        }
        if let Some(answer) = self.lookahead.take_answer() {
            self.send(Event::LookedAhead(Box::new(answer)));
        }
        for event in self.workers.take_events() {
            self.send(event);
        }
        while let Some(event) = self.autosaver.next_event() {
            self.send(event);
        }
        if let Some(chosen) = self.file_dialog.as_mut().and_then(FileDialog::poll) {
            self.file_dialog = None;
            self.send(chosen);
        }
    }

    /// Shuts down when the program ends, whether or not the user asked. It cancels the jobs, but
    /// lets saves finish, and keeps whatever is still unsaved. A second call does nothing.
    pub fn close(&mut self) {
        self.ask_to_quit();
        while let Some(event) = self.workers.wind_up() {
            self.send(event);
        }
        self.autosaver.close();
    }
}
