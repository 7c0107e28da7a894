//! Lists the parts of a machine: the groups of cells that, run alone, return in place.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cutout::reader;
use super::error::MachineError;
use super::shape::{Periodic, Shape, groups};
use crate::analysis::parts::cycle::{Cycle, Part};
use crate::analysis::parts::sparse::{Cell, Extent, Place, Stepper, shape, sorted};
use crate::analysis::parts::tally::ObjectKinds;
use crate::analysis::parts::union_find::clusters;
use crate::analysis::{Object, is_odd};
use crate::control::Control;
use crate::engine::RunError;
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};

/// A group with a longer period is not a part.
const LONGEST_PERIOD: u64 = 64;
/// Cells that repeat in no group are grouped again across seven empty cells, since an oscillator
/// such as the pentadecathlon is often in pieces.
const WIDE_LINK: i64 = 8;
/// The most live cells in a machine.
const MAX_CELLS: u32 = 1 << 23;

/// One part of a machine, in its place.
#[derive(Clone)]
pub(crate) struct Fixture {
    periodic: Arc<Periodic>,
    offset: Place,
    /// The box of the part's cells at the start.
    pub(crate) extent: Extent,
}

impl Fixture {
    /// Makes the fixture of a still life or an oscillator that is already known.
    pub(crate) fn of(part: &Part) -> Self {
        let phase = |time| Shape::new(part.at(time as i64).collect());
        Self {
            periodic: Arc::new(Periodic {
                phases: (0..part.cycle.period()).map(phase).collect(),
                displacement: (0, 0),
            }),
            offset: (0, 0),
            extent: Extent::of(part.at(0)).expect("no phase is empty"),
        }
    }

    /// Returns whether any phase of the part is whole in its place.
    pub(crate) fn is_whole(&self, pattern: &Pattern, origin: &Point) -> bool {
        let state_at = reader(pattern, origin);
        (self.periodic.phases.iter()).any(|phase| phase.is_whole(self.offset, &state_at))
    }

    /// Returns the box of all the cells that [`is_whole`](Self::is_whole) reads.
    pub(crate) fn area(&self, origin: &Point) -> Rect {
        let cells = self.periodic.phases.iter().flat_map(|phase| phase.cells());
        let all_phases = Extent::of(cells.map(|cell| cell.moved(self.offset)));
        all_phases.unwrap_or(self.extent).grown(1).to_rect(origin)
    }

    /// Names the part, which was found in `machine`.
    pub(crate) fn object(&self, machine: &Snapshot, origin: &Point) -> Object {
        let stepper = Stepper::new(&machine.rule().on(None));
        let cells = self.periodic.phases[0].cells();
        let cycle = Cycle::of(
            cells,
            &stepper,
            is_odd(machine),
            self.periodic.phases.len() as u64,
        );
        let part = Part::new(Arc::new(cycle.expect("a part repeats"))).moved(self.offset);
        ObjectKinds::new(machine.rule()).object(&part, origin)
    }
}

/// Returns the machine's parts, counted from `origin`, in the reading order of their boxes.
pub(crate) fn fixtures(
    machine: &Snapshot,
    origin: &Point,
    control: &Control,
) -> Result<Vec<Fixture>, MachineError> {
    let is_modest = machine.pattern().population() <= MAX_CELLS.into();
    let cells = is_modest.then(|| machine.pattern().cells(origin)).flatten();
    let cells = cells.ok_or(MachineError::TooLarge)?.into_iter();
    let cells: Vec<Cell> = cells.map(|(x, y, state)| Cell { x, y, state }).collect();

    let stepper = Stepper::new(&machine.rule().on(None));
    let mut known: FxHashMap<Vec<Cell>, Option<Arc<Periodic>>> = FxHashMap::default();
    let mut found = Vec::new();
    // This takes the parts among the groups, and returns the cells that do not repeat at all.
    let mut sift = |groups: Vec<Vec<Cell>>| {
        let mut rest = Vec::new();
        for group in groups {
            if control.is_cancelled() {
                return Err(RunError::Cancelled);
            }
            let periodic = known.entry(shape(&group)).or_insert_with_key(|shape| {
                Periodic::of(shape, &stepper, is_odd(machine), LONGEST_PERIOD).map(Arc::new)
            });
            match periodic {
                None => rest.extend(group),
                Some(periodic) if periodic.is_ship() => {}
                Some(periodic) => found.push(Fixture {
                    periodic: periodic.clone(),
                    offset: group[0].place(),
                    extent: Extent::of(group).expect("no group is empty"),
                }),
            }
        }
        Ok(sorted(rest))
    };
    let rest = sift(groups(&cells))?;
    sift(clusters(&rest, WIDE_LINK))?;
    found.sort_by_key(|part| (part.extent.first.1, part.extent.first.0));
    Ok(found)
}
