//! Any rule file is read or refused. One that is read comes back from its own source, and gives the
//! same cells on both engines.

#![no_main]

use petri::internal::RuleFile;
use petri::{Control, EngineKind, Options, Pattern, Snapshot, Universe};

/// Valid openings of a rule file, which let random text get past the settings and reach the
/// transitions and nodes.
const TOPS: [&str; 5] = [
    "",
    "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n",
    "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={0,1,255}\nvar b=a\n",
    "@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:reflect\n",
    "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n",
];

libfuzzer_sys::fuzz_target!(|input: (u8, &str)| {
    let top = TOPS[usize::from(input.0) % TOPS.len()];
    let text = format!("@RULE Fuzz\n{top}{}", input.1);
    let rule = match RuleFile::from_text(&text).and_then(|file| file.rule()) {
        Ok(rule) => rule,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let again = RuleFile::from_text(rule.source().unwrap()).and_then(|file| file.rule());
    assert_eq!(again.as_ref(), Ok(&rule));

    let state = |at: i64| (i64::from(text.as_bytes()[at as usize % text.len()]) % 3) as u8;
    let cells = Pattern::from_cells((0..36).map(|at| (at % 6, at / 6, state(at))));
    let start = Snapshot::new(cells, rule);
    let [tiles, hashlife] = [EngineKind::Tiles, EngineKind::HashLife].map(|engine| {
        let options = Options::default().engine(Some(engine));
        let mut universe = Universe::with_options(start.clone(), options);
        universe.advance(&3.into(), &Control::new()).unwrap();
        universe.snapshot()
    });
    assert!(tiles == hashlife);
});
