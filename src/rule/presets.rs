//! This file lists the rules that people know by name.

use super::Rule;

/// A well-known rule.
#[derive(Debug, PartialEq, Eq)]
pub struct Preset {
    name: &'static str,
    pub(super) notation: &'static str,
    summary: &'static str,
}

const fn preset(name: &'static str, notation: &'static str, summary: &'static str) -> Preset {
    Preset {
        name,
        notation,
        summary,
    }
}

const PRESETS: &[Preset] = &[
    preset(
        "Life",
        "B3/S23",
        "Conway's original: gliders, guns and computers.",
    ),
    preset(
        "HighLife",
        "B36/S23",
        "Like Life, with a small pattern that copies itself.",
    ),
    preset(
        "Day & Night",
        "B3678/S34678",
        "Live and dead regions behave alike.",
    ),
    preset(
        "Seeds",
        "B2/S",
        "Nothing survives, yet nearly everything explodes.",
    ),
    preset("Maze", "B3/S12345", "Grows into winding corridors."),
    preset(
        "Mazectric",
        "B3/S1234",
        "A maze with longer, straighter corridors.",
    ),
    preset(
        "Brian's Brain",
        "/2/3",
        "Cells fire once and rest; spaceships everywhere.",
    ),
    preset(
        "Star Wars",
        "345/2/4",
        "Fixed structures trade streams of fast ships.",
    ),
    preset(
        "Frogs",
        "12/34/3",
        "Small hopping shapes that leave a fading trace.",
    ),
    preset(
        "Life without Death",
        "B3/S012345678",
        "Ink that spreads, with ladders at its rim.",
    ),
    preset(
        "Replicator",
        "B1357/S1357",
        "Every pattern turns into copies of itself.",
    ),
    preset(
        "2x2",
        "B36/S125",
        "Patterns of 2x2 blocks stay made of blocks.",
    ),
    preset(
        "34 Life",
        "B34/S34",
        "Many small oscillators; large soups boil over.",
    ),
    preset(
        "Morley",
        "B368/S245",
        "Settles quickly, with slow spaceships.",
    ),
    preset(
        "Diamoeba",
        "B35678/S5678",
        "Solid diamonds with restless edges.",
    ),
    preset("Anneal", "B4678/S35678", "Noise melts into smooth blobs."),
    preset("Coral", "B3/S45678", "Slow growth with a coral's texture."),
    preset(
        "Amoeba",
        "B357/S1358",
        "Chaotic blobs that barely grow or shrink.",
    ),
    preset(
        "Long Life",
        "B345/S5",
        "Oscillators with very long periods.",
    ),
    preset("Serviettes", "B234/S", "A block unfolds into lace."),
    preset("Gnarl", "B1/S1", "One cell grows into a knotted square."),
    preset(
        "DryLife",
        "B37/S23",
        "Like Life, but large soups keep growing.",
    ),
    preset(
        "Pedestrian Life",
        "B38/S23",
        "Like Life, with guns that arise by chance.",
    ),
    preset(
        "AntiLife",
        "B0123478/S01234678",
        "Life with live and dead exchanged.",
    ),
    preset(
        "Just Friends",
        "B2-a/S12",
        "Birth needs two neighbours that are not side by side.",
    ),
    preset(
        "tlife",
        "B3/S2-i34q",
        "Close to Life, with a T-shaped spaceship.",
    ),
    preset("Hex Life", "B2/S34H", "Six neighbours, as on a honeycomb."),
    preset(
        "WireWorld",
        "WireWorld",
        "Electrons run along wires: draw a circuit.",
    ),
    preset(
        "Langton's Ant",
        "Langtons-Ant",
        "An ant wanders in chaos, then builds a highway.",
    ),
    preset(
        "Bosco's Rule",
        "R5,C0,S33-57,B34-45",
        "Larger than Life: 120 neighbours, and round, crawling bugs.",
    ),
];

const ALIASES: [(&str, &str); 6] = [
    ("conway", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
    ("flakes", "lifewithoutdeath"),
];

impl Preset {
    /// Returns every preset, with the best known first.
    pub fn all() -> &'static [Preset] {
        PRESETS
    }

    /// Finds a preset by its name, in any case and with any punctuation. A plus sign, and a `-` or
    /// `*` at the end, do count, since `Conway++` is another rule than `Conway`.
    pub(super) fn named(name: &str) -> Option<&'static Preset> {
        let bare = |name: &str| {
            let stem = name.trim_end_matches(['+', '-', '*']);
            let letters = stem
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric() && c != '+', "");
            letters + &name[stem.len()..]
        };
        let name = bare(name);
        let name = ALIASES
            .iter()
            .find(|(alias, _)| *alias == name)
            .map_or(&*name, |(_, real)| real);
        PRESETS.iter().find(|preset| bare(preset.name) == name)
    }

    /// Finds the preset that `rule` is, whatever its board.
    pub fn of(rule: &Rule) -> Option<&'static Preset> {
        let notation = rule.on(None).to_string();
        PRESETS.iter().find(|preset| preset.notation == notation)
    }

    /// Returns the preset's name, such as "HighLife".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns one line that says how the rule behaves.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// Returns the rule, on the unbounded plane.
    pub fn rule(&self) -> Rule {
        self.notation.parse().expect("a test parses every preset")
    }
}
