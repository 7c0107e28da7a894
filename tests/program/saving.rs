//! These tests check that saving cannot lose data.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Output;

use super::{error, output, petri};

const SAVE: &str = "run patterns/spaceships/glider.rle -o";

#[test]
fn a_link_stays_a_link_and_permissions_stay() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (
        folder.path().join("real.rle"),
        folder.path().join("link.rle"),
    );
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.rle", &link).unwrap();
    petri(SAVE).arg(&link).assert().success();
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("#N Glider"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file() {
    // With the signal ignored the write fails as on a full disk; otherwise the process is killed.
    for trap in ["trap '' XFSZ;", ""] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("kept.rle");
        fs::write(&file, "old").unwrap();
        let script = format!("{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" {SAVE} \"$1\"");
        let mut shell = std::process::Command::new("sh");
        let ended = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_petri")])
            .arg(&file)
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), (!trap.is_empty()).then_some(1));
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");

        // Only a kill leaves a draft, and the next save in that folder removes it.
        let files = || fs::read_dir(folder.path()).unwrap().count();
        assert_eq!(files(), if trap.is_empty() { 2 } else { 1 });
        petri(SAVE).arg(&file).assert().success();
        assert_eq!(files(), 1);
    }
}

/// Runs a script in that folder, with the program as `$0` and a glider's file as `$1`.
fn shell(folder: &Path, script: &str) -> Output {
    let glider = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/patterns/spaceships/glider.rle"
    );
    std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_petri"), glider])
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn a_redirected_stream_is_added_to_and_never_replaced() {
    let pattern = output(petri(SAVE).arg("-"));
    for script in [
        r#"echo before > log; "$0" run "$1" -o /dev/stdout >> log; echo after >> log"#,
        r#"echo before > log; "$0" run "$1" -o /dev/stderr 2>> log; echo after >> log"#,
        r#"echo before > log; "$0" run "$1" -o /dev/fd/3 3>> log; echo after >> log"#,
        r#"{ echo before; "$0" run "$1" -o /dev/stdout; echo after; } > log"#,
        r#"ln -s /dev/stdout link; { echo before; "$0" run "$1" -o link; echo after; } > log"#,
        r#"{ echo before; "$0" run "$1" -o /dev/stdout; echo after; } | cat > log"#,
    ] {
        let folder = tempfile::tempdir().unwrap();
        shell(folder.path(), script);
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        assert_eq!(log, format!("before\n{pattern}after\n"), "{script}");
    }
}

#[test]
fn an_input_is_not_written_over_with_less_than_it_holds() {
    let high = "x = 3, y = 1, rule = B36/S23\n3o!\n";
    let torus = "x = 3, y = 1, rule = B3/S23:T9,9\n3o!\n";
    let two_patterns = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    for (text, script) in [
        (two_patterns, r#""$0" run in.rle -o in.rle"#),
        (two_patterns, r#""$0" run "$PWD/in.rle" -o ./in.rle"#),
        (
            two_patterns,
            r#"ln -s in.rle link.rle; "$0" run in.rle -o link.rle"#,
        ),
        (two_patterns, r#""$0" run - -o in.rle < in.rle"#),
        (
            two_patterns,
            r#"cat in.rle | "$0" run /dev/stdin -o in.rle"#,
        ),
        (
            two_patterns,
            r#"ln -s in.rle in.png; "$0" render in.rle -o in.png"#,
        ),
        (
            "x = 9, y = 1\n9o!\n",
            r#""$0" run in.rle --board 4x4 -o in.rle"#,
        ),
        (
            "x = 3, y = 1, rule = LifeHistory\nABC!\n",
            r#""$0" run in.rle --drop-marks -o in.rle"#,
        ),
        (
            "x = 3, y = 1, rule = LifeHistory\nABC!\n",
            r#""$0" run in.rle --to life105 -o in.rle"#,
        ),
        (high, r#""$0" run in.rle --to cells -o in.rle"#),
        (high, r#""$0" run - --to grid -o in.rle < in.rle"#),
        (
            high,
            r#"ln in.rle in.txt; "$0" run in.rle --to csv -o in.txt"#,
        ),
        (torus, r#""$0" run in.rle --to pairs -o in.rle"#),
        (torus, r#""$0" run in.rle --rule HighLife -o in.rle"#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("in.rle");
        fs::write(&file, text).unwrap();
        let ended = shell(folder.path(), script);
        assert_eq!(ended.status.code(), Some(1), "{script}");
        assert!(String::from_utf8_lossy(&ended.stderr).contains("not replaced"));
        assert_eq!(fs::read_to_string(&file).unwrap(), text, "{script}");
    }
}

#[test]
fn a_whole_input_or_another_file_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("two.rle"),
        "x = 3, y = 1\n3o!\nx = 1, y = 1\no!\n",
    )
    .unwrap();
    let script =
        r#"cp two.rle one.rle && "$0" run two.rle -o one.rle && "$0" run one.rle -o one.rle"#;
    assert!(shell(folder.path(), script).status.success());
    let summary = super::json(petri("run -g 0").arg(folder.path().join("one.rle")));
    assert_eq!(summary["generation"], "2");
}

#[test]
fn an_input_keeps_its_format_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, rule) in [
        ("post.txt", "x = 3, y = 1, rule = B36/S23\n3o!\n", "B36/S23"),
        ("lab.csv", "3 3\n---\nXXX\n---\n", "B3/S23:P3,3"),
    ] {
        let file = folder.path().join(name);
        fs::write(&file, text).unwrap();
        for job in ["run", "rewind"] {
            output(petri(job).arg(&file).arg("-o").arg(&file));
            assert_eq!(super::json(petri("run").arg(&file))["rule"], rule);
        }
    }
}

#[test]
fn a_pattern_is_never_saved_under_the_name_of_something_else() {
    let folder = tempfile::tempdir().unwrap();
    for (name, cause) in [
        ("a.png", "petri render"),
        ("a.GIF", "petri render"),
        ("a.jpg.gz", "petri render"),
        ("a.rule", "a rule file"),
        ("a.lua", "a script"),
    ] {
        for job in ["run", "run --to rle", "rewind"] {
            let mut save = petri(&format!("{job} patterns/spaceships/glider.rle -o"));
            assert!(error(save.arg(folder.path().join(name)), 1).contains(cause));
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("locked.rle");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(error(petri(SAVE).arg(&file), 1).contains("read-only"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn a_run_out_of_memory_keeps_the_generation_that_it_reached() {
    let folder = tempfile::tempdir().unwrap();
    let mut run =
        petri("run patterns/other-rules/lace.rle -g 1e6 --engine tiles --max-memory 1 -o");
    assert!(error(run.arg(folder.path().join("far.rle")), 1).contains("more memory"));
    let kept = fs::read_dir(folder.path())
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let summary = super::json(petri("run -g 0").arg(kept));
    assert_eq!(
        summary,
        super::json(&mut petri(&format!(
            "run patterns/other-rules/lace.rle -g {}",
            summary["generation"].as_str().unwrap()
        )))
    );
}
