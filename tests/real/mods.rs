//! Real mods, and real builds from other assemblers.

use std::fs;

use serde_json::json;
use wych::edit::bps;
use wych::release::{Recognition, Resource, Symbol, identify};

use crate::{reference, root, sandbox};

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn every_reassembled_build_is_proved_whole() {
    let sandbox = sandbox();
    let files = ["_archive/code", "asm"].into_iter().flat_map(|folder| fs::read_dir(root().join(folder)).unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    let builds: Vec<_> = paths.filter(|path| path.extension().is_none()).collect();
    assert!(builds.len() >= 7, "{builds:?}");
    for build in builds {
        let verdict = sandbox.write("build", fs::read(&build).unwrap()).json("verify build");
        assert_eq!(json!([verdict["ok"], verdict["not_checked"]]), json!([true, []]), "{}", build.display());
    }
}

const ORDINARY_MODS: [&str; 14] = [
    "--set 0:level=9",
    "--set 0:strength=50,body=0x1D",
    "--set 9:agility=60",
    "--set champions:level+=1",
    "--set monsters:tower=serp,level+=2",
    "--set monsters:level+=1",
    "--set monster:tower=moon,slot=40,level=31",
    "--set monster:tower=serp,slot=9,remove=true",
    "--set 0x30:range=12",
    "--set 0x24:armour=5",
    "--set item:tower=serp,slot=3,object=0x23",
    "--set '0:rename=Bob Smith'",
    "--set 3:portrait=extracted/pictures/portrait-08.png",
    "--law hybrid",
];

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_ips_patch_goes_on_another_release_only_when_told_and_then_as_the_same_mod() {
    let releases = ["sps439", "sps102", "sps43"];
    let sandbox = sandbox();
    sandbox.expect(0, "extract sps439");
    let made = |arguments: String| {
        let run = sandbox.run(&format!("patch {arguments} -o out --overwrite"));
        (run.status == 0).then(|| sandbox.read("out"))
    };
    let mut needed_the_flag = [0; 3];
    for (number, own) in releases.into_iter().enumerate() {
        for edits in ORDINARY_MODS {
            let wanted = made(format!("{own} {edits} --force --ips mod.ips")).unwrap();
            let unaided = made(format!("{own} mod.ips"));
            needed_the_flag[number] += u32::from(unaided.is_none());
            assert!(unaided.or_else(|| made(format!("{own} mod.ips --made-for {own}"))) == Some(wanted), "{edits}");

            for other in releases.into_iter().filter(|other| *other != own) {
                let refusal = sandbox.expect(2, &format!("patch {other} mod.ips --force -o out")).stderr;
                assert!(refusal.contains("--made-for"), "{edits} of {own} on {other}: {refusal}");
                let can_move = ![own, other].contains(&"sps43") && !edits.contains("--law");
                let wanted = can_move.then(|| made(format!("{other} {edits}")).unwrap());
                assert!(made(format!("{other} mod.ips --made-for {own}")) == wanted, "{edits} of {own} on {other}");
            }
            for save in ["bloodsave0", "bextsave0"] {
                sandbox.expect(2, &format!("patch {save} mod.ips -o out"));
            }
        }
    }
    // As `docs/guides/modding.md` says.
    assert_eq!(needed_the_flag, [6, 9, 10]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn an_ips_patch_of_a_save_goes_on_no_executable() {
    let sandbox = sandbox();
    for save in ["bloodsave6", "bextsave2"] {
        sandbox.expect(0, &format!("patch {save} --set 0:level=40 -o saved --ips mod.ips"));
        for release in ["sps439", "sps102", "sps43"] {
            sandbox.refuses(&format!("patch {release} mod.ips -o out"), &["fits a save"]);
        }
    }
    sandbox.expect(0, "patch bloodsave6 --game sps439 --set monsters:level+=1 --ips monsters.ips");
    sandbox.refuses("patch sps439 monsters.ips --made-for sps439 -o out", &["for a save"]);
    sandbox.expect(0, "patch sps43 --set 0x3F:attack=9 --ips weapon.ips");
    sandbox.refuses("patch bextsave3 weapon.ips --made-for sps43 -o out", &["for an executable"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_hex_edit_is_not_taken_for_a_patch_of_another_releases_pictures_or_code() {
    let sandbox = sandbox();
    for (copy, id, edited) in [("bloodsave6", "save", 0x6C40..0x6C41), ("sps439", "sps439", 0x3F450..0x3F490)] {
        let mut modded = sandbox.read(copy);
        modded[edited].iter_mut().for_each(|byte| *byte ^= 1);
        sandbox.write("mod.ips", wych::edit::ips::create(&sandbox.read(copy), &modded).unwrap());
        sandbox.refuses("patch sps43 mod.ips -o out", &["--made-for"]);
        sandbox.expect(0, &format!("patch {copy} mod.ips --made-for {id} -o own --overwrite"));
        assert!(sandbox.read("own") == modded);
    }
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_patch_that_fits_this_copy_is_not_moved_on_the_users_word_alone() {
    let sandbox = sandbox();
    sandbox.expect(0, "patch sps102 --set monsters:tower=serp,level+=2 --ips mod.ips");
    sandbox.refuses("patch sps102 mod.ips --made-for sps439 -o out", &["already matches this copy's offsets"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_peer_extractions_own_switches_are_no_error_but_another_towers_are() {
    let sandbox = sandbox();
    for entry in fs::read_dir(root().join("data/BLOODWYCH439-clean/maps")).unwrap().map(Result::unwrap) {
        sandbox.write(&format!("mod/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
    sandbox.expect(0, "check sps439 mod");
    sandbox.write("mod/serp.switches", sandbox.read("mod/moon.switches")).expect(1, "check sps439 mod");
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_extended_levels_take_blocks_by_their_ex_names() {
    let sandbox = sandbox();
    sandbox.expect(0, "patch sps43 --set monsters:level+=1 -o wanted");
    sandbox.expect(0, "extract wanted");
    for (name, tower) in [("serpex", "serp"), ("MOONEX", "moon"), ("dragonex", "drag"), ("chaosex", "chaos")] {
        sandbox.write(&format!("mod/{name}.monsters"), sandbox.read(&format!("extracted/maps/{tower}.monsters")));
    }
    sandbox.expect(0, "patch sps43 mod -o out");
    assert!(sandbox.read("out") == sandbox.read("wanted"));
    sandbox.refuses("patch sps439 mod -o other", &["the Extended Levels"]);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_patch_that_ruins_a_routine_and_its_signature_is_refused() {
    let build = reference("_archive/code/BW_007");
    let layout = identify(&build, Recognition::ByContent).unwrap().layout;
    let entry = layout.offset(layout.symbol(Symbol::Resolve).unwrap()).unwrap();
    let mut ruined = build.clone();
    ruined[entry..][..8].fill(0xFF);
    let sandbox = sandbox();
    sandbox.write("mod.bps", bps::create(&build, &ruined)).write("build", build);
    assert!(sandbox.expect(1, "patch build mod.bps -o out").stderr.contains("the attack code no longer runs"));
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn the_peer_extraction_brings_its_monster_counts() {
    let sandbox = sandbox();
    let mut totals = reference("data/BLOODWYCH439-clean/maps/monsters.totals");
    totals[1] -= 1;
    sandbox.write("mod/monsters.totals", &totals).expect(0, "patch sps439 mod -o out");
    let layout = identify(&sandbox.read("out"), Recognition::ByContent).unwrap().layout;
    assert_eq!(sandbox.read("out")[layout.table(Resource::MonsterCounts).unwrap()], totals);
}

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_partial_proof_says_so_in_its_first_line() {
    let sandbox = sandbox();
    assert!(sandbox.expect(0, "verify st-demo --cases 100").stdout.starts_with("Only a partial proof of st-demo"));
    assert!(sandbox.expect(0, "verify sps439 --cases 100").stdout.starts_with("sps439: "));
}
