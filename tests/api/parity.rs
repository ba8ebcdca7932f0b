//! Each job, given a JSON request, gives the command's `--json` to the letter.
//!
//! The expected text is that of the command's snapshots, so this needs no command.

use serde_json::json;
use wych::api::{GameCopy, Job};
use wych::report::RowFormat;

use crate::support::damage::DEMO_SAVE;
use crate::support::{demo_replacing, project};
use crate::wording::COMMAND_LINE;
use crate::{demo, fixture, open, request};

const SNAPSHOTS: &str = "tests/command/snapshots";

/// The standard output in a snapshot, which is its only unmarked text.
fn printed(snapshot: &str) -> String {
    let text = std::fs::read_to_string(project(&format!("{SNAPSHOTS}/{snapshot}_json.snap"))).unwrap();
    let (_, after_heading) = text.split_once("\n$ wych ").unwrap();
    let is_marked = |line: &&str| ["2> ", "[wrote ", "[exit "].iter().any(|mark| line.starts_with(mark));
    after_heading.lines().skip(1).filter(|line| !is_marked(line)).collect::<Vec<_>>().join("\n")
}

fn modded(demo: &GameCopy) -> (GameCopy, String) {
    let edits = json!([{"set": "pellam:strength=250,body=plate-mail"}, {"set": "dirk:range=9"}]);
    let answer = demo.patch(&request(json!({"edits": edits, "output": "modded", "bps": "mod.bps"}))).unwrap();
    (open("modded", &answer.files[0].bytes), answer.to_json())
}

/// The JSON for the snapshot of this name.
fn answer(snapshot: &str) -> String {
    let demo = demo().with_wording(COMMAND_LINE);
    let show = |what| demo.show(&request(what)).unwrap().to_json();
    let attack = |blow| demo.attack(&request(blow)).unwrap().to_json();
    let compare = |study| demo.compare(&request(study)).unwrap().to_json();
    let verify = |copy: &GameCopy| copy.verify(&request(json!({"cases": 1000}))).unwrap().complete().unwrap().to_json();
    let fight = |sides| demo.fight(&request(sides)).unwrap().complete().unwrap().to_json();
    let skirmish = |fight| demo.skirmish(&request(fight)).unwrap().to_json();
    match snapshot {
        "identify" => demo.identify().to_json(),
        "extract" => demo.extract(&request(json!({}))).to_json(),
        "show_champions" => show(json!({})),
        "show_champion" => show(json!({"what": "orla"})),
        "show_hex" => show(json!({"what": "orla", "hex": true})),
        "show_objects" => show(json!({"what": "objects"})),
        "show_weapons" => show(json!({"what": "weapons"})),
        "show_shields" => show(json!({"what": "shields"})),
        "show_towers" => show(json!({"what": "towers"})),
        "show_items" => show(json!({"what": "items", "tower": "serp"})),
        "show_map" => show(json!({"what": "map", "floor": 0})),
        "show_party" => open("demo-save", DEMO_SAVE).show(&request(json!({"what": "party"}))).unwrap().to_json(),
        "show_monsters" => show(json!({"what": "monsters"})),
        "route" => demo.route(&request(json!({}))).unwrap().to_json(),
        "armour" => demo.armour(&request(json!({}))).unwrap().to_json(),
        "armour_cpu" => {
            demo.armour(&request(json!({"fighters": ["orla", "isaude"], "engine": "cpu"}))).unwrap().to_json()
        }
        "attack" => {
            attack(json!({"attacker": "quill:level=9", "defender": "tamsin", "stance": {"backstab": true}, "rng": 42}))
        }
        "attack_miss" => {
            attack(json!({"attacker": "monster:level=0", "defender": "gudrun", "stance": {"guard": true}}))
        }
        "attack_trace" => attack(json!({"attacker": "monster", "defender": "monster", "trace": true})),
        "compare" => compare(json!({})),
        "compare_pair" => compare(json!({
            "attacker": "orla", "defender": "monster:level=2", "blows": 4,
            "mapping": {"armour_scale": "fit", "rules": fixture("rules/damage-types.toml")},
        })),
        "compare_large_weights" => compare(json!({
            "attacker": "orla", "defender": "monster:level=1", "blows": 6,
            "laws": ["classic"], "mapping": {"dice": "ideal"},
        })),
        "sweep" => {
            let grid = json!({
                "attacker": "monster", "defender": "orla",
                "vary": ["attacker.level=3,9", "body=none,0x1D"], "laws": ["classic", "door"],
            });
            demo.sweep(&request(grid)).unwrap().result.to_text(RowFormat::Json).trim_end().to_owned()
        }
        "report" => demo.report(&request(json!({}))).unwrap().complete().unwrap().to_json(),
        "verify" => verify(&demo),
        "verify_mismatch" => verify(&open("recoded", &demo_replacing(&[0x72, 55], &[0x72, 56]))),
        "elf" => demo.elf(&request(json!({"output": "demo.elf"}))).unwrap().to_json(),
        "patch" => modded(&demo).1,
        "patch_refused" => {
            let edits = json!([{"set": "pellam:shield=0x29"}]);
            demo.patch(&request(json!({"edits": edits, "output": "modded"}))).unwrap().to_json()
        }
        "check" => demo.check(&request(json!({"edits": [{"set": "sefa:left=0x37,coins=100"}]}))).unwrap().to_json(),
        "diff" => demo.diff(&modded(&demo).0, &request(json!({}))).unwrap().to_json(),
        "diff_toml" => demo.diff(&modded(&demo).0, &request(json!({"toml": true}))).unwrap().to_json(),
        "attack_shot" => attack(
            json!({"attacker": "quill:level=9,left=0x5E,right=4,elf_arrows=5", "defender": "tamsin", "throw": {"shoot": true}}),
        ),
        "attack_spell" => attack(
            json!({"attacker": "pellam:level=8", "defender": "monster:level=3", "throw": {"cast": "fireball"}, "die": 7}),
        ),
        "fight" => fight(json!({
            "party": ["orla", "pellam", "quill:left=0x5C,right=3,arrows=2"], "foe": ["monster:level=5,type=1", "monster"],
        })),
        "fight_runs" => fight(json!({"foe": ["monster:level=6"], "runs": 500, "law": ["all"]})),
        "campaign" => {
            let save = open("demo-save", DEMO_SAVE).with_game(&demo).unwrap();
            save.campaign(None, &request(json!({"laws": ["classic", "hybrid"], "runs": 20})))
                .unwrap()
                .complete()
                .unwrap()
                .to_json()
        }
        "advise" => {
            let save = open("demo-save", DEMO_SAVE).with_game(&demo).unwrap();
            save.advise(&request(json!({"tower": "drag"}))).unwrap().to_json()
        }
        "skirmish" => skirmish(json!({"scenario": fixture("skirmish/rearguard.toml")})),
        "skirmish_preview" => skirmish(json!({"scenario": fixture("skirmish/ambush.toml"), "preview": true})),
        "skirmish_runs" => {
            let fights = json!({"scenario": fixture("skirmish/ambush.toml"), "runs": 500, "law": ["all"]});
            demo.runs(&request(fights)).unwrap().complete().unwrap().to_json()
        }
        other => panic!("the snapshot `{other}` has no request here"),
    }
}

#[test]
fn every_json_snapshot_of_the_command_is_the_answer_to_a_request() {
    let files = std::fs::read_dir(project(SNAPSHOTS)).unwrap().map(|entry| entry.unwrap().file_name());
    let snapshots: Vec<String> =
        files.filter_map(|name| Some(name.to_str()?.strip_suffix("_json.snap")?.to_owned())).collect();
    assert!(snapshots.len() >= 30);
    for snapshot in snapshots {
        assert_eq!(answer(&snapshot), printed(&snapshot), "{snapshot}");
    }
}

#[test]
fn a_weight_past_64_bits_is_exact_in_any_serialiser() {
    // Six blows of three ideal bytes each.
    const TWO_TO_THE_144: &str = "22300745198530623141535718272648361505980416";
    let study = json!({"attacker": "orla", "defender": "monster", "blows": 6, "mapping": {"dice": "ideal"}});
    let answer = demo().compare(&request(study)).unwrap();
    assert!(answer.to_json().contains(&format!("\"total\": {TWO_TO_THE_144},")));

    let value = serde_json::to_value(&answer).unwrap();
    let chances = &value["laws"]["classic"]["kill_within"];
    assert_eq!(chances[1]["total"], json!(1_u64 << 48));
    assert_eq!(chances[5]["total"], json!({"digits": TWO_TO_THE_144}));
}
