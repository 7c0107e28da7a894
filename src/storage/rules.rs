//! Finding rule files on the disk, and installing new ones.
//!
//! Nothing is kept between lookups, so each gives the file as it is on the disk at that moment.

use std::fs;
use std::path::{Path, PathBuf};

use petri::RuleError;
use petri::internal::{DiskFile, FileError, MAX_RULE_FILE_BYTES, RuleFile, RuleSet, RuleSource};

use super::golly;
use super::wording::{display_path, plain_cause};

/// A folder of `NAME.rule` files.
#[derive(Debug)]
pub struct Folder(pub PathBuf);

impl RuleSource for Folder {
    fn find(&self, name: &str) -> Result<Option<RuleFile>, RuleError> {
        let path = self.0.join(RuleFile::file_name(name));
        let paths = RuleFile::EXTENSIONS.map(|extension| path.with_extension(extension));
        let mut found = paths.iter().map(|path| read(name, path));
        found.find_map(Result::transpose).transpose()
    }
}

/// Returns a file's present size and time, or `None` if there is no such file. A pipe or a device
/// does not count, since reading it could wait for ever.
pub(super) fn look_at(name: &str, path: &Path) -> Option<DiskFile> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(DiskFile {
        name: name.to_owned(),
        path: std::path::absolute(path).unwrap_or(path.to_owned()),
        modified: metadata.modified().ok(),
        length: metadata.len(),
    })
}

/// Reads the file at `path` as the rule file for `name`. Returns `None` if there is no such file.
pub(super) fn read(name: &str, path: &Path) -> Result<Option<RuleFile>, RuleError> {
    // The size and time are taken first, so that a change during the reading is noticed later.
    let Some(place) = look_at(name, path) else {
        return Ok(None);
    };
    let origin = display_path(path);
    if place.length > MAX_RULE_FILE_BYTES as u64 {
        let cause = "too large: the limit is 16 MiB for a rule file";
        return Err(FileError::unreadable(&origin, cause));
    }
    let bytes =
        fs::read(path).map_err(|error| FileError::unreadable(&origin, &plain_cause(&error)))?;
    let text = String::from_utf8_lossy(&bytes);
    let file = RuleFile::with_extension(&extension_of(path), name, &origin, &text);
    Ok(Some(file.found_at(place)))
}

pub(super) fn extension_of(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The rule folders of an installed Golly. They are located only when a rule has to be found.
#[derive(Debug)]
struct Golly;

impl RuleSource for Golly {
    fn find(&self, name: &str) -> Result<Option<RuleFile>, RuleError> {
        // A built-in rule is the same, and looks the same, whether or not Golly is there.
        if RuleSet::built_in_names().any(|built_in| built_in == name) {
            return Ok(None);
        }
        let mut found = golly::rule_folders()
            .into_iter()
            .map(|path| Folder(path).find(name));
        found.find_map(Result::transpose).transpose()
    }
}

/// Returns Petri's own folder of rule files, which may not exist yet.
pub fn own_folder() -> PathBuf {
    match directories::ProjectDirs::from("", "", "Petri") {
        Some(folders) => folders.data_local_dir().join("rules"),
        None => std::env::temp_dir().join("petri").join("rules"),
    }
}

/// Returns a set that searches `first` and then the usual places: beside the pattern, in Petri's
/// own folder, and in Golly's folders.
pub fn with_usual_places(first: &RuleSet, pattern: Option<&Path>) -> RuleSet {
    let mut rules = first.clone();
    if let Some(folder) = pattern.and_then(Path::parent) {
        rules = rules.then(Folder(folder.to_owned()));
    }
    rules.then(Folder(own_folder())).then(Golly)
}

/// Returns the names of the rule files in the usual places.
#[cfg(feature = "gui")]
pub fn names(own_folder: &Path, pattern: Option<&Path>) -> std::collections::BTreeSet<String> {
    let mut folders = golly::rule_folders();
    folders.push(own_folder.to_owned());
    folders.extend(pattern.and_then(Path::parent).map(Path::to_owned));
    let files = folders
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    let name_of = |file: fs::DirEntry| {
        let name = file.file_name();
        let (stem, extension) = name.to_str()?.rsplit_once('.')?;
        RuleFile::EXTENSIONS
            .contains(&extension)
            .then(|| stem.to_owned())
    };
    files.filter_map(name_of).collect()
}

/// Returns advice that tells the user which file a rule needs, and where to put it.
pub fn advice_for_missing(name: &str) -> String {
    format!(
        "if it has a rule file, put {} beside the pattern or in {}",
        RuleFile::file_name(name),
        display_path(&own_folder())
    )
}

/// Saves pasted `@RULE` text in a folder, and returns its path. Another rule of that name is kept,
/// as `NAME.rule.1` or the next free number.
#[cfg(any(test, feature = "gui"))]
pub fn install(folder: &Path, name: &str, text: &str) -> std::io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let path = folder.join(RuleFile::file_name(name));
    if let Ok(old) = fs::read(&path)
        && old != text.as_bytes()
    {
        let mut numbered = (1..).map(|number: u32| path.with_added_extension(number.to_string()));
        let free = numbered.find(|path| !path.exists());
        super::atomic::write(&free.expect("some number is free"), &old)?;
    }
    super::atomic::write(&path, text.as_bytes())?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(states: u8) -> String {
        format!("@RULE A/B\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
    }

    #[test]
    fn an_installed_rule_is_found_and_the_one_that_it_replaces_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("rules");
        for states in [3, 4, 4] {
            install(&folder, "A/B", &table(states)).unwrap();
        }
        let rules = RuleSet::default().then(Folder(folder.clone()));
        assert_eq!(rules.parse("A/B").unwrap().states(), 4);
        let kept = fs::read_to_string(folder.join("A_B.rule.1")).unwrap();
        assert_eq!(kept, table(3));
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    }
}
