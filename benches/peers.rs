//! Whole-process time beside bgolly and lifelib: `cargo bench --bench peers [NAME]`.
//!
//! It needs bgolly. Golly's patterns are looked for in GOLLY_PATTERNS or Debian's folder. lifelib
//! (`pip install python-lifelib`) joins in if PYTHON, or python3, can import it; it is timed from
//! loading to counting, since it compiles itself at start-up.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use petri::{Pattern, Point, Rect, Seed, Snapshot};

const RUNS: usize = 3;
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

enum Input {
    Soup(i64, &'static str),
    Golly(&'static str),
}

/// Name, input, generations, and the better of bgolly's algorithms.
const WORKLOADS: [(&str, Input, u64, &str); 17] = [
    ("soup-1k", Input::Soup(1024, "B3/S23"), 10_000, "QuickLife"),
    ("soup-4k", Input::Soup(4096, "B3/S23"), 1000, "QuickLife"),
    (
        "soup-1k-far",
        Input::Soup(1024, "B3/S23"),
        1 << 30,
        "HashLife",
    ),
    (
        "torus-1k",
        Input::Soup(1024, "B3/S23:T1024,1024"),
        2000,
        "QuickLife",
    ),
    (
        "daynight-2k",
        Input::Soup(2048, "B3678/S34678"),
        2000,
        "QuickLife",
    ),
    (
        "isotropic-512",
        Input::Soup(512, "B2-a3/S12-k"),
        1000,
        "QuickLife",
    ),
    (
        "starwars-512",
        Input::Soup(512, "345/2/4:T512,512"),
        200,
        "Generations",
    ),
    (
        "lidka",
        Input::Golly("Life/Methuselahs/lidka-predecessor.rle"),
        30_000,
        "QuickLife",
    ),
    (
        "turing-machine",
        Input::Golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
        1 << 20,
        "HashLife",
    ),
    (
        "metapixel-galaxy",
        Input::Golly("HashLife/metapixel-galaxy.mc.gz"),
        1 << 20,
        "HashLife",
    ),
    (
        "metacatacryst",
        Input::Golly("HashLife/metacatacryst.mc"),
        1 << 32,
        "HashLife",
    ),
    (
        "unlimited-novelty",
        Input::Golly("HashLife/unlimited-novelty.mc"),
        1 << 18,
        "HashLife",
    ),
    (
        "wireworld-primes",
        Input::Golly("WireWorld/primes.mc"),
        1 << 22,
        "RuleLoader",
    ),
    (
        "evoloop",
        Input::Golly("Loops/Evoloop.rle"),
        8192,
        "RuleLoader",
    ),
    (
        "codon4",
        Input::Golly("Self-Rep/JvN/codon4-auto-retract.rle"),
        1 << 26,
        "JvN",
    ),
    (
        "bosco-2k",
        Input::Soup(2048, "R5,C0,M1,S34..58,B34..45,NM:T2048,2048"),
        400,
        "Larger than Life",
    ),
    (
        "history-512",
        Input::Soup(512, "LifeHistory"),
        16_384,
        "RuleLoader",
    ),
];

const LIFELIB: &str = "
import sys, time, lifelib
tree = lifelib.load_rules('b3s23').lifetree(memory=4000, n_layers=1)
began = time.perf_counter()
population = tree.load(sys.argv[1])[int(sys.argv[2])].population
print(time.perf_counter() - began, population)";

fn file_for(input: &Input, folder: &Path) -> PathBuf {
    match *input {
        Input::Golly(name) => PathBuf::from(
            std::env::var("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".to_owned()),
        )
        .join(name),
        Input::Soup(side, rule) => {
            let cells = Pattern::random(
                &Rect::sized(Point::new(-side / 2, -side / 2), side, side).unwrap(),
                0.5,
                1,
            )
            .unwrap();
            let path = folder.join("soup.rle");
            std::fs::write(
                &path,
                Seed::new(Snapshot::new(cells, rule.parse().unwrap()))
                    .write()
                    .unwrap()
                    .bytes,
            )
            .unwrap();
            path
        }
    }
}

/// Seconds and standard output, if it ran and succeeded.
fn timed(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let ended = command
        .output()
        .ok()
        .filter(|ended| ended.status.success())?;
    Some((
        began.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&ended.stdout).into_owned(),
    ))
}

/// Each runner gives seconds and the final population.
fn petri(file: &Path, generations: &str) -> Option<(f64, String)> {
    let (seconds, json) = timed(
        Command::new(env!("CARGO_BIN_EXE_petri"))
            .args(["run", "--json", "--keep-marks", "-g", generations])
            .arg(file),
    )?;
    Some((
        seconds,
        serde_json::from_str::<serde_json::Value>(&json).ok()?["population"]
            .as_str()?
            .to_owned(),
    ))
}

fn bgolly(file: &Path, generations: &str, algorithm: &str) -> Option<(f64, String)> {
    let (seconds, log) = timed(
        Command::new("bgolly")
            .args([
                "-a",
                algorithm,
                "-s",
                GOLLY_RULES,
                "-M",
                "4000",
                "-m",
                generations,
                "-i",
                generations,
            ])
            .arg(file),
    )?;
    Some((
        seconds,
        log.lines()
            .rev()
            .find_map(|line| line.split_once(": "))?
            .1
            .replace(',', ""),
    ))
}

fn lifelib(file: &Path, generations: &str) -> Option<(f64, String)> {
    let python = std::env::var("PYTHON").unwrap_or("python3".to_owned());
    let (_, log) = timed(
        Command::new(python)
            .args(["-c", LIFELIB])
            .arg(file)
            .arg(generations),
    )?;
    let (seconds, population) = log.lines().last()?.split_once(' ')?;
    Some((seconds.parse().ok()?, population.to_owned()))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

fn main() -> ExitCode {
    let wanted = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    let folder = tempfile::tempdir().unwrap();
    println!(
        "| workload | generations | Petri | times bgolly | times lifelib |\n|---|---|---|---|---|"
    );
    for (name, input, generations, algorithm) in
        WORKLOADS.iter().filter(|(name, ..)| name.contains(&wanted))
    {
        let (file, generations) = (file_for(input, folder.path()), generations.to_string());
        if !file.exists() {
            println!(
                "| {name} | {generations} | not run: {} is missing | | |",
                file.display()
            );
            continue;
        }
        let is_life = matches!(input, Input::Golly(_) | Input::Soup(_, "B3/S23"))
            && algorithm.ends_with("Life");
        let (mut times, mut ratios) = (Vec::new(), [Vec::new(), Vec::new()]);
        for _ in 0..RUNS {
            let (seconds, population) = petri(&file, &generations).expect("petri runs");
            let peers = [
                Some(bgolly(&file, &generations, algorithm).expect("bgolly is installed")),
                is_life.then(|| lifelib(&file, &generations)).flatten(),
            ];
            for (ratios, (theirs, their_population)) in ratios
                .iter_mut()
                .zip(peers)
                .filter_map(|(ratios, peer)| Some((ratios, peer?)))
            {
                if their_population != population {
                    eprintln!("{name}: Petri counts {population}, and a peer {their_population}");
                    return ExitCode::FAILURE;
                }
                ratios.push(theirs / seconds);
            }
            times.push(seconds);
        }
        let [bgolly, lifelib] = ratios
            .map(|ratios| median(ratios).map_or("-".to_owned(), |ratio| format!("{ratio:.1}")));
        println!(
            "| {name} | {generations} | {:.3} s | {bgolly} | {lifelib} |",
            median(times).unwrap_or_default()
        );
    }
    ExitCode::SUCCESS
}
