//! Seeded random input, and kills at random moments. PETRI_SOAK_SECONDS and PETRI_KILLS lengthen them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::desktop::{Desktop, eventually, pause};
use super::{BLINKER, GLIDER, after};

const KEYS: &str = "space Return Escape Escape Tab period comma plus minus r d e s h l b k f t g n i c x y a v o u p less greater bracketleft bracketright \
    Delete Left Right Up Down shift+Left F1 ctrl+z ctrl+z ctrl+y ctrl+a ctrl+c ctrl+x ctrl+v ctrl+n ctrl+g ctrl+u ctrl+shift+k ctrl+shift+k ctrl+f ctrl+1 ctrl+2 ctrl+3 ctrl+s ctrl+o 1 7 \
    ctrl+Tab ctrl+shift+Tab ctrl+w ctrl+shift+t ctrl+shift+v shift+a shift+v m shift+h \
    slash F3 shift+F3 shift+p shift+d w j q shift+k shift+t shift+m shift+u shift+n shift+c shift+r ctrl+period ctrl+comma";

/// The commands that have no key. The command finder gives them, a few in each round and in turn.
const COMMANDS: [&str; 14] = [
    "What came before?",
    "Make it stable",
    "Copy as a forum post",
    "Random isotropic rule",
    "Example script: find a methuselah",
    "Do the same to all copies",
    "Carry out the pastes",
    "Small change of the rule",
    "Random rule that keeps the pattern",
    "Look ahead while placing",
    "Wind the start back",
    "Take the tour",
    "Type a grid",
    "Show all",
];
const COMMANDS_A_ROUND: usize = 5;

/// The limit that the soak sets for the engines.
const ENGINE_MIB: u64 = 128;
/// What undo and the timeline may keep, as docs/running.md says.
const HISTORY_MIB: u64 = 512;
/// Textures, fonts, and the allocator's slack.
const WINDOW_MIB: u64 = 128;

/// How far memory may drift and still be level: what the allocator keeps of one run's engines.
const LEVEL_MIB: u64 = 64;
const INPUTS_A_COMMAND: usize = 24;

/// A machine, a forum post, and one pattern of each family of rules. Their number is odd, so each
/// meets a search and a script in turn.
const SCENES: [&str; 11] = [
    include_str!("../samples/snark-loop.rle"),
    "x = 3, y = 3\nbo$2bo$3o!\n#C [[ LABEL 1 1 4 \"glider\" PASTET 3 PASTE 2o$2o! 12 0 ]]\n",
    "x = 3, y = 3, rule = B2o/S2m34H\nb2o$2o$bo!\n",
    "x = 3, y = 3, rule = LifeSuper\n.2A$2A$.AH!\n",
    include_str!("../../patterns/guns/gosper-glider-gun.rle"),
    include_str!("../../patterns/other-rules/wireworld-xor.rle"),
    "x = 3, y = 3, rule = LifeHistory\n.2A$2A$.AD!\n",
    include_str!("../../patterns/other-rules/bug.rle"),
    "x = 3, y = 3, rule = B2-a/S12\nb2o$2o$bo!\n",
    include_str!("../../patterns/other-rules/star-wars-photon.rle"),
    "x = 3, y = 3, rule = B2/S34H:T40,30\nb2o$2o$bo!\n",
];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// A field of the process's status: VmRSS is what is in memory, and VmHWM the most that has been.
fn mebibytes(desktop: &Desktop, field: &str) -> u64 {
    let status = desktop.process_file("status");
    let (_, rest) = status.split_once(&format!("{field}:")).unwrap();
    let kibibytes = rest.split_whitespace().next().unwrap();
    kibibytes.parse::<u64>().unwrap() / 1024
}

fn peak_mib(desktop: &Desktop) -> u64 {
    mebibytes(desktop, "VmHWM")
}

fn median(values: &[u64]) -> u64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted[sorted.len() / 2]
}

fn command(desktop: &Desktop, name: &str) {
    desktop.keys("ctrl+k");
    desktop.enter(name);
}

/// Opens a pattern, floats a glider over it, and every other round starts a search or a script.
fn set_the_scene(desktop: &Desktop, round: usize) {
    for (text, keys) in [
        (SCENES[round % SCENES.len()], "ctrl+shift+v"),
        (GLIDER, "ctrl+v"),
    ] {
        let _held = desktop.copy(text);
        desktop.keys(keys);
    }
    match round % 4 {
        0 => command(desktop, "Search random soups"),
        2 => command(desktop, "Example script: count soups"),
        _ => {}
    }
}

fn random_input(desktop: &Desktop, random: &mut fastrand::Rng) {
    // The File menu, with its Quit, is at the top left.
    let mut place = || {
        let (x, y) = (random.u32(2..1198), random.u32(36..758));
        format!("mousemove --window WINDOW {x} {y}")
    };
    let (from, to) = (place(), place());
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    desktop.xdotool(&match random.u8(..10) {
        0..5 => format!("key {}", random.choice(keys).unwrap()),
        5..7 => format!("{from} click {}", random.choice([1, 1, 1, 4, 5]).unwrap()),
        7 => format!("{from} mousedown 3 {to} mouseup 3"),
        _ => format!("{from} mousedown 1 sleep 0.02 {to} mouseup 1"),
    });
}

fn calm_down(desktop: &Desktop) {
    desktop.keys("Escape Escape Escape Escape");
    command(desktop, "Stop the search");
    desktop.keys("Escape Escape");
}

/// Adds one more unsaved tab, kills Petri, and sees that tab and every other come back.
fn assert_a_kill_loses_nothing(desktop: &mut Desktop, round: usize) {
    let marker = format!("#C marker {round}\nx = 0, y = 0\n{}o!\n", 100 + round);
    let held = desktop.copy(&marker);
    desktop.keys("ctrl+shift+v");
    let is_marked = |file: &PathBuf| {
        std::fs::read_to_string(file).is_ok_and(|text| text.contains(&format!("marker {round}")))
    };
    eventually("the new tab to be in recovery", || {
        desktop.recovery_files().iter().any(is_marked).then_some(())
    });
    drop(held);
    // Settings, with the tab that is shown, are written a moment later.
    pause(1500);
    let unsaved = desktop.recovery_files().len();
    desktop.kill();
    desktop.launch(None);
    eventually("every tab to be back", || {
        (desktop.recovery_files().len() == unsaved).then_some(())
    });
    assert_eq!(desktop.shown(), after(&marker, 0), "round {round}");
}

/// An emptied tab closes without asking if it has no file and its rule has a name. Any other asks, and
/// "Don't save" is the second button.
fn close_tabs(desktop: &Desktop) {
    for _ in 0..2 * desktop.recovery_files().len() {
        if !desktop.recovery_files().is_empty() {
            desktop.keys("ctrl+shift+k ctrl+w Tab Tab space Escape Escape ctrl+Tab");
        }
    }
}

/// The first third of the time has a kill in each round. The rest is one process, whose memory
/// between rounds must be about the same in its second half as in its first.
#[test]
#[ignore = "needs Xvfb"]
fn random_input_and_kills_bring_no_panic_lose_no_work_and_leave_memory_level() {
    let (mut desktop, mut random) = (Desktop::new(), fastrand::Rng::with_seed(1970));
    desktop.has_dialogs = false;
    desktop.set_settings(&format!(r#", "max_memory_mib": {ENGINE_MIB}"#));
    desktop.launch(None);
    let allowed = peak_mib(&desktop) + ENGINE_MIB + HISTORY_MIB + WINDOW_MIB;
    let length = Duration::from_secs(setting("PETRI_SOAK_SECONDS", 60));
    let (began, mut resting) = (Instant::now(), Vec::new());
    let mut commands = COMMANDS.into_iter().cycle();
    for round in 0.. {
        set_the_scene(&desktop, round);
        for name in commands.by_ref().take(COMMANDS_A_ROUND) {
            command(&desktop, name);
            for _ in 0..INPUTS_A_COMMAND {
                random_input(&desktop, &mut random);
                pause(40);
                assert_eq!(desktop.stderr(), "", "round {round}, after {name}");
            }
            desktop.keys("Escape Escape");
        }
        calm_down(&desktop);
        let peak = peak_mib(&desktop);
        assert!(
            peak <= allowed,
            "{peak} MiB, where the limits add up to {allowed}"
        );
        let kills = round == 0 || began.elapsed() < length / 3;
        if kills {
            assert_a_kill_loses_nothing(&mut desktop, round);
        }
        close_tabs(&desktop);
        assert_eq!(desktop.stderr(), "", "round {round}");
        if !kills {
            resting.push(mebibytes(&desktop, "VmRSS"));
        }
        if began.elapsed() > length && resting.len() >= 2 {
            println!("{round} rounds; MiB between the last of them: {resting:?}");
            break;
        }
    }
    let (early, late) = resting.split_at(resting.len() / 2);
    assert!(median(late) <= median(early) + LEVEL_MIB, "{resting:?}");
    desktop.keys("Escape Escape ctrl+q");
    desktop.wait_for_exit();
    assert_eq!(desktop.stderr(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn playing_and_moving_about_do_not_leak() {
    let desktop = super::opened("blinker.rle", BLINKER);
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
            // The file is newer than the recovered work knows, so Petri asks. Replace is the second button.
            pause(1000);
            desktop.keys("Tab Tab space");
        }
        eventually("the save", || {
            (desktop.saved("soup.rle") == expected && desktop.recovery_files().is_empty())
                .then_some(())
        });
        desktop.keys("Escape Escape");
    }
}
