//! These tests cover rule files, marks, and the files that carry them: RLE with a rule below it,
//! MCell and zip.

use std::io::{Cursor, Write};

use petri::internal::{Marks, Palette, RuleFile, RuleKind, RuleSet, patterns_in_zip};
use petri::{
    Control, Format, Hints, Loss, Pattern, Picture, Point, ReadError, Reading, Rule, Seed,
    Snapshot, Theme, Universe,
};

fn rule_of(text: &str) -> Result<Rule, String> {
    let rule = RuleFile::from_text(text).and_then(|file| file.rule());
    rule.map_err(|error| error.to_string())
}

fn table(neighbourhood: &str, symmetries: &str, lines: &str) -> String {
    format!(
        "@RULE Test\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n{lines}\n"
    )
}

/// Returns the next state of the middle cell of a block. The block is given as three rows of
/// digits, where letters go on from `a` = 10.
fn next(rule: &Rule, block: &str) -> u8 {
    let states = block.chars().filter_map(|c| c.to_digit(36));
    let states: Vec<u32> = states.collect();
    let state_at = |dx: i64, dy: i64| states[(4 + 3 * dy + dx) as usize] as u8;
    rule.next_state(state_at(0, 0), false, state_at)
}

fn read(bytes: impl AsRef<[u8]>, change: impl FnOnce(&mut Hints)) -> Result<Reading, ReadError> {
    let mut hints = Hints::default();
    change(&mut hints);
    Seed::read_with(bytes.as_ref(), &hints, &Control::new())
}

fn with_marks(text: &str) -> Seed {
    Seed::read(text.as_bytes()).unwrap().seed
}

fn cells(snapshot: &Snapshot) -> Vec<(i64, i64, u8)> {
    snapshot.pattern().cells(&Point::default()).unwrap()
}

fn states(snapshot: &Snapshot) -> Vec<u8> {
    cells(snapshot).into_iter().map(|cell| cell.2).collect()
}

fn after(snapshot: &Snapshot, generations: u64) -> Snapshot {
    let mut universe = Universe::new(snapshot.clone());
    let generations = generations.into();
    universe.advance(&generations, &Control::new()).unwrap();
    universe.snapshot()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_symmetry_matches_its_own_arrangements_and_no_others() {
    // The transition needs a neighbour in state 1 and, next to it in the ring, one in state 2.
    #[rustfmt::skip]
    let cases = [
        ("vonNeumann", "none", "0,1,2,0,0,3", "010 002 000", "000 001 020"),
        ("vonNeumann", "rotate4", "012003", "000 001 020", "010 200 000"),
        ("vonNeumann", "reflect_horizontal", "0 1 2 0 0 3", "010 200 000", "000 002 010"),
        ("vonNeumann", "rotate4reflect", "012003", "000 002 010", "010 000 020"),
        ("vonNeumann", "permute", "012003", "010 000 020", "010 000 010"),
        ("Moore", "rotate4", "0120000003", "000 001 002", "001 002 000"),
        ("Moore", "rotate8", "0120000003", "001 002 000", "210 000 000"),
        ("Moore", "rotate4reflect", "0120000003", "210 000 000", "001 002 000"),
        ("Moore", "rotate8reflect", "0120000003", "021 000 000", "102 000 000"),
        ("hexagonal", "rotate2", "01200003", "000 200 010", "000 001 002"),
        ("hexagonal", "rotate3", "01200003", "000 000 021", "000 200 010"),
        ("hexagonal", "rotate6", "01200003", "003 001 302", "210 000 000"),
        ("hexagonal", "rotate6reflect", "01200003", "210 000 000", "010 000 020"),
        ("oneDimensional", "reflect", "0123", "333 201 333", "000 101 000"),
    ];
    for (neighbourhood, symmetries, line, matching, other) in cases {
        let rule = rule_of(&table(neighbourhood, symmetries, line)).unwrap();
        let outcomes = [next(&rule, matching), next(&rule, other)];
        assert_eq!(outcomes, [3, 0], "{neighbourhood} {symmetries}");
    }
}

#[test]
fn a_repeated_variable_is_bound_and_the_last_name_chooses_first() {
    let lines = "var a={1,2}\nvar b {2,1}\n3,a,b,a,b,a\n1,a,a,0,0,0\n1,a,b,0,0,2";
    let rule = rule_of(&table("vonNeumann", "rotate4", lines)).unwrap();
    assert_eq!(next(&rule, "020 131 020"), 1);
    assert_eq!(next(&rule, "010 232 010"), 1);
    assert_eq!(next(&rule, "020 012 000"), 0);
    assert_eq!(next(&rule, "010 012 000"), 2);
    assert_eq!(next(&rule, "030 013 000"), 1, "with no match a cell stays");
}

#[test]
fn a_table_that_would_explode_if_expanded_runs() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let mut text =
        "@RULE Vast\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n".to_owned();
    for name in ["a", "b", "c", "d", "e"] {
        text += &format!("var {name}={{{}}}\n", all.join(","));
    }
    let rule = rule_of(&(text + "e,a,a,b,b,c,c,d,d,a\n")).unwrap();
    assert_eq!(next(&rule, "z34 590 z00"), 9);
    // d, c and b take the earliest states that they can, which leaves the last for a.
    assert_eq!(next(&rule, "z34 590 z54".replace('0', "3").as_str()), 35);
}

#[test]
fn a_tree_descends_by_north_west_east_south_and_centre() {
    // A cell is born under a live northern neighbour, and otherwise stays.
    let nodes = "1 0 1\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7";
    let text = format!("@RULE Fall\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n{nodes}");
    let rule = rule_of(&text).unwrap();
    let outcomes = ["010 000 000", "101 101 111", "000 010 000"].map(|block| next(&rule, block));
    assert_eq!(outcomes, [1, 0, 1]);
}

#[test]
fn a_faulty_rule_file_gets_its_line_and_cause() {
    let tree =
        |nodes| format!("@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n{nodes}");
    #[rustfmt::skip]
    let cases = [
        (table("Moore", "rotate6", ""), "line 5: the symmetry \"rotate6\""),
        (table("Margolus", "none", ""), "line 4: expected vonNeumann"),
        (table("vonNeumann", "none", "\n1,0,0,0,0"), "line 7: expected 6 entries, found 5"),
        (table("vonNeumann", "none", "1,0,0,0,x,1"), "line 6: \"x\" is neither"),
        (table("vonNeumann", "none", "1,0,0,0,4,1"), "line 6: state 4 does not exist"),
        (table("vonNeumann", "none", "1,{0,1},0,0,0,1"), "line 6: expected states and variables"),
        (table("vonNeumann", "none", "var a={1,2}\n1,0,0,0,0,a"), "line 7: the new state a"),
        (table("vonNeumann", "none", "000002"), "line 2: it turns empty space into state 2"),
        ("@RULE T\r\n@TABLE\r\n012003".to_owned(), "line 3: expected n_states"),
        ("@RULE T\n@COLORS\n1 0 0 0".to_owned(), "no @TABLE or @TREE"),
        (tree("1 0 1\n2 0 1"), "line 7: node 1 is not defined"),
        (tree("1 0 1\n3 0 0"), "line 7: node 0 is not of the level"),
        (tree("1 0 2"), "line 6: state 2 does not exist"),
        (tree("1 0 1"), "2 nodes declared, 1 found"),
        (tree("1 0 1\n2 0 0"), "a last node of level"),
    ];
    for (text, cause) in cases {
        let error = rule_of(&text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn looks_are_gathered_from_other_files_and_the_source_holds_them_all() {
    let file = |name, text: &str| vec![RuleFile::named(name, name, text)];
    let own = table("Moore", "none", "@COLORS\n1 9 9 9");
    let rules = RuleSet::default()
        .then(file(
            "Ant-1",
            "@RULE Ant-1\n@COLORS\n0 0 200 200 0 0\n2 1 200 3 green",
        ))
        .then(file("Ant-1", &own))
        .then(file(
            "Ant-shared",
            "@RULE Ant-shared\n@NAMES\n3 the \u{1b}queen\n9 none",
        ));
    let found = rules.parse("Ant-1:T8").unwrap();
    let recovered = rule_of(found.source().unwrap()).unwrap();
    assert_eq!(recovered, found.on(None));
    for rule in [found, recovered] {
        let palette = Palette::of(&rule, Theme::Dark);
        let colours = [1, 2, 3].map(|state| palette.state(state));
        assert_eq!(colours, [[0, 0, 200], [1, 200, 3], [200, 0, 0]]);
        assert_eq!(rule.state_name(3), Some("the  queen"));
    }
}

#[test]
fn a_rule_file_is_the_last_meaning_of_a_name() {
    let text = table("Moore", "none", "");
    let files = ["Life", "Maze", "WireWorld"].map(|name| RuleFile::named(name, "", &text));
    let folder = RuleSet::default().then(files.to_vec());
    let attached = RuleSet::default().with_files(files);
    let is_from_file = |rules: &RuleSet| {
        let is_test = |rule: Rule| rule.source().is_some_and(|source| source.contains("none"));
        ["Life", "Maze", "WireWorld"].map(|name| is_test(rules.parse(name).unwrap()))
    };
    assert_eq!(is_from_file(&folder), [false, false, true]);
    assert_eq!(is_from_file(&attached), [false, true, true]);
}

#[test]
fn a_rule_below_an_rle_is_used_and_saved_with_it() {
    let rule = table("vonNeumann", "none", "1,0,0,0,0,3 # \u{1b}[2J");
    let reading = read(format!("x = 1, y = 1, rule = Test\nA!\n\n{rule}"), |_| {}).unwrap();
    assert_eq!(
        (reading.notes.len(), &*reading.seed.about.comments),
        (0, "")
    );
    let mut seed = reading.seed;
    let written = seed.write().unwrap();
    assert!(written.losses.is_empty() && !written.bytes.contains(&0x1b));
    let again = Seed::read(&written.bytes).unwrap().seed;
    assert_eq!(states(&after(&again.snapshot, 1)), [3]);
    seed.style = seed.style.converted(Format::Macrocell);
    assert_eq!(seed.write().unwrap().losses, [Loss::RuleFile]);

    let error = |text: String| read(text, |_| {}).unwrap_err().to_string();
    assert!(error(format!("x = 1, y = 1, rule = Other\nA!\n{rule}")).contains("is for Test"));
    assert!(
        error(format!("x = 1, y = 1, rule = Test\nA!\n{rule}1,2")).contains("line 9: expected 6")
    );
    let unused = read(format!("x = 1, y = 1\no!\n{rule}"), |_| {}).unwrap();
    assert!(unused.is_partial && unused.notes[0].contains("left out"));
}

#[test]
fn a_pattern_whose_rule_is_missing_opens_only_if_asked_and_saves_as_it_was() {
    let text = "#CXRLE Pos=0,0\nx = 3, y = 1, rule = Far-Away:T9,9\nA.yO!\n";
    assert_eq!(
        read(text, |_| {}).unwrap_err().missing_rule(),
        Some("Far-Away")
    );
    let seed = read(text, |hints| hints.allows_missing_rule = true)
        .unwrap()
        .seed;
    assert_eq!(seed.snapshot.rule().kind(), RuleKind::Missing);
    assert_eq!(seed.write().unwrap().bytes, text.as_bytes());
}

#[test]
fn marks_are_kept_unless_they_are_dropped() {
    let text = "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n";
    let plain = read(text, |hints| hints.keeps_marks = false).unwrap();
    assert_eq!(plain.seed.snapshot.rule(), &Rule::life());
    assert!(plain.is_partial && plain.notes[0].contains("evolve differently"));

    let mut seed = with_marks(text);
    assert_eq!(seed.write().unwrap().bytes, text.as_bytes());
    assert_eq!(seed.snapshot.with_rule(Rule::life()), plain.seed.snapshot);
    assert_eq!(states(&seed.snapshot.without_trail()), [1, 3, 4, 5, 6]);
    assert!(seed.snapshot.has_acting_marks());
    seed.style = seed.style.converted(Format::Cells);
    let written = seed.write().unwrap();
    assert_eq!(written.losses, [Loss::Marks]);
    assert!(written.bytes.ends_with(b"O.O.O\n"));
}

#[test]
fn marks_go_alike_in_every_format_and_under_every_given_rule() {
    let mut seed = with_marks("x = 5, y = 1, rule = LifeHistory\nABCDE!");
    seed.style = seed.style.converted(Format::Macrocell);
    let files = [
        b"x = 5, y = 1, rule = LifeHistory\nABCDE!".to_vec(),
        b"#MCell\n#GOLLY LifeHistory\n#L ABCDE".to_vec(),
        seed.write().unwrap().bytes,
    ];
    let cases: [(Option<&str>, bool, &str, &[u8]); 6] = [
        (None, true, "LifeHistory", &[1, 2, 3, 4, 5]),
        (None, false, "B3/S23", &[1, 1, 1]),
        (Some("HighLife"), true, "B36/S23", &[1, 1, 1]),
        (Some("345/2/9"), true, "345/2/9", &[1, 1, 1]),
        (Some("LifeSuper"), true, "LifeSuper", &[1, 2, 3, 4, 5]),
        (Some("B36/S23Super"), false, "B36/S23", &[1, 1, 1]),
    ];
    for file in &files {
        for (given, keeps_marks, rule, kept) in cases {
            let reading = read(file, |hints| {
                hints.rule = given.map(|rule| rule.parse().unwrap());
                hints.keeps_marks = keeps_marks;
            });
            let Reading {
                seed, is_partial, ..
            } = reading.unwrap();
            assert_eq!(seed.snapshot.rule().to_string(), rule);
            assert_eq!(states(&seed.snapshot), kept, "{rule}");
            assert!(is_partial || kept.len() == 5);
        }
    }
    for rule in ["B03/S23History", "W30History"] {
        let error = read(format!("x = 1, y = 1, rule = {rule}\nA!"), |_| {}).unwrap_err();
        assert!(error.to_string().contains("follow a two-state rule"));
    }
}

#[test]
fn a_rule_below_an_rle_has_the_limit_of_any_rule_file() {
    let padding = "# padding\n".repeat(2 << 20);
    let rule = table("Moore", "none", &padding);
    let error = read(format!("x = 1, y = 1, rule = Test\nA!\n{rule}"), |_| {}).unwrap_err();
    assert!(error.to_string().contains("16 MiB"));
}

#[test]
fn a_zip_may_hold_a_table_or_a_tree_in_a_file_of_its_own() {
    let pattern = ("a.rle", "x = 1, y = 1, rule = Test\nA!");
    let bare = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    let tree = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
    let whole = table("vonNeumann", "none", "1,0,0,0,0,3");
    let next = |members: &[(&str, &str)]| {
        Seed::read(&zip(members)).map(|reading| states(&after(&reading.seed.snapshot, 1)))
    };
    assert_eq!(next(&[("Test.table", bare), pattern]).unwrap(), [2]);
    assert_eq!(next(&[("Test.tree", tree), pattern]).unwrap(), [1]);
    let both = [("Test.table", bare), ("Test.rule", &whole), pattern];
    assert_eq!(next(&both).unwrap(), [3]);
    let error = next(&[("Test.table", &format!("{bare}1,2")), pattern]).unwrap_err();
    assert!(error.to_string().contains("Test.table:5"), "{error}");
}

#[test]
fn under_gollys_own_families_a_position_counts_only_at_the_top() {
    let corner = |lead: &str, rule: &str| {
        let text = format!("{lead}#CXRLE Pos=5,7\nx = 1, y = 1, rule = {rule}\nA!");
        let reading = Seed::read(text.as_bytes()).unwrap();
        (cells(&reading.seed.snapshot)[0].0, reading.notes.len())
    };
    assert_eq!(corner("", "JvN29"), (5, 0));
    assert_eq!(corner("#C Hello\n", "JvN29"), (0, 1));
    assert_eq!(corner("#C Hello\n", "Life"), (5, 0));
}

#[test]
fn a_change_of_marks_loses_no_live_cell() {
    let start = with_marks("x = 5, y = 1, rule = LifeSuper\nCDGHpA!").snapshot;
    let under = |marks| states(&start.with_rule(start.rule().marked(marks).unwrap()));
    assert_eq!(under(Marks::History), [3, 4, 1, 1]);
    assert_eq!(under(Marks::Investigator), [1, 1, 1]);
    assert_eq!(start.without_idle_marks().rule(), &Rule::life());
}

#[test]
fn marked_cells_change_as_in_golly() {
    #[rustfmt::skip]
    let cases = [
        ("LifeSuper", "110 010 000:1|000 010 000:2|000 050 000:4|111 040 000:3|111 060 000:6"),
        ("LifeSuper", "116 030 000:4|111 600 000:1|111 680 000:0|000 090 000:a|000 0d0 000:0"),
        ("LifeSuper", "999 020 000:9|3ff 000 000:f|799 000 000:9|7fh 000 000:d|9bb 000 000:1"),
        ("LifeSuper", "000 0e0 000:0|100 0g0 000:e|m00 0i0 000:m|i00 0o0 000:i|000 0o0 000:o"),
        ("LifeInvestigator", "000 060 000:7|113 010 000:0|900 000 000:1|444 000 000:1"),
        ("LifeInvestigator", "f44 000 000:0|f14 000 000:1|hhh 000 000:1|hh0 010 000:0|ii0 010 000:1"),
    ];
    assert_transitions(&cases);
}

#[test]
fn von_neumanns_cells_pass_pulses_build_and_cross() {
    #[rustfmt::skip]
    let cases = [
        ("JvN29", "000 d90 000:d|000 09f 000:9|000 l90 000:0|0r0 090 000:d|000 09r 000:9"),
        ("JvN29", "000 d00 000:1|000 d70 000:p|000 080 000:9|0c0 dp0 000:p|0g0 dq0 000:s"),
        ("Nobili32", "0c0 dp9 0c0:t|0g0 dp9 0c0:v|000 0r0 000:r|000 0r9 000:p"),
        ("Hutton32", "000 l00 000:9|000 d40 000:b|000 0d0 000:l|000 070 000:f|000 dd7 000:1"),
    ];
    assert_transitions(&cases);
}

fn assert_transitions(cases: &[(&str, &str)]) {
    for (rule, transitions) in cases {
        let rule: Rule = rule.parse().unwrap();
        for (block, state) in transitions.split('|').filter_map(|it| it.split_once(':')) {
            let expected = u8::from_str_radix(state, 36).unwrap();
            assert_eq!(next(&rule, block), expected, "{block} under {rule}");
        }
    }
}

#[test]
fn the_built_in_rules_do_what_they_are_known_for() {
    let wire: Rule = "WireWorld".parse().unwrap();
    let blocks = ["100 030 000", "120 333 001", "111 030 000", "111 000 000"];
    assert_eq!(blocks.map(|block| next(&wire, block)), [1, 1, 3, 0]);

    // Once on its highway, the ant paints 12 more cells every 104 steps.
    let ant = Snapshot::new(
        Pattern::from_cells([(0, 0, 2)]),
        "Langtons-Ant".parse().unwrap(),
    );
    let [early, late] = [11_000, 11_104].map(|steps| after(&ant, steps).pattern().population());
    assert_eq!(late - early, 12.into());

    let seed = Snapshot::new(Pattern::from_cells([(0, 0, 1)]), "W30".parse().unwrap());
    let third_row: Vec<i64> = cells(&after(&seed, 2))[4..]
        .iter()
        .map(|cell| cell.0)
        .collect();
    assert_eq!(third_row, [-2, -1, 2]);
}

#[test]
fn mcell_files_are_centred_on_their_board_or_refused_by_game() {
    let text = "#MCell 4.20\n#GAME Generations\n#RULE 2/3/40\n#BOARD 9x4\n#WRAP 1\n#D Two\n#L A2.\n#L aB$2\n#L C\n";
    let reading = Seed::read(text.as_bytes()).unwrap();
    assert_eq!(reading.seed.snapshot.rule().to_string(), "2/3/40:T9,4");
    assert_eq!(
        cells(&reading.seed.snapshot),
        [(-1, -1, 1), (2, -1, 26), (-1, 0, 3), (0, 0, 3)]
    );
    assert_eq!(reading.seed.about.comments, "Two");

    let gollys = "#MCell 4.00\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC";
    assert_eq!(
        states(&Seed::read(gollys.as_bytes()).unwrap().seed.snapshot),
        [1, 2, 3]
    );
    for (text, cause) in [
        (
            "#MCell\n#GAME Cyclic CA\n#RULE 23/3\n#L A",
            "\"Cyclic CA\" is not supported",
        ),
        ("#MCell\n#L A3", "cut short"),
        ("#MCell\n#L AB", "state 2 does not exist"),
        ("#MCell\n#BOARD wide\n#L A", "a board's size"),
    ] {
        let error = Seed::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_zip_opens_its_one_pattern_or_lists_them() {
    let rule = table("Moore", "none", "");
    let mut members = vec![
        ("set/my pattern.rle", "x = 1, y = 1, rule = Test\nC!"),
        ("rules/Test.rule", &rule),
        ("__MACOSX/._a.rle", "o!"),
        ("ReadMe", "Hello"),
        ("go.lua", "print(1)"),
    ];
    let reading = Seed::read(&zip(&members)).unwrap();
    assert!(reading.is_partial && states(&reading.seed.snapshot) == [3]);

    members.push(("other.rle", "x = 2, y = 1\n2o!"));
    let bytes = zip(&members);
    assert_eq!(
        patterns_in_zip(&bytes).unwrap(),
        ["other.rle", "set/my pattern.rle"]
    );
    let error = Seed::read(&bytes).unwrap_err();
    assert!(error.to_string().contains("2 patterns"));
    let open = |hints: &Hints| {
        Seed::read_with(&bytes, hints, &Control::new())
            .unwrap()
            .seed
    };
    assert_eq!(
        states(&open(&error.alternatives()[0].hints).snapshot),
        [1, 1]
    );
    let by_name = read(&bytes, |hints| {
        hints.member = Some("my pattern.rle".to_owned())
    });
    assert_eq!(by_name.unwrap().seed, reading.seed);

    for (bytes, cause) in [
        (zip(&members[2..5]), "no pattern"),
        (zip(&[("[Content_Types].xml", "")]), "office document"),
        (bytes[..bytes.len() / 2].to_vec(), "damaged"),
    ] {
        assert!(
            Seed::read(&bytes).unwrap_err().to_string().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn a_picture_has_the_rules_own_colours_on_a_ground_where_they_show() {
    let history: Rule = "LifeHistory".parse().unwrap();
    let ground = |rule, theme| Palette::of(rule, theme).background();
    assert_eq!(ground(&history, Theme::Dark), Theme::Dark.background());
    assert_eq!(ground(&history, Theme::Light), [48; 3]);

    let many = "@RULE Many\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n@COLORS\n255 1 2 250";
    let last = Snapshot::new(Pattern::from_cells([(0, 0, 255)]), rule_of(many).unwrap());
    let png = Picture::new(last).png().unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.chunks(3).any(|pixel| pixel == [1, 2, 250]));
}
