//! These tests cover copying, pasting and stamps.

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;
use crate::document::Blend;

const TOAD: &str = "x = 4, y = 2\nb3o$3o!";

fn with_paste(picture: &str, text: &str) -> Rig {
    let mut rig = Rig::with(picture);
    rig.clipboard = Some(text.to_owned());
    rig.keys("Ctrl+V");
    rig
}

fn stamp(text: &str) -> TabEvent {
    TabEvent::Stamp(petri::Seed::read(text.as_bytes()).unwrap().seed.snapshot)
}

#[test]
fn a_paste_into_an_empty_document_is_what_the_file_would_be() {
    for text in [
        include_str!("../../../patterns/classroom/counted-list.txt"),
        include_str!("../../../patterns/classroom/sized-list.txt"),
        "- - - -\n- X X X\n- - - -\n",
        "#N Ring\n#O Someone\n#C A remark\n#CXRLE Pos=-3,2 Gen=7\nx = 3, y = 1, rule = B36/S23:T8,8\n3o!",
    ] {
        let mut opened = Rig::new();
        opened.open("file", text);
        let mut pasted = with_paste("", text);
        let document = pasted.tab().document();
        assert!(document.floating.is_none() && document.selection.is_none());
        assert_eq!(document.about, opened.tab().document().about);
        assert!(pasted.kept().is_some());
        for rig in [&mut opened, &mut pasted] {
            rig.keys(". . . . . Ctrl+E");
            rig.choose("fifth.txt");
        }
        assert_eq!(pasted.now(), opened.now());
        assert_eq!(pasted.text("fifth.txt"), opened.text("fifth.txt"));
        pasted.keys("Ctrl+Z");
        assert_eq!(pasted.picture(), "gen 0: empty");
    }
}

#[test]
fn a_paste_elsewhere_says_that_its_board_differs() {
    let rig = with_paste("o", "x = 3, y = 1, rule = B3/S23:T8,8\n3o!");
    assert!(
        rig.notices().contains("meant for a board of 8x8"),
        "{}",
        rig.notices()
    );
}

#[test]
fn only_esc_and_delete_throw_floating_cells_away() {
    let block = "oo oo";
    let is_harmless = |command: &Command| {
        use {EditCommand as E, SelectionCommand as S};
        !matches!(
            command,
            Command::Cancel
                | Command::Window(WindowCommand::Script(ScriptCommand::Example(_)))
                // A search would run for minutes.
                | Command::Search(SearchCommand::Start)
                | Command::Tab(TabCommand::Edit(E::Undo | E::Clear | E::Cut))
                | Command::Tab(TabCommand::Selection(
                    S::Delete | S::ClearOutside | S::RandomFill | S::Invert
                ))
        )
    };
    for command in entries().map(|entry| entry.command).filter(is_harmless) {
        for is_from_library in [false, true] {
            let mut rig = Rig::with(block);
            let tab = rig.tab().id();
            rig.send(Pointer::Moved(rig.position((12, 12))));
            rig.clipboard = Some(TOAD.to_owned());
            if is_from_library {
                rig.send(stamp(TOAD));
            } else {
                rig.keys("Ctrl+V");
            }
            rig.send(command);
            rig.send(Event::Tabs(TabsEvent::Show(tab)));
            rig.send(TabEvent::Land);
            assert!(rig.population() >= 10, "{command:?}: {}", rig.picture());
        }
    }
}

#[test]
fn another_pick_in_the_library_replaces_one_that_was_never_moved() {
    let mut rig = Rig::new();
    rig.send(stamp("2o$2o!"));
    rig.send(stamp("3o!"));
    rig.keys("Shift+Down");
    rig.send(stamp(TOAD));
    rig.keys("Enter");
    assert_eq!(rig.population(), 3 + 6);
}

#[test]
fn nudges_stay_as_an_offset_from_the_pointer() {
    let mut rig = with_paste("o", "x = 1, y = 1\no!");
    rig.send(Pointer::Moved(rig.position((5, 0))));
    rig.keys("Left Left");
    rig.send(Pointer::Moved(rig.position((6, 0))));
    rig.drag(&[(6, 0)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: o...o");
}

#[test]
fn a_paste_leaves_the_tool_and_no_selection() {
    let mut rig = with_paste("o", TOAD);
    rig.drag(&[(9, 9)]);
    assert!(rig.tab().document().selection.is_none());
    assert_eq!(rig.app.tools().tool, Tool::Draw);
}

#[test]
fn running_drops_the_selection_and_a_narrowed_answer_says_so() {
    let mut rig = with_paste("", TOAD);
    rig.keys("Ctrl+A . Ctrl+C");
    let copied = petri::Seed::read(rig.clipboard.as_ref().unwrap().as_bytes()).unwrap();
    assert_eq!(copied.seed.snapshot.pattern().population(), 6.into());
    for (key, words) in [
        ("Ctrl+C", "4 of 6 cells"),
        ("C", "4 of 6 cells"),
        ("I", "selection"),
    ] {
        rig.keys("Esc");
        rig.select((0, 0), (3, 1));
        rig.keys(key);
        assert!(rig.notices().contains(words), "{key}: {}", rig.notices());
    }
}

#[test]
fn paste_in_place_carries_cells_between_tabs() {
    let mut rig = Rig::with("o..oo ...oo");
    rig.select((3, 0), (4, 1));
    rig.keys("Ctrl+C Ctrl+N");
    rig.drag(&[(1, 1)]);
    rig.keys("Ctrl+B");
    assert_eq!(rig.picture(), "gen 0 at 1,0: ..oo o.oo");
}

#[test]
fn a_paste_floats_turns_and_lands_in_each_way() {
    for (blend, picture) in [
        (Blend::Add, "ooo"),
        (Blend::Replace, "o.o"),
        (Blend::Toggle, "oo"),
    ] {
        let mut rig = Rig::with("oo");
        rig.send(Event::Command(Command::from(SelectionCommand::Blend(
            blend,
        ))));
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
        rig.keys("Ctrl+V .");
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
        rig.keys("Ctrl+N Ctrl+V");
        assert_eq!(rig.now().pattern().population(), population.into());
    }
}

#[test]
fn a_stamp_is_saved_listed_and_placed() {
    let mut rig = Rig::with(GLIDER);
    std::fs::create_dir(rig.path("stamps")).unwrap();
    std::fs::write(rig.path("stamps/broken.rle"), "x = 3, y = 3\nbo$2b?").unwrap();
    rig.send(TabEvent::SaveStamp("../my ship".into()));
    let files: Vec<_> = rig
        .app
        .library()
        .files()
        .iter()
        .filter(|entry| entry.place == "Your stamps")
        .map(|entry| entry.path.clone())
        .collect();
    assert_eq!(
        files,
        [
            rig.path("stamps/---my ship.rle"),
            rig.path("stamps/broken.rle")
        ]
    );
    rig.send(Event::Library(LibraryEvent::Thumbnail(files.clone())));
    assert_eq!(
        files
            .iter()
            .map(|path| matches!(rig.app.library().thumbnail(path), Some(Ok(_))))
            .collect::<Vec<_>>(),
        [true, false]
    );
    rig.send(TabEvent::Paste(
        Input::file(files[0].clone()),
        Placing::Stamp,
    ));
    rig.drag(&[(10, 1)]);
    assert_eq!(rig.now().pattern().population(), 10.into());
}
