//! [`ToolState`] holds the tool in use and its settings, which all tabs share, apart from the
//! mirrors.

use std::collections::HashMap;

use petri::internal::SoupSymmetry;
use petri::{Point, Rule, State};

use crate::app::editor::{Mirror, TabId, Tool};
use crate::document::{Blend, Soup};

#[derive(Clone, Default)]
pub struct Mirrors {
    pub kind: Mirror,
    /// The cell through which the mirrors pass.
    pub centre: Point,
}

pub struct ToolState {
    pub tool: Tool,
    pub brush: State,
    /// The width of the eraser, in cells. It is odd, so that the pointer is in its middle.
    pub eraser_width: u8,
    pub blend: Blend,
    /// The mirrors of each tab that has chosen some. They are not shared, since they pass through
    /// a place on that tab's board.
    mirrors: HashMap<TabId, Mirrors>,
    /// The settings and the random seed of the next random fill.
    pub soup: Soup,
    random: fastrand::Rng,
}

impl ToolState {
    pub fn new(entropy: u64) -> Self {
        Self {
            tool: Tool::default(),
            brush: 1,
            eraser_width: 1,
            blend: Blend::default(),
            mirrors: HashMap::new(),
            random: fastrand::Rng::with_seed(entropy),
            soup: Soup {
                percent: 40,
                symmetry: SoupSymmetry::C1,
                seed: next_seed(entropy),
            },
        }
    }

    pub fn mirrors_in(&self, tab: TabId) -> Mirrors {
        self.mirrors.get(&tab).cloned().unwrap_or_default()
    }

    pub fn set_mirrors(&mut self, tab: TabId, mirrors: Mirrors) {
        self.mirrors.insert(tab, mirrors);
    }

    /// Returns the state to draw. If the rule lacks the brush's state, cells are drawn alive.
    pub fn brush_under(&self, rule: &Rule) -> State {
        if (1..rule.states()).contains(&self.brush.into()) {
            self.brush
        } else {
            1
        }
    }

    /// Goes on to draw with a state that was picked on the grid, or to erase if that is empty.
    pub fn pick(&mut self, state: State) {
        match state {
            0 => self.tool = Tool::Erase,
            _ => (self.tool, self.brush) = (Tool::Draw, state),
        }
    }

    /// Returns a new random generator. It is derived from the launch's entropy, so a test can
    /// replay it.
    pub fn random(&mut self) -> fastrand::Rng {
        self.random.fork()
    }

    /// Records a fill, so that the next fill has the same settings but different cells.
    pub fn filled_with(&mut self, soup: Soup) {
        self.soup = Soup {
            seed: next_seed(soup.seed),
            ..soup
        };
    }
}

/// Returns a random seed that looks unrelated to the last, and is short enough to write down.
fn next_seed(last: u64) -> u64 {
    fastrand::Rng::with_seed(last).u64(..1_000_000_000)
}
