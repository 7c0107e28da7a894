//! Ranks how well a pattern matches a search of the library, and says where it matched.

/// The quality of a match, with the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    WholeName,
    /// Each search word begins a word of the name, the rule or the place.
    Heading,
    WithinHeading,
    Comments,
    WithinComments,
}

/// The texts of one pattern in which a search looks.
pub struct Description<'a> {
    pub name: &'a str,
    pub rule: &'a str,
    /// The pattern's category, or the folders that hold its file.
    pub place: &'a str,
    pub author: &'a str,
    pub comments: &'a str,
}

pub struct Query {
    /// The words that were typed, in lower case.
    words: Vec<String>,
}

fn begins_a_word(word: &str, text: &str) -> bool {
    let is_a_start = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    text.match_indices(word).any(|(at, _)| is_a_start(at))
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self {
            words: typed.split_whitespace().map(str::to_lowercase).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Returns the rank of the match, or `None` if a word is not found. The flag is true if the
    /// name alone lacks a word, which sorts the pattern later within its rank.
    pub fn rank(&self, pattern: &Description<'_>) -> Option<(Rank, bool)> {
        let name = pattern.name.to_lowercase();
        let heading = format!("{name}\n{}\n{}", pattern.rule, pattern.place).to_lowercase();
        let all = format!("{heading}\n{}\n{}", pattern.author, pattern.comments).to_lowercase();
        let begins = |text: &str| self.words.iter().all(|word| begins_a_word(word, text));
        let has = |text: &str| self.words.iter().all(|word| text.contains(word));
        let rank = if !has(&all) {
            return None;
        } else if name == self.words.join(" ") {
            Rank::WholeName
        } else if begins(&heading) {
            Rank::Heading
        } else if has(&heading) {
            Rank::WithinHeading
        } else if begins(&all) {
            Rank::Comments
        } else {
            Rank::WithinComments
        };
        Some((rank, !has(&name)))
    }

    /// Takes the first search word that the name lacks, and says where in the pattern it was found.
    pub fn reason(&self, pattern: &Description<'_>) -> Option<String> {
        let name = pattern.name.to_lowercase();
        let word = self.words.iter().find(|word| !name.contains(*word))?;
        let labelled = [
            ("Rule", pattern.rule),
            ("In", pattern.place),
            ("By", pattern.author),
        ];
        for (label, text) in labelled {
            if let Some(passage) = passage_with(word, text, 0) {
                return Some(format!("{label} {passage}"));
            }
        }
        let mut lines = pattern.comments.lines();
        let passage = lines.find_map(|line| passage_with(word, line, 1))?;
        Some(format!("“{passage}”"))
    }
}

/// Returns the rest of the line from `context` words before `word`, so that a narrow row still
/// shows the match.
fn passage_with(word: &str, line: &str, context: usize) -> Option<String> {
    let pieces: Vec<&str> = line.split_inclusive([' ', '/']).collect();
    let before = line.to_lowercase().split_once(word)?.0.to_owned();
    let first = before.matches([' ', '/']).count().saturating_sub(context);
    let dots = if first > 0 { "…" } else { "" };
    Some(format!("{dots}{}", pieces[first..].concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern<'a>(name: &'a str, rule: &'a str, comments: &'a str) -> Description<'a> {
        Description {
            name,
            rule,
            place: "Other rules",
            author: "",
            comments,
        }
    }

    #[test]
    fn a_name_or_a_rule_counts_for_more_than_a_comment_and_the_reason_is_given() {
        let query = Query::new(" Wire");
        let best_first = [
            (pattern("Clock and wire", "WireWorld", ""), None),
            (pattern("Diodes", "WireWorld", ""), Some("Rule WireWorld")),
            (pattern("Haywire", "B3/S23", ""), None),
            (
                pattern("Signal", "B3/S23", "First line\nIt runs along a wire."),
                Some("“…a wire.”"),
            ),
        ];
        let ranks = best_first
            .each_ref()
            .map(|(found, _)| query.rank(found).unwrap());
        assert!(ranks.is_sorted_by(|a, b| a < b), "{ranks:?}");
        for (found, reason) in best_first {
            assert_eq!(query.reason(&found).as_deref(), reason);
        }
        assert_eq!(query.rank(&pattern("Block", "B3/S23", "")), None);
    }
}
