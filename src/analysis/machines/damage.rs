//! Finds the first generation at which a machine loses a part for good.
//!
//! Catalysts are disturbed all the time, so a part counts as lost only if it is not whole in any
//! generation of a long wait. The whole machine is looked at just a few times in each wait, and
//! most parts are whole at one of those looks. Only the others are followed generation by
//! generation, each in a cut-out of its own.

use std::collections::VecDeque;
use std::ops::Range;

use super::cutout::{Quarry, SHORT_SPAN, Scout, Seek};
use super::error::{MachineError, plain};
use super::inventory::{Fixture, fixtures};
use crate::analysis::{Analyst, Object, advanced};
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};

/// The whole machine is looked at this many times in each wait.
const LOOKS_IN_A_WAIT: u64 = 4;

/// How long a machine is watched, in generations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patience {
    /// The latest time at which a loss may begin.
    pub limit: u64,
    /// How long a part must be missing in order to be lost. It is at least 1.
    pub wait: u64,
}

impl Patience {
    /// The limit that is used unless another is asked for.
    pub const LIMIT: u64 = 10_000;
    /// The usual wait, which is long enough for the catalysts of nearly all published circuits.
    pub const WAIT: u64 = 1024;
    /// The greatest limit, and the greatest wait.
    pub const MAX: u64 = 1 << 40;

    /// Watches up to `limit`, with the usual wait.
    pub fn until(limit: u64) -> Self {
        Self {
            limit,
            wait: Self::WAIT,
        }
    }
}

/// The loss of a part.
#[derive(Clone, Debug, PartialEq)]
pub struct Damage {
    /// The number of generations from the start until the part is lost.
    pub after: u64,
    /// The part, with its cells as they were at the start.
    pub part: Object,
    /// The box of those cells.
    pub place: Rect,
}

/// What came of watching a machine.
#[derive(Clone, Debug, PartialEq)]
pub struct DamageReport {
    /// The number of parts that were watched.
    pub parts: usize,
    /// The first loss. Of several at once, it is the first in reading order.
    pub damage: Option<Damage>,
}

impl Analyst {
    /// Finds the first part that the machine loses. Marks are ignored.
    ///
    /// A part that a `working` copy has too is excused if that copy also loses it. Otherwise it is
    /// lost only at a time when it is whole in that copy.
    #[doc(hidden)]
    pub fn damage(
        &self,
        machine: &Snapshot,
        working: Option<&Snapshot>,
        patience: Patience,
        control: &Control,
    ) -> Result<DamageReport, MachineError> {
        let (machine, working) = (plain(machine)?, working.map(plain).transpose()?);
        let bounds = machine.pattern().bounds();
        let origin = bounds.map_or_else(Point::default, |bounds| bounds.top_left().clone());
        let parts = fixtures(&machine, &origin, control)?;
        let search = DamageSearch {
            origin: &origin,
            patience,
            options: &self.options,
            control,
        };
        Ok(DamageReport {
            parts: parts.len(),
            damage: search.first_damage(&machine, working.as_ref(), parts)?,
        })
    }
}

/// The terms on which parts are watched. Their places are counted from `origin`.
pub(crate) struct DamageSearch<'a> {
    pub(crate) origin: &'a Point,
    pub(crate) patience: Patience,
    pub(crate) options: &'a Options,
    pub(crate) control: &'a Control,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    FirstLoss,
    EveryLoss,
}

/// A part that is lost, by its index, and the time from which it is.
struct Loss {
    part: usize,
    at: u64,
}

/// What is known so far of one part.
struct Record {
    part: usize,
    /// Whether the working copy has the part too.
    is_shared: bool,
    /// No loss of the part begins at or before this time.
    cleared: u64,
    /// The part is known to be missing after `cleared`, up to and including this time.
    searched: u64,
}

impl Record {
    fn clear(&mut self, time: u64) {
        self.cleared = time;
        self.searched = self.searched.max(time);
    }
}

impl DamageSearch<'_> {
    /// Returns the first loss among `parts`. Of several at once, it is the first in that list.
    pub(crate) fn first_damage(
        &self,
        machine: &Snapshot,
        working: Option<&Snapshot>,
        mut parts: Vec<Fixture>,
    ) -> Result<Option<Damage>, RunError> {
        let first_loss = |parts: &[Fixture]| {
            let mut losses = self.losses(machine, working, parts, Wanted::FirstLoss)?;
            Ok::<_, RunError>(losses.pop())
        };
        let mut first = first_loss(&parts)?;
        // The working copy's own losses take a run to the limit, so they are sought only if needed.
        if let (Some(loss), Some(working)) = (&first, working)
            && parts[loss.part].is_whole(working.pattern(), self.origin)
        {
            let is_excused = self.lost_in(working, &parts)?;
            if is_excused[loss.part] {
                let mut is_excused = is_excused.into_iter();
                parts.retain(|_| is_excused.next() == Some(false));
                first = first_loss(&parts)?;
            }
        }
        Ok(first.map(|Loss { part, at }| Damage {
            after: at,
            part: parts[part].object(machine, self.origin),
            place: parts[part].extent.to_rect(self.origin),
        }))
    }

    /// Returns, for each part, whether the working copy has it at the start and loses it.
    fn lost_in(&self, working: &Snapshot, parts: &[Fixture]) -> Result<Vec<bool>, RunError> {
        let (indices, shared): (Vec<usize>, Vec<Fixture>) = (parts.iter().cloned().enumerate())
            .filter(|(_, part)| part.is_whole(working.pattern(), self.origin))
            .unzip();
        let mut is_lost = vec![false; parts.len()];
        for loss in self.losses(working, None, &shared, Wanted::EveryLoss)? {
            is_lost[indices[loss.part]] = true;
        }
        Ok(is_lost)
    }

    /// Returns the losses. If only the first is wanted, each is earlier than the one before it.
    fn losses(
        &self,
        machine: &Snapshot,
        working: Option<&Snapshot>,
        parts: &[Fixture],
        wanted: Wanted,
    ) -> Result<Vec<Loss>, RunError> {
        let record = |(index, part): (usize, &Fixture)| Record {
            part: index,
            is_shared: working.is_some_and(|copy| part.is_whole(copy.pattern(), self.origin)),
            cleared: 0,
            searched: 0,
        };
        let mut open: Vec<Record> = parts.iter().enumerate().map(record).collect();
        let mut run = Looks::new(machine, self);
        let mut working = working.map(|working| Looks::new(working, self));
        let Patience { mut limit, wait } = self.patience;
        let (mut losses, mut now) = (Vec::new(), 0);
        while !open.is_empty() {
            now += run.stride;
            self.control.report(now as f64 / (limit + wait) as f64);
            for record in &mut open {
                let working = working.as_mut().filter(|_| record.is_shared);
                let part = record.part;
                if let Some(at) = review(record, &parts[part], &mut run, working, now, limit)? {
                    losses.push(Loss { part, at });
                    record.clear(limit);
                    if wanted == Wanted::FirstLoss {
                        limit = at - 1;
                    }
                }
            }
            open.retain(|record| record.cleared < limit);
        }
        Ok(losses)
    }
}

/// Brings a part's record up to the look at time `now`. Returns the time from which the part is
/// lost, if that is known by now and is not after `limit`.
fn review(
    record: &mut Record,
    part: &Fixture,
    run: &mut Looks<'_>,
    mut working: Option<&mut Looks<'_>>,
    now: u64,
    limit: u64,
) -> Result<Option<u64>, RunError> {
    let search = run.search;
    let is_whole_now = part.is_whole(run.at(now)?.pattern(), search.origin);
    while record.cleared < limit {
        let (from, deadline) = (record.cleared + 1, record.cleared + search.patience.wait);
        if is_whole_now && now <= deadline {
            record.clear(now);
        }
        if record.cleared == now || now < deadline {
            break;
        }
        let unknown = record.searched + 1..deadline + 1;
        // A wreck takes many parts with it. Seeing one just after the limit saves a long search.
        let past_limit = unknown.start.max(limit)..unknown.end.min(limit + SHORT_SPAN);
        if run.find(part, past_limit, Seek::Earliest)?.is_some() {
            record.clear(limit);
            break;
        }
        record.searched = deadline;
        if let Some(time) = run.find(part, unknown, Seek::Latest)? {
            record.clear(time);
            continue;
        }
        let due = match &mut working {
            Some(working) => working.find(part, from..deadline + 1, Seek::Earliest)?,
            None => Some(from),
        };
        match due {
            Some(due) if due == from => return Ok(Some(from)),
            Some(due) => record.clear(due - 1),
            // The working copy has lost the part too.
            None => record.clear(limit),
        }
    }
    Ok(None)
}

/// A run of a whole machine, of which only the looks of the last wait or so are kept.
struct Looks<'a> {
    search: &'a DamageSearch<'a>,
    universe: Universe,
    scout: Scout,
    /// The number of generations between looks.
    stride: u64,
    kept: VecDeque<Snapshot>,
    /// The number of looks that came before those that are kept.
    dropped: u64,
}

impl<'a> Looks<'a> {
    fn new(start: &Snapshot, search: &'a DamageSearch<'a>) -> Self {
        Self {
            search,
            universe: Universe::with_options(start.clone(), search.options.clone()),
            scout: Scout::new(search.options, search.control),
            stride: search.patience.wait.div_ceil(LOOKS_IN_A_WAIT).max(1),
            kept: VecDeque::from([start.clone()]),
            dropped: 0,
        }
    }

    /// Returns the last look at or before `time`, and runs on to it if need be.
    fn at(&mut self, time: u64) -> Result<&Snapshot, RunError> {
        let look = time / self.stride;
        while self.dropped + self.kept.len() as u64 <= look {
            let last = &self.kept[self.kept.len() - 1];
            let next = advanced(&mut self.universe, last, self.stride, self.search.control)?;
            self.kept.push_back(next);
            // A search reaches back by up to a wait from the look before the latest.
            if self.kept.len() as u64 > LOOKS_IN_A_WAIT + 2 {
                self.kept.pop_front();
                self.dropped += 1;
            }
        }
        Ok(&self.kept[(look - self.dropped) as usize])
    }

    /// Returns the earliest or the latest of the `times` at which the part is whole.
    fn find(
        &mut self,
        part: &Fixture,
        times: Range<u64>,
        seek: Seek,
    ) -> Result<Option<u64>, RunError> {
        if times.is_empty() {
            return Ok(None);
        }
        let (origin, stride) = (self.search.origin, self.stride);
        let quarry = Quarry {
            area: part.area(origin),
            is_there: &|pattern: &Pattern| part.is_whole(pattern, origin),
        };
        for look in seek.in_order(times.start / stride..times.end.div_ceil(stride)) {
            let first = look * stride;
            let start = self.at(first)?.clone();
            let span = times.start.saturating_sub(first)..stride.min(times.end - first);
            if let Some(time) = self.scout.find(&quarry, &start, span, seek)? {
                return Ok(Some(first + time));
            }
        }
        Ok(None)
    }
}
