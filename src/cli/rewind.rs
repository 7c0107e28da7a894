//! `petri rewind`

use std::path::PathBuf;

use petri::{Analyst, BigInt, Format, Seed};

use super::input::Input;
use super::{Failure, output};
use crate::storage::wording::display_path;
use crate::text::{describe_losses, parse_count};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri rewind synthesis.rle -g 100 -o earlier.rle")]
pub struct Arguments {
    /// How many; also 1e9, 2^100 or 1_000
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_count)]
    generations: BigInt,
    /// Save the result; the extension picks the format. Without it, RLE is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments {
        generations,
        output: path,
        input,
    } = arguments;
    let path = path.filter(|path| path.as_os_str() != "-");
    let mut seed = input.load_to_write(path.as_deref())?;
    let analyst = Analyst::unhurried(input.options());
    let earlier = output::with_progress("winding back", |control| {
        analyst.rewind(&seed.snapshot, &generations, control)
    });
    seed.snapshot =
        earlier.map_err(|error| input.failure(format!("cannot be wound back: {error}")))?;

    let rle = seed.style.converted(Format::Rle);
    seed.style = match &path {
        Some(path) => rle.for_file_name(&path.to_string_lossy().to_lowercase()),
        None => rle,
    };
    write(&seed, path, &input)
}

fn write(seed: &Seed, path: Option<PathBuf>, input: &Input) -> Result<(), Failure> {
    let name = path.as_deref().map_or(input.name(), display_path);
    let written = seed
        .write()
        .map_err(|error| Failure::Message(format!("{name}: {error}")))?;
    if let Some(note) = describe_losses(seed.style.format(), &written.losses) {
        output::note(&name, &note);
    }
    match path {
        Some(path) => output::save(&path, &written.bytes),
        None => output::print(&written.bytes),
    }
}
