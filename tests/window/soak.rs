//! Seeded random input, and kills at random moments. PETRI_SOAK_SECONDS and PETRI_KILLS lengthen them.

use std::time::{Duration, Instant};

use super::desktop::{Desktop, eventually, pause};

const KEYS: &str = "space Return Escape Escape Tab period comma plus minus r d e s h l b k f t g n i c x y a v o u p less greater bracketleft bracketright \
    Delete Left Right Up Down shift+Left F1 ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+n ctrl+g ctrl+u ctrl+shift+k ctrl+shift+k ctrl+f ctrl+1 ctrl+2 ctrl+3 ctrl+s ctrl+o 1 7 \
    ctrl+Tab ctrl+shift+Tab ctrl+w ctrl+shift+t ctrl+shift+v shift+a";

/// The limit that the soak sets for the engines.
const ENGINE_MIB: u64 = 128;
/// What undo and the timeline may keep, as docs/window.md says.
const HISTORY_MIB: u64 = 512;
/// Textures, fonts, and the allocator's slack.
const WINDOW_MIB: u64 = 128;

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// The most that has been in memory at once.
fn peak_mib(desktop: &Desktop) -> u64 {
    let status = desktop.process_file("status");
    let (_, rest) = status.split_once("VmHWM:").unwrap();
    let kibibytes = rest.split_whitespace().next().unwrap();
    kibibytes.parse::<u64>().unwrap() / 1024
}

#[test]
#[ignore = "needs Xvfb"]
fn random_input_neither_crashes_nor_hangs_it_nor_outgrows_its_limits() {
    let (mut desktop, mut random) = (Desktop::new(), fastrand::Rng::with_seed(1970));
    desktop.has_dialogs = false;
    desktop.set_settings(&format!(r#", "max_memory_mib": {ENGINE_MIB}"#));
    desktop.launch(None);
    let allowed = peak_mib(&desktop) + ENGINE_MIB + HISTORY_MIB + WINDOW_MIB;
    let (began, mut reported) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_secs(setting("PETRI_SOAK_SECONDS", 25)) {
        // The File menu, with its Quit, is at the top left.
        let mut place = || {
            format!(
                "mousemove --window WINDOW {} {}",
                random.u32(2..1198),
                random.u32(36..758)
            )
        };
        let (from, to) = (place(), place());
        desktop.xdotool(&match random.u8(..10) {
            0..5 => format!(
                "key {}",
                random
                    .choice(KEYS.split_whitespace().collect::<Vec<_>>())
                    .unwrap()
            ),
            5..7 => format!("{from} click {}", random.choice([1, 1, 1, 4, 5]).unwrap()),
            7 => format!("{from} mousedown 3 {to} mouseup 3"),
            _ => format!("{from} mousedown 1 sleep 0.02 {to} mouseup 1"),
        });
        assert_eq!(desktop.stderr(), "");
        let peak = peak_mib(&desktop);
        assert!(
            peak <= allowed,
            "{peak} MiB, where the limits add up to {allowed}"
        );
        if began.elapsed().as_secs() / 60 > reported {
            reported += 1;
            println!("minute {reported}: at most {peak} MiB");
        }
    }
    desktop.keys("Escape Escape Escape Escape ctrl+q");
    desktop.wait_for_exit();
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn playing_and_moving_about_do_not_leak() {
    let desktop = super::opened("blinker.rle", super::BLINKER);
    // A round is some fifty frames, and remakes the grid's texture at several sizes.
    let round = || {
        desktop.keys("space bracketleft bracketleft p bracketright bracketright p space r");
    };
    (0..3).for_each(|_| round());
    let before = peak_mib(&desktop);
    (0..8).for_each(|_| round());
    let after = peak_mib(&desktop);
    assert!(after <= before + 16, "from {before} MiB to {after}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_kill_at_any_moment_leaves_files_whole_and_the_work_recoverable() {
    let (mut desktop, mut random) = (Desktop::new(), fastrand::Rng::with_seed(2026));
    desktop.has_dialogs = false;
    // Large enough for a kill to land within a save.
    let soup = petri::Pattern::random(
        &petri::Rect::sized(petri::Point::default(), 2000, 2000).unwrap(),
        0.5,
        1,
    )
    .unwrap();
    std::fs::write(
        desktop.path("soup.rle"),
        petri::Seed::new(petri::Snapshot::new(soup, Default::default()))
            .write()
            .unwrap()
            .bytes,
    )
    .unwrap();
    let mut expected = desktop.saved("soup.rle");
    desktop.launch(Some("soup.rle"));
    for round in 0..setting("PETRI_KILLS", 2) {
        let (before, old_recovery) = (desktop.saved("soup.rle"), desktop.recovery_files());
        // The soup is a square that it fills, so inverting all of it is an edit that can be foreseen.
        let whole = petri::Pattern::filled(&expected.pattern().bounds().unwrap(), 1);
        expected = expected.with_pattern(whole.without(expected.pattern()));
        desktop.keys("ctrl+a v Return");
        eventually("recovery to be written", || {
            desktop
                .recovery_files()
                .into_iter()
                .find(|file| !old_recovery.contains(file))
        });
        pause(3000);
        desktop.xdotool("key ctrl+s");
        pause(random.u64(..150));
        desktop.kill();

        let on_disk = desktop.saved("soup.rle");
        assert!(on_disk == before || on_disk == expected);
        desktop.launch(None);
        pause(1000);
        desktop.keys("ctrl+e");
        desktop.enter(&format!("{round}.mc"));
        assert_eq!(desktop.saved(&format!("{round}.mc")), expected);
        // From here the next round's edit is the only unsaved work.
        desktop.keys("ctrl+s");
        if on_disk == expected && !desktop.recovery_files().is_empty() {
            // The file is newer than the recovered work knows, so Petri asks.
            pause(1000);
            desktop.keys("Return");
        }
        eventually("the save", || {
            (desktop.saved("soup.rle") == expected && desktop.recovery_files().is_empty())
                .then_some(())
        });
        desktop.keys("Escape Escape");
    }
}
