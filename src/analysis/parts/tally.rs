//! Sorts parts into kinds of object, and counts them.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cycle::{Cycle, Part};
use super::object::Namer;
use super::orientation::Orientations;
use super::sparse::{Cell, Extent, to_pattern};
use crate::analysis::Object;
use crate::geometry::{Point, Rect};
use crate::rule::Rule;

/// All the objects of one kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// One object of this kind.
    pub object: Object,
    /// The box of each object in the census's snapshot.
    pub places: Vec<Rect>,
}

/// The kinds of object met so far under one rule. Each is named once.
pub(crate) struct ObjectKinds {
    namer: Namer,
    /// One object of each kind, with its canonical shape.
    objects: Vec<(Vec<Cell>, Object)>,
    by_shape: FxHashMap<Vec<Cell>, usize>,
    /// The kind of each cycle, by the cycle's address. Holding the `Arc` keeps that address from
    /// being reused.
    by_cycle: FxHashMap<usize, (Arc<Cycle>, usize)>,
}

impl ObjectKinds {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            namer: Namer::new(rule),
            objects: Vec::new(),
            by_shape: FxHashMap::default(),
            by_cycle: FxHashMap::default(),
        }
    }

    /// Returns the part's kind, as a number that is the same for every phase and orientation of an
    /// object.
    pub(crate) fn of(&mut self, part: &Part) -> usize {
        let (cycle, address) = (&part.cycle, Arc::as_ptr(&part.cycle).addr());
        if let Some((_, kind)) = self.by_cycle.get(&address) {
            return *kind;
        }
        let kind = *self
            .by_shape
            .entry(canonical_shape(cycle, &self.namer.orientations))
            .or_insert_with_key(|shape| {
                let codes = cycle
                    .phases
                    .iter()
                    .filter_map(|phase| self.namer.best_code(phase));
                let object = self.namer.object(
                    to_pattern(cycle.phases[0].iter().copied(), &Point::default()),
                    cycle.period(),
                    cycle.displacement,
                    codes.min(),
                );
                self.objects.push((shape.clone(), object));
                self.objects.len() - 1
            });
        self.by_cycle.insert(address, (cycle.clone(), kind));
        kind
    }

    /// Returns the part as a named object, at its own place and with its own heading.
    pub(crate) fn object(&mut self, part: &Part, origin: &Point) -> Object {
        let kind = self.of(part);
        Object {
            displacement: part.cycle.displacement,
            pattern: to_pattern(part.at(0), origin),
            ..self.objects[kind].1.clone()
        }
    }

    /// Counts the parts by kind, with their places at `time`. The commonest kinds come first, and
    /// among those the smallest.
    pub(crate) fn tallies(&mut self, parts: &[Part], time: i64, origin: &Point) -> Vec<Tally> {
        let mut places: FxHashMap<usize, Vec<Extent>> = FxHashMap::default();
        for part in parts {
            let of_its_kind = places.entry(self.of(part)).or_default();
            of_its_kind.extend(Extent::of(part.at(time)));
        }
        let mut kinds: Vec<(usize, Vec<Extent>)> = places.into_iter().collect();
        kinds.sort_by_key(|(kind, places)| {
            let shape = &self.objects[*kind].0;
            (Reverse(places.len()), shape.len(), shape)
        });
        let tally = |(kind, mut places): (usize, Vec<Extent>)| {
            places.sort_by_key(|place| (place.first.1, place.first.0));
            Tally {
                object: self.objects[kind].1.clone(),
                places: places.iter().map(|place| place.to_rect(origin)).collect(),
            }
        };
        kinds.into_iter().map(tally).collect()
    }
}

/// Returns one shape that stands for all phases and orientations. It is the first in sort order
/// among those with the fewest cells.
fn canonical_shape(cycle: &Cycle, orientations: &Orientations) -> Vec<Cell> {
    let fewest = cycle.phases.iter().map(Vec::len).min();
    let smallest = cycle
        .phases
        .iter()
        .filter(|phase| Some(phase.len()) == fewest);
    smallest
        .flat_map(|phase| orientations.iter().map(|turn| turn.shape_of(phase)))
        .min()
        .unwrap_or_default()
}

/// Adds an object that is not a `Part` to the tally of its kind, or starts a new tally for it.
pub(crate) fn add(tallies: &mut Vec<Tally>, object: Object, place: Rect) {
    let is_spelled_out = (object.apgcode.as_ref()).is_some_and(|code| code.starts_with('x'));
    let is_alike = |tally: &&mut Tally| {
        tally.object.period == object.period
            && tally.object.apgcode == object.apgcode
            && tally.object.needs_board == object.needs_board
            && (is_spelled_out || tally.object.pattern.is_congruent_to(&object.pattern))
    };
    match tallies.iter_mut().find(is_alike) {
        Some(tally) => tally.places.push(place),
        None => tallies.push(Tally {
            object,
            places: vec![place],
        }),
    }
}
