//! Sets of counts.

use std::fmt;

/// The first and last count of each span. They are in order, and no two touch.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spans(Vec<(u32, u32)>);

impl Spans {
    pub(super) fn new(mut spans: Vec<(u32, u32)>) -> Self {
        spans.sort_unstable();
        let mut merged: Vec<(u32, u32)> = Vec::new();
        for (first, last) in spans {
            match merged.last_mut() {
                Some((_, end)) if first <= end.saturating_add(1) => *end = last.max(*end),
                _ => merged.push((first, last)),
            }
        }
        Self(merged)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().copied()
    }

    pub(super) fn contains(&self, count: i64) -> bool {
        self.iter()
            .any(|(first, last)| (first.into()..=last.into()).contains(&count))
    }

    pub(super) fn greatest(&self) -> u32 {
        self.0.last().map_or(0, |&(_, last)| last)
    }

    /// The counts of dead neighbours, where these are of live ones out of `size`.
    pub(super) fn mirrored(&self, size: u32) -> Self {
        let mirror = |(first, last): (u32, u32)| (size - last, size - first);
        Self::new(self.iter().map(mirror).collect())
    }

    /// The other counts from 0 to `size`.
    pub(super) fn complement(&self, size: u32) -> Self {
        let (mut gaps, mut next) = (Vec::new(), 0);
        for (first, last) in self.iter().chain([(size + 1, size + 1)]) {
            if first > next {
                gaps.push((next, first - 1));
            }
            next = last + 1;
        }
        Self(gaps)
    }
}

/// As HROT lists them: `4,8-15`.
impl fmt::Display for Spans {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, (first, last)) in self.iter().enumerate() {
            write!(out, "{}{first}", if at == 0 { "" } else { "," })?;
            if last > first {
                write!(out, "-{last}")?;
            }
        }
        Ok(())
    }
}
