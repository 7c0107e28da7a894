//! What the window shows around and over the grid, in every tab alike.

use petri::Style;

use super::{LayoutCommand, SidePanel};
use crate::storage::settings::Settings;

#[derive(Default)]
pub struct Layout {
    panel: SidePanel,
    explains: bool,
    /// The explain view was turned on by the tour, which has no use for rulers.
    is_explained_for_tour: bool,
    /// `None` until the user chooses: classroom files and the explain view then have rulers.
    has_rulers: Option<bool>,
    is_projecting: bool,
    has_opened_text: bool,
    has_opened_finds: bool,
    searches: u32,
    is_search_for_gollys: bool,
    shows_welcome: bool,
    /// The largest interface scale that the window can hold, once its size is known.
    room_for_scale: Option<f32>,
}

impl Layout {
    /// `None` if the side panel is hidden.
    pub fn panel(&self, settings: &Settings) -> Option<SidePanel> {
        settings.shows_side_panel.then_some(self.panel)
    }

    pub fn explains(&self) -> bool {
        self.explains
    }

    /// Whether a document in that style shows its row and column numbers.
    pub fn has_rulers(&self, style: &Style) -> bool {
        let are_usual = style.is_classroom() || self.explains && !self.is_explained_for_tour;
        self.has_rulers.unwrap_or(are_usual)
    }

    /// The window fills the screen, and the grid most of the window.
    pub fn is_projecting(&self) -> bool {
        self.is_projecting
    }

    /// Raised each time that the search field should take the keyboard.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    /// Whether the latest search is to begin with Golly's collection.
    pub fn is_search_for_gollys(&self) -> bool {
        self.is_search_for_gollys
    }

    /// Text and Finds get their tabs once they have been asked for, and Text with a classroom file.
    pub fn panels(&self, style: &Style) -> Vec<SidePanel> {
        let mut panels = vec![SidePanel::Library, SidePanel::Inspect, SidePanel::Rule];
        if self.has_opened_text || style.is_classroom() {
            panels.push(SidePanel::Text);
        }
        if self.has_opened_finds {
            panels.push(SidePanel::Finds);
        }
        panels
    }

    pub fn shows_welcome(&self) -> bool {
        self.shows_welcome
    }

    /// The one that is set, or else the largest that the window can hold.
    pub fn interface_scale(&self, settings: &Settings) -> f32 {
        let room = self.room_for_scale.unwrap_or(f32::MAX);
        settings.interface_scale.min(room)
    }

    pub(super) fn has_room_for_scale(&self, scale: f32) -> bool {
        self.room_for_scale.is_none_or(|room| scale <= room)
    }

    pub(super) fn set_room_for_scale(&mut self, scale: f32) {
        self.room_for_scale = Some(scale);
    }

    pub(super) fn explain_for_tour(&mut self, explains: bool) {
        self.explains = explains;
        self.is_explained_for_tour = explains;
    }

    pub(super) fn set_welcome(&mut self, is_shown: bool) {
        self.shows_welcome = is_shown;
    }

    pub(super) fn command(
        &mut self,
        command: LayoutCommand,
        style: &Style,
        settings: &mut Settings,
    ) {
        match command {
            LayoutCommand::Explain => self.explains ^= true,
            LayoutCommand::Rulers => self.has_rulers = Some(!self.has_rulers(style)),
            LayoutCommand::Projector => self.is_projecting ^= true,
            LayoutCommand::ShowPanel(panel) => self.show(panel, settings),
            LayoutCommand::Find | LayoutCommand::GollysCollection => {
                self.is_search_for_gollys = command == LayoutCommand::GollysCollection;
                self.searches += 1;
                self.show(SidePanel::Library, settings);
            }
        }
    }

    pub(super) fn show(&mut self, panel: SidePanel, settings: &mut Settings) {
        settings.shows_side_panel = true;
        self.panel = panel;
        self.has_opened_text |= panel == SidePanel::Text;
        self.has_opened_finds |= panel == SidePanel::Finds;
        self.is_projecting = false;
    }

    pub(super) fn is_on(
        &self,
        command: LayoutCommand,
        style: &Style,
        settings: &Settings,
    ) -> Option<bool> {
        match command {
            LayoutCommand::Explain => Some(self.explains),
            LayoutCommand::Rulers => Some(self.has_rulers(style)),
            LayoutCommand::Projector => Some(self.is_projecting),
            LayoutCommand::ShowPanel(panel) => Some(self.panel(settings) == Some(panel)),
            LayoutCommand::Find | LayoutCommand::GollysCollection => None,
        }
    }
}
