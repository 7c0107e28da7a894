//! This file defines the sets of neighbour counts at which Larger than Life gives birth or
//! survival.

use std::fmt;

/// A set of counts, stored as the first and last count of each span. The spans are in order, and no
/// two touch.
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

    /// Turns counts of live neighbours into counts of dead ones, out of `size` neighbours in all.
    pub(super) fn mirrored(&self, size: u32) -> Self {
        let mirror = |(first, last): (u32, u32)| (size - last, size - first);
        Self::new(self.iter().map(mirror).collect())
    }

    /// Returns the counts from 0 to `size` that are not in this set.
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

/// The spans are printed as HROT lists them, as in `4,8-15`.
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
