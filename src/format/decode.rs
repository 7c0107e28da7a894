//! From bytes to text: gzip, and the encodings that editors save in.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::{Cause, NOT_TEXT};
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

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    let unmarked = match bytes {
        _ if is_zip(bytes) => {
            return Err(Cause::OtherKind(
                "an office document, or a zip inside another archive; export it as CSV, or unpack it",
            ));
        }
        [1..=255, 0, 1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=255, 0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    };
    let text = match Encoding::for_bom(bytes).or(unmarked) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => str::from_utf8(bytes).map_or_else(
            |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
            Cow::from,
        ),
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        Err(NOT_TEXT)
    } else {
        Ok(text)
    }
}
