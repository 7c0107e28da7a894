//! The top of the window: menus, and the document's name and rule.

use std::path::PathBuf;

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui, vec2};

use super::{FrameContext, glossary, icons};
use crate::app::editor::{
    Command, Entry, Event, FileCommand, Form, Input, LayoutCommand, MENUS, Menu, ScriptCommand,
    ScriptEvent, SidePanel, WindowCommand,
};
use crate::storage::wording::{display_name, display_path};
use crate::text::rule_name;

/// Room for a tick before each label.
const GUTTER: &str = "      ";
/// Heights in points. In a low window the rows close up, and only below the least do they scroll.
const USUAL_ROW: f32 = 26.0;
const LEAST_ROW: f32 = 19.0;
const ROW_GAP: f32 = 2.0;
/// The bar, the menu's margins and its separators.
const SURROUNDINGS: f32 = 76.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(9.0, 3.0);
        for menu in MENUS {
            ui.menu_button(menu.title, |ui| {
                let room = ui.ctx().content_rect().height() - SURROUNDINGS;
                // One row more is for a list of recent files.
                let row = (room / (menu.rows() + 1) as f32).floor().min(USUAL_ROW);
                if row < LEAST_ROW {
                    let area = egui::ScrollArea::vertical()
                        .max_height(room)
                        .min_scrolled_height(room);
                    area.show(ui, |ui| show_menu(ui, frame, menu, LEAST_ROW));
                } else {
                    show_menu(ui, frame, menu, row);
                }
            });
        }
        ui.add_space(16.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            name_and_rule(ui, frame)
        });
    });
}

fn show_menu(ui: &mut Ui, frame: &mut FrameContext<'_>, menu: &Menu, row: f32) {
    let tidy = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        ui.spacing_mut().interact_size.y = row - ROW_GAP;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.set_min_width(220.0);
    };
    tidy(ui);
    for (at, group) in menu.groups.iter().enumerate() {
        if at > 0 && group.title.is_none() {
            ui.separator();
        }
        let mut entries = |ui: &mut Ui| {
            tidy(ui);
            for entry in group.entries {
                show_entry(ui, frame, entry);
            }
        };
        match group.title {
            Some(title) => {
                ui.menu_button(format!("{GUTTER}{title}"), entries);
            }
            None => entries(ui),
        }
    }
}

fn show_entry(ui: &mut Ui, frame: &mut FrameContext<'_>, entry: &Entry) {
    let key = frame
        .app
        .keymap()
        .key(entry.command)
        .map_or(String::new(), |key| format!("    {key} "));
    let label = format!("{GUTTER}{}", entry.label);
    let button = match what_it_saves(entry.command) {
        Some(remark) => Button::new((label + "  ", RichText::new(remark).small().weak())),
        None => Button::new(label),
    };
    let button = button.shortcut_text(key);
    let response = ui.add_enabled(frame.app.is_enabled(entry.command), button);
    if frame.app.is_on(entry.command) == Some(true) {
        icons::TICK.paint(
            ui.painter(),
            response.rect.left_center() + vec2(11.0, 0.0),
            frame.colours.accent,
        );
    }
    if glossary::on_hover(response, entry.label).clicked() {
        frame.command(entry.command);
    }
    let settings = frame.app.settings();
    if entry.command == Command::Window(WindowCommand::Open) {
        let open = |path| Event::Open(Input::file(path));
        show_recent(ui, frame, "Open recent", &settings.recent_files, open);
    } else if entry.command == ScriptCommand::Choose.into() {
        let run = |path| ScriptEvent::Run(path).into();
        show_recent(ui, frame, "Recent scripts", &settings.recent_scripts, run);
    }
}

/// A few words that tell the saves apart.
fn what_it_saves(command: Command) -> Option<&'static str> {
    Some(match command {
        Command::File(FileCommand::Save) => "the start, in its own file",
        Command::File(FileCommand::SaveAs) => "the start, in a new file",
        Command::File(FileCommand::SaveGeneration) => "the cells as they are now",
        Command::Show(Form::HandIn) => "a numbered board, for class",
        _ => return None,
    })
}

fn show_recent(
    ui: &mut Ui,
    frame: &mut FrameContext<'_>,
    title: &str,
    paths: &[PathBuf],
    event_for: impl Fn(PathBuf) -> Event,
) {
    // The row is always there, so that those below it keep their places.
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

fn name_and_rule(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    const LONGEST_RULE: usize = 30;
    let (app, open_rule) = (
        frame.app,
        Command::Layout(LayoutCommand::ShowPanel(SidePanel::Rule)),
    );
    let rule = rule_name(app.tab().document().now().rule());
    let short = if rule.len() > LONGEST_RULE {
        format!("{}…", &rule[..LONGEST_RULE - 4])
    } else {
        rule
    };
    if ui
        .button(RichText::new(short).weak())
        .on_hover_text(format!(
            "{}\n{}",
            glossary::explain_rule(app.tab().document().now().rule()),
            frame.tooltip(open_rule)
        ))
        .clicked()
    {
        frame.command(open_rule);
    }
    ui.add_space(12.0);
    if app.tab().has_unsaved_work() {
        ui.label(RichText::new(" *").color(frame.colours.accent))
            .on_hover_text("Not saved yet. It is kept if the window closes.");
    }
    let title = ui.add(
        Label::new(app.tab().title())
            .truncate()
            .show_tooltip_when_elided(false),
    );
    title.on_hover_text(
        app.tab()
            .origin()
            .path()
            .map_or(app.tab().title(), display_path),
    );
}
