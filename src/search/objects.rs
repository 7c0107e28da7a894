//! Remembers, for one thread, the objects that each shape of cluster holds.

use rustc_hash::FxHashMap;

use super::haul::Species;
use crate::analysis::{Object, Orientations, Sorter};
use crate::engine::Place;
use crate::rule::Rule;

/// The most cells, over all phases of all clusters, that are remembered: about 10 MiB.
const MAX_REMEMBERED_CELLS: usize = 1 << 17;

/// A number that stands for a species until the cache is replaced.
#[derive(Clone, Copy)]
pub(super) struct SpeciesNumber(pub(super) usize);

pub(super) struct ObjectCache {
    sorter: Sorter,
    orientations: Orientations,
    by_shape: FxHashMap<Box<[Place]>, Box<[SpeciesNumber]>>,
    numbers: FxHashMap<Species, SpeciesNumber>,
    species: Vec<Species>,
    remembered_cells: usize,
}

impl ObjectCache {
    pub(super) fn new(rule: &Rule) -> Self {
        Self {
            sorter: Sorter::new(rule),
            orientations: Orientations::of(rule),
            by_shape: FxHashMap::default(),
            numbers: FxHashMap::default(),
            species: Vec::new(),
            remembered_cells: 0,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.remembered_cells > MAX_REMEMBERED_CELLS
    }

    pub(super) fn species(&self, number: SpeciesNumber) -> &Species {
        &self.species[number.0]
    }

    pub(super) fn number(&mut self, object: &Object) -> SpeciesNumber {
        let species = Species::of(object, &self.orientations);
        *self.numbers.entry(species).or_insert_with_key(|species| {
            self.species.push(species.clone());
            SpeciesNumber(self.species.len() - 1)
        })
    }

    /// Adds to `found` the objects of cells that return after `period`. It returns false if the
    /// cells are too many to sort into objects.
    pub(super) fn sort(
        &mut self,
        cells: &[Place],
        period: u32,
        found: &mut Vec<SpeciesNumber>,
    ) -> bool {
        if let Some(numbers) = self.by_shape.get(cells) {
            found.extend_from_slice(numbers);
            return true;
        }
        let Some(objects) = self.sorter.objects(cells, period.into()) else {
            return false;
        };
        let phases = objects.iter().map(|object| object.period).max();
        self.remembered_cells += cells.len() * phases.unwrap_or(1) as usize;
        let number = |object| self.number(object);
        let numbers: Box<[SpeciesNumber]> = objects.iter().map(number).collect();
        found.extend_from_slice(&numbers);
        self.by_shape.insert(cells.into(), numbers);
        true
    }
}
