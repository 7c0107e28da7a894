//! Holds the built-in patterns, which are embedded from patterns/, and names objects after them.
//!
//! A file's first comment describes the pattern. Its second comment states what the pattern is, in
//! the words of `petri identify`, and a test checks that claim. The figures in the description of
//! a reflector or a conduit are checked in tests/library/parts.rs.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use include_dir::{Dir, include_dir};
use petri::{Analyst, Control, Identity, Object, Pattern, Rule, Seed, Snapshot, Universe};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// The folder and the title of each category, in the order in which they are shown.
pub const CATEGORIES: [(&str, &str); 11] = [
    ("spaceships", "Spaceships"),
    ("guns", "Guns"),
    ("reflectors", "Reflectors"),
    ("conduits", "Conduits"),
    ("oscillators", "Oscillators"),
    ("still-lifes", "Still lifes"),
    ("methuselahs", "Methuselahs"),
    ("puffers", "Puffers and growth"),
    ("reactions", "Reactions"),
    ("showpieces", "Showpieces"),
    ("other-rules", "Other rules"),
];

pub struct BuiltIn {
    #[cfg_attr(
        not(any(test, feature = "gui")),
        expect(dead_code, reason = "only the window browses")
    )]
    pub category: &'static str,
    pub seed: Seed,
}

static BUILT_IN: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let in_category = |(folder, category)| {
        let files = FILES.get_dir(folder).into_iter().flat_map(Dir::files);
        let seeds = files.map(|file| {
            Seed::read(file.contents())
                .expect("a test reads every built-in pattern")
                .seed
        });
        let mut entries: Vec<BuiltIn> = seeds.map(|seed| BuiltIn { category, seed }).collect();
        entries.sort_by_cached_key(|entry| {
            (
                entry.seed.snapshot.pattern().population(),
                entry.seed.about.name.clone(),
            )
        });
        entries
    };
    CATEGORIES.into_iter().flat_map(in_category).collect()
});

pub fn built_in() -> &'static [BuiltIn] {
    &BUILT_IN
}

impl BuiltIn {
    /// Returns what the file says that the pattern is, such as "oscillator of period 3".
    pub fn claim(&self) -> &str {
        self.seed.about.comments.lines().nth(1).unwrap_or("")
    }

    /// Returns the repeat time and delay of a reflector or a conduit, which end its description.
    #[cfg(feature = "gui")]
    pub fn timing(&self) -> Option<String> {
        let description = self.seed.about.comments.lines().next()?;
        let (_, figures) = description.split_once("Repeat time ")?;
        Some(format!("repeat time {}", figures.trim_end_matches('.')))
    }

    /// Returns whether the pattern is a whole construction to watch, and not a part to build with.
    #[cfg(feature = "gui")]
    pub fn is_showpiece(&self) -> bool {
        self.category == "Showpieces"
    }
}

fn under(rule: &Rule) -> impl Iterator<Item = &'static BuiltIn> {
    let rule = rule.plain().on(None);
    built_in()
        .iter()
        .filter(move |entry| *entry.seed.snapshot.rule() == rule)
}

/// Returns the name of a still life, oscillator or spaceship, in any phase and orientation.
pub fn name_of_object(object: &Object, rule: &Rule) -> Option<&'static str> {
    /// The names found so far, by rule and apgcode. The same few objects are asked about again and
    /// again.
    static FOUND: Mutex<BTreeMap<(String, String), &str>> = Mutex::new(BTreeMap::new());
    let found = || FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let code = object.apgcode.clone().filter(|_| !object.needs_board);
    let key = code.map(|code| (rule.to_string(), code));
    if let Some(name) = key.as_ref().and_then(|key| found().get(key).copied()) {
        return Some(name);
    }
    let name = object_name_by(object, rule, &name_of_shape)?;
    found().extend(key.map(|key| (key, name)));
    Some(name)
}

/// A source of names, which knows cells under a rule in any place and orientation.
type Lookup<'a, Name> = &'a dyn Fn(&Pattern, &Rule) -> Option<Name>;

/// Returns the first name that `lookup` has for any phase of the object.
pub fn object_name_by<Name>(
    object: &Object,
    rule: &Rule,
    lookup: Lookup<'_, Name>,
) -> Option<Name> {
    // Names belong to patterns on the plane, where the same cells would behave differently.
    if object.needs_board {
        return None;
    }
    let snapshot = Snapshot::new(object.pattern.clone(), rule.on(None)).without_idle_marks();
    phases(&snapshot, object.period).find_map(|phase| lookup(phase.pattern(), rule))
}

/// Names by apgcode, for the many objects of a search. An object whose apgcode is also known in
/// Life gets its name from there, unless the rule has its own.
pub struct Names(HashMap<String, &'static str>);

impl Names {
    pub fn under(rule: &Rule) -> Self {
        /// The apgcode of each entry of [`BUILT_IN`], worked out when it is first needed.
        static APGCODES: LazyLock<Vec<OnceLock<Option<String>>>> =
            LazyLock::new(|| vec![OnceLock::new(); built_in().len()]);
        let mut names = HashMap::new();
        for rule in [&Rule::life(), rule] {
            for (entry, apgcode) in built_in().iter().zip(&*APGCODES) {
                if entry.seed.snapshot.rule() == rule
                    && let Some(apgcode) = apgcode.get_or_init(|| apgcode_of(entry))
                {
                    names.insert(apgcode.clone(), &*entry.seed.about.name);
                }
            }
        }
        Self(names)
    }

    pub fn of(&self, apgcode: &str) -> Option<&'static str> {
        self.0.get(apgcode).copied()
    }
}

/// Returns the entry's apgcode, if it repeats and is small enough to come out of a soup.
fn apgcode_of(entry: &BuiltIn) -> Option<String> {
    const MAX_CELLS: u32 = 64;
    let repeats =
        ["still life", "oscillator", "spaceship"].map(|kind| entry.claim().contains(kind));
    let snapshot = &entry.seed.snapshot;
    if !repeats.contains(&true) || snapshot.pattern().population() > MAX_CELLS.into() {
        return None;
    }
    match Analyst::default().identify(snapshot, &Control::new()) {
        Ok(Identity::Periodic(object)) => object.apgcode,
        _ => None,
    }
}

/// Yields the first `count` generations, up to a limit. It yields none if the pattern is far larger
/// than any built-in one.
fn phases(snapshot: &Snapshot, count: u64) -> impl Iterator<Item = Snapshot> {
    const LONGEST_TRIED: u64 = 200;
    const MAX_CELLS: u32 = 100_000;
    let is_modest = snapshot.pattern().population() <= MAX_CELLS.into();
    let mut universe = Universe::new(snapshot.clone());
    (0..if is_modest {
        count.min(LONGEST_TRIED)
    } else {
        0
    })
        .map_while(move |generation| {
            let step = u8::from(generation > 0).into();
            universe.advance(&step, &Control::new()).ok()?;
            Some(universe.snapshot())
        })
}

fn name_of_shape(pattern: &Pattern, rule: &Rule) -> Option<&'static str> {
    let found = under(rule).find(|entry| entry.seed.snapshot.pattern().is_congruent_to(pattern));
    found.map(|entry| &*entry.seed.about.name)
}

/// Returns a name as it is written within a sentence: "glider", but "Gosper glider gun" and
/// "R-pentomino".
pub fn in_running_text(name: &str) -> String {
    const PROPER: [&str; 13] = [
        "Bandersnatch",
        "Boojum",
        "Canada",
        "Gosper",
        "Herschel",
        "Kok's",
        "Lidka",
        "Schick",
        "Scorbie",
        "Silver's",
        "Simkin",
        "Snark",
        "Star",
    ];
    let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
    // A conduit's name, such as Fx77, is a code.
    let is_code = !name.contains(' ') && name.ends_with(|last: char| last.is_ascii_digit());
    if is_code || rest.starts_with('-') || PROPER.iter().any(|word| name.starts_with(word)) {
        name.to_owned()
    } else {
        initial.to_lowercase() + rest
    }
}

pub fn name_of(snapshot: &Snapshot, identity: &Identity) -> Option<&'static str> {
    name_by(snapshot, identity, &name_of_shape)
}

/// Returns the name that `lookup` has for an identified pattern, in any of its phases.
pub fn name_by<Name>(
    snapshot: &Snapshot,
    identity: &Identity,
    lookup: Lookup<'_, Name>,
) -> Option<Name> {
    let snapshot = &snapshot.without_idle_marks();
    match identity {
        Identity::Periodic(object) => object_name_by(object, snapshot.rule(), lookup),
        Identity::Gun(period) => name_of_gun(snapshot, *period, lookup),
        _ => lookup(snapshot.pattern(), snapshot.rule()),
    }
}

/// Returns the name of a gun in any phase, ignoring the spaceships that it has already fired.
fn name_of_gun<Name>(snapshot: &Snapshot, period: u64, lookup: Lookup<'_, Name>) -> Option<Name> {
    phases(snapshot, period + 1).find_map(|phase| {
        lookup(phase.pattern(), phase.rule()).or_else(|| {
            lookup(
                &phase.pattern().cropped(&phase.main_bounds()?),
                phase.rule(),
            )
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::describe_identity;

    #[test]
    fn every_built_in_pattern_is_what_it_claims_and_is_known_by_name() {
        assert!(built_in().len() >= 80);
        for entry in built_in() {
            let (snapshot, name) = (&entry.seed.snapshot, &*entry.seed.about.name);
            // With no time limit, the answer cannot depend on the machine.
            let identity = Analyst::new(Default::default(), std::time::Duration::MAX)
                .identify(snapshot, &Control::new())
                .unwrap();
            let found = describe_identity(&identity);
            let rest = found
                .strip_prefix(entry.claim())
                .filter(|_| !entry.claim().is_empty());
            assert!(
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(", ")),
                "{name} ({}) is: {found}",
                entry.category
            );
            assert_eq!(name_of(snapshot, &identity), Some(name));
            let caption = entry.seed.about.comments.lines().next().unwrap_or_default();
            if caption.contains("leaves nothing") || caption.contains("vanishes") {
                assert!(found.starts_with("dies"), "{name} is: {found}");
            }
        }
    }
}
