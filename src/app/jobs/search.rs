//! These jobs search soups, and list, read and save the hauls.
//!
//! The window hears of soups only once they are in the haul's file. So quitting has nothing to wait
//! for: however Petri ends, every find that was shown is on the disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use petri::internal::{Haul, Search, SoupSymmetry};
use petri::{Control, Options};

use super::{Failure, JobKind, Link, Update, Work};
use crate::storage::haul::kept::{self, Claim};
use crate::storage::haul::{self, HaulError, Pace};
use crate::storage::wording::{display_path, plain_cause};
use crate::storage::{atomic, user};
use crate::text::rule_name;

/// A search that has just been stopped holds its haul for one last save, so a new search tries this
/// many times to claim the haul.
const CLAIM_RETRIES: u32 = 40;
const CLAIM_PAUSE: Duration = Duration::from_millis(50);

impl JobKind {
    pub const SEARCHING: Self = Self::named("searching");
    pub const LISTING_HAULS: Self = Self::named("listing hauls");
    pub const READING_HAUL: Self = Self::named("reading a haul");
}

#[derive(Clone, Debug)]
pub enum SearchJob {
    /// Searches `soups` more soups. It carries on from `finds`, or from the haul that is kept in
    /// `folder` if that haul has more soups.
    Run {
        finds: Finds,
        soups: u64,
        folder: PathBuf,
    },
    /// Lists the hauls in a folder.
    List(PathBuf),
    Read(PathBuf),
    Save {
        haul: Haul,
        path: PathBuf,
        may_replace: bool,
    },
}

/// A search, and all that it has found.
#[derive(Clone, Debug)]
pub struct Finds {
    pub search: Search,
    pub haul: Haul,
}

impl Finds {
    pub fn has_every_soup_of(&self, other: &Haul) -> bool {
        let mut ranges = other.searched.ranges();
        ranges.all(|(root, range)| self.haul.searched.missing(root, range).is_empty())
    }
}

/// One line of the list of past searches.
#[derive(Clone, Debug)]
pub struct PastSearch {
    pub path: PathBuf,
    pub rule: String,
    pub symmetry: SoupSymmetry,
    pub soups: u64,
    /// How many kinds of object it has found, and how many of those are spaceships.
    pub kinds: usize,
    pub ships: usize,
}

/// News from a running search.
#[derive(Clone, Debug)]
pub enum SearchNews {
    /// The search carries on from this haul, which was kept on the disk.
    Resumed(Finds),
    /// More soups have been searched. This holds their haul, and the seconds that they took.
    Found(Haul, f64),
    Warning(String),
}

#[derive(Clone, Debug)]
pub enum SearchOutcome {
    /// The search has ended. Its finds have already been sent as news.
    Ended,
    Listed(Vec<PastSearch>),
    Read(Box<Finds>),
    Saved(PathBuf),
}

impl Work for SearchJob {
    type Answer = SearchOutcome;

    fn kind(&self) -> JobKind {
        match self {
            Self::Run { .. } => JobKind::SEARCHING,
            Self::List(_) => JobKind::LISTING_HAULS,
            Self::Read(_) => JobKind::READING_HAUL,
            Self::Save { .. } => JobKind::SAVING,
        }
    }

    fn runs_an_engine(&self) -> bool {
        matches!(self, Self::Run { .. })
    }

    fn run(self, link: &Link<'_>) -> Result<SearchOutcome, Failure> {
        let outcome = match self {
            Self::Run {
                finds,
                soups,
                folder,
            } => run(finds, soups, &folder, &link.options, link),
            Self::List(folder) => Ok(list(&folder, link.control)),
            Self::Read(path) => read(&path),
            Self::Save {
                haul,
                path,
                may_replace,
            } => save(&haul, path, may_replace),
        };
        outcome.map_err(Failure::new)
    }
}

fn tell(link: &Link<'_>, news: SearchNews) {
    (link.send)(Update::Search(Box::new(news)));
}

fn run(
    mut finds: Finds,
    soups: u64,
    folder: &Path,
    options: &Options,
    link: &Link<'_>,
) -> Result<SearchOutcome, String> {
    let claim = match claim(folder, &finds.search, link.control).transpose() {
        None => return Err("Another window is running this search. Stop it there first.".into()),
        Some(claim) => claim
            .map_err(HaulError::from)
            .and_then(|claim| resume(claim, &mut finds, link)),
    };
    let claim = claim.inspect_err(|cause| warn_not_kept(cause, link)).ok();
    let Finds { search, haul } = finds;
    let wanted = 0..haul.searched.soups().saturating_add(soups);
    let missing = haul.searched.missing(search.root(), wanted);
    let mut keeper = HaulKeeper {
        claim,
        haul,
        unsent: search.blank_haul(),
        since: Instant::now(),
        has_warned: false,
        link,
    };
    let mut pace = Pace::default();
    search.run(missing, options, link.control, |part| {
        keeper.unsent.merge(part).expect("no soup comes twice");
        pace.save_if_due(|| keeper.save_and_send());
    });
    keeper.save_and_send();
    Ok(SearchOutcome::Ended)
}

fn claim(folder: &Path, search: &Search, control: &Control) -> std::io::Result<Option<Claim>> {
    for _ in 0..CLAIM_RETRIES {
        match Claim::take(folder, search)? {
            None if !control.is_cancelled() => std::thread::sleep(CLAIM_PAUSE),
            claim => return Ok(claim),
        }
    }
    Ok(None)
}

/// Takes up the kept haul, unless the window already has all of its soups. A file that cannot be
/// read is never written over: a damaged one is set aside, and otherwise the claim is given up.
fn resume(claim: Claim, finds: &mut Finds, link: &Link<'_>) -> Result<Claim, HaulError> {
    let mut haul = finds.search.blank_haul();
    let added = claim.read().and_then(|kept| {
        let added = kept.map_or(Ok(()), |kept| haul.merge(kept));
        added.map_err(|error| HaulError::Damaged(error.to_string()))
    });
    match added {
        Err(cause @ (HaulError::NotAHaul | HaulError::Damaged(_))) => {
            let aside = display_path(&user::set_aside(claim.path())?);
            let warning = format!("The earlier finds were set aside as {aside}: {cause}.");
            tell(link, SearchNews::Warning(warning));
        }
        added => added?,
    }
    if !finds.has_every_soup_of(&haul) {
        // The finds on show may be from a file that the user opened. They are added to the kept
        // ones, unless that would count some soups twice.
        let mut both = haul.clone();
        if both.merge(finds.haul.clone()).is_ok() {
            haul = both;
        }
        haul.rule_file = finds.haul.rule_file.take();
        *finds = with_own_root(finds.search.clone(), haul);
        tell(link, SearchNews::Resumed(finds.clone()));
    }
    Ok(claim)
}

fn with_own_root(search: Search, haul: Haul) -> Finds {
    let search = match haul.searched.ranges().next() {
        Some((root, _)) => search.with_root(root),
        None => search,
    };
    Finds { search, haul }
}

fn warn_not_kept(cause: &dyn std::fmt::Display, link: &Link<'_>) {
    let warning = format!("This search is not being kept: {cause}. Save its haul before you quit.");
    tell(link, SearchNews::Warning(warning));
}

/// Passes the finds of a running search to its file, and then to the window.
struct HaulKeeper<'a> {
    claim: Option<Claim>,
    haul: Haul,
    /// `unsent` holds the results that are not yet in `haul`, and `since` is the time at which they
    /// began to be gathered.
    unsent: Haul,
    since: Instant,
    has_warned: bool,
    link: &'a Link<'a>,
}

impl HaulKeeper<'_> {
    fn save_and_send(&mut self) {
        let blank = Haul::new(self.haul.rule.clone(), self.haul.symmetry);
        let part = std::mem::replace(&mut self.unsent, blank);
        // The merge fails if the haul already has these soups. The command line may have searched
        // them under a longer root, which is the prefix of a soup's ID: soup 5 of `k_1` is also
        // soup 15 of `k_`.
        if part.searched.soups() == 0 || self.haul.merge(part.clone()).is_err() {
            return;
        }
        if let Some(claim) = &self.claim
            && let Err(error) = claim.write(&self.haul)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            warn_not_kept(&plain_cause(&error), self.link);
        }
        let seconds = self.since.elapsed().as_secs_f64();
        self.since = Instant::now();
        tell(self.link, SearchNews::Found(part, seconds));
    }
}

fn list(folder: &Path, control: &Control) -> SearchOutcome {
    let summary = |path: PathBuf| {
        let haul = haul::read(&path).ok()?;
        let only_escaped = (haul.escaped.keys()).filter(|kind| !haul.objects.contains_key(kind));
        let kinds = haul.objects.keys().chain(only_escaped);
        Some(PastSearch {
            rule: (haul.rule.parse()).map_or(haul.rule.clone(), |rule| rule_name(&rule)),
            symmetry: haul.symmetry,
            soups: haul.searched.soups(),
            kinds: kinds.clone().count(),
            ships: kinds.filter(|kind| kind.is_ship()).count(),
            path,
        })
    };
    let paths = kept::paths(folder).into_iter();
    let paths = paths.take_while(|_| !control.is_cancelled());
    SearchOutcome::Listed(paths.filter_map(summary).collect())
}

fn read(path: &Path) -> Result<SearchOutcome, String> {
    let failure = |cause: &dyn std::fmt::Display| format!("{}: {cause}.", display_path(path));
    let haul = haul::read(path).map_err(|error| failure(&error))?;
    let rule = haul::rule_of(&haul).map_err(|error| failure(&error))?;
    let search = Search::new(&rule, haul.symmetry, "").map_err(|error| failure(&error))?;
    Ok(SearchOutcome::Read(Box::new(with_own_root(search, haul))))
}

fn save(haul: &Haul, path: PathBuf, may_replace: bool) -> Result<SearchOutcome, String> {
    let not_saved = |cause: &str| format!("{} was not saved: {cause}.", display_path(&path));
    if !may_replace && path.exists() {
        return Err(not_saved("a file is in the way"));
    }
    atomic::write(&path, &haul::encode(haul)).map_err(|error| not_saved(&plain_cause(&error)))?;
    Ok(SearchOutcome::Saved(path))
}
