//! The camera, and what is shown around it.

use petri::Rect;
use petri::internal::Camera;

use super::{CameraMove, Editor, Position, SidePanel, ViewCommand};
use crate::storage::settings::Settings;

/// The share of the view that a fit fills.
const FIT_SHARE: f64 = 0.8;
const LARGEST_FIT_SCALE: f64 = 32.0;
const DOUBLINGS_PER_NOTCH: f64 = 1.0 / 3.0;
const ZOOM_SECONDS: f64 = 0.06;
/// Up to this many cells, following looks past escaping spaceships.
const MAX_FOLLOWED_CLOSELY: u32 = 2000;

#[derive(Default)]
pub struct View {
    pub camera: Camera,
    /// In pixels.
    pub size: [f64; 2],
    pub follows: bool,
    pub explains: bool,
    pub tab: SidePanel,
    /// Raised each time that the search field should take the keyboard.
    pub searches: u32,
    /// Doublings still to be animated, and about where.
    zoom_left: (f64, Position),
    /// What was last fitted, until the user moves the camera. It is fitted again on a resize.
    fitted: Option<Rect>,
}

impl View {
    pub fn is_zooming(&self) -> bool {
        self.zoom_left.0 != 0.0
    }

    pub(super) fn frame(&mut self, rect: Option<Rect>) {
        self.zoom_left.0 = 0.0;
        self.camera = rect.as_ref().map_or_else(Camera::default, |rect| {
            Camera::framing(
                rect,
                self.size.map(|side| side * FIT_SHARE),
                LARGEST_FIT_SCALE,
            )
        });
        self.fitted = rect;
    }

    /// Far out, each step covers more, so that 2^100 cells are a few turns of the wheel away.
    fn zoom(&mut self, doublings: f64, at: Position) {
        let haste = 1.0 + (-self.camera.zoom() - 8.0).max(0.0) / 4.0;
        self.zoom_left = (self.zoom_left.0 + doublings * haste, at);
        self.fitted = None;
    }
}

impl Editor {
    pub(super) fn view_command(&mut self, command: ViewCommand) {
        let (view, settings) = (&mut self.view, &mut self.settings);
        let rescaled = |scale: f32, step: f32| {
            (((scale + step) * 10.0).round() / 10.0)
                .clamp(*Settings::SCALES.start(), *Settings::SCALES.end())
        };
        match command {
            ViewCommand::ZoomIn => view.zoom(1.0, self.tools.hover.unwrap_or_default()),
            ViewCommand::ZoomOut => view.zoom(-1.0, self.tools.hover.unwrap_or_default()),
            ViewCommand::Fit => {
                let action = self.document.now().main_bounds();
                if action.is_none() || action == view.fitted {
                    self.fit_everything()
                } else {
                    view.frame(action)
                }
            }
            ViewCommand::Follow => {
                view.follows ^= true;
                self.follow();
            }
            ViewCommand::GridLines => settings.shows_grid_lines ^= true,
            ViewCommand::Explain => view.explains ^= true,
            ViewCommand::Colours(colours) => settings.colours = colours,
            ViewCommand::LightTheme => settings.is_light ^= true,
            ViewCommand::SidePanel => settings.shows_side_panel ^= true,
            ViewCommand::ShowPanel(tab) => self.show_tab(tab),
            ViewCommand::Find => {
                view.searches += 1;
                self.show_tab(SidePanel::Library);
            }
            ViewCommand::LargerInterface => {
                settings.interface_scale = rescaled(settings.interface_scale, 0.1)
            }
            ViewCommand::SmallerInterface => {
                settings.interface_scale = rescaled(settings.interface_scale, -0.1)
            }
        }
    }

    pub(super) fn show_tab(&mut self, tab: SidePanel) {
        (self.settings.shows_side_panel, self.view.tab) = (true, tab);
    }

    pub(super) fn move_camera(&mut self, movement: CameraMove) {
        let view = &mut self.view;
        match movement {
            CameraMove::Resize(size) => {
                view.size = size;
                if view.fitted.is_some() {
                    view.frame(view.fitted.clone());
                }
            }
            CameraMove::Drag(by) => {
                view.camera.pan(by.map(|pixels| -pixels));
                (view.follows, view.fitted) = (false, None);
            }
            CameraMove::Wheel { notches, at } => view.zoom(notches * DOUBLINGS_PER_NOTCH, at),
            CameraMove::GoTo(cell) => {
                view.camera = Camera::framing(
                    &Rect::spanning(&cell, &cell),
                    view.size,
                    view.camera.scale().max(8.0),
                );
                (view.follows, view.fitted, view.zoom_left.0) = (false, None, 0.0);
            }
        }
    }

    pub(super) fn animate_zoom(&mut self, seconds: f64) {
        let (left, at) = self.view.zoom_left;
        if left != 0.0 {
            // After an idle spell the first frame seems long, and must not swallow the movement.
            let step = if left.abs() < 0.02 {
                left
            } else {
                left * (1.0 - (-seconds.clamp(0.002, 0.04) / ZOOM_SECONDS).exp())
            };
            self.view.camera.zoom_by(step, at);
            self.view.zoom_left.0 -= step;
        }
    }

    /// A board is shown whole unless its cells would be lost in it.
    pub(super) fn fit_everything(&mut self) {
        const LARGEST_SHOWN: u64 = 2048;
        let now = self.document.now();
        let is_modest = |side: u64| (1..=LARGEST_SHOWN).contains(&side);
        let board = now
            .rule()
            .board()
            .filter(|board| is_modest(board.width()) && is_modest(board.height()));
        self.view.frame(
            board
                .map(|board| board.rect())
                .or_else(|| now.pattern().bounds()),
        );
    }

    pub(super) fn follow(&mut self) {
        let now = self.document.now();
        if self.view.follows
            && let Some(bounds) = if now.pattern().population() <= MAX_FOLLOWED_CLOSELY.into() {
                now.main_bounds()
            } else {
                now.pattern().bounds()
            }
        {
            self.zoom_out_to_hold(&bounds);
            self.keep_in_view(&bounds, FIT_SHARE + 0.02);
        }
    }

    /// It never zooms in, so an oscillator does not make the view pulse.
    pub(super) fn zoom_out_to_hold(&mut self, rect: &Rect) {
        let needed = Camera::framing(rect, self.view.size.map(|side| side * FIT_SHARE), f64::MAX);
        if needed.zoom() < self.view.camera.zoom() {
            (self.view.camera, self.view.fitted) = (needed, None);
        }
    }

    /// Pans as little as it takes for the box to be within that share of the view.
    pub(super) fn keep_in_view(&mut self, rect: &Rect, share: f64) {
        const FAR: f64 = 1e6;
        let camera = &mut self.view.camera;
        let (first, last) = (
            camera.position_of(rect.top_left()),
            camera.position_of(rect.bottom_right()),
        );
        let by = [0, 1].map(|axis| {
            let reach = self.view.size[axis] * share / 2.0;
            (first[axis] + reach).min(0.0) + (last[axis] + camera.scale() - reach).max(0.0)
        });
        if by.iter().any(|pixels| !(-FAR..FAR).contains(pixels)) {
            // A float is too coarse for such a leap.
            *camera = Camera::framing(rect, self.view.size, camera.scale());
        } else {
            camera.pan(by);
        }
        self.view.fitted.take_if(|_| by != [0.0; 2]);
    }
}
