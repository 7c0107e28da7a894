//! `petri script`, and through it Golly's calls.

use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

use super::{error, output, petri};

const PREFACE: &str = "local g = golly() \
    local function list(array) print(table.concat(array, ',')) end \
    local function cells() list(g.getcells(g.getrect())) end \
    local function why(...) print((select(2, pcall(...)))) end \
    local glider = g.parse('bo$2bo$3o!') ";

fn in_home(folder: &Path, script: &Path) -> Command {
    let mut command = petri("script");
    command.arg(script).env("HOME", folder);
    command.env_remove("XDG_DATA_HOME");
    command
}

fn script(folder: &TempDir, source: &str) -> Command {
    let path = folder.path().join("a.lua");
    std::fs::write(&path, format!("{PREFACE}{source}")).unwrap();
    in_home(folder.path(), &path)
}

/// Each script prints those lines, which bars separate.
fn check(cases: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    for (source, expected) in cases {
        let printed = output(&mut script(&folder, source));
        let lines: Vec<&str> = printed.lines().collect();
        assert_eq!(lines.join("|").replace('\t', " "), *expected, "{source}");
    }
}

#[test]
fn arrays_keep_gollys_forms() {
    check(&[
        ("list(g.parse('2o$o!', 1, 2, 0, -1, 1, 0))", "1,2,1,3,0,2"),
        ("list(g.parse('A.pB!'))", "0,0,1,2,0,26,0"),
        ("list(g.parse('.*\\n*'))", "1,0,0,1"),
        ("list(g.join({4, 4}, {0})) list(g.join({}, {0}))", "4,4,1|"),
        ("list(g.transform({1, 2}, '3', 4.0, -1))", "2,6"),
        ("list(g.parse('2z2x!'))", "0,0,1,1,0,1,0"),
        (
            "g.putcells(glider) print(g.hash(g.getrect()))",
            "-1009722861",
        ),
        ("list(g.evolve(glider, 4))", "2,1,3,2,1,3,2,3,3,3"),
        (
            "g.setrule('/2/3') list(g.evolve({0, 0}, 1)) g.putcells{0, 0, 2} cells()",
            "0,0,2|0,0,2",
        ),
    ]);
}

#[test]
fn cells_set_one_by_one_agree_with_a_table_through_every_flush() {
    let source = "math.randomseed(1) g.setrule('WireWorld') local known, live = {}, 0
        for count = 1, 30000 do
            local reach = count % 2 == 0 and 20 or 3000
            local x, y = math.random(-reach, reach), math.random(-reach, reach)
            local key, state = x .. ' ' .. y, math.random(0, 3)
            local old = known[key] or 0
            assert(g.getcell(x, y) == old)
            g.setcell(x, y, state)
            known[key], live = state, live + math.min(state, 1) - math.min(old, 1)
            if count % 11000 == 0 then assert(g.getpop() == tostring(live)) end
        end
        local all = g.getcells(g.getrect())
        for at = 1, #all - 2, 3 do assert(known[all[at] .. ' ' .. all[at + 1]] == all[at + 2]) end
        print(#all // 3 == live)";
    check(&[(source, "true")]);
}

#[test]
fn selections_and_the_clipboard_are_edited() {
    let modes =
        "for _, mode in ipairs{'or', 'copy', 'xor', 'and'} do g.new('') g.putcells{0, 0, 1, 0}";
    check(&[
        (
            "g.putcells(g.parse('3o$o!')) g.select{0, 0, 4, 3} g.rotate(1) cells() list(g.getselrect())",
            "0,1,0,2,0,3,1,3|0,0,3,4",
        ),
        (
            "g.putcells{0, 0, 9, 0} g.select{0, 0, 3, 1} g.flip(0) cells() g.clear(1) cells()",
            "2,0,9,0|2,0",
        ),
        (
            "g.putcells(glider) g.select{-1, -1, 5, 5} g.cut() print(g.empty(), g.getclipstr())",
            "true x = 5, y = 5, rule = B3/S23|$2bo$3bo$b3o!|",
        ),
        (
            &format!("g.setclipstr('x = 3, y = 1\\nb2o!') {modes} g.paste(0, 0, mode) cells() end"),
            "0,0,1,0,2,0|1,0,2,0|0,0,2,0|1,0",
        ),
        (
            &format!("{modes} g.putcells({{1, 0, 2, 0}}, 0, 0, 1, 0, 0, 1, mode) cells() end"),
            "0,0,1,0,2,0|0,0,1,0,2,0|0,0,2,0|0,0,1,0",
        ),
        (
            "g.putcells(g.parse('3o5b3o!')) g.select{0, -1, 3, 3} g.advance(0, 1) cells()",
            "1,-1,1,0,8,0,9,0,10,0,1,1",
        ),
    ]);
}

#[test]
fn time_rules_and_layers_follow_golly() {
    check(&[
        (
            "g.run(5) g.putcells(glider) g.setbase(2) g.setstep(70) g.step() print(g.getgen(','))",
            "1,180,591,620,717,411,303,424",
        ),
        (
            "g.putcells(glider) g.run(4) g.setrule('B2/S') g.run(1) g.reset() print(g.getrule()) cells()",
            "B3/S23|1,0,2,1,0,2,1,2,2,2",
        ),
        (
            "g.setrule('345/2/4') g.putcells(g.parse('C9.C!')) g.setrule('/2/3:T5,5') cells()",
            "0,0,2",
        ),
        (
            "g.clone() g.setcell(1, 1, 1) g.duplicate() g.setcell(2, 2, 1) g.setlayer(0) cells()",
            "1,1",
        ),
        (
            "g.setpos('1,234', '-5') g.setmag(-3) print(g.getmag(), g.getpos())",
            "-3 1234 -5",
        ),
    ]);
}

#[test]
fn errors_are_strings_that_name_the_line_and_the_cause() {
    check(&[
        (
            "why(g.overlay, 'x')",
            "a.lua:1: g.overlay: Petri has no overlay",
        ),
        ("why(g.cut)", "a.lua:1: g.cut: there is no selection"),
        (
            "why(g.getcell, 0, 0.5)",
            "a.lua:1: bad argument #2 (whole number expected)",
        ),
        (
            "g.setrule('B3/S23:T8,6') why(g.setcell, 4, 0, 1)",
            "a.lua:1: g.setcell: the cell 4, 0 is outside the board",
        ),
        (
            "why(g.transform, {2, 0}, 0, 0, math.maxinteger)",
            "a.lua:1: g.transform: that is more than 2^63 cells from the origin",
        ),
        (
            "pcall(g.exit) print((pcall(g.getpop))) g.continue('') print(g.getpop())",
            "false|0",
        ),
        (
            "print(debug.getinfo(1).currentline, debug.traceback('a'):sub(1, 1))",
            "1 a",
        ),
    ]);
}

#[test]
fn files_are_in_the_scripts_own_folder() {
    check(&[
        (
            "io.open('b.lua', 'w'):write('print(7) return 8'):close()
            print((require 'b'), dofile('b.lua')) g.open('b.lua') assert(os.remove('b.lua'))",
            "7|7|8 8|7",
        ),
        (
            "g.putcells(glider, -5, 9) g.run(4) g.save('b', 'mc.gz') g.new('') g.open('b')
            print(g.getgen(), g.getname()) list(g.getrect()) list(g.load('b'))",
            "4 b|-4,10,3,3|1,0,2,1,0,2,1,2,2,2",
        ),
    ]);
}

#[test]
fn the_result_is_saved_unless_the_script_fails() {
    let folder = tempfile::tempdir().unwrap();
    let source = "g.setcell(g.getstring('x'), g.getstring('y', 7), 1) g.exit('Done.\\27[2J')";
    script(&folder, source)
        .args(["--answer", "-3", "-o", "-"])
        .assert()
        .success()
        .stdout("#CXRLE Pos=-3,7\nx = 1, y = 1, rule = B3/S23\no!\n")
        .stderr("Done. [2J\n");
    let failed = error(script(&folder, "\nerror('mine')").args(["-o", "-"]), 1);
    assert!(failed.starts_with("a.lua:2: mine\n"), "{failed}");
    let failed = error(&mut script(&folder, "\nio.lines('none')"), 1);
    assert!(failed.starts_with("a.lua:2: "), "{failed}");
    assert_eq!(
        error(&mut script(&folder, "pcall(os.exit, 3) print(1)"), 3),
        ""
    );
    let refused = error(petri("run").arg(folder.path().join("a.lua")), 1);
    assert!(refused.contains("`petri script` runs it"), "{refused}");
}

#[test]
fn petris_own_table_analyses() {
    check(&[
        (
            "local it = petri.identify(glider) print(it.name, it.period + 0, it.heat, it.proven)",
            "glider 4 4 true",
        ),
        (
            "print(petri.apgcode(petri.read('xq4_6frc')), petri.apgcode{0, 0})",
            "xq4_6frc nil",
        ),
        (
            "g.putcells(g.parse('b2o$2o$bo!')) print(petri.census().settled_at)",
            "1103",
        ),
        (
            "list(g.evolve(petri.rewind(glider, 9), 9))",
            "1,0,2,1,0,2,1,2,2,2",
        ),
    ]);
}

#[test]
fn soups_are_those_of_the_subcommand() {
    let folder = tempfile::tempdir().unwrap();
    let mut made = script(&folder, "g.putcells(petri.soup('k_1', 'D4_+2'))");
    let cells = |rle: String| petri::Seed::read(rle.as_bytes()).unwrap().seed.snapshot;
    let expected = cells(output(&mut petri("soup k_1 --symmetry D4_+2")));
    assert_eq!(cells(output(made.args(["-o", "-"]))), expected);
}

#[test]
fn the_examples_run() {
    let folder = tempfile::tempdir().unwrap();
    let example = |name: &str| in_home(folder.path(), &Path::new("assets/scripts").join(name));
    let census = output(example("soup-census.lua").args(["--answer", "3"]));
    assert!(
        census.contains("xs4_33") && census.contains("blinker"),
        "{census}"
    );

    let saved = folder.path().join("collisions.rle");
    let made = output(example("collisions.lua").arg("-o").arg(&saved));
    let left = output(petri("census").arg(&saved));
    assert!(made.lines().count() > 3, "{made}");
    for code in made.lines().filter_map(|line| line.split(' ').next()) {
        assert!(left.contains(code), "{code} in {left}");
    }
}
