//! History, Super and Investigator are marked rules: each lays further states over a two-state
//! rule.
//!
//! In History and Super, odd states are alive and even ones dead, and the rest of a state is a
//! *mark*: a trail, a label or a colour. Only the boundary, state 6, changes what the cells do.
//! History is Super's states 0 to 6. Investigator's further states act on their neighbours.

use std::fmt;

use super::block::block_index;
use super::{BlockRule, Looks, Rule, RuleError, State};

/// Which states are laid over a two-state rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    /// History has a trail, marked cells and a boundary.
    History,
    /// Super has the states of History, and also colours that are inherited.
    Super,
    /// Investigator has fixed cells that kill, feed or block their neighbours.
    Investigator,
}

/// The state of History and Super that kills its neighbours.
pub(crate) const BOUNDARY: State = 6;

/// A set of states, with a bit for each state.
#[derive(Clone, Copy, PartialEq)]
struct States(u32);

impl States {
    fn of(states: impl IntoIterator<Item = State>) -> Self {
        Self(states.into_iter().fold(0, |set, state| set | 1 << state))
    }

    fn has_any<const N: usize>(self, states: [State; N]) -> bool {
        self.0 & Self::of(states).0 != 0
    }

    fn odd(self) -> Self {
        Self(self.0 & 0xaaaa_aaaa)
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl Marks {
    const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// Splits a name such as `LifeHistory` into its base rule and its marks.
    pub(crate) fn split_off(name: &str) -> Option<(&str, Self)> {
        Self::ALL.into_iter().find_map(|marks| {
            let (base, end) =
                name.split_at_checked(name.len().checked_sub(marks.suffix().len())?)?;
            end.eq_ignore_ascii_case(marks.suffix())
                .then_some((base, marks))
        })
    }

    pub(crate) fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    pub(super) fn is_alive(self, state: State) -> bool {
        match self {
            Self::History | Self::Super => state % 2 == 1,
            Self::Investigator => matches!(state, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16),
        }
    }

    /// Whether a cell in that state can make the live cells evolve differently than under the plain
    /// rule.
    pub(crate) fn acts(self, state: State) -> bool {
        match self {
            Self::History | Self::Super => state == BOUNDARY,
            Self::Investigator => state > 1,
        }
    }

    pub(super) fn looks(self) -> Looks {
        Looks::listed(match self {
            Self::History => &HISTORY,
            Self::Super => &SUPER,
            Self::Investigator => &INVESTIGATOR,
        })
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct MarkedRule {
    pub(crate) base: BlockRule,
    pub(crate) marks: Marks,
}

impl MarkedRule {
    pub(super) fn new(base: BlockRule, marks: Marks) -> Result<Self, RuleError> {
        if base.states > 2 || base.alternates() || base.is_wolframs() {
            Err(RuleError::Unmarkable)
        } else {
            Ok(Self { base, marks })
        }
    }

    pub(super) fn next_state(&self, state_at: impl Fn(i64, i64) -> State) -> State {
        let state = state_at(0, 0);
        let offsets = self.base.neighbourhood.offsets();
        // A caller may pass any state, but the bit set of neighbours' states has room for 32.
        let around = States::of(offsets.map(|(dx, dy)| state_at(dx, dy).min(31)));
        let lives = |is_alive: &dyn Fn(State) -> bool| {
            let cells = block_index(|dx, dy| is_alive(state_at(dx, dy)));
            self.base.shown(false, cells)
        };
        match self.marks {
            Marks::History | Marks::Super => {
                next_in_super(state, around, lives(&|other| other % 2 == 1))
            }
            Marks::Investigator => {
                let also_alive = if state == 0 { [17, 19] } else { [18, 20] };
                let is_alive = |other| self.marks.is_alive(other) || also_alive.contains(&other);
                next_in_investigator(state, around, lives(&is_alive))
            }
        }
    }
}

impl fmt::Display for MarkedRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Rule::life().block() == Some(&self.base) {
            write!(out, "Life{}", self.marks.suffix())
        } else {
            write!(out, "{}{}", self.base, self.marks.suffix())
        }
    }
}

fn next_in_super(state: State, around: States, lives: bool) -> State {
    let is_beside_boundary = around.has_any([BOUNDARY]);
    let is_alive = state % 2 == 1;
    let is_beside_life = !around.odd().is_empty();
    match state {
        BOUNDARY => BOUNDARY,
        7 | 8 | 13.. if is_beside_boundary => 0,
        _ if is_alive && lives && !is_beside_boundary => state,
        1 | 7 | 9 | 11 => state + 1,
        3 | 5 => 4,
        _ if is_alive => 0,
        4 | 8 if lives => state - 1,
        _ if lives => inherited(around.odd()),
        14 => 0,
        16 if is_beside_life || around.has_any([14]) => 14,
        18 if around.has_any([22]) => 22,
        20 if around.has_any([18]) => 18,
        22 if around.has_any([20]) => 20,
        24 if is_beside_life || around.has_any([14, 18]) => 18,
        _ => state,
    }
}

/// Returns the state in which a cell is born, given the states of its live neighbours.
fn inherited(parents: States) -> State {
    let Some(highest) = parents.0.checked_ilog2().map(|bit| bit as State) else {
        return 1;
    };
    let is_with = |other: State| parents == States::of([other, highest]);
    match highest {
        9.. if is_with(highest) => highest,
        13.. if is_with(3) => highest,
        9 | 11 if is_with(7) => highest,
        _ if !parents.has_any([1, 3, 5, 9, 11]) => 13,
        _ => 1,
    }
}

fn next_in_investigator(state: State, around: States, lives: bool) -> State {
    match state {
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        2.. => state,
        1 if around.has_any([2, 3, 6, 7, 14, 16]) => 0,
        0 if around.has_any([8, 9, 12, 13, 14]) => 1,
        0 if around.has_any([15, 16]) && !around.has_any([1]) => 0,
        _ => lives.into(),
    }
}

// These tables give a colour and a name to each state from 1 on. The colours are Golly's, which
// people know from the forums.

const HISTORY: [(u32, &str); 6] = [
    (0x00ff00, "alive"),
    (0x000080, "was alive"),
    (0xd8ffd8, "marked, alive"),
    (0xff0000, "marked, dead"),
    (0xffff00, "alive from the start"),
    (0x606060, "boundary"),
];

const SUPER: [(u32, &str); 25] = [
    (0x00ff00, "alive"),
    (0x0000a0, "was alive"),
    (0xffd8ff, "marked, alive"),
    (0xff0000, "marked, dead"),
    (0xffff00, "alive from the start"),
    (0x606060, "boundary"),
    (0xff69b4, "second mark, alive"),
    (0x800080, "second mark, dead"),
    (0x00bfff, "second colour, alive"),
    (0x004080, "second colour, was alive"),
    (0x40e0d0, "third colour, alive"),
    (0x008040, "third colour, was alive"),
    (0xffffff, "white, alive with no trail"),
    (0xff6347, "label that is fading"),
    (0xfa8072, "salmon, alive with no trail"),
    (0xdb7093, "label that fades when touched"),
    (0xffa500, "orange, alive with no trail"),
    (0xf5deb3, "cycling label, first phase"),
    (0x00ffff, "cyan, alive with no trail"),
    (0xc0c0c0, "cycling label, third phase"),
    (0xc0ff80, "lime, alive with no trail"),
    (0xffb6c1, "cycling label, second phase"),
    (0x00ff7f, "green, alive with no trail"),
    (0x010101, "label that shows when touched"),
    (0xff007f, "rose, alive with no trail"),
];

const INVESTIGATOR: [(u32, &str); 20] = [
    (0x00ec5b, "alive"),
    (0x00c0fe, "kills; counts as alive"),
    (0xfe0000, "kills; counts as dead"),
    (0xfefefe, "always alive"),
    (0x4b4b4b, "always dead"),
    (0xef29fe, "kills; blinks, now alive"),
    (0x400080, "kills; blinks, now dead"),
    (0xfee600, "gives birth; counts as alive"),
    (0x968000, "gives birth; counts as dead"),
    (0x82c800, "blinks, now alive"),
    (0x007828, "blinks, now dead"),
    (0xfe8c00, "gives birth; blinks, now alive"),
    (0x8c4600, "gives birth; blinks, now dead"),
    (0x0000fe, "flips its neighbours"),
    (0xc0c0c0, "alive, but gives no birth alone"),
    (0x808080, "kills; gives no birth alone"),
    (0xfe708c, "alive to dead cells only"),
    (0xae00a8, "alive to live cells only"),
    (0x00987f, "blinks, now alive to dead cells"),
    (0x00493b, "blinks, now alive to live cells"),
];
