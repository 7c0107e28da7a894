//! Does one thread's part of a search, from a soup's number to its entries in a haul.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::time::Duration;

use num_traits::ToPrimitive;

use super::haul::{Haul, Sightings, SoupId};
use super::objects::{ObjectCache, SpeciesNumber};
use super::runner::{Ending, SoupRunner};
use super::soup::SoupSymmetry;
use crate::analysis::{Analyst, Census};
use crate::control::Control;
use crate::engine::{EngineKind, Options, Place, RunError};
use crate::pattern::Snapshot;
use crate::rule::Rule;

/// The analysis's allowance for a soup that the field could not decide, in counted work.
const UNCLEAR_ALLOWANCE: Duration = Duration::from_secs(2);
/// The analysis's allowance for finding the exact life of a soup that may have earned a tag.
const TAG_ALLOWANCE: Duration = Duration::from_secs(30);
/// Catagolue's thresholds for its tags.
const METHUSELAH_GENERATIONS: u64 = 25_000;
const MESSLESS_GENERATIONS: u64 = 500;
const MEGASIZED_CELLS: u64 = 3_000;
/// A settled soup in Life has more than one object for every 30 of its cells.
const MEGASIZED_OBJECTS: usize = 100;

/// The search was cancelled before the soup was done, and it is not counted.
pub(super) struct Cancelled;

pub(super) struct Worker {
    rule: Rule,
    root: String,
    options: Options,
    runner: SoupRunner,
    objects: ObjectCache,
    /// The soups since the last [`take_haul`](Self::take_haul), without their objects.
    haul: Haul,
    /// The objects of those soups, indexed by their numbers in the cache.
    sightings: Vec<Sightings>,
    /// The ID of the soup that is being searched. `cells` and `found` are its cells and its
    /// objects.
    id: String,
    cells: Vec<Place>,
    found: Vec<SpeciesNumber>,
}

impl Worker {
    pub(super) fn new(rule: &Rule, root: &str, blank: Haul, options: &Options) -> Self {
        let options = options.clone().threads(NonZeroUsize::MIN);
        Self {
            rule: rule.clone(),
            root: root.to_owned(),
            runner: SoupRunner::new(rule, blank.symmetry.images(), &options),
            // A universe that chose its own engine would go by the clock, and hauls could then
            // differ between runs.
            options: options.engine(Some(EngineKind::Tiles)),
            objects: ObjectCache::new(rule),
            haul: blank,
            sightings: Vec::new(),
            id: String::new(),
            cells: Vec::new(),
            found: Vec::new(),
        }
    }

    fn symmetry(&self) -> SoupSymmetry {
        self.haul.symmetry
    }

    /// Says whether the haul should be taken, so that memory can be freed.
    pub(super) fn is_full(&self) -> bool {
        self.objects.is_full()
    }

    pub(super) fn take_haul(&mut self) -> Haul {
        let blank = Haul::new(self.haul.rule.clone(), self.symmetry());
        let mut haul = std::mem::replace(&mut self.haul, blank);
        for (number, sightings) in self.sightings.drain(..).enumerate() {
            if sightings.count > 0 {
                let species = self.objects.species(SpeciesNumber(number));
                haul.objects.insert(species.clone(), sightings);
            }
        }
        if self.objects.is_full() {
            self.objects = ObjectCache::new(&self.rule);
        }
        haul
    }

    /// Runs one soup and counts what it leaves. Soups must come in the order of their numbers.
    pub(super) fn search(&mut self, number: u64, control: &Control) -> Result<(), Cancelled> {
        self.id.clone_from(&self.root);
        write!(self.id, "{number}").expect("a string takes any text");
        self.symmetry().list(&self.id, &mut self.cells);
        self.found.clear();
        match self.runner.follow(&self.cells, control) {
            Ending::Settled { by, period } => {
                if self.sort_ash(period) && self.sort_ships() {
                    self.record_settled(by.into(), control)?;
                } else {
                    self.ask_analyst(super::growth::PATHOLOGICAL, control)?;
                }
            }
            Ending::Grows(name) => self.record_unsettled(name),
            Ending::Unclear(name) => self.ask_analyst(name, control)?,
            Ending::Cancelled => return Err(Cancelled),
        }
        self.haul.searched.add(&self.root, number..number + 1);
        Ok(())
    }

    fn sort_ash(&mut self, period: u32) -> bool {
        let mut is_sorted = true;
        self.runner.for_each_cluster(|cells| {
            is_sorted = is_sorted && self.objects.sort(cells, period, &mut self.found);
        });
        is_sorted
    }

    fn sort_ships(&mut self) -> bool {
        let mut ships = self.runner.ships();
        ships.all(|ship| (self.objects).sort(ship.at(0).0, ship.period(), &mut self.found))
    }

    /// Returns the plain census of the present soup, if the census sees it settle.
    fn census(&self, allowance: Duration, control: &Control) -> Result<Option<Census>, Cancelled> {
        let soup = Snapshot::new(self.symmetry().soup(&self.id), self.rule.clone());
        let analyst = Analyst::counting_work(self.options.clone(), allowance);
        match analyst.census(&soup, &control.for_part()) {
            Err(RunError::Cancelled) => Err(Cancelled),
            outcome => Ok(outcome.ok().filter(|census| census.settled_at.is_some())),
        }
    }

    fn ask_analyst(&mut self, name: &str, control: &Control) -> Result<(), Cancelled> {
        let Some(census) = self.census(UNCLEAR_ALLOWANCE, control)? else {
            self.record_unsettled(name.to_owned());
            return Ok(());
        };
        self.found.clear();
        for tally in &census.tallies {
            let number = self.objects.number(&tally.object);
            (self.found).extend(std::iter::repeat_n(number, tally.places.len()));
        }
        self.record_settled(lifespan(&census), control)
    }

    fn record_settled(&mut self, by: u64, control: &Control) -> Result<(), Cancelled> {
        for tag in self.tags(by, control)? {
            self.haul.tags.entry(tag).or_default().add_one(&self.id);
        }
        for &SpeciesNumber(number) in &self.found {
            if self.sightings.len() <= number {
                self.sightings.resize(number + 1, Sightings::default());
            }
            self.sightings[number].add_one(&self.id);
        }
        self.haul.longest_lived.offer(&self.id, by);
        if self.found.is_empty() {
            self.haul.vanished += 1;
            self.haul.longest_vanishing.offer(&self.id, by);
        }
        Ok(())
    }

    fn tags(&self, settled_by: u64, control: &Control) -> Result<Vec<String>, Cancelled> {
        let mut tags = Vec::new();
        let may_have_any = settled_by >= METHUSELAH_GENERATIONS
            || (self.found.is_empty() && settled_by >= MESSLESS_GENERATIONS)
            || (self.found.len() >= MEGASIZED_OBJECTS
                && self.runner.population() >= MEGASIZED_CELLS);
        if may_have_any
            && self.rule.is_life()
            && let Some(census) = self.census(TAG_ALLOWANCE, control)?
        {
            let life = lifespan(&census);
            let cells = census.snapshot.pattern().population().to_u64().unwrap_or(0);
            if life >= METHUSELAH_GENERATIONS {
                tags.push(format!("methuselah_{}k", life / 1000));
            }
            if cells == 0 && life >= MESSLESS_GENERATIONS {
                tags.push(format!("messless_{}h", life / 100));
            }
            if cells >= MEGASIZED_CELLS {
                tags.push(format!("megasized_{}h", cells / 100));
            }
        }
        Ok(tags)
    }

    fn record_unsettled(&mut self, name: String) {
        self.found.clear();
        self.sort_ships();
        for &number in &self.found {
            let species = self.objects.species(number).clone();
            let sightings = self.haul.escaped.entry(species).or_default();
            sightings.add_one(&self.id);
        }
        let sightings = self.haul.growth.entry(name.clone()).or_default();
        sightings.add_one(&self.id);
        self.haul.unsettled.insert(SoupId(self.id.clone()), name);
    }
}

fn lifespan(census: &Census) -> u64 {
    census.snapshot.generation().to_u64().unwrap_or(u64::MAX)
}
