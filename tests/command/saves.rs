//! A save's party, its live monsters, reviving and repair. Expected bytes follow `docs/formats.md`.

use serde_json::json;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::damage::DEMO_SAVE;
use crate::support::demo_offset;
use crate::support::world::{PLAYER, Place, SAVED_TOWERS, TOWER_BYTES, flags_offset, piles, word};

const LIVE_MONSTERS: usize = 0x8054;
const LIVE_TEAMS: usize = 0x8866;
const SERP: usize = SAVED_TOWERS + TOWER_BYTES;
const MOON: usize = SERP + TOWER_BYTES;

fn save_with(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut file = DEMO_SAVE.to_vec();
    for (offset, bytes) in changes {
        file[*offset..][..bytes.len()].copy_from_slice(bytes);
    }
    file
}

fn serp_flags(file: &[u8], place: Place) -> u8 {
    file[SERP + flags_offset(&file[SERP..], place)]
}

/// The save as play leaves it once the Serpent Tower's list has had piles of these objects, and then lost the last few.
fn overflowed(codes: impl Iterator<Item = u8>, lost_again: usize) -> Vec<u8> {
    let places = (0..4).flat_map(|floor| (0..110).map(move |cell| 2 * (110 * floor + cell)));
    let free = places.filter(|index| DEMO_SAVE[SERP + 0x38 + index + 1] == 0);
    let heads = free.flat_map(|index| [2, 3].map(|corner| (corner << 14 | index) as u16));
    let added: Vec<u8> =
        heads.zip(codes).flat_map(|(head, code)| [&head.to_be_bytes()[..], &[0, code, 1]].concat()).collect();
    let length = word(DEMO_SAVE, SERP + 0x1000);
    let new_length = (length + added.len() - 5 * lost_again) as u16;
    save_with(&[(SERP + 0x1002 + length, &added), (SERP + 0x1000, &new_length.to_be_bytes())])
}

fn codes(file: &[u8]) -> Vec<u8> {
    piles(&file[SERP..]).into_iter().flat_map(|(_, entries)| entries).map(|[code, _]| code).collect()
}

#[test]
fn the_party_of_one_player_or_two() {
    let sandbox = Sandbox::new();
    let party = sandbox.json("show demo-save party");
    assert_eq!(json!([party["tower"], party["players"].as_array().unwrap().len()]), json!(["serp", 1]));
    assert_eq!(
        party["players"][0]["members"][3],
        json!({"index": 3, "name": "QUILL", "alive": false, "apart": false, "in_front": false})
    );
    assert_eq!(sandbox.json("show demo-save")[2]["player"], 1);

    sandbox.write("two", save_with(&[(0x306, &[0, 0]), (0x3B4 + 6, &[0, 9]), (0x3B4 + 0x18, &[0x19, 0x24])]));
    let second = &sandbox.json("show two party")["players"][1];
    assert_eq!(
        json!([second["leader"], second["members"][1]["index"], second["members"][1]["apart"]]),
        json!([9, 4, true])
    );
    assert!(sandbox.expect(0, "show two").stdout.contains("player 2: leader"));
}

#[test]
fn live_monsters_are_edited_with_their_teams_and_cells() {
    let sandbox = Sandbox::new();
    let edits = ["slot=0,remove=true", "slot=2,x=0,y=7,level=5", "floor=0,x=0,y=0,level=2,form=crab,type=1"];
    let flags: String = edits.iter().map(|keys| format!(" --set monster:tower=serp,{keys}")).collect();
    sandbox.expect(0, &format!("patch demo-save{flags} -o out"));
    let file = sandbox.read("out");
    let records: &[[u8; 16]] = file[LIVE_MONSTERS..].as_chunks().0;
    // The follower takes its leader's cell. Level 5 has 175 hit points, and level 2 has 69.
    assert_eq!(records[0], [5, 8, 0, 0xA0, 1, 0, 4, 4, 0, 133, 0, 17, 0xFF, 0xFF, 0xFF, 0xFF]);
    assert_eq!(records[1], [0, 7, 0, 0xA0, 2, 0, 5, 5, 0, 175, 2, 22, 0xFF, 0xFF, 0xFF, 0xFF]);
    assert_eq!(records[3], [0, 0, 0, 0xC0, 0, 0, 2, 2, 0, 69, 1, 0x68, 0xFF, 0xFF, 0xFF, 0xFF]);
    assert_eq!(
        [word(&file, LIVE_MONSTERS - 2), word(&file, LIVE_TEAMS - 2), word(&file, LIVE_TEAMS)],
        [3, 0xFFFF, 0xFFFF]
    );
    assert_eq!(
        [[1, 5, 8], [2, 6, 7], [2, 0, 7], [0, 0, 0]].map(|place| serp_flags(&file, place)),
        [0x80, 0, 0x80, 0x80]
    );
}

#[test]
fn a_pile_takes_its_cells_bit_with_it_and_a_raw_map_gets_its_bits() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo-save --set item:tower=serp,slot=6,x=8 -o out");
    assert_eq!([[1, 9, 9], [1, 8, 9]].map(|place| serp_flags(&sandbox.read("out"), place)), [0, 0x40]);

    let mut map = DEMO[demo_offset(Resource::Towers) + TOWER_BYTES..][..0x1000].to_vec();
    map[0x39] = 1;
    sandbox.write("serp.map", map).expect(0, "patch demo-save serp.map -o mapped");
    assert!(sandbox.read("mapped") == save_with(&[(SERP + 0x39, &[1])]));
}

#[test]
fn a_carried_champion_rises_as_vivify_raises_one() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo-save --revive quill -o out");
    let expected = save_with(&[(PLAYER + 0x1B, &[3]), (PLAYER + 0x29, &[3]), (3 * 32 + 5, &[5]), (3 * 32 + 7, &[5])]);
    assert!(sandbox.read("out") == expected);
    sandbox.refuses("patch out --revive 3 -o again", &["not dead"]);
    sandbox.refuses("patch demo-save --revive linnet -o again", &["LINNET is not dead"]);
    sandbox.refuses("patch demo --revive 3 -o again", &["give a save"]);
}

#[test]
fn a_fallen_champion_rises_where_the_remains_were() {
    let sandbox = Sandbox::new();
    let place = |file: &[u8]| [0x1F, 0x1A, 0x16, 0x17].map(|byte| file[13 * 32 + byte]);
    sandbox.expect(0, "patch demo-save --revive sefa -o out");
    let file = sandbox.read("out");
    assert_eq!((place(&file), serp_flags(&file, [0, 4, 8])), ([1, 0, 4, 8], 0x80));
    assert!(!codes(&file).contains(&0x4D));

    sandbox.expect(
        0,
        "patch demo-save --set item:object=0x4D,remove=true --set orla:pocket_8=0x4D --revive sefa -o borne",
    );
    let file = sandbox.read("borne");
    // The party stands at (7, 2), with a wall to its north.
    assert_eq!((place(&file), file[0x200 + 11]), ([1, 1, 8, 2], 0));
}

#[test]
fn a_wiped_out_party_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("dead", save_with(&[(PLAYER + 0x18, &[0x70, 0x62, 0x61, 0x63]), (PLAYER + 0x1C, &[0xFF, 0xFF])]));
    sandbox.refuses("patch dead --revive 0 -o out", &["wiped out"]);
    assert_eq!(sandbox.json("show dead party")["players"][0]["wiped_out"], true);
}

#[test]
fn an_overflow_is_one_warning_and_is_repaired_past_the_lists_end() {
    let sandbox = Sandbox::new();
    // Whole bread, a key, crumbs of cheese and a sword, again and again.
    let litter = [0x07, 0x50, 0x08, 0x33].into_iter().cycle();
    for (piles, lost_again) in [(220, 10), (220, 35)] {
        let mut file = overflowed(litter.clone().take(piles), lost_again);
        // A door of the ruined tower that the party has opened, far from the damage.
        let door = MOON + flags_offset(&DEMO_SAVE[MOON..], [1, 3, 2]) - 1;
        file[door] &= !1;
        let checked = sandbox.write("save", &file).json("check save --game demo");
        let warnings: Vec<_> = checked["problems"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|problem| problem["rule"] == "list_overflow")
            .collect();
        assert_eq!((&checked["errors"], warnings.len()), (&json!(0), 1));
        assert!(warnings[0]["reason"].as_str().unwrap().contains("Moon Tower"));
        assert_eq!(sandbox.json("show save items --tower serp").as_array().unwrap().len(), codes(&file).len());
        sandbox.refuses("patch save --repair -o out", &["--game"]);

        let run = sandbox.expect(0, "patch save --game demo --repair -o out");
        let repaired = sandbox.read("out");
        assert!(run.stderr.contains("× CHEESE (0x08)"), "{run:?}");
        assert!((892..=896).contains(&word(&repaired, SERP + 0x1000)));
        let without_crumbs = |file: &[u8]| codes(file).into_iter().filter(|code| *code != 0x08).collect::<Vec<_>>();
        assert_eq!(without_crumbs(&repaired), without_crumbs(&file));
        assert!(repaired[MOON..] == save_with(&[(door, &[file[door]])])[MOON..]);
        assert_eq!(sandbox.json("check out --game demo")["problems"], json!([]));
    }
}

#[test]
fn a_repair_counts_all_of_a_heap_that_it_drops() {
    let sandbox = Sandbox::new();
    let crumbs_then_keys = std::iter::once(0x08).chain(std::iter::repeat_n(0x50, 180));
    let mut file = overflowed(crumbs_then_keys, 0);
    let count_of_crumbs = SERP + 0x1002 + word(DEMO_SAVE, SERP + 0x1000) + 4;
    file[count_of_crumbs] = 40;
    let run = sandbox.write("save", file).expect(0, "patch save --game demo --repair -o out");
    assert!(run.stderr.contains("40 × CHEESE (0x08)"), "{run:?}");
}

#[test]
fn a_repair_drops_nothing_of_value_and_needs_the_right_game() {
    let sandbox = Sandbox::new();
    sandbox.write("keys", overflowed(std::iter::repeat_n(0x50, 200), 0));
    sandbox.refuses("patch keys --game demo --repair -o out", &["still has", "remove"]);
    sandbox.expect(1, "patch keys --set item:tower=serp,floor=1,x=0,y=0,object=1 -o out");
    sandbox.expect(0, "patch keys --game demo --set item:tower=serp,object=0x50,remove=true --repair -o out");

    let mut other_game = DEMO.to_vec();
    other_game[demo_offset(Resource::Towers)] = 10;
    sandbox.write("food", overflowed(std::iter::repeat_n(0x07, 200), 0)).write("other", other_game);
    sandbox.refuses("patch food --game other --repair -o never", &["floors of the Keep differ"]);
    assert!(sandbox.expect(0, "patch demo-save --repair --dry-run").stderr.contains("nothing to repair"));
}

#[test]
fn a_slight_overflow_is_found_by_the_game_after_the_list_has_shrunk() {
    let sandbox = Sandbox::new();
    sandbox.write("save", save_with(&[(MOON, &[1, 7])]));
    let problems = &sandbox.json("check save --game demo")["problems"];
    assert_eq!(json!([problems.as_array().unwrap().len(), problems[0]["rule"]]), json!([1, "list_overflow"]));
    sandbox.refuses("patch save --game demo --set monster:tower=moon,slot=0,x=5 -o out", &["ruined", "--repair"]);
    sandbox.expect(0, "patch save --game demo --repair -o out");
    assert!(sandbox.read("out") == DEMO_SAVE);
}

#[test]
fn a_list_that_only_needs_packing_is_packed() {
    let sandbox = Sandbox::new();
    let length = word(DEMO_SAVE, SERP + 0x1000);
    let daggers = [0, 0, 0, 0x30, 1].repeat(190);
    sandbox.write(
        "save",
        save_with(&[(SERP + 0x1002 + length, &daggers), (SERP + 0x1000, &(length as u16 + 950).to_be_bytes())]),
    );
    sandbox.expect(0, "patch save --game demo --repair -o out");
    let file = sandbox.read("out");
    assert_eq!(piles(&file[SERP..]).pop(), Some((0, vec![[0x30, 1]; 190])));
    assert!(file[MOON..] == DEMO_SAVE[MOON..]);
}

#[test]
fn a_new_games_towers_do_not_replace_a_saves_unasked() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mine");
    sandbox.expect(0, "patch demo-save mine -o out");
    assert!(sandbox.read("out")[0x300..] == DEMO_SAVE[0x300..]);
    let run = sandbox.expect(0, "patch demo-save mine/maps/mod0.monstercount --dry-run");
    assert!(run.stderr.contains("the progress made in the Keep"), "{run:?}");
    let run = sandbox.write("serp.monsters", [0; 0x300]).expect(1, "patch demo-save serp.monsters --dry-run");
    assert!(run.stderr.contains("live monsters"), "{run:?}");
    assert_eq!(sandbox.write("lost", save_with(&[(0x305, &[6])])).run("check lost").status, 1);
}

#[test]
fn a_live_monsters_level_needs_the_games_hit_points_or_the_users() {
    let sandbox = Sandbox::new();
    let edit = "patch save --set monster:tower=serp,slot=0,level=20";
    sandbox.write("save", save_with(&[(0, &[9])])).refuses(&format!("{edit} -o out"), &["--game", "`hp`"]);
    sandbox.expect(0, &format!("{edit},hp=500 -o out"));
    sandbox.expect(0, &format!("{edit} --game demo -o out"));
}
