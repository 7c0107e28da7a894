//! This job runs a script. It gets a thread of its own, which may be stuck in a call that nothing
//! can interrupt. The job's thread stays free to pass messages each way, and to abandon the
//! script's thread if it will not stop.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use petri::internal::sanitize;

use super::console::Console;
use super::{Failure, JobKind, Link, Update, Work};
use crate::script::{
    self, Ending, Host, Question, Reply, Script, Sink, StopSignals, Stream, Tone, ViewState,
    Workspace,
};

/// News is gathered for about a frame.
const GATHERING: Duration = Duration::from_millis(12);
/// How long a stopped script may tidy up, and how much longer it is waited for once forced.
const TIDYING: Duration = Duration::from_secs(1);
const LAST_WAIT: Duration = Duration::from_millis(500);
/// The clipboard's text is reused for this long, because the system's clipboard is slow to read,
/// and slower to take what it is given.
const CLIPBOARD_FRESH: Duration = Duration::from_secs(1);
const MAX_INPUTS: usize = 1000;
const MAX_STATUS_BYTES: usize = 1000;
/// The script's thread gets as much stack as the main thread, since a pattern's tree may be a
/// thousand levels deep.
const STACK_BYTES: usize = 8 << 20;

/// The state that the script's thread and the job's thread share.
struct Exchange {
    news: Option<ScriptNews>,
    wants_clipboard: bool,
    inputs: VecDeque<String>,
    view_state: ViewState,
}

#[derive(Clone)]
struct SharedExchange(Arc<Mutex<Exchange>>);

impl SharedExchange {
    fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_news(&self, add: impl FnOnce(&mut ScriptNews)) {
        add(self.lock().news.get_or_insert_default());
    }
}

impl JobKind {
    /// A script has no label, because its console shows that it is running.
    pub const SCRIPT: Self = Self::named("script");
}

#[derive(Clone, Debug)]
pub struct ScriptJob {
    pub script: Script,
    pub view_state: ViewState,
}

#[derive(Clone, Debug)]
pub enum ToScript {
    /// Stops the script. The first `Stop` lets it tidy up, and a second forces it to end.
    Stop,
    Reply(Reply),
    Input(String),
    ViewState(ViewState),
}

/// All that a script has done since it was last heard from. `None` stands for no change.
#[derive(Clone, Debug, Default)]
pub struct ScriptNews {
    pub workspace: Option<Workspace>,
    pub output: Console,
    pub status: Option<String>,
    pub title: Option<String>,
    pub clipboard: Option<String>,
    pub is_listening: Option<bool>,
    pub question: Option<Question>,
}

#[derive(Clone, Debug)]
pub struct ScriptEnd {
    /// The script's final workspace, or `None` if its thread panicked or had to be abandoned.
    pub workspace: Option<Workspace>,
    pub ending: Ending,
}

impl Work for ScriptJob {
    type Answer = ScriptEnd;

    fn kind(&self) -> JobKind {
        JobKind::SCRIPT
    }

    fn runs_an_engine(&self) -> bool {
        true
    }

    fn run(self, link: &Link<'_>) -> Result<ScriptEnd, Failure> {
        let options = link.options.clone();
        let shared = SharedExchange(Arc::new(Mutex::new(Exchange {
            news: None,
            wants_clipboard: false,
            inputs: VecDeque::new(),
            view_state: self.view_state,
        })));
        let (replier, replies) = channel();
        let host = Box::new(WindowHost {
            shared: shared.clone(),
            replies,
            is_listening: false,
            clipboard: None,
        });
        let stop_signals = StopSignals::default();
        let its_signals = Some(stop_signals.clone());
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || script::run(self.script, options, host, its_signals))
            .expect("a thread can be started");
        let mut relay = Relay {
            shared,
            replier,
            stop_signals,
            stopped_at: None,
            is_asking: false,
        };
        let has_ended = loop {
            let has_ended = thread.is_finished();
            relay.pass_news(link, link.clipboard);
            if has_ended || relay.gives_up(link) {
                break has_ended;
            }
            relay.listen(link);
        };
        let (workspace, ending) = match has_ended.then(|| thread.join()) {
            Some(Ok((workspace, ending))) => (Some(workspace), ending),
            Some(Err(_)) => (None, Ending::Failed("An internal error.".to_owned())),
            None => (None, Ending::Stopped),
        };
        Ok(ScriptEnd { workspace, ending })
    }
}

struct Relay {
    shared: SharedExchange,
    replier: Sender<Reply>,
    stop_signals: StopSignals,
    stopped_at: Option<Instant>,
    is_asking: bool,
}

impl Relay {
    fn reply(&self, reply: Reply) {
        // Sending fails only once the script has ended, when the reply no longer matters.
        let _ = self.replier.send(reply);
    }

    fn pass_news(&mut self, link: &Link<'_>, clipboard: impl Fn() -> Option<String>) {
        let news = self.shared.lock().news.take();
        if let Some(news) = news {
            self.is_asking |= news.question.is_some();
            (link.send)(Update::Script(Box::new(news)));
        }
        let wants_clipboard = std::mem::take(&mut self.shared.lock().wants_clipboard);
        if wants_clipboard {
            self.reply(Reply::Yes(clipboard().unwrap_or_default()));
        }
    }

    fn listen(&mut self, link: &Link<'_>) {
        let until = Instant::now() + GATHERING;
        while let Some(left) = until.checked_duration_since(Instant::now()) {
            match link.inbox.recv_timeout(left) {
                Ok(message) => self.take(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(left),
            }
        }
    }

    fn take(&mut self, message: ToScript) {
        match message {
            ToScript::Stop if self.stopped_at.is_some() => self.stop_signals.force.cancel(),
            ToScript::Stop => {
                self.stop_signals.stop.cancel();
                self.stopped_at = Some(Instant::now());
            }
            ToScript::Reply(reply) => {
                self.is_asking = false;
                self.reply(reply);
            }
            ToScript::Input(input) => {
                let inputs = &mut self.shared.lock().inputs;
                if inputs.len() < MAX_INPUTS {
                    inputs.push_back(input);
                }
            }
            ToScript::ViewState(view_state) => self.shared.lock().view_state = view_state,
        }
    }

    /// Forces a script that is slow to stop. Returns whether to wait no longer.
    fn gives_up(&mut self, link: &Link<'_>) -> bool {
        if link.control.is_cancelled() {
            self.stop_signals.stop.cancel();
            self.stop_signals.force.cancel();
            return true;
        }
        let Some(stopped_at) = &mut self.stopped_at else {
            return false;
        };
        // The time that the user takes to answer does not count against the script.
        if self.is_asking && !self.stop_signals.force.is_cancelled() {
            *stopped_at = Instant::now();
        }
        if stopped_at.elapsed() > TIDYING {
            self.stop_signals.force.cancel();
        }
        stopped_at.elapsed() > TIDYING + LAST_WAIT
    }
}

struct WindowHost {
    shared: SharedExchange,
    replies: Receiver<Reply>,
    is_listening: bool,
    /// The clipboard's text, with the time at which it was last read or set.
    clipboard: Option<(String, Instant)>,
}

impl WindowHost {
    fn set_listening(&mut self, is_listening: bool) {
        if self.is_listening != is_listening {
            self.is_listening = is_listening;
            self.shared
                .add_news(|news| news.is_listening = Some(is_listening));
        }
    }
}

impl Host for WindowHost {
    fn print(&mut self, bytes: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(bytes);
        self.shared.add_news(|news| news.output.print(&text));
        Ok(())
    }

    fn sink(&self) -> Option<Sink> {
        let shared = self.shared.clone();
        Some(Arc::new(move |stream, text| {
            shared.add_news(|news| news.output.write(text, stream == Stream::Errors));
        }))
    }

    fn tell(&mut self, tone: Tone, text: &str) {
        let line = || sanitize(&text[..text.floor_char_boundary(MAX_STATUS_BYTES)]);
        self.shared.add_news(|news| match tone {
            Tone::Status => news.status = Some(line()),
            Tone::Title => news.title = Some(line()),
            Tone::Error if text.is_empty() => {}
            Tone::Error => news.output.complain(text),
        });
    }

    fn ask(&mut self, question: Question) -> Reply {
        self.shared.add_news(|news| news.question = Some(question));
        self.replies.recv().unwrap_or(Reply::Cancel)
    }

    fn clipboard(&mut self) -> String {
        if let Some((text, since)) = &self.clipboard
            && since.elapsed() < CLIPBOARD_FRESH
        {
            return text.clone();
        }
        self.shared.lock().wants_clipboard = true;
        let text = match self.replies.recv() {
            Ok(Reply::Yes(text)) => text,
            _ => String::new(),
        };
        self.clipboard = Some((text.clone(), Instant::now()));
        text
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = Some((text.clone(), Instant::now()));
        self.shared.add_news(|news| news.clipboard = Some(text));
    }

    fn next_event(&mut self) -> Option<String> {
        self.set_listening(true);
        self.shared.lock().inputs.pop_front()
    }

    fn stop_listening(&mut self) {
        self.set_listening(false);
        self.shared.lock().inputs.clear();
    }

    fn publish(&mut self, workspace: &Workspace) {
        let workspace = workspace.clone();
        self.shared
            .add_news(|news| news.workspace = Some(workspace));
    }

    fn view_state(&mut self) -> Option<ViewState> {
        Some(self.shared.lock().view_state.clone())
    }
}
