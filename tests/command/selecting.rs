//! `where` selects the rows of any table, and an edit that could mean either selecting or setting is refused.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The subjects that some edits change.
fn changed(sandbox: &Sandbox, edits: &str) -> Value {
    column(&sandbox.json(&format!("patch {edits} --dry-run --force"))["changes"], "subject")
}

#[test]
fn a_phrase_a_file_and_a_list_select_the_same_rows() {
    let sandbox = Sandbox::new();
    // The horned demons are in the Keep, with levels 2 and 3, and in the Serpent Tower, with level 5.
    let demons = json!(["mod0 monster 4", "serp monster 3"]);
    let run = sandbox.expect(0, "patch demo --set 'monsters where form=horned demon,level=3..5: level+=1' -o out");
    assert!(run.stderr.contains("`form=horned demon,level=3..5` selects 2 monsters"), "{run:?}");
    assert_eq!(column(&sandbox.json("show out monsters --where 'form=horned demon'"), "level"), json!([2, 4, 6]));
    sandbox.write("mod.toml", "[[monster]]\nwhere = { form = 'Horned Demon', level = '3..' }\nlevel = '+=1'");
    assert_eq!(changed(&sandbox, "demo mod.toml"), demons);
    let listed = sandbox.json("show demo 'monsters where creature=horned demon, level=3|5'");
    assert_eq!([column(&listed, "tower"), column(&listed, "slot")], [json!(["mod0", "serp"]), json!([4, 3])]);
}

#[test]
fn any_column_of_any_table_selects() {
    let sandbox = Sandbox::new();
    for (edit, subjects) in [
        ("champions where name=orla|Pellam Inkwell: food=1", json!(["ORLA", "PELLAM"])),
        ("champions where profession=wizard,index=..5: food=1", json!(["PELLAM", "ISAUDE"])),
        ("weapons where name=Dirk: range+=1", json!(["DIRK (0x30)"])),
        ("shields where code=0x29..: armour+=1", json!(["BRONZE SHIELD (0x29)", "STAR SHIELD (0x2A)"])),
        ("monsters where tower=Serpent,floor=2: level+=1", json!(["serp monster 2"])),
        ("monster where tower=keep,slot=3..,type=chases: level=9", json!(["mod0 monster 3"])),
        ("items where tower=serp,name=Plate Mail: remove=true", json!(["serp (4, 4) on floor 0"])),
    ] {
        assert_eq!(changed(&sandbox, &format!("demo --set '{edit}'")), subjects, "{edit}");
    }
    sandbox.write("mod.toml", "[[monster]]\ntower = 'moon'\nwhere = { level = [5, 7] }\nform = 'crab'");
    assert_eq!(changed(&sandbox, "demo mod.toml"), json!(["moon monster 0", "moon monster 2"]));
    assert_eq!(column(&sandbox.json("show demo towers --where max_level=15.."), "id"), json!(["chaos", "zendik"]));
    assert_eq!(column(&sandbox.json("show demo --where level=4,index=0..3"), "index"), json!([0]));
}

#[test]
fn a_cell_selects_the_whole_team_that_a_list_shows_there() {
    let sandbox = Sandbox::new();
    let slots = |conditions: &str| {
        column(&sandbox.json(&format!("show demo-save monsters --tower serp --where {conditions}")), "slot")
    };
    assert_eq!(slots("x=5,y=8"), json!([0, 1]));
    assert_eq!(slots("x=6.."), json!([2, 3]));
    assert_eq!(slots("follower=1.."), json!([1]));
}

#[test]
fn selecting_nothing_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox
        .refuses("patch demo --set 'monsters where form=crab: level+=1' -o out", &["no monster matches `form=crab`"]);
    sandbox.refuses("patch demo --set 'champions where level=99: food=1' -o out", &["no champion matches"]);
    assert_eq!(sandbox.expect(1, "show demo monsters --where form=crab --json").stdout.trim(), "[]");
}

#[test]
fn a_form_or_a_place_for_many_rows_is_ambiguous() {
    let sandbox = Sandbox::new();
    for (edit, selecting, setting) in [
        ("monsters:form=crab,level+=1", "monsters where form=crab: level+=1", "monsters where all: form=crab,level+=1"),
        (
            "monsters:tower=serp,floor=2,level+=1",
            "monsters where tower=serp,floor=2: level+=1",
            "monsters where tower=serp: floor=2,level+=1",
        ),
        ("monsters:x=4,level+=1", "monsters where x=4: level+=1", "monsters where all: x=4,level+=1"),
        (
            "items:object=Pennies,count+=5",
            "items where object=Pennies: count+=5",
            "items where all: object=Pennies,count+=5",
        ),
        ("champions:floor=0,level=9", "champions where floor=0: level=9", "champions where all: floor=0,level=9"),
        ("monsters:form=crab", "monsters where form=crab: FIELD=VALUE", "monsters where all: form=crab"),
    ] {
        sandbox.refuses(&format!("patch demo --set {edit} --force -o out"), &["ambiguous", selecting, setting]);
        sandbox.expect(0, &format!("patch demo --set '{setting}' --force --dry-run"));
    }
    sandbox.write("a.toml", "format = 1\n[[monster]]\nform = 'crab'\nlevel = '+=1'");
    sandbox.refuses("patch demo a.toml -o out", &["a.toml:3:1", "`where = { form = \"crab\" }`", "`where = {}`"]);
    // A stored entry that sets nothing else has only one meaning.
    sandbox.write("b.toml", "format = 1\n[[monster]]\ntower = 'zendik'\nform = 'crab'");
    assert_eq!(changed(&sandbox, "demo b.toml"), json!(["zendik monster 0", "zendik monster 1"]));
}

#[test]
fn a_mistake_in_a_condition_says_what_would_work() {
    let sandbox = Sandbox::new();
    for (conditions, said) in [
        ("level>=3", "`level=3..` means 3 or more"),
        ("level>3", "is not a condition"),
        ("level!=3", "is not a condition"),
        ("level=1-5", "a range such as `1..5`"),
        ("level=5..1", "put the smaller number first"),
        ("levl=3", "did you mean `level`?"),
        ("form=carb", "did you mean `crab`?"),
        ("joins=1", "cannot be selected by `joins`"),
        ("", "`where` has no condition"),
    ] {
        sandbox.refuses(&format!("patch demo --set 'monsters where {conditions}: level=1' -o out"), &[said]);
        sandbox.refuses(&format!("show demo monsters --where '{conditions}'"), &[said]);
    }
    sandbox.refuses("patch demo --set 'monstres where level=1: level=2' -o out", &["did you mean `monsters`?"]);
    sandbox
        .write("a.toml", "[[monster]]\nwhere = 'level = 1'\nlevel = 2")
        .refuses("patch demo a.toml -o out", &["`where = { level = 3 }`"]);
    sandbox.refuses("show demo map --where x=1", &["does not apply"]);
}
