//! This file arranges the commands in menus. Each menu is for one kind of user, has at most twelve
//! entries, and has no submenu inside another. A command that has a button on screen need not be
//! here, since the command finder lists everything.

use petri::internal::RandomKind;

use super::command::*;
use crate::app::jobs::CopyAs;
use crate::storage::settings::{Colours, Engine};

pub struct Menu {
    pub title: &'static str,
    pub items: &'static [Item],
}

pub enum Item {
    Do(Command),
    Submenu(&'static str, &'static [Command]),
    RecentFiles,
    RecentScripts,
    Separator,
}

pub const MENUS: &[Menu] = {
    use Command::{Layout, Set, Tab, Window};
    use Item::{Do, Separator, Submenu};
    use SelectionCommand as Sel;
    use TabCommand::{Analyse, Edit, File, Rule, Run, Selection, Show, View};
    use {EditCommand as E, FileCommand as F, RunCommand as R, ViewCommand as V};
    use {LayoutCommand as L, Preference as P, ScriptCommand as S, WindowCommand as W};
    &[
        Menu {
            title: "File",
            items: &[
                Do(Window(W::New)),
                Do(Window(W::Open)),
                Item::RecentFiles,
                Do(Window(W::OpenAs)),
                Separator,
                Do(Tab(File(F::Save))),
                Do(Tab(File(F::SaveAs))),
                Do(Tab(File(F::SaveGeneration))),
                Submenu(
                    "Export",
                    &[
                        Tab(File(F::Export(Export::Png))),
                        Tab(File(F::Export(Export::ViewPng))),
                        Tab(Show(Form::Gif)),
                        Tab(File(F::Export(Export::Populations))),
                    ],
                ),
                Separator,
                Do(Tab(Show(Form::About))),
                Submenu(
                    "Tabs",
                    &[
                        Window(W::OpenClipboard),
                        Window(W::ReopenTab),
                        Tab(File(F::Duplicate)),
                        Window(W::NextTab),
                        Window(W::PreviousTab),
                        Window(W::Recover),
                    ],
                ),
                Do(Tab(File(F::Close))),
                Do(Window(W::Quit)),
            ],
        },
        Menu {
            title: "Edit",
            items: &[
                Do(Tab(Edit(E::Undo))),
                Do(Tab(Edit(E::Redo))),
                Separator,
                Do(Tab(Edit(E::Cut))),
                Do(Tab(Edit(E::Copy))),
                Submenu(
                    "Copy as",
                    &[
                        Tab(Edit(E::CopyAs(CopyAs::Grid))),
                        Tab(Edit(E::CopyAs(CopyAs::List))),
                        Tab(Edit(E::CopyAs(CopyAs::Rle))),
                        Tab(Edit(E::CopyAs(CopyAs::Apgcode))),
                        Tab(Edit(E::CopyPost)),
                    ],
                ),
                Do(Tab(Edit(E::Paste))),
                Do(Tab(Edit(E::PasteInPlace))),
                Separator,
                Do(Tab(Selection(Sel::SelectAll))),
                Submenu(
                    "Selection",
                    &[
                        Tab(Selection(Sel::Turn(Turn::Clockwise))),
                        Tab(Selection(Sel::Turn(Turn::Anticlockwise))),
                        Tab(Selection(Sel::Turn(Turn::FlipX))),
                        Tab(Selection(Sel::Turn(Turn::FlipY))),
                        Tab(Selection(Sel::Invert)),
                        Tab(Show(Form::Shift)),
                        Tab(Selection(Sel::ShrinkSelection)),
                        Tab(Selection(Sel::AdvanceSelection)),
                        Tab(Selection(Sel::AdvanceOutside)),
                        Tab(Selection(Sel::Delete)),
                        Tab(Selection(Sel::ClearOutside)),
                    ],
                ),
                Separator,
                Do(Tab(Edit(E::Clear))),
                Do(Tab(Show(Form::Soup))),
                Submenu(
                    "Drawing",
                    &[
                        Tab(Selection(Sel::Mirror(Mirror::Off))),
                        Tab(Selection(Sel::Mirror(Mirror::LeftRight))),
                        Tab(Selection(Sel::Mirror(Mirror::TopBottom))),
                        Tab(Selection(Sel::Mirror(Mirror::FourWay))),
                        Tab(Selection(Sel::KeyboardCursor)),
                    ],
                ),
            ],
        },
        Menu {
            title: "View",
            items: &[
                Do(Tab(View(V::ZoomIn))),
                Do(Tab(View(V::ZoomOut))),
                Do(Tab(View(V::Fit))),
                Do(Tab(View(V::FitSelection))),
                Do(Tab(View(V::Follow))),
                Do(Tab(Show(Form::GoToCell))),
                Separator,
                Do(Set(P::GridLines)),
                Do(Layout(L::Rulers)),
                Do(Set(P::SidePanel)),
                Submenu(
                    "Colours",
                    &[
                        Set(P::Colours(Colours::Trails)),
                        Set(P::Colours(Colours::Age)),
                        Set(P::Colours(Colours::Plain)),
                        Set(P::LightTheme),
                    ],
                ),
                Submenu(
                    "Interface",
                    &[
                        Set(P::LargerInterface),
                        Set(P::SmallerInterface),
                        Set(P::ScrollPans),
                    ],
                ),
            ],
        },
        Menu {
            title: "Run",
            items: &[
                Do(Tab(Run(R::PlayPause))),
                Do(Tab(Run(R::NextGeneration))),
                Do(Tab(Run(R::PreviousGeneration))),
                Do(Tab(Show(Form::StepSize))),
                Separator,
                Do(Tab(Run(R::Reset))),
                Do(Tab(Run(R::BackToLastEdit))),
                Do(Tab(Show(Form::GoToGeneration))),
                Do(Tab(Run(R::MakeSeed))),
                Separator,
                Submenu(
                    "Pause by itself",
                    &[Set(P::PauseWhenSettled), Tab(Run(R::Watch))],
                ),
                Submenu(
                    "Engine",
                    &[
                        Set(P::Engine(Engine::Automatic)),
                        Set(P::Engine(Engine::Tiles)),
                        Set(P::Engine(Engine::Hashlife)),
                        Tab(Show(Form::Memory)),
                    ],
                ),
            ],
        },
        Menu {
            title: "Explore",
            items: &[
                Do(Tab(Analyse(AnalyseCommand::Identify))),
                Do(Tab(Analyse(AnalyseCommand::Census))),
                Do(Tab(Show(Form::Compare))),
                Separator,
                Do(Layout(L::ShowPanel(SidePanel::Rule))),
                Do(Tab(Rule(RuleCommand::Random(RandomKind::Alike)))),
                Separator,
                Do(Command::Search(SearchCommand::Start)),
                Do(Command::Search(SearchCommand::Stop)),
                Do(Layout(L::ShowPanel(SidePanel::Finds))),
            ],
        },
        Menu {
            title: "Build",
            items: &[
                Do(Tab(Edit(E::Snap))),
                Do(Tab(Analyse(AnalyseCommand::Vary))),
                Do(Tab(TabCommand::Find(FindCommand::Begin))),
                Do(Tab(TabCommand::Debug(DebugCommand::Trace))),
                Do(Tab(TabCommand::Debug(DebugCommand::Damage))),
                Submenu(
                    "Wind back",
                    &[Tab(Selection(Sel::RewindSelection)), Tab(Run(R::WindBack))],
                ),
                Do(Tab(Edit(E::Before))),
                Do(Tab(Edit(E::Stabilise))),
                Do(Tab(Show(Form::Stamp))),
                Separator,
                Submenu(
                    "Marks and labels",
                    &[
                        Tab(TabCommand::Tool(Tool::Label)),
                        Tab(Selection(Sel::Mark)),
                        Tab(Edit(E::CarryOutPastes)),
                        Tab(Rule(RuleCommand::ShowTrail)),
                        Tab(Rule(RuleCommand::ClearTrail)),
                        Tab(Rule(RuleCommand::DropMarks)),
                    ],
                ),
                Submenu(
                    "Scripts",
                    &[
                        Window(W::Script(S::Choose)),
                        Window(W::Script(S::Again)),
                        Window(W::Script(S::Stop)),
                        Window(W::Script(S::Console)),
                        Window(W::Script(S::Add)),
                        Window(W::Script(S::Settings)),
                    ],
                ),
                Item::RecentScripts,
            ],
        },
        Menu {
            title: "Class",
            items: &[
                Do(Command::Tour(TourCommand::Start)),
                Do(Layout(L::Explain)),
                Do(Tab(TabCommand::Check(CheckCommand::Predict))),
                Do(Window(W::TypeGrid)),
                Do(Tab(Show(Form::HandIn))),
                Separator,
                Do(Window(W::GradeFolder)),
                Do(Layout(L::Projector)),
            ],
        },
        Menu {
            title: "Help",
            items: &[
                Do(Tab(Show(Form::Help))),
                Do(Tab(Show(Form::Commands))),
                Do(Tab(Show(Form::Keys))),
            ],
        },
    ]
};

impl Menu {
    /// Returns the number of entries in the menu. A submenu counts as one entry.
    pub fn rows(&self) -> usize {
        let items = self.items.iter();
        items
            .filter(|item| !matches!(item, Item::Separator))
            .count()
    }

    fn place_of(&self, command: Command) -> Option<String> {
        self.items.iter().find_map(|item| match item {
            Item::Do(own) if *own == command => Some(self.title.to_owned()),
            Item::Submenu(title, commands) if commands.contains(&command) => {
                Some(format!("{} › {title}", self.title))
            }
            _ => None,
        })
    }
}

/// Returns where the command is, such as "Edit › Selection", or `None` if it is in no menu.
pub fn place_in_menus(command: Command) -> Option<String> {
    MENUS.iter().find_map(|menu| menu.place_of(command))
}
