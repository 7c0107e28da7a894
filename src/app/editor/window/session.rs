//! The [`Session`] keeps the row of tabs in the settings, from one launch to the next.
//!
//! A tab is known by the file that it will come back from. That is its recovery file while it has
//! unsaved work, and otherwise its own file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Tab, TabId};
use crate::storage::settings::Settings;

#[derive(Default)]
pub struct Session {
    recovery_files: HashMap<TabId, PathBuf>,
    /// The last launch's row, until its tabs are open.
    last: Option<Row>,
}

struct Row {
    order: Vec<PathBuf>,
    shown: Option<PathBuf>,
}

impl Session {
    /// Reads the last launch's row from the settings. Files that are named at launch come after the
    /// other tabs, in the order in which they were named.
    pub fn at_launch(settings: &Settings, names_files: bool) -> Self {
        let mut row = Row {
            order: settings.tab_order.clone(),
            shown: settings.shown_tab.clone().or(settings.last_file.clone()),
        };
        if names_files {
            row.order.retain(|path| !settings.open_files.contains(path));
            row.shown = None;
        }
        Self {
            last: Some(row),
            ..Self::default()
        }
    }

    pub fn keeps_work_in(&mut self, tab: TabId, recovery_file: PathBuf) {
        self.recovery_files.insert(tab, recovery_file);
    }

    fn file_of<'a>(&'a self, tab: &'a Tab) -> Option<&'a Path> {
        if tab.has_unsaved_work() {
            self.recovery_files.get(&tab.id()).map(PathBuf::as_path)
        } else {
            tab.origin().path()
        }
    }

    /// Restores the last launch's order once, and records the row in the settings. Call this only
    /// while nothing is being opened.
    pub fn reconcile(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        if let Some(row) = self.last.take() {
            self.restore(&row, tabs, window);
        }
        self.recovery_files
            .retain(|id, _| tabs.iter().any(|tab| tab.id() == *id));
        let settings = &mut window.settings;
        let own_file = |tab: &Tab| tab.origin().path().map(PathBuf::from);
        let saved = tabs.iter().filter(|tab| !tab.has_unsaved_work());
        settings.open_files = saved.filter_map(own_file).collect();
        settings.last_file = own_file(tabs.visible());
        let files = tabs.iter().filter_map(|tab| self.file_of(tab));
        settings.tab_order = files.map(PathBuf::from).collect();
        settings.shown_tab = self.file_of(tabs.visible()).map(PathBuf::from);
    }

    fn restore(&self, row: &Row, tabs: &mut Tabs, window: &WindowState) {
        let tab_from = |file: &Path, tabs: &Tabs| {
            let mut tabs = tabs.iter();
            tabs.find(|tab| self.file_of(tab) == Some(file))
                .map(Tab::id)
        };
        for file in row.order.iter().rev() {
            if let Some(id) = tab_from(file, tabs) {
                tabs.move_to(id, 0);
            }
        }
        if !tabs.visible().is_in_use(window)
            && let Some(id) = row.shown.as_ref().and_then(|file| tab_from(file, tabs))
        {
            tabs.show(id);
        }
    }
}
