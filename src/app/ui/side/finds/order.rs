//! The ways in which the gallery sorts its finds and parts them into groups.

use std::cmp::Ordering;

use egui::{ComboBox, Ui};
use petri::internal::Species;

/// The least population of each group of sizes.
const SIZES: [u64; 6] = [1, 10, 20, 30, 50, 100];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Rarity,
    Period,
    Speed,
    Size,
}

/// Returns a spaceship's speed and direction, such as "c/4 diagonal".
pub fn speed(ship: &Species) -> String {
    ship.describe().trim_end_matches(" spaceship").to_owned()
}

impl Order {
    fn label(self) -> &'static str {
        match self {
            Self::Rarity => "Rarest first",
            Self::Period => "Longest period first",
            Self::Speed => "Fastest first",
            Self::Size => "Largest first",
        }
    }

    pub fn chooser(&mut self, ui: &mut Ui) {
        let list = ComboBox::from_id_salt("order of finds").width(ui.available_width());
        list.selected_text(self.label()).show_ui(ui, |ui| {
            for order in [Self::Rarity, Self::Period, Self::Speed, Self::Size] {
                ui.selectable_value(self, order, order.label());
            }
        });
    }

    /// Says which of two finds comes first. Rarity decides between those that are equal here, and
    /// finds of one [`group`](Self::group) come together.
    pub fn compare(self, first: &Species, second: &Species) -> Ordering {
        // Each distance is multiplied by the other's period, which compares the speeds exactly.
        let pace = |own: &Species, other: &Species| {
            [own.shift.0, own.shift.1].map(|cells| u128::from(cells) * u128::from(other.period))
        };
        let size = |species: &Species| species.cells().unwrap_or(u64::MAX);
        match self {
            Self::Rarity => Ordering::Equal,
            Self::Period => second.period.cmp(&first.period),
            Self::Speed => pace(second, first).cmp(&pace(first, second)),
            Self::Size => size(second).cmp(&size(first)),
        }
    }

    /// Returns the name of a find's group, if finds of its kind are grouped in this order.
    pub fn group(self, species: &Species) -> Option<String> {
        match self {
            Self::Rarity => None,
            Self::Period => (species.period > 1 || species.is_ship())
                .then(|| format!("period {}", species.period)),
            Self::Speed => species.is_ship().then(|| speed(species)),
            Self::Size => {
                let Some(cells) = species.cells() else {
                    return Some("oversized".to_owned());
                };
                let next = SIZES.partition_point(|&least| least <= cells).max(1);
                Some(match SIZES.get(next) {
                    Some(limit) => format!("{} to {} cells", SIZES[next - 1], limit - 1),
                    None => format!("{} cells or more", SIZES[next - 1]),
                })
            }
        }
    }
}
