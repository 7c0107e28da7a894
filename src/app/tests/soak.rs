//! Random events, with replies arriving at random moments.

use super::rig::{GLIDER, Rig};
use crate::app::editor::*;

const RULES: [&str; 7] = [
    "B3/S23",
    "B36/S23",
    "B3/S23:T30,20",
    "B3/S23:P7,7",
    "23/3/4",
    "B0123478/S01234678",
    "B3/S23:K40*,40",
];
/// Each is slow by design, or leaves the program.
const SKIPPED: [Command; 4] = [
    Command::File(FileCommand::Quit),
    Command::File(FileCommand::Export(Export::Gif)),
    Command::Analyse(AnalyseCommand::Identify),
    Command::Analyse(AnalyseCommand::Census),
];

fn random_event(rig: &mut Rig, random: &mut fastrand::Rng) -> Option<Event> {
    let at = [random.f64() * 800.0 - 400.0, random.f64() * 600.0 - 300.0];
    if let Some(purpose) = rig.asked.take() {
        let name = random.choice(["a.rle", "b.mc.gz", "c.cells", "d", "missing/e.rle"])?;
        return Some(Event::PathChosen(
            purpose,
            if random.u8(..4) == 0 {
                Chosen::Picked(rig.path(name))
            } else {
                Chosen::Cancelled
            },
        ));
    } else if rig.editor.dialog.is_some() {
        return Some(Event::Answer(random.choice([
            Answer::Yes,
            Answer::Secondary,
            Answer::Cancel,
        ])?));
    }
    rig.jobs.retain(|(_, job)| job.kind() != JobKind::Forecast);
    let is_large = rig
        .now()
        .pattern()
        .bounds()
        .is_some_and(|bounds| bounds.width().max(bounds.height()) > 700.into());
    Some(match random.u8(..100) {
        _ if rig.editor.view.camera.zoom() < 1.0 => {
            Event::Camera(CameraMove::GoTo(petri::Point::default()))
        }
        0..10 if is_large => Event::Command(Command::Edit(EditCommand::Clear)),
        0..30 => Event::Command(
            random.choice(
                entries()
                    .map(|entry| entry.command)
                    .filter(|command| !SKIPPED.contains(command))
                    .collect::<Vec<_>>(),
            )?,
        ),
        30..36 => Event::Command(Command::Arrow {
            dx: random.i8(-1..=1),
            dy: random.i8(-1..=1),
            is_large: random.bool(),
        }),
        36..46 => Event::Pointer(Pointer::Down {
            at,
            has_shift: random.u8(..4) == 0,
            is_double: random.u8(..8) == 0,
        }),
        46..60 => Event::Pointer(Pointer::Moved(at)),
        60..70 => Event::Pointer(Pointer::Up),
        70..73 => Event::Camera(CameraMove::Wheel {
            notches: random.f64() * 2.0 - 1.0,
            at,
        }),
        73..78 => Event::Tick(rig.editor.time + random.f64()),
        78..80 => Event::GoToGeneration(random.u8(..60).into()),
        80 => Event::SetRule(random.choice(RULES)?.parse().ok()?),
        81 => Event::SetBrush(random.u8(..5)),
        82..88 if rig.request.is_some() => rig.report(random.u32(1..9)),
        _ => rig.next_reply()?,
    })
}

fn soak(seed: u64, events: usize) {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(seed));
    rig.open("start.txt", &GLIDER.replace(' ', "\n"));
    let start = rig.now();
    rig.serves_at_once = false;
    for _ in 0..events {
        random_event(&mut rig, &mut random)
            .into_iter()
            .for_each(|event| rig.send(event));
    }
    rig.jobs.retain(|(_, job)| job.kind() != JobKind::Forecast);
    rig.serves_at_once = true;
    rig.send(Event::Pointer(Pointer::Up));
    rig.keys("Ctrl+A");

    // Whatever happened, the generation on screen follows from the edits.
    let timeline = &rig.editor.document.timeline;
    let edit = timeline
        .edits()
        .iter()
        .rfind(|edit| edit.generation() <= timeline.now().generation())
        .unwrap();
    assert_eq!(
        rig.now(),
        super::rig::advanced(edit, rig.now().generation() - edit.generation()),
        "seed {seed}"
    );
    while rig.editor.is_enabled(Command::Edit(EditCommand::Undo)) {
        rig.keys("Ctrl+Z");
    }
    assert_eq!(rig.editor.document.timeline.edits(), [start], "seed {seed}");
}

#[test]
fn undoing_everything_restores_the_start() {
    (0..12).for_each(|seed| soak(seed, 1500));
}

#[test]
#[ignore = "takes minutes; run it with --ignored after changing the editor"]
fn a_million_random_events() {
    (100..300).for_each(|seed| soak(seed, 5000));
}
