//! [`SoupSearch`] runs soup searches. They belong to the window, and go on whichever tab is in
//! view.
//!
//! Each rule and symmetry has a haul on the disk, which its job keeps. The editor holds only the
//! search that is on show, and no other search may be running.

use std::path::PathBuf;

use petri::Rule;
use petri::internal::{Search, SearchError, SoupSymmetry, shell_words};

use crate::app::editor::shared::context::WindowState;
use crate::app::editor::tabs::Tabs;
use crate::app::editor::{Dialog, PathRequest, Purpose, SearchEvent, SidePanel, Tab, TabEvent};
use crate::app::jobs::{Finds, JobKind, PastSearch, SearchJob, SearchNews, SearchOutcome, Then};
use crate::storage::haul::kept::file_stem;
use crate::storage::wording::display_path;
use crate::text::sentence;

/// A search stops by itself after this many more soups, so that a forgotten one does not run on.
const SOUPS_AT_A_TIME: u64 = 10_000_000;
/// The number of cells in view around a find that is opened, so that it has room to run.
const MARGIN: u64 = 20;

pub struct SoupSearch {
    /// The folder in which the hauls are kept.
    folder: PathBuf,
    /// The symmetry of the next search.
    symmetry: SoupSymmetry,
    shown: Option<Finds>,
    /// The past searches, while their list is open.
    past: Option<Vec<PastSearch>>,
    /// The soups since the search was last started, and the seconds that they took.
    timing: (u64, f64),
}

impl SoupSearch {
    pub fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            symmetry: SoupSymmetry::C1,
            shown: None,
            past: None,
            timing: (0, 0.0),
        }
    }

    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    pub fn shown(&self) -> Option<&Finds> {
        self.shown.as_ref()
    }

    pub fn past(&self) -> Option<&[PastSearch]> {
        self.past.as_deref()
    }

    /// Returns the soups searched in a second, once the running search has reported any.
    pub fn rate(&self) -> Option<f64> {
        let (soups, seconds) = self.timing;
        (soups > 0).then(|| soups as f64 / seconds)
    }

    /// Returns the search that [`start`](Self::start) would run under a document's rule, except
    /// that its root is left empty.
    pub fn plan(&self, rule: &Rule) -> Result<Search, SearchError> {
        Search::new(&rule.on(None), self.symmetry, "")
    }

    /// Whether starting under that rule would carry on with the finds on show.
    pub fn would_carry_on(&self, rule: &Rule) -> bool {
        let pair = self.plan(rule).ok().zip(self.shown());
        pair.is_some_and(|(plan, shown)| plan.is_like(&shown.search))
    }

    pub fn update(&mut self, event: SearchEvent, tabs: &mut Tabs, window: &mut WindowState) {
        match event {
            SearchEvent::SetSymmetry(symmetry) => self.set_symmetry(symmetry, window),
            SearchEvent::Open(seed) => tabs.add(Tab::of_find(*seed, MARGIN, window), window),
            SearchEvent::OpenSoupOf {
                soup,
                apgcode,
                name,
            } => {
                let mut tab = Tab::of_find(*soup, MARGIN, window);
                tab.update(TabEvent::Seek { apgcode, name }, window);
                tabs.add(tab, window);
            }
            SearchEvent::ListPast(false) => self.past = None,
            SearchEvent::ListPast(true) => {
                self.past = Some(Vec::new());
                window
                    .out
                    .start_for_window(SearchJob::List(self.folder.clone()));
            }
            SearchEvent::ShowPast(path) => window.out.start_for_window(SearchJob::Read(path)),
            SearchEvent::CarryOn => self.run_shown(window),
            SearchEvent::SaveHaul => self.ask_where_to_save(window),
        }
    }

    /// Starts a search under `rule`, or carries on with an earlier search of that rule.
    pub fn start(&mut self, rule: &Rule, window: &mut WindowState) {
        let plan = match self.plan(rule) {
            Ok(plan) => plan,
            Err(error) => return window.notices.warn(sentence(&error.to_string())),
        };
        if !self.would_carry_on(rule) {
            let mut haul = plan.blank_haul();
            haul.rule_file = plan.rule().source().map(str::to_owned);
            let search = plan.with_root(&random_root(&mut window.tools.random()));
            self.shown = Some(Finds { search, haul });
        }
        self.run_shown(window);
    }

    fn run_shown(&mut self, window: &mut WindowState) {
        let Some(finds) = self.shown.clone() else {
            return;
        };
        self.symmetry = finds.search.symmetry();
        self.past = None;
        self.timing = (0, 0.0);
        window
            .out
            .cancel(|task| [JobKind::LISTING_HAULS, JobKind::READING_HAUL].contains(&task.kind));
        let job = SearchJob::Run {
            finds,
            soups: SOUPS_AT_A_TIME,
            folder: self.folder.clone(),
        };
        window.out.start_for_window(job);
        window.layout.show(SidePanel::Finds, &mut window.settings);
    }

    pub fn stop(window: &mut WindowState) {
        window.out.cancel(|task| task.kind == JobKind::SEARCHING);
    }

    /// Sets the symmetry of the next search. A search that is running changes over at once.
    fn set_symmetry(&mut self, symmetry: SoupSymmetry, window: &mut WindowState) {
        self.symmetry = symmetry;
        if window.out.is_busy_with(None, JobKind::SEARCHING)
            && let Some(rule) = self.shown().map(|finds| finds.search.rule().clone())
        {
            self.start(&rule, window);
        }
    }

    fn ask_where_to_save(&self, window: &mut WindowState) {
        if let Some(finds) = &self.shown {
            let name = format!("{}.json", file_stem(&finds.search));
            let request = PathRequest {
                purpose: Purpose::SaveHaul,
                suggestion: window.usual_folder().join(name),
                then: Then::Stay,
            };
            window.dialogs.ask(None, Dialog::Choosing(request));
        }
    }

    pub fn save_haul(&self, path: PathBuf, may_replace: bool, window: &mut WindowState) {
        if let Some(finds) = &self.shown {
            let haul = finds.haul.clone();
            let job = SearchJob::Save {
                haul,
                path,
                may_replace,
            };
            window.out.start_for_window(job);
        }
    }

    pub fn take_news(&mut self, news: SearchNews, window: &mut WindowState) {
        match news {
            SearchNews::Resumed(finds) => self.shown = Some(finds),
            SearchNews::Found(part, seconds) => {
                let (soups, spent) = self.timing;
                self.timing = (soups + part.searched.soups(), spent + seconds);
                if let Some(finds) = &mut self.shown
                    && let Err(error) = finds.haul.merge(part)
                {
                    window.notices.warn(sentence(&error.to_string()));
                }
            }
            SearchNews::Warning(warning) => window.notices.warn(warning),
        }
    }

    pub fn finish(&mut self, outcome: SearchOutcome, window: &mut WindowState) {
        match outcome {
            SearchOutcome::Ended => {}
            SearchOutcome::Listed(searches) => {
                if let Some(past) = &mut self.past {
                    *past = searches;
                }
            }
            SearchOutcome::Read(finds) => self.show(*finds, window),
            SearchOutcome::Saved(path) => {
                let news = format!("The haul is saved as {}.", display_path(&path));
                window.notices.inform(news);
            }
        }
    }

    /// Shows the finds of a past search. Any other search that is running stops, which loses
    /// nothing because its haul was saved as it went.
    fn show(&mut self, finds: Finds, window: &mut WindowState) {
        self.past = None;
        self.symmetry = finds.search.symmetry();
        let is_running = window.out.is_busy_with(None, JobKind::SEARCHING);
        let is_up_to_date = |shown: &Finds| {
            // The file of a running search may be a little ahead of what the window has heard.
            let is_its_file = is_running && shown.search.root() == finds.search.root();
            let has_all = is_its_file || shown.has_every_soup_of(&finds.haul);
            has_all && shown.search.is_like(&finds.search)
        };
        if !self.shown.as_ref().is_some_and(is_up_to_date) {
            Self::stop(window);
            self.shown = Some(finds);
        }
    }
}

impl Finds {
    /// Returns the command line that searches the same soups into a file.
    pub fn command(&self) -> String {
        let (search, haul) = (&self.search, &self.haul);
        let flags = [
            ["--rule", &haul.rule],
            ["--symmetry", &haul.symmetry.to_string()],
            ["--root", search.root()],
            ["--soups", &haul.searched.soups().to_string()],
            ["-o", "haul.json"],
        ];
        format!("petri search {}", shell_words(flags.as_flattened()))
    }
}

/// Returns a random root, such as `k_tqzmawe`, so that these soups are the user's own.
fn random_root(random: &mut fastrand::Rng) -> String {
    let letters: String = std::iter::repeat_with(|| random.lowercase())
        .take(7)
        .collect();
    format!("k_{letters}")
}
