//! This file prints a haul as a table for people to read.

use std::collections::BTreeMap;

use petri::internal::{Haul, Records, Sightings, Species};

use crate::catalogue::Names;
use crate::cli::{Failure, output};
use crate::descriptions::{describe_explosions, describe_growth};
use crate::storage::haul::names_for;
use crate::text::{counted, grouped};

pub fn print(haul: &Haul) -> Result<(), Failure> {
    let names = names_for(haul);
    let objects: u128 = haul
        .objects
        .values()
        .map(|seen| u128::from(seen.count))
        .sum();
    let mut lines = vec![format!(
        "{} of {}, symmetry {}, left {} of {}.",
        counted(haul.searched.soups(), "soup"),
        haul.rule,
        haul.symmetry,
        counted(objects, "object"),
        counted(haul.objects.len(), "kind")
    )];
    if let Some(warning) = describe_explosions(haul) {
        lines.push(format!("Note: {warning}."));
    }
    let growth = Sightings::commonest_first(&haul.growth).into_iter();
    let growth = growth.map(|(name, seen)| row(seen, describe_growth(name), "", name));
    let tags = haul.tags.iter().map(|(tag, seen)| row(seen, "", "", tag));
    let sections = [
        (
            "Objects, with the first soup of each:",
            finds(&haul.objects, &names),
        ),
        (
            "Soups that did not settle, and are not counted above:",
            growth.collect(),
        ),
        (
            "Spaceships that were leaving those soups:",
            finds(&haul.escaped, &names),
        ),
        ("Soups with one of Catagolue's tags:", tags.collect()),
    ];
    for (heading, rows) in sections {
        if !rows.is_empty() {
            lines.push(format!("\n{heading}"));
            lines.extend(rows);
        }
    }
    if let Some((soup, generation)) = first_of(&haul.longest_lived) {
        lines.push(format!(
            "\nThe longest-lived, {soup}, had settled by generation {generation}."
        ));
    }
    if let Some((soup, generation)) = first_of(&haul.longest_vanishing) {
        let vanished = counted(haul.vanished, "soup");
        lines.push(format!(
            "{vanished} vanished; the slowest, {soup}, by generation {generation}."
        ));
    }
    output::print_line(lines.join("\n"))
}

fn finds(finds: &BTreeMap<Species, Sightings>, names: &Names) -> Vec<String> {
    let line = |(species, sightings): (&Species, &Sightings)| {
        let name = names.of(&species.apgcode).unwrap_or("(unnamed)");
        row(sightings, name, &species.describe(), &species.apgcode)
    };
    Sightings::commonest_first(finds)
        .into_iter()
        .map(line)
        .collect()
}

fn row(sightings: &Sightings, name: &str, kind: &str, code: &str) -> String {
    let count = grouped(&sightings.count.into());
    let soup = sightings.soups.first().map_or("", |soup| &soup.0);
    format!("{count:>11}  {name:<26} {kind:<25} {soup:<15} {code}")
}

fn first_of(records: &Records) -> Option<(&str, String)> {
    let first = records.0.first()?;
    Some((&first.soup.0, grouped(&first.settled_by.into())))
}
