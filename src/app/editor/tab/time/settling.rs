//! [`Settling`] runs a copy of a playing pattern in the background, to tell the user when it
//! settles.

use petri::{BigInt, Census};

use crate::app::editor::shared::context::Context;
use crate::app::editor::{Command, Preference, TabEvent};
use crate::app::jobs::{FindSettlingJob, JobKind};
use crate::document::{Facts, Timeline};
use crate::text::brief;

/// A pattern with more cells than this is not checked for settling.
const MAX_CELLS: u32 = 200_000;
const SECONDS_BETWEEN_CHECKS: f64 = 10.0;

#[derive(Default)]
enum Knowledge {
    #[default]
    Unasked,
    /// A job has been started, and nothing is known yet of the generations after `from`.
    Asked {
        from: BigInt,
        at_time: f64,
    },
    Settles {
        at: BigInt,
        dies: bool,
    },
    /// There is nothing more to say about this run.
    Told,
}

#[derive(Default)]
pub struct Settling {
    /// The timeline that `knowledge` is about, and the furthest generation that it had reached.
    subject: Option<(Facts, BigInt)>,
    knowledge: Knowledge,
    /// The id of the notice that offers to go to the generation where the pattern settled.
    offer: Option<u64>,
}

impl Settling {
    /// Returns a generation to pause at, if play has passed it.
    pub fn reconcile(
        &mut self,
        timeline: &Timeline,
        is_playing: bool,
        context: &mut Context<'_>,
    ) -> Option<BigInt> {
        // A timeline that has become shorter has been started afresh.
        let is_same_run = self.subject.as_ref().is_some_and(|(facts, furthest)| {
            facts.is_same(timeline.facts()) && furthest <= timeline.furthest()
        });
        if !is_same_run {
            context.cancel(JobKind::FINDING_SETTLING);
            self.knowledge = Knowledge::Unasked;
            if let Some(offer) = self.offer.take() {
                context.window.notices.dismiss(offer);
            }
        }
        self.subject = Some((timeline.facts().clone(), timeline.furthest().clone()));
        if !is_playing {
            return None;
        }
        self.start_check_if_due(timeline, context);
        self.tell_if_settled(timeline, context)
    }

    fn start_check_if_due(&mut self, timeline: &Timeline, context: &mut Context<'_>) {
        let now = timeline.now();
        let is_due = match &self.knowledge {
            Knowledge::Unasked => true,
            Knowledge::Asked { from, at_time } => {
                now.generation() > from && context.time() - at_time > SECONDS_BETWEEN_CHECKS
            }
            Knowledge::Settles { .. } | Knowledge::Told => false,
        };
        let has_edits_ahead = timeline.last_edit() > now.generation();
        let can_run = !now.rule().is_missing();
        if is_due && can_run && !has_edits_ahead && now.pattern().population() <= MAX_CELLS.into() {
            self.knowledge = Knowledge::Asked {
                from: now.generation().clone(),
                at_time: context.time(),
            };
            context.start(FindSettlingJob(now.clone()));
        }
    }

    pub fn take_census(&mut self, census: &Census, timeline: &Timeline, context: &mut Context<'_>) {
        let Knowledge::Asked { from, at_time } = std::mem::take(&mut self.knowledge) else {
            return;
        };
        self.knowledge = match &census.settled_at {
            None => Knowledge::Asked {
                from: census.snapshot.generation().clone(),
                at_time,
            },
            Some(at) if *at > from => Knowledge::Settles {
                at: at.clone(),
                dies: census.snapshot.pattern().is_empty(),
            },
            // A pattern that was already settled when it was drawn is not worth a notice.
            Some(_) if from == *timeline.last_edit() => Knowledge::Told,
            Some(at) => {
                let at = brief(at);
                context.inform(format!(
                    "By generation {at} it had settled: all that is left repeats or flies on."
                ));
                Knowledge::Told
            }
        };
    }

    pub fn give_up(&mut self) {
        self.knowledge = Knowledge::Told;
    }

    /// Returns the generation at which play should stop by itself.
    pub fn planned_pause(&self, timeline: &Timeline, context: &Context<'_>) -> Option<BigInt> {
        let Knowledge::Settles { at, .. } = &self.knowledge else {
            return None;
        };
        let is_wanted = context.window.settings.pauses_when_settled;
        (is_wanted && at > timeline.now().generation()).then(|| at.clone())
    }

    fn tell_if_settled(
        &mut self,
        timeline: &Timeline,
        context: &mut Context<'_>,
    ) -> Option<BigInt> {
        let Knowledge::Settles { at, dies } = &self.knowledge else {
            return None;
        };
        if timeline.now().generation() < at {
            return None;
        }
        let at = at.clone();
        let ending = if *dies { "Died out" } else { "Settled" };
        let news = format!("{ending} at generation {}.", brief(&at));
        self.knowledge = Knowledge::Told;
        if context.window.settings.pauses_when_settled {
            context.inform(news);
            return Some(at);
        }
        let always = Command::Set(Preference::PauseWhenSettled);
        let actions = vec![
            (
                "Pause there".to_owned(),
                TabEvent::GoToGeneration(at).into(),
            ),
            ("Always pause".to_owned(), always.into()),
        ];
        self.offer = Some(context.offer(news, actions));
        None
    }
}
