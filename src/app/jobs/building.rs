//! Varying a spaceship, and snapping a still life to a lane.

use std::sync::Arc;
use std::time::Duration;

use petri::internal::{Outcome as Ending, Predictor};
use petri::{Analyst, Control, Options, Pattern, Point, Rule, Snapshot};

use crate::app::editor::{Card, Fits, Gallery, Outcome, Reach, Thumbnail};
use crate::findings::{list_objects, object_name};
use crate::text::{capitalised, counted, sentence};

const TIME_LIMIT_OF_A_VARIANT: Duration = Duration::from_secs(2);

pub fn vary(
    scene: &Snapshot,
    cell: &Point,
    reach: Reach,
    options: Options,
    control: &Control,
) -> Outcome {
    let [lanes, delays] = reach.ranges();
    let analyst = Analyst::new(options, TIME_LIMIT_OF_A_VARIANT);
    let mut variations = match analyst.vary(scene, cell, lanes, delays, control) {
        Ok(variations) => variations,
        Err(error) => return Outcome::failed(format!("That cannot be varied: {error}.")),
    };
    variations.drop_crowded_starts();
    let rule = scene.rule().on(None);
    Outcome::Varied(Arc::new(Gallery {
        ship_name: object_name(&variations.ship.object, &rule),
        cards: variations
            .outcomes
            .iter()
            .map(|ending| card(ending, &rule))
            .collect(),
        variations,
    }))
}

fn card(ending: &Ending, rule: &Rule) -> Card {
    let description = match (&ending.objects, ending.made.is_empty()) {
        (None, _) => "stays active".to_owned(),
        (Some(_), true) if ending.misses => "misses".to_owned(),
        (Some(_), _) if ending.misses => format!(
            "misses; the rest makes {}",
            list_objects(&ending.made, rule)
        ),
        (Some(_), _) => list_objects(&ending.made, rule),
    };
    let title = match ending.made.len() {
        _ if ending.misses => "misses".to_owned(),
        0 | 1 => description.clone(),
        _ => counted(ending.made_count(), "object"),
    };
    let names = ending
        .made
        .iter()
        .map(|tally| object_name(&tally.object, rule));
    Card {
        title: capitalised(&title),
        names: names.map(|name| capitalised(&name)).collect(),
        description: capitalised(&description),
        picture: Thumbnail::of(&Snapshot::new(ending.picture.clone(), rule.clone())),
    }
}

pub fn snap(
    scene: Snapshot,
    piece: Pattern,
    offset: &Point,
    options: Options,
    control: &Control,
) -> Outcome {
    match Predictor::new(options).snap(&scene, &piece.translated(offset), control) {
        Ok(places) => Outcome::Snapped(Fits {
            scene,
            piece,
            places,
        }),
        Err(error) => Outcome::failed(sentence(&error.to_string())),
    }
}
