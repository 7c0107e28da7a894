//! Asking what a pattern is, and noticing when a run has settled. None of it changes the document.

use petri::{BigInt, Census, Identity, Snapshot};

use super::{
    AnalyseCommand, Command, Editor, Event, Job, JobKind, Notice, RunCommand, SidePanel, is_same,
};
use crate::text::{brief, describe_identity};

/// Larger patterns are not looked ahead of.
const MAX_FORECAST_CELLS: u32 = 200_000;
const SECONDS_BETWEEN_FORECASTS: f64 = 10.0;
/// Up to this many cells, births and deaths are counted in every frame.
const QUICK_CELLS: u32 = 200_000;

#[derive(Default)]
pub struct Inspection {
    /// What was asked about, in words.
    pub subject: &'static str,
    pub identity: Option<(Identity, Option<&'static str>)>,
    /// With a name for each line.
    pub census: Option<(Census, Vec<Option<&'static str>>)>,
    pub highlighted: Option<usize>,
    /// Births and deaths in the tick that led to the generation on screen.
    pub changes: Option<(BigInt, BigInt)>,
    changes_are_for: Option<Snapshot>,
    forecast: Forecast,
}

#[derive(Default)]
enum Forecast {
    #[default]
    Unasked,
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

impl Editor {
    pub(super) fn analyse(&mut self, command: AnalyseCommand) {
        let now = self.document.now();
        let pointed = || {
            now.object_at(
                &self
                    .pointed_cell()
                    .filter(|_| self.view.camera.scale() >= 1.0)?,
            )
        };
        let (subject, cells) = match (&self.document.selection, command) {
            (Some(_), _) => ("The selection", self.document.chosen()),
            (None, AnalyseCommand::Identify) if let Some(object) = pointed() => {
                ("The object under the pointer", now.with_pattern(object))
            }
            (None, _) => ("The whole pattern", now.clone()),
        };
        self.show_tab(SidePanel::Inspect);
        if command == AnalyseCommand::Identify {
            (self.inspection.subject, self.inspection.identity) = (subject, None);
            self.start(Job::Identify(cells, self.options()));
        } else {
            (self.inspection.census, self.inspection.highlighted) = (None, None);
            self.start(Job::Census(cells, self.options()));
        }
    }

    pub(super) fn identified(&mut self, identity: Identity, name: Option<&'static str>) {
        self.inform(format!(
            "{}: {}.",
            name.unwrap_or(self.inspection.subject),
            describe_identity(&identity)
        ));
        self.inspection.identity = Some((identity, name));
    }

    pub(super) fn counted(&mut self, census: Census, names: Vec<Option<&'static str>>) {
        self.inspection.census = Some((census, names));
    }

    /// The objects are where the census found them only at its generation, so this goes there.
    pub(super) fn highlight(&mut self, line: Option<usize>) {
        let found = self
            .inspection
            .census
            .as_ref()
            .zip(line)
            .and_then(|((census, _), line)| Some((census, census.tallies.get(line)?)));
        let Some((census, tally)) =
            found.filter(|_| self.document.floating.is_none() && !self.is_editing())
        else {
            return self.inspection.highlighted = None;
        };
        let (generation, bounds) = (
            census.snapshot.generation().clone(),
            tally.places.iter().cloned().reduce(|a, b| a.union(&b)),
        );
        self.inspection.highlighted = line;
        self.end_stroke();
        self.go_to(generation);
        if let Some(bounds) = bounds {
            self.zoom_out_to_hold(&bounds);
            self.keep_in_view(&bounds, 0.9);
        }
    }

    pub(super) fn forget_findings(&mut self) {
        for kind in [
            JobKind::Identifying,
            JobKind::Counting,
            JobKind::Forecast,
            JobKind::Changes,
        ] {
            self.cancel(kind);
        }
        self.inspection = Inspection::default();
        let tells_of_settling =
            |notice: &Notice| matches!(notice.actions.first(), Some((_, Event::GoToGeneration(_))));
        self.notices.retain(|notice| !tells_of_settling(notice));
    }

    pub(super) fn keep_inspection_current(&mut self) {
        self.look_ahead();
        let now = self.document.now().clone();
        if self
            .inspection
            .changes_are_for
            .as_ref()
            .is_some_and(|counted| is_same(counted, &now))
        {
            return;
        }
        self.cancel(JobKind::Changes);
        (self.inspection.changes, self.inspection.changes_are_for) = (None, None);
        let timeline = &self.document.timeline;
        let is_shown = self.settings.shows_side_panel && self.view.tab == SidePanel::Inspect;
        if !is_shown || now.generation() == timeline.seed().generation() || self.tools.is_drawing()
        {
            return;
        }
        let base = timeline.base_for(&(now.generation() - 1)).clone();
        if base.generation() + 1 == *now.generation()
            && now.pattern().population() <= QUICK_CELLS.into()
        {
            self.inspection.changes = Some(births_and_deaths(&base, &now));
        } else if self.playback.is_running() {
            return;
        } else {
            self.start(Job::CountChanges(base, now.clone(), self.options()));
        }
        self.inspection.changes_are_for = Some(now);
    }

    fn look_ahead(&mut self) {
        let now = self.document.now();
        let is_due = match &self.inspection.forecast {
            Forecast::Unasked => true,
            Forecast::Asked { from, at_time } => {
                now.generation() > from && self.time - at_time > SECONDS_BETWEEN_FORECASTS
            }
            Forecast::Settles { .. } | Forecast::Told => false,
        };
        let is_quiet = !self.tools.is_drawing()
            && !self.is_editing()
            && self.document.timeline.next_edit().is_none();
        if is_due
            && is_quiet
            && self.playback.is_playing
            && now.pattern().population() <= MAX_FORECAST_CELLS.into()
        {
            self.inspection.forecast = Forecast::Asked {
                from: now.generation().clone(),
                at_time: self.time,
            };
            self.start(Job::Forecast(
                now.clone(),
                self.options().threads(std::num::NonZeroUsize::MIN),
            ));
        }
    }

    pub(super) fn foreseen(&mut self, census: Census) {
        let Forecast::Asked { from, at_time } = std::mem::take(&mut self.inspection.forecast)
        else {
            return;
        };
        let is_from_start = self
            .document
            .timeline
            .edits()
            .iter()
            .any(|edit| *edit.generation() == from);
        self.inspection.forecast = match census.settled_at {
            None => Forecast::Asked {
                from: census.snapshot.generation().clone(),
                at_time,
            },
            Some(at) if at > from => Forecast::Settles {
                at,
                dies: census.snapshot.pattern().is_empty(),
            },
            Some(_) if is_from_start => Forecast::Told,
            Some(at) => {
                self.inform(format!("It had settled by generation {}.", brief(&at)));
                Forecast::Told
            }
        };
        if self.planned_pause().is_some() && self.playback.is_playing {
            self.resume();
        }
        self.tell_if_settled();
    }

    /// The generation at which play should stop by itself.
    pub(super) fn planned_pause(&self) -> Option<BigInt> {
        match &self.inspection.forecast {
            Forecast::Settles { at, .. }
                if self.settings.pauses_when_settled && at > self.document.now().generation() =>
            {
                Some(at.clone())
            }
            _ => None,
        }
    }

    pub(super) fn tell_if_settled(&mut self) {
        let Forecast::Settles { at, dies } = &self.inspection.forecast else {
            return;
        };
        if !self.playback.is_playing || self.document.now().generation() < at {
            return;
        }
        let (at, news) = (
            at.clone(),
            format!(
                "{} at generation {}.",
                if *dies { "Died out" } else { "Settled" },
                brief(at)
            ),
        );
        self.inspection.forecast = Forecast::Told;
        if self.settings.pauses_when_settled {
            self.go_to(at);
            self.inform(news);
        } else {
            let always = Event::Command(Command::Run(RunCommand::PauseWhenSettled));
            self.offer(
                news,
                vec![
                    ("Pause there".to_owned(), Event::GoToGeneration(at)),
                    ("Always pause".to_owned(), always),
                ],
            );
        }
    }
}

pub fn births_and_deaths(before: &Snapshot, after: &Snapshot) -> (BigInt, BigInt) {
    let births = after.pattern().without(before.pattern()).population();
    let deaths = &births + before.pattern().population() - after.pattern().population();
    (births, deaths)
}
