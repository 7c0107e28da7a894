//! The workspace while a script changes it.

use petri::{Pattern, Rule, State};

use super::fault::{Fault, Result, within};
use super::pending::Pending;
use crate::script::{Content, Layer, LayerId, Workspace};

/// How many layers a script that is given one may add. That makes Golly's ten.
const MAX_ADDED: usize = 9;
/// Cells are measured each time that edits have added one part in this many of their limit.
const MEASURING_PARTS: usize = 8;

pub struct Layers {
    workspace: Workspace,
    /// Cells of the current layer.
    pending: Pending,
    max_count: usize,
    next_id: usize,
    /// What the cells of all layers may take, and what edits have added since that was checked.
    max_bytes: usize,
    unmeasured_bytes: usize,
    /// Whether there is anything that the host has not been shown.
    has_news: bool,
}

impl Layers {
    pub fn new(workspace: Workspace, max_bytes: usize) -> Self {
        let ids = workspace.layers.iter().map(|layer| layer.id.0 + 1);
        Self {
            next_id: ids.max().unwrap_or(0),
            max_count: workspace.layers.len() + MAX_ADDED,
            workspace,
            pending: Pending::default(),
            max_bytes,
            unmeasured_bytes: 0,
            has_news: false,
        }
    }

    /// For what does not depend on cells: the latest of those may be missing.
    pub fn peek(&self) -> &Workspace {
        &self.workspace
    }

    #[inline]
    pub fn rule(&self) -> &Rule {
        self.workspace.layer().content.now().rule()
    }

    pub fn max_count(&self) -> usize {
        self.max_count
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    #[inline]
    pub fn cell(&self, x: i64, y: i64) -> State {
        let settled = || {
            self.workspace
                .layer()
                .content
                .now()
                .pattern()
                .state_at(x, y)
        };
        self.pending.get(x, y).unwrap_or_else(settled)
    }

    /// The rule must have that place and state.
    #[inline]
    pub fn set_cell(&mut self, x: i64, y: i64, state: State) -> Result<()> {
        self.pending.set(x, y, state);
        self.has_news = true;
        if self.pending.is_full() {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let before = self.workspace.layer().content.now().pattern();
        let cells = self.pending.apply(before);
        self.put(cells)
    }

    fn put(&mut self, cells: Pattern) -> Result<()> {
        let Workspace {
            layers, current, ..
        } = &mut self.workspace;
        self.unmeasured_bytes += cells.bytes_beyond(layers[*current].content.now().pattern());
        if self.unmeasured_bytes > self.max_bytes / MEASURING_PARTS {
            let family = layers[*current].family;
            let others = layers.iter().filter(|layer| layer.family != family);
            let held = others.map(|layer| layer.content.now().pattern().bytes_beyond(&cells));
            if held.sum::<usize>() + cells.bytes_beyond(&Pattern::new()) > self.max_bytes {
                return Err(Fault::OutOfMemory);
            }
            self.unmeasured_bytes = 0;
        }
        let content = &mut layers[*current].content;
        content.edit(content.now().with_pattern(cells));
        Ok(())
    }

    /// The current layer's.
    pub fn content(&mut self) -> Result<&Content> {
        self.flush()?;
        Ok(&self.workspace.layer().content)
    }

    pub fn pattern(&mut self) -> Result<Pattern> {
        Ok(self.content()?.now().pattern().clone())
    }

    /// Replaces the cells that [`pattern`](Self::pattern) has just given.
    pub fn set_pattern(&mut self, cells: Pattern) -> Result<()> {
        self.has_news = true;
        self.put(cells)
    }

    /// The current one.
    pub fn layer_mut(&mut self) -> Result<&mut Layer> {
        self.flush()?;
        self.has_news = true;
        Ok(&mut self.workspace.layers[self.workspace.current])
    }

    pub fn content_mut(&mut self) -> Result<&mut Content> {
        Ok(&mut self.layer_mut()?.content)
    }

    /// With every layer up to date, clones included.
    pub fn workspace_mut(&mut self) -> Result<&mut Workspace> {
        self.flush()?;
        self.update_clones();
        self.has_news = true;
        Ok(&mut self.workspace)
    }

    /// For the host to show.
    pub fn take_news(&mut self) -> Result<&Workspace> {
        self.workspace_mut()?;
        self.has_news = false;
        Ok(&self.workspace)
    }

    /// Only the current layer is ever changed, so its clones catch up before another is looked at.
    fn update_clones(&mut self) {
        let Workspace {
            layers, current, ..
        } = &mut self.workspace;
        for at in 0..layers.len() {
            if at != *current && layers[at].family == layers[*current].family {
                let name = std::mem::take(&mut layers[at].content.about.name);
                layers[at].content = layers[*current].content.clone();
                layers[at].content.about.name = name;
            }
        }
    }

    /// A layer's place, from a script's number for it. With none, the current layer's.
    pub fn index(&self, index: Option<i64>) -> Result<usize> {
        let last = self.workspace.layers.len() as i64 - 1;
        match index {
            Some(index) => Ok(within("the layer's index", index, 0, last)? as usize),
            None => Ok(self.workspace.current),
        }
    }

    /// Puts a copy of the current layer just after it, and makes that current.
    pub fn add_copy(&mut self, is_clone: bool) -> Result<&mut Layer> {
        if self.workspace.layers.len() >= self.max_count {
            let most = self.max_count;
            return Err(Fault::Refused(format!("there can be only {most} layers")));
        }
        let id = LayerId(self.next_id);
        self.next_id += 1;
        let workspace = self.workspace_mut()?;
        let mut copy = workspace.layer().clone();
        copy.id = id;
        if !is_clone {
            copy.family = id;
        }
        workspace.current += 1;
        workspace.layers.insert(workspace.current, copy);
        Ok(&mut workspace.layers[workspace.current])
    }
}
