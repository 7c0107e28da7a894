//! What the window shows around and over the grid, in every tab alike.

use super::{LayoutCommand, SidePanel};
use crate::storage::settings::Settings;

#[derive(Default)]
pub struct Layout {
    panel: SidePanel,
    explains: bool,
    searches: u32,
    shows_welcome: bool,
}

impl Layout {
    /// `None` if the side panel is hidden.
    pub fn panel(&self, settings: &Settings) -> Option<SidePanel> {
        settings.shows_side_panel.then_some(self.panel)
    }

    pub fn explains(&self) -> bool {
        self.explains
    }

    /// Raised each time that the search field should take the keyboard.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    pub fn shows_welcome(&self) -> bool {
        self.shows_welcome
    }

    pub(super) fn set_welcome(&mut self, is_shown: bool) {
        self.shows_welcome = is_shown;
    }

    pub(super) fn command(&mut self, command: LayoutCommand, settings: &mut Settings) {
        match command {
            LayoutCommand::Explain => self.explains ^= true,
            LayoutCommand::ShowPanel(panel) => self.show(panel, settings),
            LayoutCommand::Find => {
                self.searches += 1;
                self.show(SidePanel::Library, settings);
            }
        }
    }

    pub(super) fn show(&mut self, panel: SidePanel, settings: &mut Settings) {
        settings.shows_side_panel = true;
        self.panel = panel;
    }

    pub(super) fn is_on(&self, command: LayoutCommand, settings: &Settings) -> Option<bool> {
        match command {
            LayoutCommand::Explain => Some(self.explains),
            LayoutCommand::ShowPanel(panel) => Some(self.panel(settings) == Some(panel)),
            LayoutCommand::Find => None,
        }
    }
}
