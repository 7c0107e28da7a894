//! Draws the cells as textures. There is one each for the grid's cells, the floating cells and
//! their overlap, and three for the paths that the lookahead and a trace show.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, ImageData, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, pos2, vec2,
};
use petri::internal::{Colouring, Raster};
use petri::{Pattern, Point, Snapshot, Theme};

use super::viewport::Viewport;
use super::{ghosts, honeycomb};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::state_icons::StateIcons;
use crate::app::ui::kit::theme::rgb;
use crate::document::{Blend, Floating, is_same};
use crate::storage::settings::Colours;

/// With more floating cells than this, looking for overlaps would slow the drag.
const MAX_OVERLAPPING_CELLS: u32 = 200_000;

#[derive(Default)]
pub struct CellTextures {
    cells: CellTexture,
    floating: CellTexture,
    overlap: CellTexture,
    /// The first texture shows where the grid's own cells will travel if nothing lands, and the
    /// second shows where the floating cells will. They are used when the cells are too small or
    /// too many to be drawn as dots.
    ghosts: [CellTexture; 2],
    /// This shows the route of a traced signal in the same way.
    route: CellTexture,
}

impl CellTextures {
    pub fn show(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        frame: &FrameContext<'_>,
        viewport: &Viewport,
    ) {
        let (document, colours) = (frame.tab.document(), frame.colours);
        let earlier = frame.tab.earlier_patterns();
        let mut settings = TextureSettings::plain(viewport, &Point::default(), colours.grid);
        let icons =
            |user, rule, theme| StateIcons::of(ui.ctx(), user, rule, theme, viewport.cell_side());
        self.cells.icons = icons("grid", document.now().rule(), colours.grid);
        (settings.colouring, settings.earlier) = match frame.app.colours() {
            _ if self.cells.icons.is_some() => (Colouring::Plain, 0),
            // Trails are not shown when zoomed out, since shading a pixel by its number of cells
            // says more. Nor are they shown while paused, when one could be taken for a live cell.
            Colours::Trails if settings.zoom < 0.0 || !frame.tab.playback().is_playing() => {
                (Colouring::Plain, 0)
            }
            Colours::Plain => (Colouring::Plain, 0),
            Colours::Age => (Colouring::Age, earlier.len()),
            Colours::Trails => (Colouring::Trails, earlier.len()),
        };
        if viewport.shows_hexagons() && frame.app.settings().shows_grid_lines {
            empty_hexagons(painter, frame, viewport);
        }
        self.cells.update(ui, document.now(), settings, earlier);
        self.cells
            .paint(painter, viewport, &Point::default(), Color32::WHITE);

        self.show_diagnosis(ui, painter, frame, viewport);
        let Some(floating) = &document.floating else {
            self.floating = CellTexture::default();
            self.overlap = CellTexture::default();
            self.ghosts = Default::default();
            return;
        };
        self.show_ghosts(ui, painter, frame, viewport);
        let rule = floating.rule.as_ref().unwrap_or(document.now().rule());
        let cells = Snapshot::new(floating.pattern.clone(), rule.on(None));
        // Under a rule with more than two states, the floating cells keep their states' colours.
        let tint = if rule.states() > 2 {
            Color32::from_white_alpha(220)
        } else {
            colours.accent
        };
        self.floating.icons = icons("floating", rule, Theme::Dark);
        self.floating
            .show_tinted(ui, painter, viewport, &cells, &floating.offset, tint);
        if let Some(overlap) = overlap(floating, frame) {
            let cells = Snapshot::default().with_pattern(overlap.recoloured(|_| 1));
            self.overlap.show_tinted(
                ui,
                painter,
                viewport,
                &cells,
                &Point::default(),
                colours.warning,
            );
        }
    }

    /// Draws the route of a traced signal, and outlines the place where a part is lost.
    fn show_diagnosis(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        frame: &FrameContext<'_>,
        viewport: &Viewport,
    ) {
        let Some(diagnosis) = frame.tab.debugging().diagnosis() else {
            self.route = CellTexture::default();
            return;
        };
        let colours = frame.colours;
        (self.route).show_path(
            ui,
            painter,
            frame,
            viewport,
            &diagnosis.route,
            colours.accent,
        );
        if let Some(spot) = &diagnosis.spot {
            let colour = if diagnosis.is_damage {
                colours.danger
            } else {
                colours.warning
            };
            let place = viewport.place(&spot.place).expand(4.0);
            let place = place.intersect(viewport.rect.expand(8.0));
            if place.is_positive() {
                painter.rect_stroke(place, 4, Stroke::new(2.0, colour), StrokeKind::Outside);
            }
        }
    }

    /// Draws the lookahead's paths, and outlines the cells that it gains and loses. A result is
    /// fainter while it is for a position that the floating cells have just left.
    fn show_ghosts(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        frame: &FrameContext<'_>,
        viewport: &Viewport,
    ) {
        let (lookahead, colours) = (frame.tab.lookahead(), frame.colours);
        let result = lookahead.report().map(|report| &report.result);
        let strength = if lookahead.is_current() { 1.0 } else { 0.5 };
        let paths = [
            (lookahead.tracks(), colours.faint.gamma_multiply(0.6)),
            (
                result.map(|result| &result.path),
                colours.accent.gamma_multiply(strength),
            ),
        ];
        for (texture, (cells, colour)) in self.ghosts.iter_mut().zip(paths) {
            if let Some(cells) = cells {
                texture.show_path(ui, painter, frame, viewport, cells, colour);
            }
        }
        if let Some(result) = result {
            ghosts::outlines(
                painter,
                viewport,
                &result.gained,
                colours.outcome.gamma_multiply(strength),
            );
            ghosts::outlines(
                painter,
                viewport,
                &result.lost,
                colours.warning.gamma_multiply(strength),
            );
        }
    }

    /// Returns whether no cell of the grid is in view.
    pub fn is_blank(&self) -> bool {
        self.cells.is_blank
    }
}

/// Returns the scale at which to draw hexagons, so that a line shows between neighbours.
fn hexagon_share(viewport: &Viewport) -> f32 {
    1.0 - 1.5 / viewport.cell_side().max(12.0)
}

/// Draws a faint hexagon on every cell, in place of grid lines.
fn empty_hexagons(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    /// The least side of a cell, in points, at which the empty hexagons are drawn.
    const SMALLEST: f32 = 12.0;
    let (side, visible) = (viewport.cell_side(), viewport.visible());
    if side < SMALLEST {
        return;
    }
    let colour = frame
        .colours
        .ground()
        .lerp_to_gamma(frame.colours.alive(), 0.075);
    let first = viewport.place_cell(visible.top_left());
    let [columns, rows] =
        [visible.width(), visible.height()].map(|cells| u16::try_from(cells).unwrap_or(0));
    let mut mesh = Mesh::default();
    for row in 0..rows {
        for column in 0..columns {
            let cell = first.translate(vec2(column.into(), row.into()) * side);
            honeycomb::add_hexagon(&mut mesh, cell, hexagon_share(viewport), colour);
        }
    }
    painter.add(mesh);
}

/// Returns whether landing would erase everything in the floating cells' box.
pub fn replaces(floating: &Floating, frame: &FrameContext<'_>) -> bool {
    !floating.is_lifted() && frame.app.tools().blend == Blend::Replace
}

/// Returns the grid's cells that landing would cover or erase, or `None` if there are too many
/// floating cells to check.
pub fn overlap(floating: &Floating, frame: &FrameContext<'_>) -> Option<Pattern> {
    let beneath = frame.tab.document().now().pattern();
    if floating.pattern.population() > MAX_OVERLAPPING_CELLS.into() {
        None
    } else if replaces(floating, frame) {
        Some(beneath.cropped(&floating.placed_rect()))
    } else {
        Some(beneath.within(&floating.pattern.translated(&floating.offset)))
    }
}

/// A texture of cells, made again only when what it shows has changed.
#[derive(Default)]
struct CellTexture {
    raster: Raster,
    image: Arc<ColorImage>,
    texture: Option<TextureHandle>,
    drawn: Option<(Snapshot, TextureSettings)>,
    is_blank: bool,
    /// The icons that are painted in place of the texture, when the cells are large enough.
    icons: Option<StateIcons>,
}

#[derive(PartialEq)]
struct TextureSettings {
    visible: petri::Rect,
    zoom: f64,
    theme: Theme,
    colouring: Colouring,
    earlier: usize,
}

impl TextureSettings {
    /// Returns the settings, without age or trails, for cells that are shown shifted by `offset`.
    fn plain(viewport: &Viewport, offset: &Point, theme: Theme) -> Self {
        Self {
            visible: viewport.visible().translated(&-offset),
            zoom: viewport.camera.zoom().floor().min(0.0),
            theme,
            colouring: Colouring::Plain,
            earlier: 0,
        }
    }
}

impl CellTexture {
    /// Draws a path as dots. If the cells are too small for that, it is drawn faintly and in one
    /// colour, so that it cannot be mistaken for cells in one of the rule's states.
    fn show_path(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        frame: &FrameContext<'_>,
        viewport: &Viewport,
        cells: &Pattern,
        colour: Color32,
    ) {
        if cells.is_empty() || ghosts::dots(painter, viewport, cells, colour) {
            return;
        }
        let plain = match frame.tab.document().now().rule().states() {
            ..=2 => cells.clone(),
            _ => cells.recoloured(|_| 1),
        };
        let cells = Snapshot::default().with_pattern(plain);
        let faint = colour.gamma_multiply(0.4);
        self.show_tinted(ui, painter, viewport, &cells, &Point::default(), faint);
    }

    fn show_tinted(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        viewport: &Viewport,
        cells: &Snapshot,
        offset: &Point,
        tint: Color32,
    ) {
        // The dark theme is used because its cells are light, and so take on the tint.
        let settings = TextureSettings::plain(viewport, offset, Theme::Dark);
        self.update(ui, cells, settings, std::iter::empty());
        self.paint(painter, viewport, offset, tint);
    }

    fn update<'a>(
        &mut self,
        ui: &Ui,
        snapshot: &Snapshot,
        settings: TextureSettings,
        earlier: impl Iterator<Item = &'a Pattern>,
    ) {
        if self
            .drawn
            .as_ref()
            .is_some_and(|(drawn, old)| is_same(drawn, snapshot) && *old == settings)
        {
            return;
        }
        self.raster.draw(snapshot, &settings.visible, settings.zoom);
        self.raster.colour(settings.colouring, earlier);
        if self.image.resolution() != self.raster.size() {
            self.image = Arc::new(ColorImage::filled(self.raster.size(), Color32::TRANSPARENT));
        }
        self.raster.write_pixels(
            settings.theme,
            |colour| colour.map_or(Color32::TRANSPARENT, rgb),
            Arc::make_mut(&mut self.image).pixels_mut(),
        );
        self.is_blank = !self.raster.shows_any(&settings.visible);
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
        self.drawn = Some((snapshot.clone(), settings));
    }

    /// Lists the index and the square of each cell in view that is not empty. Icons and hexagons
    /// are shown only at zooms where a texel is one cell.
    fn squares(&self, viewport: &Viewport, offset: &Point) -> impl Iterator<Item = (usize, Rect)> {
        let first = viewport.place_cell(&(self.raster.covered().top_left() + offset));
        let [width, _] = self.raster.size();
        let (view, side) = (viewport.rect, viewport.cell_side());
        let filled = self
            .raster
            .values()
            .iter()
            .enumerate()
            .filter(|(_, value)| **value != 0);
        filled.filter_map(move |(at, _)| {
            let cell = first.translate(vec2((at % width) as f32, (at / width) as f32) * side);
            view.intersects(cell).then_some((at, cell))
        })
    }

    fn paint(&self, painter: &Painter, viewport: &Viewport, offset: &Point, tint: Color32) {
        if let Some(icons) = &self.icons {
            let mut mesh = icons.mesh();
            for (at, cell) in self.squares(viewport, offset) {
                icons.add(&mut mesh, cell, self.raster.values()[at], tint);
            }
            painter.add(mesh);
        } else if viewport.shows_hexagons() {
            let (mut mesh, share) = (Mesh::default(), hexagon_share(viewport));
            for (at, cell) in self.squares(viewport, offset) {
                honeycomb::add_hexagon(&mut mesh, cell, share, self.image.pixels()[at] * tint);
            }
            painter.add(mesh);
        } else if let Some(texture) = self.texture.as_ref().filter(|_| !self.is_blank) {
            painter.image(
                texture.id(),
                viewport.place(&self.raster.covered().translated(offset)),
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                tint,
            );
        }
    }
}
