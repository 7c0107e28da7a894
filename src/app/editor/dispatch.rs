//! Sending each event to the part that handles it, and saying which commands apply.

use super::command::{EditCommand as E, FileCommand as F, RunCommand as R, ViewCommand as V};
use super::{
    Command, Dialog, Edit, Editor, Event, Export, Form, JobKind, LibraryEvent, PasteSource, Pointer,
};

/// How an event gets along with the document.
#[derive(PartialEq)]
enum Access {
    /// It leaves the document alone.
    None,
    /// It waits for a slow edit, and deals with floating cells itself.
    Exclusive,
    /// Floating cells must be on the grid, or gone, first.
    CommitFloating,
}

impl Editor {
    fn access(&self, event: &Event) -> Access {
        match event {
            Event::Command(
                Command::View(_)
                | Command::Cancel
                | Command::Show(Form::Help | Form::GoToCell)
                | Command::Run(R::Faster | R::Slower),
            ) => Access::None,
            Event::Command(Command::Edit(
                E::Turn(_)
                | E::Invert
                | E::AdvanceSelection
                | E::Delete
                | E::Blend(_)
                | E::Mirror(_)
                | E::KeyboardCursor,
            )) => Access::Exclusive,
            Event::Command(Command::Arrow { .. } | Command::Confirm)
            | Event::Pointer(_)
            | Event::Answer(_) => Access::Exclusive,
            Event::Command(_)
            | Event::Intend(_)
            | Event::PathChosen(..)
            | Event::GoToGeneration(_)
            | Event::SetRule(_)
            | Event::SetAbout(_)
            | Event::Fill(_) => Access::CommitFloating,
            Event::PasteText(..)
            | Event::Library(
                LibraryEvent::Stamp(_) | LibraryEvent::StampFile(_) | LibraryEvent::SaveStamp(_),
            ) => Access::CommitFloating,
            // These answers replace the document or what floats above it.
            Event::Finished(id, _)
                if self.tasks.iter().any(|task| {
                    task.id == *id && matches!(task.kind, JobKind::Opening | JobKind::Pasting)
                }) =>
            {
                Access::CommitFloating
            }
            _ => Access::None,
        }
    }

    pub(super) fn dispatch(&mut self, event: Event) {
        let access = self.access(&event);
        if matches!(
            event,
            Event::Command(_) | Event::Pointer(Pointer::Down { .. }) | Event::Intend(_)
        ) || access == Access::CommitFloating
        {
            self.acknowledge();
        }
        if access != Access::None && self.is_editing() {
            if matches!(
                (self.waiting.back(), &event),
                (
                    Some(Event::Pointer(Pointer::Moved(_))),
                    Event::Pointer(Pointer::Moved(_))
                )
            ) {
                self.waiting.pop_back();
            }
            return self.waiting.push_back(event);
        }
        if access != Access::None && !matches!(event, Event::Pointer(_)) {
            self.end_stroke();
        }
        if access == Access::CommitFloating
            && let Some(floating) = &self.document.floating
        {
            if floating.is_lifted {
                // The event comes round again once the cells are down.
                self.waiting.push_front(event);
                return self.edit(Edit::Land(self.tools.blend));
            }
            self.document.floating = None;
            if matches!(event, Event::Command(Command::Edit(E::Undo))) {
                return;
            }
        }
        self.handle(event);
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) if self.is_enabled(command) => self.command(command),
            Event::Command(_) => {}
            Event::Pointer(pointer) => self.pointer(pointer),
            Event::Camera(movement) => self.move_camera(movement),
            Event::Tick(time) => {
                let elapsed = time - std::mem::replace(&mut self.time, time);
                self.animate_zoom(elapsed);
                self.expire_notices();
            }
            Event::Report(report) => self.take_report(report),
            Event::Finished(id, outcome) => self.finish(id, *outcome),
            Event::Intend(intent) => self.intend(intent),
            Event::Answer(answer) => self.answer(answer),
            Event::PathChosen(purpose, chosen) => self.path_chosen(purpose, chosen),
            Event::GoToGeneration(generation) => self.go_to(generation),
            Event::SetSpeed(speed) => self.set_speed(speed),
            Event::SetRule(rule) if rule != *self.document.now().rule() => {
                self.edit(Edit::SetRule(rule))
            }
            Event::SetRule(_) => {}
            Event::SetBrush(state) => self.tools.brush = state,
            Event::SetAbout(about) => self.change(|document| document.about = about),
            Event::SetMemory(mebibytes) => {
                self.settings.max_memory_mib = mebibytes;
                self.resume();
            }
            Event::Fill(soup) => self.fill(soup),
            Event::PasteText(text, hints) => {
                self.start(super::Job::Paste(PasteSource::Text(text, hints)))
            }
            Event::Library(event) => self.library_event(event),
            Event::Highlight(line) => self.highlight(line),
            Event::DismissNotice(id) => self.notices.retain(|notice| notice.id != id),
            Event::Trouble(message) => self.warn(message),
        }
    }

    fn command(&mut self, command: Command) {
        match command {
            Command::File(command) => self.file_command(command),
            Command::Edit(command) => self.edit_command(command),
            Command::Tool(tool) => self.tools.tool = tool,
            Command::View(command) => self.view_command(command),
            Command::Run(command) => self.run_command(command),
            Command::Analyse(command) => self.analyse(command),
            Command::Show(form) => self.dialog = Some(Dialog::Form(form)),
            Command::Arrow { dx, dy, is_large } => self.arrow(dx.into(), dy.into(), is_large),
            Command::Confirm if self.document.floating.is_some() => self.land(),
            Command::Confirm if self.tools.cursor.is_some() => self.toggle_at_cursor(),
            Command::Confirm => self.run_command(R::PlayPause),
            Command::Cancel => self.cancel_something(),
        }
    }

    fn cancel_something(&mut self) {
        let cancellable = self
            .tasks
            .iter()
            .rev()
            .map(|task| task.kind)
            .find(|kind| kind.label().is_some() && *kind != JobKind::Saving);
        self.end_stroke();
        if let Some(kind) = cancellable {
            self.cancel(kind);
            self.waiting.clear();
            self.resume();
        } else if self.playback.is_running() {
            self.pause();
        } else if let Some(floating) = self.document.floating.take() {
            if floating.is_lifted {
                self.abandon_lift();
            }
        } else if self.document.selection.take().is_none() && self.tools.cursor.take().is_none() {
            self.highlight(None);
            self.notices.clear();
        }
    }

    pub fn is_enabled(&self, command: Command) -> bool {
        let (document, timeline) = (&self.document, &self.document.timeline);
        let has_cells = !document.now().pattern().is_empty() || document.floating.is_some();
        let is_past_seed = document.now().generation() > timeline.seed().generation();
        match command {
            Command::File(F::Recover) => !self.orphaned_autosaves.is_empty(),
            Command::File(F::Export(Export::Populations)) => timeline.samples().len() > 1,
            Command::Edit(E::Undo) => self.history.can_undo(),
            Command::Edit(E::Redo) => self.history.can_redo(),
            Command::Edit(
                E::Cut | E::Delete | E::ClearOutside | E::Invert | E::Turn(_) | E::AdvanceSelection,
            ) => document.active_rect().is_some(),
            Command::Edit(E::Copy | E::SelectAll)
            | Command::Analyse(_)
            | Command::Show(Form::Stamp)
            | Command::File(F::Export(Export::Gif)) => has_cells,
            Command::Edit(E::Clear) => has_cells || is_past_seed || timeline.edits().len() > 1,
            Command::Run(R::StepBack) => is_past_seed || self.playback.target.is_some(),
            Command::Run(R::MakeSeed) => is_past_seed,
            Command::Run(R::Reset) => {
                is_past_seed || timeline.edits().len() > 1 || self.playback.is_running()
            }
            _ => true,
        }
    }

    /// For a command that is a setting, whether it is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let settings = &self.settings;
        Some(match command {
            Command::Tool(tool) => self.tools.tool == tool,
            Command::Edit(E::Blend(blend)) => self.tools.blend == blend,
            Command::Edit(E::Mirror(mirror)) => self.tools.mirror == mirror,
            Command::Edit(E::KeyboardCursor) => self.tools.cursor.is_some(),
            Command::View(V::Follow) => self.view.follows,
            Command::View(V::GridLines) => settings.shows_grid_lines,
            Command::View(V::Explain) => self.view.explains,
            Command::View(V::Colours(colours)) => settings.colours == colours,
            Command::View(V::LightTheme) => settings.is_light,
            Command::View(V::SidePanel) => settings.shows_side_panel,
            Command::View(V::ShowPanel(tab)) => settings.shows_side_panel && self.view.tab == tab,
            Command::Run(R::PauseWhenSettled) => settings.pauses_when_settled,
            Command::Run(R::Engine(engine)) => settings.engine == engine,
            _ => return None,
        })
    }
}
