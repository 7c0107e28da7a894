//! Varying a spaceship, snapping a piece to a lane, and tracing the lanes.

use std::sync::Arc;
use std::time::Duration;

use petri::internal::{Lookahead, VariantResult};
use petri::{Analyst, Control, Options, Pattern, Point, Rule, Snapshot, Universe};

use crate::app::editor::{Card, Fits, Outcome, Reach, Thumbnail, VariantGallery};
use crate::findings::{name_objects, object_name};
use crate::text::{capitalised, sentence};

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
    Outcome::Varied(Arc::new(VariantGallery {
        ship_name: object_name(&variations.ship.object, &rule),
        cards: variations
            .outcomes
            .iter()
            .map(|result| card(result, &rule))
            .collect(),
        variations,
    }))
}

fn card(result: &VariantResult, rule: &Rule) -> Card {
    let listed = name_objects(&result.made, rule, usize::MAX);
    let description = match (&result.objects, result.made.is_empty()) {
        (None, _) => "stays active".to_owned(),
        (Some(_), true) if result.misses => "misses".to_owned(),
        (Some(_), _) if result.misses => format!("misses; the rest makes {listed}"),
        (Some(_), _) => listed,
    };
    let names: Vec<String> = result
        .made
        .iter()
        .map(|tally| object_name(&tally.object, rule))
        .collect();
    let title = match (&names[..], result.made_count()) {
        _ if result.misses => "misses".to_owned(),
        ([only], 1) => only.clone(),
        ([] | [_], _) => description.clone(),
        ([first, second], 2) => format!("{first}, {second}"),
        ([first, ..], count) => format!("{first} + {}", count - 1),
    };
    Card {
        title: capitalised(&title),
        names: names.iter().map(|name| capitalised(name)).collect(),
        description: capitalised(&description),
        picture: Thumbnail::of(&Snapshot::new(result.picture.clone(), rule.clone())),
    }
}

pub fn snap(
    scene: Snapshot,
    piece: Pattern,
    offset: &Point,
    options: Options,
    control: &Control,
) -> Outcome {
    match Lookahead::new(options).snap(&scene, &piece.translated(offset), control) {
        Ok(places) => Outcome::Snapped(Fits {
            scene,
            piece,
            places,
        }),
        Err(error) => Outcome::failed(sentence(&error.to_string())),
    }
}

/// The cells that are dead now and that the scene soon passes over, such as a gun's stream.
pub fn trace(scene: &Snapshot, options: Options, control: &Control) -> Outcome {
    /// A glider moves one cell in this time, so its track has no gap.
    const STRIDE: u32 = 4;
    const STRIDES: usize = 256;
    /// Cells over all generations looked at, which keeps the job to a moment.
    const MAX_WORK: u32 = 1_000_000;
    let mut universe = Universe::with_options(scene.clone(), options);
    let (mut tracks, mut work) = (Pattern::new(), petri::BigInt::ZERO);
    for _ in 0..STRIDES {
        if work > MAX_WORK.into() || universe.advance(&STRIDE.into(), control).is_err() {
            break;
        }
        let cells = universe.snapshot().live_cells();
        work += cells.population();
        tracks = tracks.union(&cells);
    }
    Outcome::Tracks(tracks.recoloured(|_| 1).without(scene.pattern()))
}
