//! Tests grading on answers as students' programs print them, right or with a classic mistake.

use petri::internal::Grader;
use petri::{Control, Options, Seed};

const ROWS: i64 = 9;
const COLUMNS: i64 = 13;
const GENERATIONS: u32 = 3;

type Cells = std::collections::BTreeSet<(i64, i64)>;

fn start() -> Cells {
    let mut random = fastrand::Rng::with_seed(14);
    let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
    places.filter(|_| random.u8(..5) < 2).collect()
}

/// A student's program, with its faults.
#[derive(Default)]
struct Program {
    wraps: bool,
    is_in_place: bool,
    margin: i64,
}

impl Program {
    fn run(&self, generations: u32) -> Cells {
        let mut cells = start();
        for _ in 0..generations {
            let before = cells.clone();
            for row in -self.margin..ROWS + self.margin {
                for column in -self.margin..COLUMNS + self.margin {
                    let old = if self.is_in_place { &cells } else { &before };
                    let around = (0..9)
                        .filter(|&at| at != 4)
                        .map(|at| (row + at / 3 - 1, column + at % 3 - 1));
                    let joined = |(y, x): (i64, i64)| match self.wraps {
                        true => (y.rem_euclid(ROWS), x.rem_euclid(COLUMNS)),
                        false => (y, x),
                    };
                    let count = around.filter(|&place| old.contains(&joined(place))).count();
                    if count == 3 || count == 2 && old.contains(&(row, column)) {
                        cells.insert((row, column));
                    } else {
                        cells.remove(&(row, column));
                    }
                }
            }
        }
        cells.retain(|(row, column)| (0..ROWS).contains(row) && (0..COLUMNS).contains(column));
        cells
    }
}

fn as_list(cells: &Cells) -> String {
    cells
        .iter()
        .map(|(row, column)| format!("{row} {column}\n"))
        .collect()
}

fn as_grid(cells: &Cells, dead: char, label: fn(i64) -> String) -> String {
    let cell = |row, column| {
        if cells.contains(&(row, column)) {
            '*'
        } else {
            dead
        }
    };
    let line = |row| {
        label(row)
            + &(0..COLUMNS)
                .map(|column| cell(row, column))
                .collect::<String>()
            + "\n"
    };
    (0..ROWS).map(line).collect()
}

/// Grades the answer, and returns the number of wrong cells and the mistake.
fn graded(seed: &str, generations: u32, answer: &str) -> (String, Option<String>) {
    let (seed, control) = (Seed::read(seed.as_bytes()).unwrap().seed, Control::new());
    let reading = seed.read_answer(answer.as_bytes(), &generations.into(), &control);
    let answer = reading
        .unwrap_or_else(|error| panic!("{error} in\n{answer}"))
        .seed;
    let mut grader = Grader::new(seed, generations.into(), Options::default(), &control).unwrap();
    let comparison = grader.grade(&answer, &control).unwrap();
    (
        comparison.wrong_cells().to_string(),
        comparison.mistake.map(|mistake| mistake.to_string()),
    )
}

#[test]
fn each_mistake_is_named_in_each_layout() {
    let seed = format!("{ROWS} {COLUMNS}\n{}", as_list(&start()));
    let right = Program::default().run(GENERATIONS);
    let moved = right.iter().map(|(row, column)| (row + 1, column + 1));
    let answers = [
        (None, right.clone()),
        (None, right.iter().copied().skip(1).collect()),
        (
            Some("updated in place"),
            Program {
                is_in_place: true,
                ..Program::default()
            }
            .run(GENERATIONS),
        ),
        (
            Some("wrapped edges"),
            Program {
                wraps: true,
                ..Program::default()
            }
            .run(GENERATIONS),
        ),
        (
            Some("no edges"),
            Program {
                margin: 4,
                ..Program::default()
            }
            .run(GENERATIONS),
        ),
        (
            Some("one generation short"),
            Program::default().run(GENERATIONS - 1),
        ),
        (
            Some("one generation over"),
            Program::default().run(GENERATIONS + 1),
        ),
        (
            Some("shifted"),
            moved
                .filter(|&(row, column)| row < ROWS && column < COLUMNS)
                .collect(),
        ),
    ];
    for (mistake, cells) in answers {
        let plain = as_grid(&cells, '-', |_| String::new());
        let layouts = [
            as_grid(&cells, ' ', |_| String::new()),
            as_grid(&cells, ' ', |row| format!("{:2}  ", row + 1)),
            format!(
                "Generation 2\n{}Generation 3\n{plain}",
                as_grid(&start(), '-', |_| String::new())
            ),
            as_list(&cells),
            plain,
        ];
        let wrong = cells.symmetric_difference(&right).count().to_string();
        for text in layouts {
            assert_eq!(
                graded(&seed, GENERATIONS, &text),
                (wrong.clone(), mistake.map(str::to_owned)),
                "\n{text}"
            );
        }
    }
}

#[test]
fn a_grid_that_grows_is_laid_over_the_seeds_frame() {
    let toad = "- X X X\nX X X -\n";
    let cases = [
        ("- - X -\nX - - X\nX - - X\n- X - -\n", "0", None),
        (
            "------\n---X--\n-X--X-\n-X--X-\n--X---\n------\n",
            "0",
            None,
        ),
        ("x = 4, y = 4\n2bo$o2bo$o2bo$bo!", "0", None),
        ("X - - X\nX - - X\n", "2", Some("dead edges")),
        ("- - X -\nX - - X\nX - - X\n- X - X\n", "1", None),
    ];
    for (answer, wrong, mistake) in cases {
        assert_eq!(
            graded(toad, 1, answer),
            (wrong.to_owned(), mistake.map(str::to_owned)),
            "\n{answer}"
        );
    }
}

#[test]
fn exchanged_axes_and_a_board_that_died_out() {
    let exchanged = graded("6 6\n0 1\n0 2\n1 1\n1 2\n", 1, "1 0\n1 1\n2 0\n2 1\n");
    assert_eq!(exchanged.1.as_deref(), Some("rows and columns exchanged"));
    assert_eq!(
        graded("2 3\n-X-\n---\n", 1, "   \n   \n"),
        ("0".to_owned(), None)
    );
}
