//! This file holds the flags and the output that `petri before` and `petri stabilise` share.

use std::path::PathBuf;
use std::time::Duration;

use petri::internal::solver::{Aim, Puzzle, Verdict};
use petri::{About, BigInt, Format};
use serde_json::json;

use super::input::Input;
use super::output::Destination;
use super::{Failure, output};
use crate::text::parse_within;
use crate::verdicts;

#[derive(clap::Args)]
pub struct SolverArguments {
    /// How many cells beyond the bounding box the answer may reach
    #[arg(long, value_name = "M", default_value_t = Puzzle::USUAL_MARGIN)]
    #[arg(value_parser = |text: &str| parse_within(text, 0..=u32::MAX.into()).map(|margin| margin as u32))]
    margin: u32,
    /// Stop after this many seconds, with the best answer so far
    #[arg(long, value_name = "S", default_value_t = Puzzle::USUAL_SECONDS.into())]
    #[arg(value_parser = |text: &str| parse_within(text, 1..=u64::MAX))]
    seconds: u64,
    /// Save the answer; the extension picks the format. Without it, RLE is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print a JSON summary instead of the pattern
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

impl SolverArguments {
    pub fn solve(&self, aim: Aim) -> Result<(), Failure> {
        let input = &self.input;
        let path = self.output.as_deref().filter(|path| *path != "-");
        let (mut seed, destination) = input.load_to_write(path)?;
        path.map(output::check_name).transpose()?;
        let mut puzzle = Puzzle::new(seed.snapshot.clone(), aim);
        puzzle.margin = self.margin;
        let time = Duration::from_secs(self.seconds);
        let verdict = output::with_progress("searching", |control| {
            puzzle.solve(time, &input.options(), control, &mut |_| {})
        });
        let verdict = verdict.map_err(|error| input.failure(verdicts::refusal(aim, &error)))?;

        let solution = verdict.solution();
        if let Some(solution) = solution {
            let plain = seed.snapshot.plain();
            let generation = (plain.generation() - solution.generations).max(BigInt::ZERO);
            seed.snapshot = plain
                .with_pattern(solution.cells.clone())
                .with_generation(generation);
            if destination == Destination::Elsewhere {
                // The answer is another pattern, of which the input's name and author are untrue.
                seed.about = About::default();
                seed.style = seed.style.converted(Format::Rle);
                if let Some(path) = path {
                    seed.style = seed.style.for_file_name(&path.to_string_lossy());
                }
            }
            match path {
                Some(path) => output::save_seed_to(destination, path, &seed)?,
                None if self.json => {}
                None => output::print(&output::encode(&seed, &input.name(), |_| true)?)?,
            }
        }
        if self.json {
            return output::print_line(json!({
                "result": verdicts::name(&verdict),
                "population": solution.map(|solution| solution.cells.population().to_string()),
                "smallest": solution.is_some_and(|solution| solution.is_smallest),
            }));
        }
        let advice = match verdict {
            Verdict::NoneWithinMargin | Verdict::DeadEnd => " Try a wider --margin.",
            Verdict::OutOfTime => " Try more --seconds.",
            Verdict::Found(_) | Verdict::Impossible => "",
        };
        let summary = verdicts::describe(&puzzle, &verdict) + advice;
        // Words must not go where another program expects a pattern.
        if path.is_none() {
            output::remark(&summary);
            return Ok(());
        }
        output::print_line(summary)
    }
}
