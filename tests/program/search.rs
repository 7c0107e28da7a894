//! Tests `petri soup` and `petri search`.

use std::path::Path;
use std::time::{Duration, Instant};

use assert_cmd::Command;
use serde_json::Value;

use super::{error, json, output, petri};

fn petri_in(folder: &Path, arguments: &str) -> Command {
    let mut command = petri(arguments);
    command.current_dir(folder);
    command
}

fn saved(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_searched_soup_has_the_census_of_the_printed_one() {
    let kind = "--symmetry D4_+1 --rule b36s23";
    let soup = output(&mut petri(&format!("soup k_test7 {kind}")));
    let census = json(petri("census -").write_stdin(soup));
    let haul = json(&mut petri(&format!(
        "search --root k_test --first 7 --soups 1 {kind}"
    )));
    let counts = |report: &Value| {
        let objects = report["objects"].as_array().unwrap().iter();
        let mut counts: Vec<String> = objects
            .map(|object| format!("{} {}", object["apgcode"], object["count"]))
            .collect();
        counts.sort();
        counts
    };
    assert_eq!(counts(&haul), counts(&census));
    assert_eq!(haul["objects"][0]["seeds"], serde_json::json!(["k_test7"]));
}

#[test]
fn hauls_add_up_unless_they_overlap_or_differ() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| petri_in(folder.path(), &format!("search {arguments}"));
    output(&mut run("--soups 40 -o a.json"));
    output(&mut run("--first 40 --soups 60 -o b.json"));
    output(&mut run("--first 200 --soups 5 --rule B36/S23 -o c.json"));
    assert_eq!(
        json(&mut run("--merge b.json a.json")),
        json(&mut run("--soups 100"))
    );
    assert!(
        error(&mut run("--merge a.json b.json a.json"), 1)
            .contains("k_petri0 would be counted twice")
    );
    assert!(error(&mut run("--merge a.json c.json"), 1).contains("B36/S23, not B3/S23"));
    assert!(error(&mut run("--merge a.json -o b.json"), 1).contains("not replaced"));
    assert!(error(&mut run("-o c.json"), 1).contains("cannot carry on"));
}

#[test]
fn a_file_that_is_no_haul_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.json");
    let stored = include_str!("../stored/haul-1.json");
    let cases = [
        ("{\"notes\": 1}".to_owned(), "not a haul"),
        (stored[..200].to_owned(), "damaged"),
        (stored.replace("xs4_33", "\\u001b[2J"), "control character"),
        (
            stored.replace(r#""version":"1""#, r#""version":"2""#),
            "newer",
        ),
    ];
    for (text, cause) in cases {
        std::fs::write(&path, &text).unwrap();
        assert!(error(&mut petri_in(folder.path(), "search -o x.json"), 1).contains(cause));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_haul_of_version_1_is_read_whole() {
    let path = "tests/stored/haul-1.json";
    let stored = saved(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    let read = json(&mut petri(&format!("search --merge {path}")));
    for field in [
        "soups",
        "searched",
        "unsettled",
        "growth",
        "vanished",
        "longest_lived",
    ] {
        assert_eq!(read[field], stored[field], "{field}");
    }
    assert_eq!(read["objects"][0]["count"], stored["objects"][0]["count"]);
}

#[test]
fn a_stored_hexagonal_haul_has_each_kind_once() {
    let read = json(&mut petri(
        "search --merge tests/stored/haul-1-hexagonal.json",
    ));
    assert_eq!(read["objects"].as_array().unwrap().len(), 12);
    assert_eq!(read, json(&mut petri("search --rule B2/S34H --soups 300")));
}

#[test]
fn a_stored_haul_of_a_hexagonal_map_keeps_the_rule_that_was_searched() {
    let map = "MAPAAAAAAAAAAD//////////w";
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| json(&mut petri_in(folder.path(), arguments));
    let mut haul = run(&format!("search --rule {map} --soups 0 -o new.json"));
    assert_eq!(run("search --merge new.json")["rule"], map);
    haul.as_object_mut().unwrap().remove("golly_order").unwrap();
    std::fs::write(folder.path().join("old.json"), haul.to_string()).unwrap();
    let in_reading_order = run(&format!("search --rule {map}/2 --soups 0"));
    assert_ne!(in_reading_order["rule"], map);
    assert_eq!(run("search --merge old.json"), in_reading_order);
}

#[test]
fn a_symmetry_that_the_rule_lacks_is_refused() {
    let refusal = error(&mut petri("search --rule B2/S34H --symmetry D2_+1"), 1);
    let choices = "C1, C2_1, C2_2, C2_4, D2_x, D4_x1, D4_x4, 8x32, 4x64, 2x128, 1x256";
    assert!(refusal.ends_with(&format!("D2_+1; choose one of {choices}\n")));
}

#[test]
fn a_killed_search_carries_on_with_no_soup_counted_twice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("haul.json");
    // The rule is slow, so that few soups are done before the first save.
    let search = "search --rule B3/S234 --threads 2";
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_petri"))
        .args(format!("{search} --soups 1e9 -o haul.json").split(' '))
        .current_dir(folder.path())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let done = || {
        path.exists().then(|| {
            saved(&path)["soups"]
                .as_str()
                .unwrap()
                .parse::<u64>()
                .unwrap()
        })
    };
    // The first save takes about a second. The limit only keeps a broken search from hanging the
    // tests.
    let limit = Instant::now() + Duration::from_secs(120);
    while done().unwrap_or(0) == 0 && child.try_wait().unwrap().is_none() && Instant::now() < limit
    {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        done().unwrap_or(0) > 0,
        "the search saved no soup in two minutes"
    );
    // The threads leave gaps, so the last soup done may be far beyond their count.
    let haul = saved(&path);
    let last = haul["searched"].as_array().unwrap().last().unwrap();
    let number = |field: &str| last[field].as_str().unwrap().parse::<u64>().unwrap();
    let soups = number("first") + number("soups") + 140;
    let run = |flags: &str| {
        json(&mut petri_in(
            folder.path(),
            &format!("{search} --soups {soups}{flags}"),
        ))
    };
    let resumed = run(" -o haul.json");
    assert_eq!(resumed, run(""));
    assert_eq!(saved(&path), resumed);
}

#[test]
fn an_explosive_rule_is_said_to_be_so() {
    let done = petri("search --rule B2/S --soups 10").assert().success();
    assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("explosive"));
    assert!(error(&mut petri("search --rule WireWorld"), 1).contains("two states"));
    assert!(error(&mut petri("search --symmetry D3"), 2).contains("D4_+1"));
}

#[test]
fn a_hidden_override_changes_no_result_and_a_wrong_one_is_named() {
    let soup = output(&mut petri("soup k_test7"));
    let run = |flags: &str| {
        let mut command = petri(&format!("run -g 300 -{flags}"));
        command.write_stdin(soup.clone());
        command
    };
    let expected = json(&mut run(""));
    assert_eq!(json(&mut run(" --override streams,no-vectors")), expected);
    assert!(error(&mut run(" --override ranged"), 1).contains("no engine"));
    assert!(error(&mut run(" --override quick"), 2).contains("lifted-ships"));
    assert!(!output(&mut petri("run --help")).contains("--override"));
}
