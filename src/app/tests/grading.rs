//! These tests cover grading a folder, and hand-ins that are interrupted.

use petri::internal::Film;

use super::support::rig::Rig;
use crate::app::editor::*;
use crate::app::jobs::*;

pub const BLINKER: &str = "3 3\n-X-\n-X-\n-X-\n";

/// Opens the blinker, and puts a folder of answers for generation 1 beside it.
pub fn with_answers(mut rig: Rig) -> Rig {
    rig.open("seed.txt", BLINKER);
    std::fs::create_dir(rig.path("class")).unwrap();
    for (name, answer) in [
        ("ada.txt", "---\nXXX\n---\n"),
        ("=bo.txt", "-X-\n-X-\n-X-\n"),
        ("cy.txt", "I did not get to it, sorry!"),
    ] {
        std::fs::write(rig.path("class").join(name), answer).unwrap();
    }
    rig
}

fn verdicts(rig: &Rig) -> Vec<&'static str> {
    let sheet = rig.tab().grading().sheet().unwrap();
    sheet.grades.iter().map(|grade| grade.verdict()).collect()
}

#[test]
fn a_folder_is_graded_and_saved_as_csv_and_stepping_leaves_the_grades_alone() {
    let mut rig = with_answers(Rig::new());
    rig.send(Command::Window(WindowCommand::GradeFolder));
    rig.choose("class");
    assert_eq!(verdicts(&rig), ["wrong", "right", "unreadable"]);
    rig.send(Command::from(FileCommand::Export(Export::Grades)));
    assert_eq!(rig.suggested, "seed-gen1.marks.csv");
    rig.choose("marks");
    let csv = rig.text("marks.csv");
    assert!(
        csv.contains("\n'=bo.txt,wrong,4,2,2,") && csv.contains("\nada.txt,right,0,"),
        "{csv}"
    );
    rig.keys(". .");
    assert_eq!(verdicts(&rig), ["wrong", "right", "unreadable"]);
    rig.send(TabEvent::Grade(GradeEvent::SetGeneration(2.into())));
    assert_eq!(verdicts(&rig), ["right", "wrong", "unreadable"]);
}

#[test]
fn the_generation_that_most_hand_ins_state_is_graded() {
    let mut rig = handing_in();
    rig.serves_at_once = true;
    rig.serve();
    std::fs::create_dir(rig.path("class")).unwrap();
    std::fs::rename(rig.path("seed-gen100.txt"), rig.path("class/ada.txt")).unwrap();
    rig.keys("R");
    rig.send(TabEvent::Grade(GradeEvent::Begin(rig.path("class"))));
    assert_eq!(
        (rig.tab().grading().generation(), verdicts(&rig)),
        (&100.into(), vec!["right"])
    );
}

#[test]
fn grading_says_what_is_missing() {
    let mut rig = Rig::new();
    rig.send(Command::Window(WindowCommand::GradeFolder));
    assert!(rig.notices().starts_with("Open the pattern") && rig.asked.is_none());
    rig.open("seed.txt", BLINKER);
    std::fs::create_dir(rig.path("empty")).unwrap();
    rig.send(Command::Window(WindowCommand::GradeFolder));
    rig.choose("empty");
    assert!(rig.notices().contains("no answers") && rig.tab().grading().folder().is_none());
}

/// Returns a rig whose hand-in has begun its run toward generation 100.
fn handing_in() -> Rig {
    let mut rig = Rig::new();
    rig.open("seed.txt", BLINKER);
    rig.serves_at_once = false;
    rig.send(TabEvent::ExportAt(ExportOrder {
        export: Export::Board,
        generation: 100.into(),
        film: Film::default(),
        is_beside_the_file: true,
    }));
    rig
}

#[test]
fn an_interrupted_hand_in_says_so_and_can_be_tried_again() {
    let interruptions: [fn(&mut Rig); 4] = [
        |rig| rig.drag(&[(-1, -1)]),
        |rig| rig.keys("Esc"),
        |rig| rig.keys("Space"),
        |rig| rig.go_to(7),
    ];
    for interrupt in interruptions {
        let mut rig = handing_in();
        interrupt(&mut rig);
        rig.serve();
        assert!(
            rig.notices()
                .contains("hand-in of generation 100 was not saved")
        );
        assert!(!rig.path("seed-gen100.txt").exists());
        rig.take_offer("Try again");
        rig.serve();
        assert!(rig.text("seed-gen100.txt").starts_with("Generation 100"));
    }
}

#[test]
fn a_hand_in_is_not_dropped_in_silence_by_another_tab_by_closing_or_by_quitting() {
    let mut rig = handing_in();
    rig.keys("Ctrl+N");
    rig.take_offer("Show its tab");
    rig.serve();
    assert!(rig.path("seed-gen100.txt").exists());

    let mut rig = handing_in();
    rig.keys("Ctrl+W");
    let checked = rig.reply_to(0);
    rig.send(checked);
    assert!(rig.notices().contains("was not saved: its tab was closed"));

    for answer in [Answer::Yes, Answer::Secondary] {
        let mut rig = handing_in();
        rig.keys("Ctrl+Q");
        let checked = rig.reply_to(0);
        rig.send(checked);
        rig.send(Event::Flushed(None));
        assert!(matches!(rig.dialog(), Some(Dialog::Unfinished)) && !rig.has_quit);
        rig.send(Event::Answer(answer));
        assert_eq!(rig.has_quit, answer == Answer::Secondary);
    }
}

#[test]
fn only_live_cells_are_compared_under_history() {
    let mut rig = Rig::with("o o o");
    rig.keys("Shift+H .");
    rig.clipboard = Some("x = 3, y = 1\n3o!".to_owned());
    rig.send(TabEvent::CompareWith(Candidate::Clipboard));
    assert!(rig.tab().checking().graded().unwrap().is_right());
}

#[test]
fn the_library_keeps_its_thumbnails_where_it_stands_in_for_the_answers() {
    let mut rig = with_answers(Rig::new());
    rig.send(Command::Window(WindowCommand::GradeFolder));
    rig.choose("class");
    rig.keys("Ctrl+N");
    assert_eq!(rig.app.side_panel(), Some(SidePanel::Library));
    let path = rig.path("seed.txt");
    rig.send(Event::Library(LibraryEvent::Thumbnail(vec![path.clone()])));
    assert!(rig.app.library().thumbnail(&path).is_some());
}
