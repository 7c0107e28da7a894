//! Imports run one way, as docs/architecture.md says.

use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&[&str]; 3] = [
    &[
        "geometry", "control", "rule", "pattern", "format", "engine", "analysis", "render",
    ],
    &["text", "storage", "cli", "app"],
    &[
        "app::simulation",
        "app::editor",
        "app::jobs",
        "app::panels",
        "app::shell",
    ],
];

/// A module, and what it must never name.
const STRANGERS: [(&str, &[&str]); 6] = [
    ("engine::tiles", &["hashlife::"]),
    ("engine::hashlife", &["tiles::"]),
    ("app::simulation", &["egui", "macroquad", "std::fs"]),
    (
        "app::editor",
        &[
            "egui",
            "macroquad",
            "rfd",
            "std::fs",
            "std::thread",
            "Instant",
            "SystemTime",
        ],
    ),
    ("app::panels", &["macroquad", "rfd", "std::fs"]),
    ("cli", &["egui", "macroquad", "rfd"]),
];

fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .join(module.replace("::", "/"));
    let (mut pending, mut found) = (
        vec![if path.is_dir() {
            path
        } else {
            path.with_extension("rs")
        }],
        Vec::new(),
    );
    while let Some(path) = pending.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => found.push((path.clone(), std::fs::read_to_string(path).unwrap())),
        }
    }
    found
}

fn assert_never_names(module: &str, name: &str) {
    for (path, text) in sources(module) {
        let mut code = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        assert!(
            !code.any(|line| line.contains(name)),
            "{} names {name}",
            path.display()
        );
    }
}

#[test]
fn no_layer_uses_a_later_one() {
    for layers in LAYERS {
        for (at, layer) in layers.iter().enumerate() {
            for later in &layers[at + 1..] {
                assert_never_names(layer, &format!("crate::{later}"));
                assert_never_names(
                    layer,
                    &format!("super::{}::", later.trim_start_matches("app::")),
                );
            }
        }
    }
    for (module, names) in STRANGERS {
        names
            .iter()
            .for_each(|name| assert_never_names(module, name));
    }
}
