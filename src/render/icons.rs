//! Draws the icons of a rule's states at any size, side by side on one sheet.

use super::palette::{Palette, Rgb, Theme};
use crate::rule::{Bitmaps, Figure, Icons, Neighbourhood, Rule, State};

/// The icons in each row of a sheet.
const COLUMNS: usize = 16;
/// Each pixel is the mean of this many samples along each side, which smooths the edges.
const SAMPLES: usize = 3;
/// The opacity of the square behind one of von Neumann's states when it is not lit.
const BACKING: f32 = 0.2;

/// An image with the icon of every state of a rule.
pub struct IconSheet {
    /// The width and height in pixels.
    pub size: [usize; 2],
    /// The pixels row by row, as red, green, blue and alpha. The colours are premultiplied.
    pub pixels: Vec<[u8; 4]>,
}

impl IconSheet {
    /// The least side of a cell, in pixels, at which an icon can be made out.
    pub const SMALLEST: usize = 8;

    /// Draws each icon `side` pixels wide. Returns `None` if the rule has no icons.
    pub fn of(rule: &Rule, theme: Theme, side: usize) -> Option<Self> {
        let icons = rule.looks()?.icons.as_ref()?;
        // The cells of a hexagonal rule are drawn as hexagons already, and better.
        if rule.neighbourhood() == Neighbourhood::Hexagonal
            && matches!(icons, Icons::Figures(figures) if matches!(figures[..], [Figure::Hexagon]))
        {
            return None;
        }
        let (palette, are_tinted) = (Palette::of(rule, theme), icons.are_tinted());
        let rows = usize::from(rule.states()).div_ceil(COLUMNS);
        let size = [COLUMNS, rows].map(|icons| icons * (side + 2));
        let mut sheet = Self {
            size,
            pixels: vec![[0; 4]; size[0] * size[1]],
        };
        for state in 1..=(rule.states() - 1) as State {
            let tint = palette.state(state);
            match icons {
                Icons::Figures(figures) => {
                    let figure = figures[usize::from(state).min(figures.len()) - 1];
                    sheet.draw(state, side, |x, y| {
                        (tint, opacity(figure, 2.0 * x - 1.0, 2.0 * y - 1.0))
                    });
                }
                Icons::Bitmaps(sizes) => {
                    let bitmaps = nearest_size(sizes, side);
                    let (pixels, width) = (bitmaps.of(state), bitmaps.side);
                    // A cell with a blank icon must not be taken for empty space.
                    let is_blank = pixels.iter().all(|&pixel| pixel == [0; 3]);
                    sheet.draw(state, side, |x, y| {
                        let [x, y] = [x, y].map(|share| (share * width as f32) as usize);
                        match pixels[y * width + x] {
                            _ if is_blank => (tint, 1.0),
                            [0, 0, 0] => (tint, 0.0),
                            [r, g, b] if are_tinted => (tint, f32::from(r.max(g).max(b)) / 255.0),
                            colour => (colour, 1.0),
                        }
                    });
                }
            }
        }
        Some(sheet)
    }

    /// Returns the top-left pixel of a state's icon, on a sheet whose icons have that side.
    pub fn corner(state: State, side: usize) -> [usize; 2] {
        let state = usize::from(state);
        [state % COLUMNS, state / COLUMNS].map(|icons| icons * (side + 2) + 1)
    }

    /// Draws one icon from its colour and opacity at each place, where x and y run from 0 to 1. The
    /// outermost pixels are repeated round it, so that scaling never mixes in the next icon.
    fn draw(&mut self, state: State, side: usize, ink: impl Fn(f32, f32) -> (Rgb, f32)) {
        let [left, top] = Self::corner(state, side).map(|inner| inner - 1);
        let place = |pixel: usize, sample: usize| {
            let pixel = pixel.clamp(1, side) - 1;
            ((pixel * SAMPLES + sample) as f32 + 0.5) / (side * SAMPLES) as f32
        };
        for (x, y) in (0..side + 2).flat_map(|y| (0..side + 2).map(move |x| (x, y))) {
            let mut sum = [0.0; 4];
            for sample in 0..SAMPLES * SAMPLES {
                let ([r, g, b], opacity) =
                    ink(place(x, sample % SAMPLES), place(y, sample / SAMPLES));
                for (sum, part) in sum.iter_mut().zip([r, g, b, u8::MAX]) {
                    *sum += f32::from(part) * opacity;
                }
            }
            self.pixels[(top + y) * self.size[0] + left + x] =
                sum.map(|sum| (sum / (SAMPLES * SAMPLES) as f32).round() as u8);
        }
    }
}

/// Returns the smallest pictures that need little enlarging, or else the largest.
fn nearest_size(sizes: &[Bitmaps], side: usize) -> &Bitmaps {
    let fitting = sizes.iter().find(|size| size.side + 1 >= side);
    fitting.unwrap_or(&sizes[sizes.len() - 1])
}

/// Returns a figure's opacity at a place, where x and y run from -1 to 1.
fn opacity(figure: Figure, x: f32, y: f32) -> f32 {
    let plain = |is_inside: bool| f32::from(u8::from(is_inside));
    let on_square = |is_inside: bool, is_lit: bool| match (is_inside, is_lit) {
        (true, true) => 0.0,
        (false, false) => BACKING,
        (true, false) | (false, true) => 1.0,
    };
    let from_middle = x.abs() + y.abs();
    match figure {
        Figure::Circle => plain(x * x + y * y < 0.8),
        Figure::Diamond => plain(from_middle < 1.0),
        Figure::Hexagon => plain((x - y).abs() < 1.0),
        Figure::Triangles { lower, upper } => plain(lower && y - x > 0.1 || upper && x - y > 0.1),
        Figure::Arrow {
            heading: (dx, dy),
            is_double,
            is_lit,
        } => {
            let (dx, dy) = (dx as f32, dy as f32);
            let (ahead, aside) = (x * dx + y * dy, (x * dy - y * dx).abs());
            let is_in_head = |tip: f32| ahead > tip - 0.85 && aside < (tip - ahead) * 0.85;
            let is_in_tail = if is_double {
                is_in_head(0.1)
            } else {
                (-0.8..0.1).contains(&ahead) && aside < 0.2
            };
            on_square(is_in_head(0.85) || is_in_tail, is_lit)
        }
        Figure::Junction { has_dot, is_lit } => on_square(
            (0.6..0.92).contains(&from_middle) || has_dot && from_middle < 0.36,
            is_lit,
        ),
        Figure::Crossing { across, down } => {
            let is_on_bar = across && y.abs() < 0.22 || down && x.abs() < 0.22;
            on_square(is_on_bar && from_middle < 1.0, true)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Symmetry;
    use crate::rule::RuleFile;

    fn icon(rule: &Rule, state: State, side: usize) -> Vec<[u8; 4]> {
        let sheet = IconSheet::of(rule, Theme::Dark, side).unwrap();
        let [left, top] = IconSheet::corner(state, side);
        let rows = sheet.pixels.chunks(sheet.size[0]).skip(top).take(side);
        rows.flat_map(|row| row[left..left + side].to_vec())
            .collect()
    }

    /// Returns a rule of four states whose one icon has seven copies of `row`.
    fn with_icon(header: &str, colour: &str, row: &str) -> Rule {
        let table = "n_states:4\nneighborhood:Moore\nsymmetries:none";
        let rows = format!("\"{row}\",\n").repeat(7);
        let text = format!(
            "@RULE Own\n@TABLE\n{table}\n@COLORS\n3 0 200 100\n@ICONS\nXPM\n/* a comment */\n\
             \"{header}\"\n\". c #000000\"\n\"# c #{colour}\"\n{rows}"
        );
        RuleFile::from_text(&text).unwrap().rule().unwrap()
    }

    #[test]
    fn grey_icons_are_tinted_others_keep_their_colours_and_the_last_repeats() {
        for (colour, pixel) in [
            ("808080", [0, 100, 50, 128]),
            ("FF8000", [255, 128, 0, 255]),
        ] {
            let pixels = icon(&with_icon("7 7 2 1", colour, "#......"), 3, 7);
            assert_eq!(pixels[..2], [pixel, [0; 4]]);
        }
        assert_eq!(
            icon(&with_icon("7 7 2 1", "808080", "......."), 3, 7)[9],
            [0, 200, 100, 255]
        );
    }

    #[test]
    fn faulty_icons_are_named_with_their_line_and_the_rule_still_runs() {
        for (header, colour, row, fault) in [
            ("7 8 2 1", "FFFFFF", "#......", "line 11: expected a height"),
            ("7 14 2 1", "FFFFFF", "#......", "line 11: expected as many"),
            (
                "7 7 99999999999 1",
                "FFFFFF",
                "#......",
                "line 11: expected as many",
            ),
            (
                "7 7 2 0",
                "FFFFFF",
                "#......",
                "line 11: expected the width",
            ),
            ("7 7 2 1", "FéFFF", "#......", "line 13: expected a colour"),
            ("7 7 2 1", "FFFFFF", "#.....", "line 14: expected a row"),
            ("7 7 2 1", "FFFFFF", "#.....?", "line 14: expected only"),
        ] {
            let rule = with_icon(header, colour, row);
            let found = rule.icon_fault().unwrap().to_string();
            assert!(found.starts_with(fault), "{found}");
            assert!(IconSheet::of(&rule, Theme::Dark, 8).is_none());
        }
    }

    #[test]
    fn von_neumanns_icons_differ_in_shape_and_turn_with_their_states() {
        const SIDE: usize = 16;
        let rule: Rule = "Nobili32".parse().unwrap();
        let shape = |state| -> Vec<u8> {
            icon(&rule, state, SIDE)
                .iter()
                .map(|pixel| pixel[3])
                .collect()
        };
        let shapes: Vec<Vec<u8>> = (0..32).map(shape).collect();
        let turned = rule.state_turner(Symmetry::CLOCKWISE).unwrap();
        for state in 9..32 {
            let (own, image) = (
                &shapes[usize::from(state)],
                &shapes[usize::from(turned(state))],
            );
            assert_eq!(
                shapes.iter().filter(|other| *other == own).count(),
                1,
                "{state}"
            );
            for (at, opacity) in own.iter().enumerate() {
                let moved = at % SIDE * SIDE + SIDE - 1 - at / SIDE;
                assert!(opacity.abs_diff(image[moved]) < 90, "{state}");
            }
        }
    }
}
