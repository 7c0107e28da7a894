//! Notices are the editor's messages to the user, which are shown in cards over the board.

use crate::app::editor::{Command, Event, TabId, WindowCommand};
use crate::app::jobs::Offer;

const MAX_NOTICES: usize = 3;
const SECONDS_SHOWN: f64 = 6.0;

/// How long what a notice says stays true.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Regardless,
    /// The notice is about its tab's cells as they are now.
    UntilEdited,
    /// The notice is about the generation on screen, so an edit also removes it.
    UntilTimeMoves,
    /// The notice is about what is in view, so an edit also removes it.
    UntilViewMoves,
    /// The notice is about the floating cells. It goes if they are dropped, or with the first edit
    /// after they land.
    WhileInHand,
}

/// What has happened to a tab since the last event.
#[derive(Clone, Copy)]
pub struct Changes {
    pub is_edited: bool,
    pub has_time_moved: bool,
    pub has_view_moved: bool,
    pub has_cells_in_hand: bool,
    /// A slow edit is under way, and the latest notices may be about its result.
    pub is_editing: bool,
}

pub struct Notice {
    pub id: u64,
    pub text: String,
    /// A warning stays until the user has done something since, so that it cannot be missed.
    pub is_warning: bool,
    /// The notice's buttons, each as its label and the event that it sends.
    pub actions: Vec<(String, Event)>,
    /// The tab with which the notice is shown, or `None` if it is shown with every tab.
    owner: Option<TabId>,
    shown_at: f64,
    holds: Holds,
    /// The notice came with the latest change, so that change does not make it out of date.
    is_new: bool,
}

impl Notice {
    fn is_plain_news(&self) -> bool {
        !self.is_warning && self.actions.is_empty()
    }
}

#[derive(Default)]
pub struct Notices {
    all: Vec<Notice>,
    last_id: u64,
    time: f64,
}

impl Notices {
    pub fn shown_with(&self, tab: TabId) -> impl Iterator<Item = &Notice> {
        let all = self.all.iter();
        all.filter(move |notice| notice.owner.is_none_or(|owner| owner == tab))
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.post(None, text.into(), false, Vec::new());
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.post(None, text.into(), true, Vec::new());
    }

    /// Returns the notice's id.
    pub fn post(
        &mut self,
        owner: Option<TabId>,
        text: String,
        is_warning: bool,
        actions: Vec<(String, Event)>,
    ) -> u64 {
        self.all
            .retain(|notice| notice.text != text && !notice.is_plain_news());
        // The oldest notice that is not a warning makes room. If all are warnings, the latest of
        // them goes, because the first is often the cause of the rest.
        if self.all.len() >= MAX_NOTICES {
            let offer = self.all.iter().position(|notice| !notice.is_warning);
            self.all.remove(offer.unwrap_or(self.all.len() - 1));
        }
        self.last_id += 1;
        self.all.push(Notice {
            id: self.last_id,
            owner,
            text,
            is_warning,
            actions,
            shown_at: self.time,
            holds: Holds::Regardless,
            is_new: true,
        });
        self.last_id
    }

    pub fn limit(&mut self, id: u64, holds: Holds) {
        if let Some(notice) = self.all.iter_mut().find(|notice| notice.id == id) {
            notice.holds = holds;
        }
    }

    /// Takes away the tab's notices that are no longer true.
    pub fn outdate(&mut self, tab: TabId, changes: Changes) {
        self.all.retain_mut(|notice| {
            if notice.owner != Some(tab) {
                return true;
            } else if notice.is_new {
                notice.is_new = changes.is_editing;
                return true;
            }
            match notice.holds {
                Holds::Regardless => true,
                Holds::UntilEdited => !changes.is_edited,
                Holds::UntilTimeMoves => !changes.is_edited && !changes.has_time_moved,
                Holds::UntilViewMoves => !changes.is_edited && !changes.has_view_moved,
                Holds::WhileInHand if changes.has_cells_in_hand => true,
                Holds::WhileInHand => {
                    notice.holds = Holds::UntilEdited;
                    changes.is_edited
                }
            }
        });
    }

    pub fn dismiss(&mut self, id: u64) {
        self.all.retain(|notice| notice.id != id);
    }

    pub fn dismiss_all(&mut self) {
        self.all.clear();
    }

    pub fn forget(&mut self, tab: TabId) {
        self.all.retain(|notice| notice.owner != Some(tab));
    }

    /// Removes the offers to read a file in another way, which are of no use once a reading has
    /// worked.
    pub fn withdraw_offers_to_reopen(&mut self) {
        let reopens = |notice: &Notice| {
            matches!(
                notice.actions.first(),
                Some((
                    _,
                    Event::Open(_)
                        | Event::OpenAs(_)
                        | Event::Command(Command::Window(WindowCommand::Open))
                ))
            )
        };
        self.all.retain(|notice| !reopens(notice));
    }

    /// Sets the time, and removes plain news that has been shown for long enough. No frame is drawn
    /// for this alone, so in an idle window a notice goes with the next input.
    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        self.all
            .retain(|notice| !notice.is_plain_news() || time - notice.shown_at < SECONDS_SHOWN);
    }

    /// Removes old notices when the user acts, since the user has then had the chance to read them.
    /// A hidden tab's warning is kept until that tab has been shown.
    pub fn acknowledge(&mut self, visible: TabId) {
        for notice in &mut self.all {
            if notice.is_warning && notice.owner.is_some_and(|owner| owner != visible) {
                notice.shown_at = self.time;
            }
        }
        self.all
            .retain(|notice| self.time - notice.shown_at < 2.0 * SECONDS_SHOWN);
    }
}

pub fn buttons_for(offers: Vec<Offer>) -> Vec<(String, Event)> {
    let button = |offer: Offer| (offer.label, offer.retry.into());
    offers.into_iter().map(button).collect()
}
