//! The library as version 0.1.0 released it: every documented item, used as a caller would.
//!
//! This file is never edited. If it stops compiling or passing, programs written against that
//! version have broken too, and the library is what must change. It shares no helper with the other
//! tests, and asserts nothing of the wording of messages or of what is refused for now.
//!
//! Every enum was released as `non_exhaustive`, so no caller has a `match` without a `_` arm. Callers
//! may cast those that hold no data, so their numbers are held here. `Point` is the only struct that
//! can be written as a literal.

// Later lints and deprecations must not force an edit.
#![allow(deprecated, clippy::all)]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use petri::{
    About, Alternative, Analyst, BigInt, Board, Cause, Census, Control, Counts, Edges, EngineKind,
    Format, Hints, Identity, Loss, Neighbourhood, Object, Options, PairOrder, Pattern, Picture,
    PictureError, Point, Preset, ReadError, Reading, Rect, Rgb, Rule, RuleError, RunError, Seed,
    Snapshot, State, Style, Symmetry, Tally, Theme, Universe, WriteError, Written, last_generation,
};

const GOSPER_GUN: &[u8] = b"x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$\
    2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

fn big(number: i64) -> BigInt {
    BigInt::from(number)
}

fn rect(left: i64, top: i64, width: i64, height: i64) -> Rect {
    Rect::sized(Point::new(left, top), width, height).unwrap()
}

fn live(cells: &[(i64, i64)]) -> Pattern {
    Pattern::from_cells(cells.iter().map(|&(x, y)| (x, y, 1)))
}

fn glider() -> Snapshot {
    let cells = live(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    Snapshot::new(cells, Rule::life())
}

fn counts(neighbours: &[usize]) -> Counts {
    let counts: [bool; 9] = std::array::from_fn(|count| neighbours.contains(&count));
    counts
}

/// Compiles only if each of the types has all of the traits.
macro_rules! assert_traits {
    ([$($bounds:tt)+] for $($type:ty),+ $(,)?) => {{
        fn has_traits<T: $($bounds)+>() {}
        $(has_traits::<$type>();)+
    }};
}

const _TYPES_KEEP_THEIR_TRAITS: fn() = || {
    assert_traits!([Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + 'static] for
        About, Alternative, Analyst, BigInt, Board, Cause, Census, Control, Edges, EngineKind,
        Format, Hints, Identity, Loss, Neighbourhood, Object, Options, PairOrder, Pattern, Picture,
        PictureError, Point, Preset, ReadError, Reading, Rect, Rule, RuleError, RunError, Seed,
        Snapshot, Style, Symmetry, Tally, Theme, WriteError, Written,
    );
    assert_traits!([Send + Unpin + 'static] for Universe);
    assert_traits!([Clone] for Analyst, Control, Picture, Written);
    assert_traits!([Clone + PartialEq] for
        Alternative, Census, Hints, Identity, Object, Options, ReadError, Reading, Seed, Style, Tally,
    );
    assert_traits!([Eq] for Preset);
    assert_traits!([Clone + Eq] for About, Cause, Pattern, RuleError, Snapshot);
    assert_traits!([Clone + Eq + Hash] for Point, Rect, Rule);
    assert_traits!([Copy + Eq] for EngineKind, Format, Loss, PairOrder, RunError, Theme, WriteError);
    assert_traits!([Copy + Eq + Hash] for Board, Edges, Neighbourhood, Symmetry);
    assert_traits!([Default] for
        About, Analyst, Control, Format, Hints, Options, Pattern, Point, Rule, Seed, Snapshot, Style,
        Theme,
    );
    assert_traits!([Display] for Board, Format, Loss, Rule);
    assert_traits!([Error] for Cause, PictureError, ReadError, RuleError, RunError, WriteError);
    assert_traits!([FromStr<Err = RuleError>] for Rule);
    assert_traits!([From<Cause>] for ReadError);
    assert_traits!([From<RunError>] for PictureError);
};

#[test]
fn enums_without_data_keep_their_numbers() {
    macro_rules! assert_numbered_from_zero {
        ($type:ident: $($variant:ident),+) => {
            let numbers = [$($type::$variant as usize),+];
            assert_eq!(numbers, std::array::from_fn(|at| at), stringify!($type));
        };
    }
    assert_numbered_from_zero!(Edges: Dead, Torus, KleinBottle, CrossSurface, Sphere);
    assert_numbered_from_zero!(EngineKind: Tiles, HashLife);
    assert_numbered_from_zero!(Format: Rle, Cells, Macrocell, Life105, Life106, Grid, Pairs, Csv, Board);
    assert_numbered_from_zero!(Loss: Rule, Board, States, Position, Generation, About);
    assert_numbered_from_zero!(Neighbourhood: Moore, Hexagonal, VonNeumann);
    assert_numbered_from_zero!(PairOrder: RowColumn, XY);
    assert_numbered_from_zero!(RunError: Cancelled, OutOfMemory, TooLargeForTiles, OutOfRange);
    assert_numbered_from_zero!(Theme: Dark, Light);
    assert_numbered_from_zero!(WriteError: TooLarge, TooLargeForAny);
}

#[test]
fn every_error_can_be_made_and_has_a_message() {
    let errors: Vec<Box<dyn Error + Send + Sync>> = vec![
        Box::new(Cause::Cancelled),
        Box::new(Cause::Empty),
        Box::new(Cause::NoPattern),
        Box::new(Cause::OtherKind("a picture")),
        Box::new(Cause::DamagedGzip),
        Box::new(Cause::TooLarge("1 MiB")),
        Box::new(Cause::Unexpected('?')),
        Box::new(Cause::Expected("a number")),
        Box::new(Cause::Rule(String::from("B9"), RuleError::Shape)),
        Box::new(Cause::State {
            state: 3u32,
            states: 2u16,
        }),
        Box::new(Cause::Truncated),
        Box::new(Cause::UndefinedNode(7u64)),
        Box::new(Cause::WrongLevel(7u64)),
        Box::new(Cause::Count {
            what: "cells",
            declared: 3u64,
            found: 2u64,
        }),
        Box::new(Cause::OffBoard {
            rows: 2u64,
            columns: 3u64,
        }),
        Box::new(Cause::AmbiguousSymbols(
            String::from("a"),
            String::from("b"),
        )),
        Box::new(Cause::NoSuchSymbol(String::from("c"))),
        Box::new(Cause::NothingToWrap),
        Box::new(RuleError::Empty),
        Box::new(RuleError::TooLong),
        Box::new(RuleError::UnknownName),
        Box::new(RuleError::LargerThanLife),
        Box::new(RuleError::Count(9usize, 8usize)),
        Box::new(RuleError::Letter(1usize, 'a')),
        Box::new(RuleError::LettersNeedMoore),
        Box::new(RuleError::Unexpected('?')),
        Box::new(RuleError::Shape),
        Box::new(RuleError::States),
        Box::new(RuleError::B0WithStates),
        Box::new(RuleError::Map),
        Box::new(RuleError::Board("too wide")),
        Box::new(RunError::Cancelled),
        Box::new(RunError::OutOfMemory),
        Box::new(RunError::TooLargeForTiles),
        Box::new(RunError::OutOfRange),
        Box::new(WriteError::TooLarge),
        Box::new(WriteError::TooLargeForAny),
        Box::new(PictureError::Run(RunError::Cancelled)),
        Box::new(PictureError::from(RunError::Cancelled)),
        Box::new(PictureError::Encoding(String::from("too wide"))),
        Box::new(ReadError::from(Cause::Empty)),
    ];
    for error in errors {
        assert!(!error.to_string().is_empty(), "{error:?}");
    }
}

#[test]
fn points() {
    let point = Point {
        x: big(3),
        y: big(-4),
    };
    let Point { x, y } = point.clone();
    assert_eq!(Point::new(x, y), Point::new(3u8, -4i64));
    assert_eq!(&point + &Point::new(1, 1), Point::new(4, -3));
    assert_eq!(&point - &point, Point::default());
    assert_eq!(-&point, Point::new(-3, 4));
    let last: num_bigint::BigInt = last_generation();
    assert_eq!(last, big(1) << 1000u32);
}

#[test]
fn rectangles() {
    let area: Rect = Rect::spanning(&Point::new(4, 2), &Point::new(1, 4));
    assert_eq!(
        Rect::sized(Point::new(1, 2), 4u8, big(3)),
        Some(area.clone())
    );
    assert_eq!(Rect::sized(Point::default(), 0, 3), None);
    assert_eq!(area.top_left(), &Point::new(1, 2));
    assert_eq!(area.bottom_right(), &Point::new(4, 4));
    assert_eq!((area.width(), area.height()), (big(4), big(3)));
    assert_eq!(area.centre(), Point::new(3, 3));
    assert!(area.contains(&Point::new(4, 4)) && !area.contains(&Point::new(5, 4)));
    assert_eq!(area.union(&rect(0, 0, 2, 3)), rect(0, 0, 5, 5));
    assert_eq!(area.intersection(&rect(0, 0, 2, 3)), Some(rect(1, 2, 1, 1)));
    assert_eq!(area.intersection(&rect(9, 9, 1, 1)), None);
    assert_eq!(area.translated(&Point::new(-1, 1)), rect(0, 3, 4, 3));
    assert_eq!(area.grown(2u64), rect(-1, 0, 8, 7));
    assert_eq!(area.transformed(Symmetry::FLIP_X), rect(-4, 2, 4, 3));
}

#[test]
fn symmetries() {
    let all: [Symmetry; 8] = Symmetry::ALL;
    for (symmetry, x, y) in [
        (Symmetry::IDENTITY, 1, 2),
        (Symmetry::FLIP_X, -1, 2),
        (Symmetry::FLIP_Y, 1, -2),
        (Symmetry::HALF_TURN, -1, -2),
        (Symmetry::CLOCKWISE, -2, 1),
        (Symmetry::ANTICLOCKWISE, 2, -1),
    ] {
        assert_eq!(
            Symmetry::apply(symmetry, &Point::new(1, 2)),
            Point::new(x, y)
        );
        assert!(all.contains(&symmetry));
    }
    // The constants also serve as patterns.
    assert!(matches!(all[0], Symmetry::IDENTITY));
}

#[test]
fn patterns() {
    assert!(Pattern::new().is_empty() && Pattern::default().bounds().is_none());
    let corner = Pattern::from_cells([(0i64, 0i64, 1u8), (1, 0, 1), (0, 1, 2), (5, 5, 0)]);
    let state: State = corner.state(&Point::new(0, 1));
    assert_eq!(state, 2u8);
    assert_eq!(corner.population(), big(3));
    assert_eq!(corner.bounds(), Some(rect(0, 0, 2, 2)));
    assert_eq!(corner.row_population(&big(0)), big(2));
    assert_eq!(corner.column_population(&big(1)), big(1));
    let cells: Option<Vec<(i64, i64, State)>> = corner.cells(&Point::new(1, 0));
    assert_eq!(cells, Some(vec![(-1, 0, 1), (0, 0, 1), (-1, 1, 2)]));
    assert!(corner.is_same(&corner.clone()) && !corner.is_same(&Pattern::new()));

    let (left, right) = (live(&[(0, 0), (1, 0)]), live(&[(1, 0), (2, 0)]));
    assert_eq!(left.union(&right), Pattern::filled(&rect(0, 0, 3, 1), 1u8));
    assert_eq!(left.toggled(&right), live(&[(0, 0), (2, 0)]));
    assert_eq!(left.without(&right), live(&[(0, 0)]));
    assert_eq!(left.within(&right), live(&[(1, 0)]));
    assert_eq!(left.cropped(&rect(1, 0, 9, 9)), live(&[(1, 0)]));
    assert_eq!(left.translated(&Point::new(1, 0)), right);
    assert_eq!(
        left.transformed(Symmetry::CLOCKWISE),
        live(&[(0, 0), (0, 1)])
    );
}

#[test]
fn a_seed_gives_the_same_soup_for_good() {
    // At a density of a half, a row is the low bits of SplitMix64's next number: ...af, then ...f4.
    let soup: Option<Pattern> = Pattern::random(&rect(0, 0, 4, 2), 0.5f64, 0u64);
    assert_eq!(soup, Some(live(&[(0, 0), (1, 0), (2, 0), (3, 0), (2, 1)])));
}

#[test]
fn snapshots() {
    let start = glider();
    assert_eq!((start.rule(), start.generation()), (&Rule::life(), &big(0)));
    assert_eq!(start.with_pattern(Pattern::new()), Snapshot::default());
    assert_eq!(start.with_generation(big(7)).generation(), &big(7));
    let on_a_board = start.with_rule("B3/S23:P3,3".parse().unwrap());
    assert_eq!(on_a_board.pattern(), &live(&[(1, 0)]));

    let block = Pattern::filled(&rect(40, 0, 2, 2), 1);
    let scene = start.with_pattern(start.pattern().union(&block));
    assert_eq!(scene.object_at(&Point::new(40, 0)), Some(block));
    assert_eq!(scene.object_at(&Point::new(20, -20)), None);
}

#[test]
fn rules() {
    let (birth, survival) = (counts(&[3]), counts(&[2, 3]));
    let counted: Result<Rule, RuleError> =
        Rule::counting(birth, survival, Neighbourhood::Moore, 2u16);
    let life = counted.unwrap();
    assert_eq!([&life, &life], [&Rule::life(), &Rule::default()]);
    assert_eq!(life.to_string(), "B3/S23");
    assert_eq!(life.counts(), Some((birth, survival)));
    assert_eq!(life.neighbourhood(), Neighbourhood::Moore);
    assert_eq!((life.states(), life.board()), (2u16, None));
    assert!(life.is_life() && !life.has_b0());
    assert_eq!(life.next_state(0u8, false, |_: i64, dy: i64| dy == -1), 1u8);
    assert_eq!(life.next_state(1, true, |_, _| false), 0);

    let star_wars = Rule::from_str("345/2/4").unwrap();
    assert_eq!(star_wars.next_state(2, false, |_, _| false), 3);
    assert!(star_wars.states() == 4 && !star_wars.is_life());
    assert!(Rule::from_str("B017/S01").unwrap().has_b0());
    assert_eq!(Rule::from_str("B3/S2-i34q").unwrap().counts(), None);
    assert_eq!(Rule::from_str(""), Err(RuleError::Empty));
    assert_eq!(
        Rule::counting(birth, survival, Neighbourhood::Moore, 1),
        Err(RuleError::States)
    );
}

#[test]
fn neighbourhoods() {
    fn sendable<T: Send + Sync + Unpin + 'static>(value: T) -> T {
        value
    }
    for (neighbourhood, size) in [
        (Neighbourhood::Moore, 8),
        (Neighbourhood::Hexagonal, 6),
        (Neighbourhood::VonNeumann, 4),
    ] {
        let offsets: Vec<(i64, i64)> = sendable(Neighbourhood::offsets(neighbourhood)).collect();
        assert!(offsets.len() == size && offsets.contains(&(0, -1)));
    }
}

#[test]
fn boards() {
    let board: Result<Board, RuleError> = Board::new(30u64, 20u64, Edges::Torus);
    let board = board.unwrap();
    assert_eq!((board.width(), board.height()), (30u64, 20u64));
    assert_eq!(board.edges(), Edges::Torus);
    assert_eq!(board.rect(), rect(-15, -10, 30, 20));
    assert_eq!(board.to_string(), "T30,20");
    let description: String = board.describe();
    assert!(description.contains("30") && description.contains("20"));
    assert!(matches!(
        Board::new(30, 20, Edges::Sphere),
        Err(RuleError::Board(_))
    ));
    let rule = Rule::life().on(Some(board));
    assert_eq!(rule.to_string(), "B3/S23:T30,20");
    assert_eq!(rule.board(), Some(board));
}

#[test]
fn presets() {
    let all: &'static [Preset] = Preset::all();
    let found: Option<&'static Preset> = Preset::of(&"B36/S23:T9,9".parse().unwrap());
    let highlife = found.unwrap();
    let (name, summary): (&'static str, &'static str) = (highlife.name(), highlife.summary());
    assert!(all.contains(highlife) && name == "HighLife" && !summary.is_empty());
    assert_eq!(Ok(highlife.rule()), name.parse::<Rule>());
}

#[test]
fn running() {
    let moved = glider().pattern().translated(&Point::new(25, 25));
    for engine in [EngineKind::Tiles, EngineKind::HashLife] {
        assert!(EngineKind::supports(engine, &Rule::life()));
        let options: Options = Options::default()
            .engine(Some(engine))
            .threads(NonZeroUsize::MIN)
            .max_memory(64usize << 20);
        assert_eq!(options.memory_limit(), 64usize << 20);
        let mut universe = Universe::with_options(glider(), options);
        assert_eq!(universe.advance(&big(100), &Control::new()), Ok(()));
        assert_eq!(Universe::engine(&universe), Some(engine));
        assert_eq!(Universe::generation(&universe), &big(100));
        assert_eq!(universe.snapshot().pattern(), &moved);
    }
    let mut universe = Universe::new(Snapshot::default());
    universe.load(glider());
    assert_eq!(
        universe.advance(&big(-1), &Control::new()),
        Err(RunError::OutOfRange)
    );
    assert_eq!(universe.snapshot(), glider());
}

#[test]
fn progress_and_cancelling() {
    let control = Control::default();
    let mut universe = Universe::new(glider());
    assert_eq!(control.progress(), 0f32);
    universe.advance(&big(4), &control).unwrap();
    assert!(control.progress() == 1.0 && !control.is_cancelled());
    control.clone().cancel();
    assert!(control.is_cancelled());
    assert_eq!(
        universe.advance(&big(4), &control),
        Err(RunError::Cancelled)
    );
}

#[test]
fn reading() {
    let text = b"#N Glider\n#O Richard Guy\n#C It moves.\nx = 3, y = 3\nbo$2bo$3o!\n";
    let reading: Result<Reading, ReadError> = Seed::read(text);
    let reading = reading.unwrap();
    let (summary, notes): (String, Vec<String>) = (reading.summary, reading.notes);
    let alternatives: Vec<Alternative> = reading.alternatives;
    assert!(!summary.is_empty() && notes.is_empty() && !reading.is_partial);
    assert!(alternatives.iter().all(|other| !other.label.is_empty()));

    let seed: Seed = reading.seed;
    let (about, style): (About, Style) = (seed.about, seed.style);
    let words: [String; 3] = [about.name, about.author, about.comments];
    assert_eq!(words, ["Glider", "Richard Guy", "It moves."]);
    assert_eq!((seed.snapshot, style.format()), (glider(), Format::Rle));

    let error: ReadError = Seed::read(b"").unwrap_err();
    let (line, alternatives): (Option<usize>, &[Alternative]) =
        (error.line(), error.alternatives());
    assert_eq!((error.cause(), line), (&Cause::Empty, None));
    assert!(alternatives.is_empty());
    let error = Seed::read(b"x = 3, y = 1, rule = B9/S\n3o!\n").unwrap_err();
    assert_eq!(error.line(), Some(1));
}

#[test]
fn reading_with_hints() {
    let read = |text: &str, hints: &Hints| {
        let reading: Result<Reading, ReadError> =
            Seed::read_with(text.as_bytes(), hints, &Control::new());
        reading.unwrap()
    };
    let mut hints = Hints::default();
    hints.order = Some(PairOrder::XY);
    hints.counts_from_one = Some(false);
    hints.has_no_size = true;
    hints.board = Some(None);
    let list = read("9 8\n0 1\n0 2\n", &hints).seed;
    assert_eq!(list.snapshot.pattern(), &live(&[(9, 8), (0, 1), (0, 2)]));

    let mut hints = Hints::default();
    hints.rule = Some("B36/S23".parse::<Rule>().unwrap());
    hints.board = Some(Board::new(8, 6, Edges::Dead).ok());
    hints.wraps = true;
    hints.alive = Some(String::from("-"));
    let grid = read("X - X\nX X X\n", &hints).seed;
    assert_eq!(grid.snapshot.rule().to_string(), "B36/S23:T8,6");
    assert_eq!(grid.snapshot.pattern().population(), big(1));
    assert_eq!(
        grid.style.numbering_origin(grid.snapshot.rule()),
        Point::new(-4, -3)
    );

    let sized_list = "3 4\n0 0\n0 1\n0 2\n";
    let offers = read(sized_list, &Hints::default()).alternatives;
    let wrapped = offers.into_iter().find(|offer| offer.flags == "--wrap");
    let wrapped: Alternative = wrapped.unwrap();
    let (label, flags): (String, String) = (wrapped.label, wrapped.flags);
    assert_ne!(label, flags);
    let torus = read(sized_list, &wrapped.hints).seed.snapshot;
    assert_eq!(torus.rule().to_string(), "B3/S23:T4,3");
}

#[test]
fn formats() {
    let all: &'static [Format] = Format::ALL;
    for (format, name, extension) in [
        (Format::Rle, "rle", "rle"),
        (Format::Cells, "cells", "cells"),
        (Format::Macrocell, "mc", "mc"),
        (Format::Life105, "life105", "lif"),
        (Format::Life106, "life106", "lif"),
        (Format::Grid, "grid", "txt"),
        (Format::Pairs, "pairs", "txt"),
        (Format::Csv, "csv", "csv"),
        (Format::Board, "board", "txt"),
    ] {
        let words: [&'static str; 2] = [Format::name(format), Format::extension(format)];
        assert_eq!(words, [name, extension]);
        assert!(all.contains(&format) && !format.to_string().is_empty());
        assert_eq!(Style::default().converted(format).format(), format);
    }
    assert_eq!(Format::default(), Format::Rle);
    let style: Style = Style::default().for_file_name("far.mc.gz");
    assert_eq!(style.format(), Format::Macrocell);
}

#[test]
fn writing() {
    let mut seed = Seed::new(glider().with_generation(big(5)));
    assert_eq!(seed.about, Seed::default().about);
    seed.about = About::default();
    seed.about.name = String::from("Glider");
    let written: Result<Written, WriteError> = seed.write();
    let written = written.unwrap();
    let (bytes, losses): (Vec<u8>, Vec<Loss>) = (written.bytes, written.losses);
    let read = Seed::read(&bytes).unwrap().seed;
    assert_eq!((&read.snapshot, &read.about), (&seed.snapshot, &seed.about));
    assert_eq!(losses, []);

    seed.style = seed.style.converted(Format::Grid);
    let written = seed.write().unwrap();
    assert_eq!(written.bytes, b"- X -\n- - X\nX X X\n");
    assert!(written.losses.contains(&Loss::About));
    assert!(!Loss::About.to_string().is_empty());
}

#[test]
fn identifying() {
    let analyst = Analyst::new(Options::default(), Duration::from_secs(600));
    let identify = |snapshot: &Snapshot| {
        let identity: Result<Identity, RunError> = analyst.identify(snapshot, &Control::new());
        identity.unwrap()
    };
    let Identity::Periodic(object) = identify(&glider()) else {
        panic!("a glider is periodic");
    };
    assert_eq!((object.period, object.displacement), (4u64, (1i64, 1i64)));
    assert_eq!(object.apgcode, Some(String::from("xq4_153")));
    assert_eq!(&object.pattern, glider().pattern());
    let words: (&'static str, Option<&'static str>) = (object.kind(), object.heading());
    assert_eq!(words, ("spaceship", Some("south-east")));
    let description: String = Object::describe(&object);
    assert!(description.contains("c/4"));

    let in_life = |cells| Snapshot::new(live(cells), Rule::life());
    let gun = Seed::read(GOSPER_GUN).unwrap().seed.snapshot;
    assert_eq!(identify(&gun), Identity::Gun(30u64));
    assert_eq!(identify(&in_life(&[(0, 0)])), Identity::Dies(big(1)));
    assert_eq!(
        identify(&in_life(&[(0, 0), (1, 0), (0, 1)])),
        Identity::Settles(big(1))
    );
    assert_ne!(Identity::Grows(big(1)), Identity::Unknown(big(1)));
}

#[test]
fn taking_a_census() {
    let three_of_a_block = Snapshot::new(live(&[(0, 0), (1, 0), (0, 1)]), Rule::life());
    let census: Result<Census, RunError> =
        Analyst::default().census(&three_of_a_block, &Control::new());
    let census = census.unwrap();
    assert_eq!(census.settled_at, Some(big(1)));
    let (snapshot, tallies): (Snapshot, Vec<Tally>) = (census.snapshot, census.tallies);
    assert_eq!(snapshot.pattern(), &Pattern::filled(&rect(0, 0, 2, 2), 1));
    assert_eq!(tallies.len(), 1);
    let (object, places): (&Object, &Vec<Rect>) = (&tallies[0].object, &tallies[0].places);
    assert_eq!(object.apgcode.as_deref(), Some("xs4_33"));
    assert_eq!(places, &[rect(0, 0, 2, 2)]);
}

#[test]
fn drawing() {
    let mut picture = Picture::new(Snapshot::default());
    assert_eq!((&picture.region, picture.theme), (&None, Theme::Light));
    picture.snapshot = glider();
    picture.region = Some(rect(-2, -2, 8, 8));
    picture.theme = Theme::default();
    let png: Result<Vec<u8>, PictureError> = picture.png();
    let gif: Result<Vec<u8>, PictureError> = picture.gif(&Options::default(), &Control::new());
    assert!(png.unwrap().starts_with(b"\x89PNG") && gif.unwrap().starts_with(b"GIF89a"));

    assert_eq!(Theme::default(), Theme::Dark);
    for theme in [Theme::Dark, Theme::Light] {
        let background: Rgb = Theme::background(theme);
        let alive: [u8; 3] = Theme::state(theme, 1u8, 2u16);
        assert!(theme.state(0, 2) == background && alive != background);
    }
}
