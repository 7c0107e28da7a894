//! Holds the solver against a plain stepper and, where the problem is small, against trying every
//! way to fill it.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use petri::internal::Marks;
use petri::internal::solver::{Aim, Puzzle, Solution, SolveError, Verdict};
use petri::{BigInt, Control, Neighbourhood, Options, Pattern, Point, Rule, RunError, Snapshot};

use super::snapshot;

type Cell = (i64, i64);
type Cells = BTreeSet<Cell>;

const AMPLE: Duration = Duration::from_secs(600);
const GLIDER: &str = "bo$2bo$3o!";
/// This is Garden of Eden 6, by Marijn Heule, Christiaan Hartman, Kees Kwekkeboom and Alain Noels.
const EDEN: &str = "bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$\
    o2bobobo$2bob3obo!";

fn try_solve(puzzle: &Puzzle) -> Result<Verdict, SolveError> {
    puzzle.solve(AMPLE, &Options::default(), &Control::new(), &mut |_| {})
}

fn solve(puzzle: &Puzzle) -> Verdict {
    try_solve(puzzle).unwrap_or_else(|error| panic!("{error}: {puzzle:?}"))
}

fn found(puzzle: &Puzzle) -> Solution {
    solve(puzzle).solution().expect("it has an answer").clone()
}

fn cells(pattern: &Pattern) -> Cells {
    let cells = pattern.cells(&Point::default()).unwrap();
    cells.into_iter().map(|(x, y, _)| (x, y)).collect()
}

fn pattern(cells: &Cells, state: u8) -> Pattern {
    Pattern::from_cells(cells.iter().map(|&(x, y)| (x, y, state)))
}

fn rectangle((left, top): Cell, (right, bottom): Cell) -> impl Iterator<Item = Cell> {
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
}

/// Returns the cell of the board that a place stands for.
fn resolve(rule: &Rule, (x, y): Cell) -> Option<Cell> {
    let Some(board) = rule.board() else {
        return Some((x, y));
    };
    let cell = board.resolve(&Point::new(x, y))?;
    Some((cell.x.try_into().unwrap(), cell.y.try_into().unwrap()))
}

fn step(rule: &Rule, live: &Cells) -> Cells {
    let near = live
        .iter()
        .flat_map(|&(x, y)| rectangle((x - 1, y - 1), (x + 1, y + 1)));
    let mut near: Cells = near.filter_map(|place| resolve(rule, place)).collect();
    near.retain(|&(x, y)| {
        let is_alive =
            |dx, dy| resolve(rule, (x + dx, y + dy)).is_some_and(|at| live.contains(&at));
        rule.next_state(is_alive(0, 0).into(), false, is_alive) == 1
    });
    near
}

fn run(rule: &Rule, live: &Cells, generations: u32) -> Cells {
    (0..generations).fold(live.clone(), |cells, _| step(rule, &cells))
}

/// Returns a rule without B0 that counts neighbours, is isotropic, or is any table at all.
fn random_rule(rng: &mut Rng) -> Rule {
    const BASE_64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let text = match rng.u8(..5) {
        0 => {
            let digits: String = (0..84).map(|_| BASE_64[rng.usize(..64)] as char).collect();
            format!("MAPA{digits}A")
        }
        1 => {
            let mut letters = |all: &str| all.chars().filter(|_| rng.bool()).collect::<String>();
            let [b, s, t] = ["ceiknqry", "ceikn", "aijknqrtwyz"].map(&mut letters);
            format!("B3a{b}/S2a{s}34c{t}")
        }
        2 => "B3/S23".to_owned(),
        _ => {
            let birth = std::array::from_fn(|count| count > 0 && rng.u8(..3) == 0);
            let survival = std::array::from_fn(|_| rng.bool());
            use Neighbourhood::{Hexagonal, Moore, VonNeumann};
            let neighbourhood = [Moore, Moore, Hexagonal, VonNeumann][rng.usize(..4)];
            return Rule::counting(birth, survival, neighbourhood, 2).unwrap();
        }
    };
    text.parse().unwrap()
}

/// A box of at most twelve cells, which is all that an answer may use.
struct Small {
    rule: Rule,
    room: Vec<Cell>,
    margin: u32,
}

impl Small {
    /// Makes a whole board with a margin that covers it, or a box on the plane with no margin.
    fn random(rng: &mut Rng) -> Self {
        const BOARDS: [&str; 9] = [
            "P4,3", "T4,3", "T3+1,3", "T2,5", "T1,7", "K4*,3", "K4*+1,2", "C3,3", "S3",
        ];
        let rule = random_rule(rng);
        if rng.bool() {
            let (room, margin) = (rectangle((5, -9), (8, -7)).collect(), 0);
            return Self { rule, room, margin };
        }
        let board = BOARDS[rng.usize(..BOARDS.len())];
        let rule: Rule = format!("{rule}:{board}").parse().unwrap();
        let room = cells(&Pattern::filled(&rule.board().unwrap().rect(), 1));
        let (room, margin) = (room.into_iter().collect(), 9);
        Self { rule, room, margin }
    }

    fn scatter(&self, rng: &mut Rng, one_in: u8) -> Cells {
        let room = self.room.iter().copied();
        room.filter(|_| rng.u8(..one_in) == 0).collect()
    }

    /// Holds a verdict against the smallest of all the fillings that pass `is_answer`.
    fn judge(&self, mut puzzle: Puzzle, is_answer: impl Fn(&Cells) -> bool) -> Verdict {
        puzzle.margin = self.margin;
        let bounds = puzzle.subject.pattern().bounds();
        let mut room = self.room.clone();
        if self.rule.board().is_none() {
            let contains = |cell| bounds.as_ref().is_some_and(|rect| rect.contains(&cell));
            room.retain(|&(x, y)| contains(Point::new(x, y)));
        }
        let filling = |bits: u32| -> Cells {
            let chosen = room
                .iter()
                .enumerate()
                .filter(|(at, _)| bits >> at & 1 != 0);
            chosen.map(|(_, cell)| *cell).collect()
        };
        let answers = (0..1 << room.len()).map(filling).filter(&is_answer);
        let least = answers.map(|cells| cells.len()).min();
        let verdict = solve(&puzzle);
        match (&verdict, least) {
            (Verdict::Found(solution), Some(least)) => {
                let cells = cells(&solution.cells);
                assert!(is_answer(&cells) && solution.is_smallest, "{puzzle:?}");
                assert_eq!(cells.len(), least, "{puzzle:?}");
            }
            (Verdict::Impossible, None) => {
                puzzle.margin += 3;
                assert_eq!(solve(&puzzle), Verdict::Impossible, "{puzzle:?}");
            }
            (Verdict::NoneWithinMargin, None) => assert!(self.rule.board().is_none()),
            _ => panic!("{verdict:?}, but the least is {least:?}: {puzzle:?}"),
        }
        verdict
    }
}

fn assert_all_kinds_were_met(verdicts: &[Verdict]) {
    assert!(verdicts.iter().filter_map(Verdict::solution).count() >= 15);
    assert!(verdicts.contains(&Verdict::NoneWithinMargin));
    assert!(verdicts.contains(&Verdict::Impossible));
}

#[test]
fn small_parents_agree_with_trying_everything() {
    let rng = &mut Rng::with_seed(1970);
    let verdicts = (0..50).map(|_| {
        let small = Small::random(rng);
        let mut child = small.scatter(rng, 2);
        if rng.bool() {
            child = step(&small.rule, &child);
            child.retain(|cell| small.room.contains(cell));
        }
        let subject = Snapshot::new(pattern(&child, 1), small.rule.clone());
        small.judge(Puzzle::new(subject, Aim::Before(1)), |parent| {
            step(&small.rule, parent) == child
        })
    });
    assert_all_kinds_were_met(&verdicts.collect::<Vec<_>>());
}

#[test]
fn small_still_lifes_agree_with_trying_everything() {
    let rng = &mut Rng::with_seed(1971);
    let verdicts = (0..200).map(|_| {
        let small = Small::random(rng);
        let live = small.scatter(rng, 4);
        let trail = &small.scatter(rng, 5) - &live;
        let marked = small.rule.marked(Marks::History).unwrap();
        let subject = Snapshot::new(pattern(&live, 3).union(&pattern(&trail, 2)), marked);
        small.judge(Puzzle::new(subject, Aim::Stable), |cells| {
            cells.is_superset(&live)
                && cells.is_disjoint(&trail)
                && step(&small.rule, cells) == *cells
        })
    });
    assert_all_kinds_were_met(&verdicts.collect::<Vec<_>>());
}

#[test]
fn every_ancestor_that_is_shown_runs_forward_and_no_child_is_called_an_eden() {
    let (rng, mut whole) = (&mut Rng::with_seed(1972), 0);
    for _ in 0..16 {
        let board = ["", "", ":T0,7", ":P9,0"][rng.usize(..4)];
        let rule: Rule = format!("{}{board}", random_rule(rng)).parse().unwrap();
        let soup = rectangle((-1, 0), (2, 2)).filter(|_| rng.bool()).collect();
        let (child, generations) = (step(&rule, &soup), rng.u32(1..=2));
        let subject = Snapshot::new(pattern(&child, 1), rule.clone());
        let mut puzzle = Puzzle::new(subject, Aim::Before(generations));
        puzzle.margin = 1;
        let mut shown = Vec::new();
        let mut show = |solution| shown.push(solution);
        match puzzle.solve(AMPLE, &Options::default(), &Control::new(), &mut show) {
            Ok(Verdict::Found(solution)) => {
                assert_eq!(solution.generations, generations);
                shown.push(solution);
                whole += 1;
            }
            Ok(Verdict::NoneWithinMargin | Verdict::DeadEnd) => {}
            other => panic!("{other:?}: {puzzle:?}"),
        }
        for solution in shown {
            let later = run(&rule, &cells(&solution.cells), solution.generations);
            assert_eq!(later, child, "{puzzle:?}");
        }
    }
    assert!(whole >= 8, "{whole}");
}

#[test]
fn a_garden_of_eden_is_proved_at_any_margin() {
    let mut puzzle = Puzzle::new(snapshot(EDEN), Aim::Before(2));
    puzzle.margin = 0;
    assert_eq!(solve(&puzzle), Verdict::Impossible);
}

#[test]
fn a_dead_end_is_not_called_impossible() {
    // Here a cell lives only by surviving among eight others, so a parent is two cells wider.
    let cell = snapshot("x = 1, y = 1, rule = B/S8:P3,3\n$bo!");
    let cell = cell.with_pattern(Pattern::from_cells([(0, 0, 1)]));
    let parent = found(&Puzzle::new(cell.clone(), Aim::Before(1)));
    assert_eq!(parent.cells.population(), 9.into());
    assert_eq!(solve(&Puzzle::new(cell, Aim::Before(2))), Verdict::DeadEnd);
}

#[test]
fn answers_keep_their_place_far_from_the_origin() {
    let (near, far) = (snapshot(GLIDER), BigInt::from(1) << 200u32);
    let offset = Point::new(far.clone(), -far);
    let moved = near.with_pattern(near.pattern().translated(&offset));
    for aim in [Aim::Before(1), Aim::Stable] {
        let [near, moved] = [&near, &moved].map(|cells| found(&Puzzle::new(cells.clone(), aim)));
        assert_eq!(near.cells.translated(&offset), moved.cells);
    }
}

#[test]
fn another_answer_is_never_an_earlier_one_with_more_cells() {
    let mut puzzle = Puzzle::new(snapshot("2o!"), Aim::Stable);
    puzzle.margin = 1;
    let mut populations = Vec::new();
    while let Verdict::Found(solution) = solve(&puzzle) {
        assert_eq!(solution.is_smallest, puzzle.rejected.is_empty());
        let mut earlier = puzzle.rejected.iter();
        assert!(earlier.all(|earlier| !earlier.without(&solution.cells).is_empty()));
        populations.push(cells(&solution.cells).len());
        puzzle.rejected.push(solution.cells);
    }
    assert_eq!(populations[..2], [4, 4]);
    assert!(populations.is_sorted(), "{populations:?}");
    assert_eq!(solve(&puzzle), Verdict::NoneWithinMargin);
}

#[test]
fn answers_leave_bystanders_alone() {
    let life = Rule::life();
    let subject = Cells::from([(0, 0), (1, 0), (2, 0), (2, 1)]);
    let blinker = Cells::from([(0, 5), (1, 5), (2, 5)]);
    let others = &blinker | &rectangle((6, 0), (7, 1)).collect();
    let mut puzzle = Puzzle::new(
        Snapshot::new(pattern(&subject, 1), life.clone()),
        Aim::Before(2),
    );
    puzzle.bystanders = pattern(&others, 1);
    let all = &cells(&found(&puzzle).cells) | &others;
    assert_eq!(run(&life, &all, 2), &subject | &others);

    puzzle.aim = Aim::Stable;
    let all = &cells(&found(&puzzle).cells) | &others;
    assert_eq!(run(&life, &all, 2), all);

    puzzle.bystanders = pattern(&Cells::from([(4, 0)]), 1);
    assert_eq!(try_solve(&puzzle), Err(SolveError::Crowded));
}

#[test]
fn a_bystander_just_beyond_the_margin_is_seen() {
    // Here a cell survives only beside one other, so the trail forces the answer to use 1, 0.
    let rule: Rule = "B/S1VHistory".parse().unwrap();
    let trail = Pattern::from_cells([(-1, 0, 2), (0, -1, 2), (0, 1, 2), (0, 0, 1)]);
    let mut puzzle = Puzzle::new(Snapshot::new(trail, rule), Aim::Stable);
    puzzle.margin = 1;
    assert_eq!(cells(&found(&puzzle).cells), Cells::from([(0, 0), (1, 0)]));
    for state in [1, 6] {
        puzzle.bystanders = Pattern::from_cells([(3, 0, state)]);
        assert_eq!(solve(&puzzle), Verdict::NoneWithinMargin);
    }
}

#[test]
fn rules_of_other_families_work_if_they_have_two_states_and_a_range_of_one() {
    let glider = snapshot(GLIDER);
    for rule in ["R1,C0,M0,S2..3,B3..3,NM", "LifeSuper", "LifeInvestigator"] {
        let subject = glider.with_rule(rule.parse().unwrap());
        let parent = found(&Puzzle::new(subject, Aim::Before(1)));
        let later = step(&Rule::life(), &cells(&parent.cells));
        assert_eq!(later, cells(glider.pattern()), "{rule}");
    }
}

#[test]
fn what_cannot_be_tried_is_refused() {
    let refusal = |subject, aim| try_solve(&Puzzle::new(subject, aim)).unwrap_err();
    for rule in ["B03/S23", "23/3/3", "WireWorld", "R2,C0,M0,S2..3,B3..3,NM"] {
        let subject = snapshot(GLIDER).with_rule(rule.parse().unwrap());
        assert_eq!(refusal(subject, Aim::Stable), SolveError::OtherRule);
    }
    let walled = snapshot("x = 3, y = 1, rule = LifeHistory\nA.F!");
    assert_eq!(refusal(walled, Aim::Stable), SolveError::ActingMarks);
    let wide = snapshot("o1000000000bo!");
    assert_eq!(refusal(wide, Aim::Before(1)), SolveError::TooLarge(20_000));
    let none = Aim::Before(0);
    assert_eq!(refusal(snapshot(GLIDER), none), SolveError::Generations);
}

#[test]
fn nothing_is_its_own_parent_and_is_stable() {
    for aim in [Aim::Before(1), Aim::Before(3), Aim::Stable] {
        let solution = found(&Puzzle::new(Snapshot::default(), aim));
        assert!(solution.cells.is_empty() && solution.is_smallest);
    }
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let (options, control) = (Options::default(), Control::new());
    let eden = Puzzle::new(snapshot(EDEN), Aim::Before(1));
    let verdict = eden.solve(Duration::ZERO, &options, &control, &mut |_| {});
    assert_eq!(verdict, Ok(Verdict::OutOfTime));

    let glider = Puzzle::new(snapshot(GLIDER), Aim::Before(50));
    let verdict = glider.solve(AMPLE, &options, &control, &mut |_| control.cancel());
    assert_eq!(verdict, Err(RunError::Cancelled.into()));
}
