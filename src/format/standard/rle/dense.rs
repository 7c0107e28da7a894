//! Eight bytes of RLE at once. Nearly all of a dense file is `b`, `o`, counts of one digit and line
//! ends, and those can be read with arithmetic on one word and no branches.

/// The lowest bit of every byte. Times a byte it is that byte in every place.
const EACH: u64 = u64::from_le_bytes([1; 8]);
/// The first byte of every pair.
const FIRSTS: u64 = 0x00ff_00ff_00ff_00ff;

/// The cells of two runs, by the length of the first, plus 16 times that of the second if it is alive,
/// plus 256 if the first is alive.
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

pub(super) struct Chunk {
    /// A bit for each cell, with the first lowest.
    pub(super) cells: u64,
    pub(super) length: u32,
    /// A last digit, whose run is in the next block, or 0.
    pub(super) count: u64,
}

impl Chunk {
    /// `count` is what came just before. `None` if the bytes hold anything else.
    #[inline]
    pub(super) fn read(bytes: [u8; 8], count: u64) -> Option<Self> {
        // Each of these has a 1 in the bytes that are of its kind, if the bytes are as expected.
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
