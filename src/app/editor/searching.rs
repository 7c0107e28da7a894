//! Soup searches. They belong to the window, and go on whichever tab is in view.

use petri::Rule;
use petri::internal::{Haul, Search, SearchError, SoupSymmetry};

use super::context::Window;
use super::tabs::Tabs;
use super::{Job, JobKind, SearchEvent, SearchJob, SidePanel, Tab, TabEvent};
use crate::text::sentence;

/// A search stops by itself after this many more soups, so that a forgotten one does not run on.
const SOUPS_AT_A_TIME: u64 = 10_000_000;
/// Cells in view around a find that is opened, so that it has room to run.
const MARGIN: u64 = 20;
/// How many searches keep their finds.
const KEPT_SEARCHES: usize = 24;

/// A search, and all that it has found.
pub struct Finds {
    pub search: Search,
    pub haul: Haul,
    /// Of searching, without the pauses.
    pub seconds: f64,
}

pub struct Searching {
    /// For the next search.
    symmetry: SoupSymmetry,
    /// One for each rule and symmetry. The last is on show, and only it may be running.
    finds: Vec<Finds>,
}

impl Default for Searching {
    fn default() -> Self {
        Self {
            symmetry: SoupSymmetry::C1,
            finds: Vec::new(),
        }
    }
}

impl Searching {
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    pub fn shown(&self) -> Option<&Finds> {
        self.finds.last()
    }

    /// What [`start`](Self::start) would search under a document's rule, but for the root.
    pub fn plan(&self, rule: &Rule) -> Result<Search, SearchError> {
        Search::new(&rule.on(None), self.symmetry, "")
    }

    /// Whether starting under that rule would carry on with the finds on show.
    pub fn would_carry_on(&self, rule: &Rule) -> bool {
        let pair = self.plan(rule).ok().zip(self.shown());
        pair.is_some_and(|(plan, shown)| is_alike(&plan, &shown.search))
    }

    pub(super) fn update(&mut self, event: SearchEvent, tabs: &mut Tabs, window: &mut Window) {
        match event {
            SearchEvent::SetSymmetry(symmetry) => self.set_symmetry(symmetry, window),
            SearchEvent::Open(seed) => tabs.add(Tab::staged(*seed, MARGIN, window), window),
            SearchEvent::OpenSoupOf {
                soup,
                apgcode,
                name,
            } => {
                let mut tab = Tab::staged(*soup, MARGIN, window);
                tab.update(TabEvent::Seek { apgcode, name }, window);
                tabs.add(tab, window);
            }
        }
    }

    /// Carries on with an earlier search of that rule, if there is one.
    pub(super) fn start(&mut self, rule: &Rule, window: &mut Window) {
        let plan = match self.plan(rule) {
            Ok(plan) => plan,
            Err(error) => return window.notices.warn(sentence(&error.to_string())),
        };
        let earlier = (self.finds.iter()).position(|finds| is_alike(&plan, &finds.search));
        let finds = match earlier {
            Some(at) => self.finds.remove(at),
            None => Finds {
                haul: plan.blank_haul(),
                search: plan.with_root(&random_root(&mut window.tools.random())),
                seconds: 0.0,
            },
        };
        if self.finds.len() == KEPT_SEARCHES {
            self.finds.remove(0);
        }
        let searched = &finds.haul.searched;
        let job = SearchJob {
            soups: searched.missing(finds.search.root(), 0..searched.soups() + SOUPS_AT_A_TIME),
            search: finds.search.clone(),
        };
        self.finds.push(finds);
        window.out.start(None, Job::Search(Box::new(job)));
        window.layout.show(SidePanel::Finds, &mut window.settings);
    }

    pub(super) fn stop(window: &mut Window) {
        window.out.cancel(|task| task.kind == JobKind::Searching);
    }

    /// A search that is running changes over at once.
    fn set_symmetry(&mut self, symmetry: SoupSymmetry, window: &mut Window) {
        self.symmetry = symmetry;
        if window.out.is_busy_with(None, JobKind::Searching)
            && let Some(rule) = self.shown().map(|finds| finds.search.rule().clone())
        {
            self.start(&rule, window);
        }
    }

    /// `part` is from the search that is running, and took that many seconds.
    pub(super) fn add(&mut self, part: Haul, seconds: f64) {
        if let Some(finds) = self.finds.last_mut()
            && finds.haul.merge(part).is_ok()
        {
            finds.seconds += seconds;
        }
    }
}

fn is_alike(a: &Search, b: &Search) -> bool {
    a.rule() == b.rule() && a.symmetry() == b.symmetry()
}

/// Such as `k_tqzmawe`, so that these soups are the user's own.
fn random_root(random: &mut fastrand::Rng) -> String {
    let letters: String = std::iter::repeat_with(|| random.lowercase())
        .take(7)
        .collect();
    format!("k_{letters}")
}
