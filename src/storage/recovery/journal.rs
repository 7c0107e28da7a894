//! The recovery format: a journal of JSON lines, to which each change adds only what is new.
//!
//! ```text
//! {"version":2}
//! {"cells":{"base":null,"cleared":"","added":"[M2]..."}}     pattern 0, whole
//! {"work":{"seed":{"cells":0,...},"now":{"cells":0,...},"patches":[],...}}
//! {"cells":{"base":0,"cleared":"","added":"[M2]..."}}        pattern 1: pattern 0 and one click
//! {"work":{"seed":{"cells":1,...},...}}
//! ```
//!
//! A rule that comes from a file has that file's text on a `rule_file` line, as the file may be
//! gone when it is needed. The last whole `work` line is the one that counts, so a line that a kill
//! cut short is ignored.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Camera, Origins, RuleFile, RuleSet};
use petri::{About, BigInt, Format, Pattern, Point, Rect, Rule, Seed, Snapshot};
use serde::{Deserialize, Serialize};

use super::Work;
use crate::document::{Facts, Patch};
use crate::storage::source::Source;
use crate::storage::user::Fingerprint;

pub(super) const VERSION: u32 = 2;

/// A rule with 256 states. Cells are stored apart from their own rule, so those with more than two
/// states are written under this one.
const ANY_STATES: &str = "/2/256";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Cells(StoredCells),
    RuleFile(String),
    Work(Box<StoredWork>),
}

/// A pattern, stored as the earlier pattern number `base` with the cells `cleared` removed and the
/// cells `added` put in. Both strings are macrocell text, or empty.
#[derive(Serialize, Deserialize)]
struct StoredCells {
    base: Option<usize>,
    cleared: String,
    added: String,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    name: String,
    author: String,
    comments: String,
    file: Option<PathBuf>,
    fingerprint: Option<Fingerprint>,
    pasted_text: Option<String>,
    seed: StoredSnapshot,
    now: StoredSnapshot,
    patches: Vec<StoredPatch>,
    /// The camera's position. Work that lacks one opens with all its cells in view.
    view: Option<StoredView>,
    /// The x and y of the origins of the view and of the pastes, if the comments have such
    /// commands. Earlier files lack this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origins: Option<StoredPoints>,
    /// The first and the last cell of a typed grid. Earlier files lack this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    typed_grid: Option<StoredPoints>,
}

/// The x and y of two cells.
type StoredPoints = [[String; 2]; 2];

fn store_points(points: [&Point; 2]) -> StoredPoints {
    points.map(|at| [at.x.to_string(), at.y.to_string()])
}

fn restore_points(stored: StoredPoints) -> Option<[Point; 2]> {
    let [first, second] = stored.map(|[x, y]| {
        let (x, y) = (x.parse().ok()?, y.parse().ok()?);
        Some(Point { x, y })
    });
    Some([first?, second?])
}

#[derive(Serialize, Deserialize)]
struct StoredView {
    x: String,
    y: String,
    zoom: f64,
}

impl StoredView {
    fn of(camera: &Camera) -> Self {
        let centre = camera.cell_at([0.0; 2]);
        Self {
            x: centre.x.to_string(),
            y: centre.y.to_string(),
            zoom: camera.zoom(),
        }
    }

    fn restore(self) -> Option<Camera> {
        let centre = Point::new(
            self.x.parse::<BigInt>().ok()?,
            self.y.parse::<BigInt>().ok()?,
        );
        centre.is_in_reach().then(|| Camera::at(centre, self.zoom))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredSnapshot {
    generation: String,
    rule: String,
    rule_file: Option<usize>,
    cells: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredPatch {
    cleared: Option<usize>,
    added: StoredSnapshot,
}

/// A record of what a recovery file already holds, so that only changes need be appended.
#[derive(Default)]
pub(super) struct Journal {
    patterns_written: usize,
    /// The seed and the generation on screen as last written, each with its pattern's number.
    snapshots: Vec<(Snapshot, usize)>,
    patches: Vec<(Arc<Patch>, StoredPatch)>,
    /// The rules whose files have been written, in order.
    rule_files: Vec<Rule>,
    lines: Vec<u8>,
}

impl Journal {
    /// Returns the bytes to append to bring the file up to date. The first call returns a whole
    /// file.
    pub(super) fn lines_for(&mut self, work: &Work) -> io::Result<Vec<u8>> {
        if self.snapshots.is_empty() {
            self.lines = format!("{{\"version\":{VERSION}}}\n").into_bytes();
        }
        let superseded = self.snapshots.len();
        let seed = self.snapshot(&work.facts.seed)?;
        let now = self.snapshot(&work.now)?;
        self.snapshots.drain(..superseded);
        let patches = self.patches(&work.facts.patches)?;
        let mut stored = StoredWork {
            name: work.about.name.clone(),
            author: work.about.author.clone(),
            comments: work.about.comments.clone(),
            file: None,
            fingerprint: None,
            pasted_text: None,
            seed,
            now,
            patches,
            view: work.camera.as_ref().map(StoredView::of),
            origins: work
                .about
                .origins
                .as_ref()
                .map(|origins| store_points([&origins.view, &origins.paste])),
            typed_grid: (work.typed_grid.as_ref())
                .map(|grid| store_points([grid.top_left(), grid.bottom_right()])),
        };
        match &work.source {
            // JSON cannot hold a path that is not Unicode.
            Some(Source::File(path, fingerprint)) if path.to_str().is_some() => {
                stored.file = Some(path.clone());
                stored.fingerprint = *fingerprint;
            }
            Some(Source::Text(text)) => stored.pasted_text = Some(text.to_string()),
            Some(Source::File(..)) | None => {}
        }
        self.push(&Line::Work(Box::new(stored)))?;
        Ok(std::mem::take(&mut self.lines))
    }

    /// Writes a snapshot's cells. They are written as a change to the most similar snapshot already
    /// in the file, if that saves half or more.
    fn snapshot(&mut self, snapshot: &Snapshot) -> io::Result<StoredSnapshot> {
        let (pattern, rule) = (snapshot.pattern(), snapshot.rule());
        let nearest = self
            .snapshots
            .iter()
            .map(|(known, number)| (pattern.bytes_beyond(known.pattern()), known, *number))
            .min_by_key(|(bytes, ..)| *bytes);
        let cells = match nearest {
            Some((_, known, number)) if known.pattern().is_same(pattern) => number,
            Some((bytes, known, number)) if bytes < pattern.bytes_beyond(&Pattern::new()) / 2 => {
                let change = Patch::between(known, snapshot);
                let base = change.cleared.as_ref().map(|cleared| (number, cleared));
                self.cells(base, &change.added, rule)?
            }
            _ => self.cells(None, pattern, rule)?,
        };
        self.snapshots.push((snapshot.clone(), cells));
        Ok(StoredSnapshot {
            generation: snapshot.generation().to_string(),
            rule: rule.to_string(),
            rule_file: self.rule_file(rule)?,
            cells,
        })
    }

    fn patches(&mut self, patches: &[Arc<Patch>]) -> io::Result<Vec<StoredPatch>> {
        let pairs = self.patches.iter().zip(patches);
        let known = pairs
            .take_while(|((written, _), patch)| Arc::ptr_eq(written, patch))
            .count();
        self.patches.truncate(known);
        for patch in &patches[known..] {
            let cleared = match &patch.cleared {
                Some(cleared) => Some(self.cells(None, cleared, &Rule::default())?),
                None => None,
            };
            let added = StoredSnapshot {
                generation: patch.generation.to_string(),
                rule: patch.rule.to_string(),
                rule_file: self.rule_file(&patch.rule)?,
                cells: self.cells(None, &patch.added, &patch.rule)?,
            };
            self.patches
                .push((patch.clone(), StoredPatch { cleared, added }));
        }
        let stored = self.patches.iter().map(|(_, stored)| stored.clone());
        Ok(stored.collect())
    }

    /// Returns the number of the rule's file, if it has one.
    fn rule_file(&mut self, rule: &Rule) -> io::Result<Option<usize>> {
        let Some(text) = rule.source() else {
            return Ok(None);
        };
        if !self.rule_files.contains(rule) {
            self.push(&Line::RuleFile(text.to_owned()))?;
            self.rule_files.push(rule.clone());
        }
        Ok(self.rule_files.iter().position(|known| known == rule))
    }

    /// Writes a pattern and returns its number. `base` is the number of an earlier pattern to start
    /// from, with the cells to clear from it.
    fn cells(
        &mut self,
        base: Option<(usize, &Pattern)>,
        added: &Pattern,
        rule: &Rule,
    ) -> io::Result<usize> {
        let cleared = match base {
            Some((_, cleared)) => macrocell(cleared, 2)?,
            None => String::new(),
        };
        self.push(&Line::Cells(StoredCells {
            base: base.map(|(number, _)| number),
            cleared,
            added: macrocell(added, rule.states())?,
        }))?;
        self.patterns_written += 1;
        Ok(self.patterns_written - 1)
    }

    fn push(&mut self, line: &Line) -> io::Result<()> {
        serde_json::to_writer(&mut self.lines, line)?;
        self.lines.push(b'\n');
        Ok(())
    }
}

fn macrocell(pattern: &Pattern, states: u16) -> io::Result<String> {
    if pattern.is_empty() {
        return Ok(String::new());
    }
    // Two states take far less text.
    let rule = match states {
        2 => Rule::default(),
        _ => ANY_STATES.parse().map_err(io::Error::other)?,
    };
    let mut seed = Seed::new(Snapshot::new(pattern.clone(), rule));
    seed.style = seed.style.converted(Format::Macrocell);
    String::from_utf8(seed.write().map_err(io::Error::other)?.bytes).map_err(io::Error::other)
}

/// The patterns and rule files that have been read from a journal so far.
#[derive(Default)]
struct Contents {
    patterns: Vec<Pattern>,
    rule_files: Vec<RuleFile>,
    /// The rules already parsed, by name and file number. A rule file is slow to parse, and many
    /// patches may name it.
    rules: HashMap<(String, Option<usize>), Rule>,
}

/// Reads a journal. Returns `None` if it is damaged.
pub(super) fn read(bytes: &[u8]) -> Option<Work> {
    let mut contents = Contents::default();
    let mut latest = None;
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').skip(1);
    while let Some(line) = lines.next() {
        match serde_json::from_slice(line) {
            Ok(Line::Cells(cells)) => contents.patterns.push(cells.restore(&contents.patterns)?),
            Ok(Line::RuleFile(text)) => contents.rule_files.push(RuleFile::from_text(&text).ok()?),
            Ok(Line::Work(work)) => latest = Some(work),
            Err(_) if lines.next().is_none() => break,
            Err(_) => return None,
        }
    }
    latest?.restore(&mut contents)
}

impl Contents {
    fn rule(&mut self, name: &str, file: Option<usize>) -> Option<Rule> {
        let key = (name.to_owned(), file);
        if !self.rules.contains_key(&key) {
            let files = match file {
                Some(number) => vec![self.rule_files.get(number)?.clone()],
                None => Vec::new(),
            };
            let rule = RuleSet::default().with_files(files).parse_or_missing(name);
            self.rules.insert(key.clone(), rule.ok()?);
        }
        self.rules.get(&key).cloned()
    }
}

impl StoredCells {
    fn restore(&self, earlier: &[Pattern]) -> Option<Pattern> {
        let pattern = |text: &str| {
            if text.is_empty() {
                return Some(Pattern::new());
            }
            let reading = Seed::read(text.as_bytes()).ok()?;
            Some(reading.seed.snapshot.pattern().clone())
        };
        let added = pattern(&self.added)?;
        let Some(base) = self.base else {
            return Some(added);
        };
        let cleared = pattern(&self.cleared)?;
        Some(earlier.get(base)?.without(&cleared).union(&added))
    }
}

impl StoredSnapshot {
    fn restore(&self, contents: &mut Contents) -> Option<Snapshot> {
        let generation: BigInt = self.generation.parse().ok()?;
        let pattern = contents.patterns.get(self.cells)?.clone();
        let rule = contents.rule(&self.rule, self.rule_file)?;
        Some(Snapshot::new(pattern, rule).with_generation(generation))
    }
}

impl StoredWork {
    fn restore(self, contents: &mut Contents) -> Option<Work> {
        let mut facts = Facts::from(self.seed.restore(contents)?);
        for stored in &self.patches {
            let mut patch = Patch::replacing(&stored.added.restore(contents)?);
            if let Some(cleared) = stored.cleared {
                patch.cleared = Some(contents.patterns.get(cleared)?.clone());
            }
            facts.patches.push(Arc::new(patch));
        }
        let now = self.now.restore(contents)?;
        let mut about = About::default();
        about.name = self.name;
        about.author = self.author;
        about.comments = self.comments;
        if let Some(origins) = self.origins {
            let [view, paste] = restore_points(origins)?;
            about.origins = Some(Origins { view, paste });
        }
        let source = match (self.file, self.pasted_text) {
            (Some(path), _) => Some(Source::File(path, self.fingerprint)),
            (None, text) => text.map(|text| Source::Text(text.into())),
        };
        Some(Work {
            facts,
            now,
            about,
            source,
            camera: self.view.and_then(StoredView::restore),
            typed_grid: (self.typed_grid.and_then(restore_points))
                .map(|[first, last]| Rect::spanning(&first, &last)),
        })
    }
}
