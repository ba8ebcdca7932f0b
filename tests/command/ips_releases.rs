//! An IPS patch names no source, so it goes only where its offsets, or the user, say that it belongs.

use wych::edit::ips;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::damage::DEMO_SAVE;
use crate::support::{at_level, demo_offset, demo_with};

/// A patch that writes one run of bytes.
fn writing(offset: usize, bytes: &[u8]) -> Vec<u8> {
    [b"PATCH", &(offset as u32).to_be_bytes()[1..], &(bytes.len() as u16).to_be_bytes()[..], bytes, b"EOF"].concat()
}

#[test]
fn a_patch_of_a_save_does_not_go_on_an_executable_nor_the_reverse() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "patch demo-save --set orla:level=9 -o saved --ips save.ips");
    sandbox.refuses("patch demo save.ips -o out", &["fits a save", "--made-for demo"]);
    sandbox.refuses("patch demo save.ips --made-for demo -o out", &["seems to be for a save"]);
    sandbox.expect(0, "patch demo-save save.ips -o out");
    assert!(sandbox.read("out") == [&[9], &DEMO_SAVE[1..]].concat());

    sandbox.write("game.ips", ips::create(DEMO, &at_level(9)).unwrap());
    sandbox.refuses("patch demo-save game.ips -o other", &["fits demo better", "--made-for save"]);
    for said in ["demo", "save"] {
        sandbox.refuses(&format!("patch demo-save game.ips --made-for {said} -o other"), &["for an executable"]);
    }
    sandbox.expect(0, "patch demo game.ips -o other");
    assert!(sandbox.read("other") == at_level(9));
}

#[test]
fn a_patch_of_another_release_is_refused_with_or_without_force() {
    let sandbox = Sandbox::new();
    // Each release's first champion, from `docs/formats.md`.
    for (release, level) in [("sps439", 0xE7A6), ("sps102", 0xE866), ("sps43", 0xF202)] {
        sandbox.write("mod.ips", writing(level, &[9]));
        for flags in ["", "--force"] {
            sandbox.refuses(&format!("patch demo mod.ips {flags} -o out"), &["--made-for"]);
        }
        sandbox.refuses(&format!("check demo mod.ips --made-for {release}"), &["cannot be converted", release]);
    }
    sandbox.refuses("patch demo mod.ips --made-for sps4 -o out", &["--made-for", "sps43"]);
}

#[test]
fn the_author_of_a_patch_is_told_if_it_will_need_the_flag() {
    let sandbox = Sandbox::new();
    let unplaced = demo_with(0x2320, &[7]);
    let run = sandbox.write("mod", &unplaced).expect(1, "diff demo mod --ips mod.ips");
    assert!(run.stderr.contains("whoever applies it needs --made-for demo"), "{run:?}");
    sandbox.refuses("patch demo mod.ips -o out", &["--made-for demo"]);
    sandbox.expect(0, "patch demo mod.ips --made-for demo -o out");
    assert!(sandbox.read("out") == unplaced);

    sandbox.write("mod", demo_with(demo_offset(Resource::Weapons), &[7]));
    assert!(!sandbox.expect(1, "diff demo mod --ips plain.ips").stderr.contains("--made-for"));
}
