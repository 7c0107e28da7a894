//! Eight bytes of RLE at once. Nearly all of a dense file is `b`, `o`, counts of one digit and line
//! ends, and those can be read with arithmetic on one word and no branches.

/// The lowest bit of every byte. Times a byte it is that byte in every place.
const EACH: u64 = u64::from_le_bytes([1; 8]);

pub(super) struct Block {
    /// A bit for each cell, with the first lowest.
    pub(super) cells: u64,
    pub(super) length: u32,
    /// A last digit, whose run is in the next block, or 0.
    pub(super) count: u64,
}

impl Block {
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
        let live_ends = starts + (runs & (alive * 0xff));
        let powers = |exponents: u64| {
            exponents
                .to_le_bytes()
                .into_iter()
                .map(|exponent| 1u64 << exponent)
                .sum::<u64>()
        };
        Some(Self {
            cells: powers(live_ends) - powers(starts),
            length: (ends >> 56) as u32,
            count: values >> 56,
        })
    }
}
