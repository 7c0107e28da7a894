//! Keeps track of which part of the grid is seen, and how large.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use crate::geometry::{Point, Rect};

/// The closest zoom, at which a cell takes 128 pixels.
const CLOSEST: f64 = 7.0;
/// The furthest zoom. It is far enough to see every reachable cell, and near enough for a screen's
/// width in cells to fit a float.
const FURTHEST: f64 = -1005.0;

/// A view of the grid. Screen positions are in pixels from the middle of the view. They are worked
/// out from exact differences, so a view far from the origin is as precise as one at home.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    centre: Point,
    /// Where in the centre cell the middle of the view is, from 0 to 1.
    fraction: [f64; 2],
    zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: Point::default(),
            fraction: [0.5; 2],
            zoom: 4.0,
        }
    }
}

impl Camera {
    /// Makes a view with that cell in the middle. `zoom` is as [`zoom`](Self::zoom) returns it.
    pub fn at(centre: Point, zoom: f64) -> Self {
        Self {
            centre,
            fraction: [0.5; 2],
            zoom: zoom.clamp(FURTHEST, CLOSEST),
        }
    }

    /// Returns the base-2 logarithm of a cell's side in pixels.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// Returns a cell's side in pixels.
    pub fn scale(&self) -> f64 {
        self.zoom.exp2()
    }

    /// Returns the cell at a screen position.
    pub fn cell_at(&self, position: [f64; 2]) -> Point {
        let mut moved = self.clone();
        moved.pan(position);
        moved.centre
    }

    /// Returns the screen position of a cell's top-left corner.
    pub fn position_of(&self, cell: &Point) -> [f64; 2] {
        let offset = cell - &self.centre;
        let along = |cells: BigInt, fraction: f64| {
            (cells.to_f64().unwrap_or(0.0) - fraction) * self.scale()
        };
        [
            along(offset.x, self.fraction[0]),
            along(offset.y, self.fraction[1]),
        ]
    }

    /// Returns the cells that a view of that width and height touches.
    pub fn visible(&self, size: [f64; 2]) -> Rect {
        Rect::spanning(
            &self.cell_at(size.map(|side| -side / 2.0)),
            &self.cell_at(size.map(|side| side / 2.0)),
        )
    }

    /// Moves the middle of the view to a screen position, or as near as coordinates reach.
    pub fn pan(&mut self, to: [f64; 2]) {
        let cells = [0, 1].map(|axis| self.fraction[axis] + to[axis] / self.scale());
        let [Some(x), Some(y)] = cells.map(|cells| BigInt::from_f64(cells.floor())) else {
            return;
        };
        let reach: BigInt = (BigInt::from(1) << crate::geometry::COORDINATE_BITS) - 1;
        let within_reach = |at: BigInt| {
            if at.bits() > reach.bits() {
                at.clamp(-&reach, reach.clone())
            } else {
                at
            }
        };
        self.centre = Point::new(
            within_reach(&self.centre.x + x),
            within_reach(&self.centre.y + y),
        );
        self.fraction = cells.map(|cells| cells - cells.floor());
    }

    /// Zooms in by that many doublings, or out if the number is negative. What is at `anchor` stays
    /// in place.
    pub fn zoom_by(&mut self, doublings: f64, anchor: [f64; 2]) {
        self.pan(anchor);
        self.zoom = (self.zoom + doublings).clamp(FURTHEST, CLOSEST);
        self.pan(anchor.map(|at| -at));
    }

    /// Returns the view in which `rect` is centred and fills `size`, at no more than `max_scale`
    /// pixels a cell.
    pub fn framing(rect: &Rect, size: [f64; 2], max_scale: f64) -> Self {
        let sides = [rect.width(), rect.height()];
        let zoom_for = |axis: usize| {
            size[axis].max(1.0).log2() - sides[axis].to_f64().unwrap_or(f64::MAX).log2()
        };
        Self {
            centre: rect.centre(),
            fraction: sides
                .each_ref()
                .map(|side| if side.bit(0) { 0.5 } else { 0.0 }),
            zoom: zoom_for(0)
                .min(zoom_for(1))
                .min(max_scale.log2())
                .clamp(FURTHEST, CLOSEST),
        }
    }
}
