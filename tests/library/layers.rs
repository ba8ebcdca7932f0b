//! The shape of the source.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// From the bottom up. A module may import only from rows before its own.
const LAYERS: &[&[&str]] = &[
    &["diagnostic"],
    &["text", "seed"],
    &["formula"],
    &["codegen"],
    &["container"],
    &["release"],
    &["game"],
    &["classic", "modern", "binary_patch"],
    &["law"],
    &["command_line"],
    &["analysis", "fight", "skirmish", "cpu", "open", "check", "extract"],
    &["law_choice", "diff"],
    &["edit", "campaign"],
    &["report"],
    &["forms"],
    &["api"],
    &["host"],
    &["cli", "main", "lib"],
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Each source file's top module, its path, and its lines that are not comments.
fn sources() -> Vec<(String, PathBuf, String)> {
    let source = |path: PathBuf| {
        let module =
            path.strip_prefix(project("src")).unwrap().iter().next().unwrap().to_str().unwrap().replace(".rs", "");
        let text = fs::read_to_string(&path).unwrap();
        (module, path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    files(&project("src")).into_iter().map(source).collect()
}

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

#[test]
fn imports_point_down() {
    for (module, path, code) in sources() {
        assert!(!code.contains("super::super"), "{path:?} hides an import");
        let is_top = path.parent() == Some(&project("src")) || path == project(&format!("src/{module}/mod.rs"));
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        assert!(!(is_top && outside_tests.contains("super::")), "{path:?} reaches the root through `super`");
        for rest in code.split("crate::").skip(1) {
            let imported = rest.split(|mark: char| !mark.is_alphanumeric() && mark != '_').next().unwrap();
            assert!(imported == module || layer(imported) < layer(&module), "{path:?} imports `{imported}`");
            assert!(module != "modern", "{path:?} does not stand alone");
        }
    }
}

#[test]
fn only_the_host_and_the_command_touch_files_the_terminal_or_threads() {
    for (_, path, code) in sources().iter().filter(|(module, ..)| layer(module) < layer("host")) {
        for outside in
            ["std::{", "std::fs", "std::env", "std::thread", "std::process", "std::time", "println!", "stdout", "rayon"]
        {
            assert!(!code.contains(outside), "{path:?} uses {outside}");
        }
    }
}

#[test]
fn only_the_command_and_the_quoted_command_lines_name_a_flag_or_a_command() {
    for (_, path, code) in sources().iter().filter(|(module, ..)| module != "cli" && module != "command_line") {
        let names_flag =
            code.split("--").skip(1).any(|after| after.starts_with(|first: char| first.is_ascii_lowercase()));
        let names_command = code.contains("`wych ") || code.contains("\"wych ");
        assert!(!names_flag && !names_command, "{path:?} should use a `Term`");
    }
}

#[test]
fn results_are_typed_and_never_built_as_loose_json() {
    for (_, path, code) in sources() {
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        assert!(!outside_tests.contains("json!"), "{path:?}");
    }
}

#[test]
fn the_files_of_container_import_each_other_in_no_circle() {
    let mut waiting: Vec<(String, String)> = Vec::new();
    for (_, path, code) in sources().into_iter().filter(|(module, ..)| module == "container") {
        waiting.push((path.file_stem().unwrap().display().to_string(), code));
    }
    while !waiting.is_empty() {
        let imports = |code: &str, file: &str| {
            let mut paths = code.split("use super::").skip(1).map(|rest| rest.split(';').next().unwrap());
            paths.any(|path| path.split([':', '{', '}', ',', ' ']).any(|word| word == file))
        };
        let is_ready = |(_, code): &(String, String)| waiting.iter().all(|(file, _)| !imports(code, file));
        let names: Vec<&String> = waiting.iter().map(|(file, _)| file).collect();
        let ready = waiting.iter().position(is_ready).unwrap_or_else(|| panic!("{names:?} hold a circle"));
        waiting.swap_remove(ready);
    }
}

#[test]
fn each_quirk_that_the_code_keeps_has_its_entry() {
    let quirks = fs::read_to_string(project("docs/quirks.md")).unwrap();
    let mut entries: Vec<String> = quirks
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .map(|title| title.to_lowercase().replace(' ', "-"))
        .collect();
    let code: String = files(&project("src")).iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut cited: Vec<&str> =
        code.split("docs/quirks.md#").skip(1).map(|rest| rest.split([')', '`']).next().unwrap()).collect();
    cited.sort_unstable();
    cited.dedup();
    entries.sort();
    assert_eq!(cited, entries);
}
