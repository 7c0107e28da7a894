//! The facts about every command, one row each. They feed the menus, the keys, the tooltips, the
//! help and the search for commands.
//!
//! A row reads: stable name, label, keys, command, and then perhaps what it `does` (for a tooltip)
//! and the other `words` that people look for it by. The settings store the user's own keys under the
//! stable name, so that must never change. The label may.

use petri::Symmetry;

use super::command::*;
use super::shortcut::Shortcut;
use crate::document::Blend;
use crate::storage::settings::{Colours, Engine};

pub struct Entry {
    pub id: &'static str,
    pub label: &'static str,
    /// These are its usual keys. The keymap tells which it has now.
    pub keys: &'static [Shortcut],
    pub command: Command,
    pub does: Option<&'static str>,
    pub words: Option<&'static str>,
}

/// The commands that stand together in the help.
pub struct Topic {
    pub title: &'static str,
    pub entries: &'static [Entry],
}

macro_rules! topics {
    ($($title:literal { $(
        $id:literal $label:literal [$($key:expr),*] => $command:expr
        $(, does $does:literal)? $(=> words $words:literal)?;
    )* })*) => {
        &[$(Topic { title: $title, entries: &[$(Entry {
            id: $id,
            label: $label,
            keys: &[$($key),*],
            command: $command,
            does: topics!(@optional $($does)?),
            words: topics!(@optional $($words)?),
        }),*] }),*]
    };
    (@optional) => { None };
    (@optional $text:literal) => { Some($text) };
}

pub const TOPICS: &[Topic] = {
    use Command::{Analyse, Edit, File, Layout, Rule, Run, Set, Show, View, Window};
    use Shortcut::{Ctrl, CtrlShift, Key, Shift, Typed};
    use {EditCommand as E, FileCommand as F, RunCommand as R, ViewCommand as V};
    use {LayoutCommand as L, Preference as P, ScriptCommand as S, WindowCommand as W};
    topics! {
        "File" {
            "new" "New" [Ctrl('n')] => Window(W::New), does "Starts an empty board in a new tab." => words "blank";
            "open" "Open…" [Ctrl('o')] => Window(W::Open), does "Opens a pattern file in a tab." => words "load import";
            "open-as" "Open as…" [CtrlShift('o')] => Window(W::OpenAs), does "Shows a file's text, and lets you say how to read it.";
            "open-the-clipboard" "Open the clipboard" [CtrlShift('v')] => Window(W::OpenClipboard);
            "save" "Save" [Ctrl('s')] => File(F::Save), does "Writes the pattern as you last edited it. Running is not an edit." => words "seed";
            "save-as" "Save as…" [CtrlShift('s')] => File(F::SaveAs), does "Writes the pattern as you last edited it, under a new name." => words "seed";
            "save-generation" "Save this generation as…" [Ctrl('e')] => File(F::SaveGeneration), does "Writes the cells on screen to a file of their own.";
            "export-picture" "Picture of the pattern or selection…" [Ctrl('p')] => File(F::Export(Export::Png)) => words "export png image print";
            "export-view" "Picture of the view…" [] => File(F::Export(Export::ViewPng)) => words "export png screenshot";
            "export-gif" "Animated GIF…" [] => Show(Form::Gif) => words "export video movie film";
            "export-board" "Numbered board with its counts…" [] => File(F::Export(Export::Board)) => words "export";
            "export-populations" "Population as CSV…" [] => File(F::Export(Export::Populations)) => words "export spreadsheet graph";
            "edit-comments" "Name, author and comments…" [] => Show(Form::About) => words "pattern info notes rename";
            "quit" "Quit" [Ctrl('q')] => Window(W::Quit) => words "exit";
        }
        "Tabs" {
            "close-the-tab" "Close the tab" [Ctrl('w')] => File(F::Close);
            "reopen-a-closed-tab" "Reopen a closed tab" [CtrlShift('t')] => Window(W::ReopenTab);
            "duplicate-the-tab" "Duplicate the tab" [Ctrl('d')] => File(F::Duplicate);
            "next-tab" "Next tab" [Ctrl('\t')] => Window(W::NextTab);
            "previous-tab" "Previous tab" [CtrlShift('\t')] => Window(W::PreviousTab);
            "move-the-tab-left" "Move the tab left" [] => Window(W::MoveTabLeft);
            "move-the-tab-right" "Move the tab right" [] => Window(W::MoveTabRight);
            "recover-unsaved-work" "Recover unsaved work" [] => Window(W::Recover);
        }
        "Edit" {
            "undo" "Undo" [Ctrl('z')] => Edit(E::Undo), does "Takes back your last change.";
            "redo" "Redo" [CtrlShift('z'), Ctrl('y')] => Edit(E::Redo), does "Makes the change again that you took back.";
            "cut" "Cut" [Ctrl('x')] => Edit(E::Cut);
            "copy" "Copy" [Ctrl('c')] => Edit(E::Copy), does "Puts the selected cells on the clipboard.";
            "copy-as-a-grid" "Copy as a grid" [] => Edit(E::CopyAs(CopyAs::Grid));
            "copy-as-a-list" "Copy as a list" [] => Edit(E::CopyAs(CopyAs::List));
            "copy-as-rle" "Copy as RLE" [] => Edit(E::CopyAs(CopyAs::Rle));
            "copy-as-an-apgcode" "Copy as an apgcode" [] => Edit(E::CopyAs(CopyAs::Apgcode));
            "paste" "Paste" [Ctrl('v')] => Edit(E::Paste);
            "paste-in-place" "Paste in place" [Ctrl('b')] => Edit(E::PasteInPlace);
            "paste-adds-cells" "Paste adds cells" [] => Edit(E::Blend(Blend::Add)), does "The cells beneath stay alive.";
            "paste-replaces-the-box" "Paste replaces the box" [] => Edit(E::Blend(Blend::Replace)), does "Everything in the box is erased first.";
            "paste-toggles-cells" "Paste toggles cells" [] => Edit(E::Blend(Blend::Toggle)), does "A live cell beneath a live cell dies.";
            "clear" "Clear" [CtrlShift('k')] => Edit(E::Clear), does "Empties the board. Undo brings it back." => words "everything all wipe erase";
            "random-fill" "Random fill" [Typed('u')] => Edit(E::RandomFill), does "Scatters live cells over the selection, or else over the view." => words "soup noise";
            "random-fill-with-options" "Random fill with options…" [Ctrl('u')] => Show(Form::Soup) => words "soup density";
            "confirm" "Place, or else play or pause" [Key("Enter")] => Command::Confirm, does "Puts these cells down where they are.";
            "cancel" "Cancel" [Key("Esc")] => Command::Cancel, does "Lets go of these cells." => words "deselect remove selection";
        }
        "Selection" {
            "select-all" "Select all" [Ctrl('a')] => Edit(E::SelectAll);
            "rotate-clockwise" "Rotate clockwise" [Typed('>')] => Edit(E::Turn(Symmetry::CLOCKWISE)) => words "turn";
            "rotate-anticlockwise" "Rotate anticlockwise" [Typed('<')] => Edit(E::Turn(Symmetry::ANTICLOCKWISE)) => words "turn counterclockwise";
            "flip-left-to-right" "Flip left to right" [Typed('x')] => Edit(E::Turn(Symmetry::FLIP_X)) => words "reflect";
            "flip-top-to-bottom" "Flip top to bottom" [Typed('y')] => Edit(E::Turn(Symmetry::FLIP_Y)) => words "reflect";
            "invert" "Invert" [Typed('v')] => Edit(E::Invert), does "Swaps live and dead cells in the selection.";
            "advance-only-the-selection" "Advance only the selection" [Typed('a')] => Edit(E::AdvanceSelection), does "Runs these cells for one generation, while the rest stand still.";
            "advance-only-the-outside" "Advance only the outside" [Shift('o')] => Edit(E::AdvanceOutside);
            "shift-by-x-y" "Shift by x, y…" [Ctrl('m')] => Show(Form::Shift) => words "move";
            "shrink-to-its-cells" "Shrink to its cells" [Shift('s')] => Edit(E::ShrinkSelection);
            "clear-inside" "Clear inside" [Key("Delete"), Key("Backspace")] => Edit(E::Delete), does "Erases the selected cells." => words "delete";
            "clear-outside" "Clear outside" [Typed('o')] => Edit(E::ClearOutside) => words "crop";
        }
        "Tools" {
            "draw" "Draw" [Typed('d')] => Command::Tool(Tool::Draw), does "Click or drag to bring cells to life. Starting on a live cell erases." => words "pencil pen";
            "erase" "Erase" [Typed('e')] => Command::Tool(Tool::Erase), does "Drag to rub cells out." => words "eraser rubber";
            "line" "Line" [Typed('l')] => Command::Tool(Tool::Line), does "Drag to draw a straight line.";
            "rectangle" "Rectangle" [Typed('b')] => Command::Tool(Tool::Rectangle), does "Drag to draw the outline of a box.";
            "select" "Select" [Typed('s')] => Command::Tool(Tool::Select), does "Drag a box round cells to move, turn or copy them.";
            "pan" "Pan" [Typed('h')] => Command::Tool(Tool::Pan), does "Drag to move the view. The right button does this with any tool." => words "hand scroll";
            "draw-with-the-keyboard" "Draw with the keyboard" [Typed('k')] => Edit(E::KeyboardCursor);
            "no-mirror" "No mirror" [] => Edit(E::Mirror(Mirror::Off));
            "mirror-left-and-right" "Mirror left and right" [] => Edit(E::Mirror(Mirror::LeftRight)) => words "symmetry";
            "mirror-top-and-bottom" "Mirror top and bottom" [] => Edit(E::Mirror(Mirror::TopBottom)) => words "symmetry";
            "mirror-four-ways" "Mirror four ways" [] => Edit(E::Mirror(Mirror::FourWay)) => words "symmetry";
        }
        "View" {
            "zoom-in" "Zoom in" [Typed(']')] => View(V::ZoomIn), does "Makes the cells larger, as the wheel does.";
            "zoom-out" "Zoom out" [Typed('[')] => View(V::ZoomOut), does "Makes the cells smaller, as the wheel does.";
            "set-zoom" "Set the zoom…" [] => Show(Form::Zoom), does "The zoom is in pixels to cells, and can be typed." => words "scale magnification";
            "fit" "Fit" [Typed('f')] => View(V::Fit), does "Moves and zooms the view to show the whole pattern." => words "centre center";
            "show-all" "Show all" [] => View(V::ShowAll), does "Fits every cell, with the spaceships that have flown far.";
            "fit-the-selection" "Fit the selection" [Shift('f')] => View(V::FitSelection);
            "follow" "Follow" [Typed('t')] => View(V::Follow), does "Keeps the pattern in view as it runs." => words "auto fit track";
            "go-to-a-cell" "Go to a cell…" [Ctrl('l')] => Show(Form::GoToCell);
            "grid-lines" "Grid lines" [Typed('g')] => Set(P::GridLines);
            "rulers" "Rulers" [Shift('g')] => Layout(L::Rulers) => words "row column numbers";
            "fading-trails" "Fading trails" [] => Set(P::Colours(Colours::Trails)) => words "color colour";
            "colour-by-age" "Colour by age" [] => Set(P::Colours(Colours::Age)) => words "color";
            "plain-colour" "Plain colour" [] => Set(P::Colours(Colours::Plain)) => words "color";
            "light-theme" "Light theme" [] => Set(P::LightTheme) => words "dark white colors colours";
            "larger-interface" "Larger interface" [Ctrl('='), Ctrl('+')] => Set(P::LargerInterface) => words "text font size bigger";
            "smaller-interface" "Smaller interface" [Ctrl('-')] => Set(P::SmallerInterface) => words "text font size";
            "scrolling-pans" "Scrolling pans" [] => Set(P::ScrollPans) => words "trackpad touchpad wheel";
        }
        "Side panel" {
            "show-the-side-panel" "Show the side panel" [Typed('p')] => Set(P::SidePanel) => words "hide sidebar";
            "library" "Library" [Ctrl('1')] => Layout(L::ShowPanel(SidePanel::Library)), does "Lists patterns to place on the board." => words "examples";
            "inspect" "Inspect" [Ctrl('2')] => Layout(L::ShowPanel(SidePanel::Inspect)), does "Tells what the pattern is, and what it becomes.";
            "rule" "Rule and board" [Ctrl('3')] => Layout(L::ShowPanel(SidePanel::Rule)), does "Changes the rule, and the size and edges of the board." => words "set wrap around torus edges size";
            "text" "Text" [Ctrl('4')] => Layout(L::ShowPanel(SidePanel::Text)), does "Shows the cells as X and -, to read or to type.";
            "finds" "Finds" [Ctrl('5')] => Layout(L::ShowPanel(SidePanel::Finds)), does "Shows what searches of random soups have found." => words "gallery hauls";
            "find-a-pattern" "Find a pattern" [Ctrl('f')] => Layout(L::Find) => words "search library";
            "browse-gollys-collection" "Browse Golly's collection" [] => Layout(L::GollysCollection);
            "add-a-folder-to-the-library" "Add a folder to the library…" [] => Window(W::AddFolder);
        }
        "Run" {
            "play-or-pause" "Play or pause" [Typed(' ')] => Run(R::PlayPause), does "Runs one generation after another, or stops." => words "start stop generating";
            "step" "Step" [Typed('.')] => Run(R::Step), does "Goes forward one step, which is one generation unless you set a step size.";
            "step-back" "Step back" [Typed(',')] => Run(R::StepBack), does "Goes back one step, as far as the start.";
            "next-generation" "Next generation" [Ctrl('.')] => Run(R::NextGeneration), does "Goes forward one generation, whatever the step size." => words "tick";
            "previous-generation" "Previous generation" [Ctrl(',')] => Run(R::PreviousGeneration), does "Goes back one generation, whatever the step size.";
            "step-size" "Step size…" [Ctrl('j')] => Show(Form::StepSize), does "Sets how many generations a step takes.";
            "faster" "Faster" [Typed('+'), Typed('=')] => Run(R::Faster) => words "speed";
            "slower" "Slower" [Typed('-')] => Run(R::Slower) => words "speed";
            "set-speed" "Set the speed…" [] => Show(Form::Speed), does "Lets you type how many generations to play in a second." => words "rate";
            "back-to-the-start" "Back to the start" [Typed('r')] => Run(R::Reset), does "Goes back to the first generation, and keeps the rule and board that you chose." => words "reset restart rewind seed";
            "back-to-my-last-edit" "Back to my last edit" [Shift('r')] => Run(R::BackToLastEdit);
            "go-to-generation" "Go to generation…" [Ctrl('g')] => Show(Form::GoToGeneration), does "Lets you type a generation, and runs there." => words "jump skip";
            "make-this-the-start" "Make this the start" [] => Run(R::MakeSeed), does "The cells on screen become generation 0." => words "set generation zero seed";
            "pause-when-it-settles" "Pause when it settles" [] => Set(P::PauseWhenSettled);
            "automatic-engine" "Automatic engine" [] => Set(P::Engine(Engine::Automatic)) => words "algorithm";
            "tiles-only" "Tiles only" [] => Set(P::Engine(Engine::Tiles)) => words "engine algorithm";
            "hashlife-where-it-can" "HashLife where it can" [] => Set(P::Engine(Engine::Hashlife)) => words "engine algorithm";
            "memory-limit" "Memory limit…" [] => Show(Form::Memory);
        }
        "Explore" {
            "identify" "Identify" [Typed('i')] => Analyse(AnalyseCommand::Identify), does "Finds the name, period and speed of a pattern." => words "what is it period analyse analyze";
            "census" "Census" [Typed('c')] => Analyse(AnalyseCommand::Census), does "Runs a copy to its end, and counts the objects." => words "count analyse analyze";
            "search-random-soups" "Search random soups" [CtrlShift('u')] => Command::Search(SearchCommand::Start), does "Runs random patterns under this rule, and collects what they leave." => words "discover apgsearch";
            "stop-the-search" "Stop the search" [] => Command::Search(SearchCommand::Stop);
            "random-rule" "Random rule" [Shift('u')] => Rule(RuleCommand::Random), does "Changes to a rule that is picked by chance.";
        }
        "Build" {
            "snap" "Snap to a spaceship's lane" [Typed('m')] => Edit(E::Snap);
            "vary" "Vary a spaceship" [Shift('v')] => Analyse(AnalyseCommand::Vary), does "Tries the spaceship on other lanes and at other times.";
            "look-ahead" "Look ahead while placing" [] => Set(P::LookAhead), does "Outlines what will come of these cells before you place them." => words "outcome preview";
            "wind-the-selection-back" "Wind the selection back" [Shift('a')] => Edit(E::RewindSelection) => words "reverse backwards";
            "wind-the-start-back" "Wind the start back" [] => Run(R::WindBack), does "Makes the start one step earlier, for spaceships that are on their way in." => words "reverse backwards";
            "save-stamp" "Save the selection as a stamp…" [] => Show(Form::Stamp) => words "library";
            "record-history" "Record the history" [Shift('h')] => Rule(RuleCommand::ShowTrail), does "Changes to the History form of the rule, which colours every cell that has been alive." => words "lifehistory envelope";
            "clear-history" "Clear the history" [Shift('t')] => Rule(RuleCommand::ClearTrail), does "Forgets which cells have been alive.";
            "plain-rule" "Back to the plain rule" [Shift('m')] => Rule(RuleCommand::DropMarks), does "Keeps the live cells, and drops all that History adds." => words "drop marks";
            "run-script" "Run a Lua script…" [CtrlShift('l')] => Window(W::Script(S::Choose));
            "run-the-script-again" "Run the script again" [CtrlShift('r')] => Window(W::Script(S::Again));
            "stop-the-script" "Stop the script" [] => Window(W::Script(S::Stop));
            "keep-a-failed-scripts-changes" "Keep a failed script's changes" [] => Window(W::Script(S::KeepChanges));
            "script-console" "Script console" [] => Window(W::Script(S::Console));
            "example-script-count-soups" "Example script: count soups" [] => Window(W::Script(S::Example(0)));
            "example-script-collide-gliders" "Example script: collide gliders" [] => Window(W::Script(S::Example(1)));
            "example-script-aim-gliders" "Example script: aim gliders" [] => Window(W::Script(S::Example(2)));
        }
        "Class" {
            "take-the-tour" "Take the tour" [] => Command::Tour(TourCommand::Start), does "Teaches the rule in seven short tasks." => words "tutorial learn lesson welcome";
            "explain-view" "Explain" [Typed('n')] => Layout(L::Explain), does "Shows each cell's number of neighbours, and why it lives or dies." => words "view neighbours neighbors why";
            "predict" "Predict the next generation" [Shift('n')] => Command::Check(CheckCommand::Predict), does "Lets you click the cells that will be alive next, and marks your answer." => words "quiz exercise";
            "type-a-grid" "Type a grid" [] => Window(W::TypeGrid), does "Starts a pattern that you type as X and -." => words "kata text";
            "hand-in-a-generation" "Hand in a generation…" [Ctrl('h')] => Show(Form::HandIn), does "Runs to a generation, and saves the numbered board with its counts." => words "submit homework lab";
            "compare" "Compare with an answer or a tab…" [Shift('c')] => Show(Form::Compare) => words "check difference";
            "mark-a-folder" "Mark a folder…" [] => Window(W::GradeFolder), does "Holds every answer in a folder against this pattern." => words "grade grading answers homework students";
            "export-marks" "Save the marks as CSV…" [] => File(F::Export(Export::Grades)) => words "export spreadsheet";
            "projector" "Projector" [Key("F11")] => Layout(L::Projector), does "Fills the screen with the board, or goes back." => words "full screen fullscreen present";
        }
        "Help" {
            "find-a-command" "Find a command…" [Ctrl('k')] => Show(Form::Commands) => words "palette";
            "help" "Help and keys" [Key("F1"), Typed('?')] => Show(Form::Help) => words "about petri version rules manual";
            "change-the-keys" "Change the keys…" [] => Show(Form::Keys) => words "keyboard shortcuts golly preferences settings";
        }
    }
};

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TOPICS.iter().flat_map(|topic| topic.entries)
}

impl Command {
    pub fn with_id(id: &str) -> Option<Self> {
        let found = entries().find(|entry| entry.id == id);
        found.map(|entry| entry.command)
    }

    /// `None` for one that only a panel's own button gives, such as the tour's Next.
    pub fn entry(self) -> Option<&'static Entry> {
        entries().find(|entry| entry.command == self)
    }

    pub fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.label)
    }

    /// Its label, without the dots that promise a dialog.
    pub fn name(self) -> &'static str {
        self.label().trim_end_matches('…')
    }
}
