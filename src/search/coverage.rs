//! Records which soups have been searched.

use std::collections::BTreeMap;
use std::ops::Range;

/// The numbers of the soups under each root, as sorted ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coverage(BTreeMap<String, Vec<Range<u64>>>);

impl Coverage {
    /// Returns the number of soups that are covered.
    pub fn soups(&self) -> u64 {
        let lengths = self.ranges().map(|(_, range)| range.end - range.start);
        lengths.fold(0, u64::saturating_add)
    }

    /// Lists each range, with its root.
    pub fn ranges(&self) -> impl Iterator<Item = (&str, Range<u64>)> {
        let roots = self.0.iter();
        roots.flat_map(|(root, ranges)| ranges.iter().map(|range| (root.as_str(), range.clone())))
    }

    /// Adds a range of soups, some of which may be covered already.
    pub fn add(&mut self, root: &str, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let ranges = self.0.entry(root.to_owned()).or_default();
        let first = ranges.partition_point(|range| range.end < new.start);
        let end = ranges.partition_point(|range| range.start <= new.end);
        for range in &ranges[first..end] {
            new = new.start.min(range.start)..new.end.max(range.end);
        }
        ranges.splice(first..end, [new]);
    }

    /// Returns the parts of `wanted` that are not covered.
    pub fn missing(&self, root: &str, wanted: Range<u64>) -> Vec<Range<u64>> {
        let (mut gaps, mut next) = (Vec::new(), wanted.start);
        for range in self.0.get(root).into_iter().flatten() {
            gaps.push(next..range.start.min(wanted.end));
            next = next.max(range.end);
        }
        gaps.push(next..wanted.end);
        gaps.retain(|gap| !gap.is_empty());
        gaps
    }

    /// Returns the ID of a soup that both cover, if there is one.
    pub fn shared_soup(&self, other: &Self) -> Option<String> {
        self.shared_as_shorter_root(other)
            .or_else(|| other.shared_as_shorter_root(self))
    }

    /// Finds a shared soup whose root here is a prefix of its root in `other`. For example, soup 5
    /// of the root `k_1` is also soup 15 of the root `k_`.
    fn shared_as_shorter_root(&self, other: &Self) -> Option<String> {
        for (root, ranges) in &self.0 {
            for (longer, range) in other.ranges() {
                let Some(digits) = longer.strip_prefix(root.as_str()) else {
                    continue;
                };
                for theirs in renumbered(digits, range) {
                    let at = ranges.partition_point(|range| range.end <= theirs.start);
                    if let Some(own) = ranges.get(at).filter(|own| own.start < theirs.end) {
                        return Some(format!("{root}{}", own.start.max(theirs.start)));
                    }
                }
            }
        }
        None
    }
}

/// Returns the numbers that are written as `digits` and then a number of the range.
fn renumbered(digits: &str, range: Range<u64>) -> Vec<Range<u64>> {
    if digits.is_empty() {
        return vec![range];
    }
    let lead = match digits.parse::<u64>() {
        Ok(lead) if !digits.starts_with(['0', '+']) => lead,
        _ => return Vec::new(),
    };
    let of_length = |length| {
        let end = 10u64.pow(length);
        let start = if length == 1 { 0 } else { end / 10 };
        let base = lead.checked_mul(end)?;
        Some(base.checked_add(range.start.max(start))?..base.saturating_add(range.end.min(end)))
    };
    let ranges = (1..=u64::MAX.ilog10()).filter_map(of_length);
    ranges.filter(|range| !range.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(root: &str, ranges: &[(u64, u64)]) -> Coverage {
        let mut coverage = Coverage::default();
        for &(start, end) in ranges {
            coverage.add(root, start..end);
        }
        coverage
    }

    #[test]
    fn ranges_join_and_gaps_are_found() {
        let coverage = of("k_", &[(20, 30), (0, 5), (40, 50), (5, 10), (28, 40)]);
        assert_eq!(coverage, of("k_", &[(0, 10), (20, 50)]));
        assert_eq!(coverage.soups(), 40);
        assert_eq!(coverage.missing("k_", 3..60), [10..20, 50..60]);
        assert_eq!(coverage.missing("k_", 22..50), []);
    }

    #[test]
    fn a_soup_is_shared_under_either_of_its_roots() {
        let own = of("k_", &[(0, 10), (150, 160)]);
        let shared = |root, start, end| own.shared_soup(&of(root, &[(start, end)]));
        assert_eq!(shared("k_", 10, 150), None);
        assert_eq!(shared("k_", 9, 12).as_deref(), Some("k_9"));
        assert_eq!(shared("k_1", 0, 50), None);
        assert_eq!(shared("k_1", 0, 53).as_deref(), Some("k_150"));
        assert_eq!(shared("k_0", 0, 1000), None);
        assert_eq!(shared("k", 0, 1000), None);
    }
}
