//! Saving a pattern so that Petri can open it again.
//!
//! A pattern's file names its rule. If that is a rule file which would not be found from the new
//! place, the rule file goes along: below the cells in RLE, and beside the pattern in any other
//! format that names a rule.

use std::io;
use std::path::{Path, PathBuf};

use petri::internal::{GollyLimit, RuleFile, RuleSet};
use petri::{Loss, Rule, RuleError, Seed, WriteError};

use super::wording::{display_path, plain_cause};
use super::{atomic, rules};

const PICTURE_EXTENSIONS: [&str; 15] = [
    "png", "apng", "gif", "jpg", "jpeg", "bmp", "pbm", "pgm", "ppm", "tif", "tiff", "webp", "ico",
    "svg", "pdf",
];

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(
        "that is a picture's name; end a pattern's in .rle, or make a PNG or GIF with `petri render` or Export"
    )]
    PictureName,
    #[error("that is the name of {0}; end a pattern's in .rle")]
    OtherName(&'static str),
    #[error(transparent)]
    Content(#[from] WriteError),
}

/// Refuses a name under which a pattern would be taken for something else.
pub fn check_name(path: &Path) -> Result<(), SaveError> {
    let extension = match rules::extension_of(path) {
        packed if packed == "gz" => rules::extension_of(&path.with_extension("")),
        extension => extension,
    };
    match &*extension {
        "lua" | "py" => Err(SaveError::OtherName("a script")),
        "zip" => Err(SaveError::OtherName("a zip archive")),
        other if RuleFile::EXTENSIONS.contains(&other) => Err(SaveError::OtherName("a rule file")),
        other if PICTURE_EXTENSIONS.contains(&other) => Err(SaveError::PictureName),
        _ => Ok(()),
    }
}

/// A save that has been prepared but has not touched the disk, so that it can still be called off
/// because of its losses.
#[derive(Debug)]
pub struct Save {
    pub bytes: Vec<u8>,
    /// What the pattern will lack when it is opened again.
    pub losses: Vec<Loss>,
    pub golly_limit: Option<GollyLimit>,
    /// The path and the text of a rule file to put beside the pattern.
    rule_file: Option<(PathBuf, String)>,
}

impl Save {
    /// Prepares a save to the file at `path`, in the seed's style.
    pub fn for_file(seed: &Seed, path: &Path) -> Result<Self, SaveError> {
        check_name(path)?;
        Self::plan(seed, Some(path).filter(|path| !atomic::is_stream(path)))
    }

    /// Prepares a save to a terminal or a pipe, which has no folder to put a rule file in.
    pub fn for_stream(seed: &Seed) -> Result<Self, SaveError> {
        Self::plan(seed, None)
    }

    fn plan(seed: &Seed, path: Option<&Path>) -> Result<Self, SaveError> {
        let rule = seed.snapshot.rule().on(None);
        let found = rules::with_usual_places(&RuleSet::default(), path).parse(&rule.to_string());
        let is_found = found.as_ref().is_ok_and(|found| found.is_copy_of(&rule));
        let mut seed = seed.clone();
        if !is_found {
            seed.style = seed.style.with_rule_file();
        }
        let written = seed.write()?;
        // Where the name already means another rule, a new file would replace that one, or hide it
        // from the other patterns in the folder.
        let is_name_free = found.is_err_and(|error| !matches!(error, RuleError::File(_)));
        let rule_file = path
            .filter(|_| written.losses.contains(&Loss::RuleFile) && is_name_free)
            .and_then(|path| rule_file_beside(path, &rule));
        let mut losses = written.losses;
        if is_found || rule_file.is_some() {
            losses.retain(|loss| *loss != Loss::RuleFile);
        }
        Ok(Self {
            bytes: written.bytes,
            losses,
            golly_limit: seed.golly_limit(),
            rule_file,
        })
    }

    /// Returns the losses that would make the file a different pattern: the rule, its file, the
    /// board, states and marks. Work does not count as saved while there are any.
    pub fn essential_losses(&self) -> Vec<Loss> {
        let losses = self.losses.iter().copied();
        losses.filter(|loss| loss.is_essential()).collect()
    }

    /// Returns what the user should be told besides the losses.
    pub fn notes(&self) -> Vec<String> {
        let rule_file = self.rule_file.iter().map(|(path, _)| {
            format!(
                "its rule file is saved beside it, as {}",
                display_path(path)
            )
        });
        let golly_limit = self.golly_limit.iter().map(GollyLimit::to_string);
        rule_file.chain(golly_limit).collect()
    }

    /// Writes the save to the disk. The rule file is written first, so that the pattern is never
    /// there without it.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        if let Some((rule_path, text)) = &self.rule_file {
            atomic::write(rule_path, text.as_bytes()).map_err(|error| {
                let (name, cause) = (display_path(rule_path), plain_cause(&error));
                io::Error::other(format!("its rule file {name} cannot be written: {cause}"))
            })?;
        }
        atomic::write(path, &self.bytes)
    }
}

fn rule_file_beside(pattern: &Path, rule: &Rule) -> Option<(PathBuf, String)> {
    let path = pattern.with_file_name(RuleFile::file_name(&rule.to_string()));
    let is_free = path.symlink_metadata().is_err();
    Some((path, rule.source()?.to_owned())).filter(|_| is_free)
}
