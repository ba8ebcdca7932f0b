//! The quest's tables: showing, editing, extracting, comparing and proving them. Expected bytes follow `docs/quest.md`.

use serde_json::json;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::{demo_offset, demo_with, fixture};

/// The offset of a cell of the demo's Keep, whose floors are 11 by 10.
fn keep_cell([floor, x, y]: [usize; 3]) -> usize {
    demo_offset(Resource::Towers) + 0x38 + 2 * (110 * floor + 11 * y + x)
}

fn patched(edits: &str) -> Vec<u8> {
    let sandbox = Sandbox::new();
    sandbox.write("mod.toml", edits).expect(0, "patch demo mod.toml -o out --force");
    sandbox.read("out")
}

#[test]
fn words_give_the_bytes_of_each_kind_of_cell() {
    let cells = [
        ("key = 'Moon Key'\nkind = 'door'\npassage = 'east-west'", [0x65, 0x15]),
        ("kind = 'door'\nshut = false\nopened_by = 'switch'\nportcullis = 'yes'", [0x0A, 0x05]),
        ("kind = 'switch'\nswitch = 3\nside = 'west'", [0x1A, 0xB1]),
        ("kind = 'socket'\nobject = 'Tan Gem'\nempty = 'no'\nside = 'east'", [0x3B, 0x91]),
        ("kind = 'hidden pad'\ntrigger = 31\nceiling_hole = true", [0xFF, 0x06]),
        ("kind = 'wooden'\nnorth = 'wall'\nwest = 'shut door'\nlocked = true", [0xC1, 0x12]),
        ("kind = 'stairs'\nleads = 'down'\nfacing = 'south'", [0x05, 0x04]),
        ("kind = 'formwall'\nconcealed = true", [0x03, 0x0F]),
        ("detail = 0xAB\nflags = 0x20", [0xAB, 0x20]),
    ];
    for (fields, bytes) in cells {
        let file = patched(&format!("[[cell]]\ntower = 'keep'\nfloor = 1\nx = 1\ny = 3\n{fields}\n"));
        assert!(file == demo_with(keep_cell([1, 1, 3]), &bytes), "{fields}");
    }
}

#[test]
fn an_edit_of_one_field_keeps_every_other_bit() {
    let sandbox = Sandbox::new();
    sandbox.write("odd", demo_with(keep_cell([4, 5, 3]), &[0x17, 0x3D]));
    sandbox.expect(0, "patch odd --set 'cell:tower=keep,floor=4,x=5,y=3,key=Iron Key' -o out");
    assert!(sandbox.read("out") == demo_with(keep_cell([4, 5, 3]), &[0x27, 0x3D]));
}

#[test]
fn each_table_is_edited_in_its_own_bytes() {
    let edits = [
        (
            "[[switch]]\ntower = 'serp'\nslot = 3\naction = 'toggle wall'\nx = 5\ny = 6",
            Resource::Switches,
            76,
            vec![4, 0, 5, 6],
        ),
        (
            "[[trigger]]\ntower = 'moon'\nslot = 31\naction = 'teleport'\nparameter = 2",
            Resource::Triggers,
            380,
            vec![0x2A, 2],
        ),
        ("[[entrance]]\ntower = 'moon'\nway = 'in'\nx2 = 7", Resource::Entrances, 10, vec![7]),
        ("[[entrance]]\ntower = 'serp'\nway = 'out'\nfloor = 3", Resource::ReturnFloors, 1, vec![3]),
        ("[[entrance]]\ntower = 'drag'\nway = 'out'\nfloor = 3", Resource::Returns, 1, vec![3]),
        ("[[gem]]\ntower = 'serp'\ngem = 'tan'\ny2 = 4", Resource::TanGem, 7, vec![4]),
        ("[[fixed_cell]]\nname = 'moon crystal 2'\nx = 8\ny = 9", Resource::SecondMoonCrystalCell, 0, vec![0, 8, 0, 9]),
    ];
    let sandbox = Sandbox::new();
    for (text, resource, offset, bytes) in edits {
        let wanted = demo_with(demo_offset(resource) + offset, &bytes);
        assert!(patched(text) == wanted, "{text}");
        sandbox.write("wanted", &wanted).expect(1, "diff demo wanted --toml export.toml --overwrite");
        let export = String::from_utf8(sandbox.read("export.toml")).unwrap();
        assert!(export.contains(text.lines().next().unwrap()) && !export.contains("[[bytes]]"), "{export}");
        assert!(patched(&export) == wanted, "{export}");
    }
}

#[test]
fn mistakes_name_their_cause_and_fix() {
    let sandbox = Sandbox::new();
    let refusals: [(&str, &[&str]); 9] = [
        ("cell:tower=keep,floor=0,x=0,y=0,key=0x50", &["`key`", "set `kind` too"]),
        ("cell:tower=keep,floor=0,x=0,y=0,kind=5", &["`door`"]),
        ("cell:tower=keep,floor=0,x=11,y=0,kind=wall", &["off that floor", "0 to 10"]),
        ("cell:tower=keep,x=1,y=0,kind=wall", &["`floor` is missing"]),
        ("cell:tower=keep,floor=4,x=5,y=3,key=dirk", &["not a coloured key", "Moon Key"]),
        ("switch:tower=keep,slot=16,x=1", &["0 to 15"]),
        ("switch:tower=keep,slot=1,action=teleport", &["`toggle wall`"]),
        ("switch:tower=keep,slot=1,remove=true", &["cannot be removed"]),
        ("entrance:tower=keep,way=out,x=1", &["the Keep has no entrance `out`"]),
    ];
    for (phrase, words) in refusals {
        sandbox.refuses(&format!("patch demo --set {phrase} -o out"), words);
    }
    sandbox.refuses("patch demo-save --game demo --set switch:tower=keep,slot=1,x=1 -o out", &["a save does not hold"]);
}

#[test]
fn an_item_goes_on_a_shelf_that_the_same_file_makes() {
    let sandbox = Sandbox::new();
    let text = "[[item]]\ntower = 'keep'\nfloor = 0\nx = 7\ny = 4\nobject = 0x37\n\
                [[cell]]\ntower = 'keep'\nfloor = 0\nx = 7\ny = 4\nkind = 'shelf'\nside = 'west'\n\
                [[cell]]\ntower = 'keep'\nfloor = 0\nx = 7\ny = 3\nkind = 'floor'\n";
    sandbox.write("mod.toml", text).expect(0, "patch demo mod.toml -o out");
    let item = &sandbox.json("show out items --tower keep --object 0x37")[0];
    assert_eq!(json!([item["lies"], item["stage"]]), json!(["upper shelf", 0]));
}

#[test]
fn a_changed_cell_is_reported_and_exported_in_words() {
    let sandbox = Sandbox::new();
    sandbox.write("mod", demo_with(keep_cell([4, 5, 3]), &[0x25]));
    let diff: serde_json::Value = serde_json::from_str(&sandbox.expect(1, "diff demo mod --json").stdout).unwrap();
    let change = &diff["changes"][0];
    assert_eq!(
        json!([change["from"], change["to"], diff["other"]]),
        json!(["shut door, needs Bronze Key", "shut door, needs Iron Key", []])
    );
    assert!(sandbox.expect(1, "diff demo mod --toml").stdout.ends_with("x = 5\ny = 3\nkey = \"Iron Key\"\n"));
}

#[test]
fn the_map_says_what_each_feature_does() {
    let plan = Sandbox::new().json("show demo map --tower zendik --floor 1");
    let said =
        Vec::from_iter(plan["features"].as_array().unwrap().iter().map(|feature| feature["what"].as_str().unwrap()));
    let expected = [
        "empty socket for Serpent Crystal, on the north side: clears (6, 4)",
        "pad with trigger 2: takes a lone player to the Keep",
        "pad with trigger 1: turns the party to the right",
        "shut door, needs Bronze Key",
        "pad with trigger 0: ends the game",
    ];
    assert_eq!(said, expected);
}

#[test]
fn only_the_edited_values_of_the_sheet_of_cells_are_applied() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o out");
    let sheet = String::from_utf8(sandbox.read("out/cells.csv")).unwrap();
    sandbox.write(
        "cells.csv",
        sheet.replace("mod0,0,7,2,sign,", "mod0,0,7,2,shelf,").replace("mod0,0,1,3,pillar,", "mod0,0,1,3,bed,"),
    );
    // The party has opened a door since, which the sheet still lists as shut.
    sandbox.expect(0, "patch demo-save --game demo --set cell:tower=keep,floor=0,x=7,y=4,shut=no -o save");
    sandbox.expect(0, "patch save --game demo cells.csv -o edited");
    let diff: serde_json::Value = serde_json::from_str(&sandbox.expect(1, "diff save edited --json").stdout).unwrap();
    let changes =
        Vec::from_iter(diff["changes"].as_array().unwrap().iter().map(|change| change["to"].as_str().unwrap()));
    assert_eq!(changes, ["shelf, on the east side", "bed"]);
}

#[test]
fn a_copied_row_of_the_sheet_of_cells_gives_all_its_values() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o out");
    let sheet = String::from_utf8(sandbox.read("out/cells.csv")).unwrap();
    let door = sheet.lines().find(|row| row.starts_with("mod0,4,5,3,door,")).unwrap();
    sandbox.write("cells.csv", format!("{sheet}{}\n", door.replacen("mod0,4,5,3,", "mod0,1,1,3,", 1)));
    sandbox.expect(0, "patch demo cells.csv -o copied");
    assert!(sandbox.read("copied") == demo_with(keep_cell([1, 1, 3]), &DEMO[keep_cell([4, 5, 3])..][..2]));
    sandbox.write("cells.csv", "tower,floor,x,y,kind,was\nkeep,1,1,3,bed,pillar\n");
    sandbox.refuses("patch demo cells.csv -o bad", &["does not describe a cell"]);
}

#[test]
fn two_mods_of_one_cell_conflict_whichever_byte_each_changes() {
    let sandbox = Sandbox::new();
    let cell = |kind: &str| format!("[[cell]]\ntower = 'keep'\nfloor = 0\nx = 9\ny = 2\nkind = '{kind}'");
    sandbox.write("mod/bed.toml", cell("bed")).write("mod/floor.toml", cell("floor"));
    for copy in ["demo", "demo-save"] {
        let run = sandbox.expect(0, &format!("patch {copy} mod/bed.toml mod/floor.toml --dry-run"));
        assert!(run.stderr.contains("wins over mod/bed.toml: the cell (9, 2)"), "{}", run.stderr);
    }
    sandbox.refuses("patch demo mod -o out", &["disagrees with"]);
    sandbox
        .write("mod/bed.toml", cell("floor"))
        .write("mod/floor.toml", "[[item]]\ntower = 'keep'\nfloor = 0\nx = 9\ny = 2\nobject = 1");
    sandbox.expect(0, "patch demo mod -o out");
}

#[test]
fn an_exported_switch_is_whole_so_that_two_mods_do_not_mix() {
    let sandbox = Sandbox::new();
    for (name, values) in [("a", "action=open door,x=7,y=4"), ("b", "action=remove,x=9")] {
        sandbox.expect(0, &format!("patch demo --set 'switch:tower=keep,slot=3,{values}' -o {name}"));
        sandbox.expect(1, &format!("diff demo {name} --toml {name}.toml"));
    }
    sandbox.expect(0, "patch demo a.toml b.toml -o both");
    assert!(sandbox.read("both") == demo_with(demo_offset(Resource::Switches) + 12, &[2, 0, 9, 0]));
}

#[test]
fn a_key_and_a_lock_apply_in_either_order_and_to_many_cells() {
    for fields in ["locked = false\nkey = 'Iron Key'", "key = 'Iron Key'\nlocked = false"] {
        for rows in ["tower = 'keep'\nfloor = 0\nx = 9\ny = 2", "where = { tower = 'keep', floor = 0, x = 9, y = 2 }"] {
            let file = patched(&format!("[[cell]]\n{rows}\n{fields}\nkind = 'door'"));
            assert!(file == demo_with(keep_cell([0, 9, 2]), &[0x21, 0x05]), "{rows} {fields}");
        }
    }
}

#[test]
fn an_edit_that_leads_nowhere_gets_a_warning() {
    let at = "cell:tower=keep,floor=0,x=9,y=2";
    let warnings = [
        (format!("'{at},kind=stairs,leads=down'"), "the stairs at (9, 2) on floor 0 lead off the map"),
        (format!("'{at},kind=pit'"), "the pit at (9, 2) on floor 0 has no cell below it"),
        (format!("'{at},kind=socket,object=Tan Gem' --set gem:tower=keep,gem=tan,x=50"), "off the map, at (50, 0)"),
        ("'fixed_cell:name=serpent crystal,x=90'".to_owned(), "off the map, at (90, 4)"),
        (format!("'{at},kind=switch'"), "never reads switch 0"),
        ("switch:tower=keep,slot=0,x=1".to_owned(), "never reads switch 0"),
    ];
    for (edit, warning) in warnings {
        let run = Sandbox::new().expect(0, &format!("patch demo --set {edit} --force --dry-run"));
        assert!(run.stderr.contains(warning), "{edit}: {}", run.stderr);
    }
}

#[test]
fn a_list_is_filtered_by_the_words_that_it_shows() {
    let sandbox = Sandbox::new();
    let count = |list: &str| sandbox.json(&format!("show demo {list}")).as_array().unwrap().len();
    assert_eq!([count("entrances --where leads_to=Keep"), count("sockets --object 'Gray Gem'")], [6, 1]);
    sandbox.refuses("show demo cells --object dirk", &["does not apply", "items"]);
}

#[test]
fn a_refused_patch_prints_nothing_where_its_file_would_go() {
    let run = Sandbox::new().expect(1, "patch demo --set 'items where object=0x50: remove=true' -o -");
    assert!(run.stdout.is_empty() && run.stderr.contains("Nothing was written"), "{run:?}");
}

#[test]
fn the_extracted_quest_restores_every_table() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o out");
    let mut blank = DEMO.to_vec();
    blank[demo_offset(Resource::Switches)..demo_offset(Resource::SecondWoodTrapCell)].fill(0);
    sandbox.write("blank", blank).expect(0, "patch blank out/quest.toml -o restored");
    assert!(sandbox.read("restored") == DEMO);
}

#[test]
fn blocks_apply_under_the_names_of_other_tools_and_cosmetic_ones_are_listed() {
    let sandbox = Sandbox::new();
    let mut wanted = DEMO.to_vec();
    let blocks = [
        ("Moon.switches", demo_offset(Resource::Switches) + 128, 64),
        ("dungeon.entrances", demo_offset(Resource::Entrances), 24),
        ("keep.entrances", demo_offset(Resource::ReturnFloors), 26),
        ("gem-blu.locations", demo_offset(Resource::BluishGem), 24),
        ("hardcode.chaoscrystal2", demo_offset(Resource::EntropyCell), 4),
    ];
    for (name, offset, size) in blocks {
        wanted[offset + 1] ^= 1;
        sandbox.write(&format!("mod/{name}"), &wanted[offset..][..size]);
    }
    sandbox.write("mod/crab.colours", [0; 8]).write("mod/scrolls.block", [0; 8]);
    let run = sandbox.expect(0, "patch demo mod -o out");
    assert!(sandbox.read("out") == wanted);
    assert!(
        run.stderr.contains("2 cosmetic blocks of mod are not applied (crab.colours, scrolls.block)"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_demo_before_its_quest_is_known_and_its_maps_can_still_be_finished() {
    let sandbox = Sandbox::new();
    sandbox.write("earlier", fixture("stored/world-1/demo.hunk"));
    let identity = &sandbox.json("identify earlier")[0];
    assert_eq!(json!([identity["release"], identity["modified"]]), json!(["demo", false]));
    sandbox.refuses("route earlier", &["too old"]);
    sandbox.expect(0, "extract earlier -o blocks");
    sandbox.expect(0, "patch demo blocks -o out");
    assert!(sandbox.read("out") == DEMO);

    // A mod of the earlier demo may bring any of its towers.
    let earlier = fixture("stored/world-1/demo.hunk");
    for towers in 0..16 {
        let mut mixed = DEMO.to_vec();
        for (_, tower) in [0, 3, 4, 5].into_iter().enumerate().filter(|(bit, _)| towers >> bit & 1 == 1) {
            let start = demo_offset(Resource::Towers) + tower * 0x1402;
            mixed[start..][..0x1402].copy_from_slice(&earlier[start..][..0x1402]);
        }
        sandbox.write("mixed", mixed).expect(0, "route mixed");
    }
}

#[test]
fn the_proof_covers_each_action_and_catches_a_changed_one() {
    let sandbox = Sandbox::new();
    let rules = sandbox.json("verify demo --cases 3000")["quest"]["rules"].clone();
    let count =
        |name: &str| rules.as_array().unwrap().iter().filter(|rule| rule["name"] == name && rule["cases"] != 0).count();
    assert_eq!(["step", "door", "socket", "switch", "trigger"].map(count), [1, 1, 1, 8, 31]);

    // `ror.b #2,d0` becomes `rol.b #2,d0`.
    let rotation = DEMO.windows(4).position(|words| words == [0xE4, 0x18, 0x10, 0x80]).unwrap();
    let run = sandbox.write("changed", demo_with(rotation, &[0xE5])).expect(1, "verify changed --cases 3000");
    assert!(run.stdout.contains("Mismatch on the switch of: turn wood"), "{}", run.stdout);
}
