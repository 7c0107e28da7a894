//! These tests cover selecting cells, and the edits that apply to a selection.

use super::support::rig::Rig;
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
        (">", "at 0,0: oo...o .o.... .o...."),
        ("V", "at 1,0: ....o oo..."),
        ("A", "at 0,-1: .o.... oo...o o....."),
        ("Delete", "at 5,0: o"),
        ("O", "at 0,0: ooo o.."),
        ("Shift+O", "at 0,0: ooo o.."),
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
fn advancing_the_outside_leaves_the_selection_and_the_generation() {
    let mut rig = Rig::with("ooo...ooo");
    rig.select((0, 0), (2, 0));
    rig.keys("Shift+O");
    assert_eq!(rig.picture(), "gen 0 at 0,-1: .......o ooo....o .......o");
}

#[test]
fn a_selection_shrinks_to_its_cells_and_is_fitted() {
    let mut rig = Rig::with("oo.......o");
    rig.select((-5, -5), (5, 5));
    rig.keys("Shift+S Shift+F");
    let rect = rig.tab().document().active_rect().unwrap();
    assert_eq!((rect.width(), rect.height()), (2.into(), 1.into()));
    assert_eq!(rig.position((1, 0)), [16.0, 0.0]);
}

#[test]
fn a_shift_moves_the_selection_or_else_everything_in_one_undo() {
    let mut rig = Rig::with("oo.o");
    rig.send(TabEvent::Shift(petri::Point::new(30, -4)));
    assert_eq!(rig.picture(), "gen 0 at 30,-4: oo.o");
    rig.keys("Ctrl+Z");
    rig.select((3, 0), (3, 1));
    rig.send(TabEvent::Shift(petri::Point::new(2, 0)));
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo...o");
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo.o");
}
