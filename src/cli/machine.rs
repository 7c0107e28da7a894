//! Defines the flags that say how much of the machine to use.

use std::num::NonZeroUsize;

use petri::Options;
use petri::internal::Overrides;

use crate::text::{NumberError, parse_within};

#[derive(clap::Args)]
pub struct Machine {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_positive, help_heading = "Machine")]
    threads: Option<NonZeroUsize>,
    /// The memory limit, in MiB [default: half of the machine's memory]
    #[arg(long, value_name = "MIB", value_parser = parse_positive, help_heading = "Machine")]
    max_memory: Option<NonZeroUsize>,
    /// Forces or forbids engines and fast paths, as in "tiles,no-lifted-ships", for tests and benchmarks
    #[arg(long = "override", value_name = "LIST", hide = true)]
    overrides: Option<Overrides>,
}

impl Machine {
    pub fn options(&self) -> Options {
        let mut options = Options::default().overrides(self.overrides.unwrap_or_default());
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(mebibytes) = self.max_memory {
            options = options.max_memory(mebibytes.get().saturating_mul(1 << 20));
        }
        options
    }
}

pub fn parse_positive(text: &str) -> Result<NonZeroUsize, NumberError> {
    let number = parse_within(text, 1..=usize::MAX as u64)?;
    Ok(NonZeroUsize::new(number as usize).expect("the range starts at 1"))
}
