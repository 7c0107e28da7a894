//! This file reads whole numbers that have commas between their thousands.

/// Returns the number without the commas between its thousands. Returns `None` if a comma stands
/// anywhere else, as in `1,5` or `0,500`, which may be a decimal fraction or a list.
pub fn ungrouped(number: &str) -> Option<String> {
    let Some((first, rest)) = number.split_once(',') else {
        return Some(number.to_owned());
    };
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(',').all(|group| group.len() == 3);
    is_grouped.then(|| number.replace(',', ""))
}
