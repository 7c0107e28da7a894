//! Times the parts that speed rests on: `cargo bench --bench parts`.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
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

/// Times only `measured`, on a fresh universe each time, so that the soup stays busy.
fn timed(
    rounds: u64,
    mut prepare: impl FnMut() -> Universe,
    measured: impl Fn(&mut Universe),
) -> Duration {
    let round = |_| {
        let mut universe = prepare();
        let began = Instant::now();
        measured(&mut universe);
        began.elapsed()
    };
    (0..rounds).map(round).sum()
}

/// Measures cell updates a second on a busy, full torus.
fn kernel(criterion: &mut Criterion) {
    const SIDE: u64 = 4096;
    const GENERATIONS: u64 = 120;
    let mut group = criterion.benchmark_group("kernel");
    group.throughput(Throughput::Elements(SIDE * SIDE * GENERATIONS));
    for (rule, threads) in [
        ("Life", 1),
        ("Life", 2),
        ("Day & Night", 1),
        ("Just Friends", 1),
        ("Star Wars", 1),
    ] {
        let start = soup(SIDE, &format!("{rule}:T{SIDE}"));
        let advance = |universe: &mut Universe| {
            universe
                .advance(&GENERATIONS.into(), &Control::new())
                .unwrap()
        };
        group.bench_function(format!("{rule}, {threads} threads"), |bencher| {
            bencher.iter_custom(|rounds| timed(rounds, || on_tiles(&start, threads), advance))
        });
    }
}

fn readers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    for format in Format::ALL
        .iter()
        .copied()
        .filter(|&format| format != Format::Board)
    {
        let mut seed = Seed::new(soup(1024, "Life"));
        seed.style = seed.style.converted(format);
        let bytes = seed.write().unwrap().bytes;
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        group.bench_function(format.name(), |bencher| {
            bencher.iter(|| Seed::read(&bytes).unwrap())
        });
    }
}

fn snapshots(criterion: &mut Criterion) {
    let start = soup(4096, "Life");
    criterion.bench_function("snapshot of a 4096x4096 soup", |bencher| {
        bencher.iter_custom(|rounds| {
            timed(
                rounds,
                || on_tiles(&start, 2),
                |universe| drop(universe.snapshot()),
            )
        });
    });
}

/// Times everything from the pattern to the pixels that are uploaded.
fn raster(criterion: &mut Criterion) {
    let start = soup(4096, "Life");
    let mut group = criterion.benchmark_group("1920x1080 frame");
    for zoom in [4.0, 1.0, 0.0, -0.5, -1.0, -2.0, -3.0, -6.0, -100.0] {
        let mut camera = Camera::default();
        camera.zoom_by(zoom - camera.zoom(), [0.0; 2]);
        let (mut raster, mut pixels) = (Raster::default(), Vec::new());
        group.bench_function(format!("2^{zoom} pixels a cell"), |bencher| {
            bencher.iter(|| {
                let visible = camera.visible([1920.0, 1080.0]);
                raster.draw(&start, &visible, zoom);
                pixels.resize(raster.size().iter().product(), [0; 4]);
                raster.write_pixels(
                    Theme::Dark,
                    |colour| colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]),
                    &mut pixels,
                );
                raster.shows_any(&visible)
            });
        });
    }
}

fn building(criterion: &mut Criterion) {
    let read = |text: &str| Seed::read(text.as_bytes()).unwrap().seed.snapshot;
    let (mut group, control) = (criterion.benchmark_group("building"), Control::new());
    let gun = read(include_str!("../patterns/guns/gosper-glider-gun.rle"));
    let eater = read("2o$bo$bobo$2b2o!")
        .pattern()
        .translated(&Point::new(48, 34));
    let (mut lookahead, placed) = (
        Lookahead::new(Options::default()),
        gun.pattern().union(&eater),
    );
    group.bench_function("first look ahead, beside a gun", |bencher| {
        bencher
            .iter(|| lookahead.look_ahead(&gun, &eater, &placed, Lookahead::HORIZONS[0], &control));
    });
    let (gliders, cell) = (read("bo49bo$2bo47bo$3o47b3o!"), Point::new(1, 0));
    group.throughput(Throughput::Elements(25 * 41));
    group.bench_function("variants of two gliders", |bencher| {
        bencher.iter(|| Analyst::default().vary(&gliders, &cell, -12..=12, -20..=20, &control));
    });
}

criterion_group! {
    name = parts;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = kernel, readers, snapshots, raster, building
}
criterion_main!(parts);
