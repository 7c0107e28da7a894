//! The [`AnswerRouter`] asks the window's questions, and hands each answer to the part that waits
//! for it.

use super::importer::Importer;
use super::opener::Opener;
use super::soup_search::SoupSearch;
use crate::app::editor::scripts::Scripts;
use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{
    Answer, Chosen, Dialog, Effect, GradeEvent, PathRequest, Purpose, ScriptEvent, TabEvent, TabId,
};
use crate::app::jobs::{Candidate, ImportJob, Input, JobKind, Then};
use crate::script::Reply;

pub struct AnswerRouter<'a> {
    pub window: &'a mut WindowState,
    pub tabs: &'a mut Tabs,
    pub opener: &'a mut Opener,
    pub importer: &'a mut Importer,
    pub scripts: &'a mut Scripts,
    pub soup_search: &'a SoupSearch,
}

impl AnswerRouter<'_> {
    pub fn open_as(&mut self, input: Input) {
        if !matches!(self.window.dialogs.shown(), Some((_, Dialog::OpenAs))) {
            self.importer.finish();
            self.window.dialogs.ask(None, Dialog::OpenAs);
        }
        self.window.out.start_for_window(ImportJob(input));
    }

    pub fn ask_for_path(&mut self, purpose: Purpose) {
        self.tabs.visible_mut().pause();
        let request = PathRequest {
            purpose,
            suggestion: self.tabs.visible().origin().folder(self.window).join(""),
            then: Then::Stay,
        };
        self.window.dialogs.ask(None, Dialog::Choosing(request));
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.window.dialogs.take(), answer) {
            (Some((_, Dialog::OpenAs)), _) => {
                self.window
                    .out
                    .cancel(|task| task.kind == JobKind::IMPORTING);
                if let (Some(input), Answer::Yes) = (self.importer.finish(), answer) {
                    self.opener.open(input);
                }
            }
            (Some((_, Dialog::CannotAutosave(_) | Dialog::Unfinished)), Answer::Secondary) => {
                self.window.out.push(Effect::Quit);
            }
            (Some((owner, dialog)), Answer::Yes | Answer::Secondary) => {
                self.send(owner, TabEvent::Answered(dialog, answer));
            }
            (_, Answer::Cancel) | (None, _) => {}
        }
    }

    pub fn path_chosen(&mut self, purpose: Purpose, chosen: Chosen) {
        let window = &mut *self.window;
        let Some((owner, request)) = window.dialogs.take_path_request(purpose) else {
            return;
        };
        let (path, is_confirmed) = match chosen {
            Chosen::Picked(path) => (path, true),
            Chosen::Typed(path) => (window.working_folder.join(path), false),
            Chosen::Cancelled => return,
            Chosen::Unavailable => return window.dialogs.ask(owner, Dialog::TypePath(request)),
        };
        match purpose {
            Purpose::Open => self.opener.open(Input::file(path)),
            Purpose::OpenAs => self.open_as(Input::file(path)),
            Purpose::OpenAnswer => self.send(
                Some(self.tabs.visible().id()),
                TabEvent::CompareWith(Candidate::File(path)),
            ),
            Purpose::GradeFolder => self.send(
                Some(self.tabs.visible().id()),
                TabEvent::Grade(GradeEvent::Begin(path)),
            ),
            Purpose::AddFolder => {
                if !window.settings.library_folders.contains(&path) {
                    window.settings.library_folders.push(path);
                }
                window.show_library();
            }
            Purpose::SaveHaul => self.soup_search.save_haul(path, is_confirmed, window),
            Purpose::RunScript => self.scripts.update(ScriptEvent::Run(path), window),
            Purpose::ForScript(_) => {
                let reply = Reply::Yes(path.display().to_string());
                self.scripts.update(ScriptEvent::Reply(reply), window);
            }
            Purpose::SaveSeed | Purpose::SaveGeneration | Purpose::Export(_) => {
                self.send(
                    owner,
                    TabEvent::WriteTo {
                        request,
                        path,
                        may_replace: is_confirmed,
                    },
                );
            }
        }
    }

    fn send(&mut self, owner: Option<TabId>, event: TabEvent) {
        if let Some(tab) = owner.and_then(|id| self.tabs.get_mut(id)) {
            tab.update(event, self.window);
        }
    }
}
