//! This table holds the facts about every command, one row each. They feed the menus, the keys, the
//! tooltips, the help and the command finder.
//!
//! A row gives a stable name, a label and the default keys, and then the command under its
//! receiver, `window` or `tab`. A tab's command is followed by its [`Access`] to the document.
//! After that may come what it `needs` in order not to be greyed out, what it `does` (for a
//! tooltip), and the other `words` that people look for it by.
//!
//! The settings store the user's own keys under the stable name, so that name must never change. A
//! tab's command that has no row does not compile.

use petri::internal::RandomKind;

use super::command::*;
use super::conditions::{Access, TabFacts, TabNeed, WindowNeed};
use super::shortcut::Shortcut::{self, Ctrl, CtrlShift, Key, Shift, ShiftKey, Typed};
use crate::app::jobs::CopyAs;
use crate::document::Blend;
use crate::storage::settings::{Colours, Engine};
use Command::{Layout, Search, Set, Tour, Window};
use TabCommand::{Analyse, Arrow, Check, Confirm, Edit, File, Rule, Run, Selection, Show, View};
use {
    EditCommand as E, FileCommand as F, RunCommand as R, SelectionCommand as Sel, ViewCommand as V,
};
use {LayoutCommand as L, Preference as P, ScriptCommand as S, WindowCommand as W};

pub struct Entry {
    pub id: &'static str,
    pub label: &'static str,
    /// The command's default keys. The keymap says which keys it has now.
    pub keys: &'static [Shortcut],
    pub command: Command,
    /// What a window's command needs. For a tab's command, see [`TabCommand::facts`].
    pub needs: Option<WindowNeed>,
    pub does: Option<&'static str>,
    pub words: Option<&'static str>,
}

/// The commands that stand together in the help.
pub struct Topic {
    pub title: &'static str,
    pub entries: &'static [Entry],
}

macro_rules! optional {
    () => {
        None
    };
    ($value:expr) => {
        Some($value)
    };
}

/// Makes [`TOPICS`] and [`TabCommand::facts`] from the same rows.
macro_rules! commands {
    (
        $($title:literal { $(
            $id:literal $label:literal [$($key:expr),*] =>
            $(window($for_window:expr) $(needs $window_need:ident)?)?
            $(tab($($for_tab:tt)+) $access:ident $(needs $tab_need:ident)?)?
            $(does $does:literal)? $(words $words:literal)?;
        )* })*
        unlisted { $($unlisted:pat => $unlisted_access:ident $(needs $unlisted_need:ident)?;)* }
    ) => {
        pub const TOPICS: &[Topic] = &[$(Topic { title: $title, entries: &[$(Entry {
            id: $id,
            label: $label,
            keys: &[$($key),*],
            command: $($for_window)? $(Command::Tab($($for_tab)+))?,
            needs: optional!($($(WindowNeed::$window_need)?)?),
            does: optional!($($does)?),
            words: optional!($($words)?),
        }),*] }),*];

        impl TabCommand {
            pub fn facts(self) -> TabFacts {
                let (access, needs) = match self {
                    $($($($($for_tab)+ => (Access::$access, optional!($(TabNeed::$tab_need)?)),)?)*)*
                    $($unlisted => (Access::$unlisted_access, optional!($(TabNeed::$unlisted_need)?)),)*
                };
                TabFacts { access, needs }
            }
        }
    };
}

commands! {
    "File" {
        "new" "New" [Ctrl('n')] => window(Window(W::New))
            does "Starts an empty board in a new tab." words "blank";
        "open" "Open…" [Ctrl('o')] => window(Window(W::Open))
            does "Opens a pattern file in a tab." words "load import";
        "open-as" "Open as…" [CtrlShift('o')] => window(Window(W::OpenAs))
            does "Shows a file's text, and lets you say how to read it.";
        "open-the-clipboard" "Open the clipboard" [CtrlShift('v')] => window(Window(W::OpenClipboard));
        "save" "Save" [Ctrl('s')] => tab(File(F::Save)) CommitFloating
            does "Writes the pattern as you last edited it. Running is not an edit." words "seed";
        "save-as" "Save as…" [CtrlShift('s')] => tab(File(F::SaveAs)) CommitFloating
            does "Writes the pattern as you last edited it, under a new name." words "seed";
        "save-generation" "Save this generation as…" [Ctrl('e')] => tab(File(F::SaveGeneration)) CommitFloating
            does "Writes the cells on screen to a file of their own.";
        "export-picture" "Picture of the pattern or selection…" [Ctrl('p')] => tab(File(F::Export(Export::Png))) CommitFloating
            words "export png image print";
        "export-view" "Picture of the view…" [] => tab(File(F::Export(Export::ViewPng))) CommitFloating
            words "export png screenshot";
        "export-gif" "Animated GIF…" [] => tab(Show(Form::Gif)) CommitFloating needs Cells
            words "export video movie film";
        "export-board" "Numbered board with its counts…" [] => tab(File(F::Export(Export::Board))) CommitFloating
            words "export";
        "export-populations" "Population as CSV…" [] => tab(File(F::Export(Export::Populations))) CommitFloating needs Samples
            words "export spreadsheet graph";
        "edit-comments" "Name, author and comments…" [] => tab(Show(Form::About)) CommitFloating
            words "pattern info notes rename";
        "quit" "Quit" [Ctrl('q')] => window(Window(W::Quit))
            words "exit";
    }
    "Tabs" {
        "close-the-tab" "Close the tab" [Ctrl('w')] => tab(File(F::Close)) CommitFloating;
        "reopen-a-closed-tab" "Reopen a closed tab" [CtrlShift('t')] => window(Window(W::ReopenTab)) needs AClosedTab;
        "duplicate-the-tab" "Duplicate the tab" [Ctrl('d')] => tab(File(F::Duplicate)) CommitFloating;
        "next-tab" "Next tab" [Ctrl('\t')] => window(Window(W::NextTab)) needs SeveralTabs;
        "previous-tab" "Previous tab" [CtrlShift('\t')] => window(Window(W::PreviousTab)) needs SeveralTabs;
        "move-the-tab-left" "Move the tab left" [] => window(Window(W::MoveTabLeft)) needs SeveralTabs;
        "move-the-tab-right" "Move the tab right" [] => window(Window(W::MoveTabRight)) needs SeveralTabs;
        "recover-unsaved-work" "Recover unsaved work" [] => window(Window(W::Recover)) needs Orphans;
    }
    "Edit" {
        "undo" "Undo" [Ctrl('z')] => tab(Edit(E::Undo)) CommitFloating needs AnEdit
            does "Takes back your last change.";
        "redo" "Redo" [CtrlShift('z'), Ctrl('y')] => tab(Edit(E::Redo)) CommitFloating needs AnUndo
            does "Makes the change again that you took back.";
        "cut" "Cut" [Ctrl('x')] => tab(Edit(E::Cut)) CommitFloating needs ASelection;
        "copy" "Copy" [Ctrl('c')] => tab(Edit(E::Copy)) CommitFloating needs Cells
            does "Puts the selected cells on the clipboard.";
        "copy-as-a-grid" "Copy as a grid" [] => tab(Edit(E::CopyAs(CopyAs::Grid))) CommitFloating needs Cells;
        "copy-as-a-list" "Copy as a list" [] => tab(Edit(E::CopyAs(CopyAs::List))) CommitFloating needs Cells;
        "copy-as-rle" "Copy as RLE" [] => tab(Edit(E::CopyAs(CopyAs::Rle))) CommitFloating needs Cells;
        "copy-as-an-apgcode" "Copy as an apgcode" [] => tab(Edit(E::CopyAs(CopyAs::Apgcode))) CommitFloating needs Cells;
        "copy-as-a-post" "Copy as a forum post" [] => tab(Edit(E::CopyPost)) CommitFloating needs Cells
            does "Copies RLE with the labels, the view and the edits ahead, for LifeViewer." words "reply share";
        "carry-out-pastes" "Carry out the pastes" [] => tab(Edit(E::CarryOutPastes)) CommitFloating needs Pastes
            does "Turns the post's PASTE commands into edits on the timeline." words "lifeviewer";
        "paste" "Paste" [Ctrl('v')] => tab(Edit(E::Paste)) CommitFloating;
        "paste-in-place" "Paste in place" [Ctrl('b')] => tab(Edit(E::PasteInPlace)) CommitFloating;
        "paste-adds-cells" "Paste adds cells" [] => tab(Selection(Sel::Blend(Blend::Add))) Exclusive
            does "The cells beneath stay alive.";
        "paste-replaces-the-box" "Paste replaces the box" [] => tab(Selection(Sel::Blend(Blend::Replace))) Exclusive
            does "Everything in the box is erased first.";
        "paste-toggles-cells" "Paste toggles cells" [] => tab(Selection(Sel::Blend(Blend::Toggle))) Exclusive
            does "A live cell beneath a live cell dies.";
        "clear" "Clear" [CtrlShift('k')] => tab(Edit(E::Clear)) CommitFloating needs CellsOrAPast
            does "Empties the board. Undo brings it back." words "everything all wipe erase";
        "random-fill" "Random fill" [Typed('u')] => tab(Selection(Sel::RandomFill)) CommitFloating
            does "Scatters live cells over the selection, or else over the view." words "soup noise";
        "random-fill-with-options" "Random fill with options…" [Ctrl('u')] => tab(Show(Form::Soup)) CommitFloating
            words "soup density";
        "confirm" "Place, or else play or pause" [Key("Enter")] => tab(Confirm) Exclusive
            does "Puts these cells down where they are.";
        "cancel" "Cancel" [Key("Esc")] => window(Command::Cancel)
            does "Lets go of these cells." words "deselect remove selection";
    }
    "Selection" {
        "select-all" "Select all" [Ctrl('a')] => tab(Selection(Sel::SelectAll)) CommitFloating needs Cells;
        "rotate-clockwise" "Rotate clockwise" [Typed('>')] => tab(Selection(Sel::Turn(Turn::Clockwise))) Exclusive needs ASelection
            words "turn";
        "rotate-anticlockwise" "Rotate anticlockwise" [Typed('<')] => tab(Selection(Sel::Turn(Turn::Anticlockwise))) Exclusive needs ASelection
            words "turn counterclockwise";
        "flip-left-to-right" "Flip left to right" [Typed('x')] => tab(Selection(Sel::Turn(Turn::FlipX))) Exclusive needs ASelection
            words "reflect";
        "flip-top-to-bottom" "Flip top to bottom" [Typed('y')] => tab(Selection(Sel::Turn(Turn::FlipY))) Exclusive needs ASelection
            words "reflect";
        "invert" "Invert" [Typed('v')] => tab(Selection(Sel::Invert)) Exclusive needs ASelection
            does "Swaps live and dead cells in the selection.";
        "advance-only-the-selection" "Advance only the selection" [Typed('a')] => tab(Selection(Sel::AdvanceSelection)) Exclusive needs ASelection
            does "Runs these cells for one generation, while the rest stand still.";
        "advance-only-the-outside" "Advance only the outside" [Shift('o')] => tab(Selection(Sel::AdvanceOutside)) CommitFloating needs ASelection;
        "shift-by-x-y" "Shift by x, y…" [Ctrl('m')] => tab(Show(Form::Shift)) Exclusive needs Cells
            words "move";
        "shrink-to-its-cells" "Shrink to its cells" [Shift('s')] => tab(Selection(Sel::ShrinkSelection)) CommitFloating needs ASelection;
        "clear-inside" "Clear inside" [Key("Delete"), Key("Backspace")] => tab(Selection(Sel::Delete)) Exclusive needs ASelection
            does "Erases the selected cells." words "delete";
        "clear-outside" "Clear outside" [Typed('o')] => tab(Selection(Sel::ClearOutside)) CommitFloating needs ASelection
            words "crop";
    }
    "Tools" {
        "draw" "Draw" [Typed('d')] => tab(TabCommand::Tool(Tool::Draw)) CommitFloating
            does "Click or drag to bring cells to life. Starting on a live cell erases." words "pencil pen";
        "erase" "Erase" [Typed('e')] => tab(TabCommand::Tool(Tool::Erase)) CommitFloating
            does "Drag to rub cells out." words "eraser rubber";
        "line" "Line" [Typed('l')] => tab(TabCommand::Tool(Tool::Line)) CommitFloating
            does "Drag to draw a straight line.";
        "rectangle" "Rectangle" [Typed('b')] => tab(TabCommand::Tool(Tool::Rectangle)) CommitFloating
            does "Drag to draw the outline of a box.";
        "select" "Select" [Typed('s')] => tab(TabCommand::Tool(Tool::Select)) CommitFloating
            does "Drag a box round cells to move, turn or copy them.";
        "pan" "Pan" [Typed('h')] => tab(TabCommand::Tool(Tool::Pan)) CommitFloating
            does "Drag to move the view. The right button does this with any tool." words "hand scroll";
        "label" "Label tool" [Typed('j')] => tab(TabCommand::Tool(Tool::Label)) CommitFloating
            does "Click a cell to put a text there, or a label to edit it." words "text caption annotate";
        "label-here" "Label…" [] => tab(Show(Form::Label)) CommitFloating
            does "Puts a text at the pointer or the keyboard's cursor, or edits the label there.";
        "pick" "Pick a state" [Typed('q')] => tab(TabCommand::Tool(Tool::Pick)) CommitFloating
            does "Click a cell to draw with its state." words "eyedropper";
        "draw-with-the-keyboard" "Draw with the keyboard" [Typed('k')] => tab(Selection(Sel::KeyboardCursor)) Exclusive;
        "no-mirror" "No mirror" [] => tab(Selection(Sel::Mirror(Mirror::Off))) Exclusive;
        "mirror-left-and-right" "Mirror left and right" [] => tab(Selection(Sel::Mirror(Mirror::LeftRight))) Exclusive
            words "symmetry";
        "mirror-top-and-bottom" "Mirror top and bottom" [] => tab(Selection(Sel::Mirror(Mirror::TopBottom))) Exclusive
            words "symmetry";
        "mirror-four-ways" "Mirror four ways" [] => tab(Selection(Sel::Mirror(Mirror::FourWay))) Exclusive
            words "symmetry";
    }
    "View" {
        "zoom-in" "Zoom in" [Typed(']')] => tab(View(V::ZoomIn)) Free
            does "Makes the cells larger, as the wheel does.";
        "zoom-out" "Zoom out" [Typed('[')] => tab(View(V::ZoomOut)) Free
            does "Makes the cells smaller, as the wheel does.";
        "set-zoom" "Set the zoom…" [] => tab(Show(Form::Zoom)) Free
            does "The zoom is in pixels to cells, and can be typed." words "scale magnification";
        "fit" "Fit" [Typed('f')] => tab(View(V::Fit)) Free
            does "Moves and zooms the view to show the whole pattern." words "centre center";
        "show-all" "Show all" [] => tab(View(V::ShowAll)) Free
            does "Fits every cell, with the spaceships that have flown far.";
        "fit-the-selection" "Fit the selection" [Shift('f')] => tab(View(V::FitSelection)) Free needs ASelection;
        "follow" "Follow" [Typed('t')] => tab(View(V::Follow)) Free
            does "Keeps the pattern in view as it runs." words "auto fit track";
        "go-to-a-cell" "Go to a cell…" [Ctrl('l')] => tab(Show(Form::GoToCell)) Free;
        "grid-lines" "Grid lines" [Typed('g')] => window(Set(P::GridLines));
        "rulers" "Rulers" [Shift('g')] => window(Layout(L::Rulers))
            words "row column numbers";
        "fading-trails" "Fading trails" [] => window(Set(P::Colours(Colours::Trails)))
            words "color colour";
        "colour-by-age" "Colour by age" [] => window(Set(P::Colours(Colours::Age)))
            words "color";
        "plain-colour" "Plain colour" [] => window(Set(P::Colours(Colours::Plain)))
            words "color";
        "light-theme" "Light theme" [] => window(Set(P::LightTheme))
            words "dark white colors colours";
        "larger-interface" "Larger interface" [Ctrl('='), Ctrl('+')] => window(Set(P::LargerInterface))
            words "text font size bigger";
        "smaller-interface" "Smaller interface" [Ctrl('-')] => window(Set(P::SmallerInterface))
            words "text font size";
        "scrolling-pans" "Scrolling pans" [] => window(Set(P::ScrollPans))
            words "trackpad touchpad wheel";
    }
    "Side panel" {
        "show-the-side-panel" "Show the side panel" [Typed('p')] => window(Set(P::SidePanel))
            words "hide sidebar";
        "library" "Library" [Ctrl('1')] => window(Layout(L::ShowPanel(SidePanel::Library)))
            does "Lists patterns to place on the board." words "examples";
        "inspect" "Inspect" [Ctrl('2')] => window(Layout(L::ShowPanel(SidePanel::Inspect)))
            does "Tells what the pattern is, and what it becomes.";
        "rule" "Rule and board" [Ctrl('3')] => window(Layout(L::ShowPanel(SidePanel::Rule)))
            does "Changes the rule, and the size and edges of the board." words "set wrap around torus edges size";
        "text" "Text" [Ctrl('4')] => window(Layout(L::ShowPanel(SidePanel::Text)))
            does "Shows the cells as X and -, to read or to type.";
        "finds" "Finds" [Ctrl('5')] => window(Layout(L::ShowPanel(SidePanel::Finds)))
            does "Shows what searches of random soups have found." words "gallery hauls";
        "find-a-pattern" "Find a pattern" [Ctrl('f')] => window(Layout(L::Find))
            words "search library";
        "browse-gollys-collection" "Browse Golly's collection" [] => window(Layout(L::GollysCollection)) needs Golly;
        "add-a-folder-to-the-library" "Add a folder to the library…" [] => window(Window(W::AddFolder));
    }
    "Run" {
        "play-or-pause" "Play or pause" [Typed(' ')] => tab(Run(R::PlayPause)) CommitFloating
            does "Runs one generation after another, or stops." words "start stop generating";
        "step" "Step" [Typed('.')] => tab(Run(R::Step)) CommitFloating
            does "Goes forward one step, which is one generation unless you set a step size.";
        "step-back" "Step back" [Typed(',')] => tab(Run(R::StepBack)) CommitFloating needs AStepBack
            does "Goes back one step, as far as the start.";
        "next-generation" "Next generation" [Ctrl('.')] => tab(Run(R::NextGeneration)) CommitFloating
            does "Goes forward one generation, whatever the step size." words "tick";
        "previous-generation" "Previous generation" [Ctrl(',')] => tab(Run(R::PreviousGeneration)) CommitFloating needs AStepBack
            does "Goes back one generation, whatever the step size.";
        "step-size" "Step size…" [Ctrl('j')] => tab(Show(Form::StepSize)) Free
            does "Sets how many generations a step takes.";
        "faster" "Faster" [Typed('+'), Typed('=')] => tab(Run(R::Faster)) Free
            words "speed";
        "slower" "Slower" [Typed('-')] => tab(Run(R::Slower)) Free
            words "speed";
        "set-speed" "Set the speed…" [] => tab(Show(Form::Speed)) Free
            does "Lets you type how many generations to play in a second." words "rate";
        "back-to-the-start" "Back to the start" [Typed('r')] => tab(Run(R::Reset)) CommitFloating needs APastOrARun
            does "Goes back to the first generation, and keeps the rule and board that you chose." words "reset restart rewind seed";
        "back-to-my-last-edit" "Back to my last edit" [Shift('r')] => tab(Run(R::BackToLastEdit)) CommitFloating needs AnotherGeneration;
        "go-to-generation" "Go to generation…" [Ctrl('g')] => tab(Show(Form::GoToGeneration)) CommitFloating
            does "Lets you type a generation, and runs there." words "jump skip";
        "make-this-the-start" "Make this the start" [] => tab(Run(R::MakeSeed)) CommitFloating needs ALaterGeneration
            does "The cells on screen become generation 0." words "set generation zero seed";
        "pause-when-it-settles" "Pause when it settles" [] => window(Set(P::PauseWhenSettled));
        "watch" "Pause when the selection changes" [Typed('w')] => tab(Run(R::Watch)) CommitFloating
            does "Stops play in the very generation in which any cell of this box changes." words "watch breakpoint debug";
        "automatic-engine" "Automatic engine" [] => window(Set(P::Engine(Engine::Automatic)))
            words "algorithm";
        "tiles-only" "Tiles only" [] => window(Set(P::Engine(Engine::Tiles)))
            words "engine algorithm";
        "hashlife-where-it-can" "HashLife where it can" [] => window(Set(P::Engine(Engine::Hashlife)))
            words "engine algorithm";
        "memory-limit" "Memory limit…" [] => tab(Show(Form::Memory)) Free;
    }
    "Explore" {
        "identify" "Identify" [Typed('i')] => tab(Analyse(AnalyseCommand::Identify)) CommitFloating needs Cells
            does "Finds the name, period and speed of a pattern." words "what is it period analyse analyze";
        "census" "Census" [Typed('c')] => tab(Analyse(AnalyseCommand::Census)) CommitFloating needs Cells
            does "Runs a copy to its end, and counts the objects." words "count analyse analyze";
        "search-random-soups" "Search random soups" [CtrlShift('u')] => window(Search(SearchCommand::Start))
            does "Runs random patterns under this rule, and collects what they leave." words "discover apgsearch";
        "stop-the-search" "Stop the search" [] => window(Search(SearchCommand::Stop)) needs ARunningSearch;
        "random-rule" "Random rule" [Shift('u')] => tab(Rule(RuleCommand::Random(RandomKind::Alike))) CommitFloating
            does "Changes to a rule of the same kind, picked by chance among those that neither die nor explode at once.";
        "random-isotropic-rule" "Random isotropic rule" [] => tab(Rule(RuleCommand::Random(RandomKind::Isotropic))) CommitFloating
            does "Changes to a random rule in which the arrangement of the neighbours matters." words "hensel non-totalistic";
        "random-small-change" "Small change of the rule" [] => tab(Rule(RuleCommand::Random(RandomKind::Near))) CommitFloating needs AnIsotropicRule
            does "Switches up to three of this rule's arrangements, at random." words "mutate nearby";
        "random-rule-keeping" "Random rule that keeps the pattern" [] => tab(Rule(RuleCommand::Random(RandomKind::Keeping))) CommitFloating needs CellsAndAnIsotropicRule
            does "Changes to a random rule in which the selection, or else the whole pattern, still works." words "object range";
    }
    "Build" {
        "snap" "Snap to a spaceship's lane" [Typed('m')] => tab(Edit(E::Snap)) Exclusive needs ASelection;
        "vary" "Vary a spaceship" [Shift('v')] => tab(Analyse(AnalyseCommand::Vary)) CommitFloating needs Cells
            does "Tries the spaceship on other lanes and at other times.";
        "find-copies" "Find copies of the selection" [Typed('/'), Ctrl('/')] => tab(TabCommand::Find(FindCommand::Begin)) CommitFloating needs Cells
            does "Outlines every copy of this part, in any orientation and phase." words "search shape replace part";
        "next-copy" "Next copy" [Key("F3")] => tab(TabCommand::Find(FindCommand::Next)) CommitFloating;
        "previous-copy" "Previous copy" [ShiftKey("F3")] => tab(TabCommand::Find(FindCommand::Previous)) CommitFloating;
        "edit-all-copies" "Do the same to all copies" [] => tab(TabCommand::Find(FindCommand::EditAll)) CommitFloating
            words "replace";
        "trace" "Trace a spaceship" [Shift('p')] => tab(TabCommand::Debug(DebugCommand::Trace)) CommitFloating needs Cells
            does "Shows the spaceship's way through the machine, and what comes out." words "glider signal lane delay loop debug";
        "first-damage" "Go to the first damage" [Shift('d')] => tab(TabCommand::Debug(DebugCommand::Damage)) CommitFloating needs CellsOrAPast
            does "Runs to the generation in which a part is first lost for good." words "broken break wreck fail debug";
        "look-ahead" "Look ahead while placing" [] => window(Set(P::LookAhead))
            does "Outlines what will come of these cells before you place them." words "outcome preview";
        "wind-the-selection-back" "Wind the selection back" [Shift('a')] => tab(Selection(Sel::RewindSelection)) Exclusive needs ASelection
            words "reverse backwards";
        "wind-the-start-back" "Wind the start back" [] => tab(Run(R::WindBack)) CommitFloating needs CellsAndNoPast
            does "Makes the start one step earlier, for spaceships that are on their way in." words "reverse backwards";
        "what-came-before" "What came before?" [] => tab(Edit(E::Before)) CommitFloating needs Cells
            does "Finds a pattern that becomes this one." words "parent predecessor ancestor reverse backwards garden of eden";
        "make-it-stable" "Make it stable" [] => tab(Edit(E::Stabilise)) CommitFloating needs Cells
            does "Adds the fewest cells that make this a still life." words "stabilise stabilize complete weld";
        "save-stamp" "Save the selection as a stamp…" [] => tab(Show(Form::Stamp)) CommitFloating needs Cells
            words "library";
        "record-history" "Record the history" [Shift('h')] => tab(Rule(RuleCommand::ShowTrail)) CommitFloating needs APlainRule
            does "Changes to the History form of the rule, which colours every cell that has been alive." words "lifehistory envelope";
        "mark-selection" "Mark the selection" [Shift('k')] => tab(Selection(Sel::Mark)) CommitFloating needs ASelection
            does "Colours the selected live cells as History's marked cells, or unmarks them." words "highlight";
        "clear-history" "Clear the history" [Shift('t')] => tab(Rule(RuleCommand::ClearTrail)) CommitFloating needs Marks
            does "Forgets which cells have been alive.";
        "plain-rule" "Back to the plain rule" [Shift('m')] => tab(Rule(RuleCommand::DropMarks)) CommitFloating needs Marks
            does "Keeps the live cells, and drops all that History adds." words "drop marks";
        "run-script" "Run a script…" [CtrlShift('l')] => window(Window(W::Script(S::Choose))) needs NoRunningScript words "lua python";
        "run-the-script-again" "Run the script again" [CtrlShift('r')] => window(Window(W::Script(S::Again))) needs AnEndedScript;
        "stop-the-script" "Stop the script" [] => window(Window(W::Script(S::Stop))) needs ARunningScript;
        "keep-a-failed-scripts-changes" "Keep a failed script's changes" [] => window(Window(W::Script(S::KeepChanges))) needs AFailedScript;
        "add-to-my-scripts" "Add to my scripts" [] => window(Window(W::Script(S::Add))) needs AScriptFromElsewhere
            does "Copies the last script to your scripts folder, where it is a command and can have a key.";
        "script-console" "Script console" [] => window(Window(W::Script(S::Console))) needs AScript;
        "example-script-count-soups" "Example script: count soups" [] => window(Window(W::Script(S::Example(0)))) needs NoRunningScript;
        "example-script-collide-gliders" "Example script: collide gliders" [] => window(Window(W::Script(S::Example(1)))) needs NoRunningScript;
        "example-script-aim-gliders" "Example script: aim gliders" [] => window(Window(W::Script(S::Example(2)))) needs NoRunningScript;
        "example-script-find-a-methuselah" "Example script: find a methuselah" [] => window(Window(W::Script(S::Example(3)))) needs NoRunningScript words "python";
        "script-settings" "Script settings…" [] => window(Window(W::Script(S::Settings)))
            does "Shows the folder for your own scripts, and chooses the Python." words "folder python interpreter";
    }
    "Class" {
        "take-the-tour" "Take the tour" [] => window(Tour(TourCommand::Start))
            does "Teaches the rule in seven short tasks." words "tutorial learn lesson welcome";
        "explain-view" "Explain" [Typed('n')] => window(Layout(L::Explain))
            does "Shows each cell's number of neighbours, and why it lives or dies." words "view neighbours neighbors why";
        "predict" "Predict the next generation" [Shift('n')] => tab(Check(CheckCommand::Predict)) CommitFloating
            does "Lets you click the cells that will be alive next, and marks your answer." words "quiz exercise";
        "type-a-grid" "Type a grid" [] => window(Window(W::TypeGrid))
            does "Starts a pattern that you type as X and -." words "kata text";
        "hand-in-a-generation" "Hand in a generation…" [Ctrl('h')] => tab(Show(Form::HandIn)) CommitFloating
            does "Runs to a generation, and saves the numbered board with its counts." words "submit homework lab";
        "compare" "Compare with an answer or a tab…" [Shift('c')] => tab(Show(Form::Compare)) CommitFloating
            words "check difference";
        "mark-a-folder" "Mark a folder…" [] => window(Window(W::GradeFolder))
            does "Holds every answer in a folder against this pattern." words "grade grading answers homework students";
        "export-marks" "Save the marks as CSV…" [] => tab(File(F::Export(Export::Grades))) CommitFloating needs Grades
            words "export spreadsheet";
        "projector" "Projector" [Key("F11")] => window(Layout(L::Projector))
            does "Fills the screen with the board, or goes back." words "full screen fullscreen present";
    }
    "Help" {
        "find-a-command" "Find a command…" [Ctrl('k')] => tab(Show(Form::Commands)) Free
            words "palette";
        "help" "Help and keys" [Key("F1"), Typed('?')] => tab(Show(Form::Help)) Free
            words "about petri version rules manual";
        "change-the-keys" "Change the keys…" [] => tab(Show(Form::Keys)) Free
            words "keyboard shortcuts golly preferences settings";
    }
    // These commands have no name or label, since only the arrow keys or a panel's buttons give
    // them.
    unlisted {
        Arrow { .. } => Exclusive;
        Check(CheckCommand::Grade | CheckCommand::End) => CommitFloating;
        TabCommand::Find(FindCommand::End) | Run(R::StopWatching) => Free;
        File(F::Export(Export::Gif)) => CommitFloating needs Cells;
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TOPICS.iter().flat_map(|topic| topic.entries)
}

impl Command {
    pub fn with_id(id: &str) -> Option<Self> {
        let found = entries().find(|entry| entry.id == id);
        found.map(|entry| entry.command)
    }

    /// Returns the command's row. A command that only a panel's own button gives, such as the
    /// tour's Next, has no row.
    pub fn entry(self) -> Option<&'static Entry> {
        entries().find(|entry| entry.command == self)
    }

    pub fn label(self) -> &'static str {
        match self {
            Window(W::Script(S::Own(script))) => script.name(),
            _ => self.entry().map_or("", |entry| entry.label),
        }
    }

    /// Returns the command's label, without the dots that promise a dialog.
    pub fn name(self) -> &'static str {
        self.label().trim_end_matches('…')
    }
}
