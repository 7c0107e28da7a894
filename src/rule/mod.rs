//! A rule says what becomes of a cell, given its neighbours, and on which board.
//!
//! There are four families: `block`, `marked`, `lookup` and `ranged`. `parse` tells which family
//! some text belongs to, and `set` finds rule files by name. `board` defines the bounded grids, and
//! `questions` answers what other code needs to know about a rule's family.
//!
//! The families are a closed set. Whatever depends on the family matches on [`Family`] with no `_`
//! arm, so that the compiler lists all that a new one must decide.

mod block;
mod board;
mod error;
mod icons;
mod looks;
mod lookup;
mod marked;
mod parse;
mod presets;
mod questions;
mod ranged;
mod set;
mod unsupported;

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use crate::quote::sanitize;
pub(crate) use block::{BlockRule, CENTRE, TruthTable, bit_at};
pub use block::{Neighbourhood, Transition};
pub use board::{Board, Edges};
pub use error::{FileError, RuleError};
pub(crate) use icons::{Bitmaps, Figure, Icons};
pub(crate) use looks::Looks;
pub(crate) use lookup::LookupRule;
pub use lookup::{Decision, DiskFile, MAX_RULE_FILE_BYTES, RuleFile, TableLine};
pub(crate) use marked::MarkedRule;
pub use marked::Marks;
pub use presets::Preset;
pub(crate) use ranged::{RangedRule, Spans};
pub use set::{RuleSet, RuleSource};

/// A cell's state, where 0 is dead and 1 is alive. A higher state is a dying cell under a
/// Generations rule, and other rules give it their own meaning.
pub type State = u8;

/// A cellular automaton and the board that it runs on. It parses from, and prints as, Golly's
/// notation.
///
/// ```
/// let rule: petri::Rule = "highlife:t20".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T20,20");
/// # Ok::<(), petri::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    family: Arc<Family>,
    board: Option<Board>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Block(BlockRule),
    Marked(MarkedRule),
    Lookup(LookupRule),
    Ranged(RangedRule),
    Missing(String),
}

/// The family that a rule belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// Only the live cells of a 3x3 block matter: Life-like, isotropic, `MAP`, Generations and
    /// Wolfram's rules.
    Block,
    /// The rule is History, Super or Investigator over a two-state rule.
    Marked,
    /// The rule is any function of the states of a 3x3 block, as rule files and von Neumann's rules
    /// are.
    Lookup,
    /// The rule is one of Larger than Life.
    Ranged,
    /// The rule is only a name whose rule file was not found. Cells can be shown and edited, but
    /// not run.
    Missing,
}

/// The neighbour counts at which something happens: index `n` is for `n` live neighbours.
pub type Counts = [bool; 9];

static LIFE: LazyLock<Rule> = LazyLock::new(|| {
    let life = BlockRule::parse("B3/S23").expect("Life is a rule");
    Rule::of(Family::Block(life))
});

impl Rule {
    fn of(family: Family) -> Self {
        Self {
            family: Arc::new(family),
            board: None,
        }
    }

    /// Returns Conway's Life on the unbounded plane.
    pub fn life() -> Self {
        LIFE.clone()
    }

    /// Makes a rule, on the unbounded plane, in which only the number of live neighbours matters.
    ///
    /// # Errors
    /// Fails if `states` is not from 2 to 256, or if it is above 2 and cells are born with no
    /// neighbours.
    pub fn counting(
        birth: Counts,
        survival: Counts,
        neighbourhood: Neighbourhood,
        states: u16,
    ) -> Result<Self, RuleError> {
        let table = TruthTable::from_fn(|cells| {
            let counts = if cells & CENTRE == 0 { birth } else { survival };
            counts[neighbourhood.count(cells)]
        });
        let rule = BlockRule::new(table, neighbourhood, states)?;
        Ok(Self::of(Family::Block(rule)))
    }

    /// Makes the two-state rule that has this truth table, which must be isotropic.
    pub(crate) fn from_table(table: TruthTable) -> Self {
        let rule = BlockRule::new(table, Neighbourhood::Moore, 2);
        Self::of(Family::Block(rule.expect("any table suits two states")))
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
    }

    #[inline]
    pub(crate) fn block(&self) -> Option<&BlockRule> {
        if let Family::Block(rule) = self.family() {
            Some(rule)
        } else {
            None
        }
    }

    /// Returns the rule's family, for callers that treat every family in its own way. To single one
    /// out, ask a question such as [`is_missing`](Self::is_missing).
    #[doc(hidden)]
    pub fn kind(&self) -> RuleKind {
        match self.family() {
            Family::Block(_) => RuleKind::Block,
            Family::Marked(_) => RuleKind::Marked,
            Family::Lookup(_) => RuleKind::Lookup,
            Family::Ranged(_) => RuleKind::Ranged,
            Family::Missing(_) => RuleKind::Missing,
        }
    }

    /// Returns the birth and survival counts, if the number of live cells among the nearest
    /// neighbours is all that matters to the rule.
    pub fn counts(&self) -> Option<(Counts, Counts)> {
        self.block()?.counts()
    }

    /// Returns how many states a cell can have, the dead state included.
    pub fn states(&self) -> u16 {
        match self.family() {
            Family::Block(rule) => rule.states,
            Family::Marked(rule) => rule.marks.states(),
            Family::Lookup(rule) => rule.states(),
            Family::Ranged(rule) => rule.states,
            Family::Missing(_) => 256,
        }
    }

    /// Returns which cells count as neighbours. A rule that reaches further gives the small
    /// neighbourhood of the same kind, or else Moore's.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.family() {
            Family::Block(rule) => rule.neighbourhood,
            Family::Marked(rule) => rule.base.neighbourhood,
            Family::Lookup(rule) => rule.neighbourhood(),
            Family::Ranged(rule) => rule.neighbourhood(),
            Family::Missing(_) => Neighbourhood::Moore,
        }
    }

    /// Returns the greatest distance, along either axis, at which one cell affects another in a
    /// generation.
    #[doc(hidden)]
    pub fn range(&self) -> u32 {
        match self.family() {
            Family::Ranged(rule) => rule.reach().0 as u32,
            Family::Block(_) | Family::Marked(_) | Family::Lookup(_) | Family::Missing(_) => 1,
        }
    }

    /// Whether cells are triangles, so that a pattern changes when moved by an odd x + y.
    #[doc(hidden)]
    pub fn is_triangular(&self) -> bool {
        matches!(self.family(), Family::Ranged(rule) if rule.is_triangular())
    }

    /// Returns the board, or `None` on the unbounded plane.
    pub fn board(&self) -> Option<Board> {
        self.board
    }

    /// Returns the same rule on another board. Larger than Life runs only with dead edges or on a
    /// plain torus, with sides of at least twice its range, so it takes the nearest such board.
    pub fn on(&self, board: Option<Board>) -> Self {
        let board = match self.family() {
            Family::Ranged(rule) => board.map(|board| rule.nearest_board(board)),
            Family::Block(_) | Family::Marked(_) | Family::Lookup(_) | Family::Missing(_) => board,
        };
        Self {
            family: self.family.clone(),
            board,
        }
    }

    /// Whether cells behave as in Conway's Life, whatever the board and spelling.
    pub fn is_life(&self) -> bool {
        self.block()
            .zip(LIFE.block())
            .is_some_and(|(rule, life)| rule.behaves_like(life))
    }

    /// Whether cells are born with no neighbours, so that the grid is shown inverted on odd
    /// generations or on all of them.
    pub fn has_b0(&self) -> bool {
        match self.family() {
            Family::Block(rule) => rule.has_b0(),
            Family::Marked(rule) => rule.base.has_b0(),
            Family::Ranged(rule) => rule.has_b0(),
            Family::Lookup(_) | Family::Missing(_) => false,
        }
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) fn alternates(&self) -> bool {
        match self.family() {
            Family::Block(rule) => rule.alternates(),
            Family::Ranged(rule) => rule.alternates(),
            Family::Marked(_) | Family::Lookup(_) | Family::Missing(_) => false,
        }
    }

    /// Returns the next state of a cell that is now in `state`. This function defines every family
    /// of rules, and the engines are tested against it.
    ///
    /// `neighbour(dx, dy)` gives the state of the cell at that offset, and is never asked about
    /// the cell itself. It may return a `bool`, where `true` is state 1 and `false` is state 0.
    /// `odd_generation` matters only to rules with B0.
    ///
    /// Under a triangular rule of Larger than Life, the result is for a cell whose x + y is even,
    /// counted from the top-left cell if there is a board. The other triangles point the other
    /// way, so give their neighbours with `dy` negated.
    ///
    /// ```
    /// let wire_world: petri::Rule = "WireWorld".parse()?;
    /// let head_to_the_west = |dx, dy| if (dx, dy) == (-1, 0) { 1u8 } else { 3 };
    /// assert_eq!(wire_world.next_state(3, false, head_to_the_west), 1);
    /// assert_eq!(petri::Rule::life().next_state(0, false, |_, dy| dy == -1), 1);
    /// # Ok::<(), petri::RuleError>(())
    /// ```
    pub fn next_state<S: Into<State>>(
        &self,
        state: State,
        odd_generation: bool,
        neighbour: impl Fn(i64, i64) -> S,
    ) -> State {
        let state_at = |dx, dy| match (dx, dy) {
            (0, 0) => state,
            _ => neighbour(dx, dy).into(),
        };
        match self.family() {
            Family::Block(rule) => {
                let cells = block::block_index(|dx, dy| state_at(dx, dy) == 1);
                rule.outcome(state, odd_generation, cells)
            }
            Family::Marked(rule) => rule.next_state(state_at),
            Family::Lookup(rule) => rule.next_state(&state_at),
            Family::Ranged(rule) => rule.next_state(odd_generation, state_at),
            Family::Missing(_) => state,
        }
    }

    /// Does what [`next_state`](Self::next_state) does, with the live cells of the 3x3 block given
    /// as a truth table's index. Only a [`RuleKind::Block`] rule depends on nothing more than that.
    #[inline]
    pub(crate) fn outcome(&self, state: State, odd_generation: bool, cells: u16) -> State {
        match self.block() {
            Some(rule) => rule.outcome(state, odd_generation, cells),
            None => self.next_state(state, odd_generation, |dx, dy| {
                dx.abs().max(dy.abs()) == 1 && cells & bit_at(dx, dy) != 0
            }),
        }
    }

    /// Returns the table of the blocks of dead and live cells whose centre is shown alive after an
    /// odd or an even generation.
    pub(crate) fn shown_table(&self, odd_generation: bool) -> TruthTable {
        TruthTable::from_fn(|cells| {
            self.outcome(State::from(cells & CENTRE != 0), odd_generation, cells) == 1
        })
    }

    /// Whether a cell in that state is alive, and not merely a mark on a dead one.
    #[doc(hidden)]
    pub fn is_alive(&self, state: State) -> bool {
        self.marks()
            .map_or(state != 0, |marks| marks.is_alive(state))
    }

    /// Returns the rule's marks, if it is a History, Super or Investigator rule.
    #[doc(hidden)]
    pub fn marks(&self) -> Option<Marks> {
        if let Family::Marked(rule) = self.family() {
            Some(rule.marks)
        } else {
            None
        }
    }

    /// Returns the plain rule beneath History, Super or Investigator, on the same board. Returns
    /// `None` if the rule has no marks.
    #[doc(hidden)]
    pub fn unmarked(&self) -> Option<Rule> {
        if let Family::Marked(rule) = self.family() {
            Some(Self::of(Family::Block(rule.base.clone())).on(self.board))
        } else {
            None
        }
    }

    /// Returns the rule without marks, which is this rule itself if it has none.
    #[doc(hidden)]
    pub fn plain(&self) -> Rule {
        self.unmarked().unwrap_or_else(|| self.clone())
    }

    /// Returns this rule with `marks` in place of any that it has, or `None` if it cannot have
    /// marks.
    #[doc(hidden)]
    pub fn marked(&self, marks: Marks) -> Option<Rule> {
        let rule = MarkedRule::new(self.plain().block()?.clone(), marks).ok()?;
        Some(Self::of(Family::Marked(rule)).on(self.board))
    }

    /// Returns the rule's own colours and names for its states, if it has any.
    pub(crate) fn looks(&self) -> Option<&Looks> {
        static OF_MARKS: LazyLock<[Looks; 3]> =
            LazyLock::new(|| [Marks::History, Marks::Super, Marks::Investigator].map(Marks::looks));
        match self.family() {
            Family::Marked(rule) => Some(&OF_MARKS[rule.marks as usize]),
            Family::Lookup(rule) => Some(&rule.looks),
            Family::Block(_) | Family::Ranged(_) | Family::Missing(_) => None,
        }
    }

    /// Returns the rule's name for a state, if it has one.
    #[doc(hidden)]
    pub fn state_name(&self, state: State) -> Option<&str> {
        self.looks()?.names.get(usize::from(state))?.as_deref()
    }

    /// Returns the text of the rule's file, with any borrowed looks added. Returns
    /// `None` for a rule that needs only its name.
    #[doc(hidden)]
    pub fn source(&self) -> Option<&str> {
        if let Family::Lookup(rule) = self.family() {
            rule.source.as_deref()
        } else {
            None
        }
    }

    /// Returns the files on disk that the rule was read from, in the order in which they were
    /// sought. They are the file with its table or tree, and any that lend it their looks.
    #[doc(hidden)]
    pub fn disk_files(&self) -> &[DiskFile] {
        if let Family::Lookup(rule) = self.family() {
            &rule.disk_files
        } else {
            &[]
        }
    }

    /// Whether both are the same rule, whatever their boards. Rule files may differ in the tabs
    /// and control characters that saving one below a pattern turns into spaces.
    #[doc(hidden)]
    pub fn is_copy_of(&self, other: &Rule) -> bool {
        match self.source().zip(other.source()) {
            Some((ours, theirs)) => sanitize(ours).trim_end() == sanitize(theirs).trim_end(),
            None => self.family == other.family,
        }
    }

    /// Returns the text of the rule's file, if the file came along with a pattern and so may exist
    /// nowhere else.
    pub(crate) fn travelling_source(&self) -> Option<&str> {
        self.source()
            .filter(|_| matches!(self.family(), Family::Lookup(rule) if rule.travels))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::life()
    }
}

/// Parsing reads no file, and so knows only the built-in rule files.
impl FromStr for Rule {
    type Err = RuleError;
    fn from_str(text: &str) -> Result<Self, RuleError> {
        RuleSet::default().parse(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family() {
            Family::Block(rule) => write!(out, "{rule}"),
            Family::Marked(rule) => write!(out, "{rule}"),
            Family::Lookup(LookupRule { name, .. })
            | Family::Ranged(RangedRule { name, .. })
            | Family::Missing(name) => out.write_str(name),
        }?;
        self.board.map_or(Ok(()), |board| write!(out, ":{board}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
