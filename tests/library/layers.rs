//! The shape of the source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project;

/// From the bottom up. A module may import only from rows before its own.
const LAYERS: &[&[&str]] = &[
    &["diagnostic"],
    &["text", "seed", "sampling"],
    &["formula"],
    &["codegen"],
    &["container"],
    &["release"],
    &["game"],
    &["classic", "modern", "binary_patch"],
    &["law"],
    &["command_line", "route"],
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
        // A sentence about wych itself starts with "wych does".
        let names_command = code.contains("`wych ") || code.replace("\"wych does ", "").contains("\"wych ");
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
fn no_files_import_each_other_in_a_circle() {
    let modules = modules();
    let imported_by = |module: &Module| -> Vec<Module> {
        let private = modules[module].iter().filter(|(is_public, _)| !is_public);
        private
            .filter_map(|(_, path)| defining_module(&modules, module, path))
            .filter(|other| other != module)
            .collect()
    };
    let mut waiting = BTreeMap::from_iter(modules.keys().map(|module| (module.clone(), imported_by(module))));
    assert!(waiting.values().flatten().count() > waiting.len(), "the imports were not found");
    let is_free = |waiting: &BTreeMap<_, Vec<_>>, module: &Module| {
        waiting[module].iter().all(|other| !waiting.contains_key(other))
            || waiting.values().flatten().all(|other| other != module)
    };
    while let Some(free) = waiting.keys().find(|module| is_free(&waiting, module)).cloned() {
        waiting.remove(&free);
    }
    assert!(waiting.is_empty(), "{:?} hold a circle", Vec::from_iter(waiting.keys().map(|module| module.join("/"))));
}

/// A module's path, or that of something in it.
type Module = Vec<String>;
/// Each file's imports outside its tests, with whether each is exported again.
type Modules = BTreeMap<Module, Vec<(bool, Module)>>;

fn modules() -> Modules {
    let module = |path: PathBuf| {
        let name = path.strip_prefix(project("src")).unwrap().with_extension("");
        let parts =
            name.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod" && part != "lib");
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let mut imports = Vec::new();
        for (start, is_public) in [("\nuse ", false), ("\npub use ", true), (") use ", true)] {
            let statements = code.split(start).skip(1).filter_map(|rest| rest.split(';').next());
            imports.extend(statements.flat_map(paths_in).map(|path| (is_public, path)));
        }
        (parts.collect(), imports)
    };
    files(&project("src")).into_iter().map(module).collect()
}

/// `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths_in(statement: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    let mut prefixes = vec![Module::new()];
    for piece in statement.split_inclusive(['{', '}', ',']) {
        let names = piece.trim_end_matches(['{', '}', ',']).split(" as ").next().unwrap().split("::");
        let names = Vec::from_iter(names.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned));
        let path = [prefixes.last().cloned().unwrap_or_default(), names.clone()].concat();
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !names.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// The file that defines what `from` imports as `path`, past any that only export it again. `None` for another crate's.
fn defining_module(modules: &Modules, from: &Module, path: &[String]) -> Option<Module> {
    let child = |module: &Module, name: &String| {
        Some([&module[..], std::slice::from_ref(name)].concat()).filter(|child| modules.contains_key(child))
    };
    let (mut module, mut rest) = match path[0].as_str() {
        "crate" => (Module::new(), &path[1..]),
        "super" => (from[..from.len() - 1].to_vec(), &path[1..]),
        _ => (child(from, &path[0])?, &path[1..]),
    };
    while let Some(inner) = rest.first().and_then(|name| child(&module, name)) {
        (module, rest) = (inner, &rest[1..]);
    }
    let passed_on = modules[&module].iter().find(|(_, path)| !rest.is_empty() && path.last() == rest.first());
    passed_on.and_then(|(_, path)| defining_module(modules, &module, path)).or(Some(module))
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
