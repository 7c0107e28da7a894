//! These tests cover changing the rule, History's marks, and rule files.

use petri::internal::RandomKind;

use super::support::rig::{GLIDER, Rig};
use super::support::screen::Screen;
use crate::app::editor::*;
use crate::app::shell::SMALLEST_SIZE;
use crate::storage::recovery::Slot;

const POST: &str = "#C Eats it\nx = 5, y = 1, rule = LifeHistory\nABCDE!\n";
/// A rule in which every cell in state 1 goes to state 2.
const AGEING: &str = "@RULE PetriTestAgeing\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={0,1,2}\n1,a,b,2\n";
const AGEING_PATTERN: &str = "x = 2, y = 1, rule = PetriTestAgeing\nAB!";

fn recovered(rig: &Rig) -> Rig {
    let mut slot = Slot::create(rig.folder.path()).unwrap();
    slot.write(&rig.kept().unwrap().clone().into_work())
        .unwrap();
    Rig::launched(Vec::new(), vec![slot.path().to_owned()])
}

#[test]
fn a_posts_marks_are_turned_drawn_recovered_and_copied_back() {
    let mut rig = Rig::new();
    rig.clipboard = Some(POST.to_owned());
    rig.keys("Ctrl+V Ctrl+A X Enter Esc");
    rig.send(Event::SetBrush(4));
    rig.drag(&[(5, 0)]);
    assert_eq!(rig.picture(), "gen 0 at 0,0: 5432o4");
    let mut rig = recovered(&rig);
    rig.keys("Ctrl+A Ctrl+C");
    assert_eq!(
        rig.clipboard.unwrap(),
        "#C Eats it\nx = 6, y = 1, rule = LifeHistory\nEDCBAD!\n"
    );
}

#[test]
fn a_paste_with_marks_keeps_them_or_else_its_live_cells() {
    for (rule, picture) in [("Life", "o....o2345"), ("HighLife", "o....o.o.o")] {
        let mut rig = Rig::with("o");
        rig.send(TabEvent::SetRule(rule.parse().unwrap()));
        rig.clipboard = Some(POST.to_owned());
        rig.keys("Ctrl+V");
        rig.drag(&[(7, 0)]);
        assert_eq!(rig.picture(), format!("gen 0 at 0,0: {picture}"));
    }
}

#[test]
fn the_trail_is_shown_cleared_and_dropped_without_losing_a_live_cell() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Command::from(RuleCommand::ShowTrail));
    rig.keys(". . . .");
    assert!(rig.population() > 5);
    for (command, rule) in [
        (RuleCommand::ClearTrail, "LifeHistory"),
        (RuleCommand::DropMarks, "B3/S23"),
    ] {
        rig.send(Command::from(command));
        assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
        assert_eq!(
            (
                rig.now().rule().to_string().as_str(),
                rig.notices().as_str()
            ),
            (rule, "")
        );
        rig.keys("Ctrl+Z");
    }
}

#[test]
fn a_pattern_without_its_rule_is_shown_and_runs_once_the_rule_is_pasted() {
    let mut rig = Rig::new();
    rig.open("ageing.rle", AGEING_PATTERN);
    assert_eq!(rig.picture(), "gen 0 at 0,0: o2");
    let notes = rig.tab().origin().how_read().unwrap().notes.concat();
    assert!(
        notes.contains("put PetriTestAgeing.rule beside the pattern"),
        "{notes}"
    );
    rig.clipboard = Some(AGEING.to_owned());
    rig.keys("Ctrl+V .");
    assert_eq!(rig.picture(), "gen 1 at 0,0: 22");
    assert_eq!(rig.text("rules/PetriTestAgeing.rule"), AGEING);
}

#[test]
fn work_under_a_rule_file_is_recovered_after_the_file_has_gone() {
    let mut rig = Rig::new();
    rig.open("ageing.rle", AGEING_PATTERN);
    std::fs::write(rig.path("PetriTestAgeing.rule"), AGEING).unwrap();
    rig.send(TabEvent::FindRule("PetriTestAgeing".into()));
    rig.drag(&[(2, 0)]);
    std::fs::remove_file(rig.path("PetriTestAgeing.rule")).unwrap();
    let mut rig = recovered(&rig);
    rig.keys(".");
    assert_eq!(rig.picture(), "gen 1 at 0,0: 222");
}

#[test]
fn a_faulty_pasted_rule_gets_its_line_and_is_not_installed() {
    let mut rig = Rig::with(GLIDER);
    rig.clipboard = Some(AGEING.replace("1,a,b,2", "1,a,c,2"));
    rig.keys("Ctrl+V");
    assert!(rig.notices().contains('8'), "{}", rig.notices());
    assert!(rig.now().rule().is_life() && !rig.path("rules").exists());
}

#[test]
fn a_turned_hexagonal_pattern_runs_as_the_turned_future() {
    for key in ["X", "Y", "<", ">"] {
        let shapes = [
            format!("Ctrl+A {key} . ."),
            format!(". . Ctrl+A {key} Enter"),
        ]
        .map(|keys| {
            let mut rig = Rig::with("oo.o o.oo .o..");
            rig.send(TabEvent::SetRule("B2/S34H".parse().unwrap()));
            rig.keys(&keys);
            assert!(rig.population() > 4);
            rig.picture().split_once(": ").unwrap().1.to_owned()
        });
        assert_eq!(shapes[0], shapes[1], "{key}");
    }
}

#[test]
fn a_random_rule_keeps_the_kind_and_the_board() {
    let mut rig = Rig::new();
    rig.send(TabEvent::SetRule("B2/S34H:T30,20".parse().unwrap()));
    let first = rig.now().rule().clone();
    let mut seen = std::collections::HashSet::new();
    for _ in 0..4 {
        rig.send(Command::from(RuleCommand::Random(RandomKind::Alike)));
        let rule = rig.now().rule().clone();
        assert_eq!(
            (rule.neighbourhood(), rule.board()),
            (first.neighbourhood(), first.board())
        );
        assert!(!rule.has_b0());
        seen.insert(rule);
    }
    assert!(seen.len() > 2);
}

#[test]
fn a_rule_is_found_in_any_case_and_a_slip_gets_suggestions() {
    let mut rig = Rig::new();
    let table = "@RULE OwnRule\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    crate::storage::rules::install(&rig.path("rules"), "OwnRule", table).unwrap();
    rig.send(TabEvent::FindRule("ownrule:T20,20".into()));
    assert_eq!(rig.now().rule().to_string(), "OwnRule:T20,20");
    rig.send(TabEvent::FindRule("Langtons-Atn:T20,20".into()));
    let (label, offer) = rig.app.notices().next().unwrap().actions[0].clone();
    assert_eq!(label, "Langton's Ant");
    rig.send(offer);
    assert_eq!(rig.now().rule().to_string(), "Langtons-Ant:T20,20");
}

/// Returns a rule file in which a lone cell in state 1 turns into `state`.
fn turning_into(state: u8) -> String {
    let table = "n_states:12\nneighborhood:vonNeumann\nsymmetries:none";
    format!("@RULE Turn\n@TABLE\n{table}\n1,0,0,0,0,{state}\n")
}

#[test]
fn an_opened_rule_file_is_followed_as_it_is_edited_and_goes_along_with_a_save() {
    let mut rig = Rig::new();
    rig.open("Turn.rule", &turning_into(2));
    rig.drag(&[(0, 0)]);
    rig.keys(".");
    assert_eq!(rig.picture(), "gen 1 at 0,0: 2");

    std::fs::write(rig.path("Turn.rule"), turning_into(3) + "# longer\n").unwrap();
    rig.send(Event::Tick(5.0));
    assert!(rig.notices().contains("is read again"));
    rig.keys("R .");
    assert_eq!(rig.picture(), "gen 1 at 0,0: 3");

    std::fs::write(rig.path("Turn.rule"), turning_into(99)).unwrap();
    rig.send(Event::Tick(10.0));
    assert!(rig.notices().contains("Turn.rule:6"), "{}", rig.notices());

    std::fs::create_dir(rig.path("away")).unwrap();
    rig.keys("Ctrl+S");
    rig.choose("away/dot.rle");
    assert_eq!(rig.row(), "[dot.rle]");
    let mut other = Rig::launched(vec![rig.path("away/dot.rle")], Vec::new());
    other.keys(".");
    assert_eq!(other.picture(), "gen 1 at 0,0: 3");
}

#[test]
fn a_random_rule_keeps_the_selected_object_working_and_can_be_undone() {
    let mut rig = Rig::with(".o......oooo ..o......... ooo.........");
    rig.select((0, 0), (2, 2));
    rig.send(Command::from(RuleCommand::Random(RandomKind::Keeping)));
    assert!(rig.notices().contains("still works"), "{}", rig.notices());
    let rule = rig.now().rule().clone();
    rig.keys("Ctrl+Z");
    assert!(!rule.is_life() && rig.now().rule().is_life());
    let mut alone = Rig::with(GLIDER);
    alone.send(TabEvent::SetRule(rule));
    alone.keys(". . . .");
    assert_eq!(alone.picture(), format!("gen 4 at 1,1: {GLIDER}"));
}

#[test]
fn a_random_rule_does_not_replace_one_that_was_chosen_meanwhile() {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig.send(Command::from(RuleCommand::Random(RandomKind::Near)));
    rig.set_rule("B36/S23");
    rig.serve();
    assert_eq!(rig.now().rule().to_string(), "B36/S23");
}

#[test]
fn a_turned_circuit_of_von_neumanns_runs_as_the_turned_future() {
    // A pulse goes round a loop with a junction. Another cell is a crossing that is about to fire.
    let circuit = "x = 0, y = 0, rule = Nobili32\nMIpAIL$J.L$JKK2$IpEI$.L!";
    for key in ["X", "Y", "<", ">"] {
        for steps in [".", ". . . . ."] {
            let orders = [
                format!("Ctrl+A {key} {steps}"),
                format!("{steps} Ctrl+A {key} Enter"),
            ];
            let [turned_first, run_first] = orders.map(|keys| {
                let mut rig = Rig::new();
                rig.open("loop.rle", circuit);
                rig.keys(&keys);
                rig.now().pattern().at_origin()
            });
            assert_eq!(turned_first, run_first, "{key} {steps}");
        }
    }
}

#[test]
fn a_state_is_named_under_the_pointer_picked_up_and_drawn_in_a_mirror() {
    let mut screen = Screen::new(Rig::new(), SMALLEST_SIZE * 2.0);
    screen
        .rig
        .open("arrow.rle", "x = 1, y = 1, rule = JvN29\nI!");
    screen.settle();
    let place = screen.rig.position((0, 0));
    screen.rig.send(Pointer::Moved(place));
    screen.settle();
    screen.place_of("state 9 (ordinary arrow, east)");
    screen.click(&["Pick"]);
    let rig = &mut screen.rig;
    rig.drag(&[(0, 0)]);
    rig.send(Command::from(SelectionCommand::Mirror(Mirror::LeftRight)));
    rig.drag(&[(2, 0)]);
    let states = [-2, 0, 2].map(|x| rig.now().pattern().state_at(x, 0));
    assert_eq!(states, [11, 9, 9]);
}
