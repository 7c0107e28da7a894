//! Measures what each engine and fast path gains, by forbidding it on a pattern that it is meant
//! for: `cargo bench --bench fast_paths [NAME]`.

mod inputs;

use std::num::NonZeroUsize;
use std::time::Instant;

use petri::internal::{EngineName, FastPath};
use petri::{Control, Options, Seed, Snapshot, Universe};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Each row is the name to forbid, a soup or a file, and the generations to run.
const ROWS: [(&str, &str, u64); 16] = [
    ("tiles", "1024 B3/S23", 10_000),
    ("dense", "1024 B3/S23:T1024,1024", 2000),
    ("dense", "2048 B3678/S34678", 2000),
    ("streams", "gemini.mc.gz", 65_536),
    ("streams", "demonoid.mc.gz", 1 << 20),
    ("hashlife", "WireWorld/primes.mc", 262_144),
    (
        "lifted-ships",
        "Life/Methuselahs/lidka-predecessor.rle",
        30_000,
    ),
    ("halves", "gemini.mc.gz", 65_536),
    (
        "ranged-bits",
        "2048 R5,C0,M1,S34..58,B34..45,NM:T2048,2048",
        400,
    ),
    ("life-circuit", "1024 B3/S23", 10_000),
    ("block-table", "512 B2-a3/S12-k", 1000),
    (
        "sparse-rows",
        "Non-Totalistic/JustFriends/spaceships.rle",
        1000,
    ),
    ("bit-planes", "512 345/2/4:T512,512", 200),
    ("bit-planes", "512 LifeHistory", 4096),
    ("avx512", "4096 B3/S23", 1000),
    ("vectors", "4096 B3/S23", 1000),
];
const ROUNDS: usize = 3;
/// The system counts processor time in hundredths of a second, so a run is repeated for this long.
const LEAST_SECONDS: f64 = 0.5;

fn processor_seconds() -> f64 {
    let (mut system, own) = (System::new().unwrap(), sysinfo::get_current_pid().unwrap());
    let details = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, details);
    system.process(own).unwrap().accumulated_cpu_time() as f64 / 1000.0
}

/// Returns the seconds that one run takes on the clock, and the snapshot that it reaches.
fn time(
    start: &Snapshot,
    generations: u64,
    options: &Options,
    clock: &dyn Fn() -> f64,
) -> (f64, Snapshot) {
    let (began, mut runs) = (clock(), 0.0);
    loop {
        let mut universe = Universe::with_options(start.clone(), options.clone());
        universe
            .advance(&generations.into(), &Control::new())
            .unwrap();
        let end = universe.snapshot();
        runs += 1.0;
        let seconds = clock() - began;
        if seconds >= LEAST_SECONDS {
            return (seconds / runs, end);
        }
    }
}

/// Returns the least seconds with and without the named path, from runs that are taken in turn.
fn compare(name: &str, start: &Snapshot, generations: u64) -> [f64; 2] {
    // Halves exist only to use a second thread, so they are timed on two, by the wall clock.
    let began = Instant::now();
    let (threads, clock): (usize, &dyn Fn() -> f64) = match name {
        "halves" => (2, &|| began.elapsed().as_secs_f64()),
        _ => (1, &processor_seconds),
    };
    let with = Options::default().threads(NonZeroUsize::new(threads).unwrap());
    let without = with
        .clone()
        .overrides(format!("no-{name}").parse().unwrap());
    let mut least = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        let [with, without] =
            [&with, &without].map(|options| time(start, generations, options, clock));
        assert!(with.1 == without.1, "forbidding {name} changes the cells");
        least = [least[0].min(with.0), least[1].min(without.0)];
    }
    least
}

fn load(input: &str) -> Option<Snapshot> {
    inputs::soup(input).or_else(|| {
        let bytes = std::fs::read(inputs::find_file(input)?).unwrap();
        Some(Seed::read(&bytes).unwrap().seed.snapshot)
    })
}

fn main() {
    // No other engine runs Larger than Life, so there is nothing to compare the ranged one with.
    let engines = EngineName::ALL
        .into_iter()
        .filter(|(engine, _)| *engine != EngineName::Ranged);
    for name in engines
        .map(|(_, name)| name)
        .chain(FastPath::ALL.map(|(_, name)| name))
    {
        assert!(ROWS.iter().any(|row| row.0 == name), "{name} has no row");
    }
    let wanted = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'));
    let wanted = wanted.unwrap_or_default();
    println!("| forbidden | pattern | generations | with it | without it | gain |");
    println!("|---|---|---|---|---|---|");
    for (name, input, generations) in ROWS.into_iter().filter(|row| row.0.contains(&wanted)) {
        let figures = match load(input).map(|start| compare(name, &start, generations)) {
            Some([with, without]) => {
                format!("{with:.4} s | {without:.4} s | {:.2}", without / with)
            }
            None => "not run: the file is missing".to_owned(),
        };
        println!("| `{name}` | {input} | {generations} | {figures} |");
    }
}
