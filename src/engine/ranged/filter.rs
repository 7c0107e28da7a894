//! Counts a wide neighbourhood in a few look-ups.
//!
//! A count is a weighted sum over the cells around. Replace the cells by their running sums along
//! some direction, and the weights by their differences along it, and every count stays the same.
//! But a solid shape has differences only at its outline, and after a second direction only at its
//! corners:
//!
//! ```text
//!    weights      differences down     and then across
//!                    - - -               + . . -
//!    1 1 1           . . .               . . . .
//!    1 1 1           . . .               . . . .
//!    1 1 1           + + +               - . . +
//! ```
//!
//! So a square costs four *taps* at any range, a diamond or hexagon a few more, and a circle its
//! outline. Sums may overflow freely: the overflows cancel, as long as the count itself fits.

use crate::rule::RangedRule;

pub(super) type Direction = (i64, i64);

const ACROSS: Direction = (1, 0);
const DOWN: Direction = (0, 1);
const FALLING: Direction = (1, 1);
const RISING: Direction = (-1, 1);

/// Each of these suits some neighbourhood. All are tried, and the cheapest is kept. A sum across
/// comes first, since it is slow except on cells that are still blank.
const PLANS: [&[Direction]; 8] = [
    &[],
    &[DOWN],
    &[ACROSS, DOWN],
    &[FALLING, RISING],
    &[ACROSS, DOWN, FALLING],
    &[ACROSS, DOWN, FALLING, RISING],
    &[ACROSS, ACROSS, DOWN, DOWN],
    &[(0, 2), (2, 0)],
];

/// No plan moves a tap further than this beyond the neighbourhood.
pub(super) const SPILL: i64 = 3;

#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub(super) dx: i64,
    pub(super) dy: i64,
    pub(super) weight: i32,
}

pub(super) struct Filter {
    /// The directions of the running sums.
    pub(super) directions: &'static [Direction],
    /// The taps for even cells and, if they differ, for odd ones.
    pub(super) taps: Vec<Vec<Tap>>,
}

impl Filter {
    /// Finds the cheapest filter for a rule. `lanes` is how many counts fit in a vector, which a
    /// sum along a row cannot use.
    pub(super) fn new(rule: &RangedRule, lanes: usize) -> Self {
        let parities = &[false, true][..1 + usize::from(rule.is_triangular())];
        let weights: Vec<Weights> = parities.iter().map(|&odd| Weights::of(rule, odd)).collect();
        let cost = |directions: &&[Direction]| {
            let sums = directions
                .iter()
                .map(|&(_, dy)| if dy == 0 { 2 * lanes } else { 3 });
            let taps = weights
                .iter()
                .map(|it| it.differenced(directions).taps().count());
            sums.chain(taps).sum::<usize>()
        };
        let directions = PLANS.into_iter().min_by_key(cost).unwrap_or_default();
        let taps = |weights: &Weights| weights.differenced(directions).taps().collect();
        Self {
            directions,
            taps: weights.iter().map(taps).collect(),
        }
    }
}

/// A weight for each offset, row by row.
#[derive(Clone)]
struct Weights {
    values: Vec<i32>,
    /// The offsets go this far each way.
    across: i64,
    down: i64,
}

impl Weights {
    fn of(rule: &RangedRule, odd_cell: bool) -> Self {
        // With room to spare, a difference never wraps into another row.
        let room = SPILL + 1;
        let (across, down) = (rule.reach().0 + room, rule.reach().1 + room);
        let mut values = vec![0; ((2 * across + 1) * (2 * down + 1)) as usize];
        for (dx, dy) in rule.offsets() {
            values[((dy + down) * (2 * across + 1) + dx + across) as usize] =
                rule.weight(dx, dy, odd_cell);
        }
        Self {
            values,
            across,
            down,
        }
    }

    fn differenced(&self, directions: &[Direction]) -> Self {
        let mut weights = self.clone();
        for (dx, dy) in directions {
            let ahead = (dy * (2 * self.across + 1) + dx) as usize;
            for at in 0..weights.values.len() - ahead {
                weights.values[at] -= weights.values[at + ahead];
            }
        }
        weights
    }

    fn taps(&self) -> impl Iterator<Item = Tap> {
        let width = 2 * self.across + 1;
        let places = (0..).zip(&self.values).filter(|(_, weight)| **weight != 0);
        places.map(move |(at, &weight): (i64, _)| Tap {
            dx: at % width - self.across,
            dy: at / width - self.down,
            weight,
        })
    }
}
