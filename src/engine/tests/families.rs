//! Tests the rules with more states or a longer reach, on each engine that runs them.

use proptest::prelude::*;

use super::*;
use crate::rule::{RuleFile, RuleSet};

/// Makes the soups of `soups_in_corners`, with their cells in states up to `highest`.
pub(super) fn soups_of_states(rule: Rule, highest: u8, seed: u64) -> Snapshot {
    let mut random = fastrand::Rng::with_seed(seed);
    let board = rule.board().map(|board| format!(":{board}"));
    let soups = soups_in_corners(&format!("Life{}", board.unwrap_or_default()), seed);
    let cells = soups.pattern().cells(&Point::default()).unwrap();
    let cells = cells.into_iter().map(|(x, y, _)| {
        let state = random.u8(1..=highest);
        (x, y, if random.bool() { 1 } else { state })
    });
    Snapshot::new(Pattern::from_cells(cells), rule).with_generation(soups.generation().clone())
}

/// Makes a table of random lines, in which the highest states are as busy as the lowest.
fn random_table(seed: u64) -> Rule {
    let mut random = fastrand::Rng::with_seed(seed);
    let states = random.choice([2, 3, 5, 17, 256]).unwrap();
    let (neighbourhood, inputs, symmetry) = random
        .choice([
            ("vonNeumann", 5, "rotate4"),
            ("Moore", 9, "none"),
            ("Moore", 9, "permute"),
            ("hexagonal", 7, "rotate3"),
            ("oneDimensional", 3, "none"),
        ])
        .unwrap();
    let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
    let mut text = format!(
        "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\nvar live={{{}}}\n",
        all[1..].join(",")
    );
    for at in 0..inputs {
        text += &format!("var any{at}={{0,live}}\n");
    }
    for _ in 0..12 {
        let mut entries: Vec<String> = (0..inputs).map(|at| format!("any{at}")).collect();
        entries[random.usize(..inputs)] = random.u8(0..2).to_string();
        entries[random.usize(..inputs)] = "live".to_owned();
        let outputs = ["live", "0", &all[states - 1], &all[random.usize(..states)]];
        text += &format!(
            "{},{}\n",
            entries.join(","),
            random.choice(outputs).unwrap()
        );
    }
    RuleFile::from_text(&text).unwrap().rule().unwrap()
}

pub(super) fn rule_of_range_1() -> impl Strategy<Value = Rule> {
    let named = prop_oneof![
        3 => "(Life|B[1-8]{1,3}/S[0-8]{0,4}|B[12]/S[0-4]{0,3}[HV]|B0[1-7]{0,4}/S[0-7]{0,4}8)(History|Super|Investigator)",
        1 => "JvN29|Nobili32|Hutton32|WireWorld|Langtons-Ant",
        1 => "W(22|30|90|110|254)",
        1 => "([0-8]{0,4}/[1-8]{1,3}/(3|4|10|256)|2-a3/2[cek]3/4|1/2/5[HV])",
    ];
    prop_oneof![
        2 => named.prop_map(|name| name.parse().unwrap()),
        1 => any::<u64>().prop_map(random_table),
    ]
}

/// Makes a rule whose spans are shares of its neighbourhood's size, so that something happens under
/// it.
pub(super) fn ranged_rule() -> impl Strategy<Value = String> {
    let shapes = prop_oneof![
        4 => (1..5u32, "[MNC2BD+X*#HA3LG]"),
        2 => (1..5u32, "M"),
        1 => (Just(9), "[MNCHB]"),
        1 => (Just(2), "@[1-9A-F]{6}[HL]?"),
        1 => (Just(1), "W[1-7]{3}[0-9A-F]{6}L?"),
        1 => (Just(1), "W7F7[0-9A-F]([078][0-9A-F]){7}"),
    ];
    let board = prop_oneof![Just(String::new()), ":[PT](1|23|40|517),(1|20|35|130)"];
    (shapes, "0|0|3|256", 0..4u32, 1..4u32, any::<bool>(), board).prop_map(
        |((range, shape), states, low, length, is_full, board)| {
            let spelled = |s: &str, b: &str| format!("R{range},C{states},S{s},B{b},N{shape}");
            let counts: Vec<u32> = (1..3000).collect();
            let is_allowed = |count: &u32| spelled(&count.to_string(), "").parse::<Rule>().is_ok();
            let size = counts.partition_point(is_allowed) as u32;
            let span = |low: u32| format!("{}-{}", size * low / 12, size * (low + length) / 12);
            let survival = format!("{},{}", span(low + 1), if is_full { size } else { 1 });
            let rule = spelled(&survival, &span(low));
            // B0 is refused with weights or more states.
            let fallback = spelled(&survival, &format!("1,{}", size / 2 + 1));
            (if rule.parse::<Rule>().is_ok() {
                rule
            } else {
                fallback
            }) + &board
        },
    )
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn tiles_match_the_reference_with_states(
        rule in rule_of_range_1(), board in any_board(), seed: u64, steps in prop::collection::vec(0..9u32, 1..3),
    ) {
        let rule = rule.on(format!("Life{board}").parse::<Rule>().unwrap().board());
        let highest = (rule.states() - 1) as u8;
        assert_matches_reference(EngineKind::Tiles, &soups_of_states(rule, highest, seed), &steps);
    }

    #[test]
    fn hashlife_matches_the_reference_with_states(
        rule in rule_of_range_1(), seed: u64, steps in prop::collection::vec(0..10u32, 1..3),
    ) {
        let highest = (rule.states() - 1) as u8;
        assert_matches_reference(EngineKind::HashLife, &soups_of_states(rule, highest, seed), &steps);
    }

    #[test]
    fn larger_than_life_matches_the_reference(rule in ranged_rule(), seed: u64, steps in prop::collection::vec(1..3u32, 1..3)) {
        let rule: Rule = rule.parse().unwrap();
        let highest = (rule.states() - 1) as u8;
        let steps = if rule.range() > 4 { &[1][..] } else { &steps };
        assert_matches_reference(EngineKind::Tiles, &soups_of_states(rule, highest, seed), steps);
    }
}

#[test]
fn larger_than_life_matches_the_reference_with_weights_for_states_and_a_counted_centre() {
    for rule in [
        "R1,C4,S3-9,B4-7,NW1291A2121,0132:T30,31",
        "R1,C3,S9-12,B10-11,NW111111111,120",
        "R3,C0,M1,S13..21,B13..22,NM",
        "R2,C0,M1,S20..50,B25..40,NG",
    ] {
        let rule: Rule = rule.parse().unwrap();
        let highest = (rule.states() - 1) as u8;
        assert_matches_reference(
            EngineKind::Tiles,
            &soups_of_states(rule, highest, 5),
            &[2, 3],
        );
    }
}

#[test]
fn squares_on_bits_match_the_same_squares_on_bytes() {
    // Weights for the states change nothing here, but only bytes can count with them.
    for (range, board) in [
        (1u32, ""),
        (5, ":T700,150"),
        (7, ":P600,140"),
        (8, ":T515,131"),
        (15, ""),
        (16, ":T40,40"),
    ] {
        let (side, size) = (2 * range + 1, (2 * range + 1) * (2 * range + 1) - 1);
        let (low, high) = (size * 2 / 5, size / 2);
        let spans = format!("S{low}-{high},{size},B{low}-{high}");
        let on_bits = format!("R{range},C0,{spans}{board}");
        let start = soup(&on_bits, Point::new(-350, -75), 700, range.into());
        let half = "1".repeat((side * side / 2) as usize);
        let on_bytes = format!("R{range},C0,{spans},NW{half}0{half},01{board}");
        let weighted = start.with_rule(on_bytes.parse().unwrap());
        for generations in [1, 4] {
            let found = run(&start, generations, options(None, 2));
            let expected = run(&weighted, generations, options(None, 1));
            assert_eq!(found.pattern(), expected.pattern(), "{on_bits}");
            assert!(generations > 1 || !found.pattern().is_empty(), "{on_bits}");
        }
    }
}

#[test]
fn larger_than_life_is_the_same_on_any_threads_and_far_from_the_origin() {
    // Under triangles only a move by an even x + y changes nothing.
    let away = Point::new(
        (BigInt::from(1) << 100u32) + 1,
        -(BigInt::from(3) << 90u32) + 1,
    );
    for rule in ["R5,C0,S33-57,B34-45", "R2,C3,S10-19,B11-15,NL"] {
        let start = soup(rule, Point::new(-300, -290), 600, 1);
        let expected = run(&start, 12, options(None, 1));
        assert!(!expected.pattern().is_empty());
        assert_eq!(run(&start, 12, options(None, 3)), expected);
        let moved = start.with_pattern(start.pattern().translated(&away));
        assert_eq!(
            *run(&moved, 12, options(None, 1)).pattern(),
            expected.pattern().translated(&away)
        );
    }
}

#[test]
fn only_the_middle_of_a_full_square_has_every_neighbour() {
    for range in [7i64, 15, 63, 64] {
        let side = 2 * range + 1;
        let rule = format!("R{range},C0,S{},B", side * side - 1);
        let square = Rect::sized(Point::new(-range, -range), side, side).unwrap();
        let start = Snapshot::new(Pattern::filled(&square, 1), rule.parse().unwrap());
        assert_eq!(
            *run(&start, 1, options(None, 1)).pattern(),
            Pattern::from_cells([(0, 0, 1)])
        );
    }
}

#[test]
fn the_greatest_range_reaches_across_several_tiles() {
    let rule = "R500,C0,S,B1".parse().unwrap();
    let start = Snapshot::new(Pattern::from_cells([(7, -9, 1)]), rule);
    let square = Rect::sized(Point::new(-493, -509), 1001, 1001).unwrap();
    assert_eq!(
        *run(&start, 1, options(None, 2)).pattern(),
        Pattern::filled(&square, 1).without(start.pattern())
    );
}

#[test]
fn a_still_life_under_larger_than_life_reaches_any_generation_and_growth_meets_the_limit() {
    let block = Pattern::filled(&Rect::sized(Point::default(), 2, 2).unwrap(), 1);
    let start = Snapshot::new(block, "R2,C0,S3,B5".parse().unwrap());
    let far = BigInt::from(10).pow(40);
    assert_eq!(run(&start, far, automatic()).pattern(), start.pattern());

    let start = start.with_rule("R20,C0,S,B1-4".parse().unwrap());
    let mut universe = Universe::with_options(start, options(None, 1).max_memory(2 << 20));
    let outcome = universe.advance(&1000.into(), &Control::new());
    assert_eq!(outcome, Err(RunError::OutOfMemory));
}

#[test]
fn both_engines_agree_on_long_runs_with_states_on_threads_and_in_little_memory() {
    for rule in ["LifeHistory", "LifeSuper", "345/2/4", "Nobili32"] {
        let start = soups_of_states(rule.parse().unwrap(), 3, 9);
        let expected = run(&start, 200, options(Some(EngineKind::Tiles), 1));
        for engine in ENGINES {
            let cramped = options(engine, 3).max_memory(3 << 20);
            assert_eq!(run(&start, 200, cramped), expected, "{rule} on {engine:?}");
        }
    }
}

#[test]
fn a_pattern_whose_rule_is_missing_does_not_run() {
    let rule = RuleSet::default().parse_or_missing("Nowhere").unwrap();
    let mut universe = Universe::with_options(glider().with_rule(rule), automatic());
    let outcome = universe.advance(&1.into(), &Control::new());
    assert_eq!(outcome, Err(RunError::MissingRule));
    assert_eq!(universe.snapshot().pattern(), glider().pattern());
}
