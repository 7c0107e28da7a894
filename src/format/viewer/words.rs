//! This file splits comments into the words and strings of LifeViewer's commands.

use std::ops::Range;

use crate::format::About;

pub(super) struct Word<'a> {
    /// The word. A string includes its quotes, and so never equals a command.
    pub(super) text: &'a str,
    pub(super) place: Range<usize>,
}

pub(super) struct Words<'a> {
    /// The words of all blocks, without the brackets.
    pub(super) all: Vec<Word<'a>>,
    pub(super) first_block: Option<usize>,
    /// Whether the text ends inside a block.
    pub(super) is_left_open: bool,
}

/// Returns the name and the author on a line each, and then the comments.
pub(super) fn joined(about: &About) -> String {
    let [name, author] = [&about.name, &about.author].map(|text| text.replace('\n', " "));
    format!("{name}\n{author}\n{}", about.comments)
}

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '{' || c == '}'
}

fn places(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split_inclusive(is_gap)
        .map(move |piece| {
            let place = start..start + piece.trim_end_matches(is_gap).len();
            start += piece.len();
            place
        })
        .filter(|place| !place.is_empty())
}

pub(super) fn split(text: &str) -> Words<'_> {
    let mut words = Words {
        all: Vec::new(),
        first_block: None,
        is_left_open: false,
    };
    let mut places = places(text);
    while let Some(mut place) = places.next() {
        let word = &text[place.clone()];
        if matches!(word, "[[" | "]]") {
            words.is_left_open = word == "[[";
            words.first_block.get_or_insert(place.start);
        } else if words.is_left_open {
            if word.starts_with('"') && !word.ends_with('"') {
                let Some(last) = places.find(|later| text[later.clone()].ends_with('"')) else {
                    break;
                };
                place.end = last.end;
            }
            let text = &text[place.clone()];
            words.all.push(Word { text, place });
        }
    }
    words
}
