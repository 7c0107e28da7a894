//! Imports run one way, as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&[&str]; 3] = [
    &[
        "geometry", "control", "motion", "quote", "rule", "pattern", "format", "engine",
        "analysis", "solver", "search", "render",
    ],
    &[
        "text",
        "catalogue",
        "descriptions",
        "verdicts",
        "document",
        "storage",
        "grading",
        "json",
        "diagnosis",
        "script",
        "cli",
        "app",
    ],
    &[
        "app::simulation",
        "app::jobs",
        "app::editor",
        "app::ui",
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
const STRANGERS: &[(&str, &[&str])] = &[
    (
        "engine::tiles",
        &["crate::engine::dense", "crate::engine::hashlife"],
    ),
    (
        "engine::dense",
        &["crate::engine::hashlife", "crate::engine::tiles"],
    ),
    (
        "engine::hashlife",
        &["crate::engine::dense", "crate::engine::tiles"],
    ),
    ("script", &["egui", "macroquad", "rfd"]),
    ("catalogue", IMPURE),
    ("document", IMPURE),
    ("app::simulation", &["egui", "macroquad", "std::fs"]),
    ("app::editor", IMPURE),
    (
        "app::editor",
        &["crate::app::jobs::run", "crate::app::jobs::Link"],
    ),
    (
        "app::editor::tab",
        &[
            "crate::app::editor::App",
            "crate::app::editor::app",
            "crate::app::editor::tabs",
        ],
    ),
    ("app::ui", &["macroquad", "rfd", "std::fs"]),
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

/// The parts of a file's module path, without `crate`.
fn module_of(file: &Path) -> Vec<String> {
    let inside = file
        .strip_prefix(source_folder())
        .unwrap()
        .with_extension("");
    let parts = inside.iter().map(|part| part.to_str().unwrap().to_owned());
    parts.filter(|part| part != "mod").collect()
}

fn exports() -> Vec<String> {
    paths_in(&code_of(&source_folder().join("lib.rs")))
}

/// The path from the crate's root, through `super` and through what lib.rs exports.
fn resolved(path: &str, file: &Path, exports: &[String]) -> String {
    let mut rest = path;
    if path.starts_with("super::") {
        let mut parts = module_of(file);
        while let Some(shorter) = rest.strip_prefix("super::") {
            parts.pop();
            rest = shorter;
        }
        parts.insert(0, "crate".to_owned());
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
    let exports = exports();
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
        for name in *names {
            assert_never_names(module, name);
        }
    }
}

#[test]
fn the_library_touches_no_file() {
    for module in LAYERS[0] {
        assert_never_names(module, "std::fs");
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
fn every_module_has_one_place_among_the_layers() {
    let mut modules = BTreeSet::new();
    for (file, _) in sources("") {
        match &module_of(&file)[..] {
            [root] if root == "lib" || root == "main" => {}
            [top, inner, ..] if top == "app" => {
                modules.insert(format!("app::{inner}"));
            }
            parts => {
                modules.insert(parts[0].clone());
            }
        }
    }
    let mut listed = LAYERS.concat();
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter(modules));
}

/// Those of a folder's modules that lie on a circle of imports, each with the siblings that it names.
/// `files` are all in the folder and below it.
fn circles_in(parent: &str, files: &[(PathBuf, String)]) -> BTreeMap<String, BTreeSet<String>> {
    let folder = source_folder().join(parent.replace("::", "/"));
    let child_with = |file: &Path| {
        let inside = file.strip_prefix(&folder).unwrap().with_extension("");
        inside.iter().next().unwrap().to_str().unwrap().to_owned()
    };
    // `super::Item` names a sibling too, if mod.rs took the item from one.
    let (_, own_code) = files
        .iter()
        .find(|(file, _)| child_with(file) == "mod")
        .unwrap();
    let uses = own_code
        .split(';')
        .filter_map(|statement| statement.rsplit_once("use "));
    let taken: Vec<String> = uses.flat_map(|(_, tree)| paths_in(tree)).collect();
    let home_of = |item: &str| {
        let path = taken.iter().find(|path| last_part(path) == item);
        path.map_or(item, |path| first_part(path)).to_owned()
    };

    let (exports, prefix) = (exports(), format!("crate::{parent}::"));
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (file, code) in files {
        let child = child_with(file);
        for path in paths_in(code) {
            if let Some(rest) = resolved(&path, file, &exports).strip_prefix(&prefix) {
                let named = home_of(first_part(rest));
                if named != child {
                    imports.entry(child.clone()).or_default().insert(named);
                }
            }
        }
    }
    // A module that names none of the others is on no circle, and nor is one that none names.
    loop {
        let before = imports.clone();
        imports.retain(|child, named| {
            named.retain(|sibling| before.contains_key(sibling));
            !named.is_empty() && before.values().any(|others| others.contains(child))
        });
        if imports == before {
            return imports;
        }
    }
}

fn first_part(path: &str) -> &str {
    path.split_once("::").map_or(path, |(first, _)| first)
}

fn last_part(path: &str) -> &str {
    path.rsplit_once("::").map_or(path, |(_, last)| last)
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let mut circles = Vec::new();
    for (file, _) in sources("") {
        if file.ends_with("mod.rs") {
            let parent = module_of(&file).join("::");
            for (child, named) in circles_in(&parent, &sources(&parent)) {
                circles.push(format!("{parent}::{child} names {named:?}"));
            }
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_seen_however_it_is_closed() {
    let on_circle = |last_code: &str| {
        let files = [
            ("mod.rs", "pub use first::First;"),
            ("bystander.rs", "use super::First;"),
            ("first.rs", "use super::second::Second;"),
            ("second/mod.rs", "mod inner;"),
            ("second/inner.rs", "use super::super::third;"),
            ("third.rs", last_code),
        ]
        .map(|(name, code)| (source_folder().join("sample").join(name), code.to_owned()));
        Vec::from_iter(circles_in("sample", &files).into_keys())
    };
    for code in [
        "use super::first::First;",
        "use super::First;",
        "use crate::sample::{Own, first};",
        "fn make() { super::first::make() }",
    ] {
        assert_eq!(on_circle(code), ["first", "second", "third"], "{code}");
    }
    assert!(on_circle("use super::Own;").is_empty());
}

#[test]
fn the_window_and_the_tab_do_not_spread_their_methods() {
    let homes: [(&str, &[&str]); 2] = [
        ("impl App ", &["editor/app/mod.rs", "editor/app/routing.rs"]),
        (
            "impl Tab ",
            &[
                "tab/mod.rs",
                "tab/making.rs",
                "tab/managing.rs",
                "tab/routing.rs",
                "tab/answers.rs",
                "tab/reconcile.rs",
            ],
        ),
    ];
    for (heading, homes) in homes {
        for (file, code) in sources("app") {
            assert_eq!(
                code.contains(heading),
                homes.iter().any(|home| file.ends_with(home)),
                "{}",
                file.display()
            );
        }
    }
}
