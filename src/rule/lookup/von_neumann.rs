//! This file defines von Neumann's automaton of 29 states, and Nobili's and Hutton's extensions of
//! it.
//!
//! | states | |
//! |---|---|
//! | 0 | ground |
//! | 1-8 | under construction: a stream of pulses picks what the cell becomes |
//! | 9-24 | *arrows*, which pass pulses on: ordinary then special, each quiet then excited, in fours that point east, north, west and south |
//! | 25-28 | *junctions*, which delay a pulse by two generations and hand it to every arrow that leads away |
//! | 29-31 | junctions in which two signals cross: east-west, north-south, both |

use super::StateAt;
use crate::geometry::Symmetry;
use crate::rule::{Figure, Icons, Looks, State};

/// The offsets east, north, west and south. A direction is an index into this list, so adding 1
/// turns left.
const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
const STRAIGHT: usize = 0;
const LEFT: usize = 1;
const BACK: usize = 2;
const RIGHT: usize = 3;
const JUNCTION: State = 25;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Automaton {
    Original,
    Nobili,
    Hutton,
}

#[derive(Clone, Copy)]
struct Arrow {
    direction: usize,
    is_special: bool,
    is_excited: bool,
}

impl Arrow {
    fn of(state: State) -> Option<Self> {
        let index = state.checked_sub(9).filter(|&index| index < 16)?;
        Some(Self {
            direction: usize::from(index % 4),
            is_excited: index & 4 != 0,
            is_special: index & 8 != 0,
        })
    }

    /// Returns the state of an arrow that points the same way as this one.
    fn state(self, is_special: bool, is_excited: bool) -> State {
        9 + self.direction as State + 4 * State::from(is_excited) + 8 * State::from(is_special)
    }

    fn turned(self, turn: usize) -> Self {
        Self {
            direction: (self.direction + turn) % 4,
            ..self
        }
    }
}

/// Returns what a state becomes when its pattern is turned or flipped.
pub(super) fn turned_state(state: State, symmetry: Symmetry) -> State {
    match (Arrow::of(state), state) {
        (Some(arrow), _) => {
            let (dx, dy) = DIRECTIONS[arrow.direction];
            let direction = DIRECTIONS
                .iter()
                .position(|&way| way == symmetry.map(dx, dy));
            let direction = direction.expect("a symmetry takes a side to a side");
            Arrow { direction, ..arrow }.state(arrow.is_special, arrow.is_excited)
        }
        (None, 29) if symmetry.swaps_axes => 30,
        (None, 30) if symmetry.swaps_axes => 29,
        (None, _) => state,
    }
}

/// Returns the icon of a state other than the ground.
fn figure(state: State) -> Figure {
    match Arrow::of(state) {
        Some(arrow) => Figure::Arrow {
            heading: DIRECTIONS[arrow.direction],
            is_double: arrow.is_special,
            is_lit: arrow.is_excited,
        },
        None if state < JUNCTION => Figure::Circle,
        None if state < 29 => Figure::Junction {
            has_dot: matches!(state, 26 | 28),
            is_lit: state >= 27,
        },
        None => Figure::Crossing {
            across: state != 30,
            down: state != 29,
        },
    }
}

/// A set of a cell's sides, with a bit for each direction.
#[derive(Clone, Copy, Default)]
struct Sides(u8);

impl Sides {
    fn any(self) -> bool {
        self.0 != 0
    }

    fn east_or_west(self) -> bool {
        self.0 & 0b0101 != 0
    }

    fn north_or_south(self) -> bool {
        self.0 & 0b1010 != 0
    }

    fn on_both_axes(self) -> bool {
        self.east_or_west() && self.north_or_south()
    }
}

/// What a cell's four neighbours are doing to it. An *input* is an arrow that points at the cell.
#[derive(Default)]
struct Surroundings {
    states: [State; 4],
    inputs: Sides,
    ordinary_inputs: Sides,
    /// The sides with an arrow that does not point at the cell.
    outlets: Sides,
    /// The sides with an excited ordinary input, and next those with an excited special one. An
    /// input does not count if the cell is an arrow of the same kind that points back at it.
    ordinary_pulses: Sides,
    special_pulses: Sides,
    /// Whether a junction fires at the cell from a side that the cell does not point to.
    is_lit: bool,
}

impl Surroundings {
    fn of(state_at: StateAt<'_>) -> Self {
        let own = Arrow::of(state_at(0, 0));
        let mut around = Self {
            states: DIRECTIONS.map(|(dx, dy)| state_at(dx, dy)),
            ..Self::default()
        };
        for (side, state) in around.states.into_iter().enumerate() {
            let facing = own.filter(|own| own.direction == side);
            let bit = 1 << side;
            match Arrow::of(state) {
                Some(input) if input.turned(BACK).direction == side => {
                    around.inputs.0 |= bit;
                    if !input.is_special {
                        around.ordinary_inputs.0 |= bit;
                    }
                    let is_blocked = facing.is_some_and(|own| own.is_special == input.is_special);
                    match (input.is_excited && !is_blocked, input.is_special) {
                        (true, true) => around.special_pulses.0 |= bit,
                        (true, false) => around.ordinary_pulses.0 |= bit,
                        (false, _) => {}
                    }
                }
                Some(_) => around.outlets.0 |= bit,
                None => {
                    let fires = matches!((state, side % 2), (27 | 28 | 31, _) | (29, 0) | (30, 1));
                    around.is_lit |= fires && facing.is_none();
                }
            }
        }
        around
    }

    /// Whether a junction here takes a pulse, which it does only if every ordinary input brings
    /// one.
    fn is_gate_open(&self) -> bool {
        self.ordinary_pulses.any() && self.ordinary_pulses.0 == self.ordinary_inputs.0
    }

    /// Returns the state of a junction after its pulses have moved on by one generation.
    fn shifted(&self, junction: State) -> State {
        let is_pending = matches!(junction, 26 | 28);
        JUNCTION + 2 * State::from(is_pending) + State::from(self.is_gate_open())
    }

    fn crossing(&self) -> State {
        let pulses = self.ordinary_pulses;
        match (pulses.east_or_west(), pulses.north_or_south()) {
            (false, false) => JUNCTION,
            (true, false) => 29,
            (false, true) => 30,
            (true, true) => 31,
        }
    }
}

impl Automaton {
    pub(super) fn named(name: &str) -> Option<Self> {
        match &*name.to_ascii_lowercase() {
            "jvn29" | "jvn-29" => Some(Self::Original),
            "nobili32" | "jvn-32" => Some(Self::Nobili),
            "hutton32" | "modjvn-32" => Some(Self::Hutton),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Original => "JvN29",
            Self::Nobili => "Nobili32",
            Self::Hutton => "Hutton32",
        }
    }

    pub(super) fn next_state(self, state_at: StateAt<'_>) -> State {
        let (state, around) = (state_at(0, 0), Surroundings::of(state_at));
        match (Arrow::of(state), self) {
            (Some(arrow), Self::Hutton) if arrow.is_special => huttons_special(arrow, &around),
            (Some(arrow), Self::Hutton) => huttons_ordinary(arrow, &around),
            (Some(arrow), _) => next_arrow(arrow, &around),
            (None, _) if state >= JUNCTION => self.next_junction(state, &around),
            (None, Self::Hutton) => huttons_construction(state, &around),
            (None, _) => next_construction(state, &around),
        }
    }

    fn next_junction(self, state: State, around: &Surroundings) -> State {
        if around.special_pulses.any() {
            return 0;
        }
        let is_crossing = match self {
            Self::Original => false,
            Self::Nobili => around.ordinary_inputs.on_both_axes() && around.outlets.on_both_axes(),
            Self::Hutton => {
                let counts = [around.inputs, around.outlets].map(|sides| sides.0.count_ones());
                state > 28 || (state == JUNCTION && counts == [2, 2])
            }
        };
        let plain = if state > 28 { JUNCTION } else { state };
        if is_crossing {
            around.crossing()
        } else if self == Self::Nobili && !around.is_gate_open() && !around.outlets.any() {
            // A junction that has nowhere to fire keeps its pulses, and so acts as a memory.
            plain
        } else {
            around.shifted(plain)
        }
    }

    pub(super) fn looks(self) -> Looks {
        let mut states: Vec<(u32, String)> = (0..8)
            .map(|stage| {
                let name = format!("under construction, stage {}", stage + 1);
                (0xff0000 + stage * 0x2400, name)
            })
            .collect();
        for (colour, shade, kind) in [
            (0x5959ff, 0x111100, "ordinary arrow"),
            (0x1bb01b, 0x091809, "excited ordinary arrow"),
            (0xff3838, 0x001111, "special arrow"),
            (0xb938ff, 0x061100, "excited special arrow"),
        ] {
            for (step, direction) in (0..).zip(["east", "north", "west", "south"]) {
                states.push((colour + step * shade, format!("{kind}, {direction}")));
            }
        }
        let junctions = [
            (0x00ff80, "junction"),
            (0xff8040, "junction, about to fire"),
            (0xffff80, "junction, firing"),
            (0x21d7d7, "junction, firing and about to fire"),
            (0x1bb0b0, "crossing, firing east and west"),
            (0x189c9c, "crossing, firing north and south"),
            (0x158989, "crossing, firing both ways"),
        ];
        let count = if self == Self::Original { 4 } else { 7 };
        let junctions = junctions.into_iter().take(count);
        states.extend(junctions.map(|(colour, name)| (colour, name.to_owned())));
        let mut looks = Looks::listed(&states);
        looks.icons = Some(Icons::Figures(
            (1..=states.len() as State).map(figure).collect(),
        ));
        looks
    }
}

fn next_construction(state: State, around: &Surroundings) -> State {
    /// The next state for each state under construction, first without a pulse and then with one.
    #[rustfmt::skip]
    const NEXT: [[State; 2]; 9] =
        [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
    let is_fed = around.ordinary_pulses.any() || around.special_pulses.any();
    NEXT[usize::from(state)][usize::from(is_fed)]
}

fn next_arrow(arrow: Arrow, around: &Surroundings) -> State {
    let (own_kind, other_kind) = if arrow.is_special {
        (around.special_pulses, around.ordinary_pulses)
    } else {
        (around.ordinary_pulses, around.special_pulses)
    };
    if other_kind.any() {
        0
    } else {
        arrow.state(arrow.is_special, own_kind.any() || around.is_lit)
    }
}

fn huttons_ordinary(arrow: Arrow, around: &Surroundings) -> State {
    if around.special_pulses.any() {
        return 0;
    }
    let is_fed = around.ordinary_pulses.any() || around.is_lit;
    match (is_fed, arrow.is_excited, around.states[arrow.direction]) {
        (true, _, 8 | 17..=20) | (true, true, 4) | (true, false, 5) | (false, true, 7) => 0,
        (true, true, 7) => 1,
        (true, ..) => arrow.state(false, true),
        (false, true, 0..=3) => arrow.state(true, true),
        (false, ..) => arrow.state(false, false),
    }
}

fn huttons_special(arrow: Arrow, around: &Surroundings) -> State {
    let (has_ordinary, has_special) = (around.ordinary_pulses.any(), around.special_pulses.any());
    let is_writing = arrow.is_excited && around.ordinary_inputs.any();
    match around.states[arrow.direction] {
        1..=4 if is_writing => arrow.state(!has_ordinary, true),
        5..=8 if is_writing && !has_ordinary => arrow.state(false, false),
        0 if arrow.is_excited => arrow.state(true, has_special),
        _ if has_ordinary => 0,
        _ => arrow.state(true, has_special || around.is_lit),
    }
}

/// Returns the next state of a cell under construction in Hutton's rule. There, a new arrow's
/// direction is relative to the *writer*, the arrow that brings the pulses.
fn huttons_construction(state: State, around: &Surroundings) -> State {
    const WITH_NO_WRITER: [State; 9] = [0, 2, 4, 6, 8, 7, 17, 15, 8];
    const WEST_SOUTH_EAST_NORTH: [usize; 4] = [2, 3, 0, 1];
    let pulses = around.ordinary_pulses.0 | around.special_pulses.0;
    let side = WEST_SOUTH_EAST_NORTH
        .into_iter()
        .find(|side| pulses >> side & 1 != 0);
    let Some(writer) = side.and_then(|side| Arrow::of(around.states[side])) else {
        return WITH_NO_WRITER[usize::from(state)];
    };
    let ordinary = |turn| writer.turned(turn).state(false, false);
    let special = |turn| writer.turned(turn).state(true, false);
    match (state, around.ordinary_pulses.any()) {
        (0..=3, true) => 2 * state + 1,
        (1..=4, false) => 2 * state,
        (4, true) => ordinary(BACK),
        (5, true) if writer.is_special => JUNCTION + writer.direction as State,
        (5, true) => special(STRAIGHT),
        (5, false) => ordinary(RIGHT),
        (6, true) => special(BACK),
        (6, false) => special(LEFT),
        (7, true) => JUNCTION,
        (7, false) => special(RIGHT),
        (_, true) => ordinary(LEFT),
        (_, false) => ordinary(STRAIGHT),
    }
}
