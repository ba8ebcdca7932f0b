//! Towers' blocks, by the names that real mods give them.

use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::{demo_offset, demo_with};

const MONSTERS_BYTES: usize = 0x300;
const LEVEL: usize = 3;

/// The offset of a tower's monsters in the demo, and that block with its first monster one level up.
fn raised(tower: usize) -> (usize, Vec<u8>) {
    let offset = demo_offset(Resource::Monsters) + tower * MONSTERS_BYTES;
    let mut block = DEMO[offset..][..MONSTERS_BYTES].to_vec();
    block[LEVEL] += 1;
    (offset, block)
}

#[test]
fn a_block_goes_by_any_name_of_its_tower() {
    for (tower, name) in [(0, "KEEP"), (1, "Serpent"), (2, "MOON"), (3, "DRAGON"), (3, "drag"), (5, "zendik")] {
        let (offset, block) = raised(tower);
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/{name}.MONSTERS"), &block);
        for edit in ["mod".to_owned(), format!("mod/{name}.MONSTERS")] {
            sandbox.expect(0, &format!("patch demo {edit} -o out"));
            assert!(sandbox.read("out") == demo_with(offset, &block), "{edit}");
        }
    }
}

#[test]
fn two_names_of_one_block_must_agree() {
    let (offset, block) = raised(3);
    let sandbox = Sandbox::new();
    sandbox.write("mod/dragon.monsters", block).write("mod/drag.monsters", &DEMO[offset..][..MONSTERS_BYTES]);
    sandbox.refuses("patch demo mod -o out", &["dragon.monsters", "drag.monsters"]);
}

#[test]
fn a_file_that_looks_like_a_towers_block_and_is_not_applied_is_an_error() {
    let (_, block) = raised(1);
    let cases = [
        ("serpex.monsters", "block is from the Extended Levels"),
        ("tower2.monsters", "no tower is called"),
        ("old/deeper/serp.monsters", "a subfolder that wych does not search"),
    ];
    for (name, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("mod/{name}"), &block).write("mod/moon.monsters", raised(2).1);
        let run = sandbox.expect(1, "patch demo mod -o out");
        assert!(run.stderr.contains(cause) && run.stderr.contains(name) && !sandbox.path("out").exists(), "{run:?}");
        sandbox.expect(1, "check demo mod");
        sandbox.expect(0, "patch demo mod --force -o out");
        assert!(sandbox.read("out") == demo_with(raised(2).0, &raised(2).1));
    }
    let sandbox = Sandbox::new();
    sandbox.write("mod/serpex.monsters", &block).refuses("patch demo mod -o out", &["the Extended Levels"]);
    sandbox.write("new/serp.map", &DEMO[demo_offset(Resource::Towers)..][..0x1000]).write("new/serp.switches", [2; 64]);
    assert!(sandbox.expect(1, "check demo-save new").stdout.contains("serp.switches"));
    sandbox.refuses("patch demo mod/serpex.monsters -o out", &["the Extended Levels"]);
}

#[test]
fn other_files_in_a_mod_get_only_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/moon.monsters", raised(2).1).write("mod/._moon.monsters", "macOS").write("mod/linker.map", "");
    assert!(sandbox.expect(0, "patch demo mod -o out").stderr.starts_with("note:"));
}

#[test]
fn monsters_for_the_tower_that_a_save_is_in_are_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("serp.monsters", raised(1).1).write("moon.monsters", raised(2).1);
    assert!(sandbox.expect(1, "patch demo-save serp.monsters -o out").stderr.contains("uses the save's live monsters"));
    sandbox.expect(0, "patch demo-save moon.monsters -o out");
}
