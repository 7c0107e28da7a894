//! These tests cover opening, saving and exporting files, and the races between them.

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;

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
    assert!(rig.kept().is_some());
}

#[test]
fn save_writes_the_seed_in_its_own_style_and_never_a_later_generation() {
    let mut rig = Rig::new();
    rig.open("toad.txt", "Toad\r\n.***\r\n***.\r\n");
    rig.drag(&[(0, 0)]);
    rig.keys(". Ctrl+S");
    assert_eq!(rig.text("toad.txt"), "Toad\r\n****\r\n***.\r\n");
    assert!(!rig.tab().has_unsaved_work() && rig.kept().is_none());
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
            rig.drag(&[(3, 3)]);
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
        assert!(matches!(rig.dialog(), Some(Dialog::Replace(..))));
        let old = rig.text("a.rle");
        rig.send(Event::Answer(Answer::Secondary));
        assert_ne!(rig.text("a.rle"), old);
        assert_eq!(rig.saved("a.rle"), rig.now());
    }
}

#[test]
fn closing_waits_for_the_save_and_a_failed_save_keeps_the_work() {
    for (name, row) in [
        ("kept.rle", "[Untitled]"),
        ("no folder/lost.rle", "[Untitled*]"),
    ] {
        let mut rig = Rig::with(GLIDER);
        rig.keys("Ctrl+W");
        rig.send(Event::Answer(Answer::Yes));
        rig.choose(name);
        assert_eq!(rig.row(), row);
        assert_eq!(rig.autosaves.len(), usize::from(row.contains('*')));
    }
}

#[test]
fn an_export_that_ends_under_the_dialog_is_not_taken_for_the_save() {
    // With "taken", the export ends in a question of its own, which has to wait.
    for gif in ["slow.gif", "taken"] {
        let mut rig = Rig::with(GLIDER);
        std::fs::write(rig.path("taken.gif"), "theirs").unwrap();
        rig.send(Command::from(FileCommand::Export(Export::Gif)));
        rig.serves_at_once = false;
        rig.choose(gif);
        rig.keys("Ctrl+W");
        rig.send(Event::Answer(Answer::Yes));
        rig.serve();
        assert_eq!(
            (rig.row().as_str(), rig.autosaves.len()),
            ("[Untitled*]", 1)
        );
        rig.choose("work.rle");
        rig.serve();
        assert_eq!(rig.saved("work.rle").pattern().population(), 5.into());
        assert_eq!(rig.text("taken.gif"), "theirs");
    }
}

#[test]
fn a_tab_that_is_edited_while_it_is_saved_stays_open() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Ctrl+W");
    rig.send(Event::Answer(Answer::Yes));
    rig.serves_at_once = false;
    rig.choose("a.rle");
    rig.drag(&[(7, 7)]);
    rig.serve();
    assert_eq!((rig.row().as_str(), rig.population()), ("[a.rle*]", 6));
}

#[test]
fn saving_twice_in_a_row_is_no_outside_change() {
    let mut rig = Rig::new();
    rig.open("toad.txt", TOAD);
    rig.serves_at_once = false;
    for cell in [(0, 0), (3, 1)] {
        rig.drag(&[cell]);
        rig.keys("Ctrl+S Ctrl+S");
    }
    rig.serve();
    assert!(rig.dialog().is_none() && rig.kept().is_none());
    assert_eq!(rig.text("toad.txt"), "X X X X\nX X X X\n");
}

#[test]
fn an_unchanged_file_is_not_rewritten() {
    const ODD: &str = "x=3,y=1\nooo!\nx = 1, y = 1\no!";
    let mut rig = Rig::new();
    rig.open("odd.rle", ODD);
    rig.keys(". Ctrl+S");
    assert!(rig.dialog().is_none());
    assert_eq!(rig.text("odd.rle"), ODD);
}

#[test]
fn writing_over_the_file_of_a_tab_makes_that_tab_unsaved() {
    let mut rig = Rig::new();
    rig.open("toad.txt", TOAD);
    rig.keys("Ctrl+N");
    rig.drag(&[(0, 0)]);
    rig.keys("Ctrl+S");
    rig.choose("toad.txt");
    assert_eq!(
        (rig.row().as_str(), rig.autosaves.len()),
        ("toad.txt* [toad.txt]", 1)
    );
}

#[test]
fn a_drawing_made_while_a_file_opens_stays() {
    let mut rig = Rig::new();
    rig.serves_at_once = false;
    rig.open("toad.txt", TOAD);
    rig.drag(&[(0, 0), (2, 0)]);
    rig.serve();
    assert_eq!(rig.row(), "Untitled* [toad.txt]");

    // A file that finishes opening during a stroke does not take the view from that stroke's tab.
    rig.keys("Ctrl+N");
    rig.open("other.txt", TOAD);
    rig.press((0, 0), false, false);
    rig.serve();
    assert_eq!(rig.row(), "Untitled* toad.txt [Untitled*] other.txt");
}

#[test]
fn undo_after_a_save_is_unsaved_work() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Ctrl+S");
    rig.choose("glider.rle");
    rig.keys("Ctrl+Z");
    assert!(rig.kept().is_some());
    rig.keys("Ctrl+S");
    assert_eq!(rig.saved("glider.rle").pattern().population(), 4.into());
}

#[test]
fn the_other_reading_is_one_event_away() {
    let mut rig = Rig::new();
    rig.open("list.txt", "0 0\n0 1\n0 2\n");
    let how_read = rig.tab().origin().how_read().unwrap();
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooo");
    assert_eq!(how_read.summary, "row/column list, 3 cells");
    let hints = how_read.alternatives[0].hints.clone();
    rig.send(Event::Open(Input::File(rig.path("list.txt"), hints)));
    assert_eq!(rig.picture(), "gen 0 at 0,0: o o o");
    assert_eq!(rig.row(), "[list.txt]");
}

#[test]
fn populations_are_exported() {
    let mut rig = Rig::with(".oo oo. .o.");
    rig.keys(". .");
    rig.send(Event::Command(Command::from(FileCommand::Export(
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
    rig.send(Event::Command(Command::from(FileCommand::Export(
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

#[test]
fn a_zip_of_several_patterns_asks_which() {
    let mut rig = Rig::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(rig.path("two.zip")).unwrap());
    for (name, cells) in [("bar.rle", "3o!"), ("block.rle", "2o$2o!")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        std::io::Write::write_all(&mut zip, cells.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    rig.send(Event::Open(Input::file(rig.path("two.zip"))));
    let Some(Dialog::Members(zip)) = rig.dialog().cloned() else {
        panic!("no question, but: {}", rig.notices());
    };
    rig.send(Event::Answer(Answer::Cancel));
    rig.send(zip.members[1].retry.clone());
    assert_eq!((rig.row().as_str(), rig.population()), ("[block.rle]", 4));
}

#[test]
fn a_library_thumbnail_follows_its_file_and_their_number_has_a_bound() {
    let mut rig = Rig::new();
    let ask = |rig: &mut Rig, name: &str| {
        let paths = vec![rig.path(name)];
        rig.send(Event::Library(LibraryEvent::Thumbnail(paths)));
    };
    let is_known =
        |rig: &Rig, name: &str| rig.app.library().is_thumbnail_asked_for(&rig.path(name));
    rig.send(Command::Window(WindowCommand::AddFolder));
    rig.choose("");
    rig.open("a.rle", "3o!");
    ask(&mut rig, "a.rle");
    assert!(is_known(&rig, "a.rle"));
    rig.drag(&[(5, 5)]);
    rig.keys("Ctrl+S");
    assert!(!is_known(&rig, "a.rle"));

    ask(&mut rig, "a.rle");
    rig.keys("Ctrl+2 Ctrl+1");
    assert!(!is_known(&rig, "a.rle"));

    for number in 0..1000 {
        ask(&mut rig, &format!("{number}.rle"));
    }
    assert!(!is_known(&rig, "0.rle") && is_known(&rig, "999.rle"));
}
