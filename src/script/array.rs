//! Cell arrays and rectangles as Golly's calls take and return them, and the checks on their cells.

use petri::{BigInt, Point, Rect, Rule, State};

use super::fault::{Fault, Result};
use super::value::{Answer, Argument, Numbers, Parameter, Value};

/// The most bits that a cell's coordinate may have. The limit ensures that a pattern made from an
/// array can be listed as an array again.
const COORDINATE_BITS: u32 = 56;
/// The furthest from the origin that a returned rectangle may reach, as in Golly.
const RECT_REACH: i64 = 1_000_000_000;

pub type Cell = (i64, i64, State);

/// Golly's list of cells. An array of even length holds x and y for each cell. An array of odd
/// length holds x, y and state, and ends in a spare 0 if its length would otherwise be even.
pub struct CellArray {
    pub cells: Vec<Cell>,
    pub has_states: bool,
}

impl Argument for CellArray {
    const PARAMETER: Parameter = Numbers::PARAMETER;

    fn from_value(value: Value) -> Result<Self> {
        let Numbers(numbers) = Numbers::from_value(value)?;
        let has_states = numbers.len() % 2 == 1;
        let cell = |cell: &[i64]| {
            let state = cell.get(2).copied().unwrap_or(1);
            let state = State::try_from(state).map_err(|_| Fault::NoSuchState(state))?;
            Ok((cell[0], cell[1], state))
        };
        let chunks = numbers.chunks_exact(if has_states { 3 } else { 2 });
        let cells: Result<_> = chunks.map(cell).collect();
        Ok(Self {
            cells: cells?,
            has_states,
        })
    }
}

impl Answer for CellArray {
    fn into_value(self) -> Value {
        let width = if self.has_states { 3 } else { 2 };
        let mut numbers = Vec::with_capacity(self.cells.len() * width + 1);
        for (x, y, state) in self.cells {
            numbers.extend(&[x, y, state.into()][..width]);
        }
        if self.has_states && !numbers.is_empty() && numbers.len() % 2 == 0 {
            numbers.push(0);
        }
        Value::Numbers(numbers)
    }
}

/// An affine map, as the numbers x0, y0, axx, axy, ayx and ayy. A number that the script leaves out
/// takes its value from the identity map.
pub struct Affine(pub [Option<i64>; 6]);

impl Affine {
    pub fn apply(&self, mut array: CellArray) -> Result<CellArray> {
        const IDENTITY: [i64; 6] = [0, 0, 1, 0, 0, 1];
        let [x0, y0, axx, axy, ayx, ayy] =
            std::array::from_fn(|at| self.0[at].unwrap_or(IDENTITY[at]));
        for (x, y, _) in &mut array.cells {
            let image = |offset: i64, along_x: i64, along_y: i64| {
                let sum = x.checked_mul(along_x)?.checked_add(y.checked_mul(along_y)?);
                sum?.checked_add(offset)
            };
            let moved = image(x0, axx, axy).zip(image(y0, ayx, ayy));
            (*x, *y) = moved.ok_or(Fault::TooFar("2^63"))?;
        }
        Ok(array)
    }
}

/// Fails if the cell is outside the rule's board, or too far from the origin.
#[inline]
pub fn check_place(rule: &Rule, x: i64, y: i64) -> Result<()> {
    if (x.unsigned_abs() | y.unsigned_abs()) >> COORDINATE_BITS != 0 {
        return Err(Fault::TooFar("2^56"));
    }
    let spans =
        |side: u64, at: i64| side == 0 || (0..side as i64).contains(&(at + side as i64 / 2));
    match rule.board() {
        Some(board) if !spans(board.width(), x) || !spans(board.height(), y) => {
            Err(Fault::OffBoard(x, y))
        }
        _ => Ok(()),
    }
}

#[inline]
pub fn check_state(rule: &Rule, state: i64) -> Result<State> {
    if (0..i64::from(rule.states())).contains(&state) {
        Ok(state as State)
    } else {
        Err(Fault::NoSuchState(state))
    }
}

pub fn check_rect(rule: &Rule, rect: &Rect) -> Result<()> {
    match rule.board().map(|board| board.rect()) {
        Some(board) if board.union(rect) != board => Err(Fault::RectOffBoard),
        _ => Ok(()),
    }
}

impl Numbers {
    /// Reads the numbers as x, y, width and height. An empty array means no rectangle.
    pub fn rect(&self) -> Result<Option<Rect>> {
        match self.0[..] {
            [] => Ok(None),
            [x, y, width, height] if width > 0 && height > 0 => {
                Ok(Rect::sized(Point::new(x, y), width, height))
            }
            _ => Err(not_a_rect()),
        }
    }

    pub fn some_rect(&self) -> Result<Rect> {
        self.rect()?.ok_or_else(not_a_rect)
    }

    pub fn of_rect(rect: Option<&Rect>) -> Result<Self> {
        let Some(rect) = rect else {
            return Ok(Self(Vec::new()));
        };
        let near = |at: &BigInt| {
            let at = i64::try_from(at).ok();
            at.filter(|at| (-RECT_REACH..=RECT_REACH).contains(at))
                .ok_or(Fault::TooFar("1,000,000,000"))
        };
        let (first, last) = (rect.top_left(), rect.bottom_right());
        let (x, y) = (near(&first.x)?, near(&first.y)?);
        let (width, height) = (near(&last.x)? - x + 1, near(&last.y)? - y + 1);
        Ok(Self(vec![x, y, width, height]))
    }
}

fn not_a_rect() -> Fault {
    let form = "{x, y, width, height}, with both sides above 0";
    Fault::Expected {
        what: "a rectangle",
        form: form.to_owned(),
    }
}
