//! The [`Rig`] stands in for the shell, and carries out the editor's effects on one thread.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::mpsc::channel;

use petri::{Control, Options, Point, Seed, Snapshot, Universe};

use crate::app::editor::*;
use crate::app::jobs::{self, *};
use crate::app::simulation::lookahead::Question;
use crate::app::simulation::{CompanionRun, Goal, Report, Request, Watching};
use crate::catalogue::built_in;
use crate::document::{Checkpoint, run_through};
use crate::storage::script_folders::ScriptFolders;
use crate::storage::settings::Settings;
use crate::storage::wording::display_name;

pub const GLIDER: &str = ".o. ..o ooo";

pub struct Rig {
    pub app: App,
    pub folder: tempfile::TempDir,
    /// With this off, jobs and jumps wait for [`Rig::serve`].
    pub serves_at_once: bool,
    pub request: Option<Request>,
    /// The lookahead's latest question, which is answered only by [`Rig::look_ahead`].
    pub question: Option<Question>,
    pub jobs: VecDeque<(JobId, Job, Options)>,
    /// The jobs that have been cancelled, and whose threads would not have ended yet.
    pub stopping: Vec<(JobId, Job, Options)>,
    pub told: Vec<ToScript>,
    pub asked: Option<Purpose>,
    /// The name that the last file dialog suggested.
    pub suggested: String,
    pub clipboard: Option<String>,
    /// The work that recovery would hold for each tab. `adopted` has the orphaned files that tabs
    /// have taken over.
    pub autosaves: HashMap<TabId, Unsaved>,
    pub adopted: HashMap<TabId, PathBuf>,
    /// Why autosaves fail, if they do.
    pub disk_fault: Option<String>,
    is_flushing: bool,
    pub has_quit: bool,
}

impl Rig {
    pub fn new() -> Self {
        Self::launched(Vec::new(), Vec::new())
    }

    pub fn launched(files: Vec<PathBuf>, orphaned_autosaves: Vec<PathBuf>) -> Self {
        let mut settings = Settings::default();
        settings.has_been_welcomed = true;
        Self::launched_with(settings, files, orphaned_autosaves)
    }

    pub fn launched_with(
        settings: Settings,
        files: Vec<PathBuf>,
        orphaned_autosaves: Vec<PathBuf>,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (app, effects) = App::new(Launch {
            settings,
            machine: Options::default(),
            cores: NonZeroUsize::new(2).unwrap(),
            files,
            orphaned_autosaves,
            stamps_folder: folder.path().join("stamps"),
            hauls_folder: folder.path().join("hauls"),
            gollys_folder: None,
            rules_folder: folder.path().join("rules"),
            script_folders: ScriptFolders {
                golly: None,
                data: folder.path().join("scripts"),
                rules: folder.path().join("rules"),
            },
            working_folder: folder.path().to_owned(),
            entropy: 1,
        });
        let mut rig = Self {
            app,
            folder,
            serves_at_once: true,
            request: None,
            question: None,
            jobs: VecDeque::new(),
            stopping: Vec::new(),
            told: Vec::new(),
            asked: None,
            suggested: String::new(),
            clipboard: None,
            autosaves: HashMap::new(),
            adopted: HashMap::new(),
            disk_fault: None,
            is_flushing: false,
            has_quit: false,
        };
        rig.carry_out(effects);
        rig.send(CameraMove::Resize([800.0, 600.0]));
        rig
    }

    /// Returns a rig with `picture` drawn from the cell 0, 0. Spaces separate the rows, and `o` is
    /// a live cell.
    pub fn with(picture: &str) -> Self {
        let mut rig = Self::new();
        for (y, row) in (0..).zip(picture.split(' ')) {
            (0..)
                .zip(row.chars())
                .filter(|(_, cell)| *cell == 'o')
                .for_each(|(x, _)| rig.drag(&[(x, y)]));
        }
        rig
    }

    pub fn send(&mut self, event: impl Into<Event>) {
        let effects = self.app.update(event.into());
        self.carry_out(effects);
        if self.serves_at_once {
            self.serve();
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Simulate(request) => self.request = request,
                Effect::LookAhead(question) => self.question = question.map(|question| *question),
                Effect::DropEngines => self.request = None,
                Effect::Start(id, job, options) => self.jobs.push_back((id, job, options)),
                Effect::Cancel(id) => self.stopping.extend(
                    self.jobs
                        .iter()
                        .position(|(job, ..)| *job == id)
                        .and_then(|at| self.jobs.remove(at)),
                ),
                Effect::Tell(_, message) => self.told.push(message),
                Effect::AskForPath(purpose, suggestion) => {
                    self.asked = Some(purpose);
                    self.suggested = display_name(&suggestion);
                }
                Effect::CloseFileDialog => self.asked = None,
                Effect::Copy(text) => self.clipboard = Some(text),
                Effect::Autosave(tab, work) => {
                    self.adopted.remove(&tab);
                    self.autosaves.remove(&tab);
                    self.autosaves.extend(work.map(|work| (tab, work)));
                }
                Effect::AdoptAutosave(tab, slot) => {
                    self.adopted.insert(tab, slot);
                }
                Effect::FlushAutosaves => self.is_flushing = true,
                Effect::Quit => self.has_quit = true,
                Effect::SetSpeed(_) | Effect::ReleaseMemory | Effect::StoreSettings(_) => {}
            }
        }
    }

    /// Finishes every job and jump. Play moves only through [`Rig::report`].
    pub fn serve(&mut self) {
        while let Some(event) = self.next_reply() {
            let effects = self.app.update(event);
            self.carry_out(effects);
        }
    }

    pub fn next_reply(&mut self) -> Option<Event> {
        let request = self.request.as_ref();
        if let Some((id, ..)) = self.stopping.pop() {
            Some(Event::Finished(
                id,
                Box::new(Outcome::Failed(Failure::new("cancelled"))),
            ))
        } else if !self.jobs.is_empty() {
            Some(self.reply_to(0))
        } else if request.is_some_and(|request| matches!(request.goal, Goal::Reach(_))) {
            Some(self.report(0))
        } else {
            std::mem::take(&mut self.is_flushing).then(|| Event::Flushed(self.disk_fault.clone()))
        }
    }

    /// Carries out the job at that place in the queue, and passes on its updates.
    pub fn reply_to(&mut self, at: usize) -> Event {
        let (id, job, options) = self.jobs.remove(at).unwrap();
        let clipboard = self.clipboard.clone();
        let (sender, updates) = channel();
        let link = Link {
            options,
            clipboard: &|| clipboard.clone(),
            control: &Control::new(),
            inbox: &channel().1,
            send: &|update| sender.send(update).unwrap(),
        };
        let outcome = jobs::run(job, &link);
        for update in updates.try_iter() {
            let effects = self.app.update(Event::Progress(id, Box::new(update)));
            self.carry_out(effects);
        }
        Event::Finished(id, Box::new(outcome))
    }

    /// Returns what the simulation would report after playing `steps` steps, or on reaching its
    /// goal.
    pub fn report(&mut self, steps: u32) -> Event {
        let request = self.request.as_mut().expect("the simulation has work");
        let (target, is_over) = match &request.goal {
            Goal::Play { step, until, .. } => {
                let played = request.start.generation() + step * steps;
                match until {
                    Some(until) if *until <= played => (until.clone(), true),
                    _ => (played, false),
                }
            }
            Goal::Reach(target) => (target.clone(), true),
        };
        let mut universe = Universe::new(request.start.clone());
        let (patches, control) = (&request.patches, &Control::new());
        let mut has_seen_a_change = false;
        if let Goal::Play {
            watched: Some(rect),
            ..
        } = &request.goal
        {
            let mut watching = Watching::new(rect.clone(), &request.start, Options::default());
            watching
                .run_through(&mut universe, patches, &target, control)
                .unwrap();
            has_seen_a_change = watching.has_seen_a_change();
        } else {
            run_through(&mut universe, patches, &target, control).unwrap();
        }
        let is_over = is_over || has_seen_a_change;
        let snapshot = universe.snapshot();
        let difference = request.companion.clone().and_then(|companion| {
            let mut run = CompanionRun::new(companion, Options::default());
            run.advance_to(snapshot.generation(), control).unwrap();
            run.difference_from(&snapshot)
        });
        let bytes = snapshot.pattern().bytes_beyond(request.start.pattern());
        request.start = snapshot.clone();
        let report = Report {
            epoch: request.epoch,
            checkpoints: vec![Checkpoint { snapshot, bytes }],
            difference,
            has_seen_a_change,
            ending: is_over.then_some(Ok(())),
        };
        self.request.take_if(|_| is_over);
        Event::Report(report)
    }

    /// Answers the latest question, and returns the line that is then shown.
    pub fn look_ahead(&mut self) -> String {
        if let Some(question) = self.question.take() {
            let mut lookahead = petri::internal::Lookahead::new(question.options.clone());
            question.answer(&mut lookahead, &Control::new(), |answer| {
                self.send(Event::LookedAhead(Box::new(answer)));
            });
        }
        let report = self.tab().lookahead().report();
        report.map_or(String::new(), |report| report.line.clone())
    }

    pub fn tab(&self) -> &Tab {
        self.app.tab()
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.app.dialog().map(|(_, dialog)| dialog)
    }

    /// Returns what recovery holds of the visible tab.
    pub fn kept(&self) -> Option<&Unsaved> {
        self.autosaves.get(&self.tab().id())
    }

    /// Describes the row of tabs, as in "a.rle [Untitled*]". The visible tab is in brackets, and
    /// unsaved tabs have a star.
    pub fn row(&self) -> String {
        let name = |tab: &Tab| {
            let name = tab.title() + if tab.has_unsaved_work() { "*" } else { "" };
            if tab.id() == self.tab().id() {
                format!("[{name}]")
            } else {
                name
            }
        };
        self.app
            .tabs()
            .iter()
            .map(name)
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn population(&self) -> u64 {
        self.now().pattern().population().try_into().unwrap()
    }

    pub fn play(&mut self, generations: u32) {
        let report = self.report(generations);
        self.send(report);
    }

    /// Presses keys, which are spelt as on the help screen and separated by spaces.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let arrow = [
                ("Left", -1, 0),
                ("Right", 1, 0),
                ("Up", 0, -1),
                ("Down", 0, 1),
            ]
            .into_iter()
            .find(|(name, ..)| key.ends_with(name));
            let arrow = arrow.map(|(_, dx, dy)| {
                Command::Tab(TabCommand::Arrow {
                    dx,
                    dy,
                    is_large: key.starts_with("Shift"),
                })
            });
            let named = Shortcut::from_stored(key).and_then(|key| self.app.keymap().command(key));
            self.send(Event::Command(
                arrow.or(named).unwrap_or_else(|| panic!("no key {key}")),
            ));
        }
    }

    pub fn position(&self, (x, y): (i64, i64)) -> Position {
        let camera = self.tab().view().camera();
        camera
            .position_of(&Point::new(x, y))
            .map(|pixels| pixels + camera.scale() / 2.0)
    }

    pub fn press(&mut self, cell: (i64, i64), has_shift: bool, is_double: bool) {
        self.send(TabEvent::Pointer(Pointer::Down(Press {
            at: self.position(cell),
            has_shift,
            has_ctrl: false,
            is_double,
        })));
    }

    fn finish_drag(&mut self, cells: &[(i64, i64)]) {
        cells
            .iter()
            .for_each(|&cell| self.send(TabEvent::Pointer(Pointer::Moved(self.position(cell)))));
        self.send(TabEvent::Pointer(Pointer::Up));
    }

    pub fn drag(&mut self, cells: &[(i64, i64)]) {
        self.press(cells[0], false, false);
        self.finish_drag(&cells[1..]);
    }

    pub fn select(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.press(from, true, false);
        self.finish_drag(&[to]);
    }

    pub fn choose(&mut self, name: &str) {
        let purpose = self.asked.take().expect("a path was asked for");
        self.send(Event::PathChosen(purpose, Chosen::Picked(self.path(name))));
    }

    pub fn open(&mut self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
        self.keys("Ctrl+O");
        self.choose(name);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn saved(&self, name: &str) -> Snapshot {
        Seed::read(self.text(name).as_bytes())
            .unwrap()
            .seed
            .snapshot
    }

    pub fn now(&self) -> Snapshot {
        self.tab().document().now().clone()
    }

    pub fn notices(&self) -> String {
        self.app.notices().map(|notice| &*notice.text).collect()
    }

    /// Presses the button of that label on a notice.
    pub fn take_offer(&mut self, label: &str) {
        let mut offers = self.app.notices().flat_map(|notice| {
            notice
                .actions
                .iter()
                .map(|(label, event)| (notice.id, label, event))
        });
        let found = offers.find(|(_, own, _)| *own == label);
        let (id, _, event) = found.unwrap_or_else(|| panic!("no {label} in: {}", self.notices()));
        let event = event.clone();
        drop(offers);
        self.send(Event::DismissNotice(id));
        self.send(event);
    }

    pub fn open_built_in(&mut self, name: &str) {
        let mut entries = built_in().iter();
        let at = entries.position(|entry| entry.seed.about.name == name);
        self.send(Event::OpenBuiltIn(at.unwrap()));
    }

    pub fn set_rule(&mut self, rule: &str) {
        self.send(TabEvent::SetRule(rule.parse().unwrap()));
    }

    pub fn go_to(&mut self, generation: u32) {
        self.send(TabEvent::GoToGeneration(generation.into()));
    }

    /// Describes the generation on screen, as in "gen 0 at 1,2: .o. ..o ooo". A digit is a state
    /// above 1.
    pub fn picture(&self) -> String {
        let now = self.now();
        let Some(bounds) = now.pattern().bounds() else {
            return format!("gen {}: empty", now.generation());
        };
        let (corner, [width, height]) = (
            bounds.top_left(),
            [bounds.width(), bounds.height()].map(|side| i64::try_from(side).unwrap()),
        );
        let cell = |x, y| {
            b".o23456789"[usize::from(now.pattern().state(&(corner + &Point::new(x, y))))] as char
        };
        let rows: Vec<String> = (0..height)
            .map(|y| (0..width).map(|x| cell(x, y)).collect())
            .collect();
        format!(
            "gen {} at {},{}: {}",
            now.generation(),
            corner.x,
            corner.y,
            rows.join(" ")
        )
    }
}

pub fn advanced(snapshot: &Snapshot, generations: impl Into<petri::BigInt>) -> Snapshot {
    let mut universe = Universe::new(snapshot.clone());
    universe
        .advance(&generations.into(), &Control::new())
        .unwrap();
    universe.snapshot()
}
