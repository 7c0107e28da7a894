//! Runs the contest between tiles and HashLife on made-up timings.

use super::*;
use crate::engine::tests::soup;
use crate::geometry::Point;

/// What the engines would take for a made-up pattern.
struct Timings<T, H> {
    /// The seconds for one generation on tiles, at that generation.
    tiles: T,
    /// The seconds for a step of HashLife, from what tiles would take for it and the seconds that
    /// HashLife has had before.
    hashlife: H,
    pattern: Pattern,
}

#[derive(Debug, Default)]
struct Totals {
    seconds: f64,
    on_hashlife: f64,
    /// The seconds that tiles alone would have taken.
    tiles_alone: f64,
    /// The generation at which HashLife first ran.
    first_trial: Option<f64>,
}

impl<T: Fn(f64) -> f64, H: Fn(f64, f64) -> f64> Timings<T, H> {
    fn on_tiles(&self, from: f64, generations: f64) -> f64 {
        let part = generations / 16.0;
        (0..16)
            .map(|at| part * (self.tiles)(from + (f64::from(at) + 0.5) * part))
            .sum()
    }

    fn run(&self, mut left: BigUint) -> Totals {
        let (mut chooser, mut run, mut now) = (life_chooser(""), Totals::default(), 0.0);
        let mut situation = Idle {
            pattern: self.pattern.clone(),
            leaves: 0.0,
        };
        run.tiles_alone = self.on_tiles(0.0, approximate(&left));
        while !left.is_zero() {
            assert!(run.seconds < 1000.0, "the run does not end: {run:?}");
            situation.leaves = ((self.tiles)(now) / 1e-6).min(1e4);
            let turn = chooser.next_turn(&left, &mut situation).unwrap();
            assert!(!turn.generations.is_zero() && turn.generations <= left);
            let (done, seconds) = if turn.slot == Slot::HashLife {
                run.first_trial.get_or_insert(now);
                let on_tiles = self.on_tiles(now, approximate(&turn.generations));
                let needed = (self.hashlife)(on_tiles, run.on_hashlife);
                // An engine notices its deadline a little late.
                let seconds = needed.min(turn.seconds + 1e-5);
                run.on_hashlife += seconds;
                (
                    if needed <= turn.seconds {
                        turn.generations
                    } else {
                        BigUint::ZERO
                    },
                    seconds,
                )
            } else {
                // Short pieces follow a cost that changes.
                let (mut done, mut seconds) = (BigUint::ZERO, 0.0);
                while done < turn.generations && seconds < turn.seconds {
                    assert!(seconds < 1000.0, "the turn does not end: {run:?}");
                    let at = now + approximate(&done);
                    let fitting = ((turn.seconds - seconds) / (self.tiles)(at)).min(at / 8.0);
                    let piece = (&turn.generations - &done).min((fitting as u64 + 1).into());
                    seconds += approximate(&piece) * (self.tiles)(at);
                    done += piece;
                }
                (done, seconds)
            };
            chooser.ran(turn.slot, &done, seconds);
            run.seconds += seconds;
            now += approximate(&done);
            left -= done;
        }
        run
    }
}

fn design<T, H>(tiles: T, hashlife: H) -> Timings<T, H> {
    Timings {
        tiles,
        hashlife,
        pattern: Pattern::new(),
    }
}

/// HashLife takes so many seconds to learn the pattern, and next to nothing afterwards.
fn learning(seconds: f64) -> impl Fn(f64, f64) -> f64 {
    move |_, spent| (seconds - spent).max(0.0) + 1e-5
}

/// HashLife is slower than tiles by that factor, and learns nothing.
fn chaos(slowdown: f64) -> impl Fn(f64, f64) -> f64 {
    move |on_tiles, _| on_tiles * slowdown
}

#[test]
fn a_short_run_never_leaves_tiles() {
    assert_eq!(
        design(|_| 1e-5, learning(0.0))
            .run(200u32.into())
            .first_trial,
        None
    );
}

#[test]
fn a_run_of_any_length_takes_at_most_half_as_long_again_as_the_better_engine() {
    let steady: &dyn Fn(f64) -> f64 = &|_| 2e-5;
    let gun: &dyn Fn(f64) -> f64 = &|now| 2e-6 + now * 1e-8;
    for (name, tiles) in [("steady", steady), ("gun", gun)] {
        for generations in [4096u32, 5000, 30_001] {
            for slowdown in [1.5, 10.0, 1000.0] {
                let run = design(tiles, chaos(slowdown)).run(generations.into());
                assert!(
                    run.seconds < 1.5 * run.tiles_alone,
                    "{name} {slowdown}: {run:?}"
                );
            }
            for seconds in [0.005, 0.015] {
                let run = design(tiles, learning(seconds)).run(generations.into());
                // Starting a process takes this long, and no engine can save that.
                const START: f64 = 0.002;
                assert!(
                    START + run.seconds < 1.5 * (START + seconds),
                    "{name}: {run:?}"
                );
            }
        }
    }
}

#[test]
fn a_soup_loses_far_less_to_the_trials() {
    let pattern = soup("B3/S23", Point::default(), 200, 1).pattern().clone();
    for (generations, most) in [(5000u32, 1.1), (1_000_000, 1.25)] {
        let timings = Timings {
            tiles: |_| 1e-4,
            hashlife: chaos(10.0),
            pattern: pattern.clone(),
        };
        let run = timings.run(generations.into());
        assert!(run.seconds < most * run.tiles_alone, "{run:?}");
    }
}

#[test]
fn a_regular_pattern_reaches_any_generation_soon_after_it_is_learnt() {
    for seconds in [0.01, 1.0, 20.0] {
        let run = design(|_| 1e-4, learning(seconds)).run((BigUint::from(1u8) << 200u32) + 7u8);
        assert!(run.seconds < 1.5 * seconds, "{seconds}: {run:?}");
    }
}

#[test]
fn tiles_run_the_odd_generations_before_a_trial() {
    let run = design(|_| 3e-6, learning(0.002)).run(10_007u32.into());
    let left = 10_007 - run.first_trial.unwrap() as u32;
    assert!(left.trailing_zeros() >= 7, "{left}");
}

/// Tiles move a lone spaceship in no time, but only within the range of their coordinates.
#[test]
fn tiles_that_slow_down_suddenly_lose_the_pattern_soon() {
    for range in 30..50 {
        let tiles = |now| {
            if now < f64::from(range).exp2() {
                1e-15
            } else {
                1e-6
            }
        };
        let run = design(tiles, learning(0.001)).run(BigUint::from(10u8).pow(30));
        assert!(run.seconds < 0.1, "{range}: {run:?}");
    }
}

#[test]
fn a_circuit_starts_on_hashlife() {
    let mut chooser = Chooser {
        is_for_circuits: true,
        ..life_chooser("")
    };
    let turn = chooser
        .next_turn(&100u8.into(), &mut Idle::default())
        .unwrap();
    assert_eq!(
        (turn.slot, turn.generations),
        (Slot::HashLife, 100u8.into())
    );
}
