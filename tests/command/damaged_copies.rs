//! Copies as dumping tools and emulators leave them: with unread sectors, bad checksums or padding.

use serde_json::json;
use wych::release::{DEMO, Resource};

use crate::sandbox::Sandbox;
use crate::support::damage::DEMO_SAVE;
use crate::support::volumes::System::{Ffs, Ofs};
use crate::support::volumes::{BLOCK, floppy};
use crate::support::{at_level, demo_offset};

const FILLER: &[u8] = b"-=[BAD SECTOR]=-";

/// Where a disk has the first of these bytes.
fn place_of(disk: &[u8], bytes: &[u8]) -> usize {
    disk.windows(bytes.len()).position(|found| found == bytes).unwrap()
}

fn with_unread_sector(mut disk: Vec<u8>, offset: usize) -> Vec<u8> {
    disk[offset / BLOCK * BLOCK..][..BLOCK].copy_from_slice(&FILLER.repeat(BLOCK / FILLER.len()));
    disk
}

fn champions() -> &'static [u8] {
    &DEMO[demo_offset(Resource::Stats)..][..16]
}

#[test]
fn a_game_with_an_unread_sector_is_refused_and_never_called_a_mod() {
    let sandbox = Sandbox::new();
    for system in [Ofs, Ffs] {
        let disk = floppy(system, &[("BLOODWYCH", DEMO)]);
        let place = place_of(&disk, champions());
        sandbox.write("disk", with_unread_sector(disk, place));
        for command in ["identify disk", "patch disk --set orla:level=9 --force -o out", "extract disk"] {
            sandbox.refuses(command, &["could not read"]);
        }
    }
    let copied_off = with_unread_sector(DEMO.to_vec(), demo_offset(Resource::Portraits) + BLOCK);
    sandbox.write("game", copied_off).refuses("identify game", &["could not read"]);
}

#[test]
fn an_unread_sector_elsewhere_on_the_disk_is_told_and_the_game_is_read() {
    let disk = floppy(Ffs, &[("BLOODWYCH", DEMO)]);
    let sandbox = Sandbox::new();
    let run = sandbox.write("disk", with_unread_sector(disk, 5 * BLOCK)).expect(0, "identify disk");
    assert!(run.stderr.contains("1 bad sector, starting with block 5"), "{run:?}");
    assert_eq!(sandbox.json("identify disk")[0]["modified"], false);
}

#[test]
fn a_bad_checksum_inside_the_game_is_damage_and_a_right_one_is_a_mod() {
    let sandbox = Sandbox::new();
    let mut disk = floppy(Ofs, &[("BLOODWYCH", DEMO)]);
    let level = place_of(&disk, champions());
    disk[level] = 9;
    sandbox.write("damaged", disk).write("modded", floppy(Ofs, &[("BLOODWYCH", &at_level(9))]));
    let state = |name: &str| {
        let entry = &sandbox.json(&format!("identify {name}"))[0];
        json!([entry["modified"], entry["damaged"]])
    };
    assert_eq!([state("damaged"), state("modded")], [json!([false, true]), json!([true, null])]);
    let text = sandbox.expect(0, "identify damaged").stdout;
    assert!(text.contains("damaged: one of its disk blocks") && !text.contains("modified"), "{text}");

    let run = sandbox.expect(1, "patch damaged --set pellam:level=5 -o out");
    assert!(run.stderr.contains("dump the disk again") && !sandbox.path("out").exists(), "{run:?}");
    sandbox.expect(0, "extract damaged");
    assert!(String::from_utf8(sandbox.read("extracted/manifest.json")).unwrap().contains("\"damaged\": true"));
}

#[test]
fn a_sector_of_zeros_or_a_repeated_one_is_damage_in_spite_of_its_checksum() {
    let sandbox = Sandbox::new();
    let disk = floppy(Ofs, &[("BLOODWYCH", DEMO)]);
    let start = place_of(&disk, champions()) / BLOCK * BLOCK;
    for sector in [&[0; BLOCK], &disk[start + BLOCK..][..BLOCK]] {
        sandbox.write("disk", [&disk[..start], sector, &disk[start + BLOCK..]].concat());
        assert_eq!(sandbox.json("identify disk")[0]["damaged"], true);
        sandbox.expect(1, "patch disk --set 9:level=2 -o out");
    }
}

#[test]
fn a_save_with_padding_is_read_with_a_warning_and_keeps_the_padding() {
    let sandbox = Sandbox::new();
    for (size, filler) in [(65_536, 0), (DEMO_SAVE.len() + 128, 0x1A), (1 << 20, 0)] {
        let mut padded = DEMO_SAVE.to_vec();
        padded.resize(size, filler);
        let run = sandbox.write("save", &padded).expect(0, "patch save --set 0:level=9 -o out");
        assert!(run.stderr.contains(&format!("{} extra bytes", size - DEMO_SAVE.len())), "{run:?}");
        padded[0] = 9;
        assert!(sandbox.read("out") == padded);
    }
    sandbox.write("two", DEMO_SAVE.repeat(2)).refuses("identify two", &["50688"]);
}
