//! The row of tabs, which is shown only while there are two or more.

use egui::scroll_area::ScrollBarVisibility;
use egui::{
    Id, PointerButton, Rect, Response, Role, ScrollArea, Sense, TextStyle, TextWrapMode, Ui, Vec2,
    WidgetInfo, WidgetText, vec2,
};

use crate::app::editor::{Command, Event, FileCommand, Tab, TabCommand, TabsEvent, WindowCommand};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::backdrop;
use crate::storage::wording::display_path;

const HEIGHT: f32 = 26.0;
const GAP: f32 = 2.0;
/// The limits of a tab's width. Tabs get narrower as more are opened, and once they reach the least
/// width the row scrolls.
const WIDEST: f32 = 180.0;
const NARROWEST: f32 = 116.0;
const LIST_BUTTON: f32 = 76.0;
const BUTTON: f32 = 22.0;

const CLOSE: Command = Command::Tab(TabCommand::File(FileCommand::Close));
const NEW: Command = Command::Window(WindowCommand::New);
const MENU: [Command; 5] = [
    Command::Tab(TabCommand::File(FileCommand::Duplicate)),
    Command::Window(WindowCommand::MoveTabLeft),
    Command::Window(WindowCommand::MoveTabRight),
    CLOSE,
    Command::Window(WindowCommand::ReopenTab),
];

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let tabs = frame.app.tabs();
    let mut room = ui.available_width() - HEIGHT - GAP;
    let overflows = tabs.len() as f32 * (NARROWEST + GAP) > room;
    if overflows {
        room -= LIST_BUTTON;
    }
    let width = (room / tabs.len() as f32 - GAP).clamp(NARROWEST, WIDEST);
    ui.spacing_mut().item_spacing.x = GAP;
    ui.style_mut().always_scroll_the_only_direction = true;
    ui.horizontal(|ui| {
        ScrollArea::horizontal()
            .max_width(room)
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
            .show(ui, |ui| {
                for (place, tab) in tabs.iter().enumerate() {
                    show_tab(ui, frame, tab, place, width);
                }
            });
        let new = ui.allocate_response(Vec2::splat(HEIGHT), Sense::click());
        backdrop(ui, &new, false, &frame.colours);
        icons::PLUS.paint(ui.painter(), new.rect.center(), frame.colours.faint);
        if with_tip(new, &frame.tooltip(NEW)).clicked() {
            frame.command(NEW);
        }
        if overflows {
            ui.menu_button(format!("{} tabs", tabs.len()), |ui| list(ui, frame));
        }
    });
}

fn list(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
        for tab in frame.app.tabs() {
            let star = if tab.has_unsaved_work() { " *" } else { "" };
            let name = frame.app.name_of(tab) + star;
            if ui
                .selectable_label(tab.id() == frame.tab.id(), name)
                .clicked()
            {
                frame.emit(Event::Tabs(TabsEvent::Show(tab.id())));
            }
        }
    });
}

fn show_tab(ui: &mut Ui, frame: &mut FrameContext<'_>, tab: &Tab, place: usize, width: f32) {
    let (id, title) = (tab.id(), frame.app.name_of(tab));
    let is_visible = id == frame.tab.id();
    let (_, rect) = ui.allocate_space(vec2(width, HEIGHT));
    let response = ui.interact(rect, Id::unique(("tab", id)), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
    let plate = frame.colours.panel.lerp_to_gamma(frame.colours.raised, 0.5);
    ui.painter().rect_filled(rect, 6, plate);
    backdrop(ui, &response, is_visible, &frame.colours);
    paint_title(ui, frame, tab, rect);
    let close = close_button(ui, frame, tab, &response);
    if is_visible {
        keep_in_view(ui, &response, place);
    }

    let is_closed = close.clicked() || response.clicked_by(PointerButton::Middle);
    if is_closed || response.clicked() || response.secondary_clicked() || response.drag_started() {
        frame.emit(Event::Tabs(TabsEvent::Show(id)));
    }
    if is_closed {
        frame.command(CLOSE);
    }
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|_| response.dragged())
    {
        let passed = ((pointer.x - rect.left()) / (width + GAP)).floor() as isize;
        let target = place.saturating_add_signed(passed);
        if target != place && target < frame.app.tabs().len() {
            frame.emit(Event::Tabs(TabsEvent::Move(id, target)));
        }
    }
    response.context_menu(|ui| {
        for command in MENU {
            let button = egui::Button::new(command.label());
            if ui
                .add_enabled(frame.app.is_enabled(command), button)
                .clicked()
            {
                frame.command(command);
            }
        }
    });
    response.on_hover_text(tab.origin().path().map_or(title, display_path));
}

fn paint_title(ui: &Ui, frame: &FrameContext<'_>, tab: &Tab, rect: Rect) {
    const MARGIN: f32 = 10.0;
    let colour = if tab.id() == frame.tab.id() {
        frame.colours.text
    } else {
        frame.colours.faint
    };
    let room = rect.width() - MARGIN - BUTTON - GAP;
    let wrap = Some(TextWrapMode::Truncate);
    let galley =
        WidgetText::from(frame.app.name_of(tab)).into_galley(ui, wrap, room, TextStyle::Button);
    let corner = rect.left_center() + vec2(MARGIN, -galley.size().y / 2.0);
    ui.painter().galley(corner, galley, colour);
}

/// Shows a tab's close button. A dot replaces the button while the tab has unsaved work and the
/// pointer is elsewhere.
fn close_button(ui: &Ui, frame: &FrameContext<'_>, tab: &Tab, whole: &Response) -> Response {
    let centre = whole.rect.right_center() - vec2(BUTTON / 2.0 + GAP, 0.0);
    let rect = Rect::from_center_size(centre, Vec2::splat(BUTTON));
    let response = ui.interact(rect, Id::unique(("close", tab.id())), Sense::CLICK);
    let colours = frame.colours;
    if response.hovered() {
        ui.painter()
            .rect_filled(rect.shrink(1.0), 5, colours.hovered);
    }
    if tab.has_unsaved_work() && !whole.contains_pointer() {
        ui.painter().circle_filled(centre, 3.5, colours.accent);
    } else if tab.id() == frame.tab.id() || whole.contains_pointer() {
        icons::CLOSE.paint(ui.painter(), centre, colours.faint);
    }
    with_tip(response, &frame.tooltip(CLOSE))
}

/// Scrolls to the visible tab when the user switches tabs, the tab moves or the bar changes width.
/// At other times the user can scroll freely.
fn keep_in_view(ui: &Ui, response: &Response, place: usize) {
    let (key, shown) = (
        Id::unique("visible tab"),
        (response.id, place, ui.clip_rect().width() as u32),
    );
    if ui.data(|data| data.get_temp(key)) != Some(shown) {
        ui.data_mut(|data| data.insert_temp(key, shown));
        response.scroll_to_me(None);
    }
}
