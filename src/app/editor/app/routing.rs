//! Routing each event to one part of the editor, and then letting every part catch up with the new
//! state.

use petri::{Format, Seed};

use crate::app::editor::commands::keymap::Keymap;
use crate::app::editor::shared::context::TabRequest;
use crate::app::editor::shared::outbox::Task;
use crate::app::editor::tabs::Closed;
use crate::app::editor::window::job_results::OutcomeRouter;
use crate::app::editor::window::opener::{self};
use crate::app::editor::window::questions::AnswerRouter;
use crate::app::editor::window::soup_search::SoupSearch;
use crate::app::editor::{
    Command, Effect, Event, LayoutCommand, LibraryEvent, Pointer, Purpose, ScriptCommand,
    ScriptEvent, SearchCommand, SidePanel, Tab, TabEvent, TabsEvent, Tool, ViewCommand,
    WindowCommand,
};
use crate::app::jobs::{Input, JobKind};
use crate::catalogue::built_in;

use super::App;

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        if is_deliberate(&event) {
            self.window.layout.set_welcome(false);
            self.window.notices.acknowledge(self.tabs.visible().id());
        }
        self.dispatch(event);
        self.flush_effects()
    }

    /// Brings whatever follows from the state up to date, and hands over the effects.
    pub(super) fn flush_effects(&mut self) -> Vec<Effect> {
        let (window, tabs) = (&mut self.window, &mut self.tabs);
        for request in std::mem::take(&mut window.requests) {
            match request {
                TabRequest::Close(id) => tabs.close(id, window),
                TabRequest::Duplicate(id, document) => tabs.duplicate(id, *document, window),
                TabRequest::Open(loaded) => opener::open_loaded(loaded, tabs, window),
            }
        }
        if self.opener.reconcile(tabs, window) {
            self.session.reconcile(tabs, window);
        }
        if let Some(subject) = window.dialogs.subject() {
            tabs.show(subject);
        }
        window.out.budget_mut().follow(&window.settings);
        self.scripts.reconcile(tabs, window);
        self.tour.reconcile(tabs, window);
        tabs.reconcile(window);
        self.file_watch.reconcile(tabs, window);
        window.dialogs.reconcile(&mut window.out);
        if self.side_panel() != Some(SidePanel::Library) {
            self.window.library.forget_thumbnails();
        }
        let (window, tabs) = (&mut self.window, &self.tabs);
        let folders = &window.settings.library_folders;
        window.library.reconcile(folders, &mut window.out);
        if window.settings != self.stored_settings {
            self.stored_settings = window.settings.clone();
            window
                .out
                .push(Effect::StoreSettings(window.settings.clone()));
        }
        self.quitting.reconcile(tabs, window);
        window.out.take_effects()
    }

    fn dispatch(&mut self, event: Event) {
        let (window, tabs) = (&mut self.window, &mut self.tabs);
        match event {
            Event::Command(command) => self.command(command),
            Event::Tab(event) => tabs.visible_mut().update(event, window),
            Event::Tabs(TabsEvent::Show(id)) => tabs.show(id),
            Event::Tabs(TabsEvent::Move(id, place)) => tabs.move_to(id, place),
            Event::Open(Input::File(path, _)) if self.scripts.is_listening() => {
                let dropped = format!("file {}", path.display());
                self.scripts.update(ScriptEvent::Input(dropped), window);
            }
            Event::Open(input) => self.opener.open(input),
            Event::OpenAs(input) => self.answer_router().open_as(input),
            Event::OpenBuiltIn(at) => {
                let tab = match &built_in()[at] {
                    entry if entry.is_showpiece() => Tab::showpiece(entry, window),
                    entry => Tab::built_in(entry.seed.clone(), window),
                };
                tabs.add(tab, window);
            }
            Event::Library(LibraryEvent::Thumbnail(paths)) => {
                window.library.ask_for_thumbnails(paths, &mut window.out);
            }
            Event::Library(LibraryEvent::RemoveFolder(folder)) => {
                let folders = &mut window.settings.library_folders;
                folders.retain(|known| *known != folder);
            }
            Event::Script(event) => self.scripts.update(event, window),
            Event::Search(event) => self.soup_search.update(event, tabs, window),
            Event::Answer(answer) => self.answer_router().answer(answer),
            Event::PathChosen(purpose, chosen) => self.answer_router().path_chosen(purpose, chosen),
            Event::SetBrush(state) => window.tools.brush = state,
            Event::SetEraserWidth(width) => window.tools.eraser_width = width,
            Event::Keys(change) => {
                change.apply(&mut window.settings.keys);
                window.keymap = Keymap::new(&window.settings.keys);
            }
            Event::SetMemory(mebibytes) => window.settings.max_memory_mib = mebibytes,
            Event::RoomForScale(scale) => window.layout.set_room_for_scale(scale),
            Event::DismissNotice(id) => window.notices.dismiss(id),
            Event::Tick(time) => {
                tabs.visible_mut().animate(time - window.out.time());
                window.out.set_time(time);
                window.notices.set_time(time);
            }
            Event::Report(report) => tabs.visible_mut().take_report(report, window),
            Event::LookedAhead(answer) => tabs.visible_mut().take_lookahead(*answer),
            Event::Progress(id, update) => self.outcome_router().progress(id, *update),
            Event::Finished(id, outcome) => self.outcome_router().finish(id, *outcome),
            Event::Flushed(fault) => self.quitting.flushed(fault, tabs, window),
            Event::SlotCreated(tab, slot) => self.session.keeps_work_in(tab, slot),
            Event::Orphans(slots) => self.opener.recover_also(slots),
            Event::Trouble(message) => window.notices.warn(message),
        }
    }

    fn command(&mut self, command: Command) {
        let window = &mut self.window;
        match command {
            Command::Window(command) => self.window_command(command),
            Command::Set(preference) => preference.apply(window),
            Command::Layout(command) => {
                let style = self.tabs.visible().origin().style();
                window.layout.command(command, style, &mut window.settings);
                // When the explain view is projected, the pattern is fitted to the screen, so that
                // the numbers on its cells can be read from the back of a classroom.
                let is_switch =
                    matches!(command, LayoutCommand::Explain | LayoutCommand::Projector);
                if is_switch && window.layout.is_projecting() && window.layout.explains() {
                    self.command(Command::from(ViewCommand::Fit));
                }
            }
            Command::Tour(command) => self.tour.command(command, &mut self.tabs, window),
            Command::Cancel if self.scripts.is_running() => {
                self.command(ScriptCommand::Stop.into())
            }
            Command::Search(SearchCommand::Start) => {
                let rule = self.tabs.visible().document().now().rule();
                self.soup_search.start(rule, window);
            }
            Command::Search(SearchCommand::Stop) => SoupSearch::stop(window),
            Command::Cancel => self.cancel_something(),
            Command::Tab(command) => self
                .tabs
                .visible_mut()
                .update(TabEvent::Command(command), window),
        }
    }

    fn window_command(&mut self, command: WindowCommand) {
        let is_enabled = self.is_enabled(Command::Window(command));
        let (window, tabs) = (&mut self.window, &mut self.tabs);
        match command {
            WindowCommand::New => {
                // An empty board has nothing to erase.
                if window.tools.tool == Tool::Erase {
                    window.tools.tool = Tool::Draw;
                }
                tabs.add(Tab::blank(window), window);
            }
            WindowCommand::Open => self.answer_router().ask_for_path(Purpose::Open),
            WindowCommand::OpenAs => self.answer_router().ask_for_path(Purpose::OpenAs),
            WindowCommand::OpenAnswer => self.answer_router().ask_for_path(Purpose::OpenAnswer),
            WindowCommand::GradeFolder if tabs.visible().document().is_empty() => {
                let advice =
                    "Open the pattern that the class started from, and then mark their answers.";
                let open = (
                    "Open…".to_owned(),
                    Command::Window(WindowCommand::Open).into(),
                );
                window
                    .notices
                    .post(None, advice.to_owned(), false, vec![open]);
            }
            WindowCommand::GradeFolder => self.answer_router().ask_for_path(Purpose::GradeFolder),
            WindowCommand::TypeGrid => {
                let mut seed = Seed::default();
                seed.style = seed.style.converted(Format::Grid);
                tabs.add(Tab::unsaved(seed, window), window);
                window.layout.start_typing(&mut window.settings);
            }
            WindowCommand::OpenClipboard => self.opener.open(Input::Clipboard),
            WindowCommand::Recover => self.opener.recover(),
            WindowCommand::ReopenTab => match tabs.take_closed() {
                Some(Closed::Whole { tab, place, .. }) => {
                    let id = tab.id();
                    tabs.add(*tab, window);
                    tabs.move_to(id, place);
                }
                Some(Closed::File(path)) => self.opener.open(Input::file(path)),
                None => {}
            },
            WindowCommand::NextTab => tabs.show_neighbour(1),
            WindowCommand::PreviousTab => tabs.show_neighbour(-1),
            WindowCommand::MoveTabLeft => tabs.move_visible(-1),
            WindowCommand::MoveTabRight => tabs.move_visible(1),
            WindowCommand::AddFolder => self.answer_router().ask_for_path(Purpose::AddFolder),
            WindowCommand::Script(_) if !is_enabled => {}
            WindowCommand::Script(command) => self.scripts.command(command, tabs, window),
            WindowCommand::Quit => {
                self.scripts.wind_up(tabs, window);
                self.quitting.begin(tabs, window);
            }
        }
    }

    /// Handles Esc, which stops the latest job that can be stopped, and otherwise goes to the tab.
    /// If the tab has nothing to cancel either, Esc leaves the projector view.
    fn cancel_something(&mut self) {
        let latest = self.tasks().rfind(|task| task.kind.is_cancellable());
        if latest.is_none()
            && self.layout().is_projecting()
            && self.tab().is_at_rest()
            && self.notices().next().is_none()
        {
            return self.command(Command::Layout(LayoutCommand::Projector));
        }
        let Some(&Task { id, kind, .. }) = latest else {
            return self
                .tabs
                .visible_mut()
                .update(TabEvent::Cancel, &mut self.window);
        };
        self.window.out.cancel(|task| task.id == id);
        if kind == JobKind::OPENING {
            self.opener.cancel();
        } else if kind.is_edit() {
            self.tabs.visible_mut().drop_deferred();
        } else if kind.owes_a_file() {
            self.window
                .notices
                .warn("That was stopped before its file was written.");
            self.tabs.visible_mut().resume(&mut self.window);
        }
    }

    fn answer_router(&mut self) -> AnswerRouter<'_> {
        AnswerRouter {
            window: &mut self.window,
            tabs: &mut self.tabs,
            opener: &mut self.opener,
            importer: &mut self.importer,
            scripts: &mut self.scripts,
            soup_search: &self.soup_search,
        }
    }

    fn outcome_router(&mut self) -> OutcomeRouter<'_> {
        OutcomeRouter {
            window: &mut self.window,
            tabs: &mut self.tabs,
            opener: &mut self.opener,
            session: &mut self.session,
            file_watch: &mut self.file_watch,
            importer: &mut self.importer,
            scripts: &mut self.scripts,
            soup_search: &mut self.soup_search,
        }
    }
}

/// Whether the event is something that the user did on purpose.
fn is_deliberate(event: &Event) -> bool {
    match event {
        Event::Tab(TabEvent::Pointer(pointer)) => matches!(pointer, Pointer::Down(_)),
        Event::Tab(TabEvent::Camera(_)) => false,
        Event::Command(_)
        | Event::Tab(_)
        | Event::Tabs(_)
        | Event::Script(_)
        | Event::Search(_)
        | Event::OpenAs(_)
        | Event::Open(_)
        | Event::OpenBuiltIn(_) => true,
        _ => false,
    }
}
