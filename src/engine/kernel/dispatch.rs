//! Chooses at run time which vector instructions to use.

use super::lanes::{Lanes, Portable, Vectorised};
use crate::engine::{FastPath, Overrides};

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
    /// Lists the kinds that are compiled in, slowest first, each with whether this processor has
    /// it.
    fn detect() -> impl Iterator<Item = (Kind, bool)> {
        [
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
        ]
        .into_iter()
    }

    fn available() -> impl Iterator<Item = Self> {
        Self::detect().filter_map(|(kind, is_present)| is_present.then_some(Self(kind)))
    }

    /// Returns the fastest set that this processor has and the overrides allow.
    pub(crate) fn best(overrides: Overrides) -> Self {
        let is_allowed = |set: &Self| match set.0 {
            Kind::Portable => true,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 if !overrides.allows(FastPath::Avx512) => false,
            _ => overrides.allows(FastPath::Vectors),
        };
        Self::available()
            .filter(is_allowed)
            .last()
            .unwrap_or(Self(Kind::Portable))
    }

    /// Lists the sets that a test can run here. The first call names on standard error each set
    /// that this processor lacks, so that a passing run does not seem to vouch for it.
    #[cfg(test)]
    pub(crate) fn testable() -> impl Iterator<Item = Self> {
        use std::io::Write;
        static WARNING: std::sync::Once = std::sync::Once::new();
        WARNING.call_once(|| {
            let sets = Self::detect().map(|(kind, is_present)| (format!("{kind:?}"), is_present));
            #[cfg(target_arch = "x86_64")]
            let sets = sets.chain([("VBMI".to_owned(), has_vbmi())]);
            for (name, _) in sets.filter(|(_, is_present)| !is_present) {
                // The test harness would hide what `eprintln!` prints in a test that passes.
                let warning =
                    format!("warning: this processor lacks {name}, so that code is NOT TESTED\n");
                std::io::stderr().write_all(warning.as_bytes()).unwrap();
            }
        });
        Self::available()
    }

    #[cfg(target_arch = "aarch64")]
    pub(super) fn has_vectors(self) -> bool {
        self.0 != Kind::Portable
    }

    /// Returns the number of words in one vector of this set.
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

/// Detects AVX2, together with the instructions for single words that were introduced with it.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
pub(super) fn has_vbmi() -> bool {
    is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")
}

/// This is kept out of line like the others, so that its buffers do not swell the frames of a deep
/// recursion.
#[inline(never)]
fn run_portable<W: Vectorised>(work: W) -> W::Output {
    work.run::<Portable>()
}
