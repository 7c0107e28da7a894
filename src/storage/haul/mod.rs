//! Reading and writing hauls as JSON.
//!
//! One format serves for what `petri search --json` prints, what `-o` saves and what `--merge`
//! reads. `kept` holds the window's folder of hauls, and `pace` decides how often to save.

#[cfg(feature = "gui")]
pub mod kept;
mod pace;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io;
use std::path::Path;
use std::str::FromStr;

use petri::internal::{
    Haul, Lifespan, Records, RuleFile, RuleSet, Sightings, SoupId, Species, sanitize,
};
use petri::{Neighbourhood, Rule, RuleError};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{open, rules, wording};
use crate::catalogue::{Names, in_running_text};
pub use pace::Pace;

const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum HaulError {
    #[error("{}", wording::plain_cause(.0))]
    Io(#[from] io::Error),
    #[error("this is not a haul from `petri search`")]
    NotAHaul,
    #[error("this haul has version {0}, and needs a newer Petri")]
    Newer(u32),
    #[error("this haul is damaged: {}", sanitize(.0))]
    Damaged(String),
}

/// A value that is stored as its text, as all numbers in Petri's JSON are.
#[derive(Clone, Copy)]
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Line(text) = Line::deserialize(deserializer)?;
        text.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

/// A line of text that is safe to print. Reading fails if the text has a control character.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
struct Line(String);

impl TryFrom<String> for Line {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if is_printable(&text) {
            Ok(Self(text))
        } else {
            Err("a name has a control character")
        }
    }
}

/// Returns whether the text is safe to print, and so may be stored in a haul.
pub fn is_printable(text: &str) -> bool {
    sanitize(text) == text
}

/// The fields that identify a haul of any version, which are read before the rest.
#[derive(Deserialize)]
struct Heading {
    version: Text<u32>,
    #[serde(rename = "searched")]
    _searched: serde::de::IgnoredAny,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: Text<u32>,
    rule: Line,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
    /// This flag is set for a hexagonal `MAP` rule. In a haul without it, the bits of such a rule
    /// are in reading order and not in Golly's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    golly_order: bool,
    symmetry: Text<petri::internal::SoupSymmetry>,
    soups: Text<u64>,
    searched: Vec<Stretch>,
    #[serde(skip_deserializing)]
    explosive: bool,
    objects: Vec<Find>,
    escaped: Vec<Find>,
    growth: Vec<Label>,
    tags: Vec<Label>,
    vanished: Text<u64>,
    longest_lived: Vec<Record>,
    longest_vanishing: Vec<Record>,
    unsettled: Vec<Unsettled>,
}

/// A range of consecutively numbered soups that have been searched.
#[derive(Serialize, Deserialize)]
struct Stretch {
    root: Line,
    first: Text<u64>,
    soups: Text<u64>,
}

/// One kind of periodic object, with its count and some soups that make it.
#[derive(Serialize, Deserialize)]
struct Find {
    apgcode: Line,
    #[serde(skip_deserializing)]
    name: Option<String>,
    #[serde(skip_deserializing)]
    kind: &'static str,
    period: Text<u64>,
    dx: Text<u32>,
    dy: Text<u32>,
    count: Text<u64>,
    seeds: Vec<Line>,
}

/// A count and sample soups for a result that has a name but no period.
#[derive(Serialize, Deserialize)]
struct Label {
    apgcode: Line,
    count: Text<u64>,
    seeds: Vec<Line>,
}

/// One of the longest-lived soups.
#[derive(Serialize, Deserialize)]
struct Record {
    seed: Line,
    settled_by: Text<u64>,
}

#[derive(Serialize, Deserialize)]
struct Unsettled {
    seed: Line,
    apgcode: Line,
}

/// Returns the haul as one line of JSON.
pub fn encode(haul: &Haul) -> Vec<u8> {
    let names = names_for(haul);
    let stretch = |(root, range): (&str, std::ops::Range<u64>)| Stretch {
        root: Line(root.to_owned()),
        first: Text(range.start),
        soups: Text(range.end - range.start),
    };
    let unsettled = |(soup, name): (&SoupId, &String)| Unsettled {
        seed: Line(soup.0.clone()),
        apgcode: Line(name.clone()),
    };
    let stored = Stored {
        version: Text(VERSION),
        rule: Line(haul.rule.clone()),
        rule_file: haul.rule_file.clone(),
        golly_order: is_hexagonal_map(&haul.rule),
        symmetry: Text(haul.symmetry),
        soups: Text(haul.searched.soups()),
        searched: haul.searched.ranges().map(stretch).collect(),
        explosive: haul.explosions().is_some(),
        objects: store_finds(&haul.objects, &names),
        escaped: store_finds(&haul.escaped, &names),
        growth: store_labels(&haul.growth),
        tags: store_labels(&haul.tags),
        vanished: Text(haul.vanished),
        longest_lived: store_records(&haul.longest_lived),
        longest_vanishing: store_records(&haul.longest_vanishing),
        unsettled: haul.unsettled.iter().map(unsettled).collect(),
    };
    let mut bytes = serde_json::to_vec(&stored).expect("a haul has only text and lists");
    bytes.push(b'\n');
    bytes
}

fn is_hexagonal_map(name: &str) -> bool {
    let is_hexagonal = |rule: Rule| rule.neighbourhood() == Neighbourhood::Hexagonal;
    name.starts_with("MAP") && name.parse().is_ok_and(is_hexagonal)
}

/// Returns the rule that was searched. If the rule needs a file, the copy in the haul is used, or
/// else one in the usual places.
pub fn rule_of(haul: &Haul) -> Result<Rule, RuleError> {
    let own = haul.rule_file.iter();
    let own = own.map(|text| RuleFile::named(&haul.rule, "the haul's rule", text));
    rules::with_usual_places(&RuleSet::default().with_files(own), None).parse(&haul.rule)
}

/// Returns the names of objects under the haul's rule. A rule that needs a file is not looked up,
/// and gets the names of Life.
pub fn names_for(haul: &Haul) -> Names {
    Names::under(&haul.rule.parse::<Rule>().unwrap_or_default())
}

fn store_soups(sightings: &Sightings) -> Vec<Line> {
    let soups = sightings.soups.iter();
    soups.map(|soup| Line(soup.0.clone())).collect()
}

fn store_finds(finds: &BTreeMap<Species, Sightings>, names: &Names) -> Vec<Find> {
    let store = |(species, sightings): (&Species, &Sightings)| Find {
        apgcode: Line(species.apgcode.clone()),
        name: names.of(&species.apgcode).map(in_running_text),
        kind: species.kind(),
        period: Text(species.period),
        dx: Text(species.shift.0),
        dy: Text(species.shift.1),
        count: Text(sightings.count),
        seeds: store_soups(sightings),
    };
    Sightings::commonest_first(finds)
        .into_iter()
        .map(store)
        .collect()
}

fn store_labels(labels: &BTreeMap<String, Sightings>) -> Vec<Label> {
    let store = |(name, sightings): (&String, &Sightings)| Label {
        apgcode: Line(name.clone()),
        count: Text(sightings.count),
        seeds: store_soups(sightings),
    };
    Sightings::commonest_first(labels)
        .into_iter()
        .map(store)
        .collect()
}

fn store_records(records: &Records) -> Vec<Record> {
    let store = |lifespan: &Lifespan| Record {
        seed: Line(lifespan.soup.0.clone()),
        settled_by: Text(lifespan.settled_by),
    };
    records.0.iter().map(store).collect()
}

pub fn read(path: &Path) -> Result<Haul, HaulError> {
    match open::bytes(path) {
        Ok(bytes) => decode(&bytes),
        Err(open::OpenError::Disk(error)) => Err(error.into()),
        Err(_) => Err(HaulError::NotAHaul),
    }
}

fn decode(bytes: &[u8]) -> Result<Haul, HaulError> {
    let damaged = |cause: &dyn Display| HaulError::Damaged(cause.to_string());
    match serde_json::from_slice::<Heading>(bytes) {
        Ok(heading) if heading.version.0 > VERSION => {
            return Err(HaulError::Newer(heading.version.0));
        }
        Err(_) if !bytes.starts_with(br#"{"version":""#) => return Err(HaulError::NotAHaul),
        _ => {}
    }
    let stored: Stored = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
    let mut haul = Haul::new(stored.rule.0, stored.symmetry.0);
    haul.rule_file = stored.rule_file;
    // Without the flag, the rule's bits are in reading order. A `MAP` that names its states is
    // parsed in that order, and is then printed in Golly's.
    if !stored.golly_order
        && is_hexagonal_map(&haul.rule)
        && let Ok(rule) = format!("{}/2", haul.rule).parse::<Rule>()
    {
        haul.rule = rule.to_string();
    }
    for Stretch { root, first, soups } in stored.searched {
        (haul.searched).add(&root.0, first.0..first.0.saturating_add(soups.0));
    }
    if haul.searched.soups() != stored.soups.0 {
        return Err(damaged(&"`soups` is not the sum of `searched`"));
    }
    haul.objects = restore_finds(stored.objects);
    haul.escaped = restore_finds(stored.escaped);
    haul.growth = restore_labels(stored.growth);
    haul.tags = restore_labels(stored.tags);
    haul.vanished = stored.vanished.0;
    haul.longest_lived = restore_records(stored.longest_lived);
    haul.longest_vanishing = restore_records(stored.longest_vanishing);
    for Unsettled { seed, apgcode } in stored.unsettled {
        haul.unsettled.insert(SoupId(seed.0), apgcode.0);
    }
    if let Ok(rule) = rule_of(&haul) {
        haul.merge_turned_kinds(&rule);
    }
    Ok(haul)
}

fn restore_sightings(count: Text<u64>, soups: Vec<Line>) -> Sightings {
    Sightings {
        count: count.0,
        soups: soups.into_iter().map(|soup| SoupId(soup.0)).collect(),
    }
}

fn restore_finds(finds: Vec<Find>) -> BTreeMap<Species, Sightings> {
    let restore = |find: Find| {
        let species = Species {
            apgcode: find.apgcode.0,
            period: find.period.0.max(1),
            shift: (find.dx.0, find.dy.0),
        };
        (species, restore_sightings(find.count, find.seeds))
    };
    finds.into_iter().map(restore).collect()
}

fn restore_labels(labels: Vec<Label>) -> BTreeMap<String, Sightings> {
    let restore = |label: Label| (label.apgcode.0, restore_sightings(label.count, label.seeds));
    labels.into_iter().map(restore).collect()
}

fn restore_records(records: Vec<Record>) -> Records {
    let restore = |record: Record| Lifespan {
        soup: SoupId(record.seed.0),
        settled_by: record.settled_by.0,
    };
    Records(records.into_iter().map(restore).collect())
}
