//! These tests cover the drawing tools, with the mouse and with the keyboard.

use petri::{BigInt, Point};

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;

#[test]
fn a_stroke_has_no_gaps_and_is_one_undo() {
    let mut rig = Rig::new();
    rig.drag(&[(0, 0), (4, 0), (1, 0), (3, 2)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooooo ..o.. ...o.");
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), "gen 0: empty");
    rig.keys("Ctrl+Y");
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooooo ..o.. ...o.");
}

#[test]
fn a_stroke_from_a_live_cell_erases() {
    let mut rig = Rig::with("ooo.o ooooo");
    rig.drag(&[(1, 0), (4, 0)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: o.... ooooo");
}

#[test]
fn shapes_and_mirrors() {
    let mut rig = Rig::new();
    rig.keys("B");
    rig.drag(&[(1, 0), (9, 9), (3, 2)]);
    assert_eq!(rig.picture(), "gen 0 at 1,0: ooo o.o ooo");
    rig.keys("Ctrl+Shift+K L");
    rig.send(Event::Command(Command::from(SelectionCommand::Mirror(
        Mirror::LeftRight,
    ))));
    rig.drag(&[(0, 0), (7, 1), (2, 2)]);
    assert_eq!(rig.picture(), "gen 0 at -2,0: ..o.. .o.o. o...o");
}

#[test]
fn the_keyboard_draws_too() {
    let mut rig = Rig::new();
    rig.keys("K Enter Right Down Enter Down Enter Enter");
    assert_eq!(rig.picture(), "gen 0 at 0,0: o. .o");
}

#[test]
fn nothing_is_drawn_off_the_board() {
    let mut rig = Rig::new();
    rig.send(TabEvent::SetRule("B3/S23:P4,4".parse().unwrap()));
    rig.drag(&[(-5, 0), (5, 0)]);
    assert_eq!(rig.picture(), "gen 0 at -2,0: oooo");
    rig.send(TabEvent::SetRule("B3/S23:P2,2".parse().unwrap()));
    assert!(
        rig.notices().starts_with("2 cells dropped"),
        "{}",
        rig.notices()
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), "gen 0 at -2,0: oooo");
}

#[test]
fn a_chosen_state_is_drawn_saved_and_undone() {
    let mut rig = Rig::with("oo");
    rig.send(TabEvent::SetRule("Star Wars".parse().unwrap()));
    rig.send(Event::SetBrush(3));
    rig.drag(&[(1, 0), (2, 0)]);
    rig.keys("Ctrl+S");
    rig.choose("states");
    assert_eq!(
        rig.text("states.rle"),
        "x = 3, y = 1, rule = 345/2/4\nA2C!\n"
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo");
}

#[test]
fn drawing_far_away_is_like_drawing_at_home() {
    let (mut rig, far) = (
        Rig::new(),
        Point::new(BigInt::from(1) << 100, -(BigInt::from(1) << 100u32)),
    );
    rig.send(TabEvent::Camera(CameraMove::GoTo(far.clone())));
    rig.send(TabEvent::Pointer(Pointer::Down(Press {
        at: [0.0, 0.0],
        has_shift: false,
        has_ctrl: false,
        is_double: false,
    })));
    rig.send(TabEvent::Pointer(Pointer::Moved([32.0, 0.0])));
    rig.send(TabEvent::Pointer(Pointer::Up));
    assert_eq!(rig.picture(), format!("gen 0 at {},{}: ooo", far.x, far.y));
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let mut rig = Rig::with(GLIDER);
    let at = rig.position((9, -7));
    rig.send(TabEvent::Camera(CameraMove::Wheel { notches: 5.0, at }));
    (1..60).for_each(|frame| rig.send(Event::Tick(f64::from(frame) / 60.0)));
    assert!(
        !rig.app.is_active() && (rig.tab().view().camera().zoom() - 4.0 - 5.0 / 3.0).abs() < 1e-9
    );
    assert_eq!(rig.tab().view().camera().cell_at(at), Point::new(9, -7));
}

#[test]
fn mirrors_stay_in_the_tab_that_chose_them() {
    let mut rig = Rig::with("o");
    rig.send(Command::from(SelectionCommand::Mirror(Mirror::FourWay)));
    rig.keys("E Ctrl+N");
    rig.drag(&[(5, 5)]);
    assert_eq!(rig.now().pattern().population(), 1.into());
    rig.keys("Ctrl+Tab");
    rig.drag(&[(5, 5)]);
    assert_eq!(rig.now().pattern().population(), 5.into());
}

#[test]
fn drawing_in_the_past_says_that_it_drops_later_edits() {
    let mut rig = Rig::with("ooo");
    rig.go_to(4);
    rig.drag(&[(9, 9), (11, 9)]);
    rig.go_to(2);
    assert_eq!(rig.notices(), "");
    rig.drag(&[(20, 20)]);
    assert!(rig.notices().contains("later generations"));
    rig.take_offer("Undo");
    rig.go_to(4);
    assert_eq!(rig.now().pattern().population(), 6.into());
}
