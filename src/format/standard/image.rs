//! This file reads PBM and PNG pictures as cells.

use num_integer::Integer;

use crate::control::Control;
use crate::format::alternative::Change;
use crate::format::draft::Draft;
use crate::format::flat::Canvas;
use crate::format::{Cause, Format, Hints, ReadError};
use crate::geometry::{Point, Rect};

const MAX_PIXELS: u64 = 1 << 26;
const TOO_MANY_PIXELS: Cause = Cause::TooLarge("67 million pixels in a picture");
/// The most pixels on a picture's side. Cells are kept in squares of 64x64, so a picture that is
/// one long line would take 64 times the memory of a square one with as many pixels.
const MAX_SIDE: u64 = 1 << 20;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Lines between cells take at most a quarter of a cell's side.
const MIN_PITCH_PER_LINE: usize = 4;

/// A picture in two shades. `ink` says, row by row, whether each pixel has the foreground's shade.
struct Bitmap {
    width: usize,
    height: usize,
    ink: Vec<bool>,
}

pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(PNG_SIGNATURE) || pbm_header(bytes).is_some()
}

pub(crate) fn read(bytes: &[u8], hints: &Hints, control: &Control) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(Format::Rle);
    // A picture cannot be written back.
    draft.is_partial = true;
    let wants_dark = match hints.alive.as_deref() {
        None => None,
        Some("dark" | "1") => Some(true),
        Some("light" | "0") => Some(false),
        Some(_) => return Err(Cause::Expected("dark or light as a picture's live cells").into()),
    };
    let (mut bitmap, mut pitch) = match pbm_header(bytes) {
        Some((width, height, raster)) => {
            draft.kind = Some("PBM picture");
            (read_pbm(bytes[1] == b'4', width, height, raster)?, Some(1))
        }
        None => {
            draft.kind = Some("PNG picture");
            (read_png(bytes)?, None)
        }
    };
    // The background is the shade that most of the picture's rim has. In a PBM file it is always
    // white.
    let is_dark_alive = wants_dark.unwrap_or(pitch.is_some() || !bitmap.has_inked_rim());
    if !is_dark_alive {
        bitmap.ink.iter_mut().for_each(|ink| *ink = !*ink);
    }
    let (shade, other) = if is_dark_alive {
        ("dark", "light")
    } else {
        ("light", "dark")
    };
    let is_guessed = pitch.is_none() && (wants_dark.is_none() || hints.cell_pixels.is_none());
    pitch = hints.cell_pixels.map(usize::from).or(pitch);
    let lattice = match pitch {
        Some(pitch) => Lattice::of_pitch(pitch),
        None => bitmap.lattice(),
    };
    if is_guessed {
        draft.notes.push(match lattice.pitch {
            1 => format!("each {shade} pixel was read as a live cell"),
            side => format!("each {shade} square of {side} pixels was read as a live cell"),
        });
    }

    draft
        .alternatives
        .push(hints.alternative(&format!("{other} alive"), Change::Alive(other)));
    if lattice.pitch > 1 {
        draft
            .alternatives
            .push(hints.alternative("a cell for each pixel", Change::CellForEachPixel));
    }
    let centres =
        |axis: usize, length: usize| (lattice.first_centre[axis]..length).step_by(lattice.pitch);
    let mut canvas = Canvas::default();
    for (y, top) in (0..).zip(centres(1, bitmap.height)) {
        if control.is_cancelled() {
            return Err(Cause::Cancelled.into());
        }
        for (x, left) in (0..).zip(centres(0, bitmap.width)) {
            if bitmap.ink[top * bitmap.width + left] {
                canvas.add_cell(x, y)?;
            }
        }
    }
    draft.pattern = canvas.finish()?;
    let (columns, rows) = (
        centres(0, bitmap.width).len(),
        centres(1, bitmap.height).len(),
    );
    draft.style.frame = Rect::sized(Point::default(), columns, rows);
    Ok(draft)
}

/// Returns the width, the height and the pixel data of a PBM file. The file starts with `P1` or
/// `P4`, then the width and the height, with `#` comments anywhere between.
fn pbm_header(bytes: &[u8]) -> Option<(u64, u64, &[u8])> {
    let [b'P', b'1' | b'4', b' ' | b'\t' | b'\r' | b'\n', rest @ ..] = bytes else {
        return None;
    };
    let mut rest = rest;
    let mut number = || {
        rest = rest.trim_ascii_start();
        while rest.starts_with(b"#") {
            rest = rest[memchr::memchr(b'\n', rest)?..].trim_ascii_start();
        }
        let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = rest.split_off(..length)?;
        str::from_utf8(digits).ok()?.parse().ok()
    };
    let (width, height) = (number()?, number()?);
    Some((width, height, rest.get(1..).unwrap_or_default()))
}

fn check_size(width: u64, height: u64) -> Result<(), Cause> {
    if width.saturating_mul(height) > MAX_PIXELS {
        Err(TOO_MANY_PIXELS)
    } else if width.max(height) > MAX_SIDE {
        Err(Cause::TooLarge("2^20 pixels for a picture's side"))
    } else {
        Ok(())
    }
}

fn read_pbm(is_binary: bool, width: u64, height: u64, raster: &[u8]) -> Result<Bitmap, Cause> {
    check_size(width, height)?;
    if width == 0 || height == 0 {
        return Err(Cause::Expected("a size of at least one row and one column"));
    }
    let (width, height) = (width as usize, height as usize);
    let mut ink = Vec::new();
    if is_binary {
        for row in raster.chunks_exact(width.div_ceil(8)).take(height) {
            ink.extend((0..width).map(|x| row[x / 8] & 0x80 >> (x % 8) != 0));
        }
    } else {
        for line in raster.split(|&byte| byte == b'\n') {
            let before_comment = line.iter().take_while(|&&byte| byte != b'#');
            for &byte in before_comment.filter(|byte| !byte.is_ascii_whitespace()) {
                if !matches!(byte, b'0' | b'1') {
                    return Err(Cause::Unexpected(byte.into()));
                }
                ink.push(byte == b'1');
            }
        }
    }
    if ink.len() != width * height {
        return Err(Cause::Count {
            what: "pixels",
            declared: (width * height) as u64,
            found: ink.len() as u64,
        });
    }
    Ok(Bitmap { width, height, ink })
}

/// Reads a PNG. A pixel is ink if it is darker than halfway between the darkest pixel and the
/// lightest.
fn read_png(bytes: &[u8]) -> Result<Bitmap, Cause> {
    const DAMAGED: Cause = Cause::OtherKind("a PNG picture that is damaged or cut short");
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(|_| DAMAGED)?.size();
    check_size(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(|_| DAMAGED)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(TOO_MANY_PIXELS)?];
    let frame = reader.next_frame(&mut samples).map_err(|_| DAMAGED)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(DAMAGED);
    }
    let shade = |pixel: &[u8]| {
        let (colour, alpha) = match pixel {
            [colour @ .., alpha] if pixel.len().is_multiple_of(2) => (colour, u32::from(*alpha)),
            _ => (pixel, 255),
        };
        let grey = colour.iter().map(|&part| u32::from(part)).sum::<u32>() / colour.len() as u32;
        // Transparent pixels are blended onto white.
        ((grey * alpha + 255 * (255 - alpha)) / 255) as u8
    };
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let shades: Vec<u8> = pixels.map(shade).collect();
    drop(samples);
    let darkest = shades.iter().copied().min().unwrap_or(0);
    let lightest = shades.iter().copied().max().unwrap_or(0);
    // In a picture of one colour, or of an empty grid, nothing stands out.
    const MIN_CONTRAST: u8 = 64;
    let middle = if lightest - darkest < MIN_CONTRAST {
        0
    } else {
        darkest.midpoint(lightest) + 1
    };
    Ok(Bitmap {
        width: width as usize,
        height: height as usize,
        ink: shades.into_iter().map(|shade| shade < middle).collect(),
    })
}

/// The positions of the cells in an enlarged picture, whose centres are `pitch` pixels apart.
struct Lattice {
    pitch: usize,
    /// The x and y of the pixel in the middle of the first cell.
    first_centre: [usize; 2],
}

impl Lattice {
    fn of_pitch(pitch: usize) -> Self {
        Self {
            pitch,
            first_centre: [pitch / 2; 2],
        }
    }
}

impl Bitmap {
    fn has_inked_rim(&self) -> bool {
        let (width, height) = (self.width, self.height);
        let across = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
        let down = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
        across.chain(down).filter(|&at| self.ink[at]).count() > width + height
    }

    /// Returns, for each axis, the positions at which ink starts and the positions at which it
    /// ends.
    fn edges(&self) -> [[Vec<usize>; 2]; 2] {
        let mut seen =
            [self.width, self.height].map(|length| [(); 2].map(|()| vec![false; length + 1]));
        let is_ink =
            |x: usize, y: usize| x < self.width && y < self.height && self.ink[y * self.width + x];
        for y in 0..self.height {
            for x in (0..self.width).filter(|&x| is_ink(x, y)) {
                seen[0][0][x] |= !is_ink(x.wrapping_sub(1), y);
                seen[0][1][x + 1] |= !is_ink(x + 1, y);
                seen[1][0][y] |= !is_ink(x, y.wrapping_sub(1));
                seen[1][1][y + 1] |= !is_ink(x, y + 1);
            }
        }
        seen.map(|axis| axis.map(|is_edge| (0..is_edge.len()).filter(|&at| is_edge[at]).collect()))
    }

    /// Finds the largest squares that the ink is made of, with or without thin lines between them.
    fn lattice(&self) -> Lattice {
        let edges = self.edges();
        let all = edges.as_flattened();
        if all.iter().any(Vec::is_empty) {
            return Lattice::of_pitch(1);
        }
        let spacing =
            |places: &Vec<usize>| places.iter().fold(0, |gcd, at| (at - places[0]).gcd(&gcd));
        let repeat = all.iter().fold(0, |gcd, places| spacing(places).gcd(&gcd));
        let [width, height] = edges.each_ref().map(|[starts, ends]| ends[0] - starts[0]);
        // With lines, every square is as large as the first, and a little smaller than the pitch.
        let is_lined = |pitch: usize| {
            width == height && pitch > width && (pitch - width) * MIN_PITCH_PER_LINE <= pitch
        };
        let lined_pitch = (width + 1..=width + width / 3)
            .find(|&pitch| is_lined(pitch) && repeat.is_multiple_of(pitch));
        let whole = [
            width,
            height,
            edges[0][0][0],
            edges[1][0][0],
            self.width,
            self.height,
        ];
        let bare_pitch = whole.iter().fold(repeat, |gcd, length| length.gcd(&gcd));
        match lined_pitch.filter(|_| bare_pitch == 1) {
            Some(pitch) => Lattice {
                pitch,
                first_centre: edges.map(|[starts, _]| (starts[0] + width / 2) % pitch),
            },
            None => Lattice::of_pitch(bare_pitch),
        }
    }
}
