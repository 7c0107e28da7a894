//! The list of past searches, which takes the gallery's place.

use egui::{Align2, Role, Sense, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2};

use crate::app::editor::{Event, SearchEvent};
use crate::app::jobs::PastSearch;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::widgets::{backdrop, scrolled, section};
use crate::text::counted;

const ROW_HEIGHT: f32 = 42.0;
const PADDING: f32 = 6.0;

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, searches: &[PastSearch]) {
    section(ui, "Past searches");
    scrolled(ui, "past searches", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for past in searches {
            row(ui, frame, past);
        }
    });
}

fn row(ui: &mut Ui, frame: &mut FrameContext<'_>, past: &PastSearch) {
    let colours = frame.colours;
    let response = ui.allocate_response(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &past.rule));
    backdrop(ui, &response, false, &colours);
    let finds = match past.ships {
        0 => counted(past.kinds, "kind"),
        ships => counted(ships, "spaceship"),
    };
    let detail = format!(
        "{}, {}, {finds}",
        past.symmetry,
        counted(past.soups, "soup")
    );
    let inside = response.rect.shrink2(vec2(PADDING, PADDING / 2.0 + 1.0));
    if ui.is_rect_visible(inside) {
        for (text, style, colour, corner) in [
            (&past.rule, TextStyle::Body, colours.text, Align2::LEFT_TOP),
            (
                &detail,
                TextStyle::Small,
                colours.faint,
                Align2::LEFT_BOTTOM,
            ),
        ] {
            let wrap = Some(TextWrapMode::Truncate);
            let galley = WidgetText::from(text).into_galley(ui, wrap, inside.width(), style);
            let place = corner.align_size_within_rect(galley.size(), inside);
            ui.painter().galley(place.min.round(), galley, colour);
        }
    }
    let advice = format!("{}\nClick to see its finds, and to carry it on.", past.rule);
    if response.on_hover_text(advice).clicked() {
        frame.emit(Event::Search(SearchEvent::ShowPast(past.path.clone())));
    }
}
