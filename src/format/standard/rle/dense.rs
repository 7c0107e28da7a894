//! This file reads eight bytes of RLE at once. Nearly all of a dense file is `b`, `o`, counts of
//! one digit and line ends, and those can be read with arithmetic on one word and no branches.

/// A word with the lowest bit of every byte set. Multiplying it by a byte copies that byte to every
/// place.
const EACH: u64 = u64::from_le_bytes([1; 8]);
/// A mask for the first byte of every pair of bytes.
const FIRSTS: u64 = 0x00ff_00ff_00ff_00ff;

/// The cells of two consecutive runs. The index is the length of the first run, plus 16 times the
/// length of the second if that is alive, plus 256 if the first is alive.
static PAIRS: [u32; 512] = {
    let mut pairs = [0; 512];
    let mut index = 0;
    while index < pairs.len() {
        let (first, second) = (index % 16, index / 16 % 16);
        let first_cells = if index >= 256 { (1 << first) - 1 } else { 0 };
        pairs[index] = first_cells | ((1 << second) - 1) << first;
        index += 1;
    }
    pairs
};

/// The cells that eight bytes of RLE spell.
pub(super) struct Chunk {
    /// A bit for each cell, with the first cell in the lowest bit.
    pub(super) cells: u64,
    pub(super) length: u32,
    /// The value of a final digit, whose letter is in the next chunk, or 0 if there is no such
    /// digit.
    pub(super) count: u64,
}

impl Chunk {
    /// Reads eight bytes, where `count` is the count that was left pending just before them.
    /// Returns `None` if the bytes hold anything but `b`, `o`, line ends and counts of one digit.
    #[inline]
    pub(super) fn read(bytes: [u8; 8], count: u64) -> Option<Self> {
        // Each mask has a 1 in every byte of its kind, if the bytes are as expected. `spelled`
        // rebuilds the word from the masks, to check that they are.
        let word = u64::from_le_bytes(bytes);
        let letters = word >> 6 & EACH;
        let alive = word & letters;
        let digits = word >> 4 & EACH & !letters;
        let line_ends = EACH ^ letters ^ digits;
        let counted = digits << 8 | u64::from(count != 0);

        let values = word & (digits * 0x0f);
        let spelled = letters * u64::from(b'b')
            + alive * u64::from(b'o' - b'b')
            + digits * u64::from(b'0')
            + values
            + line_ends * u64::from(b'\n');
        let at_least = |least: u64| (values + EACH * (16 - least)) >> 4 & EACH;
        if spelled != word
            || at_least(1) != digits
            || at_least(10) != 0
            || counted & !letters != 0
            || count > 9
        {
            return None;
        }

        let runs = (values << 8 | count) + (letters & !counted);
        // Multiplying adds each byte to all the later ones.
        let ends = runs.wrapping_mul(EACH);
        let starts = ends - runs;
        let live_runs = runs & (alive * 0xff);
        // Every 16 bits become an index into the table.
        let pairs = (runs & FIRSTS) | (live_runs >> 8 & FIRSTS) << 4 | (alive & FIRSTS) << 8;
        let cells = [0, 16, 32, 48].map(|at| {
            let pair = PAIRS[(pairs >> at) as usize % PAIRS.len()];
            u64::from(pair) << (starts >> at) as u8
        });
        Some(Self {
            cells: cells.into_iter().fold(0, |all, pair| all | pair),
            length: (ends >> 56) as u32,
            count: values >> 56,
        })
    }
}
