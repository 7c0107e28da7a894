//! "What came before?" and "Make it stable" propose cells, which change the document only once the
//! user accepts them.

use petri::internal::solver::{Aim, Puzzle, Solution, Verdict};
use petri::{BigInt, Pattern, Snapshot};

use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::editor::tab::time::playback::Playback;
use crate::app::editor::tab::view::View;
use crate::app::jobs::{JobKind, SolveJob};
use crate::document::{Document, Facts, Timeline, is_same};
use crate::text::{brief, counted};

/// What the user can do with a proposal.
#[derive(Clone, Copy, Debug)]
pub enum SolveEvent {
    /// Searches again, this many generations back.
    SetGenerations(u32),
    /// Searches again for an answer that has not been shown yet.
    Another,
    /// Searches again with twice the margin.
    Widen,
    Accept,
    Close,
}

#[derive(Default)]
pub struct Solving {
    proposal: Option<Proposal>,
    arrival: Option<Arrival>,
}

/// The generation in which an accepted ancestor becomes the pattern that was asked about. Play
/// pauses there, or the pattern would only flash by.
struct Arrival {
    facts: Facts,
    generation: BigInt,
    /// Whether the generation was still to come after the last event. If not, Play goes on from it.
    is_ahead: bool,
}

/// A puzzle about the cells on screen, and what has been found so far.
pub struct Proposal {
    scene: Snapshot,
    puzzle: Puzzle,
    best: Option<Solution>,
    verdict: Option<Verdict>,
    /// The cells that have too many neighbours to be part of any still life.
    overcrowded: Pattern,
    is_searching: bool,
    /// Whether any search has had something to show. Until then the puzzle may yet be refused.
    has_news: bool,
}

impl Proposal {
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Returns how the last search ended, unless it is still running or was stopped.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    pub fn overcrowded(&self) -> &Pattern {
        &self.overcrowded
    }

    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    /// Whether the best answer goes back fewer generations than were asked for.
    pub fn falls_short(&self) -> bool {
        let reached = self.best.as_ref().map(|best| best.generations);
        matches!((self.puzzle.aim, reached), (Aim::Before(asked), Some(back)) if back < asked)
    }

    /// Whether there is an answer to take. One that falls short must wait for the search to end,
    /// since a quick click would otherwise get less than was asked for.
    pub fn is_acceptable(&self) -> bool {
        self.best.is_some() && !(self.is_searching && self.falls_short())
    }

    /// Returns the cells to show apart: the whole of an ancestor, or what a still life adds.
    pub fn ghosts(&self) -> Option<Pattern> {
        let cells = &self.best.as_ref()?.cells;
        Some(match self.puzzle.aim {
            Aim::Before(_) => cells.clone(),
            Aim::Stable => cells.without(self.scene.pattern()),
        })
    }

    fn search(&mut self, context: &mut Context<'_>) {
        self.verdict = None;
        context.start(SolveJob(self.puzzle.clone()));
    }

    fn show(&mut self, solution: Solution, view: &mut View) {
        if let Some(bounds) = solution.cells.bounds() {
            view.bring_into_view(&bounds);
        }
        (self.best, self.has_news) = (Some(solution), true);
    }
}

impl Solving {
    /// Returns the proposal, once it has something to show.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref().filter(|proposal| proposal.has_news)
    }

    /// Starts on the selection, or else on everything.
    pub fn begin(&mut self, aim: Aim, document: &Document, context: &mut Context<'_>) {
        let (scene, subject) = (document.now().clone(), document.chosen());
        if subject.pattern().is_empty() {
            return context.inform("The selection has no live cells.");
        }
        let mut puzzle = Puzzle::new(subject, aim);
        if document.selection.is_some() {
            puzzle.bystanders = scene.pattern().without(puzzle.subject.pattern());
        }
        let proposal = self.proposal.insert(Proposal {
            scene,
            puzzle,
            best: None,
            verdict: None,
            overcrowded: Pattern::new(),
            is_searching: true,
            has_news: false,
        });
        proposal.search(context);
    }

    /// Takes the best answer so far.
    pub fn improved(&mut self, solution: Solution, view: &mut View) {
        if let Some(proposal) = &mut self.proposal {
            proposal.show(solution, view);
        }
    }

    pub fn finished(&mut self, verdict: Verdict, view: &mut View) {
        if let Some(proposal) = &mut self.proposal {
            if let Some(solution) = verdict.solution() {
                proposal.show(solution.clone(), view);
            }
            if verdict == Verdict::Impossible && proposal.puzzle.aim == Aim::Stable {
                proposal.overcrowded = proposal.puzzle.overcrowded_cells();
            }
            (proposal.verdict, proposal.has_news) = (Some(verdict), true);
        }
    }

    pub fn update(&mut self, event: SolveEvent, editing: &mut Editing, context: &mut Context<'_>) {
        self.drop_if_stale(editing.document(), context);
        let Some(proposal) = &mut self.proposal else {
            return;
        };
        let puzzle = &mut proposal.puzzle;
        match event {
            SolveEvent::SetGenerations(generations) => {
                puzzle.aim = Aim::Before(generations);
                puzzle.rejected.clear();
                // The old answer must not be accepted in the belief that it is the new one.
                proposal.best = None;
            }
            SolveEvent::Another => {
                let shown = proposal.best.as_ref().map(|best| best.cells.clone());
                puzzle.rejected.extend(shown);
            }
            SolveEvent::Widen => {
                puzzle.margin = puzzle.margin.saturating_mul(2);
                if let Some(best) = &mut proposal.best {
                    best.is_smallest = false;
                }
            }
            SolveEvent::Accept => return self.accept(editing, context),
            SolveEvent::Close => return self.close(context),
        }
        proposal.search(context);
    }

    /// Puts the best answer in place of the subject, as one edit of the generation on screen.
    fn accept(&mut self, editing: &mut Editing, context: &mut Context<'_>) {
        let Some(Proposal {
            scene,
            puzzle,
            best: Some(best),
            ..
        }) = self.proposal.as_ref().filter(|it| it.is_acceptable())
        else {
            return;
        };
        // Marks are kept, except on cells that come or go.
        let old = puzzle.subject.live_cells();
        let (gone, added) = (old.without(&best.cells), best.cells.without(&old));
        editing.change(|document| {
            if !gone.is_empty() || !added.is_empty() {
                document.set_cells(scene.pattern().without(&gone).union(&added));
            }
            document.selection = None;
        });
        if best.generations > 0 {
            let timeline = &editing.document().timeline;
            let generation = timeline.now().generation() + best.generations;
            let span = counted(best.generations, "generation");
            let news = format!("Press Play. It will pause when your pattern appears, in {span}.");
            context.tell(Holds::UntilTimeMoves, news, Vec::new());
            self.arrival = Some(Arrival {
                facts: timeline.facts().clone(),
                generation,
                is_ahead: true,
            });
        }
        self.close(context);
    }

    pub fn close(&mut self, context: &mut Context<'_>) {
        self.proposal = None;
        context.cancel(JobKind::SOLVING);
    }

    /// Pauses play if the pattern has just appeared. Returns the generation in which it will
    /// appear, if that is still to come.
    pub fn await_arrival(
        &mut self,
        timeline: &Timeline,
        playback: &mut Playback,
        context: &mut Context<'_>,
    ) -> Option<BigInt> {
        let arrival = self.arrival.as_mut()?;
        let shown = timeline.now().generation();
        let applies = arrival.facts.is_same(timeline.facts());
        if applies && arrival.is_ahead && *shown == arrival.generation && playback.is_playing() {
            playback.pause();
            let news = format!("Here is your pattern, at generation {}.", brief(shown));
            context.tell(Holds::UntilTimeMoves, news, Vec::new());
        }
        arrival.is_ahead = applies && *shown < arrival.generation;
        arrival.is_ahead.then(|| arrival.generation.clone())
    }

    fn drop_if_stale(&mut self, document: &Document, context: &mut Context<'_>) {
        let is_stale = |proposal: &Proposal| {
            !is_same(&proposal.scene, document.now()) || document.floating.is_some()
        };
        if self.proposal.as_ref().is_some_and(is_stale) {
            self.close(context);
        }
    }

    /// Drops the proposal if the cells have changed, or if its first search ended with no news.
    pub fn reconcile(&mut self, document: &Document, context: &mut Context<'_>) {
        self.drop_if_stale(document, context);
        if let Some(proposal) = &mut self.proposal {
            proposal.is_searching = context.is_busy_with(JobKind::SOLVING);
        }
        self.proposal
            .take_if(|proposal| !proposal.is_searching && !proposal.has_news);
    }
}
