//! Works out which gliders a rule has, and finds them among cells.
//!
//! A glider here is any ship of at most 3x3 cells that moves one cell diagonally in a *cycle* of
//! four generations, and stays within a *frame* of 4x4 cells while it does. They are found by
//! running the rule.

use std::num::NonZeroU16;

use crate::engine::kernel::{Kernel, Square, Stride};
use crate::pattern::set_bits;

/// The number of generations in a cycle.
pub(super) const CYCLE: u64 = 4;
/// The side of a frame.
pub(super) const FRAME: i64 = 4;

/// One of the four diagonals. Bit 0 is set for west, and bit 1 for north.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Heading(u8);

impl Heading {
    pub(super) const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Returns the move in one cycle.
    pub(super) fn velocity(self) -> (i64, i64) {
        (1 - 2 * i64::from(self.0 & 1), 1 - i64::from(self.0 & 2))
    }

    /// Returns where the 3x3 cells lie in the frame as a cycle begins.
    fn inset(self) -> (usize, usize) {
        (self.index() & 1, self.index() >> 1)
    }
}

/// The path of a frame: its top-left cell is at `x`, `y` in cycle 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Course {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) heading: Heading,
}

impl Course {
    pub(super) fn at(self, cycle: i64) -> (i64, i64) {
        let (dx, dy) = self.heading.velocity();
        (self.x + dx * cycle, self.y + dy * cycle)
    }
}

/// The 3x3 cells with which a glider begins each cycle, three bits to a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(NonZeroU16);

impl Shape {
    pub(super) const FIRST: Self = Self(NonZeroU16::MIN);
}

/// The cells of a frame, four bits to a row.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Sprite(u16);

impl Sprite {
    pub(super) fn row(self, y: i64) -> u64 {
        u64::from(self.0) >> (FRAME * y) & 0b1111
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Glider {
    pub(super) course: Course,
    pub(super) shape: Shape,
}

/// A glider that was found in a square of cells, with the top-left cell of its frame.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) column: u8,
    pub(super) row: u8,
    shape: Shape,
}

#[derive(Clone, Copy)]
struct Flight {
    heading: Heading,
    phases: [Sprite; CYCLE as usize],
}

/// How each of the 512 shapes flies under one rule, if it does.
pub(super) struct Flights(Vec<Option<Flight>>);

impl Flights {
    /// Runs every shape for a cycle. The kernel's rule must have two states, and must not
    /// alternate.
    pub(super) fn of(kernel: &Kernel) -> Self {
        let mut scratch = kernel.scratch();
        let mut flights = Vec::new();
        for shape in 0..512 {
            let mut history = [drawn(shape, START, START); CYCLE as usize + 1];
            for generation in 1..history.len() {
                history[generation] = history[generation - 1];
                let square = &mut history[generation..=generation];
                kernel.advance_any(square, Stride::ONE, None, &mut scratch);
            }
            flights.push(flight(shape, &history));
        }
        Self(flights)
    }

    fn flight(&self, shape: Shape) -> Flight {
        self.0[usize::from(shape.0.get())].expect("only shapes that fly are sighted")
    }

    pub(super) fn sprite(&self, shape: Shape, generation: u64) -> Sprite {
        self.flight(shape).phases[(generation % CYCLE) as usize]
    }

    /// Returns the glider that was seen in that cycle in the square with that corner.
    pub(super) fn glider(&self, seen: Sighting, (left, top): (i64, i64), cycle: i64) -> Glider {
        let heading = self.flight(seen.shape).heading;
        let (x, y) = (left + i64::from(seen.column), top + i64::from(seen.row));
        let (x, y) = Course { x, y, heading }.at(-cycle);
        Glider {
            course: Course { x, y, heading },
            shape: seen.shape,
        }
    }

    /// Takes every glider that has two blank cells all round it out of the rows.
    pub(super) fn take_from(&self, square: &mut [u64], mut found: impl FnMut(Sighting)) {
        const CLEAR_OF_EDGES: u64 = (1 << 60) - (1 << 2);
        let any_of_three = |row: u64| row | row >> 1 | row >> 2;
        for y in 2..square.len() - 4 {
            if square[y] == 0 {
                continue;
            }
            let within = square[y] | square[y + 1] | square[y + 2];
            let beyond = square[y - 2] | square[y - 1] | square[y + 3] | square[y + 4];
            let all = within | beyond;
            let crowded = any_of_three(beyond) | all << 2 | all << 1 | all >> 3 | all >> 4;
            for x in set_bits(any_of_three(square[y]) & within & !crowded & CLEAR_OF_EDGES) {
                let rows = &mut square[y..y + 3];
                if let Some(cells) = NonZeroU16::new(packed(rows, x, 3))
                    && let Some(Flight { heading, .. }) = self.0[usize::from(cells.get())]
                {
                    rows.iter_mut().for_each(|row| *row &= !(0b111 << x));
                    let (inset_x, inset_y) = heading.inset();
                    found(Sighting {
                        column: (x - inset_x) as u8,
                        row: (y - inset_y) as u8,
                        shape: Shape(cells),
                    });
                }
            }
        }
    }
}

/// Packs `width` cells of each row from column `left` on, with the first row in the lowest bits.
fn packed(rows: &[u64], left: usize, width: usize) -> u16 {
    let cut = |row: &u64| (row >> left) as u16 & ((1 << width) - 1);
    (rows.iter().rev()).fold(0, |bits, row| bits << width | cut(row))
}

/// The column and row at which a shape is tried.
const START: usize = 30;

fn drawn(shape: u64, left: usize, top: usize) -> Square {
    let mut square = Square::BLANK;
    for y in 0..3 {
        square.0[top + y] = (shape >> (3 * y) & 0b111) << left;
    }
    square
}

fn flight(shape: u64, history: &[Square; CYCLE as usize + 1]) -> Option<Flight> {
    let [phases @ .., last] = history;
    let heading = Heading::ALL.into_iter().find(|heading| {
        let (dx, dy) = heading.velocity();
        let moved = |by: i64| START.strict_add_signed(by as isize);
        shape != 0 && *last == drawn(shape, moved(dx), moved(dy))
    })?;
    let (left, top) = (START - heading.inset().0, START - heading.inset().1);
    let sprites = phases.map(|phase| Sprite(packed(&phase.0[top..top + 4], left, 4)));
    let population = |square: &Square| square.0.iter().map(|row| row.count_ones()).sum::<u32>();
    let stays_in_frame = (phases.iter().zip(sprites))
        .all(|(phase, sprite)| population(phase) == sprite.0.count_ones());
    stays_in_frame.then_some(Flight {
        heading,
        phases: sprites,
    })
}
