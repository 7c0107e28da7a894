//! The grid: its cells as one texture, and the input that it takes.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, CursorIcon, ImageData, MouseWheelUnit, Painter, PointerButton, Pos2, Rect,
    Sense, TextureHandle, TextureOptions, Ui, pos2,
};
use petri::internal::{Colouring, Raster};
use petri::{Pattern, Point, Snapshot, Theme};

use super::status::LineCounts;
use super::theme::rgb;
use super::viewport::Viewport;
use super::{FrameContext, decorations, explain, keys};
use crate::app::editor::{CameraMove, Event, Pointer, Tool, is_same};
use crate::storage::settings::Colours;

const DOUBLE_CLICK_SECONDS: f64 = 0.4;
const DOUBLE_CLICK_POINTS: f32 = 5.0;
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Canvas {
    cells: Layer,
    floating: Layer,
    /// The button that went down on the grid, and where the pointer last was. Until it comes up,
    /// the drag is the grid's, wherever it goes.
    held: Option<(PointerButton, Pos2)>,
    last_press: Option<(f64, Pos2)>,
}

/// A texture of cells, made again only when what it shows has changed.
#[derive(Default)]
struct Layer {
    raster: Raster,
    image: Arc<ColorImage>,
    texture: Option<TextureHandle>,
    drawn: Option<(Snapshot, Look)>,
    is_blank: bool,
}

#[derive(PartialEq)]
struct Look {
    visible: petri::Rect,
    zoom: f64,
    theme: Theme,
    colouring: Colouring,
    earlier: usize,
}

impl Layer {
    fn update<'a>(
        &mut self,
        ui: &Ui,
        snapshot: &Snapshot,
        look: Look,
        earlier: impl Iterator<Item = &'a Pattern>,
    ) {
        if self
            .drawn
            .as_ref()
            .is_some_and(|(drawn, old)| is_same(drawn, snapshot) && *old == look)
        {
            return;
        }
        self.raster.draw(snapshot, &look.visible, look.zoom);
        self.raster.colour(look.colouring, earlier);
        if self.image.resolution() != self.raster.size() {
            self.image = Arc::new(ColorImage::filled(self.raster.size(), Color32::TRANSPARENT));
        }
        self.raster.write_pixels(
            look.theme,
            |colour| colour.map_or(Color32::TRANSPARENT, rgb),
            Arc::make_mut(&mut self.image).pixels_mut(),
        );
        self.is_blank = !self.raster.shows_any(&look.visible);
        let data = ImageData::Color(self.image.clone());
        match &mut self.texture {
            Some(texture) => texture.set(data, TextureOptions::NEAREST),
            None => {
                self.texture = Some(
                    ui.ctx()
                        .load_texture("cells", data, TextureOptions::NEAREST),
                )
            }
        }
        self.drawn = Some((snapshot.clone(), look));
    }

    fn paint(&self, painter: &Painter, viewport: &Viewport, offset: &Point, tint: Color32) {
        if let Some(texture) = self.texture.as_ref().filter(|_| !self.is_blank) {
            painter.image(
                texture.id(),
                viewport.place(&self.raster.covered().translated(offset)),
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                tint,
            );
        }
    }
}

impl Canvas {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut FrameContext<'_>,
        counts: &mut LineCounts,
        keys: keys::Free,
    ) -> Viewport {
        let (editor, colours) = (scene.editor, scene.colours);
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let viewport = Viewport {
            rect: response.rect,
            camera: editor.view.camera.clone(),
            pixels_per_point: ui.pixels_per_point(),
        };
        if viewport.size() != editor.view.size {
            scene.emit(Event::Camera(CameraMove::Resize(viewport.size())));
        }
        self.take_input(ui, scene, &viewport, keys);

        let now = editor.document.now();
        let look = |visible, colouring, earlier| Look {
            visible,
            zoom: viewport.camera.zoom().floor().min(0.0),
            theme: colours.grid,
            colouring,
            earlier,
        };
        let (colouring, earlier) = match editor.settings.colours {
            Colours::Plain => (Colouring::Plain, 0),
            Colours::Age => (Colouring::Age, editor.playback.recent.len()),
            Colours::Trails => (Colouring::Trails, editor.playback.recent.len()),
        };
        self.cells.update(
            ui,
            now,
            look(viewport.visible(), colouring, earlier),
            editor.playback.recent.iter(),
        );
        painter.rect_filled(viewport.rect, 0, colours.ground());
        self.cells
            .paint(&painter, &viewport, &Point::default(), Color32::WHITE);
        if let Some(floating) = &editor.document.floating {
            let cells = Snapshot::new(
                floating.pattern.clone(),
                floating.rule.as_ref().unwrap_or(now.rule()).on(None),
            );
            // Drawn light, so that the accent can tint it.
            let look = Look {
                theme: Theme::Dark,
                ..look(
                    viewport.visible().translated(&-&floating.offset),
                    Colouring::Plain,
                    0,
                )
            };
            self.floating.update(ui, &cells, look, std::iter::empty());
            self.floating
                .paint(&painter, &viewport, &floating.offset, colours.accent);
        }
        decorations::show(&painter, scene, &viewport);
        if editor.view.explains {
            explain::show(&painter, scene, &viewport, counts);
        }
        if self.cells.is_blank {
            decorations::pointer_to_cells(ui, scene, &viewport);
        }
        if let Some(cell) = editor.tools.hover.map(|at| viewport.camera.cell_at(at)) {
            let is_over_selection = editor
                .document
                .active_rect()
                .is_some_and(|rect| rect.contains(&cell));
            ui.ctx()
                .set_cursor_icon(if editor.tools.tool == Tool::Pan || is_over_selection {
                    CursorIcon::Move
                } else {
                    CursorIcon::Crosshair
                });
        }
        viewport
    }

    /// Keys and pointer go through one loop, so that they reach the editor in the order they came.
    fn take_input(
        &mut self,
        ui: &Ui,
        scene: &mut FrameContext<'_>,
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
        for event in &events {
            match *event {
                egui::Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    modifiers,
                } if self.held.is_none() && is_on_grid(pos) => {
                    ui.memory_mut(|memory| {
                        memory
                            .focused()
                            .into_iter()
                            .for_each(|id| memory.surrender_focus(id))
                    });
                    self.held = Some((button, pos));
                    if button == PointerButton::Primary {
                        let is_double =
                            self.last_press
                                .replace((time, pos))
                                .is_some_and(|(then, there)| {
                                    time - then < DOUBLE_CLICK_SECONDS
                                        && there.distance(pos) < DOUBLE_CLICK_POINTS
                                });
                        scene.emit(Event::Pointer(Pointer::Down {
                            at: viewport.position(pos),
                            has_shift: modifiers.shift,
                            is_double,
                        }));
                    }
                }
                egui::Event::PointerButton {
                    button,
                    pressed: false,
                    ..
                } if self.held.take_if(|(held, _)| *held == button).is_some() => {
                    scene.emit(Event::Pointer(Pointer::Up))
                }
                egui::Event::PointerMoved(pos) => {
                    pointer = Some(pos);
                    if let Some((PointerButton::Secondary | PointerButton::Middle, from)) =
                        &mut self.held
                    {
                        scene.emit(Event::Camera(CameraMove::Drag(
                            viewport.pixels(pos - std::mem::replace(from, pos)),
                        )));
                    }
                    let is_ours =
                        self.held.is_some() || is_on_grid(pos) && !ui.ctx().egui_is_using_pointer();
                    scene.emit(Event::Pointer(if is_ours {
                        Pointer::Moved(viewport.position(pos))
                    } else {
                        Pointer::Left
                    }));
                }
                egui::Event::MouseWheel { unit, delta, .. }
                    if let Some(pos) = pointer.filter(|&pos| is_on_grid(pos)) =>
                {
                    let notches = if unit == MouseWheelUnit::Point {
                        delta.y / POINTS_PER_NOTCH
                    } else {
                        delta.y
                    };
                    scene.emit(Event::Camera(CameraMove::Wheel {
                        notches: notches.into(),
                        at: viewport.position(pos),
                    }));
                }
                // The button may come up unseen in another window.
                egui::Event::WindowFocused(false) if self.held.take().is_some() => {
                    scene.emit(Event::Pointer(Pointer::Up))
                }
                _ => keys::command_for(event, keys)
                    .into_iter()
                    .for_each(|command| scene.command(command)),
            }
        }
    }
}
