use super::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::storage::recovery::Slot;

const TOAD: &str = "- X X X\nX X X -\n";

#[test]
fn a_failed_open_leaves_the_document_as_it_was() {
    let mut rig = Rig::with(GLIDER);
    rig.open("bad.txt", "X - X\nX ? X\n");
    assert_eq!(rig.picture(), format!("gen 0 at 0,0: {GLIDER}"));
    assert!(
        rig.notices().starts_with("bad.txt:2: unexpected '?'"),
        "{}",
        rig.notices()
    );
    assert!(rig.kept.is_some());
}

#[test]
fn save_writes_the_seed_in_its_own_style_and_never_a_later_generation() {
    let mut rig = Rig::new();
    rig.open("toad.txt", "Toad\r\n.***\r\n***.\r\n");
    rig.drag(&[(0, 0)]);
    rig.keys(". Ctrl+S");
    assert_eq!(rig.text("toad.txt"), "Toad\r\n****\r\n***.\r\n");
    assert!(!rig.editor.has_unsaved_work() && rig.kept.is_none());
}

#[test]
fn with_later_edits_save_asks_which_is_meant() {
    let mut rig = Rig::new();
    rig.open("toad.txt", TOAD);
    rig.keys(".");
    rig.drag(&[(1, 0)]);
    rig.keys("Ctrl+S");
    assert!(matches!(
        rig.editor.dialog,
        Some(Dialog::WhichToSave { .. })
    ));
    rig.send(Event::Answer(Answer::Secondary));
    rig.choose("later.rle");
    assert_eq!(
        (rig.saved("later.rle"), rig.text("toad.txt").as_str()),
        (rig.now(), TOAD)
    );
}

#[test]
fn a_file_is_not_replaced_unasked() {
    let preparations: [fn(&mut Rig); 3] = [
        |rig| {
            rig.open("a.rle", "3o!");
            std::fs::write(rig.path("a.rle"), "x = 4, y = 1\n4o!").unwrap();
            rig.keys("Ctrl+S");
        },
        |rig| {
            rig.open("a.rle", "x = 1, y = 1\no!\nx = 2, y = 1\n2o!");
            rig.keys("Ctrl+S");
        },
        |rig| {
            std::fs::write(rig.path("a.rle"), "theirs").unwrap();
            rig.keys("Ctrl+S");
            rig.choose("a");
        },
    ];
    for prepare in preparations {
        let mut rig = Rig::with(GLIDER);
        prepare(&mut rig);
        assert!(matches!(rig.editor.dialog, Some(Dialog::Replace(..))));
        let old = rig.text("a.rle");
        rig.send(Event::Answer(Answer::Yes));
        assert_ne!(rig.text("a.rle"), old);
        assert_eq!(rig.saved("a.rle"), rig.now());
    }
}

#[test]
fn new_waits_for_the_save_and_a_failed_save_keeps_the_work() {
    for (name, picture) in [
        ("kept.rle", "gen 0: empty".to_owned()),
        ("no folder/lost.rle", format!("gen 0 at 0,0: {GLIDER}")),
    ] {
        let mut rig = Rig::with(GLIDER);
        rig.keys("Ctrl+N");
        rig.send(Event::Answer(Answer::Yes));
        rig.choose(name);
        assert_eq!(rig.picture(), picture);
    }
}

#[test]
fn undo_after_a_save_is_unsaved_work() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Ctrl+S");
    rig.choose("glider.rle");
    rig.keys("Ctrl+Z");
    assert!(rig.kept.is_some());
    rig.keys("Ctrl+S");
    assert_eq!(rig.saved("glider.rle").pattern().population(), 4.into());
}

#[test]
fn the_other_reading_is_one_event_away() {
    let mut rig = Rig::new();
    rig.open("list.txt", "0 0\n0 1\n0 2\n");
    assert_eq!(
        (rig.picture().as_str(), rig.editor.origin().summary.as_str()),
        ("gen 0 at 0,0: ooo", "row/column list, 3 cells")
    );
    let hints = rig.editor.origin().alternatives[0].hints.clone();
    rig.send(Event::Intend(Intent::Open(rig.path("list.txt"), hints)));
    assert_eq!(rig.picture(), "gen 0 at 0,0: o o o");
}

#[test]
fn kept_work_comes_back_or_is_offered() {
    let mut first = Rig::new();
    first.open("toad.txt", TOAD);
    first.keys(". Ctrl+A Shift+Right");
    let slot = Slot::create(first.folder.path()).unwrap();
    slot.write(&first.kept.clone().unwrap().into_work())
        .unwrap();
    first.keys("Enter");

    let mut second = Rig::launched(None, vec![slot.path().to_owned()]);
    assert_eq!(
        (
            second.now(),
            second.notices().as_str(),
            second.editor.title().as_str()
        ),
        (first.now(), "Your unsaved work is back.", "toad.txt")
    );
    second.keys(",");
    assert_eq!(second.picture(), "gen 0 at 0,0: .ooo ooo.");

    let mut third = Rig::launched(Some(first.path("toad.txt")), vec![slot.path().to_owned()]);
    let (_, offer) = third.editor.notices[0].actions[0].clone();
    third.send(offer);
    assert_eq!(third.now(), first.now());
}

#[test]
fn damaged_recovery_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("work.json"), "{").unwrap();
    let rig = Rig::launched(None, vec![folder.path().join("work.json")]);
    assert!(rig.notices().contains("damaged") && folder.path().join("work.damaged").exists());
}

#[test]
fn populations_are_exported() {
    let mut rig = Rig::with(".oo oo. .o.");
    rig.keys(". .");
    rig.send(Event::Command(Command::File(FileCommand::Export(
        Export::Populations,
    ))));
    rig.choose("table");
    assert_eq!(
        rig.text("table.csv"),
        "generation,population\n0,5\n1,6\n2,7\n"
    );
}

#[test]
fn the_hand_in_is_the_generation_on_screen_with_its_counts() {
    let mut rig = Rig::new();
    rig.open("lab.txt", "3 4\n1 0\n1 1\n1 2\n");
    rig.keys(".");
    rig.send(Event::Command(Command::File(FileCommand::Export(
        Export::Board,
    ))));
    rig.choose("hand-in");
    let text = rig.text("hand-in.txt");
    let lines: Vec<String> = text
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for line in [
        "Generation 1, 4x3 with dead edges, rule B3/S23",
        "2 - X - - 1",
        "live 0 3 0 0",
        "Live cells: 3",
    ] {
        assert!(
            lines.iter().any(|known| known == line),
            "{line} is not in\n{text}"
        );
    }
}
