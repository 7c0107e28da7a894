//! Holds each engine and fast path, forced and forbidden, against the reference.

use proptest::prelude::*;

use super::dense::finite_board;
use super::families::{ranged_rule, rule_of_range_1, soups_of_states};
use super::*;
use crate::engine::FastPath;
use crate::engine::kernel::Kernel;

/// Runs the steps under the overrides, checks the cells, and returns the engine that ran last.
fn check(words: &str, start: &Snapshot, steps: &[u32], expected: &Snapshot) -> EngineName {
    let mut universe = Universe::with_options(start.clone(), overridden(words, 1));
    for &step in steps {
        universe.advance(&step.into(), &Control::new()).unwrap();
        universe.snapshot();
    }
    assert_eq!(universe.snapshot(), *expected, "{words}");
    universe.engine_name().unwrap()
}

fn check_forced(words: &[&str], start: &Snapshot, steps: &[u32]) {
    let expected = reference(start, steps.iter().sum());
    for word in words {
        let (engine, _) = EngineName::ALL
            .into_iter()
            .find(|(_, name)| name == word)
            .unwrap();
        assert_eq!(check(word, start, steps, &expected), engine);
    }
}

fn check_fast_paths(engine: &str, start: &Snapshot, steps: &[u32]) {
    let expected = reference(start, steps.iter().sum());
    for (_, path) in FastPath::ALL {
        check(&format!("{engine},{path}"), start, steps, &expected);
        check(&format!("{engine},no-{path}"), start, steps, &expected);
    }
}

fn in_all_states(rule: Rule, seed: u64) -> Snapshot {
    let highest = (rule.states() - 1) as u8;
    soups_of_states(rule, highest, seed)
}

fn steps() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(1..20u32, 1..3)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_engine_for_the_plane_matches_the_reference(rule in any_rule(), seed: u64, steps in steps()) {
        check_forced(&["tiles", "dense", "hashlife"], &soups_in_corners(&rule, seed), &steps);
    }

    #[test]
    fn each_engine_for_boards_matches_the_reference(
        rule in any_rule(), board in finite_board(1..70), seed: u64, steps in steps(),
    ) {
        check_forced(&["tiles", "dense"], &soups_in_corners(&format!("{rule}{board}"), seed), &steps);
    }

    #[test]
    fn streams_match_the_reference(
        rule in two_state_rule().prop_filter("B0", |rule| !rule.parse::<Rule>().unwrap().alternates()),
        seed: u64, steps in steps(),
    ) {
        let soups = soups_in_corners(&rule, seed);
        let aimed = glider().pattern().translated(&Point::new(-80, 35));
        check_forced(&["streams"], &soups.with_pattern(soups.pattern().union(&aimed)), &steps);
    }

    #[test]
    fn every_fast_path_matches_the_reference_with_two_states(rule in two_state_rule(), seed: u64, steps in steps()) {
        check_fast_paths("tiles", &soups_in_corners(&rule, seed), &steps);
    }

    #[test]
    fn every_fast_path_matches_the_reference_with_more_states(rule in rule_of_range_1(), seed: u64, step in 1..9u32) {
        check_fast_paths("tiles", &in_all_states(rule, seed), &[step]);
    }

    #[test]
    fn the_ranged_engine_matches_the_reference_on_bits_and_on_bytes(rule in ranged_rule(), seed: u64) {
        let start = in_all_states(rule.parse().unwrap(), seed);
        let expected = reference(&start, 1);
        for words in ["ranged,ranged-bits", "ranged,no-ranged-bits"] {
            prop_assert_eq!(check(words, &start, &[1], &expected), EngineName::Ranged);
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    /// These runs are long enough for a soup to send out gliders.
    #[test]
    fn a_forbidden_engine_never_runs_and_the_others_match_the_reference(seed: u64) {
        let start = soup("B3/S23", Point::default(), 24, seed);
        let expected = reference(&start, 400);
        for (engine, word) in EngineName::ALL {
            prop_assert_ne!(check(&format!("no-{word},lifted-ships"), &start, &[101, 299], &expected), engine);
        }
    }
}

#[test]
fn an_empty_pattern_runs_on_every_engine_for_life() {
    check_forced(
        &["tiles", "dense", "streams", "hashlife"],
        &Snapshot::default(),
        &[40],
    );
}

#[test]
fn a_run_that_no_allowed_engine_can_do_fails_and_loses_nothing() {
    for (words, rule) in [
        ("hashlife", "B3/S23:T30,30"),
        ("streams", "23/3/4"),
        ("dense", "LifeHistory"),
        ("ranged", "B3/S23"),
        ("no-ranged", "R2,C0,S3,B5"),
    ] {
        let start = glider().with_rule(rule.parse().unwrap());
        let mut universe = Universe::with_options(start.clone(), overridden(words, 1));
        assert_eq!(
            universe.advance(&9.into(), &Control::new()),
            Err(RunError::NoEngine),
            "{words}"
        );
        assert_eq!(universe.snapshot(), start);
    }
}

#[test]
fn forbidding_a_fast_path_of_the_kernel_changes_how_the_rule_is_compiled() {
    let cost = |rule: &str, words: &str| {
        let options = overridden(words, 1);
        Kernel::new(
            &rule.parse().unwrap(),
            options.instructions,
            options.overrides,
        )
        .cost()
    };
    assert!(cost("Life", "") < cost("Life", "no-life-circuit"));
    assert!(cost("345/2/4", "") < cost("345/2/4", "no-bit-planes"));
    assert_eq!(overridden("no-vectors", 1).instructions.lanes(), 2);
    assert!(overridden("no-avx512", 1).instructions.lanes() < 8);
}

#[test]
fn on_a_counted_clock_the_engines_take_the_same_turns_in_every_run() {
    let turns = || {
        let mut universe =
            Universe::with_options(soup("B3/S23", Point::default(), 400, 1), options(None, 1));
        let turn = |_| {
            universe.advance(&512.into(), &Control::new()).unwrap();
            universe.engine_name().unwrap()
        };
        (0..2000).map(turn).collect::<Vec<_>>()
    };
    let first = turns();
    assert!(first.contains(&EngineName::Tiles) && first.contains(&EngineName::HashLife));
    assert_eq!(turns(), first);
}

#[test]
fn an_unknown_word_is_named_with_the_choices() {
    let error = "tiles,no-ships"
        .parse::<Overrides>()
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("\"no-ships\"") && error.contains("lifted-ships"),
        "{error}"
    );
}
