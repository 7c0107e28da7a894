//! The [`Opener`] makes tabs from files, texts and recovered work. It reads them one at a time, so
//! that the tabs come in the order asked for, and no more than one file's text is in memory.

use std::collections::VecDeque;
use std::path::PathBuf;

use petri::Reading;

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Effect, Tab, TabId};
use crate::app::jobs::{Input, JobKind, Loaded, Placing, RecoverJob};
use crate::catalogue::built_in;
use crate::storage::recovery::Work;
use crate::storage::source::Source;
use crate::text::counted;

const FIRST_PATTERN: &str = "Gosper glider gun";

enum Waiting {
    Input(Input),
    Autosave(PathBuf),
}

#[derive(Default)]
pub struct Opener {
    waiting: VecDeque<Waiting>,
    /// Recovery files that no window holds and no tab has come from, oldest first.
    orphans: Vec<PathBuf>,
    /// The number of tabs that have been recovered since the user was last told.
    recovered: usize,
}

impl Opener {
    /// Queues what opens at launch. Unsaved work always comes back, and the saved tabs of the last
    /// launch come back if no file is named.
    pub fn at_launch(
        files: Vec<PathBuf>,
        orphans: Vec<PathBuf>,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) -> Self {
        let settings = &mut window.settings;
        let is_first_launch = !settings.has_been_welcomed;
        settings.has_been_welcomed = true;
        let mut opener = Self {
            orphans,
            ..Self::default()
        };
        if files.is_empty() {
            let mut paths = settings.open_files.clone();
            // Settings from before there were tabs name only the last file.
            if paths.is_empty() && opener.orphans.is_empty() {
                paths.extend(settings.last_file.clone());
            }
            for path in paths {
                opener.open(Input::file(path));
            }
        }
        opener.recover();
        for path in files {
            opener.open(Input::file(window.working_folder.join(path)));
        }
        let mut patterns = built_in().iter();
        if is_first_launch
            && opener.waiting.is_empty()
            && let Some(first) = patterns.find(|entry| entry.seed.about.name == FIRST_PATTERN)
        {
            tabs.add(Tab::welcome(first.seed.clone(), window), window);
            window.layout.set_welcome(true);
        }
        opener
    }

    pub fn open(&mut self, input: Input) {
        self.waiting.push_back(Waiting::Input(input));
    }

    pub fn has_orphans(&self) -> bool {
        !self.orphans.is_empty()
    }

    pub fn recover(&mut self) {
        for slot in self.orphans.clone() {
            self.waiting.push_back(Waiting::Autosave(slot));
        }
    }

    pub fn recover_also(&mut self, slots: Vec<PathBuf>) {
        self.orphans.extend(slots.iter().cloned());
        self.waiting
            .extend(slots.into_iter().map(Waiting::Autosave));
    }

    /// Gives up whatever has not been read yet.
    pub fn cancel(&mut self) {
        self.waiting.clear();
    }

    /// Starts on the next thing to read, if nothing is being read. Returns whether everything has
    /// been opened.
    pub fn reconcile(&mut self, tabs: &mut Tabs, window: &mut WindowState) -> bool {
        while !window.out.is_busy_with(None, JobKind::OPENING) {
            match self.waiting.pop_front() {
                Some(Waiting::Input(input)) => begin(input, tabs, window),
                Some(Waiting::Autosave(slot)) if self.orphans.contains(&slot) => {
                    window.out.start_for_window(RecoverJob(slot));
                }
                Some(Waiting::Autosave(_)) => {}
                None => {
                    self.conclude(window);
                    return true;
                }
            }
        }
        false
    }

    fn conclude(&mut self, window: &mut WindowState) {
        match std::mem::take(&mut self.recovered) {
            0 => {}
            1 => window.notices.inform("Your unsaved work is back."),
            count => {
                let tabs = counted(count, "tab");
                let news = format!("Your unsaved work is back, in {tabs}.");
                window.notices.inform(news);
            }
        }
    }

    pub fn recovered(
        &mut self,
        slot: PathBuf,
        work: Work,
        reading: Option<Reading>,
        tabs: &mut Tabs,
        window: &mut WindowState,
    ) -> TabId {
        self.orphans.retain(|orphan| *orphan != slot);
        self.recovered += 1;
        let tab = Tab::recovered(work, reading, window);
        let id = tab.id();
        window.out.push(Effect::AdoptAutosave(id, slot));
        tabs.add(tab, window);
        id
    }

    /// Forgets a damaged recovery file. It has been set aside, so there is nothing more to try.
    pub fn give_up_on(&mut self, slot: &PathBuf) {
        self.orphans.retain(|orphan| orphan != slot);
    }
}

fn begin(input: Input, tabs: &mut Tabs, window: &mut WindowState) {
    if let Some(job) = window.job_to_load(input, Placing::NewTab) {
        window.out.start_for_window(job);
    } else {
        open_own_clipboard(tabs, window);
    }
}

pub fn open_own_clipboard(tabs: &mut Tabs, window: &mut WindowState) {
    if let Some(copied) = window.clipboard.copied().cloned() {
        tabs.add(Tab::unsaved(copied.seed, window), window);
    }
}

/// Shows a pattern that has been read. A tab that shows the same file or text, and has not been
/// edited, is used again.
pub fn open_loaded(loaded: Loaded, tabs: &mut Tabs, window: &mut WindowState) {
    window.notices.withdraw_offers_to_reopen();
    if let Some(path) = loaded.source.as_ref().and_then(Source::path) {
        window.settings.remember(path);
    }
    let is_spare = |tab: &&Tab| tab.is_unedited_reading_of(&loaded) && !tab.is_in_use(window);
    let spare = [tabs.visible()]
        .into_iter()
        .chain(tabs.iter())
        .find(is_spare)
        .map(|tab| (tab.id(), tab.origin().is_read_alike(&loaded)));
    match spare {
        Some((id, true)) => {
            tabs.show(id);
            tabs.visible_mut().rewind(window);
        }
        Some((id, false)) => {
            tabs.add_after(id, Tab::loaded(loaded, window));
            tabs.close(id, window);
        }
        None => tabs.add(Tab::loaded(loaded, window), window),
    }
}
