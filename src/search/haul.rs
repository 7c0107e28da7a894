//! Holds what a search has found. Hauls add up to the same in any order, so threads and machines
//! can share a search in any way.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use super::coverage::Coverage;
use super::soup::SoupSymmetry;
use crate::analysis::{Object, Orientations, Sorter};
use crate::format::Seed;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// How many soups are kept for each find, and for each record.
pub(super) const KEPT_SOUPS: usize = 10;
/// How many unsettled soups are listed. All are counted in [`Haul::growth`].
const LISTED_UNSETTLED: usize = 100_000;
/// A rule is called explosive if one soup in this many grows in no regular way.
const EXPLOSIVE_ONE_IN: u64 = 10;
/// The fewest such soups that say something about the rule.
const FEWEST_EXPLOSIONS: u64 = 5;

/// The text that a soup is made from. The IDs of one root sort by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoupId(pub String);

impl Ord for SoupId {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0.len(), &self.0).cmp(&(other.0.len(), &other.0))
    }
}

impl PartialOrd for SoupId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How often something was seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sightings {
    /// The number of times, in which each of several in one soup counts.
    pub count: u64,
    /// The first ten soups that had it.
    pub soups: Vec<SoupId>,
}

impl Sightings {
    /// Lists the entries of one of a haul's maps, commonest first.
    pub fn commonest_first<K>(map: &BTreeMap<K, Self>) -> Vec<(&K, &Self)> {
        let mut entries: Vec<_> = map.iter().collect();
        entries.sort_by_key(|(_, sightings)| Reverse(sightings.count));
        entries
    }

    pub(super) fn add_one(&mut self, soup: &str) {
        self.count += 1;
        if self.soups.len() < KEPT_SOUPS && self.soups.last().is_none_or(|last| last.0 != soup) {
            self.soups.push(SoupId(soup.to_owned()));
        }
    }

    fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.soups.extend(other.soups);
        self.soups.sort();
        self.soups.dedup();
        self.soups.truncate(KEPT_SOUPS);
    }
}

/// A kind of still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Species {
    /// Catagolue's name for the object.
    pub apgcode: String,
    /// The generations until the object returns.
    pub period: u64,
    /// How far the object moves in a period along the two axes, the greater first.
    pub shift: (u32, u32),
}

impl Species {
    pub(super) fn of(object: &Object, orientations: &Orientations) -> Self {
        let (far, near) = orientations.least_shift(object.displacement);
        Self {
            apgcode: object.apgcode.clone().unwrap_or_default(),
            period: object.period,
            shift: (far as u32, near as u32),
        }
    }

    /// Says whether the object moves.
    pub fn is_ship(&self) -> bool {
        self.shift != (0, 0)
    }

    /// Returns the same word as [`Object::kind`].
    pub fn kind(&self) -> &'static str {
        self.without_cells().kind()
    }

    /// Returns the same text as [`Object::describe`].
    pub fn describe(&self) -> String {
        self.without_cells().describe()
    }

    /// Returns the population of a still life, which its apgcode states, and `None` for any other
    /// object.
    pub fn population(&self) -> Option<u64> {
        let (prefix, _) = self.apgcode.split_once('_')?;
        prefix.strip_prefix("xs")?.parse().ok()
    }

    /// Returns the population of the phase that the apgcode spells. Returns `None` if the object is
    /// too large for its apgcode to hold the cells.
    pub fn cells(&self) -> Option<u64> {
        let (_, code) = self.apgcode.strip_prefix('x')?.split_once('_')?;
        let (mut symbols, mut cells) = (code.chars(), 0);
        while let Some(symbol) = symbols.next() {
            // A digit in base 32 is a column of five cells, and what follows `y` counts blanks.
            cells += symbol.to_digit(32).map_or(0, u32::count_ones);
            if symbol == 'y' {
                symbols.next();
            }
        }
        Some(cells.into())
    }

    /// Returns one phase of the object, unless it is too large for its apgcode to hold the cells.
    pub fn pattern(&self) -> Option<Pattern> {
        let reading = Seed::read(self.apgcode.as_bytes()).ok()?;
        Some(reading.seed.snapshot.pattern().clone())
    }

    fn without_cells(&self) -> Object {
        Object::without_cells(self.period, (self.shift.0.into(), self.shift.1.into()))
    }
}

/// A soup, and a generation by which it had settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Lifespan {
    /// The soup's ID.
    pub soup: SoupId,
    /// A generation by which the soup had settled, which is usually within a few of the first such
    /// generation.
    pub settled_by: u64,
}

/// The ten soups that took longest to settle, longest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Records(pub Vec<Lifespan>);

impl Records {
    pub(super) fn offer(&mut self, soup: &str, settled_by: u64) {
        let tenth = self.0.get(KEPT_SOUPS - 1);
        if tenth.is_none_or(|tenth| settled_by >= tenth.settled_by) {
            let soup = SoupId(soup.to_owned());
            self.add(Self(vec![Lifespan { soup, settled_by }]));
        }
    }

    fn add(&mut self, other: Self) {
        self.0.extend(other.0);
        (self.0).sort_by(|a, b| (b.settled_by, &a.soup).cmp(&(a.settled_by, &b.soup)));
        self.0.truncate(KEPT_SOUPS);
    }
}

/// Why two hauls cannot be added up.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MergeError {
    /// The hauls have different rules.
    #[error("its rule is {added}, not {own}")]
    Rules {
        /// The rule of the haul that was to be added.
        added: String,
        /// The rule of the haul that it was to be added to.
        own: String,
    },
    /// The hauls have different symmetries.
    #[error("its symmetry is {added}, not {own}")]
    Symmetries {
        /// The symmetry of the haul that was to be added.
        added: SoupSymmetry,
        /// The symmetry of the haul that it was to be added to.
        own: SoupSymmetry,
    },
    /// Both hauls have the soup with this ID.
    #[error("the hauls overlap, and the soup {0} would be counted twice")]
    Overlap(String),
}

/// All that some soups of one rule and symmetry gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Haul {
    /// The rule, in its usual notation.
    pub rule: String,
    /// The text of the rule's file, if the haul has to bring its rule with it.
    pub rule_file: Option<String>,
    /// The kind of soup.
    pub symmetry: SoupSymmetry,
    /// The soups that are counted.
    pub searched: Coverage,
    /// What the soups that settled left.
    pub objects: BTreeMap<Species, Sightings>,
    /// The earliest of the soups that did not settle, each with the name of its growth.
    pub unsettled: BTreeMap<SoupId, String>,
    /// The counts of all the soups that did not settle, by the name of their growth.
    pub growth: BTreeMap<String, Sightings>,
    /// The spaceships that were flying clear of unsettled soups when they were given up.
    pub escaped: BTreeMap<Species, Sightings>,
    /// Catagolue's tags for soups in Life, such as `methuselah_25k`.
    pub tags: BTreeMap<String, Sightings>,
    /// How many soups left nothing.
    pub vanished: u64,
    /// The longest-lived of all the soups that settled.
    pub longest_lived: Records,
    /// The longest-lived of the soups that left nothing.
    pub longest_vanishing: Records,
}

impl Haul {
    /// Makes a haul of no soups.
    pub fn new(rule: String, symmetry: SoupSymmetry) -> Self {
        Self {
            rule,
            rule_file: None,
            symmetry,
            searched: Coverage::default(),
            objects: BTreeMap::new(),
            unsettled: BTreeMap::new(),
            growth: BTreeMap::new(),
            escaped: BTreeMap::new(),
            tags: BTreeMap::new(),
            vanished: 0,
            longest_lived: Records::default(),
            longest_vanishing: Records::default(),
        }
    }

    /// Adds another haul to this one.
    ///
    /// # Errors
    /// It fails if the rule or the symmetry differs, or a soup is in both. Nothing is then added.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        if other.rule != self.rule {
            return Err(MergeError::Rules {
                added: other.rule,
                own: self.rule.clone(),
            });
        }
        if other.symmetry != self.symmetry {
            return Err(MergeError::Symmetries {
                added: other.symmetry,
                own: self.symmetry,
            });
        }
        if let Some(soup) = self.searched.shared_soup(&other.searched) {
            return Err(MergeError::Overlap(soup));
        }
        for (root, range) in other.searched.ranges() {
            self.searched.add(root, range);
        }
        self.rule_file = self.rule_file.take().or(other.rule_file);
        add_all(&mut self.objects, other.objects);
        add_all(&mut self.growth, other.growth);
        add_all(&mut self.escaped, other.escaped);
        add_all(&mut self.tags, other.tags);
        self.unsettled.extend(other.unsettled);
        while self.unsettled.len() > LISTED_UNSETTLED {
            self.unsettled.pop_last();
        }
        self.vanished = self.vanished.saturating_add(other.vanished);
        self.longest_lived.add(other.longest_lived);
        self.longest_vanishing.add(other.longest_vanishing);
        Ok(())
    }

    /// Gives every kind its canonical apgcode under the haul's rule, and adds up those that are
    /// then alike. A stored haul may list a hexagonal object once for each way that it was turned.
    pub fn merge_turned_kinds(&mut self, rule: &Rule) {
        // A rule that cannot be searched has no hauls, so this rule only shares its name with the
        // haul's.
        let Ok(search) = super::Search::new(rule, SoupSymmetry::C1, "") else {
            return;
        };
        let rule = search.block_rule();
        let orientations = Orientations::of(&rule);
        if !orientations.are_hexagonal() {
            return;
        }
        let mut sorter = Sorter::new(&rule);
        for finds in [&mut self.objects, &mut self.escaped] {
            for (species, sightings) in std::mem::take(finds) {
                let cells = species.pattern();
                let object = cells.and_then(|cells| sorter.object(&cells, species.period));
                let object = object.filter(|object| object.period == species.period);
                let species = object.map_or(species, |object| Species::of(&object, &orientations));
                finds.entry(species).or_default().add(sightings);
            }
        }
    }

    /// Returns how many soups grew in no regular way, if so many did that the rule is explosive.
    pub fn explosions(&self) -> Option<u64> {
        let irregular = (self.growth.iter()).filter(|(name, _)| name.starts_with("zz_"));
        let counts = irregular.map(|(_, sightings)| sightings.count);
        let count = counts.fold(0, u64::saturating_add);
        (count >= FEWEST_EXPLOSIONS.max(self.searched.soups() / EXPLOSIVE_ONE_IN)).then_some(count)
    }
}

fn add_all<K: Ord>(own: &mut BTreeMap<K, Sightings>, other: BTreeMap<K, Sightings>) {
    for (key, sightings) in other {
        own.entry(key).or_default().add(sightings);
    }
}
