//! The run-time choice of which vector to use.

use super::lanes::{Lanes, Portable, Vectorised};

/// Vector instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl InstructionSet {
    /// Slowest first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            (Kind::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (
                Kind::Avx512,
                is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("avx512bw")
                    && has_avx2(),
            ),
            #[cfg(target_arch = "aarch64")]
            (Kind::Neon, std::arch::is_aarch64_feature_detected!("neon")),
        ];
        kinds
            .into_iter()
            .filter_map(|(kind, is_present)| is_present.then_some(Self(kind)))
    }

    pub(crate) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Kind::Portable))
    }

    /// The words in one of its vectors.
    pub(crate) fn lanes(self) -> usize {
        struct Count;
        impl Vectorised for Count {
            type Output = usize;
            fn run<V: Lanes>(self) -> usize {
                V::COUNT
            }
        }
        self.run(Count)
    }

    #[inline]
    pub(crate) fn run<W: Vectorised>(self, work: W) -> W::Output {
        match self.0 {
            Kind::Portable => run_portable(work),
            // SAFETY: `available` makes these kinds only after detecting their instructions.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { super::x86::run_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { super::x86::run_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon => unsafe { super::arm::run_neon(work) },
        }
    }
}

/// With the instructions for single words that came at the same time.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

/// Kept out of line like the others, lest its buffers swell the frames of a deep recursion.
#[inline(never)]
fn run_portable<W: Vectorised>(work: W) -> W::Output {
    work.run::<Portable>()
}
