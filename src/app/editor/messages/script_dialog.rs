//! The dialogs about scripts, and the pasted script that one of them shows.

use std::sync::Arc;

use petri::internal::{ScriptLanguage, sanitize};

/// A dialog about scripts, as opposed to a question that a running script asks.
#[derive(Clone, Debug)]
pub enum ScriptDialog {
    Settings,
    /// Shows pasted text, and offers to run it.
    Pasted(PastedScript),
}

#[derive(Clone, Debug)]
pub struct PastedScript {
    pub language: ScriptLanguage,
    pub text: Arc<str>,
    /// The text in rows to show. Long lines are broken, so that no code can lie out of sight to the
    /// right.
    pub rows: Arc<[String]>,
}

impl PastedScript {
    const COLUMNS: usize = 88;

    pub fn new(language: ScriptLanguage, text: Arc<str>) -> Self {
        let mut rows = Vec::new();
        // Both languages also end a line at a lone carriage return.
        for line in text.lines().flat_map(|line| line.split('\r')) {
            let line: Vec<char> = sanitize(&line.replace('\t', "    ")).chars().collect();
            rows.extend(line.chunks(Self::COLUMNS).map(String::from_iter));
            if line.is_empty() {
                rows.push(String::new());
            }
        }
        Self {
            language,
            text,
            rows: rows.into(),
        }
    }
}
