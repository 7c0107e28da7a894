//! This file reads and prints the three notations of Larger than Life. Here is Bosco's rule in
//! each:
//!
//! ```text
//! R5,C0,S33-57,B34-45              HROT
//! R5,C0,M1,S34..58,B34..45,NM      LtL
//! 5,34,45,34,58                    Evans's, which is printed as LtL
//! ```

use super::{RangedRule, Shape, Spans};
use crate::rule::RuleError;

const MAX_RANGE: u32 = 500;
const MALFORMED: RuleError = RuleError::Ranged(
    "Larger than Life is written as R5,C0,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM",
);

fn number(text: &str) -> Result<u32, RuleError> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits
        .then(|| text.parse().unwrap_or(u32::MAX))
        .ok_or(MALFORMED)
}

fn span(text: &str, separator: &str) -> Result<(u32, u32), RuleError> {
    let (first, last) = text.split_once(separator).unwrap_or((text, text));
    match (number(first)?, number(last)?) {
        (first, last) if first > last => Err(RuleError::Ranged("a span of counts runs backward")),
        span => Ok(span),
    }
}

fn list(text: &str) -> Result<Spans, RuleError> {
    let items = text.split(',').filter(|item| !item.is_empty());
    let spans: Result<_, _> = items.map(|item| span(item, "-")).collect();
    Ok(Spans::new(spans?))
}

impl RangedRule {
    /// Whether the text starts like one of the notations.
    pub(in crate::rule) fn is_meant_by(text: &str) -> bool {
        let text = text.strip_prefix(['R', 'r']).unwrap_or(text);
        text.split_once(',')
            .is_some_and(|(range, _)| number(range).is_ok())
    }

    pub(in crate::rule) fn parse(text: &str) -> Result<Self, RuleError> {
        let text = text.to_ascii_uppercase();
        let Some(text) = text.strip_prefix('R') else {
            let numbers: Result<Vec<u32>, _> = text.split(',').map(number).collect();
            let [range, b_first, b_last, s_first, s_last] = numbers?[..] else {
                return Err(MALFORMED);
            };
            return Self::parse(&format!(
                "R{range},C0,M1,S{s_first}..{s_last},B{b_first}..{b_last},NM"
            ));
        };
        let (text, shape_text) = text.split_once(",N").unwrap_or((text, "M"));
        let (range, text) = text.split_once(",C").ok_or(MALFORMED)?;
        let (states, text) = text.split_once(",S").ok_or(MALFORMED)?;
        let (survival, birth) = text.split_once(",B").ok_or(MALFORMED)?;
        let (states, middle) = match states.split_once(",M") {
            None => (states, None),
            Some((states, middle @ ("0" | "1"))) => (states, Some(middle)),
            Some(_) => return Err(MALFORMED),
        };
        let range = Some(number(range)?)
            .filter(|range| (1..=MAX_RANGE).contains(range))
            .ok_or(RuleError::Ranged("the range must be from 1 to 500"))?;
        let (states, printed_states) = match number(states)? {
            0..=2 => (2, 0),
            states @ 3..=256 => (states as u16, states),
            _ => return Err(RuleError::States),
        };
        let (shape, state_weights) = Shape::parse(shape_text, range.into())?;
        let (survival, birth, rest_of_name) = if let Some(middle) = middle {
            let (s, b) = (span(survival, "..")?, span(birth, "..")?);
            let counts = format!("S{}..{},B{}..{}", s.0, s.1, b.0, b.1);
            let name = format!("M{middle},{counts},N{shape_text}");
            (Spans::new(vec![s]), Spans::new(vec![b]), name)
        } else {
            let (survival, birth) = (list(survival)?, list(birth)?);
            let name = match shape {
                Shape::Square => format!("S{survival},B{birth}"),
                _ => format!("S{survival},B{birth},N{shape_text}"),
            };
            (survival, birth, name)
        };
        let mut rule = Self {
            name: format!("R{range},C{printed_states},{rest_of_name}"),
            range: range.into(),
            states,
            counts_centre: middle == Some("1"),
            birth,
            survival,
            shape,
            state_weights,
            size: 0,
        };
        rule.size = rule.measure();
        rule.checked()
    }

    /// Returns the greatest possible count, leaving out the centre cell that `M1` adds.
    fn measure(&self) -> u32 {
        let weight = |(dx, dy)| self.shape.weight(self.range, dx, dy).max(0) as u32;
        let heaviest_state = self.state_weights.iter().flatten().max();
        self.offsets().map(weight).sum::<u32>() * heaviest_state.map_or(1, |&it| it.into())
    }

    fn checked(self) -> Result<Self, RuleError> {
        if self.has_b0() && self.states > 2 {
            return Err(RuleError::B0WithStates);
        }
        let is_weighted = matches!(self.shape, Shape::Weighted(..) | Shape::Gaussian);
        let weights = self.state_weights.as_ref();
        let faults = [
            (
                weights.is_some_and(|weights| weights.len() != usize::from(self.states)),
                "state weights need one hex digit for each state",
            ),
            (
                self.birth.greatest().max(self.survival.greatest())
                    > self.size + u32::from(self.counts_centre),
                "a count is above the size of the neighbourhood",
            ),
            (
                self.counts_centre && self.survival.contains(0),
                "with M1 a live cell counts itself, so survival cannot start at 0",
            ),
            (
                self.has_b0() && (self.counts_centre || is_weighted),
                "birth on 0 neighbours cannot go with M1 or with weights",
            ),
            (
                self.state_weight(0) != 0 && self.birth.contains(self.count(|_, _| 0)),
                "the weight of state 0 would bring empty space to life",
            ),
        ];
        match faults.into_iter().find(|(applies, _)| *applies) {
            Some((_, cause)) => Err(RuleError::Ranged(cause)),
            None => Ok(self),
        }
    }
}
