//! This module is the command line, with one file for each subcommand. Results go to standard
//! output, and notes, progress and errors go to standard error.
//!
//! The subcommands share `input` and `machine` for their flags, `pattern_file` for reading and
//! `output` for printing and saving. Doc comments on clap's types are the text of `--help`.

mod before;
mod census;
mod compare;
mod damage;
mod find;
mod identify;
mod input;
mod machine;
mod output;
mod pattern_file;
mod render;
mod rewind;
mod run;
mod script;
mod search;
mod solving;
mod soup;
mod stabilise;
mod trace;
mod vary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  petri                                    open the window
  petri gun.rle eater.rle                  open files in it
  petri run toad.txt                       print the next generation of a grid
  petri run lab.txt -g 5 --row 9           generation 5, with its counts
  petri run gun.rle -g 2^100 -o far.mc     run far and save
  petri identify thing.rle                 what is it?
  petri census soup.rle                    what does it become?
  petri search --rule B36/S23              what do random soups leave?
  petri compare lab.txt answers/ -g 5      mark a class
  petri render glider.rle -o glider.gif    a looping animation";

/// A fast, friendly Game of Life. With no subcommand, it opens the window.
#[derive(Parser)]
#[command(name = "petri", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Pattern files to open in the window, each in a tab
    files: Vec<PathBuf>,
    #[command(subcommand)]
    subcommand: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Advance a pattern, and print or save the result
    Run(run::Arguments),
    /// Tell what a pattern is: still life, oscillator, spaceship, gun...
    Identify(input::AnalysisArguments),
    /// Run a pattern until its fate is clear, and list its objects
    Census(input::AnalysisArguments),
    /// Mark answers against a starting pattern, and name the likely mistakes
    Compare(compare::Arguments),
    /// Wind separate spaceships, oscillators and still lifes back in time
    Rewind(rewind::Arguments),
    /// Try one spaceship on other lanes and with other delays
    Vary(vary::Arguments),
    /// Find a pattern that becomes this one, or prove that none does
    Before(before::Arguments),
    /// Add the fewest cells that make a pattern a still life
    #[command(alias = "stabilize")]
    Stabilise(stabilise::Arguments),
    /// List the copies of a part, or replace them with another
    Find(find::Arguments),
    /// Find the first part that a machine loses for good
    Damage(damage::Arguments),
    /// Follow one spaceship through a machine, and tell what comes out
    Trace(trace::Arguments),
    /// Run a Lua or Python script, written as for Golly, without a window
    Script(script::Arguments),
    /// Run random soups, and count what they leave
    Search(search::Arguments),
    /// Print one soup of a search, given its ID
    Soup(soup::Arguments),
    /// Draw a pattern as a PNG or a looping GIF
    Render(render::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Why a subcommand ended without its result.
enum Failure {
    /// The subcommand failed with this complete message, which names the file.
    Message(String),
    /// The program that was reading the output has closed the pipe.
    ClosedPipe,
    /// Ctrl+C ended the subcommand early, and the subcommand has already said so.
    Interrupted,
}

pub fn main(open_window: fn(Vec<PathBuf>) -> ExitCode) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.subcommand {
        None => return open_window(arguments.files),
        Some(Subcommands::Run(arguments)) => run::run(arguments),
        Some(Subcommands::Identify(analysis)) => identify::run(analysis),
        Some(Subcommands::Census(analysis)) => census::run(analysis),
        Some(Subcommands::Compare(arguments)) => compare::run(arguments),
        Some(Subcommands::Rewind(arguments)) => rewind::run(arguments),
        Some(Subcommands::Vary(arguments)) => vary::run(arguments),
        Some(Subcommands::Before(arguments)) => before::run(arguments),
        Some(Subcommands::Stabilise(arguments)) => stabilise::run(arguments),
        Some(Subcommands::Find(arguments)) => find::run(arguments),
        Some(Subcommands::Damage(arguments)) => damage::run(arguments),
        Some(Subcommands::Trace(arguments)) => trace::run(arguments),
        Some(Subcommands::Script(arguments)) => script::run(arguments),
        Some(Subcommands::Search(arguments)) => search::run(arguments),
        Some(Subcommands::Soup(arguments)) => soup::run(arguments),
        Some(Subcommands::Render(arguments)) => render::run(arguments),
        Some(Subcommands::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "petri", &mut script);
            output::print(&script)
        }
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Interrupted) => ExitCode::from(output::INTERRUPTED),
        Err(Failure::Message(message)) => {
            output::remark(&message);
            ExitCode::FAILURE
        }
    }
}
