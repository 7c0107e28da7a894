//! Deciding how often the haul of a running search is saved.

use std::time::{Duration, Instant};

/// The shortest time between saves. It is the most work that a kill can lose, unless saving is
/// slow.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// After a save, the search runs for at least this many times as long as the save took.
const SEARCH_PER_SAVE: u32 = 50;

/// The schedule of a search's saves. The first save is due at once.
#[derive(Default)]
pub struct Pace {
    due: Option<Instant>,
}

impl Pace {
    pub fn save_if_due<T>(&mut self, save: impl FnOnce() -> T) -> Option<T> {
        let began = Instant::now();
        self.due.is_none_or(|due| began >= due).then(|| {
            let saved = save();
            let interval = SAVE_INTERVAL.max(began.elapsed() * SEARCH_PER_SAVE);
            self.due = Some(Instant::now() + interval);
            saved
        })
    }
}
