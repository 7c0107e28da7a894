//! The calls that show messages, ask questions, read events, keep time and end the script.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::call::Api;
use crate::script::fault::{ABORT, Fault, Result};
use crate::script::session::Session;
use crate::script::value::{Ignored, Text};
use crate::script::{Question, Reply, Tone};

/// Scripts wait for an event by polling in a loop. A script that polls this many times within one
/// `NAP` is doing nothing else, so it sleeps for a `NAP` to spare the processor.
const IDLE_POLLS: u32 = 100;
const NAP: Duration = Duration::from_millis(2);

/// Golly's calls that Petri does not support, each with the feature that it would need.
const UNSUPPORTED: [(&str, &str); 3] = [
    ("overlay", "overlay"),
    ("ovtable", "overlay"),
    ("geturl", "access to the network"),
];

pub fn add_to(api: &mut Api) {
    for (name, tone) in [
        ("show", Tone::Status),
        ("error", Tone::Error),
        ("settitle", Tone::Title),
    ] {
        api.add(name, move |session, text: Text| {
            session.host.tell(tone, &text);
            Ok(())
        });
    }
    for (name, need) in UNSUPPORTED {
        api.add(name, move |_, ()| Err::<(), _>(Fault::Lacking(need)));
    }
    // This is the answer of a Golly that was built without sound.
    api.add("sound", |_, _: (Ignored, Ignored, Ignored)| Ok(0));
    api.add("help", |session, page: Text| {
        let news = format!("The script's help is in {}", page.0);
        session.host.tell(Tone::Error, &news);
        Ok(())
    });
    api.add("os", |_, ()| {
        Ok(match std::env::consts::OS {
            "windows" => "Windows",
            "macos" => "Mac",
            _ => "Linux",
        })
    });
    api.add("millisecs", |session, ()| {
        Ok(session.began.elapsed().as_secs_f64() * 1000.0)
    });
    api.add("sleep", sleep);
    add_endings(api);
    add_questions(api);
    add_events(api);
}

fn sleep(session: &mut Session, milliseconds: f64) -> Result<()> {
    const BETWEEN_CHECKS: f64 = 10.0;
    let began = Instant::now();
    while !session.abort.refuses_calls() {
        let left = milliseconds - began.elapsed().as_secs_f64() * 1000.0;
        if left <= 0.0 || left.is_nan() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_secs_f64(left.min(BETWEEN_CHECKS) / 1000.0));
    }
    Err(Fault::Abort)
}

fn add_endings(api: &mut Api) {
    api.add("exit", |session, message: Option<Text>| {
        if let Some(message) = message {
            session.host.tell(Tone::Error, &message);
        }
        session.end::<()>()
    });
    api.add_unguarded("continue", |session, message: Option<Text>| {
        session.abort.resume();
        if let Some(Text(message)) = message.filter(|message| !message.contains(ABORT)) {
            session.final_message = message;
        }
        Ok(())
    });
    api.add("check", |session, is_on: bool| {
        session.abort.defer(!is_on);
        Ok(())
    });
}

/// Shows the layers first, so that the user sees the cells that the question is about, and then
/// asks it.
pub fn ask(session: &mut Session, question: Question) -> Result<Reply> {
    session.update()?;
    let reply = session.host.ask(question);
    if session.abort.refuses_calls() {
        return Err(Fault::Abort);
    }
    Ok(reply)
}

/// Asks a question that needs an answer. If the user declines or cancels, the script ends.
fn require(session: &mut Session, question: Question) -> Result<String> {
    match ask(session, question)? {
        Reply::Yes(text) => Ok(text),
        Reply::No | Reply::Cancel => session.end(),
    }
}

/// Offers three buttons, and returns the index of the label that the user chose.
fn choose(session: &mut Session, title: Text, text: Text, labels: &[String; 3]) -> Result<usize> {
    let question = Question::Choice {
        title: title.0,
        text: text.0,
        labels: labels.clone(),
    };
    Ok(match ask(session, question)? {
        Reply::Yes(_) => 0,
        Reply::No => 1,
        Reply::Cancel => 2,
    })
}

fn add_questions(api: &mut Api) {
    type Optional = Option<Text>;
    let or = |text: Optional, usual: &str| text.map_or(usual.to_owned(), |text| text.0);
    api.add("getstring", move |session, (prompt, initial, title)| {
        let Text(prompt) = prompt;
        let question = Question::Text {
            prompt,
            initial: or(initial, ""),
            title: or(title, ""),
        };
        require(session, question)
    });
    for (name, is_warning) in [("note", false), ("warn", true)] {
        api.add(
            name,
            move |session, (text, can_cancel): (Text, Option<bool>)| {
                let question = Question::Message {
                    text: text.0,
                    is_warning,
                    can_cancel: can_cancel.unwrap_or(true),
                };
                require(session, question)?;
                Ok(())
            },
        );
    }
    api.add("savechanges", |session, (title, text): (Text, Text)| {
        let labels = ["Yes", "No", "Cancel"].map(String::from);
        Ok(labels[choose(session, title, text, &labels)?].to_lowercase())
    });
    api.add("query", move |session, (title, text, yes, no, cancel)| {
        let labels = [or(yes, "Yes"), or(no, "No"), or(cancel, "Cancel")];
        Ok(labels[choose(session, title, text, &labels)?].clone())
    });
}

fn add_events(api: &mut Api) {
    let polls = Cell::new((0, Instant::now()));
    api.add("getevent", move |session, listens: Option<bool>| {
        if listens == Some(false) {
            session.host.stop_listening();
            return Ok(String::new());
        }
        if let Some(event) = session.host.next_event() {
            return Ok(event);
        }
        let (count, since) = polls.get();
        if count < IDLE_POLLS {
            polls.set((count + 1, since));
        } else {
            if since.elapsed() < NAP {
                std::thread::sleep(NAP);
            }
            polls.set((0, Instant::now()));
        }
        Ok(String::new())
    });
    api.add("getxy", |session, ()| {
        let board = session.layers.rule().board();
        let cell = session
            .host
            .view_state()
            .and_then(|view_state| view_state.pointer);
        let cell = cell.filter(|cell| board.is_none_or(|board| board.rect().contains(cell)));
        Ok(cell.map_or(String::new(), |cell| format!("{} {}", cell.x, cell.y)))
    });
}
