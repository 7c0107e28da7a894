//! Holds the search's fixed array against the reference.

use super::{reference, soup};
use crate::engine::kernel::InstructionSet;
use crate::engine::{Field, Options};
use crate::{Pattern, Point};

fn pattern(field: &Field) -> Pattern {
    let cells = field.cells(Field::ROOM).into_iter();
    Pattern::from_cells(cells.map(|(x, y)| (x.into(), y.into(), 1)))
}

#[test]
fn a_field_follows_the_reference_across_strips_and_through_edits() {
    let rules = ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H"];
    for (rule, seed) in rules.into_iter().zip(0..) {
        // The soup lies across the join of two strips, and of two words of flags.
        let corner = Point::new(Field::CENTRE.0 + 18, Field::CENTRE.1 - 266);
        let start = soup(rule, corner, 20, seed);
        let cells = start.pattern().cells(&Point::default()).unwrap();
        let cells: Vec<_> = cells
            .iter()
            .map(|&(x, y, _)| (x as i32, y as i32))
            .collect();
        let strides = [4, 4, 4, 1, 1, 1, 4, 4, 4, 4, 2, 4];
        let (mut expected, mut now) = (Vec::new(), start.clone());
        for (at, stride) in strides.into_iter().enumerate() {
            if at == 8 {
                now = now.with_pattern(now.pattern().union(start.pattern()));
            }
            let next = reference(&now, stride);
            let gain = next.pattern().population() - now.pattern().population();
            expected.push((next.pattern().clone(), gain));
            now = next;
        }
        for instructions in InstructionSet::testable() {
            let options = Options {
                instructions,
                ..Options::default()
            };
            let mut field = Field::new(start.rule(), &options);
            for (at, stride) in strides.into_iter().enumerate() {
                if at % 8 == 0 {
                    field.add(&cells, (0, 0)).unwrap();
                }
                field.step(stride).unwrap();
                let found = (pattern(&field), field.gain().into());
                assert_eq!(found, expected[at], "{rule}, step {at}, {instructions:?}");
            }
        }
    }
}

#[test]
fn ash_sleeps_and_a_glider_stops_at_the_edge() {
    let mut field = Field::new(&Default::default(), &Options::default());
    field.load(&[(0, 0), (1, 0), (2, 0)]);
    field.step(4).unwrap();
    assert!(field.is_asleep() && field.step(4).unwrap() == 0);
    field.load(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let steps = (0..10_000).take_while(|_| field.step(4).is_ok()).count();
    assert!((1500..1800).contains(&steps), "{steps}");
    assert_eq!(field.population(), 5);
}
