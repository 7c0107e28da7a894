//! Puts a new part in the place of every copy, and repeats an edit of one copy on the others.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::find::{Copies, PartCopy};
use super::find_error::FindError;
use crate::analysis::parts::sparse::{Cell, list, to_pattern};
use crate::control::Control;
use crate::engine::{Options, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Builder, Pattern, Snapshot};
use crate::rule::{Board, Edges};

const MAX_NEW_CELLS: usize = 1 << 26;
/// A new part lies within two to this power of the part. Copies are also laid out in squares of
/// that side, so that machine integers can address the cells of each square.
const NEAR_BITS: u64 = 40;
/// Changes that are all within this many cells of one copy count as an edit of that copy.
const EDIT_REACH: u64 = 100;
/// An edit that only adds cells must come this near to the copy.
const ADDITION_REACH: u64 = 10;

/// An edit that was made to one copy alone.
#[derive(Clone, Debug)]
pub struct CopyEdit {
    /// The index of the copy in [`Copies::list`].
    pub copy: usize,
    old: Snapshot,
    new: Snapshot,
}

impl Copies {
    /// Returns the cells of one copy.
    pub fn cells_of(&self, copy: &PartCopy) -> Pattern {
        let cells = self.template.phases[copy.phase].cells();
        to_pattern(self.posed(cells, copy), copy.bounds.top_left())
    }

    /// Turns cells as the part was turned for a copy, and counts them from the copy's corner.
    fn posed(&self, cells: &[Cell], copy: &PartCopy) -> impl Iterator<Item = Cell> {
        let pose = &self.template.poses[copy.pose];
        let (left, top) = pose.extent.first;
        (cells.iter()).map(move |cell| cell.at(pose.map(cell.place())).moved((-left, -top)))
    }

    /// Returns the scene with every copy erased and `new` in its place. The new part shares its
    /// coordinates with the part that was sought, and is advanced, turned and moved as that was.
    pub fn replaced(
        &self,
        new: &Snapshot,
        options: &Options,
        control: &Control,
    ) -> Result<Snapshot, FindError> {
        self.replaced_in(&self.scene, new, options, control)
    }

    fn replaced_in(
        &self,
        scene: &Snapshot,
        new: &Snapshot,
        options: &Options,
        control: &Control,
    ) -> Result<Snapshot, FindError> {
        let new = self.new_phases(new, options, control)?;
        let erased = self.laid_out(|phase| self.template.phases[phase].cells(), control)?;
        let added = self.laid_out(|phase| &new[&phase], control)?;
        // A cell that is alive before and after is left alone, so that it keeps its mark.
        let rest = scene.pattern().without(&erased.without(&added));
        Ok(scene.with_pattern(rest.union(&added.changes_from(&scene.live_cells()))))
    }

    /// Returns the new part's cells in each phase that some copy has.
    fn new_phases(
        &self,
        new: &Snapshot,
        options: &Options,
        control: &Control,
    ) -> Result<FxHashMap<usize, Vec<Cell>>, FindError> {
        let mut copies = vec![0; self.template.phases.len()];
        for copy in &self.list {
            copies[copy.phase] += 1;
        }
        let mut universe = Universe::with_options(self.template.beside(new)?, options.clone());
        let (mut phases, mut reached, mut total) = (FxHashMap::default(), 0, 0);
        for (phase, count) in copies
            .into_iter()
            .enumerate()
            .filter(|&(_, count)| count > 0)
        {
            universe.advance(&(phase - reached).into(), &control.for_part())?;
            reached = phase;
            let is_near = |cell: &Cell| (cell.x.abs() | cell.y.abs()) >> NEAR_BITS == 0;
            let cells = list(universe.snapshot().pattern(), &self.template.origin)
                .filter(|cells| cells.iter().all(is_near))
                .ok_or(FindError::NewPartsTooLarge)?;
            total += count * cells.len();
            if total > MAX_NEW_CELLS {
                return Err(FindError::NewPartsTooLarge);
            }
            phases.insert(phase, cells);
        }
        Ok(phases)
    }

    /// Puts the cells of each copy's phase at that copy.
    fn laid_out<'a>(
        &self,
        cells_of_phase: impl Fn(usize) -> &'a [Cell],
        control: &Control,
    ) -> Result<Pattern, FindError> {
        let mut squares: FxHashMap<Point, Builder> = FxHashMap::default();
        // The squares are centred on multiples of their side, so most patterns lie in just one.
        let nearest = |at: &BigInt| (at + (1i64 << (NEAR_BITS - 1))) >> NEAR_BITS << NEAR_BITS;
        for copy in &self.list {
            FindError::check(control)?;
            let corner = copy.bounds.top_left();
            let middle = Point::new(nearest(&corner.x), nearest(&corner.y));
            let offset = corner - &middle;
            let [x, y] = [offset.x, offset.y].map(|at| i64::try_from(at).expect("it is near"));
            let builder = squares.entry(middle).or_default();
            for cell in self.posed(cells_of_phase(copy.phase), copy) {
                builder.add_run(x + cell.x, y + cell.y, 1, cell.state);
            }
        }
        let mut all = Pattern::new();
        for (middle, builder) in squares {
            FindError::check(control)?;
            all = all.union(&builder.finish().translated(&middle));
        }
        let is_in_reach = |rect: Rect| rect.is_in_reach();
        match self.scene.rule().board() {
            Some(board) => folded(&all, board),
            None => all.bounds().is_none_or(is_in_reach).then_some(all),
        }
        .ok_or(FindError::OffTheBoard)
    }

    /// Returns the edit that turned the scene into `now`, if it was made to just one copy. That
    /// copy is the one that lost cells, or else the nearest to the cells that were added.
    pub fn edit_in(&self, now: &Snapshot) -> Option<CopyEdit> {
        if now.generation() != self.scene.generation() || now.rule() != self.scene.rule() {
            return None;
        }
        let (before, after) = (self.scene.live_cells(), now.live_cells());
        let (lost, gained) = (before.changes_from(&after), after.changes_from(&before));
        let changed = lost.union(&gained).bounds()?;
        let near = self.list.iter().enumerate();
        let near = near.filter(|(_, copy)| gap(&copy.bounds, &changed) <= ADDITION_REACH.into());
        let is_damaged = |(_, copy): &(usize, &PartCopy)| {
            !lost.cropped(&copy.bounds).is_empty() && !lost.within(&self.cells_of(copy)).is_empty()
        };
        let damaged: Vec<_> = near.clone().filter(is_damaged).take(2).collect();
        let (index, copy) = match damaged[..] {
            [only] => only,
            [] if lost.is_empty() => near.min_by_key(|(_, copy)| gap(&copy.bounds, &changed))?,
            _ => return None,
        };
        let (around, old) = (copy.bounds.grown(EDIT_REACH), self.cells_of(copy));
        // The cells of a copy that crosses a joined edge are not all where its box says.
        let is_in_one_piece = old.without(&before).is_empty();
        let alone = |cells| {
            Snapshot::new(cells, self.template.rule.clone())
                .with_generation(now.generation().clone())
        };
        (around.union(&changed) == around && is_in_one_piece).then(|| CopyEdit {
            copy: index,
            new: alone(old.without(&lost).union(&gained)),
            old: alone(old),
        })
    }

    /// Returns `now`, in which one copy has been edited, with the same done to every other copy.
    pub fn with_edit_on_all(
        &self,
        edit: &CopyEdit,
        now: &Snapshot,
        options: &Options,
        control: &Control,
    ) -> Result<Snapshot, FindError> {
        // The search is made again, so that phases and orientations count from the edited copy.
        Self::of(&edit.old, &self.scene, control)?.replaced_in(now, &edit.new, options, control)
    }
}

/// Returns the distance between the nearest cells of two boxes, which is 0 if they overlap.
fn gap(a: &Rect, b: &Rect) -> BigInt {
    let (east, west) = (
        b.top_left() - a.bottom_right(),
        a.top_left() - b.bottom_right(),
    );
    east.x.max(east.y).max(west.x).max(west.y).max(BigInt::ZERO)
}

/// Brings the cells beyond a board's joined edges back onto it. Returns `None` if any has no place.
fn folded(cells: &Pattern, board: Board) -> Option<Pattern> {
    let inside = cells.cropped(&board.rect());
    let outside = cells.without(&inside);
    let Some(bounds) = outside.bounds() else {
        return Some(inside);
    };
    if board.edges() == Edges::Dead {
        return None;
    }
    let origin = bounds.top_left();
    let fold = |cell: Cell| {
        let place = &board.resolve(&(origin + &Point::new(cell.x, cell.y)))? - origin;
        Some(cell.at((place.x.try_into().ok()?, place.y.try_into().ok()?)))
    };
    let back: Option<Vec<Cell>> = list(&outside, origin)?.into_iter().map(fold).collect();
    Some(inside.union(&to_pattern(back?, origin)))
}
