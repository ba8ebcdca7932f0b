//! An edit reaches the row that was meant, whatever other mods have done.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const REMOVE_FIRST: &str = "--set monster:tower=serp,slot=0,remove=true";
const RAISE_TRADER: &str = "--set monster:tower=serp,slot=1,level=20";

/// The form and the level of each monster in the Serpent Tower. The demo has 20 3, 21 4, 22 4 and 23 5.
fn serpents(sandbox: &Sandbox, copy: &str) -> Value {
    let rows = sandbox.json(&format!("show {copy} monsters --tower serp"));
    rows.as_array().unwrap().iter().map(|row| json!([row["form"], row["level"]])).collect()
}

/// The copies `a` and `b` with their exported files, and the demo's extraction in `x`.
fn two_mods() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, edit) in [("a", REMOVE_FIRST), ("b", RAISE_TRADER)] {
        sandbox.expect(0, &format!("patch demo {edit} -o {name}"));
        sandbox.expect(1, &format!("diff demo {name} --toml {name}.toml"));
    }
    sandbox.expect(0, "extract demo -o x");
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// A sheet as format 1 wrote it.
fn without_was(sheet: &str) -> String {
    sheet.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)).collect()
}

#[test]
fn a_slot_means_the_row_of_the_copy_as_it_was_opened() {
    let sandbox = two_mods();
    sandbox
        .write("plain.toml", "[[monster]]\ntower = 'serp'\nslot = 1\nlevel = 20")
        .write("plain.csv", "tower,slot,level\nserp,1,20");
    let by_where = "--set 'monsters where tower=serp,slot=1: level=20'";
    for second in ["b.toml", "plain.toml", "plain.csv", RAISE_TRADER, by_where] {
        for edits in [format!("a.toml {second}"), format!("{second} a.toml"), format!("{REMOVE_FIRST} {second}")] {
            sandbox.expect(0, &format!("patch demo {edits} -o out --overwrite"));
            assert_eq!(serpents(&sandbox, "out"), json!([[21, 20], [22, 4], [23, 5]]), "{edits}");
        }
    }
}

#[test]
fn each_file_counts_its_own_new_rows_after_the_last_slot() {
    let sandbox = Sandbox::new();
    for (name, y, form) in [("a", 6, 17), ("b", 8, 104)] {
        let leader = format!("[[monster]]\ntower = 'serp'\nfloor = 0\nx = 2\ny = {y}\nlevel = 1\nform = {form}\n");
        sandbox.write(name, format!("{leader}[[monster]]\ntower = 'serp'\njoins = 4\nlevel = 2\nform = {form}"));
    }
    sandbox.expect(0, &format!("patch demo {REMOVE_FIRST} a b --set monster:tower=serp,slot=7,level=9 -o out"));
    let rows = sandbox.json("show out monsters --tower serp --where follower=1");
    assert_eq!(json!([rows[0]["leader"], rows[1]["leader"], rows[1]["level"]]), json!([3, 5, 9]));
}

#[test]
fn a_row_that_has_left_its_slot_is_found_by_was_or_refused() {
    let sandbox = two_mods();
    assert!(text(&sandbox, "b.toml").contains("slot = 1\nwas = { form = 21, floor = 1, x = 5, y = 8 }\nlevel = 20\n"));
    assert!(sandbox.expect(0, "patch a b.toml -o out").stderr.contains("slots have moved"));
    assert_eq!(serpents(&sandbox, "out"), json!([[21, 20], [22, 4], [23, 5]]));
    sandbox.refuses("patch a a.toml -o other", &["a.toml:8:7", "has no monster with `form=20,floor=0,x=4,y=9`"]);

    let entry = |keys: &str| sandbox.write("c.toml", format!("[[monster]]\ntower = 'serp'\n{keys}\nlevel = 9"));
    entry("slot = 0\nwas = { level = 4 }")
        .refuses("patch demo c.toml -o other", &["several monsters", "slots 1 and 2"]);
    entry("was = { form = 'potion trader' }").expect(0, "patch demo c.toml -o described");
    assert_eq!(serpents(&sandbox, "described")[2], json!([22, 9]));
}

#[test]
fn a_mod_of_a_mod_applies_after_it_in_one_run() {
    let sandbox = two_mods();
    sandbox.expect(
        0,
        "patch a --set monster:tower=serp,slot=0,level=9,y=6 --set item:tower=serp,slot=0,remove=true -o a2",
    );
    sandbox.expect(1, "diff a a2 --toml a2.toml");
    sandbox.expect(0, "patch demo a.toml a2.toml -o out");
    assert!(sandbox.read("out") == sandbox.read("a2"));
}

#[test]
fn a_removed_row_cannot_be_changed_and_is_removed_only_once() {
    let sandbox = two_mods();
    let change = "--set monster:tower=serp,slot=0,level=9";
    sandbox.refuses(
        &format!("patch demo a.toml {change} -o out"),
        &["monster 0 (level 3 humanoid", "is removed by a.toml"],
    );
    assert!(
        sandbox
            .expect(0, &format!("patch demo {change} a.toml -o out"))
            .stderr
            .contains("a.toml: this wins over --set")
    );
    sandbox.expect(0, &format!("patch demo a.toml {REMOVE_FIRST} -o out"));
    assert!(sandbox.read("out") == sandbox.read("a"));
}

#[test]
fn a_slot_is_not_guessed_once_raw_bytes_have_replaced_its_row() {
    let sandbox = two_mods();
    let mut monsters = sandbox.read("x/maps/serp.monsters");
    monsters[6..12].copy_from_slice(&[1, 2, 6, 9, 104, 0xFF]);
    sandbox.write("serp.monsters", monsters);
    sandbox.refuses(&format!("patch demo serp.monsters {RAISE_TRADER} -o out"), &["not known which one slot 1 means"]);
    sandbox.expect(0, "patch demo serp.monsters --set monster:tower=serp,slot=2,level=20 -o out");
    assert_eq!(serpents(&sandbox, "out"), json!([[20, 3], [104, 9], [22, 20], [23, 5]]));
}

#[test]
fn the_later_of_two_values_wins_and_says_so() {
    let sandbox = two_mods();
    let floor = |cell: &str| {
        format!(
            "[[floor]]\ntower = 'serp'\nfloor = 0\ncells = '''\n{}{cell}\n{}'''",
            ".... ".repeat(10),
            format!("{}\n", ".... ".repeat(11)).repeat(9)
        )
    };
    sandbox.write("wall.toml", floor("0001")).write("pillar.toml", floor("0103"));
    for (edits, said) in [
        (
            "a.toml b.toml --set monster:tower=serp,slot=1,level=7",
            "wins over b.toml: level of Serpent Tower monster 0 is 7, not 20",
        ),
        ("--set orla:level+=1 --set orla:level=9", "wins over --set orla:level+=1: level of ORLA is 9, not 5"),
        ("--set orla:level=4 --set orla:level=9", "wins over --set orla:level=4: level of ORLA is 9, not 4"),
        ("--set 0:rename=Ann --set 0:rename=Bea", "the name of ANN is BEA, not ANN"),
        ("--set 'plate mail:armour=9' --set 'plate mail:armour=8'", "armour of PLATE MAIL is 8, not 9"),
        (
            "wall.toml pillar.toml",
            "pillar.toml: this wins over wall.toml: the cell (10, 0) on floor 0 of the Serpent Tower",
        ),
    ] {
        let run = sandbox.expect(0, &format!("patch demo {edits} --dry-run"));
        assert!(run.stderr.contains(said), "{edits}: {}", run.stderr);
    }
    for edits in ["b.toml --set monsters:level+=1", "b.toml --set monster:tower=serp,slot=1,level=20", "a.toml b.toml"]
    {
        assert!(!sandbox.expect(0, &format!("patch demo {edits} --dry-run")).stderr.contains("warning"), "{edits}");
    }
}

#[test]
fn a_stale_sheet_applies_only_the_cells_that_were_edited() {
    let sandbox = two_mods();
    let sheet = text(&sandbox, "x/monsters.csv");
    sandbox.write("mine.csv", sheet.replace("serp,2,potion trader,2,2,6,7,4,", "serp,2,potion trader,2,2,6,7,30,"));
    sandbox.expect(0, "patch demo a.toml b.toml -o both");
    for copy in ["both", "demo a.toml b.toml"] {
        sandbox.expect(0, &format!("patch {copy} mine.csv -o out --overwrite"));
        assert_eq!(serpents(&sandbox, "out"), json!([[21, 20], [22, 30], [23, 5]]), "{copy}");
    }
    let untouched = sandbox.expect(0, "patch both x/monsters.csv x/items.csv --dry-run");
    assert!(
        untouched.stdout.starts_with("No byte differs") && untouched.stderr.contains("has changed in 2 rows"),
        "{untouched:?}"
    );
    sandbox.write("gone.csv", sheet.replace("serp,0,humanoid,0,0,4,9,3,", "serp,0,humanoid,0,0,4,9,30,"));
    sandbox.refuses("patch a gone.csv -o other", &["gone.csv:7:", "has no monster with"]);
}

#[test]
fn a_stale_sheet_without_was_goes_by_its_other_columns_or_its_manifest() {
    let sandbox = two_mods();
    sandbox.expect(0, "patch demo --set item:tower=serp,floor=0,x=4,y=4,object=Darts -o darts");
    let items = without_was(&text(&sandbox, "x/items.csv"));
    sandbox.write("old.csv", items.replace("serp,3,0,10,9,1,DARTS,15", "serp,3,0,10,9,1,DARTS,50"));
    let changes = &sandbox.json("patch darts old.csv --dry-run")["changes"];
    assert_eq!(json!([changes[0]["from"], changes[1]["to"], changes[2]]), json!(["15 × DARTS", "50 × DARTS", null]));

    let monsters = without_was(&text(&sandbox, "x/monsters.csv"));
    sandbox
        .write("old.csv", &monsters)
        .refuses("patch a old.csv -o out", &["old.csv:7:", "older than this copy's monsters"]);
    // With nothing but slots to go by, only the manifest can tell.
    sandbox.write("x/monsters.csv", "tower,slot,level\nserp,1,20\n");
    sandbox.refuses("patch a x/monsters.csv -o out", &["older than this copy's monsters of the Serpent Tower"]);
    sandbox.expect(0, "patch darts x/monsters.csv -o out");
    // Two rows that swap places look stale, but the manifest shows that they are not.
    let swapped = monsters
        .replace("3,horned demon,0,3,7,6,2,69,23", "3,,0,4,8,5,2,69,24")
        .replace("4,horned demon,1,4,8,5,3,97,24", "4,,1,3,7,6,3,97,23");
    let changes =
        sandbox.write("x/monsters.csv", swapped).json("patch demo x/monsters.csv --dry-run")["changes"].clone();
    assert!(
        changes.as_array().unwrap().iter().all(|change| change["field"] != "level") && changes[0].is_object(),
        "{changes}"
    );
}

#[test]
fn a_row_that_is_deleted_from_a_sheet_gets_a_hint_and_a_copied_one_is_added() {
    let sandbox = two_mods();
    let sheet = text(&sandbox, "x/monsters.csv");
    let row = sheet.lines().find(|line| line.starts_with("serp,0,")).unwrap();
    for sheet in [sheet.replace(row, ""), without_was(&sheet.replace(row, ","))] {
        let run = sandbox.write("mine.csv", sheet).expect(0, "patch demo mine.csv --dry-run");
        assert!(
            run.stderr.contains("no row for Serpent Tower monster 0") && run.stderr.contains("`remove`"),
            "{run:?}"
        );
    }
    let heading = sheet.lines().next().unwrap();
    let copy = row.replace("serp,0,humanoid,0,0,4,9", "serp,,humanoid,0,0,5,9");
    sandbox
        .write("mine.csv", format!("{heading},remove\n{row},yes\n{copy},\n"))
        .expect(0, "patch demo mine.csv -o out");
    assert_eq!(serpents(&sandbox, "out"), json!([[21, 4], [22, 4], [23, 5], [20, 3]]));
    sandbox.write(
        "mine.csv",
        format!("{heading}\n{row}\n{}\n", row.replace("serp,0,humanoid,0,0,4,9,3", "serp,9,humanoid,0,0,4,9,8")),
    );
    sandbox.refuses("patch demo mine.csv -o other", &["the same monster", "leave its slot out"]);
}

/// The copy `teams`, in which two teams of identical skeletons stand side by side, in slots 4 to 7 and 8 to 9.
fn with_teams() -> Sandbox {
    let sandbox = Sandbox::new();
    let skeleton = |keys: &str| format!("[[monster]]\ntower = 'serp'\nlevel = 2\nform = 17\n{keys}\n");
    let keys =
        ["floor = 0\nx = 2\ny = 8", "joins = 4", "joins = 4", "joins = 4", "floor = 0\nx = 3\ny = 8", "joins = 8"];
    sandbox.write("teams.toml", keys.map(skeleton).concat()).expect(0, "patch demo teams.toml -o teams");
    sandbox
}

#[test]
fn mods_of_identical_team_members_combine_in_any_way() {
    for (removed, raised) in [(5, 7), (7, 5), (4, 7), (6, 4), (7, 8)] {
        let sandbox = with_teams();
        for (name, keys) in [("a", format!("slot={removed},remove=true")), ("b", format!("slot={raised},level=20"))] {
            sandbox.expect(0, &format!("patch teams --set monster:tower=serp,{keys} -o {name}"));
            sandbox.expect(1, &format!("diff teams {name} --toml {name}.toml"));
            assert_eq!(text(&sandbox, &format!("{name}.toml")).matches("[[monster]]").count(), 1, "{keys}");
        }
        sandbox.expect(0, "extract teams -o x");
        let sheet = text(&sandbox, "x/monsters.csv");
        let row = sheet.lines().find(|line| line.starts_with(&format!("serp,{raised},"))).unwrap();
        sandbox.write("b.csv", sheet.replace(row, &row.replacen(",2,69,", ",20,69,", 1)));
        for edits in
            ["teams a.toml b.toml", "teams b.toml a.toml", "a b.toml", "b a.toml", "a b.csv", "teams a.toml b.csv"]
        {
            sandbox.expect(0, &format!("patch {edits} -o out --overwrite"));
            let count = |conditions: &str| {
                sandbox
                    .json(&format!("show out monsters --tower serp --where floor=0,y=8,{conditions}"))
                    .as_array()
                    .unwrap()
                    .len()
            };
            let raised_x = if raised < 8 { "x=2,level=20" } else { "x=3,level=20" };
            assert_eq!(
                [count("x=2"), count("x=3"), count(raised_x), count("level=20")],
                [3, 2, 1, 1],
                "{removed}, {raised}: {edits}"
            );
        }
    }
}

#[test]
fn an_edit_of_a_team_that_cannot_work_is_pointed_out() {
    let sandbox = with_teams();
    let run = sandbox.expect(0, "patch teams --set 'monsters where tower=serp,slot=5: x=4' --dry-run");
    assert!(run.stderr.contains("monster 5 follows its team, and so is not moved"), "{run:?}");
    // The leader is no longer as it was, and moving one of its twins would do nothing.
    sandbox.expect(0, "patch teams --set monster:tower=serp,slot=4,level=9 -o raised");
    sandbox.expect(0, "patch teams --set monster:tower=serp,slot=4,y=6 -o moved");
    sandbox.expect(1, "diff teams moved --toml moved.toml");
    sandbox.refuses("patch raised moved.toml -o out", &["the level of slot 4 is 9"]);
    sandbox.refuses("patch teams --set 'monsters where tower=serp,slot=0: joins=8' -o out", &["outside `where`"]);
}

#[test]
fn leftovers_after_a_list_do_not_clash_with_another_mod() {
    let sandbox = two_mods();
    let mut list = sandbox.read("x/maps/serp.obj");
    let end = 2 + usize::from(list[1]);
    list[end..end + 12].fill(7);
    sandbox.write("serp.obj", list).expect(0, "patch demo serp.obj -o left");
    sandbox.expect(1, "diff demo left --toml left.toml");
    sandbox.expect(0, "patch demo --set item:tower=serp,floor=0,x=0,y=0,object=Dirk -o longer");
    sandbox.expect(0, "patch longer left.toml -o out");
    assert_eq!(sandbox.json("show out items"), sandbox.json("show longer items"));
    assert!(sandbox.read("out") != sandbox.read("longer"));
}

#[test]
fn a_sheets_row_cannot_be_repeated_or_moved_to_another_tower() {
    let sandbox = two_mods();
    let sheet = text(&sandbox, "x/monsters.csv");
    let row = sheet.lines().find(|line| line.starts_with("mod0,4,")).unwrap();
    sandbox
        .write("a.csv", format!("{sheet}{}", row.replacen(",8,5,3,", ",8,6,9,", 1)))
        .refuses("patch demo a.csv -o out", &["the same monster"]);
    sandbox
        .write("a.csv", sheet.replace("mod0,4,", "serp,4,"))
        .refuses("patch demo a.csv -o out", &["this row is Keep monster 4"]);
    sandbox.expect(0, "patch demo --set monster:tower=keep,slot=4,form=crab x/monsters.csv --dry-run");
}

#[test]
fn a_name_still_selects_after_an_earlier_edit_has_changed_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(
        0,
        "patch demo --set orla:rename=Bea --set dirk:rename=Knife --set orla:level=9 --set dirk:range=9 -o out",
    );
    assert_eq!(
        json!([
            sandbox.json("show out --where name=bea,level=9")[0]["index"],
            sandbox.json("show out weapons --where name=knife")[0]["range"]
        ]),
        json!([0, 9])
    );
}
