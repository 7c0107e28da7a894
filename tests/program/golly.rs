//! These tests compare Petri with the real bgolly. They need it installed, so they run only with
//! `--ignored`.

use std::path::Path;

use petri::{Control, EngineKind, Options, Pattern, Point, Rect, Seed, Snapshot, Universe};

use super::{output, petri};

/// Returns the cells counted from their own top-left corner, since bgolly does not write their
/// position.
fn shape(text: &[u8]) -> Option<Pattern> {
    let mut hints = petri::Hints::default();
    hints.board = Some(None);
    let reading = Seed::read_with(text, &hints, &Control::new()).unwrap();
    from_top_left(reading.seed.snapshot.pattern())
}

fn from_top_left(pattern: &Pattern) -> Option<Pattern> {
    pattern
        .bounds()
        .map(|bounds| pattern.translated(&-bounds.top_left()))
}

fn bgolly(file: &Path, algorithm: &str, generations: u32) -> Option<Pattern> {
    let result = file.with_file_name("result.rle");
    let mut peer = std::process::Command::new("bgolly");
    let ended = peer
        .args([
            "-q",
            "-q",
            "-a",
            algorithm,
            "-m",
            &generations.to_string(),
            "-o",
        ])
        .args([&result, file])
        .output()
        .expect("bgolly is installed");
    let cells =
        std::fs::read(&result).unwrap_or_else(|_| panic!("bgolly refused {file:?}: {ended:?}"));
    std::fs::remove_file(result).unwrap();
    shape(&cells)
}

fn soup(folder: &Path, name: &str, rule: &str, seed: u64) -> std::path::PathBuf {
    let cells = Pattern::random(
        &Rect::sized(Point::new(-40, -40), 80, 80).unwrap(),
        0.4,
        seed,
    )
    .unwrap();
    let mut seed = Seed::new(Snapshot::new(cells, rule.parse().unwrap()));
    seed.about.name = "Soup".to_owned();
    seed.style = seed.style.for_file_name(name);
    std::fs::write(folder.join(name), seed.write().unwrap().bytes).unwrap();
    folder.join(name)
}

#[test]
#[ignore = "needs bgolly"]
fn seeded_soups_agree_cell_for_cell() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("B3/S23", 2000),
        ("B36/S23", 500),
        ("B3678/S34678", 300),
        ("B017/S01", 51),
        ("B0123478/S01234678", 100),
        ("B2/S34H", 100),
        ("B13/S012V", 40),
        (
            "B2ce3aeijk4acinqtw5cnqr6ak7c/S1e2aik3cejy4eijkry5aeky6cin7e",
            40,
        ),
        ("B3-cnqy4ejkryz5aeijky/S2cen3aiknqr4-eijkry5cijnqr6aek", 40),
        ("B3/S23:P70,53", 300),
        ("B3/S23:T60+7,55", 300),
        ("B3/S23:T0,30", 300),
        ("B3/S23:K60*+1,55", 300),
        ("B2/S34H:K61,54*+1", 300),
        ("B3/S23:C61,54", 300),
        ("B3/S23:S57", 300),
        ("345/2/4", 100),
        ("3458/37/30:T64,64", 100),
    ];
    for ((rule, generations), seed) in cases.into_iter().zip(1..) {
        let file = soup(folder.path(), "soup.rle", rule, seed);
        let expected = bgolly(
            &file,
            if rule.starts_with('B') {
                "QuickLife"
            } else {
                "Generations"
            },
            generations,
        );
        let printed = output(petri(&format!("run -g {generations}")).arg(&file));
        assert_eq!(shape(printed.as_bytes()), expected, "{rule}");

        // This runs through the library, which can tell which engine really ran.
        let start = Seed::read(&std::fs::read(&file).unwrap())
            .unwrap()
            .seed
            .snapshot;
        for engine in [EngineKind::Tiles, EngineKind::HashLife] {
            let is_two_state_plane = rule.starts_with('B') && !rule.contains(':');
            if !is_two_state_plane && !engine.supports(start.rule()) {
                continue;
            }
            let mut universe =
                Universe::with_options(start.clone(), Options::default().engine(Some(engine)));
            universe
                .advance(&generations.into(), &Control::new())
                .unwrap();
            assert_eq!(universe.engine(), Some(engine), "{rule}");
            assert_eq!(
                from_top_left(universe.snapshot().pattern()),
                expected,
                "{rule} on {engine:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn bgolly_opens_what_petri_writes() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("a.rle.gz", "B36/S23", "QuickLife"),
        ("a.cells", "B3/S23", "QuickLife"),
        ("a.lif", "B36/S23", "QuickLife"),
        ("a.mc", "B36/S23", "HashLife"),
        ("b.mc.gz", "345/2/4", "Generations"),
    ];
    for (name, rule, algorithm) in cases {
        let file = soup(folder.path(), name, rule, 3);
        assert_eq!(
            bgolly(&file, algorithm, 8),
            shape(output(petri("run -g 8 --to rle").arg(&file)).as_bytes()),
            "{name}"
        );
    }
}
