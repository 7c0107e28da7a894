//! The library: built-in patterns, the user's stamps and folders, and a search over them all.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{
    Align, Align2, DragAndDrop, Id, Key, Label, Layout, Rect, RichText, ScrollArea, TextStyle,
    TextureHandle, Ui, vec2,
};

use super::widgets::{
    PICTURE_ROW, PictureRow, command_button, field, hint, plain_icon_button, thumbnail_texture,
};
use super::{FrameContext, icons};
use crate::app::editor::{
    Command, Event, Form, Input, LibraryEvent, Placing, TabEvent, Thumbnail, WindowCommand,
};
use crate::storage::library::{CATEGORIES, built_in};
use crate::storage::open::display_path;

const YOURS: &str = "Your stamps and folders";
const MAX_TEXTURES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    BuiltIn(usize),
    File(usize),
}

/// Tells the grid that a pattern is being dragged to it.
pub struct DraggedPattern;

#[derive(Default)]
pub struct Library {
    search: String,
    category: Option<&'static str>,
    searches_seen: u32,
    /// What passes the search and the category, and the search, category and library that it is for.
    found: Vec<Item>,
    found_for: Option<(String, Option<&'static str>, u32)>,
    textures: HashMap<Item, TextureHandle>,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let search = ui
            .add(field(&mut self.search, "Search patterns"))
            .on_hover_text("Ctrl+F. Enter places the first match.");
        if std::mem::replace(&mut self.searches_seen, frame.app.layout().searches())
            != self.searches_seen
        {
            self.search.clear();
            self.category = None;
            search.request_focus();
        }
        egui::ComboBox::from_id_salt("category")
            .width(ui.available_width())
            .height(400.0)
            .selected_text(self.category.unwrap_or("All patterns"))
            .show_ui(ui, |ui| {
                for category in [None]
                    .into_iter()
                    .chain(CATEGORIES.map(|(_, title)| Some(title)))
                    .chain([Some(YOURS)])
                {
                    ui.selectable_value(
                        &mut self.category,
                        category,
                        category.unwrap_or("All patterns"),
                    );
                }
            });
        let is_new_search = self.find(frame);
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(&item) = self.found.first()
        {
            frame.emit(events_for(item, frame).0);
        }
        if self.category == Some(YOURS) {
            folders(ui, frame);
        }
        if self.found.is_empty() {
            hint(
                ui,
                if self.search.is_empty() {
                    "Nothing here yet."
                } else {
                    "No pattern matches."
                },
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        let area = if is_new_search {
            area.vertical_scroll_offset(0.0)
        } else {
            area
        };
        let mut unseen = Vec::new();
        area.show_rows(ui, PICTURE_ROW, self.found.len(), |ui, rows| {
            rows.for_each(|row| self.row(ui, frame, self.found[row], &mut unseen))
        });
        if !unseen.is_empty() {
            frame.emit(Event::Library(LibraryEvent::Preview(unseen)));
        }
    }

    /// Returns whether the list has changed. Names that match come before descriptions that do.
    fn find(&mut self, frame: &FrameContext<'_>) -> bool {
        let library = frame.app.library();
        let question = Some((
            self.search.to_lowercase(),
            self.category,
            library.revision(),
        ));
        if self.found_for == question {
            return false;
        }
        let words: Vec<String> = self
            .search
            .split_whitespace()
            .map(str::to_lowercase)
            .collect();
        let matches = |text: &str| words.iter().all(|word| text.contains(word));
        let is_in = |category| self.category.is_none_or(|chosen| chosen == category);
        let built_in = built_in()
            .iter()
            .enumerate()
            .filter(|(_, entry)| is_in(entry.category))
            .filter_map(|(at, entry)| {
                let (about, name) = (&entry.seed.about, entry.seed.about.name.to_lowercase());
                let rank = if name == self.search.trim().to_lowercase() {
                    0
                } else if matches(&name) {
                    1
                } else {
                    3
                };
                matches(
                    &format!(
                        "{name} {} {} {}",
                        about.author, about.comments, entry.category
                    )
                    .to_lowercase(),
                )
                .then_some((rank, Item::BuiltIn(at)))
            });
        let files = library
            .files()
            .iter()
            .enumerate()
            .filter(|(_, (_, name))| is_in(YOURS) && matches(name))
            .map(|(at, _)| (2, Item::File(at)));
        let mut ranked: Vec<_> = built_in.chain(files).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.found = ranked.into_iter().map(|(_, item)| item).collect();
        if self
            .found_for
            .as_ref()
            .is_none_or(|(.., revision)| *revision != library.revision())
        {
            self.textures.clear();
        }
        self.found_for = question;
        true
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        frame: &mut FrameContext<'_>,
        item: Item,
        unseen: &mut Vec<PathBuf>,
    ) {
        const OPEN_WIDTH: f32 = 52.0;
        if self.textures.len() > MAX_TEXTURES {
            self.textures.clear();
        }
        let (title, detail, description, is_faulty) = match item {
            Item::BuiltIn(at) => {
                let (entry, about) = (&built_in()[at], &built_in()[at].seed.about);
                self.textures
                    .entry(item)
                    .or_insert_with(|| thumbnail_texture(ui, &Thumbnail::of(&entry.seed.snapshot)));
                let credit = if about.author.is_empty() {
                    String::new()
                } else {
                    format!("\nFound by {}.", about.author)
                };
                let detail = entry.claim().to_owned();
                (
                    about.name.clone(),
                    detail,
                    format!(
                        "{}{credit}",
                        about.comments.lines().next().unwrap_or_default()
                    ),
                    false,
                )
            }
            Item::File(at) => {
                let path = &frame.app.library().files()[at].0;
                let preview = frame.app.library().preview(path);
                if !frame.app.library().is_preview_asked_for(path) {
                    unseen.push(path.clone());
                }
                let (detail, is_faulty) = match preview {
                    None => (String::new(), false),
                    Some(Err(error)) => (format!("Unreadable: {error}"), true),
                    Some(Ok((thumbnail, summary))) => {
                        self.textures
                            .entry(item)
                            .or_insert_with(|| thumbnail_texture(ui, thumbnail));
                        (summary.clone(), false)
                    }
                };
                (
                    display_path(path.file_name().unwrap_or_default().as_ref()),
                    detail.clone(),
                    format!("{}\n{detail}", display_path(path)),
                    is_faulty,
                )
            }
        };
        let row = PictureRow {
            id: Id::unique(item),
            picture: self.textures.get(&item),
            title: &title,
            detail: &detail,
            is_faulty,
            is_on: false,
        };
        let response = row.show(ui, &frame.colours, |response| {
            if response.contains_pointer() {
                OPEN_WIDTH
            } else {
                0.0
            }
        });
        let open = Rect::from_center_size(
            response.rect.right_center() - vec2(OPEN_WIDTH / 2.0 + 10.0, 0.0),
            vec2(OPEN_WIDTH - 4.0, 24.0),
        );
        let is_over_open = response
            .hover_pos()
            .is_some_and(|pointer| open.contains(pointer));
        if response.hovered() {
            ui.painter().rect_filled(
                open,
                6,
                if is_over_open {
                    frame.colours.tint()
                } else {
                    frame.colours.hovered
                },
            );
            ui.painter().text(
                open.center(),
                Align2::CENTER_CENTER,
                "Open",
                TextStyle::Small.resolve(ui.style()),
                frame.colours.text,
            );
        }
        if response.clicked() {
            let (stamp, open) = events_for(item, frame);
            frame.emit(if is_over_open || ui.input(|input| input.modifiers.shift) {
                open
            } else {
                stamp
            });
            response.surrender_focus();
        }
        if response.drag_started_by(egui::PointerButton::Primary) {
            DragAndDrop::set_payload(ui.ctx(), DraggedPattern);
            frame.emit(events_for(item, frame).0);
        }
        response.on_hover_text(format!(
            "{description}\nClick or drag to place it. Open, or Shift+click, gives it a tab."
        ));
    }
}

/// To place the item on the grid, and to open it.
fn events_for(item: Item, frame: &FrameContext<'_>) -> (Event, Event) {
    match item {
        Item::BuiltIn(at) => {
            let stamp = TabEvent::Stamp(built_in()[at].seed.snapshot.clone());
            (stamp.into(), Event::OpenBuiltIn(at))
        }
        Item::File(at) => {
            let input = Input::file(frame.app.library().files()[at].0.clone());
            let stamp = TabEvent::Paste(input.clone(), Placing::Stamp);
            (stamp.into(), Event::Open(input))
        }
    }
}

fn folders(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    ui.horizontal(|ui| {
        command_button(ui, frame, "Save a stamp…", Command::Show(Form::Stamp));
        command_button(
            ui,
            frame,
            "Add a folder…",
            Command::Window(WindowCommand::AddFolder),
        );
    });
    for folder in &frame.app.settings().library_folders {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 30.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                if plain_icon_button(
                    ui,
                    icons::CLOSE,
                    "Remove from the library. The files stay.",
                    false,
                    &frame.colours,
                )
                .clicked()
                {
                    frame.emit(Event::Library(LibraryEvent::RemoveFolder(folder.clone())));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(
                        Label::new(RichText::new(display_path(folder)).small().weak()).truncate(),
                    )
                });
            },
        );
    }
}
