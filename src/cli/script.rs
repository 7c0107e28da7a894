//! `petri script` runs one of Golly's scripts, with the terminal standing in for the window.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use petri::internal::sanitize;
use petri::{BigInt, Hints, Point, Rect, Seed, Snapshot};

use super::machine::Machine;
use super::output::Destination;
use super::pattern_file::PatternFile;
use super::{Failure, output};
use crate::document::Timeline;
use crate::script::{self, Content, Ending, Host, Layer, LayerId, Question, Reply, Tone};
use crate::script::{Script, Workspace};
use crate::storage::script_folders::ScriptFolders;
use crate::storage::wording::display_path;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  petri script goto.lua rabbits.rle --answer 5206 -o later.rle")]
pub struct Arguments {
    /// A script in Lua (.lua) or Python (.py). It has full access to your files, so run only one that you trust
    script: PathBuf,
    /// The pattern that the script starts with
    pattern: Option<PathBuf>,
    /// Answer the script's next question. With no answer left, a question takes its default, and is cancelled if it is asked again
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// Start with a selection: all of the pattern, or the rectangle X,Y,W,H
    #[arg(long, value_name = "all|X,Y,W,H", allow_hyphen_values = true, value_parser = selection)]
    select: Option<Selection>,
    /// Save the current layer at the end; the extension picks the format, and - prints RLE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The Python 3 that runs a Python script, in place of the usual one
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Clone)]
enum Selection {
    All,
    Rect(Rect),
}

fn selection(text: &str) -> Result<Selection, &'static str> {
    if text == "all" {
        return Ok(Selection::All);
    }
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    let [x, y, width, height]: [BigInt; 4] = numbers
        .collect::<Option<Vec<_>>>()
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected all, or four whole numbers X,Y,W,H")?;
    let rect = Rect::sized(Point::new(x, y), width, height)
        .ok_or("the width and the height must be at least 1")?;
    if !rect.is_in_reach() {
        return Err("the rectangle is too far from the origin");
    }
    Ok(Selection::Rect(rect))
}

impl Selection {
    /// Returns the rectangle to select. As in Golly, selecting all of an empty pattern selects
    /// nothing.
    fn rect(self, start: &Snapshot) -> Result<Option<Rect>, Failure> {
        match (self, start.rule().board().map(|board| board.rect())) {
            (Self::All, _) => Ok(start.pattern().bounds()),
            (Self::Rect(rect), Some(board)) if board.union(&rect) != board => Err(
                Failure::Message("--select: the rectangle is outside the board".to_owned()),
            ),
            (Self::Rect(rect), _) => Ok(Some(rect)),
        }
    }
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let options = arguments.machine.options();
    if let Some(output) = &arguments.output {
        output::check_name(output)?;
    }
    let (seed, destination) = match &arguments.pattern {
        Some(path) => read(path, arguments.output.as_deref())?,
        None => (Seed::default(), Destination::Elsewhere),
    };
    let input_style = seed.style.clone();
    let mut layer = first_layer(seed, arguments.pattern.as_deref());
    if let Some(selection) = arguments.select {
        layer.content.selection = selection.rect(layer.content.now())?;
    }
    let script = Script {
        path: absolute(&arguments.script),
        source: None,
        workspace: Workspace::of(layer),
        folders: ScriptFolders::of_this_user(),
        python: arguments.python,
        copied: None,
    };
    let terminal = Terminal {
        answers: arguments.answer.into(),
        ..Terminal::default()
    };
    match script::run(script, options, Box::new(terminal), None) {
        (_, Ending::Failed(message)) => Err(Failure::Message(harmless_lines(&message))),
        (_, Ending::Finished(status)) if status != 0 => std::process::exit(status),
        (workspace, _) => match arguments.output {
            Some(path) => {
                let mut seed = workspace.layer().seed();
                seed.style = match destination {
                    Destination::Input => input_style,
                    Destination::Elsewhere => seed.style.for_file_name(&display_path(&path)),
                };
                save(&seed, &path, destination)
            }
            None => Ok(()),
        },
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.to_owned())
}

fn first_layer(seed: Seed, pattern: Option<&Path>) -> Layer {
    let mut content = Content::new(&Timeline::new(seed.snapshot), seed.about);
    content.path = pattern.map(absolute);
    let name = pattern.and_then(Path::file_name).map(Path::new);
    let name = name.map_or("untitled".to_owned(), display_path);
    Layer::new(LayerId(0), name, content)
}

fn read(path: &Path, output: Option<&Path>) -> Result<(Seed, Destination), Failure> {
    let file = PatternFile {
        path,
        hints: Hints::default(),
        has_reading_flags: false,
    };
    file.load(output)
}

fn save(seed: &Seed, path: &Path, destination: Destination) -> Result<(), Failure> {
    let name = display_path(path);
    if path == "-" {
        output::print(&output::encode(seed, &name, |_| true)?)
    } else {
        output::save_seed_to(destination, path, seed)
    }
}

/// Removes escape sequences from each line, since a message may repeat text from a file that the
/// script has read.
fn harmless_lines(text: &str) -> String {
    text.lines().map(sanitize).collect::<Vec<_>>().join("\n")
}

#[derive(Default)]
struct Terminal {
    answers: VecDeque<String>,
    /// The title and prompt of each question that has been answered.
    asked: HashSet<(String, String)>,
    clipboard: String,
    /// Whether the script has pasted the clipboard's text. If so, that text was only a step in its
    /// work, and otherwise it is a result to print.
    is_clipboard_pasted: bool,
    has_been_asked_for_events: bool,
}

impl Terminal {
    /// Answers a question with the next `--answer`, or else with its default. With no answers left,
    /// a repeated question is cancelled, since it comes from a menu or a complaint and would repeat
    /// for ever.
    fn answer(&mut self, title: String, prompt: String, default: String) -> Reply {
        let question = one_line(&prompt);
        let is_new = self.asked.insert((title, prompt));
        if let Some(answer) = self.answers.pop_front() {
            return Reply::Yes(answer);
        }
        if !is_new {
            return cancel(&format!("\"{question}\" came again"));
        }
        let answer = one_line(&default);
        output::remark(&format!(
            "note: \"{question}\" has no --answer, so it takes the default, \"{answer}\""
        ));
        Reply::Yes(default)
    }
}

fn one_line(text: &str) -> String {
    sanitize(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn cancel(event: &str) -> Reply {
    output::remark(&format!(
        "note: {event} with no --answer left, and is cancelled"
    ));
    Reply::Cancel
}

impl Host for Terminal {
    fn print(&mut self, bytes: &[u8]) -> io::Result<()> {
        io::stdout().write_all(bytes)
    }

    fn flush(&mut self) {
        // An error is ignored here, since printing the next line will report it.
        let _ = io::stdout().flush();
    }

    fn tell(&mut self, tone: Tone, text: &str) {
        if tone != Tone::Title && !text.is_empty() {
            output::remark(&harmless_lines(text));
        }
    }

    fn ask(&mut self, question: Question) -> Reply {
        match question {
            Question::Text {
                title,
                prompt,
                initial,
            } => self.answer(title, prompt, initial),
            Question::Message { text, .. } => {
                self.tell(Tone::Status, &text);
                Reply::Yes(String::new())
            }
            Question::Choice {
                title,
                labels: [yes, no, _],
                ..
            } => match self.answers.pop_front() {
                Some(answer) if answer.eq_ignore_ascii_case(&yes) => Reply::Yes(answer),
                Some(answer) if answer.eq_ignore_ascii_case(&no) => Reply::No,
                Some(_) => Reply::Cancel,
                None => cancel(&format!("\"{}\" came", one_line(&title))),
            },
            Question::Path { .. } => match self.answers.pop_front() {
                Some(path) if !path.is_empty() => {
                    Reply::Yes(absolute(Path::new(&path)).display().to_string())
                }
                Some(_) => Reply::Cancel,
                None => cancel("a file dialog came"),
            },
        }
    }

    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
        self.is_clipboard_pasted = false;
    }

    fn clipboard_was_pasted(&mut self) {
        self.is_clipboard_pasted = true;
    }

    fn next_event(&mut self) -> Option<String> {
        if !std::mem::replace(&mut self.has_been_asked_for_events, true) {
            output::remark("note: the script asks for keys and clicks, which only the window has");
        }
        None
    }

    fn script_ended(&mut self) {
        self.flush();
        if !self.is_clipboard_pasted && !self.clipboard.is_empty() {
            output::remark("note: the script left this on the clipboard:");
            output::remark(&harmless_lines(&self.clipboard));
        }
    }
}
