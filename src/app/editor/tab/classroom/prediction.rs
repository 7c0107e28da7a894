//! In "Predict the next generation", the user clicks the cells that will be alive, and is then told
//! which are wrong.

use petri::internal::Comparison;
use petri::{Control, Options, Pattern, Point, Rect, Snapshot, Universe};

/// The longest side of a pattern that can be predicted. Nobody works out more than this by hand.
const MAX_SIDE: u32 = 64;

pub struct Prediction {
    now: Snapshot,
    next: Pattern,
    guess: Pattern,
    /// While the button is down, whether it adds cells to the guess or takes them away.
    is_adding: Option<bool>,
    is_graded: bool,
}

impl Prediction {
    /// Starts a prediction, or returns `None` if the pattern is empty or too large.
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
            is_graded: false,
        })
    }

    /// Returns the generation from which the user predicts.
    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// Returns the cells that the user expects to be alive.
    pub fn guess(&self) -> &Pattern {
        &self.guess
    }

    /// Returns how the guess differs from the truth, once the user has asked for it to be graded.
    pub fn graded(&self) -> Option<Comparison> {
        self.is_graded
            .then(|| Comparison::between(&self.next, &self.guess))
    }

    pub fn is_right(&self) -> bool {
        self.graded()
            .is_some_and(|comparison| comparison.is_right())
    }

    pub fn grade(&mut self) {
        self.is_graded = true;
    }

    pub fn press(&mut self, cell: &Point) {
        self.is_adding = Some(self.guess.state(cell) == 0);
        self.drag(cell);
    }

    /// Adds a cell to the guess or removes it, as the press decided. A graded guess stays graded,
    /// so its signs go one by one as it is put right.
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
