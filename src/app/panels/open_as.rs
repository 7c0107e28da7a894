//! "Open as": the text beside a live picture, with the choices that make one of the other.

use std::ops::RangeInclusive;

use egui::text::{LayoutJob, TextFormat};
use egui::{Rect, ScrollArea, Sense, Stroke, StrokeKind, TextStyle, Ui, Vec2, vec2};
use petri::internal::Shape;
use petri::{Board, Edges, Hints, PairOrder, Seed};

use super::FrameContext;
use super::widgets::buttons;
use super::widgets::{complaint, field, hint};
use crate::app::editor::{Event, Import, Input, JobKind, Thumbnail};
use crate::text::sentence;

/// What is half typed. An empty field leaves the choice to Petri.
#[derive(Default)]
pub struct OpenAs {
    lines: [String; 2],
    characters: [String; 2],
    size: [String; 2],
    alive: String,
    cell_pixels: String,
    edges: EdgesChoice,
    /// The rest of the choices, and then all of them as last asked for.
    hints: Hints,
    asked: Option<Hints>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum EdgesChoice {
    #[default]
    AsRead,
    Wrapping,
    None,
}

fn number(text: &str, name: &str) -> Result<Option<usize>, String> {
    match text.trim() {
        "" => Ok(None),
        text => match text.parse() {
            Ok(number) if number > 0 => Ok(Some(number)),
            _ => Err(format!("{name}: expected a whole number from 1")),
        },
    }
}

fn range([first, last]: &[String; 2], name: &str) -> Result<Option<RangeInclusive<usize>>, String> {
    Ok(match (number(first, name)?, number(last, name)?) {
        (None, None) => None,
        (first, last) => Some(first.unwrap_or(1)..=last.unwrap_or(usize::MAX)),
    })
}

fn small_field(ui: &mut Ui, text: &mut String, hint: &str) {
    ui.add(field(text, hint).desired_width(72.0));
}

fn two_fields(ui: &mut Ui, [first, second]: &mut [String; 2], words: [&str; 3]) {
    small_field(ui, first, words[0]);
    ui.label(words[1]);
    small_field(ui, second, words[2]);
}

fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 7.0;
    for &(option, label) in options {
        ui.selectable_value(value, option, label);
    }
}

/// A label and its controls, which stay together on one line.
fn setting(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(78.0, 26.0), Sense::hover());
        let font = TextStyle::Body.resolve(ui.style());
        ui.painter().text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            label,
            font,
            ui.visuals().weak_text_color(),
        );
        controls(ui);
    });
}

impl OpenAs {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let import = frame.app.importer().latest();
        ui.heading(import.map_or("Open as".to_owned(), |import| {
            format!("Open {} as", import.name)
        }));
        let mut can_open = false;
        if let Some(import) = import {
            if self.asked.is_none() {
                self.fill_in(&import.hints);
            }
            let room = ui.ctx().content_rect().height() - 170.0;
            let outcome = ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room.min(440.0));
            let hints = outcome
                .show(ui, |ui| {
                    self.body(ui, frame, import, (room - 170.0).clamp(110.0, 300.0))
                })
                .inner;
            can_open = hints.as_ref() == Some(&import.hints) && import.reading.is_ok();
            if let Some(hints) = hints.filter(|hints| self.asked.as_ref() != Some(hints)) {
                self.asked = Some(hints.clone());
                frame.emit(Event::OpenAs(Input::rereading(&import.source, hints)));
            }
        } else if frame.app.is_busy_with(JobKind::Importing) {
            hint(ui, "Reading…");
        }
        if let Some(answer) = buttons(ui, frame, ("Open", can_open), None) {
            frame.emit(Event::Answer(answer));
        }
    }

    fn fill_in(&mut self, hints: &Hints) {
        let text = |number: usize| {
            if number == usize::MAX {
                String::new()
            } else {
                number.to_string()
            }
        };
        let ends = |range: &RangeInclusive<usize>| [text(*range.start()), text(*range.end())];
        *self = Self {
            lines: hints.lines.as_ref().map(ends).unwrap_or_default(),
            characters: hints.characters.as_ref().map(ends).unwrap_or_default(),
            size: (hints
                .board
                .flatten()
                .map(|board| [board.height(), board.width()].map(|side| side.to_string())))
            .unwrap_or_default(),
            alive: hints.alive.clone().unwrap_or_default(),
            cell_pixels: hints
                .cell_pixels
                .map(|side| side.to_string())
                .unwrap_or_default(),
            edges: match (hints.wraps, hints.board) {
                (true, _) => EdgesChoice::Wrapping,
                (false, Some(None)) => EdgesChoice::None,
                (false, _) => EdgesChoice::AsRead,
            },
            hints: hints.clone(),
            asked: Some(hints.clone()),
        };
    }

    fn chosen(&self) -> Result<Hints, String> {
        let mut hints = self.hints.clone();
        hints.lines = range(&self.lines, "lines")?;
        hints.characters = range(&self.characters, "characters")?;
        hints.alive = Some(self.alive.trim().to_owned()).filter(|alive| !alive.is_empty());
        hints.cell_pixels =
            number(&self.cell_pixels, "cell size")?.and_then(std::num::NonZero::new);
        hints.wraps = self.edges == EdgesChoice::Wrapping;
        hints.board = match (
            number(&self.size[0], "rows")?,
            number(&self.size[1], "columns")?,
        ) {
            _ if self.edges == EdgesChoice::None => Some(None),
            (None, None) if hints.wraps && hints.shape.is_some() => {
                return Err("wrapping edges need a size".to_owned());
            }
            (None, None) => None,
            (Some(rows), Some(columns)) => {
                let board = Board::new(columns as u64, rows as u64, Edges::Dead);
                Some(Some(board.map_err(|error| error.to_string())?))
            }
            _ => return Err("a size needs both rows and columns".to_owned()),
        };
        Ok(hints)
    }

    /// Returns the choices, if they make sense.
    fn body(
        &mut self,
        ui: &mut Ui,
        frame: &FrameContext<'_>,
        import: &Import,
        height: f32,
    ) -> Option<Hints> {
        let seed = import.reading.as_ref().ok().map(|reading| &reading.seed);
        match &import.lines {
            Some(lines) => ui.columns(2, |columns| {
                self.text(&mut columns[0], frame, import, lines, height);
                picture(&mut columns[1], frame, seed, height);
            }),
            None => picture(ui, frame, seed, height),
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        if ui.available_width() > 690.0 {
            ui.columns(2, |columns| {
                self.text_settings(&mut columns[0], import);
                self.board_settings(&mut columns[1], import);
            });
        } else {
            self.text_settings(ui, import);
            self.board_settings(ui, import);
        }
        let chosen = self.chosen();
        match (&chosen, &import.reading) {
            (Err(fault), _) | (_, Err((fault, None))) => complaint(ui, sentence(fault)),
            (_, Err((fault, Some(line)))) => complaint(ui, format!("Line {line}: {fault}")),
            (_, Ok(reading)) => {
                let notes = reading
                    .notes
                    .iter()
                    .map(|note| format!(" {}", sentence(note)));
                hint(
                    ui,
                    format!("Read as {}.{}", reading.summary, notes.collect::<String>()),
                );
            }
        }
        if import.reading.is_err() && import.lines.is_some() && self.hints.shape.is_none() {
            hint(
                ui,
                "Try Characters, Words or Pairs above, with the lines to use and the live symbol.",
            );
        }
        chosen.ok()
    }

    fn text_settings(&mut self, ui: &mut Ui, import: &Import) {
        if import.lines.is_none() {
            setting(ui, "Alive", |ui| {
                let mut alive = ["dark", "light"]
                    .into_iter()
                    .find(|shade| *shade == self.alive)
                    .unwrap_or("");
                choice(
                    ui,
                    &mut alive,
                    &[("", "Guess"), ("dark", "Dark"), ("light", "Light")],
                );
                self.alive = alive.to_owned();
            });
            return setting(ui, "Cell size", |ui| {
                small_field(ui, &mut self.cell_pixels, "pixels")
            });
        }
        let shapes = [
            (None, "Guess"),
            (Some(Shape::Characters), "Characters"),
            (Some(Shape::Words), "Words"),
            (Some(Shape::List), "Pairs"),
        ];
        setting(ui, "Cells are", |ui| {
            choice(ui, &mut self.hints.shape, &shapes)
        });
        setting(ui, "Lines", |ui| {
            two_fields(ui, &mut self.lines, ["first", "to", "last"])
        });
        ui.add_enabled_ui(self.hints.shape.is_some(), |ui| {
            setting(ui, "Characters", |ui| {
                two_fields(ui, &mut self.characters, ["first", "to", "last"])
            });
        });
        ui.add_enabled_ui(self.hints.shape != Some(Shape::List), |ui| {
            setting(ui, "Live symbol", |ui| {
                small_field(ui, &mut self.alive, "usual")
            });
        });
    }

    fn board_settings(&mut self, ui: &mut Ui, import: &Import) {
        if import.lines.is_some() {
            ui.add_enabled_ui(matches!(self.hints.shape, None | Some(Shape::List)), |ui| {
                let orders = [
                    (None, "Guess"),
                    (Some(PairOrder::RowColumn), "Row, column"),
                    (Some(PairOrder::XY), "x, y"),
                ];
                setting(ui, "Pairs are", |ui| {
                    choice(ui, &mut self.hints.order, &orders)
                });
                let firsts = [(None, "Guess"), (Some(false), "0"), (Some(true), "1")];
                setting(ui, "Count from", |ui| {
                    choice(ui, &mut self.hints.counts_from_one, &firsts)
                });
            });
        }
        ui.add_enabled_ui(self.edges != EdgesChoice::None, |ui| {
            setting(ui, "Board", |ui| {
                two_fields(ui, &mut self.size, ["rows", "by", "columns"])
            });
        });
        let edges = [
            (EdgesChoice::AsRead, "Dead"),
            (EdgesChoice::Wrapping, "Wrapping"),
            (EdgesChoice::None, "No board"),
        ];
        setting(ui, "Edges", |ui| choice(ui, &mut self.edges, &edges));
    }

    /// What is left out is faint. A click on a line moves the nearer end of the range to it.
    fn text(
        &mut self,
        ui: &mut Ui,
        frame: &FrameContext<'_>,
        import: &Import,
        lines: &[String],
        height: f32,
    ) {
        let (colours, font) = (frame.colours, TextStyle::Monospace.resolve(ui.style()));
        let used = import.hints.lines.clone().unwrap_or(1..=usize::MAX);
        let characters = import
            .hints
            .characters
            .clone()
            .filter(|_| import.hints.shape.is_some());
        let characters = characters.unwrap_or(1..=usize::MAX);
        let faulty = import.reading.as_ref().err().and_then(|(_, line)| *line);
        let well = egui::Frame::new()
            .fill(colours.ground())
            .corner_radius(6)
            .inner_margin(6);
        well.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 0.0;
            let row_height = ui.text_style_height(&TextStyle::Monospace);
            let area = ScrollArea::both()
                .id_salt("text")
                .auto_shrink(false)
                .max_height(height - 12.0);
            area.min_scrolled_height(height - 12.0).show_rows(
                ui,
                row_height,
                lines.len(),
                |ui, rows| {
                    for at in rows {
                        let (number, mut job) = (at + 1, LayoutJob::default());
                        let left_out = colours.faint.gamma_multiply(0.55);
                        let ink = if faulty == Some(number) {
                            colours.warning
                        } else {
                            colours.text
                        };
                        let label = if used.contains(&number) {
                            colours.accent
                        } else {
                            left_out
                        };
                        job.append(
                            &format!("{number:>3}  "),
                            0.0,
                            TextFormat::simple(font.clone(), label),
                        );
                        for (place, character) in (1..).zip(lines[at].split_inclusive(|_| true)) {
                            let is_used = used.contains(&number) && characters.contains(&place);
                            job.append(
                                character,
                                0.0,
                                TextFormat::simple(
                                    font.clone(),
                                    if is_used { ink } else { left_out },
                                ),
                            );
                        }
                        let line = ui.add(egui::Label::new(job).extend().sense(Sense::CLICK));
                        if line
                            .on_hover_text("Click to start or end at this line")
                            .clicked()
                        {
                            let last = (*used.end()).min(lines.len());
                            let is_end = number.abs_diff(last) < number.abs_diff(*used.start());
                            self.lines[usize::from(is_end)] = number.to_string();
                        }
                    }
                },
            );
        });
    }
}

/// The cells within their board or frame.
fn picture(ui: &mut Ui, frame: &FrameContext<'_>, seed: Option<&Seed>, height: f32) {
    const MAX_DRAWN_SIDE: u32 = 200;
    let colours = frame.colours;
    let (well, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let painter = ui.painter_at(well);
    painter.rect_filled(well, 6, colours.ground());
    let Some(seed) = seed else {
        let font = TextStyle::Body.resolve(ui.style());
        painter.text(
            well.center(),
            egui::Align2::CENTER_CENTER,
            "No cells yet",
            font,
            colours.faint,
        );
        return;
    };
    let extent = seed.frame();
    let is_small = extent.width().max(extent.height()) <= MAX_DRAWN_SIDE.into();
    let (size, cells): (Vec2, Vec<(Vec2, u8)>) = if is_small {
        let [width, height] = [extent.width(), extent.height()]
            .map(|side| f32::from(u16::try_from(side).unwrap_or(1)));
        let cells = seed
            .snapshot
            .pattern()
            .cells(extent.top_left())
            .unwrap_or_default();
        (
            vec2(width, height),
            cells
                .into_iter()
                .map(|(x, y, _)| (vec2(x as f32, y as f32), u8::MAX))
                .collect(),
        )
    } else {
        let Thumbnail {
            size: [width, height],
            texels,
            ..
        } = Thumbnail::of(&seed.snapshot);
        let place = |at: usize| vec2((at % width) as f32, (at / width) as f32);
        (
            vec2(width as f32, height as f32),
            texels
                .into_iter()
                .enumerate()
                .map(|(at, texel)| (place(at), texel.map_or(0, |[_, lightness, _]| lightness)))
                .collect(),
        )
    };
    let side = ((well.size() - Vec2::splat(20.0)) / size)
        .min_elem()
        .min(24.0);
    let side = if side > 3.0 { side.floor() } else { side };
    let place = Rect::from_min_size((well.center() - size * side / 2.0).round(), size * side);
    let gap = if side > 5.0 { 1.0 } else { 0.0 };
    for (at, opacity) in cells {
        let cell = Rect::from_min_size(place.min + at * side, Vec2::splat(side - gap));
        painter.rect_filled(cell, 0, colours.alive().gamma_multiply_u8(opacity));
    }
    let has_board = seed.snapshot.rule().board().is_some();
    let edge = Stroke::new(
        1.0,
        if has_board {
            colours.faint
        } else {
            colours.border
        },
    );
    painter.rect_stroke(place.expand(1.0), 0, edge, StrokeKind::Outside);
}
