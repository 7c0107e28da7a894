//! Stands in for the shell, on one thread.

use std::collections::VecDeque;
use std::path::PathBuf;

use petri::internal::Camera;
use petri::{Control, Options, Point, Seed, Snapshot, Universe};

use crate::app::editor::*;
use crate::app::jobs;
use crate::app::simulation::{Checkpoint, Goal, Report, Request};
use crate::storage::settings::Settings;

pub const GLIDER: &str = ".o. ..o ooo";

pub struct Rig {
    pub editor: Editor,
    pub folder: tempfile::TempDir,
    /// With this off, jobs and jumps wait for [`Rig::serve`].
    pub serves_at_once: bool,
    pub request: Option<Request>,
    pub jobs: VecDeque<(JobId, Job)>,
    pub asked: Option<Purpose>,
    pub clipboard: Option<String>,
    pub kept: Option<Unsaved>,
}

impl Rig {
    pub fn new() -> Self {
        Self::launched(None, Vec::new())
    }

    pub fn launched(file: Option<PathBuf>, orphaned_autosaves: Vec<PathBuf>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut settings = Settings::default();
        settings.has_been_welcomed = true;
        let (stamps_folder, working_folder) =
            (folder.path().join("stamps"), folder.path().to_owned());
        let (editor, effects) = Editor::new(Launch {
            settings,
            machine: Options::default(),
            file,
            orphaned_autosaves,
            stamps_folder,
            working_folder,
            entropy: 1,
        });
        let mut rig = Self {
            editor,
            folder,
            serves_at_once: true,
            request: None,
            jobs: VecDeque::new(),
            asked: None,
            clipboard: None,
            kept: None,
        };
        rig.carry_out(effects);
        rig.send(Event::Camera(CameraMove::Resize([800.0, 600.0])));
        rig
    }

    /// With these rows, which spaces separate, drawn from the cell 0, 0.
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

    pub fn send(&mut self, event: Event) {
        let effects = self.editor.update(event);
        self.carry_out(effects);
        if self.serves_at_once {
            self.serve();
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Simulate(request) => self.request = request,
                Effect::Start(id, job) => self.jobs.push_back((id, job)),
                Effect::Cancel(id) => self.jobs.retain(|(job, _)| *job != id),
                Effect::AskForPath(purpose, _) => self.asked = Some(purpose),
                Effect::Copy(text) => self.clipboard = Some(text),
                Effect::Autosave(work) => self.kept = work,
                Effect::SetSpeed(_)
                | Effect::Forget(_)
                | Effect::StoreSettings(_)
                | Effect::Quit => {}
            }
        }
    }

    /// Finishes every job and jump. Play moves only through [`Rig::report`].
    pub fn serve(&mut self) {
        while let Some(event) = self.next_reply() {
            let effects = self.editor.update(event);
            self.carry_out(effects);
        }
    }

    pub fn next_reply(&mut self) -> Option<Event> {
        match self.jobs.pop_front() {
            Some((id, job)) => Some(Event::Finished(
                id,
                Box::new(jobs::run(job, &Control::new(), || self.clipboard.clone())),
            )),
            None if matches!(
                self.request,
                Some(Request {
                    goal: Goal::Reach(_),
                    ..
                })
            ) =>
            {
                Some(self.report(0))
            }
            None => None,
        }
    }

    /// What the simulation would say after playing so many generations, or on reaching its goal.
    pub fn report(&mut self, generations: u32) -> Event {
        let request = self.request.as_mut().expect("the simulation has work");
        let played = request.start.generation() + generations;
        let (target, is_over) = match &request.goal {
            Goal::Play(until) if until.as_ref().is_none_or(|until| *until > played) => {
                (played, false)
            }
            Goal::Play(until) => (until.clone().unwrap(), true),
            Goal::Reach(target) => (target.clone(), true),
        };
        request.start = advanced(&request.start, target - request.start.generation());
        let report = Report {
            epoch: request.epoch,
            checkpoints: vec![Checkpoint {
                snapshot: request.start.clone(),
                bytes: 0,
            }],
            ending: is_over.then_some(Ok(())),
        };
        self.request.take_if(|_| is_over);
        Event::Report(report)
    }

    pub fn play(&mut self, generations: u32) {
        let report = self.report(generations);
        self.send(report);
    }

    /// Keys as the help screen spells them, with spaces between.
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
            let arrow = arrow.map(|(_, dx, dy)| Command::Arrow {
                dx,
                dy,
                is_large: key.starts_with("Shift"),
            });
            let named = entries().find(|entry| {
                entry
                    .keys
                    .iter()
                    .any(|shortcut| shortcut.to_string() == key)
            });
            self.send(Event::Command(
                arrow
                    .or(named.map(|entry| entry.command))
                    .unwrap_or_else(|| panic!("no key {key}")),
            ));
        }
    }

    pub fn position(&self, (x, y): (i64, i64)) -> Position {
        let camera: &Camera = &self.editor.view.camera;
        camera
            .position_of(&Point::new(x, y))
            .map(|pixels| pixels + camera.scale() / 2.0)
    }

    pub fn press(&mut self, cell: (i64, i64), has_shift: bool, is_double: bool) {
        self.send(Event::Pointer(Pointer::Down {
            at: self.position(cell),
            has_shift,
            is_double,
        }));
    }

    fn finish_drag(&mut self, cells: &[(i64, i64)]) {
        cells
            .iter()
            .for_each(|&cell| self.send(Event::Pointer(Pointer::Moved(self.position(cell)))));
        self.send(Event::Pointer(Pointer::Up));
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
        if matches!(self.editor.dialog, Some(Dialog::Unsaved(_))) {
            self.send(Event::Answer(Answer::Secondary));
        }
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
        self.editor.document.now().clone()
    }

    pub fn notices(&self) -> String {
        self.editor
            .notices
            .iter()
            .map(|notice| notice.text.clone())
            .collect()
    }

    /// Such as "gen 0 at 1,2: .o. ..o ooo", where a digit is a dying state.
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
