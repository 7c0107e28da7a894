//! These tests cover finding copies, picking several objects, watching a box, running another tab
//! in step, and names from the user's stamps.

use egui::vec2;
use petri::BigInt;

use super::support::rig::{Rig, advanced};
use super::support::screen::Screen;
use crate::app::editor::*;
use crate::app::jobs::JobKind;

/// An eater at 0, 0, its mirror image at 20, 0, and a block between them.
const EATERS: &str = "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n\
    2o8b2o10b2o$obo7b2o9bobo$2bo18bo$2b2o16b2o!";

fn with_eaters() -> Rig {
    let mut rig = Rig::new();
    rig.open("eaters.rle", EATERS);
    rig
}

fn copies(rig: &Rig) -> Option<usize> {
    let search = rig.tab().finding().search()?;
    Some(search.copies(&rig.now())?.list().len())
}

fn selected(rig: &Rig) -> BigInt {
    rig.tab().document().chosen().pattern().population()
}

#[test]
fn an_edit_of_one_copy_is_done_to_all_as_one_undo() {
    let mut rig = with_eaters();
    rig.select((-1, -1), (4, 4));
    let mut screen = Screen::new(rig, vec2(1024.0, 640.0));
    screen.click(&["Find", "Next"]);
    screen.place_of("2 of 2 copies");
    screen.rig.keys("Esc");
    screen.rig.drag(&[(20, 3)]);
    screen.rig.drag(&[(19, 5)]);
    screen.settle();
    let one_edited = screen.rig.now();
    screen.click(&["Do the same to all"]);
    let rig = &mut screen.rig;
    let state = |rig: &Rig, x, y| rig.now().pattern().state_at(x, y);
    assert_eq!(
        (state(rig, 3, 3), state(rig, 4, 5), rig.population()),
        (0, 1, 18)
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.now(), one_edited);
}

#[test]
fn the_count_follows_other_edits_and_esc_ends_the_search() {
    let mut rig = with_eaters();
    rig.select((-1, -1), (4, 4));
    rig.keys("/");
    assert_eq!(copies(&rig), Some(2));
    rig.keys("Ctrl+A Delete");
    assert_eq!(copies(&rig), Some(0));
    rig.keys("F3 Ctrl+Z .");
    assert_eq!(copies(&rig), Some(2));
    rig.keys("Esc");
    assert_eq!(copies(&rig), None);

    rig.select((-1, -1), (4, 4));
    rig.serves_at_once = false;
    rig.keys("/");
    assert!(rig.app.is_busy_with(JobKind::FINDING_COPIES));
    rig.keys("Esc");
    rig.serve();
    assert!(rig.tab().finding().search().is_none());
}

#[test]
fn a_preview_that_is_out_of_date_is_never_applied() {
    let mut rig = with_eaters();
    rig.select((-1, -1), (4, 4));
    rig.keys("/ Delete Esc");
    rig.serves_at_once = false;
    rig.drag(&[(10, 9)]);
    let drawn = rig.now();
    rig.send(Command::from(FindCommand::EditAll));
    assert_eq!(rig.now(), drawn);
}

#[test]
fn ctrl_click_adds_an_object_and_takes_it_out_again() {
    let mut rig = with_eaters();
    let click = |rig: &mut Rig, cell| {
        rig.send(Pointer::Down(Press {
            at: rig.position(cell),
            has_shift: false,
            has_ctrl: true,
            is_double: false,
        }));
        rig.send(Pointer::Up);
        selected(rig)
    };
    let counts = [(0, 0), (22, 0), (15, 9), (10, 0), (10, 0)].map(|cell| click(&mut rig, cell));
    assert_eq!(counts, [7, 14, 14, 18, 14].map(BigInt::from));
    rig.keys("Delete");
    assert_eq!(rig.picture(), "gen 0 at 10,0: oo oo");
}

#[test]
fn a_watched_box_pauses_play_in_the_generation_of_its_change() {
    let mut rig = Rig::with(".o. ..o ooo");
    let (start, corner) = (rig.now(), (200, 200));
    rig.select(corner, (205, 205));
    let rect = rig.tab().document().active_rect().unwrap();
    rig.keys("W");
    rig.send(TabEvent::SetStep(StepSize::Generations(1000.into())));
    rig.keys("Space");
    rig.play(50);
    let reached = rig.now().generation().clone();
    let is_empty = |at: BigInt| advanced(&start, at).pattern().cropped(&rect).is_empty();
    assert!(is_empty(&reached - 1) && !is_empty(reached.clone()));
    assert!(!rig.tab().playback().is_running());
    assert!(rig.notices().contains(&format!("at generation {reached}")));
    rig.keys("W Space");
    rig.play(1);
    assert_eq!(*rig.now().generation(), reached + 1000);
}

#[test]
fn another_tab_is_run_in_step_and_its_edits_are_followed() {
    let mut rig = Rig::with(".o. ..o ooo");
    let original = rig.tab().title();
    rig.keys("Ctrl+D");
    rig.drag(&[(9, 0), (11, 0)]);
    rig.keys("Shift+C");
    let mut screen = Screen::new(rig, vec2(1024.0, 640.0));
    screen.click(&[&original]);
    screen.place_of("3 different cells");
    let rig = &mut screen.rig;
    let differing = |rig: &Rig| rig.tab().checking().graded().unwrap().wrong_cells();
    rig.keys("Space");
    rig.play(101);
    assert!(rig.jobs.is_empty() && differing(rig) == 3.into());
    rig.go_to(40);
    assert_eq!(differing(rig), 3.into());
    rig.keys("Ctrl+Tab");
    assert_eq!(*rig.now().generation(), 0.into());
    rig.drag(&[(9, 0), (11, 0)]);
    rig.keys("Ctrl+Tab");
    assert_eq!(differing(rig), 0.into());
}

#[test]
fn a_stamp_gives_its_name_to_identify_and_the_census() {
    let mut rig = Rig::with(".o... o.o.. .o.o. ...o. ...oo");
    rig.send(TabEvent::SaveStamp("Tadpole".to_owned()));
    rig.keys("Ctrl+A X Enter I C");
    let inspection = rig.tab().inspection();
    assert_eq!(inspection.identity().unwrap().1.as_deref(), Some("Tadpole"));
    assert_eq!(inspection.census().unwrap().names, [Some("Tadpole".into())]);
}

#[test]
fn the_pencil_draws_on_a_copy_that_next_has_selected() {
    let mut rig = with_eaters();
    rig.keys("S");
    rig.drag(&[(-1, -1), (4, 4)]);
    rig.keys("/ F3 D");
    let (before, copy) = (
        rig.population(),
        rig.tab().document().active_rect().unwrap(),
    );
    let corner = copy.top_left();
    let at = |at: &BigInt| i64::try_from(at).unwrap();
    rig.drag(&[(
        at(&corner.x) + 3 * i64::from(at(&corner.x) > 0),
        at(&corner.y) + 2,
    )]);
    assert_eq!(rig.population(), before + 1);
}
