//! Tests the raster, and the PNG and GIF files that are made from it.

use petri::internal::{Camera, Colouring, Raster};
use petri::{BigInt, Control, Options, Pattern, Picture, Point, Rect, Snapshot, Theme};
use proptest::prelude::*;

use super::snapshot;

fn colours(raster: &Raster) -> Vec<Option<petri::Rgb>> {
    let mut pixels = vec![None; raster.size().iter().product()];
    raster.write_pixels(Theme::Dark, |colour| colour, &mut pixels);
    pixels
}

proptest! {
    #![proptest_config(super::seeded(200))]

    #[test]
    fn a_lone_cell_lights_its_own_texel_at_any_zoom(x in -99..99i64, y in -99..99i64, bits in 0..900u32, zoom in prop_oneof![-6.0..7.0, -990.0..0.0]) {
        let cell = Point::new(BigInt::from(x) << bits, y);
        let spot = Rect::spanning(&cell, &cell);
        let mut camera = Camera::framing(&spot, [1.0; 2], 1.0);
        camera.zoom_by(zoom, [0.0; 2]);
        camera.pan([x as f64, y as f64]);
        let mut raster = Raster::default();
        raster.draw(&Snapshot::new(Pattern::filled(&spot, 1), Default::default()), &camera.visible([300.0, 240.0]), camera.zoom());
        let (covered, [width, height]) = (raster.covered(), raster.size());
        let offset = &cell - covered.top_left();
        let texel = offset.y * height / covered.height() * width + offset.x * width / covered.width();
        let lit: Vec<BigInt> = (0..).zip(colours(&raster)).filter(|(_, colour)| colour.is_some()).map(|(at, _)| BigInt::from(at)).collect();
        prop_assert_eq!(lit, [texel]);
    }
}

#[test]
fn states_ages_and_trails_have_their_own_colours() {
    // This spells the colours of four cells in a row, of which the last three were alive a
    // generation ago. Each new colour gets the next letter, and empty space gets a dot.
    let row = |text: &str, colouring| {
        let mut raster = Raster::default();
        raster.draw(
            &snapshot(text),
            &Rect::sized(Point::default(), 4, 1).unwrap(),
            3.0,
        );
        raster.colour(colouring, [snapshot("b3o$!").pattern()].into_iter());
        let offset = -raster.covered().top_left();
        let first = usize::try_from(offset.y * raster.size()[0] + offset.x).unwrap();
        let mut seen = Vec::new();
        let letter = |colour: &Option<petri::Rgb>| {
            let Some(colour) = *colour else { return '.' };
            if !seen.contains(&colour) {
                seen.push(colour);
            }
            char::from(b'a' + seen.iter().position(|&other| other == colour).unwrap() as u8)
        };
        colours(&raster)[first..][..4]
            .iter()
            .map(letter)
            .collect::<String>()
    };
    assert_eq!(
        row("x = 4, y = 1, rule = 345/2/5\nABCD!", Colouring::Plain),
        "abcd"
    );
    assert_eq!(row("2o!", Colouring::Plain), "aa..");
    assert_eq!(row("2o!", Colouring::Age), "ab..");
    assert_eq!(row("2o!", Colouring::Trails), "aabb");
}

#[test]
fn a_png_shows_the_cells_legibly() {
    let bytes = Picture::new(snapshot("bo$2bo$3o!")).png().unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let side = reader.next_frame(&mut pixels).unwrap().width as usize;
    let cell = |x: usize, y: usize| {
        if pixels[(32 * y + 16) * side + 32 * x + 16] == 1 {
            'o'
        } else {
            '.'
        }
    };
    let rows: Vec<String> = (2..5)
        .map(|y| (2..5).map(|x| cell(x, y)).collect())
        .collect();
    assert_eq!((side, rows.join(" ").as_str()), (7 * 32 + 1, ".o. ..o ooo"));
}

#[test]
fn a_gif_is_one_period_and_keeps_its_subject() {
    let gun = include_str!("../../patterns/guns/gosper-glider-gun.rle");
    for (text, period, fewest_cells) in [("3o!", 2, 3), ("bo$2bo$3o!", 4, 5), (gun, 30, 36)] {
        let bytes = Picture::new(snapshot(text))
            .gif(&Options::default(), &Control::new())
            .unwrap();
        let frames: Vec<_> = gif::Decoder::new(&bytes[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .collect();
        assert_eq!(frames.len(), period);
        assert!(frames.iter().all(
            |frame| frame.buffer.iter().filter(|&&index| index == 1).count() >= fewest_cells * 100
        ));
    }
}

/// Returns a PNG's width and its palette indices.
fn indexed(png: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    (width as usize, pixels)
}

#[test]
fn signs_and_rulers_are_added_where_they_belong() {
    let mut picture = petri::Picture::new(super::snapshot("3 3\n---\nXXX\n---"));
    let (width, plain) = indexed(&picture.png().unwrap());
    picture.explains = true;
    let (_, explained) = indexed(&picture.png().unwrap());
    // `new_ink` gives the colour that most of a cell's changed pixels have taken.
    let side = width / 3;
    let new_ink = |x: usize, y: usize| {
        let places =
            (0..side * side).map(|at| (y * side + at / side) * width + x * side + at % side);
        let mut inks: Vec<u8> = places
            .filter(|&at| plain[at] != explained[at])
            .map(|at| explained[at])
            .collect();
        inks.sort();
        inks[inks.len() / 2]
    };
    let (birth, death, count) = (new_ink(1, 0), new_ink(0, 1), new_ink(0, 0));
    assert!(birth != death && birth != count && death != count);
    assert_eq!(
        [new_ink(1, 2), new_ink(2, 1), new_ink(2, 2)],
        [birth, death, count]
    );

    let ruled = |origin: i32| {
        let mut picture = picture.clone();
        picture.numbered_from = Some(petri::Point::new(origin, origin));
        indexed(&picture.png().unwrap())
    };
    assert!(ruled(-1).0 > width && ruled(-1).1 != ruled(-2).1);
    picture.film.side = Some(20);
    assert!(
        picture
            .png()
            .unwrap_err()
            .to_string()
            .contains("too many cells")
    );
}

#[test]
fn a_gif_has_the_range_speed_and_size_asked_for() {
    let mut picture = petri::Picture::new(super::snapshot(
        "x = 3, y = 3, rule = B3/S23:T20,10\nbo$2bo$3o!",
    ));
    picture.film = petri::internal::Film {
        generations: Some(9),
        frames_per_second: Some(4),
        side: Some(100),
    };
    let bytes = picture
        .gif(&Default::default(), &petri::Control::new())
        .unwrap();
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (100, 50));
    let delays: Vec<u16> =
        std::iter::from_fn(|| Some(decoder.read_next_frame().unwrap()?.delay)).collect();
    assert_eq!(delays, [25; 10]);
}
