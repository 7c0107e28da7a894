//! `petri rewind` winds separate objects back in time.

use std::path::PathBuf;

use petri::{Analyst, BigInt, Format};

use super::input::Input;
use super::output::Destination;
use super::{Failure, output};
use crate::text::parse_count;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri rewind synthesis.rle -g 100 -o earlier.rle")]
pub struct Arguments {
    /// How many generations to go back, as in 500, 1e9 or 2^100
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
    let (mut seed, destination) = input.load_to_write(path.as_deref())?;
    path.as_deref().map(output::check_name).transpose()?;
    let analyst = Analyst::unhurried(input.options());
    let earlier = output::with_progress("winding back", |control| {
        analyst.rewind(&seed.snapshot, &generations, control)
    });
    seed.snapshot =
        earlier.map_err(|error| input.failure(format!("cannot be wound back: {error}")))?;

    if destination == Destination::Elsewhere {
        seed.style = seed.style.converted(Format::Rle);
        if let Some(path) = &path {
            seed.style = seed.style.for_file_name(&path.to_string_lossy());
        }
    }
    match path {
        Some(path) => output::save_seed_to(destination, &path, &seed),
        None => output::print(&output::encode(&seed, &input.name(), |_| true)?),
    }
}
