//! [`Inspection`] holds what Identify, Census and the count of births and deaths have found out
//! about the pattern. None of them changes the document.

use std::path::PathBuf;

use petri::{BigInt, Census, Identity, Point, Rect, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::{AnalyseCommand, SidePanel, TabEvent};
use crate::app::jobs::{
    CensusJob, CountChangesJob, Counted, Details, Identified, IdentifyJob, JobKind,
    births_and_deaths,
};
use crate::document::{Document, Facts, Timeline, is_same};
use crate::text::grouped;

/// Up to this many cells, births and deaths are counted in every frame.
const QUICK_CELLS: u32 = 200_000;

#[derive(Default)]
pub struct Inspection {
    /// The timeline that the findings are about. They are dropped once it is edited.
    facts: Option<Facts>,
    subject: &'static str,
    identity: Option<(Identity, Option<String>)>,
    details: Details,
    census: Option<Counted>,
    /// The number of cells that the census took and the number in the whole pattern, if they
    /// differ.
    census_share: Option<(BigInt, BigInt)>,
    highlighted: Option<usize>,
    /// The apgcode and name of an object to point out, once the census is in.
    sought: Option<(String, String)>,
    changes: Option<(BigInt, BigInt)>,
    changes_are_for: Option<Snapshot>,
}

impl Inspection {
    /// Returns words for what was identified, such as "The selection".
    pub fn subject(&self) -> &'static str {
        self.subject
    }

    /// Returns the identity that was found, and the object's name if it has one.
    pub fn identity(&self) -> Option<&(Identity, Option<String>)> {
        self.identity.as_ref()
    }

    /// Returns the summary and the further facts that came with the identity.
    pub fn details(&self) -> &Details {
        &self.details
    }

    pub fn census(&self) -> Option<&Counted> {
        self.census.as_ref()
    }

    /// Returns a sentence for the user if the census covers only a selection that left cells out.
    pub fn census_scope(&self) -> Option<String> {
        let (taken, all) = self.census_share.as_ref()?;
        let (taken, all) = (grouped(taken), grouped(all));
        Some(format!(
            "This census is of the selection only: {taken} of {all} cells."
        ))
    }

    /// Returns the line of the census whose objects are outlined.
    pub fn highlighted(&self) -> Option<usize> {
        self.highlighted
    }

    /// Returns the births and deaths between the previous generation and the generation on screen.
    /// Edits are not counted.
    pub fn changes(&self) -> Option<&(BigInt, BigInt)> {
        self.changes.as_ref()
    }

    /// Starts Identify or Census. `pointed` is the cell under the pointer, if the view is close
    /// enough to tell.
    pub(super) fn analyse(
        &mut self,
        command: AnalyseCommand,
        document: &Document,
        pointed: Option<Point>,
        context: &mut Context<'_>,
    ) {
        self.drop_if_edited(&document.timeline, context);
        let (now, chosen) = (document.now(), document.chosen());
        if chosen.pattern().is_empty() {
            return context.inform("The selection has no live cells.");
        }
        context.show_panel(SidePanel::Inspect);
        let (taken, all) = (chosen.pattern().population(), now.pattern().population());
        if command == AnalyseCommand::Census {
            self.census = None;
            self.highlighted = None;
            self.sought = None;
            self.census_share = (taken < all).then_some((taken, all));
            let folders = name_folders(context);
            return context.start(CensusJob {
                cells: chosen,
                folders,
            });
        }
        let (subject, cells) = if document.selection.is_some() {
            (SELECTION, chosen)
        } else if let Some(object) = pointed.and_then(|cell| now.object_at(&cell)) {
            ("The object under the pointer", now.with_pattern(object))
        } else {
            ("The whole pattern", chosen)
        };
        self.subject = subject;
        self.identity = None;
        let folders = name_folders(context);
        context.start(IdentifyJob { cells, folders });
    }

    /// Takes a census without showing its panel, in order to point out one object when it ends.
    pub(super) fn seek(
        &mut self,
        apgcode: String,
        name: String,
        timeline: &Timeline,
        context: &mut Context<'_>,
    ) {
        self.drop_if_edited(timeline, context);
        self.sought = Some((apgcode, name));
        let (cells, folders) = (timeline.now().clone(), name_folders(context));
        context.start(CensusJob { cells, folders });
    }

    pub(super) fn identified(&mut self, found: Identified, context: &mut Context<'_>) {
        let Identified {
            identity,
            name,
            details,
        } = found;
        let subject = match &name {
            Some(name) if self.subject == SELECTION => format!("{name} (the selection)"),
            Some(name) => name.clone(),
            None => self.subject.to_owned(),
        };
        context.inform(format!("{subject}: {}.", details.summary));
        self.details = details;
        self.identity = Some((identity, name));
    }

    pub(super) fn counted(&mut self, counted: Counted, context: &mut Context<'_>) {
        if let Some(scope) = self.census_scope() {
            context.inform(scope);
        }
        if let Some((apgcode, name)) = self.sought.take() {
            offer_to_show(&apgcode, &name, &counted.census, context);
        }
        self.census = Some(counted);
    }

    pub(super) fn set_changes(&mut self, births: BigInt, deaths: BigInt) {
        self.changes = Some((births, deaths));
    }

    /// Outlines the objects of one line of the census. Returns the generation and the box in which
    /// they can be seen.
    pub(super) fn highlight(&mut self, line: Option<usize>) -> Option<(BigInt, Rect)> {
        self.highlighted = None;
        let census = &self.census.as_ref()?.census;
        let places = census.tallies.get(line?)?.places.iter().cloned();
        let bounds = places.reduce(|all, place| all.union(&place))?;
        self.highlighted = line;
        Some((census.snapshot.generation().clone(), bounds))
    }

    fn drop_if_edited(&mut self, timeline: &Timeline, context: &mut Context<'_>) {
        let facts = timeline.facts();
        if self
            .facts
            .as_ref()
            .is_some_and(|known| known.is_same(facts))
        {
            return;
        }
        for kind in [
            JobKind::IDENTIFYING,
            JobKind::TAKING_CENSUS,
            JobKind::COUNTING_CHANGES,
        ] {
            context.cancel(kind);
        }
        *self = Self {
            facts: Some(facts.clone()),
            ..Self::default()
        };
    }

    /// Drops findings that an edit has outdated, and counts births and deaths for the Inspect
    /// panel. `is_watched` says that the tab is on screen and that no edit is under way.
    pub(super) fn reconcile(
        &mut self,
        timeline: &Timeline,
        is_watched: bool,
        is_running: bool,
        context: &mut Context<'_>,
    ) {
        self.drop_if_edited(timeline, context);
        let now = timeline.now();
        let counted = self.changes_are_for.as_ref();
        if counted.is_some_and(|counted| is_same(counted, now)) {
            return;
        }
        context.cancel(JobKind::COUNTING_CHANGES);
        self.changes = None;
        self.changes_are_for = None;
        if !is_watched || !context.is_panel_shown(SidePanel::Inspect) || !timeline.is_past_seed() {
            return;
        }
        let base = timeline.base_for(&(now.generation() - 1));
        let is_small = now.pattern().population() <= QUICK_CELLS.into();
        let is_edited = timeline
            .edited_generations()
            .any(|edited| edited == now.generation());
        if is_small && !is_edited && base.generation() + 1 == *now.generation() {
            self.changes = Some(births_and_deaths(&base, now));
        } else if is_running {
            return;
        } else {
            context.start(CountChangesJob {
                base,
                patches: timeline.facts().patches.clone(),
                generation: now.generation().clone(),
            });
        }
        self.changes_are_for = Some(now.clone());
    }
}

/// Returns the user's own folders of patterns, whose files give names to objects.
fn name_folders(context: &Context<'_>) -> Vec<PathBuf> {
    let mut folders = vec![context.window.library.stamps_folder().to_owned()];
    folders.extend_from_slice(&context.window.settings.library_folders);
    folders
}

fn offer_to_show(apgcode: &str, name: &str, census: &Census, context: &mut Context<'_>) {
    let mut objects = census.tallies.iter().map(|tally| &tally.object);
    let generation = grouped(census.snapshot.generation());
    match objects.position(|object| object.apgcode.as_deref() == Some(apgcode)) {
        Some(line) => {
            let show = ("Show it".to_owned(), TabEvent::Highlight(Some(line)).into());
            let news = format!("{name}: this soup has made it by generation {generation}.");
            context.offer(news, vec![show]);
        }
        None => context.inform(format!(
            "{name}: it is not in the clear at generation {generation}. Play to look for it."
        )),
    }
}

const SELECTION: &str = "The selection";
