//! Debugging finds a machine's first damage or traces a spaceship, and keeps the answer until the
//! next edit.

use petri::Point;
use petri::internal::Patience;

use crate::app::editor::shared::context::Context;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::editor::tab::time::running::Running;
use crate::app::editor::tab::view::View;
use crate::app::editor::{CameraMove, DebugEvent, Reference};
use crate::app::jobs::{DiagnoseJob, Diagnosis, JobKind, PastGeneration, Probe, Spot};
use crate::document::{Facts, Timeline};

const KINDS: [JobKind; 2] = [JobKind::FINDING_DAMAGE, JobKind::TRACING];
/// Looking further multiplies the limit by this.
const FURTHER: u64 = 10;
/// So many cells round a spot are brought into view with it.
const SURROUNDINGS: u64 = 12;

#[derive(Default)]
pub struct Debugging {
    session: Option<Session>,
}

struct Session {
    /// The timeline that the question is about.
    facts: Facts,
    job: DiagnoseJob,
    /// What the machine is held against, if the question is for damage.
    reference: Option<Reference>,
    /// Whether there is a state before the last edit that it could be held against.
    has_earlier_state: bool,
    diagnosis: Option<Diagnosis>,
}

/// Returns the timeline as it was before the last edit, if it held the same machine otherwise.
fn before_last_edit(editing: &Editing) -> Option<&Timeline> {
    let (document, earlier) = (editing.document(), editing.before_last_edit()?);
    let is_comparable = earlier.drawing == document.drawing
        && !earlier.is_empty()
        && earlier.timeline.seed().generation() <= document.timeline.last_edit()
        && !earlier.timeline.facts().is_same(document.timeline.facts());
    is_comparable.then_some(&earlier.timeline)
}

impl Debugging {
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.session.as_ref()?.diagnosis.as_ref()
    }

    /// Returns what the machine was held against, if damage was looked for.
    pub fn reference(&self) -> Option<&Reference> {
        self.session.as_ref()?.reference.as_ref()
    }

    pub fn has_earlier_state(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.has_earlier_state)
    }

    pub fn find_first_damage(&mut self, editing: &Editing, context: &mut Context<'_>) {
        self.find_damage(Reference::LastEdit, Patience::LIMIT, editing, context);
    }

    /// Traces the spaceship that has a live cell at `cell`.
    pub fn trace(&mut self, cell: Point, editing: &Editing, context: &mut Context<'_>) {
        let machine = editing.document().now().clone();
        let job = DiagnoseJob {
            probe: Probe::Trace { machine, cell },
            limit: Patience::LIMIT,
        };
        self.ask(job, None, editing, context);
    }

    /// Watches the machine from its last edit, since what is on screen may already be a wreck.
    fn find_damage(
        &mut self,
        reference: Reference,
        limit: u64,
        editing: &Editing,
        context: &mut Context<'_>,
    ) {
        let timeline = &editing.document().timeline;
        let start = timeline.last_edit();
        let working = match &reference {
            Reference::Nothing => None,
            Reference::LastEdit => before_last_edit(editing),
            Reference::Tab(_, timeline) => Some(&**timeline),
        };
        let working = working.map(|working| Box::new(PastGeneration::of(working, start)));
        let reference = working.as_ref().map_or(Reference::Nothing, |_| reference);
        let machine = PastGeneration::of(timeline, start);
        let probe = Probe::Damage { machine, working };
        self.ask(
            DiagnoseJob { probe, limit },
            Some(reference),
            editing,
            context,
        );
    }

    fn ask(
        &mut self,
        job: DiagnoseJob,
        reference: Option<Reference>,
        editing: &Editing,
        context: &mut Context<'_>,
    ) {
        self.close(context);
        context.start(job.clone());
        self.session = Some(Session {
            facts: editing.document().timeline.facts().clone(),
            has_earlier_state: before_last_edit(editing).is_some(),
            job,
            reference,
            diagnosis: None,
        });
    }

    pub fn update(&mut self, event: DebugEvent, running: &mut Running<'_, '_>, view: &mut View) {
        let Some(session) = &self.session else {
            return;
        };
        let (editing, context) = (&*running.editing, &mut *running.context);
        match event {
            DebugEvent::Against(reference) => {
                self.find_damage(reference, session.job.limit, editing, context)
            }
            DebugEvent::LookFurther => {
                let (mut job, reference) = (session.job.clone(), session.reference.clone());
                job.limit = (job.limit * FURTHER).min(Patience::MAX);
                self.ask(job, reference, editing, context);
            }
            DebugEvent::Show => {
                if let Some(spot) = self.diagnosis().and_then(|found| found.spot.as_ref()) {
                    show(spot, running, view);
                }
            }
            DebugEvent::Close => self.close(context),
        }
    }

    /// Takes a job's answer, and goes to the damage if that is what was asked for. `is_in_use` says
    /// that a jump would disturb a drag or a script.
    pub fn found(
        &mut self,
        diagnosis: Diagnosis,
        is_in_use: bool,
        running: &mut Running<'_, '_>,
        view: &mut View,
    ) {
        let Some(session) = &mut self.session else {
            return;
        };
        let is_wanted = diagnosis.is_damage && session.reference.is_some();
        session.diagnosis = Some(diagnosis);
        let is_editing =
            running.editing.document().floating.is_some() || running.context.is_editing();
        if is_wanted && !is_in_use && !is_editing {
            self.update(DebugEvent::Show, running, view);
        }
    }

    pub fn close(&mut self, context: &mut Context<'_>) {
        self.session = None;
        KINDS.into_iter().for_each(|kind| context.cancel(kind));
    }

    /// Ends the session after any edit, or if its job failed or was cancelled.
    pub fn reconcile(&mut self, timeline: &Timeline, context: &mut Context<'_>) {
        let is_over = self.session.as_ref().is_some_and(|session| {
            let is_busy = KINDS.into_iter().any(|kind| context.is_busy_with(kind));
            (session.diagnosis.is_none() && !is_busy) || !session.facts.is_same(timeline.facts())
        });
        if is_over {
            self.close(context);
        }
    }
}

fn show(spot: &Spot, running: &mut Running<'_, '_>, view: &mut View) {
    running.go_to(spot.generation.clone());
    view.move_camera(CameraMove::GoTo(spot.place.centre()));
    view.bring_into_view(&spot.place.grown(SURROUNDINGS));
}
