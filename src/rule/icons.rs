//! This file holds the icons that a rule gives its states. `render::icons` draws them.

use super::State;

/// The icons of a rule, listed from state 1. The last of a list stands for any further states.
#[derive(Clone)]
pub(crate) enum Icons {
    /// Petri's own drawings, which suit any size.
    Figures(Vec<Figure>),
    /// A rule file's pictures, in up to three sizes, smallest first.
    Bitmaps(Vec<Bitmaps>),
}

#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Circle,
    Diamond,
    /// A hexagon as it lies on the square grid, slanted.
    Hexagon,
    /// One or both halves of a square that is cut from north-west to south-east.
    Triangles {
        lower: bool,
        upper: bool,
    },
    /// This and the next two are von Neumann's states. One that is lit is dark on a bright square.
    Arrow {
        heading: (i64, i64),
        is_double: bool,
        is_lit: bool,
    },
    Junction {
        has_dot: bool,
        is_lit: bool,
    },
    Crossing {
        across: bool,
        down: bool,
    },
}

/// Square pictures of one size, stacked from state 1 down. Black is clear.
#[derive(Clone)]
pub(crate) struct Bitmaps {
    pub(crate) side: usize,
    pub(crate) pixels: Vec<[u8; 3]>,
}

impl Bitmaps {
    /// Returns the pixels of a state other than 0, row by row.
    pub(crate) fn of(&self, state: State) -> &[[u8; 3]] {
        let area = self.side * self.side;
        let start = ((usize::from(state) - 1) * area).min(self.pixels.len() - area);
        &self.pixels[start..start + area]
    }
}

impl Icons {
    /// Whether the icons take their states' colours. As in Golly, a file's pictures do if the
    /// smallest of them are all grey, and otherwise they keep their own colours.
    pub(crate) fn are_tinted(&self) -> bool {
        match self {
            Self::Figures(_) => true,
            Self::Bitmaps(sizes) => sizes[0].pixels.iter().all(|&[r, g, b]| r == g && g == b),
        }
    }

    /// Returns the colours that the icons show, apart from their states' colours.
    pub(crate) fn own_colours(&self) -> &[[u8; 3]] {
        match self {
            Self::Bitmaps(sizes) if !self.are_tinted() => &sizes[0].pixels,
            _ => &[],
        }
    }
}
