use super::rig::{GLIDER, Rig};
use crate::app::editor::*;

#[test]
fn moving_passes_over_bystanders_and_is_one_undo() {
    let mut rig = Rig::with("oo..o");
    rig.select((0, 0), (1, 0));
    rig.drag(&[(0, 0), (4, 0), (6, 0)]);
    rig.keys("Right Enter");
    assert_eq!(rig.picture(), "gen 0 at 4,0: o..oo");
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo..o");
}

#[test]
fn four_turns_or_two_flips_change_nothing() {
    for keys in ["> > > >", "< < < <", "X X", "Y Y", "V V"] {
        let mut rig = Rig::with("oooo o...");
        rig.keys(&format!("Ctrl+A {keys} Enter"));
        assert_eq!(rig.picture(), "gen 0 at 0,0: oooo o...", "{keys}");
    }
}

#[test]
fn each_edit_touches_only_the_selection() {
    let cases = [
        ("X", "at 0,0: ooo..o ..o..."),
        (">", "at 1,0: oo..o .o... .o..."),
        ("V", "at 1,0: ....o oo..."),
        ("A", "at 0,-1: .o.... oo...o o....."),
        ("Delete", "at 5,0: o"),
        ("O", "at 0,0: ooo o.."),
        ("Shift+Down Esc", "at 0,0: ooo..o o....."),
    ];
    for (keys, picture) in cases {
        let mut rig = Rig::with("ooo..o o.....");
        rig.select((0, 0), (2, 1));
        rig.keys(&format!("{keys} Ctrl+C"));
        assert_eq!(rig.picture(), format!("gen 0 {picture}"), "{keys}");
    }
}

#[test]
fn a_double_click_picks_one_of_two_blocks() {
    let mut rig = Rig::with("oo.oo oo.oo");
    rig.keys("S");
    rig.press((3, 0), false, true);
    rig.keys("Delete");
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo oo");
}

#[test]
fn a_paste_floats_turns_and_lands_in_each_way() {
    for (blend, picture) in [
        (Blend::Add, "ooo"),
        (Blend::Replace, "o.o"),
        (Blend::Toggle, "oo"),
    ] {
        let mut rig = Rig::with("oo");
        rig.send(Event::Command(Command::Edit(EditCommand::Blend(blend))));
        rig.clipboard = Some("Try this:\n[code]\nx = 1, y = 3\no2$o!\n[/code]".into());
        rig.keys("Ctrl+V >");
        assert_eq!(rig.picture(), "gen 0 at 0,0: oo");
        rig.drag(&[(1, 0)]);
        assert!(
            rig.picture().ends_with(&format!(": {picture}")),
            "{blend:?}: {}",
            rig.picture()
        );
    }
}

#[test]
fn copying_gives_plain_rle() {
    let mut rig = Rig::with(GLIDER);
    rig.keys(". . . . Ctrl+C");
    assert_eq!(
        rig.clipboard.unwrap(),
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
}

#[test]
fn a_pasted_rule_is_taken_only_by_an_empty_grid() {
    for (picture, rule) in [("", "B36/S23"), ("o", "B3/S23")] {
        let mut rig = Rig::with(picture);
        rig.clipboard = Some("x = 3, y = 1, rule = HighLife\n3o!".into());
        rig.keys("Ctrl+V Enter");
        assert_eq!(rig.now().rule().to_string(), rule);
        assert_eq!(rig.notices().contains("HighLife"), !picture.is_empty());
    }
}

#[test]
fn an_apgcode_and_a_copied_file_paste() {
    let mut rig = Rig::new();
    std::fs::write(rig.path("a b.cells"), "!\nOOO\n").unwrap();
    for (text, population) in [
        ("xs4_33".to_owned(), 4),
        (
            format!("file://{}/a%20b.cells", rig.folder.path().display()),
            3,
        ),
    ] {
        rig.clipboard = Some(text);
        rig.keys("Ctrl+K Ctrl+V Enter");
        assert_eq!(rig.now().pattern().population(), population.into());
    }
}

#[test]
fn keys_during_a_slow_edit_wait_their_turn() {
    let mut rig = Rig::new();
    rig.open(
        "big.rle",
        &format!("x = 0, y = 0\n{}o!", "1000o$".repeat(300)),
    );
    let start = rig.now();
    rig.serves_at_once = false;
    rig.keys("Ctrl+A > > Right > > Enter");
    assert_eq!(rig.now(), start);
    rig.serve();
    assert_eq!(
        *rig.now().pattern(),
        start.pattern().translated(&petri::Point::new(1, 0))
    );
}

#[test]
fn a_stamp_is_saved_listed_and_placed() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Event::Library(LibraryEvent::SaveStamp("../my ship".into())));
    std::fs::write(rig.path("stamps/broken.rle"), "x = 3, y = 3\nbo$2b?").unwrap();
    rig.send(Event::Library(LibraryEvent::RemoveFolder("none".into())));
    let files: Vec<_> = rig
        .editor
        .library
        .files
        .iter()
        .map(|(path, _)| path.clone())
        .collect();
    assert_eq!(
        files,
        [
            rig.path("stamps/---my ship.rle"),
            rig.path("stamps/broken.rle")
        ]
    );
    rig.send(Event::Library(LibraryEvent::Preview(files.clone())));
    assert_eq!(
        files
            .iter()
            .map(|path| matches!(rig.editor.library.previews[path], Some(Ok(_))))
            .collect::<Vec<_>>(),
        [true, false]
    );
    rig.send(Event::Library(LibraryEvent::StampFile(files[0].clone())));
    rig.drag(&[(10, 1)]);
    assert_eq!(rig.now().pattern().population(), 10.into());
}
