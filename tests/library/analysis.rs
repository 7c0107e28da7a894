//! Tests `identify` and `census` on patterns whose answers are known.

use std::time::Duration;

use petri::internal::{Growth, IdentityDetails, Stability};
use petri::{Analyst, Control, Identity, Options, Pattern, Point, Rect, Snapshot, Tally};

use super::snapshot;

pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

/// Returns an analyst with no time limit, so that an answer cannot depend on the machine.
pub fn analyst() -> Analyst {
    Analyst::new(Options::default(), Duration::MAX)
}

fn with_details(text: &str) -> (Identity, IdentityDetails) {
    analyst()
        .identify_with_details(&snapshot(text), &Control::new())
        .unwrap()
}

fn details(text: &str) -> IdentityDetails {
    with_details(text).1
}

fn identity(text: &str) -> Identity {
    analyst()
        .identify(&snapshot(text), &Control::new())
        .unwrap()
}

pub fn spelled(tallies: &[Tally]) -> String {
    let entry = |tally: &Tally| {
        let name = tally
            .object
            .apgcode
            .clone()
            .unwrap_or(tally.object.describe());
        format!("{name}={}", tally.places.len())
    };
    tallies.iter().map(entry).collect::<Vec<_>>().join(" ")
}

fn census(text: &str) -> String {
    let census = analyst().census(&snapshot(text), &Control::new()).unwrap();
    format!(
        "{} {}",
        census.settled_at.unwrap(),
        spelled(&census.tallies)
    )
}

#[test]
fn periodic_objects_get_their_canonical_code() {
    let cases = [
        ("2o$2o!", "still life", Some("xs4_33")),
        ("o$o$o!", "oscillator of period 2", Some("xp2_7")),
        ("3o$o$bo!", "c/4 diagonal spaceship", Some("xq4_153")),
        (
            "2bo4bo$2ob4ob2o$2bo4bo!",
            "oscillator of period 15",
            Some("xp15_4r4z4r4"),
        ),
        ("2o50b2o$2o50b2o!", "still life", Some("xs8_33yzy733")),
        (
            "x = 2, y = 2, rule = /2/3\nBA$BA!",
            "c orthogonal spaceship",
            None,
        ),
    ];
    for (text, description, apgcode) in cases {
        let Identity::Periodic(object) = identity(text) else {
            panic!("{text}")
        };
        assert_eq!(object.describe(), description);
        assert_eq!(object.apgcode.as_deref(), apgcode);
        if let Some(code) = object.apgcode {
            assert_eq!(
                snapshot(&code).pattern().population(),
                object.pattern.population()
            );
        }
    }
}

#[test]
fn fates() {
    assert_eq!(identity("6bo$2o$bo3b3o!"), Identity::Dies(130.into()));
    assert_eq!(identity("bo$3bo$2o2b3o!"), Identity::Settles(5206.into()));
    assert_eq!(
        identity(include_str!("../../patterns/guns/gosper-glider-gun.rle")),
        Identity::Gun(30)
    );
    // The glider needs 4,000 generations to reach the block, and until then all is periodic.
    assert!(
        matches!(identity("bo$2bo$3o1000$1001b2o$1001b2o!"), Identity::Settles(at) | Identity::Dies(at) if at > 3900.into())
    );
}

#[test]
fn with_no_time_it_says_how_far_it_looked() {
    let hasty = Analyst::new(Options::default(), Duration::from_nanos(1));
    assert_eq!(
        hasty.identify(&snapshot("b2o$2o$bo!"), &Control::new()),
        Ok(Identity::Unknown(0.into()))
    );
}

#[test]
fn objects_are_separated_as_on_catagolue() {
    assert_eq!(census("2ob2o$2ob2o!"), "0 xs4_33=2");
    assert_eq!(census("3o$bo!"), "9 xp2_7=4");
    assert_eq!(census("o2bo$4o2$4o$o2bo!"), "0 xs12_raar=1");
    assert_eq!(
        census(include_str!("../../patterns/oscillators/pulsar.rle")),
        "0 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401=1"
    );
    assert_eq!(
        census("b2o$2o$bo!"),
        "1103 xs4_33=8 xq4_153=6 xp2_7=4 xs6_696=4 xs5_253=1 xs6_356=1 xs7_2596=1"
    );
}

#[test]
fn a_board_settles_when_all_of_it_repeats() {
    assert_eq!(
        census("x = 8, y = 8, rule = B3/S23:T8,8\no6bo$o6bo!"),
        "0 xs4_33=1"
    );
    assert_eq!(
        census("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"),
        "0 xq4_153=1"
    );
    assert!(census("x = 3, y = 3, rule = B3/S23:P9,9\nbo$2bo$3o!").ends_with(" xs4_33=1"));
}

#[test]
fn a_gun_is_a_gun_only_if_it_stays_one() {
    let shot_from_afar = format!("785bo$785bobo$785b2o763${GUN}!");
    assert!(
        census(&shot_from_afar).ends_with(" xq4_153=102 xp2_7=5 xs4_33=5 xs5_253=3 xs7_2596=2")
    );
    let eaten = format!("{GUN}2844$2866b2o$2866bobo$2868bo$2868b2o!");
    assert!(matches!(identity(&eaten), Identity::Settles(at) if at > 11_000.into()));

    let (past_a_block, details) = with_details(&format!("{GUN}2143$2164b2o$2164b2o!"));
    assert_eq!(past_a_block, Identity::Gun(30));
    assert_eq!(spelled(&details.emits), "xq4_153=1");
}

#[test]
fn far_meetings_are_jumped_to() {
    let pair = |rows: u64, x: u64| format!("bo$2bo$3o{rows}${}b2o${x}b2o${}bo!", x + 1, x + 2);
    assert_eq!(
        identity(&pair(500_079, 500_082)),
        Identity::Dies(1_000_162.into())
    );
    let further = 1 << 40;
    assert_eq!(
        identity(&pair(500_079 + further, 500_082 + further)),
        Identity::Dies((1_000_162 + 2 * further).into())
    );
    assert_eq!(census(&pair(500_079, 500_100)), "0 xq4_153=2");
}

#[test]
fn a_soup_is_counted_after_its_last_reaction() {
    let soup = "bo3b4o3b2obo$b2ob2ob2o2bo2b2o$ob2ob3ob2ob3o$2obo2b5o2bobo$6o6b2o$3bo3b3o2bobo$bo2bo2b3ob4o$o4bo3bob5o$\
        3ob4o4bobo$b3o3b2ob2o2bo$bobo2bobo2bob3o$bo5bobob2ob2o$b2obobo2bo2bobo$2o4b2obobob2o$2bob2obobo3b3o$o3bob5ob2o!";
    assert!(census(soup).contains(" xp2_7=36 xs4_33=28 xs6_696=17 xq4_153=12 xs5_253=10 "));
}

fn side_by_side(texts: &[&str]) -> Snapshot {
    let at = |(text, index): (&&str, i32)| {
        snapshot(text)
            .pattern()
            .translated(&Point::new(100 * index, 0))
    };
    let pattern = texts
        .iter()
        .zip(0..)
        .map(at)
        .fold(Pattern::new(), |all, one| all.union(&one));
    Snapshot::new(pattern, Default::default())
}

#[test]
fn separate_oscillators_are_one_of_their_common_period() {
    let all = side_by_side(&[
        include_str!("../../patterns/oscillators/twin-bees-shuttle.rle"),
        include_str!("../../patterns/oscillators/pentadecathlon.rle"),
        include_str!("../../patterns/oscillators/tumbler.rle"),
    ]);
    let Ok(Identity::Periodic(object)) = analyst().identify(&all, &Control::new()) else {
        panic!("not periodic")
    };
    assert_eq!(object.period, 46 * 15 * 7);
}

#[test]
fn periodic_objects_are_measured() {
    let glider = details("bo$2bo$3o!").statistics.unwrap();
    assert_eq!(
        (glider.heat, glider.time_to_copy, glider.volatility),
        (4.0, 2, None)
    );
    let (least, greatest) = glider.rule_range.unwrap();
    assert_eq!(least.to_string(), "B3aijn/S2ae3jnr");
    assert_eq!(greatest.to_string(), "B2ikn34-r5-n678/S0234-k5678");
    let beacon = details("2o$2o$2b2o$2b2o!").statistics.unwrap();
    assert_eq!((beacon.min_population, beacon.max_population), (6, 8));
    assert_eq!((beacon.heat, beacon.volatility), (2.0, Some(0.25)));
    assert_eq!(details("2ob2o$2ob2o!").parts, Some(2));
    assert_eq!(details("o2bo$4o2$4o$o2bo!").parts, Some(1));
}

#[test]
fn growth_has_an_order_and_a_puffer_an_engine() {
    let puffer = details(include_str!(
        "../../patterns/puffers/ten-cells-that-grow.rle"
    ));
    let engine = puffer.engine.unwrap();
    assert_eq!((engine.period, engine.displacement), (288, (-24, -24)));
    assert_eq!(
        (puffer.growth, puffer.is_proven),
        (Some(Growth::Linear), true)
    );
    assert_eq!(spelled(&puffer.emits), "xs4_33=8");
    let spreading = details("x = 1, y = 1, rule = B12345678/S012345678\no!");
    assert_eq!(
        (spreading.growth, spreading.is_proven),
        (Some(Growth::Quadratic), false)
    );
}

#[test]
fn a_census_of_what_never_settles_accounts_for_every_cell() {
    let with_a_beehive = snapshot(&format!("{GUN}40$b2o$o2bo$b2o!"));
    let census = analyst().census(&with_a_beehive, &Control::new()).unwrap();
    assert_eq!(
        (&census.settled_at, census.stability),
        (&None, Stability::NeverSettles)
    );
    let [gliders, beehives] = &census.tallies[..] else {
        panic!("{}", spelled(&census.tallies))
    };
    assert_eq!(
        beehives.places,
        [Rect::sized(Point::new(0, 48), 4, 3).unwrap()]
    );
    let counted = 5 * gliders.places.len() + 6;
    assert_eq!(
        census.active.population() + counted,
        census.snapshot.pattern().population()
    );
    assert!(census.active.population() < 80.into());
}

#[test]
fn a_fleet_is_already_settled() {
    let rows: String = ["bo6b", "2bo5b", "3o5b"]
        .map(|row| row.repeat(100) + "$")
        .concat();
    let fleet = snapshot(&format!("x = 0, y = 0\n{}!", (rows + "5$").repeat(100)));
    let census = analyst().census(&fleet, &Control::new()).unwrap();
    assert_eq!(census.stability, Stability::AlreadySettled);
    assert_eq!(spelled(&census.tallies), "xq4_153=10000");
}

#[test]
fn marks_are_no_part_of_an_object() {
    let glider = snapshot("bo$2bo$3o!").with_rule("LifeHistory".parse().unwrap());
    let Ok(Identity::Periodic(object)) = analyst().identify(&glider, &Control::new()) else {
        panic!("its trail was counted")
    };
    assert_eq!(object.apgcode.as_deref(), Some("xq4_153"));
}

#[test]
fn a_longer_range_has_a_fate_but_no_census() {
    let lone_cell = snapshot("x = 1, y = 1\no!").with_rule("R2,C2,S2-3,B3,NM".parse().unwrap());
    assert_eq!(
        analyst().identify(&lone_cell, &Control::new()),
        Ok(Identity::Dies(1.into()))
    );
    let census = analyst().census(&lone_cell, &Control::new()).unwrap();
    assert_eq!(
        (census.has_objects, census.settled_at),
        (false, Some(1.into()))
    );
}

#[test]
fn a_glider_at_a_join_is_still_a_glider() {
    let (at_the_edge, details) =
        with_details("#CXRLE Pos=-10,-10\nx = 3, y = 3, rule = B3/S23:T20,20\n3o$o$bo!");
    let Identity::Periodic(object) = at_the_edge else {
        panic!("not periodic")
    };
    assert_eq!((object.period, object.displacement), (4, (-1, -1)));
    assert_eq!(details.statistics.unwrap().time_to_copy, 2);
}

#[test]
fn what_settles_is_told_its_final_period() {
    for (text, period) in [
        ("2o$o!", 1),
        ("3o$bo!", 2),
        ("b2o$2o$bo!", 4),
        ("x = 12, y = 3, rule = R1,C0,S2-3,B3\nbo9bo$2bo$3o!", 4),
    ] {
        assert_eq!(details(text).final_period, Some(period), "{text}");
    }
}

/// The expected codes are the ones that lifelib gives.
#[test]
fn a_hexagonal_object_has_one_code_in_all_twelve_orientations() {
    for (cells, code) in [("o$bo!", "xp2_3"), ("o$o$b2o!", "xp4_29")] {
        let start = snapshot(&format!("x = 1, y = 1, rule = B2/S34H\n{cells}"));
        let mut cells = start.pattern().cells(&Point::default()).unwrap();
        for turn in 0..12 {
            for (x, y, _) in &mut cells {
                (*x, *y) = if turn == 6 { (*y, *x) } else { (*x - *y, *x) };
            }
            let turned = start.with_pattern(Pattern::from_cells(cells.iter().copied()));
            let Ok(Identity::Periodic(object)) = analyst().identify(&turned, &Control::new())
            else {
                panic!("not periodic")
            };
            assert_eq!(object.apgcode.as_deref(), Some(code));
        }
    }
}
