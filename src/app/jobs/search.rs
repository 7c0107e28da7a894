//! Searching soups, with the finds sent as they come.

use std::time::{Duration, Instant};

use petri::Options;
use petri::internal::Haul;

use super::Link;
use crate::app::editor::{Outcome, SearchJob, Update};

/// However many threads report, the window hears no more often than this.
const UPDATE_INTERVAL: Duration = Duration::from_millis(150);

pub fn search(
    SearchJob { search, soups }: SearchJob,
    options: &Options,
    link: &Link<'_>,
) -> Outcome {
    let send = |haul: Haul, since: Instant| {
        (link.send)(Update::Found(Box::new(haul), since.elapsed().as_secs_f64()));
    };
    let (mut unsent, mut since) = (search.blank_haul(), Instant::now());
    search.run(soups, options, link.control, |part| {
        unsent.merge(part).expect("no soup is searched twice");
        if since.elapsed() >= UPDATE_INTERVAL {
            send(std::mem::replace(&mut unsent, search.blank_haul()), since);
            since = Instant::now();
        }
    });
    send(unsent, since);
    Outcome::Searched
}
