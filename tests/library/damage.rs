//! Tests the search for a machine's first damage, against a plain search of every generation.

use std::collections::BTreeSet;

use petri::internal::{Damage, MachineError, Patience};
use petri::{BigInt, Control, Pattern, Point, Rect, RunError, Snapshot, Universe};
use proptest::prelude::*;

use super::analysis::{GUN, analyst};
use super::building::{EATER, after, cells};
use super::{seeded, snapshot};

const GLIDER: &str = "bo$2bo$3o!";
/// These are each one group. The beacon and the blinker have two phases.
const PARTS: [&str; 5] = ["2o$2o!", EATER, "3o!", "b2o$o2bo$b2o!", "2o$2o$2b2o$2b2o!"];

fn damage(machine: &Snapshot, working: Option<&Snapshot>, limit: u64, wait: u64) -> Option<Damage> {
    let report = analyst().damage(machine, working, Patience { limit, wait }, &Control::new());
    report.unwrap().damage
}

fn places(pattern: &Pattern) -> BTreeSet<(i64, i64)> {
    let cells = pattern.cells(&Point::default()).unwrap();
    cells.into_iter().map(|(x, y, _)| (x, y)).collect()
}

/// Returns, for each generation up to `last`, whether either phase of the part is whole.
fn presence(machine: &Snapshot, part: &Pattern, last: u64) -> Vec<bool> {
    let part = Snapshot::default().with_pattern(part.clone());
    let phases = [places(part.pattern()), places(after(&part, 1).pattern())];
    let mut universe = Universe::new(machine.clone());
    let is_whole = |_| {
        let now = universe.snapshot();
        universe.advance(&1.into(), &Control::new()).unwrap();
        phases.iter().any(|phase| {
            let around =
                |&(x, y): &(i64, i64)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
            (phase.iter().flat_map(around))
                .all(|(x, y)| (now.pattern().state_at(x, y) != 0) == phase.contains(&(x, y)))
        })
    };
    (0..=last).map(is_whole).collect()
}

/// Applies the definition of a loss to one part.
fn plain_loss(
    machine: &Snapshot,
    working: Option<&Snapshot>,
    part: &Pattern,
    Patience { limit, wait }: Patience,
) -> Option<u64> {
    let is_lost =
        |whole: &[bool], at: u64| !whole[at as usize..(at + wait) as usize].contains(&true);
    let here = presence(machine, part, limit + wait);
    let there = working.map(|working| presence(working, part, limit + wait));
    match there.filter(|there| there[0]) {
        None => (0..=limit).find(|&at| is_lost(&here, at)),
        Some(there) if (0..=limit).any(|at| is_lost(&there, at)) => None,
        Some(there) => (0..=limit).find(|&at| there[at as usize] && is_lost(&here, at)),
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_first_damage_is_that_of_the_definition(
        kinds in prop::collection::vec((0..PARTS.len(), 0..4i64, 0..4i64), 6),
        lanes in [-8..24i64, -8..24i64],
        limit in 0..300u64,
        wait in prop::sample::select(vec![1u64, 3, 20, 70, 260]),
        rule in prop::sample::select(vec!["B3/S23", "B36/S23", "B3/S23:T70,70"]),
        has_working in any::<bool>(),
    ) {
        let part = |(&(kind, x, y), at): (&(usize, i64, i64), i64)| {
            cells(PARTS[kind], at % 3 * 10 + x, at / 3 * 10 + y)
        };
        let parts: Vec<Pattern> = kinds.iter().zip(0..).map(part).collect();
        let with_glider = |parts: &[Pattern], lane: i64| {
            let all = parts.iter().fold(cells(GLIDER, lane - 12, -12), |all, part| all.union(part));
            Snapshot::new(all, rule.parse().unwrap())
        };
        let machine = with_glider(&parts, lanes[0]);
        let working = has_working.then(|| with_glider(&parts[1..], lanes[1]));
        let loss = |part: &Pattern| {
            let corner = part.bounds()?.top_left().clone();
            let at = plain_loss(&machine, working.as_ref(), part, Patience { limit, wait })?;
            Some((at, corner.y, corner.x))
        };
        let found = damage(&machine, working.as_ref(), limit, wait).map(|damage| {
            let corner = damage.place.top_left().clone();
            (damage.after, corner.y, corner.x)
        });
        prop_assert_eq!(found, parts.iter().filter_map(loss).min());
    }
}

#[test]
fn a_gun_is_sound_until_a_cell_is_erased_wherever_it_is() {
    let far = BigInt::from(1) << 90u32;
    let mut losses = Vec::new();
    for (offset, rule) in [
        (Point::default(), "B3/S23"),
        (Point::new(far.clone(), -far), "LifeHistory"),
    ] {
        let gun = snapshot(&format!("{GUN}!")).pattern().clone();
        let broken = gun.without(&Pattern::from_cells([(22, 1, 1)]));
        let [gun, broken] =
            [gun, broken].map(|all| Snapshot::new(all.translated(&offset), rule.parse().unwrap()));
        assert_eq!(damage(&gun, None, 2000, 1024), None);
        assert_eq!(damage(&broken, Some(&broken), 2000, 1024), None);
        let lost = damage(&broken, Some(&gun), 2000, 1024).unwrap();
        assert_eq!(lost.part.apgcode.as_deref(), Some("xs4_33"));
        losses.push((lost.after, lost.place.translated(&-&offset)));
    }
    assert_eq!(losses[0], losses[1]);
}

#[test]
fn an_oscillator_in_two_pieces_is_one_part() {
    let pentadecathlon = snapshot("2bo$b3o$obobo$obobo$b3o$2bo3$2bo$b3o$obobo$obobo$b3o$2bo!");
    let report = analyst().damage(&pentadecathlon, None, Patience::until(100), &Control::new());
    assert_eq!(
        report.map(|report| (report.parts, report.damage)),
        Ok((1, None))
    );
}

#[test]
fn a_refusal_says_why() {
    let search = |machine: &Snapshot, control: &Control| {
        analyst()
            .damage(machine, None, Patience::until(100), control)
            .map(|report| report.parts)
    };
    assert_eq!(search(&Snapshot::default(), &Control::new()), Ok(0));
    let vast = Pattern::filled(&Rect::sized(Point::default(), 1 << 20, 1 << 20).unwrap(), 1);
    let vast = Snapshot::default().with_pattern(vast);
    assert_eq!(search(&vast, &Control::new()), Err(MachineError::TooLarge));
    let ranged = snapshot(EATER).with_rule("R2,C0,S3-5,B4-5,NM".parse().unwrap());
    assert_eq!(
        search(&ranged, &Control::new()),
        Err(MachineError::OtherRule)
    );
    let cancelled = Control::new();
    cancelled.cancel();
    assert_eq!(
        search(&snapshot(EATER), &cancelled),
        Err(RunError::Cancelled.into())
    );
}
