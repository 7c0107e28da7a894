//! Finds the transitions that a pattern depends on. It runs the same in any rule that agrees with
//! its own on those.

use std::collections::BTreeSet;

use super::ExploreError;
use crate::analysis::sparse::{Cell, Stepper, lay_out, offset_between};
use crate::control::Control;
use crate::pattern::Snapshot;
use crate::rule::{Rule, Transition, TruthTable};

/// A pattern that does not repeat is followed for this many generations, or until this many cells
/// have been stepped in all.
const MAX_GENERATIONS: u64 = 5_000;
const MAX_STEPPED_CELLS: usize = 1 << 22;

/// How long a pattern is known to run the same in another rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    /// It was followed until it repeated or died out.
    ForEver,
    /// It was followed for this many generations, and had not repeated.
    Generations(u64),
}

/// Returns the transitions that decide what empty space does, and so how the grid is shown.
pub(super) fn of_empty_space(rule: &Rule) -> BTreeSet<Transition> {
    let blocks = [0]
        .into_iter()
        .chain(rule.has_b0().then_some(TruthTable::ALL_ALIVE));
    blocks
        .filter_map(|cells| rule.transition_for(false, cells))
        .collect()
}

pub(super) fn transitions(
    pattern: &Snapshot,
    control: &Control,
) -> Result<(BTreeSet<Transition>, Lasting), ExploreError> {
    if pattern.has_acting_marks() {
        return Err(ExploreError::ActingMarks);
    }
    let pattern = pattern.plain();
    let (rule, stepper) = (pattern.rule(), Stepper::new(pattern.rule()));
    let (_, mut cells) = lay_out(&pattern).ok_or(ExploreError::TooLarge)?;
    let is_repeat = |earlier: &[Cell], later: &[Cell]| {
        earlier == later || rule.board().is_none() && offset_between(earlier, later).is_some()
    };
    // These are the blocks that were met in even generations, and in odd ones.
    let mut met = [[false; 512]; 2];
    let (mut landmark, mut generations, mut stepped) = (cells.clone(), 0u64, 0);
    let lasting = loop {
        if control.is_cancelled() {
            return Err(ExploreError::Cancelled);
        }
        let is_odd = pattern.generation().bit(0) != (generations % 2 == 1);
        stepper.for_each_site(&cells, |site, _| {
            // A dying cell goes on dying, whatever its neighbours.
            met[usize::from(is_odd)][usize::from(site.live)] |= site.state() <= 1;
        });
        stepped += cells.len();
        cells = stepper.step(&cells, is_odd);
        generations += 1;
        // Only even distances are compared, since under B0 odd generations have another table.
        if generations % 2 == 0 && is_repeat(&landmark, &cells) {
            break Lasting::ForEver;
        } else if generations == MAX_GENERATIONS || stepped > MAX_STEPPED_CELLS {
            break Lasting::Generations(generations);
        } else if generations > 1 && generations.is_power_of_two() {
            landmark.clone_from(&cells);
        }
    };
    let mut needed = of_empty_space(rule);
    for is_odd in [false, true] {
        let blocks =
            TruthTable::INDICES.filter(|&cells| met[usize::from(is_odd)][usize::from(cells)]);
        needed.extend(blocks.filter_map(|cells| rule.transition_for(is_odd, cells)));
    }
    Ok((needed, lasting))
}
