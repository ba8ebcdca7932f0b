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
    assert!(warns(&["monster:tower=keep,slot=3,level=3", removal, "monster:tower=keep,slot=2,level=2"]));
    assert!(!warns(&["monster:tower=keep,slot=3,level=3", removal, "monster:tower=keep,slot=3,level=2"]));
    assert!(warns(&["0:level=9", "0:rename=Bob", "0:level=4"]));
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
        ("code,rename\n0x30,Knife\n", "0x30:rename=Knife"),
    ] {
        sandbox.write("sheet.csv", sheet);
        assert_eq!(told(&sandbox, "demo sheet.csv"), told(&sandbox, &format!("demo --set '{edit}'")), "{sheet}");
    }
}

#[test]
fn a_letter_from_a_code_page_is_not_dropped_from_a_name() {
    let sandbox = Sandbox::new();
    for sheet in [&b"name;level\nOrla\xe9;9\n"[..], b"index;level\xe9;hp\n0;9;1\n", b"index;left\n0;Dirk\xe9\n"] {
        sandbox.write("sheet.csv", sheet).refuses("patch demo sheet.csv --dry-run", &["save it as UTF-8"]);
    }
}
