//! This file writes grids, lists and the numbered board.

use num_bigint::BigInt;

use super::list::LAB_SIDE;
use crate::format::flat::{for_each_row, origin_in_reach, push_line, runs};
use crate::format::habits::{GridStyle, Head, ListStyle, SizeStyle};
use crate::format::{Format, PairOrder, Seed, WriteError};
use crate::geometry::Rect;

fn board_of(seed: &Seed) -> Option<Rect> {
    seed.snapshot
        .rule()
        .board()
        .and_then(|board| board.finite_rect())
}

/// Writes the title lines. A spreadsheet would run a field that starts like a formula, so such a
/// field gets an apostrophe in front.
fn write_titles(seed: &Seed, separator: &str, out: &mut String) {
    for title in &seed.style.titles {
        let may_open_as_sheet = !separator.trim_matches(' ').is_empty();
        let mut is_field_start = may_open_as_sheet;
        for c in title.chars() {
            if is_field_start && "=+-@".contains(c) {
                out.push('\'');
            }
            out.push(c);
            is_field_start =
                may_open_as_sheet && (",;".contains(c) || is_field_start && " \"".contains(c));
        }
        out.push('\n');
    }
}

fn write_size(board: &Rect, style: &SizeStyle, out: &mut String) {
    let (first, second) = if style.is_width_first {
        (board.width(), board.height())
    } else {
        (board.height(), board.width())
    };
    push_line(out, format_args!("{first}{}{second}", style.separator));
}

pub(in crate::format) fn write_grid(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let standard = if seed.style.format == Format::Csv {
        GridStyle::digits(",")
    } else {
        GridStyle::new("X", "-", " ")
    };
    let style = seed.style.grid.as_ref().unwrap_or(&standard);
    write_titles(seed, &style.separator, out);
    if style.states_generation {
        push_line(
            out,
            format_args!("Generation {}:", seed.snapshot.generation()),
        );
    }
    if let (Some(size), Some(board)) = (&style.size, board_of(seed)) {
        write_size(&board, size, out);
    }
    let cell_bytes = style.alive.len().max(style.dead.len()) + style.separator.len();
    for_each_row(seed.snapshot.pattern(), &seed.frame(), cell_bytes, |row| {
        for (x, &is_alive) in row.iter().enumerate() {
            out.push_str(if x == 0 { "" } else { &style.separator });
            out.push_str(if is_alive { &style.alive } else { &style.dead });
        }
        out.push('\n');
    })
}

/// Returns the list's own style if that can still describe the board, and otherwise the standard
/// style.
fn list_style(seed: &Seed, board: Option<&Rect>) -> ListStyle {
    let is_lab = board
        .is_none_or(|board| board.width() == LAB_SIDE.into() && board.height() == LAB_SIDE.into());
    let still_suits = |style: &&ListStyle| match style.head {
        Head::Nothing => board.is_none(),
        Head::Size(_) => board.is_some(),
        Head::Count => is_lab,
    };
    let standard = || match board {
        None => (Head::Nothing, Some("row,column"), ","),
        Some(board) => {
            // Without column names, so small a list could be read back as a grid of 0 and 1, or its
            // size as a cell.
            let is_unclear = board.width().min(board.height()) <= 2.into()
                || seed.snapshot.pattern().population() < 3.into();
            (
                Head::Size(SizeStyle {
                    separator: " ".to_owned(),
                    is_width_first: false,
                }),
                is_unclear.then_some("row column"),
                " ",
            )
        }
    };
    seed.style
        .list
        .as_ref()
        .filter(still_suits)
        .cloned()
        .unwrap_or_else(|| {
            let (head, names, separator) = standard();
            ListStyle {
                head,
                names: names.map(str::to_owned),
                order: PairOrder::RowColumn,
                separator: separator.to_owned(),
                has_brackets: false,
            }
        })
}

pub(in crate::format) fn write_list(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let (pattern, board) = (seed.snapshot.pattern(), board_of(seed));
    let style = list_style(seed, board.as_ref());
    // Only a list that starts with a count is read back as numbered from 1.
    let numbering = crate::format::Style {
        first_index: u8::from(style.head == Head::Count) * seed.style.first_index,
        ..Default::default()
    };
    let runs = runs(
        pattern,
        &origin_in_reach(pattern, numbering.numbering_origin(seed.snapshot.rule())),
        10,
    )?;
    write_titles(seed, &style.separator, out);
    match (&style.head, &board) {
        (Head::Size(size), Some(board)) => write_size(
            board,
            &SizeStyle {
                is_width_first: style.order == PairOrder::XY,
                ..size.clone()
            },
            out,
        ),
        (Head::Count, _) => push_line(out, format_args!("{}", pattern.population())),
        _ => {}
    }
    if let Some(names) = &style.names {
        push_line(out, format_args!("{names}"));
    }
    let (open, close) = if style.has_brackets {
        ("(", ")")
    } else {
        ("", "")
    };
    runs.for_each_cell(|x, y, _| {
        let (first, second) = if style.order == PairOrder::XY {
            (x, y)
        } else {
            (y, x)
        };
        push_line(
            out,
            format_args!("{open}{first}{}{second}{close}", style.separator),
        );
    });
    Ok(())
}

pub(in crate::format) fn write_board(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    const FOOTER: &str = "live";
    let (snapshot, frame) = (&seed.snapshot, seed.frame());
    let numbers = frame.translated(&-&seed.style.numbering_origin(snapshot.rule()));
    let (first, last) = (numbers.top_left(), numbers.bottom_right());
    let digits = |numbers: &[&BigInt]| {
        numbers
            .iter()
            .map(|number| number.to_string().len())
            .fold(1, usize::max)
    };
    let column_width = 1 + digits(&[&first.x, &last.x, &frame.height()]);
    let label_width = digits(&[&first.y, &last.y]).max(FOOTER.len());

    let (mut rows, mut column_counts, mut number) = (String::new(), Vec::new(), first.y.clone());
    for_each_row(snapshot.pattern(), &frame, column_width, |row| {
        column_counts.resize(row.len(), 0u64);
        rows.push_str(&format!("{number:>label_width$} "));
        for (count, &is_alive) in column_counts.iter_mut().zip(row) {
            *count += u64::from(is_alive);
            rows.extend(
                std::iter::repeat_n(' ', column_width - 1).chain([if is_alive {
                    'X'
                } else {
                    '-'
                }]),
            );
        }
        push_line(
            &mut rows,
            format_args!("  {:>4}", row.iter().filter(|&&is_alive| is_alive).count()),
        );
        number += 1;
    })?;

    let size = snapshot.rule().board().map_or(
        format!("{}x{} of an unbounded grid", frame.width(), frame.height()),
        |board| board.describe(),
    );
    push_line(
        out,
        format_args!(
            "Generation {}, {size}, rule {}",
            snapshot.generation(),
            snapshot.rule().on(None)
        ),
    );
    if let Some(edits) = &seed.style.edits {
        push_line(out, format_args!("{edits}"));
    }
    out.push('\n');
    let column_numbers: String = (0..column_counts.len())
        .map(|x| format!("{:>column_width$}", &first.x + x))
        .collect();
    push_line(
        out,
        format_args!("{:label_width$} {column_numbers}  {FOOTER}", ""),
    );
    out.push_str(&rows);
    let column_counts: String = column_counts
        .iter()
        .map(|count| format!("{count:>column_width$}"))
        .collect();
    push_line(
        out,
        format_args!(
            "{FOOTER:>label_width$} {column_counts}\n\nLive cells: {}",
            snapshot.pattern().population()
        ),
    );
    Ok(())
}
