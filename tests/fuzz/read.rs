//! Any bytes are read or refused, and what is read comes back the same from its own style and from
//! one other format.

#![no_main]

use petri::{Format, Pattern, Seed};

fn shape(seed: &Seed) -> Option<Pattern> {
    let pattern = &seed.snapshot.live_cells();
    let bounds = pattern.bounds()?;
    Some(
        Pattern::filled(&bounds, 1)
            .within(pattern)
            .translated(&-bounds.top_left()),
    )
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let seed = match Seed::read(bytes) {
        Ok(reading) => reading.seed,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let board = seed.snapshot.rule().board().map(|board| board.rect());
    let areas = [board, seed.snapshot.pattern().bounds()]
        .into_iter()
        .flatten();
    if areas
        .into_iter()
        .any(|rect| rect.width() * rect.height() > 100_000.into())
    {
        return;
    }
    let other = Format::ALL[bytes.len() % (Format::ALL.len() - 1)];
    for style in [seed.style.clone(), seed.style.converted(other)] {
        let mut copy = seed.clone();
        copy.style = style;
        let Ok(written) = copy.write() else { continue };
        let text = String::from_utf8_lossy(&written.bytes);
        let again = Seed::read(&written.bytes).unwrap_or_else(|error| panic!("{error} in {text}"));
        assert!(shape(&again.seed) == shape(&seed), "other cells in {text}");
        assert!(
            !written.losses.is_empty()
                || again.seed.snapshot == seed.snapshot
                || seed.snapshot.pattern().is_empty(),
            "a silent loss in {text}"
        );
    }
});
