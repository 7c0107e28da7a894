//! Ranged rules, known as Larger than Life, decide birth and survival by a count of the live cells
//! in a wide neighbourhood.
//!
//! `notation` reads and prints the rules, `shape` defines their neighbourhoods, and `spans` holds
//! the sets of counts.

mod notation;
mod shape;
mod spans;

use super::{Board, Edges, Neighbourhood, RuleError, State};
use shape::Shape;
pub(crate) use spans::Spans;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct RangedRule {
    /// The rule's notation, as it is printed.
    pub(super) name: String,
    range: i64,
    pub(crate) states: u16,
    counts_centre: bool,
    birth: Spans,
    survival: Spans,
    shape: Shape,
    /// What a neighbour in each state adds to a count. Without these weights, state 1 adds 1 and
    /// other states add nothing.
    state_weights: Option<Vec<u8>>,
    /// The greatest count of neighbours.
    size: u32,
}

impl RangedRule {
    /// Returns how far the neighbourhood reaches from its cell, across and down.
    pub(crate) fn reach(&self) -> (i64, i64) {
        self.shape.reach(self.range)
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.shape.is_triangular()
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        self.shape.neighbourhood()
    }

    /// Returns the weight of the neighbour at an offset within reach. `odd_cell` says that the
    /// centre cell's x + y is odd, which turns a triangular neighbourhood upside down.
    pub(crate) fn weight(&self, dx: i64, dy: i64, odd_cell: bool) -> i32 {
        let flips = odd_cell && self.is_triangular();
        let weight = self
            .shape
            .weight(self.range, dx, if flips { -dy } else { dy });
        let is_counted_centre = (dx, dy) == (0, 0) && self.counts_centre;
        weight + i32::from(is_counted_centre && !self.shape.lists_weights())
    }

    pub(crate) fn state_weight(&self, state: State) -> i32 {
        match &self.state_weights {
            Some(weights) => weights.get(usize::from(state)).map_or(0, |&it| it.into()),
            None => (state == 1).into(),
        }
    }

    pub(crate) fn has_state_weights(&self) -> bool {
        self.state_weights.is_some()
    }

    /// Returns every offset within reach, row by row.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (across, down) = self.reach();
        (-down..=down).flat_map(move |dy| (-across..=across).map(move |dx| (dx, dy)))
    }

    pub(super) fn has_b0(&self) -> bool {
        self.birth.contains(0)
    }

    pub(crate) fn alternates(&self) -> bool {
        self.has_b0() && !self.survival.contains(self.size.into())
    }

    /// Returns the counts for birth and for survival that apply to the grid as it is shown, in an
    /// odd or an even generation. Under B0 the grid is shown inverted whenever the endless
    /// background is alive.
    pub(crate) fn shown_spans(&self, odd_generation: bool) -> [Spans; 2] {
        let (birth, survival, size) = (&self.birth, &self.survival, self.size);
        match (self.has_b0(), self.alternates(), odd_generation) {
            (false, ..) => [birth.clone(), survival.clone()],
            (true, false, _) => [survival, birth].map(|it| it.mirrored(size).complement(size)),
            (true, true, false) => [birth, survival].map(|it| it.complement(size)),
            (true, true, true) => [survival, birth].map(|it| it.mirrored(size)),
        }
    }

    fn count(&self, state_at: impl Fn(i64, i64) -> State) -> i64 {
        let share = |(dx, dy)| match self.weight(dx, dy, false) {
            0 => 0,
            weight => i64::from(weight * self.state_weight(state_at(dx, dy))),
        };
        self.offsets().map(share).sum()
    }

    pub(super) fn next_state(
        &self,
        odd_generation: bool,
        state_at: impl Fn(i64, i64) -> State,
    ) -> State {
        let (state, count) = (state_at(0, 0), self.count(&state_at));
        let [birth, survival] = self.shown_spans(odd_generation);
        match state {
            0 => birth.contains(count).into(),
            1 if survival.contains(count) => 1,
            _ => ((u16::from(state) + 1) % self.states) as State,
        }
    }

    /// Reads the board that follows the rule's colon. Unlike under other rules, a side of 0 is not
    /// endless.
    pub(super) fn parse_board(&self, text: &str) -> Result<Option<Board>, RuleError> {
        const UNSUITABLE: RuleError = RuleError::Board(
            "Larger than Life runs on dead edges or a torus with no shift, as in :P90,60 or :T90,60",
        );
        let edges = match text.bytes().next() {
            None => return Ok(None),
            Some(b'P' | b'p') => Edges::Dead,
            Some(b'T' | b't') => Edges::Torus,
            Some(_) => return Err(UNSUITABLE),
        };
        let sides = &text[1..];
        let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
        let side = |text: &str| text.parse::<u64>().map_err(|_| UNSUITABLE);
        Board::new(side(width)?.max(1), side(height)?.max(1), edges).map(Some)
    }

    pub(super) fn nearest_board(&self, board: Board) -> Board {
        let least = 2 * self.reach().0 as u64;
        let edges = match board.edges() {
            Edges::Dead => Edges::Dead,
            _ => Edges::Torus,
        };
        Board::new(board.width().max(least), board.height().max(least), edges)
            .expect("a plain board of any allowed size can be joined")
    }
}
