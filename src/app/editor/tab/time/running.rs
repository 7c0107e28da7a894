//! Carries out the commands that move through time: playing, stepping, going back, and undo.

use petri::BigInt;

use super::playback::Playback;
use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::edit::editing::Editing;
use crate::app::editor::{Command, RunCommand};
use crate::document::Edit;

pub struct Running<'a, 'b> {
    pub editing: &'a mut Editing,
    pub playback: &'a mut Playback,
    pub context: &'a mut Context<'b>,
}

impl Running<'_, '_> {
    pub fn command(&mut self, command: RunCommand) {
        let (speed, step) = (self.playback.speed(), self.playback.step().clone());
        match command {
            RunCommand::PlayPause if self.playback.is_running() => self.playback.pause(),
            RunCommand::PlayPause => self.play(),
            RunCommand::Step => self.step_by(step),
            RunCommand::StepBack => self.step_by(-step),
            RunCommand::NextGeneration => self.step_by(1.into()),
            RunCommand::PreviousGeneration => self.step_by((-1).into()),
            RunCommand::WindBack => {
                self.playback.pause();
                self.editing.edit(Edit::RewindSeed(step), self.context);
            }
            RunCommand::Faster => self.playback.set_speed(speed.faster()),
            RunCommand::Slower => self.playback.set_speed(speed.slower()),
            RunCommand::Reset => {
                self.playback.pause();
                self.editing.reset(self.context);
            }
            RunCommand::BackToLastEdit => {
                self.go_to(self.editing.document().timeline.last_edit().clone());
            }
            RunCommand::Watch => {
                let selected = self.editing.document().active_rect();
                if selected.is_none() && self.playback.watched().is_none() {
                    self.context.inform("Select the cells to watch first.");
                }
                // The command is a switch, unless a new box is selected.
                let watched = selected.filter(|rect| Some(rect) != self.playback.watched());
                self.playback.set_watched(watched);
            }
            RunCommand::StopWatching => self.playback.set_watched(None),
            RunCommand::MakeSeed => {
                self.playback.pause();
                self.editing.make_seed();
            }
        }
    }

    /// Starts playing. On an empty board there would be nothing to see, so this tells the user what
    /// to do instead.
    fn play(&mut self) {
        let document = self.editing.document_mut();
        let (timeline, now) = (&document.timeline, document.now());
        let stays_empty = now.pattern().is_empty()
            && !now.rule().has_b0()
            && timeline.last_edit() <= now.generation();
        if !stays_empty {
            document.selection = None;
            self.playback.play();
        } else if timeline.seed().pattern().is_empty() {
            self.context.inform(
                "The board is empty. Draw some cells, or click a pattern in the library and then click the board.",
            );
        } else {
            let advice = "No cell is alive. Go back to the start, or draw something new.";
            let reset = Command::from(RunCommand::Reset);
            let actions = vec![(reset.name().to_owned(), reset.into())];
            self.context
                .tell(Holds::UntilTimeMoves, advice.to_owned(), actions);
        }
    }

    fn step_by(&mut self, generations: BigInt) {
        let document = self.editing.document_mut();
        document.selection = None;
        self.playback
            .step_by(generations, &mut document.timeline, self.context);
    }

    /// Jumps to a generation. The selection is dropped, because it would hold other cells there.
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
            // Whatever was said of the edit that has been taken back is no longer true.
            self.context.window.notices.forget(self.context.tab);
            let timeline = &mut self.editing.document_mut().timeline;
            self.playback.go_to(generation, timeline, self.context);
        }
    }
}
