//! Tests the quadtree against a plain map of cells.

use std::collections::BTreeMap;

use petri::{BigInt, Pattern, Point, Rect, Symmetry};
use proptest::prelude::*;

type Cells = BTreeMap<(i64, i64), u8>;

fn any_cells() -> impl Strategy<Value = Cells> {
    let at = || prop_oneof![-3..3i64, -70..70i64, -5000..5000i64];
    prop::collection::btree_map(
        (at(), at()),
        prop_oneof![3 => Just(1u8), 1 => 1..=255u8],
        0..60,
    )
}

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().map(|(&(x, y), &state)| (x, y, state)))
}

fn cells(pattern: &Pattern) -> Cells {
    pattern
        .cells(&Point::default())
        .unwrap()
        .into_iter()
        .map(|(x, y, state)| ((x, y), state))
        .collect()
}

fn kept(cells: &Cells, keep: impl Fn(&(i64, i64)) -> bool) -> Cells {
    cells
        .iter()
        .filter(|(place, _)| keep(place))
        .map(|(place, state)| (*place, *state))
        .collect()
}

proptest! {
    #![proptest_config(super::seeded(200))]

    #[test]
    fn queries(map in any_cells()) {
        let tree = pattern(&map);
        prop_assert_eq!(&cells(&tree), &map);
        prop_assert_eq!(tree.population(), map.len().into());
        let spots = map.keys().map(|&(x, y)| Rect::spanning(&Point::new(x, y), &Point::new(x, y)));
        prop_assert_eq!(tree.bounds(), spots.reduce(|a, b| a.union(&b)));
        for (&(x, y), &state) in &map {
            prop_assert_eq!(tree.state(&Point::new(x, y)), state);
            prop_assert_eq!(tree.row_population(&y.into()), kept(&map, |place| place.1 == y).len().into());
            prop_assert_eq!(tree.column_population(&x.into()), kept(&map, |place| place.0 == x).len().into());
        }
    }

    #[test]
    fn combinations(below in any_cells(), above in any_cells(), corners in [-80..80i64, -80..80, -80..80, -80..80]) {
        let (lower, upper) = (pattern(&below), pattern(&above));
        let (only_below, only_above) = (kept(&below, |place| !above.contains_key(place)), kept(&above, |place| !below.contains_key(place)));
        prop_assert_eq!(cells(&lower.union(&upper)), below.clone().into_iter().chain(above.clone()).collect());
        prop_assert_eq!(cells(&lower.within(&upper)), kept(&below, |place| above.contains_key(place)));
        prop_assert_eq!(lower.without(&upper), pattern(&only_below));
        prop_assert_eq!(cells(&lower.toggled(&upper)), only_below.into_iter().chain(only_above).collect());
        let rect = Rect::spanning(&Point::new(corners[0], corners[1]), &Point::new(corners[2], corners[3]));
        prop_assert_eq!(cells(&lower.cropped(&rect)), kept(&below, |&(x, y)| rect.contains(&Point::new(x, y))));
        prop_assert_eq!(Pattern::filled(&rect, 3).population(), rect.width() * rect.height());
    }

    #[test]
    fn moves_and_turns(map in any_cells(), dx in -300..300i64, dy in -300..300i64, bits in 0..1000u32) {
        let tree = pattern(&map);
        let far = Point::new(BigInt::from(dx) << bits, (BigInt::from(dy) << bits) + dx);
        prop_assert_eq!(tree.translated(&far).cells(&far), tree.cells(&Point::default()));
        prop_assert_eq!(tree.translated(&Point::new(dx, dy)), pattern(&map.iter().map(|(&(x, y), &state)| ((x + dx, y + dy), state)).collect()));
        for symmetry in Symmetry::ALL {
            let turned = tree.transformed(symmetry);
            prop_assert_eq!(turned.population(), tree.population());
            prop_assert!(turned.translated(&Point::new(dx, dy)).is_congruent_to(&tree));
            prop_assert!(map.iter().all(|(&(x, y), &state)| turned.state(&symmetry.apply(&Point::new(x, y))) == state));
        }
    }
}

#[test]
fn a_soup_has_its_density() {
    let square = Rect::sized(Point::new(-7, 3), 1000, 1000).unwrap();
    for percent in [0, 10, 50, 75, 100] {
        let population = i64::try_from(
            Pattern::random(&square, f64::from(percent) / 100.0, 9)
                .unwrap()
                .population(),
        )
        .unwrap();
        assert!(
            (population - i64::from(percent) * 10_000).abs() < 4000,
            "{population} at {percent}%"
        );
    }
}

/// SplitMix64's published first output for the seed 0 is e220a8397b1dcdaf.
#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let row = Pattern::random(&Rect::sized(Point::default(), 16, 1).unwrap(), 0.5, 0).unwrap();
    assert_eq!(super::picture(&row), "oooo.o.oo.oo..oo");
}

#[test]
fn shapes_of_equal_population_need_not_be_congruent() {
    let [boat, glider] = ["2o$obo$bo!", "bo$2bo$3o!"].map(super::snapshot);
    assert!(!boat.pattern().is_congruent_to(glider.pattern()));
}
