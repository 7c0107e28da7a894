//! Writing seeds, generations, pictures and tables.

use std::path::{Path, PathBuf};

use petri::{Format, Loss, Picture, Seed, Snapshot, Theme};

use super::{Content, Dialog, Editor, Export, Guard, Job, Origin, Purpose, Writing};
use crate::storage::open::display_path;
use crate::storage::user::Fingerprint;
use crate::text::describe_losses;

impl Content {
    pub(super) fn purpose(&self) -> Purpose {
        match self {
            Self::Seed(..) => Purpose::SaveSeed,
            Self::Generation(_) => Purpose::SaveGeneration,
            Self::Board(_) => Purpose::Export(Export::Board),
            Self::Png(_) => Purpose::Export(Export::Png),
            Self::Gif(..) => Purpose::Export(Export::Gif),
            Self::Populations(_) => Purpose::Export(Export::Populations),
        }
    }
}

fn file_name(path: &Path) -> String {
    display_path(Path::new(path.file_name().unwrap_or_default()))
}

impl Editor {
    pub(super) fn save(&mut self, asks_for_path: bool) {
        if self.document.timeline.edits().len() > 1 {
            self.pause();
            self.dialog = Some(Dialog::WhichToSave { asks_for_path });
        } else {
            self.save_seed(asks_for_path);
        }
    }

    pub(super) fn save_seed(&mut self, asks_for_path: bool) {
        let origin = self.origin();
        let Some(path) = origin.path.clone().filter(|_| !asks_for_path) else {
            return self.ask_for_path(Purpose::SaveSeed);
        };
        let seed = self.seed_of(self.document.timeline.seed(), origin.style.clone());
        let writing = Writing {
            path,
            content: Content::Seed(seed, self.document.id),
            guard: Guard::Unchanged(origin.fingerprint),
        };
        if origin.is_partial {
            self.dialog = Some(Dialog::Replace(
                Box::new(writing),
                "holds something that was dropped when it was opened.",
            ));
        } else {
            self.start(Job::Write(writing));
        }
    }

    fn seed_of(&self, snapshot: &Snapshot, style: petri::Style) -> Box<Seed> {
        let mut seed = Seed::new(snapshot.clone());
        (seed.about, seed.style) = (self.document.about.clone(), style);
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

    /// A folder for opening, and a file for saving.
    pub(super) fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let known = self
            .origin()
            .path
            .as_ref()
            .or(self.settings.recent_files.first());
        let folder = known
            .and_then(|path| path.parent())
            .unwrap_or(&self.working_folder);
        let title = self.title();
        let stem = if self.origin().path.is_some() {
            title.split('.').next().unwrap_or(&title)
        } else {
            &title
        };
        let stem = stem.replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "");
        let generation = self.document.now().generation().to_string();
        let ending = match purpose {
            Purpose::Open | Purpose::AddFolder => return folder.join(""),
            Purpose::SaveSeed => String::new(),
            Purpose::Export(Export::Populations) => "-population".to_owned(),
            _ if generation.len() > 20 => "-later".to_owned(),
            _ => format!("-gen{generation}"),
        };
        folder.join(format!("{stem}{ending}.{}", self.extension(purpose)))
    }

    /// The extension picks the format. Where one has to be added, nobody has yet agreed to replace
    /// the file of that name.
    pub(super) fn write_chosen(
        &mut self,
        purpose: Purpose,
        mut path: PathBuf,
        mut is_confirmed: bool,
    ) {
        let extension = self.extension(purpose);
        let is_fitting = |given: &std::ffi::OsStr| {
            !matches!(purpose, Purpose::Export(_)) || given.eq_ignore_ascii_case(extension)
        };
        if !path.extension().is_some_and(is_fitting) {
            path.add_extension(extension);
            is_confirmed = false;
        }
        let style = self.origin().style.for_file_name(&file_name(&path));
        let mut picture = Box::new(Picture::new(self.document.chosen()));
        picture.theme = if self.settings.is_light {
            Theme::Light
        } else {
            Theme::Dark
        };
        let content = match purpose {
            Purpose::Export(Export::Board) => Content::Board(self.seed_of(
                self.document.now(),
                self.origin().style.converted(Format::Board),
            )),
            Purpose::Export(Export::Png) => {
                picture.region = self.document.active_rect();
                Content::Png(picture)
            }
            Purpose::Export(Export::ViewPng) => {
                (picture.snapshot, picture.region) = (
                    self.document.now().clone(),
                    Some(self.view.camera.visible(self.view.size)),
                );
                Content::Png(picture)
            }
            Purpose::Export(Export::Gif) => Content::Gif(picture, self.options()),
            Purpose::Export(Export::Populations) => {
                Content::Populations(self.document.timeline.samples().to_vec())
            }
            Purpose::SaveGeneration => {
                Content::Generation(self.seed_of(self.document.now(), style))
            }
            _ => Content::Seed(
                self.seed_of(self.document.timeline.seed(), style),
                self.document.id,
            ),
        };
        self.start(Job::Write(Writing {
            path,
            content,
            guard: if is_confirmed {
                Guard::Anything
            } else {
                Guard::Nothing
            },
        }));
    }

    pub(super) fn ask_before_replacing(&mut self, writing: Writing) {
        let reason = if writing.guard == Guard::Nothing {
            "already exists."
        } else {
            "has been changed by something else since it was opened."
        };
        self.dialog = Some(Dialog::Replace(Box::new(writing), reason));
    }

    pub(super) fn written(
        &mut self,
        Writing { path, content, .. }: Writing,
        fingerprint: Option<Fingerprint>,
        losses: &[Loss],
    ) {
        let is_faithful = !losses
            .iter()
            .any(|loss| matches!(loss, Loss::Rule | Loss::States));
        let format = if let Content::Seed(seed, _) | Content::Generation(seed) = &content {
            seed.style.format()
        } else {
            Default::default()
        };
        let what = match &content {
            Content::Seed(..)
                if self.document.now().generation()
                    > self.document.timeline.seed().generation() =>
            {
                "the seed as ".to_owned()
            }
            Content::Generation(seed) => format!(
                "generation {} as ",
                crate::text::brief(seed.snapshot.generation())
            ),
            _ => String::new(),
        };
        match describe_losses(format, losses) {
            Some(lost) => self.warn(format!("Saved {what}{}, but {lost}.", file_name(&path))),
            None => self.inform(format!("Saved {what}{}.", file_name(&path))),
        }
        if let Content::Seed(seed, id) = content {
            let saved = is_faithful.then_some((seed.snapshot, seed.about));
            self.origins.insert(
                id,
                Origin {
                    path: Some(path.clone()),
                    style: seed.style,
                    fingerprint,
                    saved,
                    ..Origin::default()
                },
            );
            self.remember_file(Some(path));
            self.needs_autosave = true;
        }
        if let Some(intent) = self.after_saving.take().filter(|_| is_faithful) {
            self.carry_out(intent);
        }
    }
}
