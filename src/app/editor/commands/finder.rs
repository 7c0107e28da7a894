//! Finds a command by a few letters of its name, or by an everyday word for it.

use super::command::{Command, ScriptCommand};
use super::menus::place_in_menus;
use super::own_script::OwnScript;
use super::table::TOPICS;

/// The place that is given for the scripts of the user's folder.
const OWN_SCRIPTS: &str = "Your scripts";

pub struct Found {
    pub command: Command,
    /// Where the command is in the menus, such as "Edit › Selection". A command that is in no menu
    /// has its help topic here.
    pub place: String,
}

/// Returns the commands that match every word, best first. An empty query matches every command.
pub fn find_commands(words: &str, own_scripts: &[OwnScript]) -> Vec<Found> {
    let wanted = words.trim().to_lowercase();
    let mut ranked = Vec::new();
    for topic in TOPICS {
        for entry in topic.entries {
            let command = entry.command;
            let place = place_in_menus(command).unwrap_or_else(|| topic.title.to_owned());
            if let Some(rank) = rank(
                &wanted,
                entry.label,
                entry.words.unwrap_or_default(),
                &place,
            ) {
                ranked.push((rank, Found { command, place }));
            }
        }
    }
    for &script in own_scripts {
        let words = script.name().replace(['-', '_', '.'], " ").to_lowercase();
        if let Some(rank) = rank(&wanted, script.name(), &words, OWN_SCRIPTS) {
            let (command, place) = (ScriptCommand::Own(script).into(), OWN_SCRIPTS.to_owned());
            ranked.push((rank, Found { command, place }));
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, found)| found).collect()
}

/// Returns how well a command matches, where 0 is best, or `None` if it does not match. The rank is
/// the index of the first test that the command passes.
fn rank(wanted: &str, label: &str, words: &str, place: &str) -> Option<usize> {
    let name = label.trim_end_matches('…').to_lowercase();
    let names = format!("{name} {words}");
    let has_words = |text: &str| {
        let starts_a_word = |start| text.split([' ', '(']).any(|word| word.starts_with(start));
        wanted.split_whitespace().all(starts_a_word)
    };
    let tests = [
        name == wanted,
        name.starts_with(wanted),
        has_words(&name),
        has_words(&names),
        has_words(&format!("{names} {}", place.to_lowercase())),
        name.contains(wanted),
    ];
    tests.into_iter().position(|passes| passes)
}
