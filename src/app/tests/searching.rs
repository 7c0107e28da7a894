//! Searching soups while the user goes on working.

use petri::internal::Haul;
use petri::{Seed, Snapshot};

use super::rig::{GLIDER, Rig};
use crate::app::editor::*;

const START: Command = Command::Search(SearchCommand::Start);

fn waiting_rig() -> Rig {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig
}

/// Lets the search that is waiting do that many soups, and returns the number of the first.
fn search(rig: &mut Rig, soups: u64) -> u64 {
    let is_search = |(_, job, _): &(_, Job, _)| job.kind() == JobKind::Searching;
    let at = rig.jobs.iter().position(is_search).expect("a search waits");
    let Job::Search(job) = &mut rig.jobs[at].1 else {
        unreachable!()
    };
    let first = job.soups[0].start;
    job.soups[0].end = first + soups;
    let reply = rig.reply_to(at);
    rig.send(reply);
    first
}

fn set_rule(rig: &mut Rig, rule: &str) {
    rig.send(TabEvent::SetRule(rule.parse().unwrap()));
    rig.serve();
}

fn haul(rig: &Rig) -> &Haul {
    &rig.app.searching().shown().unwrap().haul
}

#[test]
fn a_search_outlasts_edits_tabs_and_esc_and_leaves_the_document_alone() {
    let mut rig = waiting_rig();
    let before = rig.picture();
    rig.send(START);
    let panel = rig.app.layout().panel(rig.app.settings());
    assert_eq!(panel, Some(SidePanel::Finds));
    rig.keys("Esc Ctrl+N");
    rig.drag(&[(0, 0)]);
    rig.keys("Ctrl+Tab");
    search(&mut rig, 30);
    assert_eq!(haul(&rig).searched.soups(), 30);
    let mut species = haul(&rig).objects.keys();
    assert!(species.any(|species| species.apgcode == "xq4_153"));
    assert_eq!(rig.picture(), before);
}

#[test]
fn each_rule_keeps_its_finds_and_carries_on_from_them() {
    let mut rig = waiting_rig();
    let mut search_in = |rule: &str| {
        set_rule(&mut rig, rule);
        rig.send(START);
        let first = search(&mut rig, 5);
        (haul(&rig).rule.clone(), first)
    };
    assert_eq!(search_in("B3/S23"), ("B3/S23".to_owned(), 0));
    assert_eq!(search_in("B36/S23"), ("B36/S23".to_owned(), 0));
    assert_eq!(search_in("LifeHistory:T30,30"), ("B3/S23".to_owned(), 5));
}

#[test]
fn stopping_cancels_the_job_and_a_rule_with_states_is_refused_in_words() {
    let mut rig = waiting_rig();
    rig.send(START);
    assert!(rig.app.is_busy_with(JobKind::Searching) && !rig.app.is_active());
    rig.send(Command::Search(SearchCommand::Stop));
    assert!(!rig.app.is_busy_with(JobKind::Searching));
    set_rule(&mut rig, "23/3/4");
    rig.send(START);
    assert!(!rig.app.is_busy_with(JobKind::Searching));
    assert!(rig.notices().contains("two states"));
}

#[test]
fn an_opened_soup_offers_to_show_its_find_and_leaves_the_gallery_open() {
    let mut rig = waiting_rig();
    rig.send(START);
    search(&mut rig, 30);
    let mut objects = haul(&rig).objects.iter();
    let (_, sightings) = objects.find(|(kind, _)| kind.apgcode == "xp2_7").unwrap();
    let id = &sightings.soups.first().unwrap().0;
    let cells = rig.app.searching().symmetry().soup(id);
    rig.serves_at_once = true;
    rig.send(Event::Search(SearchEvent::OpenSoupOf {
        soup: Box::new(Seed::new(Snapshot::default().with_pattern(cells))),
        apgcode: "xp2_7".to_owned(),
        name: "Blinker".to_owned(),
    }));
    assert_eq!(*rig.now().generation(), 0.into());
    let (_, show) = rig.app.notices().next().unwrap().actions[0].clone();
    rig.send(show);

    let inspection = rig.tab().inspection();
    let census = &inspection.census().unwrap().census;
    let marked = &census.tallies[inspection.highlighted().unwrap()].object;
    assert_eq!(marked.apgcode.as_deref(), Some("xp2_7"));
    assert_eq!(rig.now(), census.snapshot);
    let panel = rig.app.layout().panel(rig.app.settings());
    assert_eq!(panel, Some(SidePanel::Finds));
}
