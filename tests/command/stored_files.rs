//! Files that users have stored keep opening. Nothing in `fixtures/stored` is ever made again, so every expected
//! value here is what the release that wrote those files gave.

use serde_json::Value;
use wych::release::DEMO;

use crate::sandbox::Sandbox;
use crate::support::{demo_with, fixture, project};

/// Where the demo of format 1 keeps its champions and shields, and its weapons. A later demo keeps them there too.
const CHAMPIONS_AND_SHIELDS: std::ops::Range<usize> = 0x420..0x727;
const WEAPONS: std::ops::Range<usize> = 0x728..0x768;

/// The built-in demo, and the demo of format 1 as a file.
const BOTH_DEMOS: [&str; 2] = ["demo", "demo.hunk"];

fn stored(name: &str) -> Vec<u8> {
    fixture(&format!("stored/format-1/{name}"))
}

fn sandbox_with(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, stored(name));
    }
    sandbox
}

#[test]
fn edits_of_format_1_apply_whole() {
    let sandbox = sandbox_with(&["champions.toml", "champions.csv", "tables.toml"]);
    let mut blank = stored("demo.hunk");
    blank[CHAMPIONS_AND_SHIELDS].fill(0);
    blank[WEAPONS].fill(0);
    sandbox.write("blank", &blank);
    for champions in ["champions.toml", "champions.csv"] {
        sandbox.expect(0, &format!("patch blank {champions} tables.toml -o out"));
        assert!(sandbox.read("out") == stored("demo.hunk"), "{champions}");
    }
}

#[test]
fn the_manifest_of_format_1_tells_its_own_files_from_edited_ones() {
    let sandbox = sandbox_with(&["manifest.json", "champions.csv"]);
    sandbox.write("tables.toml", "edited");
    sandbox.write("modded", demo_with(CHAMPIONS_AND_SHIELDS.start, &[99]));
    assert_eq!(
        sandbox.json("extract modded -o .")["backups"],
        serde_json::json!(["./tables.toml.bak", "./manifest.json.bak"])
    );
}

#[test]
fn patches_of_format_1_apply() {
    let sandbox = sandbox_with(&["demo.hunk", "mod.bps", "mod.ips"]);
    for (copy, mut expected) in BOTH_DEMOS.into_iter().zip([DEMO.to_vec(), stored("demo.hunk")]) {
        // The second champion's strength and body armour.
        expected[0x441] = 50;
        expected[0x632] = 0x1D;
        for patch in ["mod.bps", "mod.ips"] {
            sandbox.expect(0, &format!("patch {copy} {patch} -o out"));
            assert!(sandbox.read("out") == expected, "{patch} on {copy}");
        }
    }
}

#[test]
fn a_fight_of_format_1_goes_on_as_it_did() {
    let sandbox = sandbox_with(&["demo.hunk", "scenario.toml", "rules.toml", "fight.json"]);
    let expected: Value = serde_json::from_slice(&stored("fight-resumed.json")).unwrap();
    for copy in BOTH_DEMOS {
        let resumed = sandbox.json(&format!("skirmish {copy} scenario.toml --rules rules.toml --resume fight.json"));
        assert_eq!(resumed["events"], expected["events"], "{copy}");
        assert_eq!(resumed["outcome"], expected["outcome"], "{copy}");
    }
}

/// A stamp is recognised by making its code again, so this fails if the generator writes anything else.
#[test]
fn rules_with_a_stamp_of_format_1_are_recognised_and_their_edits_give_the_same_bytes() {
    let sandbox = Sandbox::new();
    for (name, law) in [("every-rule", "hybrid"), ("every-operation", "wide")] {
        for kind in ["ips", "toml"] {
            sandbox.write(&format!("mod.{kind}"), fixture(&format!("stored/stamp-1/{name}.{kind}")));
            sandbox.expect(0, &format!("patch demo mod.{kind} -o from-{kind}"));
        }
        assert_eq!(sandbox.json("identify from-ips")[0]["rules"]["law"], law);
        assert!(sandbox.read("from-ips") == sandbox.read("from-toml"), "{name}");
    }
}

fn sandbox_with_world() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(project("fixtures/stored/world-1")).unwrap() {
        let path = entry.unwrap().path();
        sandbox.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    sandbox
}

#[test]
fn stored_edits_of_towers_names_and_portraits_give_the_stored_patches_bytes() {
    let sandbox = sandbox_with_world();
    sandbox.expect(0, "patch demo mod.bps -o expected");
    assert_eq!(sandbox.json("show expected 0")["whole_name"], "BRENNA IRONHAND");
    for edits in ["mod.toml", "exported.toml portrait-00.png"] {
        sandbox.expect(0, &format!("patch demo {edits} -o out"));
        assert!(sandbox.read("out") == sandbox.read("expected"), "{edits}");
    }
}

#[test]
fn stored_sheets_of_monsters_and_items_apply_whole() {
    let sandbox = sandbox_with_world();
    sandbox.expect(0, "patch demo mod.bps -o expected");
    sandbox.expect(0, "patch expected --set monsters:level+=1 --set item:tower=mod0,slot=21,count=7 -o other");
    sandbox.expect(0, "patch other monsters.csv items.csv -o out");
    assert!(sandbox.read("out") == sandbox.read("expected") && sandbox.read("other") != sandbox.read("expected"));
}

#[test]
fn a_stored_manifest_tells_its_own_sheets_and_pictures_from_edited_ones() {
    let sandbox = sandbox_with_world();
    sandbox.write("items.csv", "edited");
    assert_eq!(
        sandbox.json("extract demo -o .")["backups"],
        serde_json::json!(["./items.csv.bak", "./manifest.json.bak"])
    );
}

#[test]
fn a_stored_patch_of_the_demos_save_applies() {
    let sandbox = sandbox_with_world();
    sandbox.expect(0, "patch demo-save revived.bps -o out");
    let party = sandbox.json("show out party --game demo");
    let members = party["players"][0]["members"].as_array().unwrap();
    assert!(members.iter().any(|member| member["name"] == "QUILL" && member["alive"] == true), "{party}");
}

#[test]
fn a_stored_rules_file_and_scenario_give_what_they_gave() {
    let sandbox = sandbox_with_world();
    let expected: Value = serde_json::from_slice(&sandbox.read("tower-played.json")).unwrap();
    let played = sandbox.json("skirmish demo tower.toml --rules laws.toml --law skilled");
    assert_eq!([&played["events"], &played["outcome"]], [&expected["events"], &expected["outcome"]]);
}

#[test]
fn a_fight_under_a_formula_goes_on_as_it_would_have() {
    let sandbox = sandbox_with(&["scenario.toml"]);
    sandbox.write("fight.json", fixture("stored/stamp-1/fight.json"));
    let resumed = sandbox.json("skirmish demo scenario.toml --resume fight.json");
    let whole = sandbox.json("skirmish demo scenario.toml --define 'soft = raw - armour / 3'");
    assert_eq!([&resumed["law"], &resumed["outcome"]], [&whole["law"], &whole["outcome"]]);
}

#[test]
fn edits_of_format_2_give_the_stored_patches_bytes() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(project("fixtures/stored/format-2")).unwrap() {
        let path = entry.unwrap().path();
        sandbox.write(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    sandbox.expect(0, "patch demo --set monster:tower=serp,slot=0,remove=true -o shifted");
    for (copy, edits, patch) in [
        ("demo", "mod.toml", "mod.bps"),
        ("demo", "exported.toml", "mod.bps"),
        ("demo-save", "exported-save.toml", "save.bps"),
        ("shifted", "monsters.csv", "sheet.bps"),
    ] {
        sandbox.expect(0, &format!("patch {copy} {edits} -o out --overwrite"));
        sandbox.expect(0, &format!("patch {copy} {patch} -o expected --overwrite"));
        assert!(sandbox.read("out") == sandbox.read("expected"), "{edits}");
    }
}
