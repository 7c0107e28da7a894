//! The library's tree of folders. It remembers which folders are open, and draws a folder's row.

use std::collections::HashSet;
use std::path::PathBuf;

use egui::{Align2, Id, Rect, Sense, TextStyle, Ui, Vec2, vec2};

use crate::app::editor::{Event, LibraryEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::widgets::{backdrop, plain_icon_button};
use crate::storage::folders::Entry;
use crate::storage::wording::display_path;

pub const FOLDER_ROW: f32 = 30.0;
const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct FolderTree {
    open: HashSet<PathBuf>,
}

pub fn indent_of(entry: &Entry) -> f32 {
    entry.depth.min(5) as f32 * INDENT
}

impl FolderTree {
    /// Returns the indices of the entries that are not inside a closed folder.
    pub fn visible(&self, entries: &[Entry]) -> Vec<usize> {
        let mut closed_at = usize::MAX;
        let mut is_visible = |entry: &Entry| {
            if entry.depth > closed_at {
                return false;
            }
            let is_closed = entry.files.is_some() && !self.open.contains(&entry.path);
            closed_at = if is_closed { entry.depth } else { usize::MAX };
            true
        };
        (0..entries.len())
            .filter(|&at| is_visible(&entries[at]))
            .collect()
    }

    pub fn open(&mut self, folder: PathBuf) {
        self.open.insert(folder);
    }

    /// Shows a folder's row, and returns whether a click opened or closed the folder.
    pub fn folder_row(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, entry: &Entry) -> bool {
        let colours = frame.colours;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), FOLDER_ROW));
        let response = ui.interact(
            rect,
            Id::unique(("folder", &entry.path, &entry.place)),
            Sense::click(),
        );
        backdrop(ui, &response, false, &colours);
        let arrow = rect.left_center() + vec2(12.0 + indent_of(entry), 0.0);
        let icon = if self.open.contains(&entry.path) {
            icons::OPENED
        } else {
            icons::STEP
        };
        icon.paint(ui.painter(), arrow, colours.faint);
        let width = rect.right() - arrow.x - 62.0;
        let name = egui::WidgetText::from(&entry.name).into_galley(
            ui,
            Some(egui::TextWrapMode::Truncate),
            width,
            TextStyle::Body,
        );
        ui.painter()
            .galley(arrow + vec2(14.0, -name.size().y / 2.0), name, colours.text);

        let is_added =
            entry.depth == 0 && frame.app.settings().library_folders.contains(&entry.path);
        let end = Rect::from_min_max(
            rect.right_bottom() - vec2(42.0, FOLDER_ROW),
            rect.right_bottom(),
        );
        if is_added && response.contains_pointer() {
            let corner = &mut ui.new_child(egui::UiBuilder::new().max_rect(end));
            let label = "Remove from the library. The files stay.";
            if plain_icon_button(corner, icons::CLOSE, label, false, &colours).clicked() {
                frame.emit(Event::Library(LibraryEvent::RemoveFolder(
                    entry.path.clone(),
                )));
            }
        } else {
            let (count, font) = (
                entry.files.unwrap_or(0),
                TextStyle::Small.resolve(ui.style()),
            );
            ui.painter().text(
                end.right_center() - Vec2::X * 14.0,
                Align2::RIGHT_CENTER,
                count,
                font,
                colours.faint,
            );
        }
        let is_clicked = response.on_hover_text(display_path(&entry.path)).clicked();
        if is_clicked && !self.open.remove(&entry.path) {
            self.open(entry.path.clone());
        }
        is_clicked
    }
}
