//! Listing a folder of patterns as a tree, with enough of each file's text to search it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use petri::Control;

use super::wording::display_name;

const EXTENSIONS: [&str; 12] = [
    "rle", "cells", "mc", "lif", "life", "gz", "txt", "csv", "tsv", "mcl", "zip", "pbm",
];
const MAX_ENTRIES: usize = 200_000;
const MAX_DEPTH: usize = 32;
/// The number of bytes at the start of a file in which its name, rule and comments are sought.
const HEAD_BYTES: u64 = 4096;
/// The number of entries after which files are no longer opened, so only their paths can be
/// searched.
const MAX_FILES_OPENED: usize = 20_000;

/// A file or a folder. In a listing, each folder is followed by its contents.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub name: String,
    /// The number of folders above the entry, which is 0 for a folder at the top.
    pub depth: usize,
    /// For a folder, the number of files in it and below it.
    pub files: Option<usize>,
    /// The titles of the folders that the entry is in, as in "Life/Guns".
    pub place: String,
    /// The file's comments and rule in lower case, for searching.
    pub words: String,
}

/// Adds to `entries` the folder, under the given title, and every file below it that may be a
/// pattern.
pub fn list(
    folder: &Path,
    title: &str,
    entries: &mut Vec<Entry>,
    control: &Control,
) -> io::Result<()> {
    let top = Entry {
        path: folder.to_owned(),
        name: title.to_owned(),
        depth: 0,
        files: Some(0),
        place: String::new(),
        words: String::new(),
    };
    add_folder(top, entries, control).map(drop)
}

/// Adds a folder and its contents, and returns the number of files in it and below it. A subfolder
/// with no files is left out.
fn add_folder(folder: Entry, entries: &mut Vec<Entry>, control: &Control) -> io::Result<usize> {
    let mut children: Vec<(bool, String, PathBuf)> = Vec::new();
    for child in fs::read_dir(&folder.path)?.flatten() {
        // A link to a folder is not followed, so there can be no loop.
        let is_file = !child.file_type().is_ok_and(|kind| kind.is_dir());
        let (path, name) = (
            child.path(),
            child.file_name().to_string_lossy().to_lowercase(),
        );
        let is_pattern = name
            .rsplit_once('.')
            .is_some_and(|(_, end)| EXTENSIONS.contains(&end));
        if !name.starts_with('.')
            && if is_file {
                is_pattern
            } else {
                folder.depth < MAX_DEPTH
            }
        {
            children.push((is_file, name, path));
        }
    }
    children.sort();
    let (at, depth, mut files) = (entries.len(), folder.depth, 0);
    let place = format!("{}/{}", folder.place, folder.name);
    entries.push(folder);
    for (is_file, _, path) in children {
        if entries.len() >= MAX_ENTRIES || control.is_cancelled() {
            break;
        }
        let is_opened = is_file && entries.len() < MAX_FILES_OPENED;
        let entry = Entry {
            name: display_name(&path),
            depth: depth + 1,
            files: None,
            place: place.trim_start_matches('/').to_owned(),
            words: is_opened
                .then(|| words_of(&path))
                .flatten()
                .unwrap_or_default(),
            path,
        };
        if is_file {
            entries.push(entry);
            files += 1;
        } else {
            files += add_folder(entry, entries, control).unwrap_or(0);
        }
    }
    entries[at].files = Some(files);
    if files == 0 && depth > 0 {
        entries.truncate(at);
    }
    Ok(files)
}

/// Returns the comment lines and the rule at the start of a file, in lower case.
fn words_of(path: &Path) -> Option<String> {
    // Opening a pipe would wait for ever.
    let file = path.is_file().then(|| File::open(path).ok())??;
    let stream: Box<dyn Read> = if path.extension()?.eq_ignore_ascii_case("gz") {
        Box::new(flate2::read::GzDecoder::new(file))
    } else {
        Box::new(file)
    };
    let mut head = Vec::new();
    stream.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let head = String::from_utf8_lossy(&head).to_lowercase();
    let is_words = |line: &&str| line.starts_with(['#', '!']) || line.contains("rule");
    let lines = head.lines().filter(is_words).map(without_addresses);
    Some(lines.collect::<Vec<_>>().join("\n"))
}

/// Removes e-mail addresses, which would match searches: `esr@snark.thyrsus.com` has nothing to do
/// with the Snark. A rule with a custom neighbourhood has an `@` too, and is kept.
fn without_addresses(line: &str) -> String {
    let words = line.split_inclusive(char::is_whitespace);
    let is_kept = |word: &&str| !word.contains('@') || word.contains(",n@");
    words.filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_listed_as_a_tree_with_its_words() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            (
                "a.rle",
                "#C Very Small, by ada@snark.org\nx = 1, y = 1, rule = B36/S23\no!",
            ),
            ("Guns/b.cells", "!Name: Bee\nO\n"),
            ("notes/read.me", ""),
        ];
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut entries = Vec::new();
        list(folder.path(), "Mine", &mut entries, &Control::new()).unwrap();
        let outline: Vec<_> = entries
            .iter()
            .map(|entry| (&*entry.place, &*entry.name, entry.files))
            .collect();
        let expected = [
            ("", "Mine", Some(2)),
            ("Mine", "Guns", Some(1)),
            ("Mine/Guns", "b.cells", None),
            ("Mine", "a.rle", None),
        ];
        assert_eq!(outline, expected);
        assert!(entries[3].words.contains("very small") && entries[3].words.contains("b36/s23"));
        assert!(!entries[3].words.contains("snark"));
    }
}
