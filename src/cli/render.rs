//! `petri render` draws a pattern as a PNG or a looping GIF.

use std::path::PathBuf;

use petri::internal::{Film, Post};
use petri::{BigInt, Picture, Theme};

use super::input::Input;
use super::{Failure, output};
use crate::text::{parse_count, parse_within};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .png, or a .gif that loops over one period
    #[arg(short, long, value_name = "PICTURE", value_parser = parse_output)]
    output: Output,
    /// Advance this many generations first
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = parse_count)]
    generations: BigInt,
    /// Light cells on a dark ground
    #[arg(long)]
    dark: bool,
    /// Number the rows and columns, as the file numbers them
    #[arg(long)]
    rulers: bool,
    /// Show each cell's number of live neighbours, and mark births and deaths
    #[arg(long)]
    explain: bool,
    /// Limit the picture's longer side to this many pixels, not counting rulers
    #[arg(long, value_name = "PIXELS", value_parser = |text: &str| parse_within(text, Film::SIDES))]
    size: Option<u64>,
    /// For a GIF: show the next N generations instead of one period
    #[arg(long = "for", value_name = "N", value_parser = |text: &str| parse_within(text, Film::GENERATIONS))]
    length: Option<u64>,
    /// For a GIF: frames a second
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_within(text, Film::SPEEDS))]
    speed: Option<u64>,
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
        rulers,
        explain,
        size,
        length,
        speed,
        input,
    }: Arguments,
) -> Result<(), Failure> {
    if !is_animated && (length.is_some() || speed.is_some()) {
        output::remark("note: a PNG shows one generation, so --for and --speed are not used");
    }
    let (seed, _) = input.load_to_write(Some(&path))?;
    let origin = seed.style.numbering_origin(seed.snapshot.rule());
    let start = seed.snapshot.generation().clone();
    let (snapshot, outcome) = input.advance(seed.snapshot, &generations);
    outcome?;
    // Only a plain rule can be explained, so marks that have no effect are dropped to avoid a
    // refusal.
    let mut picture = Picture::new(if explain {
        snapshot.without_idle_marks()
    } else {
        snapshot
    });
    picture.theme = if dark { Theme::Dark } else { Theme::Light };
    picture.numbered_from = rulers.then_some(origin);
    picture.explains = explain;
    picture.labels = Post::of(&seed.about).labels;
    (picture.start, picture.name) = (start, seed.about.name);
    picture.film = Film {
        generations: length,
        frames_per_second: speed,
        side: size,
    };
    let bytes = output::with_progress("drawing", |control| {
        if is_animated {
            picture.gif(&input.options(), control)
        } else {
            picture.png()
        }
    });
    output::save(&path, &bytes.map_err(|error| input.failure(error))?)
}
