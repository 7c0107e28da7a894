//! The library's opening page, which has a few patterns to start with, described in plain words.

use egui::{
    Align, Id, Rect, Response, Role, Sense, TextStyle, TextWrapMode, TextureHandle, Ui, WidgetInfo,
    WidgetText, vec2,
};

use crate::app::ui::kit::shortening::fitted_small_text;
use crate::app::ui::kit::theme::Colours;
use crate::app::ui::kit::thumbnails::paint_thumbnail;
use crate::app::ui::kit::widgets::backdrop;
use crate::catalogue::built_in;

pub const START: &str = "Start here";
const WELL_HEIGHT: f32 = 58.0;
const TITLE_HEIGHT: f32 = 19.0;

/// The shelf's headings, each with the names and captions of two built-in patterns.
pub const SHELF: [(&str, [(&str, &str); 2]); 6] = [
    (
        "They fly",
        [
            (
                "Glider",
                "flies diagonally, one cell every four generations",
            ),
            (
                "Lightweight spaceship",
                "flies right, one cell every two generations",
            ),
        ],
    ),
    (
        "They repeat",
        [
            ("Blinker", "flips between a row and a column"),
            ("Pulsar", "comes back every 3 generations"),
        ],
    ),
    (
        "They erupt",
        [
            ("R-pentomino", "five cells that churn for 1,103 generations"),
            ("Diehard", "vanishes after 130 generations"),
        ],
    ),
    (
        "They grow for ever",
        [
            ("Gosper glider gun", "fires a glider every 30 generations"),
            ("Space rake", "sprays gliders as it flies"),
        ],
    ),
    (
        "They keep still",
        [
            ("Block", "the smallest shape that never changes"),
            ("Beehive", "is often left over when the rest dies down"),
        ],
    ),
    (
        "Machines to watch",
        [
            ("Glider printer", "gliders collide, and spell a word"),
            ("AND gate", "streams of gliders do a computer's logic"),
        ],
    ),
];

/// Returns the index of the built-in pattern with this name.
pub fn place_of(name: &str) -> usize {
    let found = built_in()
        .iter()
        .position(|entry| entry.seed.about.name == name);
    found.expect("a test finds every pattern of the shelf")
}

pub struct Card<'a> {
    pub id: Id,
    pub picture: &'a TextureHandle,
    pub title: &'a str,
    pub caption: &'a str,
}

impl Card<'_> {
    /// Shows the card, and returns its response and the rectangle of its picture.
    pub fn show(self, ui: &mut Ui, width: f32, colours: &Colours) -> (Response, Rect) {
        let font = TextStyle::Small.resolve(ui.style());
        let mut caption = egui::text::LayoutJob::simple(
            self.caption.to_owned(),
            font,
            colours.faint,
            width - 6.0,
        );
        caption.halign = Align::Center;
        let caption = ui.painter().layout_job(caption);
        let height = WELL_HEIGHT + TITLE_HEIGHT + caption.size().y + 10.0;
        let (_, rect) = ui.allocate_space(vec2(width, height));
        let response = ui.interact(rect, self.id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.title));
        backdrop(ui, &response, false, colours);
        let well = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(width - 8.0, WELL_HEIGHT));
        paint_thumbnail(ui, Some(self.picture), well, colours);
        let title = WidgetText::from(fitted_small_text(ui, self.title, width));
        let title = title.into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Small);
        let corner = well.center_bottom() + vec2(-title.size().x / 2.0, 4.0);
        ui.painter().galley(corner.round(), title, colours.text);
        let middle = well.center_bottom() + vec2(0.0, TITLE_HEIGHT);
        ui.painter().galley(middle.round(), caption, colours.faint);
        (response, well)
    }
}

#[cfg(test)]
mod tests {
    use petri::{Analyst, Control, Identity};

    use super::*;

    #[test]
    fn the_captions_are_true() {
        for (name, caption) in SHELF.iter().flat_map(|(_, cards)| cards) {
            let entry = &built_in()[place_of(name)];
            let is_figure = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit());
            for figure in caption.split(' ').filter(is_figure) {
                assert!(entry.claim().ends_with(&format!(" {figure}")), "{name}");
            }
        }
        for (name, motion) in [("Glider", (1, 1)), ("Lightweight spaceship", (2, 0))] {
            let cells = &built_in()[place_of(name)].seed.snapshot;
            let Ok(Identity::Periodic(ship)) = Analyst::default().identify(cells, &Control::new())
            else {
                panic!("{name} is no spaceship");
            };
            assert_eq!((ship.period, ship.displacement), (4, motion));
        }
    }
}
