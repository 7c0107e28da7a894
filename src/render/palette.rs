//! Colours. Shades differ in lightness and run between blue and amber, so that they read without
//! red-green vision and on a projector.

use super::raster::Shading;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The grid's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Light cells on a dark ground.
    #[default]
    Dark,
    /// Dark cells on a light ground, as for print.
    Light,
}

fn mixed(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|at| {
        (f32::from(from[at]) + (f32::from(to[at]) - f32::from(from[at])) * share.clamp(0.0, 1.0))
            .round() as u8
    })
}

impl Theme {
    fn pick(self, dark: Rgb, light: Rgb) -> Rgb {
        if self == Self::Dark { dark } else { light }
    }

    /// Dead cells.
    pub fn background(self) -> Rgb {
        self.pick([0x10, 0x14, 0x1a], [0xfc, 0xfc, 0xfa])
    }

    /// Grid lines.
    pub(super) fn lines(self) -> Rgb {
        mixed(self.background(), self.state(1, 2), 0.11)
    }

    fn warm(self) -> Rgb {
        self.pick([0xff, 0xb4, 0x4c], [0xd9, 0x7a, 0x06])
    }

    fn cool(self) -> Rgb {
        self.pick([0x3f, 0x8c, 0xd8], [0x4f, 0x93, 0xd6])
    }

    /// A cell in that state, under a rule of so many states.
    pub fn state(self, state: u8, states: u16) -> Rgb {
        match state {
            0 => self.background(),
            1 => self.pick([0xe6, 0xf0, 0xf4], [0x1b, 0x2a, 0x3a]),
            _ => {
                let age = f32::from(state - 2) / f32::from(states.max(4) - 3);
                mixed(
                    mixed(self.warm(), self.cool(), age),
                    self.background(),
                    0.1 + 0.4 * age,
                )
            }
        }
    }

    /// The colour of each of a raster's values.
    pub(super) fn palette(self, shading: Shading, states: u16) -> [Rgb; 256] {
        let (ground, alive) = (self.background(), self.state(1, 2));
        std::array::from_fn(|value| match (value as f32, shading) {
            (0.0, _) => ground,
            (_, Shading::States) => self.state(value as u8, states),
            // Most of Life is sparse, so the low densities get most of the range.
            (density, Shading::Density) => mixed(
                mixed(self.cool(), alive, 0.15),
                alive,
                density.ln() / 120f32.ln(),
            ),
            (age, Shading::Age { oldest }) => mixed(
                self.warm(),
                self.cool(),
                (age - 1.0) / f32::from(oldest.max(2) - 1),
            ),
            (1.0, Shading::Trails { .. }) => alive,
            (age, Shading::Trails { oldest }) => mixed(
                self.cool(),
                ground,
                0.3 + 0.65 * (age - 2.0) / f32::from(oldest),
            ),
        })
    }
}
