//! These tests cover the command table, the menus, the command finder and the user's own keys.

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::storage::settings::{KeyPreset, Settings};

const STEP: Command = Command::Tab(TabCommand::Run(RunCommand::Step));

#[test]
fn no_key_does_two_things_and_no_name_means_two() {
    let rig = Rig::new();
    for entry in entries() {
        assert_eq!(Command::with_id(entry.id), Some(entry.command));
        for key in entry.keys {
            assert_eq!(rig.app.keymap().command(*key), Some(entry.command), "{key}");
            assert_eq!(Shortcut::from_stored(&key.stored()), Some(*key));
        }
    }
}

#[test]
fn every_menu_has_at_most_twelve_entries_and_each_has_a_label() {
    for menu in MENUS {
        assert!(menu.rows() <= 12, "{}", menu.title);
        for item in menu.items {
            let commands = match item {
                MenuItem::Do(command) => std::slice::from_ref(command),
                MenuItem::Submenu(_, commands) => commands,
                _ => &[],
            };
            assert!(commands.len() <= 12, "{}", menu.title);
            assert!(
                commands.iter().all(|command| command.entry().is_some()),
                "{}",
                menu.title
            );
        }
    }
}

#[test]
fn every_command_is_found_first_by_its_name() {
    for entry in entries() {
        assert_eq!(
            find_commands(entry.command.name(), &[])[0].command,
            entry.command
        );
    }
    for (words, name) in [
        ("gif", "Animated GIF"),
        (" ROT anti", "Rotate anticlockwise"),
        ("reset", "Back to the start"),
        ("wrap", "Rule and board"),
        ("grade", "Mark a folder"),
        ("color", "Fading trails"),
        ("about", "Help and keys"),
        ("tool line", "Line"),
    ] {
        assert_eq!(find_commands(words, &[])[0].command.name(), name);
    }
    assert!(find_commands("xyzzy", &[]).is_empty());
}

#[test]
fn a_key_that_is_given_leaves_its_holder_and_lasts_until_a_reset() {
    let mut rig = Rig::new();
    rig.send(Event::Keys(KeyChange::Bind(Shortcut::Typed('g'), STEP)));
    rig.send(Event::Keys(KeyChange::Unbind(Shortcut::Typed('.'))));
    rig.send(Event::Keys(KeyChange::Bind(Shortcut::Key("Esc"), STEP)));
    let mut rig = Rig::launched_with(rig.app.settings().clone(), Vec::new(), Vec::new());
    let keymap = rig.app.keymap();
    assert_eq!(
        keymap.keys(STEP).collect::<Vec<_>>(),
        [Shortcut::Typed('g')]
    );
    assert_eq!(
        keymap.mention(Command::Set(Preference::GridLines)),
        "“Grid lines”"
    );
    rig.send(Event::Keys(KeyChange::Reset));
    assert_eq!(rig.app.keymap().mention(STEP), ".");
}

#[test]
fn gollys_keys_work_and_leave_no_command_without_one() {
    let mut rig = Rig::with(GLIDER);
    rig.send(Event::Keys(KeyChange::UsePreset(KeyPreset::Golly)));
    rig.keys("Space Space Space Space");
    assert_eq!(rig.picture(), format!("gen 4 at 1,1: {GLIDER}"));
    rig.keys("Ctrl+R A Delete Z");
    assert_eq!(rig.picture(), format!("gen 0 at 0,0: {GLIDER}"));
    for entry in entries().filter(|entry| !entry.keys.is_empty()) {
        assert!(
            rig.app.keymap().key(entry.command).is_some(),
            "{}",
            entry.label
        );
    }
}

#[test]
fn stored_keys_open_and_unknown_ones_are_passed_over() {
    let stored = include_str!("../../../tests/stored/settings-1-keys.json");
    let settings = Settings::parse(stored.as_bytes()).unwrap();
    let rig = Rig::launched_with(settings, Vec::new(), Vec::new());
    let name = |key| rig.app.keymap().command(key).map(Command::name);
    assert_eq!(name(Shortcut::Typed(' ')), Some("Next generation"));
    assert_eq!(name(Shortcut::ShiftKey("F9")), Some("Go to generation"));
    assert_eq!(name(Shortcut::Ctrl('+')), Some("Zoom in"));
    assert_eq!(name(Shortcut::Typed('g')), None);
    assert_eq!(name(Shortcut::Typed('x')), Some("Flip left to right"));
}

#[test]
fn every_command_of_version_1_keeps_the_users_key() {
    let stored = include_str!("../../../tests/stored/settings-1-every-command.json");
    let old: serde_json::Value = serde_json::from_str(stored).unwrap();
    let rig = Rig::launched_with(
        Settings::parse(stored.as_bytes()).unwrap(),
        Vec::new(),
        Vec::new(),
    );
    let mut found = Vec::new();
    for (key, label) in old["keys"]["own"].as_object().unwrap() {
        let command = rig
            .app
            .keymap()
            .command(Shortcut::from_stored(key).unwrap());
        let command = command.unwrap_or_else(|| panic!("{label} has lost its key"));
        assert!(found.iter().all(|(_, other)| *other != command), "{label}");
        found.push((label.as_str().unwrap(), command));
    }
    assert_eq!(found.len(), 132);
    for (label, command) in found {
        let namesake = entries().find(|entry| entry.command.name() == label);
        assert!(
            namesake.is_none_or(|entry| entry.command == command),
            "{label}"
        );
        assert_eq!(
            label == "Save the seed",
            command == Command::from(FileCommand::Save)
        );
    }
}

#[test]
fn version_2_stores_keys_under_stable_names() {
    let stored = Settings::parse(include_bytes!("../../../tests/stored/settings-2.json")).unwrap();
    let mut rig = Rig::new();
    let clear = Command::from(EditCommand::Clear);
    rig.send(Event::Keys(KeyChange::Bind(Shortcut::Key("F9"), clear)));
    rig.send(Event::Keys(KeyChange::Unbind(Shortcut::Typed('g'))));
    assert_eq!(rig.app.settings().keys, stored.keys);
    let rig = Rig::launched_with(stored, Vec::new(), Vec::new());
    assert_eq!(rig.app.keymap().command(Shortcut::Key("F9")), Some(clear));
}

#[test]
fn the_interface_grows_only_as_far_as_the_window_can_hold_it() {
    let mut rig = Rig::new();
    let scale = |rig: &Rig| rig.app.layout().interface_scale(rig.app.settings());
    rig.send(Event::RoomForScale(1.3));
    for _ in 0..5 {
        rig.send(Command::Set(Preference::LargerInterface));
    }
    assert_eq!(scale(&rig), 1.3);
    assert!(rig.notices().contains("larger window"));
    rig.send(Event::RoomForScale(1.1));
    assert_eq!(scale(&rig), 1.1);
    rig.send(Command::Set(Preference::SmallerInterface));
    assert_eq!(scale(&rig), 1.0);
}
