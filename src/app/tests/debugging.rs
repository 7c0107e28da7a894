//! These tests cover first damage, tracing, and the words for a placing in a circuit.

use super::support::rig::Rig;
use super::support::screen::Screen;
use crate::app::editor::*;

const GUN: &str = include_str!("../../../patterns/guns/gosper-glider-gun.rle");
const LOOP: &str = include_str!("../../../tests/samples/snark-loop.rle");

fn opened(text: &str) -> Rig {
    let mut rig = Rig::new();
    rig.open("machine.rle", text);
    rig
}

fn erase(rig: &mut Rig, cell: (i64, i64)) {
    rig.keys("E");
    rig.drag(&[cell]);
}

fn headline(rig: &Rig) -> Option<&str> {
    Some(&rig.tab().debugging().diagnosis()?.headline)
}

#[test]
fn one_key_goes_to_the_damage_even_after_the_wreck_has_been_watched() {
    let mut rig = opened(GUN);
    rig.keys("Shift+D");
    assert_eq!(
        headline(&rig),
        Some("No damage to its 2 parts in 10,000 generations")
    );
    erase(&mut rig, (22, 1));
    assert_eq!(headline(&rig), None);
    rig.go_to(900);
    rig.keys("Shift+D");
    assert!(
        headline(&rig)
            .unwrap()
            .starts_with("It loses the block at ")
    );
    let debugging = rig.tab().debugging();
    assert!(matches!(debugging.reference(), Some(Reference::LastEdit)));
    let details = debugging.diagnosis().unwrap().details.concat();
    assert!(
        details.contains("The change is at 22,1 in generation 0."),
        "{details}"
    );
    let spot = debugging.diagnosis().unwrap().spot.clone().unwrap();
    assert_eq!(*rig.now().generation(), spot.generation);
    assert!(
        spot.place
            .contains(&rig.tab().view().camera().cell_at([0.0; 2]))
    );
    rig.keys("Esc");
    assert_eq!(headline(&rig), None);
}

#[test]
fn a_working_copy_that_is_broken_too_does_not_hide_the_damage() {
    let mut rig = opened(GUN);
    erase(&mut rig, (22, 1));
    rig.keys("D");
    rig.drag(&[(-30, -30)]);
    rig.keys("Shift+D");
    let mut screen = Screen::new(rig, egui::vec2(1024.0, 640.0));
    let text = screen.text();
    assert!(text.contains("No new damage") && text.contains("Judged alone, it first loses"));
    screen.click(&["Show"]);
    assert_ne!(*screen.rig.now().generation(), 0.into());
}

#[test]
fn a_gun_that_stops_without_losing_a_part_is_not_passed_as_sound() {
    let mut rig = opened(GUN);
    erase(&mut rig, (24, 0));
    rig.keys("Shift+D");
    let diagnosis = rig.tab().debugging().diagnosis().unwrap();
    assert!(diagnosis.details[0].starts_with("It does run differently"));
}

#[test]
fn another_tab_can_be_the_working_copy() {
    let mut rig = opened(GUN);
    let working = Box::new(rig.tab().document().timeline.clone());
    rig.open("broken.rle", &GUN.replace("24bo$22bobo", "24bo$24bo"));
    rig.keys("Shift+D");
    assert!(matches!(
        rig.tab().debugging().reference(),
        Some(Reference::Nothing)
    ));
    let against = DebugEvent::Against(Reference::Tab("gun".to_owned(), working));
    rig.send(TabEvent::Debug(against));
    assert!(matches!(
        rig.tab().debugging().reference(),
        Some(Reference::Tab(..))
    ));
    assert!(
        headline(&rig)
            .unwrap()
            .starts_with("It loses the block at ")
    );
}

#[test]
fn an_answer_that_comes_after_an_edit_is_dropped() {
    let mut rig = opened(GUN);
    erase(&mut rig, (22, 1));
    rig.serves_at_once = false;
    rig.keys("Shift+D Ctrl+Z");
    rig.serve();
    assert_eq!((headline(&rig), rig.now().generation()), (None, &0.into()));
}

#[test]
fn a_glider_is_traced_round_its_loop() {
    let mut rig = opened(LOOP);
    rig.send(Pointer::Moved(rig.position((49, 0))));
    rig.keys("Shift+P");
    assert_eq!(
        (headline(&rig), &*rig.notices()),
        (None, "That is not a spaceship.")
    );
    rig.send(Pointer::Moved(rig.position((25, 61))));
    rig.keys("Shift+P");
    assert_eq!(
        headline(&rig),
        Some("The glider closes a loop of period 632")
    );
}

#[test]
fn the_line_for_a_moved_reflector_tells_of_loops_slides_and_wrecks() {
    let mut rig = opened(LOOP);
    rig.send(Command::Set(Preference::LookAhead));
    rig.select((38, -2), (104, 72));
    rig.keys("Right");
    assert!(rig.look_ahead().contains(" is destroyed after "));
    rig.keys("Up");
    assert_eq!(rig.look_ahead(), "It closes a loop of period 640");
    let details = &rig.tab().lookahead().report().unwrap().details;
    let slide = "The glider leaves on the same lane, 8 generations later than before the move.";
    assert_eq!(details[0], slide);

    rig.keys("Esc Esc");
    rig.select((36, 75), (60, 102));
    rig.keys("Right Down");
    assert!(rig.look_ahead().starts_with("It wrecks the "));
    let details = &rig.tab().lookahead().report().unwrap().details;
    assert_eq!(
        details[0],
        "The glider turns north-east, 4 generations later."
    );
}

#[test]
fn trace_and_vary_take_the_next_click_if_no_spaceship_was_shown() {
    let commands: [Command; 2] = [DebugCommand::Trace.into(), AnalyseCommand::Vary.into()];
    for command in commands {
        let mut rig = Rig::with(".o. ..o ooo");
        let glider = rig.now();
        rig.send(Pointer::Left);
        rig.send(command);
        rig.drag(&[(20, 20)]);
        assert!(rig.notices().starts_with("Click the spaceship"));
        rig.drag(&[(1, 2)]);
        let tab = rig.tab();
        assert!(tab.varying().is_open() || tab.debugging().diagnosis().is_some());
        assert_eq!((rig.now(), rig.notices()), (glider.clone(), String::new()));

        rig.send(Pointer::Left);
        rig.send(command);
        rig.keys("Esc");
        rig.drag(&[(20, 20)]);
        assert_eq!(rig.now().pattern().population(), 6.into());
    }
}
