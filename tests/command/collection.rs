//! `identify` on folders.

use serde_json::{Value, json};
use wych::release::DEMO;

use crate::sandbox::Sandbox;
use crate::support::containers::zip;
use crate::support::{disk, save, sha256};

fn archive() -> Vec<u8> {
    zip(&[("game", DEMO), ("save", &save(false))])
}

fn collection() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("all/b/disk.adf", disk("ofs")).write("all/a.zip", archive());
    sandbox.write("all/c.ipf", "CAPS").write("all/d.txt", "hello");
    sandbox
}

#[test]
fn with_all_every_file_has_a_row_in_order_and_its_own_hash() {
    let rows = collection().json("identify all --all");
    let cells = |row: &Value| json!([row["path"], row["kind"], row["file_sha256"], row["reason"].is_string()]);
    let expected = json!([
        ["all/a.zip", "executable", sha256(&archive()), false],
        ["all/a.zip", "save", sha256(&archive()), false],
        ["all/b/disk.adf", "executable", sha256(&disk("ofs")), false],
        ["all/c.ipf", "other", sha256(b"CAPS"), true],
        ["all/d.txt", "other", sha256(b"hello"), true],
    ]);
    assert_eq!(rows.as_array().unwrap().iter().map(cells).collect::<Value>(), expected);
}

#[test]
fn without_all_other_files_are_counted_and_a_possible_game_is_named() {
    let sandbox = collection();
    assert_eq!(sandbox.json("identify all").as_array().unwrap().len(), 3);
    let asides = sandbox.expect(0, "identify all").stderr;
    assert!(asides.contains("warning: all/c.ipf") && asides.contains("2 other files") && !asides.contains("d.txt"));

    sandbox.write("none/d.txt", "hello").refuses("identify none", &["no Bloodwych", "1 file"]);
    assert_eq!(sandbox.json("identify none all/d.txt --all").as_array().unwrap().len(), 2);
    sandbox.refuses("identify missing --all", &["there is no such file"]);
    sandbox.refuses("identify all --all --release zzz", &["unknown release"]);
}

#[test]
fn csv_has_the_rows_of_the_json_and_runs_no_formula() {
    let sandbox = collection();
    sandbox.write("all/e.zip", zip(&[("=1+1,\"x\"", DEMO)]));
    let text = sandbox.expect(0, "identify all --all --csv").stdout;
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect();
    let json = sandbox.json("identify all --all");
    assert_eq!(rows.len(), 6);
    for (row, expected) in rows.iter().zip(json.as_array().unwrap()) {
        for key in ["path", "kind", "sha256", "file_sha256", "reason"] {
            assert_eq!(row[key], expected[key].as_str().unwrap_or_default());
        }
    }
    assert_eq!(rows[5]["inside"], "'=1+1,\"x\"");
}

#[cfg(unix)]
#[test]
fn a_link_that_loops_or_dangles_is_a_row_like_any_other() {
    let sandbox = Sandbox::new();
    sandbox.write("all/game", DEMO);
    for (link, target) in [("all/link", "game"), ("all/loop", "."), ("all/nowhere", "missing")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let rows = sandbox.json("identify all --all");
    let kinds: Value = rows.as_array().unwrap().iter().map(|row| row["kind"].clone()).collect();
    assert_eq!(kinds, json!(["executable", "executable", "other", "other"]));
}

#[test]
fn results_state_the_hash_of_their_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("disk.adf", disk("ofs")).write("save", save(false));
    assert_eq!(sandbox.json("compare disk.adf")["sha256"], sha256(DEMO));
    assert!(sandbox.expect(0, "sweep disk.adf 0 1 --vary a.level=1").stderr.contains(&sha256(DEMO)));
    let text = sandbox.expect(0, "compare save --game disk.adf").stdout;
    assert!(text.contains(&sha256(&save(false))) && text.contains(&sha256(DEMO)));
}
