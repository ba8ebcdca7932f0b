//! `patch`, `check` and `diff`: nothing is lost.

use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::containers::{dms, zip};
use crate::support::{at_level, demo_offset, demo_with, disk, fixture, save, sha256};

#[test]
fn edits_of_every_kind_apply_in_the_order_given() {
    let sandbox = Sandbox::new();
    sandbox.write("five.csv", "name,level\norla,5").expect(0, "patch demo --set orla:level=6 --ips six.ips");
    sandbox.write("seven", at_level(7)).expect(0, "extract seven -o blocks");
    let cases = [
        ("five.csv --set orla:level=8", 8),
        ("--set orla:level=8 five.csv", 5),
        ("five.csv --set orla:level=8 six.ips", 6),
        ("six.ips blocks", 7),
        ("blocks/data/champions.stats", 7),
    ];
    for (edits, level) in cases {
        sandbox.expect(0, &format!("patch demo {edits} -o out"));
        assert!(sandbox.read("out") == at_level(level), "{edits}");
    }
}

#[test]
fn only_new_errors_are_refused_and_force_overrides() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo --set sefa:shield=0x2A -o faulty --force");
    sandbox.expect(1, "check faulty");
    sandbox.expect(0, "check faulty --set sefa:shield=none");
    sandbox.expect(0, "patch faulty --set sefa:level=2 -o out");
}

#[cfg(unix)]
#[test]
fn outputs_have_ordinary_permissions_and_links_are_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    let mode = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    sandbox.write("ordinary", "").write("game", DEMO).expect(0, "patch demo -o out");
    assert_eq!(mode("out"), mode("ordinary"));

    std::fs::set_permissions(sandbox.path("game"), PermissionsExt::from_mode(0o750)).unwrap();
    symlink("game", sandbox.path("link")).unwrap();
    sandbox.refuses("patch game -o link", &["one of the inputs"]);
    sandbox.expect(0, "patch link --set orla:level=5 --in-place");
    assert!(sandbox.path("link").is_symlink() && sandbox.read("game") == at_level(5) && mode("game") == 0o750);
}

#[test]
fn a_disk_stays_a_disk_and_other_containers_give_up_what_is_inside() {
    let sandbox = Sandbox::new();
    let cases = [
        (disk("ofs"), "", 901_120, "an ADF with the patched C/BLOODWYCH."),
        (fixture("containers/ffs.adz"), "", 901_120, "taken out of the ADZ"),
        (zip(&[("d.dms", &dms(&disk("ofs")))]), "", 901_120, "taken out of the zip"),
        (fixture("containers/demo.lha"), "", DEMO.len(), "the patched executable, taken out of the LHA"),
        (disk("ffs"), "--unwrap", DEMO.len(), "taken out of the ADF"),
    ];
    for (container, flag, size, said) in cases {
        let run = sandbox.write("game", container).expect(0, &format!("patch game --set orla:level=5 -o out {flag}"));
        assert!(run.stdout.contains(said) && sandbox.read("out").len() == size, "{run:?}");
        assert_eq!(sandbox.json("identify out")[0]["sha256"], sha256(&at_level(5)));
    }
    sandbox
        .write("game", fixture("containers/demo.lha"))
        .refuses("patch game --set orla:level=5 --in-place", &["give -o FILE"]);
}

#[test]
fn a_save_is_patched_by_name_with_its_game() {
    let sandbox = Sandbox::new();
    sandbox.write("save", save(false)).refuses("patch save --set orla:level=5 -o out", &["--game"]);
    sandbox.refuses("patch save --game demo --set dirk:range=5 -o out", &["does not hold the table"]);
    sandbox.expect(0, "patch save --game demo --set orla:body=star-plate -o out");
    assert!(sandbox.expect(1, "diff save out --game demo").stdout.contains("PLATE MAIL  STAR PLATE"));
    sandbox.expect(0, "diff save save");
}

#[test]
fn a_save_whose_first_bytes_spell_an_archive_is_still_a_save() {
    let sandbox = Sandbox::new();
    sandbox
        .write("save", save(false))
        .expect(0, "patch save --set 0:level=0x1F,strength=0x8B,agility=8,intelligence=0 -o out");
    assert_eq!(sandbox.json("identify out")[0]["kind"], "save");
}

#[test]
fn an_edit_that_is_lost_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "extract demo -o mine");
    let undone = sandbox.expect(0, "patch demo --set orla:level=9,agility=1 mine/champions.csv -o out");
    assert!(
        undone.stderr.contains("undoes an earlier edit: level of ORLA") && undone.stderr.contains("1 other change")
    );
    assert!(undone.stdout.contains("the unchanged executable"));
    assert_eq!(sandbox.expect(0, "patch demo mine/champions.csv --set orla:level=9 -o other").stderr, "");

    assert!(!sandbox.expect(0, "patch demo mine -o out").stderr.contains("warning"));
    let ignored = sandbox.write("mine/game.json", "{}").expect(0, "patch demo mine -o out");
    assert!(ignored.stderr.contains("game.json: this file was edited"));

    sandbox.write("far.toml", "monster = [{ tower = 'serp', slot = 127, level = 9 }]");
    assert!(sandbox.expect(0, "patch demo far.toml -o out").stderr.contains("does not use its slot 127"));
    sandbox.refuses("patch demo mine/game.json -o new", &["is not read as edits"]);
    sandbox.refuses("patch demo out -o new", &["a copy of the game, not edits"]);
}

#[test]
fn a_save_borrows_the_game_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("save", save(false)).write("one.zip", zip(&[("save", &save(false)), ("game", DEMO)]));
    assert_eq!(sandbox.armours("one.zip::save"), sandbox.armours("demo"));
    assert_eq!(sandbox.write("game", at_level(5)).expect(1, "diff game save").stdout.matches("ORLA").count(), 1);
    sandbox.write("two.zip", zip(&[("save", &save(false)), ("game", DEMO), ("mod", &at_level(5))]));
    sandbox.refuses("armour two.zip::save", &["--game"]);
}

#[test]
fn diff_takes_toml_anywhere() {
    let sandbox = Sandbox::new();
    sandbox.write("game", at_level(77));
    for arguments in ["--toml demo game", "demo --toml game", "demo game --toml"] {
        assert!(sandbox.expect(1, &format!("diff {arguments}")).stdout.contains("level = 77"), "{arguments}");
    }
    sandbox.refuses("diff demo --toml", &["only one copy"]);
}

#[test]
fn a_folder_that_cannot_be_applied_names_the_file_as_it_has_it() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/inner/charstats.data", [0; 3]);
    sandbox.refuses("patch demo mod --dry-run", &["subfolder that holds mod/inner/charstats.data"]);
    sandbox.refuses("patch demo mod/inner --dry-run", &["charstats.data has 3 bytes"]);
}

#[test]
fn a_folder_may_use_the_names_of_real_mods_and_all_that_it_leaves_out_is_named() {
    let sandbox = Sandbox::new();
    let [stats, pockets, counts] = [Resource::Stats, Resource::Pockets, Resource::MonsterCounts].map(demo_offset);
    let mut wanted = demo_with(counts, &[0, 1].repeat(6));
    wanted[stats] = 9;
    wanted[pockets + 4] = 0x30;
    sandbox
        .write("mod/charstats.data", &wanted[stats..][..0x200])
        .write("mod/CHARPOCKETS.DATA", &wanted[pockets..][..0x100]);
    sandbox.write("mod/monsters.totals", &wanted[counts..][..12]).write("mod/maps/serp.monstercount", [0, 1]);
    let others = ["a.map", "b.map", "c.map", "d.map", "e.map", "f.map", "maps/g.map", "old/champions.stats"];
    for name in others.iter().chain(&[".git/HEAD"]) {
        sandbox.write(&format!("mod/{name}"), [0; 8]);
    }
    let note = sandbox.expect(0, "patch demo mod -o out").stderr;
    assert!(sandbox.read("out") == wanted);
    assert!(others.iter().chain(&[".git/,"]).all(|name| note.contains(name)), "{note}");

    sandbox.refuses("patch demo mod/a.map -o other", &["unknown block `a.map`"]);
    sandbox
        .write("mod/maps/serp.monstercount", [0, 8])
        .refuses("patch demo mod -o other", &["this file disagrees with"]);
}
