//! A mod as a folder, a zip or an LHA.

use serde_json::{Value, json};
use wych::api::{File, Purpose};
use wych::release::DEMO;

use crate::sandbox::Sandbox;
use crate::support::containers::{lha, zip};

fn edit(sandbox: &Sandbox, name: &str, from: &str, to: &str) {
    let text = String::from_utf8(sandbox.read(name)).unwrap();
    assert!(text.contains(from), "{name}");
    sandbox.write(name, text.replacen(from, to, 1));
}

/// Each change as its subject and its field.
fn changes(sandbox: &Sandbox, edits: &str) -> Value {
    let changes = &sandbox.json(&format!("patch {edits} --dry-run"))["changes"];
    changes
        .as_array()
        .unwrap()
        .iter()
        .map(|change| format!("{} {}", change["subject"].as_str().unwrap(), change["field"].as_str().unwrap()))
        .collect()
}

fn extraction(sandbox: &Sandbox, name: &str) {
    sandbox.expect(0, &format!("extract demo -o {name}"));
}

/// Packs a folder under `prefix`, as `NAME.zip` and as `NAME.lha`.
fn pack(sandbox: &Sandbox, folder: &str, prefix: &str, extra: &[(&str, &[u8])]) {
    let files =
        Vec::from_iter(sandbox.contents(folder).into_iter().map(|(name, bytes)| (format!("{prefix}{name}"), bytes)));
    let entries =
        Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).chain(extra.iter().copied()));
    let without_its_end = |(name, bytes): &(&str, &[u8])| {
        let mut entry = lha(b"-lh0-", name.as_bytes(), bytes);
        entry.pop();
        entry
    };
    sandbox.write(&format!("{folder}.zip"), zip(&entries));
    sandbox.write(&format!("{folder}.lha"), Vec::from_iter(entries.iter().flat_map(without_its_end).chain([0])));
}

#[test]
fn everything_that_was_edited_in_an_extraction_is_applied() {
    let sandbox = Sandbox::new();
    extraction(&sandbox, "x");
    edit(&sandbox, "x/champions.csv", "ORLA FLINTHAND,4,", "ORLA FLINTHAND,+=5,");
    edit(&sandbox, "x/champions.toml", "strength = 14", "strength = 50");
    edit(&sandbox, "x/tables.toml", "name = \"DIRK (0x30)\"\nrange = ", "name = \"DIRK (0x30)\"\nrange = 1");
    edit(&sandbox, "x/monsters.csv", "serp,0,humanoid,0,0,4,9,3,", "serp,0,humanoid,0,0,4,9,7,");
    let mut block = sandbox.read("x/maps/serp.monsters");
    block[6 + 3] = 8;
    sandbox
        .write("x/maps/serp.monsters", block)
        .write("x/pictures/portrait-02.png", sandbox.read("x/pictures/portrait-03.png"));
    let expected = json!([
        "ORLA level",
        "PELLAM strength",
        "DIRK (0x30) range",
        "TAMSIN portrait",
        "serp monster 0 level",
        "serp monster 1 level"
    ]);
    pack(&sandbox, "x", "My Mod/", &[("__MACOSX/My Mod/._champions.csv", b"\0\x05"), ("My Mod.info", b"\xE3\x10")]);
    for form in ["x", "x.zip", "x.lha", "x x/champions.csv"] {
        assert_eq!(changes(&sandbox, &format!("demo {form}")), expected, "{form}");
        assert_eq!(sandbox.json(&format!("patch demo {form} --dry-run"))["changes"][0]["to"], "9", "{form}");
    }
    sandbox.refuses("patch demo x x.zip -o out", &["given twice"]);
}

#[test]
fn two_files_of_a_folder_may_not_disagree() {
    let sandbox = Sandbox::new();
    extraction(&sandbox, "x");
    edit(&sandbox, "x/champions.csv", "ORLA FLINTHAND,4,", "ORLA FLINTHAND,9,");
    edit(&sandbox, "x/champions.toml", "level = 4", "level = 9");
    assert_eq!(changes(&sandbox, "demo x"), json!(["ORLA level"]));
    edit(&sandbox, "x/champions.toml", "level = 9", "level = 8");
    sandbox.refuses(
        "patch demo x --force -o out",
        &["x/champions.toml", "disagrees with x/champions.csv", "level of ORLA is 8, not 9"],
    );

    edit(&sandbox, "x/champions.toml", "level = 8", "level = 4");
    let mut block = sandbox.read("x/data/champions.stats");
    block[0] = 7;
    sandbox
        .write("x/data/champions.stats", block)
        .refuses("patch demo x -o out", &["disagrees with x/data/champions.stats"]);
}

#[test]
fn two_extractions_stack_and_one_of_a_modded_game_carries_its_mod() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        extraction(&sandbox, name);
    }
    edit(&sandbox, "a/champions.csv", "ORLA FLINTHAND,4,", "ORLA FLINTHAND,9,");
    edit(&sandbox, "b/champions.toml", "strength = 14", "strength = 50");
    assert_eq!(changes(&sandbox, "demo a b"), json!(["ORLA level", "PELLAM strength"]));

    sandbox.expect(0, "patch demo a --set monster:tower=serp,slot=0,remove=true -o modded");
    sandbox.expect(0, "extract modded -o c");
    edit(&sandbox, "c/champions.toml", "level = 9", "level = 10");
    sandbox.write("c/more.toml", "[[monster]]\ntower = 'serp'\nslot = 0\nlevel = 20");
    sandbox.expect(0, "patch demo c -o out");
    sandbox.expect(0, "patch modded --set orla:level=10 --set monster:tower=serp,slot=0,level=20 -o expected");
    assert!(sandbox.read("out") == sandbox.read("expected"));
}

#[test]
fn a_folder_of_a_toml_file_and_its_pictures_is_a_mod() {
    let sandbox = Sandbox::new();
    extraction(&sandbox, "x");
    sandbox.write("mine/art/Face.png", sandbox.read("x/pictures/portrait-03.png")).write("mine/README.txt", "Enjoy.");
    sandbox.write("mine/mod.toml", "[mod]\nname = 'Mine'\n[[champion]]\nindex = 0\nportrait = 'art\\face.png'");
    sandbox.write("mine/Cargo.toml", "[package]\nname = 'other'").write("mine/mod.ips", "PATCHEOF");
    pack(&sandbox, "mine", "", &[]);
    for form in ["mine", "mine.zip", "mine.lha"] {
        assert_eq!(changes(&sandbox, &format!("demo {form}")), json!(["ORLA portrait"]), "{form}");
        let run = sandbox.expect(0, &format!("patch demo {form} --dry-run"));
        assert!(
            run.stdout.starts_with("Mod: Mine") && run.stderr.contains("(Cargo.toml, README.txt, mod.ips)"),
            "{run:?}"
        );
    }
    assert_eq!(File::new("mine.zip", sandbox.read("mine.zip")).purpose(None), Purpose::Edits);
    sandbox.write("mine/broken.toml", "[[champion]\n").refuses("patch demo mine -o out", &["mine/broken.toml:1:"]);
}

#[test]
fn an_archive_with_only_a_patch_applies_that() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set orla:level=9 --bps a.bps --ips a.ips");
    let archive = zip(&[("a.ips", &sandbox.read("a.ips")), ("a.bps", &sandbox.read("a.bps")), ("ReadMe", b"Enjoy.")]);
    assert_eq!(changes(sandbox.write("a.zip", archive), "demo a.zip"), json!(["ORLA level"]));
}

#[test]
fn an_archive_that_is_no_whole_mod_is_refused() {
    let sandbox = Sandbox::new();
    let sheet = b"name,level\norla,9\n";
    let mut damaged = lha(b"-lh0-", b"a.csv", sheet);
    let last = damaged.len() - 3;
    damaged[last] = b'8';
    let game = zip(&[("game", DEMO)]);
    assert_eq!(File::new("game.zip", game.clone()).purpose(None), Purpose::Copy);
    for (archive, said) in [
        (damaged, "cannot be unpacked whole"),
        (game, "a copy of the game, not edits"),
        (zip(&[("ReadMe", b"Enjoy.")]), "no other edits"),
        (zip(&[("easy/a.csv", sheet), ("hard/a.csv", sheet)]), "give the subfolder that holds mod.zip/easy/a.csv"),
        (zip(&[("[Content_Types].xml", b"<a/>")]), "save the sheet as CSV"),
    ] {
        sandbox.write("mod.zip", archive).refuses("patch demo mod.zip -o out", &[said]);
    }
}

#[test]
fn an_edited_extraction_undoes_nothing_in_a_modded_copy() {
    let sandbox = Sandbox::new();
    extraction(&sandbox, "x");
    sandbox.expect(
        0,
        "patch demo --set pellam:strength=50 --set monsters:tower=serp,level+=2 --set 'plate mail:armour=9' -o modded",
    );
    sandbox.expect(0, "patch modded x -o restored");
    assert_eq!(sandbox.json("show restored monsters"), sandbox.json("show demo monsters"));

    edit(&sandbox, "x/champions.csv", "ORLA FLINTHAND,4,", "ORLA FLINTHAND,9,");
    edit(&sandbox, "x/monsters.csv", "moon,0,humanoid,0,0,4,9,5,", "moon,0,humanoid,0,0,4,9,30,");
    // Git and spreadsheets change the line ends of files that nobody edited.
    for name in ["x/towers.csv", "x/tables.toml", "x/champions.toml"] {
        sandbox.write(name, String::from_utf8(sandbox.read(name)).unwrap().replace('\n', "\r\n"));
    }
    for (name, bytes) in sandbox.contents("x") {
        sandbox.write(&format!("CAPITALS/{}", name.to_uppercase()), bytes);
    }
    for edits in ["modded x", "demo x", "modded CAPITALS"] {
        assert_eq!(changes(&sandbox, edits), json!(["ORLA level", "moon monster 0 level"]), "{edits}");
    }

    sandbox.expect(0, "extract modded -o y");
    edit(&sandbox, "y/champions.csv", "ORLA FLINTHAND,4,", "ORLA FLINTHAND,9,");
    assert!(changes(&sandbox, "demo --set tamsin:level=9 y").as_array().unwrap().contains(&json!("TAMSIN level")));
    sandbox.expect(0, "patch demo --set tamsin:level=9 -o other");
    assert_eq!(changes(&sandbox, "other y"), json!(["ORLA level"]));
    assert!(sandbox.expect(0, "patch other y --dry-run").stderr.contains("only what was edited since is applied"));
}

#[test]
fn a_folders_files_are_one_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("m/harder.toml", "[[monster]]\nlevel = '+=2'").write("m/mod.toml", "[mod]\nname = 'Hard'");
    sandbox.expect(0, "patch demo m -o v1 --bps v1.bps");
    sandbox.refuses("patch v1 m -o out", &["m/harder.toml", "Hard has the relative edit"]);
    assert!(sandbox.expect(0, "patch demo v1.bps m --dry-run").stderr.contains("now made twice"));

    sandbox.write("d/a.toml", "[[champion]]\nindex = 0\nlevel = 4").write("d/b.csv", "index,level\n0,9");
    sandbox.refuses("patch demo d -o out", &["disagrees with d/a.toml"]);
    sandbox.write("e/a.csv", "tower,slot,floor,x,y,object\nserp,,0,0,0,Dirk").expect(0, "patch demo e -o dirk");
    sandbox.expect(1, "diff demo dirk --toml e/mod.toml");
    sandbox.refuses("patch demo e -o out", &["DIRK is added a second time"]);
}

#[test]
fn two_mods_with_one_text_and_two_pictures_are_not_the_same() {
    let sandbox = Sandbox::new();
    extraction(&sandbox, "x");
    for (name, face) in [("a", 3), ("b", 4)] {
        sandbox.write(&format!("{name}/mod.toml"), "[[champion]]\nindex = 0\nportrait = 'face.png'");
        sandbox.write(&format!("{name}/face.png"), sandbox.read(&format!("x/pictures/portrait-0{face}.png")));
    }
    sandbox.expect(0, "patch demo b -o expected");
    assert!(sandbox.expect(0, "patch demo a b -o out").stderr.contains("wins over a/mod.toml: the portrait of ORLA"));
    assert!(sandbox.read("out") == sandbox.read("expected"));
}
