//! These jobs write a tab's files: patterns, pictures and tables.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use petri::{About, BigInt, Control, Loss, Options, Picture, Seed, Universe};

use super::classroom::GradeSheet;
use super::kind::OnQuit;
use super::{Failure, JobKind, Link, Work};
use crate::document::{Drawing, Facts, run_through};
use crate::grading;
use crate::storage::atomic;
use crate::storage::save::Save;
use crate::storage::user::Fingerprint;
use crate::storage::wording::{display_name, plain_cause};

/// This lock is held from checking a file until replacing it, so that two tabs cannot both find the
/// file unchanged.
pub(super) static REPLACING: Mutex<()> = Mutex::new(());

impl JobKind {
    pub const SAVING: Self = Self::named("saving")
        .shown_as("Saving")
        .on_quit(OnQuit::Wait)
        .side_by_side();
    pub const EXPORTING: Self = Self::named("exporting")
        .shown_as("Exporting")
        .on_quit(OnQuit::Ask)
        .side_by_side();
    pub const REPLAYING: Self = Self::named("replaying")
        .shown_as("Finding the last edit, to save it")
        .on_quit(OnQuit::Ask);
}

/// The job that writes one file.
#[derive(Clone, Debug)]
pub struct Writing {
    pub path: PathBuf,
    pub content: Content,
    pub guard: Guard,
    pub then: Then,
}

impl Writing {
    /// Whether the content is an earlier generation than the last edit, so that the last edit must
    /// first be computed from it.
    pub fn needs_replay(&self) -> bool {
        let Content::Seed(seed, revision) = &self.content else {
            return false;
        };
        *seed.snapshot.generation() < revision.generation
    }
}

/// This says whether the tab closes once it is saved. Each save carries its own value, so that the
/// end of another job cannot close the tab.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Stay,
    Close,
}

/// The state of a document's work at the moment when it was saved.
#[derive(Clone, Debug)]
pub struct Revision {
    pub facts: Facts,
    pub drawing: Drawing,
    /// The words as the document has them. In the file, labels count time from its generation.
    pub about: About,
    /// The generation that is written.
    pub generation: BigInt,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// The pattern as it was last edited. The file that is written becomes the document's file.
    Seed(Box<Seed>, Revision),
    Generation(Box<Seed>),
    /// This is the hand-in: one generation, written for people to read, that a student submits as
    /// an answer.
    Board(Box<Seed>),
    Png(Box<Picture>),
    Gif(Box<Picture>),
    Populations(Vec<(BigInt, BigInt)>),
    Grades(Arc<GradeSheet>),
}

/// Which existing file a write may replace without asking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Anything,
    Nothing,
    /// The file may be replaced if it is still as it was last read or written.
    Unchanged(Option<Fingerprint>),
    /// The file with this fingerprint already holds the content, so it is left alone. Any other
    /// file is in the way.
    UpToDate(Option<Fingerprint>),
}

#[derive(Clone, Debug)]
pub enum WriteAnswer {
    Written(Writing, Receipt),
    AlreadySaved(Writing),
    /// Nothing was written, because the path holds a file that the guard does not allow for.
    InTheWay(Writing),
}

/// What is known of a file that has just been written.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub fingerprint: Option<Fingerprint>,
    /// What the file's format could not hold.
    pub losses: Vec<Loss>,
    pub notes: Vec<String>,
}

impl Work for Writing {
    type Answer = WriteAnswer;

    fn kind(&self) -> JobKind {
        match self.content {
            Content::Seed(..) | Content::Generation(_) => JobKind::SAVING,
            Content::Board(_)
            | Content::Png(_)
            | Content::Gif(_)
            | Content::Populations(_)
            | Content::Grades(_) => JobKind::EXPORTING,
        }
    }

    fn runs_an_engine(&self) -> bool {
        matches!(self.content, Content::Gif(_))
    }

    fn run(self, link: &Link<'_>) -> Result<WriteAnswer, Failure> {
        let (writing, options, control) = (self, &link.options, link.control);
        let name = display_name(&writing.path);
        let not_saved = |cause: &str| Err(Failure::new(format!("{name} was not saved: {cause}.")));
        if let Some(found) = Fingerprint::of(&writing.path)
            && writing.guard == Guard::UpToDate(Some(found))
        {
            return Ok(WriteAnswer::AlreadySaved(writing));
        }
        let output = match output_of(&writing, options, control) {
            Ok(_) if control.is_cancelled() => return not_saved("cancelled"),
            Ok(content) => content,
            Err(error) => return not_saved(&error.to_string()),
        };
        let _replacing = REPLACING.lock().unwrap_or_else(PoisonError::into_inner);
        let is_in_the_way = Fingerprint::of(&writing.path).is_some_and(|found| {
            writing.guard != Guard::Anything && writing.guard != Guard::Unchanged(Some(found))
        });
        if is_in_the_way {
            return Ok(WriteAnswer::InTheWay(writing));
        }
        let written = match output {
            Output::Bytes(bytes) => {
                atomic::write(&writing.path, &bytes).map(|()| Receipt::default())
            }
            Output::Pattern(save) => save.write(&writing.path).map(|()| Receipt {
                fingerprint: Fingerprint::of(&writing.path),
                notes: save.notes(),
                losses: save.losses,
            }),
        };
        match written {
            Ok(receipt) => Ok(WriteAnswer::Written(writing, receipt)),
            Err(error) => not_saved(&plain_cause(&error)),
        }
    }
}

/// What goes into a file. A pattern may take its rule file along.
enum Output {
    Pattern(Save),
    Bytes(Vec<u8>),
}

fn output_of(
    writing: &Writing,
    options: &Options,
    control: &Control,
) -> Result<Output, Box<dyn std::error::Error>> {
    Ok(Output::Bytes(match &writing.content {
        Content::Seed(seed, _) | Content::Generation(seed) | Content::Board(seed) => {
            return Ok(Output::Pattern(Save::for_file(seed, &writing.path)?));
        }
        Content::Png(picture) => picture.png()?,
        Content::Gif(picture) => picture.gif(options, control)?,
        Content::Grades(sheet) => grading::as_csv(&sheet.grades).into_bytes(),
        Content::Populations(samples) => {
            let row = |(generation, population): &_| format!("{generation},{population}\n");
            let rows: String = samples.iter().map(row).collect();
            format!("generation,population\n{rows}").into_bytes()
        }
    }))
}

/// Computes the last edited generation again, for a save that comes after it has left memory.
/// The answer is the same save, which now holds that generation.
#[derive(Clone, Debug)]
pub struct ReplayJob(pub Writing);

impl Work for ReplayJob {
    type Answer = Writing;

    fn kind(&self) -> JobKind {
        JobKind::REPLAYING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Writing, Failure> {
        let mut writing = self.0;
        let (options, control) = (link.options.clone(), link.control);
        if let Content::Seed(seed, revision) = &mut writing.content
            && let patches @ [.., last] = &revision.facts.patches[..]
        {
            let mut universe = Universe::with_options(seed.snapshot.clone(), options);
            if let Err(cause) = run_through(&mut universe, patches, &revision.generation, control) {
                let name = display_name(&writing.path);
                return Err(Failure::new(format!("{name} was not saved: {cause}.")));
            }
            seed.snapshot = universe.snapshot().with_rule(last.rule.clone());
        }
        Ok(writing)
    }
}
