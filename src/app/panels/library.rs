//! The library: built-in patterns, the user's stamps and folders, and a search over them all.

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{Align2, DragAndDrop, Id, Key, Rect, ScrollArea, TextStyle, TextureHandle, Ui, vec2};

use super::folder_tree::{FOLDER_ROW, FolderTree, indent_of};
use super::pattern_search::{Description, Rank, Search};
use super::widgets::{PICTURE_ROW, PictureRow, command_button, field, hint, thumbnail_texture};
use super::{FrameContext, glossary};
use crate::app::editor::{
    Command, Event, Form, Input, LayoutCommand, LibraryEvent, Placing, TabEvent, Thumbnail,
    WindowCommand,
};
use crate::catalogue::{CATEGORIES, built_in};
use crate::storage::folders::Entry;
use crate::storage::wording::display_path;

const YOURS: &str = "Your stamps and folders";
const GOLLYS: &str = "Golly's collection";
const MAX_TEXTURES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    BuiltIn(usize),
    /// These two are by their place among the library's files.
    File(usize),
    Folder(usize),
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
    tree: FolderTree,
    folders_seen: Option<usize>,
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let search = ui
            .add(field(&mut self.search, "Search patterns"))
            .on_hover_text(format!(
                "{}\nEnter takes the first match.",
                frame.tooltip(Command::Layout(LayoutCommand::Find))
            ));
        if std::mem::replace(&mut self.searches_seen, frame.app.layout().searches())
            != self.searches_seen
        {
            self.search.clear();
            self.category = frame.app.layout().is_search_for_gollys().then_some(GOLLYS);
            search.request_focus();
        }
        egui::ComboBox::from_id_salt("category")
            .width(ui.available_width())
            .height(400.0)
            .selected_text(self.category.unwrap_or("All patterns"))
            .show_ui(ui, |ui| {
                for category in [None]
                    .into_iter()
                    .chain(frame.app.library().gollys_folder().map(|_| Some(GOLLYS)))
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
        // A folder that has just been added is shown, open.
        let added = &frame.app.settings().library_folders;
        if self
            .folders_seen
            .replace(added.len())
            .is_some_and(|seen| seen < added.len())
        {
            self.category = Some(YOURS);
            self.tree.open(added[added.len() - 1].clone());
            self.found_for = None;
        }
        if let (Some(GOLLYS), Some(folder)) = (self.category, frame.app.library().gollys_folder()) {
            self.tree.open(folder.to_owned());
        }
        let is_new_search = self.find(frame);
        if search.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(&item) = self
                .found
                .iter()
                .find(|item| !matches!(item, Item::Folder(_)))
        {
            frame.emit(event_for_choosing(item, frame));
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
        area.show_viewport(ui, |ui, window| {
            self.rows_in(window, ui, frame, &mut unseen)
        });
        if !unseen.is_empty() {
            frame.emit(Event::Library(LibraryEvent::Preview(unseen)));
        }
    }

    /// Lays out only the rows that can be seen, as there may be very many.
    fn rows_in(
        &mut self,
        window: Rect,
        ui: &mut Ui,
        frame: &mut FrameContext<'_>,
        unseen: &mut Vec<PathBuf>,
    ) {
        let entries = frame.app.library().files();
        let (corner, width) = (ui.max_rect().min, ui.available_width());
        let (mut top, mut is_tree_changed) = (0.0, false);
        for at in 0..self.found.len() {
            let item = self.found[at];
            let (height, indent) = match item {
                Item::Folder(_) => (FOLDER_ROW, 0.0),
                Item::File(at) if self.search.trim().is_empty() => {
                    (PICTURE_ROW, indent_of(&entries[at]))
                }
                Item::File(_) | Item::BuiltIn(_) => (PICTURE_ROW, 0.0),
            };
            // One more on each side lets the keyboard move on.
            if (window.top() - 2.0 * PICTURE_ROW..window.bottom() + PICTURE_ROW).contains(&top) {
                let place =
                    Rect::from_min_size(corner + vec2(indent, top), vec2(width - indent, height));
                let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt(item).max_rect(place));
                match item {
                    Item::Folder(at) => {
                        is_tree_changed |= self.tree.folder_row(ui, frame, &entries[at])
                    }
                    Item::File(_) | Item::BuiltIn(_) => self.row(ui, frame, item, unseen),
                }
            }
            top += height;
        }
        ui.allocate_space(vec2(width, top));
        if is_tree_changed {
            // The list is made again, but stays where it is scrolled to.
            let question = self.found_for.take();
            let textures = std::mem::take(&mut self.textures);
            self.find(frame);
            self.found_for = question;
            self.textures = textures;
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether the list has changed. Of those that match alike, built-in ones come first.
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
        let search = Search::new(&self.search);
        let is_in = |category| self.category.is_none_or(|chosen| chosen == category);
        let mut ranked = Vec::new();
        for (at, entry) in built_in().iter().enumerate() {
            let rank = described(Item::BuiltIn(at), &[], |pattern| search.rank(pattern));
            if let Some((rank, is_indirect)) = rank.filter(|_| is_in(entry.category)) {
                ranked.push(((rank, false, is_indirect), Item::BuiltIn(at)));
            }
        }
        let entries = library.files();
        let is_wanted = |at: &usize| {
            let is_gollys = library
                .gollys_folder()
                .is_some_and(|folder| entries[*at].path.starts_with(folder));
            // The category's name stands for the top folder.
            let is_repeated = self.category == Some(GOLLYS) && entries[*at].depth == 0;
            is_in(if is_gollys { GOLLYS } else { YOURS }) && !is_repeated
        };
        if search.is_empty() {
            for at in self.tree.visible(entries).into_iter().filter(is_wanted) {
                let item = match entries[at].files {
                    Some(_) => Item::Folder(at),
                    None => Item::File(at),
                };
                ranked.push(((Rank::Heading, true, false), item));
            }
        } else {
            let files = (0..entries.len()).filter(|at| entries[*at].files.is_none());
            for item in files.filter(is_wanted).map(Item::File) {
                if let Some((rank, is_indirect)) =
                    described(item, entries, |pattern| search.rank(pattern))
                {
                    ranked.push(((rank, true, is_indirect), item));
                }
            }
        }
        ranked.sort_by_key(|(order, _)| *order);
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
            Item::File(at) | Item::Folder(at) => {
                let entry = &frame.app.library().files()[at];
                let path = &entry.path;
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
                    entry.name.clone(),
                    // In the tree, its place is plain to see.
                    if is_faulty || self.search.trim().is_empty() {
                        detail.clone()
                    } else {
                        entry.place.clone()
                    },
                    format!("{}\n{detail}", display_path(path)),
                    is_faulty,
                )
            }
        };
        let search = Search::new(&self.search);
        let reason = described(item, frame.app.library().files(), |pattern| {
            search.reason(pattern)
        });
        let row = PictureRow {
            id: Id::unique(item),
            picture: self.textures.get(&item),
            title: &title,
            detail: reason.as_ref().filter(|_| !is_faulty).unwrap_or(&detail),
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
            let (usual, open) = (event_for_choosing(item, frame), events_for(item, frame).1);
            frame.emit(if is_over_open || ui.input(|input| input.modifiers.shift) {
                open
            } else {
                usual
            });
            response.surrender_focus();
        }
        if response.drag_started_by(egui::PointerButton::Primary) {
            DragAndDrop::set_payload(ui.ctx(), DraggedPattern);
            frame.emit(events_for(item, frame).0);
        }
        let advice = if is_showpiece(item) {
            "Click to open it, or drag it to place it."
        } else {
            "Click or drag to place it. Open, or Shift+click, gives it a tab."
        };
        glossary::on_hover(response.on_hover_text(description), &detail).on_hover_text(advice);
    }
}

fn described<T>(item: Item, entries: &[Entry], judge: impl FnOnce(&Description<'_>) -> T) -> T {
    match item {
        Item::BuiltIn(at) => {
            let (entry, about) = (&built_in()[at], &built_in()[at].seed.about);
            judge(&Description {
                name: &about.name,
                rule: &entry.seed.snapshot.rule().to_string(),
                place: entry.category,
                author: &about.author,
                comments: &about.comments,
            })
        }
        Item::File(at) | Item::Folder(at) => judge(&Description {
            name: &entries[at].name,
            // It is among the comments.
            rule: "",
            place: &entries[at].place,
            author: "",
            comments: &entries[at].words,
        }),
    }
}

fn is_showpiece(item: Item) -> bool {
    matches!(item, Item::BuiltIn(at) if built_in()[at].is_showpiece())
}

/// A showpiece is to be watched, and anything else to be placed.
fn event_for_choosing(item: Item, frame: &FrameContext<'_>) -> Event {
    let (place, open) = events_for(item, frame);
    if is_showpiece(item) { open } else { place }
}

/// To place the item on the grid, and to open it.
fn events_for(item: Item, frame: &FrameContext<'_>) -> (Event, Event) {
    match item {
        Item::BuiltIn(at) => {
            let stamp = TabEvent::Stamp(built_in()[at].seed.snapshot.clone());
            (stamp.into(), Event::OpenBuiltIn(at))
        }
        Item::File(at) | Item::Folder(at) => {
            let input = Input::file(frame.app.library().files()[at].path.clone());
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
}
