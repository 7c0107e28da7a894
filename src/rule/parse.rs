//! This file tells which family a rule's text belongs to, and hands the text to that family's
//! parser.

use super::error::MAX_LENGTH;
use super::unsupported::Unsupported;
use super::{
    BlockRule, Board, Family, LookupRule, MarkedRule, Marks, Preset, RangedRule, Rule, RuleError,
};

/// Splits a rule at its colon into the name and the board, if it has a board.
pub(super) fn split_board(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((name, board)) => (name, Some(board)),
        None => (text, None),
    }
}

pub(super) fn with_board(family: Family, board: Option<&str>) -> Result<Rule, RuleError> {
    let board = match (&family, board) {
        (_, None) => None,
        (Family::Ranged(rule), Some(board)) => rule.parse_board(board)?,
        (_, Some(board)) => Board::parse(board)?,
    };
    Ok(Rule::of(family).on(board))
}

/// Reads any rule that needs no rule file, not even a built-in one.
pub(super) fn notation(text: &str) -> Result<Rule, RuleError> {
    if text.len() > MAX_LENGTH {
        return Err(RuleError::TooLong);
    }
    let text: String = text.split_whitespace().collect();
    let (body, board) = split_board(&text);
    let body = spelled_out(body);
    let family = if body.is_empty() {
        return Err(RuleError::Empty);
    } else if let Some(family) = Unsupported::of(body) {
        return Err(RuleError::Unsupported(family));
    } else if RangedRule::is_meant_by(body) {
        Family::Ranged(RangedRule::parse(body)?)
    } else if let Some(rule) = LookupRule::von_neumanns(body) {
        Family::Lookup(rule)
    } else if let Some((base, marks)) = Marks::split_off(body) {
        Family::Marked(MarkedRule::new(
            BlockRule::parse(spelled_out(base))?,
            marks,
        )?)
    } else {
        Family::Block(BlockRule::parse(body)?)
    };
    with_board(family, board)
}

/// Returns a preset's notation if `name` is a preset's name, and otherwise `name` itself.
pub(super) fn spelled_out(name: &str) -> &str {
    Preset::named(name).map_or(name, |preset| preset.notation)
}
