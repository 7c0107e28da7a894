//! The Text panel, which shows the cells as a grid of `X` and `-` that the user can type in.

use egui::text::{LayoutJob, TextFormat};
use egui::{Margin, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use petri::{Edges, Pattern, Point, Rect, Snapshot};

use crate::app::editor::{Command, EditCommand, TabEvent, TextFrame};
use crate::app::jobs::CopyAs;
use crate::app::ui::FrameContext;
use crate::app::ui::kit::glossary;
use crate::app::ui::kit::widgets::{command_button, complaint, hint, section};
use crate::text::sentence;

const MAX_TYPED_BYTES: usize = 1 << 16;
/// The extra space between letters, in points. Without it, a row of `-` looks like a solid line.
const LETTER_SPACING: f32 = 2.0;
const EXAMPLE: &str = "For example:\n- X -\n- - X\nX X X";

#[derive(Default)]
pub struct TextPane {
    text: String,
    /// The cells that the text stands for.
    shown: Option<Pattern>,
    shown_extent: Option<Rect>,
    fault: Option<String>,
    /// Whether the user typed no spaces between the cells, in which case none are written back.
    is_unspaced: bool,
}

impl TextPane {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let tab = frame.tab;
        let now = tab.document().now();
        let font = TextStyle::Monospace.resolve(ui.style());
        let glyph = ui
            .painter()
            .layout_no_wrap("X".to_owned(), font, frame.colours.text)
            .size()
            .x;
        let extent = tab.text_frame().rect();
        let is_current = |cells: &Pattern| cells.is_same(now.pattern()) || cells == now.pattern();
        if !self.shown.as_ref().is_some_and(is_current) || self.shown_extent.as_ref() != extent {
            let characters = ((ui.available_width() - 28.0) / (glyph + LETTER_SPACING)) as u32;
            self.write_out(now, extent, characters);
        }
        self.shown = Some(now.pattern().clone());

        if extent.is_none() && !now.pattern().is_empty() {
            let side = TextFrame::MAX_SIDE;
            hint(
                ui,
                format!("This pane is for patterns of up to {side} cells a side."),
            );
        } else {
            hint(
                ui,
                "X is alive and - is dead. Type here, then step and read.",
            );
            let field = TextEdit::multiline(&mut self.text)
                .font(TextStyle::Monospace)
                .hint_text(RichText::new(EXAMPLE).monospace())
                .char_limit(MAX_TYPED_BYTES)
                .desired_rows(8)
                .desired_width(f32::INFINITY)
                .margin(Margin::symmetric(8, 6));
            let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
                let font = TextStyle::Monospace.resolve(ui.style());
                let format = TextFormat {
                    extra_letter_spacing: LETTER_SPACING,
                    ..TextFormat::simple(font, ui.visuals().text_color())
                };
                ui.painter()
                    .layout_job(LayoutJob::single_section(text.as_str().to_owned(), format))
            };
            let area = ScrollArea::both().max_height((ui.available_height() - 170.0).max(60.0));
            let response = area
                .show(ui, |ui| ui.add(field.layouter(&mut unwrapped)))
                .inner;
            // egui keeps the count of requests for the focus, since this pane is made anew for each
            // tab.
            let (key, typings) = (egui::Id::unique("typings"), frame.app.layout().typings());
            if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, 0), typings))
                != typings
            {
                response.request_focus();
            }
            if response.changed() {
                self.take_typing(now, frame);
            }
        }
        if let Some(fault) = &self.fault {
            complaint(ui, fault);
        }
        if tab.can_be_enclosed(None) {
            edges(ui, frame);
        }
        section(ui, "Copy as");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let forms = [
                ("Grid", CopyAs::Grid),
                ("List", CopyAs::List),
                ("RLE", CopyAs::Rle),
                ("apgcode", CopyAs::Apgcode),
            ];
            for (label, form) in forms {
                command_button(ui, frame, label, Command::from(EditCommand::CopyAs(form)));
            }
        });
    }

    /// Writes the cells of `extent` as text, with spaces between them if a row then fits in
    /// `characters`.
    fn write_out(&mut self, now: &Snapshot, extent: Option<&Rect>, characters: u32) {
        self.shown_extent = extent.cloned();
        self.fault = None;
        self.text.clear();
        let Some(extent) = extent else {
            return;
        };
        let [width, height] =
            [extent.width(), extent.height()].map(|side| usize::try_from(side).unwrap_or(0));
        let mut rows = vec![vec!["-"; width]; height];
        for (x, y, _) in now
            .live_cells()
            .cells(extent.top_left())
            .unwrap_or_default()
        {
            rows[y as usize][x as usize] = "X";
        }
        let gap = if !self.is_unspaced && 2 * width <= characters as usize {
            " "
        } else {
            ""
        };
        self.text = rows
            .iter()
            .map(|row| row.join(gap))
            .collect::<Vec<_>>()
            .join("\n");
    }

    /// Turns the typed text into an edit. Invalid text leaves the cells as they are, and its fault
    /// is shown instead.
    fn take_typing(&mut self, now: &Snapshot, frame: &mut FrameContext<'_>) {
        let corner = match &self.shown_extent {
            Some(extent) => extent.top_left().clone(),
            None => frame.tab.view().camera().cell_at([0.0; 2]),
        };
        match typed_cells(&self.text, &corner) {
            Ok((cells, _)) if *now.with_pattern(cells.clone()).pattern() != cells => {
                self.fault = Some("Some of these cells are off the board.".to_owned());
            }
            Ok((cells, extent)) => {
                self.fault = None;
                self.is_unspaced = extent.width() > 1.into() && !self.text.contains(' ');
                self.shown_extent = Some(extent.clone());
                let cells = with_states_kept(&cells, now);
                self.shown = Some(cells.clone());
                frame.emit(TabEvent::Retype(cells, extent));
            }
            Err(fault) => self.fault = Some(fault),
        }
    }
}

/// Offers the three kinds of edge that classroom exercises have.
fn edges(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let board = frame.tab.document().now().rule().board();
    let current = board.map(|board| board.edges());
    section(ui, "At its edges, the grid");
    ui.horizontal_wrapped(|ui| {
        for (edges, name) in [
            (None, "Grows"),
            (Some(Edges::Dead), "Stops"),
            (Some(Edges::Torus), "Wraps around"),
        ] {
            let meaning = edges.map_or(
                "It gains rows and columns where it must.",
                glossary::explain_edges,
            );
            let choice = ui
                .selectable_label(edges == current, name)
                .on_hover_text(meaning);
            if choice.clicked() && edges != current {
                frame.emit(TabEvent::Enclose(edges));
            }
        }
    });
}

/// Makes the typed cells the live ones. The text cannot show states or marks, so a cell whose
/// letter has not changed keeps its state.
fn with_states_kept(typed: &Pattern, now: &Snapshot) -> Pattern {
    let alive = now.live_cells();
    let (born, erased) = (typed.without(&alive), alive.without(typed));
    now.pattern().without(&erased).without(&born).union(&born)
}

/// Parses the text with its first cell at `corner`. Returns the cells and the box that the text
/// covers.
fn typed_cells(text: &str, corner: &Point) -> Result<(Pattern, Rect), String> {
    let (mut cells, mut width) = (Vec::new(), 1);
    for (y, line) in (0..).zip(text.lines()) {
        for (x, symbol) in (0..).zip(line.chars().filter(|c| !c.is_whitespace())) {
            match symbol {
                'X' | 'x' | '*' | '#' | '1' => cells.push((x, y, 1)),
                '-' | '.' | '_' | '0' | '\u{2013}' => {}
                _ => {
                    return Err(sentence(&format!(
                        "line {}: {symbol:?} is neither X nor -",
                        y + 1
                    )));
                }
            }
            width = width.max(x + 1);
        }
    }
    let far_corner = corner + &Point::new(width - 1, text.trim_end().lines().count().max(1) - 1);
    Ok((
        Pattern::from_cells(cells).translated(corner),
        Rect::spanning(corner, &far_corner),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_out_can_be_typed_back() {
        let toad = petri::Seed::read(b"- - - -\n- X X X\nX X X -\n")
            .unwrap()
            .seed;
        let mut pane = TextPane::default();
        for (characters, text) in [(40, "- - - -\n- X X X\nX X X -"), (6, "----\n-XXX\nXXX-")] {
            pane.write_out(&toad.snapshot, Some(&toad.frame()), characters);
            assert_eq!(pane.text, text);
            let typed = typed_cells(text, &Point::default());
            assert_eq!(typed, Ok((toad.snapshot.pattern().clone(), toad.frame())));
        }
        assert!(
            typed_cells("X\nX ?", &Point::default())
                .unwrap_err()
                .contains("Line 2")
        );
    }

    #[test]
    fn typing_changes_only_the_cells_whose_letters_change() {
        for (rule, text, after) in [
            ("WireWorld", "X X X", "A.CA!"),
            ("LifeHistory", "X - X", "ABCA!"),
        ] {
            let read = |cells: &str| {
                let file = format!("x = 0, y = 0, rule = {rule}\n{cells}");
                petri::Seed::read(file.as_bytes()).unwrap().seed.snapshot
            };
            let (now, mut pane) = (read("ABC!"), TextPane::default());
            let bounds = now.pattern().bounds().unwrap();
            pane.write_out(&now, Some(&bounds), 40);
            assert_eq!(pane.text, text);
            let (typed, _) = typed_cells("X - X X", bounds.top_left()).unwrap();
            assert_eq!(with_states_kept(&typed, &now), *read(after).pattern());
        }
    }
}
