//! Makes or finds the patterns that the benchmarks run.

use std::path::{Path, PathBuf};

use petri::{Pattern, Point, Rect, Snapshot};

const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";

/// Makes a half-full soup from a side and a rule, such as `1024 B3/S23`. Any other input is a file.
pub fn soup(input: &str) -> Option<Snapshot> {
    let (side, rule) = input.split_once(' ')?;
    let side: i64 = side.parse().unwrap();
    let square = Rect::sized(Point::new(-side / 2, -side / 2), side, side).unwrap();
    let cells = Pattern::random(&square, 0.5, 1).unwrap();
    Some(Snapshot::new(cells, rule.parse().unwrap()))
}

/// Looks for a file in Debian's folder of Golly's patterns, and then in the folder MORE_PATTERNS.
pub fn find_file(name: &str) -> Option<PathBuf> {
    let more = std::env::var("MORE_PATTERNS").unwrap_or_default();
    let places = [GOLLY_PATTERNS, &more].map(|folder| Path::new(folder).join(name));
    places.into_iter().find(|place| place.exists())
}
