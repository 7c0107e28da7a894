//! These tests cover searching soups while the user goes on working.

use petri::internal::{Haul, RuleFile};
use petri::{Seed, Snapshot};

use super::support::rig::{GLIDER, Rig};
use crate::app::editor::*;
use crate::app::jobs::*;
use crate::storage::haul::{self, kept};

const START: Command = Command::Search(SearchCommand::Start);

fn waiting_rig() -> Rig {
    let mut rig = Rig::with(GLIDER);
    rig.serves_at_once = false;
    rig
}

/// Lets the waiting search run `soups` soups, and returns the number of the first.
fn search(rig: &mut Rig, soups: u64) -> u64 {
    let is_search = |(_, job, _): &(_, Job, _)| job.kind() == JobKind::SEARCHING;
    let at = rig.jobs.iter().position(is_search).expect("a search waits");
    let Job::Window(WindowJob::Search(SearchJob::Run { soups: wanted, .. })) = &mut rig.jobs[at].1
    else {
        unreachable!()
    };
    *wanted = soups;
    let reply = rig.reply_to(at);
    rig.send(reply);
    haul(rig).searched.soups().saturating_sub(soups)
}

fn send(rig: &mut Rig, event: SearchEvent) {
    rig.send(Event::Search(event));
    rig.serve();
}

/// Returns a rig with the same hauls, as another window or the next launch would have.
fn beside(first: &Rig) -> Rig {
    let rig = waiting_rig();
    std::fs::create_dir(rig.path("hauls")).unwrap();
    copy_hauls(first, &rig);
    rig
}

fn copy_hauls(from: &Rig, to: &Rig) {
    for path in kept::paths(&from.path("hauls")) {
        std::fs::copy(&path, to.path("hauls").join(path.file_name().unwrap())).unwrap();
    }
}

fn kept_path(rig: &Rig) -> std::path::PathBuf {
    kept::path_of(
        &rig.path("hauls"),
        &rig.app.soup_search().shown().unwrap().search,
    )
}

/// Returns Life as a rule file that is nowhere on the disk, and whose name a shell would run as a
/// command.
fn rule_from_a_file() -> petri::Rule {
    let table = "@RULE Life$(date)\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n\
        var a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\n\
        0,1,1,1,0,0,0,0,0,1\n1,1,1,a,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n";
    RuleFile::from_text(table).unwrap().rule().unwrap()
}

fn set_rule(rig: &mut Rig, rule: &str) {
    rig.send(TabEvent::SetRule(rule.parse().unwrap()));
    rig.serve();
}

fn haul(rig: &Rig) -> &Haul {
    &rig.app.soup_search().shown().unwrap().haul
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
    assert!(rig.app.is_busy_with(JobKind::SEARCHING) && !rig.app.is_active());
    rig.send(Command::Search(SearchCommand::Stop));
    assert!(!rig.app.is_busy_with(JobKind::SEARCHING));
    set_rule(&mut rig, "23/3/4");
    rig.send(START);
    assert!(!rig.app.is_busy_with(JobKind::SEARCHING));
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
    let cells = rig.app.soup_search().symmetry().soup(id);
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
    let highlighted = &census.tallies[inspection.highlighted().unwrap()].object;
    assert_eq!(highlighted.apgcode.as_deref(), Some("xp2_7"));
    assert_eq!(rig.now(), census.snapshot);
    let panel = rig.app.layout().panel(rig.app.settings());
    assert_eq!(panel, Some(SidePanel::Finds));
}

#[test]
fn a_past_search_comes_back_with_its_rule_and_is_carried_on() {
    for rule in ["B36/S125".parse().unwrap(), rule_from_a_file()] {
        let mut first = waiting_rig();
        first.send(TabEvent::SetRule(rule.clone()));
        first.send(START);
        search(&mut first, 6);
        assert_eq!(haul::read(&kept_path(&first)).unwrap(), *haul(&first));

        let mut next = beside(&first);
        send(&mut next, SearchEvent::ListPast(true));
        let [past] = next.app.soup_search().past().unwrap() else {
            panic!("one search was kept")
        };
        assert_eq!(past.soups, 6);
        let path = past.path.clone();
        send(&mut next, SearchEvent::ShowPast(path));
        assert_eq!(haul(&next), haul(&first));
        assert_eq!(*next.app.soup_search().shown().unwrap().search.rule(), rule);

        next.send(Event::Search(SearchEvent::CarryOn));
        assert_eq!(search(&mut next, 4), 6);
        assert_eq!(haul(&next).searched.ranges().count(), 1);
        assert_eq!(kept::paths(&next.path("hauls")), [kept_path(&next)]);
        assert_eq!(haul::read(&kept_path(&next)).unwrap(), *haul(&next));
    }
}

#[test]
fn a_window_adds_to_what_another_has_found_and_never_writes_while_that_runs() {
    let mut first = waiting_rig();
    first.send(START);
    search(&mut first, 5);
    let mut second = beside(&first);
    second.send(START);
    assert_eq!(search(&mut second, 5), 5);
    copy_hauls(&second, &first);
    first.send(START);
    assert_eq!(search(&mut first, 5), 10);

    let search_on_show = &first.app.soup_search().shown().unwrap().search;
    let _others = kept::Claim::take(&first.path("hauls"), search_on_show).unwrap();
    first.send(START);
    search(&mut first, 5);
    assert!(first.notices().contains("Another window"));
    assert_eq!(haul::read(&kept_path(&first)).unwrap().searched.soups(), 15);
}

#[test]
fn a_kept_haul_that_cannot_be_read_is_never_written_over() {
    for (text, extension, warning) in [
        (r#"{"version":"1","rule"#, "damaged", "set aside"),
        (r#"{"version":"9","searched":0}"#, "json", "not being kept"),
    ] {
        let mut rig = waiting_rig();
        rig.send(START);
        std::fs::create_dir(rig.path("hauls")).unwrap();
        std::fs::write(kept_path(&rig), text).unwrap();
        search(&mut rig, 3);
        assert!(rig.notices().contains(warning), "{}", rig.notices());
        assert_eq!(haul(&rig).searched.soups(), 3);
        let old = std::fs::read_to_string(kept_path(&rig).with_extension(extension));
        assert_eq!(old.unwrap(), text);
    }
}

#[test]
fn a_haul_is_saved_where_the_user_says_but_not_over_a_file_unasked() {
    let mut rig = waiting_rig();
    rig.send(START);
    search(&mut rig, 5);
    rig.serves_at_once = true;
    send(&mut rig, SearchEvent::SaveHaul);
    rig.choose("mine.json");
    assert_eq!(haul::read(&rig.path("mine.json")).unwrap(), *haul(&rig));

    std::fs::write(rig.path("notes"), "mine").unwrap();
    send(&mut rig, SearchEvent::SaveHaul);
    let typed = Chosen::Typed("notes".into());
    rig.send(Event::PathChosen(Purpose::SaveHaul, typed));
    assert!(rig.notices().contains("in the way"));
    assert_eq!(rig.text("notes"), "mine");
}

#[test]
fn a_symmetry_that_the_rule_lacks_is_refused() {
    let mut rig = waiting_rig();
    set_rule(&mut rig, "B2/S34H");
    send(&mut rig, SearchEvent::SetSymmetry("D8_1".parse().unwrap()));
    rig.send(START);
    assert!(!rig.app.is_busy_with(JobKind::SEARCHING));
    assert!(rig.notices().contains("lacks the symmetry D8_1"));
}

#[test]
fn the_command_to_copy_quotes_the_rule() {
    let mut rig = waiting_rig();
    rig.send(TabEvent::SetRule(rule_from_a_file()));
    rig.send(START);
    let command = rig.app.soup_search().shown().unwrap().command();
    let quoted = if cfg!(windows) {
        r#"--rule "Life`$(date)" "#
    } else {
        "--rule 'Life$(date)' "
    };
    assert!(command.contains(quoted), "{command}");
}

#[test]
fn an_opened_haul_is_shown_and_carrying_it_on_loses_no_kept_soup() {
    let mut rig = waiting_rig();
    rig.send(START);
    search(&mut rig, 3);
    let theirs =
        petri::internal::Search::new(rig.now().rule(), haul(&rig).symmetry, "theirs").unwrap();
    let mut other = theirs.blank_haul();
    let soups = other.searched.missing("theirs", 0..7);
    theirs.run(
        soups,
        &petri::Options::default(),
        &petri::Control::new(),
        |part| other.merge(part).unwrap(),
    );

    rig.serves_at_once = true;
    rig.open(
        "theirs.json",
        str::from_utf8(&haul::encode(&other)).unwrap(),
    );
    assert_eq!(*haul(&rig), other);
    rig.serves_at_once = false;
    rig.send(Event::Search(SearchEvent::CarryOn));
    search(&mut rig, 1);
    let kept = haul::read(&kept_path(&rig)).unwrap();
    assert_eq!(kept.searched.ranges().count(), 2);
    assert!(kept.searched.soups() > 10);
}

#[test]
fn listing_past_searches_does_not_cancel_a_haul_that_is_being_opened() {
    let mut first = waiting_rig();
    first.send(START);
    search(&mut first, 3);
    let mut rig = waiting_rig();
    rig.send(Event::Open(Input::file(kept_path(&first))));
    while !rig.app.is_busy_with(JobKind::READING_HAUL) {
        let reply = rig.reply_to(0);
        rig.send(reply);
    }
    // The Finds panel asks for this as soon as it is shown with nothing in it.
    send(&mut rig, SearchEvent::ListPast(true));
    assert_eq!(haul(&rig), haul(&first));
}

#[test]
fn an_opened_haul_is_shown_even_if_the_one_on_show_has_more_soups() {
    let mut rig = waiting_rig();
    rig.send(START);
    search(&mut rig, 3);
    let mut other = petri::internal::Haul::new(haul(&rig).rule.clone(), haul(&rig).symmetry);
    other.searched.add("theirs", 0..1);
    rig.serves_at_once = true;
    rig.open(
        "theirs.json",
        str::from_utf8(&haul::encode(&other)).unwrap(),
    );
    assert_eq!(*haul(&rig), other);
}
