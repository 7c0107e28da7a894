//! The tool in use and its settings, which all tabs share.

use petri::{Point, State};

use super::{Mirror, Tool};
use crate::document::{Blend, Soup, SoupSymmetry};

pub struct ToolState {
    pub tool: Tool,
    /// The state that is drawn. Where the rule has no such state, cells are drawn alive.
    pub brush: State,
    pub blend: Blend,
    pub mirror: Mirror,
    /// The cell through which the mirrors pass.
    pub mirror_centre: Point,
    /// The next random fill.
    pub soup: Soup,
}

impl ToolState {
    pub(super) fn new(entropy: u64) -> Self {
        Self {
            tool: Tool::default(),
            brush: 1,
            blend: Blend::default(),
            mirror: Mirror::default(),
            mirror_centre: Point::default(),
            soup: Soup {
                percent: 40,
                symmetry: SoupSymmetry::None,
                seed: next_seed(entropy),
            },
        }
    }

    /// The next fill has the same settings, and other cells.
    pub(super) fn filled_with(&mut self, soup: Soup) {
        self.soup = Soup {
            seed: next_seed(soup.seed),
            ..soup
        };
    }
}

/// Unrelated to the last, and short enough to write down.
fn next_seed(last: u64) -> u64 {
    fastrand::Rng::with_seed(last).u64(..1_000_000_000)
}
