//! These tests run Python scripts in the window. They need Python 3, so they are ignored unless
//! asked for.

use std::fs::File;

use super::scripts::{ScriptThread, console, start_job};
use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::script::Ending;

fn start(rig: &mut Rig, source: &str) -> ScriptThread {
    let path = rig.path("test.py");
    std::fs::write(&path, format!("import os, sys, time, golly as g\n{source}")).unwrap();
    start_job(rig, ScriptEvent::Run(path))
}

#[test]
#[ignore = "needs Python 3"]
fn a_python_run_is_one_undo_and_prints_to_the_console() {
    let mut rig = Rig::with(GLIDER);
    let before = rig.picture();
    let source = "g.run(4); g.update(); g.setcell(9, 9, 1); print('é' * 30000)";
    assert_eq!(start(&mut rig, source).end(&mut rig), Ending::Finished(0));
    assert_eq!(rig.population(), 6);
    assert_eq!(console(&rig).concat(), "é".repeat(30000));
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), before);
}

#[test]
#[ignore = "needs Python 3"]
fn the_tabs_stay_whole_if_python_fails_or_dies() {
    for (end, cause) in [
        ("1 // 0", "test.py:3: ZeroDivisionError"),
        ("os.abort()", "Python ended in the middle"),
    ] {
        let mut rig = Rig::with(GLIDER);
        let before = rig.picture();
        let source = format!("g.new('other'); g.update()\n{end}");
        let ending = start(&mut rig, &source).end(&mut rig);
        assert!(matches!(ending, Ending::Failed(_)));
        assert!(rig.app.scripts().status().starts_with(cause));
        assert_eq!(rig.picture(), before);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python 3"]
fn esc_stops_any_python_loop_and_leaves_no_process() {
    for endless in [
        "while True: pass",
        "while True: g.getcell(0, 0)",
        "while True: g.getevent()",
        "g.check(False); time.sleep(120)",
        "sum(range(10**13))",
        "while True:\n try:\n  while True: g.run(1)\n except: pass",
        "import subprocess; subprocess.run(['sleep', '120'], pass_fds=[held.fileno()])",
        "os.fork(); time.sleep(120)",
    ] {
        let mut rig = Rig::new();
        let lock = "import fcntl; held = open('lock', 'w'); fcntl.flock(held, fcntl.LOCK_EX)";
        let block = "g.putcells(g.parse('2o$2o!')); g.show('looping')";
        let running = start(&mut rig, &format!("{lock}; {block}\n{endless}"));
        running.until_shown(&mut rig, "looping");
        rig.keys("Esc");
        assert_eq!(running.end(&mut rig), Ending::Stopped, "{endless}");
        assert_eq!(rig.population(), 4, "{endless}");
        // The lock is free only when every process that had the file has ended.
        File::open(rig.path("lock")).unwrap().lock().unwrap();
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python 3"]
fn a_stopped_python_script_may_tidy_up() {
    let mut rig = Rig::new();
    let source = "try:\n g.show('asleep'); time.sleep(120)\nfinally:\n g.setcell(0, 0, 1)";
    let running = start(&mut rig, source);
    running.until_shown(&mut rig, "asleep");
    rig.keys("Esc");
    assert_eq!(running.end(&mut rig), Ending::Stopped);
    assert_eq!(rig.population(), 1);
}

#[test]
#[ignore = "needs Python 3"]
fn getkey_gives_typed_characters() {
    let mut rig = Rig::new();
    let source = "keys = ''\nwhile len(keys) < 3: keys += g.getkey()\ng.show(repr(keys))";
    let running = start(&mut rig, source);
    running.until(&mut rig, |rig| rig.app.scripts().is_listening());
    for input in [
        "key a shift",
        "kup a",
        "click 0 0 left none",
        "key space none",
        "key 1 none",
    ] {
        rig.send(ScriptEvent::Input(input.to_owned()));
    }
    running.end(&mut rig);
    assert_eq!(rig.app.scripts().status(), "'A 1'");
}

#[test]
fn the_setting_names_the_interpreter() {
    let mut rig = Rig::new();
    rig.send(ScriptEvent::SetPython(Some("no-such-python".into())));
    start(&mut rig, "").end(&mut rig);
    assert!(
        rig.app
            .scripts()
            .status()
            .starts_with("no-such-python cannot run")
    );
}
