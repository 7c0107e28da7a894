//! This file reads a pattern, and the rule files that it needs, from a zip archive. Nothing is
//! unpacked onto the disk.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::alternative::Change;
use super::decode::is_zip;
use super::{Alternative, Cause, Hints, MAX_TEXT_BYTES, ReadError};
use crate::control::Control;
use crate::quote::sanitize;
use crate::rule::{MAX_RULE_FILE_BYTES, RuleFile};

const MAX_MEMBERS: usize = 100_000;
/// The extensions of scripts, texts, pictures, and the files that go with a rule.
const NOT_PATTERNS: [&str; 18] = [
    "lua", "py", "pl", "txt", "doc", "htm", "html", "md", "pdf", "png", "gif", "jpg", "jpeg",
    "bmp", "ruel", "colors", "icons", "zip",
];
/// A zip with one of these members is a document from a spreadsheet or a word processor.
const OFFICE_MEMBERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];

/// The pattern that was taken from a zip, not yet read.
pub(super) struct Member {
    pub(super) bytes: Vec<u8>,
    /// The caller's hints, with the archive's rule files added.
    pub(super) hints: Hints,
    /// An offer to read each of the zip's other patterns.
    pub(super) alternatives: Vec<Alternative>,
}

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The name of each pattern, with its index in the archive. `rules` lists the rule files in the
    /// same way.
    patterns: Vec<(String, usize)>,
    rules: Vec<(String, usize)>,
}

/// Returns the names of the patterns in a zip, in order, or `None` if the bytes are not an intact
/// zip.
pub fn patterns_in_zip(bytes: &[u8]) -> Option<Vec<String>> {
    let archive = Archive::open(bytes).ok()??;
    Some(archive.patterns.into_iter().map(|(name, _)| name).collect())
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl<'a> Archive<'a> {
    /// Lists the members of a zip. Returns `None` if the bytes are not a zip, or are an office
    /// document.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Option<Self>, Cause> {
        if !is_zip(bytes) {
            return Ok(None);
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Cause::DamagedZip)?;
        if zip.len() > MAX_MEMBERS {
            return Err(Cause::TooLarge("100,000 files in a zip"));
        }
        let (mut patterns, mut rules) = (Vec::new(), Vec::new());
        for (index, name) in zip.file_names().enumerate() {
            let name = sanitize(&name.map_err(|_| Cause::DamagedZip)?);
            let file = last_part(&name).to_lowercase();
            let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
            if OFFICE_MEMBERS.contains(&&*name) {
                return Ok(None);
            } else if file.is_empty() || file.starts_with('.') || name.contains("__MACOSX/") {
                continue;
            } else if RuleFile::EXTENSIONS.contains(&extension) {
                rules.push((name, index));
            } else if !file.contains("readme") && !NOT_PATTERNS.contains(&extension) {
                patterns.push((name, index));
            }
        }
        patterns.sort();
        // If one rule has two files the first is used, and `rule` sorts before `table` and `tree`.
        rules.sort_by_cached_key(|(name, _)| name.rsplit('.').next().map(str::to_lowercase));
        Ok(Some(Self {
            zip,
            patterns,
            rules,
        }))
    }

    /// Unpacks the pattern that the hints name or, if they name none, the zip's only pattern.
    pub(super) fn member(mut self, hints: &Hints, control: &Control) -> Result<Member, ReadError> {
        let chosen = self.choose(hints.member.as_deref());
        let others = self
            .patterns
            .iter()
            .filter(|(_, index)| chosen != Ok(*index));
        let offer = |(name, _): &(String, usize)| hints.alternative(name, Change::Member(name));
        let alternatives: Vec<Alternative> = others.map(offer).collect();
        let index = match chosen {
            Ok(index) => index,
            Err(cause) => return Err(ReadError::from(cause).offering(alternatives)),
        };
        let bytes = self.unpack(index, MAX_TEXT_BYTES, "512 MiB of text", control)?;
        let mut hints = hints.clone();
        hints.rules = hints.rules.with_files(self.rule_files(control)?);
        Ok(Member {
            bytes,
            hints,
            alternatives,
        })
    }

    /// Returns the index of the wanted pattern. Its name may leave out the folders if only one
    /// pattern then fits.
    fn choose(&self, wanted: Option<&str>) -> Result<usize, Cause> {
        let exact = self.patterns.iter().find(|(name, _)| wanted == Some(name));
        let fits = |(name, _): &&(String, usize)| wanted.is_none_or(|it| it == last_part(name));
        let fitting: Vec<_> = self.patterns.iter().filter(fits).collect();
        match (exact, &fitting[..], wanted) {
            (Some(&(_, index)), ..) | (_, &[&(_, index)], _) => Ok(index),
            (_, [], Some(wanted)) => Err(Cause::NoSuchMember(sanitize(wanted))),
            (_, [], None) => Err(Cause::OtherKind(
                "a zip archive with no pattern in it; texts and scripts are not opened",
            )),
            (_, several, _) => Err(Cause::SeveralPatterns(several.len())),
        }
    }

    fn rule_files(&mut self, control: &Control) -> Result<Vec<RuleFile>, Cause> {
        let mut room = 4 * MAX_RULE_FILE_BYTES;
        let mut files = Vec::new();
        for (path, index) in std::mem::take(&mut self.rules) {
            let limit = "16 MiB for a rule file, and 64 MiB for all in a zip";
            let bytes = self.unpack(index, room.min(MAX_RULE_FILE_BYTES), limit, control)?;
            room -= bytes.len();
            let file = last_part(&path);
            let (name, extension) = file.rsplit_once('.').unwrap_or((file, ""));
            files.push(RuleFile::with_extension(
                &extension.to_lowercase(),
                name,
                &path,
                &String::from_utf8_lossy(&bytes),
            ));
        }
        Ok(files)
    }

    fn unpack(
        &mut self,
        index: usize,
        most: usize,
        limit: &'static str,
        control: &Control,
    ) -> Result<Vec<u8>, Cause> {
        let mut file = self.zip.by_index(index).map_err(|_| Cause::DamagedZip)?;
        let mut bytes = Vec::new();
        // The size that the zip declares may be false, so the unpacked bytes are counted too.
        while file.size().max(bytes.len() as u64) <= most as u64 {
            let read = file.by_ref().take(4 << 20).read_to_end(&mut bytes);
            if read.map_err(|_| Cause::DamagedZip)? == 0 {
                return Ok(bytes);
            } else if control.is_cancelled() {
                return Err(Cause::Cancelled);
            }
        }
        Err(Cause::TooLarge(limit))
    }
}
