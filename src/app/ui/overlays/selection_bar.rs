//! The card of tools for the selected or floating cells, and the size or distance of a drag.

use egui::{Margin, RichText, Ui};
use petri::{BigInt, Rect, Snapshot};

use crate::app::editor::{
    AnalyseCommand, Command, DebugCommand, EditCommand, FindCommand, Preference, SelectionCommand,
    Tab, TabCommand, Turn,
};
use crate::app::ui::FrameContext;
use crate::app::ui::grid::textures;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip;
use crate::app::ui::kit::widgets::{card, command_button, icon_button};
use crate::document::{Blend, Floating, Hold};
use crate::text::{brief, counted};

const BLENDS: [(Blend, &str); 3] = [
    (Blend::Add, "Add"),
    (Blend::Replace, "Replace"),
    (Blend::Toggle, "Toggle"),
];

pub fn show(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let document = frame.tab.document();
    let floating = document.floating.as_ref();
    let is_pasting = floating.is_some_and(|floating| !floating.is_lifted());
    card(ui)
        .inner_margin(Margin::symmetric(8, 4))
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
            ui.horizontal(|ui| {
                ui.set_min_height(30.0);
                let label = match document.active_rect() {
                    _ if egui::DragAndDrop::has_any_payload(ui.ctx()) => {
                        "Let go to place".to_owned()
                    }
                    _ if floating.is_some_and(|cells| cells.hold == Hold::Pinned) => {
                        "Snapped".to_owned()
                    }
                    _ if is_pasting => "Click to place".to_owned(),
                    Some(rect) => size(&rect),
                    None => String::new(),
                };
                // The size of something astronomical would push the buttons off the card.
                if label.len() < 20 {
                    ui.label(RichText::new(label).weak());
                }
                ui.add_space(8.0);
                buttons(ui, frame, is_pasting);
            });
            if let Some(floating) = floating {
                landing(ui, frame, floating);
                if let Some(lead) = lead(floating) {
                    ui.label(RichText::new(lead).small().color(frame.colours.accent));
                }
            }
        });
}

fn buttons(ui: &mut Ui, frame: &mut FrameContext<'_>, is_pasting: bool) {
    let mut edits: Vec<(_, Command)> = vec![
        (
            icons::ANTICLOCKWISE,
            SelectionCommand::Turn(Turn::Anticlockwise).into(),
        ),
        (
            icons::CLOCKWISE,
            SelectionCommand::Turn(Turn::Clockwise).into(),
        ),
        (icons::FLIP_X, SelectionCommand::Turn(Turn::FlipX).into()),
        (icons::FLIP_Y, SelectionCommand::Turn(Turn::FlipY).into()),
        (icons::STEP, SelectionCommand::AdvanceSelection.into()),
    ];
    if !is_pasting {
        edits.extend([
            (icons::INVERT, SelectionCommand::Invert.into()),
            (icons::COPY, EditCommand::Copy.into()),
            (icons::DELETE, SelectionCommand::Delete.into()),
        ]);
    }
    for (icon, edit) in edits {
        icon_button(ui, frame, icon, edit);
    }
    if let Some(floating) = &frame.tab.document().floating {
        // Cells that follow the pointer get no button, since reaching for it would move them.
        if !floating.is_adrift() {
            icon_button(ui, frame, icons::TICK, Command::Tab(TabCommand::Confirm));
        }
    } else {
        let (label, command) = if is_one_ship(ui, frame.tab) {
            command_button(ui, frame, "Trace", Command::from(DebugCommand::Trace));
            ("Vary", AnalyseCommand::Vary)
        } else {
            ("Identify", AnalyseCommand::Identify)
        };
        command_button(ui, frame, label, Command::from(command));
        command_button(ui, frame, "Find", FindCommand::Begin.into());
    }
    icon_button(ui, frame, icons::CLOSE, Command::Cancel);
}

/// Returns whether the selection is one small spaceship. The answer is cached until the cells
/// change.
fn is_one_ship(ui: &Ui, tab: &Tab) -> bool {
    const LARGEST_SIDE: u32 = 48;
    let is_small = |rect: Rect| rect.width().max(rect.height()) <= LARGEST_SIDE.into();
    if !tab.document().active_rect().is_some_and(is_small) {
        return false;
    }
    let (chosen, id) = (tab.document().chosen(), egui::Id::unique("selected ship"));
    let known = ui.data(|data| data.get_temp::<(Snapshot, bool)>(id));
    if let Some((_, is_ship)) = known.filter(|(cells, _)| *cells == chosen) {
        return is_ship;
    }
    let cells = chosen.live_cells();
    let ship = cells.first_cell().and_then(|cell| chosen.ship_at(&cell));
    let is_ship = ship.is_some_and(|ship| ship.object.pattern == cells);
    ui.data_mut(|data| data.insert_temp(id, (chosen, is_ship)));
    is_ship
}

/// Shows the row about landing the cells. It has the lookahead's switch, the paste mode or the
/// distance moved, and the number of cells that would be covered.
fn landing(ui: &mut Ui, frame: &mut FrameContext<'_>, floating: &Floating) {
    let now = frame.tab.document().now();
    ui.horizontal(|ui| {
        let look_ahead = Command::Set(Preference::LookAhead);
        let mut is_on = frame.app.settings().shows_outcomes;
        let switch = ui.checkbox(&mut is_on, RichText::new("Look ahead").small());
        if with_tip(switch, &frame.tooltip(look_ahead)).clicked() {
            frame.command(look_ahead);
        }
        ui.add_space(8.0);
        if let Some(distance) = distance(floating) {
            ui.label(RichText::new(distance).small().weak());
        } else if !now.pattern().is_empty() {
            // On an empty board every mode does the same.
            ui.spacing_mut().button_padding.x = 7.0;
            for (blend, name) in BLENDS {
                let command = Command::from(SelectionCommand::Blend(blend));
                let is_on = frame.app.is_on(command) == Some(true);
                let choice = ui.selectable_label(is_on, RichText::new(name).small());
                if with_tip(choice, &frame.tooltip(command)).clicked() {
                    frame.command(command);
                }
            }
        }
        if let Some(overlap) = textures::overlap(floating, frame).filter(|cells| !cells.is_empty())
        {
            ui.add_space(8.0);
            let verb = if textures::replaces(floating, frame) {
                "replaces"
            } else {
                "over"
            };
            let text = format!(
                "{verb} {}",
                counted(
                    overlap.population(),
                    if now.rule().states() == 2 {
                        "live cell"
                    } else {
                        "cell"
                    }
                )
            );
            ui.label(RichText::new(text).small().color(frame.colours.warning));
        }
    });
}

/// Returns a sentence on how far the floating cells were advanced or wound back, if they were.
fn lead(floating: &Floating) -> Option<String> {
    let verb = if floating.lead < 0 {
        "Wound back"
    } else {
        "Advanced"
    };
    let span = counted(floating.lead.unsigned_abs(), "generation");
    (floating.lead != 0).then(|| format!("{verb} {span}. The rest and the counter stay."))
}

/// Returns the size or the distance of the drag that is under way, in words.
pub fn drag_measure(tab: &Tab) -> Option<String> {
    let (pointing, document) = (tab.pointing(), tab.document());
    match pointing.dragged_box(document) {
        Some(rect) => Some(size(&rect)),
        None => distance(
            document
                .floating
                .as_ref()
                .filter(|_| pointing.is_dragging())?,
        ),
    }
}

fn size(rect: &Rect) -> String {
    format!("{} x {}", brief(&rect.width()), brief(&rect.height()))
}

/// Describes how far lifted cells have moved, such as "12 right, 3 up". Pasted cells have no
/// starting place, and give `None`.
fn distance(floating: &Floating) -> Option<String> {
    let Hold::Lifted { from } = &floating.hold else {
        return None;
    };
    let moved = &floating.offset - from;
    let part = |cells: &BigInt, back: &str, on: &str| {
        let direction = if *cells < BigInt::ZERO { back } else { on };
        format!("{} {direction}", brief(&cells.magnitude().clone().into()))
    };
    let across = part(&moved.x, "left", "right");
    Some(format!("{across}, {}", part(&moved.y, "up", "down")))
}
