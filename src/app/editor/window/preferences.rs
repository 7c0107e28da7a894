//! Carries out the commands that change the settings.

use crate::app::editor::Preference;
use crate::app::editor::shared::context::WindowState;
use crate::storage::settings::Settings;

impl Preference {
    pub fn apply(self, window: &mut WindowState) {
        let settings = &mut window.settings;
        match self {
            Self::GridLines => settings.shows_grid_lines ^= true,
            Self::Colours(colours) => {
                settings.colours = colours;
                window.layout.choose_colours();
            }
            Self::LightTheme => settings.is_light ^= true,
            Self::ScrollPans => settings.scroll_pans ^= true,
            Self::SidePanel => window.layout.toggle_panel(settings),
            Self::LargerInterface => rescale(window, 0.1),
            Self::SmallerInterface => rescale(window, -0.1),
            Self::PauseWhenSettled => settings.pauses_when_settled ^= true,
            Self::LookAhead => settings.shows_outcomes ^= true,
            Self::Engine(engine) => settings.engine = engine,
        }
    }

    /// Returns whether the preference is on, or `None` if it is not a switch.
    pub fn is_on(self, settings: &Settings) -> Option<bool> {
        Some(match self {
            Self::GridLines => settings.shows_grid_lines,
            Self::Colours(colours) => settings.colours == colours,
            Self::LightTheme => settings.is_light,
            Self::ScrollPans => settings.scroll_pans,
            Self::SidePanel => settings.shows_side_panel,
            Self::PauseWhenSettled => settings.pauses_when_settled,
            Self::LookAhead => settings.shows_outcomes,
            Self::Engine(engine) => settings.engine == engine,
            Self::LargerInterface | Self::SmallerInterface => return None,
        })
    }
}

fn rescale(window: &mut WindowState, step: f32) {
    let shown = window.layout.interface_scale(&window.settings);
    let scale = ((shown + step) * 10.0).round() / 10.0;
    let scale = scale.clamp(*Settings::SCALES.start(), *Settings::SCALES.end());
    if window.layout.has_room_for_scale(scale) {
        window.settings.interface_scale = scale;
    } else {
        let news = "A larger interface needs a larger window.";
        window.notices.inform(news);
    }
}
