//! The plot of the population over time. Pointing at it shows a generation's figures, and clicking
//! or dragging goes to that generation.

use egui::{Align2, Mesh, Pos2, Rect, Sense, Shape, Stroke, TextStyle, Ui, Vec2, pos2, vec2};
use num_traits::ToPrimitive;
use petri::BigInt;

use super::tooltips::with_tip_at;
use crate::app::editor::TabEvent;
use crate::app::ui::FrameContext;
use crate::text::brief;

/// A gap between samples is dotted if it skips generations and is wider than this, in points.
const UNSEEN_POINTS: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// The timeline without the population's curve.
    Track,
    Timeline,
    Linear,
    Logarithmic,
}

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>, size: Vec2, look: Look) {
    let (timeline, colours) = (&frame.tab.document().timeline, frame.colours);
    let (response, painter) =
        ui.allocate_painter(size.max(Vec2::splat(20.0)), Sense::CLICK | Sense::DRAG);
    painter.rect_filled(response.rect, 6, colours.ground());
    let small = TextStyle::Small.resolve(ui.style());
    let (first, last) = (timeline.seed().generation(), timeline.furthest());
    if first == last {
        const ROOM_FOR_SENTENCE: f32 = 230.0;
        let text = match look {
            Look::Track => "",
            _ if response.rect.width() < ROOM_FOR_SENTENCE => "Timeline",
            _ => "The population is drawn here as it runs",
        };
        painter.text(
            response.rect.center(),
            Align2::CENTER_CENTER,
            text,
            small,
            colours.faint.gamma_multiply(0.8),
        );
        return;
    }
    let is_in_bar = matches!(look, Look::Track | Look::Timeline);
    let area = response.rect.shrink2(if is_in_bar {
        vec2(6.0, 4.0)
    } else {
        vec2(8.0, 20.0)
    });
    let float = |number: &BigInt| number.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
    let span = last - first;
    let x_of = |generation: &BigInt| {
        area.left() + area.width() * (float(&(generation - first)) / float(&span)) as f32
    };
    let highest = timeline
        .samples()
        .iter()
        .map(|(_, population)| population)
        .max()
        .cloned()
        .unwrap_or_default();
    let scaled = |population: &BigInt| {
        if look == Look::Logarithmic {
            float(population).ln_1p()
        } else {
            float(population)
        }
    };
    let y_of = |population: &BigInt| {
        area.bottom() - area.height() * (scaled(population) / scaled(&highest).max(1e-9)) as f32
    };

    let mut points: Vec<Pos2> = timeline
        .samples()
        .iter()
        .map(|(generation, population)| pos2(x_of(generation), y_of(population)))
        .collect();
    points.dedup_by(|next, kept| next.x - kept.x < 1.0 && next.x < area.right());
    if look == Look::Track {
        points.clear();
        painter.hline(
            area.x_range(),
            area.center().y,
            Stroke::new(2.0, colours.hovered),
        );
    }
    let mut fill = Mesh::default();
    for (at, point) in (0..).zip(&points) {
        fill.colored_vertex(*point, colours.accent.gamma_multiply(0.16));
        fill.colored_vertex(
            pos2(point.x, area.bottom()),
            colours.accent.gamma_multiply(0.16),
        );
        if at > 0 {
            fill.add_triangle(2 * at - 2, 2 * at - 1, 2 * at);
            fill.add_triangle(2 * at - 1, 2 * at, 2 * at + 1);
        }
    }
    painter.add(fill);
    // The curve is drawn as separate segments, since sharp joins would throw spikes.
    let (stroke, generation_width) = (
        Stroke::new(1.0, colours.accent),
        x_of(&(first + 1)) - area.left(),
    );
    for pair in points.windows(2) {
        let is_unseen = pair[1].x - pair[0].x > (1.5 * generation_width).max(UNSEEN_POINTS);
        painter.extend(if is_unseen {
            Shape::dashed_line(pair, stroke, 2.0, 4.0)
        } else {
            vec![Shape::line_segment([pair[0], pair[1]], stroke)]
        });
    }
    for generation in timeline.edited_generations() {
        painter.circle_filled(pos2(x_of(generation), area.bottom()), 3.0, colours.warning);
    }
    let now = frame
        .tab
        .playback()
        .target()
        .unwrap_or(timeline.now().generation())
        .min(last);
    painter.rect_filled(
        Rect::from_center_size(
            pos2(x_of(now), area.center().y),
            vec2(2.0, area.height() + 4.0),
        ),
        1,
        colours.text,
    );
    if !is_in_bar {
        let outer = response.rect.shrink2(vec2(8.0, 3.0));
        for (text, corner) in [
            (format!("most seen {}", brief(&highest)), Align2::LEFT_TOP),
            (brief(first), Align2::LEFT_BOTTOM),
            (brief(last), Align2::RIGHT_BOTTOM),
        ] {
            painter.text(
                corner.pos_in_rect(&outer),
                corner,
                text,
                small.clone(),
                colours.faint,
            );
        }
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let share = ((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0);
    let generation: BigInt = first + ((span * (share * 65536.0) as u32 + 32768) >> 16);
    let is_moving = response.dragged() && response.drag_delta().x != 0.0;
    if (response.clicked() || response.drag_started() || is_moving) && generation != *now {
        frame.emit(TabEvent::Scrub(generation.clone()));
    }
    let known = timeline
        .samples()
        .iter()
        .find(|(sampled, _)| *sampled == generation);
    let population = known.map_or(String::new(), |(_, population)| {
        format!(", population {}", brief(population))
    });
    let tip = format!(
        "Generation {}{population}\nClick or drag to go there.",
        brief(&generation)
    );
    let at_pointer = Rect::from_x_y_ranges(pointer.x..=pointer.x, response.rect.y_range());
    with_tip_at(response, at_pointer, &tip);
}
