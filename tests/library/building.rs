//! Tests picking, winding back, varying, looking ahead and snapping.

use petri::internal::{
    Lookahead, LookaheadResult, Reaction, RewindError, SnapError, TraceOutcome, Variant, VaryError,
};
use petri::{BigInt, Control, Identity, Options, Pattern, Point, Rect, Snapshot, Universe};

use super::analysis::{GUN, analyst, spelled};
use super::snapshot;

/// Three gliders that make a paperclip. One of them has a cell at 17,0.
const PAPERCLIP: &str = "17bo$o14b2o$b2o13b2o$2o13$12b2o$12bobo$12bo!";
pub const EATER: &str = "2o$bo$bobo$2b2o!";

pub fn cells(text: &str, x: i64, y: i64) -> Pattern {
    snapshot(text).pattern().translated(&Point::new(x, y))
}

pub fn after(start: &Snapshot, generations: impl Into<BigInt>) -> Snapshot {
    let mut universe = Universe::new(start.clone());
    universe
        .advance(&generations.into(), &Control::new())
        .unwrap();
    universe.snapshot()
}

fn rewind(end: &Snapshot, generations: impl Into<BigInt>) -> Result<Snapshot, RewindError> {
    analyst().rewind(end, &generations.into(), &Control::new())
}

pub fn look_ahead(scene: &Snapshot, piece: &Pattern) -> LookaheadResult {
    let placed = scene.pattern().union(piece);
    let mut lookahead = Lookahead::new(Options::default());
    lookahead
        .look_ahead(scene, piece, &placed, 1024, &Control::new())
        .unwrap()
        .unwrap()
}

pub fn snap(scene: &Snapshot, piece: &Pattern) -> Result<Vec<Pattern>, SnapError> {
    Lookahead::new(Options::default()).snap(scene, piece, &Control::new())
}

#[test]
fn one_glider_of_a_synthesis_is_picked_and_keeps_its_lane() {
    let synthesis = snapshot(PAPERCLIP);
    let picked = synthesis.object_at(&Point::new(17, 0)).unwrap();
    assert_eq!(picked, cells("2bo$2o$b2o!", 15, 0));
    let ship = synthesis.ship_at(&Point::new(17, 0)).unwrap();
    assert_eq!(ship.object.heading(), Some("south-west"));
    for generations in 1..9 {
        let later = after(&synthesis, generations);
        assert_eq!(later.ship_at(&Point::new(16, 2)).unwrap().lane, ship.lane);
    }
    let shifted = synthesis.with_pattern(picked.translated(&Point::new(3, 0)));
    assert_eq!(
        shifted.ship_at(&Point::new(20, 0)).unwrap().lane,
        ship.lane + 3
    );
    assert_eq!(snapshot("2o$2o!").ship_at(&Point::new(0, 0)), None);
}

#[test]
fn what_is_wound_back_runs_forward_to_the_same_cells() {
    let far = BigInt::from(1) << 100u32;
    let cases = [
        (PAPERCLIP, BigInt::from(41)),
        (PAPERCLIP, far + 1),
        ("o2bo$4bo$o3bo$b4o9$2bo4bo$2ob4ob2o$2bo4bo!", 1001.into()),
        ("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", 21.into()),
    ];
    for (text, generations) in cases {
        let end = snapshot(text);
        let start = rewind(&end, generations.clone()).unwrap();
        assert_ne!(start.pattern(), end.pattern());
        assert_eq!(
            after(&start, generations).pattern(),
            end.pattern(),
            "{text}"
        );
    }
}

#[test]
fn a_refusal_to_wind_back_says_why() {
    let leaving_a_block = snapshot("2o$2o6$8bo$6bobo$7b2o!");
    assert!(rewind(&leaving_a_block, 4).is_ok());
    assert!(matches!(
        rewind(&leaving_a_block, 41),
        Err(RewindError::WouldHaveMet(_, 5..41))
    ));
    let active = snapshot("2o$2o20$b2o$2o$bo!");
    assert_eq!(
        rewind(&active, 1),
        Err(RewindError::NotPeriodic(Point::new(1, 21)))
    );
    let boxed = snapshot("x = 3, y = 3, rule = B3/S23:P9,9\nbo$2bo$3o!");
    assert_eq!(rewind(&boxed, 40), Err(RewindError::DoesNotReturn));
}

#[test]
fn every_variant_has_the_census_of_its_pattern() {
    for rule in ["B3/S23", "B36/S23"] {
        let scene = snapshot(&format!(
            "x = 0, y = 0, rule = {rule}\nbo19bo$2bo17bo$3o17b3o!"
        ));
        let found = analyst()
            .vary(&scene, &Point::new(1, 0), -3..=3, -5..=5, &Control::new())
            .unwrap();
        assert_eq!(
            found
                .outcomes
                .iter()
                .map(|outcome| outcome.variants.len())
                .sum::<usize>(),
            77
        );
        assert!(found.outcomes[0].is_clean());
        for outcome in &found.outcomes {
            for &variant in &outcome.variants {
                let census = analyst()
                    .census(&found.pattern_in(variant), &Control::new())
                    .unwrap();
                let expected = census.settled_at.map(|_| spelled(&census.tallies));
                assert_eq!(
                    outcome.objects.as_deref().map(spelled),
                    expected,
                    "{rule} {variant:?}"
                );
            }
        }
    }
}

#[test]
fn ways_to_one_outcome_leave_the_same_cells() {
    // Gliders that meet head on make the same objects at many places.
    let scene = snapshot("bo$2bo$3o12$15b3o$15bo$16bo!");
    let found = analyst().vary(&scene, &Point::new(1, 0), -3..=3, -16..=16, &Control::new());
    let mut found = found.unwrap();
    let near = Rect::sized(Point::new(-100, -100), 200, 200).unwrap();
    let ash = |variant| {
        after(&found.pattern_in(variant), 2000)
            .pattern()
            .cropped(&near)
    };
    let mut places = Vec::new();
    for outcome in &found.outcomes {
        let first = ash(outcome.variants[0]);
        assert!(outcome.variants.iter().all(|&way| ash(way) == first));
        places.extend((spelled(&outcome.made) == "xs4_33=1").then_some(first));
    }
    assert!(places.len() > 1 && places[0] != places[1]);
    found.drop_crowded_starts();
    found.pin_present();
    assert_eq!(found.outcomes[0].variants[0], Variant::UNCHANGED);
}

#[test]
fn a_bystander_is_not_made_and_only_a_ship_is_varied() {
    let scene = snapshot("bo19bo$2bo17bo$3o17b3o200$2o$2o!");
    let vary =
        |x, y, delays| analyst().vary(&scene, &Point::new(x, y), -6..=6, delays, &Control::new());
    let outcomes = vary(1, 0, -30..=0).unwrap().outcomes;
    let pond = outcomes
        .iter()
        .find(|outcome| spelled(&outcome.made) == "xs8_6996=1")
        .unwrap();
    assert_eq!(
        spelled(pond.objects.as_ref().unwrap()),
        "xs4_33=1 xs8_6996=1"
    );
    assert!(outcomes.last().unwrap().misses);
    assert!(matches!(vary(0, 202, 0..=0), Err(VaryError::NoShip(_))));
    assert!(matches!(vary(0, 0, 0..=0), Err(VaryError::NoCell(_))));
    assert!(matches!(vary(1, 0, 0..=1_000_000), Err(VaryError::TooMany)));
}

#[test]
fn the_last_glider_of_a_synthesis_foretells_its_product() {
    let (whole, glider) = (snapshot(PAPERCLIP), cells("2bo$2o$b2o!", 15, 0));
    let Ok(Identity::Settles(at)) = analyst().identify(&whole, &Control::new()) else {
        panic!("it does not settle")
    };
    let scene = whole.with_pattern(whole.pattern().without(&glider));
    // Neither a running gun nor a vast pattern changes the answer.
    let vast = Pattern::filled(
        &Rect::sized(Point::new(5000, 0), 1u64 << 40, 1u64 << 40).unwrap(),
        1,
    );
    for bystander in [Pattern::new(), cells(&format!("{GUN}!"), 100, 0), vast] {
        let seen = look_ahead(
            &scene.with_pattern(scene.pattern().union(&bystander)),
            &glider,
        );
        let Reaction::Makes { made, by } = seen.reaction else {
            panic!("{seen:?}")
        };
        assert_eq!(
            (spelled(&made), BigInt::from(by)),
            ("xs14_69bqic=1".to_owned(), at.clone())
        );
        assert_eq!(seen.gained, *after(&whole, by).pattern());
    }
    let astray = look_ahead(&scene, &glider.translated(&Point::new(-200, 0)));
    assert_eq!(
        (astray.reaction, astray.first_contact),
        (Reaction::Misses, None)
    );
    assert!(astray.path.bounds().unwrap().width() > 250.into());
}

#[test]
fn an_eater_snaps_to_a_gun_that_has_not_fired_yet() {
    let gun = snapshot(&format!("{GUN}!"));
    let fits = snap(&gun, &cells(EATER, 60, 40)).unwrap();
    assert!(fits.len() >= 2);
    for fit in &fits {
        let capped = gun.with_pattern(gun.pattern().union(fit));
        assert!(matches!(
            analyst().identify(&capped, &Control::new()),
            Ok(Identity::Settles(_))
        ));
    }
    let Reaction::Survives { made, removed } = look_ahead(&gun, &fits[0]).reaction else {
        panic!("it does not survive")
    };
    assert!(made.iter().all(Vec::is_empty) && spelled(&removed).starts_with("xq4_153="));

    // A boat that comes and goes beside the eater's tail is no loop, and is not offered first.
    let signals = fits.iter().map(|fit| look_ahead(&gun, fit).signal.unwrap());
    for (index, signal) in signals.enumerate() {
        let is_eaten = matches!(signal.trace.outcome, TraceOutcome::Eaten { .. });
        assert_eq!((is_eaten, signal.period), (index < 2, None));
    }

    let beside = fits[0].translated(&Point::new(1, 0));
    let Reaction::Destroyed { at, .. } = look_ahead(&gun, &beside).reaction else {
        panic!("it is not destroyed")
    };
    let doomed = gun.with_pattern(gun.pattern().union(&beside));
    assert!(beside.without(after(&doomed, at - 1).pattern()).is_empty());
    assert!(!beside.without(after(&doomed, at + 8).pattern()).is_empty());
}

#[test]
fn a_reflector_snaps_first_to_the_places_where_it_reflects() {
    let glider = snapshot("bo$2bo$3o!");
    let snark = include_str!("../../patterns/reflectors/snark.rle");
    let fits = snap(&glider, &cells(snark, 60, 60)).unwrap();
    let reflects = |fit: &Pattern| {
        let end = after(&glider.with_pattern(glider.pattern().union(fit)), 1000);
        let rest = end.pattern().without(fit);
        rest.population() == 5.into() && end.pattern().bounds().unwrap().width() > 100.into()
    };
    let reflecting: Vec<bool> = fits.iter().map(reflects).collect();
    assert_eq!(reflecting[..3], [true, true, false]);
}

#[test]
fn an_oscillator_snaps_in_step_with_a_stream() {
    let buckaroo = include_str!("../../patterns/reflectors/buckaroo.rle");
    let gun = after(&snapshot(&format!("{GUN}!")), 107);
    let fit = &snap(&gun, &cells(buckaroo, 60, 46)).unwrap()[0];
    let end = after(&gun.with_pattern(gun.pattern().union(fit)), 3000);
    assert!(fit.without(end.pattern()).is_empty());
    // The stream flew south-east, and now flies at right angles to that.
    let bounds = end.pattern().bounds().unwrap();
    let (first, last) = (bounds.top_left(), bounds.bottom_right());
    assert!(first.x < (-500).into() || first.y < (-500).into());
    assert!(last.x < 150.into() || last.y < 150.into());
}

#[test]
fn a_refusal_to_snap_says_why() {
    let gun = snapshot(&format!("{GUN}!"));
    assert_eq!(
        snap(&gun, &cells("bo$2bo$3o!", 60, 40)),
        Err(SnapError::NotStill)
    );
    assert_eq!(snap(&gun, &cells(EATER, 0, 300)), Err(SnapError::NoLane));
    assert_eq!(
        snap(&gun, &cells("bo$obo$bo!", 60, 40)),
        Err(SnapError::NeverSurvives)
    );
}
