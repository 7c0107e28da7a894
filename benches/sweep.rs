//! Races Petri against bgolly on every pattern of an installed Golly, and its automatic choice of
//! engine against each forced one: `cargo bench --bench sweep [PART OF A PATH]`.
//!
//! Every time is that of a whole process. Words in OVERRIDE, such as `no-avx512`, go to Petri's
//! hidden flag. Patterns are taken from the folder SWEEP_PATTERNS if it is set.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const GOLLY_PATTERNS: &str = "/usr/share/golly/Patterns";
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";
const GENERATIONS: [&str; 2] = ["100", "4096"];
const ALGORITHMS: [&str; 6] = [
    "QuickLife",
    "HashLife",
    "Generations",
    "Larger than Life",
    "JvN",
    "RuleLoader",
];
/// A run that takes Petri more seconds than this is left out.
const LONGEST: f64 = 5.0;
/// A peer is stopped once it has taken this many times as long as Petri.
const FURTHEST_LEAD: f64 = 4.0;
/// The automatic choice should take at most this many times as long as a forced engine.
const CHOICE_AIM: f64 = 1.5;
/// A miss is listed if it is by more than this many seconds.
const FELT: f64 = 0.005;
/// A race that looks lost is run this many more times, since a pause only ever adds time.
const RETRIES: usize = 4;

/// Returns a command's seconds, or the limit if it had to be stopped there. Returns `None` if it
/// failed, or if `is_answer` rejects its output.
fn timed(command: &mut Command, limit: f64, is_answer: impl Fn(&str) -> bool) -> Option<f64> {
    let began = Instant::now();
    let started = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.expect("Petri and bgolly can be started");
    let (mut pipe, (sender, receiver)) =
        (child.stdout.take().expect("it is piped"), mpsc::channel());
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        // Nobody listens once the limit has passed.
        let _ = sender.send(bytes);
    });
    let output = receiver.recv_timeout(Duration::from_secs_f64(limit));
    if output.is_err() {
        child.kill().unwrap();
    }
    let is_success = child.wait().unwrap().success();
    let seconds = began.elapsed().as_secs_f64();
    output.map_or(Some(limit), |bytes| {
        (is_success && is_answer(&String::from_utf8_lossy(&bytes))).then_some(seconds)
    })
}

struct Race<'a> {
    file: &'a Path,
    generations: &'static str,
}

impl Race<'_> {
    fn petri(&self, engine: &str, limit: f64) -> Option<f64> {
        let words = std::env::var("OVERRIDE").unwrap_or_default();
        let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
        command.args(["run", "--json", "--rules", GOLLY_RULES]);
        command.args(["-g", self.generations, "--override"]);
        command.arg(format!("{words},{engine}")).arg(self.file);
        timed(&mut command, limit, |_| true)
    }

    fn bgolly(&self, algorithm: &str, limit: f64) -> Option<f64> {
        let mut command = Command::new("bgolly");
        command.args(["-a", algorithm, "-s", GOLLY_RULES]);
        command.args(["-m", self.generations, "-i", self.generations]);
        // An algorithm that lacks the rule says so, and prints no count.
        let count = format!("\n{}: ", self.generations);
        timed(command.arg(self.file), limit, |output| {
            output.replace(',', "").contains(&count)
        })
    }

    /// Returns Petri's seconds and those of the best of some peers, if any can run the file. While
    /// Petri takes more than `aim` times as long, both are run again and the least times are kept.
    fn against(
        &self,
        mut ours: f64,
        peers: &[&str],
        aim: f64,
        run: impl Fn(&str, f64) -> Option<f64>,
    ) -> Option<[f64; 2]> {
        let (mut best, mut theirs) = (None, ours * FURTHEST_LEAD);
        for &peer in peers {
            if let Some(seconds) = run(peer, theirs).filter(|&seconds| seconds <= theirs) {
                (best, theirs) = (Some(peer), seconds);
            }
        }
        for _ in 0..RETRIES {
            if let Some(peer) = best.filter(|_| ours > aim * theirs) {
                ours = self.petri("", ours).unwrap_or(ours).min(ours);
                theirs = run(peer, theirs).unwrap_or(theirs).min(theirs);
            }
        }
        best.map(|_| [ours, theirs])
    }
}

fn files_in(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).expect("Golly's patterns are installed") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files_in(&path, files);
        } else if !path
            .extension()
            .is_some_and(|it| ["zip", "lua", "py"].map(Some).contains(&it.to_str()))
        {
            files.push(path);
        }
    }
}

/// Prints how Petri fared, and the races in which it took more than `aim` times as long.
fn report(peer: &str, mut races: Vec<(String, [f64; 2])>, aim: f64) {
    let ratio = |(_, [ours, theirs]): &(String, [f64; 2])| ours / theirs;
    races.sort_by(|a, b| ratio(b).total_cmp(&ratio(a)));
    let missed = races.partition_point(|race| ratio(race) > aim);
    let median = races.get(races.len() / 2).map_or(f64::NAN, ratio);
    println!(
        "Against {peer}, Petri takes {median:.2} times as long at the median of {} runs, \
         and more than {aim} times in {missed}. The worst, and then those by over {FELT} s:",
        races.len()
    );
    // Most misses are of a millisecond or two in starting, which would hide the others.
    let is_felt = |(_, [ours, theirs]): &&(String, [f64; 2])| ours - theirs > FELT;
    let felt = races[..missed].iter().skip(1).filter(is_felt);
    for race @ (name, [ours, theirs]) in races[..missed.min(1)].iter().chain(felt) {
        println!(
            "  {:.2}  {ours:.4} s against {theirs:.4} s  {name}",
            ratio(race)
        );
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|it| !it.starts_with('-'));
    let folder = std::env::var("SWEEP_PATTERNS").unwrap_or(GOLLY_PATTERNS.to_owned());
    let mut files = Vec::new();
    files_in(Path::new(&folder), &mut files);
    files.retain(|file| {
        file.to_string_lossy()
            .contains(wanted.as_deref().unwrap_or(""))
    });
    files.sort();
    let (mut with_golly, mut with_forced) = (Vec::new(), Vec::new());
    for (file, generations) in files
        .iter()
        .flat_map(|file| GENERATIONS.map(|it| (file, it)))
    {
        let race = Race { file, generations };
        let name = format!(
            "{} {generations}",
            file.strip_prefix(&folder).unwrap().display()
        );
        let Some(ours) = race.petri("", LONGEST).filter(|&it| it < LONGEST) else {
            println!("Left out, as Petri refuses it or takes over {LONGEST} s: {name}");
            continue;
        };
        let golly = race.against(ours, &ALGORITHMS, 1.0, |it, limit| race.bgolly(it, limit));
        let engines = ["hashlife", "no-hashlife"];
        let forced = race.against(ours, &engines, CHOICE_AIM, |it, limit| {
            race.petri(it, limit)
        });
        with_golly.extend(golly.map(|times| (name.clone(), times)));
        with_forced.extend(forced.map(|times| (name, times)));
    }
    report("bgolly's best algorithm", with_golly, 1.0);
    report("its own better engine", with_forced, CHOICE_AIM);
}
