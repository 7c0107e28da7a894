//! A thread for each job.

use std::thread::JoinHandle;

use petri::Control;

use super::clipboard::Clipboard;
use crate::app::editor::{Event, Job, JobId, JobKind, Outcome};
use crate::app::jobs;

struct Worker {
    id: JobId,
    kind: JobKind,
    control: Control,
    thread: JoinHandle<Outcome>,
}

impl Worker {
    /// A job that panics has only copies, so the document is whole.
    fn into_event(self) -> Event {
        let outcome = self.thread.join().unwrap_or_else(|_| {
            Outcome::failed("That failed with an internal error. Your work is unharmed.")
        });
        Event::Finished(self.id, Box::new(outcome))
    }
}

pub struct Workers {
    running: Vec<Worker>,
    clipboard: Clipboard,
}

impl Workers {
    pub fn new(clipboard: Clipboard) -> Self {
        Self {
            running: Vec::new(),
            clipboard,
        }
    }

    pub fn start(&mut self, id: JobId, job: Job) {
        let (kind, control, clipboard) = (job.kind(), Control::new(), self.clipboard.clone());
        let theirs = control.clone();
        let thread = std::thread::spawn(move || jobs::run(job, &theirs, || clipboard.get()));
        self.running.push(Worker {
            id,
            kind,
            control,
            thread,
        });
    }

    pub fn cancel(&mut self, id: JobId) {
        self.running
            .extract_if(.., |worker| worker.id == id)
            .for_each(|worker| worker.control.cancel());
    }

    pub fn progress(&self) -> Vec<(JobId, f32)> {
        self.running
            .iter()
            .map(|worker| (worker.id, worker.control.progress()))
            .collect()
    }

    pub fn finished(&mut self) -> Vec<Event> {
        self.running
            .extract_if(.., |worker| worker.thread.is_finished())
            .map(Worker::into_event)
            .collect()
    }

    /// Waits for the jobs whose loss would be the loss of work.
    pub fn finish_saving(&mut self) -> Vec<Event> {
        self.running
            .extract_if(.., |worker| {
                matches!(
                    worker.kind,
                    JobKind::Saving | JobKind::Exporting | JobKind::Editing
                )
            })
            .map(Worker::into_event)
            .collect()
    }
}
