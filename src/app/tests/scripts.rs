//! These tests run scripts in the window. Their jobs have real threads, because a script talks to
//! the editor while it runs.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use petri::Control;

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::{self, *};
use crate::document::Facts;
use crate::script::{Ending, Reply};

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct ScriptThread {
    inbox: Sender<ToScript>,
    events: Receiver<Event>,
}

pub fn start_job(rig: &mut Rig, event: impl Into<Event>) -> ScriptThread {
    rig.serves_at_once = false;
    rig.send(event);
    let is_script = |(_, job, _): &(_, Job, _)| job.kind() == JobKind::SCRIPT;
    let at = rig.jobs.iter().position(is_script).unwrap();
    let (id, job, options) = rig.jobs.remove(at).unwrap();
    rig.serves_at_once = true;
    let clipboard = rig.clipboard.clone();
    let ((inbox, its_inbox), (sender, events)) = (channel(), channel());
    std::thread::spawn(move || {
        let link = Link {
            control: &Control::new(),
            send: &|update| sender.send(Event::Progress(id, Box::new(update))).unwrap(),
            inbox: &its_inbox,
            options,
            clipboard: &|| clipboard.clone(),
        };
        let outcome = jobs::run(job, &link);
        sender.send(Event::Finished(id, Box::new(outcome))).unwrap();
    });
    ScriptThread { inbox, events }
}

/// Writes a script, and returns the event that runs it.
fn script(rig: &Rig, source: &str) -> ScriptEvent {
    let path = rig.path("test.lua");
    std::fs::write(&path, format!("local g = golly() {source}")).unwrap();
    ScriptEvent::Run(path)
}

fn start(rig: &mut Rig, source: &str) -> ScriptThread {
    start_job(rig, script(rig, source))
}

impl ScriptThread {
    pub fn until(&self, rig: &mut Rig, is_done: impl Fn(&Rig) -> bool) {
        while !is_done(rig) {
            for message in rig.told.drain(..) {
                // The job may have just ended.
                let _ = self.inbox.send(message);
            }
            rig.send(self.events.recv_timeout(PATIENCE).unwrap());
        }
    }

    pub fn until_shown(&self, rig: &mut Rig, status: &str) {
        self.until(rig, |rig| rig.app.scripts().status() == status);
    }

    pub fn end(self, rig: &mut Rig) -> Ending {
        self.until(rig, |rig| !rig.app.scripts().is_running());
        rig.app.scripts().ending().unwrap().clone()
    }
}

fn run(rig: &mut Rig, source: &str) -> Ending {
    start(rig, source).end(rig)
}

pub fn console(rig: &Rig) -> Vec<&str> {
    let lines = rig.app.scripts().console().lines();
    lines.iter().map(|line| &*line.text).collect()
}

#[test]
fn a_whole_run_is_one_undo_and_its_timeline_holds() {
    let mut rig = Rig::with(GLIDER);
    let before = rig.picture();
    let source = "g.run(4) g.update() g.setcell(9, 9, 1) g.setcell(0, 1, 1) g.run(0) g.update()";
    assert_eq!(run(&mut rig, source), Ending::Finished(0));
    let after = rig.picture();
    assert_eq!((rig.population(), rig.now().generation()), (7, &4.into()));
    rig.keys(",");
    assert_eq!(rig.population(), 5);
    rig.keys(".");
    assert_eq!(rig.picture(), after);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.picture(), before);
    rig.keys("Ctrl+Y");
    assert_eq!(rig.picture(), after);
}

#[test]
fn a_script_that_fails_leaves_the_tabs_as_they_were_until_asked() {
    let mut rig = Rig::with(GLIDER);
    let before = rig.picture();
    let source = "g.new('a') g.setcell(0, 0, 1) g.addlayer() g.update()\ng.setcell(0, 0, 7)";
    assert!(matches!(run(&mut rig, source), Ending::Failed(_)));
    assert_eq!(
        rig.app.scripts().status(),
        "test.lua:2: g.setcell: the rule has no state 7"
    );
    assert_eq!((rig.row(), rig.picture()), ("[Untitled*]".into(), before));
    rig.send(Command::from(ScriptCommand::KeepChanges));
    assert_eq!(rig.row(), "a* Untitled before test.lua* [Untitled]");
}

#[test]
fn too_much_memory_fails_the_script_and_not_the_window() {
    for greed in [
        "local t = {} while true do t[#t + 1] = {} end",
        "for x = 1, 1e9 do g.setcell(x * 64, 0, 1) end",
        "g.parse('9999999999o!')",
    ] {
        let mut rig = Rig::with(GLIDER);
        rig.send(Event::SetMemory(Some(16)));
        let ending = run(&mut rig, &format!("g.new('') g.update() {greed}"));
        assert!(
            matches!(&ending, Ending::Failed(cause) if cause.contains("more memory")),
            "{ending:?}"
        );
        assert_eq!(rig.population(), 5);
    }
}

#[test]
fn esc_stops_any_loop_and_keeps_what_was_done() {
    let spin = "local function spin() while true do end end";
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
        "g.check(false) while true do g.continue('') print('on') end",
        "g.sleep(1e9)",
        "xpcall(spin, spin)",
        "while true do xpcall(error, spin) end",
        "while true do load(spin) end",
        "while true do setmetatable({}, {__gc = spin}) end",
        "kept = setmetatable({}, {__gc = spin})",
        "local late = {__gc = true} setmetatable({}, late) late.__gc = spin collectgarbage()",
        "getmetatable(io.stdout).__gc = spin spin()",
        "coroutine.wrap(function() local _ <close> = setmetatable({}, {__close = spin}) spin() end)()",
    ] {
        let mut rig = Rig::new();
        let source = format!("{spin} g.setcell(0, 0, 1) g.show('ready') {endless}");
        let running = start(&mut rig, &source);
        running.until_shown(&mut rig, "ready");
        rig.keys("Esc");
        assert_eq!(running.end(&mut rig), Ending::Stopped, "{endless}");
        // The cell was never published, so it comes back only if Lua's thread has truly ended.
        assert_eq!(rig.population(), 1, "{endless}");
    }
}

#[test]
fn finalizers_and_coroutines_work_as_in_plain_lua() {
    let mut rig = Rig::new();
    let source = "local class = {__gc = function(object) print(object[1]) end}
        last = setmetatable({'at the end'}, class)
        setmetatable(setmetatable({'once'}, class), class)
        setmetatable(setmetatable({'never'}, class), nil)
        collectgarbage() collectgarbage()
        print(getmetatable(last) == class)
        local twice = coroutine.wrap(function(a) error(coroutine.yield(2 * a), 0) end)
        print(twice(4)) print(select(2, pcall(twice, 'thrown')))";
    assert_eq!(run(&mut rig, source), Ending::Finished(0));
    assert_eq!(console(&rig), ["once", "true", "8", "thrown", "at the end"]);
}

fn is_in_recovery(rig: &Rig, drawing: &Facts) -> bool {
    rig.autosaves.values().any(|work| work.facts() == drawing)
}

#[test]
fn a_drawing_that_a_script_writes_over_is_in_recovery_after_quitting() {
    let all = "g.select(g.getrect())";
    for harm in [
        "g.new('')",
        "g.new('other') g.setcell(50, 50, 1)",
        "g.open('row.rle')",
        "g.clear(0)",
        "g.cut()",
        "g.setcell(9, 9, 0)",
        "g.flip(0)",
        "g.reset() g.setcell(9, 9, 0)",
        "g.run(9) g.setgen('0')",
        "g.run(4) g.select(g.getrect()) g.clear(0)",
        "g.setrule('B3/S23:P2,2')",
        "g.addlayer() g.setlayer(0) g.dellayer()",
        "g.clone() g.new('')",
    ] {
        for (steps, is_running) in [(0, false), (0, true), (2, false), (2, true)] {
            let mut rig = Rig::with(GLIDER);
            std::fs::write(rig.path("row.rle"), "x = 2, y = 1\n2o!").unwrap();
            (0..steps).for_each(|_| rig.keys("."));
            rig.drag(&[(9, 9)]);
            let drawing = rig.kept().unwrap().facts().clone();
            let source = format!("{all} {harm} g.note('ready')");
            let running = start(&mut rig, &source);
            running.until(&mut rig, |rig| rig.dialog().is_some());
            assert!(is_in_recovery(&rig, &drawing), "{harm}");
            if !is_running {
                rig.send(ScriptEvent::Reply(Reply::Yes(String::new())));
                assert_eq!(running.end(&mut rig), Ending::Finished(0));
            }
            rig.keys("Ctrl+Q");
            let is_held = is_in_recovery(&rig, &drawing);
            assert!(rig.has_quit && is_held, "{harm} after {steps}");
        }
    }
}

#[test]
fn a_copy_is_made_only_of_work_that_would_be_lost() {
    let mut rig = Rig::with(GLIDER);
    run(&mut rig, "g.setcell(9, 9, 1) g.run(4)");
    assert_eq!(rig.row(), "[Untitled*]");
    // The script's own result is replaced freely, until the user draws on it.
    let scatter = |at: u32| format!("g.new('') g.setcell({at}, 0, 1)");
    for at in [20, 30] {
        run(&mut rig, &scatter(at));
        assert_eq!(rig.row(), "[Untitled*] Untitled before test.lua*");
    }
    rig.drag(&[(1, 1)]);
    run(&mut rig, &scatter(40));
    assert_eq!(rig.app.tabs().len(), 3);
    // What a script has made from keys and clicks is the user's drawing too.
    for at in [50, 60] {
        run(&mut rig, &format!("g.getevent() {}", scatter(at)));
    }
    assert_eq!(rig.app.tabs().len(), 5);
}

#[test]
fn a_stopped_script_may_tidy_up() {
    let mut rig = Rig::new();
    let source = "local _, problem = pcall(function() g.show('ready') while true do end end)
        g.continue(problem) g.putcells(g.parse('3o!')) g.run(1)";
    let running = start(&mut rig, source);
    running.until_shown(&mut rig, "ready");
    rig.keys("Esc");
    running.end(&mut rig);
    assert_eq!(rig.picture(), "gen 1 at 1,-1: o o o");
    assert!(console(&rig).is_empty());
}

#[test]
fn the_view_follows_updates_while_editing_is_refused_and_recovery_keeps_the_users_work() {
    let mut rig = Rig::with(GLIDER);
    let source = "g.new('') g.setcell(500, 0, 1) g.fit() g.update() g.show('ready') g.sleep(1e9)";
    let running = start(&mut rig, source);
    running.until_shown(&mut rig, "ready");
    assert_eq!(rig.tab().view().camera().cell_at([0.0; 2]).x, 500.into());
    rig.drag(&[(501, 0)]);
    rig.keys("Ctrl+Z Ctrl+W Space");
    assert_eq!(rig.picture(), "gen 0 at 500,0: o");
    let kept = rig.kept().unwrap().facts().seed.pattern().population();
    assert_eq!(kept, 5.into());
    rig.keys("Esc");
    running.end(&mut rig);
    assert_eq!(rig.picture(), "gen 0 at 500,0: o");
}

#[test]
fn layers_are_tabs_and_deleting_one_loses_no_work() {
    let mut rig = Rig::with(GLIDER);
    rig.open("saved.rle", "x = 2, y = 1\n2o!");
    let source = "g.dellayer() g.addlayer() g.setname('b') g.addlayer() g.update() g.dellayer()
        g.addlayer() g.setname('c') g.movelayer(2, 1) g.setlayer(0) g.dellayer()";
    run(&mut rig, source);
    assert_eq!(rig.row(), "[c*] b* Untitled*");
    assert!(console(&rig)[0].contains("stays open"));
}

#[test]
fn a_new_pattern_is_parted_from_the_file_until_undone() {
    let mut rig = Rig::new();
    rig.open("mine.rle", "x = 2, y = 1\n2o!");
    run(&mut rig, "g.new('built') g.setcell(0, 0, 1)");
    assert_eq!(
        (rig.row(), rig.tab().origin().path()),
        ("[built*]".into(), None)
    );
    rig.keys("Ctrl+Z");
    assert_eq!(rig.row(), "[mine.rle]");
    rig.keys("Ctrl+Y");
    assert_eq!(rig.row(), "[built*]");
}

#[test]
fn questions_files_and_the_clipboard_reach_the_script() {
    let mut rig = Rig::with("o");
    rig.select((-1, 0), (1, 0));
    rig.keys("Ctrl+C");
    let source = "print(g.getstring('?'), g.opendialog():match('%w+%.%w+$'), (g.getclip()))
        g.setclipstr('mine') io.write('a', 1) print('b') g.note('?') print('not reached')";
    let running = start(&mut rig, source);
    running.until(&mut rig, |rig| rig.dialog().is_some());
    rig.send(ScriptEvent::Reply(Reply::Yes("typed".to_owned())));
    running.until(&mut rig, |rig| rig.asked.is_some());
    rig.choose("a.txt");
    running.until(&mut rig, |rig| rig.dialog().is_some());
    rig.send(Event::Answer(Answer::Cancel));
    assert_eq!(running.end(&mut rig), Ending::Stopped);
    assert_eq!(console(&rig), ["typed   a.txt   3", "a1b"]);
    assert_eq!(rig.clipboard.as_deref(), Some("mine"));
}

#[test]
fn gplus_is_found_beside_the_script_or_else_asked_for() {
    let mut rig = Rig::new();
    run(&mut rig, "require 'gplus.objects'");
    assert!(
        rig.app
            .scripts()
            .status()
            .contains("gplus.objects comes with Golly")
    );
    std::fs::create_dir(rig.path("gplus")).unwrap();
    std::fs::write(rig.path("gplus/init.lua"), "print('found')").unwrap();
    run(&mut rig, "require 'gplus'");
    assert_eq!(console(&rig), ["found"]);
}

#[test]
fn the_example_aims_a_glider_at_a_click() {
    let mut rig = Rig::new();
    let running = start_job(&mut rig, Command::from(ScriptCommand::Example(2)));
    running.until(&mut rig, |rig| rig.app.scripts().is_listening());
    for input in ["key r none", "click 40 -7 left none", "key return none"] {
        rig.send(ScriptEvent::Input(input.to_owned()));
    }
    assert_eq!(running.end(&mut rig), Ending::Finished(0));
    let clicked = petri::Point::new(40, -7);
    assert_eq!(rig.now().pattern().state(&clicked), 0);
    rig.send(TabEvent::GoToGeneration(60.into()));
    assert_eq!(rig.population(), 5);
    assert_eq!(rig.now().pattern().state(&clicked), 1);
}

#[test]
fn the_collisions_example_leaves_a_drawing_alone() {
    let mut rig = Rig::with("ooo");
    let running = start_job(&mut rig, Command::from(ScriptCommand::Example(1)));
    assert_eq!(running.end(&mut rig), Ending::Finished(0));
    assert_eq!(rig.app.tabs().len(), 2);
    let drawing = rig.app.tabs()[0].document().now().pattern();
    assert_eq!(drawing.population(), 3.into());
}

#[test]
fn opening_or_pasting_a_script_neither_runs_it_nor_reads_it_as_cells() {
    let source = "local g = golly()\nio.open('ran', 'w')\nlocal rle = [[\nx = 3, y = 1\n3o!]]";
    let mut rig = Rig::new();
    rig.open("a.lua", source);
    assert!(rig.notices().contains("a.lua is a Lua script"));
    rig.clipboard = Some(source.to_owned());
    rig.keys("Ctrl+V");
    assert!(rig.notices().contains("a Lua script"), "{}", rig.notices());
    assert!(rig.tab().document().is_empty() && !rig.path("ran").exists());
}

#[test]
fn an_error_is_told_once_with_its_traceback_below() {
    let mut rig = Rig::new();
    run(&mut rig, "local function f() error('no luck') end\nf()");
    assert_eq!(rig.app.scripts().status(), "test.lua:1: no luck");
    let lines = console(&rig).concat();
    assert!(
        lines.contains("test.lua:2") && !lines.contains("no luck"),
        "{lines}"
    );
}

#[test]
fn a_fitted_pattern_keeps_its_zoom_while_the_console_grows() {
    let mut rig = Rig::new();
    rig.open("tall.rle", "x = 0, y = 0\no99$o!");
    let scale = |rig: &Rig| rig.tab().view().camera().scale();
    let fitted = scale(&rig);
    rig.send(CameraMove::Crop([800.0, 300.0]));
    run(&mut rig, "error('undone')");
    assert_eq!(scale(&rig), fitted);
    rig.send(CameraMove::Resize([800.0, 300.0]));
    assert!(scale(&rig) < fitted);
}

#[test]
fn a_script_waits_for_a_tab_that_is_being_saved_to_close() {
    let mut rig = Rig::new();
    rig.open("row.rle", "x = 3, y = 1\n3o!");
    rig.drag(&[(0, 2)]);
    rig.serves_at_once = false;
    rig.send(Command::from(FileCommand::Close));
    rig.send(Event::Answer(Answer::Yes));
    rig.send(script(&rig, "g.setcell(9, 9, 1)"));
    assert!(!rig.app.scripts().is_running());

    let is_save = |(_, job, _): &(_, Job, _)| job.kind() == JobKind::SAVING;
    let saved = rig.reply_to(rig.jobs.iter().position(is_save).unwrap());
    start_job(&mut rig, saved).end(&mut rig);
    assert_eq!(rig.population(), 1);

    rig.send(Command::Window(WindowCommand::ReopenTab));
    assert_eq!(rig.population(), 4);
    rig.keys("Ctrl+Z");
    assert_eq!(rig.population(), 3);
}
