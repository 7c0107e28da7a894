//! These tests put random grids and lists among titles, remarks and footers. Each file must give
//! its own cells or a message.

use std::collections::BTreeSet;

use petri::{Pattern, Seed};
use proptest::prelude::*;
use proptest::sample::select;

const TITLES: &[&str] = &[
    "Game of Life",
    "Lab 10, part 1",
    "# Seed for Monday",
    "// by A. Student",
    "BOX TEST no. 10",
    "Generation 3:",
    "X marks a live cell",
    "Input E:",
    "(Hook pattern)",
    "2026-05-04",
    "#",
    "",
    "====================",
    "--------------------",
    "####################",
    "********************",
    "#### My seed ####",
    "* * * * * * * * * * * * * * *",
    "Cells [v2]",
];
const FOOTERS: &[&str] = &[
    "The end",
    "Total alive: 7",
    "",
    "# done",
    "Number alive ---> 12",
    "====================",
    "--------------------",
    "####################",
    "25",
    "Run for 10 generations",
];
const REMARKS: &[&str] = &[
    "",
    "",
    "",
    "",
    "",
    "",
    "  <- look here",
    " // first part",
    "  # the middle",
];

fn any_cells() -> impl Strategy<Value = Vec<Vec<bool>>> {
    (3..14usize, 4..13usize).prop_flat_map(|(height, width)| {
        prop::collection::vec(
            prop::collection::vec(prop::bool::weighted(0.4), width),
            height,
        )
    })
}

fn live_cells(rows: &[Vec<bool>]) -> BTreeSet<(i64, i64)> {
    let places = (0..)
        .zip(rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &is_alive)| (y, x, is_alive)));
    places
        .filter(|place| place.2)
        .map(|(y, x, _)| (y, x))
        .collect()
}

/// Checks that the text gives these cells or is refused. Returns whether it opened.
fn check(text: &str, rows: &[Vec<bool>]) -> Result<bool, TestCaseError> {
    let Ok(reading) = Seed::read(text.as_bytes()) else {
        return Ok(false);
    };
    let cells = Pattern::from_cells(live_cells(rows).into_iter().map(|(y, x)| (x, y, 1)));
    let at_origin = |pattern: &Pattern| {
        pattern
            .bounds()
            .map(|bounds| pattern.translated(&-bounds.top_left()))
    };
    prop_assert_eq!(
        at_origin(reading.seed.snapshot.pattern()),
        at_origin(&cells),
        "\n{}\n{:?}",
        text,
        reading.notes
    );
    Ok(true)
}

/// Checks the cases, and insists that most of them open, so that they cannot pass by being refused.
fn holds_and_mostly_opens(cases: impl Strategy<Value = (String, Vec<Vec<bool>>)>) {
    const CASES: u32 = 4000;
    let opened = std::cell::Cell::new(0);
    let outcome =
        proptest::test_runner::TestRunner::new(super::seeded(CASES)).run(&cases, |(text, rows)| {
            opened.set(opened.get() + u32::from(check(&text, &rows)?));
            Ok(())
        });
    if let Err(proptest::test_runner::TestError::Fail(reason, _)) = &outcome {
        panic!("{reason}");
    }
    assert!(
        outcome.is_ok() && opened.get() > CASES * 2 / 3,
        "{} opened",
        opened.get()
    );
}

fn wrapped(
    body: impl Strategy<Value = (Vec<String>, Vec<Vec<bool>>)>,
) -> impl Strategy<Value = (String, Vec<Vec<bool>>)> {
    let some = |lines: &'static [&'static str]| prop::collection::vec(select(lines), 0..4);
    (some(TITLES), body, some(FOOTERS)).prop_map(|(titles, (body, rows), footers)| {
        let lines = titles
            .into_iter()
            .chain(body.iter().map(String::as_str))
            .chain(footers);
        (lines.flat_map(|line| [line, "\n"]).collect(), rows)
    })
}

#[test]
fn a_wrapped_grid_gives_its_cells_or_a_message() {
    let symbols = select(
        &[
            ("X", "-"),
            ("#", "."),
            ("*", "."),
            ("1", "0"),
            ("O", "."),
            ("■", "□"),
        ][..],
    );
    let numbering = select(
        &[
            None,
            None,
            Some((0, " ")),
            Some((1, ": ")),
            Some((1, " | ")),
        ][..],
    );
    let remark = (0..14usize, select(REMARKS));
    let grid = (
        any_cells(),
        symbols,
        select(&["", " ", ","][..]),
        numbering,
        remark,
        any::<bool>(),
    );
    holds_and_mostly_opens(wrapped(grid.prop_map(
        |(rows, (alive, dead), gap, numbering, remark, has_size)| {
            let mut lines =
                Vec::from_iter(has_size.then(|| format!("{} {}", rows.len(), rows[0].len())));
            for (y, row) in rows.iter().enumerate() {
                let cells: Vec<&str> = row
                    .iter()
                    .map(|&is_alive| if is_alive { alive } else { dead })
                    .collect();
                let label = numbering.map_or(String::new(), |(first, mark)| {
                    format!("{:2}{mark}", first + y)
                });
                lines.push(label + &cells.join(gap) + if y == remark.0 { remark.1 } else { "" });
            }
            (lines, rows)
        },
    )));
}

#[test]
fn a_wrapped_list_gives_its_cells_or_a_message() {
    let list = (
        any_cells(),
        select(&[" ", ", ", "\t", ";"][..]),
        any::<bool>(),
        (0..14usize, select(REMARKS)),
        0..4u8,
    );
    holds_and_mostly_opens(wrapped(list.prop_map(
        |(mut rows, gap, is_numbered, remark, head)| {
            // A list that had only the numbers 0 and 1 would be read as a grid.
            rows[2][3] = true;
            let cells = live_cells(&rows);
            let size = format!("{}{gap}{}", rows.len(), rows[0].len());
            let mut lines = match head {
                0 => vec![format!("row{gap}column")],
                1 => vec![size, cells.len().to_string()],
                2 => vec![size],
                _ => vec![cells.len().to_string()],
            };
            for (at, (y, x)) in cells.into_iter().enumerate() {
                let label = if is_numbered {
                    format!("{}. ", at + 1)
                } else {
                    String::new()
                };
                lines.push(format!(
                    "{label}{y}{gap}{x}{}",
                    if at == remark.0 { remark.1 } else { "" }
                ));
            }
            (lines, rows)
        },
    )));
}
