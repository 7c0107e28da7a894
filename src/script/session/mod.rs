//! The state that all of a running script's calls work on.

mod abort;
mod layers;
mod pending;
mod rule_search;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use petri::internal::Camera;
use petri::{BigInt, Options, Pattern, Point, Rect, Rule, Snapshot, Universe};
use rustc_hash::FxHashMap;

use super::array::{Cell, CellArray, check_place, check_state};
use super::fault::{Fault, Result};
use crate::script::{Ending, Host, LayerId, Script, Tone, View, Workspace};
use crate::storage::script_folders::ScriptFolders;
pub use abort::Abort;
use layers::Layers;
use pending::PendingCells;

/// The memory limit is split into three equal parts: for the script's values, the layers
/// and the engine.
const MEMORY_PARTS: usize = 3;
/// The view's size in pixels where there is no window.
const VIEW_SIZE: [f64; 2] = [800.0, 600.0];
/// The share of the view that a fitted pattern fills, as in the window.
const FIT_SHARE: f64 = 0.8;
/// The most pixels to a cell that fitting gives, as in the window.
const LARGEST_FIT_SCALE: f64 = 32.0;

/// Copied cells, in a box that may have an empty border. The box's top left cell is 0, 0.
#[derive(Clone, Debug)]
pub struct Clip {
    pub cells: Pattern,
    pub size: [BigInt; 2],
}

impl Clip {
    pub fn of(pattern: &Pattern, rect: &Rect) -> Self {
        Self {
            cells: pattern.cropped(rect).translated(&-rect.top_left()),
            size: [rect.width(), rect.height()],
        }
    }
}

/// A layer's selection, step and view as they were when it began to run, for `g.reset` to restore.
pub struct ResetState {
    pub layer: LayerId,
    pub selection: Option<Rect>,
    pub exponent: i32,
    pub view: View,
}

/// The session, as a script and the scripts that it runs share it.
pub type Shared = Rc<RefCell<Session>>;

pub struct Session {
    pub layers: Layers,
    pub host: Box<dyn Host>,
    pub abort: Rc<Abort>,
    /// The engine's options, whose memory limit is one of the three parts.
    pub options: Options,
    /// The one universe, which runs every layer and the arrays given to `g.evolve`.
    universe: Universe,
    pub reset_states: Vec<ResetState>,
    /// The cells that were last copied or pasted, and the clipboard text that stands for them.
    pub copied: Option<(String, Clip)>,
    /// The folder of the script that is running, from which relative paths start.
    pub folder: PathBuf,
    pub folders: ScriptFolders,
    /// The folders that the script has changed with `g.setdir`, by Golly's names for them.
    pub moved_folders: FxHashMap<&'static str, PathBuf>,
    pub temporary: Option<tempfile::TempDir>,
    /// The rules that have come with patterns, by name.
    pub known_rules: FxHashMap<String, KnownRule>,
    /// The values that the script has given to Golly's options.
    pub settings: FxHashMap<&'static str, i64>,
    /// The values that the script has given to Golly's named colours.
    pub colours: FxHashMap<String, [i64; 3]>,
    pub view_size: [f64; 2],
    /// Whether `g.autoupdate` is on, so that the host is shown every change.
    pub auto_updates: bool,
    /// The message that the script gave to `g.continue`, which is shown when the script has ended.
    pub final_message: String,
    pub began: Instant,
}

impl Session {
    pub fn new(script: Script, options: Options, host: Box<dyn Host>, abort: Rc<Abort>) -> Self {
        let share = options.memory_limit() / MEMORY_PARTS;
        let options = options.max_memory(share);
        let mut session = Self {
            layers: Layers::new(script.workspace.clone(), share),
            host,
            abort,
            universe: Universe::with_options(Snapshot::default(), options.clone()),
            options,
            reset_states: Vec::new(),
            copied: script.copied.map(|copied| {
                (
                    copied.text.to_string(),
                    Clip::of(&copied.cells, &copied.rect),
                )
            }),
            folder: script.path.parent().map(Path::to_owned).unwrap_or_default(),
            folders: script.folders.near(&script.path),
            moved_folders: FxHashMap::default(),
            temporary: None,
            known_rules: FxHashMap::default(),
            settings: FxHashMap::default(),
            colours: FxHashMap::default(),
            view_size: VIEW_SIZE,
            auto_updates: false,
            final_message: String::new(),
            began: Instant::now(),
        };
        // The current layer comes last, and so decides between two rules of one name.
        let workspace = &script.workspace;
        for layer in workspace.layers.iter().chain([workspace.layer()]) {
            session.remember_rule(layer.content.now().rule());
        }
        session
    }

    /// Returns the layers as the script left them, and how it ended.
    pub fn finish(&mut self, outcome: Result<()>) -> (Workspace, Ending) {
        let flushed = self.layers.workspace_mut().map(drop);
        let outcome = match outcome {
            Ok(()) | Err(Fault::Abort) => flushed,
            failure => failure,
        };
        let final_message = std::mem::take(&mut self.final_message);
        if !final_message.is_empty() {
            self.host.tell(Tone::Error, &final_message);
        }
        self.host.script_ended();
        let ending = match outcome {
            Err(fault) => Ending::Failed(fault.to_string()),
            Ok(()) if self.abort.is_stopped() => Ending::Stopped,
            Ok(()) => Ending::Finished(self.abort.status().unwrap_or(0)),
        };
        (self.layers.peek().clone(), ending)
    }

    /// Returns the size in bytes of each of the three parts of the memory limit.
    pub fn memory_share(&self) -> usize {
        self.options.memory_limit()
    }

    /// Returns the most cells that an array may have. Each cell is held twice on its way into the
    /// script.
    pub fn max_cells(&self) -> usize {
        self.memory_share() / (2 * size_of::<Cell>())
    }

    /// Raises the error that ends the script.
    pub fn end<T>(&self) -> Result<T> {
        self.abort.raise();
        Err(Fault::Abort)
    }

    /// Runs a snapshot. Returns the snapshot that was reached, and an error if the run stopped
    /// early.
    pub fn advance(&mut self, start: Snapshot, generations: &BigInt) -> (Snapshot, Result<()>) {
        self.universe.load(start);
        let outcome = self.universe.advance(generations, self.abort.control());
        (self.universe.snapshot(), outcome.map_err(Fault::from))
    }

    pub fn evolve(&mut self, start: Snapshot, generations: &BigInt) -> Result<Pattern> {
        let (reached, outcome) = self.advance(start, generations);
        outcome.map(|()| reached.pattern().clone())
    }

    /// Lists a pattern's cells in reading order, with coordinates counted from `origin`.
    pub fn list(&self, pattern: &Pattern, origin: &Point) -> Result<Vec<Cell>> {
        if pattern.population() > self.max_cells().into() {
            return Err(Fault::OutOfMemory);
        }
        pattern.cells(origin).ok_or_else(|| {
            let cause = "an array holds at most 2^26 cells, within 2^60 of the origin";
            Fault::Refused(cause.to_owned())
        })
    }

    /// Returns a pattern as a cell array, which has states if the current rule has more than two.
    pub fn array(&self, pattern: &Pattern) -> Result<CellArray> {
        Ok(CellArray {
            cells: self.list(pattern, &Point::default())?,
            has_states: self.layers.rule().states() > 2,
        })
    }

    /// Builds a pattern from cells. It checks the memory limit as it goes, because cells that lie
    /// far apart take far more room in a pattern than in an array.
    pub fn pattern(&self, cells: &[Cell]) -> Result<Pattern> {
        let (mut pattern, mut pending, mut bytes) = (Pattern::new(), PendingCells::default(), 0);
        for &(x, y, state) in cells {
            pending.set(x, y, state);
            if pending.is_full() {
                let grown = pending.apply(&pattern);
                bytes += grown.bytes_beyond(&pattern);
                if bytes > self.memory_share() {
                    bytes = grown.bytes_beyond(&Pattern::new());
                }
                if bytes > self.memory_share() {
                    return Err(Fault::OutOfMemory);
                }
                pattern = grown;
            }
        }
        Ok(pending.apply(&pattern))
    }

    /// Returns the array's cells under the current rule. Fails if a cell is off the board or too
    /// far from the origin, or has a state that the rule lacks.
    pub fn snapshot(&self, array: &CellArray) -> Result<Snapshot> {
        let rule = self.layers.rule();
        for &(x, y, state) in &array.cells {
            check_place(rule, x, y)?;
            check_state(rule, state.into())?;
        }
        Ok(Snapshot::new(self.pattern(&array.cells)?, rule.clone()))
    }

    pub fn selection(&self) -> Result<Rect> {
        let selection = &self.layers.peek().layer().content.selection;
        selection.clone().ok_or(Fault::NoSelection)
    }

    /// Returns the current layer's view, including whatever the user has done to it since the
    /// script last moved it.
    pub fn view(&mut self) -> View {
        let layer = self.layers.peek().layer();
        let Some(view_state) = self.host.view_state() else {
            return layer.view.clone();
        };
        self.view_size = view_state.size;
        match view_state.view {
            Some((id, view)) if id == layer.id && view.moves == layer.view.moves => view,
            _ => layer.view.clone(),
        }
    }

    pub fn move_camera(&mut self, camera: Camera, fitted: Option<Rect>) -> Result<()> {
        let view = &mut self.layers.layer_mut()?.view;
        *view = View {
            camera,
            fitted,
            moves: view.moves + 1,
        };
        Ok(())
    }

    pub fn frame(&mut self, rect: Option<Rect>) -> Result<()> {
        self.view();
        let size = self.view_size.map(|side| side * FIT_SHARE);
        let camera = rect.as_ref().map_or_else(Camera::default, |rect| {
            Camera::framing(rect, size, LARGEST_FIT_SCALE)
        });
        self.move_camera(camera, rect)
    }

    pub fn fit(&mut self) -> Result<()> {
        let bounds = self.layers.pattern()?.bounds();
        self.frame(bounds)
    }

    /// Shows the layers to the host, after fitting the view if the option `autofit` is on.
    pub fn update(&mut self) -> Result<()> {
        if self.settings.get("autofit") == Some(&1) {
            self.fit()?;
        }
        self.host.publish(self.layers.take_for_showing()?);
        Ok(())
    }
}

/// A rule from a rule file, as it came with a pattern.
pub struct KnownRule {
    pub rule: Rule,
    /// This is the rule of the same name that the rule folders held when the pattern came. If they
    /// hold a different one later, the script has written a new rule file and means to use it.
    pub in_folders: Option<Rule>,
}
