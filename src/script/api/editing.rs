//! The calls that set the selection and edit the cells in it.

use std::hash::{BuildHasher, RandomState};

use num_integer::Integer;
use petri::{BigInt, Pattern, Point, Rect, Snapshot, State, Symmetry};

use super::call::Api;
use crate::script::array::check_rect;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::{Numbers, Text};

pub fn add_to(api: &mut Api) {
    api.add("new", new);
    api.add("getrect", |session, ()| {
        Numbers::of_rect(session.layers.pattern()?.bounds().as_ref())
    });
    api.add("getselrect", |session, ()| {
        Numbers::of_rect(session.selection().ok().as_ref())
    });
    api.add("select", |session, rect: Numbers| {
        let rect = rect.rect()?;
        if let Some(rect) = &rect {
            check_rect(session.layers.rule(), rect)?;
        }
        session.layers.content_mut()?.selection = rect;
        Ok(())
    });
    api.add("shrink", |session, removes_if_empty: Option<bool>| {
        let rect = session.selection()?;
        let bounds = session.layers.pattern()?.cropped(&rect).bounds();
        if bounds.is_some() || removes_if_empty == Some(true) {
            session.layers.content_mut()?.selection = bounds;
        }
        Ok(())
    });
    api.add("clear", |session, side: i64| {
        let (inside, outside) = split(session)?;
        let kept = if side == 0 { outside } else { inside };
        session.layers.set_pattern(kept)
    });
    api.add("flip", flip);
    api.add("rotate", rotate);
    api.add("randfill", fill);
    api.add("advance", advance);
}

fn new(session: &mut Session, name: Text) -> Result<()> {
    let blank = Snapshot::new(Pattern::new(), session.layers.rule().clone());
    let layer = session.layers.layer_mut()?;
    layer.content.replace(blank);
    if !name.is_empty() {
        layer.rename(&name);
    }
    session.frame(None)
}

/// Returns the cells inside the selection, and then the cells outside it.
fn split(session: &mut Session) -> Result<(Pattern, Pattern)> {
    let (rect, cells) = (session.selection()?, session.layers.pattern()?);
    let inside = cells.cropped(&rect);
    let outside = cells.without(&inside);
    Ok((inside, outside))
}

/// Turns the selected cells, puts them in `target` and selects that rectangle.
fn turn(session: &mut Session, symmetry: Symmetry, target: Rect) -> Result<()> {
    check_rect(session.layers.rule(), &target)?;
    let (inside, outside) = split(session)?;
    let offset = target.top_left() - session.selection()?.transformed(symmetry).top_left();
    let turned = inside.transformed(symmetry).translated(&offset);
    let around = outside.without(&Pattern::filled(&target, 1));
    session.layers.set_pattern(around.union(&turned))?;
    session.layers.content_mut()?.selection = Some(target);
    Ok(())
}

fn flip(session: &mut Session, direction: i64) -> Result<()> {
    let symmetry = match direction {
        0 => Symmetry::FLIP_X,
        _ => Symmetry::FLIP_Y,
    };
    turn(session, symmetry, session.selection()?)
}

/// Rotates the selected cells by a quarter turn. In either direction, the new selection is the old
/// one mirrored in the diagonal through its middle cell. If there is no middle cell, the cell above
/// and to the left of the middle is used.
fn rotate(session: &mut Session, direction: i64) -> Result<()> {
    let symmetry = match direction {
        0 => Symmetry::CLOCKWISE,
        _ => Symmetry::ANTICLOCKWISE,
    };
    let rect = session.selection()?;
    let sum = rect.top_left() + rect.bottom_right();
    let half = |sum: BigInt| sum.div_floor(&2.into());
    let pivot = Point::new(half(sum.x), half(sum.y));
    let image = |corner: &Point| {
        let offset = corner - &pivot;
        &pivot + &Point::new(offset.y, offset.x)
    };
    let target = Rect::spanning(&image(rect.top_left()), &image(rect.bottom_right()));
    turn(session, symmetry, target)
}

/// Fills the selection at random. Under a rule with more than two states, other than Larger than
/// Life, each live cell also takes a random state.
fn fill(session: &mut Session, percent: i64) -> Result<()> {
    let density = within("the percentage", percent, 1, 100)? as f64 / 100.0;
    let rect = session.selection()?;
    if rect.width() * rect.height() / 8 > session.memory_share().into() {
        return Err(Fault::OutOfMemory);
    }
    let random = RandomState::new();
    let mut cells = Pattern::random(&rect, density, random.hash_one(0)).ok_or_else(|| {
        Fault::Refused("that is too large to fill: the limit is 2^30 cells".to_owned())
    })?;
    let rule = session.layers.rule();
    if rule.states() > 2 && !rule.is_larger_than_life() {
        let live_states = u64::from(rule.states() - 1);
        let state = |x, y| 1 + (random.hash_one((x, y)) % live_states) as State;
        let listed = session.list(&cells, &Point::default())?.into_iter();
        cells = Pattern::from_cells(listed.map(|(x, y, _)| (x, y, state(x, y))));
    }
    let (_, outside) = split(session)?;
    session.layers.set_pattern(outside.union(&cells))
}

/// Runs only the cells inside the selection (side 0), or only the cells outside it. The other side
/// counts as dead in every generation, and is left unchanged.
fn advance(session: &mut Session, (side, count): (i64, i64)) -> Result<()> {
    let mask = Pattern::filled(&session.selection()?, 1);
    let (inside, outside) = split(session)?;
    let (mut moving, still) = match side {
        0 => (inside, outside),
        _ => (outside, inside),
    };
    let now = session.layers.content()?.now().clone();
    for done in 0..count {
        if moving.is_empty() || session.abort.refuses_calls() {
            break;
        }
        let start = now.with_generation(now.generation() + done);
        let next = session.evolve(start.with_pattern(moving), &1.into())?;
        moving = match side {
            0 => next.within(&mask),
            _ => next.without(&mask),
        };
    }
    session.layers.set_pattern(still.union(&moving))
}
