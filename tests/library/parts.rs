//! Tests what the library's reflectors, conduits and eaters say of themselves. The figures are read
//! from each file's first comment.

use petri::{Pattern, Point, Seed, Snapshot, Symmetry};

use super::finding::after;
use super::snapshot;

const HERSCHEL: &str = "o$obo$3o$2bo!";
const SOUTH_EAST: &str = "bo$2bo$3o!";
const NORTH_EAST: &str = "b2o$obo$2bo!";

/// Each reflector's file, with the glider that it takes, the corner of that glider, and the
/// reflector's own period.
const REFLECTORS: [(&str, &str, (i64, i64), u32); 11] = [
    ("snark", NORTH_EAST, (2, 20), 1),
    ("snark64", NORTH_EAST, (-4, 17), 1),
    ("p4-bumper", "o$obo$2o!", (17, -9), 4),
    ("p8-bouncer", "2bo$2o$b2o!", (16, -12), 8),
    ("buckaroo", "2bo$2o$b2o!", (24, -7), 30),
    ("silvers-reflector", NORTH_EAST, (-6, 92), 1),
    ("boojum-reflector", "obo$b2o$bo!", (4, 0), 1),
    ("rectifier", "obo$b2o$bo!", (1, 0), 1),
    ("bandersnatch", SOUTH_EAST, (-8, -8), 1),
    ("scorbie-splitter", SOUTH_EAST, (1, 0), 1),
    ("semi-snark", "o$b2o$2o!", (6, 0), 1),
];

fn at(rle: &str, (x, y): (i64, i64)) -> Pattern {
    let cells = snapshot(rle).pattern().at_origin();
    cells.translated(&Point::new(x, y))
}

fn run(cells: &Pattern, generations: u32) -> Pattern {
    let start = Snapshot::default().with_pattern(cells.clone());
    after(&start, generations).pattern().clone()
}

struct Part {
    /// The part's cells, without the signal that it may come with.
    cells: Pattern,
    signal: Pattern,
    words: String,
}

impl Part {
    fn read(file: &str, signal: Pattern) -> Self {
        let path = format!("{}/patterns/{file}.rle", env!("CARGO_MANIFEST_DIR"));
        let seed = Seed::read(&std::fs::read(path).unwrap()).unwrap().seed;
        assert!(!seed.about.author.is_empty(), "{file}");
        Self {
            cells: seed.snapshot.pattern().at_origin().without(&signal),
            signal,
            words: seed.about.comments.lines().next().unwrap().to_owned(),
        }
    }

    /// Returns the numbers that follow the last use of a phrase.
    fn figures(&self, phrase: &str) -> Vec<i64> {
        let rest = self.words.rsplit_once(phrase).map_or("", |(_, rest)| rest);
        let words = rest.split([' ', ',', '.']);
        words.filter_map(|word| word.parse().ok()).collect()
    }

    fn repeat_time(&self) -> u32 {
        self.figures("Repeat time")[0] as u32
    }

    /// Sends in signals `gap` apart, and returns the gliders that come out, if all else is as it
    /// was. A conduit's `output` must come so many generations after each signal, and is removed.
    fn send(&self, count: u32, gap: u32, output: Option<(&Pattern, u32)>) -> Option<Vec<Glider>> {
        // Every part's period divides 120.
        let end = (count * gap + 700).next_multiple_of(120);
        let times = (0..count).map(|index| index * gap);
        let mut events: Vec<_> = times.clone().map(|time| (time, None)).collect();
        if let Some((output, delay)) = output {
            events.extend(times.map(|time| (time + delay, Some(output))));
        }
        events.sort_by_key(|(time, _)| *time);
        let (mut cells, mut now) = (self.cells.clone(), 0);
        for (time, output) in events {
            (cells, now) = (run(&cells, time - now), time);
            cells = match output {
                Some(output) if !output.without(&cells).is_empty() => return None,
                Some(output) => cells.without(output),
                None => cells.union(&self.signal),
            };
        }
        let cells = run(&cells, end - now);
        let is_unharmed = self.cells.without(&cells).is_empty();
        gliders(cells.without(&self.cells), end).filter(|_| is_unharmed)
    }

    /// Returns whether four signals at that gap do just what four far apart do.
    fn takes(&self, gap: u32, output: Option<(&Pattern, u32)>) -> bool {
        let count = |gap| self.send(4, gap, output).map(|gliders| gliders.len());
        count(gap) == Some(count(1200).unwrap())
    }
}

struct Glider {
    heading: (i64, i64),
    /// The glider's point at generation 0, in quarters of a cell. That is its middle cell, moved
    /// half a cell towards its row of three.
    point: (i64, i64),
    colour: i64,
}

/// Takes the cells of a generation apart into gliders, if that is all that they are.
fn gliders(mut cells: Pattern, generation: u32) -> Option<Vec<Glider>> {
    let mut found = Vec::new();
    while let Some(first) = cells.first_cell() {
        let one = cells.cropped(&petri::Rect::spanning(&first, &first).grown(2));
        cells = cells.without(&one);
        let in_phase = |shape: Pattern| {
            (0..4).find_map(|ahead| {
                let later = run(&one, ahead);
                let middle = later.bounds()?.centre();
                let place = (middle.x.try_into().ok()?, middle.y.try_into().ok()?);
                (later.at_origin() == shape.at_origin()).then_some((place, generation + ahead))
            })
        };
        let headings = [
            (Symmetry::IDENTITY, Symmetry::CLOCKWISE, (1, 1)),
            (Symmetry::FLIP_X, Symmetry::HALF_TURN, (-1, 1)),
            (Symmetry::HALF_TURN, Symmetry::ANTICLOCKWISE, (-1, -1)),
            (Symmetry::FLIP_Y, Symmetry::IDENTITY, (1, -1)),
        ];
        found.push(headings.into_iter().find_map(|(mirror, turn, (hx, hy))| {
            let ((x, y), time): ((i64, i64), _) =
                in_phase(at(SOUTH_EAST, (0, 0)).transformed(mirror))?;
            let (middle, _) = in_phase(at("3o$2bo$bo!", (0, 0)).transformed(turn))?;
            let time = i64::from(time);
            Some(Glider {
                heading: (hx, hy),
                point: (4 * x - time * hx, 4 * y + 2 * hy - time * hy),
                colour: (middle.0 + middle.1) & 1,
            })
        })?);
    }
    Some(found)
}

#[test]
fn each_reflector_has_its_turn_colour_delay_and_repeat_time() {
    for (file, glider, corner, period) in REFLECTORS {
        let part = Part::read(&format!("reflectors/{file}"), at(glider, corner));
        let input = &gliders(part.signal.clone(), 0).unwrap()[0];
        let is_counter = part.words.contains("every second glider");
        let outputs = part
            .send(1 + u32::from(is_counter), 1200, None)
            .expect(file);
        let mut delays = Vec::new();
        for output in &outputs {
            let (from, to) = (input.heading, output.heading);
            let (words, (hx, hy)) = match from.0 * to.0 + from.1 * to.1 {
                0 => ("90 degrees", (from.0 + to.0, from.1 + to.1)),
                -2 => ("180 degrees", to),
                _ if outputs.len() > 1 => ("going on", to),
                _ => ("another lane", to),
            };
            let verb = if input.colour == output.colour {
                "keeps"
            } else {
                "changes"
            };
            assert!(
                part.words.contains(words) && part.words.contains(verb),
                "{file}"
            );
            let (dx, dy) = (
                output.point.0 - input.point.0,
                output.point.1 - input.point.1,
            );
            delays.push(-(dx * hx + dy * hy) / 2);
        }
        delays.sort();
        if is_counter {
            assert_eq!(outputs.len(), 1);
        } else {
            assert_eq!(delays, part.figures(", delay"), "{file}");
        }
        let least = part.repeat_time();
        assert!(
            (0..12).all(|more| part.takes(least + more * period, None)),
            "{file}"
        );
        assert!(
            least == period || !part.takes(least - period, None),
            "{file}"
        );
    }
}

#[test]
fn each_conduit_delivers_its_herschel_on_time() {
    for (file, (x, y), turn) in [
        ("r64", (1, 12), Symmetry::CLOCKWISE),
        ("fx77", (1, 10), Symmetry::FLIP_Y),
        ("f117", (2, 15), Symmetry::IDENTITY),
        ("l156", (1, 22), Symmetry::ANTICLOCKWISE),
    ] {
        let part = Part::read(&format!("conduits/{file}"), at(HERSCHEL, (x, y)));
        let [dx, dy, least, delay] = part.figures("comes with it by")[..] else {
            panic!("{file} lacks its figures");
        };
        // A Herschel's place is that of the middle cell in its row of three.
        let output = at(HERSCHEL, (-1, -2)).transformed(turn);
        let output = output.translated(&Point::new(x + 1 + dx, y + 2 + dy));
        let takes = |gap| part.takes(gap as u32, Some((&output, delay as u32)));
        assert!((least..least + 12).all(takes), "{file}");
    }
    let syringe = Part::read("conduits/syringe", at("2bo$obo$b2o!", (1, 0)));
    let (output, least) = (at(HERSCHEL, (29, 11)), syringe.repeat_time());
    let working = (72..least + 3).filter(|&gap| syringe.takes(gap, Some((&output, 133))));
    assert_eq!(
        working.collect::<Vec<_>>(),
        [74, 75, least, least + 1, least + 2]
    );
}

#[test]
fn the_eaters_eat_what_they_claim() {
    let lanes = |eater: &Pattern, ship: &str, y| {
        let is_eaten = |x: &i64| run(&eater.union(&at(ship, (*x, y))), 120) == *eater;
        (-24..12).filter(is_eaten).count()
    };
    let [first, second] = ["eater-1", "eater-2"]
        .map(|file| Part::read(&format!("still-lifes/{file}"), Pattern::new()).cells);
    assert_eq!(lanes(&second, SOUTH_EAST, -12), 4);
    // The two spaceships fly south.
    for ship in [
        SOUTH_EAST,
        "obo$3bo$3bo$o2bo$b3o!",
        "bobo$4bo$o3bo$4bo$bo2bo$2b3o!",
    ] {
        let eats = |turn| lanes(&first.transformed(turn), ship, -16) > 0;
        assert!(Symmetry::ALL.into_iter().any(eats), "{ship}");
    }
}
