//! Tests finding and replacing by shape, and watching a box, against plain references.

use std::collections::BTreeSet;

use petri::internal::{Copies, FindError, Watch};
use petri::{
    BigInt, Control, Options, Pattern, Point, Rect, RunError, Snapshot, Symmetry, Universe,
};
use proptest::prelude::*;

use super::snapshot;

type Cells = BTreeSet<(i64, i64)>;

const BLOCK: &str = "2o$2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";
const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = include_str!("../../patterns/guns/gosper-glider-gun.rle");
const SNARK: &str = include_str!("../../patterns/reflectors/snark.rle");
/// Some parts, each with its period. The last does not repeat, and is wider than a leaf.
const PARTS: [(&str, u32); 5] = [
    (BLOCK, 1),
    (EATER, 1),
    ("b3o$3o!", 2),
    (GLIDER, 4),
    ("2o70bo$o!", 1),
];

type Turn = fn(i64, i64) -> (i64, i64);
const TURNS: [(&str, Turn); 8] = [
    ("identity", |x, y| (x, y)),
    ("rcw", |x, y| (-y, x)),
    ("flip", |x, y| (-x, -y)),
    ("rccw", |x, y| (y, -x)),
    ("flip_x", |x, y| (-x, y)),
    ("flip_y", |x, y| (x, -y)),
    ("swap_xy", |x, y| (y, x)),
    ("swap_xy_flip", |x, y| (-y, -x)),
];

pub fn after(start: &Snapshot, generations: u32) -> Snapshot {
    let mut universe = Universe::new(start.clone());
    (universe.advance(&generations.into(), &Control::new())).unwrap();
    universe.snapshot()
}

fn cells(snapshot: &Snapshot) -> Cells {
    let listed = snapshot.pattern().cells(&Point::default()).unwrap();
    listed.into_iter().map(|(x, y, _)| (x, y)).collect()
}

fn life(cells: impl IntoIterator<Item = (i64, i64)>) -> Snapshot {
    let cells = cells.into_iter().map(|(x, y)| (x, y, 1));
    Snapshot::default().with_pattern(Pattern::from_cells(cells))
}

fn placed(cells: &Cells, turn: Turn, (dx, dy): (i64, i64)) -> Cells {
    let turned = cells.iter().map(|&(x, y)| turn(x, y));
    turned.map(|(x, y)| (x + dx, y + dy)).collect()
}

fn at(rle: &str, x: i64, y: i64) -> Pattern {
    let cells = snapshot(rle).pattern().at_origin();
    cells.translated(&Point::new(x, y))
}

fn scene(rule: &str, pieces: &[Pattern]) -> Snapshot {
    let all = (pieces.iter()).fold(Pattern::new(), |all, piece| all.union(piece));
    Snapshot::new(all, rule.parse().unwrap())
}

fn find(part: &Snapshot, scene: &Snapshot) -> Copies {
    Copies::of(part, scene, &Control::new()).unwrap()
}

fn replaced(part: &Snapshot, new: &Snapshot, scene: &Snapshot) -> Result<Snapshot, FindError> {
    find(part, scene).replaced(new, &Options::default(), &Control::new())
}

proptest! {
    #![proptest_config(super::seeded(150))]

    #[test]
    fn copies_are_those_that_a_plain_search_finds_and_replaces(
        part in 0..PARTS.len(),
        stamps in prop::collection::vec((0..4u32, 0..8usize, -70..70i64, -12..12i64), 0..14),
        dust in prop::collection::btree_set((-70..70i64, -12..12i64), 0..60),
        far in 0..200u32,
    ) {
        let (part, period) = (snapshot(PARTS[part].0), PARTS[part].1);
        let new = snapshot("4b3o2$obo$b2o$bo!");
        let mut all = dust;
        for (phase, turn, x, y) in stamps {
            all.extend(placed(&cells(&after(&part, phase % period)), TURNS[turn].1, (x, y)));
        }
        let (mut seen, mut expected, mut added) = (Vec::<Cells>::new(), Vec::new(), Cells::new());
        for phase in 0..period {
            let (shape, new) = (cells(&after(&part, phase)), cells(&after(&new, phase)));
            for (name, turn) in TURNS {
                let first = *placed(&shape, turn, (0, 0)).first().unwrap();
                for offset in all.iter().map(|cell| (cell.0 - first.0, cell.1 - first.1)) {
                    let copy = placed(&shape, turn, offset);
                    let around = |&(x, y): &(i64, i64)| {
                        (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1))
                    };
                    let is_whole = copy.iter().flat_map(around)
                        .all(|cell| all.contains(&cell) == copy.contains(&cell));
                    if is_whole && !seen.contains(&copy) {
                        let bounds = life(copy.clone()).pattern().bounds().unwrap();
                        expected.push((bounds, phase as usize, name));
                        added.extend(placed(&new, turn, offset));
                        seen.push(copy);
                    }
                }
            }
        }
        expected.sort_by_key(|(rect, ..)| (rect.top_left().y.clone(), rect.top_left().x.clone()));
        let rest = all.iter().filter(|cell| !seen.iter().any(|copy| copy.contains(cell)));
        let wanted = life(rest.copied().chain(added));

        let far = Point::new(BigInt::from(1) << far, -BigInt::from(far));
        let scene = Snapshot::default().with_pattern(life(all).pattern().translated(&far));
        let copies = find(&part, &scene);
        let found = copies.list().iter()
            .map(|copy| (copy.bounds.translated(&-&far), copy.phase, copy.orientation));
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
        let result = replaced(&part, &new, &scene).unwrap();
        prop_assert_eq!(&result.pattern().translated(&-&far), wanted.pattern());
    }
}

proptest! {
    #![proptest_config(super::seeded(60))]

    #[test]
    fn a_watch_stops_in_the_first_generation_that_changes_its_box(
        rule in prop::sample::select(vec![
            "B3/S23", "LifeHistory", "B3/S23:T300,90", "B36/S23:P700,700", "345/2/4", "B013/S2",
            "R2,C0,S5-9,B7-8,NM",
        ]),
        seed in 0..1000u64,
        (x, y) in (-140..140i64, -40..40i64),
    ) {
        const END: u32 = 300;
        let square = Rect::sized(Point::default(), 8, 8).unwrap();
        let soup = Pattern::random(&square, 0.45, seed).unwrap();
        let start = scene(rule, &[soup, at(GLIDER, x - 70, y - 70)]);
        let rect = Rect::sized(Point::new(x, y), 6, 4).unwrap();
        let inside = |now: &Snapshot| now.live_cells().cropped(&rect);
        let (mut universe, control) = (Universe::new(start.clone()), Control::new());
        let expected = (1..=END).find(|_| {
            universe.advance(&1.into(), &control).unwrap();
            inside(&universe.snapshot()) != inside(&start)
        });
        let stop = first_change(&start, rect.clone(), END.into());
        prop_assert_eq!(stop, expected.map(BigInt::from));
    }
}

fn first_change(start: &Snapshot, rect: Rect, end: BigInt) -> Option<BigInt> {
    let (mut universe, control) = (Universe::new(start.clone()), Control::new());
    let mut watch = Watch::new(rect, start, Options::default());
    while let Some(next) = watch.next_look(&universe.snapshot(), &control).unwrap() {
        if next > end {
            return None;
        }
        let step = next - universe.generation();
        universe.advance(&step, &control).unwrap();
    }
    Some(universe.generation().clone())
}

#[test]
fn a_watch_leaps_while_a_glider_is_far_away() {
    let arrival = |distance: i64| {
        let pieces = [at(GLIDER, -distance, -distance), at("3o!", 20, 0)];
        let rect = Rect::sized(Point::default(), 4, 4).unwrap();
        first_change(&scene("B3/S23", &pieces), rect, BigInt::from(1) << 60).unwrap()
    };
    assert_eq!(arrival(10 + (1 << 40)), arrival(10) + (1u64 << 42));
}

#[test]
fn a_gun_is_found_in_any_phase_and_a_reflector_without_its_glider() {
    let gun = snapshot(GUN);
    for generations in [0, 7, 19, 74] {
        let turned = after(&gun, generations)
            .pattern()
            .transformed(Symmetry::CLOCKWISE);
        let copies = find(&gun, &gun.with_pattern(turned));
        let phases: Vec<usize> = copies.list().iter().map(|copy| copy.phase).collect();
        assert_eq!(phases, [generations as usize % 30]);
        assert_eq!(copies.template().period(), Some(30));
    }
    let with_glider = scene("B3/S23", &[at(SNARK, 0, 0), at("b2o$obo$2bo!", 2, 20)]);
    assert_eq!(find(&with_glider, &snapshot(SNARK)).list().len(), 1);
}

#[test]
fn marks_are_ignored_and_kept() {
    let marked = snapshot("x = 0, y = 0, rule = LifeHistory\nCAB3D$2AB!");
    let boat = scene("B3/S23", &[at("2o$obo$bo!", 0, 0)]);
    let result = replaced(&scene("B3/S23", &[at(BLOCK, 0, 0)]), &boat, &marked).unwrap();
    assert_eq!(super::picture(result.pattern()), "3o2444 o.o... .o....");
}

#[test]
fn joined_edges_can_hold_a_copy_or_spoil_one() {
    let block = scene("B3/S23", &[at(BLOCK, 0, 0)]);
    let halves = [at("o$o!", -10, 0), at("o$o!", 9, 0)];
    let count = |rule, pieces: &[Pattern]| find(&block, &scene(rule, pieces)).list().len();
    assert_eq!(count("B3/S23:T20,20", &halves), 1);
    assert_eq!(count("B3/S23:P20,20", &halves), 0);
    let touched = [at(BLOCK, -10, 0), Pattern::from_cells([(9, 0, 1)])];
    assert_eq!(count("B3/S23:T20,20", &touched), 0);
    assert_eq!(count("B3/S23:P20,20", &touched), 1);

    let row = scene("B3/S23", &[at("3o!", -1, 0)]);
    let wrapped = replaced(&block, &row, &scene("B3/S23:T20,20", &halves)).unwrap();
    assert_eq!(cells(&wrapped), [(-10, 0), (8, 0), (9, 0)].into());
    let cut = replaced(&block, &row, &scene("B3/S23:P20,20", &touched));
    assert_eq!(cut, Err(FindError::OffTheBoard));
}

#[test]
fn other_rules_have_their_own_states_and_orientations() {
    let wire = |rle: &str| snapshot(&format!("x = 0, y = 0, rule = WireWorld\n{rle}"));
    let copies = find(&wire("CBA!"), &wire("ABC2.3C2.CBA!"));
    assert_eq!((copies.list().len(), copies.template().period()), (2, None));
    let refusal = Copies::of(&wire("CBA!"), &snapshot(BLOCK), &Control::new());
    assert_eq!(refusal.unwrap_err(), FindError::OtherStates);
    // On hexagons only one of the two diagonals joins neighbours.
    let pairs = scene("B3/S0123456H", &[at("o$bo!", 0, 0), at("bo$o!", 9, 0)]);
    assert_eq!(find(&snapshot("o$bo!"), &pairs).list().len(), 1);
}

#[test]
fn a_pattern_that_repeats_its_nodes_is_searched_by_nodes() {
    let mut field = at(BLOCK, 0, 0);
    for level in 6..60 {
        field = field.union(&field.translated(&Point::new(1i64 << level, 0)));
    }
    let field = scene("B3/S23", &[field, at(EATER, 1 << 50, 30)]);
    assert_eq!(find(&snapshot(EATER), &field).list().len(), 1);
    let control = Control::new();
    let error = |part: &Snapshot| Copies::of(part, &field, &control).unwrap_err();
    assert_eq!(error(&snapshot(BLOCK)), FindError::TooManyCopies);
    assert_eq!(error(&Snapshot::default()), FindError::EmptyPart);
    assert_eq!(error(&field), FindError::PartTooLarge);
    control.cancel();
    assert_eq!(error(&snapshot(EATER)), RunError::Cancelled.into());
}

#[test]
fn an_edit_of_a_later_phase_reaches_the_others_in_step() {
    let (glider, spark) = (snapshot(GLIDER), at(BLOCK, 8, -8));
    let both = glider.with_pattern(glider.pattern().at_origin().union(&spark));
    let glider = glider.with_pattern(glider.pattern().at_origin());
    let fleet = |ship: &Snapshot| {
        let later = after(ship, 1).pattern().translated(&Point::new(300, 0));
        [ship.pattern().clone(), later]
    };
    let copies = find(&glider, &scene("B3/S23", &fleet(&glider)));
    let [first, _] = fleet(&glider);
    let [_, second] = fleet(&both);
    let now = scene("B3/S23", &[first, second]);
    let edit = copies.edit_in(&now).unwrap();
    let result = copies.with_edit_on_all(&edit, &now, &Options::default(), &Control::new());
    // The first glider is a mirror image of what the second is one generation later.
    let wanted = [now.pattern().clone(), at(BLOCK, -9, 8)];
    assert_eq!(result.unwrap(), scene("B3/S23", &wanted));
    let unrelated = now.with_pattern(now.pattern().union(&at(BLOCK, 150, 0)));
    assert!(copies.edit_in(&unrelated).is_none());
}
