//! This job tries a spaceship on other lanes and at other times.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use petri::internal::{VariantResult, Variations};
use petri::{Analyst, Point, Rule, Snapshot};

use super::thumbnail::Thumbnail;
use super::{Failure, JobKind, Link, Work};
use crate::descriptions::{name_objects, object_name};
use crate::text::capitalised;

const TIME_LIMIT_OF_A_VARIANT: Duration = Duration::from_secs(2);

impl JobKind {
    pub const VARYING: Self = Self::named("varying").shown_as("Trying variants");
}

/// Varies one spaceship of a scene, and pictures each different result.
#[derive(Clone, Debug)]
pub struct VaryJob {
    pub scene: Snapshot,
    /// One live cell of the spaceship.
    pub cell: Point,
    pub reach: Reach,
}

/// How far a spaceship is varied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reach {
    Near,
    #[default]
    Wide,
    Far,
}

impl Reach {
    pub const ALL: [Self; 3] = [Self::Near, Self::Wide, Self::Far];

    /// Returns the range of lanes and the range of delays to try.
    pub fn ranges(self) -> [RangeInclusive<i64>; 2] {
        match self {
            Self::Near => [-4..=4, -8..=8],
            Self::Wide => [-12..=12, -24..=24],
            Self::Far => [-24..=24, -96..=96],
        }
    }
}

/// The outcomes, ready to be shown.
#[derive(Debug)]
pub struct VariantGallery {
    pub variations: Variations,
    pub ship_name: String,
    /// One card for each outcome of `variations`.
    pub cards: Vec<Card>,
}

#[derive(Debug)]
pub struct Card {
    pub title: String,
    /// The name of each kind of object that is made.
    pub names: Vec<String>,
    /// All that is made, in words.
    pub description: String,
    pub picture: Thumbnail,
}

impl Work for VaryJob {
    type Answer = Arc<VariantGallery>;

    fn kind(&self) -> JobKind {
        JobKind::VARYING
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<Arc<VariantGallery>, Failure> {
        let Self { scene, cell, reach } = &self;
        let (options, control) = (link.options.clone(), link.control);
        let [lanes, delays] = reach.ranges();
        let analyst = Analyst::new(options, TIME_LIMIT_OF_A_VARIANT);
        let mut variations = match analyst.vary(scene, cell, lanes, delays, control) {
            Ok(variations) => variations,
            Err(error) => return Err(Failure::new(format!("That cannot be varied: {error}."))),
        };
        variations.drop_crowded_starts();
        variations.pin_present();
        let rule = scene.rule().on(None);
        Ok(Arc::new(VariantGallery {
            ship_name: object_name(&variations.ship.object, &rule),
            cards: variations
                .outcomes
                .iter()
                .map(|result| card(result, &rule))
                .collect(),
            variations,
        }))
    }
}

fn card(result: &VariantResult, rule: &Rule) -> Card {
    const MAX_KINDS_LEFT: usize = 4;
    let listed = name_objects(&result.made, rule, usize::MAX);
    let description = match (&result.objects, result.made.is_empty()) {
        (None, _) => "stays active".to_owned(),
        (Some(_), true) if result.misses => "misses".to_owned(),
        (Some(_), _) if result.misses => format!("misses; the rest makes {listed}"),
        (Some(left), true) if left.is_empty() => "nothing left".to_owned(),
        (Some(left), true) => format!(
            "makes nothing, and leaves {}",
            name_objects(left, rule, MAX_KINDS_LEFT)
        ),
        (Some(_), false) => listed,
    };
    let names: Vec<String> = result
        .made
        .iter()
        .map(|tally| object_name(&tally.object, rule))
        .collect();
    let title = match (&names[..], result.made_count()) {
        _ if result.misses => "misses".to_owned(),
        ([], _) if result.objects.as_ref().is_some_and(|left| !left.is_empty()) => {
            "nothing new".to_owned()
        }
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
