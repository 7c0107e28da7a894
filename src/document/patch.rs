//! An edit stored as the difference that it made, so that its memory grows with the size of the
//! edit and not with the size of the pattern.

use std::sync::Arc;

use petri::{BigInt, Control, Pattern, Rule, RunError, Snapshot, Universe};

/// The changes that were made to one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub generation: BigInt,
    /// The rule that holds from this generation on.
    pub rule: Rule,
    /// The cells that were erased, all in state 1. `None` stands for every cell.
    pub cleared: Option<Pattern>,
    /// The cells that were then drawn.
    pub added: Pattern,
    /// Whether a forum post's PASTE made the change. It is then part of the pattern as its author
    /// meant it, and going back to the start keeps it.
    pub is_from_post: bool,
}

impl Patch {
    pub fn between(before: &Snapshot, after: &Snapshot) -> Self {
        let cleared = before.pattern().without(after.pattern());
        if cleared.population() > after.pattern().population() {
            return Self::replacing(after);
        }
        Self {
            generation: after.generation().clone(),
            rule: after.rule().clone(),
            cleared: Some(mask(&cleared)),
            added: after.pattern().changes_from(before.pattern()),
            is_from_post: false,
        }
    }

    /// Returns a patch that gives this snapshot, whatever cells it is applied to.
    pub fn replacing(snapshot: &Snapshot) -> Self {
        Self {
            generation: snapshot.generation().clone(),
            rule: snapshot.rule().clone(),
            cleared: None,
            added: snapshot.pattern().clone(),
            is_from_post: false,
        }
    }

    /// Combines this patch and a later one of the same generation into one.
    pub fn then(&self, later: Patch) -> Self {
        let Some(cleared_later) = &later.cleared else {
            return later;
        };
        Self {
            cleared: self
                .cleared
                .as_ref()
                .map(|cleared| cleared.union(cleared_later)),
            added: self.added.without(cleared_later).union(&later.added),
            ..later
        }
    }

    pub fn changes_cells(&self) -> bool {
        !self.added.is_empty() || !self.cleared.as_ref().is_some_and(Pattern::is_empty)
    }

    pub fn apply(&self, unedited: &Pattern) -> Snapshot {
        let cells = match &self.cleared {
            Some(cleared) => unedited.without(cleared).union(&self.added),
            None => self.added.clone(),
        };
        Snapshot::new(cells, self.rule.clone()).with_generation(self.generation.clone())
    }

    /// Estimates the memory that this patch holds and `other` does not.
    pub fn bytes_beyond(&self, other: Option<&Patch>) -> usize {
        let nothing = Pattern::new();
        let their_added = other.map_or(&nothing, |other| &other.added);
        let their_cleared = other.and_then(|other| other.cleared.as_ref());
        let cleared = self.cleared.as_ref().unwrap_or(&nothing);
        self.added.bytes_beyond(their_added)
            + cleared.bytes_beyond(their_cleared.unwrap_or(&nothing))
    }
}

/// Returns the same cells in state 1, which every rule has.
fn mask(cells: &Pattern) -> Pattern {
    match cells.bounds() {
        Some(bounds) => Pattern::filled(&bounds, 1).within(cells),
        None => Pattern::new(),
    }
}

/// Runs to `target`, and makes each edit on the way. `patches` are in order of generation.
pub fn run_through(
    universe: &mut Universe,
    patches: &[Arc<Patch>],
    target: &BigInt,
    control: &Control,
) -> Result<(), RunError> {
    let first = patches.partition_point(|patch| patch.generation <= *universe.generation());
    for patch in patches[first..]
        .iter()
        .take_while(|patch| patch.generation <= *target)
    {
        let outcome = universe.advance(&(&patch.generation - universe.generation()), control);
        // Even a run that failed must not be left at an edited generation without its edit.
        if *universe.generation() == patch.generation {
            let edited = patch.apply(universe.snapshot().pattern());
            universe.load(edited);
        }
        outcome?;
    }
    universe.advance(&(target - universe.generation()), control)
}
