//! These tests cover a classroom grid that is typed, given edges, saved and recovered.

use petri::{Edges, Pattern, Point, Rect};

use super::support::rig::Rig;
use super::support::screen::Screen;
use crate::app::editor::*;
use crate::app::jobs::CopyAs;

/// A blinker against the top edge, with a dead row below it and a dead column beside it.
const GRID: &str = "XXX-\n----\n----\n";
/// Its next generation, if nothing is born beyond the edges.
const NEXT: &str = "-X--\n-X--\n----\n";

fn screen_of(rig: Rig) -> Screen {
    Screen::new(rig, egui::vec2(1024.0, 640.0))
}

fn opened() -> Rig {
    let mut rig = Rig::new();
    rig.open("grid.txt", GRID);
    rig
}

pub fn typed() -> Rig {
    let mut rig = Rig::new();
    rig.send(Command::Window(WindowCommand::TypeGrid));
    let cells = Pattern::from_cells([(0, 0, 1), (1, 0, 1), (2, 0, 1)]);
    rig.send(TabEvent::Retype(
        cells,
        Rect::sized(Point::default(), 4, 3).unwrap(),
    ));
    rig
}

pub fn as_grid(rig: &mut Rig) -> String {
    rig.send(Command::from(EditCommand::CopyAs(CopyAs::Grid)));
    rig.clipboard.take().unwrap().replace(' ', "")
}

#[test]
fn edges_go_exactly_round_a_grid_whenever_they_are_chosen() {
    for make in [opened, typed] {
        for steps_before in [0, 1] {
            let mut rig = make();
            rig.keys("Ctrl+4");
            rig.go_to(steps_before);
            let mut screen = screen_of(rig);
            screen.click(&["Stops"]);
            let rig = &mut screen.rig;
            assert_eq!(rig.now().generation(), &steps_before.into());
            assert_eq!(rig.tab().edits_until(&1.into()), []);
            rig.go_to(1);
            assert_eq!(as_grid(rig), NEXT);
            rig.keys("R");
            assert_eq!(as_grid(rig), GRID);
        }
    }
}

#[test]
fn undo_takes_the_edges_away_again() {
    let mut rig = opened();
    let before = rig.now();
    rig.send(TabEvent::Enclose(Some(Edges::Torus)));
    assert_eq!(rig.now().rule().to_string(), "B3/S23:T4,3");
    rig.keys("Ctrl+Z");
    assert_eq!(rig.now(), before);
}

#[test]
fn a_board_that_shrinks_keeps_every_cell_that_can_fit() {
    let mut rig = Rig::with("ooooo o...o");
    rig.set_rule("B3/S23:P100,100");
    rig.set_rule("B3/S23:P5,100");
    rig.set_rule("B3/S23:P5,2");
    assert!(rig.picture().ends_with("ooooo o...o"), "{}", rig.picture());
}

#[test]
fn a_class_that_used_dead_edges_can_be_marked_with_them() {
    let mut rig = opened();
    std::fs::create_dir(rig.path("class")).unwrap();
    std::fs::write(rig.path("class/first.txt"), NEXT).unwrap();
    rig.send(TabEvent::Grade(GradeEvent::Begin(rig.path("class"))));
    let mut screen = screen_of(rig);
    screen.click(&["Mark with dead edges"]);
    assert!(
        screen.text().contains("1 right, 0 wrong"),
        "{}",
        screen.text()
    );
}

#[test]
fn a_grid_and_its_generations_are_saved_as_grids() {
    let mut rig = typed();
    rig.keys("Ctrl+S");
    assert_eq!(rig.suggested, "Untitled.txt");
    rig.choose("mine");
    assert_eq!(rig.text("mine.txt").replace(' ', ""), GRID);
    rig.keys(". Ctrl+E");
    assert_eq!(rig.suggested, "mine-gen1.txt");
    rig.choose("mine-gen1.txt");
    assert_eq!(
        rig.text("mine-gen1.txt").replace(' ', ""),
        format!("-X--\n{NEXT}")
    );
    assert!(!rig.notices().contains("cannot hold"), "{}", rig.notices());
}

#[test]
fn other_edges_apply_from_the_start_and_the_grid_can_grow_again() {
    for make in [opened, typed] {
        let (mut rig, mut wrapped) = (make(), make());
        wrapped.send(TabEvent::Enclose(Some(Edges::Torus)));
        wrapped.go_to(1);
        rig.go_to(1);
        let grown = (rig.now(), as_grid(&mut rig));
        rig.send(TabEvent::Enclose(Some(Edges::Dead)));
        rig.send(TabEvent::Enclose(Some(Edges::Torus)));
        assert_eq!(as_grid(&mut rig), "-X--\n-X--\n-X--\n");
        assert_eq!(rig.now(), wrapped.now());
        rig.send(TabEvent::Enclose(None));
        assert_eq!((rig.now(), as_grid(&mut rig)), grown);
    }
}

#[test]
fn a_save_that_loses_the_edges_still_says_which_generation_it_holds() {
    let mut rig = opened();
    rig.send(TabEvent::Enclose(Some(Edges::Dead)));
    rig.keys(". Ctrl+S");
    let warning = rig.notices();
    assert!(
        warning.contains("edges") && warning.contains("at generation 0"),
        "{warning}"
    );
}

#[test]
fn unnamed_pairs_that_answer_a_grid_are_rows_and_columns() {
    let mut rig = opened();
    rig.send(TabEvent::Enclose(Some(Edges::Dead)));
    std::fs::create_dir(rig.path("class")).unwrap();
    std::fs::write(rig.path("class/first.txt"), "[(0, 1), (1, 1)]").unwrap();
    rig.send(TabEvent::Grade(GradeEvent::Begin(rig.path("class"))));
    let grade = &rig.tab().grading().sheet().unwrap().grades[0];
    assert_eq!(grade.verdict(), "right");
    assert_eq!(
        grade.notes,
        ["the pairs have no names; they were read as row, column"]
    );
}
