//! Everything on screen is drawn here, with egui. Panels read the editor and emit events, and they
//! keep nothing themselves but half-typed text and caches.
//!
//! [`Panels::show`] lays out one frame. The `grid` is in the middle, with `bars` along the edges,
//! one `side` panel on the right and `strips` below. The `overlays` float over the grid, and the
//! `dialogs` cover everything. All are built from the widgets in `kit`.

mod bars;
mod dialogs;
mod grid;
mod keys;
mod kit;
mod overlays;
mod side;
mod strips;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::editor::{App, Command, Event, JobId, SidePanel, Tab, TabId};
use bars::{console, projector, reading, status, tab_bar, tools, top_bar, transport};
use grid::{canvas, honeycomb, line_counts, lookahead, ship_tip, textures, variant};
use kit::theme::Colours;
use kit::{tooltips, widgets};
use side::{answers, finds, inspect, library, rule, tabs, text_pane, variants};

/// How far the work in flight has got, from 0 to 1.
#[derive(Default)]
pub struct Progress {
    pub simulation: f32,
    pub jobs: Vec<(JobId, f32)>,
}

/// What every panel is given for one frame.
struct FrameContext<'a> {
    app: &'a App,
    /// The tab that is visible.
    tab: &'a Tab,
    progress: &'a Progress,
    colours: Colours,
    events: Vec<Event>,
}

impl FrameContext<'_> {
    fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    fn command(&mut self, command: Command) {
        self.emit(Event::Command(command));
    }

    /// Returns a tooltip with the command's name and key, and on a second line what it does.
    fn tooltip(&self, command: Command) -> String {
        let key = self.app.keymap().key(command);
        let key = key.map_or(String::new(), |key| format!("   {key}"));
        let does = command.entry().and_then(|entry| entry.does);
        let does = does.map_or(String::new(), |does| format!("\n{does}"));
        format!("{}{key}{does}", command.name())
    }

    /// Returns the command's key, or its name if it has no key, for use in a sentence.
    fn mention(&self, command: Command) -> String {
        self.app.keymap().mention(command)
    }
}

#[derive(Default)]
pub struct Panels {
    styled_light: Option<bool>,
    canvas: canvas::Canvas,
    library: library::Library,
    finds: finds::FindsPanel,
    of_tab: TabPanels,
    dialogs: dialogs::Dialogs,
}

/// The panels' state that is discarded when another tab becomes visible.
#[derive(Default)]
struct TabPanels {
    tab: Option<TabId>,
    textures: textures::CellTextures,
    counts: line_counts::LineCounts,
    inspect: inspect::Inspect,
    variants: variants::VariantsPanel,
    pointed_ship: ship_tip::ShipFinder,
    rule: rule::RulePanel,
    text: text_pane::TextPane,
    answers: answers::AnswersPanel,
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, app: &App, progress: &Progress) -> Vec<Event> {
        let colours = Colours::new(app.settings().is_light);
        if self.styled_light.replace(app.settings().is_light) != Some(app.settings().is_light) {
            colours.apply(ui);
        }
        if self.of_tab.tab != Some(app.tab().id()) {
            self.of_tab = TabPanels {
                tab: Some(app.tab().id()),
                ..TabPanels::default()
            };
        }
        let frame = &mut FrameContext {
            app,
            tab: app.tab(),
            progress,
            colours,
            events: Vec::new(),
        };
        // At some scales the panels do not meet on whole pixels, and this fill shows in the gaps.
        ui.painter()
            .rect_filled(ui.ctx().content_rect().expand(2.0), 0, colours.panel);
        let are_keys_free = keys::are_free(ui, app);
        if are_keys_free == keys::Free::Typing {
            keys::take_from_field(ui, frame);
        } else if are_keys_free == keys::Free::All {
            keys::claim_tab(ui, app.keymap());
        }
        if app.layout().is_projecting() {
            let style = Frame::new()
                .fill(colours.panel)
                .inner_margin(Margin::symmetric(12, 2));
            // Without a separator, the projector's bar and a strip above it look like one bar.
            Panel::bottom("projector")
                .show_separator_line(false)
                .frame(style)
                .show(ui, |ui| projector::show(ui, frame));
            tooltips::note_foot(ui);
        } else {
            self.bars_and_panels(ui, frame);
        }
        strips::show(ui, frame);
        self.canvas
            .note_room(ui.available_size() * ui.pixels_per_point());
        if !app.layout().is_projecting() {
            console::show(ui, frame);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let TabPanels {
                textures, counts, ..
            } = &mut self.of_tab;
            let viewport = self.canvas.show(ui, frame, textures, counts, are_keys_free);
            let painter = ui.painter_at(viewport.rect);
            let TabPanels {
                variants,
                pointed_ship,
                ..
            } = &mut self.of_tab;
            ship_tip::show(&painter, frame, &viewport, pointed_ship);
            let mut paint_variant = || {
                variant::show(
                    &painter,
                    frame,
                    &viewport.painted(),
                    variants.take_hovered(),
                )
            };
            if viewport.is_hexagonal {
                honeycomb::paint_sheared(&painter, viewport.rect.center(), paint_variant);
            } else {
                paint_variant();
            }
            lookahead::show(&painter, frame, &viewport);
            overlays::show(ui, frame, viewport);
        });
        self.dialogs.show(ui, frame);
        keys::remember_focus(ui);
        std::mem::take(&mut frame.events)
    }

    fn bars_and_panels(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        let (app, colours) = (frame.app, frame.colours);
        let bar = |x: i8, y: i8| {
            Frame::new()
                .fill(colours.panel)
                .inner_margin(Margin::symmetric(x, y))
        };

        Panel::top("menus")
            .frame(bar(8, 3))
            .show(ui, |ui| top_bar::show(ui, frame));
        Panel::bottom("status")
            .frame(bar(8, 2))
            .show_separator_line(false)
            .show(ui, |ui| status::show(ui, frame, &mut self.of_tab.counts));
        Panel::bottom("transport")
            .frame(bar(8, 6))
            .show(ui, |ui| transport::show(ui, frame));
        tooltips::note_foot(ui);
        Panel::left("tools")
            .resizable(false)
            .exact_size(tools::WIDTH)
            .frame(bar(6, 8))
            .show(ui, |ui| tools::show(ui, frame));
        if let Some(panel) = app.side_panel() {
            let width = (ui.available_width() * 0.3).clamp(240.0, 320.0);
            Panel::right("side")
                .resizable(false)
                .exact_size(width)
                .frame(bar(12, 8))
                .show(ui, |ui| self.side_panel(ui, frame, panel));
        }
        // These two bars come and go, so they lie between the tools and the side panel, where they
        // push neither down.
        if app.tabs().len() > 1 {
            Panel::top("tabs")
                .frame(bar(8, 3))
                .show(ui, |ui| tab_bar::show(ui, frame));
        }
        if reading::applies(app.tab()) {
            Panel::top("reading")
                .frame(bar(14, 4))
                .show(ui, |ui| reading::show(ui, frame));
        }
    }

    fn side_panel(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>, panel: SidePanel) {
        tabs::show(ui, frame, panel);
        ui.add_space(4.0);
        match panel {
            SidePanel::Library => self.library.show(ui, frame),
            SidePanel::Finds => self.finds.show(ui, frame),
            SidePanel::Answers => self.of_tab.answers.show(ui, frame),
            SidePanel::Text => self.of_tab.text.show(ui, frame),
            SidePanel::Inspect if frame.tab.varying().is_open() => {
                self.of_tab.variants.show(ui, frame)
            }
            SidePanel::Inspect => {
                widgets::scrolled(ui, "inspect", |ui| self.of_tab.inspect.show(ui, frame))
            }
            SidePanel::Rule => widgets::scrolled(ui, "rule", |ui| self.of_tab.rule.show(ui, frame)),
        }
    }
}
