//! These tests cover Python scripts in `petri script`. They need Python 3, so they are ignored
//! unless asked for. The one test that needs none always runs.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use assert_cmd::Command;
use tempfile::TempDir;

use super::{output, petri};

const PREFACE: &str = "import os, sys, golly as g, petri; glider = g.parse('bo$2bo$3o!')
def why(call, *arguments):
    try: print(call(*arguments))
    except BaseException as error: print(type(error).__name__)
";

fn write(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

fn run_file(folder: &TempDir, name: &str) -> Command {
    let mut command = petri("script");
    command.arg(folder.path().join(name));
    command.env("XDG_DATA_HOME", folder.path().join("data"));
    command
}

fn script(folder: &TempDir, source: &str) -> Command {
    write(folder, "a.py", &format!("{PREFACE}{source}"));
    run_file(folder, "a.py")
}

fn error(command: &mut Command) -> String {
    super::error(command, 1)
}

fn lines(command: &mut Command) -> String {
    Vec::from_iter(output(command).lines()).join("|")
}

/// Checks that each script prints the expected lines, which are given with bars between them.
fn check(cases: &[(&str, &str)]) {
    let folder = tempfile::tempdir().unwrap();
    for (source, expected) in cases {
        assert_eq!(lines(&mut script(&folder, source)), *expected, "{source}");
    }
}

#[test]
fn without_python_a_line_says_what_to_install() {
    let folder = tempfile::tempdir().unwrap();
    let said = error(script(&folder, "").env("PATH", folder.path()));
    assert!(said.contains("needs Python 3") && said.trim().lines().count() == 1);
    let said = error(script(&folder, "").args(["--python", "no-such-python"]));
    assert!(said.contains("no-such-python cannot run"), "{said}");
    let said = error(script(&folder, "").args(["--python", env!("CARGO_BIN_EXE_petri")]));
    assert!(said.contains("does not answer as Python 3"), "{said}");
}

#[test]
#[ignore = "needs Python 3"]
fn arguments_and_results_have_gollys_types() {
    check(&[
        ("print(g.empty(), g.getrect(), g.new(''))", "1 [] None"),
        ("g.setgen('1234'); print(g.getgen(b','))", "1,234"),
        ("g.setpos('-1', '2'); print(g.getpos())", "('-1', '2')"),
        (
            "g.setclipstr('x=2,y=3\\no!'); print(g.getclip())",
            "[2, 3, 0, 0]",
        ),
        (
            "why(g.setcell, 0, 0, 1.0); why(g.show, 5)",
            "TypeError|TypeError",
        ),
        (
            "why(g.select, (0, 0, 1, 1)); why(g.new)",
            "TypeError|TypeError",
        ),
        (
            "why(g.run, 1 << 31); why(g.show, '\\0')",
            "OverflowError|ValueError",
        ),
        (
            "why(g.transform, [0, 0], 1 << 40, True)",
            "[1099511627776, 1]",
        ),
        (
            "why(g.clear, 0); why(g.exit); why(g.getpop)",
            "RuntimeError|KeyboardInterrupt|0",
        ),
        (
            "from golly import *; print('sleep' in dir(), __name__)",
            "False builtins",
        ),
        (
            "print(petri.identify(glider)['period'], petri.apgcode(None))",
            "4 None",
        ),
    ]);
}

#[test]
#[ignore = "needs Python 3"]
fn queued_and_kept_cells_agree_with_a_dictionary() {
    let source = "
import random
random.seed(1)
for rule, states, reach in ('B3/S23', 2, 99), ('/2/4:T131,70', 4, 70), ('B3/S23:P0,9', 2, 9):
    g.new(''); g.setrule(rule); model = {}
    def is_inside(at, side): return side == 0 or 0 <= at + side // 2 < side
    width, height = g.getwidth(), g.getheight()
    for turn in range(60000):
        x, y, state = random.randint(-reach, reach), random.randint(-reach, reach), turn % 5
        is_on_board = is_inside(x, width) and is_inside(y, height)
        try:
            if random.random() < 0.5:
                assert g.getcell(x, y) == model.get((x, y), 0) and is_on_board
            else:
                g.setcell(x, y, state); model[x, y] = state
                assert is_on_board and state < states
        except RuntimeError:
            assert not is_on_board or state >= states
        if turn % 9000 == 8999:
            assert int(g.getpop()) == sum(map(bool, model.values()))
            g.select(g.getrect()); g.clear(0); model = {}
print('agreed')";
    check(&[(source, "agreed")]);
}

#[test]
#[ignore = "needs Python 3"]
fn queued_cells_arrive_at_every_kind_of_ending() {
    let folder = tempfile::tempdir().unwrap();
    for ending in [
        "",
        "g.exit()",
        "sys.exit()",
        "os._exit(0)",
        "raise KeyboardInterrupt",
        "g.setcell(1, 0, 0); import atexit; atexit.register(g.setcell, 1, 0, 1)",
        "if hasattr(os, 'fork') and os.fork() == 0: g.setcell(5, 5, 1)",
    ] {
        let source = format!("g.setcell(0, 0, 1); g.setcell(1, 0, 1)\n{ending}");
        let saved = output(script(&folder, &source).args(["-o", "-"]));
        assert!(saved.ends_with("\n2o!\n"), "{ending}: {saved}");
    }
    script(&folder, "sys.exit(3)").assert().code(3);
}

#[test]
#[ignore = "needs Python 3"]
fn a_list_beyond_the_memory_limit_is_refused_and_loses_no_cell() {
    let folder = tempfile::tempdir().unwrap();
    let source = "g.setcell(0, 0, 1); why(g.putcells, [1] * 4000000); print(g.getpop())";
    let printed = lines(script(&folder, source).args(["--max-memory", "64"]));
    assert_eq!(printed, "RuntimeError|1");
}

#[test]
#[ignore = "needs Python 3"]
fn a_failure_names_its_line_and_saves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("out.rle");
    let said = error(script(&folder, "g.setcell(0, 0, 7)").arg("-o").arg(&saved));
    assert!(said.contains("a.py:5: RuntimeError: setcell: the rule has no state 7"));
    assert!(
        said.contains("line 5") && !said.contains("<petri>"),
        "{said}"
    );
    let said = error(script(&folder, "os.abort()").arg("-o").arg(&saved));
    assert!(said.contains("in the middle of the script"), "{said}");
    assert!(!saved.exists());
}

#[test]
#[ignore = "needs Python 3"]
fn a_script_for_python_2_is_told_what_to_change() {
    let folder = tempfile::tempdir().unwrap();
    for (source, change) in [
        ("print 'a'", "parentheses"),
        ("xrange(3)", "write range for xrange"),
        ("if 1:\n        1\n\t2", "spaces alone"),
        ("{}.iteritems()", "write items for"),
        ("import Tkinter", "write tkinter for"),
        ("try: 1\nexcept OSError, e: 2\nprint 1", "Python 3: "),
        ("g.setcell(4 / 2, 0, 1)", "write // where"),
    ] {
        let said = error(&mut script(&folder, source));
        assert!(said.contains("Python 2") && said.contains(change), "{said}");
    }
    for source in ["print(", "unknown", "g.setcell(4 // 2 / 1, 0, 1)"] {
        assert!(!error(&mut script(&folder, source)).contains("Python 2"));
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_script_has_its_own_streams_folder_and_modules() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, "traceback.py", "name = 'mine'");
    write(&folder, "struct.py", "raise SystemExit(9)");
    write(&folder, "glife/__init__.py", "name = 'beside'");
    write(
        &folder,
        "inner/b.py",
        "import golly; print(golly.load('c.rle'))",
    );
    write(&folder, "inner/c.rle", "x = 1, y = 1\no!");
    let source = "import glife, traceback; print(glife.name, traceback.name, input())
g.open('inner/b.py'); os.write(1, b'raw\\n'); os.chdir('inner'); print(g.load('c.rle'))";
    let printed = lines(script(&folder, source).write_stdin("typed\n"));
    assert_eq!(printed, "beside mine typed|[0, 0]|raw|[0, 0]");
    assert!(!folder.path().join("__pycache__").exists());
    let said = error(&mut script(&folder, "import traceback; 1 // 0"));
    assert!(said.contains("a.py:5: ZeroDivisionError"), "{said}");
}

#[cfg(feature = "lua")]
#[test]
#[ignore = "needs Python 3"]
fn scripts_in_the_two_languages_open_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let lua = "local g = golly() print(g.getpop()) g.open('c.py') print('not reached')";
    write(&folder, "b.lua", lua);
    write(
        &folder,
        "c.py",
        "import golly as g; g.setcell(1, 1, 1); g.exit()",
    );
    let source = "g.setcell(0, 0, 1); why(g.open, 'b.lua'); print(g.getpop())";
    assert_eq!(lines(&mut script(&folder, source)), "1|KeyboardInterrupt|2");

    write(&folder, "b.lua", "golly().open('a.py')");
    assert!(error(&mut script(&folder, "g.open('b.lua')")).contains("16 deep"));
}

#[test]
#[ignore = "needs Python 3"]
fn petris_own_glife_stands_in_for_gollys() {
    // Without the folders that Petri adds to the path, an installed Golly's glife is not found.
    let check = |source: &str, expected| {
        let imports = "from glife.base import *; from glife.text import make_text";
        let own = "sys.path = [folder for folder in sys.path if 'Scripts' not in folder]";
        check(&[(&format!("{own}; {imports}\n{source}"), expected)]);
    };
    check(
        "print(blinker[1] + block(5, 0, rcw)[0])",
        "[0, -1, 0, 0, 0, 1, 5, 0, 5, 1, 4, 0, 4, 1]",
    );
    check(
        "print(getminbox([4, 1, 2, 0, 3, 1, 0]), rect([]).empty)",
        "[0, 1, 5, 3] True",
    );
    check(
        "S, T = (1, 2, rcw), (5, 7, flip_y); print(lwss(*compose(S, T)) == lwss(*S)(*T))",
        "True",
    );
    check(
        "print([validint(text) for text in ('-1,0', '', '-', '1.')])",
        "[True, False, False, False]",
    );
    check(
        "print(len({tuple(make_text(chr(code), 'Mono')) for code in range(32, 127)}))",
        "95",
    );
    check(
        "text = make_text('-0123456789'); print(text[1] == text[2], len(text[1]) == len(text))",
        "True True",
    );
}

#[test]
#[ignore = "needs Python 3"]
fn the_example_finds_a_methuselah() {
    let example = ["assets/scripts/methuselahs.py", "--answer", "5"];
    assert!(output(petri("script").args(example)).contains("cells last"));
}

#[test]
#[ignore = "needs Python 3"]
fn python_ends_when_petri_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    write(
        &folder,
        "a.py",
        "import time; print('begun'); time.sleep(120); print('outlived')",
    );
    let mut petri = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    petri.arg("script").arg(folder.path().join("a.py"));
    let mut petri = petri.stdout(Stdio::piped()).spawn().unwrap();
    let (mut printed, mut text) = (BufReader::new(petri.stdout.take().unwrap()), String::new());
    printed.read_line(&mut text).unwrap();
    petri.kill().unwrap();
    petri.wait().unwrap();
    // The pipe ends only when Python, which shares it, has ended too.
    printed.read_to_string(&mut text).unwrap();
    assert_eq!(text.trim(), "begun");
}
