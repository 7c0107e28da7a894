//! These tests read grids and lists as students write them, and check that every line is accounted
//! for.

use petri::internal::Shape;
use petri::{
    Board, Control, Edges, Format, Hints, Pattern, Picture, Reading, Seed, Snapshot, Theme,
};
use proptest::prelude::*;

use super::picture;

/// A pattern with no symmetry and with a dead row, so that a flip or a lost row shows.
const HOOK: &str = ".oo.. o...o ..... ooo..";
const ROWS: &str = "-XX--\nX---X\n-----\nXXX--\n";
const PAIRS: &str = "0 1\n0 2\n1 0\n1 4\n3 0\n3 1\n3 2\n";

fn read_with(text: &[u8], change: impl FnOnce(&mut Hints)) -> Reading {
    let mut hints = Hints::default();
    change(&mut hints);
    Seed::read_with(text, &hints, &Control::new()).unwrap()
}

/// Describes the snapshot's rule and the top-left corner of its live cells.
fn placing(snapshot: &Snapshot) -> String {
    let bounds = snapshot.pattern().bounds().unwrap();
    format!(
        "{} {},{}",
        snapshot.rule(),
        bounds.top_left().x,
        bounds.top_left().y
    )
}

#[test]
fn each_form_gives_its_cells_board_and_note() {
    // Each case has the text, the expected rule and corner, and a part of the expected note. If
    // that part is empty, there must be no note.
    let cases = [
        ("Rule: B36/S23\nROWS", "B36/S23 0,0", ""),
        ("ROWSrule = 23/36\n", "B36/S23 0,0", ""),
        (
            "A replicator (B36/S23)\nROWS",
            "B36/S23 0,0",
            "taken from line 1",
        ),
        ("A HighLife seed\nROWS", "B3/S23 0,0", "could be a rule"),
        ("For a 20x20 board\nROWS", "B3/S23 0,0", "could be a size"),
        (
            "Life with rule 23/36\nROWS",
            "B36/S23 0,0",
            "taken from line 1",
        ),
        ("!Rule: B36/S23\n.OO\nO...O\n\nOOO\n", "B36/S23 0,0", ""),
        ("4 5 # the size\nROWS", "B3/S23:P5,4 -2,-2", ""),
        ("start: 5 5\nPAIRS", "B3/S23 0,0", "line 1 was not used"),
        (
            "{\"name\": \"hook\", \"cells\": [[1,0],[2,0],[0,1],[4,1],[0,3],[1,3],[2,3]]}",
            "B3/S23 0,0",
            "holds more",
        ),
        ("5x4\nROWS", "B3/S23:P5,4 -2,-2", ""),
        ("rows: 4, columns: 5\nROWS", "B3/S23:P5,4 -2,-2", "was used"),
        (
            "width = 5\nheight = 4\nROWS",
            "B3/S23:P5,4 -2,-2",
            "was used",
        ),
        (
            "25\n4 5\nROWS",
            "B3/S23:P5,4 -2,-2",
            "25 on line 1 was not used",
        ),
        ("4 5 7\nROWS", "B3/S23:P5,4 -2,-2", ""),
        ("7\n5\n\n\n-XX\nX---X\n\nXXX\n\n", "B3/S23:P5,7 -2,-1", ""),
        (
            "4 9\n   XX    \n  X   X  \n         \n  XXX    \n",
            "B3/S23:P9,4 -2,-2",
            "",
        ),
        (
            "-XX--  <- the top\nX---X\n-----\nXXX--\n",
            "B3/S23 0,0",
            "remark on line 1",
        ),
        (
            "########\n# Hook #\n########\n.##..\n#...#\n.....\n###..\n",
            "B3/S23 0,0",
            "line 3",
        ),
        (
            "####################\n.##..\n#...#\n.....\n###..\n",
            "B3/S23 0,0",
            "could be cells",
        ),
        (
            "Seven cells\n-----------\n **\n*   *\n\n***\n",
            "B3/S23 0,0",
            "line 2",
        ),
        ("-XX--\nX---X\n\nXXX--\n", "B3/S23 0,0", "line 3 is empty"),
        (
            "Hook,,,,\n,,,,\n0,1,1,0,0\n1,0,0,0,1\n0,0,0,0,0\n1,1,1,0,0\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "\t1\t1\t\t\n1\t\t\t\t1\n\t\t\t\t\n1\t1\t1\t\t\n",
            "B3/S23 0,0",
            "",
        ),
        ("ROWS5\n", "B3/S23 0,0", "line 5"),
        (
            "0 1 1 0 0\n1 0 0 0 1\n0 0 0 0 0\n1 1 1 0 0\n10\n",
            "B3/S23 0,0",
            "line 5",
        ),
        (
            "dead alive alive\nalive dead dead dead alive\ndead\nAlive Alive Alive\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "[[0. 1. 1. 0. 0.]\n [1. 0. 0. 0. 1.]\n [0. 0. 0. 0. 0.]\n [1. 1. 1. 0. 0.]]",
            "B3/S23 0,0",
            "",
        ),
        (
            "grid = ['-XX--', 'X---X',\n '-----', 'XXX--']",
            "B3/S23 0,0",
            "",
        ),
        (
            "{\"rule\": \"B36/S23\", \"cells\": [[0,1,1,0,0],[1,0,0,0,1],[0,0,0,0,0],[1,1,1,0,0]]}",
            "B36/S23 0,0",
            "",
        ),
        (
            "[ ][X][X][ ][ ]\n[X][ ][ ][ ][X]\n[ ][ ][ ][ ][ ]\n[X][X][X][ ][ ]\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "+------+\n|  **  |\n| *   *|\n|      |\n| ***  |\n+------+\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "   123456\n1    **\n2   *   *\n3\n4   ***\n",
            "B3/S23 1,0",
            "",
        ),
        (
            ",0,1,2,3,4\n0,0,1,1,0,0\n1,1,0,0,0,1\n2,0,0,0,0,0\n3,1,1,1,0,0\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "dead live live\nlive dead dead dead live\ndead\nLIVE LIVE LIVE\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "\" ##  \"\n\"#   #\"\n\"     \"\n\"###  \"\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "  \" ##\",\n  \"#   #\",\n  \"\",\n  \"###\"\n",
            "B3/S23 0,0",
            "",
        ),
        ("\" XX\"\n\"X   X\"\n\nXXX\n", "B3/S23 0,0", ""),
        (
            "\" \" \"X\" \"X\"\n\"X\" \"\" \"\" \" \" \"X\"\n\" \"\n\"X\" \"X\" \"X\"\n",
            "B3/S23 0,0",
            "",
        ),
        (
            "40 4 5\nROWS",
            "B3/S23:P5,4 -2,-2",
            "40 on line 1 was not used",
        ),
        (
            "5 4 40\nROWS",
            "B3/S23:P5,4 -2,-2",
            "40 on line 1 was not used",
        ),
        (
            "40\n5\nROWS-----\n",
            "B3/S23:P5,5 -2,-2",
            "40 on line 1 was not used",
        ),
        ("40 4\nROWS", "B3/S23:P40,4 -20,-2", "every row has 5"),
        ("30\n7\nPAIRS", "B3/S23:P7,30 -3,-15", "7 may be a count"),
        ("7 30\nPAIRS", "B3/S23:P30,7 -15,-3", "7 may be a count"),
        ("' ##',\n'#   #',\n'',\n'###'\n", "B3/S23 0,0", ""),
        (
            "\" ##\" +\n\"#   #\" +\n\" \" +\n\"###\";\n",
            "B3/S23 0,0",
            "",
        ),
        ("7\n7\nPAIRS", "B3/S23:P7,7 -3,-3", "7 may be a count"),
        ("7 7\nPAIRS", "B3/S23:P7,7 -3,-3", ""),
        ("01234\nROWS", "B3/S23 0,0", ""),
        (
            "P1\n# a hook\n5 4\n01100 10001\n00000 11100\n",
            "B3/S23 0,0",
            "",
        ),
        ("PAIRS", "B3/S23 0,0", "there is no board"),
        ("PAIRS-1 -1\n", "B3/S23 0,0", "end mark"),
        ("#R B36/S23\n9 11\nPAIRS", "B36/S23:P11,9 -5,-4", ""),
        ("9 11\n7\nPAIRS", "B3/S23:P11,9 -5,-4", ""),
        (
            "9\n11\n40\n7\nPAIRS",
            "B3/S23:P11,9 -5,-4",
            "40 on line 3 was not used",
        ),
        (
            "9 rows, 11 columns\nPAIRS",
            "B3/S23:P11,9 -5,-4",
            "was used",
        ),
        (
            "9 11\n# 8 8\nPAIRS",
            "B3/S23:P11,9 -5,-4",
            "line 2 was not used",
        ),
        (
            "cells = [(1, 0), (2, 0),\n (0, 1), (4, 1), (0, 3), (1, 3), (2, 3)]\n",
            "B3/S23 0,0",
            "x, y",
        ),
        (
            "id,x,y,alive\na,1,0,1\nb,2,0,1\nc,0,1,1\nd,4,1,1\ne,4,2,0\nf,0,3,1\ng,1,3,1\nh,2,3,1\n",
            "B3/S23 0,0",
            "only the cells",
        ),
    ];
    let mut faults = Vec::new();
    for (text, place, note) in cases {
        let text = text.replace("ROWS", ROWS).replace("PAIRS", PAIRS);
        let outcome = Seed::read(text.as_bytes()).map(|reading| {
            let snapshot = &reading.seed.snapshot;
            (
                picture(snapshot.pattern()),
                placing(snapshot),
                reading.notes.join("; "),
            )
        });
        let is_right = outcome.as_ref().is_ok_and(|(cells, placing, notes)| {
            cells == HOOK
                && placing == place
                && notes.contains(note)
                && notes.is_empty() == note.is_empty()
        });
        if !is_right {
            faults.push(format!("{text:?}: {outcome:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_line_that_may_be_cells_is_refused_with_a_way_out() {
    let cases = [
        ("XXXXX  the top\nROWS", 1, "cells and text"),
        (
            "-XX--\nX---X\nthe gap\n-----\nXXX--\n",
            3,
            "whether the grid ends",
        ),
        (
            "#####\n# Hook\n#####\n.##..\n#...#\n",
            3,
            "row of cells or decoration",
        ),
        ("top: X-X--\nROWS", 1, "cells and text"),
        ("9 11 7\nPAIRS", 1, "row first or x first"),
        ("9 11\n7\nPAIRS\n1\n2 2\n", 11, "two whole numbers"),
        ("6 5\nROWS", 1, "6 rows declared"),
    ];
    for (text, line, cause) in cases {
        let text = text.replace("ROWS", ROWS).replace("PAIRS", PAIRS);
        let error = Seed::read(text.as_bytes()).unwrap_err();
        assert!(
            error.line() == Some(line) && error.to_string().contains(cause),
            "{text}: {error:?}"
        );
        let way_out = &error.alternatives()[0];
        Seed::read_with(text.as_bytes(), &way_out.hints, &Control::new()).unwrap();
    }
}

#[test]
fn the_labs_list_without_its_first_line_is_offered_the_labs_board() {
    let whole = Seed::read(b"3\n1 3\n2 7\n20 20\n").unwrap();
    let pairs = b"1 3\n2 7\n20 20\n";
    let offers = Seed::read(pairs).unwrap().alternatives;
    let offer = offers
        .iter()
        .find(|offer| offer.flags == "--board 20x20 --from 1")
        .unwrap();
    let reading = Seed::read_with(pairs, &offer.hints, &Control::new()).unwrap();
    assert_eq!(reading.seed.snapshot, whole.seed.snapshot);
}

#[test]
fn hints_open_what_no_guess_covers() {
    let grid = b"Map 7\na: ~kk~~ 2\nb: k~^~k 2\nc: ~~~~~ 0\nd: kkk~~ 3\nkept\n";
    let reading = read_with(grid, |hints| {
        hints.shape = Some(Shape::Characters);
        hints.lines = Some(2..=5);
        hints.characters = Some(4..=8);
        hints.alive = Some("k".to_owned());
    });
    assert_eq!(picture(reading.seed.snapshot.pattern()), HOOK);
    assert!(reading.is_partial);

    let list: String = PAIRS
        .lines()
        .map(|pair| format!("cell(r={})\n", pair.replace(' ', ", c=")))
        .collect();
    let reading = read_with(list.as_bytes(), |hints| hints.shape = Some(Shape::List));
    assert_eq!(picture(reading.seed.snapshot.pattern()), HOOK);

    let words = b"no yes yes\nyes no no ? yes\nno\nyes yes yes\n";
    let reading = read_with(words, |hints| {
        hints.shape = Some(Shape::Words);
        hints.alive = Some("yes".to_owned());
    });
    assert_eq!(picture(reading.seed.snapshot.pattern()), HOOK);
}

#[test]
fn a_dead_symbol_alone_on_blanks_is_offered_as_the_live_one() {
    for symbol in ["0", "."] {
        let text = "  0\n0  0\n 0\n".replace('0', symbol);
        let offers = Seed::read(text.as_bytes()).unwrap().alternatives;
        let offer = offers.iter().find(|offer| offer.hints.alive.is_some());
        let reading = Seed::read_with(text.as_bytes(), &offer.unwrap().hints, &Control::new());
        let cells = picture(reading.unwrap().seed.snapshot.pattern());
        assert_eq!(cells, "..o. o..o .o..");
    }
}

#[test]
fn an_offered_symbol_is_quoted_for_the_shell() {
    let error = Seed::read(b"$''\n$$'\n").unwrap_err();
    let flags: Vec<&str> = error.alternatives().iter().map(|it| &*it.flags).collect();
    assert_eq!(flags, ["--alive '$'", r#"--alive "'""#]);
}

#[test]
fn one_line_with_a_cell_for_all_of_the_board_is_cut_into_its_rows() {
    for line in [
        "01100100010000011100",
        "- X X - - X - - - X - - - - - X X X - -",
    ] {
        let board = Board::new(5, 4, Edges::Dead).ok();
        let reading = read_with(line.as_bytes(), |hints| hints.board = Some(board));
        assert_eq!(picture(reading.seed.snapshot.pattern()), HOOK);
        assert_eq!(
            reading.notes,
            ["the one line of cells was cut into 4 rows of 5"]
        );
    }
}

#[test]
fn a_picture_that_is_one_long_line_is_refused_before_it_is_unpacked() {
    for (width, height) in [(1 << 26, 1), (1, 1 << 26)] {
        let mut png = Vec::new();
        let mut writer = png::Encoder::new(&mut png, width, height)
            .write_header()
            .unwrap();
        writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
        drop(writer);
        for bytes in [png, format!("P4 {width} {height}\n").into_bytes()] {
            let error = Seed::read(&bytes).unwrap_err().to_string();
            assert!(error.contains("a picture's side"), "{error}");
        }
    }
}

#[test]
fn pictures_open_as_cells() {
    for theme in [Theme::Light, Theme::Dark] {
        let mut drawn = Picture::new(super::snapshot(ROWS));
        drawn.theme = theme;
        let png = drawn.png().unwrap();
        assert_eq!(
            picture(Seed::read(&png).unwrap().seed.snapshot.pattern()),
            HOOK
        );
        assert!(
            Seed::read(&png[..png.len() / 2])
                .unwrap_err()
                .to_string()
                .contains("damaged")
        );
    }
    let binary = Seed::read(b"P4 5 4\n\x60\x88\x00\xe0").unwrap();
    assert_eq!(picture(binary.seed.snapshot.pattern()), HOOK);
    for (bytes, cause) in [
        ("P1 5 4\n0110", "20 pixels declared"),
        ("P4 99999 99999\n", "too large"),
    ] {
        assert!(
            Seed::read(bytes.as_bytes())
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn a_hand_in_says_where_it_was_edited_and_keeps_saying_so() {
    let mut seed = Seed::read(format!("9 11\n{PAIRS}").as_bytes())
        .unwrap()
        .seed;
    seed.style = seed.style.for_hand_in(&[3.into(), 40.into()]);
    let bytes = seed.write().unwrap().bytes;
    let again = Seed::read(&bytes).unwrap();
    assert_eq!(
        again.notes,
        ["the hand-in says: Cells were edited by hand in generations 3, 40."]
    );
    assert_eq!(again.seed.write().unwrap().bytes, bytes);
}

#[test]
fn a_rule_in_a_title_is_written_back_only_while_it_holds() {
    let text = format!("Rule: B36/S23\n{ROWS}");
    let mut seed = Seed::read(text.as_bytes()).unwrap().seed;
    let written = seed.write().unwrap();
    assert_eq!((written.bytes, written.losses), (text.into_bytes(), vec![]));
    seed.snapshot = seed.snapshot.with_rule(Default::default());
    assert_eq!(
        Seed::read(&seed.write().unwrap().bytes)
            .unwrap()
            .seed
            .snapshot,
        seed.snapshot
    );
}

proptest! {
    #![proptest_config(super::seeded(300))]

    #[test]
    fn a_hand_in_reads_back(
        rule in "B3/S23|B36/S23", board in "||:P1,3|:P2,2|:P9,14|:T20,20|:S5", generation in 0..200u8,
        cells in prop::collection::vec((-7..7i64, -7..7i64, Just(1u8)), 0..20),
    ) {
        let snapshot = Snapshot::new(Pattern::from_cells(cells), format!("{rule}{board}").parse().unwrap());
        let mut seed = Seed::new(snapshot.with_generation(generation.into()));
        seed.style = seed.style.converted(Format::Board);
        let text = String::from_utf8(seed.write().unwrap().bytes).unwrap();
        let again = Seed::read(text.as_bytes()).map_err(|error| TestCaseError::fail(format!("{error} in {text}")))?;
        prop_assert_eq!(String::from_utf8(again.seed.write().unwrap().bytes).unwrap(), text.clone());
        prop_assert!(!again.is_partial, "{}\n{:?}", text, again.notes);
    }
}

#[test]
fn a_title_that_names_the_order_of_the_pairs_is_obeyed() {
    for text in [
        "Alive cells (row, column):\n(0,1), (0,2), (1,0), (1,4), (3,0), (3,1), (3,2)\n",
        "My answer as Row/Col pairs\n[0,1]\n[0,2]\n[1,0]\n[1,4]\n[3,0]\n[3,1]\n[3,2]\n",
        "The live cells, given as (x, y)\n1 0\n2 0\n0 1\n4 1\n0 3\n1 3\n2 3\n",
    ] {
        let read = read_with(text.as_bytes(), |_| {}).seed;
        assert_eq!(picture(read.snapshot.pattern()), HOOK, "{text}");
        let seed = read_with(PAIRS.as_bytes(), |_| {}).seed;
        let answer = seed.read_answer(text.as_bytes(), &0.into(), &Control::new());
        assert_eq!(
            picture(answer.unwrap().seed.snapshot.pattern()),
            HOOK,
            "{text}"
        );
    }
}

#[test]
fn hyphens_that_a_word_processor_has_joined_into_dashes_are_counted_again() {
    for typed in [
        ROWS.replace('-', "–"),
        ROWS.replace('-', "—"),
        ROWS.replace("--", "—"),
        ROWS.replace("--", "–"),
        ROWS.replace("---", "—").replace("--", "–"),
        ROWS.replacen("--", "—", 2),
    ] {
        let read = read_with(typed.as_bytes(), |_| {}).seed;
        assert_eq!(picture(read.snapshot.pattern()), HOOK, "{typed}");
    }
}
