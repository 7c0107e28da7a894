//! Draws labels into a picture, in the window's own typeface.

use std::sync::LazyLock;

use fontdue::{Font, FontSettings};

use super::annotate::{Image, LABEL_INKS};

static FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT, FontSettings::default())
        .expect("the built-in font is sound")
});

/// The pixels around a letter that are cleared, so that it can be read over cells.
const HALO: i64 = 2;

impl Image {
    /// Writes a text whose first line is centred on `centre`. A text that would stick out of the
    /// image is moved in.
    pub(super) fn write_label(&mut self, text: &str, centre: [f64; 2], size: f32) {
        let [width, height] = self.size.map(|side| side as f32);
        let pitch = size * 1.2;
        let lowest = height - pitch * (text.lines().count() as f32 - 0.5);
        let mut middle = (centre[1] as f32).min(lowest).max(pitch / 2.0);
        let mut dots = Vec::new();
        for line in text.lines() {
            let advance = |c| FONT.metrics(c, size).advance_width;
            let length: f32 = line.chars().map(advance).sum();
            let left = (centre[0] as f32 - length / 2.0).min(width - length - HALO as f32);
            let mut pen = left.max(HALO as f32);
            for c in line.chars() {
                if pen >= width || middle - size >= height {
                    break;
                }
                let (glyph, coverage) = FONT.rasterize(c, size);
                let x = pen.round() as i64 + i64::from(glyph.xmin);
                let y = (middle + size * 0.35) as i64 - i64::from(glyph.ymin) - glyph.height as i64;
                let inked = (coverage.iter().enumerate()).filter(|(_, share)| **share >= 24);
                dots.extend(inked.map(|(at, share)| {
                    let (column, row) = (at % glyph.width, at / glyph.width);
                    (x + column as i64, y + row as i64, *share)
                }));
                pen += glyph.advance_width;
            }
            middle += pitch;
        }
        for &(x, y, _) in &dots {
            for (dx, dy) in (-HALO..=HALO).flat_map(|dx| (-HALO..=HALO).map(move |dy| (dx, dy))) {
                self.set(x + dx, y + dy, 0);
            }
        }
        for (x, y, share) in dots {
            // The typeface is thin, so full ink is reached before full coverage.
            let level = usize::from(share / 48).min(LABEL_INKS.len() - 1);
            self.set(x, y, LABEL_INKS[level]);
        }
    }

    fn set(&mut self, x: i64, y: i64, ink: u8) {
        let [width, height] = self.size.map(|side| side as i64);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            self.pixels[(y * width + x) as usize] = ink;
        }
    }
}
