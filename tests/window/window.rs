//! What a desktop expects of any window.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, PropMode, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::{Desktop, Process, eventually, pause};
use super::{BLINKER, GLIDER, after, grid, opened};

#[test]
#[ignore = "needs Xvfb"]
fn it_repaints_when_restored_or_uncovered() {
    let desktop = opened("glider.rle", GLIDER);
    // Out of the way, as a pointer that enters the window makes it draw.
    desktop.xdotool("mousemove 0 0");
    desktop.wait_for_rest();
    let picture = grid(&desktop);
    let is_back = || (grid(&desktop) == picture).then_some(());

    desktop.xdotool("windowminimize --sync WINDOW sleep 1 windowactivate --sync WINDOW sleep 1");
    eventually("the picture after a restore", is_back);

    let other = desktop.connect();
    let (cover, root) = (other.generate_id().unwrap(), other.setup().roots[0].root);
    let white = CreateWindowAux::new()
        .override_redirect(1)
        .background_pixel(0xff_ffff);
    let class = WindowClass::INPUT_OUTPUT;
    other
        .create_window(0, cover, root, 200, 200, 700, 500, 0, class, 0, &white)
        .unwrap();
    other.map_window(cover).unwrap().check().unwrap();
    pause(1000);
    other.destroy_window(cover).unwrap().check().unwrap();
    eventually("the picture after being covered", is_back);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_title_has_the_name_and_an_unsaved_mark() {
    let desktop = opened("滑翔机 글라이더.rle", GLIDER);
    desktop.wait_for_title("滑翔机 글라이더.rle – Petri");
    desktop.click((200, 200));
    desktop.wait_for_title("*滑翔机 글라이더.rle – Petri");
    // The save ends on another thread, with no more input.
    desktop.keys("ctrl+s");
    desktop.wait_for_title("滑翔机 글라이더.rle – Petri");
}

#[test]
#[ignore = "needs Xvfb"]
fn chinese_and_korean_names_are_not_boxes() {
    // Boxes would all look the same.
    let names = ["滑翔", "机器", "글라", "이더"].map(|name| {
        let desktop = opened(&format!("{name}.rle"), GLIDER);
        desktop.pixels((720, 0), 140)
    });
    assert!(names[0] != names[1] && names[2] != names[3]);
}

fn drag_in(desktop: &Desktop, names: &[&str]) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/drag_source.py");
    let source = desktop
        .command("/usr/bin/python3")
        .arg(script)
        .args(names)
        .spawn();
    let mut source = Process(source.expect("python3 is installed"));
    let window = desktop.activate("--name ^drag-source$");
    desktop.xdotool(&format!(
        "windowmove --sync {window} 0 0 sleep 0.5 mousemove --window {window} 10 10 sleep 0.2 mousedown 1"
    ));
    for step in 1..=6 {
        desktop.xdotool(&format!("sleep 0.15 mousemove {0} {0}", step * 50));
    }
    desktop.xdotool("sleep 0.3 mouseup 1");
    let status = eventually("the drag to end", || source.0.try_wait().unwrap());
    assert!(status.success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_file_dragged_from_another_program_opens_and_a_folder_does_no_harm() {
    let desktop = opened("blinker.rle", BLINKER);
    std::fs::create_dir(desktop.path("folder")).unwrap();
    drag_in(&desktop, &["folder"]);
    desktop.write("a glider, 100% é.rle", GLIDER);
    drag_in(&desktop, &["a glider, 100% é.rle"]);
    desktop.wait_for_title("a glider, 100% é.rle – Petri");
    desktop.activate("--name Petri$");
    assert_eq!(desktop.shown(), after(GLIDER, 0));
    assert_eq!(desktop.stderr(), "");
}

fn at_192_dpi(screen: &str) -> Desktop {
    let mut desktop = Desktop::with_screen(screen);
    let connection = desktop.connect();
    let (root, name) = (connection.setup().roots[0].root, AtomEnum::RESOURCE_MANAGER);
    let setting = b"Xft.dpi:\t192\n";
    let request =
        connection.change_property8(PropMode::REPLACE, root, name, AtomEnum::STRING, setting);
    request.unwrap().check().unwrap();
    desktop.launch(None);
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn at_192_dpi_it_opens_twice_as_large_but_within_the_screen() {
    assert_eq!(at_192_dpi("2800x1800x24").size(), (2400, 1520));
    let (width, height) = at_192_dpi("1920x1080x24").size();
    assert!((1800..1920).contains(&width) && (900..1040).contains(&height));
}

#[test]
#[ignore = "needs Xvfb"]
fn it_cannot_be_made_too_small_to_use() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    desktop.xdotool("windowsize --sync WINDOW 300 200");
    assert_eq!(desktop.size(), (640, 400));
}

#[test]
#[ignore = "needs Xvfb"]
fn it_opens_at_the_size_that_it_had_before_going_full_screen() {
    let mut desktop = Desktop::new();
    desktop.launch(None);
    desktop.xdotool("mousemove 0 0 windowsize --sync WINDOW 900 640");
    for size in [(1400, 900), (900, 640), (1400, 900)] {
        pause(1500);
        desktop.keys("F11");
        eventually("F11", || (desktop.size() == size).then_some(()));
    }
    desktop.wait_for_rest();
    desktop.close();
    desktop.wait_for_exit();
    desktop.launch(None);
    assert_eq!(desktop.size(), (900, 640));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_close_button_asks_if_work_cannot_be_kept() {
    let mut desktop = Desktop::new();
    std::fs::create_dir_all(desktop.path(".local/share/petri")).unwrap();
    desktop.write(
        ".local/share/petri/recovery",
        "a file where the folder should be",
    );
    desktop.write("glider.rle", GLIDER);
    desktop.launch(Some("glider.rle"));
    desktop.click((200, 200));
    desktop.xdotool("mousemove 0 0");
    desktop.wait_for_rest();
    let before = grid(&desktop);
    desktop.close();
    eventually("the question", || (grid(&desktop) != before).then_some(()));
    desktop.wait_for_rest();
    desktop.wait_for_title("*glider.rle – Petri");
}
