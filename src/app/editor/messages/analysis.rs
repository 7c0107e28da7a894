//! The questions that analyses are asked, and their answers.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use petri::internal::{Comparison, Variations};
use petri::{BigInt, Census, Pattern, Seed, Snapshot};

use crate::app::editor::Thumbnail;
use crate::findings::Fact;
use crate::grading::Grade;

/// What is known beyond an identity, in words.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub summary: String,
    pub facts: Vec<Fact>,
}

/// A census, in words.
#[derive(Clone, Debug)]
pub struct Counted {
    pub census: Census,
    /// One for each line.
    pub names: Vec<Option<&'static str>>,
    /// If the pattern never settles, its name where it has one, and what it is.
    pub source: Option<(Option<&'static str>, String)>,
}

/// What is compared with the board.
#[derive(Clone, Debug)]
pub enum Candidate {
    File(PathBuf),
    Clipboard,
    /// What the clipboard held.
    Text(Arc<str>),
    /// With its title.
    Tab(String, Box<Seed>),
}

/// What answers are held against: they should be `seed` after so many generations.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub seed: Seed,
    pub generations: BigInt,
}

#[derive(Clone, Debug)]
pub struct CompareJob {
    pub candidate: Candidate,
    pub exercise: Exercise,
}

#[derive(Clone, Debug)]
pub struct GradeJob {
    pub folder: PathBuf,
    /// The tab's own file is no answer, even where it lies in the folder.
    pub own_file: Option<PathBuf>,
    pub exercise: Exercise,
}

/// The results of marking a folder. `marks` has one for each of `files`.
#[derive(Debug)]
pub struct GradeSheet {
    pub files: Vec<PathBuf>,
    pub grades: Vec<Grade>,
}

impl GradeSheet {
    /// The generation that more than half of the answers say they are, if there is one.
    pub fn claimed_by_most(&self) -> Option<&BigInt> {
        let mut claims: Vec<&BigInt> = self
            .grades
            .iter()
            .flat_map(|grade| &grade.claimed)
            .collect();
        claims.sort();
        let commonest = claims
            .chunk_by(|a, b| a == b)
            .max_by_key(|alike| alike.len())?;
        (2 * commonest.len() > self.grades.len()).then_some(commonest[0])
    }
}

#[derive(Clone, Debug)]
pub enum GradeEvent {
    Begin(PathBuf),
    SetGeneration(BigInt),
    /// Goes to the generation that is marked, and compares this answer with it.
    Show(PathBuf),
    Close,
}

#[derive(Clone, Debug)]
pub struct Compared {
    /// As it is to be compared from now on.
    pub candidate: Candidate,
    pub name: String,
    pub comparison: Comparison,
    /// The generation that the answer says it is, if it says.
    pub claimed: Option<BigInt>,
    pub notes: Vec<String>,
}

/// What a search was for, and what it found.
#[derive(Clone, Debug)]
pub struct Fits {
    pub scene: Snapshot,
    /// The floating cells, wherever they were.
    pub piece: Pattern,
    pub places: Vec<Pattern>,
}

/// How far a spaceship is varied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reach {
    Near,
    #[default]
    Wide,
    Far,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Near, Self::Wide, Self::Far];

    /// The lanes and the delays.
    pub fn ranges(self) -> [RangeInclusive<i64>; 2] {
        match self {
            Self::Near => [-4..=4, -8..=8],
            Self::Wide => [-12..=12, -24..=24],
            Self::Far => [-24..=24, -96..=96],
        }
    }
}

/// The outcomes, ready to be shown.
#[derive(Debug)]
pub struct VariantGallery {
    pub variations: Variations,
    pub ship_name: String,
    /// One for each outcome.
    pub cards: Vec<Card>,
}

#[derive(Debug)]
pub struct Card {
    pub title: String,
    /// Of each kind of object that is made.
    pub names: Vec<String>,
    /// All that is made, in words.
    pub description: String,
    pub picture: Thumbnail,
}
