//! The Library panel, which lists the built-in patterns and the user's stamps and folders. It opens
//! on the `shelf` of patterns for beginners. `items` and `ranking` choose what a search lists, and
//! `folder_tree` keeps track of the open folders.

mod folder_tree;
mod items;
mod ranking;
mod shelf;

use std::collections::HashMap;
use std::path::PathBuf;

use egui::{
    Align2, DragAndDrop, Id, Key, Rect, Response, ScrollArea, TextStyle, TextureHandle, Ui, vec2,
};

use crate::app::editor::{Command, Event, Form, LibraryEvent, TabEvent, WindowCommand};
use crate::app::jobs::{Input, Placing, Thumbnail};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::glossary;
use crate::app::ui::kit::thumbnails::{PICTURE_ROW, PictureRow, thumbnail_texture};
use crate::app::ui::kit::tooltips::with_tip_beside;
use crate::app::ui::kit::widgets::{
    DraggedPattern, command_button, field, hint, scrolled, section,
};
use crate::catalogue::{CATEGORIES, built_in};
use crate::storage::wording::display_path;
use folder_tree::{FOLDER_ROW, FolderTree, indent_of};
use items::{GOLLYS, Item, YOURS, described, listed};
use ranking::Query;
use shelf::{Card, SHELF, START};

const MAX_TEXTURES: usize = 600;

pub struct Library {
    search: String,
    category: Option<&'static str>,
    searches_seen: u32,
    /// The items that match the search and the category. `found_for` has the search, the category
    /// and the library's revision from which they were listed.
    found: Vec<Item>,
    found_for: Option<(String, Option<&'static str>, u32)>,
    textures: HashMap<Item, TextureHandle>,
    tree: FolderTree,
    folders_seen: Option<usize>,
    stamp_seen: Option<PathBuf>,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            search: String::new(),
            category: Some(START),
            searches_seen: 0,
            found: Vec::new(),
            found_for: None,
            textures: HashMap::new(),
            tree: FolderTree::default(),
            folders_seen: None,
            stamp_seen: None,
        }
    }
}

impl Library {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let search = ui.add(field(&mut self.search, "Search patterns"));
        if std::mem::replace(&mut self.searches_seen, frame.app.layout().searches())
            != self.searches_seen
        {
            self.search.clear();
            self.category = frame.app.layout().is_search_for_gollys().then_some(GOLLYS);
            search.request_focus();
        }
        if self.category == Some(START) && !self.search.is_empty() {
            self.category = None;
        }
        egui::ComboBox::from_id_salt("category")
            .width(ui.available_width())
            .height(440.0)
            .selected_text(self.category.unwrap_or("All patterns"))
            .show_ui(ui, |ui| {
                for category in [Some(START), None, Some(YOURS)]
                    .into_iter()
                    .chain(frame.app.library().gollys_folder().map(|_| Some(GOLLYS)))
                    .chain(CATEGORIES.map(|(_, title)| Some(title)))
                {
                    let name = category.unwrap_or("All patterns");
                    if ui
                        .selectable_value(&mut self.category, category, name)
                        .clicked()
                        && category == Some(START)
                    {
                        self.search.clear();
                    }
                }
            });
        // When a folder has just been added, the panel switches to it and opens it.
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
        // So is the folder of stamps, when one has just been saved.
        let stamp = frame.app.library().latest_stamp();
        if let Some(stamp) = stamp.filter(|stamp| self.stamp_seen.as_deref() != Some(stamp)) {
            self.stamp_seen = Some(stamp.to_owned());
            self.search.clear();
            self.category = Some(YOURS);
            self.tree
                .open(frame.app.library().stamps_folder().to_owned());
            self.found_for = None;
        }
        if let (Some(GOLLYS), Some(folder)) = (self.category, frame.app.library().gollys_folder()) {
            self.tree.open(folder.to_owned());
        }
        if self.category == Some(START) {
            return scrolled(ui, "shelf", |ui| self.shelf(ui, frame));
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
            let is_narrowed = self.category.is_some() && !self.search.is_empty();
            if is_narrowed && ui.button("Search all patterns").clicked() {
                self.category = None;
            }
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        let area = if is_new_search {
            area.vertical_scroll_offset(0.0)
        } else {
            area
        };
        let mut unseen = Vec::new();
        area.show_viewport(ui, |ui, visible| {
            self.rows_in(visible, ui, frame, &mut unseen)
        });
        if !unseen.is_empty() {
            frame.emit(Event::Library(LibraryEvent::Thumbnail(unseen)));
        }
    }

    fn shelf(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        for (heading, cards) in SHELF {
            section(ui, heading);
            let width = (ui.available_width() / cards.len() as f32).floor();
            ui.horizontal_top(|ui| {
                for (title, caption) in cards {
                    let at = shelf::place_of(title);
                    let (item, id) = (Item::BuiltIn(at), Id::unique(("shelf", at)));
                    let picture = self.picture_of_built_in(ui, at);
                    let (response, well) = Card {
                        id,
                        picture,
                        title,
                        caption,
                    }
                    .show(ui, width, &frame.colours);
                    let open = Align2::RIGHT_BOTTOM
                        .align_size_within_rect(vec2(42.0, 20.0), well.shrink(2.0));
                    respond(ui, frame, item, &response, open);
                    with_tip_beside(response, advice_for(item, frame));
                }
            });
        }
        ui.add_space(10.0);
        if ui
            .button(format!("All {} patterns", built_in().len()))
            .clicked()
        {
            self.category = None;
        }
    }

    fn picture_of_built_in(&mut self, ui: &Ui, at: usize) -> &TextureHandle {
        let cells = &built_in()[at].seed.snapshot;
        let known = self.textures.entry(Item::BuiltIn(at));
        known.or_insert_with(|| thumbnail_texture(ui, &Thumbnail::of(cells)))
    }

    /// Lays out only the rows that can be seen, as there may be very many.
    fn rows_in(
        &mut self,
        visible: Rect,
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
            // A spare row is laid out beyond each edge of the view, so that the focus can move to
            // it.
            if (visible.top() - 2.0 * PICTURE_ROW..visible.bottom() + PICTURE_ROW).contains(&top) {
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
            // The list is rebuilt, but it keeps its scroll position and its textures.
            let found_for = self.found_for.take();
            let textures = std::mem::take(&mut self.textures);
            self.find(frame);
            self.found_for = found_for;
            self.textures = textures;
            ui.ctx().request_repaint();
        }
    }

    /// Rebuilds the list if the search, the category or the library has changed, and returns
    /// whether it did.
    fn find(&mut self, frame: &FrameContext<'_>) -> bool {
        let library = frame.app.library();
        let found_for = Some((
            self.search.to_lowercase(),
            self.category,
            library.revision(),
        ));
        if self.found_for == found_for {
            return false;
        }
        self.found = listed(
            &Query::new(&self.search),
            self.category,
            library,
            &self.tree,
        );
        if self
            .found_for
            .as_ref()
            .is_none_or(|(.., revision)| *revision != library.revision())
        {
            self.textures.clear();
        }
        self.found_for = found_for;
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
                self.picture_of_built_in(ui, at);
                let credit = if about.author.is_empty() {
                    String::new()
                } else {
                    format!("\nFound by {}.", about.author)
                };
                let detail = entry.timing().unwrap_or_else(|| entry.claim().to_owned());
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
                let thumbnail = frame.app.library().thumbnail(path);
                if !frame.app.library().is_thumbnail_asked_for(path) {
                    unseen.push(path.clone());
                }
                let (detail, is_faulty) = match thumbnail {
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
                    // The tree already shows a file's folder, so only a search result names it.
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
        let query = Query::new(&self.search);
        let reason = described(item, frame.app.library().files(), |pattern| {
            query.reason(pattern)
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
        respond(ui, frame, item, &response, open);
        glossary::on_hover_between(response, &description, &detail, advice_for(item, frame));
    }
}

/// Paints the Open button in its place while the item is pointed at, and acts on a click or a drag.
fn respond(ui: &Ui, frame: &mut FrameContext<'_>, item: Item, response: &Response, open: Rect) {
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
}

fn advice_for(item: Item, frame: &FrameContext<'_>) -> &'static str {
    if opens_at_a_click(item, frame) {
        "Click to open it in a tab, or drag it onto the board."
    } else {
        "Click it and then the board, or drag it there. Open gives it a tab of its own."
    }
}

/// Whether the item is a whole pattern to watch, and not a part to build with. The showpieces are,
/// and so are Golly's files, which are often huge or under rules of their own.
fn opens_at_a_click(item: Item, frame: &FrameContext<'_>) -> bool {
    let library = frame.app.library();
    match item {
        Item::BuiltIn(at) => built_in()[at].is_showpiece(),
        Item::File(at) | Item::Folder(at) => library
            .gollys_folder()
            .is_some_and(|folder| library.files()[at].path.starts_with(folder)),
    }
}

/// Returns the event for a plain click, which either opens the pattern or picks it up.
fn event_for_choosing(item: Item, frame: &FrameContext<'_>) -> Event {
    let (place, open) = events_for(item, frame);
    if opens_at_a_click(item, frame) {
        open
    } else {
        place
    }
}

/// Returns the event that places the item on the grid, and the event that opens it in a tab.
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
        command_button(ui, frame, "Save a stamp…", Command::from(Form::Stamp));
        command_button(
            ui,
            frame,
            "Add a folder…",
            Command::Window(WindowCommand::AddFolder),
        );
    });
}
