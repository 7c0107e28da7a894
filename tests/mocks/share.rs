//! A stand-in for a network share.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Compiles share.c into that folder, and returns the library to preload.
pub fn build_in(folder: &Path) -> PathBuf {
    let library = folder.join("share.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mocks/share.c");
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", source, "-o"])
        .arg(&library);
    assert!(compiler.status().expect("cc is installed").success());
    library
}
