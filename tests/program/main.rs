//! These tests run the subcommands as a shell does. This file has the shared helpers and the basic
//! tests, and each module covers one topic.

mod analysis;
mod compare;
mod diagnosis;
mod finding;
mod golly;
mod python;
mod rules;
mod saving;
#[cfg(feature = "lua")]
mod script;
mod search;
#[cfg(target_os = "linux")]
mod shares;
mod solver;

use assert_cmd::Command;

fn petri(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command
        .args(arguments.split(' '))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("DISPLAY");
    command
}

fn output(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn json(command: &mut Command) -> serde_json::Value {
    serde_json::from_str(&output(command.arg("--json"))).unwrap()
}

fn error(command: &mut Command, code: i32) -> String {
    String::from_utf8(
        command
            .assert()
            .code(code)
            .stdout("")
            .get_output()
            .stderr
            .clone(),
    )
    .unwrap()
}

#[test]
fn a_grid_comes_back_a_tick_later_grown_as_needed() {
    let cases = [
        ("block", "X X\nX X\n"),
        ("boat", "X X -\nX - X\n- X -\n"),
        ("blinker", "- - -\nX X X\n- - -\n"),
        ("toad", "- - X -\nX - - X\nX - - X\n- X - -\n"),
    ];
    for (name, next) in cases {
        petri(&format!("run patterns/classroom/{name}.txt"))
            .assert()
            .success()
            .stdout(next)
            .stderr("");
    }
}

#[test]
fn a_list_comes_back_as_a_board_with_its_counts() {
    let board = "\
Generation 1, 4x3 with dead edges, rule B3/S23

      0 1 2 3  live
   0  - X - -     1
   1  - X - -     1
   2  - - - -     0
live  0 2 0 0

Live cells: 2
Live cells in row 2: 0
Live cells in column 1: 2
";
    petri("run - --row 2 --column 1")
        .write_stdin("3 4\n3\n0 0\n0 1\n0 2\n")
        .assert()
        .success()
        .stdout(board)
        .stderr("");
}

#[test]
fn both_editions_of_a_list_agree_in_their_own_numbering() {
    let sized = json(&mut petri(
        "run patterns/classroom/sized-list.txt -g 5 --row 9 --column 9",
    ));
    assert_eq!(
        sized,
        json(&mut petri(
            "run patterns/classroom/counted-list.txt -g 5 --row 10 --column 10"
        ))
    );
    assert_eq!(sized["rule"], "B3/S23:P20,20");
    assert!(
        error(
            &mut petri("run patterns/classroom/sized-list.txt --row 20"),
            1
        )
        .contains("from 0 to 19")
    );
}

#[test]
fn wrapping_no_board_names_the_flag_that_gives_one() {
    let output = petri("run patterns/classroom/toad.txt --wrap")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        message.ends_with("there is no board to wrap; give one, as in --board 20x20\n"),
        "{message}"
    );
}

#[test]
fn flags_set_the_rule_and_the_edges() {
    let cases = [
        ("--wrap", "B3/S23:T20,20"),
        ("--board none", "B3/S23"),
        ("--board 30x40 --rule HighLife", "B36/S23:P30,40"),
        ("--rule /2/3", "/2/3:P20,20"),
    ];
    for (flags, rule) in cases {
        assert_eq!(
            json(&mut petri(&format!(
                "run patterns/classroom/sized-list.txt {flags}"
            )))["rule"],
            rule
        );
    }
}

#[test]
fn far_results_are_exact_strings() {
    let summary = json(&mut petri("run patterns/spaceships/glider.rle -g 4e30"));
    let expected = format!("1{}", "0".repeat(30));
    assert_eq!(
        summary["bounds"],
        serde_json::json!({"x": expected, "y": expected, "width": "3", "height": "3"})
    );
    assert!(json(&mut petri("run patterns/methuselahs/diehard.rle -g 130"))["bounds"].is_null());
}

#[test]
fn errors_name_the_file_and_line_and_send_no_escape() {
    assert_eq!(
        error(petri("run -").write_stdin("x = 1, y = 1\no\x1b[2J!"), 1),
        "<stdin>:2: unexpected '\\u{1b}', in \"o [2J!\"; \
         --lines, --as and --alive say how to read a grid or a list\n"
    );
    assert_eq!(
        error(&mut petri("run nowhere.rle"), 1),
        "nowhere.rle: no such file or folder\n"
    );
    assert!(error(&mut petri("run - --rule Nowhere"), 2).contains("no rule of that name"));
    assert!(error(&mut petri("run - -g 2^1001"), 2).contains("2^1000"));
}

#[test]
fn a_comma_in_a_number_only_sets_off_thousands() {
    let glider = |flags: &str| petri(&format!("run patterns/spaceships/glider.rle {flags}"));
    for flag in ["-g", "--row", "--column", "--threads", "--max-memory"] {
        assert!(error(&mut glider(&format!("{flag} 1,5")), 2).contains("thousands"));
    }
    assert!(error(&mut glider("--board 1,000"), 2).contains("20x20"));
    let summary = json(&mut glider(
        "-g 1,500 --board 1,000x2,000 --max-memory 1,024",
    ));
    assert_eq!(
        [&summary["generation"], &summary["rule"]],
        ["1500", "B3/S23:P1000,2000"]
    );
    assert_eq!(
        json(&mut glider("--board 30,200"))["rule"],
        "B3/S23:P30,200"
    );

    let file = |generation| format!("#CXRLE Gen={generation}\nx = 1, y = 1\no!\n");
    assert_eq!(
        json(petri("run - -g 0").write_stdin(file("1,500")))["generation"],
        "1500"
    );
    assert!(error(petri("run -").write_stdin(file("1,5")), 1).contains("whole number"));
}

#[test]
fn identify_and_census() {
    let glider = json(&mut petri("identify patterns/spaceships/glider.rle"));
    assert_eq!(
        ["kind", "period", "dx", "dy", "apgcode", "name"].map(|field| &glider[field]),
        ["spaceship", "4", "1", "1", "xq4_153", "glider"]
    );
    assert_eq!(
        output(&mut petri("identify patterns/guns/gosper-glider-gun.rle")),
        "Gosper glider gun: gun of period 30\nemits: glider\n"
    );
    let census = json(&mut petri("census patterns/methuselahs/r-pentomino.rle"));
    assert_eq!(
        [
            &census["settled_at"],
            &census["objects"][0]["name"],
            &census["objects"][0]["count"]
        ],
        ["1103", "block", "8"]
    );
}

#[test]
fn completions_name_the_subcommands() {
    assert!(output(&mut petri("completions bash")).contains("census"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = std::process::Command::new(env!("CARGO_BIN_EXE_petri"))
        .args(["completions", "bash"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(
        (ended.status.code(), &ended.stderr[..]),
        (Some(0), &b""[..])
    );
}

#[test]
#[cfg(all(target_os = "linux", feature = "gui"))]
fn with_no_display_one_line_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let message = error(
        petri("patterns/classroom/toad.txt")
            .env("XDG_CONFIG_HOME", home.path())
            .env("XDG_DATA_HOME", home.path()),
        1,
    );
    assert!(
        message.lines().count() == 1 && message.contains("`petri run` needs neither"),
        "{message}"
    );
}
