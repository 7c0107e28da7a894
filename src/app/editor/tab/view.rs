//! A [`View`] is a tab's camera, with the ways in which it zooms, fits and follows the pattern.

use num_traits::ToPrimitive;
use petri::internal::Camera;
use petri::{BigInt, Board, Rect, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::{CameraMove, Command, Position, ViewCommand};
use crate::document::Document;

/// The share of the view that a fit fills.
const FIT_SHARE: f64 = 0.8;
const LARGEST_FIT_SCALE: f64 = 32.0;
/// A fit leaves something out only if showing it would shrink the cells more than four times.
const MOST_DOUBLINGS_LOST: f64 = 2.0;
/// The share that a fit fills on a projector, where only the rulers and their counts need room
/// beside a board. A pattern with no board also gets a margin of a few cells to grow into.
const PROJECTED_FIT_SHARE: f64 = 0.84;
const PROJECTED_MARGIN: u64 = 2;
const LARGEST_PROJECTED_FIT_SCALE: f64 = 96.0;
const DOUBLINGS_PER_NOTCH: f64 = 1.0 / 3.0;
const ZOOM_SECONDS: f64 = 0.06;
/// Up to this many cells, following looks past escaping spaceships.
const MAX_FOLLOWED_CLOSELY: u32 = 2000;

#[derive(Clone, Default)]
pub struct View {
    camera: Camera,
    size: [f64; 2],
    follows: bool,
    /// The cells by which following moves the view in each generation, if a post has said so.
    track: Option<[f64; 2]>,
    is_projected: bool,
    has_board: bool,
    /// The doublings of the zoom that are still to be animated, about the point `zoom_anchor`.
    zoom_left: f64,
    zoom_anchor: Position,
    /// The box that was last fitted, until the user moves the camera. It is fitted again on a
    /// resize.
    fitted: Option<Rect>,
    /// Whether that fit was made at the end of a jump, and not asked for.
    is_fit_for_jump: bool,
    jump: Option<Jump>,
}

/// A jump in time that is under way.
#[derive(Clone)]
struct Jump {
    from: BigInt,
    /// Whether the whole pattern, apart from departing spaceships, was in view when the jump began.
    was_whole: bool,
}

impl View {
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Returns the width and height of the view, in pixels.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    pub fn follows(&self) -> bool {
        self.follows
    }

    /// Whether the view was last set by a fit.
    pub(super) fn is_fitted(&self) -> bool {
        self.fitted.is_some()
    }

    pub(super) fn set_track(&mut self, track: Option<[f64; 2]>) {
        self.follows = track.is_some() || self.follows && self.track.is_none();
        self.track = track;
    }

    pub fn is_zooming(&self) -> bool {
        self.zoom_left != 0.0
    }

    pub(super) fn command(
        &mut self,
        command: ViewCommand,
        document: &Document,
        hover: Option<Position>,
        context: &mut Context<'_>,
    ) {
        let now = document.now();
        match command {
            ViewCommand::ZoomIn => self.zoom(1.0, hover.unwrap_or_default()),
            ViewCommand::ZoomOut => self.zoom(-1.0, hover.unwrap_or_default()),
            ViewCommand::Fit => self.fit(document, context),
            ViewCommand::ShowAll => {
                self.follows = false;
                self.frame(all_cells(document));
            }
            ViewCommand::FitSelection => {
                self.follows = false;
                self.frame(document.active_rect());
            }
            ViewCommand::Follow => {
                self.follows ^= true;
                self.track = None;
                self.follow(now);
            }
        }
    }

    /// Frames every cell, and the board if that costs little. Spaceships that are leaving are left
    /// out only where they would shrink the rest several times, and a notice then says so.
    fn fit(&mut self, document: &Document, context: &mut Context<'_>) {
        let now = document.now();
        let Some(all) = all_cells(document) else {
            return self.fit_everything(now);
        };
        let shrinks = |rest: &Rect, whole: &Rect| {
            let zoom = |rect| Camera::framing(rect, self.fit_size(), LARGEST_FIT_SCALE).zoom();
            zoom(rest) - zoom(whole) > MOST_DOUBLINGS_LOST
        };
        let is_finite = |board: &Board| board.width() > 0 && board.height() > 0;
        if let Some(board) = now
            .rule()
            .board()
            .filter(is_finite)
            .map(|board| board.rect())
        {
            let shown = if shrinks(&all, &board) { all } else { board };
            return self.frame(Some(shown));
        }
        let rest = now.bounds_without_leaving_ships();
        let rest = rest.filter(|rest| document.floating.is_none() && shrinks(rest, &all));
        self.frame(rest.or(Some(all.clone())));
        if !self.shows(&all) {
            let news = "Spaceships that have flown far away are out of view.";
            let show_all = Command::from(ViewCommand::ShowAll);
            let actions = vec![(show_all.name().to_owned(), show_all.into())];
            context.tell(Holds::UntilViewMoves, news.to_owned(), actions);
        }
    }

    pub(super) fn move_camera(&mut self, movement: CameraMove) {
        match movement {
            CameraMove::Resize(size) => self.resize(size),
            CameraMove::Crop(size) => self.size = size,
            CameraMove::Drag(by) => {
                self.camera.pan(by.map(|pixels| -pixels));
                self.follows = false;
                self.fitted = None;
            }
            CameraMove::Wheel { notches, at } => self.zoom(notches * DOUBLINGS_PER_NOTCH, at),
            CameraMove::ZoomTo(zoom) => {
                let mut camera = self.camera.clone();
                camera.zoom_by(zoom - camera.zoom(), [0.0; 2]);
                self.look_through(camera);
            }
            CameraMove::GoTo(cell) => {
                let scale = self.camera.scale().max(8.0);
                self.camera = Camera::framing(&Rect::spanning(&cell, &cell), self.size, scale);
                self.follows = false;
                self.fitted = None;
                self.zoom_left = 0.0;
            }
        }
    }

    pub(super) fn set_projected(&mut self, is_projected: bool, has_board: bool) {
        if (self.is_projected, self.has_board) != (is_projected, has_board) {
            self.is_projected = is_projected;
            self.has_board = has_board;
            self.resize(self.size);
        }
    }

    pub(super) fn resize(&mut self, size: [f64; 2]) {
        self.size = size;
        if self.fitted.is_some() {
            self.aim_at(self.fitted.clone());
        }
    }

    pub(super) fn frame(&mut self, rect: Option<Rect>) {
        self.is_fit_for_jump = false;
        self.aim_at(rect);
    }

    fn aim_at(&mut self, rect: Option<Rect>) {
        self.zoom_left = 0.0;
        self.camera = match &rect {
            Some(rect) if self.is_projected => {
                let size = self.size.map(|side| side * PROJECTED_FIT_SHARE);
                let margin = if self.has_board { 0 } else { PROJECTED_MARGIN };
                Camera::framing(&rect.grown(margin), size, LARGEST_PROJECTED_FIT_SCALE)
            }
            Some(rect) => Camera::framing(rect, self.fit_size(), LARGEST_FIT_SCALE),
            None => Camera::default(),
        };
        self.fitted = rect;
    }

    pub(super) fn look_through(&mut self, camera: Camera) {
        self.camera = camera;
        self.fitted = None;
        self.zoom_left = 0.0;
    }

    fn fit_size(&self) -> [f64; 2] {
        self.size.map(|side| side * FIT_SHARE)
    }

    /// Starts an animated zoom. Far out, each step covers more, so that 2^100 cells are a few turns
    /// of the wheel away.
    fn zoom(&mut self, doublings: f64, at: Position) {
        let haste = 1.0 + (-self.camera.zoom() - 8.0).max(0.0) / 4.0;
        self.zoom_left += doublings * haste;
        self.zoom_anchor = at;
        self.fitted = None;
    }

    pub(super) fn animate_zoom(&mut self, seconds: f64) {
        if !self.is_zooming() {
            return;
        }
        let step = if self.zoom_left.abs() < 0.02 {
            self.zoom_left
        } else {
            // After an idle spell the first frame seems long, and must not swallow the movement.
            self.zoom_left * (1.0 - (-seconds.clamp(0.002, 0.04) / ZOOM_SECONDS).exp())
        };
        self.camera.zoom_by(step, self.zoom_anchor);
        self.zoom_left -= step;
    }

    /// Frames the whole board, or only the cells if there is no board or it is so large that they
    /// would be lost in it.
    pub(super) fn fit_everything(&mut self, now: &Snapshot) {
        const LARGEST_SHOWN: u64 = 2048;
        let is_modest = |side: u64| (1..=LARGEST_SHOWN).contains(&side);
        match now.rule().board() {
            Some(board) if is_modest(board.width()) && is_modest(board.height()) => {
                self.frame(Some(board.rect()));
            }
            _ => self.frame(now.pattern().bounds()),
        }
    }

    /// Moves the view after the screen has changed from `before` to `now`. It follows a new
    /// generation, or fits a new board.
    pub(super) fn keep_up(&mut self, before: &Snapshot, now: &Snapshot) {
        let generations = (now.generation() - before.generation()).to_f64();
        if let Some(track) = self
            .track
            .filter(|_| self.follows && generations != Some(0.0))
        {
            let pixels = generations.unwrap_or(0.0) * self.camera.scale();
            self.camera.pan(track.map(|cells| cells * pixels));
            self.fitted = None;
        } else if before.generation() != now.generation() {
            self.follow(now);
        } else if before.rule().board() != now.rule().board() {
            self.fit_everything(now);
        }
    }

    pub(super) fn begin_jump(&mut self, now: &Snapshot) {
        self.jump = Some(Jump {
            from: now.generation().clone(),
            was_whole: now
                .bounds_without_leaving_ships()
                .is_some_and(|action| self.shows(&action)),
        });
    }

    /// Frames the pattern, apart from departing spaceships, if a jump has taken it out of view. A
    /// close look at one part is left alone for as long as there are cells to see there.
    pub(super) fn end_jump(&mut self, now: &Snapshot) {
        let Some(jump) = self.jump.take() else {
            return;
        };
        if self.follows || jump.from == *now.generation() {
            return;
        }
        let Some(action) = now.bounds_without_leaving_ships() else {
            return;
        };
        let visible = self.camera.visible(self.size);
        let is_lost =
            jump.was_whole && !self.shows(&action) || now.pattern().cropped(&visible).is_empty();
        // A view that went far out for one jump comes in again with the next.
        if is_lost || self.is_fit_for_jump && self.fitted.is_some() {
            self.aim_at(Some(action));
            self.is_fit_for_jump = true;
        }
    }

    fn shows(&self, rect: &Rect) -> bool {
        let visible = self.camera.visible(self.size);
        visible.contains(rect.top_left()) && visible.contains(rect.bottom_right())
    }

    fn follow(&mut self, now: &Snapshot) {
        if !self.follows {
            return;
        }
        let bounds = if now.pattern().population() <= MAX_FOLLOWED_CLOSELY.into() {
            now.bounds_without_leaving_ships()
        } else {
            now.pattern().bounds()
        };
        if let Some(bounds) = bounds {
            self.zoom_out_to_hold(&bounds);
            self.pan_to_hold(&bounds, FIT_SHARE + 0.02);
        }
    }

    /// Zooms out and pans as little as it takes for the box to be seen.
    pub(super) fn bring_into_view(&mut self, rect: &Rect) {
        self.zoom_out_to_hold(rect);
        self.pan_to_hold(rect, 0.9);
    }

    /// Puts the box in the middle, unless it is in view already.
    pub(super) fn centre_on(&mut self, rect: &Rect) {
        let before = self.camera.clone();
        self.bring_into_view(rect);
        if self.camera != before {
            self.camera = Camera::framing(rect, self.fit_size(), self.camera.scale());
        }
    }

    /// Zooms out until the box would fit. It never zooms in, so an oscillator does not make the
    /// view pulse.
    pub(super) fn zoom_out_to_hold(&mut self, rect: &Rect) {
        let needed = Camera::framing(rect, self.fit_size(), f64::MAX);
        if needed.zoom() < self.camera.zoom() {
            self.camera = needed;
            self.fitted = None;
        }
    }

    /// Pans as little as it takes for the box to be within that share of the view.
    fn pan_to_hold(&mut self, rect: &Rect, share: f64) {
        const FAR: f64 = 1e6;
        let camera = &mut self.camera;
        let first = camera.position_of(rect.top_left());
        let last = camera.position_of(rect.bottom_right());
        let by = [0, 1].map(|axis| {
            let reach = self.size[axis] * share / 2.0;
            (first[axis] + reach).min(0.0) + (last[axis] + camera.scale() - reach).max(0.0)
        });
        if by.iter().any(|pixels| !(-FAR..FAR).contains(pixels)) {
            // A float is too coarse for such a leap.
            *camera = Camera::framing(rect, self.size, camera.scale());
        } else {
            camera.pan(by);
        }
        if by != [0.0; 2] {
            self.fitted = None;
        }
    }
}

/// Returns the box around the cells on the board and any cells that are being moved.
fn all_cells(document: &Document) -> Option<Rect> {
    let floating = document
        .floating
        .as_ref()
        .filter(|cells| !cells.is_adrift());
    let boxes = [
        document.now().pattern().bounds(),
        floating.map(|cells| cells.placed_rect()),
    ];
    boxes
        .into_iter()
        .flatten()
        .reduce(|all, other| all.union(&other))
}
