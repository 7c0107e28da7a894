//! Runs a scene with a piece and without it, side by side, up to their first contact.
//!
//! On the plane, the scene is first cut down to what could reach the piece in time, so the cost
//! follows the horizon and not the scene.

use crate::analysis::machines::cutout::for_cut_outs;
use crate::analysis::machines::damage::Patience;
use crate::analysis::machines::difference::MARGIN;
use crate::analysis::parts::cycle::Part;
use crate::analysis::parts::meeting::PartsAtMoment;
use crate::analysis::parts::sparse::list;
use crate::analysis::parts::split::Splitter;
use crate::analysis::parts::tally::ObjectKinds;
use crate::analysis::{advanced, is_odd, without_annotations};
use crate::control::Control;
use crate::engine::{Options, RunError, Universe};
use crate::geometry::{Point, Rect};
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Rule;

/// The number of generations between comparisons while waiting for contact. A contact whose effects
/// vanish within that time may be missed.
const STRIDE: u64 = 16;
/// A lookahead is skipped if the scene's leaves times the horizon come to more than this.
const MAX_WORK: u64 = 1 << 21;
/// A piece with a longer period is not treated as an object.
const LONGEST_PERIOD: u64 = 128;

/// Works out what will come of a piece, again and again as the piece is moved about. It remembers
/// the shapes that it has met until the rule changes.
pub struct Lookahead {
    pub(super) options: Options,
    rule: Rule,
    /// One universe for each of the three snapshots of `ParallelRuns`.
    pub(crate) universes: [Universe; 3],
    pub(crate) splitter: Splitter,
    pub(super) kinds: ObjectKinds,
}

/// The scene with the piece, the scene without it, and the piece alone, all at the same time.
#[derive(Clone)]
pub(super) struct ParallelRuns {
    pub(super) with: Snapshot,
    pub(super) without: Snapshot,
    pub(super) alone: Snapshot,
    pub(super) time: u64,
}

impl ParallelRuns {
    pub(super) fn are_apart(&self) -> bool {
        let [with, without, alone] =
            [&self.with, &self.without, &self.alone].map(Snapshot::pattern);
        with.population() == without.population() + alone.population()
            && *with == without.union(alone)
    }

    /// Returns the cells that are not as the scene and the piece would each have them alone.
    pub(super) fn disturbed(&self) -> Pattern {
        let apart = self.without.pattern().union(self.alone.pattern());
        self.with.pattern().toggled(&apart)
    }
}

impl Lookahead {
    /// The horizons to try, in order. The first gives an answer within a frame or two.
    pub const HORIZONS: [u64; 3] = [256, 1024, 4096];
    /// A piece with more cells is not treated as an object.
    pub(super) const MAX_CELLS: u32 = 4000;

    /// Makes a lookahead with the memory limit of `options`. The other options are ignored: the
    /// runs are short, so they use tiles on one thread.
    pub fn new(options: Options) -> Self {
        Self::under(Rule::life(), for_cut_outs(&options))
    }

    fn under(rule: Rule, options: Options) -> Self {
        let empty = Snapshot::new(Pattern::new(), rule.clone());
        Self {
            universes: std::array::from_fn(|_| {
                Universe::with_options(empty.clone(), options.clone())
            }),
            splitter: Splitter::new(&rule),
            kinds: ObjectKinds::new(&rule),
            options,
            rule,
        }
    }

    pub(crate) fn adopt(&mut self, rule: &Rule) {
        if self.rule != *rule {
            *self = Self::under(rule.clone(), self.options.clone());
        }
    }

    /// Returns the runs at time 0 and the piece's box, unless there is to be no lookahead.
    pub(super) fn begin(
        &mut self,
        scene: &Snapshot,
        piece: &Pattern,
        placed: &Pattern,
        horizon: u64,
    ) -> Option<(ParallelRuns, Rect)> {
        let alone = without_annotations(&scene.with_pattern(piece.clone()));
        let bounds = alone.pattern().bounds()?;
        // The piece's effects spread by at most a cell a generation, and so do the errors from
        // cropping. Twice the horizon keeps them apart, and a lost part is then waited for.
        let reach = bounds.grown(2 * horizon + Patience::WAIT + 2 * MARGIN);
        let near = |pattern: &Pattern| match scene.rule().board() {
            Some(_) => without_annotations(&scene.with_pattern(pattern.clone())),
            None => without_annotations(&scene.with_pattern(pattern.cropped(&reach))),
        };
        let start = ParallelRuns {
            with: near(placed),
            without: near(scene.pattern()),
            alone,
            time: 0,
        };
        let work = start.with.pattern().root().leaves().saturating_mul(horizon);
        if work > MAX_WORK
            || ![&start.with, &start.without]
                .iter()
                .all(|run| run.rule().is_separable())
        {
            return None;
        }
        self.adopt(start.with.rule());
        Some((start, bounds))
    }

    /// Returns the piece's objects, if the piece is small and consists only of objects.
    pub(crate) fn parts_of(&mut self, piece: &Snapshot, origin: &Point) -> Option<Vec<Part>> {
        if piece.pattern().population() > Self::MAX_CELLS.into() {
            return None;
        }
        let cells = list(piece.pattern(), origin)?;
        let stepper = self.splitter.stepper.clone();
        let keep_apart = |parts: &Vec<Part>| {
            PartsAtMoment::new(parts, &stepper, is_odd(piece)).neighbours_keep_apart()
        };
        let at_a_glance = self
            .splitter
            .at_a_glance(&cells, is_odd(piece))
            .filter(keep_apart);
        at_a_glance.or_else(|| self.splitter.exactly(&cells, is_odd(piece), LONGEST_PERIOD))
    }

    /// Advances the scene with the piece and without it. The run of the piece alone is left as it
    /// was.
    pub(super) fn both_after(
        &mut self,
        runs: &ParallelRuns,
        generations: u64,
        control: &Control,
    ) -> Result<ParallelRuns, RunError> {
        let [with, without, _] = &mut self.universes;
        Ok(ParallelRuns {
            with: advanced(with, &runs.with, generations, control)?,
            without: advanced(without, &runs.without, generations, control)?,
            alone: runs.alone.clone(),
            time: runs.time + generations,
        })
    }

    pub(super) fn all_after(
        &mut self,
        runs: &ParallelRuns,
        generations: u64,
        control: &Control,
    ) -> Result<ParallelRuns, RunError> {
        Ok(ParallelRuns {
            alone: advanced(&mut self.universes[2], &runs.alone, generations, control)?,
            ..self.both_after(runs, generations, control)?
        })
    }

    /// Returns the runs just before the first contact, and the time of that contact. With no
    /// contact the runs are at the horizon, and with contact at time 0 they are at the start.
    pub(super) fn run_until_contact(
        &mut self,
        start: &ParallelRuns,
        horizon: u64,
        control: &Control,
    ) -> Result<(ParallelRuns, Option<u64>), RunError> {
        let (mut apart, mut stride) = (start.clone(), STRIDE);
        if !apart.are_apart() {
            return Ok((apart, Some(0)));
        }
        while apart.time < horizon {
            stride = stride.min(horizon - apart.time);
            let next = self.all_after(&apart, stride, control)?;
            if next.are_apart() {
                apart = next;
            } else if stride == 1 {
                return Ok((apart, Some(next.time)));
            } else {
                stride /= 2;
            }
        }
        Ok((apart, None))
    }
}
