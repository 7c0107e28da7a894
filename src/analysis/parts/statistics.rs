//! Measures the figures by which oscillators and spaceships are catalogued.

use rustc_hash::FxHashMap;

use super::orientation::{Orientation, Orientations};
use super::sparse::{Cell, Place, Stepper, lay_out, offset_between, shape};
use crate::analysis::{Budget, is_odd};
use crate::geometry::Symmetry;
use crate::pattern::Snapshot;
use crate::rule::{Rule, TruthTable};

/// The most cells, over a period, that are measured.
const MAX_CELLS: u64 = 1 << 25;

/// The measurements of an oscillator or a spaceship over one period.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// The object's mod: the least time until it is a turned or mirrored copy of itself.
    pub time_to_copy: u64,
    /// The mean number of cells that change in a generation, in a fixed frame.
    pub heat: f64,
    /// The share of an oscillator's cells that change, among all that are ever alive. A spaceship
    /// has none.
    pub volatility: Option<f64>,
    /// The fewest cells in any phase.
    pub min_population: usize,
    /// The most cells in any phase.
    pub max_population: usize,
    /// The least and the greatest isotropic rule without B0 in which the object runs the same. They
    /// are given only if its own rule is of that kind.
    pub rule_range: Option<(Rule, Rule)>,
}

impl Statistics {
    /// Measures the object. Returns `None` if it is too large or does not return, or time runs out.
    pub(crate) fn of(start: &Snapshot, period: u64, budget: &Budget) -> Option<Self> {
        if start.pattern().population() * period > MAX_CELLS.into() {
            return None;
        }
        let (rule, (_, first)) = (start.rule(), lay_out(start)?);
        let (stepper, orientations) = (Stepper::new(rule), Orientations::of(rule));
        let copies = orientations.iter().map(|turn| turn.shape_of(&first));
        let copies: Vec<Vec<Cell>> = copies.collect();
        let mut statistics = Self {
            time_to_copy: period,
            heat: 0.0,
            volatility: None,
            min_population: usize::MAX,
            max_population: 0,
            rule_range: None,
        };
        let mut is_used = [false; 512];
        let mut has_changed: FxHashMap<Place, bool> =
            first.iter().map(|cell| (cell.place(), false)).collect();
        let (mut cells, mut changes) = (first.clone(), 0u64);
        for time in 1..=period {
            if !budget.may_step_late(cells.len()) {
                return None;
            }
            statistics.min_population = statistics.min_population.min(cells.len());
            statistics.max_population = statistics.max_population.max(cells.len());
            let was_odd = is_odd(start) == (time % 2 == 1);
            let mut next = Vec::with_capacity(cells.len());
            stepper.for_each_site(&cells, |site, _| {
                is_used[usize::from(site.live)] = true;
                let (state, (x, y)) = (
                    stepper.outcome(site.state(), site.live, was_odd),
                    site.place,
                );
                if state != site.state() {
                    changes += 1;
                    has_changed.insert(site.place, true);
                }
                if state != 0 {
                    next.push(Cell { x, y, state });
                }
            });
            cells = next;
            let is_in_step = !stepper.alternates || time.is_multiple_of(2);
            if time < statistics.time_to_copy
                && is_in_step
                && cells.len() == first.len()
                && copies.contains(&shape(&cells))
            {
                statistics.time_to_copy = time;
            }
        }
        offset_between(&first, &cells)?;
        statistics.heat = changes as f64 / period as f64;
        if cells == first {
            let rotor = has_changed
                .values()
                .filter(|has_changed| **has_changed)
                .count();
            statistics.volatility = Some(rotor as f64 / has_changed.len() as f64);
        }
        if rule.states() == 2 && !rule.has_b0() && orientations.are_those_of_a_square() {
            statistics.rule_range = Some(rule_range(rule, &is_used));
        }
        Some(statistics)
    }
}

/// Returns the least and the greatest rule that agree with `rule` on every 3x3 block that occurred.
/// The least makes every other block dead, and the greatest makes every other block alive.
fn rule_range(rule: &Rule, is_used: &[bool; 512]) -> (Rule, Rule) {
    let is_needed = |block: u16| {
        let is_image_used = |turn| is_used[usize::from(Orientation::from(turn).map_block(block))];
        block == 0 || Symmetry::ALL.into_iter().any(is_image_used)
    };
    let table = rule.shown_table(false);
    let least = TruthTable::from_fn(|block| is_needed(block) && table.get(block));
    let greatest = TruthTable::from_fn(|block| !is_needed(block) || table.get(block));
    (Rule::from_table(least), Rule::from_table(greatest))
}
