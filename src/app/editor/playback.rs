//! Playing, stepping and travelling in time.

use std::collections::VecDeque;

use num_traits::ToPrimitive;
use petri::{BigInt, Pattern, RunError, last_generation};

use super::{Command, Editor, Effect, Event, Form, RunCommand, Timeline};
use crate::app::simulation::{Epoch, Fault, Goal, Report, Request, Speed};
use crate::text::grouped;

/// Patterns kept for colouring by age and for trails.
const RECENT: usize = 12;
const RECENT_BYTES: usize = 8 << 20;
const RATE_SECONDS: f64 = 1.0;

#[derive(Default)]
pub struct Playback {
    pub is_playing: bool,
    pub speed: Speed,
    /// The generation being travelled to.
    pub target: Option<BigInt>,
    /// Generations a second, lately.
    pub achieved_rate: Option<f64>,
    /// When the simulation was last asked or heard from.
    pub last_news: f64,
    /// What was on screen before, latest first.
    pub recent: VecDeque<Pattern>,
    /// Steps asked for while a jump was under way.
    queued_steps: i64,
    epoch: Epoch,
    rate_mark: (f64, BigInt),
}

impl Playback {
    pub fn is_running(&self) -> bool {
        self.is_playing || self.target.is_some()
    }
}

impl Editor {
    pub(super) fn run_command(&mut self, command: RunCommand) {
        let stop = self.playback.speed.stop();
        match command {
            RunCommand::PlayPause if self.playback.is_running() => self.pause(),
            RunCommand::PlayPause => {
                self.playback.is_playing = true;
                self.resume();
            }
            RunCommand::Step => self.step(1),
            RunCommand::StepBack => self.step(-1),
            RunCommand::Faster => self.set_speed(Speed::at_stop(stop + 1)),
            RunCommand::Slower => self.set_speed(Speed::at_stop(stop.saturating_sub(1))),
            RunCommand::Reset => {
                if self.document.timeline.edits().len() > 1 {
                    self.inform(
                        "Back at the seed, without the edits made later. Undo brings them back.",
                    );
                }
                self.restart_from(self.document.timeline.seed().clone());
            }
            RunCommand::MakeSeed => {
                let now = self.document.now();
                // Under B0 the generation's parity is part of the pattern.
                self.restart_from(now.with_generation(if now.rule().has_b0() {
                    now.generation() % 2
                } else {
                    BigInt::ZERO
                }));
            }
            RunCommand::PauseWhenSettled => {
                self.settings.pauses_when_settled ^= true;
                self.resume();
            }
            RunCommand::Engine(engine) => {
                self.settings.engine = engine;
                self.resume();
            }
        }
    }

    pub(super) fn restart_from(&mut self, seed: petri::Snapshot) {
        self.pause();
        self.change(|document| document.timeline = Timeline::new(seed));
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.playback.speed = speed;
        self.restart_rate();
        self.effects.push(Effect::SetSpeed(speed));
    }

    fn restart_rate(&mut self) {
        (self.playback.achieved_rate, self.playback.rate_mark) =
            (None, (self.time, self.document.now().generation().clone()));
    }

    /// Stops time without pausing. Whatever the simulation was working on will be dropped.
    pub(super) fn suspend(&mut self) {
        self.playback.epoch.raise();
        if self.playback.is_running() {
            self.effects.push(Effect::Simulate(None));
        }
        (self.playback.target, self.playback.queued_steps) = (None, 0);
    }

    pub(super) fn pause(&mut self) {
        self.suspend();
        self.needs_autosave |= std::mem::take(&mut self.playback.is_playing);
    }

    /// Goes on playing from the generation on screen, if play is on and nothing holds it.
    pub(super) fn resume(&mut self) {
        self.suspend();
        if self.playback.is_playing && !self.tools.is_drawing() && !self.is_editing() {
            let next_edit = self
                .document
                .timeline
                .next_edit()
                .map(|edit| edit.generation().clone());
            let until = next_edit.into_iter().chain(self.planned_pause()).min();
            self.restart_rate();
            self.simulate(self.document.now().clone(), Goal::Play(until));
        }
    }

    fn simulate(&mut self, start: petri::Snapshot, goal: Goal) {
        self.playback.last_news = self.time;
        self.effects.push(Effect::Simulate(Some(Request {
            epoch: self.playback.epoch,
            start,
            goal,
            options: self.options(),
        })));
    }

    fn step(&mut self, generations: i64) {
        if self.playback.target.is_some() {
            self.playback.queued_steps += generations;
        } else {
            self.go_to(
                (self.document.now().generation() + generations)
                    .max(self.document.timeline.seed().generation().clone()),
            );
        }
    }

    pub(super) fn go_to(&mut self, target: BigInt) {
        self.pause();
        let base = self.document.timeline.base_for(&target).clone();
        if target > last_generation() {
            self.warn("Generations go up to 2^1000.");
        } else if *base.generation() < target {
            self.playback.target = Some(target.clone());
            self.simulate(base, Goal::Reach(target));
        } else {
            if *base.generation() > target {
                self.inform(format!(
                    "The timeline starts at generation {}.",
                    grouped(base.generation())
                ));
            }
            let before = self.document.now().clone();
            self.document.timeline.show(base);
            self.moved_on_from(&before, 0);
        }
    }

    pub(super) fn take_report(&mut self, report: Report) {
        if report.epoch != self.playback.epoch {
            return;
        }
        self.playback.last_news = self.time;
        let before = self.document.now().clone();
        let bytes = report
            .checkpoints
            .last()
            .map_or(0, |checkpoint| checkpoint.bytes);
        report
            .checkpoints
            .into_iter()
            .for_each(|checkpoint| self.document.timeline.arrive(checkpoint));
        self.document
            .timeline
            .thin(self.history.checkpoint_budget());
        self.moved_on_from(&before, bytes);
        self.measure_rate();
        // Having settled, the run may just have been paused or sent elsewhere.
        match report
            .ending
            .filter(|_| report.epoch == self.playback.epoch)
        {
            None => {}
            Some(Err(fault)) => self.stopped_by(fault),
            Some(Ok(())) if self.playback.is_playing => self.resume(),
            Some(Ok(())) => {
                self.playback.target = None;
                match std::mem::take(&mut self.playback.queued_steps) {
                    0 => {}
                    steps => self.step(steps),
                }
            }
        }
    }

    fn moved_on_from(&mut self, before: &petri::Snapshot, fresh_bytes: usize) {
        let recent = &mut self.playback.recent;
        if self.document.now().generation() < before.generation() {
            recent.clear();
        } else if self.document.now().generation() > before.generation() {
            recent.push_front(before.pattern().clone());
            recent.truncate(if fresh_bytes > RECENT_BYTES {
                2
            } else {
                RECENT
            });
        }
        // A picked object's cells mean nothing at another time.
        self.document
            .selection
            .take_if(|selection| selection.only.is_some());
        self.needs_autosave |= !self.playback.is_playing;
        self.follow();
        self.tell_if_settled();
    }

    fn measure_rate(&mut self) {
        let (since, generation) = &self.playback.rate_mark;
        if self.playback.is_playing && self.time - since >= RATE_SECONDS {
            let rate = (self.document.now().generation() - generation)
                .to_f64()
                .map(|generations| generations / (self.time - since));
            self.restart_rate();
            self.playback.achieved_rate = rate;
        }
    }

    fn stopped_by(&mut self, fault: Fault) {
        self.pause();
        let is_memory = matches!(
            fault,
            Fault::Run(RunError::OutOfMemory | RunError::TooLargeForTiles)
        );
        let actions = is_memory.then(|| {
            (
                "Memory limit…".to_owned(),
                Event::Command(Command::Show(Form::Memory)),
            )
        });
        let generation = crate::text::brief(self.document.now().generation());
        self.warn_with(
            format!("Stopped at generation {generation}: {fault}. The pattern is whole."),
            actions.into_iter().collect(),
        );
    }
}
