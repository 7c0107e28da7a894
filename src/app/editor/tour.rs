//! The first ten minutes: a few things to do, each in a tab of its own making.

use petri::{Pattern, Seed};

use super::context::Window;
use super::tabs::Tabs;
use super::{
    AnalyseCommand, CheckCommand, Command, Keymap, LayoutCommand, RunCommand, Tab, TabEvent, TabId,
    TourCommand, ViewCommand,
};
use crate::app::simulation::Speed;
use crate::document::Facts;

pub struct Stop {
    pub title: &'static str,
    /// What to do, and what to say once it is done. A word in braces stands for a key.
    pub task: &'static str,
    pub moral: &'static str,
    /// As RLE, with how many cells to show around it.
    cells: &'static str,
    margin: u64,
    setting: Setting,
    /// The cells that the task has the user draw. Any more are work, and keep the tab open.
    drawn: u32,
    is_done: fn(&Tab) -> bool,
}

/// The text of a stop, with the keys as they are now.
pub fn with_keys(text: &str, keymap: &Keymap) -> String {
    let mentioned = [
        ("{play}", Command::Run(RunCommand::PlayPause)),
        ("{explain}", Command::Layout(LayoutCommand::Explain)),
        ("{predict}", Command::Check(CheckCommand::Predict)),
        ("{census}", Command::Analyse(AnalyseCommand::Census)),
    ];
    let mut text = text.to_owned();
    for (word, command) in mentioned {
        text = text.replace(word, &keymap.mention(command));
    }
    text
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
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
        task: "Survive with 2 or 3, be born with 3. Click every cell that will be alive in the next generation, then press Mark.",
        moral: "You can now run Life by hand. {explain} shows the counts on any pattern, and {predict} asks you to predict it.",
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
        task: "This ring has a gap. Close it with one click, so that no cell is marked to be born or to die. Then step.",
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
        task: "Press {play} to play, and watch these five cells.",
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
        moral: "1,103 generations, and the only way to know was to run it. {census} lists what is left. Next, try the Showpieces in the library.",
        cells: "b2o$2o$bo!",
        margin: 45,
        setting: Setting::Fast,
        drawn: 0,
        is_done: |tab| has_reached(tab, 1103),
    },
];

#[derive(Clone, Copy)]
pub struct Progress {
    /// Its place in `STOPS`.
    pub stop: usize,
    pub is_done: bool,
    tab: TabId,
}

#[derive(Default)]
pub struct Tour {
    progress: Option<Progress>,
}

impl Tour {
    /// The tour shows only with its own tab.
    pub fn progress_in(&self, tab: TabId) -> Option<Progress> {
        self.progress.filter(|progress| progress.tab == tab)
    }

    pub(super) fn command(&mut self, command: TourCommand, tabs: &mut Tabs, window: &mut Window) {
        let current = self.progress.map_or(0, |progress| progress.stop);
        let stop = match command {
            TourCommand::Start => 0,
            TourCommand::Back => current.saturating_sub(1),
            TourCommand::Again => current,
            TourCommand::Next => current + 1,
            TourCommand::End => STOPS.len(),
        };
        let left = self
            .progress
            .take()
            .filter(|_| command != TourCommand::Start);
        let left = left.and_then(|left| {
            let tab = tabs.get_mut(left.tab)?;
            tab.pause();
            let is_spare = !tab.is_in_use(window) && !holds_work(tab, &STOPS[left.stop]);
            Some((left.tab, is_spare))
        });
        window.layout.explain_for_tour(false);
        if stop >= STOPS.len() {
            return;
        }
        let tab = set_up(&STOPS[stop], window);
        self.progress = Some(Progress {
            stop,
            is_done: false,
            tab: tab.id(),
        });
        match left {
            Some((left, true)) => {
                tabs.add_after(left, tab);
                tabs.close(left, window);
            }
            Some((left, false)) => {
                tabs.add_after(left, tab);
                window
                    .notices
                    .inform("What you made at the last stop stays in its own tab.");
            }
            None => tabs.add(tab, window),
        }
    }

    pub(super) fn reconcile(&mut self, tabs: &Tabs) {
        let Some(progress) = &mut self.progress else {
            return;
        };
        match tabs.iter().find(|tab| tab.id() == progress.tab) {
            Some(tab) => progress.is_done |= (STOPS[progress.stop].is_done)(tab),
            None => self.progress = None,
        }
    }
}

impl Stop {
    fn seed(&self) -> Seed {
        let text = format!("#N Tour: {}\nx = 0, y = 0\n{}", self.title, self.cells);
        let reading = Seed::read(text.as_bytes()).expect("a test takes the whole tour");
        reading.seed
    }
}

/// Whether the user has done more in the stop's tab than its task asks.
fn holds_work(tab: &Tab, stop: &Stop) -> bool {
    let (document, given) = (tab.document(), stop.seed());
    let Facts { seed, patches } = document.timeline.facts();
    let rule = given.snapshot.rule();
    let mut changed = seed
        .pattern()
        .toggled(given.snapshot.pattern())
        .population();
    for patch in patches {
        match &patch.cleared {
            Some(cleared) if patch.rule == *rule => {
                changed += cleared.population() + patch.added.population();
            }
            _ => return true,
        }
    }
    changed > stop.drawn.into()
        || seed.rule() != rule
        || document.about != given.about
        || document.floating.is_some()
        || tab.origin().path().is_some()
}

fn set_up(stop: &Stop, window: &mut Window) -> Tab {
    const FAST: f64 = 100.0;
    let mut tab = Tab::staged(stop.seed(), stop.margin, window);
    window.tools.tool = super::Tool::Draw;
    window
        .layout
        .explain_for_tour(stop.setting == Setting::Explained);
    let event = match stop.setting {
        Setting::Plain | Setting::Explained => return tab,
        Setting::Predicted => TabEvent::Command(Command::Check(CheckCommand::Predict)),
        Setting::Followed => TabEvent::Command(Command::View(ViewCommand::Follow)),
        Setting::Fast => TabEvent::SetSpeed(Speed::at_least(FAST)),
    };
    tab.update(event, window);
    tab
}
