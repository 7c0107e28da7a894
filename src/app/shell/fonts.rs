//! The system's fonts, for characters that the built-in ones lack, such as Chinese and Korean.

use std::sync::LazyLock;

use egui::epaint::text::{FallbackRequest, FontData, FontInsert};
use fontdb::{Database, FaceInfo, Source, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

/// The installed fonts. Listing them takes a moment, so it is put off until a character needs one.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// Finds an installed font for a character. egui asks once for each character that its fonts lack.
pub fn fallback(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let character = request.cluster.chars().next()?;
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| distance_from_plain(face));
    let face = faces.into_iter().find(|face| can_draw(face, character))?;
    let Source::File(path) = &face.source else {
        return None;
    };
    let data = FontData {
        index: face.index,
        ..FontData::from_owned(std::fs::read(path).ok()?)
    };
    Some(FontInsert::new(&face.post_script_name, data, Vec::new()))
}

/// Returns a key that sorts the most suitable fonts first. An upright, regular sans serif goes best
/// with the rest of the interface.
fn distance_from_plain(face: &FaceInfo) -> impl Ord + use<> {
    const SANS_SERIF_NAMES: [&str; 4] = ["Sans", "Gothic", "Hei", "PingFang"];
    let name = &face.post_script_name;
    (
        // macOS has a font of placeholders, which claims every character.
        name.contains("LastResort"),
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0) > 100,
        !SANS_SERIF_NAMES.iter().any(|word| name.contains(word)),
        face.monospaced,
    )
}

fn can_draw(face: &FaceInfo, character: char) -> bool {
    let outline = INSTALLED.with_face_data(face.id, |bytes, index| {
        let font = FontRef::from_index(bytes, index).ok()?;
        let glyph = font.charmap().map(character)?;
        font.outline_glyphs().get(glyph).map(|_| ())
    });
    outline.flatten().is_some()
}
