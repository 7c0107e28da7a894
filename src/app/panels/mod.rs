//! Everything on screen, in egui. Panels read the editor and emit events. All that they keep
//! themselves is half-typed text and caches.

mod canvas;
mod decorations;
mod dialogs;
mod explain;
mod forms;
mod help;
mod icons;
mod inspect;
mod keys;
mod library;
mod menus;
mod overlays;
mod plot;
mod rule;
mod rulers;
mod status;
mod theme;
mod tools;
mod transport;
mod viewport;
mod widgets;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::editor::{Command, Editor, Event, JobId, SidePanel, ViewCommand};
use theme::Colours;

/// How far the work in flight has got, from 0 to 1.
#[derive(Default)]
pub struct Progress {
    pub simulation: f32,
    pub jobs: Vec<(JobId, f32)>,
}

/// What every panel is given for one frame.
struct FrameContext<'a> {
    editor: &'a Editor,
    progress: &'a Progress,
    colours: Colours,
    events: Vec<Event>,
}

impl FrameContext<'_> {
    fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    fn command(&mut self, command: Command) {
        self.emit(Event::Command(command));
    }
}

#[derive(Default)]
pub struct Panels {
    styled_light: Option<bool>,
    canvas: canvas::Canvas,
    counts: status::LineCounts,
    library: library::Library,
    inspect: inspect::Inspect,
    rule: rule::RulePanel,
    dialogs: dialogs::Dialogs,
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, progress: &Progress) -> Vec<Event> {
        let colours = Colours::new(editor.settings.is_light);
        if self.styled_light.replace(editor.settings.is_light) != Some(editor.settings.is_light) {
            colours.apply(ui);
        }
        let scene = &mut FrameContext {
            editor,
            progress,
            colours,
            events: Vec::new(),
        };
        let are_keys_free = keys::are_free(ui, editor);
        let bar = |x: i8, y: i8| {
            Frame::new()
                .fill(colours.panel)
                .inner_margin(Margin::symmetric(x, y))
        };

        Panel::top("menus")
            .frame(bar(8, 5))
            .show(ui, |ui| menus::show(ui, scene));
        if !editor.origin().summary.is_empty() {
            Panel::top("reading")
                .frame(bar(14, 4))
                .show(ui, |ui| menus::reading(ui, scene));
        }
        Panel::bottom("status")
            .frame(bar(12, 4))
            .show_separator_line(false)
            .show(ui, |ui| status::show(ui, scene, &mut self.counts));
        Panel::bottom("transport")
            .frame(bar(8, 6))
            .show(ui, |ui| transport::show(ui, scene));
        Panel::left("tools")
            .resizable(false)
            .exact_size(tools::WIDTH)
            .frame(bar(6, 8))
            .show(ui, |ui| tools::show(ui, scene));
        if editor.settings.shows_side_panel {
            let width = (ui.available_width() * 0.3).clamp(264.0, 320.0);
            Panel::right("side")
                .resizable(false)
                .exact_size(width)
                .frame(bar(12, 8))
                .show(ui, |ui| self.side_panel(ui, scene));
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let viewport = self.canvas.show(ui, scene, &mut self.counts, are_keys_free);
            overlays::show(ui, scene, viewport);
        });
        self.dialogs.show(ui, scene);
        keys::remember_focus(ui);
        std::mem::take(&mut scene.events)
    }

    fn side_panel(&mut self, ui: &mut Ui, scene: &mut FrameContext<'_>) {
        ui.columns(3, |columns| {
            for (ui, tab) in
                columns
                    .iter_mut()
                    .zip([SidePanel::Library, SidePanel::Inspect, SidePanel::Rule])
            {
                widgets::tab(ui, scene, Command::View(ViewCommand::ShowPanel(tab)));
            }
        });
        ui.add_space(4.0);
        match scene.editor.view.tab {
            SidePanel::Library => self.library.show(ui, scene),
            SidePanel::Inspect => {
                widgets::scrolled(ui, "inspect", |ui| self.inspect.show(ui, scene))
            }
            SidePanel::Rule => widgets::scrolled(ui, "rule", |ui| self.rule.show(ui, scene)),
        }
    }
}
