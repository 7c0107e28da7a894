//! Finding the patterns, scripts and rules of an installed Golly.

use std::fs;
use std::path::{Path, PathBuf};

/// Returns the folders in which Golly's own files may be, likeliest first.
fn usual_places() -> impl Iterator<Item = PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let program = format!("golly{}", std::env::consts::EXE_SUFFIX);
    let beside_program = std::env::split_paths(&path)
        .find_map(|folder| folder.join(&program).canonicalize().ok())
        .and_then(|program| program.parent().map(Path::to_owned));
    let packaged = ["/usr/share/golly", "/usr/local/share/golly"].map(PathBuf::from);
    // Elsewhere Golly is unpacked by hand, into a folder that is named for its version.
    let parents = [
        Some("/Applications".into()),
        std::env::var_os("ProgramFiles"),
        std::env::home_dir().map(Into::into),
    ];
    let is_golly = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with("golly")
    };
    let entries = parents.into_iter().flatten().flat_map(fs::read_dir);
    let unpacked = entries.flatten().flatten().filter(is_golly);
    beside_program
        .into_iter()
        .chain(packaged)
        .chain(unpacked.map(|entry| entry.path()))
}

/// Returns the folder that holds Golly's patterns and scripts, if Golly is installed.
pub fn installed() -> Option<PathBuf> {
    usual_places().find(|folder| folder.join("Patterns").is_dir())
}

#[cfg(feature = "gui")]
pub fn patterns() -> Option<PathBuf> {
    Some(installed()?.join("Patterns"))
}

/// Returns Golly's rule folders, with the user's own before those that come with Golly. Some of
/// them may not exist.
pub fn rule_folders() -> Vec<PathBuf> {
    let data = directories::BaseDirs::new().map(|base| {
        if cfg!(any(windows, target_os = "macos")) {
            base.data_dir().join("Golly")
        } else {
            base.home_dir().join(".golly")
        }
    });
    let users = data.map(|data| moved_user_folder(&data).unwrap_or(data.join("Rules")));
    let gollys = usual_places().map(|folder| folder.join("Rules"));
    users.into_iter().chain(gollys).collect()
}

fn moved_user_folder(data: &Path) -> Option<PathBuf> {
    let preferences = fs::read(data.join("GollyPrefs")).ok()?;
    let preferences = String::from_utf8_lossy(&preferences);
    let mut lines = preferences.lines();
    let folder = lines.find_map(|line| line.strip_prefix("user_rules="))?;
    Some(PathBuf::from(folder.trim())).filter(|folder| folder.is_absolute())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gollys_preferences_can_move_its_folder() {
        let data = tempfile::tempdir().unwrap();
        assert_eq!(moved_user_folder(data.path()), None);
        let moved = data.path().join("My Rules");
        let preferences = format!("tool_bar=1\r\nuser_rules={}\r\n", moved.display());
        fs::write(data.path().join("GollyPrefs"), preferences).unwrap();
        assert_eq!(moved_user_folder(data.path()), Some(moved));
    }
}
