//! "Predict the next generation": the user marks cells, and is told at once which are wrong.

use petri::internal::Comparison;
use petri::{Control, Options, Pattern, Point, Rect, Snapshot, Universe};

/// Nobody works out more than this by hand.
const MAX_SIDE: u32 = 64;

pub struct Prediction {
    now: Snapshot,
    next: Pattern,
    guess: Pattern,
    /// While the button is down, whether it adds cells to the guess or takes them away.
    is_adding: Option<bool>,
    is_marked: bool,
}

impl Prediction {
    /// `None` if the pattern is empty or too large.
    pub fn of(now: &Snapshot, options: Options) -> Option<Self> {
        let bounds = now.pattern().bounds()?;
        if bounds.width().max(bounds.height()) > MAX_SIDE.into() {
            return None;
        }
        let mut universe = Universe::with_options(now.clone(), options);
        universe.advance(&1.into(), &Control::new()).ok()?;
        Some(Self {
            now: now.clone(),
            next: universe.snapshot().pattern().clone(),
            guess: Pattern::new(),
            is_adding: None,
            is_marked: false,
        })
    }

    /// The generation that is predicted from.
    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// The cells that the user expects to be alive.
    pub fn guess(&self) -> &Pattern {
        &self.guess
    }

    /// How the guess differs from the truth, once that has been asked for.
    pub fn graded(&self) -> Option<Comparison> {
        self.is_marked
            .then(|| Comparison::between(&self.next, &self.guess))
    }

    pub fn is_right(&self) -> bool {
        self.graded().is_some_and(|grades| grades.is_right())
    }

    pub fn grade(&mut self) {
        self.is_marked = true;
    }

    pub fn press(&mut self, cell: &Point) {
        self.is_adding = Some(self.guess.state(cell) == 0);
        self.drag(cell);
    }

    /// The marks stay, and go one by one as the guess is put right.
    pub fn drag(&mut self, cell: &Point) {
        let spot = self
            .now
            .with_pattern(Pattern::filled(&Rect::spanning(cell, cell), 1));
        match self.is_adding {
            Some(true) => self.guess = self.guess.union(spot.pattern()),
            Some(false) => self.guess = self.guess.without(spot.pattern()),
            None => {}
        }
    }

    pub fn let_go(&mut self) {
        self.is_adding = None;
    }
}
