//! `petri vary` tries one spaceship on other lanes and with other delays, and lists the outcomes.

use std::ops::RangeInclusive;

use petri::internal::{Variant, VariantResult};
use petri::{Point, Rule, Tally};
use serde_json::Value;

use super::input::AnalysisArguments;
use super::{Failure, output};
use crate::descriptions::{list_objects, object_name};
use crate::text::{counted, parse_signed, split_pair};

const EXAMPLES: &str = "\
Examples:
  petri vary two.rle --at 1,0 --lanes=-8..8 --delays=0..20
  petri vary two.rle --at 1,0 --makes xs8_6996";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A live cell of the spaceship
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
    at: Point,
    /// Move the spaceship right by A to B cells, or down if it flies horizontally
    #[arg(long, value_name = "A..B", default_value = "-8..8", allow_hyphen_values = true, value_parser = parse_range)]
    lanes: RangeInclusive<i64>,
    /// Delay the spaceship by A to B generations
    #[arg(long, value_name = "A..B", default_value = "-8..8", allow_hyphen_values = true, value_parser = parse_range)]
    delays: RangeInclusive<i64>,
    /// Keep only the variants that end with this object, given by apgcode or name
    #[arg(long, value_name = "APGCODE")]
    makes: Option<String>,
    #[command(flatten)]
    analysis: AnalysisArguments,
}

pub(super) fn parse_cell(text: &str) -> Result<Point, String> {
    let parse = || {
        let (x, y) = split_pair(text)?;
        Ok(Point::new(parse_signed(x)?, parse_signed(y)?))
    };
    parse().map_err(|error: crate::text::NumberError| error.to_string())
}

/// Reads `-8..8`, or one number.
fn parse_range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| {
        let number = parse_signed(text)
            .ok()
            .and_then(|number| i64::try_from(number).ok());
        number.ok_or("expected two whole numbers, as in -8..8")
    };
    let range = end(first)?..=end(last.trim_start_matches('='))?;
    if range.is_empty() {
        return Err("the first number must not be above the second".to_owned());
    }
    Ok(range)
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments {
        at,
        lanes,
        delays,
        makes,
        analysis,
    } = arguments;
    let scene = analysis.input.load()?.snapshot;
    let variations = output::with_progress("trying", |control| {
        analysis.analyst().vary(&scene, &at, lanes, delays, control)
    });
    let mut outcomes = variations
        .map_err(|error| analysis.input.failure(error))?
        .outcomes;
    let rule = scene.rule();
    if let Some(wanted) = makes.as_deref().map(str::trim) {
        let is_wanted = |tally: &Tally| {
            let names = [
                tally.object.apgcode.clone(),
                Some(object_name(&tally.object, rule)),
            ];
            names
                .iter()
                .flatten()
                .any(|name| name.eq_ignore_ascii_case(wanted))
        };
        outcomes.retain(|outcome| outcome.objects.iter().flatten().any(is_wanted));
    }
    if analysis.json {
        print_json(&outcomes, rule)
    } else {
        print_table(&outcomes, rule)
    }
}

/// Prints the variants as JSON. The text is put together by hand, so that each list of objects is
/// serialised once although a million variants may share it.
fn print_json(outcomes: &[VariantResult], rule: &Rule) -> Result<(), Failure> {
    let list = |outcome: &VariantResult| {
        let objects = outcome.objects.as_ref();
        objects
            .map_or(Value::Null, |objects| crate::json::objects(objects, rule))
            .to_string()
    };
    let lists: Vec<String> = outcomes.iter().map(list).collect();
    let mut variants: Vec<(Variant, &str)> = Vec::new();
    for (outcome, list) in outcomes.iter().zip(&lists) {
        variants.extend(
            outcome
                .variants
                .iter()
                .map(|variant| (*variant, list.as_str())),
        );
    }
    variants.sort_by_key(|(variant, _)| *variant);
    let entry = |(Variant { lane, delay }, objects): (Variant, &str)| {
        format!(r#"{{"lane":"{lane}","delay":"{delay}","objects":{objects}}}"#)
    };
    let entries: Vec<String> = variants.into_iter().map(entry).collect();
    output::print_line(format!(r#"{{"variants":[{}]}}"#, entries.join(",")))
}

fn print_table(outcomes: &[VariantResult], rule: &Rule) -> Result<(), Failure> {
    if outcomes.is_empty() {
        return output::print_line("No variant makes that.");
    }
    let variants: usize = outcomes.iter().map(|outcome| outcome.variants.len()).sum();
    let heading = format!(
        "{} of {}:",
        counted(outcomes.len(), "outcome"),
        counted(variants, "variant")
    );
    output::print_line(heading)?;
    output::print_line("variants   lane  delay  ends as")?;
    for outcome in outcomes {
        let Variant { lane, delay } = outcome.variants[0];
        let objects = outcome.objects.as_ref();
        let ending = objects.map_or("not seen to settle".to_owned(), |objects| {
            list_objects(objects, rule)
        });
        let remark = match (outcome.is_present(), outcome.misses) {
            (true, true) => " (as it is; it misses)",
            (true, false) => " (as it is)",
            (false, true) => " (it misses)",
            (false, false) => "",
        };
        output::print_line(format!(
            "{:>8} {lane:>6} {delay:>6}  {ending}{remark}",
            outcome.variants.len()
        ))?;
    }
    Ok(())
}
