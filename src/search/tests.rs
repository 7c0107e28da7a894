//! Holds the search against the plain census, and against Catagolue's soups and names.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use super::runner::{Ending, SoupRunner};
use super::*;
use crate::{Analyst, Point, Seed, Snapshot};

fn search(rule: &str, symmetry: &str, root: &str) -> Search {
    Search::new(&rule.parse().unwrap(), symmetry.parse().unwrap(), root).unwrap()
}

fn haul(search: &Search, soups: Range<u64>, threads: usize) -> Haul {
    let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
    let mut haul = search.blank_haul();
    search.run(vec![soups], &options, &Control::new(), |part| {
        haul.merge(part).unwrap()
    });
    haul
}

fn counts(finds: &BTreeMap<Species, Sightings>) -> BTreeMap<String, u64> {
    let count = |(species, seen): (&Species, &Sightings)| (species.apgcode.clone(), seen.count);
    finds.iter().map(count).collect()
}

/// Checks that the search counts the same objects as the plain census does.
fn assert_agrees_with_census(rule: &str, symmetry: &str, soups: u64) {
    let search = search(rule, symmetry, "k_oracle");
    let haul = haul(&search, 0..soups, 2);
    assert!(haul.unsettled.len() as u64 <= soups / 10, "{rule}");
    let analyst = Analyst::unhurried(Options::default().threads(NonZeroUsize::MIN));
    let mut expected = BTreeMap::new();
    for id in (0..soups).map(|number| SoupId(format!("k_oracle{number}"))) {
        if haul.unsettled.contains_key(&id) {
            continue;
        }
        let soup = Snapshot::new(search.symmetry.soup(&id.0), search.rule.clone());
        for tally in analyst.census(&soup, &Control::new()).unwrap().tallies {
            *expected.entry(tally.object.apgcode.unwrap()).or_default() +=
                tally.places.len() as u64;
        }
    }
    assert!(!expected.is_empty(), "{rule} {symmetry}");
    assert_eq!(counts(&haul.objects), expected, "{rule} {symmetry}");
}

#[test]
fn life_has_the_plain_census() {
    assert_agrees_with_census("B3/S23", "C1", 200);
}

#[test]
fn every_symmetry_has_the_plain_census() {
    for symmetry in SoupSymmetry::ALL {
        assert_agrees_with_census("B3/S23", &symmetry.to_string(), 5);
    }
}

#[test]
fn other_rules_have_the_plain_census() {
    let rules = [
        "B36/S23",
        "B3678/S34678",
        "B368/S245",
        "B3/S2-i34q",
        "B2/S34H",
    ];
    for rule in rules {
        assert_agrees_with_census(rule, "C1", 40);
        assert_agrees_with_census(rule, "C2_4", 10);
    }
}

#[test]
#[ignore = "it takes a minute or two"]
fn many_soups_have_the_plain_census() {
    assert_agrees_with_census("B3/S23", "C1", 10_000);
    for rule in ["B3/S23", "B36/S23", "B368/S245", "B3/S2-i34q"] {
        assert_agrees_with_census(rule, "D4_+1", 1000);
    }
}

#[test]
fn a_soup_is_the_hash_of_its_id() {
    let cells = SoupSymmetry::C1.soup("k_petriGiven0");
    let cell = |x| {
        if cells.state(&Point::new(x, 0)) == 1 {
            'O'
        } else {
            '.'
        }
    };
    assert_eq!((0..16).map(cell).collect::<String>(), ".OOO..O..O.O....");
    let size = |id| {
        let bounds = "C2_2"
            .parse::<SoupSymmetry>()
            .unwrap()
            .soup(id)
            .bounds()
            .unwrap();
        (bounds.width(), bounds.height())
    };
    assert_eq!(size("k_0"), (31.into(), 32.into()));
    assert_eq!(size("l_0"), (32.into(), 31.into()));
}

#[test]
fn a_haul_is_the_same_however_the_work_is_shared() {
    let search = search("B36/S23", "C1", "k_shared");
    let whole = haul(&search, 0..600, 1);
    assert!(!whole.unsettled.is_empty() && whole.vanished > 0);
    assert_eq!(haul(&search, 0..600, 3), whole);
    let mut sum = haul(&search, 250..600, 1);
    sum.merge(haul(&search, 0..250, 2)).unwrap();
    assert_eq!(sum, whole);
    let overlap = MergeError::Overlap("k_shared599".to_owned());
    assert_eq!(sum.merge(haul(&search, 599..601, 1)), Err(overlap));
}

/// Describes how a pattern of Life ends: by its number of ships if it settles, or else by the name
/// of its growth.
fn ending(patterns: &[(&str, (i32, i32))]) -> String {
    let mut cells = Vec::new();
    for (rle, (dx, dy)) in patterns {
        let seed = Seed::read(format!("x = 0, y = 0\n{rle}").as_bytes())
            .unwrap()
            .seed;
        let pattern = seed.snapshot.pattern();
        let listed = pattern.cells(pattern.bounds().unwrap().top_left()).unwrap();
        cells.extend(
            listed
                .iter()
                .map(|&(x, y, _)| (x as i32 + dx, y as i32 + dy)),
        );
    }
    let mut run = SoupRunner::new(&Rule::life(), 1, &Options::default());
    match run.follow(&cells, &Control::new()) {
        Ending::Settled { .. } => {
            let pattern = cells.iter().map(|&(x, y)| (x.into(), y.into(), 1));
            let start = Snapshot::new(crate::Pattern::from_cells(pattern), Rule::life());
            let census = Analyst::default().census(&start, &Control::new()).unwrap();
            let is_still = |tally: &&crate::Tally| tally.object.displacement == (0, 0);
            let flying = census.tallies.iter().filter(|tally| !is_still(tally));
            let flying: usize = flying.map(|tally| tally.places.len()).sum();
            assert_eq!(run.ships().count(), flying);
            format!("{flying} ships")
        }
        Ending::Grows(name) => name,
        Ending::Unclear(_) => "unclear".to_owned(),
        Ending::Cancelled => unreachable!(),
    }
}

#[test]
fn a_lifted_ship_still_meets_what_is_in_its_way() {
    let (south_east, south_west) = ("bo$2bo$3o!", "bo$o$3o!");
    assert_eq!(
        ending(&[(south_east, (0, 0)), (south_west, (-99, 0))]),
        "2 ships"
    );
    for other in [(south_west, (900, 1)), ("2o$2o!", (400, 401))] {
        let alone = if other.0 == south_west {
            "2 ships"
        } else {
            "1 ships"
        };
        assert_ne!(ending(&[(south_east, (0, 0)), other]), alone);
    }
    // The two gliders would meet beyond the edge of the field.
    let far = [
        ("2o$2o!", (0, 0)),
        (south_east, (0, 3000)),
        (south_west, (900, 3001)),
    ];
    assert_eq!(ending(&far), "unclear");
}

#[test]
fn growth_has_catagolues_names() {
    let glider_producing = haul(&search("B3/S23", "C1", "k_petriGive0"), 15867..15868, 1);
    let names: Vec<&String> = glider_producing.unsettled.values().collect();
    assert_eq!(names, ["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"]);
    assert!(glider_producing.objects.is_empty());
    let block_laying = ending(&[("3obo$o$3b2o$b2obo$obobo!", (0, 0))]);
    assert_eq!(block_laying, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    assert!(ending(&[(gun, (0, 0))]).starts_with("yl30_1_5_"));
}

/// The lives and populations are as bgolly finds them.
#[test]
fn a_remarkable_soup_has_catagolues_tags() {
    let soups: [(&str, u64, &[&str]); 5] = [
        ("C1", 31_285_086, &["megasized_31h", "methuselah_25k"]),
        ("C1", 5_376_302, &["megasized_30h"]),
        ("C1", 17_855_125, &["messless_5h"]),
        ("D8_1", 386_540, &["messless_6h"]),
        ("C1", 0, &[]),
    ];
    for (symmetry, number, tags) in soups {
        let search = search("B3/S23", symmetry, "k_petri");
        let haul = haul(&search, number..number + 1, 1);
        assert_eq!(haul.tags.keys().collect::<Vec<_>>(), tags, "{number}");
    }
}

#[test]
fn an_explosive_rule_is_told_and_its_ships_are_collected() {
    let seeds = haul(&search("B2/S", "C1", "k_"), 0..20, 1);
    assert_eq!(seeds.explosions(), Some(20));
    assert!(seeds.objects.is_empty() && !seeds.escaped.is_empty());
    assert!(seeds.escaped.keys().all(Species::is_ship));
    assert_eq!(
        haul(&search("B3/S23", "C1", "k_"), 0..20, 1).explosions(),
        None
    );
}

#[test]
fn rules_that_cannot_be_searched_say_why() {
    let refusals = [
        ("23/3/4", SearchError::States),
        ("B0123478/S01234678", SearchError::B0),
        ("R5,C0,M1,S34..58,B34..45,NM", SearchError::Range),
        ("B3/S23:T20,20", SearchError::Board),
    ];
    for (rule, error) in refusals {
        assert_eq!(
            Search::new(&rule.parse().unwrap(), SoupSymmetry::C1, ""),
            Err(error)
        );
    }
}

#[test]
fn a_hexagonal_spaceship_is_one_kind_in_every_heading() {
    let orientations = Orientations::of(&"B2/S34H".parse().unwrap());
    let headings = [(2, 0), (2, 2), (0, -2), (-2, -2)];
    assert_eq!(headings.map(|it| orientations.least_shift(it)), [(2, 0); 4]);
}
