use std::time::Duration;

use petri::{Analyst, Control, Identity, Options};

use super::snapshot;

fn identity(text: &str) -> Identity {
    Analyst::default()
        .identify(&snapshot(text), &Control::new())
        .unwrap()
}

fn census(text: &str) -> String {
    let census = Analyst::default()
        .census(&snapshot(text), &Control::new())
        .unwrap();
    let line = |tally: &petri::Tally| {
        format!(
            " {}={}",
            tally
                .object
                .apgcode
                .clone()
                .unwrap_or(tally.object.describe()),
            tally.places.len()
        )
    };
    census.settled_at.unwrap().to_string() + &census.tallies.iter().map(line).collect::<String>()
}

#[test]
fn periodic_objects_get_their_canonical_code() {
    let cases = [
        ("2o$2o!", "still life", Some("xs4_33")),
        ("o$o$o!", "oscillator of period 2", Some("xp2_7")),
        ("3o$o$bo!", "c/4 diagonal spaceship", Some("xq4_153")),
        (
            "2bo4bo$2ob4ob2o$2bo4bo!",
            "oscillator of period 15",
            Some("xp15_4r4z4r4"),
        ),
        ("2o50b2o$2o50b2o!", "still life", Some("xs8_33yzy733")),
        (
            "x = 2, y = 2, rule = /2/3\nBA$BA!",
            "c orthogonal spaceship",
            None,
        ),
    ];
    for (text, description, apgcode) in cases {
        let Identity::Periodic(object) = identity(text) else {
            panic!("{text}")
        };
        assert_eq!(object.describe(), description);
        assert_eq!(object.apgcode.as_deref(), apgcode);
        if let Some(code) = object.apgcode {
            assert_eq!(
                snapshot(&code).pattern().population(),
                object.pattern.population()
            );
        }
    }
}

#[test]
fn fates() {
    assert_eq!(identity("6bo$2o$bo3b3o!"), Identity::Dies(130.into()));
    assert_eq!(identity("bo$3bo$2o2b3o!"), Identity::Settles(5206.into()));
    assert_eq!(
        identity(include_str!("../../patterns/guns/gosper-glider-gun.rle")),
        Identity::Gun(30)
    );
    // The glider needs 4,000 generations to reach the block, and until then all is periodic.
    assert!(
        matches!(identity("bo$2bo$3o1000$1001b2o$1001b2o!"), Identity::Settles(at) | Identity::Dies(at) if at > 3900.into())
    );
}

#[test]
fn with_no_time_it_says_how_far_it_looked() {
    let hasty = Analyst::new(Options::default(), Duration::from_nanos(1));
    assert_eq!(
        hasty.identify(&snapshot("b2o$2o$bo!"), &Control::new()),
        Ok(Identity::Unknown(0.into()))
    );
}

#[test]
fn objects_are_separated_as_on_catagolue() {
    assert_eq!(census("2ob2o$2ob2o!"), "0 xs4_33=2");
    assert_eq!(census("3o$bo!"), "9 xp2_7=4");
    assert_eq!(census("o2bo$4o2$4o$o2bo!"), "0 xs12_raar=1");
    assert_eq!(
        census(include_str!("../../patterns/oscillators/pulsar.rle")),
        "0 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401=1"
    );
    assert_eq!(
        census("b2o$2o$bo!"),
        "1103 xs4_33=8 xq4_153=6 xp2_7=4 xs6_696=4 xs5_253=1 xs6_356=1 xs7_2596=1"
    );
}

#[test]
fn a_board_settles_when_all_of_it_repeats() {
    assert_eq!(
        census("x = 8, y = 8, rule = B3/S23:T8,8\no6bo$o6bo!"),
        "0 xs4_33=1"
    );
    assert_eq!(
        census("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"),
        "0 xq4_153=1"
    );
    assert!(census("x = 3, y = 3, rule = B3/S23:P9,9\nbo$2bo$3o!").ends_with(" xs4_33=1"));
}
