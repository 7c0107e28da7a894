//! Turns a haul into the gallery's sections of cards, and makes the pattern that each card opens.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petri::internal::{Haul, Records, Search, Sightings, Species};
use petri::{Seed, Snapshot};

use super::order::{Order, speed};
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
    /// What the cards have in common, if their kind is parted into groups.
    pub group: Option<String>,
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

/// Returns the sections that have cards, and one for spaceships in any case.
pub fn sections(haul: &Haul, names: &Names, order: Order) -> Vec<Section> {
    // A spaceship is one find, whether or not its soups settled.
    let mut all: BTreeMap<&Species, (u64, &Sightings)> = BTreeMap::new();
    for (species, sightings) in haul.objects.iter().chain(&haul.escaped) {
        all.entry(species).or_insert((0, sightings)).0 += sightings.count;
    }
    let mut all: Vec<_> = all.into_iter().collect();
    all.sort_by_key(|(species, (count, _))| (*count, Reverse(species.period)));
    all.sort_by(|first, second| order.compare(first.0, second.0));
    let of_kind = |title, kind: &str| {
        let mut sections: Vec<Section> = Vec::new();
        for &(species, (count, sightings)) in
            all.iter().filter(|(species, _)| species.kind() == kind)
        {
            let (group, card) = (
                order.group(species),
                object_card(species, count, sightings, names, order),
            );
            match sections.last_mut().filter(|last| last.group == group) {
                Some(last) => last.cards.push(card),
                None => sections.push(Section {
                    title,
                    group,
                    cards: vec![card],
                }),
            }
        }
        sections
    };
    let ungrouped = |title, cards| Section {
        title,
        group: None,
        cards,
    };
    let growth = Sightings::commonest_first(&haul.growth).into_iter().rev();
    let records = [
        record_card("Longest-lived soup", "settled", &haul.longest_lived),
        record_card("Slowest to vanish", "gone", &haul.longest_vanishing),
    ];
    let mut sections = of_kind("Spaceships", "spaceship");
    // Most searches are for spaceships, so their section is shown even when it is empty.
    if sections.is_empty() {
        sections.push(ungrouped("Spaceships", Vec::new()));
    }
    sections.extend(of_kind("Oscillators", "oscillator"));
    let soups = [
        ungrouped(
            "Soups that did not settle",
            growth.map(growth_card).collect(),
        ),
        ungrouped("Records", records.into_iter().flatten().collect()),
    ];
    sections.extend(
        soups
            .into_iter()
            .filter(|section| !section.cards.is_empty()),
    );
    sections.extend(of_kind("Still lifes", "still life"));
    sections
}

fn first_soup(sightings: &Sightings) -> String {
    let first = sightings.soups.first();
    first.map_or_else(String::new, |soup| soup.0.clone())
}

fn object_card(
    species: &Species,
    count: u64,
    sightings: &Sightings,
    names: &Names,
    order: Order,
) -> Card {
    let size = species
        .cells()
        .filter(|_| order == Order::Size && species.period > 1);
    let detail = if let Some(cells) = size {
        format!("{}, p{}", counted(cells, "cell"), species.period)
    } else if species.is_ship() {
        format!("{}, p{}", speed(species), species.period)
    } else if species.period > 1 {
        format!("period {}", species.period)
    } else {
        let cells = species.population();
        cells.map_or(species.describe(), |cells| counted(cells, "cell"))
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

#[cfg(test)]
mod tests {
    use petri::Rule;
    use petri::internal::SoupSymmetry;

    use super::*;

    #[test]
    fn finds_are_sorted_and_grouped() {
        let mut haul = Search::new(&Rule::life(), SoupSymmetry::C1, "")
            .unwrap()
            .blank_haul();
        for (code, period, shift, count) in [
            ("xq4_153", 4, (1, 1), 90),
            ("xq4_6frc", 4, (2, 0), 9),
            ("xq4_27dee6", 4, (2, 0), 3),
            ("xq7_3nw17862z6952", 7, (1, 0), 5),
            ("xp2_7", 2, (0, 0), 1),
            ("xp15_4r4z4r4", 15, (0, 0), 2),
            ("xp2_31a08zy0123cko", 2, (0, 0), 3),
        ] {
            let species = Species {
                apgcode: code.to_owned(),
                period,
                shift,
            };
            assert_eq!(
                species.cells().map(Into::into),
                species.pattern().map(|cells| cells.population())
            );
            haul.objects.insert(
                species,
                Sightings {
                    count,
                    soups: Vec::new(),
                },
            );
        }
        for (order, wanted) in [
            (Order::Rarity, ": 3 5 9 90 | : 1 2 3"),
            (
                Order::Period,
                "period 7: 5 | period 4: 3 9 90 | period 15: 2 | period 2: 1 3",
            ),
            (
                Order::Speed,
                "c/2 orthogonal: 3 9 | c/4 diagonal: 90 | c/7 orthogonal: 5 | : 1 2 3",
            ),
            (
                Order::Size,
                "20 to 29 cells: 5 | 10 to 19 cells: 3 9 | 1 to 9 cells: 90 | \
                 10 to 19 cells: 3 2 | 1 to 9 cells: 1",
            ),
        ] {
            let summary = |section: Section| {
                let counts: Vec<String> = section
                    .cards
                    .iter()
                    .map(|card| card.count.unwrap().to_string())
                    .collect();
                format!(
                    "{}: {}",
                    section.group.unwrap_or_default(),
                    counts.join(" ")
                )
            };
            let sections = sections(&haul, &Names::under(&Rule::life()), order);
            assert_eq!(
                sections
                    .into_iter()
                    .map(summary)
                    .collect::<Vec<_>>()
                    .join(" | "),
                wanted
            );
        }
    }
}
