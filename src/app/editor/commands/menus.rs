//! Where the commands stand in the menus. Each menu is for one kind of user, has at most twelve
//! entries, and has no submenu inside another. What is on screen need not be here, since the search
//! for commands finds everything.

use petri::Symmetry;

use super::command::*;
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
    use Command::{Analyse, Edit, File, Layout, Rule, Run, Set, Show, View, Window};
    use Item::{Do, Separator, Submenu};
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
                Do(File(F::Save)),
                Do(File(F::SaveAs)),
                Do(File(F::SaveGeneration)),
                Submenu(
                    "Export",
                    &[
                        File(F::Export(Export::Png)),
                        File(F::Export(Export::ViewPng)),
                        Show(Form::Gif),
                        File(F::Export(Export::Board)),
                        File(F::Export(Export::Populations)),
                    ],
                ),
                Separator,
                Do(Show(Form::About)),
                Submenu(
                    "Tabs",
                    &[
                        Window(W::OpenClipboard),
                        Window(W::ReopenTab),
                        File(F::Duplicate),
                        Window(W::NextTab),
                        Window(W::PreviousTab),
                        Window(W::Recover),
                    ],
                ),
                Do(File(F::Close)),
                Do(Window(W::Quit)),
            ],
        },
        Menu {
            title: "Edit",
            items: &[
                Do(Edit(E::Undo)),
                Do(Edit(E::Redo)),
                Separator,
                Do(Edit(E::Cut)),
                Do(Edit(E::Copy)),
                Submenu(
                    "Copy as",
                    &[
                        Edit(E::CopyAs(CopyAs::Grid)),
                        Edit(E::CopyAs(CopyAs::List)),
                        Edit(E::CopyAs(CopyAs::Rle)),
                        Edit(E::CopyAs(CopyAs::Apgcode)),
                    ],
                ),
                Do(Edit(E::Paste)),
                Do(Edit(E::PasteInPlace)),
                Separator,
                Do(Edit(E::SelectAll)),
                Submenu(
                    "Selection",
                    &[
                        Edit(E::Turn(Symmetry::CLOCKWISE)),
                        Edit(E::Turn(Symmetry::ANTICLOCKWISE)),
                        Edit(E::Turn(Symmetry::FLIP_X)),
                        Edit(E::Turn(Symmetry::FLIP_Y)),
                        Edit(E::Invert),
                        Show(Form::Shift),
                        Edit(E::ShrinkSelection),
                        Edit(E::AdvanceSelection),
                        Edit(E::AdvanceOutside),
                        Edit(E::Delete),
                        Edit(E::ClearOutside),
                    ],
                ),
                Separator,
                Do(Edit(E::Clear)),
                Do(Show(Form::Soup)),
                Submenu(
                    "Drawing",
                    &[
                        Edit(E::Mirror(Mirror::Off)),
                        Edit(E::Mirror(Mirror::LeftRight)),
                        Edit(E::Mirror(Mirror::TopBottom)),
                        Edit(E::Mirror(Mirror::FourWay)),
                        Edit(E::KeyboardCursor),
                    ],
                ),
            ],
        },
        Menu {
            title: "View",
            items: &[
                Do(View(V::ZoomIn)),
                Do(View(V::ZoomOut)),
                Do(View(V::Fit)),
                Do(View(V::FitSelection)),
                Do(View(V::Follow)),
                Do(Show(Form::GoToCell)),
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
                Do(Run(R::PlayPause)),
                Do(Run(R::NextGeneration)),
                Do(Run(R::PreviousGeneration)),
                Separator,
                Do(Run(R::Step)),
                Do(Run(R::StepBack)),
                Do(Show(Form::StepSize)),
                Separator,
                Do(Run(R::Reset)),
                Do(Run(R::BackToLastEdit)),
                Do(Show(Form::GoToGeneration)),
                Do(Run(R::MakeSeed)),
                Separator,
                Do(Set(P::PauseWhenSettled)),
                Submenu(
                    "Engine",
                    &[
                        Set(P::Engine(Engine::Automatic)),
                        Set(P::Engine(Engine::Tiles)),
                        Set(P::Engine(Engine::Hashlife)),
                        Show(Form::Memory),
                    ],
                ),
            ],
        },
        Menu {
            title: "Explore",
            items: &[
                Do(Analyse(AnalyseCommand::Identify)),
                Do(Analyse(AnalyseCommand::Census)),
                Separator,
                Do(Layout(L::ShowPanel(SidePanel::Rule))),
                Do(Rule(RuleCommand::Random)),
                Separator,
                Do(Command::Search(SearchCommand::Start)),
                Do(Command::Search(SearchCommand::Stop)),
                Do(Layout(L::ShowPanel(SidePanel::Finds))),
                Separator,
                Do(Layout(L::GollysCollection)),
            ],
        },
        Menu {
            title: "Build",
            items: &[
                Do(Edit(E::Snap)),
                Do(Analyse(AnalyseCommand::Vary)),
                Submenu("Wind back", &[Edit(E::RewindSelection), Run(R::WindBack)]),
                Do(Show(Form::Stamp)),
                Separator,
                Submenu(
                    "History",
                    &[
                        Rule(RuleCommand::ShowTrail),
                        Rule(RuleCommand::ClearTrail),
                        Rule(RuleCommand::DropMarks),
                    ],
                ),
                Submenu(
                    "Scripts",
                    &[
                        Window(W::Script(S::Choose)),
                        Window(W::Script(S::Again)),
                        Window(W::Script(S::Stop)),
                        Window(W::Script(S::Console)),
                        Window(W::Script(S::Example(0))),
                        Window(W::Script(S::Example(1))),
                        Window(W::Script(S::Example(2))),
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
                Do(Command::Check(CheckCommand::Predict)),
                Do(Window(W::TypeGrid)),
                Do(Show(Form::HandIn)),
                Separator,
                Do(Show(Form::Compare)),
                Do(Window(W::GradeFolder)),
                Do(Layout(L::Projector)),
            ],
        },
        Menu {
            title: "Help",
            items: &[
                Do(Show(Form::Help)),
                Do(Command::Tour(TourCommand::Start)),
                Do(Show(Form::Commands)),
                Do(Show(Form::Keys)),
            ],
        },
    ]
};

impl Menu {
    /// How many entries it has. A submenu is one.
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

/// Such as "Edit › Selection", or `None` if the command is in no menu.
pub fn place_in_menus(command: Command) -> Option<String> {
    MENUS.iter().find_map(|menu| menu.place_of(command))
}
