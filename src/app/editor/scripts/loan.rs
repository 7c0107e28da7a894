//! A [`Loan`] lends all tabs to a script, which sees them as Golly's layers.

use std::path::{Path, PathBuf};

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Tab, TabId, Tool};
use crate::document::is_same;
use crate::script::{Layer, LayerId, ViewState, Workspace};
use crate::storage::wording::display_name;

/// The tools for which Golly has a cursor, each with Golly's name for that cursor.
const CURSORS: [(&str, Tool); 3] = [
    ("Draw", Tool::Draw),
    ("Select", Tool::Select),
    ("Move", Tool::Pan),
];

pub struct Loan {
    script: PathBuf,
    /// The script has taken keys or clicks, so what it makes may be the user's own drawing.
    has_listened: bool,
    /// The workspace that the script started with.
    given: Workspace,
    /// The workspace that the tabs show now.
    shown: Workspace,
    tabs: Vec<(LayerId, TabId)>,
}

fn find(workspace: &Workspace, id: LayerId) -> Option<&Layer> {
    workspace.layers.iter().find(|layer| layer.id == id)
}

fn order(workspace: &Workspace) -> impl Iterator<Item = LayerId> {
    workspace.layers.iter().map(|layer| layer.id)
}

impl Loan {
    pub fn begin(script: &Path, tabs: &mut Tabs, window: &WindowState) -> Self {
        let ids: Vec<_> = (0..).map(LayerId).zip(tabs.iter().map(Tab::id)).collect();
        let visible = tabs.visible().id();
        let lend = |(at, tab): (usize, &mut Tab)| {
            let name = tab.title();
            tab.lending().begin(LayerId(at), name)
        };
        let cursor = CURSORS.iter().find(|(_, tool)| *tool == window.tools.tool);
        let given = Workspace {
            layers: tabs.iter_mut().enumerate().map(lend).collect(),
            current: ids.iter().position(|(_, tab)| *tab == visible).unwrap_or(0),
            cursor: cursor.unwrap_or(&CURSORS[0]).0,
            brush: window.tools.brush,
        };
        Self {
            script: script.to_owned(),
            has_listened: false,
            shown: given.clone(),
            given,
            tabs: ids,
        }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.shown
    }

    pub fn note_listening(&mut self) {
        self.has_listened = true;
    }

    fn tab_of(&self, layer: LayerId) -> Option<TabId> {
        let found = self.tabs.iter().find(|(id, _)| *id == layer);
        found.map(|(_, tab)| *tab)
    }

    pub fn view_state(&self, tabs: &Tabs) -> ViewState {
        let tab = tabs.visible();
        let layer = self.tabs.iter().find(|(_, id)| *id == tab.id());
        let layer = layer.and_then(|(id, _)| find(&self.shown, *id));
        let camera = tab.view().camera();
        let view = layer.map(|layer| {
            let mut view = layer.view.clone();
            if view.camera != *camera {
                view.camera = camera.clone();
                view.fitted = None;
            }
            (layer.id, view)
        });
        ViewState {
            view,
            size: tab.view().size(),
            pointer: tab.pointing().hover().map(|at| camera.cell_at(at)),
        }
    }

    /// Makes the tabs show a workspace that the script has published. A tab that was open before
    /// the script began stays until the script ends, even if its layer is deleted.
    pub fn show(&mut self, workspace: Workspace, tabs: &mut Tabs, window: &mut WindowState) {
        let watched = tabs.visible().id();
        for layer in &workspace.layers {
            let id = self.tab_of(layer.id).unwrap_or_else(|| {
                let mut tab = Tab::blank(window);
                tab.lending().begin(layer.id, String::new());
                let id = tab.id();
                self.tabs.push((layer.id, id));
                tabs.add_after(watched, tab);
                id
            });
            if let Some(tab) = tabs.get_mut(id) {
                tab.lending().show(layer, find(&self.shown, layer.id));
            }
        }
        let is_gone = |&mut (id, _): &mut (LayerId, TabId)| {
            find(&workspace, id).is_none() && find(&self.given, id).is_none()
        };
        for (_, id) in self.tabs.extract_if(.., is_gone) {
            tabs.close(id, window);
        }
        let is_reordered = !order(&workspace).eq(order(&self.shown));
        if is_reordered {
            for (place, id) in order(&workspace)
                .filter_map(|id| self.tab_of(id))
                .enumerate()
            {
                tabs.move_to(id, place);
            }
        }
        if (is_reordered || workspace.layer().id != self.shown.layer().id)
            && let Some(id) = self.tab_of(workspace.layer().id)
        {
            tabs.show(id);
        }
        self.shown = workspace;
    }

    /// Ends the loan, and keeps what each tab shows as one undo step. Returns the titles of the
    /// tabs that the script deleted, but which stay open because they have unsaved work.
    pub fn keep(self, tabs: &mut Tabs, window: &mut WindowState) -> Vec<String> {
        let mut spared = Vec::new();
        for &(layer, id) in &self.tabs {
            let Some(tab) = tabs.get_mut(id) else {
                continue;
            };
            if let Some(left) = find(&self.shown, layer) {
                self.keep_layer(left, id, tabs, window);
                continue;
            }
            tab.lending().take_back();
            if tab.has_unsaved_work() {
                spared.push(tab.title());
            } else {
                tabs.close(id, window);
            }
        }
        if self.shown.cursor != self.given.cursor
            && let Some((_, tool)) = CURSORS.iter().find(|(name, _)| *name == self.shown.cursor)
        {
            window.tools.tool = *tool;
        }
        if self.shown.brush != self.given.brush {
            window.tools.brush = self.shown.brush;
        }
        spared
    }

    /// Keeps one layer in its tab. Undo does not outlast the program, so any unsaved work that the
    /// script has written over gets a tab of its own, which recovery keeps like any other.
    fn keep_layer(&self, layer: &Layer, id: TabId, tabs: &mut Tabs, window: &mut WindowState) {
        let given = find(&self.given, layer.id);
        let maker = (!self.has_listened).then_some(&*self.script);
        let tab = tabs.get_mut(id);
        let Some(mut work) = tab.and_then(|tab| tab.lending().keep(maker, layer, given)) else {
            return;
        };
        let name = &mut work.document.about.name;
        if name.is_empty() {
            let title = given.map_or("", |given| &given.name);
            *name = format!("{title} before {}", display_name(&self.script));
        }
        let watched = tabs.visible().id();
        tabs.duplicate(id, work.document.clone(), window);
        tabs.visible_mut().lending().take_in(work);
        let copy = tabs.name_of(tabs.visible());
        tabs.show(watched);
        let news = format!("The script changed unsaved work. The tab “{copy}” has it as it was.");
        window.notices.inform(news);
    }

    /// Ends the loan, and puts every tab back as it was. The workspace that the script `left` is
    /// returned in case the user wants it after all.
    pub fn take_back(
        mut self,
        left: Workspace,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) -> Leftover {
        self.show(self.given.clone(), tabs, window);
        for &(_, id) in &self.tabs {
            if let Some(tab) = tabs.get_mut(id) {
                tab.lending().take_back();
            }
        }
        Leftover { loan: self, left }
    }
}

/// What a script had made when it failed.
pub struct Leftover {
    loan: Loan,
    left: Workspace,
}

impl Leftover {
    /// Whether the changes can still be offered. The script must have changed some cells, and the
    /// tabs must still be as the script found them.
    pub fn is_of_use(&self, tabs: &Tabs) -> bool {
        let given = &self.loan.given;
        let is_as_given = |layer: &Layer| {
            let tab = tabs
                .iter()
                .find(|tab| Some(tab.id()) == self.loan.tab_of(layer.id));
            tab.is_some_and(|tab| {
                let document = tab.document();
                document.floating.is_none() && is_same(document.now(), layer.content.now())
            })
        };
        let is_changed = |layer: &Layer| {
            let before = find(given, layer.id);
            before.is_none_or(|before| !is_same(before.content.now(), layer.content.now()))
        };
        given.layers.iter().all(is_as_given) && self.left.layers.iter().any(is_changed)
    }

    /// Applies the failed script's changes after all, and returns what [`Loan::keep`] returns.
    pub fn keep(mut self, tabs: &mut Tabs, window: &mut WindowState) -> Vec<String> {
        for &(layer, id) in &self.loan.tabs {
            if let Some(tab) = tabs.get_mut(id) {
                tab.lending().begin(layer, String::new());
            }
        }
        self.loan.show(self.left, tabs, window);
        self.loan.keep(tabs, window)
    }
}
