//! Any bytes, as an MCell file or inside a zip, sound or damaged, are read or refused. What is read
//! comes back the same from RLE.

#![no_main]

use std::io::{Cursor, Write};

use petri::{Control, Format, Hints, Seed};

/// The bytes up to a form feed are the pattern, and the rest are a rule file.
fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in ["a.rle", "R.rule"]
        .iter()
        .zip(bytes.split(|&byte| byte == 0x0c))
    {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|input: (u8, u16, &[u8])| {
    let (choice, place, content) = input;
    let bytes = match choice % 4 {
        0 => [b"#MCell 4.20\n", content].concat(),
        1 => [b"#MCell 4.20\n#RULE 2/3/256\n#BOARD 30x20\n#L ", content].concat(),
        2 => zipped(content),
        _ => {
            let mut damaged = zipped(content);
            let at = usize::from(place) % damaged.len();
            damaged[at] ^= choice;
            damaged
        }
    };
    let mut hints = Hints::default();
    hints.allows_missing_rule = true;
    let read = |bytes: &[u8]| Seed::read_with(bytes, &hints, &Control::new());
    let mut seed = match read(&bytes) {
        Ok(reading) => reading.seed,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    if seed.snapshot.pattern().population() > 100_000.into() {
        return;
    }
    seed.style = seed.style.converted(Format::Rle);
    if let Ok(written) = seed.write() {
        let again = read(&written.bytes).unwrap().seed.snapshot;
        assert!(again.pattern() == seed.snapshot.pattern());
        assert_eq!(again.rule().to_string(), seed.snapshot.rule().to_string());
    }
});
