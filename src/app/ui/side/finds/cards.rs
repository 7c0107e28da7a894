//! Turns a haul into the gallery's sections of cards, and makes the pattern that each card opens.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petri::internal::{Haul, Records, Search, Sightings, Species};
use petri::{Seed, Snapshot};

use crate::catalogue::Names;
use crate::descriptions::{about_soup, describe_growth};
use crate::text::{capitalised, counted, grouped};

pub struct Card {
    pub title: String,
    pub detail: String,
    pub count: Option<u64>,
    /// Catagolue's name for the find, or the soup's ID if the card shows a record.
    pub code: String,
    /// The object that was found, or `None` if the card shows a whole soup.
    pub species: Option<Species>,
    /// The ID of the first soup that produced the find.
    pub soup: String,
}

pub struct Section {
    pub title: &'static str,
    pub cards: Vec<Card>,
}

impl Card {
    pub fn soup_seed(&self, search: &Search) -> Seed {
        let cells = search.symmetry().soup(&self.soup);
        let mut seed = Seed::new(Snapshot::new(cells, search.rule().clone()));
        seed.about = about_soup(&self.soup, search.symmetry());
        seed
    }

    /// Returns the card's object as a seed, or its soup if the card has no object.
    pub fn seed(&self, search: &Search) -> Seed {
        let Some(cells) = self.species.as_ref().and_then(Species::pattern) else {
            return self.soup_seed(search);
        };
        let mut seed = Seed::new(Snapshot::new(cells, search.rule().clone()));
        seed.about.name.clone_from(&self.title);
        seed.about.comments = format!(
            "{}, from the soup {} of symmetry {}.",
            self.code,
            self.soup,
            search.symmetry()
        );
        seed
    }
}

/// Returns the sections that have cards, and the spaceships' section in any case. Within each
/// section the rarest finds come first.
pub fn sections(haul: &Haul, names: &Names) -> Vec<Section> {
    // A spaceship is one find, whether or not its soups settled.
    let mut all: BTreeMap<&Species, (u64, &Sightings)> = BTreeMap::new();
    for (species, sightings) in haul.objects.iter().chain(&haul.escaped) {
        all.entry(species).or_insert((0, sightings)).0 += sightings.count;
    }
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|(species, (count, _))| (*count, Reverse(species.period)));
    let of_kind = |kind: &str| {
        let alike = all.iter().filter(|(species, _)| species.kind() == kind);
        let card = |&(species, (count, sightings))| object_card(species, count, sightings, names);
        alike.map(card).collect()
    };
    let growth = Sightings::commonest_first(&haul.growth).into_iter().rev();
    let records = [
        record_card("Longest-lived soup", "settled", &haul.longest_lived),
        record_card("Slowest to vanish", "gone", &haul.longest_vanishing),
    ];
    let sections = [
        ("Oscillators", of_kind("oscillator")),
        (
            "Soups that did not settle",
            growth.map(growth_card).collect(),
        ),
        ("Records", records.into_iter().flatten().collect()),
        ("Still lifes", of_kind("still life")),
    ];
    let others = (sections.into_iter())
        .map(|(title, cards)| Section { title, cards })
        .filter(|section| !section.cards.is_empty());
    // Most searches are for spaceships, so their section is shown even when it is empty.
    let ships = Section {
        title: "Spaceships",
        cards: of_kind("spaceship"),
    };
    std::iter::once(ships).chain(others).collect()
}

fn first_soup(sightings: &Sightings) -> String {
    let first = sightings.soups.first();
    first.map_or_else(String::new, |soup| soup.0.clone())
}

fn object_card(species: &Species, count: u64, sightings: &Sightings, names: &Names) -> Card {
    let description = species.describe();
    let detail = if species.is_ship() {
        let speed = description.trim_end_matches(" spaceship");
        format!("{speed}, p{}", species.period)
    } else if species.period > 1 {
        format!("period {}", species.period)
    } else {
        let cells = species.population();
        cells.map_or(description, |cells| counted(cells, "cell"))
    };
    let name = names.of(&species.apgcode);
    Card {
        title: name.map_or_else(|| capitalised(species.kind()), str::to_owned),
        detail,
        count: Some(count),
        code: species.apgcode.clone(),
        species: Some(species.clone()),
        soup: first_soup(sightings),
    }
}

fn growth_card((name, sightings): (&String, &Sightings)) -> Card {
    let detail = if name == "PATHOLOGICAL" {
        "still active"
    } else {
        "kept growing"
    };
    Card {
        title: describe_growth(name).to_owned(),
        detail: detail.to_owned(),
        count: Some(sightings.count),
        code: name.clone(),
        species: None,
        soup: first_soup(sightings),
    }
}

fn record_card(title: &str, ending: &str, records: &Records) -> Option<Card> {
    let first = records.0.first()?;
    Some(Card {
        title: title.to_owned(),
        detail: format!("{ending} by {}", grouped(&first.settled_by.into())),
        count: None,
        code: first.soup.0.clone(),
        species: None,
        soup: first.soup.0.clone(),
    })
}
