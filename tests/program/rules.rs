//! Where rule files are found, and the flags for marks and zips.

use std::fs;
use std::io::Write;
use std::path::Path;

use assert_cmd::Command;

use super::{error, json, output, petri};

/// A rule under which a lone cell goes to that state.
fn write_rule(folder: &Path, state: u8) {
    let table = "n_states:9\nneighborhood:vonNeumann\nsymmetries:none";
    fs::create_dir_all(folder).unwrap();
    let text = format!("@RULE Probe\n@TABLE\n{table}\n1,0,0,0,0,{state}\n");
    fs::write(folder.join("Probe.rule"), text).unwrap();
}

fn petri_at(home: &Path, arguments: &str) -> Command {
    let mut command = petri(arguments);
    command
        .current_dir(home)
        .env("HOME", home)
        .env_remove("XDG_DATA_HOME");
    command
}

#[test]
fn a_rule_file_is_taken_from_the_first_place_that_has_it() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    fs::create_dir_all(home.join("given")).unwrap();
    fs::create_dir_all(home.join("work")).unwrap();
    fs::write(home.join("work/a.rle"), "x = 1, y = 1, rule = Probe\nA!").unwrap();
    let run = || petri_at(home, "run work/a.rle --rules given");
    let missing = error(&mut run(), 1);
    assert!(missing.starts_with("work/a.rle:1: rule Probe") && missing.contains("put Probe.rule"));

    let places = [".golly/Rules", ".local/share/petri/rules", "work", "given"];
    // Other systems keep the first two elsewhere.
    let skipped = if cfg!(target_os = "linux") { 0 } else { 2 };
    for (state, place) in (2..).zip(places).skip(skipped) {
        write_rule(&home.join(place), state);
        let letter = char::from(b'A' + state - 1);
        assert!(
            output(&mut run()).ends_with(&format!("\n{letter}!\n")),
            "{place}"
        );
    }
    let mut given = petri_at(home, "run - --rules given --rule Probe:T9");
    assert_eq!(json(given.write_stdin("bo$2bo$3o!"))["rule"], "Probe:T9,9");

    write_rule(&home.join("given"), 9);
    assert!(error(&mut run(), 1).contains("Probe.rule:6: state 9 does not exist"));
}

#[test]
fn marks_are_kept_with_the_flag() {
    let post = "x = 4, y = 1, rule = LifeHistory\n3AD!";
    let plain = json(petri("run -").write_stdin(post));
    assert_eq!([&plain["rule"], &plain["population"]], ["B3/S23", "3"]);
    let marked = output(petri("run - --keep-marks").write_stdin(post));
    assert!(
        marked.ends_with("rule = LifeHistory\n.A$BABD$.A!\n"),
        "{marked}"
    );
}

#[test]
fn a_zip_of_several_patterns_lists_them_and_is_never_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let mut zip = zip::ZipWriter::new(fs::File::create(home.join("set.zip")).unwrap());
    for (name, cells) in [("one.rle", "o!"), ("two.rle", "2o!")] {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(name, options).unwrap();
        write!(zip, "x = 0, y = 0\n{cells}").unwrap();
    }
    zip.finish().unwrap();
    let listing = error(&mut petri_at(home, "run set.zip"), 1);
    assert!(listing.contains("--member 'one.rle', --member 'two.rle'"));
    let chosen = json(&mut petri_at(home, "run set.zip --member two.rle -g 0"));
    assert_eq!(chosen["population"], "2");
    let mut in_place = petri_at(home, "run set.zip --member two.rle -o set.zip");
    assert!(error(&mut in_place, 1).contains("not replaced"));
}
