//! The window's colours and egui style. There is a dark and a light palette, each with one accent.

use egui::{Color32, CornerRadius, FontId, Shadow, Stroke, TextStyle, Ui, Visuals, vec2};
use petri::Theme;
use petri::internal::Palette;

#[derive(Clone, Copy)]
pub struct Colours {
    pub grid: Theme,
    ground: Color32,
    pub panel: Color32,
    /// The fill of controls, and of cards on a panel.
    pub raised: Color32,
    pub hovered: Color32,
    pub border: Color32,
    pub text: Color32,
    pub faint: Color32,
    pub accent: Color32,
    /// The colour of text on an accent background.
    pub on_accent: Color32,
    pub warning: Color32,
    /// The colour of damage to a machine.
    pub danger: Color32,
    /// The colour of the cells that a placed piece or a variant will make.
    pub outcome: Color32,
}

pub fn rgb([red, green, blue]: petri::Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

impl Colours {
    pub fn new(is_light: bool) -> Self {
        let pick = |dark: u32, light: u32| {
            let [_, red, green, blue] = if is_light { light } else { dark }.to_be_bytes();
            Color32::from_rgb(red, green, blue)
        };
        let grid = if is_light { Theme::Light } else { Theme::Dark };
        Self {
            grid,
            ground: rgb(grid.background()),
            panel: pick(0x1a2028, 0xf0f2f4),
            raised: pick(0x28313c, 0xe0e4e9),
            hovered: pick(0x35414f, 0xd0d6de),
            border: pick(0x2e3844, 0xd3d8de),
            text: pick(0xe8edf2, 0x141c26),
            faint: pick(0xa0adbb, 0x4d5968),
            accent: pick(0x46cfc0, 0x04706a),
            on_accent: pick(0x04201d, 0xffffff),
            outcome: pick(0xc3a2ff, 0x7442d0),
            warning: pick(0xffb44c, 0xa85400),
            danger: pick(0xff7a7a, 0xb81d1d),
        }
    }

    /// Returns the colours for the grid under `rule`, whose states may need a background of their
    /// own.
    pub fn under(self, rule: &petri::Rule) -> Self {
        let palette = Palette::of(rule, self.grid);
        Self {
            ground: rgb(palette.background()),
            ..Self::new(palette.theme() == Theme::Light)
        }
    }

    pub fn ground(&self) -> Color32 {
        self.ground
    }

    pub fn alive(&self) -> Color32 {
        rgb(self.grid.state(1, 2))
    }

    /// Returns the colour of the area beyond the edge of a board.
    pub fn outside(&self) -> Color32 {
        self.ground.lerp_to_gamma(self.faint, 0.32)
    }

    /// Returns the background of a control that is switched on.
    pub fn tint(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.accent, 0.22)
    }

    pub fn apply(&self, ui: &mut Ui) {
        let mut visuals = if self.grid == Theme::Light {
            Visuals::light()
        } else {
            Visuals::dark()
        };
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (self.panel, self.panel, self.ground());
        visuals.window_stroke = Stroke::new(1.0, self.hovered);
        (visuals.window_corner_radius, visuals.menu_corner_radius) =
            (CornerRadius::same(10), CornerRadius::same(8));
        visuals.popup_shadow = Shadow {
            offset: [0, 3],
            blur: 12,
            spread: 0,
            color: Color32::from_black_alpha(50),
        };
        visuals.window_shadow = visuals.popup_shadow;
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (self.tint(), Stroke::new(1.0, self.accent));
        (
            visuals.hyperlink_color,
            visuals.warn_fg_color,
            visuals.weak_text_color,
        ) = (self.accent, self.warning, Some(self.faint));
        // The font is thin, so it needs the dark theme's heavier rendering on a light ground too.
        visuals.text_options = Visuals::dark().text_options;
        visuals.slider_trailing_fill = true;
        // Blinking would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke = Stroke::new(1.5, self.accent);
        let widgets = &mut visuals.widgets;
        let states = [
            (
                &mut widgets.noninteractive,
                self.panel,
                Stroke::new(1.0, self.border),
            ),
            (&mut widgets.inactive, self.raised, Stroke::NONE),
            (&mut widgets.hovered, self.hovered, Stroke::NONE),
            (
                &mut widgets.active,
                self.hovered,
                Stroke::new(1.0, self.accent),
            ),
            (&mut widgets.open, self.hovered, Stroke::NONE),
        ];
        for (state, fill, outline) in states {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
            (state.fg_stroke, state.corner_radius, state.expansion) =
                (Stroke::new(1.2, self.text), CornerRadius::same(6), 0.0);
        }
        ui.ctx().all_styles_mut(|style| {
            style.visuals = visuals.clone();
            let sizes = [
                (TextStyle::Small, 12.0),
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Heading, 18.0),
            ];
            style
                .text_styles
                .extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
            style
                .text_styles
                .insert(TextStyle::Monospace, FontId::monospace(13.0));
            (style.spacing.item_spacing, style.spacing.button_padding) =
                (vec2(8.0, 6.0), vec2(10.0, 4.0));
            (style.spacing.interact_size.y, style.spacing.tooltip_width) = (24.0, 340.0);
            (
                style.interaction.selectable_labels,
                style.interaction.tooltip_delay,
            ) = (false, 0.35);
            style.spacing.scroll.floating_allocated_width = 10.0;
            // A list that happens to end at a whole row must still show that there is more.
            style.spacing.scroll.dormant_handle_opacity = 0.35;
            style.animation_time = 0.08;
        });
        // Petri scales the interface by its own commands and keeps the scale in the settings, so
        // egui's zoom keys are switched off.
        ui.ctx()
            .options_mut(|options| options.zoom_with_keyboard = false);
        ui.set_style(ui.ctx().global_style());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boards_outside_stands_apart_from_its_inside() {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        for colours in [true, false].map(Colours::new) {
            let ratio = luminance(colours.outside()) / luminance(colours.ground());
            assert!(ratio.max(ratio.recip()) >= 1.5, "{ratio}");
        }
    }
}
