//! The calls that find what came before some cells, and that make them stable.

use petri::internal::solver::{Aim, Puzzle, SolveError};

use super::{subject, time_limit};
use crate::script::api::call::Api;
use crate::script::array::CellArray;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::{Answer, Value};
use crate::verdicts;

pub fn add_to(api: &mut Api) {
    api.add("before", before);
    api.add("stabilise", |session, (cells, margin, seconds)| {
        solve(session, Aim::Stable, cells, margin, seconds)
    });
}

fn before(
    session: &mut Session,
    (cells, count, margin, seconds): (Option<CellArray>, Option<i64>, Option<i64>, Option<i64>),
) -> Result<Value> {
    let most = Puzzle::MAX_GENERATIONS.into();
    let count = within("the number of generations", count.unwrap_or(1), 1, most)?;
    solve(session, Aim::Before(count as u32), cells, margin, seconds)
}

fn solve(
    session: &mut Session,
    aim: Aim,
    cells: Option<CellArray>,
    margin: Option<i64>,
    seconds: Option<i64>,
) -> Result<Value> {
    let mut puzzle = Puzzle::new(subject(session, cells)?, aim);
    if let Some(margin) = margin {
        puzzle.margin = within("the margin", margin, 0, u32::MAX.into())? as u32;
    }
    let time = time_limit(seconds.or(Some(Puzzle::USUAL_SECONDS.into())))?;
    let verdict = puzzle
        .solve(time, &session.options, session.abort.control(), &mut |_| {})
        .map_err(|error| match error {
            SolveError::Run(error) => error.into(),
            other => Fault::Refused(format!("that {}", verdicts::refusal(aim, &other))),
        })?;
    let solution = verdict.solution();
    let cells = solution.map(|solution| session.array(&solution.cells));
    let population = solution.map(|solution| solution.cells.population());
    let is_smallest = solution.is_some_and(|solution| solution.is_smallest);
    let fields = [
        ("result", verdicts::name(&verdict).into_value()),
        ("cells", cells.transpose()?.into_value()),
        ("population", population.into_value()),
        ("smallest", is_smallest.into_value()),
    ];
    let fields = fields.map(|(name, value)| (name.to_owned(), value));
    Ok(Value::Record(fields.into()))
}
