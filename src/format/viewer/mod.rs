//! This module reads and rewrites the commands for LifeViewer that forum posts keep in their
//! comments, between `[[` and `]]`.
//!
//! The comments are the only place where labels and the other commands are kept. A [`Post`] is what
//! they say, and a change to a label replaces only that label's words. So the commands that Petri
//! does not know stay as their author wrote them, and whatever keeps comments keeps labels too.
//!
//! `words` splits the text, `parse` reads the commands, and `rewrite` changes them.

mod label;
mod number;
mod parse;
mod paste;
mod rewrite;
mod words;

use std::ops::Range;

use super::draft::DataBox;
use super::{About, Origins, Reading};
use crate::geometry::Point;
pub use label::{Label, LabelStyle};
use number::Coordinate;
pub use paste::{Paste, PasteError, PastePlan};

/// What the commands in a pattern's comments say. Generations count from the pattern's start.
#[derive(Clone, Debug, Default)]
pub struct Post {
    /// The labels, in the order in which they are written.
    pub labels: Vec<Label>,
    /// The view and the pace with which the pattern opens.
    pub opening: Opening,
    pastes: Vec<paste::Written>,
    /// The first word that keeps the pastes from being carried out.
    obstacle: Option<String>,
    /// The commands that change cells, each named once.
    changing: Vec<&'static str>,
    places: Places,
}

/// The view and the pace that a post asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    /// The x and y of the middle of the view, each as a cell and a fraction of a cell beyond it.
    pub centre: [Option<(num_bigint::BigInt, f64)>; 2],
    /// The side of a cell in pixels.
    pub scale: Option<f64>,
    /// The steps in a second.
    pub rate: Option<f64>,
    /// The generations in a step.
    pub step: Option<u64>,
    /// The generation at which play pauses.
    pub stop: Option<u64>,
    /// The cells by which the view moves in each generation.
    pub track: Option<[f64; 2]>,
}

/// The places of the words that may have to be rewritten.
#[derive(Clone, Debug, Default)]
struct Places {
    labels: Vec<LabelPlace>,
    /// The numbers of every X and of every Y.
    view: [Vec<Placed>; 2],
    pastes: Vec<[Placed; 2]>,
    /// The commands that set the opening view or the pace.
    opening: Vec<Range<usize>>,
    /// The commands that describe pastes.
    pasting: Vec<Range<usize>>,
    /// Each STOP with its generation.
    stops: Vec<(Range<usize>, u64)>,
    /// Each LABELT with its three numbers.
    times: Vec<(Range<usize>, [u64; 3])>,
    /// Where the first block opens, if a line that is added at the end would be affected by the
    /// commands above it.
    first_block: Option<usize>,
}

/// A coordinate and its place in the text. The place is empty if the number was left out.
type Placed = (Range<usize>, Coordinate);

#[derive(Clone, Debug)]
struct LabelPlace {
    whole: Range<usize>,
    position: [Placed; 2],
    text: Range<usize>,
}

impl Post {
    /// The start of the note that names the commands which change cells.
    pub const NOTE: &str =
        "some LifeViewer commands in the comments change cells, and were not obeyed: ";

    /// Reads the commands in a pattern's name, author and comments.
    pub fn of(about: &About) -> Self {
        let texts = [&about.name, &about.author, &about.comments];
        if !texts.iter().any(|text| text.contains("[[")) {
            return Self::default();
        }
        let origins = about.origins.clone().unwrap_or_default();
        parse::parse(&words::joined(about), &origins)
    }

    /// Names the commands that would have changed the cells, if there are any.
    pub fn note(&self) -> Option<String> {
        (!self.changing.is_empty()).then(|| format!("{}{}", Self::NOTE, self.changing.join(", ")))
    }

    /// Returns whether there is a PASTE to carry out.
    pub fn has_pastes(&self) -> bool {
        self.changing.contains(&"PASTE")
    }

    /// Returns whether any command is measured from the [`Origins`].
    fn needs_origins(&self) -> bool {
        !self.places.pastes.is_empty() || self.places.view.iter().any(|axis| !axis.is_empty())
    }
}

/// Makes the commands of a pattern that was put at `offset` mean the cells that their author meant,
/// and notes those that would change cells.
pub(super) fn settle(reading: &mut Reading, data: Option<DataBox>, offset: &Point) {
    let seed = &mut reading.seed;
    let post = Post::of(&seed.about);
    reading.notes.extend(post.note());
    seed.about.origins = post.needs_origins().then(|| match &data {
        Some(data) => Origins::for_size(&data.size, data.has_board),
        None => Origins::of(&seed.snapshot),
    });
    if let Some(data) = data.filter(|data| data.corner != *offset) {
        seed.about.move_commands(&(offset - &data.corner));
    }
}
