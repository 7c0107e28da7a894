//! What comes out of the editor.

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
    /// Cancels the simulation's work, and gives it this instead.
    Simulate(Option<Request>),
    SetSpeed(Speed),
    /// Cancels the look ahead that is under way, and asks this instead.
    LookAhead(Option<Box<lookahead::Question>>),
    /// Frees all that the simulation holds.
    DropEngines,
    /// A tab has closed, so what it held can go back to the system.
    ReleaseMemory,
    /// With the job's share of the machine.
    Start(JobId, Job, Options),
    Cancel(JobId),
    Tell(JobId, ToScript),
    /// Opens the system's file dialog, with a suggestion.
    AskForPath(Purpose, PathBuf),
    CloseFileDialog,
    Copy(String),
    /// What recovery should hold of that tab from now on.
    Autosave(TabId, Option<Unsaved>),
    /// This orphaned recovery file holds that tab's work, and is the tab's own from now on.
    AdoptAutosave(TabId, PathBuf),
    /// Writes every autosave now, and answers with [`Event::Flushed`].
    FlushAutosaves,
    StoreSettings(Settings),
    Quit,
}
