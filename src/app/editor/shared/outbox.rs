//! The [`Outbox`] collects the effects that are waiting to go out, and keeps track of the work that
//! is in flight.

use petri::Options;

use super::budget::{Budget, Share};
use crate::app::editor::{Effect, JobId, TabId};
use crate::app::jobs::{Job, JobKind, TabJob, WindowJob};
use crate::app::simulation::lookahead::Question;
use crate::app::simulation::{Epoch, Request};

/// A job in flight.
#[derive(Clone, Copy)]
pub struct Task {
    pub id: JobId,
    /// The tab that started the job, or `None` if the window did.
    pub owner: Option<TabId>,
    pub kind: JobKind,
    pub began: f64,
    share: Share,
}

pub struct Outbox {
    effects: Vec<Effect>,
    tasks: Vec<Task>,
    /// The memory of the jobs that have been cancelled, which they hold until their threads end.
    stopping: Vec<(JobId, Share)>,
    budget: Budget,
    /// The request that the simulation is working on.
    simulating: Option<Epoch>,
    /// The tab whose cells the simulation's engines hold.
    last_simulated: Option<TabId>,
    /// The question that the lookahead is working on.
    looking_ahead: Option<Epoch>,
    last_number: u64,
    time: f64,
}

impl Outbox {
    pub fn new(budget: Budget) -> Self {
        Self {
            effects: Vec::new(),
            tasks: Vec::new(),
            stopping: Vec::new(),
            budget,
            simulating: None,
            last_simulated: None,
            looking_ahead: None,
            last_number: 0,
            time: 0.0,
        }
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Returns a number that has not been returned before, for use as an id or an epoch.
    pub fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn set_time(&mut self, time: f64) {
        self.time = time;
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn budget_mut(&mut self) -> &mut Budget {
        &mut self.budget
    }

    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    pub fn is_busy_with(&self, owner: Option<TabId>, kind: JobKind) -> bool {
        let mut tasks = self.tasks.iter();
        tasks.any(|task| task.owner == owner && task.kind == kind)
    }

    pub fn is_editing(&self, tab: TabId) -> bool {
        let mut tasks = self.tasks.iter();
        tasks.any(|task| task.owner == Some(tab) && task.kind.is_edit())
    }

    pub fn start_for_window(&mut self, job: impl Into<WindowJob>) {
        self.start(None, Job::Window(job.into()));
    }

    pub fn start_for_tab(&mut self, tab: TabId, job: impl Into<TabJob>) {
        self.start(Some(tab), Job::Tab(job.into()));
    }

    fn start(&mut self, owner: Option<TabId>, job: Job) {
        let kind = job.kind();
        if kind.supersedes() {
            self.cancel(|task| task.owner == owner && task.kind == kind);
        }
        let share = if kind == JobKind::SEARCHING {
            self.budget.for_search(self.free_share(false))
        } else if job.runs_an_engine() {
            self.free_share(kind.label().is_some())
        } else {
            Share::default()
        };
        self.launch(owner, job, share, self.budget.options(share));
    }

    /// Starts a job during which no tab runs, so that the job can have the simulation's share.
    pub fn start_in_place_of_simulation(&mut self, job: impl Into<WindowJob>) -> JobId {
        let job = Job::Window(job.into());
        self.last_simulated = None;
        self.simulating = None;
        self.push(Effect::DropEngines);
        self.launch(None, job, Share::default(), self.budget.for_simulation())
    }

    fn launch(&mut self, owner: Option<TabId>, job: Job, share: Share, options: Options) -> JobId {
        let id = JobId(self.next_number());
        self.tasks.push(Task {
            id,
            owner,
            kind: job.kind(),
            began: self.time,
            share,
        });
        self.push(Effect::Start(id, job, options));
        id
    }

    fn free_share(&self, is_awaited: bool) -> Share {
        let stopping = self.stopping.iter().map(|(_, share)| *share);
        let taken = self.tasks.iter().map(|task| task.share).chain(stopping);
        self.budget
            .share(taken, is_awaited, self.simulating.is_some())
    }

    /// Returns the engine options for work that is done at once, on the window's thread.
    pub fn options_for_quick_work(&self) -> Options {
        self.budget.options(self.free_share(false))
    }

    /// Cancels the jobs that match. Their answers will be dropped.
    pub fn cancel(&mut self, is_unwanted: impl Fn(&Task) -> bool) {
        for task in self.tasks.extract_if(.., |task| is_unwanted(task)) {
            self.effects.push(Effect::Cancel(task.id));
            self.stopping.push((task.id, task.share.without_threads()));
        }
    }

    /// Returns the job in flight that has this id, or `None` if it was cancelled.
    pub fn task(&self, id: JobId) -> Option<Task> {
        self.tasks.iter().find(|task| task.id == id).copied()
    }

    /// Records that a job has ended, and frees its share. Returns `None` if it had been cancelled.
    pub fn finish(&mut self, id: JobId) -> Option<Task> {
        self.stopping.retain(|(stopping, _)| *stopping != id);
        let at = self.tasks.iter().position(|task| task.id == id)?;
        Some(self.tasks.remove(at))
    }

    pub fn simulate(&mut self, owner: TabId, request: Request) {
        if self.last_simulated.is_some_and(|last| last != owner) {
            self.push(Effect::DropEngines);
        }
        self.last_simulated = Some(owner);
        self.simulating = Some(request.epoch);
        self.push(Effect::Simulate(Some(request)));
    }

    /// Stops the request of this epoch, unless another request has already replaced it.
    pub fn stop_simulating(&mut self, epoch: Epoch) {
        if self.simulating == Some(epoch) {
            self.simulating = None;
            self.push(Effect::Simulate(None));
        }
    }

    pub fn look_ahead(&mut self, question: Question) {
        self.looking_ahead = Some(question.epoch);
        self.push(Effect::LookAhead(Some(Box::new(question))));
    }

    /// Stops the question of this epoch, unless another question has already replaced it.
    pub fn stop_looking_ahead(&mut self, epoch: Epoch) {
        if self.looking_ahead == Some(epoch) {
            self.looking_ahead = None;
            self.push(Effect::LookAhead(None));
        }
    }

    /// Ends everything that serves a tab which has closed. Its files are still written.
    pub fn forget(&mut self, tab: TabId) {
        let writes = |task: &Task| matches!(task.kind, JobKind::SAVING | JobKind::EXPORTING);
        self.cancel(|task| task.owner == Some(tab) && !writes(task));
        if self.last_simulated == Some(tab) {
            self.last_simulated = None;
            self.simulating = None;
            self.push(Effect::DropEngines);
        }
        self.push(Effect::Autosave(tab, None));
        self.push(Effect::ReleaseMemory);
    }
}
