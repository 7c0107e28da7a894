//! Times the parts that speed rests on: `cargo bench --bench parts`.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use petri::internal::{Camera, Lookahead, Raster};
use petri::{
    Analyst, Control, EngineKind, Format, Options, Pattern, Point, Rect, Seed, Snapshot, Theme,
    Universe,
};

fn soup(side: u64, rule: &str) -> Snapshot {
    let square = Rect::sized(
        Point::new(-(side as i64) / 2, -(side as i64) / 2),
        side,
        side,
    )
    .unwrap();
    Snapshot::new(
        Pattern::random(&square, 0.5, 1).unwrap(),
        rule.parse().unwrap(),
    )
}

fn on_tiles(start: &Snapshot, threads: usize) -> Universe {
    let options = Options::default()
        .engine(Some(EngineKind::Tiles))
        .threads(NonZeroUsize::new(threads).unwrap());
    let mut universe = Universe::with_options(start.clone(), options);
    universe.advance(&6.into(), &Control::new()).unwrap();
    universe
}

/// Prints and returns the least time of several rounds of `measured`. Each round works on something
/// fresh from `prepare`, which is not timed, so that a soup stays busy.
fn time<T, R>(
    name: &str,
    mut prepare: impl FnMut() -> T,
    mut measured: impl FnMut(&mut T) -> R,
) -> Duration {
    const ROUNDS: usize = 7;
    let round = |_| {
        let mut subject = prepare();
        let began = Instant::now();
        black_box(measured(&mut subject));
        began.elapsed()
    };
    let least = (0..ROUNDS).map(round).min().unwrap();
    print!("\n{name:44} {least:>10.2?}");
    least
}

/// Adds a rate to the line that [`time`] has printed.
fn print_rate(amount: f64, unit: &str, time: Duration) {
    print!(" {:10.0} {unit} a second", amount / time.as_secs_f64());
}

/// Measures cell updates a second on a busy, full torus.
fn kernel() {
    const SIDE: u64 = 4096;
    const GENERATIONS: u64 = 120;
    for (rule, threads) in [
        ("Life", 1),
        ("Life", 2),
        ("Day & Night", 1),
        ("Just Friends", 1),
        ("Star Wars", 1),
    ] {
        let start = soup(SIDE, &format!("{rule}:T{SIDE}"));
        let least = time(
            &format!("kernel: {rule}, {threads} threads"),
            || on_tiles(&start, threads),
            |universe| {
                universe
                    .advance(&GENERATIONS.into(), &Control::new())
                    .unwrap()
            },
        );
        print_rate(
            (SIDE * SIDE * GENERATIONS) as f64 / 1e9,
            "billion cells",
            least,
        );
    }
}

fn readers() {
    for &format in Format::ALL
        .iter()
        .filter(|&&format| format != Format::Board)
    {
        let mut seed = Seed::new(soup(1024, "Life"));
        seed.style = seed.style.converted(format);
        let bytes = seed.write().unwrap().bytes;
        let name = format!("read: {}", format.name());
        let least = time(&name, || &bytes, |bytes| Seed::read(bytes).unwrap());
        print_rate(bytes.len() as f64 / f64::from(1 << 20), "MiB", least);
    }
}

fn snapshots() {
    let start = soup(4096, "Life");
    time(
        "snapshot of a 4096x4096 soup",
        || on_tiles(&start, 2),
        |universe| universe.snapshot(),
    );
}

/// Times everything from the pattern to the pixels that are uploaded.
fn raster() {
    let start = soup(4096, "Life");
    for zoom in [4.0, 1.0, 0.0, -0.5, -1.0, -2.0, -3.0, -6.0, -100.0] {
        let mut camera = Camera::default();
        camera.zoom_by(zoom - camera.zoom(), [0.0; 2]);
        let (mut raster, mut pixels) = (Raster::default(), Vec::new());
        time(
            &format!("1920x1080 frame: 2^{zoom} pixels a cell"),
            || camera.visible([1920.0, 1080.0]),
            |visible| {
                raster.draw(&start, visible, zoom);
                pixels.resize(raster.size().iter().product(), [0; 4]);
                raster.write_pixels(
                    Theme::Dark,
                    |colour| colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]),
                    black_box(&mut pixels),
                );
                raster.shows_any(visible)
            },
        );
    }
}

fn building() {
    let read = |text: &str| Seed::read(text.as_bytes()).unwrap().seed.snapshot;
    let control = Control::new();
    let gun = read(include_str!("../patterns/guns/gosper-glider-gun.rle"));
    let eater = read("2o$bo$bobo$2b2o!")
        .pattern()
        .translated(&Point::new(48, 34));
    let placed = gun.pattern().union(&eater);
    time(
        "first look ahead, beside a gun",
        || Lookahead::new(Options::default()),
        |lookahead| lookahead.look_ahead(&gun, &eater, &placed, Lookahead::HORIZONS[0], &control),
    );
    let (gliders, cell) = (read("bo49bo$2bo47bo$3o47b3o!"), Point::new(1, 0));
    let least = time("variants of two gliders", Analyst::default, |analyst| {
        analyst.vary(&gliders, &cell, -12..=12, -20..=20, &control)
    });
    print_rate(25.0 * 41.0, "variants", least);
}

fn main() {
    kernel();
    readers();
    snapshots();
    raster();
    building();
    println!();
}
