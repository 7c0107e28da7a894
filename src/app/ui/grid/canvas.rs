//! The canvas, which paints the parts of the grid in order and turns the keys and the pointer into
//! events.

use egui::{
    CursorIcon, DragAndDrop, Modifiers, MouseWheelUnit, PointerButton, Pos2, Sense, Ui, Vec2, vec2,
};
use petri::Neighbourhood;

use super::line_counts::LineCounts;
use super::textures::CellTextures;
use super::viewport::Viewport;
use super::{
    copies, decorations, explain, honeycomb, lost_cells, proposal, rulers, script_input, signs,
};
use crate::app::editor::{CameraMove, Event, Pointer, Press, TabEvent, TabId, Tool};
use crate::app::ui::kit::widgets;
use crate::app::ui::kit::widgets::DraggedPattern;
use crate::app::ui::{FrameContext, keys};

const DOUBLE_CLICK_SECONDS: f64 = 0.4;
const DOUBLE_CLICK_POINTS: f32 = 5.0;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Canvas {
    /// The button that was pressed on the grid, and the pointer's last position. The drag belongs
    /// to the grid until that button is released, wherever the pointer goes.
    held: Option<(PointerButton, Pos2)>,
    last_press: Option<(f64, Pos2)>,
    /// The size in pixels of the area that the grid and the script console share.
    room: Vec2,
    is_room_new: bool,
    /// The tab that was shown in the previous frame.
    tab: Option<TabId>,
}

impl Canvas {
    pub fn note_room(&mut self, room: Vec2) {
        self.is_room_new = std::mem::replace(&mut self.room, room) != room;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        frame: &mut FrameContext<'_>,
        textures: &mut CellTextures,
        counts: &mut LineCounts,
        keys: keys::Free,
    ) -> Viewport {
        let (app, colours) = (frame.app, frame.colours);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let rule = frame.tab.document().now().rule();
        let viewport = Viewport {
            rect: response.rect,
            camera: app.tab().view().camera().clone(),
            pixels_per_point: ui.pixels_per_point(),
            // The explain view works only on square cells.
            is_hexagonal: rule.neighbourhood() == Neighbourhood::Hexagonal
                && !app.layout().explains(),
        };
        let is_same_tab = self.tab.replace(frame.tab.id()) == Some(frame.tab.id());
        if viewport.size() != app.tab().view().size() {
            // The console grows with each line of output, and the zoom must not follow it.
            let is_for_console = !self.is_room_new && is_same_tab;
            frame.emit(if is_for_console {
                CameraMove::Crop(viewport.size())
            } else {
                CameraMove::Resize(viewport.size())
            });
        }
        self.take_input(ui, frame, &viewport, keys);

        frame.colours = colours.under(rule);
        painter.rect_filled(viewport.rect, 0, frame.colours.ground());
        let mut paint_grid = || {
            let viewport = &viewport.painted();
            textures.show(ui, &painter, frame, viewport);
            proposal::show(&painter, frame, viewport);
            decorations::show(&painter, frame, viewport);
            copies::show(&painter, frame, viewport);
            if viewport.is_hexagonal {
                signs::show(&painter, frame, viewport);
            }
        };
        if viewport.is_hexagonal {
            honeycomb::paint_sheared(&painter, viewport.rect.center(), paint_grid);
        } else {
            paint_grid();
        }
        if app.layout().explains() {
            explain::show(&painter, frame, &viewport);
        }
        if !viewport.is_hexagonal {
            signs::show(&painter, frame, &viewport);
        }
        if !viewport.is_hexagonal && app.layout().has_rulers(frame.tab.origin().style()) {
            let board = frame
                .tab
                .document()
                .now()
                .rule()
                .board()
                .map(|board| board.rect());
            let area = board
                .or(frame.tab.classroom_frame())
                .unwrap_or_else(|| viewport.visible());
            let counts = app.layout().explains().then_some(counts);
            rulers::show(&painter, frame, &viewport, &area, counts);
        }
        super::labels::show(&painter, frame, &viewport);
        frame.colours = colours;
        if textures.is_blank() {
            lost_cells::show(ui, frame, &viewport);
        }
        if let Some(cell) = app
            .tab()
            .pointing()
            .hover()
            .map(|at| viewport.camera.cell_at(at))
        {
            let is_over_selection = app
                .tab()
                .document()
                .active_rect()
                .is_some_and(|rect| rect.contains(&cell));
            ui.ctx()
                .set_cursor_icon(if app.tools().tool == Tool::Pan || is_over_selection {
                    CursorIcon::Move
                } else {
                    CursorIcon::Crosshair
                });
        }
        viewport
    }

    /// Turns this frame's input into events. Keys and pointer go through one loop, so that they
    /// reach the editor in the order in which they came.
    fn take_input(
        &mut self,
        ui: &Ui,
        frame: &mut FrameContext<'_>,
        viewport: &Viewport,
        keys: keys::Free,
    ) {
        let is_open = keys != keys::Free::None;
        let is_on_grid = |point: Pos2| {
            is_open
                && viewport.rect.contains(point)
                && ui
                    .ctx()
                    .layer_id_at(point)
                    .is_none_or(|layer| layer == ui.layer_id())
        };
        let (events, time, mut pointer) =
            ui.input(|input| (input.events.clone(), input.time, input.pointer.latest_pos()));
        let is_dropping = DragAndDrop::has_payload_of_type::<DraggedPattern>(ui.ctx());
        let mut has_shift = ui.input(|input| input.modifiers.shift);
        for event in &events {
            // Shift may have been released within the frame, so its state is taken from the key
            // event that comes just before a letter's text.
            if let egui::Event::Key {
                pressed: true,
                modifiers,
                ..
            } = event
            {
                has_shift = modifiers.shift;
            }
            let at = match *event {
                egui::Event::PointerButton { pos, .. } => Some(pos),
                _ => pointer,
            };
            if script_input::take(
                event,
                at.filter(|&at| is_on_grid(at)),
                viewport,
                keys,
                frame,
            ) {
                // The script gets Tab and the arrows too, so they must not move the focus to a
                // control.
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                widgets::surrender_focus(ui);
                continue;
            }
            match *event {
                egui::Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if self.held.is_none() && is_on_grid(pos) => {
                    widgets::surrender_focus(ui);
                    self.held = Some((button, pos));
                    if button == PointerButton::Primary {
                        let is_double =
                            self.last_press
                                .replace((time, pos))
                                .is_some_and(|(then, there)| {
                                    time - then < DOUBLE_CLICK_SECONDS
                                        && there.distance(pos) < DOUBLE_CLICK_POINTS
                                });
                        frame.emit(Event::from(Pointer::Down(Press {
                            at: viewport.position(pos),
                            has_shift: modifiers.shift,
                            has_ctrl: modifiers.ctrl || modifiers.command,
                            is_double,
                        })));
                    }
                }
                egui::Event::PointerButton {
                    button,
                    pressed: false,
                    ..
                } if self.held.take_if(|(held, _)| *held == button).is_some() => {
                    frame.emit(Pointer::Up)
                }
                egui::Event::PointerButton {
                    pos,
                    pressed: false,
                    ..
                } if is_dropping && is_on_grid(pos) => {
                    frame.emit(Pointer::Moved(viewport.position(pos)));
                    frame.emit(TabEvent::Land);
                }
                egui::Event::PointerMoved(pos) => {
                    pointer = Some(pos);
                    if let Some((PointerButton::Secondary | PointerButton::Middle, from)) =
                        &mut self.held
                    {
                        frame.emit(Event::from(CameraMove::Drag(
                            viewport.pixels(pos - std::mem::replace(from, pos)),
                        )));
                    }
                    let is_free = is_dropping || !ui.ctx().egui_is_using_pointer();
                    let is_ours = self.held.is_some() || is_on_grid(pos) && is_free;
                    frame.emit(Event::from(if is_ours {
                        Pointer::Moved(viewport.position(pos))
                    } else {
                        Pointer::Left
                    }));
                }
                egui::Event::MouseWheel {
                    unit,
                    delta,
                    modifiers,
                    ..
                } if let Some(pos) = pointer.filter(|&pos| is_on_grid(pos)) => {
                    let points = match unit {
                        MouseWheelUnit::Point => delta,
                        MouseWheelUnit::Line | MouseWheelUnit::Page => delta * POINTS_PER_NOTCH,
                    };
                    // Only a trackpad scrolls by points, and there two fingers are expected to pan.
                    let pans = frame.app.settings().scroll_pans || unit == MouseWheelUnit::Point;
                    let movement = match pan_for(points, modifiers, pans) {
                        Some(by) => CameraMove::Drag(viewport.pixels(by)),
                        None => CameraMove::Wheel {
                            notches: (points.y / POINTS_PER_NOTCH).into(),
                            at: viewport.position(pos),
                        },
                    };
                    frame.emit(Event::from(movement));
                    // The pointer is now over another cell.
                    frame.emit(Pointer::Moved(viewport.position(pos)));
                }
                // The button may be released in another window, where Petri would not see it.
                egui::Event::WindowFocused(false) if self.held.take().is_some() => {
                    frame.emit(Pointer::Up)
                }
                _ => {
                    if let Some(command) =
                        keys::command_for(event, has_shift, keys, frame.app.keymap())
                    {
                        frame.command(command);
                    }
                }
            }
        }
    }
}

/// Returns how far a scroll of `points` pans the grid, or `None` if the scroll zooms.
fn pan_for(points: Vec2, modifiers: Modifiers, scroll_pans: bool) -> Option<Vec2> {
    if modifiers.ctrl || modifiers.command {
        None
    } else if modifiers.shift {
        // macOS has already made a scroll with Shift horizontal, and other systems have not.
        Some(if points.x == 0.0 {
            vec2(points.y, 0.0)
        } else {
            points
        })
    } else if scroll_pans {
        Some(points)
    } else {
        // Fingers on a trackpad never move along just one axis, so the larger part decides.
        (points.x.abs() > points.y.abs()).then_some(vec2(points.x, 0.0))
    }
}
