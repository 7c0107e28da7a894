//! [`WindowState`] holds the parts of the window that all tabs share, and a [`Context`] gives one
//! tab the use of them.

use std::path::PathBuf;

use super::clipboard::Clipboard;
use super::dialogs::Dialogs;
use super::layout::Layout;
use super::notices::{Holds, Notices};
use super::outbox::Outbox;
use super::tools::ToolState;
use super::user_library::UserLibrary;
use crate::app::editor::commands::keymap::Keymap;
use crate::app::editor::{Dialog, Event, Position, SidePanel, TabId};
use crate::app::jobs::{Input, JobKind, LoadJob, Loaded, Placing, TabJob};
use crate::document::Document;
use crate::storage::settings::Settings;

/// The parts that belong to the window and not to any tab.
pub struct WindowState {
    pub settings: Settings,
    /// The keymap, which is built from the keys in the settings.
    pub keymap: Keymap,
    pub tools: ToolState,
    pub layout: Layout,
    pub clipboard: Clipboard,
    pub library: UserLibrary,
    pub notices: Notices,
    pub dialogs: Dialogs,
    pub out: Outbox,
    /// Where the pointer is over the grid, for a tab that comes into view beneath it.
    pub hover: Option<Position>,
    /// The folder from which a relative path starts.
    pub working_folder: PathBuf,
    /// The folder in which pasted rule files are installed.
    pub rules_folder: PathBuf,
    /// The requests that tabs have made, and that only the row of tabs can carry out.
    pub requests: Vec<TabRequest>,
}

pub enum TabRequest {
    /// Closes the tab without asking, since its unsaved work has been saved or given up.
    Close(TabId),
    /// Duplicates the tab. The document is copied at the time of the request, because events that
    /// were waiting may change it afterwards.
    Duplicate(TabId, Box<Document>),
    Open(Loaded),
}

impl WindowState {
    /// Returns the job that reads an input. Returns `None` for the clipboard while cells that were
    /// copied here are still on their way to the system, and the caller should then take those
    /// cells.
    pub fn job_to_load(&self, input: Input, placing: Placing) -> Option<LoadJob> {
        if matches!(input, Input::Clipboard) && self.out.is_busy_with(None, JobKind::COPYING) {
            return None;
        }
        Some(LoadJob {
            input,
            placing,
            own_text: self.clipboard.text(),
            rules_folder: self.rules_folder.clone(),
        })
    }

    /// Shows the library, and lists its folders again so that it is up to date.
    pub fn show_library(&mut self) {
        self.library.list_again();
        self.layout.show(SidePanel::Library, &mut self.settings);
    }

    /// Returns the folder in which a file dialog starts when there is no better place.
    pub fn usual_folder(&self) -> PathBuf {
        let latest = self.settings.recent_files.first();
        let folder = latest.and_then(|path| path.parent());
        folder.unwrap_or(&self.working_folder).to_owned()
    }
}

/// The window as one tab uses it. Jobs, dialogs and notices that start here belong to that tab.
pub struct Context<'a> {
    pub tab: TabId,
    pub window: &'a mut WindowState,
}

impl Context<'_> {
    pub fn time(&self) -> f64 {
        self.window.out.time()
    }

    pub fn start(&mut self, job: impl Into<TabJob>) {
        self.window.out.start_for_tab(self.tab, job);
    }

    pub fn cancel(&mut self, kind: JobKind) {
        let owner = Some(self.tab);
        self.window
            .out
            .cancel(|task| task.owner == owner && task.kind == kind);
    }

    pub fn is_busy_with(&self, kind: JobKind) -> bool {
        self.window.out.is_busy_with(Some(self.tab), kind)
    }

    /// Whether a job is about to replace the document, or what floats above it.
    pub fn is_editing(&self) -> bool {
        self.window.out.is_editing(self.tab)
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.offer(text.into(), Vec::new());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.warn_with(text.into(), Vec::new());
    }

    /// Posts a notice with labelled buttons, which lasts until the next edit. Returns its id.
    pub fn offer(&mut self, text: String, actions: Vec<(String, Event)>) -> u64 {
        self.tell(Holds::UntilEdited, text, actions)
    }

    /// Posts a notice as [`offer`](Self::offer) does, but `holds` says how long it lasts.
    pub fn tell(&mut self, holds: Holds, text: String, actions: Vec<(String, Event)>) -> u64 {
        let notices = &mut self.window.notices;
        let id = notices.post(Some(self.tab), text, false, actions);
        notices.limit(id, holds);
        id
    }

    pub fn warn_with(&mut self, text: String, actions: Vec<(String, Event)>) {
        let notices = &mut self.window.notices;
        notices.post(Some(self.tab), text, true, actions);
    }

    pub fn ask(&mut self, dialog: Dialog) {
        self.window.dialogs.ask(Some(self.tab), dialog);
    }

    pub fn show_panel(&mut self, panel: SidePanel) {
        self.window.layout.show(panel, &mut self.window.settings);
    }

    pub fn is_panel_shown(&self, panel: SidePanel) -> bool {
        self.window.layout.panel(&self.window.settings) == Some(panel)
    }

    pub fn is_closing(&self) -> bool {
        let mut requests = self.window.requests.iter();
        requests.any(|request| matches!(request, TabRequest::Close(tab) if *tab == self.tab))
    }

    pub fn request(&mut self, request: TabRequest) {
        self.window.requests.push(request);
    }
}
