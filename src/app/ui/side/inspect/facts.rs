//! The list of facts about an identified pattern, with the rarely needed ones folded away.

use egui::{Align, CollapsingHeader, Label, Layout, RichText, Sense, TextStyle, Ui};

use crate::app::ui::kit::glossary;
use crate::descriptions::Fact;

pub fn show(ui: &mut Ui, facts: &[Fact]) {
    let (rare, common): (Vec<&Fact>, Vec<&Fact>) = facts.iter().partition(|fact| fact.is_rare);
    rows(ui, &common);
    if !rare.is_empty() {
        let more = CollapsingHeader::new(RichText::new("More").weak());
        more.show_unindented(ui, |ui| rows(ui, &rare));
    }
}

fn rows(ui: &mut Ui, facts: &[&Fact]) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 3.0;
        for fact in facts {
            row(ui, fact);
        }
    });
}

/// Shows one fact. A value that does not fit beside its label goes beneath it.
fn row(ui: &mut Ui, fact: &Fact) {
    let font = TextStyle::Body.resolve(ui.style());
    let both = format!("{}    {}", fact.label, fact.value);
    let fits = ui
        .painter()
        .layout_no_wrap(both, font, Default::default())
        .size()
        .x
        <= ui.available_width();
    let label = |ui: &mut Ui| {
        ui.label(RichText::new(fact.label).weak())
            .on_hover_text(fact.meaning);
    };
    let value = |ui: &mut Ui| {
        let value = ui.add(Label::new(&fact.value).wrap().sense(Sense::click()));
        let value = glossary::on_hover(value.on_hover_text(fact.meaning), &fact.value);
        if value.on_hover_text("Click to copy it.").clicked() {
            ui.ctx().copy_text(fact.value.clone());
        }
    };
    if fits {
        ui.horizontal(|ui| {
            label(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), value);
        });
    } else {
        label(ui);
        value(ui);
    }
}
