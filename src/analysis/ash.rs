//! A pattern taken apart into objects that each repeat alone.

use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::object::Namer;
use super::separate::Separation;
use super::sparse::{Cell, Cycle, Place, extent, moved};
use super::{Object, Tally};
use crate::geometry::{Point, Rect, Symmetry};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::{Edges, Rule};

/// More cells than this are not taken apart.
const MAX_CELLS: u64 = 1 << 21;

struct Piece {
    /// Shared among the pieces that look alike, with the first cell at 0, 0.
    cycle: Rc<Cycle>,
    place: Place,
    /// It repeats only thanks to a board's edge, so its `cycle` is just the one phase.
    needs_board: bool,
}

pub(super) struct Ash {
    pieces: Vec<Piece>,
    /// What the pieces' places count from, and the generation of their first phases.
    origin: Point,
    generation: BigInt,
    period: u64,
}

impl Ash {
    /// `None` unless every part repeats within `period` generations. On a board, the whole must be
    /// known to repeat with that period.
    pub(super) fn of(
        snapshot: &Snapshot,
        period: u64,
        may_go_on: impl Fn() -> bool,
    ) -> Option<Self> {
        let (rule, plane_rule) = (snapshot.rule(), snapshot.rule().on(None));
        let mut origin = snapshot
            .pattern()
            .bounds()
            .map(|bounds| bounds.top_left().clone())
            .unwrap_or_default();
        if let Some(board) = rule.board() {
            origin.x = if board.width() == 0 {
                origin.x
            } else {
                board.corner().0.into()
            };
            origin.y = if board.height() == 0 {
                origin.y
            } else {
                board.corner().1.into()
            };
        }
        let cells = (snapshot.pattern().population() <= MAX_CELLS.into())
            .then(|| snapshot.pattern().cells(&origin))??;
        let mut separation = Separation::new(&cells, rule, snapshot.generation().bit(0));
        let mut known: FxHashMap<(Vec<Cell>, bool), Option<Rc<Cycle>>> = FxHashMap::default();
        // Most ash shows all that it does within a few generations, so start with a short look.
        let longest_look = if rule.board().is_some() {
            period.min(64)
        } else {
            period
        };
        let mut look = 4;
        loop {
            while separation.quiet_for < look {
                if separation.generations > 4 * longest_look + 16 || !may_go_on() {
                    return None;
                }
                separation.step();
            }
            let is_odd = separation.is_odd() && rule.alternates();
            let piece = |cells: Vec<Cell>| {
                let cells = unwrapped(cells, rule);
                let place = (cells[0].0, cells[0].1);
                let shape: Vec<Cell> = moved(&cells, (-place.0, -place.1)).collect();
                let cycle =
                    known
                        .entry((shape.clone(), is_odd))
                        .or_insert_with_key(|(shape, _)| {
                            Cycle::of(shape.clone(), &plane_rule, is_odd, period.max(60))
                                .map(Rc::new)
                        });
                let needs_board = cycle.is_none() && rule.board().is_some() && look >= longest_look;
                let stand_in = || {
                    needs_board.then(|| {
                        Rc::new(Cycle {
                            phases: vec![shape],
                            displacement: (0, 0),
                        })
                    })
                };
                Some(Piece {
                    cycle: cycle.clone().or_else(stand_in)?,
                    place,
                    needs_board,
                })
            };
            match separation
                .groups()
                .into_values()
                .map(piece)
                .collect::<Option<Vec<_>>>()
            {
                Some(pieces)
                    if look >= longest_look
                        || pieces
                            .iter()
                            .all(|piece| piece.cycle.period() as u64 <= look) =>
                {
                    return Some(Self {
                        pieces,
                        origin,
                        generation: snapshot.generation() + separation.generations,
                        period,
                    });
                }
                None if look >= longest_look => return None,
                _ => look = (look * 2).min(longest_look),
            }
        }
    }

    fn time_of(&self, generation: &BigInt) -> i64 {
        i64::try_from(generation - &self.generation).unwrap_or(0)
    }

    /// Whether the snapshot is just these objects, each run back or forth to its generation.
    pub(super) fn explains(&self, snapshot: &Snapshot) -> bool {
        let time = self.time_of(snapshot.generation());
        let cells = || self.pieces.iter().flat_map(|piece| piece.at(time));
        snapshot.pattern().population() == cells().count().into()
            && Pattern::from_cells(cells()).translated(&self.origin) == *snapshot.pattern()
    }

    pub(super) fn has_only_spaceships(&self) -> bool {
        self.pieces
            .iter()
            .all(|piece| piece.cycle.displacement != (0, 0))
    }

    pub(super) fn moves_as_one(&self) -> bool {
        self.pieces
            .windows(2)
            .all(|pair| Path::of(&pair[0]).velocity == Path::of(&pair[1]).velocity)
    }

    /// Generations until two objects may first meet, if any two ever may.
    pub(super) fn next_encounter(&self) -> Option<u64> {
        let paths: Vec<Path> = self.pieces.iter().map(Path::of).collect();
        let moving = paths.iter().filter(|path| path.velocity != [0.0; 2]);
        moving
            .flat_map(|ship| paths.iter().filter_map(|other| ship.meets(other)))
            .min()
    }

    pub(super) fn tallies(&self, snapshot: &Snapshot) -> Vec<Tally> {
        let (namer, time) = (
            Namer::new(snapshot.rule()),
            self.time_of(snapshot.generation()),
        );
        let mut kinds: FxHashMap<*const Cycle, usize> = FxHashMap::default();
        let mut tallies: Vec<(Vec<Cell>, Tally)> = Vec::new();
        for piece in &self.pieces {
            let kind = *kinds.entry(Rc::as_ptr(&piece.cycle)).or_insert_with(|| {
                let shape = piece.canonical_shape();
                tallies
                    .iter()
                    .position(|(known, _)| *known == shape)
                    .unwrap_or_else(|| {
                        tallies.push((
                            shape,
                            Tally {
                                object: piece.object(&namer, self.period),
                                places: Vec::new(),
                            },
                        ));
                        tallies.len() - 1
                    })
            });
            let (first, last) = extent(&piece.at(time).collect::<Vec<_>>());
            let place = Rect::spanning(&Point::new(first.0, first.1), &Point::new(last.0, last.1))
                .translated(&self.origin);
            tallies[kind]
                .1
                .places
                .push(onto_board(place, snapshot.rule()));
        }
        tallies.sort_by_cached_key(|(shape, tally)| {
            (
                std::cmp::Reverse(tally.places.len()),
                shape.len(),
                shape.clone(),
            )
        });
        tallies.into_iter().map(|(_, tally)| tally).collect()
    }
}

/// Puts together an object that lies across a torus's join.
fn unwrapped(mut cells: Vec<Cell>, rule: &Rule) -> Vec<Cell> {
    if let Some(board) = rule.board().filter(|board| board.edges() == Edges::Torus) {
        let (first, last) = extent(&cells);
        let joined = |at: i64, span: i64, side: u64| {
            if side != 0 && 2 * span > side as i64 && 2 * at < side as i64 {
                at + side as i64
            } else {
                at
            }
        };
        for (x, y, _) in &mut cells {
            (*x, *y) = (
                joined(*x, last.0 - first.0, board.width()),
                joined(*y, last.1 - first.1, board.height()),
            );
        }
        cells.sort_unstable();
    }
    cells
}

/// Brings back a place that was worked out as if the board went on.
fn onto_board(place: Rect, rule: &Rule) -> Rect {
    let corner = rule
        .board()
        .and_then(|board| board.resolve(place.top_left()));
    corner.map_or(place.clone(), |corner| {
        place.translated(&(&corner - place.top_left()))
    })
}

impl Piece {
    fn at(&self, time: i64) -> impl Iterator<Item = Cell> {
        self.cycle
            .at(time)
            .map(|(x, y, state)| (x + self.place.0, y + self.place.1, state))
    }

    /// The same for every phase and orientation, under any rule.
    fn canonical_shape(&self) -> Vec<Cell> {
        let turned = |phase: &Vec<Cell>, symmetry: Symmetry| {
            let mut cells: Vec<Cell> = phase
                .iter()
                .map(|&(x, y, state)| (symmetry.map(x, y), state))
                .map(|((x, y), state)| (x, y, state))
                .collect();
            cells.sort_unstable();
            moved(&cells, (-cells[0].0, -cells[0].1)).collect::<Vec<_>>()
        };
        self.cycle
            .phases
            .iter()
            .flat_map(|phase| Symmetry::ALL.map(|symmetry| turned(phase, symmetry)))
            .min()
            .unwrap_or_default()
    }

    fn object(&self, namer: &Namer, board_period: u64) -> Object {
        let pattern = Pattern::from_cells(self.cycle.at(0));
        if self.needs_board {
            return Object {
                period: board_period,
                displacement: (0, 0),
                apgcode: None,
                pattern,
            };
        }
        let code = self
            .cycle
            .phases
            .iter()
            .map(|phase| namer.best_code(phase))
            .min();
        namer.object(
            pattern,
            self.cycle.period() as u64,
            self.cycle.displacement,
            code,
        )
    }
}

/// A box that moves steadily and always holds an object and the cells next to it.
struct Path {
    first: [f64; 2],
    last: [f64; 2],
    velocity: [f64; 2],
}

impl Path {
    fn of(piece: &Piece) -> Self {
        let (first, last) = extent(piece.cycle.phases.iter().flatten());
        let [first, last, place, displacement] =
            [first, last, piece.place, piece.cycle.displacement].map(|(x, y)| [x as f64, y as f64]);
        Self {
            first: [0, 1].map(|axis| place[axis] + first[axis] - displacement[axis].max(0.0) - 1.0),
            last: [0, 1].map(|axis| place[axis] + last[axis] - displacement[axis].min(0.0) + 1.0),
            velocity: displacement.map(|cells| cells / piece.cycle.period() as f64),
        }
    }

    /// Objects that move alike are left out: they have been seen to keep apart.
    fn meets(&self, other: &Path) -> Option<u64> {
        let (mut from, mut until) = (0.0f64, f64::INFINITY);
        for axis in 0..2 {
            let (nearest, furthest) = (
                other.first[axis] - self.last[axis],
                other.last[axis] - self.first[axis],
            );
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let (a, b) = (nearest / speed, furthest / speed);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b)));
            } else if nearest > 0.0 || furthest < 0.0 {
                return None;
            }
        }
        (self.velocity != other.velocity && from <= until).then_some(from as u64)
    }
}
