//! Tests on real copies. They are ignored, and fail if they are run without `BLOODWYCH_REF`:
//! `BLOODWYCH_REF=… cargo test --release --test real -- --ignored`.

mod campaign;
mod disks;
mod exports;
mod fighters;
mod findings;
mod harm;
mod memory;
mod mods;
mod route;
mod rule_mods;
#[path = "../support/sandbox.rs"]
mod sandbox;
#[path = "../support/mod.rs"]
mod support;
mod world;
mod world_on_the_core;

use std::fs;
use std::path::PathBuf;

use sandbox::Sandbox;
use serde_json::json;
use wych::cpu::{Plan, Proof};
use wych::game::Game;
use wych::release::{RELEASES, Recognition};

const EXECUTABLES: [(&str, &str); 5] = [
    ("sps439", "binaries/BLOODWYCH439"),
    ("sps1927", "binaries/BLOODWYCH1927"),
    ("sps102", "binaries/BLOODWYCH102"),
    ("sps43", "binaries/BEXT43"),
    ("st-demo", "binaries/AtariST_DEMO_CODE"),
];
const RETAIL: [&str; 3] = ["sps439", "sps1927", "sps102"];
const RETAIL_SAVES: [&str; 3] = ["bloodsave0", "bloodsave6", "bloodsave7"];
const EXTENDED_SAVES: [&str; 5] = ["bextsave0", "bextsave2", "bextsave3", "bextsave7", "bextsave8"];
const REBUILT: [&str; 4] =
    ["binaries/BLOODWYCH439-modified", "asm/Bloodwych439", "asm/BLOODWYCH439_relabel", "asm/BLOODWYCH439_relabel_data"];
const STOCK_ARMOURS: &str = "5 0 1 0 3 0 1 0 2 0 3 4 2 0 1 1";

fn root() -> PathBuf {
    std::env::var_os("BLOODWYCH_REF").expect("BLOODWYCH_REF must name the folder of real copies").into()
}

fn reference(path: &str) -> Vec<u8> {
    fs::read(root().join(path)).unwrap_or_else(|error| panic!("$BLOODWYCH_REF/{path}: {error}"))
}

/// Each executable under its id, which is not its name, and each save under its own.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (id, path) in EXECUTABLES {
        sandbox.write(id, reference(path));
    }
    for save in RETAIL_SAVES.iter().chain(&EXTENDED_SAVES) {
        sandbox.write(save, reference(&format!("whdload/{save}")));
    }
    sandbox
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_release_is_known_and_stock() {
    let sandbox = sandbox();
    for (id, _) in EXECUTABLES {
        let entry = &sandbox.json(&format!("identify {id}"))[0];
        let row = RELEASES.iter().find(|release| release.id == id).unwrap();
        let found =
            json!([entry["release"], entry["modified"], entry["code"], entry["changed_tables"], entry["crc32"]]);
        assert_eq!(found, json!([id, false, "stock", [], format!("{:08x}", row.crc32)]));
        assert_eq!(sandbox.armours(id), sandbox.armours(&format!("{id} --engine cpu")));
    }
    for id in RETAIL {
        assert_eq!(sandbox.armours(id), STOCK_ARMOURS);
    }
    assert_eq!(sandbox.armours("sps43 5"), "108");
    sandbox.refuses("attack st-demo 0 monster", &["earlier attack"]);
    sandbox.write("slave", reference("whdload/Bloodwych.Slave")).refuses("show slave", &["WHDLoad slave"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn signatures_alone_find_what_each_row_holds() {
    for path in EXECUTABLES.map(|(_, path)| path).into_iter().chain(REBUILT) {
        let [by_row, by_signature] =
            [Recognition::ByContent, Recognition::BySignature].map(|how| Game::read(reference(path), how).unwrap());
        assert_eq!(
            (by_signature.identity().release, &by_signature.identity().missing[..]),
            (None, &[""; 0][..]),
            "{path}"
        );
        assert!(by_signature.layout().tables().eq(by_row.layout().tables()), "{path}");
        assert!(
            by_signature.layout().symbols().all(|(symbol, address)| by_row.layout().symbol(symbol) == Some(address)),
            "{path}"
        );
    }
    let sandbox = sandbox();
    for path in REBUILT {
        assert_eq!(sandbox.write("rebuilt", reference(path)).armours("rebuilt --release none"), STOCK_ARMOURS);
    }
    assert_eq!(sandbox.json("verify sps102 --release none --cases 1000")["not_checked"], json!([]));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_known_means_hold() {
    let sandbox = sandbox();
    let mean = |dice| {
        sandbox.json(&format!("compare sps439 blodwyn monster:level=1 --dice {dice}"))["laws"]["classic"]["exact_mean"]
            .clone()
    };
    assert_eq!(["lfsr", "ideal"].map(mean), ["2083/217", "738059/65536"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn raw_blocks_equal_the_peer_extraction() {
    let sandbox = sandbox();
    sandbox.expect(0, "extract sps439");
    let blocks: Vec<_> = sandbox
        .contents("extracted")
        .into_iter()
        .filter(|(name, _)| ["data/", "maps/", "gfx"].iter().any(|folder| name.starts_with(folder)))
        .collect();
    assert_eq!(blocks.len(), 53);
    for (name, bytes) in blocks {
        assert!(bytes == reference(&format!("data/BLOODWYCH439-clean/{name}")), "{name}");
    }
}

/// One instruction that it lacked would leave every result right, and the proof four times slower.
#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_quick_interpreter_knows_every_releases_combat_code() {
    for (id, path) in EXECUTABLES {
        let share = support::share_on_the_core(&support::read(reference(path)));
        assert_eq!((1.0 / share).round(), 61.0, "{id}");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_code_agrees_on_every_branch() {
    let sandbox = sandbox();
    for (id, _) in EXECUTABLES {
        let verdict = sandbox.json(&format!("verify {id}"));
        assert_eq!((verdict["ok"] == true, verdict["attack_cases"] == 0), (true, id == "st-demo"));
        let branches = verdict["branches"].as_array().unwrap();
        assert!(
            branches.len() >= 7 && branches.iter().all(|branch| branch["taken"] == true && branch["passed"] == true),
            "{id}"
        );
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_rules_hold_with_any_tables() {
    for ((_, path), seed) in EXECUTABLES.iter().flat_map(|copy| [(copy, 1), (copy, 2)]) {
        let modded = support::with_any_tables(&support::read(reference(path)), seed);
        assert_eq!(Proof::new(&modded, Plan::default()).unwrap().run().mismatches, [], "{path}");
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_proof_catches_every_change_that_changes_a_blow() {
    let (bytes, survivors) = support::mutation_survivors(&support::read(reference(EXECUTABLES[0].1)), Plan::default());
    assert_eq!((bytes, survivors), (732, support::explained_survivors("survivors", "SPS 439")));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_copy_survives_its_own_extraction() {
    let sandbox = sandbox();
    let executables = EXECUTABLES.map(|(id, _)| (id, id));
    let saves = RETAIL_SAVES.map(|save| (save, "sps439")).into_iter().chain(EXTENDED_SAVES.map(|save| (save, "sps43")));
    for (copy, game) in executables.into_iter().chain(saves) {
        sandbox.expect(0, &format!("extract {copy} --game {game} -o {copy}.out"));
        let sheets: &[&str] = if game == "st-demo" { &[] } else { &["towers.csv", "monsters.csv", "items.csv"] };
        for edits in ["champions.toml", "champions.csv", ""].iter().chain(sheets) {
            sandbox.expect(0, &format!("patch {copy} --game {game} {copy}.out/{edits} -o again"));
            assert!(sandbox.read("again") == sandbox.read(copy), "{copy}, {edits}");
        }
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_mod_is_two_bytes_and_travels_between_releases() {
    let sandbox = sandbox();
    sandbox.expect(0, "patch sps439 --set 'Blodwyn:strength=50,body=Plate Mail' -o mod --ips mod.ips --bps mod.bps");
    assert_eq!(sandbox.read("mod").iter().zip(sandbox.read("sps439")).filter(|(new, old)| *new != old).count(), 2);
    sandbox.refuses("patch sps102 mod.bps -o out", &["needs stock sps439"]);
    sandbox.refuses("patch sps102 mod.ips -o out", &["--made-for sps439"]);
    sandbox.expect(0, "patch sps102 mod.ips --made-for sps439 -o moved");
    sandbox.expect(1, "diff sps439 mod --toml mod.toml");
    sandbox.expect(0, "patch sps102 mod.toml -o out");
    assert_eq!(sandbox.armours("out blodwyn"), "7");
    assert!(sandbox.read("moved") == sandbox.read("out"));

    sandbox.expect(0, "patch sps439 --set blodwyn:shield=0x2A -o mod");
    sandbox.expect(1, "diff sps439 mod --toml mod.toml");
    assert!(sandbox.expect(0, "patch sps43 mod.toml -o out").stderr.contains("using WAR SHIELD (0x27)"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn saves_are_read_and_checked_with_their_game() {
    let sandbox = sandbox();
    for copy in RETAIL.iter().chain(&RETAIL_SAVES) {
        assert_eq!(sandbox.json(&format!("check {copy} --game sps439"))["errors"], 0);
    }
    assert!(sandbox.expect(1, "check sps43").stdout.contains("2 errors"));
    assert_eq!(sandbox.armours("bloodsave6 --game sps439"), "5 22 22 0 3 0 1 0 22 0 3 22 2 0 1 1");
    sandbox.refuses("armour bextsave0 --game sps439", &["the Extended Levels"]);
    sandbox.refuses("armour bloodsave0 --game sps43", &["retail Bloodwych"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_extended_levels_go_through_every_command() {
    let sandbox = sandbox();
    let commands = [
        "show sps43 5 --hex",
        "attack sps43 0 monster --double-damage --trace",
        "compare sps43",
        "compare sps43 0 monster",
        "sweep sps43 monster 0 --vary spell_boost=0..3",
        "report sps43 -o page.html",
        "elf sps43 -o game.elf",
        "skirmish sps43 fixtures/skirmish/ambush.toml --runs 100 --law all",
    ];
    for command in commands {
        assert!(!sandbox.expect(0, command).stdout.is_empty());
    }
    sandbox.refuses("compare sps43 --laws wiki", &["retail rules only"]);
    sandbox
        .write("fight.toml", "member = [{ fighter = 0, rate = 5 }]\ngroup = [{ level = 1, distance = 5, rate = 5 }]");
    sandbox.expect(0, "skirmish sps43 fight.toml");
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_ambush_repeats_under_its_seed_and_law_only() {
    let sandbox = sandbox();
    let events =
        |flags| sandbox.json(&format!("skirmish sps439 fixtures/skirmish/ambush.toml {flags}"))["events"].clone();
    let [first, again, reseeded, door] = ["--seed 1", "--seed 1", "--seed 2", "--seed 1 --law door"].map(events);
    assert!(first == again && first != reseeded && first != door);
}
