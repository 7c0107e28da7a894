//! [`Playback`] plays, steps and jumps in time, by keeping the simulation at work on the right
//! request.

use num_traits::ToPrimitive;
use petri::{BigInt, Options, Rect, RunError, last_generation};

use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::{Command, Effect, Form};
use crate::app::simulation::{Companion, Difference, Epoch, Fault, Goal, Report, Request, Speed};
use crate::document::{Facts, Timeline};
use crate::text::{brief, grouped};

/// The rate achieved is measured over this long.
const RATE_SECONDS: f64 = 1.0;

enum Mode {
    Paused,
    Playing,
    /// A step or a jump is heading for `target`. Steps that are asked for meanwhile add their
    /// generations to `queued`.
    Travelling {
        target: BigInt,
        queued: BigInt,
        is_step: bool,
    },
}

/// The request that the simulation is working on.
struct PendingRequest {
    epoch: Epoch,
    facts: Facts,
    /// The timeline of the tab that is being run in step.
    companion: Option<Facts>,
    goal: Goal,
    options: Options,
    speed: Speed,
    /// The time from which the rate is being measured, and the generation that was on screen then.
    rate_start: (f64, BigInt),
}

pub struct Playback {
    mode: Mode,
    /// The speed of play, in steps a second.
    speed: Speed,
    step: BigInt,
    /// Play pauses when anything in this box changes.
    watched: Option<Rect>,
    /// The generation at which a post asks play to pause.
    stop: Option<BigInt>,
    request: Option<PendingRequest>,
    /// Whether the mode has changed since `request` was made, so that it must be replaced.
    is_request_stale: bool,
    achieved_rate: Option<f64>,
    last_news: f64,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            mode: Mode::Paused,
            speed: Speed::default(),
            step: 1.into(),
            watched: None,
            stop: None,
            request: None,
            is_request_stale: false,
            achieved_rate: None,
            last_news: 0.0,
        }
    }
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        matches!(self.mode, Mode::Playing)
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.mode, Mode::Paused)
    }

    /// Returns the generation that a step or a jump is heading for.
    pub fn target(&self) -> Option<&BigInt> {
        match &self.mode {
            Mode::Travelling { target, .. } => Some(target),
            Mode::Paused | Mode::Playing => None,
        }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// Returns the number of generations in one step.
    pub fn step(&self) -> &BigInt {
        &self.step
    }

    /// Returns the box in which any change pauses play.
    pub fn watched(&self) -> Option<&Rect> {
        self.watched.as_ref()
    }

    pub fn set_watched(&mut self, watched: Option<Rect>) {
        self.watched = watched;
    }

    pub fn set_stop(&mut self, stop: Option<BigInt>) {
        self.stop = stop;
    }

    /// Returns the generations a second that play has lately achieved.
    pub fn achieved_rate(&self) -> Option<f64> {
        self.achieved_rate.filter(|_| self.is_playing())
    }

    /// Returns the time at which the simulation was last asked or heard from.
    pub fn last_news(&self) -> f64 {
        self.last_news
    }

    pub fn is_stepping(&self) -> bool {
        matches!(self.mode, Mode::Travelling { is_step: true, .. })
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.is_request_stale = true;
    }

    pub fn play(&mut self) {
        self.set_mode(Mode::Playing);
    }

    pub fn pause(&mut self) {
        self.set_mode(Mode::Paused);
    }

    /// Pauses play, but lets a step or a jump go on.
    pub fn stop_playing(&mut self) {
        if self.is_playing() {
            self.pause();
        }
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
    }

    pub fn set_step(&mut self, generations: BigInt) {
        self.step = generations.max(1.into());
    }

    /// Moves by so many generations, or back if they are negative, and never to before the seed.
    pub fn step_by(
        &mut self,
        generations: BigInt,
        timeline: &mut Timeline,
        context: &mut Context<'_>,
    ) {
        if let Mode::Travelling { queued, .. } = &mut self.mode {
            *queued += generations;
            return;
        }
        let target = timeline.now().generation() + generations;
        let first = timeline.seed().generation().clone();
        self.go_to(target.max(first), timeline, context);
        if let Mode::Travelling { is_step, .. } = &mut self.mode {
            *is_step = true;
        }
    }

    pub fn go_to(&mut self, target: BigInt, timeline: &mut Timeline, context: &mut Context<'_>) {
        self.pause();
        if target > last_generation() {
            return context.warn("Generations go up to 2^1000.");
        }
        let base = timeline.base_for(&target);
        if *base.generation() < target {
            return self.set_mode(Mode::Travelling {
                target,
                queued: BigInt::ZERO,
                is_step: false,
            });
        }
        if *base.generation() > target {
            let first = grouped(base.generation());
            context.inform(format!("The timeline starts at generation {first}."));
        }
        timeline.show(base);
    }

    /// Keeps the simulation working on exactly what the mode and the timeline call for. `is_held`
    /// says that an edit is under way, and `until` is the generation at which play should stop by
    /// itself. Play runs the `companion` timeline in step.
    pub fn reconcile(
        &mut self,
        timeline: &Timeline,
        companion: Option<&Timeline>,
        is_visible: bool,
        is_held: bool,
        until: Option<BigInt>,
        context: &mut Context<'_>,
    ) {
        let current = self.request.as_ref().filter(|_| !self.is_request_stale);
        let is_edited = current.is_some_and(|pending| !pending.facts.is_same(timeline.facts()));
        // An edit applies to the generation on screen, so a step or a jump away from it is given
        // up.
        if (is_edited || is_held) && self.target().is_some() {
            self.pause();
        }
        let stop = (self.stop.clone()).filter(|stop| stop > timeline.now().generation());
        let until = until.into_iter().chain(stop).min();
        let goal = match &self.mode {
            _ if is_held || !is_visible => None,
            Mode::Paused => None,
            Mode::Playing => Some(Goal::Play {
                step: self.step.clone(),
                until,
                watched: self.watched.clone(),
            }),
            Mode::Travelling { target, .. } => Some(Goal::Reach(target.clone())),
        };
        let companion = companion.filter(|_| self.is_playing());
        let is_watching = self.is_playing() && self.watched.is_some();
        // A companion and a watch each have a universe of their own.
        let universes = 1 + usize::from(companion.is_some()) + usize::from(is_watching);
        let options = context.window.out.budget().for_simulation();
        let options = options
            .clone()
            .max_memory(options.memory_limit() / universes);
        let is_outdated = self.is_request_stale || is_edited;
        let is_unwanted = |pending: &mut PendingRequest| {
            let has_same_companion = match (&pending.companion, companion) {
                (Some(facts), Some(timeline)) => facts.is_same(timeline.facts()),
                (facts, timeline) => facts.is_none() && timeline.is_none(),
            };
            is_outdated
                || !has_same_companion
                || Some(&pending.goal) != goal.as_ref()
                || pending.options != options
        };
        if let Some(pending) = self.request.take_if(is_unwanted) {
            context.window.out.stop_simulating(pending.epoch);
        }
        self.is_request_stale = false;
        match (&mut self.request, goal) {
            (None, Some(goal)) => self.start(goal, options, timeline, companion, context),
            (Some(pending), _) if pending.speed != self.speed => {
                pending.speed = self.speed;
                pending.rate_start = (context.time(), timeline.now().generation().clone());
                self.achieved_rate = None;
                context.window.out.push(Effect::SetSpeed(self.speed));
            }
            _ => {}
        }
    }

    fn start(
        &mut self,
        goal: Goal,
        options: Options,
        timeline: &Timeline,
        companion: Option<&Timeline>,
        context: &mut Context<'_>,
    ) {
        let epoch = Epoch(context.window.out.next_number());
        let request = Request {
            epoch,
            start: match &goal {
                Goal::Play { .. } => timeline.now().clone(),
                Goal::Reach(target) => timeline.base_for(target),
            },
            patches: timeline.facts().patches.clone(),
            goal: goal.clone(),
            companion: companion.map(|other| Companion::of(other, timeline.now().generation())),
            speed: self.speed,
            options: options.clone(),
        };
        context.window.out.simulate(context.tab, request);
        self.last_news = context.time();
        self.achieved_rate = None;
        self.request = Some(PendingRequest {
            epoch,
            facts: timeline.facts().clone(),
            companion: companion.map(|other| other.facts().clone()),
            goal,
            options,
            speed: self.speed,
            rate_start: (context.time(), timeline.now().generation().clone()),
        });
    }

    /// Takes a report, unless it is late, and returns the difference that came with it.
    pub fn take_report(
        &mut self,
        report: Report,
        timeline: &mut Timeline,
        context: &mut Context<'_>,
    ) -> Option<Difference> {
        let pending = self.request.as_mut();
        let pending = pending.filter(|pending| pending.epoch == report.epoch)?;
        self.last_news = context.time();
        for checkpoint in report.checkpoints {
            timeline.arrive(checkpoint);
        }
        let (since, generation) = &pending.rate_start;
        let seconds = context.time() - since;
        if seconds >= RATE_SECONDS {
            let generations = (timeline.now().generation() - generation).to_f64();
            self.achieved_rate = generations.map(|generations| generations / seconds);
            pending.rate_start = (context.time(), timeline.now().generation().clone());
        }
        let shown = timeline.now().generation();
        let is_at_stop = self.stop.as_ref() == Some(shown)
            && matches!(&pending.goal, Goal::Play { until, .. } if *until == self.stop);
        match (report.ending, &self.mode) {
            _ if is_at_stop => {
                self.pause();
                let news = format!("The post pauses at generation {}.", brief(shown));
                context.tell(Holds::UntilTimeMoves, news, Vec::new());
            }
            (None, _) => {}
            (Some(Err(fault)), _) => {
                self.pause();
                explain(fault, timeline, context);
            }
            (Some(Ok(())), Mode::Travelling { queued, .. }) => {
                let queued = queued.clone();
                self.pause();
                if queued != BigInt::ZERO {
                    self.step_by(queued, timeline, context);
                }
            }
            (Some(Ok(())), _) if report.has_seen_a_change => {
                self.pause();
                let generation = brief(timeline.now().generation());
                let news = format!("The watched box changed at generation {generation}.");
                context.tell(Holds::UntilTimeMoves, news, Vec::new());
            }
            (Some(Ok(())), _) => self.is_request_stale = true,
        }
        report.difference
    }
}

fn explain(fault: Fault, timeline: &Timeline, context: &mut Context<'_>) {
    let mut actions = Vec::new();
    if matches!(
        fault,
        Fault::Run(RunError::OutOfMemory | RunError::TooLargeForTiles)
    ) {
        let show_limit = Command::from(Form::Memory).into();
        actions.push(("Memory limit…".to_owned(), show_limit));
    }
    let generation = brief(timeline.now().generation());
    let warning = format!("Stopped at generation {generation}: {fault}. The pattern is whole.");
    context.warn_with(warning, actions);
}
