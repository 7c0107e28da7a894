//! Times whole processes of Petri, bgolly and lifelib on `workloads.txt`: `cargo bench --bench
//! peers [NAME]`.
//!
//! It needs bgolly. Files are looked for in Debian's folder of Golly's patterns, and then in
//! MORE_PATTERNS. lifelib (`pip install python-lifelib`) joins in if PYTHON, or python3, can import
//! it; it is timed from loading to counting, since it compiles itself at start-up.

mod inputs;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use petri::Seed;

const RUNS: usize = 3;
const GOLLY_RULES: &str = "/usr/share/golly/Rules/";

/// Loading a rule writes the headers that the tile engine needs too.
const LIFELIB_FOLDER: &str = "
import lifelib
lifelib.load_rules('b3s23')
print(lifelib.__path__[0])";

const LIFELIB_HASHLIFE: &str = "
import gzip, sys, tempfile, time, lifelib
tree = lifelib.load_rules('b3s23').lifetree(memory=4000, n_layers=1)
with tempfile.NamedTemporaryFile() as plain:
    plain.write((gzip.open if sys.argv[1].endswith('.gz') else open)(sys.argv[1], 'rb').read())
    plain.flush()
    began = time.perf_counter()
    population = tree.load(plain.name)[int(sys.argv[2])].population
    print(time.perf_counter() - began, population)";

struct Workload {
    name: &'static str,
    input: &'static str,
    generations: &'static str,
    algorithm: &'static str,
    lifelib_engine: &'static str,
}

struct Timing {
    seconds: f64,
    population: String,
}

fn workloads() -> impl Iterator<Item = Workload> {
    include_str!("workloads.txt").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('|').map(str::trim).collect();
        Workload {
            name: fields[0],
            input: fields[1],
            generations: fields[2],
            algorithm: fields[3],
            lifelib_engine: fields[4],
        }
    })
}

fn file_for(input: &str, scratch: &Path) -> Option<PathBuf> {
    let Some(soup) = inputs::soup(input).map(Seed::new) else {
        return inputs::find_file(input);
    };
    let path = scratch.join("soup.rle");
    std::fs::write(&path, soup.write().unwrap().bytes).unwrap();
    Some(path)
}

/// Runs a command, and returns its seconds and its last line of output if it succeeded.
fn timed(command: &mut Command) -> Option<(f64, String)> {
    let began = Instant::now();
    let ended = command.output().ok()?;
    let seconds = began.elapsed().as_secs_f64();
    let output = String::from_utf8_lossy(&ended.stdout);
    let line = output.lines().last().unwrap_or_default().to_owned();
    ended.status.success().then_some((seconds, line))
}

fn petri(workload: &Workload, file: &Path, flags: &[&str]) -> Timing {
    let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
    command.args(["run", "--json", "--keep-marks", "-g", workload.generations]);
    let (seconds, json) = timed(command.args(flags).arg(file)).expect("petri runs");
    let summary: serde_json::Value = serde_json::from_str(&json).unwrap();
    Timing {
        seconds,
        population: summary["population"].as_str().unwrap().to_owned(),
    }
}

fn bgolly(workload: &Workload, file: &Path) -> Timing {
    let mut command = Command::new("bgolly");
    command.args(["-a", workload.algorithm, "-s", GOLLY_RULES, "-M", "4000"]);
    command.args(["-m", workload.generations, "-i", workload.generations]);
    let (seconds, line) = timed(command.arg(file)).expect("bgolly is installed");
    let (_, population) = line.split_once(": ").expect("bgolly prints a count");
    Timing {
        seconds,
        population: population.replace(',', ""),
    }
}

fn python(script: &str) -> Command {
    let mut command = Command::new(std::env::var("PYTHON").unwrap_or("python3".to_owned()));
    command.args(["-c", script]);
    command
}

/// Compiles the program that runs lifelib's tile engine, if lifelib is there.
fn compile_lifelib_tiles(scratch: &Path) -> Option<PathBuf> {
    let (_, headers) = timed(&mut python(LIFELIB_FOLDER))?;
    let program = scratch.join("lifelib_tiles");
    let mut command = Command::new("g++");
    command.args(["-O3", "-march=native", "-I", &headers, "-o"]);
    timed(command.arg(&program).arg("benches/lifelib_tiles.cpp")).expect("it compiles");
    Some(program)
}

fn lifelib(workload: &Workload, file: &Path, tiles: &Path) -> Option<Timing> {
    let mut command = match workload.lifelib_engine {
        "tiles" => Command::new(tiles),
        "hashlife" => python(LIFELIB_HASHLIFE),
        _ => return None,
    };
    let (_, line) = timed(command.arg(file).arg(workload.generations)).expect("lifelib runs");
    let (seconds, population) = line.split_once(' ').expect("lifelib prints a count");
    Some(Timing {
        seconds: seconds.parse().unwrap(),
        population: population.to_owned(),
    })
}

/// Makes a row of the table, from the median of each program's runs, which are taken in turn.
fn race(workload: &Workload, file: &Path, lifelib_tiles: Option<&Path>) -> String {
    let mut runs: [Vec<f64>; 4] = Default::default();
    for _ in 0..RUNS {
        let timings = [
            Some(petri(workload, file, &[])),
            Some(petri(workload, file, &["--threads", "1"])),
            Some(bgolly(workload, file)),
            lifelib_tiles.and_then(|tiles| lifelib(workload, file, tiles)),
        ];
        let counts: Vec<&String> = timings.iter().flatten().map(|it| &it.population).collect();
        let agree = counts.iter().all(|count| *count == counts[0]);
        assert!(agree, "{}: populations {counts:?}", workload.name);
        for (seconds, timing) in runs.iter_mut().zip(timings) {
            seconds.extend(timing.map(|timing| timing.seconds));
        }
    }
    let [petri, one_thread, bgolly, lifelib] = runs.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        seconds.get(RUNS / 2).copied().unwrap_or(f64::INFINITY)
    });
    let (peer, best) = if lifelib < bgolly {
        (format!("lifelib's {}", workload.lifelib_engine), lifelib)
    } else {
        ("bgolly".to_owned(), bgolly)
    };
    format!(
        "{petri:.3} s | {:.1} | {peer} | {:.1} | {:.1}",
        bgolly / petri,
        best / petri,
        best / one_thread
    )
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let wanted = arguments.find(|argument| !argument.starts_with('-'));
    let wanted = wanted.unwrap_or_default();
    let scratch = tempfile::tempdir().unwrap();
    let lifelib_tiles = compile_lifelib_tiles(scratch.path());
    if lifelib_tiles.is_none() {
        println!("lifelib cannot be imported, so bgolly is the only peer.\n");
    }
    println!(
        "| workload | generations | Petri | times bgolly | best peer | times that | on one thread |"
    );
    println!("|---|---|---|---|---|---|---|");
    for workload in workloads().filter(|workload| workload.name.contains(&wanted)) {
        let row = match file_for(workload.input, scratch.path()) {
            Some(file) => race(&workload, &file, lifelib_tiles.as_deref()),
            None => format!("not run: {} is missing", workload.input),
        };
        println!("| {} | {} | {row} |", workload.name, workload.generations);
    }
}
