//! Handing a job's updates and its outcome to the part that asked for it.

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
use crate::app::editor::{Dialog, JobId, JobKind, Outcome, Placing, ScriptEnd, Update};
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
        if self.window.out.task(id).is_some() {
            match update {
                Update::Script(news) => {
                    self.scripts.take_news(*news, self.tabs, self.window);
                }
                Update::Search(news) => self.soup_search.take_news(*news, self.window),
            }
        }
    }

    pub fn finish(&mut self, id: JobId, outcome: Outcome) {
        let Some(task) = self.window.out.finish(id) else {
            return;
        };
        let (window, tabs) = (&mut *self.window, &mut *self.tabs);
        if let (JobKind::Script, Outcome::Failed(message, _)) = (task.kind, &outcome) {
            let end = ScriptEnd {
                workspace: None,
                ending: Ending::Failed(message.clone()),
            };
            return self.scripts.finish(end, tabs, window);
        }
        if let Outcome::Written(writing, ..) = &outcome {
            tabs.file_was_replaced(&writing.path);
        }
        if let Outcome::StampSaved(path) = &outcome {
            let news = format!("The stamp is in the library, as {}.", display_path(path));
            window.notices.inform(news);
            window.show_library();
        }
        match task.owner.and_then(|id| self.tabs.get_mut(id)) {
            Some(tab) => tab.finish(task.kind, outcome, self.window),
            None => self.finish_for_window(outcome),
        }
    }

    /// For the window's own jobs, and for the files of a tab that has closed meanwhile.
    fn finish_for_window(&mut self, outcome: Outcome) {
        let (window, tabs) = (&mut *self.window, &mut *self.tabs);
        match outcome {
            Outcome::Loaded(loaded, _) => opener::open_loaded(loaded, tabs, window),
            Outcome::Several(name, members) => {
                window.dialogs.ask(None, Dialog::Members(name, members))
            }
            Outcome::OwnClipboard(Placing::NewTab) => opener::open_own_clipboard(tabs, window),
            Outcome::Recovered {
                slot,
                work,
                reading,
            } => {
                let tab = self
                    .opener
                    .recovered(slot.clone(), work, reading, tabs, window);
                self.session.keeps_work_in(tab, slot);
            }
            Outcome::NotRecovered {
                slot,
                is_damaged,
                message,
            } => {
                if is_damaged {
                    self.opener.give_up_on(&slot);
                }
                window.notices.warn(message);
            }
            Outcome::Copied { text, is_pattern } => {
                if !is_pattern {
                    window.notices.warn(TOO_LARGE_TO_COPY);
                }
                window.clipboard.give_to_system(text, &mut window.out);
            }
            Outcome::ScriptEnded(end) => self.scripts.finish(*end, tabs, window),
            Outcome::Watched(changes, looks) => {
                self.file_watch.finish(&changes, looks, tabs, window)
            }
            Outcome::Search(outcome) => self.soup_search.finish(outcome, window),
            Outcome::Imported(import) => self.importer.show(*import),
            Outcome::Listed(files, complaints) => {
                window.library.listed(files);
                for complaint in complaints {
                    window.notices.warn(complaint);
                }
            }
            Outcome::RuleInstalled(..) => {
                tabs.visible_mut().finish(JobKind::Opening, outcome, window)
            }
            Outcome::Thumbnail(path, thumbnail) => window.library.take_thumbnail(path, thumbnail),
            Outcome::Written(writing, receipt) => match describe_written(&writing, &receipt) {
                Ok(news) => window.notices.inform(news),
                Err(warning) => window.notices.warn(warning),
            },
            Outcome::InTheWay(writing) => {
                let name = display_path(&writing.path);
                let warning = format!("{name} was not saved: a file is in the way.");
                window.notices.warn(warning);
            }
            Outcome::Failed(message, retries) => {
                window
                    .notices
                    .post(None, message, true, buttons_for(retries));
            }
            // The rest matter only to their tab.
            _ => {}
        }
    }
}
