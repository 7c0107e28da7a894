//! Tests ships that are lifted out of the tiles, and everything that can bring them back.

use proptest::prelude::*;

use super::bare::{Bare, kernel};
use super::*;
use crate::engine::Workers;
use crate::engine::tiles::Tiles;
use crate::geometry::Symmetry;

/// These patterns are written as rows between slashes, with a digit for each cell.
const SOUTH_EAST_GLIDER: &str = "010/001/111";
const NORTH_EAST_GLIDER: &str = "111/001/010";
const EASTWARD_LWSS: &str = "10010/00001/10001/01111";
const EASTWARD_LOAFER: &str =
    "110100110/011001001/000001010/000000100/100000000/111000000/000100000/001000000/110000000";
const R_PENTOMINO: &str = "011/110/010";

fn drawn(rows: &str, left: i64, top: i64) -> Pattern {
    let cells = (top..).zip(rows.split('/')).flat_map(|(y, row)| {
        (left..)
            .zip(row.bytes())
            .map(move |(x, digit)| (x, y, digit - b'0'))
    });
    Pattern::from_cells(cells)
}

fn in_life(first: Pattern, second: Pattern) -> Snapshot {
    Snapshot::new(first.union(&second), Rule::life())
}

fn on_tiles(start: &Snapshot) -> Bare<Tiles> {
    Bare::new(Tiles::new, start)
}

/// Holds the cells against the reference after each step. Returns the ships then in flight.
fn fly(tiles: &mut Bare<Tiles>, steps: &[u32]) -> Vec<usize> {
    let fly = |&step: &u32| {
        let expected = reference(&tiles.now, step);
        assert_eq!(*tiles.advance(step), expected);
        tiles.engine.ships_in_flight()
    };
    steps.iter().map(fly).collect()
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn a_ship_overtakes_another_or_runs_into_it(lane in -10..16i64, lead in 330..350i64, top in 0..52i64) {
        let start = in_life(drawn(EASTWARD_LWSS, 0, top + lane), drawn(EASTWARD_LOAFER, lead, top));
        prop_assert_eq!(fly(&mut on_tiles(&start), &[600, 450])[0], 2);
    }

    #[test]
    fn paths_cross_far_out(delay in -9..9i64, gap in 400..420i64, left in 0..52i64) {
        let start = in_life(drawn(SOUTH_EAST_GLIDER, left, 0), drawn(NORTH_EAST_GLIDER, left + delay, gap));
        prop_assert_eq!(fly(&mut on_tiles(&start), &[600, 301])[0], 2);
    }

    #[test]
    fn snapshots_in_mid_flight_show_every_phase(left in 0..52i64, steps in prop::collection::vec(1..9u32, 12)) {
        let start = in_life(drawn(NORTH_EAST_GLIDER, left, -60), drawn(EASTWARD_LOAFER, left, left));
        let mut tiles = on_tiles(&start);
        fly(&mut tiles, &[600]);
        prop_assert_eq!(fly(&mut tiles, &steps), [2; 12]);
    }

    #[test]
    fn an_edit_in_a_gliders_way_is_met(ahead in 0..120i64, aside in -5..5i64) {
        let mut tiles = on_tiles(&in_life(drawn(SOUTH_EAST_GLIDER, 0, 0), Pattern::new()));
        prop_assert_eq!(fly(&mut tiles, &[1000]), [1]);
        let block = drawn("11/11", 250 + ahead + aside, 250 + ahead);
        tiles.load(tiles.now.with_pattern(tiles.now.pattern().union(&block)));
        fly(&mut tiles, &[600]);
    }
}

#[test]
fn lifting_can_be_forced_and_forbidden() {
    let start = in_life(drawn(SOUTH_EAST_GLIDER, 20, 20), Pattern::new());
    for (word, flying) in [
        ("", [0, 1]),
        ("lifted-ships", [1, 1]),
        ("no-lifted-ships", [0, 0]),
    ] {
        let engine = Tiles::new(
            kernel(start.rule()),
            None,
            Workers::new(1),
            word.parse().unwrap(),
        );
        let mut tiles = Bare {
            engine,
            now: start.clone(),
        };
        tiles.load(start.clone());
        assert_eq!(fly(&mut tiles, &[6, 1000]), flying, "{word}");
    }
}

#[test]
fn a_glider_that_is_erased_in_flight_stays_away() {
    let mut tiles = on_tiles(&in_life(
        drawn(SOUTH_EAST_GLIDER, 0, 0),
        drawn("11/11", -200, 0),
    ));
    assert_eq!(fly(&mut tiles, &[1000]), [1]);
    tiles.load(tiles.now.with_pattern(drawn("11/11", -200, 0)));
    assert_eq!(fly(&mut tiles, &[60]), [0]);
}

#[test]
fn a_soup_grows_into_a_gliders_way() {
    // The lane is clear when the glider is lifted, and full of the pentomino's ash when it arrives.
    let (glider, soup) = (
        drawn(SOUTH_EAST_GLIDER, -192, -255),
        drawn(R_PENTOMINO, 0, 0),
    );
    let start = in_life(glider.clone(), soup.clone());
    let mut tiles = on_tiles(&start);
    assert!(fly(&mut tiles, &[360, 840])[0] >= 1);
    let alone = |cells| run(&start.with_pattern(cells), 1200, automatic());
    assert_ne!(
        *tiles.now.pattern(),
        alone(glider).pattern().union(alone(soup).pattern())
    );
}

#[test]
fn other_rules_ships_fly_and_collide() {
    for (rule, ship, distance) in [
        ("B2/S", "10/01/01/10", 700),
        ("/2/3", "21/21", 700),
        ("345/2/4", "321/321", 700),
        ("B36/S23", EASTWARD_LWSS, 350),
        ("B3/S2-i34q", SOUTH_EAST_GLIDER, 175),
    ] {
        let eastward = drawn(ship, -distance, 20);
        let mirror = Symmetry::ALL.into_iter().find(|it| it.map(1, 2) == (-1, 2));
        let westward = eastward
            .transformed(mirror.unwrap())
            .translated(&Point::new(0, 1));
        let start = Snapshot::new(eastward.union(&westward), rule.parse().unwrap());
        assert_eq!(fly(&mut on_tiles(&start), &[540, 180])[0], 2, "{rule}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    /// Small soups far apart send gliders at one another, and into one another's ash.
    #[test]
    fn scattered_soups_agree_with_hashlife_far_ahead(
        seed: u64, corners in prop::collection::vec((-400..400, -400..400), 8), steps in prop::collection::vec(1..4000u32, 3),
    ) {
        let cells = (0..).zip(corners).fold(Pattern::new(), |cells, (at, (x, y))| {
            cells.union(soup("B3/S23", Point::new(x, y), 30, seed ^ at).pattern())
        });
        let mut tiles = on_tiles(&Snapshot::new(cells, Rule::life()));
        for step in steps.into_iter().chain([1 << 17]) {
            let expected = run(&tiles.now, step, options(Some(EngineKind::HashLife), 1));
            prop_assert_eq!(tiles.advance(step), &expected);
        }
        prop_assert!(tiles.engine.ships_in_flight() > 0);
    }
}

#[test]
fn a_glider_finds_a_block_a_trillion_cells_away() {
    let far = 1 << 40;
    let start = in_life(drawn(SOUTH_EAST_GLIDER, 0, 0), drawn("11/11", far, far));
    let generations = 4 * far as u64 + 600;
    let expected = run(&start, generations, options(Some(EngineKind::HashLife), 1));
    assert_ne!(expected.pattern().population(), 9.into());
    assert_eq!(*on_tiles(&start).advance(generations), expected);
}
