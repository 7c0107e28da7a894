//! Puts the results of analyses and searches into words, with the catalogue's names for objects.

use petri::internal::{Haul, IdentityDetails, SoupSymmetry, Species, Stability, Template};
use petri::{About, Census, Identity, Object, Rule, Tally};

use crate::catalogue;
use crate::text::{counted, describe_identity, grouped};

/// One labelled detail of an identified pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
    /// What the detail means, in words that a newcomer understands.
    pub meaning: &'static str,
    /// Whether few people look for this detail.
    pub is_rare: bool,
}

/// Describes the identity in one phrase, with its final period or with how sure it is.
pub fn describe_with_details(identity: &Identity, details: &IdentityDetails) -> String {
    let phrase = describe_identity(identity);
    match (identity, &details.last_population) {
        (Identity::Grows(_), _) if details.is_proven => "grows for ever".to_owned(),
        _ if let Some(period) = details.final_period => {
            format!("{phrase}, and then has period {}", grouped(&period.into()))
        }
        (_, Some(population)) => {
            format!("{phrase}, with {}", counted(population.clone(), "cell"))
        }
        _ => phrase,
    }
}

/// Lists the details as labelled facts, in the order in which they are shown.
pub fn facts(details: &IdentityDetails, rule: &Rule) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |is_rare, label, value: String, meaning| {
        facts.push(Fact {
            label,
            value,
            meaning,
            is_rare,
        });
    };
    if let Some(parts) = details.parts {
        let value = match parts {
            1 => "1 (a strict still life)".to_owned(),
            _ => grouped(&parts.into()),
        };
        add(
            false,
            "Parts",
            value,
            "The still lifes in it that could each stand alone. Several that lie close make a pseudo still life.",
        );
    }
    if let Some(growth) = details.growth {
        let meaning = "How the population rises: linear is steadily, and quadratic is ever faster.";
        add(false, "Growth", growth.name().to_owned(), meaning);
    }
    if let Some(engine) = details.engine {
        let motion = Object::motion(engine.period, engine.displacement);
        let value = format!("period {}, {motion}", grouped(&engine.period.into()));
        add(
            false,
            "Engine",
            value,
            "The part in front, which repeats as it moves: a puffer or a rake.",
        );
    }
    if !details.emits.is_empty() {
        let label = if details.engine.is_some() {
            "Leaves"
        } else {
            "Emits"
        };
        add(
            false,
            label,
            list_objects(&details.emits, rule),
            "What it makes in each period.",
        );
    }
    if let Some(statistics) = &details.statistics {
        let [least, most] = [statistics.min_population, statistics.max_population]
            .map(|cells| grouped(&cells.into()));
        let value = if least == most {
            least
        } else {
            format!("{least} to {most}")
        };
        add(
            false,
            "Cells",
            value,
            "The fewest and the most live cells in any phase.",
        );
        add(
            false,
            "Heat",
            decimal(statistics.heat, 2),
            "How many cells change in a generation, on average.",
        );
        if let Some(volatility) = statistics.volatility {
            let meaning = "Of the cells that are ever alive, the share that blink (the rotor).";
            add(true, "Volatility", decimal(volatility, 2), meaning);
        }
        let meaning = "Generations until it is a turned or mirrored copy of itself.";
        add(
            true,
            "Mod",
            grouped(&statistics.time_to_copy.into()),
            meaning,
        );
        if let Some((least, greatest)) = &statistics.rule_range {
            let meaning =
                "It runs the same in every isotropic rule from the least to the greatest.";
            add(true, "Least rule", least.to_string(), meaning);
            add(true, "Greatest rule", greatest.to_string(), meaning);
        }
    }
    facts
}

/// Writes a number to at most that many decimal places, without trailing zeros.
pub fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Returns the sentence that heads a census, without its full stop.
pub fn describe_census(census: &Census) -> String {
    let generation = grouped(census.snapshot.generation());
    let total: usize = census.tallies.iter().map(|tally| tally.places.len()).sum();
    let objects = counted(total, "object");
    let active = counted(census.active.population(), "active cell");
    if !census.has_objects {
        let fate = match census.settled_at {
            Some(_) if census.snapshot.pattern().is_empty() => "It is empty from",
            Some(_) => "It repeats from",
            None => "It had not repeated by",
        };
        return format!("There is no census under this rule. {fate} generation {generation}");
    }
    match census.stability {
        Stability::AlreadySettled if total == 0 => "There are no cells".to_owned(),
        Stability::AlreadySettled => {
            format!("Already settled by generation {generation}, as {objects}")
        }
        Stability::Settles if total == 0 => format!("Dies at generation {generation}"),
        Stability::Settles => format!("Settles at generation {generation} into {objects}"),
        Stability::NeverSettles => {
            format!("Never settles. At generation {generation} it has {active} and {objects}")
        }
        Stability::Unknown => {
            format!("Not settled by generation {generation}, when it has {active} and {objects}")
        }
    }
}

/// Writes a number of copies, as in "1 copy" or "5,945 copies".
pub fn count_copies(count: usize) -> String {
    let noun = if count == 1 { "copy" } else { "copies" };
    format!("{} {noun}", grouped(&count.into()))
}

/// Says in which forms a part is sought, in words that can follow a number of copies.
pub fn describe_template(template: &Template) -> String {
    match template.period() {
        None => "as drawn, in any orientation".to_owned(),
        Some(1) => "in any orientation".to_owned(),
        Some(period) => format!("in any orientation and any of {}", counted(period, "phase")),
    }
}

/// Returns the name and comment for a soup's file.
pub fn about_soup(id: &str, symmetry: SoupSymmetry) -> About {
    let mut about = About::default();
    about.name = format!("Soup {id}");
    about.comments = format!("A random soup of symmetry {symmetry}, made from its ID.");
    about
}

/// Returns whether a search should announce the species. It announces spaceships and oscillators of
/// period 3 or more, except the ones that every search of Life finds.
pub fn is_rare(species: &Species, rule: &str) -> bool {
    const USUAL_IN_LIFE: [&str; 6] = [
        "xq4_153",
        "xq4_6frc",
        "xq4_27dee6",
        "xq4_27deee6",
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xp15_4r4z4r4",
    ];
    let is_usual = rule == "B3/S23" && USUAL_IN_LIFE.contains(&&*species.apgcode);
    !is_usual && (species.is_ship() || species.period >= 3)
}

/// Translates Catagolue's name for a soup that did not settle into plain words.
pub fn describe_growth(name: &str) -> &'static str {
    match name {
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac" => "Block-laying switch engine",
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" => "Glider-making switch engine",
        "zz_REPLICATOR" => "Growth like a replicator's",
        "zz_LINEAR" => "Uneven linear growth",
        "zz_EXPLOSIVE" => "Explosive growth",
        "zz_QUADRATIC" => "Growth that fills space",
        _ if name.starts_with("yl") => "Gun or puffer",
        _ => "Not seen to settle",
    }
}

/// Returns a clause that says that the rule is explosive, if the haul shows it to be.
pub fn describe_explosions(haul: &Haul) -> Option<String> {
    Some(format!(
        "this rule is explosive: {} of {} kept growing; the spaceships that leave them are still collected",
        grouped(&haul.explosions()?.into()),
        counted(haul.searched.soups(), "soup")
    ))
}

/// Returns what to call an object within a sentence: its name, or else a short apgcode, or else its
/// kind.
pub fn object_name(object: &Object, rule: &Rule) -> String {
    const LONGEST_CODE: usize = 24;
    let code = || {
        object
            .apgcode
            .clone()
            .filter(|code| code.len() <= LONGEST_CODE)
    };
    let name = catalogue::name_of_object(object, rule).map(catalogue::in_running_text);
    name.or_else(code).unwrap_or_else(|| object.describe())
}

/// Lists objects in a phrase such as "4 blinkers and a glider". The kinds after the first
/// `max_kinds` are only counted.
#[cfg(feature = "gui")]
pub fn name_objects(tallies: &[Tally], rule: &Rule, max_kinds: usize) -> String {
    let (named, others) = tallies.split_at(max_kinds.min(tallies.len()));
    let mut items: Vec<String> = named
        .iter()
        .map(|tally| so_many(tally.places.len(), &object_name(&tally.object, rule)))
        .collect();
    if !others.is_empty() {
        let count: usize = others.iter().map(|tally| tally.places.len()).sum();
        items.push(counted(count, "other object"));
    }
    match items.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// Writes a count with a name, as in "a glider" or "2 loaves". The first of a numbered family drops
/// its number, so "eater 1" becomes "an eater".
#[cfg(feature = "gui")]
fn so_many(count: usize, name: &str) -> String {
    let name = name.trim_end_matches(" 1");
    let is_code = name.contains('_');
    if count == 1 {
        let starts_with_vowel = name.starts_with(['a', 'e', 'i', 'o']);
        let article = if is_code || starts_with_vowel {
            "an"
        } else {
            "a"
        };
        return format!("{article} {name}");
    }
    let count = grouped(&count.into());
    let (noun, rest) = name.split_at(
        name.find(" of ")
            .or(name.find(" on "))
            .unwrap_or(name.len()),
    );
    let plural = match noun.chars().last() {
        _ if is_code => None,
        Some('f') => Some(format!("{}ves", noun.trim_end_matches('f'))),
        Some('y') => Some(format!("{}ies", noun.trim_end_matches('y'))),
        Some('x') => Some(format!("{noun}es")),
        Some('a'..='z') if !noun.ends_with("goose") => Some(format!("{noun}s")),
        _ => None,
    };
    match plural {
        Some(plural) => format!("{count} {plural}{rest}"),
        None => format!("{count} copies of {name}"),
    }
}

/// Lists objects briefly, as in "4 × blinker, glider". An empty list is "nothing".
pub fn list_objects(tallies: &[Tally], rule: &Rule) -> String {
    let item = |tally: &Tally| match tally.places.len() {
        1 => object_name(&tally.object, rule),
        count => format!(
            "{} × {}",
            grouped(&count.into()),
            object_name(&tally.object, rule)
        ),
    };
    if tallies.is_empty() {
        "nothing".to_owned()
    } else {
        tallies.iter().map(item).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(all(test, feature = "gui"))]
mod tests {
    use super::*;

    #[test]
    fn objects_are_counted_in_plain_english() {
        for (count, name, phrase) in [
            (1, "eater 1", "an eater"),
            (1350, "glider", "1,350 gliders"),
            (2, "loaf", "2 loaves"),
            (2, "half-bakery", "2 half-bakeries"),
            (3, "oscillator of period 30", "3 oscillators of period 30"),
            (2, "xs14_69bqic", "2 copies of xs14_69bqic"),
        ] {
            assert_eq!(so_many(count, name), phrase);
        }
    }
}
