//! These tests check that what Petri writes reads back the same, or is reported as lost.

use petri::{BigInt, Format, Loss, Pattern, Point, Rect, Seed, Snapshot, WriteError};
use proptest::prelude::*;

use super::picture;

fn written(seed: &Seed, format: Format) -> (String, Vec<Loss>) {
    let mut seed = seed.clone();
    seed.style = seed.style.converted(format);
    let written = seed.write().unwrap();
    (String::from_utf8(written.bytes).unwrap(), written.losses)
}

fn readable() -> impl Iterator<Item = Format> {
    Format::ALL
        .iter()
        .copied()
        .filter(|&format| format != Format::Board)
}

proptest! {
    #![proptest_config(super::seeded(300))]

    #[test]
    fn what_is_not_reported_lost_comes_back(
        rule in "B3/S23|B36/S23|B2-a/S12|345/2/4|1/2/256", board in "||:P2,2|:P1,3|:P9,70|:T20,20|:T0,8|:S5",
        reach in prop_oneof![Just(1i64), Just(2), Just(90)], generation in 0..3u8,
        cells in prop::collection::vec((-90..90i64, -90..90i64, prop_oneof![4 => Just(1u8), 1 => 1..=255u8]), 0..30),
    ) {
        let pattern = Pattern::from_cells(cells.into_iter().map(|(x, y, state)| (x % reach, y % reach, state)));
        let seed = Seed::new(Snapshot::new(pattern, format!("{rule}{board}").parse().unwrap()).with_generation(generation.into()));
        let shape = |snapshot: &Snapshot| picture(snapshot.pattern()).replace(|c: char| c.is_ascii_digit(), "o");
        for format in readable() {
            let (text, losses) = written(&seed, format);
            let again = Seed::read(text.as_bytes()).map_err(|error| TestCaseError::fail(format!("{error} in {text}")))?.seed.snapshot;
            prop_assert_eq!(shape(&again), shape(&seed.snapshot), "{}", text);
            prop_assert!(!losses.is_empty() || again == seed.snapshot, "{}", text);
            prop_assert!(losses.is_empty() || !matches!(format, Format::Rle | Format::Macrocell));
        }
    }

    #[test]
    fn words_stay_words(name in "[ -~\n\r\x1b\u{2028}]{0,30}|x = 1, y = 1|\\[M2\\]", comments in "[o$!#XC=x\n\r \\[\\]`>]{0,40}") {
        let mut seed = Seed::read(b"bo$2bo$3o!").unwrap().seed;
        (seed.about.name, seed.about.author, seed.about.comments) = (name.clone(), name, comments);
        for format in readable() {
            let (text, _) = written(&seed, format);
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
            prop_assert_eq!(&Seed::read(text.as_bytes()).unwrap().seed.snapshot, &seed.snapshot, "{}", text);
        }
    }
}

#[test]
fn a_numbered_board_owns_up_to_the_states_that_it_cannot_show() {
    let losses = |text: &str| written(&Seed::read(text.as_bytes()).unwrap().seed, Format::Board).1;
    assert_eq!(losses("x = 2, y = 1, rule = 345/2/4\nAB!"), [Loss::States]);
    assert_eq!(losses("x = 2, y = 1, rule = 345/2/4\n2A!"), []);
}

#[test]
fn name_author_and_comments_survive() {
    let seed = Seed::read(
        "#N Élan – two\n#O A. Student\n#C first\n#C\n#C   third\nx = 1, y = 1\no!".as_bytes(),
    )
    .unwrap()
    .seed;
    assert_eq!(
        [&*seed.about.name, &seed.about.author, &seed.about.comments],
        ["Élan – two", "A. Student", "first\n\n  third"]
    );
    for format in [
        Format::Rle,
        Format::Macrocell,
        Format::Cells,
        Format::Life105,
        Format::Life106,
    ] {
        assert_eq!(
            Seed::read(written(&seed, format).0.as_bytes())
                .unwrap()
                .seed
                .about,
            seed.about,
            "{format}"
        );
    }
}

#[test]
fn a_file_keeps_its_style() {
    let files = [
        "Input E:\n- X -\n- - X\n",
        "Generation 3:\r\n2 4\r\n.*..\r\n....\r\n",
        "2\n3\ntrue false true\nfalse false true\n",
        ",x,\nx,,\n",
        "0;1;1\n1;0;0\n",
        "3\n1 2\n2 3\n20 20\n",
        "10, 12\n1, 3\n1, 4\n2, 2\n",
        "x,y\n5,-2\n1,0\n",
        "(5, -2)\n(1, 0)\n",
        "!Name: A\n...\n.O.\n",
    ];
    for text in files {
        assert_eq!(
            String::from_utf8(
                Seed::read(text.as_bytes())
                    .unwrap()
                    .seed
                    .write()
                    .unwrap()
                    .bytes
            )
            .unwrap(),
            text
        );
    }
}

/// Fuzzing found this case, in which the text that was dropped between two lines had been keeping
/// them apart.
#[test]
fn a_style_that_would_read_back_wrongly_gives_way() {
    for text in [
        "?\n@\nthe end",
        " g\n;@\nthe end",
        "Some cells\n0 0\n9 9\n",
        "x\n\nx\n\n\nx\nx\n",
    ] {
        let mut seed = Seed::read(text.as_bytes()).unwrap().seed;
        for cells in [
            seed.snapshot.pattern().clone(),
            Pattern::from_cells([(1, 0, 1)]),
            Pattern::from_cells([(0, 0, 1), (0, 2, 1), (0, 4, 1)]),
        ] {
            seed.snapshot = seed.snapshot.with_pattern(cells);
            assert_eq!(
                Seed::read(&seed.write().unwrap().bytes)
                    .unwrap()
                    .seed
                    .snapshot,
                seed.snapshot,
                "{text}"
            );
        }
    }
}

#[test]
fn a_title_cannot_become_a_formula() {
    let seed = Seed::read(b"=HYPERLINK(somewhere), +SUM(all)\n0,1,1\n1,1,0\n")
        .unwrap()
        .seed;
    assert_eq!(
        seed.write().unwrap().bytes,
        b"'=HYPERLINK(somewhere), '+SUM(all)\n0,1,1\n1,1,0\n"
    );
}

#[test]
fn rle_has_at_most_70_columns() {
    let soup = Pattern::random(&Rect::sized(Point::default(), 3000, 9).unwrap(), 0.03, 1).unwrap();
    let (text, _) = written(
        &Seed::new(Snapshot::new(soup, Default::default())),
        Format::Rle,
    );
    assert!(
        text.lines()
            .skip_while(|line| !line.starts_with('x'))
            .skip(1)
            .all(|line| line.len() <= 70 && !line.ends_with(char::is_numeric))
    );
}

#[test]
fn a_huge_pattern_fits_only_macrocell_and_packs() {
    let far = Point::new(BigInt::from(1) << 900, 5);
    let square = Pattern::filled(
        &Rect::sized(far, BigInt::from(10).pow(30), 1 << 20).unwrap(),
        1,
    );
    let mut seed = Seed::new(
        Snapshot::new(square, Default::default()).with_generation(petri::last_generation()),
    );
    for &format in Format::ALL
        .iter()
        .filter(|&&format| format != Format::Macrocell)
    {
        seed.style = seed.style.converted(format);
        assert_eq!(seed.write().unwrap_err(), WriteError::TooLarge);
    }
    seed.style = seed.style.for_file_name("Huge.MC.gz");
    let bytes = seed.write().unwrap().bytes;
    assert_eq!(
        (&bytes[..2], Seed::read(&bytes).unwrap().seed.snapshot),
        (&[0x1f, 0x8b][..], seed.snapshot)
    );
}

#[test]
fn a_file_that_golly_would_misread_says_so() {
    use petri::internal::GollyLimit::{HexagonalLetters, ReachOfRle, RuleInMacrocell};
    for (text, as_rle, as_macrocell) in [
        (
            "x = 1, y = 1, rule = R2,C0,S2,B3\no!",
            None,
            Some(RuleInMacrocell),
        ),
        (
            "x = 1, y = 1, rule = B03/S23\no!",
            None,
            Some(RuleInMacrocell),
        ),
        ("x = 1, y = 1, rule = B03/S238\no!", None, None),
        ("x = 1, y = 1, rule = B2/S34H\no!", None, None),
        (
            "x = 1, y = 1, rule = B2o/S2m34H\no!",
            Some(HexagonalLetters),
            Some(HexagonalLetters),
        ),
        ("x = 1, y = 1\no3000000000bo!", Some(ReachOfRle), None),
        (
            "#CXRLE Pos=0,-3000000000\nx = 1, y = 1\no!",
            Some(ReachOfRle),
            None,
        ),
        ("x = 1, y = 1\no2000000000bo!", None, None),
    ] {
        let mut seed = Seed::read(text.as_bytes()).unwrap().seed;
        assert_eq!(seed.golly_limit(), as_rle, "{text}");
        seed.style = seed.style.converted(Format::Macrocell);
        assert_eq!(seed.golly_limit(), as_macrocell, "{text}");
    }
}

#[test]
fn a_board_that_a_hand_in_cannot_describe_is_reported_lost() {
    for board in ["P8,6", "T8,6", "T8+2,6", "K8*,6", "K8,6*", "C8,6", "S8"] {
        let text = format!("x = 3, y = 1, rule = B3/S23:{board}\n3o!");
        let seed = Seed::read(text.as_bytes()).unwrap().seed;
        let (text, losses) = written(&seed, Format::Board);
        let is_kept = super::snapshot(&text).rule() == seed.snapshot.rule();
        assert_eq!(losses.contains(&Loss::Board), !is_kept, "{board}");
    }
}
