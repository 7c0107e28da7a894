//! Copying, and bringing cells in as a floating preview.

use petri::{Reading, Rect, Seed, Snapshot};

use super::{Editor, Effect, Event, Floating, Job, JobKind, PasteSource, Tool};

#[derive(Default)]
pub struct Clipboard {
    /// What was last copied here, with the box that was selected.
    cells: Option<(Snapshot, Rect)>,
    /// What the system was given for it.
    text: Option<String>,
}

impl Editor {
    pub(super) fn copy(&mut self) {
        let chosen = self.document.chosen();
        let Some(rect) = self
            .document
            .active_rect()
            .or_else(|| chosen.pattern().bounds())
        else {
            return;
        };
        let mut seed = Seed::new(chosen.clone());
        if self.document.selection.is_none() {
            seed.about = self.document.about.clone();
        }
        self.clipboard = Clipboard {
            cells: Some((chosen, rect)),
            text: None,
        };
        self.start(Job::Copy(seed));
    }

    pub(super) fn copied(&mut self, text: String, is_pattern: bool) {
        if !is_pattern {
            self.warn("That is too large for the system's clipboard. It can be pasted here, or saved as a file.");
        }
        self.clipboard.text = Some(text.clone());
        self.effects.push(Effect::Copy(text));
    }

    pub(super) fn paste(&mut self) {
        if self.is_busy_with(JobKind::Copying) {
            self.paste_own();
        } else {
            self.start(Job::Paste(PasteSource::Clipboard(
                self.clipboard.text.clone(),
            )));
        }
    }

    pub(super) fn paste_own(&mut self) {
        if let Some((cells, rect)) = self.clipboard.cells.clone() {
            self.float(&cells, Some(rect), true);
        }
    }

    pub(super) fn pasted(&mut self, reading: Reading, text: Option<String>) {
        if !reading.notes.is_empty() {
            let retry = |other: &petri::Alternative| {
                Some((
                    format!("Read with {}", other.label),
                    Event::PasteText(text.clone()?, other.hints.clone()),
                ))
            };
            self.offer(
                format!(
                    "Pasted as {}: {}.",
                    reading.summary,
                    reading.notes.join("; ")
                ),
                reading.alternatives.iter().filter_map(retry).collect(),
            );
        }
        // Other formats are silent on the rule, and that is no reason to change it.
        let names_rule = matches!(
            reading.seed.style.format(),
            petri::Format::Rle | petri::Format::Macrocell | petri::Format::Life105
        );
        self.float(&reading.seed.snapshot, None, names_rule);
    }

    /// Hangs cells from the pointer until they land.
    pub(super) fn float(&mut self, cells: &Snapshot, rect: Option<Rect>, names_rule: bool) {
        let Some(rect) = rect.or_else(|| cells.pattern().bounds()) else {
            return self.inform("That pattern has no live cells.");
        };
        self.pause();
        let mut floating = Floating::new(cells.pattern(), &rect, false);
        floating.offset = self
            .pointed_cell()
            .unwrap_or_else(|| self.view.camera.cell_at([0.0; 2]));
        let now = self.document.now();
        let rule = cells.rule().on(now.rule().board());
        if names_rule && rule != *now.rule() {
            if now.pattern().is_empty() {
                floating.rule = Some(rule);
            } else {
                let name = crate::text::rule_name(&rule.on(None));
                self.offer(
                    format!("This pattern is meant for {name}. Place it, then switch if you wish."),
                    vec![("Use its rule".to_owned(), Event::SetRule(rule))],
                );
            }
        }
        self.zoom_out_to_hold(&floating.placed_rect());
        self.tools.tool = Tool::Select;
        (self.document.selection, self.document.floating) = (None, Some(floating));
    }
}
