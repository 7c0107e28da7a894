//! The top of the window: menus, the document's name, and how its file was read.

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui, vec2};

use super::{FrameContext, icons, widgets};
use crate::app::editor::{
    Command, Entry, Event, FileCommand, Intent, MENUS, Menu, SidePanel, ViewCommand,
};
use crate::storage::open::display_path;
use crate::text::rule_name;

/// Room for a tick before each label.
const GUTTER: &str = "      ";

pub fn show(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(9.0, 3.0);
        for menu in MENUS {
            ui.menu_button(menu.title, |ui| show_menu(ui, scene, menu));
        }
        ui.add_space(16.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            name_and_rule(ui, scene)
        });
    });
}

fn show_menu(ui: &mut Ui, scene: &mut FrameContext<'_>, menu: &Menu) {
    let tidy = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.set_min_width(220.0);
    };
    tidy(ui);
    for (at, group) in menu.groups.iter().enumerate() {
        if at > 0 && (group.title.is_none() || menu.groups[at - 1].title.is_none()) {
            ui.separator();
        }
        let mut entries = |ui: &mut Ui| {
            tidy(ui);
            group
                .entries
                .iter()
                .for_each(|entry| show_entry(ui, scene, entry));
        };
        match group.title {
            Some(title) => drop(ui.menu_button(format!("{GUTTER}{title}"), entries)),
            None => entries(ui),
        }
    }
}

fn show_entry(ui: &mut Ui, scene: &mut FrameContext<'_>, entry: &Entry) {
    let key = entry
        .keys
        .first()
        .map_or(String::new(), |key| format!("    {key} "));
    let button = Button::new(format!("{GUTTER}{}", entry.label)).shortcut_text(key);
    let response = ui.add_enabled(scene.editor.is_enabled(entry.command), button);
    if scene.editor.is_on(entry.command) == Some(true) {
        icons::TICK.paint(
            ui.painter(),
            response.rect.left_center() + vec2(11.0, 0.0),
            scene.colours.accent,
        );
    }
    if response.clicked() {
        scene.command(entry.command);
    }
    let recent = &scene.editor.settings.recent_files;
    if entry.command == Command::File(FileCommand::Open) && !recent.is_empty() {
        ui.menu_button(format!("{GUTTER}Open recent"), |ui| {
            ui.set_width(280.0);
            for path in recent {
                if ui
                    .add(
                        Button::new(display_path(path.file_name().unwrap_or_default().as_ref()))
                            .truncate(),
                    )
                    .on_hover_text(display_path(path))
                    .clicked()
                {
                    scene.emit(Event::Intend(Intent::Open(
                        path.clone(),
                        petri::Hints::default(),
                    )));
                }
            }
        });
    }
}

fn name_and_rule(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    const LONGEST_RULE: usize = 30;
    let (editor, open_rule) = (
        scene.editor,
        Command::View(ViewCommand::ShowPanel(SidePanel::Rule)),
    );
    let rule = rule_name(editor.document.now().rule());
    let short = if rule.len() > LONGEST_RULE {
        format!("{}…", &rule[..LONGEST_RULE - 4])
    } else {
        rule.clone()
    };
    if ui
        .button(RichText::new(short).weak())
        .on_hover_text(format!("{rule}\n{}", widgets::tooltip(open_rule)))
        .clicked()
    {
        scene.command(open_rule);
    }
    ui.add_space(12.0);
    if editor.has_unsaved_work() {
        ui.label(RichText::new(" *").color(scene.colours.accent))
            .on_hover_text("Not saved yet. It is kept if the window closes.");
    }
    let title = ui.add(
        Label::new(editor.title())
            .truncate()
            .show_tooltip_when_elided(false),
    );
    title.on_hover_text(
        editor
            .origin()
            .path
            .as_deref()
            .map_or(editor.title(), display_path),
    );
}

pub fn reading(ui: &mut Ui, scene: &mut FrameContext<'_>) {
    let origin = scene.editor.origin();
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.horizontal_wrapped(|ui| {
        widgets::hint(ui, format!("Read as {}.", origin.summary));
        for note in &origin.notes {
            widgets::complaint(ui, crate::text::sentence(note));
        }
        let Some(path) = origin
            .path
            .as_ref()
            .filter(|_| !origin.alternatives.is_empty())
        else {
            return;
        };
        widgets::hint(ui, "Read instead with:");
        for other in &origin.alternatives {
            if ui
                .add(Button::new(RichText::new(&other.label).small()).small())
                .on_hover_text("Open the file again this way")
                .clicked()
            {
                scene.emit(Event::Intend(Intent::Open(
                    path.clone(),
                    other.hints.clone(),
                )));
            }
        }
    });
}
