//! These tests cover `petri script`, and through it Golly's Lua calls.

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

/// Checks that each script prints the expected lines, which are given with bars between them.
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
        .stderr("note: \"y\" has no --answer, so it takes the default, \"7\"\nDone. [2J\n");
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
fn petris_own_gplus_stands_in_for_gollys() {
    // Lua searches no folders here, and so cannot find an installed Golly's gplus.
    let check = |source: &str, expected| {
        let source = format!("package.path = '' local gp = require 'gplus' {source}");
        check(&[(&source, expected)]);
    };
    check("print(gp.split('a.b..c.', '.'))", "a b  c");
    check("print(gp.validint('-1,0'), gp.validint('-'))", "true false");
    check("print(gp.round(-2.5), gp.int(-2.7), gp.min{})", "-3 -2 nil");
    check("gp.drawline(3, 1, 0, 0) cells()", "0,0,1,0,2,1,3,1");
    check(
        "local p = gp.pattern('3o!') \
         list((p[1] + p.t(gp.compose({1, 0, gp.rcw}, {0, 9, gp.flip}))).array)",
        "1,-1,1,0,1,1,-1,9,-1,8,-1,7",
    );
    check("print(gp.getminbox{4, 1, 2, 0, 3, 1, 0}.right)", "4");
    check(
        "require 'gplus.strict' known = nil \
         why(function() return known, other end) why(function() made = 1 end)",
        "a.lua:1: the global 'other' has not been assigned|\
         a.lua:1: the global 'made' is made inside a function",
    );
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

/// In this rule a live cell becomes state 2, and stays so.
const AGEING: &str =
    "@RULE Ageing\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

#[test]
fn a_rule_that_came_with_a_pattern_can_be_set_again_and_is_still_saved() {
    let folder = tempfile::tempdir().unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::write(elsewhere.path().join(name), text).unwrap();
        elsewhere.path().join(name)
    };
    let cell = "x = 1, y = 1, rule = Ageing\nA!\n";
    let source = "g.setrule('') g.setrule('Ageing:T9,9') g.run(1) print(g.getrule()) cells()";
    let attached = write("attached.rle", &format!("{cell}{AGEING}"));
    let printed = output(script(&folder, source).arg(&attached).args(["-o", "-"]));
    assert!(printed.starts_with("Ageing:T9,9\n0,0,2\n"), "{printed}");
    assert!(printed.contains("@RULE Ageing"), "{printed}");

    let opening = format!("g.open({attached:?}) {source}");
    assert_eq!(
        output(&mut script(&folder, &opening)),
        "Ageing:T9,9\n0,0,2\n"
    );
    write("Ageing.rule", AGEING);
    let beside = write("beside.rle", cell);
    assert_eq!(
        output(script(&folder, source).arg(beside)),
        "Ageing:T9,9\n0,0,2\n"
    );
}

#[test]
fn a_rule_file_that_a_script_writes_is_found_afresh() {
    let write = format!(
        "local function write(path, states)
            io.open(path, 'w'):write((([[{AGEING}]]):gsub(':3', ':' .. states))):close()
        end"
    );
    let twice = |folder: &str| {
        format!(
            "{write} for states = 4, 5 do
                write(g.getdir('{folder}') .. 'Ageing.rule', states)
                g.setrule('Ageing') print(g.numstates()) g.save('b.rle', 'rle') g.open('b.rle')
            end"
        )
    };
    let opening = format!(
        "{write} write('x.rule', 6) g.setcell(0, 0, 1) g.open('x.rule') g.run(1) cells()
        g.setrule('') g.setrule('Ageing') print(g.numstates())"
    );
    check(&[
        (&twice("temp"), "4|5"),
        (&twice("rules"), "4|5"),
        (&opening, "0,0,2|6"),
    ]);
}

#[test]
fn the_clipboard_is_read_by_its_own_rule_and_without_its_comments() {
    let clip = |text: &str| format!("g.setclipstr('{text}') list((select(3, g.getclip())))");
    check(&[
        (
            &clip("x = 2, y = 2\\n#C boats! *\\no$ # two\\r#C\\rbo!"),
            "0,0,1,1",
        ),
        (&clip("x = 1, y = 1, rule = WireWorld\\nA!"), "0,0,1"),
        (
            &clip("x = 1, y = 1, rule = R2,C3,M0,S2..3,B3..3,NM\\nA!"),
            "0,0,1",
        ),
        (
            &format!(
                "g.setrule('WireWorld') {}",
                clip("x = 1, y = 1, rule = B3/S23\\no!")
            ),
            "0,0",
        ),
        (
            &format!("g.setrule('WireWorld') {}", clip("2o!")),
            "0,0,1,0",
        ),
    ]);
}

/// The expected values are those of Golly 3.3.
#[test]
fn an_algorithm_that_cannot_run_the_rule_brings_its_own() {
    for (rule, algorithm, expected) in [
        ("LifeHistory", "QuickLife", "QuickLife B3/S23"),
        (
            "B36/S23:T20,20",
            "Generations",
            "Generations 12/34/3:T20,20",
        ),
        ("B36/S23", "HashLife", "HashLife B36/S23"),
        ("B03/S23", "HashLife", "HashLife B3/S23"),
        ("B03/S238", "HashLife", "HashLife B03/S238"),
        (
            "B3/S23",
            "Larger than Life",
            "Larger than Life R1,C0,M0,S2..3,B3..3,NM",
        ),
        ("WireWorld", "JvN", "JvN JvN29"),
        ("Nobili32", "JvN", "JvN Nobili32"),
        ("WireWorld", "RuleTable", "RuleLoader WireWorld"),
        ("345/2/4", "RuleTree", "RuleLoader B3/S23"),
    ] {
        let source =
            format!("g.setrule('{rule}') g.setalgo('{algorithm}') print(g.getalgo(), g.getrule())");
        check(&[(&source, expected)]);
    }
    check(&[("g.setalgo('Super') print(g.getrule())", "LifeSuper")]);
}

#[test]
fn gollys_older_names_are_accepted() {
    check(&[
        ("print(g.sound(), g.sound('play', 'a.wav'))", "0 0"),
        (
            "g.setdir('patterns', g.getdir('temp')) print(g.getdir('scripts') == g.getdir('temp'))",
            "true",
        ),
        (
            "print(g.setoption('hashing', 1), g.getoption('hashing'), g.getalgo())",
            "0 1 HashLife",
        ),
        (
            "g.setoption('showpatterns', 0) print(g.getoption('showfiles'), g.getoption('showscripts'))",
            "0 0",
        ),
        (
            "g.setcolor('livecells0', 1, 2, 3) g.setcolor('deadcells', 4, 5, 6)
            print(g.getcolor('livecells')) list(g.getcolors())",
            "1 2 3|0,4,5,6,1,1,2,3",
        ),
    ]);
}

#[test]
fn a_question_that_comes_again_with_no_answer_left_is_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let menu = "while true do print(g.getstring('Next?', 'usual')) end";
    assert_eq!(output(&mut script(&folder, menu)), "usual\n");
    let answers = ["--answer", "a", "--answer", "b"];
    assert_eq!(output(script(&folder, menu).args(answers)), "a\nb\n");
}

#[test]
fn what_is_left_on_the_clipboard_is_printed_unless_it_was_pasted() {
    let folder = tempfile::tempdir().unwrap();
    let moved = "g.putcells(glider) g.select(g.getrect()) g.cut() g.paste(5, 5, 'or')";
    assert_eq!(error(&mut script(&folder, moved), 0), "");
    let left = format!("{moved} g.setclipstr('a\\27[2J\\nb') g.getclipstr()");
    assert!(error(&mut script(&folder, &left), 0).ends_with("clipboard:\na [2J\nb\n"));
}

#[test]
fn a_script_starts_with_the_selection_that_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("row.rle");
    std::fs::write(
        &pattern,
        "#CXRLE Pos=0,0\nx = 3, y = 1, rule = B3/S23:T10,10\n3o!",
    )
    .unwrap();
    let selecting = |rect: &str| {
        let mut command = script(&folder, "list(g.getselrect())");
        command.arg(&pattern).args(["--select", rect]);
        command
    };
    assert_eq!(output(&mut selecting("all")), "0,0,3,1\n");
    assert_eq!(output(&mut selecting("-2,-1,4,5")), "-2,-1,4,5\n");
    assert!(error(&mut selecting("0,0,9,9"), 1).contains("outside the board"));
    assert!(error(&mut selecting("0,0,0,1"), 2).contains("at least 1"));
    assert!(error(&mut selecting("1,2,3"), 2).contains("X,Y,W,H"));
}
