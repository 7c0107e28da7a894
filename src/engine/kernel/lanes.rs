//! Defines a vector of 64-bit words.
//!
//! Stable Rust has no portable vectors, and the dispatch crates lack the three-input logic and lane
//! transposes that the kernel lives on, so the few operations needed are spelled out here.

/// Code that is generic over `Lanes` must be `#[inline(always)]`, closures included: only then is
/// it compiled with the instructions that `InstructionSet::run` enables.
pub(crate) trait Lanes: Copy {
    const COUNT: usize;
    /// Whether any logic on three inputs is one instruction.
    const HAS_TERNARY_LOGIC: bool = false;
    /// Whether loops over a square are written out. Few processors use the plain words, and
    /// written out they would take longer to compile than all the other vectors together.
    const IS_UNROLLED: bool = true;
    /// A vector of at most four lanes, for bands too low to fill this one.
    type Narrow: Lanes;

    fn zero() -> Self;
    /// Loads a vector from the first `COUNT` words.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Returns `self & !other`.
    fn and_not(self, other: Self) -> Self;
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Returns a bit for each lane that is not zero.
    fn occupied_lanes(self) -> u64;
    /// Gives each lane the word of the one before it, and makes the first zero.
    fn previous_lanes(self) -> Self;
    /// Gives each lane the word of the one after it, and makes the last zero.
    fn next_lanes(self) -> Self;
    /// Exchanges vector and lane numbers among the first `COUNT` vectors.
    fn transpose(block: &mut [Self; 8]);

    /// Puts that word in every lane.
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&[word; 8])
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        self.and(other).occupied_lanes() != 0
    }

    /// Returns the low bit of the sum of three.
    #[inline(always)]
    fn parity(a: Self, b: Self, c: Self) -> Self {
        a.xor(b).xor(c)
    }

    /// Returns the high bit of the sum of three.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        a.and(b).or(a.xor(b).and(c))
    }

    #[inline(always)]
    fn select(self, if_set: Self, if_clear: Self) -> Self {
        if_set.and(self).or(if_clear.and_not(self))
    }

    /// Returns bit `4 * a + 2 * b + c` of the table. It is slow without
    /// [`Self::HAS_TERNARY_LOGIC`].
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let bit = |at: i32| Self::splat(if TABLE >> at & 1 != 0 { u64::MAX } else { 0 });
        let by_c = |at: i32| c.select(bit(at + 1), bit(at));
        a.select(b.select(by_c(6), by_c(4)), b.select(by_c(2), by_c(0)))
    }
}

/// Calls `body` with the first word of each vector in that many rows, at most 64. The calls are
/// written out, because the compiler unrolls no loop of this size and rolled up they take half as
/// long again.
#[inline(always)]
pub(crate) fn each_vector<V: Lanes>(rows: usize, mut body: impl FnMut(usize)) {
    if const { !V::IS_UNROLLED } {
        for index in 0..rows / V::COUNT {
            body(index * V::COUNT);
        }
        return;
    }
    macro_rules! calls {
        ($($index:literal)*) => {$(
            // The constant keeps calls that can never be made from being compiled at all.
            if const { $index < 64 / V::COUNT } && $index < rows / V::COUNT {
                body($index * V::COUNT);
            }
        )*};
    }
    calls!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
}

/// Writes methods of [`Lanes`] whose whole body is an expression of intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) $(-> $result)? {
            unsafe { $body }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub(super) use intrinsics;

/// Work that can be compiled for any vector.
pub(crate) trait Vectorised {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Two plain words, which the compiler maps onto SSE2 or the like where it can.
#[derive(Clone, Copy)]
pub(super) struct Portable(u64, u64);

impl Lanes for Portable {
    const COUNT: usize = 2;
    const IS_UNROLLED: bool = false;
    type Narrow = Self;

    #[inline(always)]
    fn zero() -> Self {
        Self(0, 0)
    }
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self(words[0], words[1])
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&[self.0, self.1]);
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0, self.1 & other.1)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits, self.1 >> bits)
    }
    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        u64::from(self.0 != 0) | u64::from(self.1 != 0) << 1
    }
    #[inline(always)]
    fn previous_lanes(self) -> Self {
        Self(0, self.0)
    }
    #[inline(always)]
    fn next_lanes(self) -> Self {
        Self(self.1, 0)
    }
    #[inline(always)]
    fn transpose([first, second, ..]: &mut [Self; 8]) {
        std::mem::swap(&mut first.1, &mut second.0);
    }
}
