//! Every table is edited in the same way, and no edit is lost or misread.

use crate::sandbox::Sandbox;

fn told(sandbox: &Sandbox, edits: &str) -> String {
    let stdout = sandbox.expect(0, &format!("patch {edits} --dry-run --force")).stdout;
    Vec::from_iter(stdout.split_whitespace()).join(" ")
}

#[test]
fn an_unknown_operator_is_not_taken_for_an_equals_sign() {
    let sandbox = Sandbox::new();
    for mark in ['*', '/', '>', '<', '!', '–', '−'] {
        let said = format!("unknown operator `{mark}=`");
        sandbox.refuses(&format!("patch demo --set 'orla:level{mark}=2' --dry-run"), &[&said]);
        sandbox.refuses(&format!("patch demo --set 'monsters:level{mark}=2' --dry-run"), &[&said]);
        sandbox.refuses(&format!("armour demo 'orla:level{mark}=2'"), &[&said]);
    }
}

#[test]
fn contradictions_are_refused() {
    let sandbox = Sandbox::new();
    let item = "[[item]]\ntower = 'serp'\nslot = 0\n";
    sandbox.write("two.toml", format!("{item}object = 28\n{item}code = 27\n"));
    for (edits, said) in [
        ("two.toml", "object of Serpent Tower item 0 is given two values"),
        ("--set monster:tower=serp,slot=3,joins=0,joins=2", "`joins`"),
        ("--set monster:tower=serp,slot=3,joins=3", "cannot join itself"),
        ("--set objects:rename=Thing", "all the objects the same name"),
        ("--set monsters:tower=serp,remove=true,level+=0", "cannot be used in a removal"),
    ] {
        sandbox.refuses(&format!("patch demo {edits} --dry-run"), &[said]);
    }
}

#[test]
fn a_later_edit_keeps_hit_points_that_were_given() {
    let sandbox = Sandbox::new();
    assert!(told(&sandbox, "demo-save --set quill:hp=20 --revive quill").contains("QUILL hp 0 20"));
    let monster = "[[monster]]\ntower = 'serp'\nslot = 3\n";
    sandbox.write("mod.toml", format!("{monster}hp = 175\n{monster}level = 6\n"));
    let changes = told(&sandbox, "demo-save mod.toml");
    assert!(changes.contains("level 5 6") && changes.contains("Changed: 1 field,"), "{changes}");
}

#[test]
fn an_undone_edit_is_found_by_its_row_and_not_by_its_slot_or_name() {
    let sandbox = Sandbox::new();
    let warns = |edits: &[&str]| {
        let flags = String::from_iter(edits.iter().map(|edit| format!(" --set {edit}")));
        sandbox.expect(0, &format!("patch demo{flags} --dry-run")).stderr.contains("undoes an earlier edit")
    };
    // The Keep's slots 2, 3 and 4 have levels 2, 2 and 3. Each moves down a slot when slot 0 is removed.
    let removal = "monster:tower=keep,slot=0,remove=true";
    assert!(warns(&["monster:tower=keep,slot=3,level=3", removal, "monster:tower=keep,slot=3,level=2"]));
    assert!(!warns(&["monster:tower=keep,slot=3,level=3", removal, "monster:tower=keep,slot=4,level=2"]));
    assert!(warns(&["0:level=9", "0:rename=Bob", "0:level=4"]));
}

#[test]
fn a_revival_gives_at_least_what_vivify_gives() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo-save --set quill:hp=20,vitality=20 --revive quill -o alive");
    sandbox.expect(1, "diff alive demo-save --bps dies.bps");
    for edits in ["alive --game demo dies.bps", "demo-save --set champions:vitality+=1"] {
        let run = sandbox.expect(0, &format!("patch {edits} --revive quill --dry-run --force"));
        assert!(run.stderr.contains("with 5 hit points and 5 vitality"), "{edits}: {}", run.stderr);
    }
}

#[test]
fn a_creatures_name_matches_each_of_its_forms() {
    let sandbox = Sandbox::new();
    // Slots 3 and 4 of the Keep are horned demons, of forms 23 and 24.
    let both = told(&sandbox, "demo --set 'monsters:tower=keep,form=horned demon,remove=true'");
    assert_eq!(both, told(&sandbox, "demo --set 'monsters:tower=keep,creature=horned demon,remove=true'"));
    assert!(both.contains("Keep monster 3") && both.contains("Keep monster 4"), "{both}");
    sandbox.expect(0, "patch demo --set 'monster:tower=keep,slot=4,form=horned demon,remove=true' --dry-run");
    sandbox.refuses("patch demo --set monster:tower=keep,slot=4,form=23,remove=true --dry-run", &["is not removed"]);
}

#[test]
fn hit_points_are_added_to_those_of_a_new_level() {
    let sandbox = Sandbox::new();
    // Level 4 has 133 hit points, and level 5 has 175.
    for fields in ["level+=1,hp+=10", "hp+=10,level=5"] {
        let changes = told(&sandbox, &format!("demo-save --set monster:tower=serp,slot=2,{fields}"));
        assert!(changes.contains("hp 133 185") && changes.contains("level 4 5"), "{changes}");
    }
    assert!(told(&sandbox, "demo-save --set monster:tower=serp,slot=2,hp+=10").contains("hp 133 143"));
}

#[test]
fn a_new_monster_is_not_lost_in_an_unused_slot() {
    let sandbox = Sandbox::new();
    let entry = "[[monster]]\ntower = 'keep'\nslot = 5\nfloor = 0\nx = 1\ny = 4\nlevel = 5\nform = 17\n";
    sandbox.write("add.csv", "tower,slot,floor,x,y,level,form\nkeep,5,0,1,4,5,skeleton\n").write("add.toml", entry);
    for edit in ["add.csv", "add.toml", "--set monster:tower=keep,slot=5,floor=0,x=1,y=4,level=5,form=17"] {
        sandbox.refuses(&format!("patch demo {edit} --dry-run"), &["slot 5 is out of range", "leave the slot out"]);
    }
    // What `diff` exports for bytes that differ in an unused slot still applies.
    sandbox
        .write("exported.toml", format!("towers_of = 'retail'\n{entry}"))
        .expect(0, "patch demo exported.toml -o out");
    let exported = sandbox.expect(1, "diff demo out --toml").stdout;
    sandbox.write("again.toml", exported).expect(0, "patch demo again.toml -o again");
    sandbox.expect(0, "diff out again");
}

#[test]
fn a_plus_sign_in_toml_gets_a_warning_unless_the_column_is_signed() {
    let sandbox = Sandbox::new();
    let warnings = |toml: &str| sandbox.write("mod.toml", toml).expect(0, "patch demo mod.toml --dry-run").stderr;
    assert!(warnings("[[champion]]\nindex = 0\nlevel = +2\n").contains("write `level = \"+=2\"`"));
    assert_eq!(warnings("[[champion]]\nindex = 0\nlevel = '+=2'\n"), "");
    assert_eq!(warnings("[[champion]]\nindex = 0\ncast_power = +2\n").matches("to add").count(), 0);
}

#[test]
fn a_removed_leader_is_not_taken_for_its_follower() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:tower=keep,joins=4,level=9,form=24 -o team");
    sandbox.expect(0, "patch team --set monster:tower=keep,slot=4,remove=true -o alone");
    let diff: serde_json::Value = serde_json::from_str(&sandbox.expect(1, "diff team alone --json").stdout).unwrap();
    let changes = &diff["changes"];
    assert_eq!([&changes[0]["subject"], &changes[0]["to"]], ["mod0 monster 4", "none"]);
    assert!(changes.as_array().unwrap().iter().all(|change| change["field"] != "level"), "{changes}");
}

#[test]
fn an_error_says_what_would_work() {
    let sandbox = Sandbox::new();
    for (edit, said) in [
        ("orla:spell_book+=Terror", "`spell_book=Armour+Terror`"),
        ("monster:tower=serp,slot=0,type=casts", "`chases and casts`, `wanders`"),
        ("item:object=Pennies,count+=5", "adds a new item"),
    ] {
        sandbox.refuses(&format!("patch demo --set {edit} --dry-run"), &[said]);
    }
}

#[test]
fn a_value_can_be_given_in_the_words_that_it_is_told_in() {
    let sandbox = Sandbox::new();
    for (words, numbers) in [
        ("monster:tower=serp,slot=0,type=wanders", "monster:tower=serp,slot=0,type=2"),
        ("orla:facing=West", "orla:facing=3"),
        ("orla:tower=Moon Tower", "orla:tower=2"),
    ] {
        sandbox.expect(0, &format!("patch demo --set '{words}' --force --overwrite -o words"));
        sandbox.expect(0, &format!("patch demo --set '{numbers}' --force --overwrite -o numbers"));
        sandbox.expect(0, "diff words numbers");
        sandbox.expect(1, "diff words demo");
    }
}

#[test]
fn every_change_is_told() {
    let sandbox = Sandbox::new();
    let added = "--set monster:tower=serp,floor=0,x=1,y=9,level=2,form=skeleton";
    for (edits, said) in [
        ("--set monster:tower=serp,slot=0,x=133", "(5, 9) on floor 0, hidden"),
        ("--set monster:tower=serp,slot=0,x=132", "(4, 9) on floor 0, hidden"),
        ("--set orla:facing=18", "south (18)"),
        ("--set Dirk:word_1=200", "word_1 35 200"),
        ("--set orla:rename=Bob,level=9", "BOB name ORLA"),
        (&format!("--set monster:tower=serp,slot=3,remove=true {added}"), "monster none level 2 skeleton"),
    ] {
        let changes = told(&sandbox, &format!("demo {edits}"));
        assert!(changes.contains(said), "{edits}: {changes}");
    }
}

#[test]
fn a_sheet_of_equipment_names_its_rows_by_code_or_name() {
    let sandbox = Sandbox::new();
    for (sheet, edit) in [
        ("name;range;attack\nRapier;12;+=2\n", "Rapier:range=12,attack+=2"),
        ("name,armour\nOak Targe,4\n", "Oak Targe:armour=4"),
        ("code,name,armour\n,Oak Targe,4\n", "Oak Targe:armour=4"),
        ("name,rename\nRapier,Foil\nOrla,Bob\n", "Rapier:rename=Foil' --set 'orla:rename=Bob"),
        ("code,rename\n0x30,Knife\n", "0x30:rename=Knife"),
    ] {
        sandbox.write("sheet.csv", sheet);
        assert_eq!(told(&sandbox, "demo sheet.csv"), told(&sandbox, &format!("demo --set '{edit}'")), "{sheet}");
    }
}

#[test]
fn a_letter_from_a_code_page_is_not_dropped_from_a_name() {
    let sandbox = Sandbox::new();
    for sheet in [
        &b"name;level\nOrla\xe9;9\n"[..],
        b"name;level\nOr\xe9la;9\n",
        b"name;level\n\xe9Orla;9\n",
        b"index;level\xe9;hp\n0;9;1\n",
        b"index;le\xe9vel;hp\n0;9;1\n",
        b"index;left\n0;Dirk\xe9\n",
        b"index;left\n0;Di\xe9rk\n",
        b"index;spell_book\n0;Ter\xe9ror\n",
    ] {
        sandbox.write("sheet.csv", sheet).refuses("patch demo sheet.csv --dry-run", &["save it as UTF-8"]);
    }
    // A no-break space in place of a name's own space is no letter.
    sandbox.write("sheet.csv", b"name;body\nOrla\xa0Flinthand;Star\xa0Plate\n");
    assert_eq!(told(&sandbox, "demo sheet.csv"), told(&sandbox, "demo --set orla:body=star-plate"));
}
