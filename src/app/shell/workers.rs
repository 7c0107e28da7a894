//! A thread for each job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

use petri::{Control, Options};

use super::clipboard::Clipboard;
use super::waker::Waker;
use crate::app::editor::{Event, JobId};
use crate::app::jobs::{self, Failure, Link};
use crate::app::jobs::{Job, JobKind, Outcome, ToScript};

/// How many updates may wait for the window. A job that sends more is held up, so that no backlog
/// builds and no frame is long.
const MAX_WAITING: usize = 64;

struct Worker {
    id: JobId,
    kind: JobKind,
    control: Control,
    inbox: Sender<ToScript>,
}

pub struct Workers {
    running: Vec<Worker>,
    clipboard: Clipboard,
    sender: SyncSender<Event>,
    events: Receiver<Event>,
}

impl Workers {
    pub fn new(clipboard: Clipboard) -> Self {
        let (sender, events) = sync_channel(MAX_WAITING);
        Self {
            running: Vec::new(),
            clipboard,
            sender,
            events,
        }
    }

    pub fn start(&mut self, id: JobId, job: Job, options: Options) {
        let control = Control::new();
        let (its_inbox, inbox) = channel();
        self.running.push(Worker {
            id,
            kind: job.kind(),
            control: control.clone(),
            inbox: its_inbox,
        });
        let (clipboard, sender) = (self.clipboard.clone(), self.sender.clone());
        std::thread::spawn(move || {
            let post = |event| {
                // It fails only once the window has gone.
                let _ = sender.send(event);
                Waker.wake();
            };
            let link = Link {
                options,
                control: &control,
                inbox: &inbox,
                clipboard: &|| clipboard.get(),
                send: &|update| post(Event::Progress(id, Box::new(update))),
            };
            let work = || jobs::run(job, &link);
            // A job that panics has only copies, so the document is whole.
            let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
                Outcome::Failed(Failure::new(
                    "That failed with an internal error. Your work is unharmed.",
                ))
            });
            post(Event::Finished(id, Box::new(outcome)));
        });
    }

    pub fn cancel(&mut self, id: JobId) {
        for worker in self.running.extract_if(.., |worker| worker.id == id) {
            worker.control.cancel();
        }
    }

    pub fn tell(&self, id: JobId, message: ToScript) {
        if let Some(worker) = self.running.iter().find(|worker| worker.id == id) {
            // It fails only if the job has just ended.
            let _ = worker.inbox.send(message);
        }
    }

    pub fn progress(&self) -> Vec<(JobId, f32)> {
        self.running
            .iter()
            .map(|worker| (worker.id, worker.control.progress()))
            .collect()
    }

    /// The updates and outcomes that have come.
    pub fn take_events(&mut self) -> Vec<Event> {
        let events: Vec<Event> = self.events.try_iter().take(MAX_WAITING).collect();
        for event in &events {
            self.forget_if_finished(event);
        }
        events
    }

    /// Cancels the jobs that quitting need not wait for, and waits for word from any that remain.
    pub fn wind_up(&mut self) -> Option<Event> {
        for worker in self
            .running
            .extract_if(.., |worker| !worker.kind.must_finish())
        {
            worker.control.cancel();
        }
        self.running.first()?;
        let event = self.events.recv().ok()?;
        self.forget_if_finished(&event);
        Some(event)
    }

    fn forget_if_finished(&mut self, event: &Event) {
        if let Event::Finished(id, _) = event {
            self.running.retain(|worker| worker.id != *id);
        }
    }
}
