//! The parts of a tab that change its cells or its rule.

pub mod editing;
pub mod pasting;
pub mod pointing;
pub mod rules;
pub mod selection;
pub mod stroke;
