//! Finds when two boxes that move steadily overlap.
//!
//! Two boxes overlap when they do so along every axis at once, so the answer is the intersection of
//! one interval of time for each axis. A box only bounds the cells in it, and to expect a meeting
//! too early is never wrong. So each caller adds a margin that covers the rounding of doubles:
//! tiles add half a cell, the search a whole cell, and the analysis, whose times have no bound, a
//! share of the time itself.

/// A span of generations, with both ends included. Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) from: f64,
    pub(crate) until: f64,
}

impl Interval {
    pub(crate) const ALWAYS: Self = Self::starting_at(f64::NEG_INFINITY);
    pub(crate) const FUTURE: Self = Self::starting_at(0.0);

    pub(crate) const fn starting_at(from: f64) -> Self {
        Self {
            from,
            until: f64::INFINITY,
        }
    }

    /// Returns the times at which two boxes overlap along one axis. The first gains `speed` cells a
    /// generation on the second, and they overlap while it has gained from `least` to `most` cells.
    #[inline]
    pub(crate) fn of_overlap(speed: f64, least: f64, most: f64) -> Option<Self> {
        if speed == 0.0 {
            return (least <= 0.0 && most >= 0.0).then_some(Self::ALWAYS);
        }
        let (first, second) = (least / speed, most / speed);
        Some(Self {
            from: first.min(second),
            until: first.max(second),
        })
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let (from, until) = (self.from.max(other.from), self.until.min(other.until));
        (from <= until).then_some(Self { from, until })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlap_holds_exactly_the_times_at_which_the_gain_is_in_range() {
        for speed in [-1.0, -0.25, 0.0, 0.5] {
            for (least, most) in [(-9.0, -3.0), (-2.0, 0.0), (0.0, 5.0), (1.0, 4.0)] {
                let overlap = Interval::of_overlap(speed, least, most);
                for time in (-40..40).map(f64::from) {
                    let moment = Interval {
                        from: time,
                        until: time,
                    };
                    let found = overlap.and_then(|times| times.intersection(moment));
                    assert_eq!(found.is_some(), (least..=most).contains(&(speed * time)));
                }
            }
        }
    }
}
