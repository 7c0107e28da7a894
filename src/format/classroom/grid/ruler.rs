//! This file recognises a *ruler*, which is the line that numbers the columns of a grid.

use crate::format::classroom::symbols::words;

/// The most bytes of text that may stand before the first number of a ruler.
const MAX_CORNER_BYTES: usize = 40;

/// A line of column numbers, of which there are `length`, counting up from `first`.
pub(super) struct Ruler {
    pub(super) first: i64,
    pub(super) length: usize,
    /// The byte of the line at which the first column stands. `pitch` is the distance to the next
    /// column.
    pub(super) start: usize,
    pub(super) pitch: usize,
}

/// Reads a ruler such as `0123456789012`, `1 2 3`, `,0,1,2` or `-1  0  1  live`. The numbers may
/// start again at 0 after 9.
pub(super) fn ruler(text: &str) -> Option<Ruler> {
    let end_of = |word: &str| word.as_ptr() as usize + word.len() - text.as_ptr() as usize;
    // Any ruler has a digit near its start, so most long rows are rejected without being split.
    let start = text.trim_start().as_bytes();
    if !start.iter().take(MAX_CORNER_BYTES).any(u8::is_ascii_digit) {
        return None;
    }
    let mut numbers: Vec<&str> = words(text).collect();
    numbers.pop_if(|last| *last == "live");
    if numbers
        .first()
        .is_some_and(|corner| corner.parse::<i64>().is_err())
        && numbers.len() > 3
    {
        numbers.remove(0);
    }
    if let [packed] = numbers[..]
        && packed.len() > 2
        && packed.is_ascii()
    {
        numbers = (0..packed.len()).map(|at| &packed[at..=at]).collect();
    }
    let first: i64 = numbers.first()?.parse().ok()?;
    for (step, word) in (0..).zip(&numbers) {
        let (number, expected): (i64, i64) = (word.parse().ok()?, first.checked_add(step)?);
        if number != expected && number != expected % 10 {
            return None;
        }
    }
    Some(Ruler {
        first,
        length: numbers.len(),
        start: end_of(numbers[0]) - 1,
        pitch: numbers
            .get(1)
            .map_or(1, |next| end_of(next) - end_of(numbers[0])),
    })
}

/// Returns the number of columns, if the line cannot be anything but a ruler.
pub(super) fn ruler_length(text: &str) -> Option<usize> {
    let ruler = ruler(text)?;
    (ruler.length > 2 && matches!(ruler.first, 0 | 1)).then_some(ruler.length)
}
