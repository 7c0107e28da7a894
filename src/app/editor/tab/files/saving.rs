//! Writes a tab's seeds, generations, pictures and tables, and closes the tab without losing its
//! work.

use std::cmp::Ordering;
use std::path::PathBuf;

use petri::internal::{Film, Post};
use petri::{BigInt, Format, Loss, Neighbourhood, Picture, Rule, Seed, Snapshot, Style, Theme};

use crate::app::editor::shared::context::{Context, TabRequest};
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::classroom::grading::Grading;
use crate::app::editor::tab::origin::Origin;
use crate::app::editor::tab::time::playback::Playback;
use crate::app::editor::tab::view::View;
use crate::app::editor::{
    Answer, Command, Dialog, Event, Export, ExportOrder, FileCommand, PathRequest, Purpose,
};
use crate::app::jobs::{
    CheckFilesJob, Content, Guard, Receipt, ReplayJob, Revision, Then, Writing,
};
use crate::document::Document;
use crate::storage::source::Source;
use crate::storage::wording::display_name;
use crate::text::{brief, describe_losses, sentence};

pub struct Saving<'a, 'b> {
    pub document: &'a Document,
    pub origin: &'a mut Origin,
    pub view: &'a View,
    pub film: Film,
    pub grading: &'a Grading,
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
            FileCommand::Close => match self.origin.last_sighting() {
                // The file may have gone since it was last looked at.
                Some(file) if self.origin.holds(self.document) => {
                    self.context.start(CheckFilesJob {
                        patterns: vec![file],
                        rules: Vec::new(),
                    })
                }
                _ => self.close_or_ask(),
            },
        }
    }

    pub fn close_or_ask(&mut self) {
        if self.origin.lacks_something_of(self.document) {
            self.ask(Dialog::Unsaved);
        } else {
            self.close();
        }
    }

    /// Carries out an export whose generation is now on screen.
    pub fn export(&mut self, order: &ExportOrder) {
        let purpose = Purpose::Export(order.export);
        if !order.is_beside_the_file {
            return self.ask_for_path(purpose, Then::Stay);
        }
        if let Some(content) = self.exported(order.export) {
            self.start(Writing {
                path: self.suggested_path(purpose),
                content,
                guard: Guard::Nothing,
                then: Then::Stay,
            });
        }
    }

    pub fn answered(&mut self, dialog: Dialog, answer: Answer) {
        match (dialog, answer) {
            (Dialog::Unsaved, Answer::Yes) => self.save(false, Then::Close),
            (Dialog::Unsaved, Answer::Secondary) => self.close(),
            (Dialog::CannotAutosave(_), Answer::Yes) => self.save(true, Then::Stay),
            (Dialog::Replace(writing, _), Answer::Yes) => {
                self.ask_for_path(purpose_of(&writing.content), writing.then);
            }
            (Dialog::Replace(mut writing, _), Answer::Secondary) => {
                writing.guard = Guard::Anything;
                self.start(*writing);
            }
            (_, Answer::Cancel) => {}
            // The window and the panels deal with these answers themselves.
            (Dialog::CannotAutosave(_), Answer::Secondary)
            | (
                Dialog::Form(_)
                | Dialog::OpenAs
                | Dialog::Members(_)
                | Dialog::Choosing(_)
                | Dialog::TypePath(_)
                | Dialog::Unfinished
                | Dialog::Script(_)
                | Dialog::AboutScripts(_),
                _,
            ) => {}
        }
    }

    fn request(&mut self, request: TabRequest) {
        self.context.request(request);
    }

    fn close(&mut self) {
        self.request(TabRequest::Close(self.context.tab));
    }

    /// Asks a question, and pauses the run so that the file gets what was on screen when the user
    /// asked to save.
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
        let is_up_to_date = self.origin.holds(self.document);
        let needs_new_name =
            asks_for_path || self.origin.would_lose_its_start(&self.document.timeline);
        let (false, Some(Source::File(path, fingerprint))) = (needs_new_name, self.origin.source())
        else {
            return self.ask_for_path(Purpose::SaveSeed, then);
        };
        let guard = if is_up_to_date {
            Guard::UpToDate(*fingerprint)
        } else {
            Guard::Unchanged(*fingerprint)
        };
        let writing = Writing {
            path: path.clone(),
            content: self.as_last_edited(self.origin.style().clone()),
            guard,
            then,
        };
        let is_partial = self.origin.how_read().is_some_and(|read| read.is_partial);
        if is_partial && !is_up_to_date {
            let reason = "holds something that was dropped when it was opened.";
            self.ask(Dialog::Replace(Box::new(writing), reason));
        } else {
            self.start(writing);
        }
    }

    /// Returns the content that Save writes. If the last edited generation has left memory, the
    /// content holds an earlier generation from which to replay.
    fn as_last_edited(&self, style: Style) -> Content {
        let timeline = &self.document.timeline;
        let revision = Revision {
            facts: timeline.facts().clone(),
            drawing: self.document.drawing,
            about: self.document.about.clone(),
            generation: timeline.generation_to_save().clone(),
        };
        let mut cells = timeline.base_for(&revision.generation);
        if *cells.generation() == revision.generation && cells.rule() != timeline.last_rule() {
            cells = cells.with_rule(timeline.last_rule().clone());
        }
        let seed = self.seed_of(&cells, &revision.generation, style);
        Content::Seed(seed, revision)
    }

    pub fn start(&mut self, writing: Writing) {
        match writing.needs_replay() {
            true => self.context.start(ReplayJob(writing)),
            false => self.context.start(writing),
        }
    }

    fn seed_of(&self, snapshot: &Snapshot, generation: &BigInt, style: Style) -> Box<Seed> {
        let mut seed = Seed::new(snapshot.clone());
        seed.about = self.document.about.clone();
        let start = self.document.timeline.seed().generation();
        seed.about.start_later(&(generation - start));
        seed.style = style;
        Box::new(seed)
    }

    /// Whether the tab is a grid or a list with no rule, board or generation for a file to lose.
    fn is_plain_classroom_file(&self) -> bool {
        let timeline = &self.document.timeline;
        self.origin.style().is_classroom()
            && *timeline.last_rule() == Rule::default()
            && *timeline.generation_to_save() == BigInt::ZERO
    }

    fn extension(&self, purpose: Purpose) -> &'static str {
        const MAX_FLAT_CELLS: u32 = 20_000_000;
        match purpose {
            Purpose::Export(Export::Png | Export::ViewPng) => "png",
            Purpose::Export(Export::Board) => Format::Board.extension(),
            Purpose::Export(Export::Gif) => "gif",
            Purpose::Export(Export::Populations | Export::Grades) => "csv",
            Purpose::SaveGeneration if self.origin.style().is_classroom() => {
                self.origin.style().format().extension()
            }
            Purpose::SaveSeed if self.is_plain_classroom_file() => {
                self.origin.style().format().extension()
            }
            _ if self.document.now().pattern().population() > MAX_FLAT_CELLS.into() => "mc",
            _ => "rle",
        }
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let (about, extension) = (&self.document.about, self.extension(purpose));
        let (stem, generation) = (self.origin.stem(about), self.document.now().generation());
        let timeline = &self.document.timeline;
        let name = match purpose {
            Purpose::SaveSeed if self.origin.would_lose_its_start(timeline) => self
                .origin
                .name_for_generation(about, timeline.generation_to_save(), extension),
            Purpose::SaveSeed => format!("{stem}.{extension}"),
            Purpose::Export(Export::Grades) => {
                self.origin
                    .name_for_generation(about, self.grading.generation(), "marks.csv")
            }
            Purpose::Export(Export::Populations) => format!("{stem}-population.{extension}"),
            _ => self
                .origin
                .name_for_generation(about, generation, extension),
        };
        self.origin.folder(self.context.window).join(name)
    }

    /// Writes to a path that the user has chosen, in the format that its extension names. If an
    /// extension has to be added, the user has not yet agreed to replace a file of the longer name.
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
            Purpose::Export(export) => match self.exported(export) {
                Some(content) => content,
                None => {
                    return self
                        .context
                        .warn("The marks were not saved, since the board has changed.");
                }
            },
            Purpose::SaveGeneration => {
                let now = self.document.now();
                Content::Generation(self.seed_of(now, now.generation(), style))
            }
            _ => self.as_last_edited(style),
        };
        let guard = if is_confirmed {
            Guard::Anything
        } else {
            Guard::Nothing
        };
        self.start(Writing {
            path,
            content,
            guard,
            then: request.then,
        });
    }

    /// Returns the content of an export, or `None` if it is of grades that have since been dropped.
    fn exported(&self, export: Export) -> Option<Content> {
        let document = self.document;
        let mut picture = Box::new(Picture::new(document.chosen()));
        if self.context.window.settings.is_light {
            picture.theme = Theme::Light;
        } else {
            picture.theme = Theme::Dark;
        }
        picture.labels = Post::of(&document.about).labels;
        picture.start = document.timeline.seed().generation().clone();
        picture.name = document.about.name.clone();
        let (layout, style) = (&self.context.window.layout, self.origin.style());
        picture.explains = layout.explains() && document.now().rule().can_be_explained();
        picture.numbered_from = layout
            .has_rulers(style)
            .then(|| style.numbering_origin(document.now().rule()));
        Some(match export {
            Export::Board => {
                let edits = self
                    .origin
                    .edits_until(document, document.now().generation());
                let style = self.origin.style().for_hand_in(&edits);
                let now = document.now();
                Content::Board(self.seed_of(now, now.generation(), style))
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
            Export::Grades => Content::Grades(self.grading.sheet()?.clone()),
        })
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
        self.announce(writing, format!("{name} is up to date."));
        self.close_if_asked(writing);
    }

    pub fn written(&mut self, writing: Writing, receipt: Receipt) {
        let is_faithful = !receipt
            .losses
            .iter()
            .any(|loss| self.is_work(*loss, &writing));
        match describe_written(&writing, &receipt) {
            Ok(news) => self.announce(&writing, news),
            Err(mut warning) => {
                let mut actions = Vec::new();
                if !is_faithful {
                    warning += " So the tab stays unsaved.";
                    let again = Command::from(FileCommand::SaveAs).into();
                    actions.push(("Save as…".to_owned(), again));
                }
                if let Some((remark, offer)) = self.other_generation(&writing) {
                    warning = format!("{warning} {remark}");
                    actions.push(offer);
                }
                match actions.is_empty() {
                    true => self.context.window.notices.warn(warning),
                    false => self.context.warn_with(warning, actions),
                }
            }
        }
        if is_faithful {
            self.close_if_asked(&writing);
        }
        if let Content::Seed(mut seed, revision) = writing.content {
            seed.about = revision.about;
            self.context.window.settings.remember(&writing.path);
            // A drawing that was begun during the save has nothing to do with that file.
            if revision.drawing == self.document.drawing {
                self.origin.saved(
                    writing.path,
                    receipt.fingerprint,
                    *seed,
                    revision.facts,
                    is_faithful,
                );
            }
        }
    }

    /// Whether this loss in a save leaves some of the user's work in no file.
    fn is_work(&self, loss: Loss, writing: &Writing) -> bool {
        let Content::Seed(_, revision) = &writing.content else {
            return false;
        };
        match loss {
            Loss::About => !self.origin.is_borrowed(&revision.about),
            _ => loss.is_essential(),
        }
    }

    /// Returns a remark and an offer, if the screen shows another generation than was saved.
    fn other_generation(&self, writing: &Writing) -> Option<(String, (String, Event))> {
        let (Content::Seed(seed, _), Then::Stay) = (&writing.content, writing.then) else {
            return None;
        };
        let saved = seed.snapshot.generation();
        let when = match self.document.now().generation().cmp(saved) {
            Ordering::Equal => return None,
            Ordering::Greater => "a later",
            Ordering::Less => "an earlier",
        };
        let remark = format!(
            "The file holds the pattern as it was last edited, at generation {}. The board shows {when} generation.",
            brief(saved)
        );
        let too = Command::from(FileCommand::SaveGeneration).into();
        Some((remark, ("Save that too…".to_owned(), too)))
    }

    /// Tells the user of a save that lost nothing.
    fn announce(&mut self, writing: &Writing, news: String) {
        let Some((remark, offer)) = self.other_generation(writing) else {
            return self.context.window.notices.inform(news);
        };
        // During a run the board goes on showing a later generation, and the offer stays with it.
        let holds = match self.playback.is_running() {
            true => Holds::UntilEdited,
            false => Holds::UntilTimeMoves,
        };
        self.context
            .tell(holds, format!("{news} {remark}"), vec![offer]);
    }

    /// Closes the tab if this save was made in order to close it. A tab that has been edited during
    /// the save stays open.
    fn close_if_asked(&mut self, writing: &Writing) {
        if let (Then::Close, Content::Seed(_, revision)) = (writing.then, &writing.content)
            && revision.facts.is_same(self.document.timeline.facts())
            && revision.about == self.document.about
            && self.document.floating.is_none()
            && !self.context.is_editing()
        {
            self.close();
        }
    }
}

fn purpose_of(content: &Content) -> Purpose {
    match content {
        Content::Seed(..) => Purpose::SaveSeed,
        Content::Generation(_) => Purpose::SaveGeneration,
        Content::Board(_) => Purpose::Export(Export::Board),
        Content::Png(_) => Purpose::Export(Export::Png),
        Content::Gif(_) => Purpose::Export(Export::Gif),
        Content::Populations(_) => Purpose::Export(Export::Populations),
        Content::Grades(_) => Purpose::Export(Export::Grades),
    }
}

/// Returns the news that a file was written, or a warning if its format could not hold everything.
pub(in crate::app::editor) fn describe_written(
    writing: &Writing,
    receipt: &Receipt,
) -> Result<String, String> {
    let name = display_name(&writing.path);
    let what = match &writing.content {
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
    let format = match &writing.content {
        Content::Seed(seed, _) | Content::Generation(seed) => seed.style.format(),
        _ => Format::default(),
    };
    let notes: String = receipt
        .notes
        .iter()
        .map(|note| format!(" {}", sentence(note)))
        .collect();
    let mut losses = receipt.losses.clone();
    // One generation of a grid or a list is an answer to a class's job, and needs only its cells.
    if matches!(&writing.content, Content::Generation(seed) if seed.style.is_classroom()) {
        losses.retain(|loss| !matches!(loss, Loss::Position | Loss::Generation));
    }
    match describe_losses(format, &losses) {
        Some(lost) => Err(format!("Saved {what}, but {lost}.{notes}")),
        None => Ok(format!("Saved {what}.{notes}")),
    }
}
