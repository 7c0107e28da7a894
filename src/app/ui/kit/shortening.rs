//! Shortens a line of text to fit the room that there is for it.

use egui::{Color32, TextStyle, Ui};

/// Returns as much of the text as fits `width` in small type.
pub fn fitted_small_text(ui: &Ui, text: &str, width: f32) -> String {
    let font = TextStyle::Small.resolve(ui.style());
    cut_between_words(text, |text| {
        let line = ui
            .painter()
            .layout_no_wrap(text.to_owned(), font.clone(), Color32::WHITE);
        line.size().x <= width
    })
}

/// Returns as many whole words as fit, without ending on a word such as "of". If no cut fits, the
/// text is returned whole for the painter to truncate.
fn cut_between_words(text: &str, fits: impl Fn(&str) -> bool) -> String {
    /// No row holds more than this many bytes, so later cuts need not be tried.
    const LONGEST: usize = 120;
    const LEADING_WORDS: [&str; 5] = [" of", " period", " at", " generation", " and"];
    if fits(text) {
        return text.to_owned();
    }
    let gaps = text[..text.floor_char_boundary(LONGEST)].rmatch_indices([' ', '/']);
    // The text is never cut at the slash of a speed such as "2c/5".
    let starts = gaps.map(|(at, _)| &text[..at]).filter(|start| {
        let is_speed = start.ends_with('c') && text[start.len()..].starts_with('/');
        !is_speed && !LEADING_WORDS.iter().any(|word| start.ends_with(word))
    });
    let mut shortened = starts.map(|start| format!("{}…", start.trim_end_matches([',', ' '])));
    shortened.find(|text| fits(text)).unwrap_or(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_detail_is_cut_after_a_word_that_can_end_it() {
        let claim = "c/4 diagonal spaceship of period 4";
        for (text, room, shown) in [
            (claim, 34, claim),
            (claim, 33, "c/4 diagonal spaceship…"),
            (claim, 20, "c/4 diagonal…"),
            ("Life/Guns/Pseudo", 12, "Life/Guns…"),
            ("Unbreakable", 5, "Unbreakable"),
        ] {
            let fits = |text: &str| text.chars().count() <= room;
            assert_eq!(cut_between_words(text, fits), shown);
        }
    }
}
