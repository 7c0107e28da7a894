//! Recovery and settings in a home that is on a network share, or that other users can reach.

#[path = "../mocks/share.rs"]
mod share;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::desktop::{Desktop, Process, eventually, pause};
use super::draw_row;

const RECOVERY: &str = ".local/share/petri/recovery";

fn launch_on_share(desktop: &Desktop) -> Process {
    let mut petri = desktop.command(env!("CARGO_BIN_EXE_petri"));
    petri.env("LD_PRELOAD", share::build_in(&desktop.path("")));
    let petri = petri.env("SHARE_LACKS", "flush permissions locks").spawn();
    let petri = Process(petri.unwrap());
    desktop.activate(&format!("--all --pid {} --name Petri$", petri.0.id()));
    // By then it has also taken its second look for work that was left.
    pause(2500);
    petri
}

fn shows_unsaved_work(desktop: &Desktop) -> bool {
    let title = desktop.xdotool("getactivewindow getwindowname");
    title.starts_with('*')
}

#[test]
#[ignore = "needs Xvfb"]
fn a_home_without_locks_keeps_settings_and_gives_work_back_once_its_window_has_gone() {
    let desktop = Desktop::new();
    let first = launch_on_share(&desktop);
    desktop.keys("ctrl+n");
    desktop.xdotool("mousemove 400 400 sleep 0.2 mousedown 1 sleep 0.08 mouseup 1");
    eventually("recovery", || desktop.recovery_files().pop());
    eventually("settings", || {
        fs::read(desktop.path(".config/petri/settings.json")).ok()
    });

    let second = launch_on_share(&desktop);
    assert!(!shows_unsaved_work(&desktop));
    drop((first, second));
    let _third = launch_on_share(&desktop);
    eventually("the work", || shows_unsaved_work(&desktop).then_some(()));
    assert_eq!(desktop.path(RECOVERY).read_dir().unwrap().count(), 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_recovery_folder_is_private_whether_it_is_new_or_old() {
    let mut desktop = Desktop::new();
    let folder = desktop.path(RECOVERY);
    let mode = || folder.metadata().unwrap().permissions().mode() & 0o777;
    desktop.launch(None);
    draw_row(&desktop);
    eventually("recovery", || desktop.recovery_files().pop());
    assert_eq!(mode(), 0o700);
    desktop.kill();
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    desktop.launch(None);
    assert_eq!(mode(), 0o700);
}
