//! This module reads seeds from bytes and writes them back. It never touches the disk.
//!
//! Reading takes five steps: `decode` makes text of the bytes, `tidy` undoes what forums and word
//! processors did to the text, `detect` picks a reader, the reader makes a `Draft`, and `draft`
//! puts the cells on their board. The readers of published formats are in `standard`, and those of
//! hand-made grids and lists are in `classroom`.
//!
//! For writing, `write` picks the format's writer, and `loss` lists what that format leaves out.

mod alternative;
mod answer;
mod archive;
mod attached;
mod classroom;
mod dashes;
mod decode;
mod detect;
mod draft;
mod error;
mod flat;
mod golly;
mod habits;
mod hints;
mod loss;
mod number;
mod origins;
mod script;
mod seed;
mod standard;
mod style;
mod text;
mod tidy;
mod viewer;
mod write;

pub use alternative::Alternative;
pub use archive::patterns_in_zip;
pub use decode::MAX_TEXT_BYTES;
pub use draft::Reading;
pub use error::{Cause, ReadError, WriteError};
pub use golly::GollyLimit;
pub use hints::{Hints, PairOrder, Shape};
pub use loss::Loss;
pub use number::ungrouped;
pub use origins::Origins;
pub use script::ScriptLanguage;
pub use seed::{About, Seed};
pub(crate) use standard::apgcode::encode as encode_apgcode;
pub use style::{Format, Style};
pub use tidy::readable_text;
pub use viewer::{Label, LabelStyle, Opening, Paste, PasteError, PastePlan, Post};
pub use write::Written;

use crate::control::Control;
use standard::image;

impl Seed {
    /// Reads a file of any format that Petri knows, telling which from its content.
    ///
    /// # Errors
    /// Fails if the bytes are not a pattern. The error gives the line and the cause.
    pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
        Self::read_with(bytes, &Hints::default(), &Control::new())
    }

    /// Does what [`read`](Self::read) does, with hints for what a file leaves open and a way to
    /// cancel.
    ///
    /// # Errors
    /// Fails if the bytes are not a pattern, or if the reading is cancelled.
    pub fn read_with(bytes: &[u8], hints: &Hints, control: &Control) -> Result<Reading, ReadError> {
        let Some(archive) = archive::Archive::open(bytes)? else {
            return Self::read_file(bytes, hints, control);
        };
        let member = archive.member(hints, control)?;
        let mut reading = Self::read_file(&member.bytes, &member.hints, control)?;
        reading.summary.insert_str(0, "zipped ");
        reading.is_partial = true;
        reading.alternatives.extend(member.alternatives);
        Ok(reading)
    }

    fn read_file(bytes: &[u8], hints: &Hints, control: &Control) -> Result<Reading, ReadError> {
        let unpacked = decode::unpack(bytes, control)?;
        if image::is_picture(&unpacked) && hints.shape.is_none() {
            return Ok(image::read(&unpacked, hints, control)?.finish(hints)?.0);
        }
        let decoded = decode::decode(&unpacked)?;
        let tidied = tidy::tidy(&decoded);
        let text = text::select(&tidied, hints)?;
        let source = text::Source {
            text: &text,
            hints,
            control,
        };
        let mut draft = match hints.shape {
            Some(_) => classroom::read_literally(source)?,
            None => attached::read_with_rule(source, |it| detect::reader_for(it.text)?(it))?,
        };
        draft.is_partial |= hints.lines.is_some() && text.trim() != tidied.trim();
        if draft.data.is_some() && draft.is_partial {
            let others = standard::rle::other_patterns(&tidied, hints);
            draft.alternatives.extend(others);
        }
        draft.style.is_gzipped = decode::is_gzip(bytes);
        draft.style.uses_crlf = memchr::memchr(b'\n', decoded.as_bytes())
            .is_some_and(|at| decoded[..at].ends_with('\r'));
        let data = draft.data.take();
        let (mut reading, offset) = draft.finish(hints)?;
        viewer::settle(&mut reading, data, &offset);
        Ok(reading)
    }
}
