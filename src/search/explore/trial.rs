//! Judges a rule by running a few soups in it.

use crate::analysis::sparse::{Cell, Stepper, sorted};
use crate::engine::Options;
use crate::rule::{Neighbourhood, Rule};
use crate::search::runner::{Glance, SoupRunner};
use crate::search::{Search, SoupSymmetry};

/// The soups, and the generations of each, that show whether a rule dies or explodes at once.
const FIRST_SOUPS: u32 = 3;
const FIRST_GENERATIONS: u32 = 100;
/// A soup of about 128 cells has exploded if it has this many live ones.
const EXPLODED_CELLS: usize = 500;
/// A soup has died at once if it is empty, still or blinking by this generation.
const SHORT_LIFE: u32 = 20;
/// The least and the most soups in which a spaceship is sought.
const FEWEST_SOUPS: u32 = 16;
const MOST_SOUPS: u32 = 200;

/// What a rule's soups did, from the least promising to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Promise {
    /// They stopped changing at once.
    Dies,
    /// They grew at once.
    Explodes,
    /// Many of them did not calm down.
    Restless,
    /// They neither died nor exploded, but no spaceship was seen.
    Lively,
    /// Most of them calmed down, and a spaceship flew from one.
    Spaceship,
}

fn soup(number: u32) -> Vec<(i32, i32)> {
    let mut cells = Vec::new();
    SoupSymmetry::C1.list(&format!("trial{number}"), &mut cells);
    cells
}

/// Says whether the rule dies or explodes at once, or else is lively. The cells are stepped as a
/// list, because compiling a rule for an engine would take longer than this whole trial.
pub(super) fn first_moments(rule: &Rule) -> Promise {
    let (stepper, mut promise) = (Stepper::new(rule), Promise::Dies);
    for number in 0..FIRST_SOUPS {
        let cell = |(x, y): (i32, i32)| Cell {
            x: x.into(),
            y: y.into(),
            state: 1,
        };
        let (mut earlier, mut now) = (Vec::new(), sorted(soup(number).into_iter().map(cell)));
        for generation in 0..FIRST_GENERATIONS {
            let next = stepper.step(&now, generation % 2 == 1);
            if next == earlier {
                break;
            } else if next.iter().filter(|cell| cell.state == 1).count() > EXPLODED_CELLS {
                return Promise::Explodes;
            } else if generation >= SHORT_LIFE {
                promise = Promise::Lively;
            }
            earlier = std::mem::replace(&mut now, next);
        }
    }
    promise
}

/// Runs soups until one gives a spaceship. Returns `None` if the rule cannot be searched, or has
/// four neighbours: no pattern of such a rule moves without exploding.
pub(super) fn seek_spaceship(rule: &Rule, options: &Options) -> Option<Promise> {
    if rule.neighbourhood() == Neighbourhood::VonNeumann {
        return None;
    }
    Search::new(rule, SoupSymmetry::C1, "").ok()?;
    let mut runner = SoupRunner::new(rule, 1, options);
    let (mut restless, mut has_ship) = (0, false);
    for number in 0..MOST_SOUPS {
        let glance = runner.glance(&soup(number));
        restless += u32::from(glance == Glance::Restless);
        has_ship |= glance == Glance::Spaceship;
        if restless > 1 + number / 16 {
            return Some(Promise::Restless);
        } else if has_ship && number >= FEWEST_SOUPS {
            return Some(Promise::Spaceship);
        }
    }
    Some(Promise::Lively)
}
