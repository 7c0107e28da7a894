//! A thread for each job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};

use petri::{Control, Options};

use super::clipboard::Clipboard;
use super::waker::Waker;
use crate::app::editor::{Event, Job, JobId, JobKind, Outcome};
use crate::app::jobs;

struct Worker {
    id: JobId,
    kind: JobKind,
    control: Control,
}

pub struct Workers {
    running: Vec<Worker>,
    clipboard: Clipboard,
    sender: Sender<(JobId, Outcome)>,
    outcomes: Receiver<(JobId, Outcome)>,
}

impl Workers {
    pub fn new(clipboard: Clipboard) -> Self {
        let (sender, outcomes) = channel();
        Self {
            running: Vec::new(),
            clipboard,
            sender,
            outcomes,
        }
    }

    pub fn start(&mut self, id: JobId, job: Job, options: Options) {
        let control = Control::new();
        self.running.push(Worker {
            id,
            kind: job.kind(),
            control: control.clone(),
        });
        let (clipboard, sender) = (self.clipboard.clone(), self.sender.clone());
        std::thread::spawn(move || {
            let work = || jobs::run(job, options, &control, || clipboard.get());
            // A job that panics has only copies, so the document is whole.
            let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
                Outcome::failed("That failed with an internal error. Your work is unharmed.")
            });
            // It fails only once the window has gone.
            let _ = sender.send((id, outcome));
            Waker.wake();
        });
    }

    pub fn cancel(&mut self, id: JobId) {
        for worker in self.running.extract_if(.., |worker| worker.id == id) {
            worker.control.cancel();
        }
    }

    pub fn progress(&self) -> Vec<(JobId, f32)> {
        self.running
            .iter()
            .map(|worker| (worker.id, worker.control.progress()))
            .collect()
    }

    pub fn next_finished(&mut self) -> Option<Event> {
        let (id, outcome) = self.outcomes.try_recv().ok()?;
        Some(self.event_for(id, outcome))
    }

    /// Cancels the jobs that quitting need not wait for, and waits for a job to end if others remain.
    pub fn wind_up(&mut self) -> Option<Event> {
        for worker in self
            .running
            .extract_if(.., |worker| !worker.kind.must_finish())
        {
            worker.control.cancel();
        }
        self.running.first()?;
        let (id, outcome) = self.outcomes.recv().ok()?;
        Some(self.event_for(id, outcome))
    }

    fn event_for(&mut self, id: JobId, outcome: Outcome) -> Event {
        self.running.retain(|worker| worker.id != id);
        Event::Finished(id, Box::new(outcome))
    }
}
