//! Hands the answers of jobs and of the other threads to the part of the tab that asked.

use petri::internal::solver::Solution;

use super::Tab;
use super::edit::rules;
use crate::app::editor::shared::context::{Context, WindowState};
use crate::app::editor::shared::notices::buttons_for;
use crate::app::editor::{Dialog, Effect, TabEvent};
use crate::app::jobs::{
    Content, Failure, JobKind, LoadAnswer, NewRule, RuleNews, TabAnswer, WriteAnswer,
};
use crate::app::simulation::{Report, lookahead};
use crate::text::counted;

impl Tab {
    pub(in crate::app::editor) fn take_answer(
        &mut self,
        answer: TabAnswer,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        match answer {
            TabAnswer::Paste(LoadAnswer::Pattern(loaded, placing)) => {
                self.pasting(context).take(loaded, placing)
            }
            TabAnswer::Paste(LoadAnswer::OwnClipboard(placing)) => {
                self.pasting(context).take_own(placing)
            }
            TabAnswer::Paste(LoadAnswer::Zip(members)) => context.ask(Dialog::Members(members)),
            TabAnswer::Paste(LoadAnswer::Rule(rule)) => self.switch_or_offer(rule, context),
            TabAnswer::Paste(LoadAnswer::Haul(_)) => {
                context.warn("That is the haul of a search. Open it to see its finds.")
            }
            TabAnswer::FindRule(rule) => self.deferred.push_front(TabEvent::SetRule(rule)),
            TabAnswer::RandomRule(picked) => {
                if let Some(switch) = rules::picked(picked, self.document(), context) {
                    self.deferred.push_front(switch);
                }
            }
            TabAnswer::CheckBeforeClosing(changes) => {
                self.take_sightings(&changes.patterns, context.window);
                self.saving(context).close_or_ask();
            }
            TabAnswer::Write(WriteAnswer::Written(writing, receipt)) => {
                if let (Content::Seed(..), Some(outdated)) = (&writing.content, self.file_notice) {
                    context.window.notices.dismiss(outdated);
                }
                self.saving(context).written(writing, receipt);
            }
            TabAnswer::Write(WriteAnswer::AlreadySaved(writing)) => {
                self.saving(context).was_already_saved(&writing)
            }
            TabAnswer::Write(WriteAnswer::InTheWay(writing)) => {
                self.saving(context).ask_before_replacing(writing)
            }
            TabAnswer::Replay(writing) => self.saving(context).start(writing),
            TabAnswer::Edit(edited) => self.editing.accept(edited, context),
            TabAnswer::CopyText(copied) | TabAnswer::CopyPost(copied) => {
                context.window.out.push(Effect::Copy(copied.text));
                context.inform(format!("Copied as {}.", copied.form_name));
            }
            TabAnswer::Compare(compared) => self.checking.compared(compared),
            TabAnswer::CatchUp(difference) => self.checking.take_difference(difference),
            TabAnswer::FindCopies(found) => self.finding.take(found),
            TabAnswer::Grade(sheet) => self.grading.graded(sheet),
            TabAnswer::Identify(identified) => self.inspection.identified(identified, context),
            TabAnswer::Census(census) => self.inspection.counted(census, context),
            TabAnswer::FindPeriod(period) => {
                self.playback.set_step(period.generations.into());
                let (subject, length) = (period.subject, counted(period.generations, "generation"));
                context.inform(format!("A step is now one period of {subject}: {length}."));
            }
            TabAnswer::FindSettling(census) => {
                let timeline = &self.editing.document().timeline;
                self.settling.take_census(&census, timeline, context);
            }
            TabAnswer::CountChanges((births, deaths)) => {
                self.inspection.set_changes(births, deaths)
            }
            TabAnswer::Vary(gallery) => self.varying.found(gallery),
            TabAnswer::Snap(fits) => self.snapping.found(fits, self.editing.document_mut()),
            TabAnswer::Solve(verdict) => self.solving.finished(verdict, &mut self.view),
            TabAnswer::Diagnose(diagnosis) => {
                let is_in_use = self.pointing.is_dragging() || self.lent.is_lent();
                let (debugging, mut running, view) = self.debugging_parts(context);
                debugging.found(*diagnosis, is_in_use, &mut running, view);
            }
            TabAnswer::FindTracks(tracks) => self.lookahead.take_tracks(tracks),
        }
        self.take_turns(context);
    }

    pub(in crate::app::editor) fn take_failure(
        &mut self,
        kind: JobKind,
        failure: Failure,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        if kind.is_edit() {
            // The queued input assumed that this edit would succeed, so it is discarded.
            self.deferred.clear();
        } else if kind == JobKind::FINDING_SETTLING {
            self.settling.give_up();
        }
        if kind == JobKind::SAVING || kind.owes_a_file() {
            // A file that was not written must not be missed, whichever tab is visible.
            context.window.notices.warn(failure.message);
        } else {
            context.warn_with(failure.message, buttons_for(failure.offers));
        }
        self.take_turns(context);
    }

    /// Takes the rule of a rule file that the user has opened.
    pub(in crate::app::editor) fn take_new_rule(
        &mut self,
        rule: NewRule,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        self.switch_or_offer(rule, context);
        self.take_turns(context);
    }

    fn switch_or_offer(&mut self, new: NewRule, context: &mut Context<'_>) {
        if let Some(switch) = rules::installed(new.rule, new.news, self.document(), context) {
            self.deferred.push_front(switch);
        }
    }

    /// Follows an edit to the file of the tab's rule, as a change of rule that can be undone.
    pub(in crate::app::editor) fn take_rule_news(
        &mut self,
        news: &RuleNews,
        window: &mut WindowState,
    ) {
        let context = &mut self.context(window);
        if let Some(switch) = rules::follow(news, self.document().now().rule(), context) {
            self.update(switch, window);
        }
    }

    pub(in crate::app::editor) fn take_report(&mut self, report: Report, window: &mut WindowState) {
        let context = &mut self.context(window);
        let timeline = &mut self.editing.document_mut().timeline;
        let difference = self.playback.take_report(report, timeline, context);
        self.checking.take_difference(difference);
        self.take_turns(context);
    }

    pub(in crate::app::editor) fn take_solution(&mut self, solution: Solution) {
        self.solving.improved(solution, &mut self.view);
    }

    pub(in crate::app::editor) fn take_lookahead(&mut self, answer: lookahead::Answer) {
        self.lookahead.take(answer);
    }
}
