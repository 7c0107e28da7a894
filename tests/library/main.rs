//! The library, through its public surface.

mod analysis;
mod boards;
mod building;
mod classroom;
mod classroom_wrapped;
mod damage;
mod finding;
mod grading;
mod layers;
mod parts;
mod patterns;
mod posts;
mod reading;
mod released;
mod rendering;
mod rule_files;
mod rules;
mod solver;
mod tracing;
mod writing;

use petri::{Pattern, Point, Seed, Snapshot};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Config::default()
    }
}

fn snapshot(text: &str) -> Snapshot {
    Seed::read(text.as_bytes()).unwrap().seed.snapshot
}

/// The rows of the live cells' box, with spaces between.
fn picture(pattern: &Pattern) -> String {
    let Some(bounds) = pattern.bounds() else {
        return String::new();
    };
    let [width, height] =
        [bounds.width(), bounds.height()].map(|side| i64::try_from(side).unwrap());
    let cell = |x, y| {
        b".o23456789"[usize::from(pattern.state(&(bounds.top_left() + &Point::new(x, y)))).min(9)]
            as char
    };
    (0..height)
        .map(|y| (0..width).map(|x| cell(x, y)).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}
