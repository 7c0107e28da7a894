//! These tests cover `damage` and `trace`.

use serde_json::json;

use super::{error, json, output, petri};

const LOOP: &str = "tests/samples/snark-loop.rle";
/// A glider that a boat turns once, in a file that begins at generation 100.
const TURNER: &str = "#CXRLE Pos=0,0 Gen=100\nx = 19, y = 18\n16b2o$16bobo$17bo13$2o$b2o$o!";

#[test]
fn damage_names_the_part_and_counts_from_the_files_generation() {
    let damage = |flags: &str| json(petri(&format!("damage -{flags}")).write_stdin(TURNER));
    let lost = json!({"generation": "152", "x": "16", "y": "0", "width": "3", "height": "3"});
    assert_eq!(damage(""), json!({"parts": "1", "damage": lost}));
    assert_eq!(damage(&format!(" --against {LOOP}"))["damage"], lost);
    assert!(damage(" -g 51")["damage"].is_null());
    assert_eq!(
        output(petri("damage -").write_stdin(TURNER)),
        "It loses the boat at 16,0 in generation 152.\n"
    );
    assert!(
        error(&mut petri(&format!("damage {LOOP} --against none.rle")), 1).contains("none.rle")
    );
    error(&mut petri(&format!("damage {LOOP} --wait 0")), 2);
}

#[test]
fn trace_tells_what_comes_out() {
    let turned = json(petri("trace - --at 2,16").write_stdin(TURNER));
    let out = &turned["outputs"][0];
    assert_eq!(
        [
            &turned["outcome"],
            &out["heading"],
            &out["delay"],
            &out["colour"]
        ],
        ["wrecks", "north-west", "28", "changed"]
    );
    let words = output(&mut petri(&format!("trace {LOOP} --at 25,60")));
    assert!(words.starts_with("The glider closes a loop of period 632.\n"));
    let refusal = error(&mut petri(&format!("trace {LOOP} --at 49,0")), 1);
    assert!(refusal.contains("no spaceship has a live cell at 49,0"));
}

#[cfg(feature = "lua")]
#[test]
fn a_script_has_the_same_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("debug.lua");
    let script = r#"
        local turner = petri.read("16b2o$16bobo$17bo13$2o$b2o$o!")
        print(petri.trace(nil, 25, 60).period, petri.damage(turner).damage.generation,
            petri.damage(turner, turner).damage, (pcall(petri.trace, turner, 16, 0)))"#;
    std::fs::write(&path, script).unwrap();
    assert_eq!(
        output(petri("script").arg(path).arg(LOOP)),
        "632\t52\tnil\tfalse\n"
    );
}
