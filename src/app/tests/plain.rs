//! These tests check that the plain controls do what their names say, and nothing else.

use petri::{Point, Rect, Seed, Snapshot};

use super::support::rig::{GLIDER, Rig, advanced};
use crate::app::editor::*;
use crate::storage::settings::Colours;

fn cells(rle: &str) -> Snapshot {
    Seed::read(rle.as_bytes()).unwrap().seed.snapshot
}

fn is_in_view(rig: &Rig, rect: &Rect) -> bool {
    let view = rig.tab().view();
    let visible = view.camera().visible(view.size());
    visible.union(rect) == visible
}

fn shows_everything(rig: &Rig) -> bool {
    is_in_view(rig, &rig.now().pattern().bounds().unwrap())
}

#[test]
fn back_to_the_start_keeps_the_rule_and_the_board() {
    let mut rig = Rig::with(GLIDER);
    rig.go_to(8);
    rig.set_rule("B36/S23");
    rig.go_to(12);
    rig.set_rule("B36/S23:T30,20");
    rig.go_to(2);
    rig.keys("R");
    assert_eq!(rig.picture(), format!("gen 0 at 0,0: {GLIDER}"));
    assert_eq!(rig.now().rule().to_string(), "B36/S23:T30,20");
    assert_eq!(rig.notices(), "");
}

#[test]
fn step_back_stops_at_the_start() {
    let mut rig = Rig::new();
    rig.open("toad.txt", "- X X X\nX X X -\n");
    let start = rig.now();
    rig.keys(". , , , Ctrl+,");
    assert_eq!((rig.now(), rig.row().as_str()), (start, "[toad.txt]"));
    assert!(!rig.app.is_enabled(Command::from(RunCommand::StepBack)));
}

#[test]
fn one_generation_and_one_step_are_separate_each_way() {
    let mut rig = Rig::with(GLIDER);
    rig.send(TabEvent::SetStep(StepSize::Generations(30.into())));
    for (keys, generation) in [(". .", 60), ("Ctrl+.", 61), (",", 31), ("Ctrl+,", 30)] {
        rig.keys(keys);
        assert_eq!(*rig.now().generation(), generation.into());
    }
}

#[test]
fn fit_shows_ships_that_are_coming_in_or_are_all_there_is() {
    let (south_east, block) = (cells("bo$2bo$3o!"), cells("2o$2o!"));
    let at = |piece: &Snapshot, x, y| piece.pattern().translated(&Point::new(x, y));
    let copperhead = cells("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!");
    for pattern in [
        at(&block, 0, 0).union(&at(&south_east, -900, -900)),
        at(&south_east, 0, 0).union(&at(&south_east, 900, 700)),
        at(&copperhead, 0, 0).union(&at(&south_east, 40, 30)),
    ] {
        let mut rig = Rig::new();
        rig.send(TabEvent::Retype(
            pattern,
            Rect::sized(Point::default(), 1, 1).unwrap(),
        ));
        rig.keys("F");
        assert!(
            shows_everything(&rig) && rig.notices().is_empty(),
            "{}",
            rig.notices()
        );
    }
}

#[test]
fn fit_leaves_out_only_ships_that_have_flown_far_and_offers_them() {
    let mut rig = Rig::new();
    rig.open_built_in("R-pentomino");
    rig.go_to(1103);
    for generation in [20_000u64, 1 << 50] {
        rig.send(TabEvent::GoToGeneration(generation.into()));
        rig.keys("F");
        assert!(!shows_everything(&rig) && is_in_view(&rig, &rig.now().main_bounds().unwrap()));
        rig.take_offer("Show all");
        assert!(shows_everything(&rig));
    }
    rig.keys("F [");
    rig.send(Event::Tick(1.0));
    assert_eq!(rig.notices(), "");
}

#[test]
fn a_pattern_in_hand_is_placed_only_where_the_user_puts_it() {
    let (block, glider) = (cells("2o$2o!"), cells("bo$2bo$3o!"));
    let others: [Event; 5] = [
        TabEvent::Stamp(glider).into(),
        Command::from(Tool::Erase).into(),
        Command::from(RunCommand::PlayPause).into(),
        Command::from(EditCommand::Undo).into(),
        Command::Window(WindowCommand::Quit).into(),
    ];
    for other in others {
        let mut rig = Rig::with("ooo");
        rig.send(TabEvent::Stamp(block.clone()));
        rig.send(Pointer::Moved(rig.position((20, 9))));
        rig.send(Pointer::Left);
        rig.send(other.clone());
        assert_eq!(rig.picture(), "gen 0 at 0,0: ooo", "{other:?}");
    }

    let mut rig = Rig::with("ooo");
    rig.send(TabEvent::Stamp(block));
    rig.send(Pointer::Moved(rig.position((20, 9))));
    rig.keys("Space Space");
    assert_eq!(rig.population(), 7);
    rig.select((0, 0), (2, 0));
    rig.drag(&[(1, 0), (1, 5)]);
    rig.send(Pointer::Left);
    rig.send(Command::from(Tool::Erase));
    assert_eq!(
        (rig.population(), rig.now().pattern().state_at(1, 5)),
        (7, 1)
    );
}

#[test]
fn clear_takes_a_built_in_patterns_name_and_notes_but_not_the_users() {
    let mut rig = Rig::new();
    rig.open_built_in("Glider printer");
    rig.keys("Ctrl+Shift+K");
    assert_eq!(
        (rig.row().as_str(), rig.tab().origin().caption()),
        ("[Untitled]", None)
    );
    assert_eq!(rig.tab().document().about, Default::default());
    rig.keys("Ctrl+Z");
    assert_eq!(rig.row(), "[Glider printer]");

    rig.open("own.rle", "#N Mine\nx = 3, y = 1\n3o!");
    rig.keys("Ctrl+Shift+K");
    assert_eq!(rig.row(), "Glider printer [own.rle*]");
    assert_eq!(rig.tab().document().about.name, "Mine");
}

#[test]
fn a_full_turn_comes_home_however_often_it_lands() {
    for (rule, turns) in [("B3/S23", 4), ("B2/S34H", 6)] {
        for (width, height) in [(4, 3), (3, 4), (2, 2), (5, 2), (6, 4), (1, 8)] {
            for keys in [
                vec!["> Enter"; turns],
                vec!["< Enter"; turns],
                vec!["> Enter", "< Enter"],
            ] {
                let mut rig = Rig::new();
                rig.set_rule(rule);
                rig.drag(&[(0, 0), (width - 1, 0), (width - 1, height - 1)]);
                let start = rig.picture();
                rig.select((0, 0), (width - 1, height - 1));
                rig.keys(&keys.join(" "));
                assert_eq!(rig.picture(), start, "{rule}, {width}x{height}, {keys:?}");
            }
        }
    }
}

#[test]
fn play_on_an_empty_board_says_what_to_do_until_that_is_done() {
    let mut rig = Rig::new();
    rig.keys("Space");
    assert!(!rig.tab().playback().is_playing() && rig.notices().contains("Draw some cells"));
    rig.drag(&[(0, 0)]);
    assert_eq!(rig.notices(), "");
    rig.keys(". Space");
    assert!(rig.notices().contains("No cell is alive"));
    rig.keys(",");
    assert_eq!(rig.notices(), "");
}

#[test]
fn a_message_goes_when_its_paste_is_dropped_or_its_edit_undone() {
    let mut rig = Rig::with(GLIDER);
    rig.send(TabEvent::Stamp(cells("x = 3, y = 1, rule = B36/S23\n3o!")));
    assert!(rig.notices().contains("meant for HighLife"));
    rig.keys("Esc");
    assert_eq!(rig.notices(), "");
    rig.set_rule("B3/S23:P2,2");
    assert!(rig.notices().contains("dropped"));
    rig.keys("Ctrl+Z");
    assert_eq!(rig.notices(), "");
}

#[test]
fn the_eraser_has_a_width() {
    let mut rig = Rig::with("ooooo ooooo ooooo ooooo ooooo");
    rig.send(Event::SetEraserWidth(3));
    rig.keys("E");
    rig.drag(&[(2, 2), (2, 3)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: ooooo o...o o...o o...o o...o");
}

#[test]
fn new_users_get_trails_and_no_expert_aid_and_classroom_files_stay_plain() {
    let mut rig = Rig::with(GLIDER);
    assert_eq!(rig.app.colours(), Colours::Trails);
    rig.go_to(100);
    assert_eq!(
        rig.tab().earlier_patterns().len(),
        0,
        "a jump leaves no trail"
    );
    rig.keys("Ctrl+A Right");
    assert!(rig.question.is_none());
    rig.keys("M");
    assert!(rig.question.is_some() && rig.app.settings().shows_outcomes);

    rig.open("toad.txt", "- X X X\nX X X -\n");
    assert_eq!(rig.app.colours(), Colours::Plain);
    rig.send(Command::Set(Preference::Colours(Colours::Age)));
    assert_eq!(rig.app.colours(), Colours::Age);
}

#[test]
fn a_box_that_starts_on_history_selects_and_moves_nothing() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Shift+H");
    let start = rig.now();
    rig.go_to(24);
    rig.keys("S");
    assert_eq!(rig.now().pattern().state_at(4, 5), 2);
    rig.drag(&[(4, 5), (12, 12)]);
    assert_eq!(rig.now(), advanced(&start, 24));
    assert!(rig.tab().document().selection.is_some());
}
