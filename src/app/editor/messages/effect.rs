//! An [`Effect`] is something that the editor wants done. The shell carries it out.

use std::path::PathBuf;

use petri::Options;

use super::dialog::Purpose;
use super::ids::{JobId, TabId};
use super::unsaved::Unsaved;
use crate::app::jobs::{Job, ToScript};
use crate::app::simulation::{Request, Speed, lookahead};
use crate::storage::settings::Settings;

#[derive(Debug)]
pub enum Effect {
    /// Cancels the simulation's work, and gives it the new request if there is one.
    Simulate(Option<Request>),
    SetSpeed(Speed),
    /// Cancels the lookahead that is under way, and asks the new question if there is one.
    LookAhead(Option<Box<lookahead::Question>>),
    /// Frees all that the simulation holds.
    DropEngines,
    /// A tab has closed, so what it held can go back to the system.
    ReleaseMemory,
    /// Starts a job. The options give its share of the memory and the cores.
    Start(JobId, Job, Options),
    Cancel(JobId),
    Tell(JobId, ToScript),
    /// Opens the system's file dialog at a suggested path.
    AskForPath(Purpose, PathBuf),
    CloseFileDialog,
    Copy(String),
    /// Sets what recovery holds for a tab. `None` means that the tab has no unsaved work.
    Autosave(TabId, Option<Unsaved>),
    /// Gives a tab the orphaned recovery file from which its work was restored.
    AdoptAutosave(TabId, PathBuf),
    /// Writes every autosave now, and answers with [`Event::Flushed`].
    FlushAutosaves,
    StoreSettings(Settings),
    Quit,
}
