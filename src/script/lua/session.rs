//! All that a running script's calls work on.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use petri::internal::Camera;
use petri::{BigInt, Options, Pattern, Point, Rect, Snapshot, Universe};
use rustc_hash::FxHashMap;

use super::abort::Abort;
use super::array::{Cell, CellArray, check_place, check_state};
use super::fault::{Fault, Result};
use super::layers::Layers;
use super::pending::Pending;
use crate::script::{Host, LayerId, Script, View};
use crate::storage::script_folders::ScriptFolders;
use petri::Rule;

/// The memory limit is shared out evenly: to Lua's own values, to the layers, and to the engine.
const MEMORY_PARTS: usize = 3;
/// The view's size in pixels where there is no window.
const VIEW_SIZE: [f64; 2] = [800.0, 600.0];
/// As the window fits: the share of the view that is filled, and the most pixels to a cell.
const FIT_SHARE: f64 = 0.8;
const LARGEST_FIT_SCALE: f64 = 32.0;

/// Copied cells, in a box that may have an empty border. Its corner is the cell 0, 0.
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

/// What `reset` brings back besides the cells.
pub struct Start {
    pub layer: LayerId,
    pub selection: Option<Rect>,
    pub exponent: i32,
    pub view: View,
}

pub struct Session {
    pub layers: Layers,
    pub host: Box<dyn Host>,
    pub abort: Rc<Abort>,
    /// With the engine's share of the memory.
    pub options: Options,
    /// It serves every layer, and `evolve`.
    universe: Universe,
    pub starts: Vec<Start>,
    /// With the text that the clipboard has for it.
    pub copied: Option<(String, Clip)>,
    /// That of the script which is running. Relative paths start from it.
    pub folder: PathBuf,
    pub folders: ScriptFolders,
    /// Those that the script has set, by Golly's name.
    pub moved_folders: FxHashMap<&'static str, PathBuf>,
    pub temporary: Option<tempfile::TempDir>,
    /// The rules that have come with patterns, by name.
    pub known_rules: FxHashMap<String, KnownRule>,
    /// Golly's options and named colours that the script has set.
    pub settings: FxHashMap<&'static str, i64>,
    pub colours: FxHashMap<String, [i64; 3]>,
    pub view_size: [f64; 2],
    pub updates_always: bool,
    /// To be shown when the script has ended.
    pub last_words: String,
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
            starts: Vec::new(),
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
            updates_always: false,
            last_words: String::new(),
            began: Instant::now(),
        };
        // The current layer comes last, and so decides between two rules of one name.
        let workspace = &script.workspace;
        for layer in workspace.layers.iter().chain([workspace.layer()]) {
            session.remember_rule(layer.content.now().rule());
        }
        session
    }

    /// In bytes, for each of the three parts.
    pub fn memory_share(&self) -> usize {
        self.options.memory_limit()
    }

    /// The most that an array may have. Each is held twice on its way into Lua.
    pub fn max_cells(&self) -> usize {
        self.memory_share() / (2 * size_of::<Cell>())
    }

    /// Raises the error that ends the script.
    pub fn end<T>(&self) -> Result<T> {
        self.abort.raise();
        Err(Fault::Abort)
    }

    /// The snapshot that was reached, and the fault if that is short of the goal.
    pub fn advance(&mut self, start: Snapshot, generations: &BigInt) -> (Snapshot, Result<()>) {
        self.universe.load(start);
        let outcome = self.universe.advance(generations, self.abort.control());
        (self.universe.snapshot(), outcome.map_err(Fault::from))
    }

    pub fn evolve(&mut self, start: Snapshot, generations: &BigInt) -> Result<Pattern> {
        let (reached, outcome) = self.advance(start, generations);
        outcome.map(|()| reached.pattern().clone())
    }

    /// In reading order, counted from `origin`.
    pub fn list(&self, pattern: &Pattern, origin: &Point) -> Result<Vec<Cell>> {
        if pattern.population() > self.max_cells().into() {
            return Err(Fault::OutOfMemory);
        }
        pattern.cells(origin).ok_or_else(|| {
            let cause = "an array holds at most 2^26 cells, within 2^60 of the origin";
            Fault::Refused(cause.to_owned())
        })
    }

    /// With states if the current rule has more than two.
    pub fn array(&self, pattern: &Pattern) -> Result<CellArray> {
        Ok(CellArray {
            cells: self.list(pattern, &Point::default())?,
            has_states: self.layers.rule().states() > 2,
        })
    }

    /// Cells that lie far apart take far more room in a pattern than in an array.
    pub fn pattern(&self, cells: &[Cell]) -> Result<Pattern> {
        let (mut pattern, mut pending, mut bytes) = (Pattern::new(), Pending::default(), 0);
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

    /// The cells under the current rule, which must have their places and states.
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

    /// The current layer's view, with whatever the user has done to it since the script last moved it.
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

    /// Shows the host the layers.
    pub fn update(&mut self) -> Result<()> {
        if self.settings.get("autofit") == Some(&1) {
            self.fit()?;
        }
        self.host.publish(self.layers.take_news()?);
        Ok(())
    }
}

/// A rule from a file, as a pattern had it.
pub struct KnownRule {
    pub rule: Rule,
    /// What the folders had under its name at that time. If they have something else later, the
    /// script has written a new file, which it means to use.
    pub in_folders: Option<Rule>,
}
