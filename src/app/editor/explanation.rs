//! Explains why a cell will live or die, for the explain view.

use petri::internal::Decision;
use petri::{Point, Rule, Snapshot, State};

use crate::text::counted;

/// The states of a block of cells and of the ring around it, with a board's joins followed.
pub struct Surroundings<'a> {
    now: &'a Snapshot,
    width: i64,
    states: Vec<State>,
}

/// What happens to one cell in the next generation.
pub struct CellVerdict {
    pub state: State,
    pub next: State,
    pub neighbours: usize,
}

impl<'a> Surroundings<'a> {
    pub fn new(now: &'a Snapshot, corner: &Point, width: i64, height: i64) -> Self {
        let state = |x: i64, y: i64| {
            let cell = corner + &Point::new(x, y);
            now.rule()
                .board()
                .map_or(Some(cell.clone()), |board| board.resolve(&cell))
                .map_or(0, |cell| now.pattern().state(&cell))
        };
        Self {
            now,
            width,
            states: (-1..=height)
                .flat_map(|y| (-1..=width).map(move |x| state(x, y)))
                .collect(),
        }
    }

    /// Returns the function that gives the state at each offset from a cell of the block.
    pub fn around(&self, x: i64, y: i64) -> impl Fn(i64, i64) -> State + Copy {
        move |dx, dy| self.states[((y + dy + 1) * (self.width + 2) + x + dx + 1) as usize]
    }

    /// Says what a cell will do and why, in words that follow "This cell".
    pub fn reason(&self, x: i64, y: i64) -> String {
        let (rule, at, verdict) = (self.now.rule(), self.around(x, y), self.verdict(x, y));
        if !rule.is_lookup() {
            return verdict.reason(rule);
        }
        let next = rule.describe_state(verdict.next);
        let fate = match verdict.state == verdict.next {
            true => format!("stays {next}"),
            false => format!("becomes {next}"),
        };
        match rule.decision(at) {
            Some(Decision::Line(line)) => {
                format!("{fate} by line {}: {}", line.number, line.text())
            }
            Some(Decision::NoMatch(states)) => {
                let states: Vec<String> = states.iter().map(State::to_string).collect();
                format!("{fate}, since no line matches {}", states.join(","))
            }
            None => fate,
        }
    }

    pub fn verdict(&self, x: i64, y: i64) -> CellVerdict {
        let at = self.around(x, y);
        let (rule, is_alive) = (self.now.rule(), |dx, dy| at(dx, dy) == 1);
        CellVerdict {
            state: at(0, 0),
            next: rule.next_state(at(0, 0), self.now.generation().bit(0), at),
            neighbours: rule
                .neighbourhood()
                .offsets()
                .filter(|&(dx, dy)| is_alive(dx, dy))
                .count(),
        }
    }
}

impl CellVerdict {
    fn reason(&self, rule: &Rule) -> String {
        let neighbours = counted(self.neighbours, "neighbour");
        let survival = rule
            .counts()
            .filter(|_| !rule.has_b0())
            .map(|(_, survival)| survival);
        let why = match survival {
            Some(_) => neighbours,
            None if rule.has_b0() => {
                format!("{neighbours} as shown, under a rule that is shown inverted")
            }
            None => format!("{neighbours} in this arrangement"),
        };
        let could_survive = |counts: &[bool]| counts.contains(&true);
        let cause = match survival
            .as_ref()
            .map(|counts| counts.split_at(self.neighbours))
            .map(|(fewer, more)| (could_survive(fewer), could_survive(more)))
        {
            Some((false, true)) => " of loneliness",
            Some((true, false)) => " of overcrowding",
            _ => "",
        };
        match (self.state, self.next) {
            (0, 0) => format!("stays dead: {why}"),
            (0, _) => format!("is born: {why}"),
            (1, 1) => format!("survives: {why}"),
            (1, 0) => format!("dies{cause}: {why}"),
            (1, _) => format!("starts dying{cause}: {why}"),
            (_, 0) => "is dying, and will be dead next, whatever its neighbours".to_owned(),
            (state, next) => {
                format!("is dying, from state {state} to {next}, whatever its neighbours")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_suits_the_rule() {
        let cases = [
            ("B3/S23", "ooo$ooo$3b", "dies of overcrowding: 5 neighbours"),
            ("B3/S23", "obb$bob", "dies of loneliness: 1 neighbour"),
            ("B3/S23", "ooo", "is born: 3 neighbours"),
            ("B3/S23", "obo$bob", "survives: 2 neighbours"),
            ("B36/S125", "ooo$bob", "dies: 3 neighbours"),
            (
                "B2-a/S12",
                "oo",
                "stays dead: 2 neighbours in this arrangement",
            ),
            ("B2/S34H", "obo$3b$o", "stays dead: 1 neighbour"),
            ("345/2/4", "$.A", "starts dying of loneliness: 0 neighbours"),
            (
                "345/2/4",
                "$.B",
                "is dying, from state 2 to 3, whatever its neighbours",
            ),
        ];
        let table = "\n@RULE Own\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n\
            # A comment\nvar a={1,2}\n0,1,0,0,0,2 # first\n0,a,0,0,0,1\n@NAMES\n2 spark";
        let of_tables = [
            ("Own", "$A", "becomes 2 (spark) by line 10: 0,1,0,0,0,2"),
            ("Own", "$B", "becomes 1 by line 11: 0,a,0,0,0,1"),
            (
                "Own",
                ".B$.A$.A",
                "stays 1, since no line matches 1,2,0,1,0",
            ),
            ("JvN29", "$MI", "becomes 13 (excited ordinary arrow, east)"),
        ];
        for (rule, cells, reason) in cases.into_iter().chain(of_tables) {
            let below = if rule == "Own" { table } else { "" };
            let now = petri::Seed::read(
                format!("x = 3, y = 3, rule = {rule}\n{cells}!{below}").as_bytes(),
            )
            .unwrap()
            .seed
            .snapshot;
            assert_eq!(
                Surroundings::new(&now, &Point::new(1, 1), 1, 1).reason(0, 0),
                reason,
                "{rule} {cells}"
            );
        }
    }
}
