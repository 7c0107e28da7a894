//! Generations and steps.

use petri::{BigInt, last_generation};

use super::table::Api;
use crate::script::Step;
use crate::script::lua::array::Text;
use crate::script::lua::fault::{Fault, Result};
use crate::script::lua::session::{Session, Start};
use crate::text::grouped;

/// With the least base, a step then reaches the last generation.
const MAX_EXPONENT: i64 = 1000;
/// More than any generation or coordinate has.
const MAX_DIGITS: usize = 400;

pub fn add_to(api: &Api<'_>) -> mlua::Result<()> {
    api.add("run", |session, count: i64| run(session, &count.into()))?;
    api.add("step", |session, ()| {
        let count = session.layers.content()?.step.generations();
        run(session, &count)
    })?;
    api.add("reset", reset)?;
    api.add("setgen", set_generation)?;
    api.add("getgen", |session, separator: Option<Text>| {
        let now = session.layers.peek().layer().content.now();
        Ok(separated(now.generation(), &separator))
    })?;
    api.add("getpop", |session, separator: Option<Text>| {
        let population = session.layers.pattern()?.population();
        Ok(separated(&population, &separator))
    })?;
    api.add("empty", |session, ()| {
        Ok(session.layers.pattern()?.is_empty())
    })?;
    add_steps(api)
}

fn add_steps(api: &Api<'_>) -> mlua::Result<()> {
    let step = |session: &Session| session.layers.peek().layer().content.step;
    api.add("getstep", move |session, ()| Ok(step(session).exponent))?;
    api.add("getbase", move |session, ()| Ok(step(session).base))?;
    api.add("setstep", |session, exponent: i64| {
        let exponent = exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT);
        session.layers.content_mut()?.step.exponent = exponent as i32;
        Ok(())
    })?;
    api.add("setbase", |session, base: i64| {
        let base = base.clamp(2, Step::MAX_BASE.into());
        session.layers.content_mut()?.step.base = base as u32;
        Ok(())
    })
}

/// With the first character of `separator` between thousands.
pub fn separated(number: &BigInt, separator: &Option<Text>) -> String {
    match separator.as_ref().and_then(|text| text.chars().next()) {
        None | Some('\0') => number.to_string(),
        Some(separator) => grouped(number).replace(',', &separator.to_string()),
    }
}

/// A number in which anything but a letter may stand between the digits.
pub fn parse_separated(what: &'static str, text: &str) -> Result<BigInt> {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    if text.contains(char::is_alphabetic) || digits.len() > MAX_DIGITS {
        let form = format!("a whole number of up to {MAX_DIGITS} digits");
        return Err(Fault::Expected(what, form));
    }
    let number: BigInt = digits.parse().unwrap_or_default();
    let is_negative = text.trim_start().starts_with('-');
    Ok(if is_negative { -number } else { number })
}

/// An empty layer stays at its generation.
fn run(session: &mut Session, count: &BigInt) -> Result<()> {
    let now = session.layers.content()?.now().clone();
    if *count <= BigInt::ZERO || now.pattern().is_empty() {
        return Ok(());
    }
    if session.layers.content()?.is_at_start() {
        let view = session.view();
        let layer = session.layers.peek().layer();
        session.starts.retain(|start| start.layer != layer.id);
        session.starts.push(Start {
            layer: layer.id,
            selection: layer.content.selection.clone(),
            exponent: layer.content.step.exponent,
            view,
        });
    }
    let (reached, outcome) = session.advance(now, count);
    session.layers.content_mut()?.move_on_to(reached);
    outcome
}

fn reset(session: &mut Session, (): ()) -> Result<()> {
    let layer = session.layers.layer_mut()?;
    if layer.content.is_at_start() {
        return Ok(());
    }
    layer.content.reset();
    let Some(start) = session.starts.iter().find(|start| start.layer == layer.id) else {
        return Ok(());
    };
    layer.content.selection = start.selection.clone();
    layer.content.step.exponent = start.exponent;
    let view = start.view.clone();
    session.move_camera(view.camera, view.fitted)
}

/// With a sign, it counts from the present generation.
fn set_generation(session: &mut Session, text: Text) -> Result<()> {
    let content = session.layers.content_mut()?;
    let mut generation = parse_separated("the generation", &text)?;
    if text.trim_start().starts_with(['+', '-']) {
        generation += content.now().generation();
    }
    if generation > last_generation() {
        let most = "2^1000 at most".to_owned();
        return Err(Fault::Expected("the generation", most));
    }
    content.renumber(generation.max(BigInt::ZERO));
    Ok(())
}
