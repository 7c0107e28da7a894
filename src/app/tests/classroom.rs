//! These tests cover "Open as", comparing answers, handing in, predicting and the tour.

use petri::internal::{Film, Shape};
use petri::{Hints, Pattern, Point, Rect};

use super::support::rig::Rig;
use crate::app::editor::*;
use crate::app::jobs::*;

const BLINKER: &str = "3 3\n-X-\n-X-\n-X-\n";

/// Returns the numbers of missing and extra cells that are shown.
fn wrong(rig: &Rig) -> Option<(String, String)> {
    let comparison = rig.tab().checking().graded()?;
    Some((
        comparison.missing.population().to_string(),
        comparison.extra.population().to_string(),
    ))
}

fn pair(missing: u32, extra: u32) -> Option<(String, String)> {
    Some((missing.to_string(), extra.to_string()))
}

#[test]
fn a_refusal_leads_to_open_as() {
    let mut rig = Rig::new();
    rig.open("odd.txt", "Map\na ~k~\nb ~~k\nc kkk\n");
    let offers = rig.app.notices().flat_map(|notice| notice.actions.clone());
    let (_, offer) = offers.last().unwrap();
    rig.send(offer);
    let import = rig.app.importer().latest().unwrap().clone();
    assert!(import.reading.is_err() && import.lines.unwrap().len() == 4);

    let mut hints = Hints::default();
    hints.shape = Some(Shape::Characters);
    hints.lines = Some(2..=4);
    hints.alive = Some("k".to_owned());
    rig.send(Event::OpenAs(Input::rereading(&import.source, hints)));
    rig.send(Event::Answer(Answer::Yes));
    assert_eq!(
        (rig.picture().as_str(), rig.dialog().is_none()),
        ("gen 0 at 2,0: .o. ..o ooo", true)
    );
}

#[test]
fn a_comparison_follows_the_generation_on_screen() {
    let mut rig = Rig::new();
    rig.open("seed.txt", BLINKER);
    rig.clipboard = Some("   \n***\n   \n".to_owned());
    rig.send(TabEvent::CompareWith(Candidate::Clipboard));
    assert_eq!(wrong(&rig), pair(2, 2));
    rig.clipboard = None;
    rig.keys(".");
    assert_eq!(wrong(&rig), pair(0, 0));
    rig.keys(".");
    let Checking::Comparing(comparing) = rig.tab().checking() else {
        panic!("the comparison has ended");
    };
    let mistake = comparing.result().unwrap().comparison.mistake;
    assert_eq!(mistake.unwrap().to_string(), "one generation short");
    rig.keys("Esc");
    assert_eq!(wrong(&rig), None);

    rig.send(TabEvent::CompareWith(Candidate::File(rig.path("none.txt"))));
    assert!(rig.notices().contains("no such file") && !rig.tab().checking().is_active());
}

#[test]
fn two_tabs_are_compared() {
    let mut rig = Rig::with("oo oo");
    let other = Candidate::Tab(rig.tab().title(), Box::new(rig.tab().shown_seed()));
    rig.drag(&[(5, 5)]);
    rig.send(TabEvent::CompareWith(other));
    assert_eq!(wrong(&rig), pair(1, 0));
}

fn hand_in(rig: &mut Rig, generation: u32, name: &str) -> String {
    rig.send(TabEvent::ExportAt(ExportOrder {
        export: Export::Board,
        generation: generation.into(),
        film: Film::default(),
        is_beside_the_file: false,
    }));
    rig.choose(name);
    rig.text(name)
}

#[test]
fn a_hand_in_runs_to_its_generation_and_owns_up_to_edits() {
    let mut rig = Rig::new();
    rig.open("seed.txt", BLINKER);
    let clean = hand_in(&mut rig, 100, "a.txt");
    assert!(
        clean.starts_with("Generation 100, 3x3") && !clean.contains("edited"),
        "{clean}"
    );
    rig.drag(&[(-1, -1)]);
    assert!(hand_in(&mut rig, 101, "b.txt").contains("edited by hand in generation 100."));
    assert!(!hand_in(&mut rig, 99, "c.txt").contains("edited"));
    rig.keys("R");
    rig.drag(&[(-1, -1)]);
    rig.keys("Ctrl+S");
    assert!(hand_in(&mut rig, 1, "d.txt").contains("edited by hand in generation 0."));
}

#[test]
fn a_prediction_is_graded_and_leaves_the_cells_alone() {
    let mut rig = Rig::with("ooo");
    rig.keys("Shift+N");
    rig.drag(&[(1, 0), (1, 1)]);
    rig.drag(&[(5, 5)]);
    assert_eq!(wrong(&rig), None);
    rig.keys("Enter");
    assert_eq!(wrong(&rig), pair(1, 1));
    rig.drag(&[(5, 5)]);
    rig.drag(&[(1, -1)]);
    assert_eq!(
        (wrong(&rig), rig.picture().as_str()),
        (pair(0, 0), "gen 0 at 0,0: ooo")
    );
    rig.keys(".");
    assert!(
        rig.tab()
            .checking()
            .prediction()
            .unwrap()
            .guess()
            .is_empty()
    );
}

#[test]
fn typed_cells_are_one_undo_and_copy_in_each_form() {
    let mut rig = Rig::new();
    let cells = Pattern::from_cells([(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
    rig.send(TabEvent::Retype(
        cells,
        Rect::sized(Point::default(), 3, 1).unwrap(),
    ));
    let forms = [
        (CopyAs::Grid, "X X X\n"),
        (CopyAs::List, "row,column\n0,0\n0,1\n0,2\n"),
        (CopyAs::Rle, "3o!\n"),
        (CopyAs::Apgcode, "xp2_7"),
    ];
    for (form, text) in forms {
        rig.send(Command::from(EditCommand::CopyAs(form)));
        assert!(
            rig.clipboard.as_ref().unwrap().ends_with(text),
            "{:?}",
            rig.clipboard
        );
    }
    rig.keys("Ctrl+Z");
    assert_eq!(rig.population(), 0);
}

#[test]
fn each_stop_of_the_tour_is_done_by_doing_what_it_says() {
    let deeds: [fn(&mut Rig); STOPS.len()] = [
        |rig| {
            rig.drag(&[(2, 0)]);
            rig.keys(".");
        },
        |rig| {
            rig.drag(&[(0, 0), (1, 0), (1, 1), (0, 1)]);
            rig.keys("Enter");
        },
        |rig| {
            rig.drag(&[(3, 1)]);
            rig.keys(".");
        },
        |rig| rig.keys(". . ."),
        |rig| {
            rig.keys("Space");
            rig.play(20);
        },
        |rig| {
            rig.keys("Space");
            rig.play(60);
            rig.drag(&[(18, 1)]);
        },
        |rig| {
            rig.keys("Space");
            rig.play(1103);
        },
    ];
    let mut rig = Rig::with("oo");
    rig.send(Command::Tour(TourCommand::Start));
    for (stop, deed) in deeds.into_iter().enumerate() {
        let state = |rig: &Rig| {
            rig.app
                .tour()
                .progress_in(rig.tab().id())
                .map(|at| (at.stop, at.is_done))
        };
        assert_eq!(state(&rig), Some((stop, false)));
        deed(&mut rig);
        assert_eq!(state(&rig), Some((stop, true)));
        rig.send(Command::Tour(TourCommand::Next));
    }
    assert!(rig.app.tour().progress_in(rig.tab().id()).is_none());
    assert_eq!(rig.app.tabs().len(), 2);
    assert!(!rig.tab().playback().is_running());
}

#[test]
fn playing_too_soon_at_the_first_stop_brings_its_cells_back() {
    let mut rig = Rig::new();
    rig.send(Command::Tour(TourCommand::Start));
    rig.keys("Space");
    rig.play(3);
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo");
    assert!(!rig.tab().playback().is_running());
    assert!(rig.notices().starts_with("Every cell died"));
}

#[test]
fn the_tour_keeps_a_tab_in_which_more_was_drawn_than_it_asked() {
    let mut rig = Rig::new();
    rig.send(Command::Tour(TourCommand::Start));
    rig.drag(&[(0, 2), (2, 2)]);
    rig.send(Command::Tour(TourCommand::Next));
    assert_eq!(rig.row(), "Tour: The rule* [Tour: Your turn]");
    assert_eq!(rig.autosaves.len(), 1);
}

#[test]
fn a_hand_in_goes_beside_its_file_and_asks_only_before_replacing() {
    let mut rig = Rig::new();
    rig.open("lab.txt", BLINKER);
    let order = TabEvent::ExportAt(ExportOrder {
        export: Export::Board,
        generation: 100.into(),
        film: Film::default(),
        is_beside_the_file: true,
    });
    rig.send(order.clone());
    assert!(rig.dialog().is_none() && rig.text("lab-gen100.txt").starts_with("Generation 100"));
    rig.send(order);
    assert!(matches!(rig.dialog(), Some(Dialog::Replace(..))));
}

#[test]
fn a_drawing_is_copied_with_the_empty_edges_that_the_text_panel_shows() {
    let mut rig = Rig::with("ooo");
    rig.keys("Ctrl+4 . .");
    rig.send(Command::from(EditCommand::CopyAs(CopyAs::Grid)));
    assert_eq!(rig.clipboard.unwrap().replace(' ', ""), "---\nXXX\n---\n");
}

#[test]
fn a_copied_grid_is_the_answer_of_the_classroom_job_however_it_was_stepped() {
    let mut rig = Rig::new();
    rig.open("toad.txt", "- X X X\nX X X -\n");
    rig.keys("Ctrl+4");
    for answer in ["--X-\nX--X\nX--X\n-X--\n", "-XXX\nXXX-\n"] {
        rig.keys(".");
        rig.send(Command::from(EditCommand::CopyAs(CopyAs::Grid)));
        assert_eq!(rig.clipboard.take().unwrap().replace(' ', ""), answer);
    }
}

#[test]
fn every_showpiece_opens_with_a_caption_and_a_brisk_speed() {
    let entries = crate::catalogue::built_in().iter().enumerate();
    let showpieces: Vec<_> = entries.filter(|(_, entry)| entry.is_showpiece()).collect();
    assert!(showpieces.len() >= 4);
    for (at, entry) in showpieces {
        let mut rig = Rig::new();
        rig.send(Event::OpenBuiltIn(at));
        let first_comment = entry.seed.about.comments.lines().next().unwrap();
        assert!(
            rig.tab()
                .origin()
                .caption()
                .unwrap()
                .starts_with(first_comment)
        );
        assert_eq!(rig.tab().playback().speed().rate(), Some(60.0));
    }
}

#[test]
fn escape_ends_a_projection_last_of_all() {
    let mut rig = Rig::with("ooo");
    rig.keys("F11 Shift+N Esc");
    assert!(rig.app.layout().is_projecting() && !rig.tab().checking().is_active());
    rig.keys("Esc");
    assert!(!rig.app.layout().is_projecting());
}
