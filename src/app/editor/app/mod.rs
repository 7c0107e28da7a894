//! [`App`] is the editor as a whole. This file makes it and lets the panels read it, and `routing`
//! hands it each event.

mod routing;

use super::commands::conditions::WindowNeed;
use super::commands::keymap::Keymap;
use super::scripts::Scripts;
use super::shared::budget::Budget;
use super::shared::context::WindowState;
use super::shared::layout::Layout;
use super::shared::outbox::{Outbox, Task};
use super::shared::tools::ToolState;
use super::shared::user_library::UserLibrary;
use super::tabs::Tabs;
use super::tour::Tour;
use super::window::file_watch::FileWatch;
use super::window::importer::Importer;
use super::window::launch::Launch;
use super::window::opener::Opener;
use super::window::quitting::Quitting;
use super::window::session::Session;
use super::window::soup_search::SoupSearch;
use super::{
    CheckCommand, Command, Dialog, Effect, Notice, Preference, RunCommand, ScriptCommand,
    SelectionCommand, SidePanel, Tab, TabCommand, ViewCommand, WindowCommand,
};
use crate::app::jobs::JobKind;
use crate::storage::settings::{Colours, Settings};

pub struct App {
    window: WindowState,
    tabs: Tabs,
    opener: Opener,
    session: Session,
    importer: Importer,
    file_watch: FileWatch,
    tour: Tour,
    scripts: Scripts,
    soup_search: SoupSearch,
    quitting: Quitting,
    stored_settings: Settings,
}

/// The panels and the shell read the editor through these methods.
impl App {
    /// Returns the visible tab.
    pub fn tab(&self) -> &Tab {
        self.tabs.visible()
    }

    pub fn tabs(&self) -> &[Tab] {
        self.tabs.all()
    }

    /// Returns the tab's title, numbered if an older tab has the same one. This name is shown
    /// wherever the tab is mentioned.
    pub fn name_of(&self, tab: &Tab) -> String {
        self.tabs.name_of(tab)
    }

    #[cfg(test)]
    pub fn closed_tab(&self, id: super::TabId) -> Option<&Tab> {
        self.tabs.closed(id)
    }

    pub fn settings(&self) -> &Settings {
        &self.window.settings
    }

    pub fn keymap(&self) -> &Keymap {
        &self.window.keymap
    }

    pub fn tools(&self) -> &ToolState {
        &self.window.tools
    }

    pub fn layout(&self) -> &Layout {
        &self.window.layout
    }

    /// Returns what the side panel shows, unless it is hidden. A tab that is not grading a folder
    /// has no Answers panel, and shows the library instead.
    pub fn side_panel(&self) -> Option<SidePanel> {
        self.layout()
            .panel(self.settings())
            .map(|panel| match panel {
                SidePanel::Answers if self.tab().grading().folder().is_none() => SidePanel::Library,
                other => other,
            })
    }

    /// Returns the colours in which the visible tab's cells are drawn.
    pub fn colours(&self) -> Colours {
        self.layout()
            .colours(self.tab().origin().style(), self.settings())
    }

    pub fn library(&self) -> &UserLibrary {
        &self.window.library
    }

    pub fn importer(&self) -> &Importer {
        &self.importer
    }

    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    pub fn scripts(&self) -> &Scripts {
        &self.scripts
    }

    pub fn soup_search(&self) -> &SoupSearch {
        &self.soup_search
    }

    pub fn budget(&self) -> &Budget {
        self.window.out.budget()
    }

    /// Returns the seconds since the program began.
    pub fn time(&self) -> f64 {
        self.window.out.time()
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.window.notices.shown_with(self.tab().id())
    }

    /// Returns the dialog on screen, with a number that no other dialog has had.
    pub fn dialog(&self) -> Option<(u64, &Dialog)> {
        self.window.dialogs.shown()
    }

    /// Returns the jobs that concern what is on screen, which are all but the jobs of hidden tabs.
    pub fn tasks(&self) -> impl DoubleEndedIterator<Item = &Task> {
        let is_hidden = |id| id != self.tab().id() && self.tabs.iter().any(|tab| tab.id() == id);
        let tasks = self.window.out.tasks().iter();
        tasks.filter(move |task| !task.owner.is_some_and(is_hidden))
    }

    pub fn is_busy_with(&self, kind: JobKind) -> bool {
        self.tasks().any(|task| task.kind == kind)
    }

    /// Whether something on screen will change without any input.
    pub fn is_active(&self) -> bool {
        let shows_progress = self.tasks().any(|task| task.kind.label().is_some());
        shows_progress || self.tab().playback().is_running() || self.tab().view().is_zooming()
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        if let Command::Tab(command) = command {
            return self.tab().is_enabled(command);
        }
        if let Command::Window(WindowCommand::Script(ScriptCommand::Own(_))) = command {
            return !self.scripts.is_running();
        }
        let need = command.entry().and_then(|entry| entry.needs);
        need.is_none_or(|need| match need {
            WindowNeed::SeveralTabs => self.tabs().len() > 1,
            WindowNeed::AClosedTab => self.tabs.has_closed(),
            WindowNeed::Orphans => self.opener.has_orphans(),
            WindowNeed::Golly => self.library().gollys_folder().is_some(),
            WindowNeed::ARunningSearch => self.is_busy_with(JobKind::SEARCHING),
            WindowNeed::AScript => self.scripts.has_started_one(),
            WindowNeed::ARunningScript => self.scripts.is_running(),
            WindowNeed::NoRunningScript => !self.scripts.is_running(),
            WindowNeed::AnEndedScript => {
                self.scripts.has_started_one() && !self.scripts.is_running()
            }
            WindowNeed::AScriptFromElsewhere => self.scripts.can_add_the_last(),
            WindowNeed::AFailedScript => self.scripts.has_changes_to_keep(),
        })
    }

    /// Returns whether a switch is on, or `None` if the command is not a switch.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let tools = self.tools();
        match command {
            Command::Set(Preference::SidePanel) => {
                Some(self.layout().panel(self.settings()).is_some())
            }
            Command::Set(Preference::Colours(colours)) => Some(self.colours() == colours),
            Command::Set(preference) => preference.is_on(self.settings()),
            Command::Layout(command) => {
                self.layout()
                    .is_on(command, self.tab().origin().style(), self.settings())
            }
            Command::Tab(TabCommand::Check(CheckCommand::Predict)) => {
                Some(self.tab().checking().prediction().is_some())
            }
            Command::Window(WindowCommand::Script(ScriptCommand::Console)) => {
                Some(self.scripts.is_console_shown_with(self.tab().id()))
            }
            Command::Tab(TabCommand::Run(RunCommand::Watch)) => {
                Some(self.tab().playback().watched().is_some())
            }
            Command::Tab(TabCommand::Tool(tool)) => Some(tools.tool == tool),
            Command::Tab(TabCommand::Selection(SelectionCommand::Blend(blend))) => {
                Some(tools.blend == blend)
            }
            Command::Tab(TabCommand::Selection(SelectionCommand::Mirror(mirror))) => {
                Some(tools.mirrors_in(self.tab().id()).kind == mirror)
            }
            Command::Tab(TabCommand::Selection(SelectionCommand::KeyboardCursor)) => {
                Some(self.tab().pointing().cursor().is_some())
            }
            Command::Tab(TabCommand::View(ViewCommand::Follow)) => {
                Some(self.tab().view().follows())
            }
            _ => None,
        }
    }
}

impl App {
    pub fn new(launch: Launch) -> (Self, Vec<Effect>) {
        let stored_settings = launch.settings.clone();
        let mut window = WindowState {
            keymap: Keymap::new(&launch.settings.keys),
            settings: launch.settings,
            tools: ToolState::new(launch.entropy),
            layout: Layout::default(),
            clipboard: Default::default(),
            library: UserLibrary::new(launch.stamps_folder, launch.gollys_folder),
            notices: Default::default(),
            dialogs: Default::default(),
            out: Outbox::new(Budget::new(launch.machine, launch.cores)),
            rules_folder: launch.rules_folder,
            working_folder: launch.working_folder,
            hover: None,
            requests: Vec::new(),
        };
        let mut tabs = Tabs::new(&mut window);
        let orphans = launch.orphaned_autosaves;
        let session = Session::at_launch(&window.settings, !launch.files.is_empty());
        let opener = Opener::at_launch(launch.files, orphans, &mut tabs, &mut window);
        let mut app = Self {
            window,
            tabs,
            opener,
            session,
            importer: Importer::default(),
            file_watch: FileWatch::default(),
            tour: Tour::default(),
            scripts: Scripts::new(launch.script_folders),
            soup_search: SoupSearch::new(launch.hauls_folder),
            quitting: Quitting::No,
            stored_settings,
        };
        let effects = app.flush_effects();
        (app, effects)
    }
}
