//! Real mods, and real builds from other assemblers.

use std::fs;

use serde_json::json;
use wych::edit::ips;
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

#[test]
#[ignore = "needs real copies in BLOODWYCH_REF"]
fn a_patch_of_439_is_refused_on_102() {
    let sandbox = sandbox();
    let layout = identify(&reference("binaries/BLOODWYCH439"), Recognition::ByContent).unwrap().layout;
    // Every shield's armour, and every monster's level.
    for (resource, first, step) in [(Resource::Shields, 0, 1), (Resource::Monsters, 3, 6)] {
        let mut modded = sandbox.read("sps439");
        for offset in layout.table(resource).unwrap().skip(first).step_by(step) {
            modded[offset] = 9;
        }
        sandbox.write("mod", modded).expect(1, "diff sps439 mod --ips mod.ips");
        sandbox.expect(0, "patch sps439 mod.ips -o good");
        sandbox.expect(1, "patch sps102 mod.ips -o bad");
        assert!(!sandbox.path("bad").exists(), "{resource:?}");
    }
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
    sandbox.write("mod.ips", ips::create(&build, &ruined).unwrap()).write("build", build);
    assert!(sandbox.expect(1, "patch build mod.ips -o out").stderr.contains("a blow no longer runs"));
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
