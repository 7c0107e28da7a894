//! `petri script`

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use petri::internal::sanitize;
use petri::{Hints, Seed};

use super::machine::Machine;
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
    /// A Lua script written for Golly. It can do whatever you can
    script: PathBuf,
    /// The pattern that it starts with
    pattern: Option<PathBuf>,
    /// The answer to its next question; without one, the question's default
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Vec<String>,
    /// Save the current layer at the end; the extension picks the format, and - prints RLE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let options = arguments.machine.options();
    let layer = first_layer(arguments.pattern.as_deref(), arguments.output.as_deref())?;
    let script = Script {
        path: absolute(&arguments.script),
        source: None,
        workspace: Workspace::of(layer),
        folders: ScriptFolders::of_this_user(),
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
            Some(path) => save(workspace.layer().seed(), &path),
            None => Ok(()),
        },
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.to_owned())
}

fn first_layer(pattern: Option<&Path>, output: Option<&Path>) -> Result<Layer, Failure> {
    let seed = match pattern {
        Some(path) => read(path, output)?,
        None => Seed::default(),
    };
    let mut content = Content::new(&Timeline::new(seed.snapshot), seed.about);
    content.path = pattern.map(absolute);
    let name = pattern.and_then(Path::file_name).map(Path::new);
    let name = name.map_or("untitled".to_owned(), display_path);
    Ok(Layer::new(LayerId(0), name, content))
}

fn read(path: &Path, output: Option<&Path>) -> Result<Seed, Failure> {
    let mut hints = Hints::default();
    hints.keeps_marks = true;
    let file = PatternFile {
        path,
        hints,
        has_reading_flags: false,
    };
    file.load(output)
}

fn save(mut seed: Seed, path: &Path) -> Result<(), Failure> {
    let name = display_path(path);
    seed.style = seed.style.for_file_name(&name);
    if path == "-" {
        output::print(&output::encode(&seed, &name, |_| true)?)
    } else {
        output::save_seed(path, &seed)
    }
}

/// Without escape sequences, which a message may have from a file that the script has read.
fn harmless_lines(text: &str) -> String {
    text.lines().map(sanitize).collect::<Vec<_>>().join("\n")
}

#[derive(Default)]
struct Terminal {
    answers: VecDeque<String>,
    clipboard: String,
    has_been_asked_for_events: bool,
}

impl Host for Terminal {
    fn print(&mut self, bytes: &[u8]) -> io::Result<()> {
        io::stdout().write_all(bytes)
    }

    fn flush(&mut self) {
        // The next line that is printed meets the same error.
        let _ = io::stdout().flush();
    }

    fn tell(&mut self, tone: Tone, text: &str) {
        if tone != Tone::Title && !text.is_empty() {
            output::remark(&harmless_lines(text));
        }
    }

    fn ask(&mut self, question: Question) -> Reply {
        match question {
            Question::Text { initial, .. } => {
                Reply::Yes(self.answers.pop_front().unwrap_or(initial))
            }
            Question::Message { text, .. } => {
                self.tell(Tone::Status, &text);
                Reply::Yes(String::new())
            }
            Question::Choice {
                labels: [yes, no, _],
                ..
            } => match self.answers.pop_front() {
                Some(answer) if answer.eq_ignore_ascii_case(&yes) => Reply::Yes(answer),
                Some(answer) if answer.eq_ignore_ascii_case(&no) => Reply::No,
                _ => Reply::Cancel,
            },
            Question::Path { .. } => match self.answers.pop_front() {
                Some(path) if !path.is_empty() => {
                    Reply::Yes(absolute(Path::new(&path)).display().to_string())
                }
                _ => Reply::Cancel,
            },
        }
    }

    fn clipboard(&mut self) -> String {
        self.clipboard.clone()
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
    }

    fn next_event(&mut self) -> Option<String> {
        if !std::mem::replace(&mut self.has_been_asked_for_events, true) {
            output::remark("note: the script asks for keys and clicks, which only the window has");
        }
        None
    }
}
