//! This file finds the patterns of a text that has several, as a forum post may, and offers each.

use std::ops::RangeInclusive;

use super::{header_in, is_data};
use crate::format::alternative::Change;
use crate::format::text::lines;
use crate::format::{Alternative, Hints};
use crate::quote::quoted;

const MAX_OFFERED: usize = 100;

/// Returns the first line of each pattern, with the pattern's name. The comments just above a
/// pattern are its own, except for commands that stand right below the pattern before.
pub(super) fn starts(text: &str, mut follows_pattern: bool) -> Vec<(usize, &str)> {
    let (mut found, mut is_in_data) = (Vec::new(), false);
    let (mut comments, mut name) = (None, "");
    for line in lines(text) {
        let directive = line.directive();
        let has_header = header_in(line.text).is_some();
        if directive.is_none() && (is_in_data || has_header || is_data(line.text)) {
            if !is_in_data {
                found.push((comments.take().unwrap_or(line.number), name));
            }
            is_in_data = !line.text.contains('!');
            (follows_pattern, name) = (true, "");
        } else if is_in_data || follows_pattern && line.text.contains("[[") {
        } else if let Some((letter, words)) = directive {
            follows_pattern = false;
            comments.get_or_insert(line.number);
            if letter == 'N' {
                name = words.trim();
            }
        } else {
            follows_pattern &= line.number == 1;
            (comments, name) = (None, "");
        }
        if found.len() > MAX_OFFERED {
            break;
        }
    }
    found
}

/// Offers every pattern in the text but the one that the hints have chosen.
pub(crate) fn other_patterns(text: &str, hints: &Hints) -> Vec<Alternative> {
    let (starts, last) = (starts(text, false), lines(text).count());
    let offer = |(index, &(start, name)): (usize, &(usize, &str))| {
        let end = starts.get(index + 1).map_or(last, |next| next.0 - 1);
        let own: RangeInclusive<usize> = if index == 0 { 1 } else { start }..=end;
        let chosen = hints.lines.as_ref().map_or(1, |lines| *lines.start());
        let label = match name {
            "" => format!("pattern {}", index + 1),
            name => format!("pattern {}: {}", index + 1, quoted(name, 40)),
        };
        (!own.contains(&chosen)).then(|| hints.alternative(&label, Change::Lines(own)))
    };
    let offered = starts.iter().enumerate().take(MAX_OFFERED);
    offered.filter_map(offer).collect()
}
