//! Tries one spaceship of a pattern on other lanes and with other delays.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::rewind::wrapped;
use crate::analysis::fate::ash::Objects;
use crate::analysis::fate::settle::{Fate, Trajectory};
use crate::analysis::parts::cycle::{Part, cells_at};
use crate::analysis::parts::pick::Ship;
use crate::analysis::parts::sparse::{Cell, holds, list, sorted, to_pattern};
use crate::analysis::parts::tally::{ObjectKinds, Tally};
use crate::analysis::{Analysis, Analyst, without_annotations};
use crate::control::Control;
use crate::engine::{EngineKind, RunError};
use crate::geometry::Point;
use crate::pattern::{Pattern, Snapshot};
use crate::rule::Edges;

/// The most variants that are tried at once.
const MAX_VARIANTS: u64 = 1_000_000;
/// The furthest lane and the longest delay.
const MAX_CHANGE: i64 = 1 << 30;
/// A variant is given up after this many generations of activity: more than any known small
/// methuselah lasts.
const LONGEST_ACTIVITY: u64 = 1 << 17;
/// A variant is also given up once it has gained this many cells.
const LARGEST_GAIN: u32 = 20_000;
/// The costly search for guns and puffers starts this late when plain objects collide. They make a
/// methuselah far more often than a machine, and searching a methuselah costs more than running it
/// to its end.
const FIRST_HARD_LOOK_AT_COLLISIONS: u64 = 1 << 14;

/// Why a spaceship could not be varied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum VaryError {
    /// There is no live cell at that place.
    #[error("there is no live cell at {},{}", .0.x, .0.y)]
    NoCell(Point),
    /// The cell at that place belongs to something other than a spaceship.
    #[error("the cell at {},{} is not part of a spaceship", .0.x, .0.y)]
    NoShip(Point),
    /// The ranges are too wide.
    #[error("the limits are a million variants, and lanes and delays within 2^30")]
    TooMany,
    /// The pattern has too many cells to list.
    #[error("it has too many cells to take apart")]
    TooLarge,
    /// The rule is a rule file or has a longer range, or the pattern has marks that affect live
    /// cells.
    #[error("objects cannot be told apart under this rule")]
    OtherRule,
    /// The run was cancelled, or went beyond a limit.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// One change to a spaceship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    /// The number of cells by which the ship is moved to the right, or down if it flies
    /// horizontally.
    pub lane: i64,
    /// The number of generations by which the ship is wound back.
    pub delay: i64,
}

impl Variant {
    /// The spaceship as it is.
    pub const UNCHANGED: Self = Self { lane: 0, delay: 0 };
}

/// One way in which the pattern can end, with all the variants that end that way. They leave the
/// same cells in the same places, and send the same spaceships in the same directions.
#[derive(Clone, Debug)]
pub struct VariantResult {
    /// The variants, the least changed first. The places and the picture below are those of the
    /// first.
    pub variants: Vec<Variant>,
    /// The census of the whole pattern, or `None` if it was not seen to settle.
    pub objects: Option<Vec<Tally>>,
    /// The objects that were not there to begin with.
    pub made: Vec<Tally>,
    /// The cells of the new objects that stay in place, or if there are none, of one new spaceship.
    pub picture: Pattern,
    /// Whether the ship flies on as if alone.
    pub misses: bool,
    /// A number that is shared by the results with the same objects, wherever those are.
    family: usize,
}

impl VariantResult {
    /// Returns whether exactly one object is made.
    pub fn is_clean(&self) -> bool {
        self.made_count() == 1
    }

    /// Returns whether the pattern ends this way as it is.
    pub fn is_present(&self) -> bool {
        self.variants.first() == Some(&Variant::UNCHANGED)
    }

    /// Returns the number of objects that are made.
    pub fn made_count(&self) -> usize {
        self.made.iter().map(|tally| tally.places.len()).sum()
    }
}

/// What becomes of a pattern as one of its spaceships is varied.
#[derive(Clone, Debug)]
pub struct Variations {
    /// The spaceship as it was.
    pub ship: Ship,
    /// The results. Clean ones come first, the rarest leading. The rest follow by how many objects
    /// they make, and misses come last. Results with the same objects stand together.
    pub outcomes: Vec<VariantResult>,
    part: Part,
    origin: Point,
    /// The pattern without the ship.
    rest: Snapshot,
}

impl Variations {
    /// Returns the cells of the ship in that variant.
    pub fn ship_in(&self, variant: Variant) -> Pattern {
        let cells = to_pattern(self.part_in(variant).at(0), &self.origin);
        let board = self.rest.rule().board();
        let torus = board.filter(|board| board.edges() == Edges::Torus);
        torus
            .and_then(|board| wrapped(&cells, board))
            .unwrap_or(cells)
    }

    /// Returns the whole pattern in that variant.
    pub fn pattern_in(&self, variant: Variant) -> Snapshot {
        self.rest
            .with_pattern(self.rest.pattern().union(&self.ship_in(variant)))
    }

    /// Drops the variants that put the ship on or next to other cells, where no real ship could
    /// have arrived. The ship as it is always stays.
    pub fn drop_crowded_starts(&mut self) {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        let has_room = |variant: &Variant| {
            let bounds = self.ship_in(*variant).bounds();
            bounds.is_some_and(|bounds| self.rest.pattern().cropped(&bounds.grown(1)).is_empty())
        };
        for result in &mut outcomes {
            (result.variants).retain(|variant| *variant == Variant::UNCHANGED || has_room(variant));
        }
        outcomes.retain(|result| !result.variants.is_empty());
        self.outcomes = ranked(outcomes);
    }

    /// Moves the result that the pattern has as it is to the front.
    pub fn pin_present(&mut self) {
        self.outcomes.sort_by_key(|result| !result.is_present());
    }

    fn part_in(&self, Variant { lane, delay }: Variant) -> Part {
        let is_horizontal = self.part.cycle.displacement.1 == 0;
        self.part
            .after(-delay)
            .moved(if is_horizontal { (0, lane) } else { (lane, 0) })
    }
}

impl Analyst {
    /// Tries the spaceship that has a live cell at `cell` with every lane and delay. The time limit
    /// is for each variant. Under a rule that alternates, only even delays leave a spaceship, and
    /// the odd ones are skipped.
    #[doc(hidden)]
    pub fn vary(
        &self,
        scene: &Snapshot,
        cell: &Point,
        lanes: RangeInclusive<i64>,
        delays: RangeInclusive<i64>,
        control: &Control,
    ) -> Result<Variations, VaryError> {
        let scene = &without_annotations(scene);
        if !scene.rule().is_separable() {
            return Err(VaryError::OtherRule);
        }
        let variants = variants(lanes, delays, scene.rule().alternates())?;
        if scene.pattern().state(cell) == 0 {
            return Err(VaryError::NoCell(cell.clone()));
        }
        // Each run is short and new, so neither HashLife's memory nor more threads would help.
        let options = self.options.clone().threads(NonZeroUsize::MIN);
        let analyst = Self {
            options: options.engine(Some(EngineKind::Tiles)),
            ..self.clone()
        };
        let part_control = control.for_part();
        let mut analysis = analyst.begin(scene, &part_control);
        let (origin, split) = analysis.take_apart(scene)?.ok_or(VaryError::TooLarge)?;
        let has_no_machine = split.active.is_empty();
        let mut others = [split.free, split.involved].concat();
        if has_no_machine && others.iter().all(|part| part.cycle.period() <= 4) {
            analysis.first_hard_look = FIRST_HARD_LOOK_AT_COLLISIONS;
        }
        let is_meant = |part: &Part| {
            part.is_ship()
                && part
                    .at(0)
                    .any(|at| &origin + &Point::new(at.x, at.y) == *cell)
        };
        let index = others.iter().position(is_meant);
        let part = others.swap_remove(index.ok_or_else(|| VaryError::NoShip(cell.clone()))?);

        let mut grouper = VariantGrouper {
            kinds: ObjectKinds::new(scene.rule()),
            others,
            outcomes: Vec::new(),
            by_ending: FxHashMap::default(),
            families: FxHashMap::default(),
        };
        let ship = Ship::new(&part, &origin, &mut grouper.kinds);
        let mut variations = Variations {
            rest: scene.with_pattern(scene.pattern().without(&ship.object.pattern)),
            ship,
            outcomes: Vec::new(),
            part,
            origin,
        };
        for (done, &variant) in variants.iter().enumerate() {
            control.report(done as f64 / variants.len() as f64);
            let ending = analysis.ending(&variations.pattern_in(variant))?;
            grouper.add(&variations, variant, ending);
        }
        variations.outcomes = ranked(grouper.outcomes);
        Ok(variations)
    }
}

/// Puts the results in the order of [`Variations::outcomes`].
fn ranked(mut outcomes: Vec<VariantResult>) -> Vec<VariantResult> {
    let mut ways: FxHashMap<usize, usize> = FxHashMap::default();
    for result in &outcomes {
        *ways.entry(result.family).or_default() += result.variants.len();
    }
    outcomes.sort_by_key(|result| {
        let is_dull = (result.misses, result.objects.is_none());
        let family = (ways[&result.family], result.family);
        (is_dull, !result.is_clean(), result.made_count(), family)
    });
    outcomes
}

/// Lists every pair of a lane and a delay, the least changed first.
fn variants(
    lanes: RangeInclusive<i64>,
    delays: RangeInclusive<i64>,
    needs_even_delays: bool,
) -> Result<Vec<Variant>, VaryError> {
    let count = |range: &RangeInclusive<i64>| {
        let is_near = -MAX_CHANGE <= *range.start() && *range.end() <= MAX_CHANGE;
        is_near.then(|| range.size_hint().0 as u64)
    };
    (count(&lanes).zip(count(&delays)))
        .filter(|(lanes, delays)| lanes * delays <= MAX_VARIANTS)
        .ok_or(VaryError::TooMany)?;
    let mut variants: Vec<Variant> = lanes
        .flat_map(|lane| delays.clone().map(move |delay| Variant { lane, delay }))
        .filter(|variant| !needs_even_delays || variant.delay % 2 == 0)
        .collect();
    variants.sort_by_key(|variant| variant.lane.abs() + variant.delay.abs());
    Ok(variants)
}

impl Analysis {
    /// Returns the objects that the pattern settles into, and the number of generations after
    /// `start` at which they have those places and phases.
    fn ending(&mut self, start: &Snapshot) -> Result<Option<(Objects, i64)>, RunError> {
        self.budget.restart();
        let too_many: BigInt = start.pattern().population() + LARGEST_GAIN;
        let gives_up = |run: &Trajectory| {
            run.length > LONGEST_ACTIVITY || run.now().pattern().population() > too_many
        };
        match self.fate(start, gives_up)? {
            (Fate::Settles(ash), run) => {
                let objects = self.objects(&ash, run.now());
                let objects = self.budget.unless_late(objects)?;
                Ok(objects.map(|objects| (objects, -ash.time_of(start))))
            }
            _ => Ok(None),
        }
    }
}

/// The objects that a variant settles into, wherever they are.
#[derive(PartialEq, Eq, Hash)]
struct Family {
    /// The kind of each part and whether it is new, sorted.
    parts: Vec<(usize, bool)>,
    /// The period and apgcode of each object that is not a part.
    others: Vec<(u64, Option<String>)>,
    misses: bool,
}

/// What tells apart the results of variants. Cells are counted from the origin of the variations,
/// and have the phase that they would have at the start.
#[derive(Default, PartialEq, Eq, Hash)]
struct Ending {
    family: usize,
    /// The cells of the new objects that stay in place.
    made: Vec<Cell>,
    /// The indices of the pattern's other parts that are no longer there.
    gone: Vec<usize>,
    /// The kind and the displacement of each new spaceship, sorted.
    sent: Vec<(usize, (i64, i64))>,
}

/// Groups the variants by how they end.
struct VariantGrouper {
    kinds: ObjectKinds,
    /// The pattern's parts, except the ship.
    others: Vec<Part>,
    outcomes: Vec<VariantResult>,
    /// The index of each ending's result.
    by_ending: FxHashMap<Ending, usize>,
    /// The number of each family. Number 0 is kept for the variants that did not settle.
    families: FxHashMap<Family, usize>,
}

impl VariantGrouper {
    fn add(&mut self, variations: &Variations, variant: Variant, ending: Option<(Objects, i64)>) {
        let mut result = VariantResult {
            variants: Vec::new(),
            objects: None,
            made: Vec::new(),
            picture: Pattern::new(),
            misses: false,
            family: 0,
        };
        let Some((objects, elapsed)) = ending else {
            return self.add_to_group(Ending::default(), variant, |_| result);
        };
        // Work out where the original parts would be by now if nothing had met them.
        let offset = &variations.origin - &objects.origin;
        let offset = (
            i64::try_from(offset.x).unwrap_or(0),
            i64::try_from(offset.y).unwrap_or(0),
        );
        let ship = variations.part_in(variant);
        let undisturbed: FxHashMap<_, Part> = (self.others.iter().chain([&ship]))
            .map(|part| part.after(elapsed).moved(offset))
            .map(|part| (part.first_cell(0), part))
            .collect();
        let is_new = |part: &Part| {
            let before = undisturbed.get(&part.first_cell(0));
            before.is_none_or(|before| !before.at(0).eq(part.at(0)))
        };
        let ship = ship.after(elapsed).moved(offset);
        result.misses = objects.parts.iter().any(|part| part.at(0).eq(ship.at(0)));

        let kind = |part: &Part| (self.kinds.of(part), is_new(part));
        let mut kinds: Vec<(usize, bool)> = objects.parts.iter().map(kind).collect();
        kinds.sort_unstable();
        let others = objects
            .others
            .iter()
            .map(|other| (other.period, other.apgcode.clone()));
        let family = Family {
            parts: kinds,
            others: others.collect(),
            misses: result.misses,
        };
        let next = self.families.len() + 1;
        result.family = *self.families.entry(family).or_insert(next);

        let made: Vec<Part> = objects
            .parts
            .iter()
            .filter(|part| is_new(part))
            .cloned()
            .collect();
        let staying = made.iter().filter(|part| !part.is_ship());
        let staying = staying.flat_map(|part| part.at(-elapsed));
        let bulky = (objects
            .others
            .iter()
            .filter(|other| other.displacement == (0, 0)))
        .flat_map(|other| list(&other.pattern, &variations.origin).unwrap_or_default());
        let kept = objects.parts.iter().filter(|part| !is_new(part));
        let kept = sorted(kept.map(|part| part.first_cell(0)));
        let is_gone =
            |index: &usize| !holds(&kept, self.others[*index].first_cell(elapsed).moved(offset));
        let ships = made.iter().filter(|part| part.is_ship());
        let mut ending = Ending {
            family: result.family,
            made: sorted(
                staying
                    .map(|cell| cell.moved((-offset.0, -offset.1)))
                    .chain(bulky),
            ),
            gone: (0..self.others.len()).filter(is_gone).collect(),
            sent: ships
                .map(|ship| (self.kinds.of(ship), ship.cycle.displacement))
                .collect(),
        };
        ending.sent.sort_unstable();
        self.add_to_group(ending, variant, |kinds| {
            result.made = kinds.tallies(&made, 0, &objects.origin);
            let (mut shown, ships): (Vec<Part>, Vec<Part>) =
                made.into_iter().partition(|part| !part.is_ship());
            if shown.is_empty() {
                shown.extend(ships.into_iter().take(1));
            }
            result.picture = to_pattern(cells_at(&shown, 0), &objects.origin);
            result.objects = Some(objects.tallies(kinds));
            result
        });
    }

    /// Adds the variant to the result with that ending. `describe` makes the result if it is new.
    fn add_to_group(
        &mut self,
        ending: Ending,
        variant: Variant,
        describe: impl FnOnce(&mut ObjectKinds) -> VariantResult,
    ) {
        let index = *self.by_ending.entry(ending).or_insert_with(|| {
            self.outcomes.push(describe(&mut self.kinds));
            self.outcomes.len() - 1
        });
        self.outcomes[index].variants.push(variant);
    }
}
