//! This file recognises other programs' notations that Petri does not run, so that an error can
//! name them.

/// A family of rules that Petri knows only by its notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    #[error("alternating rules are not supported")]
    Alternating,
    #[error("partitioned (PCA) rules are not supported")]
    Partitioned,
    #[error("Margolus rules are supported only as rule files")]
    Margolus,
    #[error("triangular rules are supported only as rule files, or in Larger than Life with NL")]
    Triangular,
    #[error("hexagonal tripod rules are supported only in Larger than Life, with N3")]
    Tripod,
}

impl Unsupported {
    /// Returns the unsupported family that a rule belongs to, if any. The text has no white space
    /// and no board.
    pub(super) fn of(body: &str) -> Option<Self> {
        const TRIANGULAR: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];
        let body = body.to_ascii_lowercase();
        let is_list_after = |prefix: &str| {
            body.strip_prefix(prefix).is_some_and(|list| {
                let mut numbers = list.split([',', ';']);
                numbers.clone().count() == 16 && numbers.all(|word| word.parse::<u8>().is_ok())
            })
        };
        // The letters x, y and z are the counts from 10 to 12.
        let is_counts_before = |suffix: &str| {
            body.strip_suffix(suffix).is_some_and(|counts| {
                let is_known = |c: char| c.is_ascii_digit() || "/bscgxyz".contains(c);
                let has_shape =
                    counts.contains('/') || counts.starts_with('b') && counts.contains('s');
                has_shape && counts.chars().all(is_known)
            })
        };
        if body.contains('|') {
            Some(Self::Alternating)
        } else if is_list_after("2pca4,") {
            Some(Self::Partitioned)
        } else if is_list_after("m") || is_list_after("ms,d") {
            Some(Self::Margolus)
        } else if TRIANGULAR.into_iter().any(is_counts_before) {
            Some(Self::Triangular)
        } else {
            is_counts_before("ht").then_some(Self::Tripod)
        }
    }
}
