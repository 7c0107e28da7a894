//! Tells the user when a tab's file is found to have changed on disk.

use crate::app::editor::Event;
use crate::app::editor::shared::context::Context;
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::origin::Origin;
use crate::app::jobs::{Input, JobKind, Sighting};
use crate::storage::wording::display_name;

/// Looks for the tab's file among `changes`, each of which shows a file before and after. `notice`
/// is the id of the notice about the last change, which a new change replaces.
pub fn take(
    changes: &[[Sighting; 2]],
    origin: &mut Origin,
    notice: &mut Option<u64>,
    context: &mut Context<'_>,
) {
    let last = origin.last_sighting();
    let change = changes
        .iter()
        .find(|[before, _]| Some(before) == last.as_ref());
    // During a save, the change may be the tab's own.
    let Some([_, now]) = change.filter(|_| !context.is_busy_with(JobKind::SAVING)) else {
        return;
    };
    if let Some(outdated) = notice.take() {
        context.window.notices.dismiss(outdated);
    }
    if !origin.file_is_now(now.clone()) {
        return;
    }
    let name = display_name(&now.path);
    *notice = Some(if now.fingerprint.is_none() {
        let news = format!(
            "{name} is no longer on the disk. Its pattern is kept here, and Save writes it again."
        );
        context.tell(Holds::Regardless, news, Vec::new())
    } else {
        let open = Event::Open(Input::File(now.path.clone(), origin.hints().clone()));
        let news = format!("{name} has been changed by something else.");
        context.tell(
            Holds::Regardless,
            news,
            vec![("Open it as it is now".to_owned(), open)],
        )
    });
}
