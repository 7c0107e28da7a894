//! These tests cover "What came before?" and "Make it stable".

use egui::vec2;
use petri::Pattern;

use super::support::rig::{GLIDER, Rig, advanced};
use super::support::screen::Screen;
use crate::app::editor::*;

fn ghosts(rig: &Rig) -> Option<Pattern> {
    rig.tab().proposal()?.ghosts()
}

#[test]
fn a_drawing_goes_three_generations_back_and_play_pauses_where_it_appears() {
    let mut screen = Screen::new(Rig::with("o.o ooo o.o"), vec2(1024.0, 640.0));
    let drawn = screen.rig.now();
    let further = "One generation further back";
    screen.click(&["Build", "What came before?", further, further]);
    assert!(screen.text().contains("becomes it in 3 generations."));
    assert_eq!(screen.rig.now(), drawn);
    screen.click(&["Accept"]);

    let rig = &mut screen.rig;
    assert_ne!(rig.now().pattern(), drawn.pattern());
    rig.keys("Space");
    rig.play(50);
    assert_eq!(rig.now(), drawn.with_generation(3.into()));
    assert!(!rig.tab().playback().is_running());
    rig.keys("Space");
    rig.play(1);
    assert_eq!(*rig.now().generation(), 4.into());
    rig.keys("R Space");
    rig.play(50);
    assert_eq!(*rig.now().generation(), 3.into());
    rig.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(rig.now(), drawn);
}

#[test]
fn added_cells_are_shown_apart_and_another_answer_is_one_click_away() {
    let mut screen = Screen::new(Rig::with("oo"), vec2(1024.0, 640.0));
    screen.click(&["Build", "Make it stable"]);
    assert!(screen.text().contains("Adding 2 cells makes it stable."));
    let first = ghosts(&screen.rig).unwrap();
    screen.click(&["Another"]);
    let rig = &mut screen.rig;
    let (second, drawn) = (ghosts(rig).unwrap(), rig.now());
    assert!(first != second && rig.population() == 2);
    rig.keys("Enter");
    assert_eq!(*rig.now().pattern(), drawn.pattern().union(&second));
    assert_eq!(advanced(&rig.now(), 1).pattern(), rig.now().pattern());
    assert!(rig.tab().proposal().is_none());
}

#[test]
fn a_selection_is_completed_clear_of_the_marks_around_it() {
    let mut rig = Rig::new();
    rig.open("a.rle", "x = 9, y = 2, rule = LifeHistory\n2B6.A$2C!");
    rig.select((0, 1), (1, 1));
    rig.send(Command::from(EditCommand::Stabilise));
    rig.keys("Enter");
    assert_eq!(rig.picture(), "gen 0 at 0,0: 22......o 33....... oo.......");
}

#[test]
fn none_within_the_margin_offers_a_wider_one() {
    // In this rule a cell needs all four neighbours, so only an endless pattern is stable.
    let mut rig = Rig::new();
    rig.open("a.rle", "x = 1, y = 1, rule = B/S4V\no!");
    let mut screen = Screen::new(rig, vec2(1024.0, 640.0));
    screen.click(&["Build", "Make it stable"]);
    assert!(
        screen
            .text()
            .contains("within a margin of 3 cells. A larger one")
    );
    assert!(screen.find("Accept").is_none());
    screen.click(&["Wider margin"]);
    assert!(
        screen
            .text()
            .contains("within a margin of 6 cells. A larger one")
    );
}

#[test]
fn esc_stops_the_search_and_keeps_the_best_answer_so_far() {
    let mut rig = Rig::with(GLIDER);
    let drawn = rig.now();
    rig.serves_at_once = false;
    rig.send(Command::from(EditCommand::Before));
    let late = rig.reply_to(0);
    let shown = ghosts(&rig).unwrap();
    rig.keys("Esc");
    rig.send(late);
    assert_eq!(ghosts(&rig), Some(shown.clone()));
    let parent = drawn.with_pattern(shown);
    assert_eq!(advanced(&parent, 1).pattern(), drawn.pattern());
    rig.keys("Esc");
    assert!(rig.tab().proposal().is_none() && rig.now() == drawn);
}

#[test]
fn a_proposal_ends_when_the_cells_change() {
    let mut rig = Rig::with("oo");
    rig.serves_at_once = false;
    rig.send(Command::from(EditCommand::Stabilise));
    let late = rig.reply_to(0);
    rig.drag(&[(5, 5)]);
    rig.send(late);
    rig.send(TabEvent::Solve(SolveEvent::Accept));
    assert!(rig.tab().proposal().is_none() && rig.population() == 3);
}

#[test]
fn a_refusal_is_a_notice_and_opens_no_strip() {
    let mut rig = Rig::new();
    rig.open("a.rle", "o300$300bo!");
    rig.send(Command::from(EditCommand::Before));
    assert!(rig.notices().contains("at most 20,000 cells"));
    assert!(rig.tab().proposal().is_none());
}

#[test]
fn a_drawing_that_cannot_be_stable_shows_its_overcrowded_cells() {
    let mut screen = Screen::new(Rig::with(".o. ooo .o."), vec2(1024.0, 640.0));
    screen.click(&["Build", "Make it stable"]);
    assert!(screen.text().contains("too many neighbours"));
    let middle = screen.rig.now().pattern().bounds().unwrap().centre();
    let expected = Pattern::from_cells([(0, 0, 1)]).translated(&middle);
    assert_eq!(
        *screen.rig.tab().proposal().unwrap().overcrowded(),
        expected
    );
}
