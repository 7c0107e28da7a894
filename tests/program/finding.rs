//! These tests cover `petri find`, the scripts' calls for it, and names from the user's folders.

use std::fs;

use serde_json::json;

use super::{error, json, output, petri};

const BLOCKS: &str = "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n2o5b2o$2o5b2o3$3o!";
const BLOCK: &str = "patterns/still-lifes/block.rle";

#[test]
fn copies_are_listed_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let find = |more: &str| {
        let mut command = petri(&format!("find - --like {more}"));
        command.write_stdin(BLOCKS);
        command
    };
    let first = json!({
        "x": "0", "y": "0", "width": "2", "height": "2", "phase": "0", "orientation": "identity"
    });
    let copies = &json(&mut find(BLOCK))["copies"];
    assert_eq!((&copies[0], &copies[1]["x"]), (&first, &json!("7")));

    let out = folder.path().join("out.rle");
    let boats = format!("{BLOCK} --replace patterns/still-lifes/boat.rle -o");
    assert!(output(find(&boats).arg(&out)).starts_with("Replaced 2 copies"));
    assert_eq!(json(petri("run -g 0").arg(&out))["population"], "13");

    fs::write(&out, "x = 0, y = 0\nb!").unwrap();
    let refusal = error(petri(&format!("find {BLOCK} --like")).arg(&out), 1);
    assert!(refusal.contains("out.rle: the part has no live cells"));
    error(&mut find(&format!("{BLOCK} --replace {BLOCK}")), 2);
}

#[cfg(feature = "lua")]
#[test]
fn a_script_finds_and_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.lua");
    let source = "local g = golly() g.putcells(g.parse('2o5b2o$2o5b2o!')) \
        local block = g.parse('2o$2o!') local copies = petri.find(block) \
        print(#copies, copies[2].x + 1, copies[2].orientation) \
        print(table.concat(petri.replace(block, {1, 1}), ','))";
    fs::write(&path, source).unwrap();
    let printed = output(petri("script").arg(&path).env("HOME", folder.path()));
    assert_eq!(printed, "2\t8\tidentity\n1,1,8,1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_users_folders_name_objects() {
    let home = tempfile::tempdir().unwrap();
    let mine = home.path().join("petri");
    fs::create_dir(&mine).unwrap();
    let settings = json!({"version": 2, "library_folders": [mine]});
    fs::write(mine.join("settings.json"), settings.to_string()).unwrap();
    fs::write(mine.join("b.rle"), "#N My block\n2o$2o!").unwrap();
    fs::write(
        mine.join("c.rle"),
        "#N Long snake\nx = 0, y = 0, rule = B36/S23\n2o$obobo$3b2o!",
    )
    .unwrap();
    let run = |subcommand: &str, cells: &'static str| {
        let mut command = petri(subcommand);
        command.env("XDG_CONFIG_HOME", home.path());
        command.env("XDG_DATA_HOME", home.path());
        json(command.arg("-").write_stdin(cells))
    };
    fs::write(mine.join("tub with tail.rle"), "bo$obo$bobo$3bo$3b2o!").unwrap();
    assert_eq!(
        run("identify", "3b2o$3bo$bobo$obo$bo!")["name"],
        "tub with tail"
    );
    assert_eq!(run("identify", "2o$2o!")["name"], "block");
    assert!(run("identify", "2o$obobo$3b2o!")["name"].is_null());
    let census = run("census", "3b2o$3bo$bobo$obo$bo!");
    assert_eq!(census["objects"][0]["name"], "tub with tail");
}
