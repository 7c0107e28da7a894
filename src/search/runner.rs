//! Runs one soup until it has settled, or is seen to grow.
//!
//! A soup has settled when the field returns exactly after some period, and every lifted ship has
//! left it for good. That is a proof. Most fields simply fall asleep; for the rest, a hash of the
//! changes suggests a period to try. Every limit counts generations or work, never time, so the
//! same soup always has the same ending.

mod glance;

use rustc_hash::FxHashMap;

use super::fleet::Fleet;
use super::growth::{self, Growth};
use super::ship::{Ship, ShipRecogniser};
use crate::analysis::clusters;
use crate::control::Control;
use crate::engine::{Area, Change, Field, Options, OutOfRoom, Place};
use crate::rule::Rule;
pub(super) use glance::Glance;

/// The generations between looks at the changes. It is a multiple of all the common periods.
const LOOK_INTERVAL: u32 = 60;
/// One look in this many is thorough, and seeks ships of any period among all the changes.
const THOROUGH_LOOKS: u32 = 32;
/// A look is also thorough when the field has first spread this far, and each time that it has
/// spread by half of this again.
const THOROUGH_SPREAD: i32 = 400;
/// The longest period of a ship that is sought. The limit grows to this as the soup gets older.
const LONGEST_SHIP_PERIOD: u32 = 1024;
/// A look that is not thorough tries changes as a ship only if they are at most this many cells
/// across.
const SMALL_SHIP: i32 = 12;
/// The generation at which the field gives a soup up. It is more than twice the life of any known
/// 16x16 soup in Life.
const LAST_GENERATION: u32 = 1 << 17;
/// The work, in squares stepped, after which a soup is first tested for growth. An ordinary soup in
/// Life takes a few hundred.
const FIRST_SUSPICION: usize = 1 << 14;
/// The work after which a soup is given up, for each image of a symmetric soup. The longest-lived
/// soups in Life take a quarter of it.
const MOST_WORK: usize = 1 << 20;
/// A soup has exploded when it has the first number of cells, plus the second for each image. The
/// largest soups that settle in Life have about 4,000 cells for each image.
const EXPLODED_CELLS: (u32, u32) = (12_000, 4_000);
/// With this many blocks changing, the population is counted at every look.
const BUSY_BLOCKS: usize = 48;
/// Activity this far from the centre is tried alone, in case it is a puffer or a replicator.
const FAR: i32 = 512;
/// The radius of the cells cut out round the outermost activity, to be run alone.
const HEAD_RADIUS: i32 = 96;
/// When something is cut out of the field, cells this far apart are kept together: the first
/// distance for a gun, and the second for a replicator.
const ASH_GAP: i64 = 2;
const REPLICATOR_GAP: i64 = 6;
/// A field that repeats and still sends out ships is taken for a gun from this generation on.
const GUN_AGE: u32 = 4096;

pub(super) enum Ending {
    /// The soup had settled by generation `by`. The field holds a trace of one period, and the
    /// fleet has left.
    Settled {
        by: u32,
        period: u32,
    },
    /// The soup grows, in the way that has this name on Catagolue.
    Grows(String),
    /// The field was too small or the time too short. The soup gets this name if the analysis does
    /// not see it settle either.
    Unclear(&'static str),
    Cancelled,
}

pub(super) struct SoupRunner {
    field: Field,
    /// A second field, on which some cells are run alone.
    trial_field: Field,
    fleet: Fleet,
    recogniser: ShipRecogniser,
    images: u32,
    generation: u32,
    work: usize,
    /// The changes at the last look.
    changes: Vec<Change>,
    /// The generation of each look and the size of the fleet then, keyed by the hash of the look's
    /// changes.
    seen: FxHashMap<u64, (u32, usize)>,
    /// The generation and the population at each look that counted the cells.
    samples: Vec<(u32, u32)>,
    remembered: Vec<u64>,
}

impl SoupRunner {
    pub(super) fn new(rule: &Rule, images: u32, options: &Options) -> Self {
        Self {
            field: Field::new(rule, options),
            trial_field: Field::new(rule, options),
            fleet: Fleet::default(),
            recogniser: ShipRecogniser::default(),
            images,
            generation: 0,
            work: 0,
            changes: Vec::new(),
            seen: FxHashMap::default(),
            samples: Vec::new(),
            remembered: Vec::new(),
        }
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &Ship> {
        self.fleet.ships()
    }

    /// Returns the population of the field, plus that of each ship as it was when lifted.
    pub(super) fn population(&self) -> u64 {
        let flying: usize = self.ships().map(|ship| ship.at(0).0.len()).sum();
        u64::from(self.field.population()) + flying as u64
    }

    /// Visits the cells of each cluster of a field that has settled.
    pub(super) fn for_each_cluster(&mut self, visit: impl FnMut(&[Place])) {
        self.field.for_each_cluster(visit);
    }

    fn load(&mut self, soup: &[Place]) {
        self.field.load(soup);
        self.fleet.clear();
        self.seen.clear();
        self.samples.clear();
        self.generation = 0;
        self.work = 0;
    }

    pub(super) fn follow(&mut self, soup: &[Place], control: &Control) -> Ending {
        self.load(soup);
        match self.follow_within_field(control) {
            Ok(ending) => ending,
            Err(OutOfRoom) => {
                self.field.list_changes(&mut self.changes);
                let trial = self.try_head();
                let name = self.fitted_name();
                match trial {
                    Growth::Named(name) => Ending::Grows(name),
                    Growth::Rising if name != growth::PATHOLOGICAL => {
                        Ending::Grows(name.to_owned())
                    }
                    _ if name == growth::PATHOLOGICAL => Ending::Unclear(name),
                    Growth::Rising | Growth::NotGrowing => match self.try_source() {
                        Growth::Named(name) => Ending::Grows(name),
                        Growth::Rising | Growth::NotGrowing => Ending::Unclear(name),
                    },
                }
            }
        }
    }

    fn follow_within_field(&mut self, control: &Control) -> Result<Ending, OutOfRoom> {
        let mut next_suspicion = FIRST_SUSPICION;
        let mut next_spread = THOROUGH_SPREAD;
        let mut looks = 0;
        while self.generation < LAST_GENERATION {
            for _ in 0..LOOK_INTERVAL / Field::STEP {
                self.step(Field::STEP)?;
                if self.field.is_asleep()
                    && let Some(ending) = self.see_ships_off()?
                {
                    return Ok(ending);
                }
            }
            if control.is_cancelled() {
                return Ok(Ending::Cancelled);
            }
            looks += 1;
            let is_suspect = self.work >= next_suspicion;
            let spread = self.field.bounds().longer_side();
            let is_thorough = looks % THOROUGH_LOOKS == 0 || is_suspect || spread >= next_spread;
            let hash = self.field.list_changes(&mut self.changes);
            if (is_thorough || self.changes.len() >= BUSY_BLOCKS) && self.is_beyond_hope() {
                self.lift_all_ships();
                return Ok(Ending::Grows(self.name_of_explosion()));
            }
            if is_thorough {
                next_spread = next_spread.max(spread + THOROUGH_SPREAD / 2);
                self.lift_all_ships();
            } else {
                self.lift_plain_ships();
            }
            if is_suspect {
                next_suspicion = 2 * self.work;
                if let Growth::Named(name) = self.try_head() {
                    return Ok(Ending::Grows(name));
                }
            }
            if let Some(ending) = self.check_for_repeat(hash)? {
                return Ok(ending);
            }
        }
        Ok(Ending::Unclear(self.fitted_name()))
    }

    #[inline]
    fn step(&mut self, generations: u32) -> Result<(), OutOfRoom> {
        /// Tending this many ships costs about as much as stepping a square.
        const SHIPS_A_SQUARE: usize = 16;
        self.fleet.tend(&mut self.field, self.generation)?;
        self.work += self.field.step(generations)? + self.fleet.len() / SHIPS_A_SQUARE;
        self.generation += generations;
        Ok(())
    }

    /// While the field sleeps, flies the ships on until they have left or one lands.
    fn see_ships_off(&mut self) -> Result<Option<Ending>, OutOfRoom> {
        let by = self.generation - Field::STEP;
        while self.field.is_asleep() && self.generation < LAST_GENERATION {
            if self.fleet.has_left(&self.field, self.generation) {
                let period = self.trace(Field::STEP)?;
                return Ok(period.map(|period| Ending::Settled { by, period }));
            }
            self.generation = self.fleet.due().clamp(self.generation, LAST_GENERATION);
            self.fleet.tend(&mut self.field, self.generation)?;
        }
        Ok(None)
    }

    fn check_for_repeat(&mut self, hash: u64) -> Result<Option<Ending>, OutOfRoom> {
        let now = (self.generation, self.fleet.len());
        let (then, ships_then) = *self.seen.entry(hash).or_insert(now);
        if then == self.generation {
            return Ok(None);
        }
        if self.fleet.len() > ships_then {
            let is_gun = self.generation >= GUN_AGE.max(2 * then) && !self.fleet.expects_meeting();
            if is_gun {
                self.seen.clear();
                return Ok(self.name_of_gun().map(Ending::Grows));
            }
        } else if self.fleet.has_left(&self.field, self.generation) {
            self.seen.clear();
            let by = self.generation;
            // The period of the field's changes divides the time since the earlier look.
            let period = self.trace(self.generation - then)?;
            return Ok(period.map(|period| Ending::Settled { by, period }));
        }
        Ok(None)
    }

    /// Traces the field one generation at a time, and returns a period if it has settled. The
    /// changes repeat every `lap` generations, so the cells should after one lap or two.
    fn trace(&mut self, lap: u32) -> Result<Option<u32>, OutOfRoom> {
        let ships = self.fleet.len();
        self.field.remember(&mut self.remembered);
        self.field.begin_trace();
        for time in 1..=2 * lap {
            self.step(1)?;
            self.field.extend_trace();
            if (2 * lap).is_multiple_of(time)
                && time > 1
                && self.field.has_returned(&self.remembered)
                && self.fleet.len() == ships
                && self.fleet.has_left(&self.field, self.generation)
            {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// Lifts the ships of period up to four that have some rows of a strip to themselves.
    fn lift_plain_ships(&mut self) {
        let changes = std::mem::take(&mut self.changes);
        let are_joined = |upper: &Change, lower: &Change| {
            (upper.area.bottom..upper.area.bottom + 2).contains(&lower.area.top)
        };
        for patch in changes.chunk_by(are_joined) {
            let areas = patch.iter().map(|change| change.area);
            let area = areas.fold(patch[0].area, Area::union);
            if area.longer_side() <= SMALL_SHIP && self.field.gain_of(patch) == 0 {
                self.try_to_lift(area, Field::STEP);
            }
        }
        self.changes = changes;
    }

    fn lift_all_ships(&mut self) {
        let limit = (self.generation / 32).clamp(LOOK_INTERVAL, LONGEST_SHIP_PERIOD);
        let mut tried = Area::of_cell((0, 0));
        for index in 0..self.changes.len() {
            let area = self.changes[index].area;
            // A block may hold several things, and a ship that is leaving is at one end.
            for left in [area.left, area.right - 1] {
                let end = Area {
                    left,
                    right: left + 1,
                    ..area
                };
                if !tried.contains(end) {
                    tried = self.try_to_lift(end.grown(1), limit);
                }
            }
        }
    }

    /// Lifts the cells at `start` if they are a lone ship, and returns the area that was looked at.
    fn try_to_lift(&mut self, start: Area, limit: u32) -> Area {
        let area = match ShipRecogniser::isolate(&self.field, start) {
            Ok(area) => area,
            Err(searched) => return searched,
        };
        if Field::ROOM.contains(area)
            && let Some(ship) =
                self.recogniser
                    .ship(&self.field, area, limit, &mut self.trial_field)
        {
            (self.fleet).lift(&mut self.field, ship, area, self.generation);
        }
        area
    }

    /// Notes the population, and tells whether the soup is too large or too costly to go on with.
    fn is_beyond_hope(&mut self) -> bool {
        let population = self.field.population();
        self.samples.push((self.generation, population));
        population > EXPLODED_CELLS.0 + EXPLODED_CELLS.1 * self.images
            || self.work > MOST_WORK * self.images as usize
    }

    fn fitted_name(&self) -> &'static str {
        growth::fitted_name(&self.samples)
    }

    fn name_of_explosion(&mut self) -> String {
        match self.try_head() {
            Growth::Named(name) => name,
            // The soup has passed the limit so soon that there are not two counts to fit a power
            // to.
            _ if self.samples.len() < 2 => "zz_QUADRATIC".to_owned(),
            Growth::Rising | Growth::NotGrowing => self.fitted_name().to_owned(),
        }
    }

    /// Lists a place in each block that is active.
    fn active_places(&self) -> impl Iterator<Item = Place> {
        let changes = self.changes.iter();
        let remaining = changes.filter_map(|change| self.field.extent(change.area));
        remaining.map(|area| (area.left, area.top))
    }

    /// Tries the outermost activity alone, if it is far out.
    fn try_head(&mut self) -> Growth {
        match self.active_places().max_by_key(distance) {
            Some(head) if distance(&head) >= FAR => growth::try_alone(
                &self.cells_near(head, REPLICATOR_GAP),
                &mut self.trial_field,
            ),
            _ => Growth::NotGrowing,
        }
    }

    /// Tries the innermost activity alone, in case it is a gun whose ships fly too close to be
    /// lifted.
    fn try_source(&mut self) -> Growth {
        match self.active_places().min_by_key(distance) {
            Some(source) => {
                growth::try_alone(&self.cells_near(source, ASH_GAP), &mut self.trial_field)
            }
            None => Growth::NotGrowing,
        }
    }

    /// Names a gun from the cells round the last ship to leave, or else from the whole field.
    fn name_of_gun(&mut self) -> Option<String> {
        let near = self.cells_near(self.fleet.last_departure()?, ASH_GAP);
        let all = self.field.cells(Field::ROOM.grown(-HEAD_RADIUS));
        let name = |cells: Vec<Place>| match growth::try_alone(&cells, &mut self.trial_field) {
            Growth::Named(name) => Some(name),
            Growth::Rising | Growth::NotGrowing => None,
        };
        [near, all].into_iter().find_map(name)
    }

    /// Cuts out the cells near a place. Cells that are joined by steps of up to `gap` are kept
    /// together, as far as twice the radius.
    fn cells_near(&self, place: Place, gap: i64) -> Vec<Place> {
        let near = Area::of_cell(place).grown(HEAD_RADIUS);
        let mut found = clusters(&self.field.cells(near.grown(HEAD_RADIUS)), gap);
        found.retain(|cluster| {
            cluster
                .iter()
                .any(|cell| near.contains(Area::of_cell(*cell)))
        });
        found.concat()
    }
}

/// Returns the distance of a place from the middle of the field.
fn distance(&(x, y): &Place) -> i32 {
    (x - Field::CENTRE.0).abs().max((y - Field::CENTRE.1).abs())
}
