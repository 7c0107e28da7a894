//! Explains the terms of Life in a newcomer's words, for tooltips.

use egui::Response;
use petri::internal::RuleKind;
use petri::{Board, Counts, Edges, Rule};

use super::widgets::hint;
use crate::text::counted;

/// The terms and their meanings. A term is explained wherever a text has it, or its plural, as a
/// whole word.
const TERMS: [(&str, &str); 13] = [
    ("still life", "A still life never changes."),
    (
        "oscillator",
        "An oscillator comes back to the same cells in the same place.",
    ),
    (
        "spaceship",
        "A spaceship comes back to the same shape in another place.",
    ),
    (
        "gun",
        "A gun stays in place, and sends out spaceships for ever.",
    ),
    ("orthogonal", "Orthogonal is along a row or a column."),
    ("oblique", "Oblique is neither straight nor diagonal."),
    (
        "settles",
        "It has settled once there are only still lifes, oscillators and spaceships that will never meet.",
    ),
    (
        "settled",
        "It has settled once there are only still lifes, oscillators and spaceships that will never meet.",
    ),
    (
        "active",
        "Active cells are those that are not part of a separate still life, oscillator or spaceship.",
    ),
    (
        "census",
        "A census runs a copy to its end, and counts the objects that are left.",
    ),
    (
        "apgcode",
        "An apgcode is the standard short name of an object. It spells out its cells.",
    ),
    (
        "rle",
        "RLE is the text in which patterns are usually shared.",
    ),
    (
        "lane",
        "A lane is a spaceship's path, numbered by the column in which it crosses row 0, or by its row if it is horizontal.",
    ),
];

/// Gives the response a tooltip, if the text has any term to explain.
pub fn on_hover(response: Response, text: &str) -> Response {
    if !response.hovered() {
        return response;
    }
    match explain(text) {
        meanings if meanings.is_empty() => response,
        meanings => response.on_hover_text(meanings),
    }
}

/// Gives the response one tooltip, with the `description`, then the meanings of the terms in
/// `text`, and last the `advice` on what a click does.
pub fn on_hover_between(
    response: Response,
    description: &str,
    text: &str,
    advice: &str,
) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width.min(320.0));
        ui.label(description);
        for note in [&explain(text), advice] {
            if !note.is_empty() {
                hint(ui, note);
            }
        }
    })
}

/// Returns a line of explanation for each speed, period and term in the text.
pub fn explain(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split_whitespace();
    let words: Vec<&str> = words
        .map(|word| word.trim_end_matches([',', '.', ':', '…']))
        .collect();
    let mut lines: Vec<String> = words.iter().filter_map(|word| speed(word)).collect();
    let periods = words.windows(2).filter(|pair| pair[0] == "period");
    lines.extend(periods.filter_map(|pair| {
        let generations = counted(pair[1].replace(',', "").parse::<u64>().ok()?, "generation");
        Some(format!(
            "Period {}: it repeats every {generations}.",
            pair[1]
        ))
    }));
    let spaced = format!(" {} ", words.join(" "));
    for (term, meaning) in TERMS {
        if spaced.contains(&format!(" {term} ")) || spaced.contains(&format!(" {term}s ")) {
            lines.push(meaning.to_owned());
        }
    }
    lines.join("\n")
}

/// Explains a word that is a speed, such as "c/4", "2c/5" or "(2,1)c/6".
fn speed(word: &str) -> Option<String> {
    let (cells, time) = word.split_once("c/")?;
    let time = counted(time.parse::<u64>().ok()?, "generation");
    let number = |text: &str| text.parse::<u64>().ok();
    let distance = match cells.trim_matches(['(', ')']).split_once(',') {
        Some((far, near)) => format!(
            "{} one way and {} across",
            counted(number(far)?, "cell"),
            number(near)?
        ),
        None if cells.is_empty() => counted(1, "cell"),
        None => counted(number(cells)?, "cell"),
    };
    Some(format!(
        "{word}: it moves {distance} in {time}. c is one cell a generation."
    ))
}

/// Returns a line of explanation for each part of the rule's notation.
pub fn explain_rule(rule: &Rule) -> String {
    let plain = rule.plain().on(None);
    let mut lines = vec![match (plain.counts(), plain.kind()) {
        (Some((birth, survival)), _) => format!(
            "{plain}: a dead cell is born with {} live neighbours, and a live one survives with {}.",
            listed(birth),
            listed(survival)
        ),
        (None, RuleKind::Block | RuleKind::Marked) => "B lists the live neighbours with which a cell is born, and S those with which it survives. Letters stand for their arrangements.".to_owned(),
        (None, RuleKind::Ranged) => format!(
            "Larger than Life: neighbours count up to {} away. B is for birth, and S for survival.",
            counted(rule.range(), "cell")
        ),
        (None, RuleKind::Lookup | RuleKind::Missing) => format!("{plain} is a rule given by a table."),
    }];
    if plain.is_generations() {
        let fading = counted(plain.states() - 2, "generation");
        lines.push(format!("A cell that dies fades for {fading} first."));
    }
    if rule.marks().is_some() {
        lines.push(
            "Cells are also coloured by their history, such as where they have been alive."
                .to_owned(),
        );
    }
    let notation = rule.to_string();
    if let (Some(board), Some((_, written))) = (rule.board(), notation.split_once(':')) {
        lines.push(format!("{written}: {}", explain_board(board)));
    }
    lines.join("\n")
}

/// Lists the neighbour counts in words, such as "2 or 3".
fn listed(counts: Counts) -> String {
    let numbers = (0..).zip(counts).filter(|(_, is_set)| *is_set);
    let numbers: Vec<String> = numbers
        .map(|(count, _): (u8, _)| count.to_string())
        .collect();
    match numbers.split_last() {
        None => "no number of".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

fn explain_board(board: Board) -> String {
    let side = |cells: u64| match cells {
        0 => "endlessly".to_owned(),
        _ => counted(cells, "cell"),
    };
    let (width, height) = (side(board.width()), side(board.height()));
    format!(
        "a board {width} wide and {height} high. {}",
        explain_edges(board.edges())
    )
}

pub fn explain_edges(edges: Edges) -> &'static str {
    match edges {
        Edges::Torus => "What leaves one side comes back on the opposite one.",
        Edges::KleinBottle => "It wraps around, and one pair of edges is mirrored.",
        Edges::CrossSurface => "It wraps around, mirrored both ways.",
        Edges::Sphere => "The top joins the left, and the right joins the bottom.",
        _ => "Nothing lives beyond the edge.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_and_periods_are_spelt_out_with_their_own_numbers() {
        for (text, meaning) in [
            ("c/4 diagonal spaceship", "it moves 1 cell in 4 generations"),
            (
                "period 20, 2c/5 orthogonal, heading west",
                "it moves 2 cells in 5 generations",
            ),
            (
                "(2,1)c/6 oblique",
                "2 cells one way and 1 across in 6 generations",
            ),
            (
                "Oscillator of period 2,415.",
                "repeats every 2,415 generations",
            ),
        ] {
            assert!(explain(text).contains(meaning), "{}", explain(text));
        }
        assert_eq!(explain("It has begun in etc/4, for a period of time"), "");
    }

    #[test]
    fn a_rule_and_its_board_are_spelt_out() {
        assert_eq!(
            explain_rule(&"B36/S23:P20,30".parse().unwrap()),
            "B36/S23: a dead cell is born with 3 or 6 live neighbours, and a live one survives with 2 or 3.\n\
             P20,30: a board 20 cells wide and 30 cells high. Nothing lives beyond the edge."
        );
    }
}
