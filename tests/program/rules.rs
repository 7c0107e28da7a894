//! These tests cover where rule files are found, and the flags for marks and zips.

use std::fs;
use std::io::Write;
use std::path::Path;

use assert_cmd::Command;

use super::{error, json, output, petri};

/// Writes a rule file under which a lone cell goes to `state`.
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
    // Only Linux keeps the first two folders at these paths.
    let skipped = if cfg!(target_os = "linux") { 0 } else { 2 };
    for (state, place) in (2..).zip(places).skip(skipped) {
        write_rule(&home.join(place), state);
        let letter = char::from(b'A' + state - 1);
        assert!(
            output(&mut run()).contains(&format!("\n{letter}!\n")),
            "{place}"
        );
    }
    let mut given = petri_at(home, "run - --rules given --rule Probe:T9");
    assert_eq!(json(given.write_stdin("bo$2bo$3o!"))["rule"], "Probe:T9,9");

    write_rule(&home.join("given"), 9);
    assert!(error(&mut run(), 1).contains("Probe.rule:6: state 9 does not exist"));
}

#[test]
fn marks_are_kept_unless_the_later_flag_drops_them() {
    let post = "x = 4, y = 1, rule = LifeHistory\n3AD!";
    for run in ["run -", "run - --drop-marks --keep-marks"] {
        let marked = output(petri(run).write_stdin(post));
        assert!(
            marked.ends_with("rule = LifeHistory\n.A$BABD$.A!\n"),
            "{marked}"
        );
    }
    for run in ["run - --drop-marks", "run - --keep-marks --drop-marks"] {
        let plain = json(petri(run).write_stdin(post));
        assert_eq!([&plain["rule"], &plain["population"]], ["B3/S23", "3"]);
    }
    assert_eq!(json(petri("run - --row 0").write_stdin(post))["row"], "1");
}

#[test]
fn a_glider_dies_at_a_boundary_cell() {
    let post = "x = 5, y = 3, rule = LifeHistory\n.A$2.A.F$3A!";
    assert_eq!(json(petri("identify -").write_stdin(post))["kind"], "dies");
    let plain = json(petri("identify - --drop-marks").write_stdin(post));
    assert_eq!(plain["kind"], "spaceship");
}

/// Makes a home folder that has a pattern and its rule file in `work`, and an empty folder `away`.
fn home_with_a_rule_beside_a_pattern() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    write_rule(&home.path().join("work"), 2);
    fs::create_dir(home.path().join("away")).unwrap();
    let pattern = "x = 1, y = 1, rule = Probe\nA!";
    fs::write(home.path().join("work/a.rle"), pattern).unwrap();
    home
}

#[test]
fn a_rule_file_follows_its_pattern_in_every_format_that_names_a_rule() {
    for target in ["b.rle", "b.rle.gz", "b.mc", "b.lif", "b.txt --to board"] {
        let home = home_with_a_rule_beside_a_pattern();
        let home = home.path();
        output(&mut petri_at(
            home,
            &format!("run work/a.rle -g 0 -o away/{target}"),
        ));
        fs::remove_dir_all(home.join("work")).unwrap();
        let name = target.split(' ').next().unwrap();
        let next = output(&mut petri_at(home, &format!("run away/{name} --to rle")));
        assert!(next.contains("rule = Probe\nB!\n"), "{target}: {next}");
    }
    let home = home_with_a_rule_beside_a_pattern();
    let printed = output(&mut petri_at(home.path(), "run work/a.rle -g 0"));
    let next = output(petri_at(home.path(), "run -").write_stdin(printed));
    assert!(next.contains("\nB!\n"));
}

#[test]
fn another_rule_of_the_same_name_is_neither_replaced_nor_run() {
    let home = home_with_a_rule_beside_a_pattern();
    let home = home.path();
    write_rule(&home.join("away"), 3);
    let theirs = fs::read(home.join("away/Probe.rule")).unwrap();
    output(&mut petri_at(home, "run work/a.rle -g 0 -o away/b.rle"));
    let next = petri_at(home, "run away/b.rle").output().unwrap();
    assert!(String::from_utf8_lossy(&next.stdout).contains("\nB!\n"));
    assert!(String::from_utf8_lossy(&next.stderr).contains("Probe.rule differs"));
    let notes = error(&mut petri_at(home, "run work/a.rle -o away/b.mc"), 0);
    assert!(notes.contains("cannot hold the rule file"), "{notes}");
    assert_eq!(fs::read(home.join("away/Probe.rule")).unwrap(), theirs);
}

#[test]
fn a_pattern_saved_beside_its_rule_file_follows_the_edits_to_it() {
    let home = home_with_a_rule_beside_a_pattern();
    let home = home.path();
    fs::write(home.join("work/c.cells"), "!Rule: Probe\nO\n").unwrap();
    fs::write(home.join("work/d.txt"), "Rule: Probe\nX -\n- -\n").unwrap();
    let names = ["a.rle", "c.cells", "d.txt"];
    for name in names {
        let in_place = format!("run work/{name} -g 0 -o work/{name}");
        output(&mut petri_at(home, &in_place));
    }
    write_rule(&home.join("work"), 3);
    for name in names {
        let next = output(&mut petri_at(home, &format!("run work/{name} --to rle")));
        assert!(next.contains("\nC!\n"), "{name}: {next}");
    }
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
    assert!(listing.contains("--member one.rle, --member two.rle"));
    let chosen = json(&mut petri_at(home, "run set.zip --member two.rle -g 0"));
    assert_eq!(chosen["population"], "2");
    let mut in_place = petri_at(home, "run set.zip --member two.rle -o set.zip");
    assert!(error(&mut in_place, 1).contains("not replaced"));
}
