//! The conditions of a command: what it needs in order to be enabled, and whether it must wait for
//! the document. Each row of the command table names its conditions.

#[derive(Clone, Copy)]
pub struct TabFacts {
    pub access: Access,
    pub needs: Option<TabNeed>,
}

/// How a command or an event uses the document, which decides whether it waits behind a slow edit.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// The event leaves the document alone, and so never waits.
    Free,
    /// The event waits for its turn, and its handler deals with any floating cells.
    Exclusive,
    /// The event waits for its turn, and floating cells land before it is handled. If they follow
    /// the pointer and the pointer is off the board, they are discarded instead.
    CommitFloating,
}

/// What a tab must have for a command to do something.
#[derive(Clone, Copy)]
pub enum TabNeed {
    Cells,
    /// The tab has a selection, or cells that float.
    ASelection,
    /// The tab has cells, or it has been run or edited after its start.
    CellsOrAPast,
    CellsAndNoPast,
    APastOrARun,
    /// The generation on screen is later than the start.
    ALaterGeneration,
    /// The generation on screen, or the one that a jump is heading for, is later than the start.
    AStepBack,
    /// The generation on screen is not the one that was last edited.
    AnotherGeneration,
    AnEdit,
    AnUndo,
    /// The rule has no marks, but has a History form.
    APlainRule,
    Marks,
    /// The comments have a PASTE command for LifeViewer.
    Pastes,
    AnIsotropicRule,
    CellsAndAnIsotropicRule,
    /// The population has been sampled in more than one generation.
    Samples,
    Grades,
}

/// What the window must have for a command to do something.
#[derive(Clone, Copy)]
pub enum WindowNeed {
    SeveralTabs,
    AClosedTab,
    /// Recovery holds work that no window has open.
    Orphans,
    /// Golly's collection of patterns is installed.
    Golly,
    ARunningSearch,
    /// A script has been started, whether or not it has ended.
    AScript,
    ARunningScript,
    NoRunningScript,
    AnEndedScript,
    /// The last script failed after it had made changes.
    AFailedScript,
    /// The last script has ended, and is not a file in the user's scripts folder.
    AScriptFromElsewhere,
}
