//! The icons, which are lines and shapes on a 16x16 grid so that they are crisp at any scale and
//! need no font.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

type Path = &'static [(i8, i8)];

#[derive(Clone, Copy)]
pub struct Icon {
    /// The paths that are stroked. A path that ends where it starts is closed.
    lines: &'static [Path],
    /// The polygons that are filled, each of which must be convex.
    fills: &'static [Path],
    is_mirrored: bool,
    is_transposed: bool,
}

/// Defines icons in a compact notation, so that each takes only a line or two.
macro_rules! icons {
    ($($name:ident = $([$($line:tt)*])* $(fill $([$($fill:tt)*])*)?;)*) => {$(
        pub const $name: Icon = Icon { lines: &[$(&[$($line)*]),*], fills: &[$($(&[$($fill)*]),*)?], is_mirrored: false, is_transposed: false };
    )*};
}

icons! {
    DRAW = [(2, 14), (3, 10), (11, 2), (14, 5), (6, 13), (2, 14)] [(9, 4), (12, 7)];
    ERASE = [(1, 10), (9, 2), (15, 8), (9, 14), (5, 14), (1, 10)] [(5, 6), (11, 12)] [(9, 14), (15, 14)];
    LINE = [(3, 13), (13, 3)] fill [(1, 11), (5, 11), (5, 15), (1, 15)] [(11, 1), (15, 1), (15, 5), (11, 5)];
    RECTANGLE = [(2, 3), (14, 3), (14, 13), (2, 13), (2, 3)];
    SELECT = [(2, 5), (2, 2), (5, 2)] [(11, 2), (14, 2), (14, 5)] [(14, 11), (14, 14), (11, 14)] [(5, 14), (2, 14), (2, 11)]
        [(7, 2), (9, 2)] [(7, 14), (9, 14)] [(2, 7), (2, 9)] [(14, 7), (14, 9)];
    PAN = [(8, 1), (8, 15)] [(1, 8), (15, 8)] [(6, 3), (8, 1), (10, 3)] [(6, 13), (8, 15), (10, 13)]
        [(3, 6), (1, 8), (3, 10)] [(13, 6), (15, 8), (13, 10)];
    LABEL = [(3, 5), (3, 2), (13, 2), (13, 5)] [(8, 2), (8, 14)] [(5, 14), (11, 14)];
    UNDO = [(6, 2), (2, 6), (6, 10)] [(2, 6), (10, 6), (13, 7), (14, 10), (13, 13), (10, 14), (7, 14)];
    FIT = [(1, 5), (1, 1), (5, 1)] [(11, 1), (15, 1), (15, 5)] [(15, 11), (15, 15), (11, 15)] [(5, 15), (1, 15), (1, 11)]
        fill [(5, 5), (11, 5), (11, 11), (5, 11)];
    FOLLOW = [(8, 0), (8, 3)] [(8, 13), (8, 16)] [(0, 8), (3, 8)] [(13, 8), (16, 8)]
        [(6, 3), (10, 3), (13, 6), (13, 10), (10, 13), (6, 13), (3, 10), (3, 6), (6, 3)] fill [(8, 6), (10, 8), (8, 10), (6, 8)];
    EXPLAIN = [(1, 1), (15, 1), (15, 15), (1, 15), (1, 1)] [(5, 4), (11, 4), (8, 7), (11, 9), (10, 12), (5, 12)];
    RANDOM = [(1, 1), (15, 1), (15, 15), (1, 15), (1, 1)]
        fill [(3, 3), (6, 3), (6, 6), (3, 6)] [(10, 10), (13, 10), (13, 13), (10, 13)] [(6, 6), (10, 6), (10, 10), (6, 10)] [(10, 3), (13, 3), (13, 6), (10, 6)];
    PLAY = fill [(4, 2), (14, 8), (4, 14)];
    PAUSE = fill [(3, 2), (7, 2), (7, 14), (3, 14)] [(9, 2), (13, 2), (13, 14), (9, 14)];
    STEP = [(6, 3), (11, 8), (6, 13)];
    RESET = [(3, 3), (3, 13)] fill [(13, 3), (13, 13), (5, 8)];
    CLOCKWISE = [(13, 11), (11, 13), (8, 14), (4, 13), (2, 9), (3, 5), (6, 3), (10, 3), (14, 6)] [(14, 1), (14, 6), (9, 6)];
    FLIP_X = [(8, 1), (8, 15)] [(11, 4), (15, 12), (11, 12), (11, 4)] fill [(6, 3), (6, 13), (0, 13)];
    INVERT = [(2, 2), (14, 2), (14, 14), (2, 14), (2, 2)] fill [(14, 2), (14, 14), (2, 14)];
    DELETE = [(2, 4), (14, 4)] [(6, 4), (6, 1), (10, 1), (10, 4)] [(4, 4), (5, 15), (11, 15), (12, 4)];
    COPY = [(5, 5), (14, 5), (14, 15), (5, 15), (5, 5)] [(2, 11), (2, 2), (10, 2)];
    OPENED = [(3, 6), (8, 11), (13, 6)];
    PREDICT = [(1, 1), (15, 1), (15, 15), (1, 15), (1, 1)] [(5, 6), (6, 4), (10, 4), (11, 6), (8, 8), (8, 10)] [(8, 11), (8, 13)];
    OPEN = [(1, 13), (1, 3), (6, 3), (8, 5), (13, 5), (13, 8)] [(1, 13), (4, 8), (16, 8), (13, 13), (1, 13)];
    SAVE = [(2, 2), (11, 2), (14, 5), (14, 14), (2, 14), (2, 2)] [(5, 2), (5, 6), (10, 6), (10, 2)] [(5, 14), (5, 10), (11, 10), (11, 14)];
    LEAP = [(3, 3), (8, 8), (3, 13)] [(8, 3), (13, 8), (8, 13)];
    MINUS = [(3, 8), (13, 8)];
    CLOSE = [(4, 4), (12, 12)] [(12, 4), (4, 12)];
    PLUS = [(8, 3), (8, 13)] [(3, 8), (13, 8)];
    TICK = [(3, 8), (7, 12), (13, 4)];
}

pub const REDO: Icon = Icon {
    is_mirrored: true,
    ..UNDO
};
pub const STEP_BACK: Icon = Icon {
    is_mirrored: true,
    ..STEP
};
pub const LEAP_BACK: Icon = Icon {
    is_mirrored: true,
    ..LEAP
};
pub const ANTICLOCKWISE: Icon = Icon {
    is_mirrored: true,
    ..CLOCKWISE
};
pub const FLIP_Y: Icon = Icon {
    is_transposed: true,
    ..FLIP_X
};

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let centre = centre.round();
        let place = |&(x, y): &(i8, i8)| {
            let (x, y) = if self.is_transposed { (y, x) } else { (x, y) };
            centre
                + vec2(
                    f32::from(if self.is_mirrored { 8 - x } else { x - 8 }),
                    f32::from(y - 8),
                )
        };
        let stroke = Stroke::new(1.5, colour);
        for path in self.lines {
            painter.add(match path {
                [first, rest @ ..] if rest.last() == Some(first) => {
                    Shape::closed_line(rest.iter().map(place).collect(), stroke)
                }
                _ => Shape::line(path.iter().map(place).collect(), stroke),
            });
        }
        for path in self.fills {
            painter.add(Shape::convex_polygon(
                path.iter().map(place).collect(),
                colour,
                Stroke::NONE,
            ));
        }
    }
}
