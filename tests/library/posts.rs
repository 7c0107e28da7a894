//! These tests cover LifeViewer's commands in comments: labels, the opening view and pastes.

use petri::internal::{Label, PasteError, Post};
use petri::{Control, Format, Hints, Pattern, Point, Seed, Snapshot};
use proptest::prelude::*;

use super::seeded;

fn read(lines: &str) -> Seed {
    Seed::read(lines.replace('|', "\n").as_bytes())
        .unwrap()
        .seed
}

fn saved(seed: &Seed, format: Format) -> Seed {
    let mut seed = seed.clone();
    seed.style = seed.style.converted(format);
    Seed::read(&seed.write().unwrap().bytes).unwrap().seed
}

fn corner(seed: &Seed) -> Point {
    seed.snapshot.pattern().bounds().unwrap().top_left().clone()
}

/// Returns each label's cell, counted from the top left of the cells, with its text.
fn labels(seed: &Seed) -> Vec<(Point, String)> {
    let labels = Post::of(&seed.about).labels;
    let describe = |label: &Label| (&label.cell - &corner(seed), label.text());
    labels.iter().map(describe).collect()
}

/// Returns the cells after every paste, with no generation run between them.
fn pasted(seed: &Seed) -> Pattern {
    let plan = Post::of(&seed.about).plan_pastes(seed.snapshot.rule());
    let pastes = plan.unwrap().pastes;
    let last = (pastes.iter()).fold(seed.snapshot.clone(), |cells, paste| paste.apply(&cells));
    last.pattern().clone()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn labels_survive_saving_and_opening(
        far in prop::sample::select(vec![0i128, -7, 1 << 40, -(1 << 100)]),
        rule in prop::sample::select(vec!["B3/S23", "LifeHistory", "B3/S23:T40,30"]),
        cells in prop::collection::vec((-9..9i64, -9..9i64), 1..8),
        typed in prop::collection::vec((-30..30i64, -30..30i64, prop::collection::vec(
            "[!-~é世]{1,4}|\\]\\]|\\[\\[|PASTE|\"|\\{|#G|\\\\n|\\[/code\\]|a\nb", 1..5)), 1..5),
        comments in prop::sample::select(vec!["", "words", "[[ LABELT 5 9 0", "[[ T 5 \"open"]),
    ) {
        let shift = if rule.contains(':') { Point::default() } else { Point::new(far, -far) };
        let pattern = Pattern::from_cells(cells.into_iter().map(|(x, y)| (x, y, 1)));
        let mut seed = Seed::new(Snapshot::new(pattern.translated(&shift), rule.parse().unwrap()));
        seed.about.comments = comments.to_owned();
        let mut expected = Vec::new();
        for (x, y, words) in typed {
            let (cell, text) = (&shift + &Point::new(x, y), words.join(" "));
            expected.push((&cell - &corner(&seed), text.clone()));
            seed.about.add_labels(&[Label::new(cell, 8.0, &text)]);
        }
        use Format::{Cells, Life105, Life106, Macrocell, Rle};
        for format in [Rle, Macrocell, Cells, Life105, Life106] {
            let again = saved(&seed, format);
            let found = labels(&again);
            prop_assert_eq!(found.len(), expected.len());
            let is_found = expected.iter().all(|label| found.contains(label));
            prop_assert!(is_found, "{} {:?}", format, found);
            let post = Post::of(&again.about);
            prop_assert!(post.note().is_none());
            prop_assert!(post.labels.iter().all(|label| label.style.times.is_none()));
        }
    }

    #[test]
    fn any_commands_can_be_rewritten(words in prop::collection::vec(
        "\\[\\[|\\]\\]|LABEL|PASTE|RLE|PASTET|EVERY|X|Y|STOP|LABELT|TRACK|-?[0-9]|1/0|-.5|o\\$o!|\"|\"é\"|\\{|\n",
        0..30,
    )) {
        let mut seed = read("x = 3, y = 1|3o!");
        seed.about.comments = format!("[[ {}", words.join(" "));
        let before = Post::of(&seed.about).labels;
        let by = Point::new(3, -40);
        seed.about.move_commands(&by);
        let moved = Post::of(&seed.about).labels.into_iter().map(|label| &label.cell - &by);
        prop_assert!(moved.eq(before.into_iter().map(|label| label.cell)));
        seed.about.start_later(&4.into());
        seed.about.remove_pastes();
        seed.about.set_opening(&Post::of(&seed.about).opening);
        prop_assert_eq!(saved(&seed, Format::Rle).snapshot, seed.snapshot);
    }
}

#[test]
fn labels_stay_at_their_cells_when_the_pattern_opens_elsewhere() {
    let board = "#C [[ LABEL 0 0 8 \"a\" ]]\nx = 5, y = 3, rule = B3/S23:T20,20\n2o$2o$3b2o!";
    let mut hints = Hints::default();
    hints.board = Some(None);
    let seed = Seed::read_with(board.as_bytes(), &hints, &Control::new());
    assert_eq!(labels(&seed.unwrap().seed)[0].0, Point::new(2, 1));
    let late = "#C [[ LABEL 11 9 8 \"a\" ]]|#CXRLE Pos=10,9|x = 2, y = 1, rule = LifeHistory|2A!";
    assert_eq!(labels(&read(late))[0].0, Point::new(1, 0));
}

#[test]
fn the_view_and_the_pastes_survive_the_loss_of_a_blank_margin() {
    for rule in ["B3/S23", "B3/S23:T30,30"] {
        let commands = "#C [[ X 2.5 Y -1 PASTE 2o! PASTE o! 7 7 ]]";
        let seed = read(&format!("{commands}|x = 9, y = 6, rule = {rule}|$b3o5b4$!"));
        let again = saved(&seed, Format::Rle);
        assert_ne!(again.about.comments, seed.about.comments);
        let opening = Post::of(&again.about).opening;
        assert_eq!(opening, Post::of(&seed.about).opening);
        let y = if rule.contains(':') { -1 } else { 2 };
        assert_eq!(opening.centre[1], Some((y.into(), 0.0)));
        assert_eq!(pasted(&again), pasted(&seed));
    }
}

#[test]
fn a_label_takes_the_style_above_it_and_fills_in_its_variables() {
    let seed = read(concat!(
        "#C [[ LABELTRACK 1/8 0 COLOR LABEL Yellow LABELT 4 9 0 LABELSIZE 30 FIXED|",
        "#C LABEL -2.25 1/2 -4 \"gen|",
        "#C #G ]] ##G\\n#P\" TRACK 1/8 0 ]] LABEL 0 0 1 \"no\"|x = 3, y = 1|3o!"
    ));
    let [label] = &Post::of(&seed.about).labels[..] else {
        panic!("one label was expected");
    };
    assert_eq!(
        (label.style.colour, label.scale),
        (Some([255, 255, 0]), 0.25)
    );
    assert_eq!(label.place_at(&8.into()), (Point::new(0, 1), [-0.25, -0.5]));
    assert_eq!(
        [3, 4, 9, 10].map(|age| label.opacity_at(&age.into())),
        [0.0, 1.0, 1.0, 0.0]
    );
    assert_eq!(
        label.text_over(&seed.snapshot, &8.into(), ""),
        "gen 8 ]] #G\n3"
    );
}

#[test]
fn only_the_view_before_a_waypoint_opens() {
    let opening = |commands| Post::of(&read(&format!("x = 1, y = 1|o! {commands}")).about).opening;
    assert_eq!(opening("[[ Z 4 ZOOM 8 T 10 ZOOM 2 ]]").scale, Some(8.0));
    assert_eq!(opening("[[ZOOM 8]] [[ zoom 8 ZOOM 900 ]]").scale, None);
    let fast = opening("[[ GPS 200 ]]");
    assert_eq!((fast.rate, fast.step), (Some(60.0), Some(3)));
}

#[test]
fn pastes_that_cannot_be_followed_are_refused_whole() {
    let plan = |commands: &str| {
        let seed = read(&format!("x = 1, y = 1|o! [[ PASTE o! {commands} ]]"));
        Post::of(&seed.about).plan_pastes(seed.snapshot.rule())
    };
    for commands in [
        "RLE g o! PASTE g[4]",
        "PASTEMODE 0110",
        "PASTE RANDCELLS",
        "PASTE lwss",
    ] {
        assert!(plan(commands).is_err(), "{commands}");
    }
    for commands in [
        "PASTET EVERY 1 0 99999999999 PASTE o!",
        "PASTET EVERY 1 PASTE 200000o!",
    ] {
        assert_eq!(plan(commands).unwrap_err(), PasteError::TooLarge);
    }
    let endless = plan("PASTET EVERY 30 PASTE o!").unwrap();
    assert_eq!((endless.pastes.len(), endless.horizon), (101, Some(2970)));
}

#[test]
fn every_pattern_of_a_text_is_offered_with_its_own_commands() {
    let text = "Try:\nx = 1, y = 1\no!\n#C [[ STOP 1 ]]\nor\n#N Two\n#C [[ STOP 2 ]]\n\
        x = 2, y = 1\n2o!\n\nx = 3, y = 1\n3o! [[ STOP 3 ]]\n";
    let first = Seed::read(text.as_bytes()).unwrap();
    assert_eq!(Post::of(&first.seed.about).opening.stop, Some(1));
    let offered: Vec<&str> = first.alternatives.iter().map(|it| &*it.label).collect();
    assert_eq!(offered, ["pattern 2: Two", "pattern 3"]);
    for (number, other) in (2..).zip(&first.alternatives) {
        let reading = Seed::read_with(text.as_bytes(), &other.hints, &Control::new()).unwrap();
        assert_eq!(reading.seed.snapshot.pattern().population(), number.into());
        assert_eq!(Post::of(&reading.seed.about).opening.stop, Some(number));
        assert_eq!(reading.alternatives[0].label, "pattern 1");
    }
}

#[test]
#[cfg(feature = "cli")]
fn a_picture_shows_its_labels() {
    let png = |text| {
        let mut picture = petri::Picture::new(read("x = 3, y = 1|3o!").snapshot);
        picture.labels = vec![Label::new(Point::new(1, -6), 16.0, text)];
        picture.png().unwrap()
    };
    assert_ne!(png("blinker"), png("block"));
}
