//! The strips for the copies of a part, for a watched box, and for a tab that is run in step.

use egui::{Label, RichText, Ui};
use petri::Rect;

use crate::app::editor::{
    CheckCommand, Command, CopySearch, FindCommand, InStep, RunCommand, TabEvent,
};
use crate::app::ui::FrameContext;
use crate::app::ui::grid::signs::Sign;
use crate::app::ui::kit::strip_rows::{button, close_button, row_with_buttons};
use crate::descriptions::{count_copies, describe_template};
use crate::text::{brief, counted, grouped, sentence};

fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).weak()).truncate());
}

pub fn copies(ui: &mut Ui, frame: &mut FrameContext<'_>, search: &CopySearch) {
    let copies = search.copies(frame.tab.document().now());
    let count = copies.map_or(0, |copies| copies.list().len());
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(ui, frame, "Stop finding   Esc", FindCommand::End.into());
        ui.add_enabled_ui(count > 0, |ui| {
            button(ui, frame, "Next", false, FindCommand::Next.into());
            button(ui, frame, "Previous", false, FindCommand::Previous.into());
        });
        if let Some(Ok(_)) = search.replacement() {
            let command = Command::from(FindCommand::EditAll);
            button(ui, frame, "Do the same to all", true, command);
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let Some(copies) = copies else {
            return match frame.tab.playback().is_playing() {
                true => remark(ui, "Pause to see the copies."),
                false => remark(ui, "Finding copies"),
            };
        };
        let heading = match search.current() {
            Some(at) => format!("{} of {}", grouped(&(at + 1).into()), count_copies(count)),
            None => count_copies(count),
        };
        ui.label(RichText::new(heading).color(frame.colours.outcome));
        let how = describe_template(copies.template());
        match search.replacement() {
            Some(Ok(_)) => remark(ui, "The outlines show this edit on the others."),
            Some(Err(error)) => remark(ui, sentence(&error.to_string())),
            None if frame.tab.document().has_lifted_cells() => {
                remark(ui, "Put the cells down, and you can do the same to all.");
            }
            None if count > 1 => remark(
                ui,
                format!("{how}. Edit one, and you can do the same to all."),
            ),
            None => remark(ui, format!("{how}.")),
        }
    });
}

pub fn watch(ui: &mut Ui, frame: &mut FrameContext<'_>, rect: &Rect) {
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(ui, frame, "Stop watching", RunCommand::StopWatching.into());
    };
    row_with_buttons(ui, frame, buttons, |ui, _| {
        ui.label("Watching");
        let (x, y) = (brief(&rect.top_left().x), brief(&rect.top_left().y));
        remark(
            ui,
            format!("Play pauses when any cell changes in the dashed box at {x}, {y}."),
        );
    });
}

pub fn in_step(ui: &mut Ui, frame: &mut FrameContext<'_>, in_step: &InStep) {
    let (name, first) = (in_step.name(), in_step.first_generation());
    let is_early = frame.tab.document().now().generation() < first;
    let buttons = |ui: &mut Ui, frame: &mut FrameContext<'_>| {
        close_button(ui, frame, "Stop comparing   Esc", CheckCommand::End.into());
        if is_early && ui.button(format!("Go to {}", brief(first))).clicked() {
            frame.emit(TabEvent::GoToGeneration(first.clone()));
        }
    };
    row_with_buttons(ui, frame, buttons, |ui, frame| {
        let colours = &frame.colours;
        match in_step.comparison() {
            _ if is_early => {
                return remark(ui, format!("{name} starts at generation {}.", brief(first)));
            }
            None => remark(ui, "Comparing"),
            Some(same) if same.is_right() => {
                ui.label(RichText::new("Every cell agrees").color(colours.accent));
            }
            Some(difference) => {
                let count = counted(difference.wrong_cells(), "different cell");
                ui.label(RichText::new(count).color(colours.warning));
                let [here, there] = [&difference.missing, &difference.extra]
                    .map(|cells| brief(&cells.population()));
                Sign::Missing.legend(ui, &format!("{here} only here"), colours);
                Sign::Extra.legend(ui, &format!("{there} only there"), colours);
            }
        }
        remark(ui, format!("In step with {name}"));
    });
}
