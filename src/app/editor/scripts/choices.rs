//! The scripts that can be chosen without a file dialog: the examples, the scripts in the user's
//! folder, and pasted text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::{Dialog, Form, OwnScript, PastedScript, ScriptDialog};
use crate::app::jobs::ListScriptsJob;

macro_rules! examples {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../assets/scripts/", $name)))),*]
    };
}

/// The file name and the source of each built-in example script.
const EXAMPLES: [(&str, &str); 4] = examples!(
    "soup-census.lua",
    "collisions.lua",
    "aim-gliders.lua",
    "methuselahs.py"
);

/// A script's path, and its text if it has no file.
pub type ChosenScript = (PathBuf, Option<Arc<str>>);

pub struct Choices {
    folder: PathBuf,
    own: Vec<OwnScript>,
    /// The number of the dialog for which the folder was last listed.
    listed_for: Option<u64>,
    pasted_count: u32,
}

impl Choices {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            own: Vec::new(),
            listed_for: None,
            pasted_count: 0,
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the scripts that were in the folder when it was last listed.
    pub fn own(&self) -> &[OwnScript] {
        &self.own
    }

    pub(super) fn example(&self, at: usize) -> ChosenScript {
        let (name, source) = EXAMPLES[at];
        (self.folder.join(name), Some(source.into()))
    }

    /// Each pasted script gets a name of its own, since a tab tells by the name whether a script is
    /// replacing its own result.
    pub(super) fn pasted(&mut self, script: PastedScript) -> ChosenScript {
        self.pasted_count += 1;
        let name = format!(
            "pasted-{}.{}",
            self.pasted_count,
            script.language.extension()
        );
        (self.folder.join(name), Some(script.text))
    }

    /// Lists the folder afresh whenever a dialog that shows its scripts has opened.
    pub(super) fn reconcile(&mut self, window: &mut WindowState) {
        let (number, creates_folder) = match window.dialogs.shown() {
            Some((number, Dialog::Form(Form::Commands | Form::Keys))) => (number, false),
            Some((number, Dialog::AboutScripts(ScriptDialog::Settings))) => (number, true),
            _ => return,
        };
        if self.listed_for.replace(number) != Some(number) {
            window.out.start_for_window(ListScriptsJob {
                folder: self.folder.clone(),
                creates_folder,
            });
        }
    }

    pub(super) fn take_listing(&mut self, names: &[String]) {
        self.own = names.iter().map(|name| OwnScript::named(name)).collect();
    }
}
