//! Jobs are the editor's slow work: reading and writing files, analysis, scripts and searches.
//!
//! A job is a plain value that implements [`Work`]. Its request, its runner and its answer stand
//! together in one file. The editor only makes requests and takes answers. The shell runs each job
//! on a thread of its own, because running a job blocks.

mod classroom;
mod companion;
mod console;
mod copies;
mod copying;
mod diagnosis;
mod edit;
mod input;
mod inspection;
mod kind;
mod library;
mod post;
mod random_rule;
mod reading;
mod rules;
mod script;
mod script_list;
mod search;
mod snap;
mod solve;
mod thumbnail;
mod tracks;
mod vary;
mod writing;

use std::sync::mpsc::Receiver;

use petri::{Control, Options};

pub use classroom::*;
pub use companion::*;
pub use console::Console;
pub use copies::*;
pub use copying::*;
pub use diagnosis::*;
pub use edit::*;
pub use input::*;
pub use inspection::*;
pub use kind::JobKind;
pub use library::*;
pub use post::CopyPostJob;
pub use random_rule::*;
pub use reading::*;
pub use rules::{FindRuleJob, NewRule, RuleLook, RuleNews};
pub use script::*;
pub use script_list::*;
pub use search::*;
pub use snap::*;
pub use solve::SolveJob;
pub use thumbnail::Thumbnail;
pub use tracks::*;
pub use vary::*;
pub use writing::*;

/// A request for slow work, and the way to carry it out.
pub trait Work {
    type Answer;

    fn kind(&self) -> JobKind;

    /// Whether the job runs generations, and so needs a share of the memory and the cores.
    fn runs_an_engine(&self) -> bool;

    fn run(self, link: &Link<'_>) -> Result<Self::Answer, Failure>;
}

/// A running job's connection to the window.
pub struct Link<'a> {
    /// The job's share of the memory and the cores.
    pub options: Options,
    pub control: &'a Control,
    /// Tells the editor how the job is going. It waits while the window is far behind.
    pub send: &'a (dyn Fn(Update) + Sync),
    /// The messages that the editor sends to a running script.
    pub inbox: &'a Receiver<ToScript>,
    /// Fetches the text of the system's clipboard, or the path of a copied file.
    pub clipboard: &'a (dyn Fn() -> Option<String> + Sync),
}

/// News that a job sends before it ends.
#[derive(Clone, Debug)]
pub enum Update {
    Script(Box<ScriptNews>),
    Search(Box<SearchNews>),
    Solution(petri::internal::solver::Solution),
}

/// Why a job has no answer, in a sentence for the user.
#[derive(Clone, Debug)]
pub struct Failure {
    pub message: String,
    /// Other things to try, which are offered as buttons.
    pub offers: Vec<Offer>,
}

impl Failure {
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            offers: Vec::new(),
        }
    }
}

/// Makes an enum of one receiver's jobs, and an enum of their answers with the same variants.
macro_rules! jobs {
    ($jobs:ident -> $answers:ident { $($name:ident($job:ty),)* }) => {
        #[derive(Clone, Debug)]
        pub enum $jobs {
            $($name($job),)*
        }

        #[derive(Clone, Debug)]
        pub enum $answers {
            $($name(<$job as Work>::Answer),)*
        }

        $(impl From<$job> for $jobs {
            fn from(job: $job) -> Self {
                Self::$name(job)
            }
        })*

        impl Work for $jobs {
            type Answer = $answers;

            fn kind(&self) -> JobKind {
                match self {
                    $(Self::$name(job) => job.kind(),)*
                }
            }

            fn runs_an_engine(&self) -> bool {
                match self {
                    $(Self::$name(job) => job.runs_an_engine(),)*
                }
            }

            fn run(self, link: &Link<'_>) -> Result<$answers, Failure> {
                match self {
                    $(Self::$name(job) => job.run(link).map($answers::$name),)*
                }
            }
        }
    };
}

// A receiver can start only the jobs that are listed for it, and must take each of their answers.
jobs! {
    TabJob -> TabAnswer {
        Paste(LoadJob),
        FindRule(FindRuleJob),
        RandomRule(RandomRuleJob),
        CheckBeforeClosing(CheckFilesJob),
        Write(Writing),
        Replay(ReplayJob),
        Edit(EditJob),
        CopyText(CopyTextJob),
        CopyPost(CopyPostJob),
        Compare(CompareJob),
        CatchUp(CatchUpJob),
        FindCopies(FindCopiesJob),
        Grade(GradeJob),
        Identify(IdentifyJob),
        Census(CensusJob),
        FindPeriod(FindPeriodJob),
        FindSettling(FindSettlingJob),
        CountChanges(CountChangesJob),
        Vary(VaryJob),
        Snap(SnapJob),
        Solve(SolveJob),
        Diagnose(DiagnoseJob),
        FindTracks(FindTracksJob),
    }
}

jobs! {
    WindowJob -> WindowAnswer {
        Open(LoadJob),
        Import(ImportJob),
        Recover(RecoverJob),
        CheckFiles(CheckFilesJob),
        Copy(CopyJob),
        ListFolders(ListFoldersJob),
        Thumbnail(ThumbnailJob),
        SaveStamp(SaveStampJob),
        Script(ScriptJob),
        ListScripts(ListScriptsJob),
        AddScript(AddScriptJob),
        Search(SearchJob),
    }
}

#[derive(Clone, Debug)]
pub enum Job {
    Tab(TabJob),
    Window(WindowJob),
}

/// How a job ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    Tab(TabAnswer),
    Window(WindowAnswer),
    Failed(Failure),
}

impl Job {
    pub fn kind(&self) -> JobKind {
        match self {
            Self::Tab(job) => job.kind(),
            Self::Window(job) => job.kind(),
        }
    }

    pub fn runs_an_engine(&self) -> bool {
        match self {
            Self::Tab(job) => job.runs_an_engine(),
            Self::Window(job) => job.runs_an_engine(),
        }
    }
}

/// Carries out a job on this thread. The editor never calls this.
pub fn run(job: Job, link: &Link<'_>) -> Outcome {
    let answer = match job {
        Job::Tab(job) => job.run(link).map(Outcome::Tab),
        Job::Window(job) => job.run(link).map(Outcome::Window),
    };
    answer.unwrap_or_else(Outcome::Failed)
}
