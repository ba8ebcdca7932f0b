//! A mod as one file: its name, its grids, portraits and raw bytes, and what a diff exports.

use serde_json::json;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::{demo_offset, demo_with};

const HARDER: &str = "[mod]\nname = 'Harder'\nversion = 1.10\nauthor = 'Me'\n\n[[monster]]\nlevel = '+=1'\n";

/// Exports the changes from one copy to another, checks that the file gives them, and returns it.
fn round_trip(sandbox: &Sandbox, old: &str, new: &str) -> String {
    sandbox.expect(1, &format!("diff {old} {new} --toml exported.toml --overwrite"));
    sandbox.expect(0, &format!("patch {old} exported.toml -o again --overwrite"));
    assert!(sandbox.read("again") == sandbox.read(new), "{new}");
    String::from_utf8(sandbox.read("exported.toml")).unwrap()
}

/// A grid of `....` with one cell given.
fn grid([width, height]: [usize; 2], [x, y]: [usize; 2], cell: &str) -> String {
    let row = |row| {
        Vec::from_iter((0..width).map(|column| if [column, row] == [x, y] { cell } else { "...." })).join(" ") + "\n"
    };
    format!("cells = \"\"\"\n{}\"\"\"\n", String::from_iter((0..height).map(row)))
}

#[test]
fn patch_reports_each_mod() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", HARDER).write("b.toml", "[mod]\nname = \"Odd\\u001b[2J\"\n[[monster]]\nlevel = '+=1'");
    let mods = json!([{"name": "Harder", "version": "1.10", "author": "Me"}, {"name": "Odd\\x1b[2J", "version": null, "author": null}]);
    assert_eq!(sandbox.json("patch demo a.toml b.toml -o out")["mods"], mods);
    assert_eq!(sandbox.json("show out monsters")[0]["level"], 3);
    assert!(sandbox.expect(0, "patch demo a.toml --dry-run").stdout.starts_with("Mod: Harder 1.10, by Me\n"));
    sandbox.write("c.toml", "[mod]\nversion = 2").refuses("patch demo c.toml -o other", &["`name` is missing"]);
}

#[test]
fn a_named_mod_is_not_repeated_on_a_copy_that_may_have_it() {
    let sandbox = Sandbox::new();
    sandbox
        .write("v1.toml", HARDER)
        .write("v2.toml", HARDER.replace("1.10", "2"))
        .expect(0, "patch demo v1.toml -o v1");
    sandbox.refuses(
        "patch v1 v2.toml -o out",
        &["`level+=1`", "monsters are not stock", "start from the original", "--force"],
    );
    sandbox.refuses("patch demo v1.toml v2.toml -o out", &["Harder 2 is given after Harder 1.10"]);
    sandbox.refuses("patch demo-save v1.toml -o out", &["a save does not show"]);
    sandbox.expect(0, "patch v1 v2.toml --force -o stacked");
    assert_eq!(sandbox.json("show stacked monsters")[0]["level"], 3);
    // Only the tables that the relative edits affect count.
    sandbox.expect(0, "patch demo --set orla:level=9 --set item:tower=serp,slot=0,remove=true -o other");
    sandbox.expect(0, "patch other v2.toml --dry-run");

    for (entry, is_repeated) in [
        ("[[monster]]\ntower = 'serp'\nslot = 1\nlevel = 9", false),
        ("[[monster]]\ntower = 'serp'\nslot = 1\nremove = true", true),
        ("[[item]]\ntower = 'serp'\nfloor = 0\nx = 0\ny = 0\nobject = 'Dirk'", true),
        ("[[body]]\nname = 'Plate Mail'\narmour = '+=1'", true),
    ] {
        sandbox
            .write("mod.toml", format!("[mod]\nname = 'One'\n{entry}"))
            .expect(0, "patch demo mod.toml -o once --overwrite");
        sandbox.expect(if is_repeated { 2 } else { 0 }, "patch once mod.toml --dry-run");
    }
}

#[test]
fn the_same_file_given_twice_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "name,level\norla,+=1").write("copy.csv", "name,level\norla,+=1");
    sandbox.refuses("patch demo a.csv a.csv --force -o out", &["a.csv: this is given twice"]);
    sandbox.refuses("patch demo a.csv ./copy.csv -o out", &["it is the same as a.csv"]);
    sandbox.expect(0, "extract demo -o x");
    let face = sandbox.read("x/pictures/portrait-05.png");
    sandbox
        .write("portrait-00.png", &face)
        .write("portrait-01.png", &face)
        .expect(0, "patch demo portrait-00.png portrait-01.png -o out");
}

#[test]
fn exporting_over_a_mod_keeps_its_name() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set monster:tower=serp,slot=1,level=9 -o game");
    let exported = round_trip(&sandbox, "demo", "game");
    sandbox.write("exported.toml", format!("[mod]\nname = \"Mine\"\nversion = \"2\"\n{exported}"));
    assert_eq!(sandbox.json("patch demo exported.toml --dry-run")["mods"][0]["name"], "Mine");
    let again = round_trip(&sandbox, "demo", "game");
    assert_eq!(again.replace("\n[mod]\nname = \"Mine\"\nversion = \"2\"\n", ""), exported);
    assert_ne!(again, exported);
}

#[test]
fn one_more_change_is_one_more_line() {
    let sandbox = Sandbox::new();
    let edits = "--set orla:level=9 --set monsters:tower=serp,level=9 --set item:tower=keep,slot=0,remove=true";
    sandbox.expect(0, &format!("patch demo {edits} -o one"));
    sandbox.expect(0, "patch one --set monster:tower=serp,slot=2,type=0 -o two");
    let [one, two] = ["one", "two"].map(|copy| round_trip(&sandbox, "demo", copy));
    assert_eq!(two.replace("type = 0\n", ""), one);
}

#[test]
fn a_portrait_is_exported_as_digits() {
    let sandbox = Sandbox::new();
    // The first pixel's bit in each of the four planes.
    let mut game = DEMO.to_vec();
    for plane in 0..4 {
        game[demo_offset(Resource::Portraits) + 0x1E0 + 2 * plane] |= 0x80;
    }
    let exported = round_trip(sandbox.write("game", game), "demo", "game");
    assert!(
        exported.contains("name = \"PELLAM INKWELL\"\nportrait = \"\"\"\nF") && !exported.contains("[[bytes]]"),
        "{exported}"
    );
    sandbox
        .write("a.toml", exported.replace("\"\nF", "\"\nG"))
        .refuses("patch demo a.toml -o out", &["a.toml:8:1", "`G` is not a colour"]);
    sandbox.write("a.toml", exported.replace("\"\nF", "\"\n")).refuses("patch demo a.toml -o out", &["31 pixels"]);
}

#[test]
fn a_floor_is_exported_as_a_grid_of_its_changed_cells() {
    let sandbox = Sandbox::new();
    let cell = demo_offset(Resource::Towers) + 0x1402 + 0x38 + 2 * (8 * 11 + 3);
    let mut game = demo_with(cell, &[1, 3]);
    // Up to twelve cells are written in words, so this also conceals that many on the next floor.
    (0..12).for_each(|other| game[cell + 2 * (110 + other) + 1] |= 8);
    let exported = round_trip(sandbox.write("game", game), "demo", "game");
    let floor = format!("[[floor]]\ntower = \"serp\"\nfloor = 0\n{}", grid([11, 10], [3, 8], "0103"));
    assert!(exported.contains(&floor), "{exported}");
    for (from, to, said) in [
        ("0103", "103", "`103` is not a cell"),
        ("0103 ", "", "is 11×10, but this row has 10 cells"),
        ("floor = 0", "floor = 6", "no floor 6"),
    ] {
        sandbox.write("a.toml", exported.replace(from, to)).refuses("patch demo a.toml -o out", &[said]);
    }
}

#[test]
fn a_grid_in_a_save_keeps_the_mark_of_who_stands_there() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("[[floor]]\ntower = 'serp'\nfloor = 1\n{}", grid([11, 10], [5, 8], "0000")));
    assert!(sandbox.expect(0, "patch demo-save a.toml --dry-run").stdout.starts_with("No byte differs"));
}

#[test]
fn a_resized_floor_keeps_every_cell_and_item_in_its_place() {
    let sandbox = Sandbox::new();
    let floor = |keys: &str| sandbox.write("a.toml", format!("[[floor]]\ntower = 'serp'\nfloor = 0\n{keys}"));
    floor("width = 13").expect(0, "patch demo a.toml -o wide");
    assert!(sandbox.json("show wide towers")[1]["sizes"].as_str().unwrap().starts_with("13×10 11×10"));
    for list in ["items", "map --tower serp --floor 1"] {
        assert_eq!(sandbox.json(&format!("show wide {list}")), sandbox.json(&format!("show demo {list}")));
    }
    let exported = round_trip(&sandbox, "demo", "wide");
    assert!(exported.contains("width = 13\nheight = 10\n") && exported.matches("[[").count() == 1, "{exported}");

    assert!(floor("width = 10").expect(1, "patch demo a.toml -o out").stderr.contains("Serpent Tower item 3"));
    sandbox.refuses("patch demo-save a.toml -o out", &["cannot be resized in a save"]);
    assert!(floor("width = 200").expect(1, "patch demo a.toml --force -o out").stderr.contains("room for 2020"));
}

#[test]
fn raw_bytes_apply_only_over_what_they_replace() {
    let sandbox = Sandbox::new();
    let icons = demo_offset(Resource::Icons);
    let mut game = demo_with(0x2320, &[1, 0, 2]);
    game[icons + 5] ^= 0x55;
    let exported = round_trip(sandbox.write("game", &game), "demo", "game");
    assert!(
        exported.contains("made_for = \"demo\"\noffset = 0x2320\nwas = \"00 .. 00\"\nnow = \"01 .. 02\"\n"),
        "{exported}"
    );
    assert!(exported.contains("block = \"gfx/Pockets.gfx\"\noffset = 0x5\n"), "{exported}");
    assert!(sandbox.expect(0, "patch game exported.toml --dry-run").stdout.starts_with("No byte differs"));

    sandbox.write("other", demo_with(0x2322, &[9]));
    sandbox.refuses(
        "patch other exported.toml --force -o out",
        &["offset 0x2320", "byte 3 of `was` is 00, but the copy has 09"],
    );
    sandbox
        .refuses("patch demo-save exported.toml -o out", &["offset 0x2320 are for", "has no block `gfx/Pockets.gfx`"]);
    for (from, to, said) in [
        ("\"demo\"", "\"sps439\"", "SPS 439"),
        ("01 .. 02", "01 03 02", "does not give"),
        ("01 .. 02", "01 .. 2", "`2` is not a byte"),
        ("01 .. 02", "01", "another size"),
        ("0x5\n", "0x7D20\n", "run past"),
    ] {
        sandbox.write("a.toml", exported.replace(from, to)).refuses("patch demo a.toml -o out", &[said]);
    }
}

#[test]
fn a_revival_in_a_save_round_trips() {
    let sandbox = Sandbox::new();
    for champion in ["quill", "sefa"] {
        sandbox.expect(0, &format!("patch demo-save --revive {champion} -o alive --overwrite"));
        assert!(round_trip(&sandbox, "demo-save", "alive").contains(&champion.to_uppercase()));
    }
}

#[test]
fn a_name_that_looks_like_a_formula_or_an_amount_stays_a_name() {
    let sandbox = Sandbox::new();
    for name in ["=A1", "+=2", "-=2", "-5", "+1", "+", "-", "=", "-A", "+=X"] {
        let edits = format!("[[champion]]\nindex = 0\nrename = '{name}'\n[[object]]\nname = '0x30'\nrename = '{name}'");
        sandbox.write("a.toml", edits).expect(0, "patch demo a.toml -o named --overwrite");
        assert_eq!(sandbox.json("show named 0")["whole_name"], name);
        assert!(!round_trip(&sandbox, "demo", "named").contains("[[bytes]]"), "{name}");
        let uses = "--set 0:left=0x30 --set 0x30:range=9 --set item:tower=serp,slot=0,object=0x30 --set item:tower=keep,slot=1,count=2";
        sandbox.expect(0, &format!("patch named {uses} -o used --overwrite"));
        assert!(!round_trip(&sandbox, "named", "used").contains("[[bytes]]"), "{name}");

        sandbox.expect(0, "extract used -o x --overwrite");
        for file in ["champions.toml", "champions.csv", "tables.toml", "items.csv", "monsters.csv"] {
            let run = sandbox.expect(0, &format!("patch used x/{file} --dry-run"));
            assert!(run.stdout.starts_with("No byte differs") && run.stderr.is_empty(), "{name} in {file}: {run:?}");
            let text = String::from_utf8(sandbox.read(&format!("x/{file}"))).unwrap();
            assert!(!text.split([',', '\n']).any(|cell| cell.starts_with(['=', '+', '-'])), "{name} in {file}");
        }
    }
}
