//! This file lists the stops of the tour, with what each asks and tells.

use petri::{Pattern, Seed};

use crate::app::editor::Tab;

pub struct Stop {
    pub title: &'static str,
    /// What the user should do. `moral` is shown once that is done. Both name controls that a mouse
    /// can click.
    pub task: &'static str,
    pub moral: &'static str,
    /// The starting pattern, as RLE. `margin` is the number of cells to show around it.
    cells: &'static str,
    pub margin: u64,
    pub setting: Setting,
    /// The number of cells that the task has the user draw. Any more count as the user's own work,
    /// and keep the tab open.
    pub drawn: u32,
    pub is_done: fn(&Tab) -> bool,
}

impl Stop {
    pub fn seed(&self) -> Seed {
        let text = format!("#N Tour: {}\nx = 0, y = 0\n{}", self.title, self.cells);
        let reading = Seed::read(text.as_bytes()).expect("a test takes the whole tour");
        reading.seed
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Plain,
    Explained,
    Predicted,
    Followed,
    Fast,
}

fn is_back_at_its_seed(tab: &Tab) -> bool {
    let timeline = &tab.document().timeline;
    let cells: &Pattern = timeline.now().pattern();
    timeline.is_past_seed() && !cells.is_empty() && cells == timeline.seed().pattern()
}

fn has_reached(tab: &Tab, generation: u32) -> bool {
    *tab.document().now().generation() >= generation.into()
}

pub const STOPS: [Stop; 7] = [
    Stop {
        title: "The rule",
        task: "Each number counts a cell's live neighbours. Click beside these two cells to make a row of three. Then step, with the arrow to the right of Play.",
        moral: "A live cell survives with 2 or 3 neighbours. A dead cell with exactly 3 is born. That is the whole rule.",
        cells: "2o!",
        margin: 3,
        setting: Setting::Explained,
        drawn: 1,
        is_done: |tab| has_reached(tab, 1) && !tab.document().now().pattern().is_empty(),
    },
    Stop {
        title: "Your turn",
        task: "Survive with 2 or 3, be born with 3. Click every cell that will be alive in the next generation, then press Check.",
        moral: "You can now run Life by hand. In the Class menu, Explain shows the counts on any pattern, and Predict sets you this task.",
        cells: "o$2o!",
        margin: 3,
        setting: Setting::Predicted,
        drawn: 0,
        is_done: |tab| {
            tab.checking()
                .prediction()
                .is_some_and(|guess| guess.is_right())
        },
    },
    Stop {
        title: "Still lifes",
        task: "This ring has a gap. Close it with one click, so that no cell is about to be born or to die. Then step.",
        moral: "Nothing changes: that is a still life. This one is the beehive.",
        cells: "b2o$o$b2o!",
        margin: 3,
        setting: Setting::Explained,
        drawn: 1,
        is_done: is_back_at_its_seed,
    },
    Stop {
        title: "Oscillators",
        task: "Step until this pattern looks as it did at the start. How many steps does that take?",
        moral: "Three. A pattern that comes back is an oscillator, and this one, the pulsar, has period 3.",
        cells: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
        margin: 2,
        setting: Setting::Plain,
        drawn: 0,
        is_done: is_back_at_its_seed,
    },
    Stop {
        title: "A glider",
        task: "Press Play, and watch these five cells.",
        moral: "It comes back every 4 generations, one cell further on. No cell moves, yet the glider does.",
        cells: "bo$2bo$3o!",
        margin: 9,
        setting: Setting::Followed,
        drawn: 0,
        is_done: |tab| has_reached(tab, 20),
    },
    Stop {
        title: "A gun",
        task: "Play this until it has fired a few gliders. Then spoil it: draw a few cells in its middle.",
        moral: "Left alone it fires for ever, and one stray cell can wreck it. Streams of gliders can carry signals, as wires do.",
        cells: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
        margin: 10,
        setting: Setting::Plain,
        drawn: 8,
        is_done: |tab| has_reached(tab, 30) && tab.document().timeline.has_later_edits(),
    },
    Stop {
        title: "The R-pentomino",
        task: "Five cells again. Guess how many generations they take to settle down, then play.",
        moral: "1,103 generations, and the only way to know was to run it. Census, in the Explore menu, lists what is left. Next, try the patterns in the library.",
        cells: "b2o$2o$bo!",
        margin: 45,
        setting: Setting::Fast,
        drawn: 0,
        is_done: |tab| has_reached(tab, 1103),
    },
];
