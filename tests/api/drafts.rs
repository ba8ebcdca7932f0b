//! A copy that is edited a step at a time gives what one `patch` gives.

use std::io::{Cursor, Read};

use serde_json::{Value, json};
use wych::api::{File, GameCopy, Purpose};

use crate::{demo, edited, open, request, support};

fn steps() -> Vec<Value> {
    vec![
        json!({"set": "pellam:strength=50"}),
        json!({"set": "monsters:tower=serp,level+=2"}),
        json!({"set": "0:rename=Brenna Ironhand"}),
        json!({"set": "pellam:strength=51"}),
    ]
}

#[test]
fn steps_give_the_files_of_one_patch_with_all_their_edits() {
    for copy in [demo(), open("demo.adf", &support::disk("ofs"))] {
        let draft = steps().into_iter().fold(copy.draft(), |draft, edit| edited(&draft, json!([edit])).draft);
        let mut outputs = json!({"output": "modded", "bps": "mod.bps", "ips": "mod.ips"});
        let stepwise = draft.patch(&request(outputs.clone())).unwrap().files;
        outputs["edits"] = json!(steps());
        let at_once = copy.patch(&request(outputs)).unwrap().files;

        assert_eq!(stepwise.len(), 3);
        for (stepwise, at_once) in stepwise.iter().zip(&at_once) {
            assert!(stepwise.bytes == at_once.bytes, "{} differs", at_once.name);
        }
    }
}

#[test]
fn a_step_tells_what_it_changed_and_leaves_the_earlier_draft_alone() {
    let stock = demo().draft();
    let first = edited(&stock, json!([{"set": "pellam:strength=50"}]));
    let second = edited(&first.draft, json!([{"set": "pellam:strength=51"}]));
    let same_again = edited(&second.draft, json!([{"set": "pellam:strength=51"}]));

    assert_eq!(first.changes, ["PELLAM: strength from 14 to 50"]);
    assert_eq!(second.changes, ["PELLAM: strength from 50 to 51"]);
    assert!(same_again.changes.is_empty());
    assert!(stock.copy().game().bytes() == support::fixture("demo/demo.hunk"));
}

#[test]
fn a_step_with_one_bad_edit_is_refused_whole() {
    let edits = json!({"edits": [{"set": "pellam:strength=50"}, {"set": "pellam:agility=300"}]});
    let refusal = demo().draft().edit(&request(edits)).unwrap_err();
    assert!(refusal.to_string().contains("300"), "{refusal}");
}

#[test]
fn a_later_step_may_give_a_law_of_the_same_name_anew() {
    let install = |formula: &str| json!([{"rules": {"define": [format!("mine = {formula}")], "law": "mine"}}]);
    let first = edited(&demo().draft(), install("raw / 2")).draft;
    let second = edited(&first, install("raw / 4")).draft;
    let at_once = demo().patch(&request(json!({"edits": install("raw / 4"), "output": "modded"}))).unwrap();
    assert!(second.copy().game().bytes() == at_once.files[0].bytes);
}

#[test]
fn errors_stop_a_drafts_files_unless_forced() {
    let draft = edited(&demo().draft(), json!([{"set": "pellam:shield=Tower Shield"}])).draft;
    let files = |force: bool| {
        let answer = draft.patch(&request(json!({"output": "modded", "force": force})));
        answer.map_or(0, |answer| answer.files.len())
    };
    assert_eq!((files(false), files(true)), (0, 1));
}

#[test]
fn the_zip_of_an_extraction_holds_its_files() {
    let wanted = request(json!({"output": "out"}));
    let loose = demo().extract(&wanted).files;
    let packed = demo().extract_as_zip(&wanted).files;
    assert_eq!(packed.iter().map(|file| &file.name[..]).collect::<Vec<_>>(), ["out.zip"]);

    let mut archive = zip::ZipArchive::new(Cursor::new(&packed[0].bytes)).unwrap();
    assert_eq!(archive.len(), loose.len());
    for file in loose {
        let mut bytes = Vec::new();
        archive.by_name(&format!("out/{}", file.name)).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(bytes == file.bytes, "{} differs", file.name);
    }
}

fn purpose(name: &str, bytes: &[u8], open: Option<&GameCopy>) -> Purpose {
    request::<File>(json!({"name": name, "bytes": bytes})).purpose(open)
}

#[test]
fn a_files_contents_say_what_it_is_for() {
    let patches = json!({"edits": [{"set": "pellam:strength=50"}], "bps": "mod.bps", "ips": "mod.ips"});
    let patches = demo().patch(&request(patches)).unwrap().files;
    for (bytes, expected) in [
        (support::fixture("demo/demo.hunk"), Purpose::Copy),
        (support::fixture("demo/demo.save"), Purpose::Copy),
        (support::fixture("containers/ofs.adz"), Purpose::Copy),
        (Vec::new(), Purpose::Copy),
        (patches[0].bytes.clone(), Purpose::Edits),
        (patches[1].bytes.clone(), Purpose::Edits),
        (support::fixture("demo/champions.csv"), Purpose::Edits),
        (support::fixture("rules/damage-types.toml"), Purpose::Rules),
    ] {
        assert_eq!(purpose("file", &bytes, None), expected);
    }
}

#[test]
fn an_item_that_is_moved_or_changed_is_not_called_removed() {
    let words = |keys: &str| {
        let slot = json!({"tower": "serp", "floor": 0, "x": 4, "y": 4});
        let mut row = serde_json::to_value(&demo().draft().occupants(&request(slot)).unwrap()[0].form.row).unwrap();
        let (key, value) = keys.split_once('=').unwrap();
        row["keys"][key] = json!(value);
        edited(&demo().draft(), json!([{"row": row}])).changes
    };
    assert_eq!(words("y=9"), ["Serpent Tower (4, 4) on floor 0: PLATE MAIL is moved to (4, 9) on floor 0"]);
    assert_eq!(words("corner=1"), ["Serpent Tower (4, 4) on floor 0: PLATE MAIL is moved to the lower shelf"]);
    assert_eq!(words("object=Dirk"), ["Serpent Tower (4, 4) on floor 0: PLATE MAIL becomes DIRK"]);
}

#[test]
fn the_edits_as_toml_warn_of_changes_to_the_disk_that_they_leave_out() {
    let disk = support::disk("ofs");
    let mut other = disk.clone();
    other[100] ^= 1;
    let stock = open("demo.adf", &disk);
    let patch = stock.diff(&open("other.adf", &other), &request(json!({"bps": "boot.bps", "layer": "disk"}))).unwrap();
    let warnings = |edit: Value| {
        let answer = edited(&stock.draft(), json!([edit])).draft.diff(&request(json!({"toml": true}))).unwrap();
        answer.warnings.iter().map(ToString::to_string).collect::<String>()
    };
    let of_the_disk = warnings(json!({"file": {"name": "boot.bps", "bytes": patch.files[0].bytes}}));
    assert!(of_the_disk.contains("omits the other changes to the disk"), "{of_the_disk}");
    assert_eq!(warnings(json!({"set": "pellam:strength=50"})), "");
}

fn told(copy: &GameCopy, edit: Value) -> Vec<String> {
    edited(&copy.draft(), json!([edit])).changes
}

#[test]
fn changes_are_told_in_the_users_terms() {
    let of_the_game = |phrase: &str| told(&demo(), json!({"set": phrase}));
    assert_eq!(of_the_game("monster:tower=serp,slot=0,floor+=1"), ["Serpent Tower monster 0: moved to floor 1"]);
    assert_eq!(
        of_the_game("monster:tower=serp,slot=0,x=5,y=8"),
        ["Serpent Tower monster 0: moved to (5, 8) on floor 0"]
    );
    assert_eq!(
        of_the_game("monster:tower=serp,slot=0,form=crab"),
        ["Serpent Tower monster 0: creature from humanoid (20) to crab (104)"]
    );
    assert_eq!(of_the_game("dirk:rename=Night Sabre"), ["DIRK: name from DIRK to NIGHT SABRE"]);

    let save = open("demo.save", &support::fixture("demo/demo.save"));
    let moved = told(&save, json!({"set": "item:tower=serp,slot=0,floor=1,x=2,y=3"}));
    assert!(matches!(&moved[..], [only] if only.ends_with("is moved to (2, 3) on floor 1")), "{moved:?}");
    assert!(told(&save, json!({"revive": "quill"})).contains(&"QUILL: revived".to_owned()));
    let revived = told(&save, json!({"revive": "sefa"}));
    assert!(
        revived[0].starts_with("SEFA: revived at (") && revived.iter().all(|change| !change.contains("255")),
        "{revived:?}"
    );
}

#[test]
fn a_row_keeps_its_identity_while_others_come_and_go() {
    // Compared only by what they hold, the first of two equal monsters could not be told from the second.
    let twin = json!({"set": "monster:tower=moon,floor=0,x=5,y=4,level=9,form=20"});
    let twins = edited(&demo().draft(), json!([twin, twin])).draft;
    let removed = edited(&twins, json!([{"set": "monster:tower=moon,slot=3,remove=true"}])).changes;
    assert_eq!(removed, ["Moon Tower monster 3: level 9 humanoid at (5, 4) on floor 0 is removed"]);

    // The first edit shifts the item to slot 0. It then moves and becomes another, and is still the same item.
    let step = json!([{"set": "item:tower=serp,slot=0,remove=true"}, {"set": "item:tower=serp,slot=1,floor=1,x=2,y=3,object=dirk"}]);
    let changes = edited(&demo().draft(), step).changes;
    assert!(
        matches!(&changes[..], [gone, changed] if gone.ends_with("PLATE MAIL is removed") && changed.contains("becomes DIRK at (2, 3)")),
        "{changes:?}"
    );
}
