//! The whole app as a state machine: events go in, effects come out. It knows no window, file,
//! clock or thread, so a test can script any race. Each file here adds one job to [`Editor`].

mod autosave;
mod clipboard;
mod command;
mod dispatch;
mod document;
mod drawing;
mod edit;
mod event;
mod files;
mod history;
mod inspect;
mod job;
mod notices;
mod playback;
mod pointer;
mod saving;
mod selection;
mod soup;
mod timeline;
mod user_library;
mod view;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;

use petri::{EngineKind, Options, Snapshot};

use crate::storage::settings::{Engine, Settings};
pub use autosave::Unsaved;
pub use command::*;
pub use document::{Document, Floating, Selection};
pub use edit::{Edit, with_rule};
pub use event::*;
pub use files::Origin;
pub use inspect::births_and_deaths;
pub use job::{Content, Guard, Job, JobId, JobKind, Outcome, PasteSource, Task, Writing};
pub use notices::{Dialog, Notice};
pub use soup::{Soup, SoupSymmetry};
pub use timeline::{Timeline, is_same};
pub use user_library::Thumbnail;

/// What the editor is told at the start.
pub struct Launch {
    pub settings: Settings,
    pub machine: Options,
    pub file: Option<PathBuf>,
    /// Recovery files that no window holds, latest first.
    pub orphaned_autosaves: Vec<PathBuf>,
    pub stamps_folder: PathBuf,
    pub working_folder: PathBuf,
    pub entropy: u64,
}

/// The panels read the public fields; only `update` changes them.
pub struct Editor {
    pub document: Document,
    pub settings: Settings,
    pub view: view::View,
    pub playback: playback::Playback,
    pub tools: pointer::ToolState,
    pub inspection: inspect::Inspection,
    pub library: user_library::UserLibrary,
    pub notices: Vec<Notice>,
    pub dialog: Option<Dialog>,
    pub tasks: Vec<Task>,
    /// The next random fill.
    pub soup: Soup,
    pub shows_welcome: bool,
    pub time: f64,
    pub machine: Options,
    history: history::History,
    /// By document id. Undo leaves these alone, since it cannot undo what is on the disk.
    origins: HashMap<u64, Origin>,
    clipboard: clipboard::Clipboard,
    orphaned_autosaves: Vec<PathBuf>,
    working_folder: PathBuf,
    after_saving: Option<Intent>,
    /// Input that came during a slow edit.
    waiting: VecDeque<Event>,
    needs_autosave: bool,
    stored_settings: Settings,
    counter: u64,
    effects: Vec<Effect>,
}

impl Editor {
    pub fn new(launch: Launch) -> (Self, Vec<Effect>) {
        let mut editor = Self {
            document: Document::new(0, Timeline::new(Snapshot::default()), Default::default()),
            stored_settings: launch.settings.clone(),
            settings: launch.settings,
            view: Default::default(),
            playback: Default::default(),
            tools: Default::default(),
            inspection: Default::default(),
            library: user_library::UserLibrary::new(launch.stamps_folder),
            notices: Vec::new(),
            dialog: None,
            tasks: Vec::new(),
            soup: Soup {
                percent: 40,
                symmetry: SoupSymmetry::None,
                seed: launch.entropy,
            }
            .reseeded(),
            shows_welcome: false,
            time: 0.0,
            machine: launch.machine,
            history: Default::default(),
            origins: HashMap::from([(0, Origin::default())]),
            clipboard: Default::default(),
            orphaned_autosaves: launch.orphaned_autosaves,
            working_folder: launch.working_folder,
            after_saving: None,
            waiting: VecDeque::new(),
            needs_autosave: false,
            counter: 0,
            effects: Vec::new(),
        };
        editor.list_folders();
        editor.begin_with(launch.file);
        let effects = editor.flush_effects();
        (editor, effects)
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        self.dispatch(event);
        while !self.is_editing()
            && let Some(event) = self.waiting.pop_front()
        {
            self.dispatch(event);
        }
        self.flush_effects()
    }

    /// Brings whatever follows from the state up to date, and hands over the effects.
    fn flush_effects(&mut self) -> Vec<Effect> {
        self.keep_inspection_current();
        self.autosave();
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            self.effects
                .push(Effect::StoreSettings(self.settings.clone()));
        }
        std::mem::take(&mut self.effects)
    }

    /// Whether something will change without any input.
    pub fn is_active(&self) -> bool {
        self.playback.is_running() || self.view.is_zooming() || !self.tasks.is_empty()
    }

    fn options(&self) -> Options {
        let options = self.machine.clone().engine(match self.settings.engine {
            Engine::Automatic => None,
            Engine::Tiles => Some(EngineKind::Tiles),
            Engine::Hashlife => Some(EngineKind::HashLife),
        });
        let bytes = self
            .settings
            .max_memory_mib
            .map_or(options.memory_limit(), |mebibytes| {
                (mebibytes as usize).saturating_mul(1 << 20)
            });
        options.max_memory(bytes)
    }

    fn next_number(&mut self) -> u64 {
        self.counter += 1;
        self.counter
    }
}
