//! The dialogs that have fields to fill in. Each turns its text into an event, or into a complaint
//! that is shown as the user types.

use egui::text::{CCursor, CCursorRange};
use egui::{ScrollArea, Slider, TextEdit, Ui};
use petri::Point;

use super::classroom_forms::{self, GifFields};
use super::key_editor::KeyEditor;
use super::{command_finder, help, label};
use crate::app::editor::{
    Answer, App, CameraMove, Command, Dialog, Event, Form, StepSize, TabEvent,
};
use crate::app::ui::FrameContext;
use crate::app::ui::bars::{speed, zoom};
use crate::app::ui::kit::picker::Picker;
use crate::app::ui::kit::symmetries;
use crate::app::ui::kit::widgets::{buttons, complaint, field, hint};
use crate::document::Soup;
use crate::script::Question;
use crate::text::{brief, parse_count, parse_signed, parse_within, sentence, split_pair};

const MIN_MEMORY_MIB: u32 = 16;

#[derive(Default)]
pub struct Fields {
    pub texts: [String; 3],
    soup: Option<Soup>,
    gif: GifFields,
    keys: KeyEditor,
    pub picker: Picker,
    has_had_focus: bool,
}

impl Fields {
    pub fn for_dialog(dialog: &Dialog, app: &App) -> Self {
        let about = &app.tab().document().about;
        let first = match dialog {
            Dialog::TypePath(request) => request.suggestion.to_string_lossy().into_owned(),
            Dialog::Script(Question::Text { initial, .. }) => initial.clone(),
            Dialog::AboutScripts(_) => app
                .settings()
                .python
                .iter()
                .map(|path| path.to_string_lossy())
                .collect(),
            Dialog::Form(Form::StepSize) => app.tab().playback().step().to_string(),
            Dialog::Form(Form::Speed) => app
                .tab()
                .playback()
                .speed()
                .rate()
                .map_or("flat out".to_owned(), |rate| rate.to_string()),
            Dialog::Form(Form::Zoom) => zoom::as_ratio(app.tab().view().camera().zoom()),
            Dialog::Form(Form::About) => about.name.clone(),
            Dialog::Form(Form::Label) => app.tab().labelling().edited_text().unwrap_or_default(),
            Dialog::Form(Form::Soup) => app.tools().soup.seed.to_string(),
            Dialog::Form(Form::Memory) => app
                .settings()
                .max_memory_mib
                .map(|mebibytes| mebibytes.to_string())
                .unwrap_or_default(),
            _ => String::new(),
        };
        Self {
            texts: [first, about.author.clone(), about.comments.clone()],
            soup: Some(app.tools().soup),
            ..Self::default()
        }
    }

    /// Shows the dialog's first field. The field starts with the keyboard focus and with its text
    /// selected, and it keeps the focus after an Enter that was not accepted.
    pub fn first_field(&mut self, ui: &mut Ui, make: impl FnOnce(&mut String) -> TextEdit<'_>) {
        let length = self.texts[0].chars().count();
        let mut output = make(&mut self.texts[0]).show(ui);
        if !self.has_had_focus && !output.response.changed() {
            output.state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(length),
            )));
            output.state.store(ui.ctx(), output.response.id);
        }
        self.has_had_focus |= output.response.has_focus();
        let is_idle = ui.memory(|memory| memory.focused().is_none())
            && !ui.input(|input| {
                input.key_pressed(egui::Key::Enter) || input.key_pressed(egui::Key::Tab)
            });
        if !self.has_had_focus || is_idle {
            output.response.request_focus();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, form: Form) {
        ui.heading(Command::from(form).name());
        let (verb, outcome) = match form {
            Form::Help => return help::show(ui, frame),
            Form::Commands => return command_finder::show(ui, frame, &mut self.picker),
            Form::Label => {
                self.first_field(ui, label::field);
                return label::answers(ui, frame, &self.texts[0]);
            }
            Form::Keys => return self.keys.show(ui, frame),
            Form::GoToGeneration => ("Go", self.generation(ui, frame.app)),
            Form::GoToCell => ("Go", self.cell(ui, frame.app)),
            Form::Compare => return classroom_forms::compare(ui, frame),
            Form::Gif => ("Save…", self.gif.show(ui, frame.tab)),
            Form::HandIn => {
                let shown = brief(frame.tab.document().now().generation());
                self.first_field(ui, |text| field(text, &shown));
                return classroom_forms::hand_in(ui, frame, &self.texts[0]);
            }
            Form::StepSize => ("Set", self.step_size(ui, frame)),
            Form::Speed => ("Set", self.speed(ui)),
            Form::Zoom => ("Set", self.zoom(ui)),
            Form::Shift => ("Shift", self.shift(ui, frame.app)),
            Form::Soup => ("Fill", self.soup(ui, frame.app)),
            Form::About => ("Keep", Ok(self.about(ui, frame.app))),
            Form::Stamp => ("Save", self.stamp(ui)),
            Form::Memory => ("Set", self.memory(ui, frame.app)),
        };
        if let Err(cause) = outcome.as_ref().map_err(|cause| sentence(cause))
            && (form == Form::Gif || !self.texts[0].trim().is_empty())
        {
            complaint(ui, cause);
        }
        if let Some(answer) = buttons(ui, frame, (verb, outcome.is_ok()), None) {
            // The form's event is sent before the dialog closes, while the dialog still keeps its
            // tab on screen.
            if let (Answer::Yes, Ok(event)) = (answer, outcome) {
                frame.emit(event);
            }
            frame.emit(Event::Answer(Answer::Cancel));
        }
    }

    fn generation(&mut self, ui: &mut Ui, app: &App) -> Result<Event, String> {
        let now = app.tab().document().now().generation();
        self.first_field(ui, |text| field(text, &brief(now)));
        hint(
            ui,
            "Such as 5000, 1e30, 2^100 or 2**100. +100 goes on from here, and -100 goes back.",
        );
        let text = self.texts[0].trim();
        let target = match text.strip_prefix('+') {
            Some(ahead) => parse_count(ahead).map(|count| now + count),
            None if text.starts_with('-') => parse_signed(text).map(|count| now + count),
            None => parse_count(text),
        };
        target
            .map(|generation| TabEvent::GoToGeneration(generation).into())
            .map_err(|error| error.to_string())
    }

    fn cell(&mut self, ui: &mut Ui, app: &App) -> Result<Event, String> {
        let style = app.tab().origin().style();
        if style.is_classroom() {
            self.first_field(ui, |text| field(text, "row, column"));
            hint(ui, "Such as 9, 12, numbered as the file numbers them.");
            let Point { x: row, y: column } = parse_point(&self.texts[0])?;
            let origin = style.numbering_origin(app.tab().document().now().rule());
            return Ok(CameraMove::GoTo(&origin + &Point::new(column, row)).into());
        }
        self.first_field(ui, |text| field(text, "x, y"));
        hint(ui, "Such as 120, -40 or 2^100, 0. y grows downward.");
        Ok(CameraMove::GoTo(parse_point(&self.texts[0])?).into())
    }

    fn shift(&mut self, ui: &mut Ui, app: &App) -> Result<Event, String> {
        self.first_field(ui, |text| field(text, "x, y"));
        let subject = match app.tab().document().active_rect() {
            Some(_) => "the selection",
            None => "the whole pattern",
        };
        hint(
            ui,
            format!("Moves {subject}. 30, -4 is 30 cells right and 4 up."),
        );
        Ok(TabEvent::Shift(parse_point(&self.texts[0])?).into())
    }

    fn step_size(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) -> Result<Event, String> {
        self.first_field(ui, |text| field(text, "1"));
        hint(
            ui,
            "Generations in each step, for stepping, stepping back and playing. Such as 30 or 2^20, or the word period.",
        );
        if ui
            .button("Use the period")
            .on_hover_text("Of the selection, or else of the whole pattern")
            .clicked()
        {
            frame.emit(TabEvent::SetStep(StepSize::Period));
            frame.emit(Event::Answer(Answer::Cancel));
        }
        let text = self.texts[0].trim().to_lowercase();
        if matches!(&*text, "p" | "period" | "the period") {
            return Ok(TabEvent::SetStep(StepSize::Period).into());
        }
        match parse_count(&text).map_err(|error| error.to_string())? {
            count if count == 0.into() => Err("a step is at least 1 generation".to_owned()),
            count => Ok(TabEvent::SetStep(StepSize::Generations(count)).into()),
        }
    }

    fn speed(&mut self, ui: &mut Ui) -> Result<Event, String> {
        self.first_field(ui, |text| field(text, "10"));
        hint(
            ui,
            "Such as 25, 0.5 or 1e4 a second, or the words flat out. It counts steps, which are single generations unless you set a step size.",
        );
        Ok(TabEvent::SetSpeed(speed::parse(&self.texts[0])?).into())
    }

    fn zoom(&mut self, ui: &mut Ui) -> Result<Event, String> {
        self.first_field(ui, |text| field(text, "16:1"));
        hint(
            ui,
            "Pixels to cells. At 16:1 a cell is 16 pixels wide, and at 1:4 a pixel holds 4 cells across.",
        );
        Ok(CameraMove::ZoomTo(zoom::parse(&self.texts[0])?).into())
    }

    fn soup(&mut self, ui: &mut Ui, app: &App) -> Result<Event, String> {
        let (rect, name) = app.tab().fill_region();
        let soup = self.soup.get_or_insert(app.tools().soup);
        let area = soup.area_within(&rect);
        hint(
            ui,
            format!(
                "Fills {} x {} cells of the {name}. The same size, settings and fill number give the same cells.",
                brief(&area.width()),
                brief(&area.height())
            ),
        );
        ui.spacing_mut().slider_width = 240.0;
        ui.add(
            Slider::new(&mut soup.percent, 1..=100)
                .suffix("%")
                .text("alive"),
        );
        ui.label("Symmetry");
        if let Some(symmetry) = symmetries::chooser(ui, soup.symmetry, |one| !one.is_oblong()) {
            soup.symmetry = symmetry;
        }
        let soup = *soup;
        ui.label("Fill number");
        self.first_field(ui, |text| field(text, "any whole number"));
        let seed = parse_within(&self.texts[0], 0..=u64::MAX).map_err(|error| error.to_string())?;
        Ok(TabEvent::Fill(Soup { seed, ..soup }).into())
    }

    fn about(&mut self, ui: &mut Ui, app: &App) -> Event {
        self.first_field(ui, |text| field(text, "Name"));
        ui.add(field(&mut self.texts[1], "Author"));
        let comments = TextEdit::multiline(&mut self.texts[2])
            .hint_text("Comments")
            .font(egui::TextStyle::Monospace)
            .desired_width(f32::INFINITY)
            .desired_rows(8)
            .margin(egui::Margin::symmetric(8, 5));
        let room = (ui.ctx().content_rect().height() - 270.0).max(80.0);
        ScrollArea::vertical()
            .max_height(room)
            .min_scrolled_height(room)
            .show(ui, |ui| ui.add(comments));
        let mut about = app.tab().document().about.clone();
        [about.name, about.author, about.comments] = self.texts.clone();
        about.name = about.name.trim().to_owned();
        about.author = about.author.trim().to_owned();
        // The first line keeps its indent, since comments may hold a table or a drawing.
        about.comments = about
            .comments
            .trim_end()
            .trim_start_matches('\n')
            .to_owned();
        TabEvent::SetAbout(about).into()
    }

    fn stamp(&mut self, ui: &mut Ui) -> Result<Event, String> {
        self.first_field(ui, |text| field(text, "Name"));
        hint(
            ui,
            "It will be in the library, in every window from now on.",
        );
        let name = Some(self.texts[0].trim())
            .filter(|name| !name.is_empty())
            .ok_or("it needs a name")?;
        Ok(TabEvent::SaveStamp(name.to_owned()).into())
    }

    fn memory(&mut self, ui: &mut Ui, app: &App) -> Result<Event, String> {
        self.first_field(ui, |text| {
            field(text, &(app.budget().default_limit() >> 20).to_string())
        });
        hint(
            ui,
            "In MiB, for all tabs and jobs together. Left empty, it is half of this machine's memory. Near the limit a run slows down, and beyond it the run stops with the pattern whole.",
        );
        if self.texts[0].trim().is_empty() {
            return Ok(Event::SetMemory(None));
        }
        let limit = parse_within(&self.texts[0], MIN_MEMORY_MIB.into()..=u32::MAX.into())
            .map_err(|error| error.to_string())?;
        Ok(Event::SetMemory(u32::try_from(limit).ok()))
    }
}

fn parse_point(text: &str) -> Result<Point, String> {
    let (x, y) = split_pair(text).map_err(|error| error.to_string())?;
    let coordinate = |text: &str| {
        let text = text.trim();
        parse_signed(text.strip_prefix('+').unwrap_or(text)).map_err(|error| error.to_string())
    };
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}
