//! The workspace while a script changes it. This file batches edits of single cells, keeps clones
//! in step and holds the layers to their memory limit.

use petri::{Pattern, Rule, State};

use super::pending::PendingCells;
use crate::script::fault::{Fault, Result, within};
use crate::script::{Content, Layer, LayerId, Workspace};

/// The number of layers that a script may add. With one layer to start from, that makes Golly's
/// limit of ten.
const MAX_ADDED: usize = 9;
/// Measuring all the layers is slow, so it is done only when edits have added the limit divided by
/// this number.
const MEASURING_PARTS: usize = 8;

pub struct Layers {
    workspace: Workspace,
    /// Cells that have been set in the current layer, and are not yet in its pattern.
    pending: PendingCells,
    max_count: usize,
    next_id: usize,
    /// The memory that the cells of all layers may take together.
    max_bytes: usize,
    /// The memory that edits have added since the layers were last measured.
    unmeasured_bytes: usize,
    /// Whether anything has changed since the host was last shown the layers.
    has_unshown_changes: bool,
}

impl Layers {
    pub fn new(workspace: Workspace, max_bytes: usize) -> Self {
        let ids = workspace.layers.iter().map(|layer| layer.id.0 + 1);
        Self {
            next_id: ids.max().unwrap_or(0),
            max_count: workspace.layers.len() + MAX_ADDED,
            workspace,
            pending: PendingCells::default(),
            max_bytes,
            unmeasured_bytes: 0,
            has_unshown_changes: false,
        }
    }

    /// Returns the workspace without applying the pending cells, so use it only for what does not
    /// depend on cells.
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

    pub fn has_unshown_changes(&self) -> bool {
        self.has_unshown_changes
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

    /// Sets one cell. The caller must have checked the place and the state against the rule.
    #[inline]
    pub fn set_cell(&mut self, x: i64, y: i64, state: State) -> Result<()> {
        self.pending.set(x, y, state);
        self.has_unshown_changes = true;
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
            let clone_group = layers[*current].clone_group;
            let others = layers
                .iter()
                .filter(|layer| layer.clone_group != clone_group);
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

    /// Returns the current layer's content, with the pending cells applied.
    pub fn content(&mut self) -> Result<&Content> {
        self.flush()?;
        Ok(&self.workspace.layer().content)
    }

    pub fn pattern(&mut self) -> Result<Pattern> {
        Ok(self.content()?.now().pattern().clone())
    }

    /// Replaces the cells that [`pattern`](Self::pattern) has just given.
    pub fn set_pattern(&mut self, cells: Pattern) -> Result<()> {
        self.has_unshown_changes = true;
        self.put(cells)
    }

    /// Returns the current layer, with the pending cells applied.
    pub fn layer_mut(&mut self) -> Result<&mut Layer> {
        self.flush()?;
        self.has_unshown_changes = true;
        Ok(&mut self.workspace.layers[self.workspace.current])
    }

    pub fn content_mut(&mut self) -> Result<&mut Content> {
        Ok(&mut self.layer_mut()?.content)
    }

    /// Returns the workspace with every layer up to date, clones included.
    pub fn workspace_mut(&mut self) -> Result<&mut Workspace> {
        self.flush()?;
        self.update_clones();
        self.has_unshown_changes = true;
        Ok(&mut self.workspace)
    }

    /// Returns the up-to-date workspace for the host to show, and notes that it has been shown.
    pub fn take_for_showing(&mut self) -> Result<&Workspace> {
        self.workspace_mut()?;
        self.has_unshown_changes = false;
        Ok(&self.workspace)
    }

    /// Copies the current layer's content to its clones. Only the current layer is ever edited, so
    /// this is needed only before another layer is looked at.
    fn update_clones(&mut self) {
        let Workspace {
            layers, current, ..
        } = &mut self.workspace;
        for at in 0..layers.len() {
            if at != *current && layers[at].clone_group == layers[*current].clone_group {
                let name = std::mem::take(&mut layers[at].content.about.name);
                layers[at].content = layers[*current].content.clone();
                layers[at].content.about.name = name;
            }
        }
    }

    /// Checks a layer index from a script. Without one, returns the index of the current layer.
    pub fn index(&self, index: Option<i64>) -> Result<usize> {
        let last = self.workspace.layers.len() as i64 - 1;
        match index {
            Some(index) => Ok(within("the layer's index", index, 0, last)? as usize),
            None => Ok(self.workspace.current),
        }
    }

    /// Inserts a copy of the current layer just after it, and makes the copy current.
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
            copy.clone_group = id;
        }
        workspace.current += 1;
        workspace.layers.insert(workspace.current, copy);
        Ok(&mut workspace.layers[workspace.current])
    }
}
