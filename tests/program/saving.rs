//! Saving cannot lose data.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{error, petri};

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
    }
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
