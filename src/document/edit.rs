//! Changes to a document as pure functions, so that a slow one can run on another thread.

use petri::internal::RewindError;
use petri::{
    Analyst, BigInt, Control, Neighbourhood, Options, Pattern, Point, Rect, Rule, RunError,
    Snapshot, Symmetry, Universe,
};

use super::post::PostError;
use super::soup::turned_in_place;
use super::{Document, Floating, Hold, Selection, Soup, Timeline};
use crate::descriptions::count_copies;
use crate::text::{counted, grouped};

/// The cost of winding back one cell, compared with looking at it once. To find the objects,
/// winding back may follow each cell for hundreds of generations.
const REWIND_COST_OF_A_CELL: u32 = 1000;

#[derive(Clone, Debug)]
pub enum Edit {
    /// Puts the floating cells down on the grid.
    Land(Blend),
    /// Moves the floating cells. This edit and the next four act on the floating cells, and first
    /// lift the selection if nothing floats.
    Move(Point),
    Turn(Symmetry),
    Invert,
    Advance,
    Rewind,
    /// Winds the seed back by this many generations, and makes the result the new seed.
    RewindSeed(BigInt),
    /// Goes back to the seed and drops the later edits, but keeps the rule and board last chosen.
    Restart,
    /// Moves the selection, or else everything, and puts it down again.
    Shift(Point),
    AdvanceOutside,
    ShrinkSelection,
    ClearInside,
    ClearOutside,
    Fill(Rect, Soup),
    /// Puts these cells on screen, in which so many copies of a part have been replaced.
    ReplaceCopies(Pattern, usize),
    SetRule(Rule),
    ClearTrail,
    /// Marks the selected live cells, or unmarks them.
    Mark,
    /// Turns the PASTE commands in the comments into edits.
    CarryOutPastes,
}

/// The way in which landing cells combine with the cells beneath.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blend {
    #[default]
    Add,
    Replace,
    Toggle,
}

/// A changed document, and anything that the user should be told of the change.
#[derive(Clone, Debug)]
pub struct Edited {
    pub document: Document,
    pub warning: Option<String>,
    pub news: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("That is too large to fill at random: the limit is 2^30 cells.")]
    SoupTooLarge,
    #[error("That is too far out: cells stay within 2^1010 of the origin.")]
    OutOfReach,
    #[error(
        "That is too large to turn as hexagons: the limit is ten million cells, within 2^60 of each other."
    )]
    TooLargeToTurn,
    #[error("That could not be advanced: {0}.")]
    Run(#[from] RunError),
    #[error("That cannot be wound back: {0}.")]
    Rewind(#[from] RewindError),
    #[error(
        "Petri can wind back only still lifes, oscillators and spaceships that keep apart, and {}.",
        obstacle(.0)
    )]
    NoPast(RewindError),
    #[error(transparent)]
    Post(#[from] PostError),
}

fn obstacle(error: &RewindError) -> String {
    match error {
        RewindError::NotPeriodic(Point { x, y }) => {
            format!("the cells around {x},\u{a0}{y} are none of those")
        }
        other => other.to_string(),
    }
}

impl Edit {
    /// Estimates how many cells the edit has to look at.
    pub fn cost(&self, document: &Document) -> BigInt {
        let on_grid = document.now().pattern().population();
        match (self, &document.floating) {
            (Self::Move(_), Some(_)) => BigInt::ZERO,
            (Self::Rewind, Some(floating)) => floating.pattern.population() * REWIND_COST_OF_A_CELL,
            (Self::Rewind, None) => {
                on_grid + document.chosen().pattern().population() * REWIND_COST_OF_A_CELL
            }
            (Self::Restart, _) => {
                let (seed, rule) = (document.timeline.seed(), document.timeline.last_rule());
                match seed.rule() == rule {
                    true => BigInt::ZERO,
                    false => seed.pattern().population(),
                }
            }
            // A paste may lie any number of generations ahead, so this is always slow work.
            (Self::CarryOutPastes, _) => u64::MAX.into(),
            (Self::RewindSeed(_), _) => on_grid * REWIND_COST_OF_A_CELL,
            (Self::Turn(_) | Self::Invert | Self::Advance, Some(floating)) => {
                floating.pattern.population()
            }
            (Self::Fill(rect, _), _) => on_grid + rect.width() * rect.height(),
            (Self::ReplaceCopies(cells, _), _) => on_grid + cells.population(),
            (_, Some(floating)) => on_grid + floating.pattern.population(),
            (_, None) => on_grid,
        }
    }

    pub fn apply(
        &self,
        mut document: Document,
        options: &Options,
        control: &Control,
    ) -> Result<Edited, EditError> {
        let now = document.now().clone();
        let advanced = |cells: Snapshot| {
            let mut universe = Universe::with_options(cells, options.clone());
            universe.advance(&1.into(), control)?;
            Ok::<_, RunError>(universe.snapshot().pattern().clone())
        };
        let rewound = |cells: &Snapshot, generations: &BigInt| {
            Analyst::unhurried(options.clone()).rewind(cells, generations, control)
        };
        let (mut warning, mut news) = (None, None);
        match self {
            Self::Land(blend) => warning = land(&mut document, *blend)?,
            Self::Move(step) => {
                if let Some(floating) = lift(&mut document) {
                    floating.shift(step);
                }
            }
            Self::Turn(symmetry) => {
                if let Some(floating) = lift(&mut document) {
                    let rule = floating.rule.as_ref().unwrap_or(now.rule());
                    if let Some(turner) = rule.state_turner(*symmetry) {
                        floating.pattern = floating.pattern.recoloured(turner);
                    }
                    match rule.neighbourhood() {
                        Neighbourhood::Hexagonal => turn_hexagons(floating, *symmetry)?,
                        _ => turn(floating, *symmetry),
                    }
                }
            }
            Self::Invert => {
                if let Some(floating) = lift(&mut document) {
                    floating.pattern =
                        Pattern::filled(&floating.rect, 1).without(&floating.pattern);
                }
            }
            Self::Advance | Self::Rewind => {
                if let Some(floating) = lift(&mut document) {
                    let rule = floating.rule.as_ref().unwrap_or(now.rule()).on(None);
                    // The cells are run at their place on the grid, so that an error names the
                    // right cell.
                    let alone = Snapshot::new(floating.pattern.translated(&floating.offset), rule)
                        .with_generation(now.generation() % 2);
                    let moved = match self {
                        Self::Rewind => rewound(&alone, &1.into())?.pattern().clone(),
                        _ => advanced(alone)?,
                    };
                    let generations = if matches!(self, Self::Rewind) { -1 } else { 1 };
                    floating.evolve(moved.translated(&-&floating.offset), generations);
                }
            }
            Self::RewindSeed(generations) => {
                let earlier = rewound(&now, generations).map_err(EditError::NoPast)?;
                news = Some(describe_winding(&now, &earlier, generations));
                if earlier != now {
                    document.timeline = Timeline::new(earlier);
                    document.selection = None;
                }
            }
            Self::Restart => warning = restart(&mut document),
            Self::Shift(step) => warning = shift(&mut document, step)?,
            Self::AdvanceOutside => {
                let inside = document.chosen();
                let outside = now.with_pattern(now.pattern().without(inside.pattern()));
                let cells = advanced(outside)?.union(inside.pattern());
                if cells != *now.pattern() {
                    document.set_cells(cells);
                }
            }
            Self::ShrinkSelection => {
                let bounds = document.chosen().pattern().bounds();
                match (bounds, &mut document.selection) {
                    (Some(bounds), Some(selection)) => selection.rect = bounds,
                    _ => warning = Some("The selection has no live cells.".to_owned()),
                }
            }
            Self::ClearInside => {
                document.remove_selected_labels();
                document.set_cells(now.pattern().without(document.chosen().pattern()));
            }
            Self::ClearOutside => document.set_cells(document.chosen().pattern().clone()),
            Self::Fill(rect, soup) => {
                let cells = soup.pattern(rect).ok_or(EditError::SoupTooLarge)?;
                let around = now.pattern().without(&Pattern::filled(rect, 1));
                document.set_cells(around.union(&cells));
            }
            Self::ReplaceCopies(cells, count) => {
                let copies = count_copies(*count);
                news = Some(format!("Did the same to all {copies}. Undo takes it back."));
                document.set_cells(cells.clone());
                document.selection = None;
            }
            Self::Mark => document.mark_selection()?,
            Self::CarryOutPastes => news = Some(document.carry_out_pastes(options, control)?),
            Self::ClearTrail => document.set_cells(now.without_trail().pattern().clone()),
            Self::SetRule(rule) => {
                let changed = with_rule(&now, rule);
                if let Some(shift) = centring(&now, rule) {
                    document.about.move_commands(&shift);
                }
                warning = dropped(cells_lost(&now, &changed));
                document.timeline.edit(changed);
            }
        }
        Ok(Edited {
            document,
            warning,
            news,
        })
    }
}

fn restart(document: &mut Document) -> Option<String> {
    let (seed, rule) = (document.timeline.seed(), document.timeline.last_rule());
    let (start, warning) = if seed.rule() == rule {
        (seed.clone(), None)
    } else {
        let changed = with_rule(seed, rule);
        let warning = dropped(cells_lost(seed, &changed));
        (changed, warning)
    };
    let shift = centring(seed, rule).unwrap_or_default();
    document.timeline = document.timeline.restarted(start, &shift);
    document.selection = None;
    warning
}

fn describe_winding(seed: &Snapshot, earlier: &Snapshot, generations: &BigInt) -> String {
    let span = counted(generations.clone(), "generation");
    if earlier == seed {
        return format!("It looked just the same {span} earlier.");
    }
    let number = grouped(earlier.generation());
    let counter = if earlier.generation() + generations == *seed.generation() {
        format!("the timeline now starts at generation {number}")
    } else {
        format!("counts as generation {number}")
    };
    format!("Wound back by {span}. This is the new start, and {counter}. Undo takes it back.")
}

/// Returns the snapshot under another rule. If the pattern would be cut by the new
/// rule's board, but is small enough to fit, it is moved to the board's middle.
pub fn with_rule(snapshot: &Snapshot, rule: &Rule) -> Snapshot {
    let cells = match centring(snapshot, rule) {
        Some(shift) => &snapshot.with_pattern(snapshot.pattern().translated(&shift)),
        None => snapshot,
    };
    cells.with_rule(rule.clone())
}

/// Returns how far [`with_rule`] moves the cells, if it does.
fn centring(snapshot: &Snapshot, rule: &Rule) -> Option<Point> {
    let (board, bounds) = (rule.board()?.rect(), snapshot.pattern().bounds()?);
    let would_fit = bounds.width() <= board.width() && bounds.height() <= board.height();
    (would_fit && board.union(&bounds) != board).then(|| -&bounds.centre())
}

/// Returns the number of cells that a change of rule has removed. A mark on a dead cell is not
/// counted.
pub fn cells_lost(before: &Snapshot, after: &Snapshot) -> BigInt {
    match before.rule().marks() {
        Some(_) => before.live_cells().population() - after.live_cells().population(),
        None => before.pattern().population() - after.pattern().population(),
    }
}

fn dropped(count: BigInt) -> Option<String> {
    (count > BigInt::ZERO).then(|| {
        format!(
            "{} dropped: off the board, or in a state that the rule lacks. Undo brings them back.",
            counted(count, "cell")
        )
    })
}

/// Returns the floating cells. If nothing floats yet, the selection is lifted first.
fn lift(document: &mut Document) -> Option<&mut Floating> {
    if document.floating.is_none() {
        let chosen = document.chosen();
        let rect = document.selection.take()?.rect;
        let hold = Hold::Lifted {
            from: rect.centre(),
        };
        let mut floating = Floating::new(chosen.pattern(), &rect, hold);
        document.lift_labels(&mut floating);
        document.floating = Some(floating);
        document.set_cells(document.now().pattern().without(chosen.pattern()));
    }
    document.floating.as_mut()
}

/// Turns or flips floating cells. A flip stays within its box, and a rotation goes about the box's
/// middle.
fn turn(floating: &mut Floating, symmetry: Symmetry) {
    floating.map_labels(|cell| symmetry.apply(cell));
    if matches!(symmetry, Symmetry::FLIP_X | Symmetry::FLIP_Y) {
        floating.pattern = turned_in_place(&floating.pattern, &floating.rect, symmetry);
        let back = floating.rect.top_left() - floating.rect.transformed(symmetry).top_left();
        floating.map_labels(|cell| cell + &back);
    } else {
        let (pattern, rect) = (&floating.pattern, &floating.rect);
        floating.replace_with_turned(&pattern.transformed(symmetry), &rect.transformed(symmetry));
    }
}

/// Turns or flips floating cells on a hexagonal grid, where a turn is a sixth of a circle and not a
/// quarter. Each row lies half a cell to the left of the one above, and the maps here give the
/// mirrors and turns as they look on screen.
fn turn_hexagons(floating: &mut Floating, symmetry: Symmetry) -> Result<(), EditError> {
    const MAX_CELLS: u32 = 10_000_000;
    let image = |x: i64, y: i64| match symmetry {
        Symmetry::FLIP_X => (y - x, y),
        Symmetry::FLIP_Y => (x - y, -y),
        Symmetry::CLOCKWISE => (x - y, x),
        _ => (y, y - x),
    };
    let side = floating.rect.width().max(floating.rect.height());
    if floating.pattern.population() > MAX_CELLS.into() || side.bits() > 60 {
        return Err(EditError::TooLargeToTurn);
    }
    let cells = floating.pattern.cells(&Point::default());
    let turned = cells
        .ok_or(EditError::TooLargeToTurn)?
        .into_iter()
        .map(|(x, y, state)| {
            let (x, y) = image(x, y);
            (x, y, state)
        });
    let turned = Pattern::from_cells(turned);
    if let Some((before, after)) = floating.pattern.bounds().zip(turned.bounds()) {
        floating.rect = before;
        floating.map_labels(
            |cell| match (i32::try_from(&cell.x), i32::try_from(&cell.y)) {
                (Ok(x), Ok(y)) => {
                    let (x, y) = image(x.into(), y.into());
                    Point::new(x, y)
                }
                _ => cell.clone(),
            },
        );
        floating.replace_with_turned(&turned, &after);
    }
    Ok(())
}

fn shift(document: &mut Document, step: &Point) -> Result<Option<String>, EditError> {
    let is_everything = document.selection.is_none();
    let about = document.about.clone();
    if is_everything {
        document.selection = document.now().pattern().bounds().map(Selection::of);
    }
    if let Some(floating) = lift(document) {
        floating.offset = &floating.offset + step;
    }
    let warning = land(document, Blend::Add)?;
    if is_everything {
        document.selection = None;
        document.about = about;
        document.about.move_commands(step);
    }
    Ok(warning)
}

/// Puts the floating cells down, and returns a warning if any were dropped. Lifted cells stay
/// selected. Pasted cells do not, since a selection would narrow the next copy or census.
fn land(document: &mut Document, blend: Blend) -> Result<Option<String>, EditError> {
    let Some(floating) = document.floating.take() else {
        return Ok(None);
    };
    let rect = floating.placed_rect();
    if !rect.is_in_reach() {
        return Err(EditError::OutOfReach);
    }
    let is_lifted = floating.is_lifted();
    document.land_labels(&floating);
    if let Some(rule) = floating.rule {
        document.timeline.edit(document.now().with_rule(rule));
    }
    let now = document.now().clone();
    let cells = floating.pattern.translated(&floating.offset);
    let kept = now.with_pattern(cells.clone()).pattern().clone();
    let beneath = now.pattern();
    document.set_cells(match blend {
        Blend::Replace if !is_lifted => beneath.without(&Pattern::filled(&rect, 1)).union(&kept),
        Blend::Toggle if !is_lifted => beneath.toggled(&kept),
        _ => beneath.union(&kept),
    });
    if is_lifted {
        let in_box = document.now().pattern().cropped(&rect).population();
        let has_bystanders = in_box != kept.population();
        document.selection = Some(Selection {
            rect,
            only: has_bystanders.then(|| kept.clone()),
        });
    }
    Ok(dropped(cells.population() - kept.population()))
}
