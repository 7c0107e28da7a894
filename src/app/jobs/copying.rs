//! These jobs turn cells into text for the system's clipboard.

use std::time::Duration;

use petri::{Analyst, Control, Format, Identity, Options, Seed, Snapshot};

use super::{Failure, JobKind, Link, Work};

/// An X11 request holds a little under 16 MiB.
const MAX_CLIPBOARD_BYTES: usize = 15 << 20;
const APGCODE_TIME_LIMIT: Duration = Duration::from_secs(10);

impl JobKind {
    pub const COPYING: Self = Self::named("copying").shown_as("Copying");
    pub const COPYING_TEXT: Self = Self::named("copying text").shown_as("Copying");
}

/// Writes copied cells in the most compact form that other programs read.
#[derive(Clone, Debug)]
pub struct CopyJob(pub Seed);

#[derive(Clone, Debug)]
pub struct CopiedCells {
    pub text: String,
    /// This is false for a huge pattern, whose text is only a remark.
    pub is_pattern: bool,
}

impl Work for CopyJob {
    type Answer = CopiedCells;

    fn kind(&self) -> JobKind {
        JobKind::COPYING
    }

    fn runs_an_engine(&self) -> bool {
        false
    }

    fn run(self, _: &Link<'_>) -> Result<CopiedCells, Failure> {
        let mut seed = self.0;
        // In another program, a position and a generation would only be in the way.
        let (pattern, rule) = (seed.snapshot.pattern(), seed.snapshot.rule());
        if let Some(bounds) = pattern.bounds().filter(|_| rule.board().is_none()) {
            seed.about.move_commands(&-bounds.top_left());
            seed.snapshot = Snapshot::new(pattern.at_origin(), rule.clone());
        }
        let remark = format!(
            "A pattern of {} cells was copied in Petri.",
            seed.snapshot.pattern().population()
        );
        Ok(match compact_bytes(seed, MAX_CLIPBOARD_BYTES) {
            Some((bytes, _)) => CopiedCells {
                text: String::from_utf8_lossy(&bytes).into_owned(),
                is_pattern: true,
            },
            None => CopiedCells {
                text: remark,
                is_pattern: false,
            },
        })
    }
}

/// Writes the seed as RLE if that fits in `limit` bytes, and otherwise as macrocell. Returns `None`
/// if neither fits.
pub(super) fn compact_bytes(mut seed: Seed, limit: usize) -> Option<(Vec<u8>, Format)> {
    let may_be_flat = seed.snapshot.pattern().population() <= limit.into();
    [Format::Rle, Format::Macrocell]
        .into_iter()
        .skip(usize::from(!may_be_flat))
        .find_map(|format| {
            seed.style = seed.style.converted(format);
            seed.write()
                .ok()
                .map(|written| (written.bytes, format))
                .filter(|(bytes, _)| bytes.len() <= limit)
        })
}

/// Writes cells in the form that the user chose.
#[derive(Clone, Debug)]
pub struct CopyTextJob {
    pub seed: Seed,
    pub form: CopyAs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyAs {
    Grid,
    List,
    Rle,
    Apgcode,
}

#[derive(Clone, Debug)]
pub struct CopiedText {
    pub text: String,
    pub form_name: String,
}

impl Work for CopyTextJob {
    type Answer = CopiedText;

    fn kind(&self) -> JobKind {
        JobKind::COPYING_TEXT
    }

    fn runs_an_engine(&self) -> bool {
        self.form == CopyAs::Apgcode
    }

    fn run(self, link: &Link<'_>) -> Result<CopiedText, Failure> {
        let Self { mut seed, form } = self;
        let format = match form {
            CopyAs::Grid => Format::Grid,
            CopyAs::List => Format::Pairs,
            CopyAs::Rle => Format::Rle,
            CopyAs::Apgcode => return copy_apgcode(&seed, link.options.clone(), link.control),
        };
        seed.style = seed.style.converted(format);
        match seed.write() {
            Ok(written) if written.bytes.len() <= MAX_CLIPBOARD_BYTES => Ok(CopiedText {
                text: String::from_utf8_lossy(&written.bytes).into_owned(),
                form_name: format.to_string(),
            }),
            _ => Err(Failure::new("That is too large to copy in this form.")),
        }
    }
}

fn copy_apgcode(seed: &Seed, options: Options, control: &Control) -> Result<CopiedText, Failure> {
    let alone = seed.snapshot.with_rule(seed.snapshot.rule().on(None));
    match Analyst::new(options, APGCODE_TIME_LIMIT).identify(&alone, control) {
        Ok(Identity::Periodic(object)) if let Some(text) = object.apgcode.clone() => {
            Ok(CopiedText {
                text,
                form_name: "apgcode".to_owned(),
            })
        }
        Ok(_) => Err(Failure::new(
            "No apgcode was found. Only still lifes, oscillators and spaceships have one.",
        )),
        Err(error) => Err(Failure::new(format!("The analysis stopped: {error}."))),
    }
}
