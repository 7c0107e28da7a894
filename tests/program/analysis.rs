//! These tests cover the details of `identify`, `census`, `rewind` and `vary`.

use serde_json::json as value;

use super::{error, json, output, petri};

const TWO_GLIDERS: &str = "bo19bo$2bo17bo$3o17b3o!";

#[test]
fn details_are_decimal_strings() {
    let blinker = json(petri("identify -").write_stdin("3o!"));
    for (field, expected) in [
        ("mod", "1"),
        ("heat", "4"),
        ("volatility", "0.8"),
        ("min_rule", "B3i/S2i"),
    ] {
        assert_eq!(blinker[field], expected);
    }
    let rake = json(&mut petri("identify patterns/puffers/space-rake.rle"));
    assert_eq!(
        (&rake["growth"], &rake["engine"]["period"]),
        (&value!("linear"), &value!("20"))
    );
    assert_eq!(rake["emits"][0]["name"], "glider");
}

#[test]
fn a_census_gives_places_and_what_is_still_active() {
    let block = "#CXRLE Pos=-4,7\nx = 2, y = 2\n2o$2o!";
    let census = json(petri("census -").write_stdin(block));
    let place = value!({"x": "-4", "y": "7", "width": "2", "height": "2"});
    assert_eq!(census["objects"][0]["places"], value!([place]));
    assert!(census["active"].is_null());
    assert!(output(petri("census -").write_stdin(block)).starts_with("Already settled"));
    let gun = json(&mut petri("census patterns/guns/gosper-glider-gun.rle"));
    assert!(gun["settled_at"].is_null() && gun["active"]["population"].is_string());
    assert_eq!(gun["objects"][0]["apgcode"], "xq4_153");
}

#[test]
fn rewind_keeps_the_position_or_says_why_not() {
    let earlier = output(petri("rewind - -g 40").write_stdin("bo$2bo$3o!"));
    assert_eq!(
        json(petri("run - -g 0").write_stdin(earlier))["bounds"]["x"],
        "-10"
    );
    let refusal = error(petri("rewind - -g 1").write_stdin("b2o$2o$bo!"), 1);
    assert!(
        refusal.contains("the cells at 1,0 are not part of"),
        "{refusal}"
    );
}

#[test]
fn vary_lists_every_variant_or_those_that_make_an_object() {
    let vary =
        |flags: &str| json(petri(&format!("vary - --at 1,0 {flags}")).write_stdin(TWO_GLIDERS));
    let all = vary("--lanes=-1..1 --delays 0..1");
    assert_eq!(all["variants"].as_array().unwrap().len(), 6);
    assert_eq!(
        (&all["variants"][1]["lane"], &all["variants"][1]["delay"]),
        (&value!("-1"), &value!("1"))
    );
    let ponds = vary("--makes xs8_6996");
    assert_eq!(ponds, vary("--makes Pond"));
    let ponds = ponds["variants"].as_array().unwrap();
    assert!(
        !ponds.is_empty()
            && ponds
                .iter()
                .all(|variant| variant.to_string().contains("xs8_6996"))
    );
    let refusal = error(petri("vary - --at 5,5").write_stdin(TWO_GLIDERS), 1);
    assert_eq!(refusal, "<stdin>: there is no live cell at 5,5\n");
    assert!(error(&mut petri("vary - --at 1,0 --lanes 3..1"), 2).contains("must not be above"));
}

#[test]
fn what_settles_is_told_with_its_final_period() {
    let said = output(petri("identify -").write_stdin("3o$bo!"));
    assert!(said.contains("settles at generation 9, and then has period 2"));
    assert_eq!(
        json(petri("identify -").write_stdin("3o$bo!"))["period"],
        "2"
    );
}

/// The highest bit of the table's index is the south cell with two states, and the north-west cell
/// with more, as in Golly. So each of these rules copies that one neighbour.
#[test]
fn a_hexagonal_map_runs_as_in_golly() {
    for (states, x, y) in [("", "0", "-1"), ("/2", "1", "1")] {
        let rule = format!("MAPAAAAAAAAAAD//////////w{states}");
        let cell = format!("x = 1, y = 1, rule = {rule}\no!");
        let saved = output(petri("run - -g 0").write_stdin(cell));
        let next = json(petri("run - -g 1").write_stdin(saved));
        assert_eq!(
            [&next["bounds"]["x"], &next["bounds"]["y"]],
            [x, y],
            "{rule}"
        );
        assert!(!states.is_empty() || next["rule"] == rule);
    }
}
