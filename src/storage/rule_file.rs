//! One rule file on the disk: opening it by its path, and following the edits to it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use petri::internal::{DiskFile, FileError, RuleFile, RuleSet};
use petri::{Rule, RuleError};

use super::rules;
use super::wording::{display_path, plain_cause};

/// Returns whether the path has the extension of a rule file.
pub fn is_rule_file(path: &Path) -> bool {
    RuleFile::EXTENSIONS.contains(&&*rules::extension_of(path))
}

/// Reads the rule in a file, which may be in any folder. The file is not copied, so a [`Watch`]
/// follows the edits to that very file. A save takes the rule along wherever it would not be found.
pub fn open(path: &Path) -> Result<Rule, RuleError> {
    let name = rule_name(path);
    let file = rules::read(&name, path)?.ok_or_else(|| {
        let cause = plain_cause(&io::ErrorKind::NotFound.into());
        FileError::unreadable(&display_path(path), &cause)
    })?;
    rules::with_usual_places(&RuleSet::default().with_files([file]), Some(path)).parse(&name)
}

/// Returns the name on the file's `@RULE` line, or else the file's own name. Patterns use the
/// former, even if the file was downloaded as `Spark (1).rule`.
fn rule_name(path: &Path) -> String {
    const OPENING_BYTES: u64 = 4096;
    let mut opening = Vec::new();
    if path.is_file() {
        // Reading the whole file meets the same error, and reports it.
        let _ =
            File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut opening));
    }
    match RuleFile::from_text(&String::from_utf8_lossy(&opening)) {
        Ok(file) => file.name().to_owned(),
        Err(_) => display_path(Path::new(path.file_stem().unwrap_or_default())),
    }
}

/// A watch that notices when the files that a rule was read from are changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    /// The last valid rule that the files gave.
    rule: Rule,
    /// The files as they were last seen. They are newer than `rule` if an edit has broken them.
    seen: Vec<DiskFile>,
}

impl Watch {
    /// Starts to watch a rule's files. Returns `None` if the rule was not read from a disk.
    pub fn of(rule: &Rule) -> Option<Self> {
        let seen = rule.disk_files().to_vec();
        (!seen.is_empty()).then(|| Self {
            rule: rule.on(None),
            seen,
        })
    }

    /// Checks the files. If they have changed, returns the different rule that they now give,
    /// without a board, or the error in them. Each change is reported once, and while there is none
    /// this reads only the files' sizes and times.
    pub fn poll(&mut self) -> Option<Result<Rule, RuleError>> {
        // Editors remove a file for a moment as they save it, so a missing one is waited for.
        let look_again = |file: &DiskFile| rules::look_at(&file.name, &file.path);
        let now: Vec<DiskFile> = self.seen.iter().map(look_again).collect::<Option<_>>()?;
        if now == self.seen {
            return None;
        }
        self.seen = now;
        match self.read_again() {
            Ok(rule) if rule == self.rule => None,
            Ok(rule) => {
                self.rule = rule.clone();
                Some(Ok(rule))
            }
            Err(error) => Some(Err(error)),
        }
    }

    fn read_again(&self) -> Result<Rule, RuleError> {
        let mut places = RuleSet::default();
        for (at, file) in self.seen.iter().enumerate() {
            let file = rules::read(&file.name, &file.path)?;
            // As in `open`, the first file comes even before a preset of the same name.
            places = match at {
                0 => places.with_files(file),
                _ => places.then(Vec::from_iter(file)),
            };
        }
        places.parse(&self.rule.to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn table(name: &str, states: u16) -> String {
        format!("@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:none\n")
    }

    #[test]
    fn a_file_opens_under_the_name_that_it_gives_itself() {
        let folder = tempfile::tempdir().unwrap();
        let bare = table("", 5).replace("@RULE \n@TABLE\n", "");
        for (file, text, name) in [
            ("Spark (1).rule", table("Spark", 5), "Spark"),
            ("Maze.RULE", table("Maze", 5), "Maze"),
            ("Old.table", bare, "Old"),
        ] {
            let path = folder.path().join(file);
            fs::write(&path, text).unwrap();
            assert!(is_rule_file(&path));
            let rule = open(&path).unwrap();
            assert_eq!((&*rule.to_string(), rule.states()), (name, 5));
            assert_eq!(rule.disk_files()[0].path, path);
        }
        let error = open(&folder.path().join("Gone.rule")).unwrap_err();
        assert!(error.to_string().contains("no such file"));
    }

    #[test]
    fn each_edit_is_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("A-b.rule");
        let shared = folder.path().join("A-shared.rule");
        fs::write(&path, table("A-b", 3)).unwrap();
        fs::write(&shared, "@RULE A-shared\n@NAMES\n1 one\n").unwrap();
        let places = RuleSet::default().then(rules::Folder(folder.path().to_owned()));
        let mut watch = Watch::of(&places.parse("A-b:T9").unwrap()).unwrap();
        assert_eq!(watch.poll(), None);

        fs::remove_file(&path).unwrap();
        assert_eq!(watch.poll(), None);
        fs::write(&path, table("A-b", 30)).unwrap();
        assert_eq!(watch.poll().unwrap().unwrap().states(), 30);
        assert_eq!(places.parse("A-b").unwrap().states(), 30);
        assert_eq!(watch.poll(), None);

        fs::write(&shared, "@RULE A-shared\n@NAMES\n1 first\n").unwrap();
        assert_eq!(watch.poll().unwrap().unwrap().state_name(1), Some("first"));

        fs::write(&path, table("A-b", 300)).unwrap();
        let fault = watch.poll().unwrap().unwrap_err().to_string();
        assert!(fault.contains("A-b.rule:3"), "{fault}");
        assert_eq!(watch.poll(), None);
        assert_eq!(Watch::of(&"WireWorld".parse().unwrap()), None);
    }
}
