//! The list from which one of Catagolue's symmetries is chosen, with a plain name for each.

use egui::{ComboBox, Ui};
use petri::internal::{SoupSymmetry, SymmetryGroup};

fn shape(symmetry: SoupSymmetry) -> &'static str {
    match symmetry.group() {
        SymmetryGroup::C1 if symmetry.is_oblong() => "Long strip",
        SymmetryGroup::C1 => "No symmetry",
        SymmetryGroup::C2 => "Half turn",
        SymmetryGroup::C4 => "Quarter turn",
        SymmetryGroup::D2Plus => "Mirror",
        SymmetryGroup::D2Cross => "Diagonal mirror",
        SymmetryGroup::D4Plus => "Two mirrors",
        SymmetryGroup::D4Cross => "Two diagonals",
        SymmetryGroup::D8 => "Four mirrors",
    }
}

fn centre(symmetry: SoupSymmetry) -> &'static str {
    match (symmetry.group(), symmetry.is_between_cells()) {
        (SymmetryGroup::C1 | SymmetryGroup::D2Cross, _) => "",
        (SymmetryGroup::D2Plus, (_, false)) => " along a row",
        (SymmetryGroup::D2Plus, (_, true)) => " between rows",
        (_, (false, false)) => " on a cell",
        (_, (true, true)) => " on a corner",
        (_, _) => " on an edge",
    }
}

/// Shows the list, and returns the chosen symmetry if it differs from `current`.
pub fn chooser(
    ui: &mut Ui,
    current: SoupSymmetry,
    is_offered: impl Fn(&SoupSymmetry) -> bool,
) -> Option<SoupSymmetry> {
    let mut chosen = current;
    ComboBox::from_id_salt("symmetry")
        .selected_text(format!("{} ({current})", shape(current)))
        .truncate()
        .width(ui.available_width())
        // This height cuts a row in half, which shows that more rows follow.
        .height(375.0)
        .show_ui(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for symmetry in SoupSymmetry::ALL.into_iter().filter(is_offered) {
                let name = format!("{}{} ({symmetry})", shape(symmetry), centre(symmetry));
                ui.selectable_value(&mut chosen, symmetry, name);
            }
        })
        .response
        .on_hover_text("One part is random, and the rest are copies of it.\nSymmetric soups give rare things far more often.");
    (chosen != current).then_some(chosen)
}
