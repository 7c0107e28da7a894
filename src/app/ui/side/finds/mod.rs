//! The Finds panel, which has a soup search's controls and a gallery of what it has found. `cards`
//! turns the haul into cards, `order` sorts them, `animation` draws them, and `past` lists earlier
//! searches.

mod animation;
mod cards;
mod order;
mod past;

use std::cell::LazyCell;
use std::collections::HashMap;
use std::time::Duration;

use egui::{
    Align2, Button, Id, Label, Rect, RichText, Role, ScrollArea, Sense, TextStyle, TextWrapMode,
    Ui, Vec2, WidgetInfo, WidgetText, pos2, vec2,
};
use petri::internal::{Search, SoupSymmetry};

use crate::app::editor::{Command, Event, SearchCommand, SearchEvent};
use crate::app::jobs::{Finds, JobKind};
use crate::app::ui::FrameContext;
use crate::app::ui::kit::shortening::fitted_small_text;
use crate::app::ui::kit::symmetries;
use crate::app::ui::kit::widgets::{backdrop, complaint, hint, primary_button};
use crate::catalogue::Names;
use crate::descriptions::describe_explosions;
use crate::text::{counted, grouped, rule_name, sentence};
use animation::{Animation, GENERATIONS_A_SECOND};
use cards::{Card, Section};
use order::Order;

const COLUMNS: usize = 2;
const CARD_HEIGHT: f32 = 114.0;
const CAPTION_HEIGHT: f32 = 34.0;
const HEADING_HEIGHT: f32 = 24.0;
/// The cards keep their places until the pointer over them has been still for this many seconds.
const AIMING_SECONDS: f32 = 2.5;
const MAX_ANIMATIONS: usize = 200;

#[derive(Default)]
pub struct FindsPanel {
    gallery: Option<Gallery>,
    order: Order,
}

struct Gallery {
    search: Search,
    names: Names,
    sections: Vec<Section>,
    /// The number of soups that had been searched when the sections were made, and their order.
    soups: u64,
    order: Order,
    /// The cached animations, keyed by each card's code.
    animations: HashMap<String, Animation>,
}

impl FindsPanel {
    pub fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        controls(ui, frame);
        let searching = frame.app.soup_search();
        let Some(finds) = searching.shown() else {
            let text = "Runs thousands of small random patterns, called soups, and shows what they leave: spaceships, oscillators and still lifes. You can go on working meanwhile.";
            hint(ui, text);
            return match searching.past() {
                None => frame.emit(Event::Search(SearchEvent::ListPast(true))),
                Some([]) => {}
                Some(searches) => past::show(ui, frame, searches),
            };
        };
        summary(ui, frame, finds);
        haul_buttons(ui, frame);
        if let Some(searches) = searching.past() {
            return past::show(ui, frame, searches);
        }
        if let Some(warning) = describe_explosions(&finds.haul) {
            complaint(ui, sentence(&warning));
        }
        self.order.chooser(ui);
        self.gallery
            .take_if(|gallery| gallery.search != finds.search);
        let gallery = self.gallery.get_or_insert_with(|| Gallery {
            search: finds.search.clone(),
            names: Names::under(finds.search.rule()),
            sections: Vec::new(),
            soups: 0,
            order: self.order,
            animations: HashMap::new(),
        });
        gallery.catch_up(ui, finds, self.order);
        let area = ScrollArea::vertical().id_salt(("finds", finds.search.root(), self.order as u8));
        area.auto_shrink(false)
            .show(ui, |ui| gallery.show(ui, frame));
    }
}

fn controls(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (searching, rule) = (frame.app.soup_search(), frame.tab.document().now().rule());
    let is_running = frame.app.is_busy_with(JobKind::SEARCHING);
    let (plan, is_same) = (searching.plan(rule), searching.would_carry_on(rule));
    let mut buttons = Vec::new();
    if !is_running || (!is_same && plan.is_ok()) {
        let label = if is_same { "Go on" } else { "Search" };
        let button = primary_button(label, &frame.colours);
        buttons.push((button, plan.is_ok(), SearchCommand::Start));
    }
    if is_running {
        buttons.push((Button::new("Stop"), true, SearchCommand::Stop));
    }
    ui.horizontal(|ui| {
        for (button, is_enabled, command) in buttons {
            let response = ui.add_enabled(is_enabled, button.min_size(vec2(64.0, 0.0)));
            let command = Command::Search(command);
            if response.on_hover_text(frame.tooltip(command)).clicked() {
                frame.command(command);
            }
        }
        // The possible symmetries are worked out lazily, since only an open list needs them.
        let possible = LazyCell::new(|| {
            let plain = Search::new(&rule.on(None), SoupSymmetry::C1, "");
            plain.map_or(SoupSymmetry::ALL.to_vec(), |it| it.possible_symmetries())
        });
        let is_offered = |symmetry: &SoupSymmetry| possible.contains(symmetry);
        if let Some(symmetry) = symmetries::chooser(ui, searching.symmetry(), is_offered) {
            frame.emit(Event::Search(SearchEvent::SetSymmetry(symmetry)));
        }
    });
    if let Err(error) = plan {
        complaint(
            ui,
            format!("This tab's rule does not suit a search: {error}."),
        );
    } else if !is_same && searching.shown().is_some() {
        let (rule, symmetry) = (rule_name(&rule.on(None)), searching.symmetry());
        hint(
            ui,
            format!("Press Search for {rule}, {symmetry}. The finds below will be kept."),
        );
    }
}

fn summary(ui: &mut Ui, frame: &FrameContext<'_>, finds: &Finds) {
    let (search, soups) = (&finds.search, finds.haul.searched.soups());
    let title = format!("{}, {}", rule_name(search.rule()), search.symmetry());
    ui.add(Label::new(title).truncate());
    let progress = if !frame.app.is_busy_with(JobKind::SEARCHING) {
        "stopped".to_owned()
    } else if let Some(rate) = frame.app.soup_search().rate() {
        format!("{} a second", grouped(&(rate.ceil() as u64).into()))
    } else {
        "starting".to_owned()
    };
    let command = finds.command();
    let line = RichText::new(format!("{}, {progress}", counted(soups, "soup")));
    let line = Label::new(line.small().weak())
        .truncate()
        .sense(Sense::click());
    let advice = format!("Click to copy the command that repeats this search:\n{command}");
    if ui.add(line).on_hover_text(advice).clicked() {
        ui.ctx().copy_text(command);
    }
}

fn haul_buttons(ui: &mut Ui, frame: &mut FrameContext<'_>) {
    let (searching, rule) = (frame.app.soup_search(), frame.tab.document().now().rule());
    let mut buttons = Vec::new();
    // If the main button would carry on with this search, a second button is not needed.
    if !frame.app.is_busy_with(JobKind::SEARCHING) && !searching.would_carry_on(rule) {
        let advice = "Carry on with this search, under its own rule";
        buttons.push(("Go on", advice, SearchEvent::CarryOn));
    }
    let advice = "Save a copy of the haul, as `petri search` reads it";
    buttons.push(("Save…", advice, SearchEvent::SaveHaul));
    buttons.push(match searching.past() {
        None => (
            "Past searches",
            "Every search is kept",
            SearchEvent::ListPast(true),
        ),
        Some(_) => (
            "Back to finds",
            "Close the list",
            SearchEvent::ListPast(false),
        ),
    });
    ui.horizontal_wrapped(|ui| {
        for (label, advice, event) in buttons {
            let button = Button::new(RichText::new(label).small()).small();
            if ui.add(button).on_hover_text(advice).clicked() {
                frame.emit(Event::Search(event));
            }
        }
    });
}

impl Gallery {
    /// Rebuilds the sections from the latest haul, unless the user is pointing at the cards.
    fn catch_up(&mut self, ui: &Ui, finds: &Finds, order: Order) {
        let soups = finds.haul.searched.soups();
        let idle = ui.input(|input| {
            let pointer = &input.pointer;
            (pointer.time_since_last_movement()).min(input.time_since_last_scroll())
        });
        let is_aiming =
            idle < AIMING_SECONDS && ui.rect_contains_pointer(ui.available_rect_before_wrap());
        let is_in_order = order == self.order;
        if soups == self.soups && is_in_order {
            return;
        }
        if is_aiming && is_in_order && !self.sections.is_empty() {
            return ui.ctx().request_repaint_after_secs(AIMING_SECONDS - idle);
        }
        self.sections = cards::sections(&finds.haul, &self.names, order);
        (self.soups, self.order) = (soups, order);
    }

    fn show(&mut self, ui: &mut Ui, frame: &mut FrameContext<'_>) {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        if self.animations.len() > MAX_ANIMATIONS {
            self.animations.clear();
        }
        let width = ui.available_width();
        let size = vec2(width / COLUMNS as f32, CARD_HEIGHT);
        for Section {
            title,
            group,
            cards,
        } in &self.sections
        {
            let count = match cards.len() {
                0 => "none so far".to_owned(),
                count => grouped(&count.into()),
            };
            let group = group
                .as_ref()
                .map_or(String::new(), |group| format!("  {group}"));
            let (_, heading) = ui.allocate_space(vec2(width, HEADING_HEIGHT));
            ui.painter().text(
                heading.left_bottom() + vec2(4.0, -2.0),
                Align2::LEFT_BOTTOM,
                format!("{}{group}  ·  {count}", title.to_uppercase()),
                TextStyle::Small.resolve(ui.style()),
                frame.colours.faint,
            );
            let rows = cards.len().div_ceil(COLUMNS);
            let (_, grid) = ui.allocate_space(vec2(width, rows as f32 * CARD_HEIGHT));
            for (at, card) in cards.iter().enumerate() {
                let place = vec2((at % COLUMNS) as f32, (at / COLUMNS) as f32) * size;
                let rect = Rect::from_min_size(grid.min + place, size);
                // A spare row is laid out beyond each edge of the view, so that the focus can move
                // to it.
                if ui.clip_rect().expand(CARD_HEIGHT).intersects(rect) {
                    let animation = self.animations.entry(card.code.clone());
                    let animation = animation.or_insert_with(|| Animation::of(card, &self.search));
                    let id = Id::unique(("find", title, &card.title, &card.code));
                    show_card(ui, frame, (id, rect), card, animation, &self.search);
                }
            }
        }
    }
}

fn show_card(
    ui: &Ui,
    frame: &mut FrameContext<'_>,
    (id, rect): (Id, Rect),
    card: &Card,
    animation: &Animation,
    search: &Search,
) {
    let colours = frame.colours;
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &card.title));
    backdrop(ui, &response, false, &colours);
    let well = rect.with_max_y(rect.bottom() - CAPTION_HEIGHT).shrink(4.0);
    ui.painter().rect_filled(well, 5, colours.ground());
    let generation = frame.app.time() * GENERATIONS_A_SECOND;
    animation.paint(ui, well, generation as usize, &colours);
    if animation.is_moving() && ui.is_rect_visible(well) {
        let wait = (1.0 - generation.fract()) / GENERATIONS_A_SECOND;
        ui.ctx()
            .request_repaint_after(Duration::from_secs_f64(wait));
    }
    let text = |text: &str, width: f32| {
        WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            width,
            TextStyle::Small,
        )
    };
    let lines = [
        (&card.title, colours.text, 3.0),
        (&card.detail, colours.faint, 18.0),
    ];
    for (line, colour, top) in lines {
        let width = rect.width() - 4.0;
        let galley = text(&fitted_small_text(ui, line, width), width);
        let place = well.center_bottom() + vec2(-galley.size().x / 2.0, top);
        ui.painter().galley(place.round(), galley, colour);
    }
    if let Some(count) = card.count {
        let galley = text(&format!("×{}", short_count(count)), well.width());
        let corner = pos2(well.right() - galley.size().x - 4.0, well.top() + 2.0).round();
        let badge = Rect::from_min_size(corner, galley.size()).expand2(vec2(2.0, 0.0));
        ui.painter().rect_filled(badge, 3, colours.ground());
        ui.painter().galley(corner, galley, colours.accent);
    }
    if card.species.is_some() {
        let galley = text("Soup", well.width());
        let size = galley.size() + vec2(10.0, 6.0);
        let place = Rect::from_min_size(well.max - size - Vec2::splat(2.0), size);
        let button = ui.interact(place, Id::unique(("soup", &card.code)), Sense::click());
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Soup"));
        if response.contains_pointer() || response.has_focus() || button.has_focus() {
            let is_lit = button.hovered() || button.has_focus();
            let fill = if is_lit {
                colours.tint()
            } else {
                colours.raised
            };
            ui.painter().rect_filled(place, 4, fill);
            let corner = (place.center() - galley.size() / 2.0).round();
            ui.painter().galley(corner, galley, colours.text);
        }
        let advice = format!("Open {}, the first soup that made it", card.soup);
        if button.on_hover_text(advice).clicked() {
            frame.emit(Event::Search(SearchEvent::OpenSoupOf {
                soup: Box::new(card.soup_seed(search)),
                apgcode: card.code.clone(),
                name: format!("{} ({})", card.title, card.detail),
            }));
        }
    }
    if response.on_hover_text(tooltip(card)).clicked() {
        frame.emit(Event::Search(SearchEvent::Open(Box::new(
            card.seed(search),
        ))));
    }
}

fn tooltip(card: &Card) -> String {
    let heading = format!("{}, {}", card.title, card.detail);
    let mut lines = vec![heading, card.code.clone()];
    lines.extend(
        card.count
            .map(|count| format!("Seen {}.", counted(count, "time"))),
    );
    lines.push(match card.species {
        Some(_) => "Click to open it in a tab.".to_owned(),
        None => format!("Click to open the soup {}.", card.soup),
    });
    lines.join("\n")
}

/// Writes a count briefly, such as 9,120 or 48k or 3M.
fn short_count(count: u64) -> String {
    match count {
        ..10_000 => grouped(&count.into()),
        10_000..1_000_000 => format!("{}k", count / 1000),
        _ => format!("{}M", count / 1_000_000),
    }
}
