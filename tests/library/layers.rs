//! Imports run one way, as docs/architecture.md says.

use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&[&str]; 3] = [
    &[
        "geometry", "control", "rule", "pattern", "format", "engine", "analysis", "render",
    ],
    &[
        "text",
        "catalogue",
        "findings",
        "document",
        "storage",
        "json",
        "script",
        "cli",
        "app",
    ],
    &[
        "app::simulation",
        "app::editor",
        "app::jobs",
        "app::panels",
        "app::shell",
    ],
];

const IMPURE: &[&str] = &[
    "egui",
    "macroquad",
    "rfd",
    "std::fs",
    "std::thread",
    "std::time",
];

/// A module, and what it must never name.
const STRANGERS: [(&str, &[&str]); 9] = [
    ("engine::tiles", &["crate::engine::hashlife"]),
    ("engine::hashlife", &["crate::engine::tiles"]),
    ("catalogue", IMPURE),
    ("document", IMPURE),
    ("app::simulation", &["egui", "macroquad", "std::fs"]),
    ("app::editor", IMPURE),
    (
        "app::editor::tab",
        &[
            "crate::app::editor::App",
            "crate::app::editor::app",
            "crate::app::editor::tabs",
        ],
    ),
    ("app::panels", &["macroquad", "rfd", "std::fs"]),
    ("cli", &["egui", "macroquad", "rfd"]),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file of a module, with its code: no comments, and no tests.
fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let mut path = source_folder().join(module.replace("::", "/"));
    if !path.is_dir() {
        path.set_extension("rs");
    }
    let (mut pending, mut found) = (vec![path], Vec::new());
    while let Some(path) = pending.pop() {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        match std::fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.push((path.clone(), code_of(&path))),
        }
    }
    found
}

fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    let code: Vec<&str> = lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    code.join("\n")
}

/// Every path with two parts or more, with groups spread: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(code: &str) -> Vec<String> {
    let (mut paths, mut word) = (Vec::new(), String::new());
    // What each open brace puts before the paths inside it.
    let mut prefixes = vec![String::new()];
    for character in code.chars().chain([' ']) {
        if character.is_alphanumeric() || character == '_' || character == ':' {
            word.push(character);
            continue;
        }
        let path = format!("{}{word}", prefixes.last().map_or("", String::as_str));
        match character {
            '{' if word.ends_with("::") => prefixes.push(path),
            _ if !word.is_empty() && path.contains("::") => paths.push(path),
            _ => {}
        }
        if character == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
        word.clear();
    }
    paths
}

/// The path from the crate's root, through `super` and through what lib.rs exports.
fn resolved(path: &str, file: &Path, exports: &[String]) -> String {
    let mut rest = path;
    if path.starts_with("super::") {
        let module = file
            .strip_prefix(source_folder())
            .unwrap()
            .with_extension("");
        let mut parts: Vec<&str> = module.iter().map(|part| part.to_str().unwrap()).collect();
        parts.pop_if(|part| *part == "mod");
        while let Some(shorter) = rest.strip_prefix("super::") {
            parts.pop();
            rest = shorter;
        }
        parts.insert(0, "crate");
        return resolved(&format!("{}::{rest}", parts.join("::")), file, exports);
    }
    rest = path.strip_prefix("crate::internal::").unwrap_or(path);
    let item = rest.trim_start_matches("crate::").split("::").next();
    let export = exports
        .iter()
        .find(|export| export.rsplit("::").next() == item);
    match export {
        Some(export) if path.starts_with("crate::") => {
            format!("crate::{}", export.trim_start_matches("crate::"))
        }
        _ => path.to_owned(),
    }
}

/// The first path in the code that is `name` or lies within it.
fn naming(code: &str, file: &Path, name: &str) -> Option<String> {
    let exports = paths_in(&code_of(&source_folder().join("lib.rs")));
    paths_in(code)
        .into_iter()
        .map(|path| resolved(&path, file, &exports))
        .find(|path| path == name || path.starts_with(&format!("{name}::")))
}

fn assert_never_names(module: &str, name: &str) {
    for (file, code) in sources(module) {
        assert_eq!(naming(&code, &file, name), None, "{}", file.display());
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for layers in LAYERS {
        for (at, layer) in layers.iter().enumerate() {
            for later in &layers[at + 1..] {
                assert_never_names(layer, &format!("crate::{later}"));
            }
        }
    }
    for (module, names) in STRANGERS {
        for name in names {
            assert_never_names(module, name);
        }
    }
}

#[test]
fn every_way_to_name_a_layer_is_seen() {
    let file = source_folder().join("pattern/leaf.rs");
    for code in [
        "use crate::engine::Universe;",
        "use crate::{rule::Rule, engine::{self}};",
        "use super::super::engine;",
        "fn run() { crate::Universe::new(cells) }",
        "use crate::{\n    Rule,\n    Universe,\n};",
    ] {
        assert!(naming(code, &file, "crate::engine").is_some(), "{code}");
    }
    assert_eq!(naming("use crate::Rule;", &file, "crate::engine"), None);
}

#[test]
fn the_window_and_the_tab_have_their_methods_in_one_place() {
    for (heading, home) in [("impl App ", "editor/app.rs"), ("impl Tab ", "tab/mod.rs")] {
        for (file, code) in sources("app") {
            assert_eq!(
                code.contains(heading),
                file.ends_with(home),
                "{}",
                file.display()
            );
        }
    }
}
