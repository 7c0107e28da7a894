//! Chooses the colours of cells. Shades differ in lightness and run between blue and amber, so that
//! they can be told apart without red-green vision and on a projector.

use std::f32::consts::FRAC_PI_3;

use crate::rule::{Rule, State};

/// A colour, as its red, green and blue.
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

    /// Returns the colour of dead cells.
    pub fn background(self) -> Rgb {
        self.pick([0x10, 0x14, 0x1a], [0xfc, 0xfc, 0xfa])
    }

    /// Returns the colours of numbers, births and deaths in an annotated picture.
    pub(super) fn annotations(self) -> [Rgb; 3] {
        [
            self.pick([0xa0, 0xad, 0xbb], [0x4d, 0x59, 0x68]),
            self.pick([0x46, 0xcf, 0xc0], [0x04, 0x70, 0x6a]),
            self.pick([0xff, 0xb4, 0x4c], [0xa8, 0x54, 0x00]),
        ]
    }

    fn warm(self) -> Rgb {
        self.pick([0xff, 0xb4, 0x4c], [0xd9, 0x7a, 0x06])
    }

    fn cool(self) -> Rgb {
        self.pick([0x3f, 0x8c, 0xd8], [0x4f, 0x93, 0xd6])
    }

    /// Returns the colour of a cell in `state`, under a rule that has `states` states.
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
}

/// Returns whether cells of that colour can be made out on that background.
fn stands_out(colour: Rgb, ground: Rgb) -> bool {
    const LEAST_DIFFERENCE: u8 = 48;
    (0..3).any(|at| colour[at].abs_diff(ground[at]) >= LEAST_DIFFERENCE)
}

/// Returns a colour for a state of a rule whose file is missing. Turning the hue by the golden
/// angle keeps the low states, which most rules use, far apart.
fn stand_in(state: State) -> Rgb {
    let hue = f32::from(state) * 2.399_963;
    [0.0, 2.0, 4.0].map(|third| (150.0 + 90.0 * (hue + third * FRAC_PI_3).cos()) as u8)
}

/// What the values in a raster mean. 0 is always empty.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shading {
    #[default]
    States,
    Density,
    Age {
        oldest: u8,
    },
    Trails {
        oldest: u8,
    },
}

/// The colours of one rule's states.
///
/// A rule's own colours are never changed. They are shown on the theme's ground if all of them
/// stand out there, and otherwise on the ground that they were chosen for.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    theme: Theme,
    states: [Rgb; 256],
}

impl Palette {
    /// Returns the rule's own colours if it has any, and otherwise the theme's.
    pub fn of(rule: &Rule, mut theme: Theme) -> Self {
        let mut states = std::array::from_fn(|state| match state as State {
            state @ 2.. if rule.is_missing() => stand_in(state),
            state => theme.state(state, rule.states()),
        });
        if let Some(looks) = rule.looks() {
            let (own_ground, colours) = (looks.colours[0], &looks.colours[1..]);
            states[1..=colours.len()].copy_from_slice(colours);
            // A state that hardly shows on the rule's own ground is meant to be faint.
            let is_lost = |&colour: &Rgb| {
                stands_out(colour, own_ground) && !stands_out(colour, theme.background())
            };
            let of_icons = looks.icons.iter().flat_map(|icons| icons.own_colours());
            // Black is clear in an icon.
            let of_icons = of_icons.filter(|&&colour| colour != [0; 3]);
            if colours.iter().chain(of_icons).any(is_lost) {
                states[0] = own_ground;
                let is_light = own_ground.map(u16::from).iter().sum::<u16>() > 3 * 128;
                theme = if is_light { Theme::Light } else { Theme::Dark };
            }
        }
        Self { theme, states }
    }

    /// Returns the theme that suits the background, for whatever else is drawn on it.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Returns the colour of dead cells.
    pub fn background(&self) -> Rgb {
        self.states[0]
    }

    /// Returns the colour of a cell in that state.
    pub fn state(&self, state: State) -> Rgb {
        self.states[usize::from(state)]
    }

    /// Returns the colour of grid lines.
    pub(super) fn lines(&self) -> Rgb {
        mixed(self.background(), self.theme.state(1, 2), 0.11)
    }

    /// Returns the colour for each value that a raster can hold.
    pub(super) fn shades(&self, shading: Shading) -> [Rgb; 256] {
        let (ground, alive) = (self.background(), self.theme.state(1, 2));
        let (warm, cool) = (self.theme.warm(), self.theme.cool());
        std::array::from_fn(|value| match (value as f32, shading) {
            (0.0, _) => ground,
            (_, Shading::States) => self.states[value],
            // Most of Life is sparse, so the low densities get most of the range.
            (density, Shading::Density) => {
                mixed(mixed(cool, alive, 0.15), alive, density.ln() / 120f32.ln())
            }
            (age, Shading::Age { oldest }) => {
                mixed(warm, cool, (age - 1.0) / f32::from(oldest.max(2) - 1))
            }
            (1.0, Shading::Trails { .. }) => alive,
            (age, Shading::Trails { oldest }) => {
                mixed(cool, ground, 0.3 + 0.65 * (age - 2.0) / f32::from(oldest))
            }
        })
    }
}
