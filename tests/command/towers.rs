//! The towers' lists, their edits and their checks. Expected bytes follow `docs/formats.md`.

use serde_json::{Value, json};
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::damage::extended_save;
use crate::support::world::{TOWER_BYTES, flags_offset, piles, word};
use crate::support::{demo_offset, demo_with, fixture};

fn tower(file: &[u8], number: usize) -> &[u8] {
    &file[demo_offset(Resource::Towers) + number * TOWER_BYTES..][..TOWER_BYTES]
}

/// The count word of the Keep, and its first records.
fn keep_monsters(file: &[u8], count: usize) -> (usize, Vec<[u8; 6]>) {
    let records = file[demo_offset(Resource::Monsters)..].as_chunks().0;
    (word(file, demo_offset(Resource::MonsterCounts)), records[..count].to_vec())
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The rules of the problems that `check` finds in the towers, each after its severity.
fn problems(sandbox: &Sandbox, arguments: &str) -> String {
    let answer: Value = serde_json::from_str(&sandbox.run(&format!("check {arguments} --json")).stdout).unwrap();
    let of_towers = answer["problems"].as_array().unwrap().iter().filter(|problem| problem["table"] != "champions");
    let named = of_towers.map(|problem| format!("{} {}", problem["severity"], problem["rule"]).replace('"', ""));
    named.collect::<Vec<_>>().join(", ")
}

/// A sheet that puts darts on this many free cells of the Keep.
fn new_piles(count: usize) -> String {
    let places = (1..5).flat_map(|floor| (0..10).flat_map(move |y| (0..11).map(move |x| [floor, x, y])));
    let free = places.filter(|place| tower(DEMO, 0)[flags_offset(tower(DEMO, 0), *place)] == 0);
    let rows = free
        .filter(|[floor, x, y]| [*x, *y] != [4 + floor, 9 - floor])
        .take(count)
        .map(|[floor, x, y]| format!("keep,{floor},{x},{y},darts,3\n"));
    "tower,floor,x,y,object,corner\n".to_owned() + &rows.collect::<String>()
}

#[test]
fn lists_are_narrowed_by_tower_floor_and_object() {
    let sandbox = Sandbox::new();
    let plate = sandbox.json("show demo items --object plate-mail");
    assert_eq!(json!([column(&plate, "tower"), column(&plate, "floor")]), json!([["mod0", "serp"], [4, 0]]));
    assert_eq!(column(&sandbox.json("show demo items --tower Keep --object bread"), "code"), json!([7]));
    let monsters = sandbox.json("show demo monsters --tower 'Dragon Tower' --floor 1");
    // Level 9 has 52 hit points for each level, and 25 more.
    assert_eq!(json!([column(&monsters, "level"), column(&monsters, "hp")]), json!([[9], [9 * 52 + 25]]));
    sandbox.refuses("show demo items --tower serpant", &["--tower", "`serp`"]);
    sandbox.refuses("show demo weapons --tower serp", &["--tower", "monsters"]);
    sandbox.refuses("show demo map --tower zendik --floor 2", &["no floor 2", "0, 1"]);
    sandbox.refuses("show demo party", &["give a save"]);
}

#[test]
fn a_demo_without_maps_keeps_its_monsters_and_is_not_held_against_walls() {
    let sandbox = Sandbox::new();
    sandbox.write("old", fixture("stored/format-1/demo.hunk")).refuses("show old towers", &["too old"]);
    let mut without_stages = sandbox.json("show demo monsters");
    without_stages.as_array_mut().unwrap().iter_mut().for_each(|monster| monster["stage"] = json!(null));
    assert_eq!(sandbox.json("show old monsters"), without_stages);
    assert_eq!(problems(&sandbox, "old --set monster:tower=serp,slot=0,x=99"), "");
}

#[test]
fn an_item_is_placed_moved_and_removed() {
    let sandbox = Sandbox::new();
    let stock = piles(tower(DEMO, 1));
    let run =
        sandbox.expect(0, "patch demo --set item:tower=serp,floor=1,x=2,y=4,object=darts,count=7,corner=se -o placed");
    assert!(run.stderr.contains("affect only new games"), "{run:?}");
    let index = 2 * (110 + 4 * 11 + 2);
    assert_eq!(piles(tower(&sandbox.read("placed"), 1)), [&stock[..], &[(3 << 14 | index, vec![[3, 7]])]].concat());

    // The shelf at (4, 4) of floor 0 faces east, so its upper board is corner 3.
    sandbox.expect(0, "patch placed --set item:tower=serp,slot=17,floor=0,x=4,y=4 -o moved");
    assert_eq!(piles(tower(&sandbox.read("moved"), 1))[0], (3 << 14 | (2 * (4 * 11 + 4)), vec![[0x1D, 1], [3, 7]]));

    sandbox.expect(0, "patch moved --set item:tower=serp,floor=0,x=4,y=4,object=darts,remove=true -o removed");
    assert!(sandbox.read("removed") == DEMO);
    sandbox.refuses("patch demo --set item:tower=serp,object=0x6D,remove=true -o out", &["no item"]);
    sandbox.refuses("patch demo --set item:tower=serp,floor=0,x=11,y=0,object=1 -o out", &["x from 0 to 10"]);
    sandbox.refuses("patch demo --set item:tower=serp,object=1 -o out", &["needs `floor`"]);
}

#[test]
fn a_team_is_formed_moved_and_led_by_the_next() {
    let sandbox = Sandbox::new();
    let join = |slot, other| format!("--set monster:tower=keep,slot={slot},joins={other}");
    sandbox.expect(0, &format!("patch demo {} {} {} -o teams", join(1, 0), join(3, 2), join(4, 2)));
    let records =
        [[0x01, 4, 9, 1, 20, 0], [0x11, 0xFF, 8, 1, 21, 1], [0x23, 6, 7, 2, 22, 4], [0x03, 0xFF, 6, 2, 23, 5]];
    assert_eq!(keep_monsters(&sandbox.read("teams"), 4), (4, records.to_vec()));

    sandbox.write(
        "mod.toml",
        "monster = [{ tower = 'keep', slot = 0, remove = true }, { tower = 'keep', slot = 2, remove = true }]",
    );
    sandbox.expect(0, "patch teams mod.toml --set monster:tower=keep,slot=3,floor=1,x=2,y=2 -o fewer");
    let records = [[0x11, 4, 9, 1, 21, 0xFF], [0x02, 2, 2, 2, 23, 0], [0x12, 0xFF, 5, 3, 24, 1], [0; 6]];
    assert_eq!(keep_monsters(&sandbox.read("fewer"), 4), (2, records.to_vec()));

    sandbox.expect(0, "patch demo --set monsters:tower=keep,remove=true -o none");
    assert_eq!(keep_monsters(&sandbox.read("none"), 0).0, 0xFFFF);
}

#[test]
fn a_follower_that_has_just_joined_goes_to_its_leaders_new_floor() {
    let sandbox = Sandbox::new();
    let join = "{ tower = 'keep', slot = 2, joins = 0 }";
    let climb = "{ tower = 'keep', slot = 0, floor = 1, x = 2, y = 2 }";
    sandbox.write("mod.toml", format!("monster = [{join}, {climb}]")).expect(0, "patch demo mod.toml -o out");
    assert_eq!(column(&sandbox.json("show out monsters --tower keep"), "floor"), json!([1, 1, 1, 3, 4]));
}

#[test]
fn a_new_type_leaves_a_live_monster_what_it_holds() {
    const SECOND_LIVE_MONSTER: usize = 0x5970;
    let sandbox = Sandbox::new();
    let mut file = extended_save();
    file[SECOND_LIVE_MONSTER + 0xC] = 0x30;
    sandbox.write("save", &file).expect(0, "patch save --set monster:tower=chaos,slot=1,type=3 -o out");
    file[SECOND_LIVE_MONSTER + 0xA] = 3;
    assert!(sandbox.read("out") == file);
}

#[test]
fn any_number_changes_relatively() {
    let sandbox = Sandbox::new();
    sandbox.write("mod.toml", "[[champion]]\nindex = 1\nlevel = '-=1'\n[[monster]]\ntower = 'moon'\nlevel = '+= 10'");
    sandbox.expect(0, "patch demo mod.toml --set monsters:tower=serp,level+=2 --set 'dirk:range += 3' --set champions:agility-=1 -o out");
    let levels = column(&sandbox.json("show out monsters"), "level");
    assert_eq!(levels, json!([1, 1, 2, 2, 3, 5, 6, 6, 7, 15, 16, 17, 8, 9, 10, 11, 13, 15, 18, 25]));
    let pellam = &sandbox.json("show out 1")["fields"];
    assert_eq!(
        json!([pellam["level"], pellam["agility"], sandbox.json("show out weapons")[0]["range"]]),
        json!([1, 25, 7])
    );
    assert_eq!(sandbox.armours("demo orla:stored_armour+=10"), sandbox.armours("demo orla:stored_armour=14"));
    sandbox.refuses("patch demo --set monsters:level-=2 -o other", &["level of Keep monster 0", "-1"]);
}

#[test]
fn carried_objects_follow_their_monsters() {
    let sandbox = Sandbox::new();
    let carry = |tower, slot, code| format!("--set monster:tower={tower},slot={slot},carries={code}");
    sandbox.write("save", extended_save());
    sandbox.expect(
        0,
        &format!("patch save {} {} {} -o out", carry("drag", 1, 0x37), carry("moon", 2, 0x51), carry("moon", 0, 0x50)),
    );
    let file = sandbox.read("out");
    assert_eq!(file[0x6FE2..][..11], [0, 0, 0, 0, 0, 0, 0, 2, 0x50, 0x51, 0x37]);
    assert_eq!(file[0x63E2 + 0x600], 0x81);

    sandbox.expect(0, "patch out --set monster:tower=moon,slot=0,remove=true -o fewer");
    assert_eq!(column(&sandbox.json("show fewer monsters --tower moon"), "carries"), json!([null, 0x51]));
    sandbox.refuses(
        "patch save --set monster:tower=moon,floor=0,x=1,y=4,level=1,form=crab,type=8 -o other",
        &["`carries`"],
    );
    sandbox.refuses(&format!("patch demo {} -o other", carry("moon", 0, 1)), &["only Zendik and Entropy"]);
}

#[test]
fn each_check_starts_at_its_edge() {
    let sandbox = Sandbox::new();
    let cases = [
        ("x=10,y=9", "x=11,y=9", "error off_floor"),
        ("floor=4,x=5,y=9", "floor=5", "error off_floor"),
        ("x=0,y=5,type=4", "x=0,y=5,type=3", "error inside_wall"),
        ("form=0x55", "form=0x56", "error unknown_form"),
        ("form=0x6B", "form=0x6C", "error unknown_form"),
        ("type=4", "type=5", "error unknown_type"),
        ("team=none", "team=0", "error broken_team"),
        ("joins=1", "x=255", "error broken_team"),
        ("floor=1,x=2,y=2", "floor=1,x=5,y=8", "warning shared_cell"),
        ("x=1,y=3,type=4", "x=2,y=3", "warning shared_cell"),
        ("form=0x90", "form=0x90,y=10", "error off_floor"),
    ];
    for (sound, faulty, expected) in cases {
        let found = |keys| problems(&sandbox, &format!("demo --set monster:tower=keep,slot=0,{keys}"));
        assert_eq!([found(sound), found(faulty)], ["", expected], "{faulty}");
    }
    let item = |keys| problems(&sandbox, &format!("demo --set item:tower=keep,floor=0,object=1,{keys}"));
    assert_eq!(item("x=0,y=4,corner=1"), "");
    assert_eq!(item("x=0,y=4,corner=0"), "warning behind_shelf");
    assert_eq!(item("x=0,y=5"), "error object_in_rock");

    let list = demo_offset(Resource::Towers) + 0x1000;
    let raw_cases: [(usize, &[u8], &str); 4] = [
        (list + 1, &[101], "error broken_list"),
        (list + 2, &[0x3F, 0xFE], "error off_floor"),
        (list + 5, &[0x6E], "error unknown_object"),
        (list - 0x1000, &[255], "error floor_too_large"),
    ];
    for (offset, bytes, expected) in raw_cases {
        assert_eq!(problems(sandbox.write("raw", demo_with(offset, bytes)), "raw"), expected);
    }
}

#[test]
fn an_error_that_the_copy_has_does_not_block_a_removal_before_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:tower=keep,slot=3,x=50 --force -o faulty");
    sandbox.expect(0, "patch faulty --set monster:tower=keep,slot=0,remove=true -o fewer");
    sandbox.expect(1, "patch faulty --set monster:tower=keep,slot=0,x=50 -o worse");
}

#[test]
fn a_list_is_warned_of_and_then_refused_even_by_force() {
    let sandbox = Sandbox::new();
    // The Keep's list has 102 bytes, and a new pile takes 5.
    for (piles, expected) in
        [(158, ""), (159, "warning list_nearly_full"), (184, "warning list_nearly_full"), (185, "error no_room")]
    {
        assert_eq!(problems(sandbox.write("many.csv", new_piles(piles)), "demo many.csv"), expected, "{piles}");
    }
    assert!(sandbox.expect(1, "patch demo many.csv --force -o out").stderr.contains("1027 bytes"));
    assert!(!sandbox.path("out").exists());

    let monsters = |count| new_piles(count).replace("object,corner", "form,level").replace("darts", "crab");
    for (count, expected) in [(110, ""), (111, "warning tower_nearly_full"), (124, "error no_room")] {
        assert_eq!(problems(sandbox.write("many.csv", monsters(count)), "demo many.csv"), expected, "{count}");
    }
}

#[test]
fn sheets_carry_the_towers_and_refuse_what_is_worked_out() {
    let sandbox = Sandbox::new();
    for copy in ["demo", "demo-save"] {
        sandbox.expect(0, &format!("extract {copy} -o {copy}.out"));
        let run = sandbox.expect(
            0,
            &format!("patch {copy} {copy}.out/towers.csv {copy}.out/monsters.csv {copy}.out/items.csv --dry-run"),
        );
        assert!(run.stdout.starts_with("No byte differs") && run.stderr.is_empty(), "{run:?}");
    }
    let sheet = String::from_utf8(sandbox.read("demo.out/monsters.csv")).unwrap();
    let row = "mod0,0,humanoid,0,0,4,9,1,45,20,255,";
    sandbox.write("m.csv", sheet.replace(row, "mod0,0,humanoid,0,0,4,9,7,45,crab,255,").replace(',', ";"));
    sandbox.expect(0, "patch demo m.csv -o out");
    assert_eq!(keep_monsters(&sandbox.read("out"), 1).1, [[1, 4, 9, 7, 0x68, 0xFF]]);
    sandbox.write("m.csv", sheet.replace(row, "mod0,0,humanoid,0,0,4,9,1,500,20,255,"));
    sandbox.refuses("patch demo m.csv -o other", &["m.csv:2:", "`hp` of Keep monster 0", "level"]);
}

#[test]
fn raw_maps_and_lists_apply_under_either_name() {
    let sandbox = Sandbox::new();
    let mut wanted = DEMO.to_vec();
    let serp = demo_offset(Resource::Towers) + TOWER_BYTES;
    wanted[serp + 0x39 + 2 * 10] = 1;
    wanted[serp + 0x1005] = 0x23;
    sandbox.write("mod/serp.map", &wanted[serp..][..0x1000]).write("mod/SERP.OB", &wanted[serp + 0x1000..][..0x402]);
    sandbox.expect(0, "patch demo mod -o out");
    assert!(sandbox.read("out") == wanted);
}

#[test]
fn a_monster_of_the_game_fights_alone_on_an_axis_and_in_a_group() {
    let sandbox = Sandbox::new();
    let laws = |copy: &str, monster: &str| sandbox.json(&format!("compare {copy} orla {monster}"))["laws"].clone();
    assert_eq!(laws("demo", "monster:tower=serp,slot=3"), laws("demo", "monster:level=5"));
    assert_eq!(laws("demo-save", "monster:tower=serp,slot=0"), laws("demo", "monster:level=4,hp=71"));
    sandbox.refuses("attack demo orla monster:tower=serp,slot=4", &["4 monsters"]);
    sandbox.refuses("attack demo orla monster:tower=serp", &["`slot`"]);

    let means = |arguments: &str| column(&sandbox.json(&format!("sweep demo {arguments} --laws classic")), "mean");
    let by_level = means("monster orla --vary attacker.level=3,4,4,5");
    assert_eq!(means("monster orla --vary attacker=serp"), by_level);
    assert_eq!(means("monster:tower=serp orla --vary attacker.slot=0..3"), by_level);
    sandbox.refuses("sweep demo monster:tower=serp orla --vary defender.level=1", &["`slot`"]);

    let fight = |group: &str| {
        sandbox.write(
            "fight.toml",
            format!("member = [{{ fighter = 8, rate = 5 }}]\ngroup = [{{ {group}, distance = 5, rate = 5 }}]"),
        );
        sandbox.run("skirmish demo-save fight.toml --json --save fight.json")
    };
    assert_eq!(fight("tower = 'serp', floor = 3").stdout, fight("level = 5").stdout);
    assert_eq!(fight("tower = 'serp', slot = 1").stdout, fight("tower = 'serp', floor = 1").stdout);
    assert_ne!(fight("tower = 'serp', slot = 1").stdout, fight("level = 4, count = 2").stdout);
    assert!(fight("tower = 'serp', level = 1").stderr.contains("cannot be used with `tower`"));
}

#[test]
fn a_sweep_keeps_to_the_outfits_that_check_allows() {
    let sandbox = Sandbox::new();
    let rows = sandbox
        .json("sweep demo monster 0 --vary defender=1,3,0 --vary defender.shield=0x27,0x26 --legal --laws classic");
    assert_eq!(column(&rows, "defender"), json!(["PELLAM", "QUILL", "ORLA", "ORLA"]));
    for row in rows.as_array().unwrap() {
        sandbox.expect(
            0,
            &format!(
                "check demo --set '{}:shield={}'",
                row["defender"].as_str().unwrap(),
                row["defender_shield"].as_str().unwrap()
            ),
        );
    }
    let shields =
        sandbox.json("sweep demo monster pellam --vary defender.shield=legal --laws classic --plot shields.svg");
    assert_eq!(column(&shields, "defender_shield"), json!(["none", "WICKER TARGE", "OAK TARGE", "IRON TARGE"]));
    sandbox.refuses(
        "sweep demo monster pellam:shield=0x27 --vary attacker.level=1 --legal",
        &["PELLAM cannot have KITE SHIELD"],
    );
    sandbox.refuses(
        "sweep demo monster 0 --vary defender=0,1 --vary shield=legal --plot gaps.svg",
        &["some champions may not wear"],
    );
}

#[test]
fn a_forgotten_or_stale_slot_never_edits_other_rows_unseen() {
    let sandbox = Sandbox::new();
    let refuses = |sheet: &str, words: &[&str]| sandbox.write("a.csv", sheet).refuses("patch demo a.csv -o out", words);
    refuses("tower,slot,level,remove\ndrag,,,yes", &["a.csv:2:", "`slot` is missing"]);
    refuses("tower,slot,level\ndrag,,9", &["a new monster needs `floor`"]);
    refuses("tower,level\n,9", &["`tower` is missing"]);
    refuses("tower,slot,remove\nserp,0,yes", &["either monsters or items"]);
    refuses("tower,slot,object,remove\nserp,1,plate mail,yes", &["Serpent Tower item 1 does not have `plate mail`"]);
    sandbox.refuses("patch demo --set monster:tower=serp,slot=9,joins=0 -o out", &["slot 9 holds no monster"]);
    sandbox.refuses("patch demo --set monster:level=3 -o out", &["write `monsters:`"]);
    sandbox.refuses("patch demo --set monster:tower=serp,slot=0,level=99,remove=true -o out", &["not removed"]);
    sandbox.refuses("patch demo --set monster:tower=serp,slto=0 -o out", &["did you mean `slot`"]);
    let many = sandbox.expect(0, "patch demo --set monsters:tower=serp,level=3 --dry-run").stderr;
    assert!(many.contains("sets `level` on 4 monsters"), "{many}");
}

#[test]
fn edits_from_a_difference_are_for_one_editions_towers() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:tower=serp,slot=1,remove=true -o mod");
    sandbox.expect(1, "diff demo mod --toml mod.toml");
    sandbox
        .write("save", extended_save())
        .refuses("patch save mod.toml -o out", &["not for the towers of the Extended Levels"]);
    sandbox.refuses("patch mod mod.toml -o out", &["has no monster with"]);
}

#[test]
fn a_monster_that_the_game_depends_on_is_guarded() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:tower=zendik,slot=0,form=entropy,x+=128 -o hidden");
    for keys in ["slot=0,remove=true", "slot=0,joins=1", "slot=1,joins=0"] {
        sandbox.refuses(&format!("patch hidden --set monster:tower=zendik,{keys} -o out"), &["trigger"]);
    }
    let run = sandbox.expect(0, "patch hidden --set monster:tower=zendik,slot=0,form=crab --dry-run");
    assert!(run.stderr.contains("no longer drops TRINKET"), "{run:?}");
}
