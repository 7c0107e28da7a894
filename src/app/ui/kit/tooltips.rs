//! Tooltips that keep clear of the counters at the foot of the window.

use egui::{Id, Rect, RectAlign, Response, RichText, Tooltip, Ui};

fn foot() -> Id {
    Id::unique("top of the bars at the foot")
}

/// Records where the bars at the foot of the window begin. Call it once they have taken their room
/// from `ui`.
pub fn note_foot(ui: &Ui) {
    let top = ui.available_rect_before_wrap().bottom();
    ui.data_mut(|data| data.insert_temp(foot(), top));
}

/// Gives the response a tooltip. The first line of `text` names the control, and may have its key
/// after three spaces. Any further lines are in small type. A control in the bars at the foot has
/// its tooltip above all of those bars.
pub fn with_tip(response: Response, text: &str) -> Response {
    let place = response.rect;
    with_tip_at(response, place, text)
}

/// Works as [`with_tip`] does, but puts the tooltip at `place`, which is one part of a wide
/// control.
pub fn with_tip_at(response: Response, place: Rect, text: &str) -> Response {
    let mut tooltip = match response.enabled() {
        true => Tooltip::for_enabled(&response),
        false => Tooltip::for_disabled(&response),
    };
    let foot: Option<f32> = response.ctx.data(|data| data.get_temp(foot()));
    tooltip.popup = match foot.filter(|top| place.top() >= *top) {
        Some(top) => {
            let above = Rect::from_x_y_ranges(place.x_range(), top..=top);
            let sides = &[RectAlign::TOP_END, RectAlign::TOP];
            tooltip
                .popup
                .anchor(above)
                .align(RectAlign::TOP_START)
                .align_alternatives(sides)
        }
        None => tooltip.popup.anchor(place),
    };
    tooltip.show(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let (name, rest) = text.split_once('\n').unwrap_or((text, ""));
        match name.split_once("   ") {
            Some((name, key)) => drop(ui.horizontal(|ui| {
                ui.label(name);
                ui.label(
                    RichText::new(format!(" {key} "))
                        .monospace()
                        .background_color(ui.visuals().widgets.hovered.bg_fill),
                );
            })),
            None => drop(ui.label(name)),
        }
        if !rest.is_empty() {
            ui.label(RichText::new(rest).small().weak());
        }
    });
    response
}

/// Puts a tooltip beside an entry of a menu or a list, where one below would cover the next
/// entries.
pub fn with_tip_beside(response: Response, text: &str) -> Response {
    let mut tooltip = Tooltip::for_enabled(&response).gap(12.0);
    tooltip.popup = tooltip
        .popup
        .align(RectAlign::RIGHT)
        .align_alternatives(&[RectAlign::LEFT]);
    tooltip.show(|ui| {
        ui.set_max_width(220.0);
        ui.label(RichText::new(text).small().weak());
    });
    response
}
