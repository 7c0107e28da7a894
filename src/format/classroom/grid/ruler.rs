//! The line that numbers the columns of a grid.

use crate::format::classroom::symbols::words;

/// What may stand before the first number of a ruler.
const MAX_CORNER_BYTES: usize = 40;

/// The numbers of the columns, above the grid.
pub(super) struct Ruler {
    pub(super) first: i64,
    pub(super) length: usize,
    /// The byte of the line at which the first column stands, and the distance to the next.
    pub(super) start: usize,
    pub(super) pitch: usize,
}

/// `0123456789012`, `1 2 3`, `,0,1,2`, `-1  0  1  live`. The numbers may wrap round after 9.
pub(super) fn ruler(text: &str) -> Option<Ruler> {
    let end_of = |word: &str| word.as_ptr() as usize + word.len() - text.as_ptr() as usize;
    // Any ruler has a number near its start, which spares a look at long rows.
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

/// The number of columns, if the line can only be a ruler.
pub(super) fn ruler_length(text: &str) -> Option<usize> {
    let ruler = ruler(text)?;
    (ruler.length > 2 && matches!(ruler.first, 0 | 1)).then_some(ruler.length)
}
