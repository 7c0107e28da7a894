//! This file turns bytes into text. It undoes gzip, and decodes the encodings that editors save in.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::error::{Cause, NOT_TEXT, UTF16_WITHOUT_BOM};
use crate::control::Control;

/// The most text that a file may hold, after unpacking: 512 MiB.
pub const MAX_TEXT_BYTES: usize = 512 << 20;

const TOO_MUCH_TEXT: Cause = Cause::TooLarge("512 MiB of text");

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3 | 5, 4 | 6, ..])
}

pub(super) fn unpack<'a>(bytes: &'a [u8], control: &Control) -> Result<Cow<'a, [u8]>, Cause> {
    if !is_gzip(bytes) {
        return if bytes.len() > MAX_TEXT_BYTES {
            Err(TOO_MUCH_TEXT)
        } else {
            Ok(bytes.into())
        };
    }
    let mut decoder = flate2::bufread::MultiGzDecoder::new(bytes);
    let mut unpacked = Vec::new();
    while decoder
        .by_ref()
        .take(4 << 20)
        .read_to_end(&mut unpacked)
        .map_err(|_| Cause::DamagedGzip)?
        > 0
    {
        if unpacked.len() > MAX_TEXT_BYTES {
            return Err(TOO_MUCH_TEXT);
        } else if control.is_cancelled() {
            return Err(Cause::Cancelled);
        }
    }
    Ok(unpacked.into())
}

/// Decodes the bytes as their byte order mark says, or else as UTF-8, or else as Windows-1252.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    if is_zip(bytes) {
        return Err(Cause::OtherKind(
            "an office document, or a zip inside another archive; export it as CSV, or unpack it",
        ));
    }
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => encoding.decode_without_bom_handling(&bytes[length..]).0,
        None => str::from_utf8(bytes).map_or_else(
            |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
            Cow::from,
        ),
    };
    match memchr::memchr(0, text.as_bytes()) {
        None => Ok(text),
        Some(_) if resembles_utf16(bytes) => Err(UTF16_WITHOUT_BOM),
        Some(_) => Err(NOT_TEXT),
    }
}

/// Whether the zero bytes all lie in the same half of their 16-bit units, with at least one for
/// each line, as they do in UTF-16. The answer only chooses the wording of an error.
fn resembles_utf16(bytes: &[u8]) -> bool {
    let zeros = |half| {
        bytes
            .iter()
            .skip(half)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    let lines = memchr::memchr_iter(b'\n', bytes).count();
    even.min(odd) == 0 && even.max(odd) >= lines.max(2)
}
