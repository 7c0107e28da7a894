//! The menus of the top bar, drawn from the editor's table of menus.

use std::path::PathBuf;

use egui::{Button, Ui, vec2};

use crate::app::editor::{Command, Event, MENUS, Menu, MenuItem, ScriptEvent};
use crate::app::jobs::Input;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip_beside;
use crate::storage::wording::{display_name, display_path};

/// The spaces that leave room for a tick before each label.
const GUTTER: &str = "      ";
/// The usual height of a menu's row, in points. In a low window the rows are shorter.
const USUAL_ROW: f32 = 26.0;
const ROW_GAP: f32 = 2.0;
/// The height in points that the top bar, a menu's margins and its separators take.
const SURROUNDINGS: f32 = 90.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    for menu in MENUS {
        ui.menu_button(menu.title, |ui| show_menu(ui, frame, menu));
    }
}

fn show_menu(ui: &mut Ui, frame: &mut FrameContext<'_>, menu: &Menu) {
    let room = ui.ctx().content_rect().height() - SURROUNDINGS;
    let row = (room / menu.rows() as f32).floor().min(USUAL_ROW);
    let tidy = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        ui.spacing_mut().interact_size.y = row - ROW_GAP;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.set_min_width(220.0);
    };
    tidy(ui);
    let settings = frame.app.settings();
    for item in menu.items {
        match item {
            MenuItem::Do(command) => show_entry(ui, frame, *command),
            MenuItem::Submenu(title, commands) => {
                ui.menu_button(format!("{GUTTER}{title}"), |ui| {
                    tidy(ui);
                    for command in *commands {
                        show_entry(ui, frame, *command);
                    }
                });
            }
            MenuItem::RecentFiles => {
                let open = |path| Event::Open(Input::file(path));
                show_recent(ui, frame, "Open recent", &settings.recent_files, open);
            }
            MenuItem::RecentScripts if settings.recent_scripts.is_empty() => {}
            MenuItem::RecentScripts => {
                let run = |path| ScriptEvent::Run(path).into();
                show_recent(ui, frame, "Recent scripts", &settings.recent_scripts, run);
            }
            MenuItem::Separator => {
                ui.separator();
            }
        }
    }
}

fn show_entry(ui: &mut Ui, frame: &mut FrameContext<'_>, command: Command) {
    let key = frame.app.keymap().key(command);
    let key = key.map_or(String::new(), |key| format!("    {key} "));
    let button = Button::new(format!("{GUTTER}{}", command.label())).shortcut_text(key);
    let mut response = ui.add_enabled(frame.app.is_enabled(command), button);
    if frame.app.is_on(command) == Some(true) {
        let centre = response.rect.left_center() + vec2(11.0, 0.0);
        icons::TICK.paint(ui.painter(), centre, frame.colours.accent);
    }
    if let Some(does) = command.entry().and_then(|entry| entry.does) {
        response = with_tip_beside(response, does);
    }
    if response.clicked() {
        frame.command(command);
    }
}

fn show_recent(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    title: &str,
    paths: &[PathBuf],
    event_for: impl Fn(PathBuf) -> Event,
) {
    // The row is shown even for an empty list, so that the rows below it keep their places.
    ui.menu_button(format!("{GUTTER}{title}"), |ui| {
        if paths.is_empty() {
            ui.weak("None yet");
        }
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        ui.set_width(280.0);
        for path in paths {
            if ui
                .add(Button::new(display_name(path)).truncate())
                .on_hover_text(display_path(path))
                .clicked()
            {
                frame.emit(event_for(path.clone()));
            }
        }
    });
}
