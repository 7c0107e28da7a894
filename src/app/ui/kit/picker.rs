//! A dialog's search field and the list that it narrows. The arrows choose a row, and Enter takes
//! it.

use egui::{Align2, Key, Modifiers, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::theme::Colours;
use super::widgets::{field, hint};

const ROW: f32 = 28.0;
const MOST_ROWS: f32 = 10.0;
/// The height in points that the list leaves for the rest of its dialog.
const SURROUNDINGS: f32 = 210.0;

pub struct Row {
    pub title: String,
    /// The text that follows the title in faint type.
    pub remark: String,
    /// The shortcut that is shown at the right end of the row.
    pub key: String,
    pub is_enabled: bool,
}

#[derive(Default)]
pub struct Picker {
    words: String,
    chosen: usize,
}

/// Returns the height for a dialog's list. The height does not depend on the number of rows, so the
/// dialog holds still as its list narrows.
pub fn list_height(ui: &Ui, surroundings: f32) -> f32 {
    let room = ui.ctx().content_rect().height() - surroundings;
    (room / ROW).floor().clamp(2.0, MOST_ROWS) * ROW
}

impl Picker {
    /// Shows the field and the items that `find` gives for its text. Returns the item that the user
    /// took with a click or Enter.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        colours: &Colours,
        prompt: &str,
        find: impl FnOnce(&str) -> Vec<T>,
        describe: impl Fn(&T) -> Row,
    ) -> Option<T> {
        let [ups, downs, enters] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let typing = ui.add(field(&mut self.words, prompt));
        if !typing.has_focus() {
            typing.request_focus();
        }
        if typing.changed() {
            self.chosen = 0;
        }
        let mut items = find(&self.words);
        let last = items.len().saturating_sub(1);
        self.chosen = (self.chosen + downs).saturating_sub(ups).min(last);

        let height = list_height(ui, SURROUNDINGS);
        let mut area = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        if ups + downs > 0 || typing.changed() {
            let centred = (self.chosen as f32 + 0.5) * ROW - height / 2.0;
            let end = items.len() as f32 * ROW - height;
            area = area.vertical_scroll_offset(centred.min(end).max(0.0));
        }
        let mut taken = (enters > 0).then_some(self.chosen);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.show_rows(ui, ROW, items.len(), |ui, visible| {
                for at in visible {
                    if show_row(ui, &describe(&items[at]), at == self.chosen, colours) {
                        taken = Some(at);
                    }
                }
                if items.is_empty() {
                    hint(ui, "Nothing has that name.");
                }
            });
        });
        let at = taken.filter(|at| items.get(*at).is_some_and(|item| describe(item).is_enabled))?;
        Some(items.swap_remove(at))
    }
}

/// Shows one row, and returns whether it was clicked.
fn show_row(ui: &mut Ui, row: &Row, is_chosen: bool, colours: &Colours) -> bool {
    let response = ui.allocate_response(vec2(ui.available_width(), ROW), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, row.is_enabled, &row.title));
    super::widgets::backdrop(ui, &response, is_chosen, colours);
    let inside = response.rect.shrink2(vec2(8.0, 0.0));
    let strength = if row.is_enabled { 1.0 } else { 0.65 };
    let key = ui.painter().text(
        inside.right_center(),
        Align2::RIGHT_CENTER,
        &row.key,
        TextStyle::Monospace.resolve(ui.style()),
        colours.accent,
    );
    let mut start = inside.left_center();
    for (text, style, colour) in [
        (&row.title, TextStyle::Body, colours.text),
        (&row.remark, TextStyle::Small, colours.faint),
    ] {
        let (wrap, room) = (egui::TextWrapMode::Truncate, key.left() - start.x - 8.0);
        let galley = egui::WidgetText::from(text).into_galley(ui, Some(wrap), room, style);
        let size = galley.size();
        let corner = (start - vec2(0.0, size.y / 2.0)).round();
        ui.painter()
            .galley(corner, galley, colour.gamma_multiply(strength));
        start.x += size.x + 10.0;
    }
    response.clicked()
}
