//! Finds a command by a few letters of its name, or by an everyday word for it.

use super::command::Command;
use super::menus::place_in_menus;
use super::table::{Entry, TOPICS};

pub struct Found {
    pub command: Command,
    /// Where the command is in the menus, such as "Edit › Selection". A command that is in no menu
    /// has its help topic here.
    pub place: String,
}

/// Returns the commands that match every word, best first. An empty query matches every command.
pub fn find_commands(words: &str) -> Vec<Found> {
    let wanted = words.trim().to_lowercase();
    let mut ranked = Vec::new();
    for topic in TOPICS {
        for entry in topic.entries {
            let command = entry.command;
            let place = place_in_menus(command).unwrap_or_else(|| topic.title.to_owned());
            if let Some(rank) = rank(&wanted, entry, &place) {
                ranked.push((rank, Found { command, place }));
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, found)| found).collect()
}

/// Returns how well the entry matches, where 0 is best, or `None` if it does not match. The rank is
/// the index of the first test that the entry passes.
fn rank(wanted: &str, entry: &Entry, place: &str) -> Option<usize> {
    let name = entry.label.trim_end_matches('…').to_lowercase();
    let names = format!("{name} {}", entry.words.unwrap_or_default());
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
