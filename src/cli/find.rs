//! `petri find` lists the copies of a part in a pattern, and can put another part in their place.

use std::path::{Path, PathBuf};

use petri::internal::{Copies, FindError};
use petri::{Format, Rule, Snapshot};
use serde_json::json;

use super::input::Input;
use super::output::Destination;
use super::pattern_file::name_of;
use super::{Failure, output};
use crate::descriptions::{count_copies, describe_template};
use crate::json;

const EXAMPLES: &str = "\
Examples:
  petri find gun.rle --like eater.rle
  petri find gun.rle --like eater.rle --replace other-eater.rle -o new-gun.rle";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The part to look for, in any phase and orientation
    #[arg(long, value_name = "PART")]
    like: PathBuf,
    /// Replace each copy with this pattern, lined up with PART by coordinates and not by corners
    #[arg(long, value_name = "NEW", requires = "output")]
    replace: Option<PathBuf>,
    /// Save the pattern with its copies replaced; the extension picks the format
    #[arg(short, long, value_name = "FILE", requires = "replace", value_parser = parse_output)]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

fn parse_output(text: &str) -> Result<PathBuf, &'static str> {
    match text {
        "-" => Err("expected a file, since the copies are listed on standard output"),
        _ => Ok(text.into()),
    }
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments {
        like,
        replace,
        output: path,
        json,
        input,
    } = arguments;
    let (mut seed, destination) = input.load_to_write(path.as_deref())?;
    path.as_deref().map(output::check_name).transpose()?;
    let load = |path: &Path| load_part(&input, path, seed.snapshot.rule());
    let (part, new) = (load(&like)?, replace.as_deref().map(load).transpose()?);
    let failure = |error, part: &Path| match error {
        FindError::EmptyPart | FindError::PartTooLarge | FindError::OtherStates => {
            Failure::Message(format!("{}: {error}", name_of(part)))
        }
        _ => input.failure(error),
    };
    let copies = output::with_progress("looking", |control| {
        Copies::of(&part, &seed.snapshot, control)
    });
    let copies = copies.map_err(|error| failure(error, &like))?;

    if let (Some(new), Some(new_path), Some(path)) = (&new, &replace, &path) {
        let replaced = output::with_progress("replacing", |control| {
            copies.replaced(new, &input.options(), control)
        });
        seed.snapshot = replaced.map_err(|error| failure(error, new_path))?;
        if destination == Destination::Elsewhere {
            let style = seed.style.converted(Format::Rle);
            seed.style = style.for_file_name(&path.to_string_lossy());
        }
        output::save_seed_to(destination, path, &seed)?;
    }
    if json {
        output::print_line(json!({ "copies": json::copies(&copies) }))
    } else {
        output::print_line(table(&copies, new.is_some()))
    }
}

/// Reads a part, and says so if it will be run under another rule than its own.
fn load_part(input: &Input, path: &Path, rule: &Rule) -> Result<Snapshot, Failure> {
    let part = input.load_part(path)?.snapshot;
    let plain = |rule: &Rule| rule.plain().on(None);
    if plain(part.rule()) != plain(rule) {
        let note = format!(
            "it is run under {}, which is the pattern's rule",
            plain(rule)
        );
        output::note(&name_of(path), &note);
    }
    Ok(part)
}

fn table(copies: &Copies, are_replaced: bool) -> String {
    let mut text = format!(
        "{} {}, {}",
        if are_replaced { "Replaced" } else { "Found" },
        count_copies(copies.list().len()),
        describe_template(copies.template())
    );
    text += match copies.list() {
        [] => ".",
        _ => ":\n       x        y  size       phase  orientation",
    };
    for copy in copies.list() {
        let (corner, rect) = (copy.bounds.top_left(), &copy.bounds);
        let size = format!("{}x{}", rect.width(), rect.height());
        text += &format!(
            "\n{:>8} {:>8}  {size:<10} {:>5}  {}",
            corner.x, corner.y, copy.phase, copy.orientation
        );
    }
    text
}
