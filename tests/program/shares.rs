//! These tests cover saving on network shares, and in folders that several users share.

#[path = "../mocks/share.rs"]
mod share;

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

const OLD: &str = "x = 1, y = 1\no!\n";
/// Root may write anywhere, so under root Petri runs as this user and group.
const NOBODY: u32 = 65534;

struct Folder(tempfile::TempDir);

impl Folder {
    /// Makes a folder that holds the file `shared/a.rle`, and gives the file this mode.
    fn new(mode: u32) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("shared")).unwrap();
        fs::write(folder.path("shared/a.rle"), OLD).unwrap();
        fs::write(folder.path("block.rle"), "x = 2, y = 2\n2o$2o!").unwrap();
        for (name, mode) in [("", 0o755), ("block.rle", 0o644), ("shared", 0o777)] {
            folder.set_mode(name, mode);
        }
        folder.set_mode("shared/a.rle", mode);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    fn is_roots(&self) -> bool {
        self.path("").metadata().unwrap().uid() == 0
    }

    /// Returns a command that saves a block over the file.
    fn save(&self, program: PathBuf) -> Command {
        let mut command = Command::new(program);
        command.args(["run", "block.rle", "-o", "shared/a.rle"]);
        command.current_dir(self.path(""));
        command
    }

    fn save_on_share(&self, lacks: &str) -> Result<(), String> {
        let mut command = self.save(env!("CARGO_BIN_EXE_petri").into());
        command.env("LD_PRELOAD", share::build_in(self.0.path()));
        outcome(command.env("SHARE_LACKS", lacks))
    }

    fn save_as_plain_user(&self) -> Result<(), String> {
        // The program is copied, since the other user may not be able to reach the folder in which
        // it was built.
        let program = self.path("petri");
        outcome(
            Command::new("cp")
                .arg(env!("CARGO_BIN_EXE_petri"))
                .arg(&program),
        )
        .unwrap();
        let mut command = self.save(program);
        if self.is_roots() {
            command.uid(NOBODY).gid(NOBODY);
        }
        outcome(&mut command)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Whether the file has the block, and no draft lies beside it.
    fn is_saved(&self) -> bool {
        self.text("shared/a.rle").ends_with("2o$2o!\n")
            && self.path("shared").read_dir().unwrap().count() == 1
    }

    fn access(&self) -> (u32, u32, u32) {
        let file = self.path("shared/a.rle").metadata().unwrap();
        (file.uid(), file.gid(), file.mode())
    }
}

fn outcome(command: &mut Command) -> Result<(), String> {
    let ended = command.output().unwrap();
    let complaint = String::from_utf8(ended.stderr).unwrap();
    ended.status.success().then_some(()).ok_or(complaint)
}

#[test]
fn a_share_needs_no_flush_permissions_or_locks() {
    for lacks in ["flush", "permissions", "locks", "flush permissions locks"] {
        for mode in [0o644, 0o600] {
            let folder = Folder::new(mode);
            let access = folder.access();
            assert_eq!(folder.save_on_share(lacks), Ok(()));
            assert!(folder.is_saved() && folder.access() == access, "{lacks}");
        }
    }
}

#[test]
fn a_disk_that_fails_leaves_the_old_file_whether_or_not_it_has_a_second_name() {
    let folder = Folder::new(0o644);
    for name in ["second", "third"] {
        assert!(folder.save_on_share("disk").is_err());
        assert_eq!(folder.text("shared/a.rle"), OLD);
        fs::hard_link(folder.path("shared/a.rle"), folder.path(name)).unwrap();
    }
}

#[test]
fn a_file_that_only_others_may_write_is_left_alone() {
    let folder = Folder::new(0o464);
    let complaint = folder.save_as_plain_user().unwrap_err();
    assert!(complaint.contains("read-only"), "{complaint}");
    assert_eq!(folder.text("shared/a.rle"), OLD);
}

#[test]
fn a_writable_file_is_saved_in_any_folder_and_keeps_its_owner_and_group() {
    for folder_mode in [0o777, 0o1777, 0o555] {
        let folder = Folder::new(0o666);
        folder.set_mode("shared", folder_mode);
        let access = folder.access();
        assert_eq!(folder.save_as_plain_user(), Ok(()));
        assert!(folder.is_saved() && folder.access() == access);
        folder.set_mode("shared", 0o777);
    }
}

#[test]
fn a_file_that_can_be_replaced_whole_is_and_keeps_its_owner_and_group() {
    let folder = Folder::new(0o640);
    let file = folder.path("shared/a.rle");
    if folder.is_roots() {
        chown(&file, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    let (access, number) = (folder.access(), file.metadata().unwrap().ino());
    outcome(&mut folder.save(env!("CARGO_BIN_EXE_petri").into())).unwrap();
    assert!(folder.is_saved() && folder.access() == access);
    assert_ne!(file.metadata().unwrap().ino(), number);
}

#[test]
fn hard_links_stay_one_file_as_it_grows_or_shrinks() {
    for old in [OLD.to_owned(), OLD.repeat(99)] {
        let folder = Folder::new(0o666);
        fs::write(folder.path("shared/a.rle"), old).unwrap();
        fs::hard_link(folder.path("shared/a.rle"), folder.path("second")).unwrap();
        outcome(&mut folder.save(env!("CARGO_BIN_EXE_petri").into())).unwrap();
        assert!(folder.is_saved());
        assert_eq!(folder.text("second"), folder.text("shared/a.rle"));
    }
}
