//! These tests cover `petri before` and `petri stabilise`, and the same calls in scripts.

use serde_json::json;

use super::{error, json, output, petri};

const GLIDER: &str = "#CXRLE Pos=-40,7\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn a_printed_ancestor_runs_forward_to_the_same_place() {
    let ancestor = output(petri("before - -g 2").write_stdin(GLIDER));
    let later = output(petri("run - -g 2").write_stdin(ancestor));
    assert_eq!(later, GLIDER.replace("Pos=-40,7", "Pos=-40,7 Gen=2"));
}

#[test]
fn a_still_life_keeps_off_the_trail_and_is_in_the_plain_rule() {
    let marked = "x = 2, y = 2, rule = LifeHistory\n2B$2A!";
    let summary = json(petri("stabilise -").write_stdin(marked));
    let expected = json!({"result": "found", "population": "4", "smallest": true});
    assert_eq!(summary, expected);
    let block = output(petri("stabilise -").write_stdin(marked));
    assert_eq!(
        block,
        "#CXRLE Pos=0,1\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n"
    );
}

#[test]
fn without_an_answer_the_status_is_0_and_no_pattern_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.rle");
    for (cells, result) in [("2o!", "none within margin"), ("3o$3o$3o!", "impossible")] {
        let mut command = petri("stabilise - --margin 0 -o");
        let summary = json(command.arg(&path).write_stdin(cells));
        assert_eq!(summary["result"], result);
        assert!(!path.exists());
    }
    petri("stabilise - --margin 0")
        .write_stdin("2o!")
        .assert()
        .success()
        .stdout("")
        .stderr(
            "No still life fits within a margin of 0 cells. A larger one may exist. \
             Try a wider --margin.\n",
        );
}

#[test]
fn a_refusal_names_its_cause() {
    for (arguments, cause) in [
        ("before - --margin 1000", "at most 20,000 cells"),
        ("stabilise - --rule B03/S23", "without B0"),
    ] {
        let message = error(petri(arguments).write_stdin(GLIDER), 1);
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(feature = "lua")]
#[test]
fn scripts_have_both_calls() {
    let source = "local g = golly() \
        local earlier = petri.before(g.parse('bo$2bo$3o!'), 2) \
        print(earlier.result, table.concat(g.evolve(earlier.cells, 2), ',')) \
        g.putcells(g.parse('2o$o!')) \
        local block = petri.stabilise() \
        print(block.population, block.smallest, table.concat(block.cells, ',')) \
        local none = petri.stabilise(g.parse('2o!'), 0) \
        print(none.result, none.cells)";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.lua");
    std::fs::write(&path, source).unwrap();
    assert_eq!(
        output(petri("script").arg(&path).env("HOME", folder.path())),
        "found\t1,0,2,1,0,2,1,2,2,2\n4\ttrue\t0,0,1,0,0,1,1,1\nnone within margin\tnil\n"
    );
}

#[test]
fn a_parent_does_not_take_the_name_and_author_of_its_child() {
    let parent = output(&mut petri("before patterns/spaceships/glider.rle"));
    assert!(
        !parent.contains("Glider") && !parent.contains("Guy"),
        "{parent}"
    );
}
