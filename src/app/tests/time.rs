//! These tests cover playing, stepping and jumping in time, and how the view follows.

use super::support::rig::{GLIDER, Rig, advanced};
use crate::app::editor::*;
use crate::app::jobs::*;

const R_PENTOMINO: &str = ".oo oo. .o.";

#[test]
fn a_late_reply_is_dropped_after_an_edit_a_pause_an_undo_or_an_open() {
    let interruptions: [fn(&mut Rig); 4] = [
        |rig| rig.drag(&[(9, 9)]),
        |rig| rig.keys("Space"),
        |rig| rig.keys("Ctrl+Z"),
        |rig| rig.open("block.txt", "X X\nX X\n"),
    ];
    for interrupt in interruptions {
        let mut rig = Rig::with(GLIDER);
        rig.keys("Space");
        rig.play(4);
        let late = rig.report(4);
        interrupt(&mut rig);
        let before = rig.now();
        rig.send(late);
        assert_eq!(rig.now(), before);
    }
}

#[test]
fn time_holds_for_a_stroke_and_goes_on_from_it() {
    let mut rig = Rig::with(GLIDER);
    rig.keys("Space");
    rig.play(8);
    rig.press((-9, 0), false, false);
    assert!(rig.request.is_none());
    rig.send(TabEvent::Pointer(Pointer::Up));
    let start = &rig.request.as_ref().unwrap().start;
    assert_eq!(
        (start.generation(), start.pattern().population()),
        (&8.into(), 6.into())
    );
}

#[test]
fn quick_steps_all_count() {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig.keys(". . . . . ,");
    rig.serve();
    assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
}

#[test]
fn a_command_after_a_step_gets_the_generation_of_that_step() {
    let mut rig = Rig::with("ooo");
    rig.serves_at_once = false;
    rig.keys(". Ctrl+C");
    rig.serve();
    assert_eq!(
        rig.clipboard.unwrap(),
        "x = 1, y = 3, rule = B3/S23\no$o$o!\n"
    );
}

#[test]
fn a_step_may_be_of_any_size_or_the_period() {
    let mut rig = Rig::with(GLIDER);
    rig.send(TabEvent::SetStep(StepSize::Generations(35_328.into())));
    rig.keys(". . , Space");
    rig.play(2);
    assert_eq!(*rig.now().generation(), (3 * 35_328).into());
    rig.keys("R");
    rig.send(TabEvent::SetStep(StepSize::Period));
    rig.keys(". .");
    assert_eq!(rig.picture(), format!("gen 8 at 2,2: {GLIDER}"));
}

#[test]
fn every_past_generation_is_reached_with_its_edits() {
    let mut rig = Rig::with(R_PENTOMINO);
    let seed = rig.now();
    rig.send(TabEvent::GoToGeneration(20.into()));
    rig.drag(&[(-12, 0), (-12, 2)]);
    rig.send(TabEvent::SetRule("HighLife".parse().unwrap()));
    let edited = rig.now();
    rig.keys("Space");
    (0..300).for_each(|_| rig.play(3));
    for generation in [919, 500, 21, 20, 19, 0, 700] {
        rig.send(TabEvent::GoToGeneration(generation.into()));
        assert_eq!(
            rig.now(),
            if generation < 20 {
                advanced(&seed, generation)
            } else {
                advanced(&edited, generation - 20)
            }
        );
    }
    rig.send(TabEvent::GoToGeneration(10.into()));
    rig.keys("Space");
    rig.play(100);
    assert_eq!(rig.now(), advanced(&edited, 90));
    rig.keys("Shift+R");
    assert_eq!(rig.now(), edited);
}

#[test]
fn editing_the_past_drops_the_future_undoably() {
    let mut rig = Rig::with(GLIDER);
    rig.keys(". . . .");
    rig.drag(&[(-5, -5)]);
    let edited = rig.now();
    rig.keys(", ,");
    rig.drag(&[(9, 9)]);
    assert_eq!(*rig.tab().document().timeline.furthest(), 2.into());
    rig.keys("Ctrl+Z . .");
    assert_eq!(rig.now(), edited);
}

#[test]
fn reset_and_clear_are_undoable() {
    for (keys, picture) in [
        ("R", format!("gen 0 at 0,0: {GLIDER}")),
        ("Ctrl+Shift+K", "gen 0: empty".to_owned()),
    ] {
        let mut rig = Rig::with(GLIDER);
        rig.keys(&format!(". . . . {keys}"));
        assert_eq!(rig.picture(), picture);
        rig.keys("Ctrl+Z");
        assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
    }
}

#[test]
fn settling_is_noticed_and_can_pause_exactly_there() {
    let mut rig = Rig::with(R_PENTOMINO);
    rig.keys("Space");
    rig.play(1100);
    assert_eq!(rig.notices(), "");
    rig.play(50);
    assert_eq!(rig.notices(), "Settled at generation 1,103.");

    rig.keys("R");
    assert_eq!(rig.notices(), "");
    rig.send(Event::Command(Command::Set(Preference::PauseWhenSettled)));
    rig.keys("Space");
    rig.play(5000);
    assert_eq!(
        (rig.now().generation(), rig.tab().playback().is_running()),
        (&1103.into(), false)
    );
}

#[test]
fn analysis_leaves_the_document_alone() {
    let mut rig = Rig::with(R_PENTOMINO);
    let before = rig.now();
    rig.keys("I C");
    assert_eq!(
        rig.notices(),
        "R-pentomino: settles at generation 1,103, and then has period 4."
    );
    let Counted { census, names, .. } = rig.tab().inspection().census().unwrap();
    let lines: Vec<String> = census
        .tallies
        .iter()
        .zip(names)
        .map(|(tally, name)| format!("{} {}", tally.places.len(), name.as_ref().unwrap()))
        .collect();
    assert_eq!(
        lines,
        [
            "8 Block",
            "6 Glider",
            "4 Blinker",
            "4 Beehive",
            "1 Boat",
            "1 Ship",
            "1 Loaf"
        ]
    );
    assert_eq!(rig.now(), before);
    rig.keys(".");
    assert_eq!(
        rig.tab().inspection().changes(),
        Some(&(2.into(), 1.into()))
    );
}

#[test]
fn fit_finds_the_ash_however_much_there_is_and_however_far_the_gliders_are() {
    use petri::{BigInt, Pattern, Point, Snapshot};
    let blocks = |across: i64| {
        let lines = move || (0..across * 4).filter(|at| at % 4 < 2);
        Pattern::from_cells(lines().flat_map(|y| lines().map(move |x| (x - 7000, y + 300, 1))))
    };
    let glider = Pattern::from_cells([(1, 0, 1), (2, 1, 1), (0, 2, 1), (1, 2, 1), (2, 2, 1)]);
    for (across, distance_bits) in [(100, 20), (100, 300), (3, 300)] {
        let ash = blocks(across);
        let far: BigInt = BigInt::from(1) << distance_bits;
        let corners = [Point::new(far.clone(), far.clone()), Point::new(-&far, far)];
        let with_glider = |cells: Pattern, at| cells.union(&glider.translated(at));
        let all = corners.iter().fold(ash.clone(), with_glider);
        let action = Snapshot::default().with_pattern(all).main_bounds();
        assert_eq!(action, ash.bounds());

        let twins = ash.union(&ash.translated(&corners[0]));
        let bounds = twins.bounds();
        assert_eq!(
            Snapshot::default().with_pattern(twins).main_bounds(),
            bounds
        );
    }
}

#[test]
fn follow_keeps_up_with_a_ship_and_holds_still_for_an_oscillator() {
    for (picture, moves) in [(GLIDER, true), ("ooo", false)] {
        let mut rig = Rig::with(picture);
        rig.keys("T Space");
        let camera = rig.tab().view().camera().clone();
        (0..50).for_each(|_| rig.play(7));
        assert_eq!(rig.tab().view().camera() != &camera, moves);
        assert!(
            rig.tab()
                .view()
                .camera()
                .visible(rig.tab().view().size())
                .contains(&rig.now().pattern().bounds().unwrap().centre())
        );
    }
}

fn shows_every_cell(rig: &Rig) -> bool {
    let (view, now) = (rig.tab().view(), rig.now());
    now.pattern().cropped(&view.camera().visible(view.size())) == *now.pattern()
}

#[test]
fn the_view_goes_along_on_a_jump_and_back_but_not_on_a_drag_of_the_timeline() {
    let mut rig = Rig::with(GLIDER);
    let camera = rig.tab().view().camera().clone();
    rig.send(TabEvent::GoToGeneration(8.into()));
    assert_eq!(*rig.tab().view().camera(), camera);
    rig.send(TabEvent::GoToGeneration(1_000_000.into()));
    assert!(shows_every_cell(&rig));
    rig.keys("R");
    assert!(shows_every_cell(&rig));
    rig.send(TabEvent::Scrub(1000.into()));
    assert!(!shows_every_cell(&rig));
}

#[test]
fn a_jump_leaves_a_close_look_at_one_part_alone() {
    let mut rig = Rig::new();
    rig.open("far.rle", "x = 0, y = 0\n3o500b3o!");
    rig.send(CameraMove::GoTo(petri::Point::new(1, 0)));
    let camera = rig.tab().view().camera().clone();
    rig.send(TabEvent::GoToGeneration(101.into()));
    assert_eq!(*rig.tab().view().camera(), camera);
}
