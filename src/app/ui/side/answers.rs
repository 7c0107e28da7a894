//! The Answers panel, which lists every answer in a folder with its verdict and its likely mistake.

use egui::{
    Align, Id, Key, Label, Layout, Role, ScrollArea, Sense, TextEdit, TextStyle, TextWrapMode, Ui,
    WidgetInfo, WidgetText, vec2,
};
use petri::internal::Mistake;
use petri::{BigInt, Edges};

use crate::app::editor::{Command, Export, FileCommand, GradeEvent, Tab, TabEvent};
use crate::app::jobs::GradeSheet;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::icons;
use crate::app::ui::kit::tooltips::with_tip_beside;
use crate::app::ui::kit::widgets::{backdrop, command_button, complaint, hint, plain_icon_button};
use crate::grading::{self, Grade};
use crate::storage::wording::display_name;
use crate::text::{brief, capitalised, counted, parse_count, sentence};

const ROW: f32 = 42.0;

#[derive(Default)]
pub struct AnswersPanel {
    typed: String,
    /// The generation that the field was last filled in from.
    shown: Option<BigInt>,
}

impl AnswersPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let grading = frame.tab.grading();
        let Some(folder) = grading.folder() else {
            return;
        };
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if plain_icon_button(ui, icons::CLOSE, "Close the list", false, &frame.colours)
                    .clicked()
                {
                    frame.emit(TabEvent::Grade(GradeEvent::Close));
                }
                command_button(
                    ui,
                    frame,
                    "Save CSV…",
                    Command::from(FileCommand::Export(Export::Grades)),
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(display_name(folder)).truncate());
                });
            });
        });
        self.generation(ui, frame);
        let Some(sheet) = grading.sheet() else {
            return hint(ui, "Marking…");
        };
        hint(ui, grading::totals(&sheet.grades));
        doubts(ui, frame, sheet);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("answers").auto_shrink(false);
        area.show_rows(ui, ROW, sheet.grades.len(), |ui, visible| {
            for at in visible {
                let (path, grade) = (&sheet.files[at], &sheet.grades[at]);
                let is_on = frame.tab.checking().compared_file() == Some(path);
                if show_row(ui, frame, grade, is_on) {
                    frame.emit(TabEvent::Grade(GradeEvent::Show(path.clone())));
                }
            }
        });
    }

    fn generation(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let now = frame.tab.grading().generation();
        if self.shown.as_ref() != Some(now) {
            self.shown = Some(now.clone());
            self.typed = now.to_string();
        }
        let row = ui.horizontal(|ui| {
            ui.label("Against generation");
            let mut field = TextEdit::singleline(&mut self.typed)
                .desired_width(f32::INFINITY)
                .show(ui);
            if field.response.gained_focus() || field.response.clicked() {
                let all = egui::text::CCursorRange::select_all(&field.galley);
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), field.response.id);
            }
            field.response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape))
        });
        match parse_count(&self.typed) {
            Ok(typed) if typed == *now => {}
            Ok(typed) if row.inner => frame.emit(TabEvent::Grade(GradeEvent::SetGeneration(typed))),
            Ok(_) => hint(ui, "Press Enter to mark that generation."),
            Err(_) if self.typed.trim().is_empty() => {}
            Err(cause) => complaint(ui, sentence(&cause.to_string())),
        }
    }
}

/// Warns when the question may be at fault rather than the answers: the pattern was edited after
/// the start, or no answer is right.
fn doubts(ui: &mut Ui, frame: &mut FrameContext<'_>, sheet: &GradeSheet) {
    if frame.tab.document().timeline.has_later_edits() {
        complaint(ui, "The marks leave out what you changed after the start.");
    }
    if sheet.grades.iter().any(|grade| grade.verdict() == "right") {
        return;
    }
    if let Some((edges, name)) = edges_of_the_class(frame.tab, sheet) {
        complaint(
            ui,
            format!("No answer is right with the present edges. Did the class use {name}?"),
        );
        if ui.button(format!("Mark with {name}")).clicked() {
            frame.emit(TabEvent::Enclose(Some(edges)));
        }
        return;
    }
    let (name, graded) = (
        frame.app.name_of(frame.tab),
        frame.tab.grading().generation(),
    );
    complaint(
        ui,
        format!(
            "No answer is right. Did the class run {name} to generation {}?",
            brief(graded)
        ),
    );
    let claimed = sheet.grades.iter().find_map(|grade| grade.claimed.as_ref());
    if let Some(claimed) = claimed.filter(|claimed| *claimed != graded)
        && ui
            .button(format!("Mark generation {}", brief(claimed)))
            .clicked()
    {
        frame.emit(TabEvent::Grade(GradeEvent::SetGeneration(claimed.clone())));
    }
}

/// Returns the edges that explain most answers, if any do and the tab's grid can be given them.
fn edges_of_the_class(tab: &Tab, sheet: &GradeSheet) -> Option<(Edges, Mistake)> {
    let count = |mistake| {
        let outcomes = sheet.grades.iter().flat_map(|grade| &grade.outcome);
        outcomes
            .filter(|outcome| outcome.mistake == Some(mistake))
            .count()
    };
    [
        (Edges::Torus, Mistake::WrappedEdges),
        (Edges::Dead, Mistake::DeadEdges),
    ]
    .into_iter()
    .max_by_key(|(_, mistake)| count(*mistake))
    .filter(|(edges, mistake)| count(*mistake) > 0 && tab.can_be_enclosed(Some(*edges)))
}

/// Shows one answer's row. Returns whether the row was clicked and the answer is readable.
fn show_row(ui: &mut Ui, frame: &FrameContext<'_>, grade: &Grade, is_on: bool) -> bool {
    let colours = frame.colours;
    let (icon, colour, detail) = match &grade.outcome {
        Ok(comparison) if comparison.is_right() => {
            (icons::TICK, colours.accent, "Right".to_owned())
        }
        Ok(comparison) => {
            let cells = counted(comparison.wrong_cells(), "wrong cell");
            let detail = match grade.mistake() {
                Some(mistake) => format!("{}: {cells}", capitalised(&mistake)),
                None => cells,
            };
            (icons::CLOSE, colours.warning, detail)
        }
        Err(cause) => (icons::MINUS, colours.faint, format!("Unreadable: {cause}")),
    };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let response = ui.interact(rect, Id::unique(("answer", &grade.file)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &grade.file));
    backdrop(ui, &response, is_on, &colours);
    icon.paint(ui.painter(), rect.left_center() + vec2(14.0, 0.0), colour);
    let lines = [
        (&grade.file, TextStyle::Body, colours.text, 4.0),
        (&detail, TextStyle::Small, colour, 23.0),
    ];
    for (text, style, colour, top) in lines {
        let wrap = Some(TextWrapMode::Truncate);
        let galley = WidgetText::from(text).into_galley(ui, wrap, rect.width() - 36.0, style);
        ui.painter()
            .galley(rect.min + vec2(30.0, top), galley, colour);
    }
    let notes: String = grade
        .notes
        .iter()
        .map(|note| format!("\n{}", sentence(note)))
        .collect();
    let response = with_tip_beside(
        response,
        &format!("{}\n{}{notes}", grade.file, sentence(&detail)),
    );
    response.clicked() && grade.outcome.is_ok()
}
