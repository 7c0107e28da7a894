//! This module runs a script in the window. The tabs are lent to the script, and show whatever it
//! publishes. When it ends, each tab keeps the result as one undo step. If it fails, the tabs are
//! put back as they were.

mod choices;
mod loan;

use std::path::{Path, PathBuf};

use petri::internal::sanitize;

use super::shared::context::WindowState;
use super::tabs::Tabs;
use super::{
    Command, Dialog, Effect, Form, JobId, PathRequest, Purpose, ScriptCommand, ScriptDialog,
    ScriptEvent, TabId,
};
use crate::app::jobs::{AddScriptJob, Console, ScriptEnd, ScriptJob, ScriptNews, Then, ToScript};
use crate::script::{Copied, Ending, FileType, Question, Reply, Script, ViewState};
use crate::storage::script_folders::ScriptFolders;
use crate::storage::wording::{display_name, display_path};
use choices::{Choices, ChosenScript};
use loan::{Leftover, Loan};

struct RunningScript {
    job: JobId,
    loan: Loan,
    /// The state of the view that was last sent to the script.
    view_state: ViewState,
    is_listening: bool,
    /// The question whose answer the script is waiting for.
    question: Option<Question>,
}

pub struct Scripts {
    folders: ScriptFolders,
    choices: Choices,
    /// The script that has been chosen, and that starts once no slow edit or save is under way.
    waiting: Option<ChosenScript>,
    last: Option<ChosenScript>,
    running: Option<RunningScript>,
    leftover: Option<Leftover>,
    console: Console,
    is_console_shown: bool,
    console_tab: Option<TabId>,
    title: String,
    status: String,
    ending: Option<Ending>,
}

/// The panels read the state of scripts through these methods.
impl Scripts {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether keys and clicks go to the script.
    pub fn is_listening(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|running| running.is_listening)
    }

    /// Whether the console is shown while `tab` is visible. Once a script has ended, its console
    /// stays with the tab in which it ended.
    pub fn is_console_shown_with(&self, tab: TabId) -> bool {
        self.is_console_shown && (self.is_running() || self.console_tab == Some(tab))
    }

    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Returns the title and the types of file that the running script wants for a file dialog.
    pub fn file_dialog(&self, purpose: Purpose) -> (Option<&str>, &[FileType]) {
        let question = self
            .running
            .as_ref()
            .and_then(|running| running.question.as_ref());
        match (purpose, question) {
            (Purpose::ForScript(_), Some(Question::Path { title, types, .. })) => {
                (Some(&**title).filter(|title| !title.is_empty()), types)
            }
            _ => (None, &[]),
        }
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// Returns the script's last status message, or the reason why it failed.
    pub fn status(&self) -> &str {
        &self.status
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn has_started_one(&self) -> bool {
        self.last.is_some()
    }

    pub fn can_add_the_last(&self) -> bool {
        let is_from_elsewhere = |(path, source): &ChosenScript| {
            source.is_some() || path.parent() != Some(self.choices.folder())
        };
        !self.is_running() && self.last.as_ref().is_some_and(is_from_elsewhere)
    }

    pub fn has_changes_to_keep(&self) -> bool {
        self.leftover.is_some()
    }
}

impl Scripts {
    pub(super) fn new(folders: ScriptFolders) -> Self {
        Self {
            choices: Choices::new(folders.data.clone()),
            folders,
            waiting: None,
            last: None,
            running: None,
            leftover: None,
            console: Console::default(),
            is_console_shown: false,
            console_tab: None,
            title: String::new(),
            status: String::new(),
            ending: None,
        }
    }

    pub(super) fn command(
        &mut self,
        command: ScriptCommand,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) {
        match command {
            ScriptCommand::Choose => {
                let request = PathRequest {
                    purpose: Purpose::RunScript,
                    suggestion: self.usual_folder(window).join(""),
                    then: Then::Stay,
                };
                window.dialogs.ask(None, Dialog::Choosing(request));
            }
            ScriptCommand::Again => self.waiting = self.last.clone(),
            ScriptCommand::Example(at) => self.waiting = Some(self.choices.example(at)),
            ScriptCommand::Own(script) => {
                self.waiting = Some((self.choices.folder().join(script.name()), None));
            }
            ScriptCommand::Add => {
                if let Some((path, source)) = self.last.clone() {
                    let folder = self.choices.folder().to_owned();
                    window.out.start_for_window(AddScriptJob {
                        folder,
                        path,
                        source,
                    });
                }
            }
            ScriptCommand::Settings => {
                window
                    .dialogs
                    .ask(None, Dialog::AboutScripts(ScriptDialog::Settings));
            }
            ScriptCommand::Stop => self.tell(ToScript::Stop, window),
            ScriptCommand::KeepChanges => {
                if let Some(leftover) = self.leftover.take() {
                    let spared = leftover.keep(tabs, window);
                    self.tell_of_spared(spared);
                    self.ending = Some(Ending::Stopped);
                }
            }
            ScriptCommand::Console => {
                let visible = tabs.visible().id();
                self.is_console_shown = !self.is_console_shown_with(visible);
                self.console_tab = Some(visible);
            }
        }
    }

    /// Returns the folder in which to choose a script: the last script's folder, or else Golly's
    /// folder of scripts, or else the window's usual folder.
    fn usual_folder(&self, window: &WindowState) -> PathBuf {
        let latest = window.settings.recent_scripts.first();
        let latest = latest.and_then(|path| path.parent()).map(Path::to_owned);
        let gollys = self.folders.gollys_scripts();
        latest.or(gollys).unwrap_or_else(|| window.usual_folder())
    }

    pub(super) fn update(&mut self, event: ScriptEvent, window: &mut WindowState) {
        match event {
            ScriptEvent::Run(_) | ScriptEvent::RunPasted(_) if self.is_running() => {
                window.notices.inform("Another script is still running.");
            }
            ScriptEvent::Run(path) => {
                window.settings.remember_script(&path);
                self.waiting = Some((path, None));
            }
            ScriptEvent::ShowPasted(script) => {
                window
                    .dialogs
                    .ask(None, Dialog::AboutScripts(ScriptDialog::Pasted(script)));
            }
            ScriptEvent::RunPasted(script) => self.waiting = Some(self.choices.pasted(script)),
            ScriptEvent::SetPython(program) => window.settings.python = program,
            ScriptEvent::Reply(reply) => {
                window.dialogs.withdraw(is_from_script);
                self.reply(reply, window);
            }
            ScriptEvent::Input(input) => self.tell(ToScript::Input(input), window),
        }
    }

    /// From now on "Run again" runs the copy, which is the one that the user will edit.
    pub(super) fn was_added(&mut self, path: PathBuf, window: &mut WindowState) {
        let news = format!(
            "It is now a command, and its file is {}.",
            display_path(&path)
        );
        let give_key = ("Give it a key".to_owned(), Command::from(Form::Keys).into());
        window.notices.post(None, news, false, vec![give_key]);
        window.settings.remember_script(&path);
        if !self.is_running() {
            self.title = display_name(&path);
            self.last = Some((path, None));
        }
    }

    pub(super) fn take_listing(&mut self, names: &[String]) {
        self.choices.take_listing(names);
    }

    fn tell(&self, message: ToScript, window: &mut WindowState) {
        if let Some(running) = &self.running {
            window.out.push(Effect::Tell(running.job, message));
        }
    }

    fn reply(&mut self, reply: Reply, window: &mut WindowState) {
        if let Some(running) = &mut self.running
            && running.question.take().is_some()
        {
            self.tell(ToScript::Reply(reply), window);
        }
    }

    pub(super) fn take_news(
        &mut self,
        news: ScriptNews,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) {
        let Some(running) = &mut self.running else {
            return;
        };
        if let Some(workspace) = news.workspace {
            running.loan.show(workspace, tabs, window);
        }
        self.console.append(news.output);
        if let Some(status) = news.status {
            self.status = status;
        }
        if let Some(title) = news.title {
            self.title = title;
        }
        if let Some(text) = news.clipboard {
            window.out.push(Effect::Copy(text));
        }
        if let Some(is_listening) = news.is_listening {
            running.is_listening = is_listening;
            running.loan.note_listening();
        }
        if let Some(question) = news.question {
            window.dialogs.ask(None, dialog_for(&question));
            running.question = Some(question);
        }
    }

    pub(super) fn finish(&mut self, end: ScriptEnd, tabs: &mut Tabs, window: &mut WindowState) {
        let Some(RunningScript { mut loan, .. }) = self.running.take() else {
            return;
        };
        window.dialogs.withdraw(is_from_script);
        let left = end.workspace.unwrap_or_else(|| loan.workspace().clone());
        if let Ending::Failed(message) = &end.ending {
            self.leftover = Some(loan.take_back(left, tabs, window));
            // A long traceback would scroll the cause out of sight.
            let (cause, rest) = split_cause(message);
            self.status = cause;
            if !rest.is_empty() {
                self.console.complain(rest);
            }
            self.is_console_shown = true;
        } else {
            loan.show(left, tabs, window);
            let spared = loan.keep(tabs, window);
            self.tell_of_spared(spared);
        }
        self.ending = Some(end.ending);
        self.console_tab = Some(tabs.visible().id());
    }

    fn tell_of_spared(&mut self, titles: Vec<String>) {
        for title in titles {
            let news = format!("The script deleted {title}. It stays open, as it is not saved.");
            self.console.complain(&news);
        }
    }

    /// Stops any script because the program is about to end. The tabs keep what they show.
    pub(super) fn wind_up(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        self.waiting = None;
        if let Some(running) = &self.running {
            window.out.cancel(|task| task.id == running.job);
            let end = ScriptEnd {
                workspace: None,
                ending: Ending::Stopped,
            };
            self.finish(end, tabs, window);
        }
    }

    pub(super) fn reconcile(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        self.choices.reconcile(window);
        self.leftover.take_if(|leftover| !leftover.is_of_use(tabs));
        if self.waiting.is_some() {
            self.start_if_free(tabs, window);
        }
        let Some(running) = &mut self.running else {
            return;
        };
        let view_state = running.loan.view_state(tabs);
        if view_state != running.view_state {
            running.view_state = view_state.clone();
            window
                .out
                .push(Effect::Tell(running.job, ToScript::ViewState(view_state)));
        }
        // The user has closed the script's dialog with Esc. For a file dialog that only means "no
        // file", but for any other question it also stops the script.
        if running.question.is_some() && !window.dialogs.has(is_from_script) {
            if !matches!(running.question, Some(Question::Path { .. })) {
                self.tell(ToScript::Stop, window);
            }
            self.reply(Reply::Cancel, window);
        }
    }

    fn start_if_free(&mut self, tabs: &mut Tabs, window: &mut WindowState) {
        if !tabs.iter_mut().all(|tab| tab.come_to_rest(window)) {
            return;
        }
        let Some((path, source)) = self.waiting.take() else {
            return;
        };
        self.last = Some((path.clone(), source.clone()));
        self.title = display_name(&path);
        self.console = Console::default();
        self.is_console_shown = true;
        self.status.clear();
        (self.leftover, self.ending) = (None, None);
        let loan = Loan::begin(&path, tabs, window);
        let copied = window.clipboard.text().zip(window.clipboard.copied());
        let script = Script {
            path,
            source,
            workspace: loan.workspace().clone(),
            folders: self.folders.clone(),
            python: window.settings.python.clone(),
            copied: copied.map(|(text, copied)| Copied {
                text,
                cells: copied.seed.snapshot.pattern().clone(),
                rect: copied.rect.clone(),
            }),
        };
        let view_state = loan.view_state(tabs);
        let job = ScriptJob {
            script,
            view_state: view_state.clone(),
        };
        self.running = Some(RunningScript {
            job: window.out.start_in_place_of_simulation(job),
            loan,
            view_state,
            is_listening: false,
            question: None,
        });
    }
}

/// Splits an error into its cause and the rest. The cause is the first line, together with the
/// second if the first ends in a colon.
fn split_cause(message: &str) -> (String, &str) {
    const MAX_BYTES: usize = 500;
    let mut lines = message[..message.floor_char_boundary(MAX_BYTES)].split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let second = lines.next().filter(|_| first.trim_end().ends_with(':'));
    let second = second.unwrap_or_default();
    let cause = format!("{} {}", first.trim_end(), second.trim());
    let rest = &message[first.len() + second.len()..];
    (sanitize(cause.trim_end()), rest)
}

fn dialog_for(question: &Question) -> Dialog {
    match question {
        Question::Path {
            kind, suggestion, ..
        } => Dialog::Choosing(PathRequest {
            purpose: Purpose::ForScript(*kind),
            suggestion: suggestion.clone(),
            then: Then::Stay,
        }),
        _ => Dialog::Script(question.clone()),
    }
}

fn is_from_script(dialog: &Dialog) -> bool {
    match dialog {
        Dialog::Choosing(request) | Dialog::TypePath(request) => {
            matches!(request.purpose, Purpose::ForScript(_))
        }
        other => matches!(other, Dialog::Script(_)),
    }
}
