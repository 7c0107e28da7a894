//! These tests hold the rules that are picked against the search and the engines.

use std::num::NonZeroUsize;
use std::time::Instant;

use super::*;
use crate::engine::Universe;
use crate::format::Seed;
use crate::search::{Search, SoupSymmetry};

const GLIDER: &str = "bo$2bo$3o!";

fn snapshot(rule: &str, cells: &str) -> Snapshot {
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
    Seed::read(text.as_bytes()).unwrap().seed.snapshot
}

fn pick(kind: RandomKind, present: &Snapshot, seed: u64) -> Result<Exploration, ExploreError> {
    let mut random = fastrand::Rng::with_seed(seed);
    Exploration::pick(
        kind,
        present,
        &mut || random.f64(),
        &Options::default(),
        &Control::new(),
    )
}

/// Returns how many soups a search takes to report a spaceship, if it does so within `soups`.
fn soups_until_a_spaceship(rule: &Rule, soups: u64) -> Option<u64> {
    let search = Search::new(rule, SoupSymmetry::C1, "k_test").unwrap();
    let (options, control) = (
        Options::default().threads(NonZeroUsize::MIN),
        Control::new(),
    );
    let (mut searched, mut found) = (0, None);
    search.run(
        std::iter::once(0..soups).collect(),
        &options,
        &control,
        |haul| {
            searched += haul.searched.soups();
            if haul
                .objects
                .keys()
                .chain(haul.escaped.keys())
                .any(|species| species.is_ship())
            {
                found.get_or_insert(searched);
                control.cancel();
            }
        },
    );
    found
}

#[test]
fn a_search_finds_a_spaceship_in_the_rules_that_are_picked() {
    let life = snapshot("B3/S23", GLIDER);
    for kind in [RandomKind::Alike, RandomKind::Isotropic, RandomKind::Near] {
        let picked = pick(kind, &life, 1).unwrap();
        assert_eq!(picked.promise, Promise::Spaceship, "{kind:?}");
        assert_eq!(picked.rule.counts().is_some(), kind == RandomKind::Alike);
        assert!(
            soups_until_a_spaceship(&picked.rule, 3000).is_some(),
            "{}",
            picked.rule
        );
    }
}

#[test]
fn rules_that_die_or_explode_at_once_are_told_from_lively_ones() {
    for (rule, promise) in [
        ("B3/S", Promise::Dies),
        ("B/S012345678", Promise::Dies),
        ("B2/S", Promise::Explodes),
        ("B3/S23", Promise::Lively),
    ] {
        assert_eq!(
            trial::first_moments(&rule.parse().unwrap()),
            promise,
            "{rule}"
        );
    }
}

#[test]
fn a_small_change_switches_one_to_three_transitions() {
    for (seed, rule) in (0..).zip(["B3/S23:T30,20", "B2o/S2m34H", "B2/S013V", "B026/S1"]) {
        let present = snapshot(rule, GLIDER);
        let picked = pick(RandomKind::Near, &present, seed).unwrap().rule;
        let [before, after] = [present.rule(), &picked].map(|rule| rule.transitions().unwrap());
        let switched = before.iter().zip(&after).filter(|(a, b)| a != b).count();
        assert!((1..=3).contains(&switched), "{rule} {picked}");
        assert_eq!(picked.board(), present.rule().board());
    }
    let refusal = pick(RandomKind::Near, &snapshot("WireWorld", "A!"), 0);
    assert_eq!(refusal.err(), Some(ExploreError::NotIsotropic));
}

#[test]
fn a_kept_pattern_runs_the_same_whatever_becomes_of_the_other_transitions() {
    let after = |start: Snapshot, generations: u64| {
        let mut universe = Universe::new(start);
        universe
            .advance(&generations.into(), &Control::new())
            .unwrap();
        universe.snapshot().pattern().clone()
    };
    for (rule, cells, repeats) in [
        ("B3/S23", GLIDER, true),
        ("B3/S23", "bo$2bo$3o7b2o$10b2o!", false),
        ("B3/S23:P12,12", GLIDER, true),
        ("B2o/S2m34H", "o$b2o$3bo$2bobo$3bo!", true),
        ("/2/3", "2A$2B!", true),
        ("B026/S1", "2o$o!", true),
    ] {
        let present = snapshot(rule, cells);
        let (needed, lasting) = needs::transitions(&present, &Control::new()).unwrap();
        assert_eq!(repeats, lasting == Lasting::ForEver, "{rule} {cells}");
        let mut other = present.rule().clone();
        for (transition, _) in present.rule().transitions().unwrap() {
            if !needed.contains(&transition) {
                other = other.toggled(transition).unwrap();
            }
        }
        for generations in [1, 2, 101] {
            let changed = after(present.with_rule(other.clone()), generations);
            assert_eq!(
                changed,
                after(present.clone(), generations),
                "{rule} {other}"
            );
        }
    }
    let marked = snapshot("LifeHistory", ".A$2.A$3A!");
    let picked = pick(RandomKind::Keeping, &marked, 2).unwrap();
    assert_ne!(&picked.rule, marked.rule());
    assert_eq!(after(marked.with_rule(picked.rule), 40), after(marked, 40));
}

#[test]
#[ignore = "it searches 200 rules, and prints the figures of docs/performance.md"]
fn most_random_rules_show_a_spaceship() {
    const RULES: u64 = 40;
    const SOUPS: u64 = 5000;
    for (kind, rule) in [
        (RandomKind::Alike, "B3/S23"),
        (RandomKind::Isotropic, "B3/S23"),
        (RandomKind::Near, "B3/S23"),
        (RandomKind::Keeping, "B3/S23"),
        (RandomKind::Isotropic, "B2/S34H"),
    ] {
        let (present, start) = (snapshot(rule, GLIDER), Instant::now());
        let rules: Vec<Rule> = (0..RULES)
            .map(|seed| pick(kind, &present, seed).unwrap().rule)
            .collect();
        let (picking, start) = (start.elapsed() / RULES as u32, Instant::now());
        let found = rules
            .iter()
            .filter_map(|rule| soups_until_a_spaceship(rule, SOUPS))
            .count();
        let (searching, kinds) = (
            start.elapsed() / RULES as u32,
            FxHashSet::from_iter(&rules).len(),
        );
        println!(
            "{kind:?} from {rule}: {found} of {RULES} within {SOUPS} soups, {kinds} different; \
             {picking:.2?} to pick and {searching:.2?} to search, on average"
        );
        assert!(found as u64 > RULES / 2);
    }
}
