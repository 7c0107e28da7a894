//! This file holds the colours, names and icons that a rule gives its states.

use super::{Family, Icons, Rule, RuleError, State};
use crate::quote::quoted;

type Rgb = [u8; 3];

/// The background colour on which Golly shows a rule that gives state 0 no colour.
const GOLLYS_GROUND: Rgb = [48, 48, 48];
const RED: Rgb = [255, 0, 0];
const YELLOW: Rgb = [255, 255, 0];

/// A colour, and perhaps a name, for each state of a rule. Both lists are indexed by the state.
#[derive(Clone)]
pub(crate) struct Looks {
    pub(crate) colours: Vec<Rgb>,
    pub(super) names: Vec<Option<String>>,
    pub(crate) icons: Option<Icons>,
    /// What is wrong with the rule file's icons. The rule runs without them.
    pub(super) icon_fault: Option<RuleError>,
}

impl Looks {
    /// Makes the looks from a colour, as `0xRRGGBB`, and a name for each state from 1 on.
    pub(super) fn listed(states: &[(u32, impl AsRef<str>)]) -> Self {
        let mut looks = Self::usual(states.len() as u16 + 1);
        for (state, (colour, name)) in (1..).zip(states) {
            let [_, red, green, blue] = colour.to_be_bytes();
            looks.colours[state] = [red, green, blue];
            looks.names[state] = Some(name.as_ref().to_owned());
        }
        looks
    }

    /// Makes the default looks, in which states have no names and their colours run from red to
    /// yellow.
    pub(super) fn usual(states: u16) -> Self {
        let mut looks = Self {
            colours: vec![GOLLYS_GROUND; states.into()],
            names: vec![None; states.into()],
            icons: None,
            icon_fault: None,
        };
        looks.set_gradient(RED, YELLOW);
        looks
    }

    fn set_gradient(&mut self, first: Rgb, last: Rgb) {
        let steps = (self.colours.len() as i32 - 2).max(1);
        for (step, colour) in (0..).zip(&mut self.colours[1..]) {
            *colour = [0, 1, 2].map(|at| {
                let (first, last) = (i32::from(first[at]), i32::from(last[at]));
                (first + (last - first) * step / steps) as u8
            });
        }
    }

    /// Reads a line of `@COLORS`, which is `state r g b` or the two ends of a gradient. Any other
    /// line is ignored.
    pub(super) fn take_colour_line(&mut self, line: &str) {
        let numbers: Vec<u8> = line
            .split_whitespace()
            .map_while(|word| word.split('#').next()?.parse().ok())
            .take(6)
            .collect();
        match *numbers {
            [r, g, b, last_r, last_g, last_b] => {
                self.set_gradient([r, g, b], [last_r, last_g, last_b]);
            }
            [state, r, g, b, ..] => {
                if let Some(colour) = self.colours.get_mut(usize::from(state)) {
                    *colour = [r, g, b];
                }
            }
            _ => {}
        }
    }

    /// Reads a line of `@NAMES`, which is a state and then its name. Any other line is ignored.
    pub(super) fn take_name_line(&mut self, line: &str) {
        const MAX_CHARACTERS: usize = 80;
        if let Some((state, words)) = line.trim().split_once(char::is_whitespace)
            && let Ok(state) = state.parse::<State>()
            && let Some(name) = self.names.get_mut(usize::from(state))
        {
            *name = Some(quoted(words.trim(), MAX_CHARACTERS));
        }
    }
}

impl Rule {
    /// Returns a state's number, and its meaning if that is known, as in "2 (electron tail)".
    #[doc(hidden)]
    pub fn describe_state(&self, state: State) -> String {
        match self.state_meaning(state) {
            Some(meaning) => format!("{state} ({meaning})"),
            None => state.to_string(),
        }
    }

    /// Returns the rule's name for a state, or else what the state means in the rule's family.
    #[doc(hidden)]
    pub fn state_meaning(&self, state: State) -> Option<&str> {
        self.state_name(state).or(match (self.family(), state) {
            (Family::Block(_) | Family::Ranged(_) | Family::Marked(_), 0) => Some("dead"),
            (Family::Block(_) | Family::Ranged(_), 1) => Some("alive"),
            (Family::Block(_) | Family::Ranged(_), _) => Some("dying"),
            (Family::Marked(_) | Family::Lookup(_) | Family::Missing(_), _) => None,
        })
    }

    /// Returns what is wrong with the icons in the rule's file, if they could not be read.
    #[doc(hidden)]
    pub fn icon_fault(&self) -> Option<&RuleError> {
        self.looks()?.icon_fault.as_ref()
    }
}
