//! The [`Layout`] says what the window shows around and over the board. It is the same for all
//! tabs.

use petri::Style;

use crate::app::editor::{LayoutCommand, SidePanel};
use crate::storage::settings::{Colours, Settings};

#[derive(Default)]
pub struct Layout {
    panel: SidePanel,
    explains: bool,
    /// The library has made way for the explain view, in a window that is too small for both.
    has_library_made_way: bool,
    /// Once the user has chosen colours in this window, classroom files get them too.
    has_chosen_colours: bool,
    /// Whether rulers are shown. Until the user chooses, this is `None` and only classroom files
    /// have rulers.
    has_rulers: Option<bool>,
    is_projecting: bool,
    has_opened_text: bool,
    searches: u32,
    typings: u32,
    is_search_for_gollys: bool,
    shows_welcome: bool,
    /// The largest interface scale that the window can hold, once its size is known.
    room_for_scale: Option<f32>,
}

impl Layout {
    /// Returns what the side panel shows, or `None` if it is hidden.
    pub fn panel(&self, settings: &Settings) -> Option<SidePanel> {
        (settings.shows_side_panel && !self.has_library_made_way).then_some(self.panel)
    }

    pub fn explains(&self) -> bool {
        self.explains
    }

    /// Whether a document in that style shows its row and column numbers.
    pub fn has_rulers(&self, style: &Style) -> bool {
        self.has_rulers.unwrap_or(style.is_classroom())
    }

    /// Returns the colours in which to draw cells. Classroom files stay plain until the user
    /// chooses colours. The explain view is always plain, so that its signs can be read.
    pub fn colours(&self, style: &Style, settings: &Settings) -> Colours {
        if self.explains || style.is_classroom() && !self.has_chosen_colours {
            Colours::Plain
        } else {
            settings.colours
        }
    }

    /// Returns a counter that rises each time the Text panel should take the keyboard.
    pub fn typings(&self) -> u32 {
        self.typings
    }

    /// Whether the projector view is on, in which the window fills the screen and the board fills
    /// most of the window.
    pub fn is_projecting(&self) -> bool {
        self.is_projecting
    }

    /// Returns a counter that rises each time the library's search field should take the keyboard.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    /// Whether the latest search is to begin with Golly's collection.
    pub fn is_search_for_gollys(&self) -> bool {
        self.is_search_for_gollys
    }

    /// Returns the side panels that have tabs. Text and Finds appear once they have been asked for,
    /// and Text also appears for a classroom file.
    pub fn panels(&self, style: &Style, settings: &Settings) -> Vec<SidePanel> {
        let mut panels = vec![SidePanel::Library, SidePanel::Inspect, SidePanel::Rule];
        if self.has_opened_text || style.is_classroom() {
            panels.push(SidePanel::Text);
        }
        if settings.has_opened_finds {
            panels.push(SidePanel::Finds);
        }
        panels
    }

    pub fn shows_welcome(&self) -> bool {
        self.shows_welcome
    }

    /// Returns the interface scale from the settings, reduced if the window cannot hold it. In the
    /// projector view the scale grows with the screen.
    pub fn interface_scale(&self, settings: &Settings) -> f32 {
        const PROJECTED_SHARE: f32 = 0.6;
        let Some(room) = self.room_for_scale else {
            return settings.interface_scale;
        };
        let least = if self.is_projecting {
            room * PROJECTED_SHARE
        } else {
            0.0
        };
        settings.interface_scale.clamp(least, room)
    }

    fn is_cramped(&self, settings: &Settings) -> bool {
        const ROOM_TO_SPARE: f32 = 1.25;
        let scale = self.interface_scale(settings);
        self.room_for_scale
            .is_some_and(|room| room < scale * ROOM_TO_SPARE)
    }

    pub fn has_room_for_scale(&self, scale: f32) -> bool {
        self.room_for_scale.is_none_or(|room| scale <= room)
    }

    pub fn set_room_for_scale(&mut self, scale: f32) {
        self.room_for_scale = Some(scale);
    }

    pub fn set_explains(&mut self, explains: bool) {
        self.explains = explains;
        self.has_library_made_way &= explains;
    }

    pub fn choose_colours(&mut self) {
        self.has_chosen_colours = true;
    }

    pub fn toggle_panel(&mut self, settings: &mut Settings) {
        settings.shows_side_panel = self.panel(settings).is_none();
        self.has_library_made_way = false;
    }

    pub fn start_typing(&mut self, settings: &mut Settings) {
        self.typings += 1;
        self.show(SidePanel::Text, settings);
    }

    pub fn set_welcome(&mut self, is_shown: bool) {
        self.shows_welcome = is_shown;
    }

    pub fn command(&mut self, command: LayoutCommand, style: &Style, settings: &mut Settings) {
        match command {
            LayoutCommand::Explain => {
                self.explains ^= true;
                self.has_library_made_way =
                    self.explains && self.panel == SidePanel::Library && self.is_cramped(settings);
            }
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

    pub fn show(&mut self, panel: SidePanel, settings: &mut Settings) {
        settings.shows_side_panel = true;
        self.panel = panel;
        self.has_library_made_way = false;
        self.has_opened_text |= panel == SidePanel::Text;
        settings.has_opened_finds |= panel == SidePanel::Finds;
        self.is_projecting = false;
    }

    pub fn is_on(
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
