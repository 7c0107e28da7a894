//! Copies cells out of a tab, and brings cells in from the clipboard or the library.

use petri::internal::Post;
use petri::{About, Format, Point, Rect, Seed, Snapshot};

use super::editing::Editing;
use crate::app::editor::shared::clipboard::Copied;
use crate::app::editor::shared::context::{Context, TabRequest};
use crate::app::editor::shared::notices::Holds;
use crate::app::editor::tab::origin::Origin;
use crate::app::editor::tab::view::View;
use crate::app::editor::{Event, TabEvent};
use crate::app::jobs::{Input, Loaded, Placing, SaveStampJob};
use crate::document::{Document, Floating, Hold, Timeline};
use crate::text::{counted, grouped, rule_name, sentence};

pub struct Pasting<'a, 'b> {
    pub editing: &'a mut Editing,
    pub origin: &'a mut Origin,
    pub view: &'a mut View,
    /// This is set when a paste opens as a file would.
    pub has_opened: &'a mut bool,
    /// The cell under the pointer.
    pub pointed: Option<Point>,
    pub context: &'a mut Context<'b>,
}

/// Everything that there is to say about one paste, gathered so that it makes a single notice.
#[derive(Default)]
struct Remarks {
    sentences: Vec<String>,
    actions: Vec<(String, Event)>,
}

impl Remarks {
    fn on_reading(loaded: &Loaded, placing: Placing) -> Self {
        let (reading, hints) = (&loaded.reading, &loaded.hints);
        let mut remarks = Self::default();
        remarks
            .sentences
            .extend(reading.notes.iter().map(|note| sentence(note)));
        let Some(source) = loaded
            .source
            .as_ref()
            .filter(|_| placing != Placing::InPlace)
        else {
            return remarks;
        };
        // Only a tab of its own can run a post as its author meant it.
        if Post::of(&reading.seed.about).has_pastes() {
            let open = Event::Open(Input::rereading(source, hints.clone()));
            remarks
                .actions
                .push(("Open it in a new tab".to_owned(), open));
        }
        for other in &reading.alternatives {
            // Another board or numbering would give the same shape.
            let is_alike = other.hints.board != hints.board
                || other.hints.wraps != hints.wraps
                || other.hints.counts_from_one != hints.counts_from_one;
            if !is_alike {
                let retry = TabEvent::PasteInstead(Input::rereading(source, other.hints.clone()));
                remarks
                    .actions
                    .push((format!("Read with {}", other.label), retry.into()));
            }
        }
        remarks
    }
}

impl Pasting<'_, '_> {
    /// Copies the selection, or else the whole pattern. A cut passes false for `is_announced`,
    /// because the user can see that it has worked.
    pub fn copy(&mut self, is_announced: bool) {
        let document = self.editing.document();
        let mut seed = Seed::new(document.chosen());
        let pattern = seed.snapshot.pattern();
        let Some(rect) = document.active_rect().or_else(|| pattern.bounds()) else {
            return;
        };
        let (taken, all) = (pattern.population(), document.now().pattern().population());
        if taken == 0.into() {
            return self
                .context
                .inform("The selection has no live cells to copy.");
        }
        let news = if taken == all {
            seed.about = document.about_for_copy();
            format!("Copied {}.", counted(all, "cell"))
        } else {
            seed.about = document.selected_labels();
            let (taken, all) = (grouped(&taken), grouped(&all));
            format!("Copied only the selection: {taken} of {all} cells.")
        };
        if is_announced {
            self.context.inform(news);
        }
        let window = &mut *self.context.window;
        window
            .clipboard
            .copy(Copied { seed, rect }, &mut window.out);
    }

    pub fn save_stamp(&mut self, name: String) {
        let chosen = self.editing.document().chosen();
        let alone = Snapshot::new(chosen.pattern().clone(), chosen.rule().on(None));
        let mut seed = Seed::new(alone);
        seed.about.name = name;
        let folder = self.context.window.library.stamps_folder().to_owned();
        self.context
            .window
            .out
            .start_for_window(SaveStampJob { folder, seed });
    }

    pub fn paste_clipboard(&mut self, is_in_place: bool) {
        let placing = if is_in_place {
            Placing::InPlace
        } else {
            Placing::Paste
        };
        self.paste(Input::Clipboard, placing);
    }

    /// Pastes another reading of a text. It replaces the first reading, if that is still hanging
    /// from the pointer.
    pub fn paste_instead(&mut self, input: Input) {
        self.editing.abandon_floating();
        self.paste(input, Placing::Paste);
    }

    pub fn paste(&mut self, input: Input, placing: Placing) {
        let window = &*self.context.window;
        match window.job_to_load(input, placing) {
            Some(job) => self.context.start(job),
            None => self.take_own(placing),
        }
    }

    pub fn stamp(&mut self, cells: &Snapshot) {
        let cells = (cells, &About::default());
        self.place(cells, None, true, Placing::Stamp, Remarks::default());
    }

    fn opens(&self, placing: Placing) -> bool {
        placing != Placing::Stamp && self.editing.document().is_empty()
    }

    pub fn take_own(&mut self, placing: Placing) {
        let Some(Copied { seed, rect }) = self.context.window.clipboard.copied().cloned() else {
            return;
        };
        // In a file that has been emptied, a paste is most likely the second half of a cut.
        if self.opens(placing) && self.origin.path().is_none() {
            *self.origin = Origin::in_style(seed.style.clone());
            self.open_here(seed);
        } else {
            self.place(
                (&seed.snapshot, &seed.about),
                Some(rect),
                true,
                placing,
                Remarks::default(),
            );
        }
    }

    pub fn take(&mut self, loaded: Loaded, placing: Placing) {
        if self.opens(placing) && self.origin.path().is_some() {
            // The paste opens as a file would, so that it does not become the content of this tab's
            // file.
            return self.context.request(TabRequest::Open(loaded));
        } else if self.opens(placing) {
            *self.origin = Origin::of(&loaded);
            return self.open_here(loaded.reading.seed);
        }
        let seed = &loaded.reading.seed;
        // Other formats are silent on the rule, and that is no reason to change it.
        let names_rule = matches!(
            seed.style.format(),
            Format::Rle | Format::Macrocell | Format::Life105
        );
        let remarks = Remarks::on_reading(&loaded, placing);
        self.place(
            (&seed.snapshot, &seed.about),
            None,
            names_rule,
            placing,
            remarks,
        );
    }

    fn open_here(&mut self, seed: Seed) {
        *self.has_opened = true;
        let mut opened = Document::new(Timeline::new(seed.snapshot), seed.about);
        opened.drawing = self.editing.document().drawing;
        self.editing.change(|document| *document = opened);
    }

    /// Makes the cells float and follow the pointer, or lands them at once for a paste in place.
    /// `rect` is the box that was selected, if the cells were copied in this window.
    fn place(
        &mut self,
        (cells, about): (&Snapshot, &About),
        rect: Option<Rect>,
        names_rule: bool,
        placing: Placing,
        mut remarks: Remarks,
    ) {
        let Some(rect) = rect.or_else(|| cells.pattern().bounds()) else {
            return self.context.inform("That pattern has no live cells.");
        };
        let new_rule = self.compare_rules(cells, names_rule, &mut remarks);
        if placing == Placing::InPlace {
            let count = counted(cells.pattern().population(), "cell");
            remarks.sentences.push(format!("Pasted {count} in place."));
        }
        if !remarks.sentences.is_empty() {
            let holds = match placing {
                Placing::InPlace => Holds::UntilEdited,
                _ => Holds::WhileInHand,
            };
            self.context
                .tell(holds, remarks.sentences.join(" "), remarks.actions);
        }
        let rule = new_rule
            .as_ref()
            .unwrap_or(self.editing.document().now().rule());
        // Under a rule that lacks its mark, a marked live cell is still a live cell.
        let pattern = match cells.rule().marks() {
            Some(_) => cells.with_rule(rule.on(None)).pattern().clone(),
            None => cells.pattern().clone(),
        };
        let mut floating = Floating::new(&pattern, &rect, Hold::from_pointer());
        floating.rule = new_rule;
        floating.bring_labels(about);
        if placing == Placing::InPlace {
            self.view.bring_into_view(&rect);
        } else {
            let middle = self.view.camera().cell_at([0.0; 2]);
            floating.offset = self.pointed.clone().unwrap_or(middle);
            self.view.zoom_out_to_hold(&floating.placed_rect());
        }
        let document = self.editing.document_mut();
        document.selection = None;
        document.floating = Some(floating);
        if placing == Placing::InPlace {
            self.editing.land(self.context);
        }
    }

    /// Adds a remark if the cells are meant for another rule or board. Returns their rule if the
    /// document can simply take it, because the document is empty or because that rule only adds
    /// marks to its own.
    fn compare_rules(
        &self,
        cells: &Snapshot,
        names_rule: bool,
        remarks: &mut Remarks,
    ) -> Option<petri::Rule> {
        let now = self.editing.document().now();
        let (ours, theirs) = (now.rule(), cells.rule());
        let is_ours_unmarked = ours.unmarked() == Some(theirs.on(ours.board()));
        let rule = if names_rule && !is_ours_unmarked {
            theirs
        } else {
            ours
        }
        .on(ours.board());
        let board = theirs.board().filter(|board| Some(*board) != ours.board());
        let adds_marks = rule.unmarked().as_ref() == Some(ours);
        let takes_rule = rule != *ours && (adds_marks || now.pattern().is_empty());
        if adds_marks {
            let name = rule.on(None);
            remarks.sentences.push(format!(
                "To keep its coloured cells, placing this changes the rule to {name}."
            ));
        }
        let (meant_for, label) = match board {
            Some(board) if rule == *ours || takes_rule => {
                (format!("a board of {}", board.describe()), "Use its board")
            }
            Some(board) => {
                let name = rule_name(&rule.on(None));
                let meant_for = format!("{name}, on a board of {}", board.describe());
                (meant_for, "Use its rule and board")
            }
            None if rule == *ours || takes_rule => return takes_rule.then_some(rule),
            None => (rule_name(&rule.on(None)), "Use its rule"),
        };
        let switch = TabEvent::SetRule(rule.on(board.or(ours.board())));
        remarks
            .sentences
            .insert(0, format!("This pattern is meant for {meant_for}."));
        remarks.actions.insert(0, (label.to_owned(), switch.into()));
        takes_rule.then_some(rule)
    }
}
