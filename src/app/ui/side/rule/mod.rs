//! The Rule panel. A rule can be chosen from presets or built with buttons, so the user needs no
//! notation, but any notation can be typed. `transitions` has the pictures for isotropic rules, and
//! `board_size` has the board's controls.

mod board_size;
mod transitions;

use egui::{Button, ComboBox, DragValue, Key, RichText, Ui, vec2};
use petri::internal::{RandomKind, RuleKind};
use petri::{BigInt, Counts, Neighbourhood, Preset, Rule, RuleError, Snapshot};

use crate::app::editor::{Command, RuleCommand, SearchCommand, TabEvent};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::glossary;
use crate::app::ui::kit::widgets::{
    command_button, complaint, field, hint, primary_button, section,
};
use crate::document::{cells_lost, is_same, with_rule};
use crate::text::{counted, sentence};
use board_size::BoardControls;

const NEIGHBOURHOODS: [(Neighbourhood, &str, &str); 3] = [
    (
        Neighbourhood::Moore,
        "8 neighbours",
        "All the cells that touch it.",
    ),
    (
        Neighbourhood::Hexagonal,
        "6, hexagonal",
        "A honeycomb. On the squares of a file, the cells to the north-east and south-west do not count.",
    ),
    (
        Neighbourhood::VonNeumann,
        "4, sides only",
        "The von Neumann neighbourhood: corners do not count.",
    ),
];

#[derive(Default)]
pub struct RulePanel {
    /// The rule that the drafts below started from.
    rule: Option<Rule>,
    notation: String,
    board: BoardControls,
    refusal: Option<RuleError>,
    /// A cache of how many cells the snapshot would lose under the typed rule.
    loss: Option<(Snapshot, Rule, BigInt)>,
}

impl RulePanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let rule = frame.tab.document().now().rule();
        if self.rule.as_ref() != Some(rule) {
            *self = Self {
                rule: Some(rule.clone()),
                notation: rule.to_string(),
                board: BoardControls::of(rule),
                refusal: None,
                loss: None,
            };
        }
        presets(ui, frame, rule);
        self.behaviour(ui, frame, rule);
        self.board.show(ui, frame, rule);
        history_buttons(ui, frame, rule);
        self.notation(ui, frame, rule);
    }

    fn behaviour(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
        let plain = rule.plain();
        let recounted = self.count_controls(ui, frame, &plain);
        let toggled = transitions::show(ui, &plain, &frame.colours);
        if let Some(changed) = recounted.or(toggled) {
            let marked = rule.marks().and_then(|marks| changed.marked(marks));
            frame.emit(TabEvent::SetRule(marked.unwrap_or(changed)));
        }
    }

    /// Shows the controls for the neighbour counts, the neighbourhood and the number of states.
    /// Returns the new rule if the user changed one of them.
    fn count_controls(
        &mut self,
        ui: &mut Ui,
        frame: &mut FrameContext<'_>,
        rule: &Rule,
    ) -> Option<Rule> {
        let (mut neighbourhood, mut states) = (rule.neighbourhood(), rule.states());
        let Some((mut birth, mut survival)) =
            rule.counts().or_else(|| transitions::whole_counts(rule))
        else {
            without_counts(ui, frame, rule);
            return None;
        };
        let before = (birth, survival, neighbourhood, states);
        let most = neighbourhood.offsets().count();
        let [partly_born, partly_surviving] = transitions::partial_counts(rule);
        toggles(
            ui,
            frame,
            "A dead cell is born with",
            &mut birth,
            partly_born,
            most,
        );
        toggles(
            ui,
            frame,
            "A live cell survives with",
            &mut survival,
            partly_surviving,
            most,
        );
        ui.add_space(2.0);
        let (_, name, meaning) = NEIGHBOURHOODS
            .into_iter()
            .find(|(known, ..)| *known == neighbourhood)
            .unwrap_or(NEIGHBOURHOODS[0]);
        ui.horizontal(|ui| {
            if rule.counts().is_none() {
                ui.disable();
            }
            ComboBox::from_id_salt("neighbourhood").width(128.0).selected_text(name).show_ui(ui, |ui| {
                NEIGHBOURHOODS.into_iter().for_each(|(kind, name, meaning)| drop(ui.selectable_value(&mut neighbourhood, kind, name).on_hover_text(meaning)));
            });
            let states = DragValue::new(&mut states).range(2..=256).speed(0.05).suffix(" states").update_while_editing(false);
            ui.add(states).on_hover_text("With more than two, a cell fades through dying states, and cannot be born again until it is dead.");
        });
        if neighbourhood != Neighbourhood::Moore {
            hint(ui, meaning);
        }
        if rule.has_b0() {
            hint(
                ui,
                "Birth with 0 neighbours would fill all space, so the board is shown inverted whenever it would.",
            );
        }
        if let Some(error) = &self.refusal {
            complaint(ui, sentence(&error.to_string()));
        }
        if (birth, survival, neighbourhood, states) == before {
            return None;
        }
        if rule.counts().is_none() {
            return transitions::with_whole_counts(rule, birth, survival);
        }
        let changed = Rule::counting(birth, survival, neighbourhood, states);
        self.refusal = changed.clone().err();
        Some(changed.ok()?.on(rule.board()))
    }

    fn notation(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
        section(ui, "Notation");
        let response = ui
            .add(field(&mut self.notation, "B3/S23").font(egui::TextStyle::Monospace))
            .on_hover_text(
                glossary::explain_rule(rule) + "\nType any rule as Golly writes it, or its name.",
            );
        if self.notation == rule.to_string() {
            return;
        }
        let is_confirmed = is_entered(ui, &response);
        match self.notation.parse::<Rule>() {
            Err(RuleError::UnknownName) => {
                if ui.button("Look for a rule file of that name").clicked() || is_confirmed {
                    frame.emit(TabEvent::FindRule(self.notation.clone()));
                }
            }
            Ok(typed) if typed == *rule => {}
            typed => self.offer(ui, frame, typed, is_confirmed),
        }
    }

    /// Says what is wrong with a typed rule, or else offers to apply it and says how many cells
    /// that would drop.
    fn offer(
        &mut self,
        ui: &mut Ui,
        frame: &mut FrameContext<'_>,
        draft: Result<Rule, RuleError>,
        is_confirmed: bool,
    ) {
        const QUICK_CELLS: u32 = 1_000_000;
        let draft = match draft {
            Ok(draft) => draft,
            Err(error) => return complaint(ui, sentence(&error.to_string())),
        };
        let now = frame.tab.document().now();
        if !self
            .loss
            .as_ref()
            .is_some_and(|(snapshot, rule, _)| is_same(snapshot, now) && *rule == draft)
        {
            let is_quick = now.pattern().population() <= QUICK_CELLS.into();
            self.loss = is_quick.then(|| {
                (
                    now.clone(),
                    draft.clone(),
                    cells_lost(now, &with_rule(now, &draft)),
                )
            });
        }
        ui.horizontal(|ui| {
            if ui.add(primary_button("Apply", &frame.colours)).clicked() || is_confirmed {
                frame.emit(TabEvent::SetRule(draft));
            }
            if let Some((.., lost)) = self.loss.as_ref().filter(|(.., lost)| *lost > BigInt::ZERO) {
                complaint(ui, format!("This drops {}.", counted(lost.clone(), "cell")));
            }
        });
    }
}

/// Returns whether Enter has just been pressed in this field.
fn is_entered(ui: &Ui, field: &egui::Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn presets(ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
    let current = Preset::of(&rule.plain());
    ComboBox::from_id_salt("presets")
        .width(ui.available_width())
        .height(380.0)
        .selected_text(current.map_or("Choose a preset", Preset::name))
        .show_ui(ui, |ui| {
            for preset in Preset::all() {
                let mut text = egui::text::LayoutJob::default();
                for line in [
                    RichText::new(format!("{}\n", preset.name())),
                    RichText::new(preset.summary()).small().weak(),
                ] {
                    line.append_to(
                        &mut text,
                        ui.style(),
                        egui::FontSelection::Default,
                        egui::Align::Min,
                    );
                }
                if ui.selectable_label(current == Some(preset), text).clicked() {
                    frame.emit(TabEvent::SetRule(preset.rule().on(rule.board())));
                }
            }
        });
    // The summary is always two lines high, so that the controls below hold still as the rule
    // changes.
    ui.vertical(|ui| {
        ui.set_min_height(32.0);
        hint(
            ui,
            current.map_or("This rule is not a preset.", Preset::summary),
        );
    });
    ui.horizontal(|ui| {
        let random = RuleCommand::Random(RandomKind::Alike);
        command_button(ui, frame, "Random rule", Command::from(random));
        if frame.app.soup_search().plan(rule).is_ok() {
            command_button(
                ui,
                frame,
                "Search soups",
                Command::Search(SearchCommand::Start),
            );
        }
    });
    if rule.is_isotropic() {
        other_random_rules(ui, frame);
    }
}

/// Shows the other ways to pick a random rule.
fn other_random_rules(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let keeping = match frame.tab.document().active_rect() {
        Some(_) => "A rule that keeps the selection working",
        None => "A rule that keeps the pattern working",
    };
    ui.menu_button("Other random rules…", |ui| {
        for (label, kind) in [
            ("An isotropic rule", RandomKind::Isotropic),
            ("A small change of this rule", RandomKind::Near),
            (keeping, RandomKind::Keeping),
        ] {
            let command = Command::from(RuleCommand::Random(kind));
            let button = ui.add_enabled(frame.app.is_enabled(command), Button::new(label));
            if button.on_hover_text(frame.tooltip(command)).clicked() {
                frame.command(command);
            }
        }
    });
}

/// Describes a rule that has no neighbour counts, in place of the buttons for them.
fn without_counts(ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
    let text = match rule.kind() {
        RuleKind::Block | RuleKind::Marked => {
            "In this rule the arrangement of the neighbours matters, and not only their number.".to_owned()
        }
        RuleKind::Lookup => format!(
            "This rule is a table of {} states. Choose one to draw with under the board. To use another rule file, paste its text or type its name below.",
            rule.states()
        ),
        RuleKind::Ranged => format!(
            "Larger than Life: a cell counts neighbours up to {} away. Change it as notation below.",
            counted(rule.range(), "cell")
        ),
        RuleKind::Missing => {
            "This rule's file was not found, so the pattern can be looked at and edited, but not run. Paste the file's text, or put it in place and look again.".to_owned()
        }
    };
    hint(ui, text);
    if let Some(fault) = rule.icon_fault() {
        complaint(ui, format!("Its icons are not shown: {fault}."));
    }
    if rule.is_missing() && ui.button("Look again").clicked() {
        frame.emit(TabEvent::FindRule(rule.to_string()));
    }
}

/// Shows the History section, with only the commands that apply to the rule.
fn history_buttons(ui: &mut Ui, frame: &mut FrameContext<'_>, rule: &Rule) {
    let commands = [
        ("Record the history", RuleCommand::ShowTrail),
        ("Clear the history", RuleCommand::ClearTrail),
        ("Back to the plain rule", RuleCommand::DropMarks),
    ];
    if rule.marks().is_none() && !frame.app.is_enabled(Command::from(RuleCommand::ShowTrail)) {
        return;
    }
    section(ui, "History");
    ui.horizontal_wrapped(|ui| {
        for (label, command) in commands {
            if frame.app.is_enabled(Command::from(command)) {
                command_button(ui, frame, label, Command::from(command));
            }
        }
    });
}

/// Shows a button for each neighbour count up to `most`. A count is half lit if `partial` says that
/// it holds for only some arrangements.
fn toggles(
    ui: &mut Ui,
    frame: &FrameContext<'_>,
    title: &str,
    counts: &mut Counts,
    partial: Counts,
    most: usize,
) {
    section(ui, title);
    ui.horizontal(|ui| {
        (
            ui.spacing_mut().item_spacing.x,
            ui.spacing_mut().button_padding.x,
        ) = (3.0, 0.0);
        let size = vec2(((ui.available_width() - 24.0) / 9.0).floor(), 28.0);
        for (count, is_set) in counts.iter_mut().enumerate().take(most + 1) {
            let button = if *is_set {
                primary_button(&count.to_string(), &frame.colours)
            } else if partial[count] {
                let digit = RichText::new(count.to_string()).color(frame.colours.accent);
                Button::new(digit)
                    .fill(frame.colours.tint())
                    .stroke((1.0, frame.colours.accent))
            } else {
                Button::new(count.to_string())
            };
            let some = if partial[count] {
                ", in some arrangements"
            } else {
                ""
            };
            *is_set ^= ui
                .add_sized(size, button)
                .on_hover_text(format!(
                    "{title} {}{some}",
                    counted(count, "live neighbour")
                ))
                .clicked();
        }
    });
}
