//! The commands that move through time: playing, stepping, going back, and undo.

use petri::BigInt;

use super::editing::Editing;
use super::playback::Playback;
use crate::app::editor::RunCommand;
use crate::app::editor::context::Context;
use crate::app::simulation::Speed;
use crate::document::Edit;

pub struct Running<'a, 'b> {
    pub editing: &'a mut Editing,
    pub playback: &'a mut Playback,
    pub context: &'a mut Context<'b>,
}

impl Running<'_, '_> {
    pub fn command(&mut self, command: RunCommand) {
        let stop = self.playback.speed().stop();
        match command {
            RunCommand::PlayPause if self.playback.is_running() => self.playback.pause(),
            RunCommand::PlayPause => {
                self.editing.document_mut().selection = None;
                self.playback.play();
            }
            RunCommand::StepBack
                if !self.editing.document().timeline.is_past_seed()
                    && self.playback.target().is_none() =>
            {
                self.playback.pause();
                self.editing
                    .edit(Edit::RewindSeed(self.playback.step().clone()), self.context);
            }
            RunCommand::Step | RunCommand::StepBack => {
                let document = self.editing.document_mut();
                document.selection = None;
                let steps = if command == RunCommand::Step { 1 } else { -1 };
                self.playback
                    .take_steps(steps, &mut document.timeline, self.context);
            }
            RunCommand::Faster => self.playback.set_speed(Speed::at_stop(stop + 1)),
            RunCommand::Slower => self
                .playback
                .set_speed(Speed::at_stop(stop.saturating_sub(1))),
            RunCommand::Reset => {
                self.playback.pause();
                self.editing.reset(self.context);
            }
            RunCommand::BackToLastEdit => {
                self.go_to(self.editing.document().timeline.last_edit().clone());
            }
            RunCommand::MakeSeed => {
                self.playback.pause();
                self.editing.make_seed();
            }
        }
    }

    /// A selection is left behind: at another generation it would hold other cells.
    pub fn go_to(&mut self, generation: BigInt) {
        let document = self.editing.document_mut();
        document.selection = None;
        self.playback
            .go_to(generation, &mut document.timeline, self.context);
    }

    /// Undoes or redoes, and then goes to the generation at which that was done.
    pub fn retrace(&mut self, step: fn(&mut Editing, BigInt) -> Option<BigInt>) {
        let shown = self.editing.document().now().generation();
        let generation = self.playback.target().unwrap_or(shown).clone();
        if let Some(generation) = step(self.editing, generation) {
            let timeline = &mut self.editing.document_mut().timeline;
            self.playback.go_to(generation, timeline, self.context);
        }
    }
}
