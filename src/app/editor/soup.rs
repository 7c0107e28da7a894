//! Random fills that a seed reproduces.

use petri::{Pattern, Rect, Symmetry};

use super::edit::turned_in_place;
use super::{Edit, Editor};

/// The largest side of a fill of the view.
const VIEW_SIDE: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    pub percent: u8,
    pub symmetry: SoupSymmetry,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoupSymmetry {
    None,
    Mirror,
    TwoMirrors,
    HalfTurn,
    QuarterTurn,
}

impl SoupSymmetry {
    pub const NAMED: [(Self, &str); 5] = [
        (Self::None, "None"),
        (Self::Mirror, "Mirror"),
        (Self::TwoMirrors, "Two mirrors"),
        (Self::HalfTurn, "Half turn"),
        (Self::QuarterTurn, "Quarter turn"),
    ];
}

impl Soup {
    pub fn pattern(&self, rect: &Rect) -> Option<Pattern> {
        let (mut width, mut height) = (rect.width(), rect.height());
        if self.symmetry == SoupSymmetry::QuarterTurn {
            width = width.min(height);
            height = width.clone();
        }
        let whole = Rect::sized(rect.top_left().clone(), width.clone(), height.clone())?;
        let half = |side: &petri::BigInt| (side + 1) / 2;
        let (part, images): (_, &[Symmetry]) = match self.symmetry {
            SoupSymmetry::None => ((width, height), &[]),
            SoupSymmetry::Mirror => ((half(&width), height), &[Symmetry::FLIP_X]),
            SoupSymmetry::TwoMirrors => (
                (half(&width), half(&height)),
                &[Symmetry::FLIP_X, Symmetry::FLIP_Y],
            ),
            SoupSymmetry::HalfTurn => ((width, half(&height)), &[Symmetry::HALF_TURN]),
            SoupSymmetry::QuarterTurn => (
                (half(&width), half(&height)),
                &[Symmetry::CLOCKWISE, Symmetry::HALF_TURN],
            ),
        };
        let noise = Pattern::random(
            &Rect::sized(rect.top_left().clone(), part.0, part.1)?,
            f64::from(self.percent) / 100.0,
            self.seed,
        )?;
        Some(images.iter().fold(noise, |cells, &symmetry| {
            cells.union(&turned_in_place(&cells, &whole, symmetry))
        }))
    }

    /// The same settings with an unrelated seed that is short enough to write down.
    pub fn reseeded(self) -> Self {
        Self {
            seed: fastrand::Rng::with_seed(self.seed).u64(..1_000_000_000),
            ..self
        }
    }
}

impl Editor {
    /// What a fill covers, and its name: the selection, or else the board, or else the view.
    pub fn fill_region(&self) -> (Rect, &'static str) {
        let board = self.document.now().rule().board().filter(|board| {
            (1..=VIEW_SIDE).contains(&board.width()) && (1..=VIEW_SIDE).contains(&board.height())
        });
        let view = || {
            let seen = self
                .view
                .camera
                .visible(self.view.size.map(|side| side * 0.8));
            seen.intersection(&Rect::spanning(&seen.centre(), &seen.centre()).grown(VIEW_SIDE / 2))
                .unwrap_or(seen)
        };
        let selection = self.document.active_rect().map(|rect| (rect, "selection"));
        selection
            .or(board.map(|board| (board.rect(), "board")))
            .unwrap_or_else(|| (view(), "view"))
    }

    pub(super) fn fill(&mut self, soup: Soup) {
        let (rect, name) = self.fill_region();
        self.soup = soup.reseeded();
        self.inform(format!(
            "Random fill of the {name}: {}x{} at {}%, seed {}.",
            rect.width(),
            rect.height(),
            soup.percent,
            soup.seed
        ));
        self.edit(Edit::Fill(rect, soup));
    }
}
