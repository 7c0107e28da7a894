use petri::{Control, Pattern, Point, Rect, Universe};

use super::*;
use crate::document::{Checkpoint, Timeline};

fn stored(name: &str) -> Work {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    read(&folder.join(name)).unwrap()
}

fn work_of(timeline: &Timeline) -> Work {
    Work {
        camera: None,
        typed_grid: None,
        facts: timeline.facts().clone(),
        now: timeline.now().clone(),
        about: About::default(),
        source: None,
    }
}

fn soup(side: u32, rule: &str) -> Timeline {
    let rect = Rect::sized(Point::default(), side, side).unwrap();
    let cells = Pattern::random(&rect, 0.4, 7).unwrap();
    Timeline::new(Snapshot::new(cells, rule.parse().unwrap()))
}

fn step(timeline: &mut Timeline) {
    let mut universe = Universe::new(timeline.now().clone());
    universe.advance(&1.into(), &Control::new()).unwrap();
    timeline.arrive(Checkpoint {
        snapshot: universe.snapshot(),
        bytes: 0,
    });
}

fn click(timeline: &mut Timeline, x: i64, state: u8) {
    let now = timeline.now();
    let cells = now.pattern().toggled(&Pattern::from_cells([(x, 5, state)]));
    timeline.edit(now.with_pattern(cells));
}

#[test]
fn a_posts_labels_and_the_origin_of_its_view_come_back() {
    let text = "#C [[ X 0 LABEL 1 2 8 \"a\" ]]\nx = 9, y = 1\no8b!";
    let seed = petri::Seed::read(text.as_bytes()).unwrap().seed;
    let mut work = work_of(&Timeline::new(seed.snapshot));
    work.about = seed.about;
    let bytes = journal::Journal::default().lines_for(&work).unwrap();
    let post = petri::internal::Post::of(&journal::read(&bytes).unwrap().about);
    assert_eq!(post.labels[0].cell, Point::new(1, 2));
    assert_eq!(post.opening.centre[0], Some((4.into(), 0.0)));
}

#[test]
fn every_stored_version_opens_whole() {
    for name in ["recovery-1.json", "recovery-2.json"] {
        let work = stored(name);
        let timeline = Timeline::resumed(work.facts, work.now);
        let facts = [0, 7, 9].map(|generation| {
            let mut universe = Universe::new(timeline.seed().clone());
            let patches = &timeline.facts().patches;
            crate::document::run_through(
                &mut universe,
                patches,
                &generation.into(),
                &Control::new(),
            )
            .unwrap();
            let snapshot = universe.snapshot();
            assert!(generation != 9 || snapshot == *timeline.now(), "{name}");
            format!("{} {}", snapshot.pattern().population(), snapshot.rule())
        });
        assert_eq!(facts, ["3 B3/S23", "4 B36/S23", "4 B36/S23"], "{name}");
        assert_eq!(
            [&work.about.name, &work.about.author, &work.about.comments],
            ["Blinker", "A student", "one\ntwo"]
        );
        assert_eq!(work.source.unwrap().path(), Some(Path::new("blinker.rle")));
    }
}

#[test]
fn work_is_an_orphan_only_once_its_window_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let mut slots = [(); 2].map(|()| Slot::create(folder.path()).unwrap());
    for slot in &mut slots {
        slot.write(&stored("recovery-1.json")).unwrap();
    }
    assert!(Slot::orphans(folder.path()).is_empty());
    let [first, _second] = slots;
    drop(first);
    let orphans = Slot::orphans(folder.path());
    assert_eq!(orphans.len(), 1);
    assert_eq!(read(orphans[0].path()).unwrap(), stored("recovery-1.json"));
}

#[test]
fn a_lock_left_by_a_kill_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("work-killed.lock"), "").unwrap();
    assert!(Slot::orphans(folder.path()).is_empty());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn every_write_reads_back() {
    for rule in ["B3/S23", "345/2/4:T300,300"] {
        let folder = tempfile::tempdir().unwrap();
        let mut slot = Slot::create(folder.path()).unwrap();
        let (mut timeline, mut random) = (soup(140, rule), fastrand::Rng::with_seed(1));
        for _ in 0..40 {
            match random.u8(..4) {
                0 => step(&mut timeline),
                _ => click(&mut timeline, random.i64(..) % 140, random.u8(1..4)),
            }
            slot.write(&work_of(&timeline)).unwrap();
            assert_eq!(read(slot.path()).unwrap(), work_of(&timeline), "{rule}");
        }
    }
}

#[test]
fn the_file_grows_by_the_edits_and_not_by_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let mut slot = Slot::create(folder.path()).unwrap();
    let mut timeline = soup(512, "B3/S23");
    let mut write = |timeline: &Timeline| {
        slot.write(&work_of(timeline)).unwrap();
        slot.path().metadata().unwrap().len()
    };
    let one_pattern = write(&timeline);
    click(&mut timeline, 0, 1);
    assert!(write(&timeline) < one_pattern + 1000);
    for x in 0..40 {
        step(&mut timeline);
        click(&mut timeline, x, 1);
        assert!(write(&timeline) < 6 * one_pattern);
    }
}

#[test]
fn a_write_torn_by_a_kill_leaves_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let mut slot = Slot::create(folder.path()).unwrap();
    let mut timeline = soup(8, "B3/S23");
    let before = work_of(&timeline);
    slot.write(&before).unwrap();
    let whole_length = slot.path().metadata().unwrap().len() as usize;
    click(&mut timeline, 20, 1);
    slot.write(&work_of(&timeline)).unwrap();
    let bytes = std::fs::read(slot.path()).unwrap();
    for length in (whole_length..bytes.len() - 1).step_by(13) {
        std::fs::write(slot.path(), &bytes[..length]).unwrap();
        assert_eq!(read(slot.path()).unwrap(), before);
    }
}
