//! `identify` and `extract`.

use serde_json::{Value, json};
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::containers::zip;
use crate::support::{demo_offset, demo_replacing, demo_with, disk, save, sha256};

#[test]
fn an_extraction_depends_on_the_bytes_alone_and_its_manifest_is_true() {
    let sandbox = Sandbox::new();
    sandbox.write("renamed.zip", disk("ofs")).expect(0, "extract renamed.zip -o other");
    sandbox.expect(0, "extract demo");
    let other = sandbox.contents("other");
    let differing: Vec<_> = sandbox.contents("extracted").into_iter().filter(|file| !other.contains(file)).collect();
    assert!(differing.len() == 1 && differing[0].0 == "manifest.json");

    let manifest: Value = serde_json::from_slice(&sandbox.read("other/manifest.json")).unwrap();
    let source = &manifest["source"];
    assert_eq!(
        json!([
            manifest["format"],
            manifest["wych_version"],
            source["sha256"],
            source["file_sha256"],
            source["inside"]
        ]),
        json!([1, env!("CARGO_PKG_VERSION"), sha256(DEMO), sha256(&disk("ofs")), "C/BLOODWYCH"])
    );
    for block in manifest["blocks"].as_array().unwrap() {
        let [offset, size, address] = ["offset", "size", "address"].map(|key| block[key].as_u64().unwrap() as usize);
        let bytes = sandbox.read(&format!("extracted/{}", block["name"].as_str().unwrap()));
        assert!(
            bytes == DEMO[offset..][..size] && block["sha256"] == sha256(&bytes) && address == offset + 0xFE0,
            "{block}"
        );
    }
}

#[test]
fn extracting_again_loses_nothing_of_the_users() {
    let sandbox = Sandbox::new();
    sandbox.write("modded", demo_with(demo_offset(Resource::Stats), &[99])).expect(0, "extract modded");
    sandbox.write("extracted/notes.txt", "mine").write("extracted/champions.csv", "edited").expect(0, "extract demo");
    sandbox.expect(0, "extract demo -o fresh");
    let extra: Vec<_> =
        sandbox.contents("extracted").into_iter().filter(|file| !sandbox.contents("fresh").contains(file)).collect();
    assert_eq!(
        extra,
        [("champions.csv.bak".to_owned(), b"edited".to_vec()), ("notes.txt".to_owned(), b"mine".to_vec())]
    );
}

#[test]
fn a_new_folder_gets_what_an_empty_one_does_however_it_is_spelt() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.expect(0, "extract demo -o empty");
    let expected = sandbox.contents("empty");
    for (written, top) in [("a/new", "a"), ("b/new/", "b"), ("c/new/.", "c"), ("d/../d/new", "d")] {
        sandbox.expect(0, &format!("extract demo -o {written}"));
        assert!(sandbox.contents(&format!("{top}/new")) == expected, "{written}");
        assert_eq!(sandbox.contents(top).len(), expected.len(), "{written}");
    }
}

#[test]
fn a_folder_that_only_seemed_new_keeps_its_edits() {
    let sandbox = Sandbox::new();
    sandbox.write("top/out/champions.csv", "edited").expect(0, "extract demo -o top/missing/../out");
    assert_eq!(sandbox.read("top/out/champions.csv.bak"), b"edited");
    assert_eq!(sandbox.contents("top").len(), sandbox.contents("top/out").len());
}

#[cfg(unix)]
#[test]
fn an_empty_folder_that_only_seemed_new_keeps_its_permissions() {
    use std::os::unix::fs::{DirBuilderExt, PermissionsExt};

    let sandbox = Sandbox::new();
    std::fs::DirBuilder::new().mode(0o700).create(sandbox.path("private")).unwrap();
    sandbox.expect(0, "extract demo -o missing/../private");
    assert!(sandbox.path("private/manifest.json").is_file());
    assert_eq!(sandbox.path("private").metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn an_extraction_that_fails_changes_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out/data/champions.stats", "earlier").write("out/game.json/in-the-way", "");
    sandbox.refuses("extract demo -o out", &["game.json: this is a folder"]);
    sandbox.write("here/game.json", DEMO).refuses("extract here/game.json -o here", &["one of the inputs"]);
}

#[test]
fn two_games_in_one_container_are_listed_to_choose_from() {
    let sandbox = Sandbox::new();
    let modded = demo_with(demo_offset(Resource::Shields) + 1, &[50]);
    sandbox.write("both.zip", zip(&[("disk.adf", &disk("ffs")), ("../Mod/game", &modded), ("save", &save(false))]));
    let found: Vec<Value> = sandbox
        .json("identify both.zip")
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["inside"], entry["kind"], entry["modified"]]))
        .collect();
    assert_eq!(
        Value::from(found),
        json!([
            ["disk.adf/C/BLOODWYCH", "executable", false],
            ["../Mod/game", "executable", true],
            ["save", "save", false]
        ])
    );
    sandbox.refuses("armour both.zip", &["both.zip::disk.adf/C/BLOODWYCH", "both.zip::../Mod/game"]);
    assert_eq!(
        ["both.zip::DISK.ADF orla", "both.zip::2 orla"].map(|arguments| sandbox.armours(arguments)),
        ["9", "57"]
    );

    sandbox.write("one.zip", zip(&[("save", &save(false)), ("a", DEMO), ("b", DEMO)]));
    assert_eq!(sandbox.armours("one.zip orla"), "9");
}

#[test]
fn identify_goes_on_past_a_bad_file() {
    let run = Sandbox::new().expect(2, "identify missing demo");
    assert!(run.stderr.contains("missing") && run.stdout.contains("stock"));
}

#[test]
fn changed_code_is_pointed_out_and_the_cpu_follows_it() {
    let sandbox = Sandbox::new();
    // The monster's weapon, `move.l #$08000000,d7`, gets 40 points of fixed damage.
    sandbox.write("recoded", demo_replacing(&[0x2E, 0x3C, 8, 0], &[0x2E, 0x3C, 8, 40]));
    assert!(sandbox.expect(0, "attack recoded monster sefa").stderr.contains("--engine cpu"));
    let raw = |engine| {
        sandbox.json(&format!(
            "attack recoded monster:level=0 gudrun:stored_armour=0,body=0,shield=0,left=0,level=0 --engine {engine}"
        ))["damage"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(raw("cpu"), raw("native") + 40);

    let verdict: Value = serde_json::from_str(&sandbox.expect(1, "verify recoded --cases 1000 --json").stdout).unwrap();
    let mismatch = &verdict["mismatches"][0];
    let repeated = sandbox.json(mismatch["command"].as_str().unwrap().strip_prefix("wych ").unwrap());
    assert!(repeated["damage"] == mismatch["cpu"]["damage"] && repeated["damage"] != mismatch["native"]["damage"]);
}
