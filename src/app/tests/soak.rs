//! These tests send random events, with replies arriving at random moments, and check that no work
//! is lost.

use std::collections::HashMap;

use petri::internal::RandomKind;
use petri::{Control, Universe};

use super::support::ledger::Ledger;
use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;
use crate::document::{Facts, run_through};

const RULES: [&str; 9] = [
    "LifeHistory",
    "WireWorld",
    "B3/S23",
    "B36/S23",
    "B3/S23:T30,20",
    "B3/S23:P7,7",
    "23/3/4",
    "B0123478/S01234678",
    "B3/S23:K40*,40",
];
/// The commands that are never sent, because each is slow by design, leaves the program, or brings
/// patterns of its own. The soak of the real window sends those that it can.
const SKIPPED: [Command; 8] = [
    Command::Window(WindowCommand::Script(ScriptCommand::Example(0))),
    Command::Window(WindowCommand::Script(ScriptCommand::Example(1))),
    Command::Window(WindowCommand::Script(ScriptCommand::Example(2))),
    Command::Window(WindowCommand::Script(ScriptCommand::Example(3))),
    Command::Search(SearchCommand::Start),
    Command::Tour(TourCommand::Start),
    Command::Window(WindowCommand::Quit),
    Command::Tab(TabCommand::File(FileCommand::Export(Export::Gif))),
];

/// The commands that are quick only for a few cells in Life, and so are sent only then.
const FOR_SMALL_PATTERNS: [Command; 7] = [
    Command::Tab(TabCommand::Analyse(AnalyseCommand::Identify)),
    Command::Tab(TabCommand::Analyse(AnalyseCommand::Census)),
    Command::Tab(TabCommand::Edit(EditCommand::Before)),
    Command::Tab(TabCommand::Edit(EditCommand::Stabilise)),
    Command::Tab(TabCommand::Rule(RuleCommand::Random(RandomKind::Alike))),
    Command::Tab(TabCommand::Rule(RuleCommand::Random(RandomKind::Isotropic))),
    Command::Tab(TabCommand::Rule(RuleCommand::Random(RandomKind::Keeping))),
];

/// A forum post with a label, and a block that is pasted in generation 3.
const POST: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n\
    #C [[ LABEL 1 1 4 \"glider\" PASTET 3 PASTE 2o$2o! 12 0 ]]\n";

const FILES: [&str; 5] = ["a.rle", "b.mc.gz", "c.cells", "d", "missing/e.rle"];
const MAX_TABS: usize = 5;

fn is_wider_than(rig: &Rig, side: u32) -> bool {
    let bounds = rig.now().pattern().bounds();
    bounds.is_some_and(|bounds| bounds.width().max(bounds.height()) > side.into())
}

fn random_command(rig: &Rig, random: &mut fastrand::Rng) -> Option<Command> {
    if is_wider_than(rig, 700) && random.bool() {
        return Some(Command::from(EditCommand::Clear));
    } else if rig.app.tabs().len() > MAX_TABS && random.bool() {
        return Some(Command::from(FileCommand::Close));
    }
    let is_small = !is_wider_than(rig, 8) && *rig.now().rule() == petri::Rule::default();
    let commands = entries().map(|entry| entry.command).filter(|command| {
        !SKIPPED.contains(command) && (is_small || !FOR_SMALL_PATTERNS.contains(command))
    });
    random.choice(commands.collect::<Vec<_>>())
}

/// Picks an event that only a panel gives. It is sent whether or not that panel is open, as a click
/// that comes a moment too late would be.
fn random_panel_event(random: &mut fastrand::Rng) -> Option<TabEvent> {
    let events = [
        TabEvent::SetLabel("a label".to_owned()),
        TabEvent::SetLabel(String::new()),
        TabEvent::Solve(SolveEvent::Accept),
        TabEvent::Solve(SolveEvent::Another),
        TabEvent::Solve(SolveEvent::Close),
        TabEvent::Solve(SolveEvent::SetGenerations(random.u32(1..3))),
        TabEvent::Vary(VaryEvent::Apply(random.usize(..4))),
        TabEvent::Vary(VaryEvent::Close),
        TabEvent::Enclose(random.choice([None, Some(petri::Edges::Dead)])?),
    ];
    random.choice(events)
}

/// Picks the next event. Jobs are made to seem slow: they end in any order, long after they began,
/// and even while a dialog is open.
fn random_event(rig: &mut Rig, answers: &[Answer], random: &mut fastrand::Rng) -> Option<Event> {
    rig.jobs
        .retain(|(_, job, _)| job.kind() != JobKind::FINDING_SETTLING);
    if !rig.jobs.is_empty() && random.u8(..8) == 0 {
        return Some(rig.reply_to(random.usize(..rig.jobs.len())));
    } else if let Some(purpose) = rig.asked.take() {
        let chosen = match random.bool() {
            true => Chosen::Picked(rig.path(random.choice(FILES)?)),
            false => Chosen::Cancelled,
        };
        return Some(Event::PathChosen(purpose, chosen));
    } else if rig.dialog().is_some() {
        return Some(Event::Answer(*random.choice(answers)?));
    }
    let at = [random.f64() * 800.0 - 400.0, random.f64() * 600.0 - 300.0];
    let tabs = rig.app.tabs();
    Some(match random.u8(..100) {
        _ if rig.tab().view().camera().zoom() < 1.0 => {
            CameraMove::GoTo(petri::Point::default()).into()
        }
        0..32 => random_command(rig, random)?.into(),
        32..37 => Event::Command(Command::Tab(TabCommand::Arrow {
            dx: random.i8(-1..=1),
            dy: random.i8(-1..=1),
            is_large: random.bool(),
        })),
        37..47 => Event::from(Pointer::Down(Press {
            at,
            has_shift: random.u8(..4) == 0,
            has_ctrl: random.u8(..8) == 0,
            is_double: random.u8(..8) == 0,
        })),
        47 => Pointer::Left.into(),
        48..60 => Pointer::Moved(at).into(),
        60..70 => Pointer::Up.into(),
        70..73 => Event::from(CameraMove::Wheel {
            notches: random.f64() * 2.0 - 1.0,
            at,
        }),
        73..77 => Event::Tick(rig.app.time() + random.f64()),
        77..80 => TabEvent::GoToGeneration(random.u8(..60).into()).into(),
        80 => TabEvent::SetRule(random.choice(RULES)?.parse().ok()?).into(),
        81 => Event::SetBrush(random.u8(..5)),
        82 => Event::Open(Input::file(rig.path(random.choice(FILES)?))),
        83 => Command::from(FileCommand::Close).into(),
        87..89 => Command::from(FileCommand::Save).into(),
        84..87 => Event::Tabs(TabsEvent::Show(tabs[random.usize(..tabs.len())].id())),
        89..92 => random_panel_event(random)?.into(),
        92 if random.u8(..4) == 0 => Event::Open(Input::file(rig.path("post.rle"))),
        _ if rig.request.is_some() => rig.report(random.u32(1..9)),
        _ => return None,
    })
}

/// Sends up to `events` random events. An even seed presses only the highlighted button of each
/// dialog.
fn soak(seed: u64, events: usize) {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(seed));
    let mut ledger = Ledger::default();
    let answers = match seed % 2 {
        0 => &[Answer::Yes][..],
        _ => &[Answer::Yes, Answer::Secondary, Answer::Cancel],
    };
    rig.open("start.txt", &GLIDER.replace(' ', "\n"));
    ledger.read(rig.path("start.txt"));
    std::fs::write(rig.path("post.rle"), POST).unwrap();
    ledger.read(rig.path("post.rle"));
    let mut starts = HashMap::new();
    rig.serves_at_once = false;
    for _ in 0..events {
        for tab in rig.app.tabs() {
            let facts = tab.document().timeline.facts();
            starts.entry(tab.id()).or_insert_with(|| facts.clone());
        }
        if let Some(event) = random_event(&mut rig, answers, &mut random) {
            ledger.note(&rig, &event);
            rig.send(event);
            ledger.assert_nothing_is_lost(&rig, seed);
        }
    }
    rig.jobs
        .retain(|(_, job, _)| job.kind() != JobKind::FINDING_SETTLING);
    rig.serves_at_once = true;
    for (id, start) in starts {
        rig.send(Event::Tabs(TabsEvent::Show(id)));
        while rig.dialog().is_some() {
            rig.send(Event::Answer(Answer::Cancel));
        }
        if rig.tab().id() == id {
            assert_undo_restores(&mut rig, &start, seed);
        }
    }
}

fn assert_undo_restores(rig: &mut Rig, start: &Facts, seed: u64) {
    rig.send(Pointer::Up);
    rig.send(TabEvent::Land);
    loop {
        // Whatever happened, the generation on screen follows from the facts.
        let facts = rig.tab().document().timeline.facts();
        let mut universe = Universe::new(facts.seed.clone());
        run_through(
            &mut universe,
            &facts.patches,
            rig.now().generation(),
            &Control::new(),
        )
        .unwrap();
        assert_eq!(rig.now(), universe.snapshot(), "seed {seed}");
        if !rig.app.is_enabled(Command::from(EditCommand::Undo)) {
            break;
        }
        rig.keys("Ctrl+Z");
    }
    assert_eq!(rig.tab().document().timeline.facts(), start, "seed {seed}");
}

#[test]
fn no_work_leaves_recovery_and_undoing_everything_restores_the_start() {
    for seed in 0..12 {
        soak(seed, 1500);
    }
}

#[test]
#[ignore = "takes minutes; run it with --ignored after changing the editor"]
fn a_million_random_events() {
    std::thread::scope(|scope| {
        for seeds in [100..200, 200..300] {
            scope.spawn(|| seeds.for_each(|seed| soak(seed, 5000)));
        }
    });
}
