//! These tests use the panels with the mouse, in a window of the usual size and in the smallest.

use egui::{Vec2, vec2};

use super::grading::with_answers;
use super::support::rig::{GLIDER, Rig};
use super::support::screen::Screen;
use crate::app::editor::*;
use crate::app::shell::SMALLEST_SIZE;
use crate::storage::settings::Settings;

const USUAL: Vec2 = vec2(1280.0, 800.0);
const SIZES: [Vec2; 2] = [USUAL, SMALLEST_SIZE];

fn first_launch(size: Vec2) -> Screen {
    Screen::new(
        Rig::launched_with(Settings::default(), Vec::new(), Vec::new()),
        size,
    )
}

#[test]
fn the_plain_controls_are_in_sight_and_apart() {
    for size in SIZES {
        let screen = first_launch(size);
        let names = [
            "Help",
            "Open",
            "Save",
            "Undo",
            "Redo",
            "Clear",
            "Zoom in",
            "Zoom out",
            "Fit",
            "Play",
            "Step",
            "Set the speed",
            "Erase",
            "Explain",
            "Start here",
            "Take the tour",
        ];
        for (at, name) in names.iter().enumerate() {
            for other in &names[..at] {
                let [place, others] = [name, other].map(|name| screen.place_of(name).shrink(0.5));
                assert!(
                    !place.intersects(others),
                    "{name} is over {other} at {size}"
                );
            }
        }
        assert_eq!(
            screen.text().matches("Gosper glider gun").count(),
            1 + usize::from(size == USUAL)
        );
    }
}

#[test]
fn clearing_and_zooming_take_one_click_and_wrapping_three() {
    for size in SIZES {
        let mut screen = first_launch(size);
        let zoom = screen.rig.tab().view().camera().zoom();
        screen.click(&["Zoom out"]);
        assert!(screen.rig.tab().view().camera().zoom() < zoom - 0.5);
        screen.click(&["Clear"]);
        assert_eq!(
            (screen.rig.population(), screen.rig.row().as_str()),
            (0, "[Untitled]")
        );
        screen.click(&["Undo"]);
        assert_eq!(screen.rig.population(), 36);
    }
    let mut screen = first_launch(USUAL);
    screen.click(&["Rule", "No edges", "Wrap around (torus)"]);
    assert_eq!(screen.rig.now().rule().to_string(), "B3/S23:T100,100");
    screen.click(&["Wrap around (torus)", "Sphere"]);
    assert_eq!(screen.rig.now().rule().to_string(), "B3/S23:S100");
}

#[test]
fn a_first_board_holds_every_cell() {
    let mut rig = Rig::new();
    rig.open_built_in("Glider printer");
    let mut screen = Screen::new(rig, USUAL);
    screen.click(&["Rule", "No edges", "Dead edges"]);
    assert_eq!(
        (screen.rig.population(), screen.rig.notices().as_str()),
        (340, "")
    );
}

#[test]
fn the_speed_and_the_zoom_can_be_typed() {
    let mut screen = Screen::new(Rig::with(GLIDER), USUAL);
    screen.click(&["Set the speed"]);
    screen.type_in("25\n");
    assert_eq!(screen.rig.tab().playback().speed().rate(), Some(25.0));
    screen.click(&["16:1"]);
    screen.type_in("1:4\n");
    assert_eq!(screen.rig.tab().view().camera().zoom(), -2.0);
}

#[test]
fn looking_through_the_library_places_nothing() {
    let mut screen = first_launch(USUAL);
    screen.click(&["Clear", "Glider"]);
    screen.point_at(USUAL.to_pos2() / 2.0);
    screen.click(&["Blinker", "Pulsar", "Line", "Play"]);
    assert_eq!(screen.rig.population(), 0);
    screen.click(&["Draw", "Glider"]);
    screen.click_at(USUAL.to_pos2() / 2.0);
    assert_eq!(screen.rig.population(), 5);
}

#[test]
fn the_kata_is_typed_after_two_clicks() {
    for size in SIZES {
        let mut screen = first_launch(size);
        screen.click(&["Class", "Type a grid"]);
        screen.type_in("- - -\nX X X\n- - -");
        screen.click(&["Step"]);
        assert!(
            screen.text().contains("- X -\n- X -\n- X -"),
            "{}",
            screen.text()
        );
    }
}

#[test]
fn a_folder_is_graded_and_an_answer_shown_at_a_click() {
    for size in SIZES {
        let mut screen = Screen::new(with_answers(Rig::new()), size);
        screen.click(&["Class", "Mark a folder…"]);
        screen.rig.choose("class");
        screen.settle();
        screen.place_of("3 answers: 1 right, 1 wrong, 1 unreadable");
        screen.click(&["=bo.txt"]);
        assert_eq!(
            screen.rig.tab().checking().graded().unwrap().wrong_cells(),
            4.into()
        );
        screen.click(&["Save CSV…"]);
        assert_eq!(screen.rig.asked, Some(Purpose::Export(Export::Grades)));
    }
}

#[test]
fn the_projector_has_the_speed_zoom_clear_and_undo_and_fits_what_it_explains() {
    for size in SIZES {
        let mut screen = Screen::new(Rig::with(GLIDER), size);
        screen.click(&["Class", "Projector"]);
        for name in [
            "Set the speed",
            "Zoom in",
            "Zoom out",
            "Clear",
            "Undo",
            "Play",
        ] {
            screen.place_of(name);
        }
        screen.rig.send(CameraMove::ZoomTo(-3.0));
        screen.click(&["Explain"]);
        assert!(screen.rig.tab().view().camera().scale() > 20.0);
    }
    let mut rig = Rig::new();
    rig.send(Event::RoomForScale(2.7));
    rig.keys("F11");
    assert!(rig.app.layout().interface_scale(rig.app.settings()) > 1.5);
}

#[test]
fn a_tooltip_says_what_its_control_does_and_covers_no_counter() {
    for size in SIZES {
        let mut screen = Screen::new(Rig::with(GLIDER), size);
        let top = screen.place_of("Set the speed").top();
        for (name, command) in [
            ("Step", Command::from(RunCommand::Step)),
            ("Fit", Command::from(ViewCommand::Fit)),
            ("generation 0", Command::from(Form::GoToGeneration)),
        ] {
            screen.point_at(screen.place_of(name).center());
            for _ in 0..4 {
                screen.settle();
            }
            let does = command.entry().unwrap().does.unwrap();
            let tip = screen
                .text()
                .split(" | ")
                .find(|text| text.starts_with(does))
                .map(str::to_owned);
            assert!(screen.place_of(&tip.unwrap()).bottom() < top, "{name}");
        }
    }
}

#[test]
fn every_menu_and_dialog_fits_and_has_its_buttons_on_the_right() {
    for size in SIZES {
        for menu in MENUS {
            let mut screen = Screen::new(Rig::with(GLIDER), size);
            screen.click(&[menu.title]);
            for item in menu.items {
                if let MenuItem::Do(command) = item {
                    screen.place_of(command.label());
                }
            }
        }
        for entry in
            entries().filter(|entry| matches!(entry.command, Command::Tab(TabCommand::Show(_))))
        {
            let mut screen = Screen::new(Rig::with(GLIDER), size);
            screen.rig.send(entry.command);
            screen.settle();
            let name = if screen.find("Close").is_some() {
                "Close"
            } else {
                "Cancel"
            };
            assert!(
                screen.place_of(name).left() > size.x / 2.0,
                "{}",
                entry.label
            );
            screen.click(&[name]);
            assert!(screen.rig.dialog().is_none(), "{}", entry.label);
        }
    }
}

#[test]
fn how_a_file_was_read_shows_only_where_something_was_guessed() {
    for (name, text, is_guessed) in [
        ("a.rle", "x = 3, y = 1\n3o!", false),
        ("b.txt", "0 0\n0 1\n0 2\n", true),
    ] {
        let mut rig = Rig::new();
        rig.open(name, text);
        let mut screen = Screen::new(rig, USUAL);
        screen.point_at(USUAL.to_pos2() / 2.0);
        screen.settle();
        assert_eq!(screen.text().contains("Read as"), is_guessed);
        assert_eq!(screen.text().contains(" alive    column "), is_guessed);
    }
}

#[test]
fn every_side_panel_is_drawn_under_every_kind_of_rule() {
    for rule in [
        "B3-n/S23",
        "LifeHistory",
        "WireWorld",
        "B2/S34H",
        "345/2/4",
        "R2,C0,S6-9,B7-8,NM",
    ] {
        let mut screen = Screen::new(Rig::with(GLIDER), SMALLEST_SIZE);
        screen.rig.set_rule(rule);
        for (keys, word) in [
            ("Ctrl+2", "Size"),
            ("Ctrl+3", "Random rule"),
            ("Ctrl+4", "Text"),
            ("Ctrl+5", "Finds"),
        ] {
            screen.rig.keys(keys);
            screen.settle();
            screen.place_of(word);
        }
    }
}

#[test]
fn in_a_small_window_the_library_makes_way_for_explain() {
    let mut screen = Screen::new(Rig::with(GLIDER), SMALLEST_SIZE);
    screen.click(&["Explain"]);
    assert!(screen.find("Library").is_none());
    screen.click(&["Explain"]);
    screen.place_of("Library");
}
