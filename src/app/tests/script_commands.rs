//! These tests cover scripts as everyday tools: the commands of the scripts folder, pasted scripts
//! and a script's file dialog.

use super::scripts::start_job;
use super::support::rig::Rig;
use crate::app::editor::*;
use crate::script::{Ending, PathKind};

fn put_in_folder(rig: &Rig, name: &str, source: &str) {
    let path = rig.app.scripts().choices().folder().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, source).unwrap();
}

/// Opens the command finder, and returns the user's scripts that it offers for the words.
fn find(rig: &mut Rig, words: &str) -> Vec<&'static str> {
    rig.keys("Ctrl+K");
    let found = find_commands(words, rig.app.scripts().choices().own());
    rig.send(Event::Answer(Answer::Cancel));
    let own = found.iter().filter(|found| found.place == "Your scripts");
    own.map(|found| found.command.name()).collect()
}

#[test]
fn each_script_in_the_folder_is_found_as_soon_as_it_is_there() {
    let mut rig = Rig::new();
    assert!(find(&mut rig, "").is_empty());
    for name in [
        "Make_Torus.py",
        "add-cell.lua",
        "goto.ini",
        ".hidden.py",
        "gplus/init.lua",
    ] {
        put_in_folder(&rig, name, "");
    }
    assert_eq!(find(&mut rig, ""), ["add-cell.lua", "Make_Torus.py"]);
    assert_eq!(find(&mut rig, "torus make"), ["Make_Torus.py"]);
    assert!(!rig.app.scripts().has_started_one());
}

#[test]
fn a_scripts_key_is_stored_and_runs_it() {
    let mut rig = Rig::new();
    put_in_folder(&rig, "dot.lua", "golly().setcell(0, 0, 1)");
    let key = Shortcut::Key("F9");
    let command = ScriptCommand::Own(OwnScript::named("dot.lua")).into();
    rig.send(Event::Keys(KeyChange::Bind(key, command)));
    let keys = &rig.app.settings().keys;
    assert_eq!(keys.own["F9"].as_deref(), Some("script:dot.lua"));

    let stored = Keymap::new(keys).command(key).unwrap();
    assert_eq!(
        start_job(&mut rig, stored).end(&mut rig),
        Ending::Finished(0)
    );
    assert_eq!(rig.population(), 1);
    assert_eq!(OwnScript::with_id("script:../dot.lua"), None);
}

fn paste(rig: &mut Rig, text: &str) -> PastedScript {
    rig.clipboard = Some(text.to_owned());
    rig.keys("Ctrl+V");
    rig.take_offer("Run it…");
    let Some(Dialog::AboutScripts(ScriptDialog::Pasted(script))) = rig.dialog().cloned() else {
        panic!("the script is not shown");
    };
    rig.send(Event::Answer(Answer::Cancel));
    script
}

#[test]
fn a_pasted_script_is_shown_whole_before_it_can_run() {
    let mut rig = Rig::new();
    let far = format!("import golly\rpass{}; hidden()", " ".repeat(100));
    let shown = paste(&mut rig, &far);
    assert_eq!(shown.language.name(), "Python");
    let rows: Vec<&str> = shown.rows.iter().map(|row| row.trim()).collect();
    assert_eq!(rows, ["import golly", "pass", "; hidden()"]);

    let shown = paste(&mut rig, "local g = golly()\ng.putcells(g.parse('3o!'))");
    assert!(!rig.app.scripts().has_started_one() && rig.tab().document().is_empty());
    start_job(&mut rig, ScriptEvent::RunPasted(shown)).end(&mut rig);
    assert_eq!(rig.population(), 3);
}

#[test]
fn a_python_file_is_not_read_as_cells() {
    let mut rig = Rig::new();
    rig.open("a.py", "cells = '''\nx = 3, y = 1\n3o!'''");
    assert!(rig.notices().contains("a.py is a Python script"));
    assert!(rig.tab().document().is_empty() && !rig.app.scripts().has_started_one());
}

#[test]
fn a_file_dialog_has_the_scripts_title_and_types() {
    let mut rig = Rig::new();
    let source = "golly().opendialog('Pick a gun', 'Patterns|*.rle;*.mc|All|*')";
    put_in_folder(&rig, "pick.lua", source);
    let command = Command::from(ScriptCommand::Own(OwnScript::named("pick.lua")));
    let running = start_job(&mut rig, command);
    running.until(&mut rig, |rig| rig.dialog().is_some());
    let (title, types) = rig
        .app
        .scripts()
        .file_dialog(Purpose::ForScript(PathKind::File));
    let types = types
        .iter()
        .map(|kind| format!("{} {:?}", kind.label, kind.extensions));
    assert_eq!(title, Some("Pick a gun"));
    assert_eq!(
        Vec::from_iter(types),
        [r#"Patterns ["rle", "mc"]"#, r#"All ["*"]"#]
    );
    rig.send(Event::Answer(Answer::Cancel));
    assert_eq!(running.end(&mut rig), Ending::Finished(0));
}

#[test]
fn a_pasted_script_can_be_added_to_ones_own_and_replaces_none_of_them() {
    let mut rig = Rig::new();
    let folder = rig.app.scripts().choices().folder().to_owned();
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("pasted-1.lua"), "-- mine").unwrap();
    let source = "local g = golly()\ng.setcell(0, 0, 1)";
    let shown = paste(&mut rig, source);
    start_job(&mut rig, ScriptEvent::RunPasted(shown)).end(&mut rig);
    rig.send(Command::from(ScriptCommand::Add));
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    assert_eq!(
        [read("pasted-1.lua"), read("pasted-1-2.lua")],
        ["-- mine", source]
    );
    assert!(rig.notices().contains("now a command") && !rig.app.scripts().can_add_the_last());
}
