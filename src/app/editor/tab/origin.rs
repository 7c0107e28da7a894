//! An [`Origin`] records where a document came from, and how much of it is safe in a file. Undo
//! leaves the origin alone, since it cannot undo what is on the disk.

use std::path::{Path, PathBuf};

use petri::internal::sanitize;
use petri::{
    About, Alternative, BigInt, Format, Hints, Preset, Reading, Rect, Rule, Seed, Snapshot, Style,
};

use crate::app::editor::shared::context::WindowState;
use crate::app::jobs::{Loaded, Sighting};
use crate::catalogue::built_in;
use crate::document::{Document, Facts, Timeline};
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

/// How a file or a text was read.
#[derive(Clone)]
pub struct HowRead {
    pub summary: String,
    pub notes: Vec<String>,
    pub alternatives: Vec<Alternative>,
    /// The source holds something that the document does not.
    pub is_partial: bool,
}

#[derive(Default)]
pub struct Origin {
    source: Option<Source>,
    hints: Hints,
    style: Style,
    /// How the source was read. This is `None` once the tab has saved the file.
    how_read: Option<HowRead>,
    /// The work as it was read or last saved.
    baseline: Option<(Facts, About)>,
    /// The generation of the pattern in the file, if that is known.
    file_generation: Option<BigInt>,
    /// Whether the baseline can be had again, from its file or from the library.
    is_baseline_safe: bool,
    /// The file as it was last found, if that differs from how this tab read or wrote it.
    changed_to: Option<Sighting>,
    /// The seed as it was first read, which saving does not change.
    as_read: Option<Snapshot>,
    /// This text describes a showpiece, which is a built-in pattern that is meant to be watched.
    caption: Option<String>,
    is_reading_hidden: bool,
}

impl Origin {
    pub fn in_style(style: Style) -> Self {
        Self {
            style,
            ..Self::default()
        }
    }

    pub fn built_in(seed: &Seed) -> Self {
        Self {
            baseline: Some((seed.snapshot.clone().into(), seed.about.clone())),
            is_baseline_safe: true,
            ..Self::default()
        }
    }

    pub fn showpiece(seed: &Seed) -> Self {
        // The second line of comments is a claim for `petri identify` to confirm, and is no part of
        // the caption.
        let mut comments: Vec<&str> = seed.about.comments.lines().collect();
        comments.remove(1);
        Self {
            caption: Some(comments.join(" ")),
            ..Self::built_in(seed)
        }
    }

    pub fn of(loaded: &Loaded) -> Self {
        let (reading, seed) = (&loaded.reading, &loaded.reading.seed);
        Self {
            source: loaded.source.clone(),
            hints: loaded.hints.clone(),
            style: seed.style.clone(),
            how_read: Some(HowRead {
                summary: reading.summary.clone(),
                notes: reading.notes.clone(),
                alternatives: reading.alternatives.clone(),
                is_partial: reading.is_partial,
            }),
            baseline: Some((seed.snapshot.clone().into(), seed.about.clone())),
            as_read: Some(seed.snapshot.clone()),
            file_generation: Some(seed.snapshot.generation().clone()),
            changed_to: None,
            caption: None,
            is_reading_hidden: false,
            is_baseline_safe: matches!(loaded.source, Some(Source::File(..))),
        }
    }

    /// Makes the origin of recovered work. `reading` is the source as it reads now, if it can be
    /// read.
    pub fn recovered(source: Option<Source>, reading: Option<Reading>) -> Self {
        let Some(mut reading) = reading else {
            let path = source.as_ref().and_then(Source::path);
            let name = path.map(Path::to_string_lossy).unwrap_or_default();
            return Self {
                style: Style::default().for_file_name(&name),
                source,
                ..Self::default()
            };
        };
        reading.alternatives.clear();
        let loaded = Loaded {
            reading,
            hints: Hints::default(),
            source,
        };
        Self {
            baseline: None,
            // The recovered work may differ from its source, so the strip that tells how the source
            // was read is shown only if it has warnings.
            is_reading_hidden: loaded.reading.notes.is_empty(),
            ..Self::of(&loaded)
        }
    }

    /// Returns the origin for a drawing that is begun in this tab. After a classroom file, the new
    /// drawing is still a grid of rows and columns.
    pub fn for_new_drawing(&self) -> Self {
        match self.style.is_classroom() {
            true => Self::in_style(Style::default().converted(Format::Grid)),
            false => Self::default(),
        }
    }

    /// Whether the document did not come from a file, a text or the library, and has never been
    /// saved.
    pub fn is_blank(&self) -> bool {
        self.source.is_none() && self.baseline.is_none()
    }

    /// Sets the frame of a typed grid, so that it covers its dead cells as a grid from a file does.
    pub fn typed(&mut self, frame: Rect) {
        if self.is_blank() && self.style.is_classroom() {
            self.style = self.style.clone().with_frame(frame);
        }
    }

    /// Returns the rows and columns of the start, if the document is a typed grid.
    pub fn typed_grid(&self, document: &Document) -> Option<Rect> {
        (self.is_blank() && self.style.is_classroom())
            .then(|| self.style.frame_round(document.timeline.seed()))
    }

    /// Whether the name and notes in `about` came with somebody else's pattern, from the library or
    /// a paste.
    pub fn is_borrowed(&self, about: &About) -> bool {
        let came_with_cells = self.path().is_none() && self.has_about(about);
        came_with_cells || built_in().iter().any(|entry| entry.seed.about == *about)
    }

    /// Whether the name and notes are as they were read or last saved.
    pub fn has_about(&self, about: &About) -> bool {
        self.baseline
            .as_ref()
            .is_some_and(|(_, known)| known == about)
    }

    /// Whether saving over the document's file would replace the generation that the file holds
    /// with a different generation.
    pub fn would_lose_its_start(&self, timeline: &Timeline) -> bool {
        match &self.file_generation {
            _ if self.path().is_none() => false,
            Some(generation) => generation != timeline.generation_to_save(),
            None => timeline.generation_to_save() != timeline.seed().generation(),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref()?.path()
    }

    /// Whether the pattern's rule was missing when it was read, and it now has a rule.
    pub fn has_found_its_rule(&self, document: &Document) -> bool {
        let lacks_rule = |cells: &Snapshot| cells.rule().is_missing();
        self.as_read.as_ref().is_some_and(lacks_rule) && !lacks_rule(document.now())
    }

    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn how_read(&self) -> Option<&HowRead> {
        self.how_read.as_ref()
    }

    pub fn caption(&self) -> Option<&str> {
        self.caption.as_deref().filter(|_| !self.is_reading_hidden)
    }

    /// Whether the user has closed the caption, or the strip that tells how it was read.
    pub fn is_reading_hidden(&self) -> bool {
        self.is_reading_hidden
    }

    pub fn hide_reading(&mut self) {
        self.is_reading_hidden = true;
    }

    /// Returns the edited generations up to `generation`. The seed counts as edited if it was read
    /// from somewhere and now differs from what was read.
    pub fn edits_until(&self, document: &Document, generation: &BigInt) -> Vec<BigInt> {
        let (timeline, seed) = (&document.timeline, document.timeline.seed());
        let differs = |read: &Snapshot| {
            let (read_cells, cells) = (read.pattern(), seed.pattern());
            // A new board may have moved all of the cells, which is not an edit of any of them.
            let is_only_moved = || {
                read.rule().board() != seed.rule().board()
                    && read_cells.at_origin() == cells.at_origin()
            };
            !read_cells.is_same(cells) && read_cells != cells && !is_only_moved()
        };
        let of_seed = self
            .as_read
            .as_ref()
            .is_some_and(differs)
            .then(|| seed.generation());
        let edited = of_seed.into_iter().chain(timeline.edited_generations());
        edited
            .filter(|edited| *edited <= generation)
            .cloned()
            .collect()
    }

    /// Returns the name of the zip's member or of the file, or else the pattern's own name.
    pub fn title(&self, about: &About) -> String {
        let member = self.hints.member.as_deref().map(Path::new);
        match member.or(self.path()).and_then(Path::file_name) {
            Some(name) => sanitize(&name.to_string_lossy()),
            None if about.name.is_empty() => "Untitled".to_owned(),
            None => sanitize(&about.name),
        }
    }

    /// Returns the title without its extension, and without characters that do not suit a file
    /// name.
    pub fn stem(&self, about: &About) -> String {
        let title = self.title(about);
        let stem = match (self.path(), title.split_once('.')) {
            (Some(_), Some((stem, _))) => stem,
            _ => &title,
        };
        let stem = stem.replace('.', "-");
        stem.replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "")
    }

    /// Returns a name for a file that holds one generation, such as `toad-gen5.rle`.
    pub fn name_for_generation(
        &self,
        about: &About,
        generation: &BigInt,
        extension: &str,
    ) -> String {
        const MAX_DIGITS: usize = 20;
        let (stem, number) = (self.stem(about), generation.to_string());
        // A file that is already named after a generation gets the new number in place of the old.
        let stem = match stem.rsplit_once("-gen") {
            Some((start, old)) if old.parse::<u128>().is_ok() => start,
            _ => &stem,
        };
        if number.len() > MAX_DIGITS {
            format!("{stem}-later.{extension}")
        } else {
            format!("{stem}-gen{number}.{extension}")
        }
    }

    /// Returns the folder in which a file dialog starts.
    pub(in crate::app::editor) fn folder(&self, window: &WindowState) -> PathBuf {
        match self.path().and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => window.usual_folder(),
        }
    }

    /// Whether the file, or the library, holds the document as it was last edited.
    pub fn holds(&self, document: &Document) -> bool {
        self.is_baseline_safe && !self.has_lost_its_file() && self.is_as_read(document)
    }

    /// Whether the document has not been edited since it was read or saved.
    pub fn is_as_read(&self, document: &Document) -> bool {
        let is_current = |(facts, about): &(Facts, About)| {
            facts.is_same(document.timeline.facts()) && *about == document.about
        };
        self.baseline.as_ref().is_some_and(is_current) && !document.has_lifted_cells()
    }

    /// Whether the document has unsaved work.
    pub fn lacks_something_of(&self, document: &Document) -> bool {
        let timeline = &document.timeline;
        let is_nothing = timeline.seed().pattern().is_empty()
            && !timeline.has_later_edits()
            && !document.has_lifted_cells()
            && document.about == About::default()
            && can_be_found_again(timeline.last_rule());
        !(self.holds(document) || is_nothing && self.path().is_none())
    }

    /// Whether `loaded` came from the same path or text as this document. The file may have changed
    /// since.
    pub fn has_the_source_of(&self, loaded: &Loaded) -> bool {
        match (&self.source, &loaded.source) {
            (Some(Source::File(ours, _)), Some(Source::File(theirs, _))) => {
                ours == theirs && self.is_baseline_safe && !self.has_lost_its_file()
            }
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => false,
        }
    }

    /// Whether the very same bytes were read in the same way.
    pub fn is_read_alike(&self, loaded: &Loaded) -> bool {
        self.source == loaded.source && self.hints == loaded.hints
    }

    /// Records a save. `is_faithful` says whether the file's format could hold the whole pattern.
    pub fn saved(
        &mut self,
        path: PathBuf,
        fingerprint: Option<Fingerprint>,
        seed: Seed,
        facts: Facts,
        is_faithful: bool,
    ) {
        *self = Self {
            source: Some(Source::File(path, fingerprint)),
            style: seed.style,
            baseline: Some((facts, seed.about)),
            file_generation: Some(seed.snapshot.generation().clone()),
            is_baseline_safe: is_faithful,
            as_read: self.as_read.take(),
            ..Self::default()
        };
    }

    /// Returns the document's file as it was when last read, written or looked at.
    pub fn last_sighting(&self) -> Option<Sighting> {
        self.changed_to.clone().or_else(|| self.own_sighting())
    }

    fn own_sighting(&self) -> Option<Sighting> {
        match self.source.clone()? {
            Source::File(path, fingerprint) => Some(Sighting { path, fingerprint }),
            Source::Text(_) => None,
        }
    }

    /// Records how the file has just been found. Returns whether that differs from how this tab
    /// read or wrote it.
    pub fn file_is_now(&mut self, now: Sighting) -> bool {
        self.changed_to = Some(now).filter(|now| Some(now) != self.own_sighting().as_ref());
        self.changed_to.is_some()
    }

    /// Whether a change on disk has left this tab with the only copy of its work. That is so if the
    /// file is gone, or if work that was saved from here has been written over. A file that was
    /// only read here and then edited elsewhere just has a later version, which is no loss.
    pub fn has_lost_its_file(&self) -> bool {
        let changed = self.changed_to.as_ref();
        changed.is_some_and(|now| now.fingerprint.is_none() || self.how_read.is_none())
    }

    /// Records that the pattern cannot be had again from a file or from the library.
    pub fn set_unsaved(&mut self) {
        self.is_baseline_safe = false;
    }

    /// Records that a file has been written over. If it was this document's file, its old content
    /// now exists only in this tab.
    pub fn file_was_replaced(&mut self, path: &Path) {
        if self.path() == Some(path) {
            self.is_baseline_safe = false;
        }
    }
}

/// Whether the rule has a name, and so is among the presets or in a rule file. Any other rule may
/// exist only in this tab.
fn can_be_found_again(rule: &Rule) -> bool {
    let plain = rule.plain();
    plain.is_lookup() || plain.is_missing() || Preset::of(&plain).is_some()
}
