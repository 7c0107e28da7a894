//! What a tab may use of the window.

use std::path::PathBuf;

use super::clipboard::Clipboard;
use super::dialogs::Dialogs;
use super::layout::Layout;
use super::notices::{Holds, Notices};
use super::outbox::Outbox;
use super::tools::ToolState;
use super::user_library::UserLibrary;
use crate::app::editor::commands::keymap::Keymap;
use crate::app::editor::{Dialog, Event, SidePanel, TabId};
use crate::app::jobs::{Input, JobKind, Placing};
use crate::app::jobs::{LoadJob, TabJob};
use crate::document::Document;
use crate::storage::settings::Settings;

/// The parts that belong to the window and not to any tab.
pub struct WindowState {
    pub settings: Settings,
    /// It follows from the settings.
    pub keymap: Keymap,
    pub tools: ToolState,
    pub layout: Layout,
    pub clipboard: Clipboard,
    pub library: UserLibrary,
    pub notices: Notices,
    pub dialogs: Dialogs,
    pub out: Outbox,
    /// Where the pointer is over the grid, for a tab that comes into view beneath it.
    pub hover: Option<crate::app::editor::Position>,
    /// Where a relative path starts.
    pub working_folder: PathBuf,
    /// Where pasted rule files are installed.
    pub rules_folder: PathBuf,
    /// What tabs have asked for that only the row of tabs can do.
    pub requests: Vec<TabRequest>,
}

pub enum TabRequest {
    /// Whatever was unsaved has been saved or given up.
    Close(TabId),
    /// With the document as it was when asked for, as events that were waiting may change it.
    Duplicate(TabId, Box<Document>),
    Open(crate::app::jobs::Loaded),
}

impl WindowState {
    /// The job that reads an input. `None` for the clipboard while the system has yet to be given
    /// what was copied here, which is then the thing to take.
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

    /// With the files that its folders hold now.
    pub fn show_library(&mut self) {
        self.library.list_again();
        self.layout.show(SidePanel::Library, &mut self.settings);
    }

    /// Where a file dialog starts, for want of a better place.
    pub fn usual_folder(&self) -> PathBuf {
        let latest = self.settings.recent_files.first();
        let folder = latest.and_then(|path| path.parent());
        folder.unwrap_or(&self.working_folder).to_owned()
    }
}

/// The window as one tab uses it. Its jobs, questions and offers are marked as its own.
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
        self.is_busy_with(JobKind::EDITING) || self.is_busy_with(JobKind::PASTING)
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.offer(text.into(), Vec::new());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.warn_with(text.into(), Vec::new());
    }

    /// A notice with buttons, each under its label. It goes with the next edit. Returns its id.
    pub fn offer(&mut self, text: String, actions: Vec<(String, Event)>) -> u64 {
        self.tell(Holds::UntilEdited, text, actions)
    }

    /// As [`offer`](Self::offer), for what stays true for another length of time.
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
