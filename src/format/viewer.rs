//! This file looks at the commands for LifeViewer that forum posts keep in their comments, between
//! `[[` and `]]`.
//!
//! Like Golly, Petri obeys none of them. Most only steer the view, but a few add, move or delete
//! cells, and then the pattern is not the one that its author saw.

use super::About;

const CHANGING_CELLS: [&str; 10] = [
    "PASTE",
    "RANDOMIZE",
    "RANDOMIZE2",
    "KILLGLIDERS",
    "MAXGRIDSIZE",
    "DELETERANGE",
    "XOFFSET",
    "YOFFSET",
    "STARTFROM",
    "REVERSESTART",
];

/// Returns the words of all blocks of commands. Quoted strings are skipped, since any word may
/// stand in one.
fn command_words(about: &About) -> impl Iterator<Item = &str> {
    let (mut is_in_block, mut is_in_string) = (false, false);
    [&about.name, &about.author, &about.comments]
        .into_iter()
        .flat_map(|text| text.split(|c: char| c.is_whitespace() || c == '{' || c == '}'))
        .filter(move |&word| {
            if is_in_string {
                is_in_string = !word.ends_with('"');
            } else if matches!(word, "[[" | "]]") {
                is_in_block = word == "[[";
            } else if is_in_block && word.starts_with('"') {
                is_in_string = !word[1..].ends_with('"');
            } else {
                return is_in_block;
            }
            false
        })
}

/// Names the commands that would have changed the cells, if there are any.
pub(super) fn note_on_commands(about: &About) -> Option<String> {
    let mut found = Vec::new();
    for word in command_words(about) {
        if CHANGING_CELLS.contains(&word) && !found.contains(&word) {
            found.push(word);
        }
    }
    (!found.is_empty()).then(|| {
        format!(
            "LifeViewer would show other cells, since these of its commands were not obeyed: {}",
            found.join(", ")
        )
    })
}
