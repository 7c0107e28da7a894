//! The cells on screen, as textures: those on the grid, those that float, where the two overlap,
//! and the ghosts of what will come of them.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, ImageData, Mesh, Painter, Pos2, Rect, TextureHandle, TextureOptions, Ui,
    pos2, vec2,
};
use petri::internal::{Colouring, Raster};
use petri::{Pattern, Point, Snapshot, Theme};

use super::viewport::Viewport;
use super::{ghosts, honeycomb};
use crate::app::ui::FrameContext;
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
    /// The scene's tracks and the floating cells' path, for when cells are too small to hold a dot.
    ghosts: [CellTexture; 2],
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
        let mut look = Look::plain(viewport, &Point::default(), colours.grid);
        (look.colouring, look.earlier) = match frame.app.colours() {
            // From further away a pixel is shaded by how many cells it holds, which says more.
            // At rest there are no trails, so that nobody takes one for a live cell.
            Colours::Trails if look.zoom < 0.0 || !frame.tab.playback().is_playing() => {
                (Colouring::Plain, 0)
            }
            Colours::Plain => (Colouring::Plain, 0),
            Colours::Age => (Colouring::Age, earlier.len()),
            Colours::Trails => (Colouring::Trails, earlier.len()),
        };
        if viewport.shows_hexagons() && frame.app.settings().shows_grid_lines {
            empty_hexagons(painter, frame, viewport);
        }
        self.cells.update(ui, document.now(), look, earlier);
        self.cells
            .paint(painter, viewport, &Point::default(), Color32::WHITE);

        let Some(floating) = &document.floating else {
            self.floating = CellTexture::default();
            self.overlap = CellTexture::default();
            self.ghosts = Default::default();
            return;
        };
        self.show_ghosts(ui, painter, frame, viewport);
        let rule = floating.rule.as_ref().unwrap_or(document.now().rule());
        let cells = Snapshot::new(floating.pattern.clone(), rule.on(None));
        // Where the states have colours, those are kept.
        let tint = if rule.states() > 2 {
            Color32::from_white_alpha(220)
        } else {
            colours.accent
        };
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

    /// They are fainter while they are for a place that the cells have just left.
    fn show_ghosts(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        frame: &FrameContext<'_>,
        viewport: &Viewport,
    ) {
        let (thumbnail, colours) = (frame.tab.lookahead(), frame.colours);
        let result = thumbnail.report().map(|report| &report.result);
        let strength = if thumbnail.is_current() { 1.0 } else { 0.5 };
        let paths = [
            (thumbnail.tracks(), colours.faint.gamma_multiply(0.6)),
            (
                result.map(|known| &known.path),
                colours.accent.gamma_multiply(strength),
            ),
        ];
        for (layer, (cells, colour)) in self.ghosts.iter_mut().zip(paths) {
            if let Some(cells) = cells.filter(|cells| !cells.is_empty())
                && !ghosts::dots(painter, viewport, cells, colour)
            {
                // A faint wash in one colour is unlike any state, whatever the rule's colours are.
                let rule = frame.tab.document().now().rule();
                let plain = if rule.states() > 2 {
                    cells.recoloured(|_| 1)
                } else {
                    cells.clone()
                };
                let cells = Snapshot::default().with_pattern(plain);
                layer.show_tinted(
                    ui,
                    painter,
                    viewport,
                    &cells,
                    &Point::default(),
                    colour.gamma_multiply(0.2),
                );
            }
        }
        if let Some(known) = result {
            ghosts::outlines(
                painter,
                viewport,
                &known.gained,
                colours.outcome.gamma_multiply(strength),
            );
            ghosts::outlines(
                painter,
                viewport,
                &known.lost,
                colours.warning.gamma_multiply(strength),
            );
        }
    }

    /// Whether no cell of the grid is in view.
    pub fn is_blank(&self) -> bool {
        self.cells.is_blank
    }
}

/// How much of its cell a hexagon takes, for there to be a line between two.
fn hexagon_share(viewport: &Viewport) -> f32 {
    1.0 - 1.5 / viewport.cell_side().max(12.0)
}

/// They stand for grid lines.
fn empty_hexagons(painter: &Painter, frame: &FrameContext<'_>, viewport: &Viewport) {
    /// In points.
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

/// Whether landing would erase everything in the box.
pub fn replaces(floating: &Floating, frame: &FrameContext<'_>) -> bool {
    !floating.is_lifted() && frame.app.tools().blend == Blend::Replace
}

/// The grid's cells that landing would cover or erase. `None` if there are too many to look.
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

impl Look {
    /// For cells that are shown shifted by `offset`.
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
    fn show_tinted(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        viewport: &Viewport,
        cells: &Snapshot,
        offset: &Point,
        tint: Color32,
    ) {
        // The dark theme's cells are light, and so take the tint.
        let look = Look::plain(viewport, offset, Theme::Dark);
        self.update(ui, cells, look, std::iter::empty());
        self.paint(painter, viewport, offset, tint);
    }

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

    /// At this zoom a texel is one cell.
    fn paint_hexagons(
        &self,
        painter: &Painter,
        viewport: &Viewport,
        offset: &Point,
        tint: Color32,
    ) {
        let first = viewport.place_cell(&(self.raster.covered().top_left() + offset));
        let [width, _] = self.raster.size();
        let mut mesh = Mesh::default();
        for (at, &colour) in self.image.pixels().iter().enumerate() {
            let place = vec2((at % width) as f32, (at / width) as f32);
            let cell = first.translate(place * viewport.cell_side());
            if colour != Color32::TRANSPARENT && viewport.rect.intersects(cell) {
                honeycomb::add_hexagon(&mut mesh, cell, hexagon_share(viewport), colour * tint);
            }
        }
        painter.add(mesh);
    }

    fn paint(&self, painter: &Painter, viewport: &Viewport, offset: &Point, tint: Color32) {
        if viewport.shows_hexagons() {
            self.paint_hexagons(painter, viewport, offset, tint);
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
