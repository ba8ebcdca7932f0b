//! Champions stand on the map by the same rules as monsters.

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::support::damage::DEMO_SAVE;
use crate::support::world::{SAVED_TOWERS, cells};

const OCCUPIED: u8 = 0x80;
const RECORD_BYTES: usize = 0x20;

fn rules_broken(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let result: Value = serde_json::from_str(&sandbox.run(&format!("check {arguments} --json")).stdout).unwrap();
    let rule = |problem: &Value| format!("{} {}", problem["severity"], problem["rule"]).replace('"', "");
    result["problems"].as_array().unwrap().iter().filter(|problem| problem["is_new"] == true).map(rule).collect()
}

#[test]
fn a_champion_stands_only_on_an_open_cell_and_only_if_alive_and_in_no_party() {
    let sandbox = Sandbox::new();
    let cases = [
        ("demo-save --set 4:x=200,y=99,floor=9", "error off_floor"),
        ("demo-save --set 4:y=10", "error off_floor"),
        ("demo --set 4:x=11", "error off_floor"),
        ("demo --set 4:x=255", "error off_floor"),
        ("demo-save --set 0:speed=0", "error no_speed"),
        ("demo --set 4:floor=7", "error off_floor"),
        ("demo-save --set 4:tower=1,floor=1,x=1,y=1", "error inside_wall"),
        ("demo-save --set 4:tower=6", "error unknown_tower"),
        ("demo-save --set 4:x=3", "warning shared_cell"),
        ("demo-save --set orla:x=1,y=1", "error in_party"),
        ("demo-save --set sefa:x=2,y=2", "error dead_on_map"),
    ];
    for (arguments, rule) in cases {
        let mut broken = rules_broken(&sandbox, arguments);
        broken.dedup();
        assert_eq!(broken, [rule], "{arguments}");
        sandbox.expect(rule.starts_with("error").into(), &format!("patch {arguments} --dry-run"));
    }
}

#[test]
fn a_champion_who_is_moved_in_a_save_takes_its_cells_bit_along() {
    let sandbox = Sandbox::new();
    let occupied = |file: &[u8]| cells(&file[SAVED_TOWERS..], |flags| flags & OCCUPIED != 0);
    let mut expected = occupied(DEMO_SAVE);
    assert!(expected.remove(&[0, 2, 4]) && expected.insert([0, 0, 0]));
    sandbox.expect(0, "patch demo-save --set 4:x=0,y=0 -o moved");
    assert_eq!(occupied(&sandbox.read("moved")), expected);
    sandbox.expect(0, "patch moved --set 4:x=2,y=4 -o back");
    assert!(sandbox.read("back") == DEMO_SAVE);
}

#[test]
fn an_executables_champions_leave_a_save_its_places_and_speeds() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set champions:strength=77 -o mod");
    sandbox.expect(0, "extract mod -o x");
    for file in ["x/champions.csv", "x/champions.toml", "x/data/champions.stats", "x"] {
        let run = sandbox.expect(0, &format!("patch demo-save {file} -o out"));
        assert!(run.stderr.contains("the save keeps their current"), "{run:?}");
        let out = sandbox.read("out");
        for (before, after) in DEMO_SAVE.chunks(RECORD_BYTES).zip(out.chunks(RECORD_BYTES)).take(16) {
            // From x to the tower, which takes in the speed and the experience.
            assert!(after[1] == 77 && after[0x16..] == before[0x16..], "{file}");
            assert_eq!(after[5] == 0, before[5] == 0, "the dead have no hit points: {file}");
        }
    }
}

#[test]
fn a_saves_own_party_keeps_its_formation_when_it_is_named() {
    let sandbox = Sandbox::new();
    let mut file = DEMO_SAVE.to_vec();
    // The first player's four places: the Wizard and the Adventurer stand in front, and the leader behind.
    file[crate::support::world::PLAYER + 0x26..][..4].copy_from_slice(&[1, 2, 0, 0xFF]);
    sandbox.write("save", file);
    let in_front = |party: &str| {
        let campaign = sandbox.json(&format!("campaign save --game demo {party} --laws classic --runs 1"));
        Vec::from_iter(
            campaign["towers"][0]["party"].as_array().unwrap().iter().map(|member| member["in_front"] == true),
        )
    };
    for party in ["", "--party orla tamsin pellam", "--party orla:strength=9 tamsin pellam"] {
        assert_eq!(in_front(party), [false, true, true], "{party}");
    }
    assert_eq!(in_front("--party orla pellam tamsin"), [true, true, false]);
    let fight = |party: &str| sandbox.json(&format!("fight save --game demo --foe monster:level=4 {party}"));
    assert_eq!(fight("--party orla tamsin pellam"), fight(""));
}
