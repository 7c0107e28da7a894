//! Gives the Windows program its manifest, which makes UTF-8 its code page. Without that, the C
//! library that Lua calls cannot open a path such as `C:\Users\José`.
//!
//! The manifest goes to the linker as a compiled resource file. That needs no resource compiler, and
//! so works from any system.

use std::path::PathBuf;
use std::{env, fs};

const MANIFEST: &[u8] = include_bytes!("assets/petri.manifest");
const MANIFEST_KIND: u16 = 24;
/// Windows reads the manifest of this number when it starts a program.
const MANIFEST_NUMBER: u16 = 1;

fn main() {
    println!("cargo::rerun-if-changed=assets/petri.manifest");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
        let path = folder.join("manifest.res");
        // A resource file starts with an empty resource.
        let resources = [
            resource(0, 0, &[]),
            resource(MANIFEST_KIND, MANIFEST_NUMBER, MANIFEST),
        ];
        fs::write(&path, resources.concat()).expect("OUT_DIR can be written");
        println!("cargo::rustc-link-arg-bins={}", path.display());
    }
}

fn resource(kind: u16, number: u16, content: &[u8]) -> Vec<u8> {
    const HEADER_BYTES: usize = 32;
    /// This mark says that a number follows, and not a name.
    const NUMBERED: u16 = 0xffff;
    let mut bytes = Vec::new();
    for length in [content.len(), HEADER_BYTES] {
        bytes.extend((length as u32).to_le_bytes());
    }
    for word in [NUMBERED, kind, NUMBERED, number] {
        bytes.extend(word.to_le_bytes());
    }
    // The version, the flags and the language are all zero.
    bytes.resize(HEADER_BYTES, 0);
    bytes.extend(content);
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}
