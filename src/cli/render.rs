//! `petri render`

use std::path::PathBuf;

use petri::{BigInt, Picture, Theme};

use super::input::Input;
use super::{Failure, output};
use crate::text::parse_count;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .png, or a .gif that loops over one period
    #[arg(short, long, value_name = "FILE", value_parser = parse_output)]
    output: Output,
    /// Advance this many generations first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: BigInt,
    /// Light cells on a dark ground
    #[arg(long)]
    dark: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    is_animated: bool,
}

fn parse_output(text: &str) -> Result<Output, &'static str> {
    match text.to_lowercase().rsplit_once('.') {
        Some((_, extension @ ("png" | "gif"))) => Ok(Output {
            path: text.into(),
            is_animated: extension == "gif",
        }),
        _ => Err("the name must end in .png or .gif"),
    }
}

pub fn run(
    Arguments {
        output: Output { path, is_animated },
        generations,
        dark,
        input,
    }: Arguments,
) -> Result<(), Failure> {
    let start = input.load_to_write(Some(&path))?.snapshot;
    let (snapshot, outcome) = input.advance(start, &generations);
    outcome?;
    let mut picture = Picture::new(snapshot);
    picture.theme = if dark { Theme::Dark } else { Theme::Light };
    let bytes = output::with_progress("drawing", |control| {
        if is_animated {
            picture.gif(&input.options(), control)
        } else {
            picture.png()
        }
    });
    output::save(&path, &bytes.map_err(|error| input.failure(error))?)
}
