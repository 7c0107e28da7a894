//! The calls that move the camera and update the view, and the key events that do the same.

use petri::internal::Camera;
use petri::{Point, Rect};

use super::call::Api;
use super::running::{parse_separated, separated};
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::{Numbers, Text};

/// The least and greatest magnification, as powers of two. Golly's closest view has 2^5 pixels to a
/// cell, and its furthest is beyond what Petri can show.
const MAGNIFICATIONS: (i64, i64) = (-1000, 5);
/// The share of the view by which an arrow key moves it.
const ARROW_SHARE: f64 = 0.05;

pub fn add_to(api: &mut Api) {
    api.add("update", |session, ()| session.update());
    api.add("autoupdate", |session, is_on: bool| {
        session.auto_updates = is_on;
        Ok(())
    });
    api.add("fit", |session, ()| session.fit());
    api.add("fitsel", |session, ()| {
        session.frame(Some(session.selection()?))
    });
    api.add("setpos", |session, (x, y): (Text, Text)| {
        let cell = Point::new(parse_separated("x", &x)?, parse_separated("y", &y)?);
        if !cell.is_in_reach() {
            return Err(Fault::TooFar("2^1010"));
        }
        let scale = session.view().camera.scale();
        session.move_camera(looking_at(&cell, scale), None)
    });
    api.add("getpos", |session, separator: Option<Text>| {
        let cell = session.view().camera.cell_at([0.0; 2]);
        Ok((
            separated(&cell.x, &separator),
            separated(&cell.y, &separator),
        ))
    });
    api.add("setmag", |session, magnification: i64| {
        let zoom = magnification.clamp(MAGNIFICATIONS.0, MAGNIFICATIONS.1) as f64;
        let cell = session.view().camera.cell_at([0.0; 2]);
        session.move_camera(looking_at(&cell, zoom.exp2()), None)
    });
    api.add("getmag", |session, ()| {
        // The logarithm of a power of two may come out a shade low.
        let zoom = session.view().camera.zoom() + 1e-9;
        Ok((zoom.floor() as i64).min(MAGNIFICATIONS.1))
    });
    api.add("visrect", |session, rect: Numbers| {
        let visible = session.view().camera.visible(session.view_size);
        Ok(visible.union(&rect.some_rect()?) == visible)
    });
    api.add("setview", |session, (width, height): (i64, i64)| {
        session.view_size = [width, height].map(|side| side.clamp(1, u16::MAX.into()) as f64);
        Ok(())
    });
    api.add("getview", |session, index: Option<i64>| {
        let last = session.layers.peek().layers.len() as i64 - 1;
        within("the layer's index", index.unwrap_or(-1), -1, last)?;
        session.view();
        Ok((session.view_size[0] as i64, session.view_size[1] as i64))
    });
    // Petri gives sizes in the screen's own pixels, so the scale is always 1.
    api.add("getscale", |_, ()| Ok(1));
    api.add("doevent", do_event);
}

fn looking_at(cell: &Point, scale: f64) -> Camera {
    Camera::framing(&Rect::spanning(cell, cell), [f64::MAX; 2], scale)
}

/// Carries out an event in Golly's notation. Only events that move the view have any effect.
fn do_event(session: &mut Session, event: Text) -> Result<()> {
    if event.is_empty() {
        return Ok(());
    }
    let mut camera = session.view().camera;
    let [width, height] = session.view_size;
    let words: Vec<&str> = event.split(' ').collect();
    match words[..] {
        ["key", "f", "none"] => return session.fit(),
        ["key", "f", "shift"] if let Ok(rect) = session.selection() => {
            return session.frame(Some(rect));
        }
        ["key", "]", _] => camera.zoom_by(1.0, [0.0; 2]),
        ["key", "[", _] => camera.zoom_by(-1.0, [0.0; 2]),
        ["key", "left", _] => camera.pan([-width * ARROW_SHARE, 0.0]),
        ["key", "right", _] => camera.pan([width * ARROW_SHARE, 0.0]),
        ["key", "up", _] => camera.pan([0.0, -height * ARROW_SHARE]),
        ["key", "down", _] => camera.pan([0.0, height * ARROW_SHARE]),
        [way @ ("zoomin" | "zoomout"), x, y]
            if let (Ok(x), Ok(y)) = (x.parse::<i32>(), y.parse::<i32>()) =>
        {
            let anchor = [f64::from(x) - width / 2.0, f64::from(y) - height / 2.0];
            camera.zoom_by(if way == "zoomin" { 1.0 } else { -1.0 }, anchor);
        }
        [
            "key" | "kup" | "click" | "mup" | "file" | "oclick" | "ozoomin" | "ozoomout",
            _,
            ..,
        ] => {
            return Ok(());
        }
        _ => {
            return Err(Fault::Unknown {
                kind: "event",
                name: event.0.clone(),
            });
        }
    }
    session.move_camera(camera, None)?;
    session.update()
}
