//! The panel that shows the outcomes of varying a spaceship, as pictures to choose from.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use egui::{
    Align, ComboBox, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, TextStyle,
    TextWrapMode, TextureHandle, Ui, WidgetInfo, WidgetText, vec2,
};
use petri::internal::Variant;

use crate::app::editor::{TabEvent, VaryEvent};
use crate::app::jobs::{Card, Reach, VariantGallery};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::theme::Colours;
use crate::app::ui::kit::thumbnails::{paint_thumbnail, thumbnail_texture};
use crate::app::ui::kit::widgets::{backdrop, hint, plain_icon_button};
use crate::text::{brief, counted};

const COLUMNS: usize = 3;
const TILE_HEIGHT: f32 = 104.0;
const GAP: f32 = 2.0;

#[derive(Default)]
pub struct VariantsPanel {
    /// The gallery to which the other fields belong.
    shown: Option<Arc<VariantGallery>>,
    /// The names of the objects that at least one outcome makes.
    names: BTreeSet<String>,
    filter: Option<String>,
    textures: HashMap<usize, TextureHandle>,
    hovered: Option<usize>,
}

impl VariantsPanel {
    /// Takes the index of the outcome that the pointer was on in this frame.
    pub fn take_hovered(&mut self) -> Option<usize> {
        self.hovered.take()
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let varying = frame.tab.varying();
        heading(ui, frame);
        reaches(ui, frame);
        let Some(gallery) = varying.gallery() else {
            return hint(ui, "Trying each lane with each delay…");
        };
        self.adopt(gallery);
        self.filter_box(ui);
        let is_wanted = |index: &usize| {
            let names = &gallery.cards[*index].names;
            gallery.variations.outcomes[*index].is_present()
                || (self.filter.as_ref()).is_none_or(|wanted| names.contains(wanted))
        };
        let indices: Vec<usize> = (0..gallery.cards.len()).filter(is_wanted).collect();
        let applied = varying.applied(&frame.tab.document().timeline);
        let status = match applied {
            Some((_, variant)) => format!("Now on {}.", change(gallery, variant)),
            None => format!(
                "{}. Point to see one, click to take it.",
                counted(indices.len(), "outcome")
            ),
        };
        // The status is cut to one line, so that the pictures never move under the pointer.
        ui.add(egui::Label::new(RichText::new(status).small().weak()).truncate());

        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        let rows = indices.len().div_ceil(COLUMNS);
        let area = ScrollArea::vertical().id_salt("gallery").auto_shrink(false);
        area.show_rows(ui, TILE_HEIGHT, rows, |ui, visible| {
            let width = (ui.available_width() + GAP) / COLUMNS as f32 - GAP;
            for row in indices
                .chunks(COLUMNS)
                .take(visible.end)
                .skip(visible.start)
            {
                ui.horizontal(|ui| {
                    for &index in row {
                        let is_on = match applied {
                            Some((outcome, _)) => outcome == index,
                            None => gallery.variations.outcomes[index].is_present(),
                        };
                        if self
                            .tile(ui, gallery, index, width, is_on, &frame.colours)
                            .clicked()
                        {
                            frame.emit(TabEvent::Vary(VaryEvent::Apply(index)));
                        }
                    }
                });
            }
        });
    }

    fn adopt(&mut self, gallery: &Arc<VariantGallery>) {
        if self
            .shown
            .as_ref()
            .is_some_and(|shown| Arc::ptr_eq(shown, gallery))
        {
            return;
        }
        let names: BTreeSet<String> = gallery
            .cards
            .iter()
            .flat_map(|card| card.names.clone())
            .collect();
        *self = Self {
            shown: Some(gallery.clone()),
            filter: self.filter.take().filter(|wanted| names.contains(wanted)),
            names,
            ..Self::default()
        };
    }

    fn filter_box(&mut self, ui: &mut Ui) {
        const ANY: &str = "Any outcome";
        let selected = self
            .filter
            .as_ref()
            .map_or(ANY.to_owned(), |name| format!("With: {name}"));
        let filter = ComboBox::from_id_salt("object")
            .selected_text(selected)
            .truncate();
        filter
            .width(ui.available_width())
            .height(360.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.filter, None, ANY);
                for name in &self.names {
                    ui.selectable_value(&mut self.filter, Some(name.clone()), name);
                }
            });
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        gallery: &VariantGallery,
        index: usize,
        width: f32,
        is_on: bool,
        colours: &Colours,
    ) -> Response {
        let Card {
            title,
            description,
            picture,
            ..
        } = &gallery.cards[index];
        let variants = &gallery.variations.outcomes[index].variants;
        let response = ui.allocate_response(vec2(width, TILE_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
        backdrop(ui, &response, is_on, colours);
        if response.hovered() {
            self.hovered = Some(index);
        }
        let well =
            Rect::from_min_size(response.rect.min, vec2(width, TILE_HEIGHT - 34.0)).shrink(4.0);
        let texture = self
            .textures
            .entry(index)
            .or_insert_with(|| thumbnail_texture(ui, picture));
        paint_thumbnail(ui, Some(texture), well, colours);
        let ways = counted(variants.len(), "way");
        let lines = [
            (title.clone(), colours.text, 3.0),
            match gallery.variations.outcomes[index].is_present() {
                true => ("As it was".to_owned(), colours.accent, 18.0),
                false => (ways, colours.faint, 18.0),
            },
        ];
        for (text, colour, top) in lines {
            let wrap = Some(TextWrapMode::Truncate);
            let galley =
                WidgetText::from(text).into_galley(ui, wrap, width - 4.0, TextStyle::Small);
            let place = well.center_bottom() + vec2(-galley.size().x / 2.0, top);
            ui.painter().galley(place.round(), galley, colour);
        }
        let again = if variants.len() > 1 {
            format!("\nClick again for another of its {} ways.", variants.len())
        } else {
            String::new()
        };
        response.on_hover_text(format!(
            "{description}\nOn {}.{again}",
            change(gallery, variants[0])
        ))
    }
}

/// Describes a variant, such as "lane 12 (3 right), 5 generations later". The lane's number is the
/// one that the ship's tip shows once the variant is applied.
fn change(gallery: &VariantGallery, Variant { lane, delay }: Variant) -> String {
    let ship = &gallery.variations.ship;
    let (back, on) = match ship.object.displacement {
        (_, 0) => ("up", "down"),
        _ => ("left", "right"),
    };
    let shift = match lane {
        0 => "as before".to_owned(),
        ..0 => format!("{} {back}", -lane),
        _ => format!("{lane} {on}"),
    };
    let time = match delay {
        0 => "at the same time".to_owned(),
        ..0 => format!("{} earlier", counted(-delay, "generation")),
        _ => format!("{} later", counted(delay, "generation")),
    };
    format!("lane {} ({shift}), {time}", brief(&(&ship.lane + lane)))
}

fn heading(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let gallery = frame.tab.varying().gallery();
    let title = format!(
        "Vary the {}",
        gallery.map_or("spaceship", |gallery| &gallery.ship_name)
    );
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if plain_icon_button(ui, icons::CLOSE, "Back to Inspect", false, &frame.colours)
                .clicked()
            {
                frame.emit(TabEvent::Vary(VaryEvent::Close));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(title).heading()).truncate());
            });
        });
    });
}

fn reaches(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new("Range").weak());
        for (reach, name) in Reach::ALL.into_iter().zip(["Near", "Wide", "Far"]) {
            let [lanes, delays] = reach.ranges().map(|range| *range.end());
            let is_on = reach == frame.tab.varying().reach();
            let meaning = format!(
                "Up to {lanes} lanes to either side, and {delays} generations early or late"
            );
            if ui
                .selectable_label(is_on, name)
                .on_hover_text(meaning)
                .clicked()
                && !is_on
            {
                frame.emit(TabEvent::Vary(VaryEvent::SetReach(reach)));
            }
        }
    });
}
