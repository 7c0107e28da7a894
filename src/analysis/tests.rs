//! Tests each step of the proof against a plainer way of finding the same answer.

use super::parts::cycle::{Part, cells_at};
use super::parts::meeting::PartsAtMoment;
use super::parts::orientation::Orientation;
use super::parts::sparse::{Stepper, lay_out, sorted, to_pattern};
use super::parts::split::Splitter;
use super::{advanced, is_odd};
use crate::{Control, Pattern, Point, Rect, Rule, Seed, Snapshot, Symmetry, Universe};

#[test]
fn a_list_of_cells_steps_as_the_engines_do() {
    let rules = [
        "B3/S23",
        "B2-a/S12",
        "B013/S23",
        "B0124/S8",
        "345/2/4",
        "B2/S34H",
        "B13/S012V",
    ];
    let boards = [
        "", ":P9,7", ":T9,7", ":T8+1,7", ":K9*,7", ":C9,7", ":S8", ":T0,5", ":T1,3",
    ];
    for (seed, (rule, board)) in rules
        .iter()
        .flat_map(|rule| boards.map(|board| (rule, board)))
        .enumerate()
    {
        let rule: Rule = format!("{rule}{board}").parse().unwrap();
        let area = Rect::sized(Point::new(-5, -5), 11, 11).unwrap();
        let mut now = Snapshot::new(
            Pattern::random(&area, 0.4, seed as u64).unwrap(),
            rule.clone(),
        );
        let (stepper, mut universe) = (Stepper::new(&rule), Universe::new(now.clone()));
        for _ in 0..8 {
            let (origin, cells) = lay_out(&now).unwrap();
            let stepped = to_pattern(stepper.step(&cells, is_odd(&now)), &origin);
            now = advanced(&mut universe, &now, 1, &Control::new()).unwrap();
            assert_eq!(stepped, *now.pattern(), "{rule}");
        }
    }
}

/// Scatters ships, blocks and blinkers over a square, in random orientations and phases.
fn scattered(splitter: &mut Splitter, random: &mut fastrand::Rng, count: usize) -> Vec<Part> {
    let shapes = ["bo$2bo$3o!", "o2bo$4bo$o3bo$b4o!", "2o$2o!", "3o!"];
    let part = |_| {
        let seed = Seed::read(shapes[random.usize(..shapes.len())].as_bytes())
            .unwrap()
            .seed;
        let turn = Orientation::from(Symmetry::ALL[random.usize(..8)]);
        let cells = turn.shape_of(&lay_out(&seed.snapshot).unwrap().1);
        let part = splitter.exactly(&cells, false, 4).unwrap().remove(0);
        part.after(random.i64(0..4))
            .moved((random.i64(0..70), random.i64(0..70)))
    };
    (0..count).map(part).collect()
}

#[test]
fn nothing_happens_before_the_first_meeting() {
    let (mut splitter, mut random) = (Splitter::new(&Rule::life()), fastrand::Rng::with_seed(1));
    let (mut met, mut never_met) = (0, 0);
    for _ in 0..300 {
        let parts = scattered(&mut splitter, &mut random, 4);
        let parts_now = PartsAtMoment::new(&parts, &splitter.stepper, false);
        let first = parts_now.traffic.first_meeting();
        if first == Some(0) || !parts_now.neighbours_keep_apart() {
            continue;
        }
        *(if first.is_some() {
            &mut met
        } else {
            &mut never_met
        }) += 1;
        let mut cells = sorted(cells_at(&parts, 0));
        for time in 1..=first.unwrap_or(400) {
            cells = splitter.stepper.step(&cells, false);
            assert_eq!(cells, sorted(cells_at(&parts, time as i64)));
        }
    }
    assert!(met > 50 && never_met > 50, "{met} and {never_met}");
}

#[test]
fn a_stream_meets_whatever_one_of_its_copies_meets() {
    const SPACING: i64 = 8;
    let (mut splitter, mut random) = (Splitter::new(&Rule::life()), fastrand::Rng::with_seed(2));
    let (mut met, mut cleared) = (0, 0);
    for _ in 0..1000 {
        let [source, first, other] = scattered(&mut splitter, &mut random, 3).try_into().unwrap();
        let (dx, dy) = source.cycle.displacement;
        let laps = SPACING / source.cycle.period() as i64;
        let copy_meets = |number: i64| {
            let copy = first.moved((number * laps * dx, number * laps * dy)).path();
            let other = other.after(number * SPACING).path();
            copy.meets(&other, crate::motion::Interval::FUTURE)
                .is_some()
        };
        let is_met = first
            .path()
            .stream_meets(source.velocity(), 0, &other.path());
        if (0..200).any(copy_meets) {
            assert!(is_met);
            met += 1;
        }
        cleared += usize::from(!is_met);
    }
    assert!(met > 100 && cleared > 500, "{met} and {cleared}");
}
