//! Version 1 of the settings, which knew a command by its label in the menus.

/// The labels whose commands got an unrelated stable name. For every other command, the name is the
/// label's words joined by hyphens.
const RENAMED: [(&str, &str); 25] = [
    ("Save the seed", "save"),
    ("Save the seed as", "save-as"),
    ("Save this generation as", "save-generation"),
    ("Numbered board with its counts", "export-board"),
    ("Picture of the pattern or selection", "export-picture"),
    ("Picture of the view", "export-view"),
    ("Animated GIF", "export-gif"),
    ("Population as CSV", "export-populations"),
    ("Name, author and comments", "edit-comments"),
    ("Save the selection as a stamp", "save-stamp"),
    ("Land, or else play or pause", "confirm"),
    ("Clear everything", "clear"),
    ("Full screen, for a projector", "projector"),
    ("Back to the seed", "back-to-the-start"),
    ("Make this the seed", "make-this-the-start"),
    ("Show the trail (History)", "record-history"),
    ("Clear the trail", "clear-history"),
    ("Drop all marks", "plain-rule"),
    ("Run a Lua script", "run-script"),
    ("Snap to a spaceship's lane", "snap"),
    ("Vary a spaceship", "vary"),
    ("Show the outcome while placing", "look-ahead"),
    ("Compare with an answer or a tab", "compare"),
    ("Predict the next generation", "predict"),
    ("Keys and rules", "help"),
];

/// Returns the stable name of the command that had this label.
pub fn command_name(label: &str) -> String {
    if let Some((_, name)) = RENAMED.iter().find(|(old, _)| *old == label) {
        return (*name).to_owned();
    }
    let plain = label.to_lowercase().replace(['\'', ',', ':'], "");
    plain.replace(' ', "-")
}
