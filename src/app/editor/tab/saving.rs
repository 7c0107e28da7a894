//! Writing seeds, generations, pictures and tables, and closing a tab without losing it.

use std::path::PathBuf;

use petri::internal::{Film, RuleKind};
use petri::{Format, Loss, Neighbourhood, Picture, Seed, Snapshot, Style, Theme};

use super::origin::Origin;
use super::playback::Playback;
use super::view::View;
use crate::app::editor::context::{Context, TabRequest};
use crate::app::editor::notices::Notices;
use crate::app::editor::{
    Answer, Content, Dialog, Export, ExportOrder, FileCommand, Guard, Job, PathRequest, Purpose,
    Then, Writing,
};
use crate::document::Document;
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;
use crate::storage::wording::display_name;
use crate::text::{brief, describe_losses};

pub struct Saving<'a, 'b> {
    pub document: &'a Document,
    pub origin: &'a mut Origin,
    pub view: &'a View,
    pub film: Film,
    pub playback: &'a mut Playback,
    pub context: &'a mut Context<'b>,
}

impl Saving<'_, '_> {
    pub fn command(&mut self, command: FileCommand) {
        match command {
            FileCommand::Save => self.save(false, Then::Stay),
            FileCommand::SaveAs => self.save(true, Then::Stay),
            FileCommand::SaveGeneration => self.ask_for_path(Purpose::SaveGeneration, Then::Stay),
            FileCommand::Export(export) => self.ask_for_path(Purpose::Export(export), Then::Stay),
            FileCommand::Duplicate => {
                let document = Box::new(self.document.clone());
                self.request(TabRequest::Duplicate(self.context.tab, document));
            }
            FileCommand::Close if self.origin.lacks_something_of(self.document) => {
                self.ask(Dialog::Unsaved);
            }
            FileCommand::Close => self.close(),
        }
    }

    /// For an order whose generation is on screen.
    pub fn export(&mut self, order: &ExportOrder) {
        let purpose = Purpose::Export(order.export);
        if !order.is_beside_the_file {
            return self.ask_for_path(purpose, Then::Stay);
        }
        let (path, content) = (self.suggested_path(purpose), self.exported(order.export));
        let writing = self.writing(path, content, Guard::Nothing, Then::Stay);
        self.context.start(Job::Write(writing));
    }

    pub fn answered(&mut self, dialog: Dialog, answer: Answer) {
        match (dialog, answer) {
            (Dialog::Unsaved, Answer::Yes) => self.save(false, Then::Close),
            (Dialog::Unsaved, Answer::Secondary) => self.close(),
            (Dialog::CannotAutosave(_), Answer::Yes) => self.save(true, Then::Stay),
            (
                Dialog::WhichToSave {
                    asks_for_path,
                    then,
                },
                Answer::Yes,
            ) => {
                self.save_seed(asks_for_path, then);
            }
            (Dialog::WhichToSave { then, .. }, Answer::Secondary) => {
                self.ask_for_path(Purpose::SaveGeneration, then);
            }
            (Dialog::Replace(mut writing, _), Answer::Yes) => {
                writing.guard = Guard::Anything;
                self.context.start(Job::Write(*writing));
            }
            (Dialog::Replace(writing, _), Answer::Secondary) => {
                let then = match writing.closes {
                    Some(_) => Then::Close,
                    None => Then::Stay,
                };
                self.ask_for_path(purpose_of(&writing.content), then);
            }
            _ => {}
        }
    }

    fn request(&mut self, request: TabRequest) {
        self.context.request(request);
    }

    fn close(&mut self) {
        self.request(TabRequest::Close(self.context.tab));
    }

    /// What is saved is what was on screen when it was asked for, so a question pauses the run.
    fn ask(&mut self, dialog: Dialog) {
        self.playback.pause();
        self.context.ask(dialog);
    }

    fn ask_for_path(&mut self, purpose: Purpose, then: Then) {
        let request = PathRequest {
            purpose,
            suggestion: self.suggested_path(purpose),
            then,
        };
        self.ask(Dialog::Choosing(request));
    }

    fn save(&mut self, asks_for_path: bool, then: Then) {
        if self.document.timeline.has_later_edits() {
            self.ask(Dialog::WhichToSave {
                asks_for_path,
                then,
            });
        } else {
            self.save_seed(asks_for_path, then);
        }
    }

    fn save_seed(&mut self, asks_for_path: bool, then: Then) {
        let (false, Some(Source::File(path, fingerprint))) = (asks_for_path, self.origin.source())
        else {
            return self.ask_for_path(Purpose::SaveSeed, then);
        };
        let seed = self.seed_of(self.document.timeline.seed(), self.origin.style().clone());
        let is_up_to_date = self.origin.holds(&seed.snapshot, &seed.about);
        let guard = if is_up_to_date {
            Guard::UpToDate(*fingerprint)
        } else {
            Guard::Unchanged(*fingerprint)
        };
        let writing = self.writing(path.clone(), Content::Seed(seed), guard, then);
        let is_partial = self.origin.how_read().is_some_and(|read| read.is_partial);
        if is_partial && !is_up_to_date {
            let reason = "holds something that was dropped when it was opened.";
            self.ask(Dialog::Replace(Box::new(writing), reason));
        } else {
            self.context.start(Job::Write(writing));
        }
    }

    fn writing(&self, path: PathBuf, content: Content, guard: Guard, then: Then) -> Writing {
        Writing {
            path,
            content,
            guard,
            closes: (then == Then::Close).then(|| self.document.timeline.facts().clone()),
        }
    }

    fn seed_of(&self, snapshot: &Snapshot, style: Style) -> Box<Seed> {
        let mut seed = Seed::new(snapshot.clone());
        seed.about = self.document.about.clone();
        seed.style = style;
        Box::new(seed)
    }

    fn extension(&self, purpose: Purpose) -> &'static str {
        const MAX_FLAT_CELLS: u32 = 20_000_000;
        match purpose {
            Purpose::Export(Export::Png | Export::ViewPng) => "png",
            Purpose::Export(Export::Board) => Format::Board.extension(),
            Purpose::Export(Export::Gif) => "gif",
            Purpose::Export(Export::Populations) => "csv",
            _ if self.document.now().pattern().population() > MAX_FLAT_CELLS.into() => "mc",
            _ => "rle",
        }
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let (about, extension) = (&self.document.about, self.extension(purpose));
        let (stem, generation) = (self.origin.stem(about), self.document.now().generation());
        let name = match purpose {
            Purpose::SaveSeed => format!("{stem}.{extension}"),
            Purpose::Export(Export::Populations) => format!("{stem}-population.{extension}"),
            _ => self
                .origin
                .name_for_generation(about, generation, extension),
        };
        self.origin.folder(self.context.window).join(name)
    }

    /// The extension picks the format. Where one has to be added, nobody has yet agreed to replace
    /// the file of that name.
    pub fn write_to(&mut self, request: &PathRequest, mut path: PathBuf, mut is_confirmed: bool) {
        let extension = self.extension(request.purpose);
        let is_fitting = |given: &std::ffi::OsStr| {
            !matches!(request.purpose, Purpose::Export(_)) || given.eq_ignore_ascii_case(extension)
        };
        if !path.extension().is_some_and(is_fitting) {
            path.add_extension(extension);
            is_confirmed = false;
        }
        let style = self.origin.style().for_file_name(&display_name(&path));
        let content = match request.purpose {
            Purpose::Export(export) => self.exported(export),
            Purpose::SaveGeneration => {
                Content::Generation(self.seed_of(self.document.now(), style))
            }
            _ => Content::Seed(self.seed_of(self.document.timeline.seed(), style)),
        };
        let guard = if is_confirmed {
            Guard::Anything
        } else {
            Guard::Nothing
        };
        let writing = self.writing(path, content, guard, request.then);
        self.context.start(Job::Write(writing));
    }

    fn exported(&self, export: Export) -> Content {
        let document = self.document;
        let mut picture = Box::new(Picture::new(document.chosen()));
        if self.context.window.settings.is_light {
            picture.theme = Theme::Light;
        } else {
            picture.theme = Theme::Dark;
        }
        let (layout, style) = (&self.context.window.layout, self.origin.style());
        picture.explains = layout.explains() && document.now().rule().kind() == RuleKind::Block;
        picture.numbered_from = layout
            .has_rulers(style)
            .then(|| style.numbering_origin(document.now().rule()));
        match export {
            Export::Board => {
                let edits = self
                    .origin
                    .edits_until(document, document.now().generation());
                let style = self.origin.style().for_hand_in(&edits);
                Content::Board(self.seed_of(document.now(), style))
            }
            Export::Png => {
                picture.region = document.active_rect();
                Content::Png(picture)
            }
            Export::ViewPng => {
                picture.snapshot = document.now().clone();
                picture.region = Some(self.view.camera().visible(self.view.size()));
                Content::Png(picture)
            }
            Export::Gif => {
                picture.film = self.film;
                Content::Gif(picture)
            }
            Export::Populations => Content::Populations(document.timeline.samples().to_vec()),
        }
    }

    pub fn ask_before_replacing(&mut self, writing: Writing) {
        let reason = if writing.guard == Guard::Nothing {
            "already exists."
        } else {
            "has been changed by something else since it was opened."
        };
        self.ask(Dialog::Replace(Box::new(writing), reason));
    }

    pub fn was_already_saved(&mut self, writing: &Writing) {
        let name = display_name(&writing.path);
        self.context.inform(format!(
            "{name} holds this seed already, so it is left as it is."
        ));
        self.close_if_asked(writing);
    }

    pub fn written(&mut self, writing: Writing, fingerprint: Option<Fingerprint>, losses: &[Loss]) {
        let has_run = self.document.timeline.is_past_seed();
        announce_written(&writing, losses, has_run, &mut self.context.window.notices);
        let is_faithful = !losses
            .iter()
            .any(|loss| matches!(loss, Loss::Rule | Loss::States));
        if is_faithful {
            self.close_if_asked(&writing);
        }
        if let Content::Seed(seed) = writing.content {
            self.context.window.settings.remember(&writing.path);
            self.origin
                .saved(writing.path, fingerprint, *seed, is_faithful);
        }
    }

    /// A tab that has been edited while it was being saved stays open.
    fn close_if_asked(&mut self, writing: &Writing) {
        let (Some(facts), Some(seed)) = (&writing.closes, seed_in(&writing.content)) else {
            return;
        };
        if facts.is_same(self.document.timeline.facts())
            && seed.about == self.document.about
            && self.document.floating.is_none()
            && !self.context.is_editing()
        {
            self.close();
        }
    }
}

fn seed_in(content: &Content) -> Option<&Seed> {
    match content {
        Content::Seed(seed) | Content::Generation(seed) => Some(seed),
        Content::Board(_) | Content::Png(_) | Content::Gif(_) | Content::Populations(_) => None,
    }
}

fn purpose_of(content: &Content) -> Purpose {
    match content {
        Content::Seed(_) => Purpose::SaveSeed,
        Content::Generation(_) => Purpose::SaveGeneration,
        Content::Board(_) => Purpose::Export(Export::Board),
        Content::Png(_) => Purpose::Export(Export::Png),
        Content::Gif(_) => Purpose::Export(Export::Gif),
        Content::Populations(_) => Purpose::Export(Export::Populations),
    }
}

/// `has_run` tells that a later generation than the seed is on screen.
pub(in crate::app::editor) fn announce_written(
    writing: &Writing,
    losses: &[Loss],
    has_run: bool,
    notices: &mut Notices,
) {
    let name = display_name(&writing.path);
    let what = match &writing.content {
        Content::Seed(_) if has_run => format!("the seed as {name}"),
        Content::Generation(seed) => {
            format!("generation {} as {name}", brief(seed.snapshot.generation()))
        }
        Content::Png(picture) | Content::Gif(picture)
            if picture.snapshot.rule().neighbourhood() == Neighbourhood::Hexagonal =>
        {
            format!("{name}. Its cells are squares, as in a pattern file, and not hexagons")
        }
        _ => name,
    };
    let format = seed_in(&writing.content).map(|seed| seed.style.format());
    match describe_losses(format.unwrap_or_default(), losses) {
        Some(lost) => notices.warn(format!("Saved {what}, but {lost}.")),
        None => notices.inform(format!("Saved {what}.")),
    }
}
