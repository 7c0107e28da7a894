//! The [`OutcomeRouter`] hands a job's updates and its outcome to the part that started the job.

use super::file_watch::FileWatch;
use super::importer::Importer;
use super::opener::{self, Opener};
use super::session::Session;
use super::soup_search::SoupSearch;
use crate::app::editor::scripts::Scripts;
use crate::app::editor::shared::context::WindowState;
use crate::app::editor::shared::notices::buttons_for;
use crate::app::editor::tab::describe_written;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Dialog, JobId, SidePanel};
use crate::app::jobs::{
    Failure, JobKind, LoadAnswer, Outcome, Recovery, ScriptEnd, SearchJob, TabAnswer, Update,
    WindowAnswer, WriteAnswer,
};
use crate::script::Ending;
use crate::storage::wording::display_path;

const TOO_LARGE_TO_COPY: &str =
    "That is too large for the system's clipboard. It can be pasted here, or saved as a file.";

pub struct OutcomeRouter<'a> {
    pub window: &'a mut WindowState,
    pub tabs: &'a mut Tabs,
    pub opener: &'a mut Opener,
    pub session: &'a mut Session,
    pub importer: &'a mut Importer,
    pub file_watch: &'a mut FileWatch,
    pub scripts: &'a mut Scripts,
    pub soup_search: &'a mut SoupSearch,
}

impl OutcomeRouter<'_> {
    pub fn progress(&mut self, id: JobId, update: Update) {
        if let Some(task) = self.window.out.task(id) {
            match update {
                Update::Script(news) => {
                    self.scripts.take_news(*news, self.tabs, self.window);
                }
                Update::Search(news) => self.soup_search.take_news(*news, self.window),
                Update::Solution(solution) => {
                    if let Some(tab) = task.owner.and_then(|id| self.tabs.get_mut(id)) {
                        tab.take_solution(solution);
                    }
                }
            }
        }
    }

    pub fn finish(&mut self, id: JobId, outcome: Outcome) {
        let Some(task) = self.window.out.finish(id) else {
            return;
        };
        if let Outcome::Tab(TabAnswer::Write(WriteAnswer::Written(writing, _))) = &outcome {
            self.tabs.file_was_replaced(&writing.path);
            self.window.library.file_was_written(&writing.path);
        }
        let tab = task.owner.and_then(|id| self.tabs.get_mut(id));
        match (outcome, tab) {
            (Outcome::Tab(answer), Some(tab)) => tab.take_answer(answer, self.window),
            (Outcome::Tab(answer), None) => self.report_for_closed_tab(answer),
            (Outcome::Window(answer), _) => self.take_answer(answer),
            (Outcome::Failed(failure), Some(tab)) => {
                tab.take_failure(task.kind, failure, self.window)
            }
            (Outcome::Failed(failure), None) => self.take_failure(task.kind, failure),
        }
    }

    fn take_answer(&mut self, answer: WindowAnswer) {
        let (window, tabs) = (&mut *self.window, &mut *self.tabs);
        match answer {
            WindowAnswer::Open(LoadAnswer::Pattern(loaded, _)) => {
                opener::open_loaded(loaded, tabs, window)
            }
            WindowAnswer::Open(LoadAnswer::OwnClipboard(_)) => {
                opener::open_own_clipboard(tabs, window)
            }
            WindowAnswer::Open(LoadAnswer::Zip(members)) => {
                window.dialogs.ask(None, Dialog::Members(members))
            }
            WindowAnswer::Open(LoadAnswer::Rule(rule)) => {
                tabs.visible_mut().take_new_rule(rule, window)
            }
            WindowAnswer::Open(LoadAnswer::Haul(path)) => {
                window.out.start_for_window(SearchJob::Read(path));
                window.layout.show(SidePanel::Finds, &mut window.settings);
            }
            WindowAnswer::Import(import) => self.importer.show(import),
            WindowAnswer::Recover(Recovery::Whole {
                slot,
                work,
                reading,
            }) => {
                let tab = self
                    .opener
                    .recovered(slot.clone(), work, reading, tabs, window);
                self.session.keeps_work_in(tab, slot);
            }
            WindowAnswer::Recover(Recovery::Unreadable {
                slot,
                is_damaged,
                message,
            }) => {
                if is_damaged {
                    self.opener.give_up_on(&slot);
                }
                window.notices.warn(message);
            }
            WindowAnswer::CheckFiles(changes) => self.file_watch.finish(changes, tabs, window),
            WindowAnswer::Copy(copied) => {
                if !copied.is_pattern {
                    window.notices.warn(TOO_LARGE_TO_COPY);
                }
                window
                    .clipboard
                    .give_to_system(copied.text, &mut window.out);
            }
            WindowAnswer::ListFolders(listing) => {
                window.library.listed(listing.entries);
                for complaint in listing.complaints {
                    window.notices.warn(complaint);
                }
            }
            WindowAnswer::Thumbnail((path, thumbnail)) => {
                window.library.take_thumbnail(path, thumbnail)
            }
            WindowAnswer::SaveStamp(path) => {
                let news = format!("The stamp is in the library, as {}.", display_path(&path));
                window.notices.inform(news);
                window.library.stamp_was_saved(path);
                window.show_library();
            }
            WindowAnswer::Script(end) => self.scripts.finish(end, tabs, window),
            WindowAnswer::AddScript(path) => self.scripts.was_added(path, self.window),
            WindowAnswer::ListScripts(names) => self.scripts.take_listing(&names),
            WindowAnswer::Search(outcome) => self.soup_search.finish(outcome, window),
        }
    }

    fn take_failure(&mut self, kind: JobKind, failure: Failure) {
        if kind == JobKind::SCRIPT {
            // The script's tabs have to be given back even if its job has panicked.
            let end = ScriptEnd {
                workspace: None,
                ending: Ending::Failed(failure.message),
            };
            self.scripts.finish(end, self.tabs, self.window);
        } else {
            let buttons = buttons_for(failure.offers);
            self.window
                .notices
                .post(None, failure.message, true, buttons);
        }
    }

    /// Closing a tab cancels all of its jobs except those that write, so only a write can end here.
    fn report_for_closed_tab(&mut self, answer: TabAnswer) {
        let (TabAnswer::Write(answer), notices) = (answer, &mut self.window.notices) else {
            return;
        };
        match answer {
            WriteAnswer::Written(writing, receipt) => match describe_written(&writing, &receipt) {
                Ok(news) => notices.inform(news),
                Err(warning) => notices.warn(warning),
            },
            WriteAnswer::InTheWay(writing) => {
                let name = display_path(&writing.path);
                notices.warn(format!("{name} was not saved: a file is in the way."));
            }
            WriteAnswer::AlreadySaved(_) => {}
        }
    }
}
