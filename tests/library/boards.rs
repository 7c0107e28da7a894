//! Tests `identify` and `census` on boards of every kind, against a long plain run.

use std::collections::HashMap;
use std::time::Duration;

use num_integer::Integer;
use petri::internal::IdentityDetails;
use petri::{
    Analyst, Census, Control, Edges, Identity, Object, Options, Pattern, Point, Rect, Snapshot,
    Symmetry, Universe,
};

use super::analysis::{analyst, spelled};
use super::snapshot;

const LONGEST_RUN: usize = 2000;

type Cells = Vec<(i64, i64, u8)>;

/// Every generation of a pattern, up to the first that has been seen before.
struct PlainRun {
    generations: Vec<Cells>,
    settled_at: usize,
    period: usize,
}

impl PlainRun {
    /// Runs the pattern until it repeats. Cells that have only moved along an endless side count as
    /// the same.
    fn of(start: &Snapshot) -> Option<Self> {
        let sides = start.rule().board();
        let (width, height) = sides.map_or((0, 0), |board| (board.width(), board.height()));
        let alternates = start.rule().has_b0();
        let mut universe = Universe::new(start.clone());
        let (mut generations, mut seen) = (Vec::new(), HashMap::new());
        for time in 0..LONGEST_RUN {
            let cells = cells_of(universe.snapshot().pattern());
            let left = cells.iter().map(|cell| cell.0).min().filter(|_| width == 0);
            let top = cells
                .iter()
                .map(|cell| cell.1)
                .min()
                .filter(|_| height == 0);
            let moved = |&(x, y, state)| (x - left.unwrap_or(0), y - top.unwrap_or(0), state);
            let shape: Cells = cells.iter().map(moved).collect();
            generations.push(cells);
            if let Some(settled_at) = seen.insert((shape, alternates && time % 2 == 1), time) {
                return Some(Self {
                    generations,
                    settled_at,
                    period: time - settled_at,
                });
            }
            universe.advance(&1.into(), &Control::new()).unwrap();
        }
        None
    }

    fn at(&self, time: usize) -> &Cells {
        &self.generations[self.settled_at + time % self.period]
    }

    fn mean_population(&self) -> f64 {
        let cells: usize = (0..self.period).map(|time| self.at(time).len()).sum();
        cells as f64 / self.period as f64
    }
}

fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(&Point::default()).unwrap()
}

/// Returns the cells under the rule of `like`, wrapped back onto its board.
fn placed(cells: &Pattern, like: &Snapshot) -> Snapshot {
    let board = like.rule().board().unwrap();
    let wrapped = cells_of(cells).into_iter().map(|(x, y, state)| {
        let cell = board.resolve(&Point::new(x, y)).unwrap();
        let [x, y] = [cell.x, cell.y].map(|at| i64::try_from(at).unwrap());
        (x, y, state)
    });
    like.with_pattern(Pattern::from_cells(wrapped))
}

fn random_board(random: &mut fastrand::Rng, kind: usize) -> String {
    let (width, height, shift) = (random.u32(4..15), random.u32(4..15), random.u32(1..4));
    match kind {
        0 => format!("P{width},{height}"),
        1 => format!("T{width},{height}"),
        2 => format!("T{width}+{shift},{height}"),
        3 => format!("T{width},{height}-{shift}"),
        4 => format!("K{width}*,{height}"),
        5 => format!("K{width},{}*+1", height / 2 * 2),
        6 => format!("C{width},{height}"),
        7 => format!("S{width}"),
        8 => format!("T0,{height}"),
        _ => format!("P{width},0"),
    }
}

/// Returns a start on a board. Half are soups, and half are objects of the plane in a random place
/// and orientation.
fn random_start(random: &mut fastrand::Rng, kind: usize) -> Snapshot {
    const OTHER_RULES: [&str; 5] = [
        "B36/S23",
        "B2/S34H",
        "345/2/4",
        "B0124/S03",
        "R1,C0,S2-3,B3",
    ];
    const OBJECTS: [&str; 4] = ["bo$2bo$3o!", "o2bo$4bo$o3bo$b4o!", "2o$2o!", "3o!"];
    let rule = OTHER_RULES.get(random.usize(..15)).unwrap_or(&"B3/S23");
    let rule = rule.parse::<petri::Rule>().unwrap();
    let board = format!("B3/S23:{}", random_board(random, kind));
    let rule = rule.on(board.parse::<petri::Rule>().unwrap().board());
    let cells = if random.bool() {
        let area = Rect::sized(Point::new(-7, -7), 15, 15).unwrap();
        Pattern::random(&area, 0.35, random.u64(..)).unwrap()
    } else {
        let object = snapshot(OBJECTS[random.usize(..4)]);
        let object = object
            .pattern()
            .transformed(Symmetry::ALL[random.usize(..8)]);
        object.translated(&Point::new(random.i32(-3..3), random.i32(-3..3)))
    };
    Snapshot::new(cells, rule)
}

/// Checks the object's period by running it alone, on the board if it needs one and otherwise on
/// the plane. Returns its mean population.
fn check_object(object: &Object, like: &Snapshot) -> f64 {
    let alone = if object.needs_board {
        assert_eq!(object.apgcode, None);
        placed(&object.pattern, like)
    } else {
        let on_plane = like.with_rule(like.rule().on(None));
        on_plane.with_pattern(object.pattern.clone())
    };
    let (dx, dy) = object.displacement;
    if object.needs_board && (dx, dy) != (0, 0) {
        let mut universe = Universe::new(alone.clone());
        (universe.advance(&object.period.into(), &Control::new())).unwrap();
        let moved = placed(&object.pattern.translated(&Point::new(dx, dy)), like);
        assert_eq!(universe.snapshot().pattern(), moved.pattern());
        return PlainRun::of(&alone).unwrap().mean_population();
    }
    // An object that is not in the snapshot may be in the phase of either parity.
    let parities = [0, 1].map(|parity| PlainRun::of(&alone.with_generation(parity.into())));
    let mut runs = parities.into_iter().flatten();
    let run = runs.find(|run| (run.settled_at, run.period as u64) == (0, object.period));
    run.expect("it has the period that was given")
        .mean_population()
}

fn check_identity(
    identity: &Identity,
    details: &IdentityDetails,
    start: &Snapshot,
    run: &PlainRun,
) {
    match identity {
        _ if run.at(0).is_empty() => {
            assert_eq!(*identity, Identity::Dies(run.settled_at.into()));
        }
        Identity::Periodic(object) => {
            assert_eq!(run.settled_at, 0);
            assert!((check_object(object, start) - run.mean_population()).abs() < 1e-9);
            let period = object.period as usize;
            assert!(period == run.period || object.kind() == "spaceship");
            assert!((0..run.period).all(|time| run.at(time).len() == run.at(time + period).len()));
        }
        _ => {
            assert_eq!(*identity, Identity::Settles(run.settled_at.into()));
            assert_eq!(details.final_period, Some(run.period as u64));
            assert_ne!(run.settled_at, 0);
        }
    }
}

fn check_census(census: &Census, run: &PlainRun) {
    assert_eq!(census.settled_at, Some(run.settled_at.into()));
    if !census.has_objects || run.at(0).is_empty() {
        return assert_eq!(census.tallies, []);
    }
    let board = census.snapshot.rule().board().unwrap();
    let (mut population, mut common_period, mut has_ship) = (0.0, 1, false);
    for tally in &census.tallies {
        population += tally.places.len() as f64 * check_object(&tally.object, &census.snapshot);
        common_period = tally.object.period.lcm(&common_period);
        has_ship |= tally.object.kind() == "spaceship";
        assert!((tally.places.iter()).all(|place| board.rect().contains(place.top_left())));
    }
    assert!((population - run.mean_population()).abs() < 1e-9);
    assert!(has_ship || common_period == run.period as u64);
    assert!(!has_ship || board.edges() != Edges::Dead || board.width() * board.height() == 0);
}

#[test]
fn what_is_said_of_a_random_board_is_what_a_plain_run_shows() {
    let mut random = fastrand::Rng::with_seed(1970);
    let (mut settled, mut ships, mut needing_board) = (0, 0, 0);
    for case in 0..600 {
        let start = random_start(&mut random, case % 10);
        println!("{} {:?}", start.rule(), cells_of(start.pattern()));
        let Some(run) = PlainRun::of(&start) else {
            let hasty = Analyst::new(Options::default(), Duration::from_millis(10));
            if let Ok(Identity::Dies(at)) = hasty.identify(&start, &Control::new()) {
                assert!(at >= (LONGEST_RUN - 2).into());
            }
            continue;
        };
        let (identity, details) = analyst()
            .identify_with_details(&start, &Control::new())
            .unwrap();
        check_identity(&identity, &details, &start, &run);
        let census = analyst().census(&start, &Control::new()).unwrap();
        check_census(&census, &run);
        settled += 1;
        for tally in census.tallies {
            ships += usize::from(tally.object.kind() == "spaceship");
            needing_board += usize::from(tally.object.needs_board);
        }
    }
    let counts = [settled, ships, needing_board];
    assert!(
        settled > 500 && ships > 20 && needing_board > 20,
        "{counts:?}"
    );
}

fn on(board: &str, (x, y): (i32, i32), cells: &str) -> Snapshot {
    snapshot(&format!(
        "#CXRLE Pos={x},{y}\nx = 1, y = 1, rule = B3/S23:{board}\n{cells}"
    ))
}

fn identity(start: &Snapshot) -> Identity {
    analyst().identify(start, &Control::new()).unwrap()
}

fn census(start: &Snapshot) -> String {
    spelled(&analyst().census(start, &Control::new()).unwrap().tallies)
}

#[test]
fn a_spaceship_is_one_only_if_it_survives_the_joins() {
    let glider = "bo$2bo$3o!";
    assert_eq!(
        identity(&on("S20", (0, 0), glider)),
        Identity::Dies(39.into())
    );
    for (board, place) in [
        ("S40", (8, -8)),
        ("K20*,20", (0, 0)),
        ("K1000000*,999999", (0, 0)),
        ("T20+3,20", (0, 0)),
        ("T0,9", (0, 0)),
    ] {
        let Identity::Periodic(object) = identity(&on(board, place, glider)) else {
            panic!("{board}")
        };
        assert_eq!(object.apgcode.as_deref(), Some("xq4_153"), "{board}");
    }
    let across_a_join = on("T20,20", (-10, 0), "o$bo$2o17bo!");
    assert_eq!(census(&across_a_join), "xq4_153=1");
    let Identity::Periodic(object) = identity(&across_a_join) else {
        panic!("not periodic")
    };
    assert_eq!((object.period, object.displacement), (4, (1, 1)));
}

#[test]
fn an_object_that_needs_its_board_has_its_own_period_and_no_code() {
    let at_an_edge = "2o$o$obo$b2o";
    let Identity::Periodic(object) = identity(&on("P20,20", (-10, 0), &format!("{at_an_edge}!")))
    else {
        panic!("not periodic")
    };
    assert_eq!((object.period, object.apgcode), (1, None));
    let with_a_blinker = on("P20,20", (-10, 0), &format!("{at_an_edge}7b3o!"));
    assert_eq!(census(&with_a_blinker), "xp2_7=1 still life=1");
}
