//! These tests read files as people save and type them.

use petri::{Control, Hints, Reading, Seed};

use super::picture;

const GLIDER: &str = ".o. ..o ooo";

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Reading {
    Seed::read(text.as_ref())
        .unwrap_or_else(|error| panic!("{error} in {:?}", String::from_utf8_lossy(text.as_ref())))
}

const CLEAN_GLIDERS: &[&str] = &[
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "x=3,y=3\nb\no$\n2\nbo$ooo2!",
    "X = 3, Y = 3, RULE = b3/s23\nBO$2BO$3O!",
    "Code: Select all x = 3, y = 3, rule = Life .A$2.A$3A!",
    "Look, at x = 5, y = 2 it turns:\n```rle\nx = 0, y = 0\nbo$2bo$3o!\n```\nNeat!",
    "> x = 3, y = 3\n> bo$2bo$3o!",
    "`bo$2bo$3o!`",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2]\n.*$..*$***$\n4 0 0 0 1\n",
    "xq4_456",
    "- X -\n- - X\nX X X\n",
    "A glider\n--------\n\n- x\n- - x\nx x x",
    "\u{2013} X \u{2013}\n\u{2013}\u{a0}\u{2013} X\nX X X\n",
    " #\n  #\n###\n",
    "□■□\n□□■\n■■■\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "sep=;\n\"0\";\"1\";\"0\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"\n",
    "\tx\t\n\t\tx\nx\tx\tx\n",
    "\t1\t\n\t\t1\n1\t1\t1\n",
    "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE\n",
    "3 4\n.*..\n..*.\n***.\n",
    "5 5\n0 1\n1 2\n2 0\n2 1\n2 2\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "My cells\nRow;Col\n0;1\n1;2\n2;0\n2;1\n2;2\n",
];

#[test]
fn utf16_without_a_byte_order_mark_is_refused_by_name() {
    let refusal = |bytes: &[u8]| Seed::read(bytes).unwrap_err().to_string();
    for text in CLEAN_GLIDERS.iter().chain(&["□■□\n□□■\n■■■\n"]) {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert!(
                refusal(&bytes).contains("UTF-16 text without a byte order mark"),
                "{text}"
            );
        }
    }
    assert_eq!(refusal(b"\x7fELF\x02\0\0\0"), "this is not a text file");
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for text in CLEAN_GLIDERS {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(order)
                .collect::<Vec<u8>>()
        };
        let variants = [
            text.to_string(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n\n"),
        ];
        for bytes in variants
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let reading = read(&bytes);
            assert_eq!(
                (
                    picture(reading.seed.snapshot.pattern()).as_str(),
                    &reading.notes[..]
                ),
                (GLIDER, &[][..]),
                "{text}"
            );
        }
    }
}

#[test]
fn a_word_processors_spaces_and_dashes_change_no_setting() {
    for text in [
        "#N Two words\n#R B2-a/S12\n#P -1 -2\n3o!",
        "#CXRLE Pos=-3,4 Gen=5\n#C Two words\nx = 3, y = 1\n3o!",
        "#Life 1.05\n#R 23/36\n#P -1 -2\n**\n#P 9 9\n*\n",
        "#Life 1.06\n1 5\n2 5\n",
        "[M2]\n#R B2-a/S12\n#G 7\n.*$\n4 0 0 0 1\n",
        "!Rule: B2-a/S12\n.O\n",
    ] {
        let typeset = text.replace(' ', "\u{a0}").replace('-', "\u{2013}");
        assert_eq!(read(typeset), read(text), "{text}");
    }
}

#[test]
fn a_guess_or_a_loss_is_noted() {
    let cases = [
        ("0 1\n1 2\n2 0\n2 1\n2 2\n", "row, column"),
        ("[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]", "x, y"),
        ("5\n1 2\n2 3\n3 1\n3 2\n3 3\n", "20x20"),
        ("OXO\nOOX\nXXX\n", "X was read as alive"),
        ("- X -\n\n- - X\n\nX X X\n", "spacing"),
        ("-X-\n--X\nXXX\nNext one:\nXXX\n", "more grids"),
        (
            "x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1\no!",
            "more patterns",
        ),
        (
            "x = 4, y = 3, rule = B3/S23:P3,3\nbo$2bo$4o!",
            "1 cell dropped",
        ),
    ];
    for (text, note) in cases {
        let reading = read(text);
        assert_eq!(picture(reading.seed.snapshot.pattern()), GLIDER, "{text}");
        assert!(
            reading.notes.concat().contains(note),
            "{text}: {:?}",
            reading.notes
        );
    }
}

#[test]
fn boards_positions_and_generations() {
    let cases = [
        ("6 8\n0 0\n5 7\n1 1\n", "B3/S23:P8,6 -4,-3 0"),
        ("Generation 3:\n2 4\n.*..\n....\n", "B3/S23:P4,2 -1,-1 3"),
        ("4 2\n.*..\n....\n", "B3/S23:P4,2 -1,-1 0"),
        ("2\n1 1\n20 20\n", "B3/S23:P20,20 -10,-10 0"),
        ("2\n1 1\n21 20\n", "B3/S23 0,0 0"),
        (
            "#CXRLE Pos=-7,12 Gen=3,000\nx = 1, y = 1\no!",
            "B3/S23 -7,12 3000",
        ),
        (
            "x = 5, y = 4, rule = 23/36:T10,8\no!",
            "B36/S23:T10,8 -2,-2 0",
        ),
        ("[M2]\n#G 9\n1 0 0 0 1\n", "B3/S23 0,1 9"),
    ];
    for (text, expected) in cases {
        let snapshot = read(text).seed.snapshot;
        let corner = snapshot.pattern().bounds().unwrap().top_left().clone();
        assert_eq!(
            format!(
                "{} {},{} {}",
                snapshot.rule(),
                corner.x,
                corner.y,
                snapshot.generation()
            ),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("", 0, "empty"),
        ("Notes for Monday.\n---\nBring 2 pens.\n", 0, "no pattern"),
        (
            "<!DOCTYPE html>\n<pre>x = 1, y = 1\no!</pre>",
            0,
            "web page",
        ),
        ("kmk\nmmk\n", 0, "cannot tell"),
        ("X - X\nX ? X\n", 2, "unexpected '?', in \"X ? X\""),
        ("X - ? -\nX - X -\n", 1, "unexpected '?'"),
        ("#DIV/0!,1,0,0\n0,0,1,0\n", 1, "unexpected '#'"),
        ("Glider\nabout 1;1;0\n0;0;1\n", 2, "unexpected 'a'"),
        ("row,column\nNaN,1\n4,2\n", 2, "unexpected 'N'"),
        ("x,y\n3,1\n#N/A,1\n4,2\n", 3, "unexpected '#'"),
        ("#REF!,1\n4,2\n5,7\n", 1, "unexpected '#'"),
        ("0,1,0\n1,2,0\n", 2, "unexpected '2'"),
        (",0,1\n0,1,1\n1,1,1\n", 1, "labels"),
        ("3 3\n.*.\n***\n", 1, "3 rows declared, 2 found"),
        (
            "10\n0000000000\n0110000000\n",
            1,
            "10 rows declared, 2 found",
        ),
        ("2 3\n.*.\n****\n", 3, "3 columns declared, 4 found"),
        ("3\n1 2\n3 4\n", 1, "3 cells declared, 2 found"),
        ("9 9\n1 2\n3 4\n5\n", 4, "two whole numbers"),
        ("9 9\n1 2\n3 4\n5 6\n9 1\n", 5, "outside the board"),
        ("x = 3, y = 3\nbo$2b", 2, "cut short"),
        ("x = 1, y = 1, rule = Nowhere\nA!", 1, "rule Nowhere"),
        ("x = 2, y = 1\nAC!", 2, "state 3"),
        ("x = 1, y = 1\n99999999999o!", 2, "too large"),
        ("[M2]\n*$\n4 1 3 0 0\n", 3, "node 3"),
        ("[M2]\n*$\n**$\n4 1 0 0 0\n", 4, "cut short"),
        ("[M2]\n2000 0 0 0 0\n", 2, "1020 levels"),
        ("xs5_33", 1, "5 cells declared, 4 found"),
    ];
    for (text, line, cause) in cases {
        let error = Seed::read(text.as_bytes())
            .err()
            .unwrap_or_else(|| panic!("{text:?} was accepted"));
        assert!(
            error.line().unwrap_or(0) == line && error.to_string().contains(cause),
            "{text:?}: line {:?}: {error}",
            error.line()
        );
    }
}

#[test]
fn scientific_notation_and_a_dated_title_change_nothing() {
    for (text, plain) in [
        ("x,y\n1.2E+01,3e+00\n", "x,y\n12,3\n"),
        ("0E+00,1E+00,1\n1,1,0\n", "0,1,1\n1,1,0\n"),
        ("May 4, 2026\n7,2\n9,3\n", "7,2\n9,3\n"),
    ] {
        assert_eq!(
            read(text).seed.snapshot,
            read(plain).seed.snapshot,
            "{text}"
        );
    }
}

#[test]
fn every_alternative_reads_differently() {
    for text in [
        "0 1\n0 2\n",
        "3\n1 2\n2 3\n5 5\n",
        "OXO\nOOX\n",
        "8 6\n1 2\n3 4\n2 2\n",
    ] {
        let reading = read(text);
        assert!(!reading.alternatives.is_empty());
        for other in &reading.alternatives {
            assert_ne!(
                Seed::read_with(text.as_bytes(), &other.hints, &Control::new())
                    .unwrap()
                    .seed
                    .snapshot,
                reading.seed.snapshot,
                "{}",
                other.label
            );
        }
    }
}

#[test]
fn a_refusal_offers_readings_that_work() {
    for text in ["kmk\nmmk\n", "9 9\n1 2\n3 4\n5 6\n9 1\n"] {
        let error = Seed::read(text.as_bytes()).unwrap_err();
        assert!(error.alternatives().len() > 1);
        error.alternatives().iter().for_each(|other| {
            drop(Seed::read_with(text.as_bytes(), &other.hints, &Control::new()).unwrap())
        });
    }
}

#[test]
fn reading_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    assert_eq!(
        Seed::read_with(b"bo$2bo$3o!", &Hints::default(), &control)
            .unwrap_err()
            .cause(),
        &petri::Cause::Cancelled
    );
}

#[test]
fn other_fields_in_a_header_are_passed_over() {
    for (header, rule) in [
        ("x = 3, y = 2, h = -1, v = 0\n", "B3/S23"),
        ("x=3,y=2,gen=5 ", "B3/S23"),
        ("x = 3, y = 2, gen = 5, rule = B36/S23\n", "B36/S23"),
        (
            "x = 3, y = 2, rule = B36/S23:T9,8, gen = 5\n",
            "B36/S23:T9,8",
        ),
        ("x=3,y=2,rule=R2,C0,S2,B3,h=1,v=2 ", "R2,C0,S2,B3"),
    ] {
        let snapshot = super::snapshot(&format!("{header}3o$o!"));
        assert_eq!(picture(snapshot.pattern()), "ooo o..", "{header}");
        assert_eq!(snapshot.rule().to_string(), rule);
    }
}

#[test]
fn a_viewers_commands_that_change_cells_are_named() {
    for (above, below, named) in [
        ("", "\n#C [[ PASTE 2o$2o! 10 10 ]]", "PASTE"),
        (
            "#C [[ XOFFSET 3\n#C PASTE o! PASTE o! ]]\n",
            "",
            "XOFFSET, PASTE",
        ),
        ("", " [[ KILLGLIDERS", "KILLGLIDERS"),
        ("#C PASTE it [[ ZOOM 4 ]] and PASTE\n", "", ""),
        ("#C [[ LABEL 0 0 4 \"do PASTE it\" ]]\n", "", ""),
    ] {
        let text = format!("{above}x = 3, y = 1\n3o!{below}");
        let notes = Seed::read(text.as_bytes()).unwrap().notes.concat();
        let commands = notes.split_once("not obeyed: ").unwrap_or_default().1;
        assert_eq!(commands, named, "{text}");
    }
}
