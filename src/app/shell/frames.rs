//! One frame: input in, panels drawn, events out, and the decision when to draw the next.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::input::{Input, Situation};
use super::painter::Painter;
use super::services::Shell;
use super::waker::Waker;
use super::window::Window;
use crate::app::editor::Event;
use crate::app::panels::{Panels, Progress};

/// Not every display waits for its refresh.
const SHORTEST_FRAME: Duration = Duration::from_micros(16_400);

/// What exists only while there is a window.
pub struct Frames {
    window: Window,
    input: Input,
    painter: Painter,
    context: egui::Context,
    panels: Panels,
    last: Instant,
    /// As the editor was last told.
    room_for_scale: Option<f32>,
}

impl Frames {
    pub fn new(window: Window) -> Self {
        let context = egui::Context::default();
        context.add_font_provider(Arc::new(super::fonts::fallback));
        // A click is a click however long it is held, or however slow the frame in between.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self {
            window,
            input: Input::new(),
            painter: Painter::new(),
            context,
            panels: Panels::default(),
            last: Instant::now(),
            room_for_scale: None,
        }
    }

    pub fn draw(&mut self, shell: &mut Shell) {
        shell.clipboard.hand_over();
        shell.collect();
        shell.open_dropped(self.window.dropped_files());
        if self.window.is_asked_to_close() {
            shell.ask_to_quit();
        }
        let is_resizing = self.window.is_resizing();
        if !is_resizing && let Some(size) = self.window.size_to_remember() {
            shell.remember_window_size(size);
        }
        let room = self.window.room_for_scale();
        if self.room_for_scale.replace(room) != Some(room) {
            shell.send(Event::RoomForScale(room));
        }
        let situation = Situation {
            interface_scale: shell.app.layout().interface_scale(shell.app.settings()),
            time: shell.app.time(),
            has_dialog: shell.app.dialog().is_some(),
            is_typing: self.context.text_edit_focused(),
        };
        let input = self
            .input
            .take(&self.window.system, &shell.clipboard, &situation);
        let progress = Progress {
            simulation: shell.simulation.progress(),
            jobs: shell.workers.progress(),
        };
        let mut events = Vec::new();
        let output = self.context.run_ui(input, |ui| {
            events.extend(self.panels.show(ui, &shell.app, &progress))
        });
        let has_news = !events.is_empty();
        for event in events {
            shell.send(event);
        }

        let tab = shell.app.tab();
        let mark = if tab.has_unsaved_work() { "*" } else { "" };
        self.window
            .set_title(&format!("{mark}{} – Petri", shell.app.name_of(tab)));
        self.window
            .set_full_screen(shell.app.layout().is_projecting());
        self.window
            .apply(&output.platform_output, output.pixels_per_point);
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                shell.clipboard.set(text);
            }
        }
        let meshes = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        self.painter
            .paint(output.textures_delta, meshes, output.pixels_per_point);

        let is_busy = is_resizing
            || has_news
            || self.input.needs_frame()
            || shell.clipboard.is_holding_back()
            || shell.app.is_active();
        let viewports = output.viewport_output.values();
        let wish = viewports.map(|viewport| viewport.repaint_delay).min();
        self.end(if is_busy { Some(Duration::ZERO) } else { wish });
    }

    /// With no wish for a next frame, the loop sleeps until there is input, and costs nothing.
    fn end(&mut self, next_frame: Option<Duration>) {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last.elapsed()));
        self.last = Instant::now();
        if next_frame == Some(Duration::ZERO) {
            macroquad::miniquad::window::schedule_update();
            return;
        }
        if let Some(delay) = next_frame {
            Waker.wake_after(delay);
        }
        self.window.system.before_sleeping();
    }
}
