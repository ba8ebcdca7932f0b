//! Binary patches and differences, where a game lies on a disk.

use serde_json::{Value, json};
use wych::edit::{bps, ips};
use wych::game::Game;
use wych::release::{DEMO, Resource, Symbol};

use crate::sandbox::Sandbox;
use crate::support::containers::{gzip, zip};
use crate::support::volumes::System::{Ffs, Ofs};
use crate::support::volumes::{floppy, low_floppy, msa, volume};
use crate::support::{demo_offset, demo_replacing, demo_with, disk, sha256};

fn modded() -> Vec<u8> {
    demo_with(demo_offset(Resource::Pockets) + 4, &[0x30])
}

fn ips(source: &[u8], target: &[u8]) -> Vec<u8> {
    ips::create(source, target).unwrap()
}

#[test]
fn a_patch_goes_on_the_layer_that_it_was_made_for() {
    let sandbox = Sandbox::new();
    let high = |game: &[u8]| floppy(Ffs, &[("BLOODWYCH", game)]);
    let pairs = [[DEMO, &modded()].map(|game| low_floppy(Ofs, game)), [DEMO, &modded()].map(high)];
    for [stock, wanted] in pairs {
        let patches = [
            (ips(&stock, &wanted), "applied to the whole disk"),
            (bps::create(&stock, &wanted), "this patch is for the whole disk"),
            (ips(DEMO, &modded()), "applied to the executable"),
            (bps::create(DEMO, &modded()), ""),
        ];
        for (patch, said) in patches {
            for container in [stock.clone(), gzip(&stock)] {
                let run = sandbox.write("disk", container).write("mod", &patch).expect(0, "patch disk mod -o out");
                assert!(sandbox.read("out") == wanted && run.stderr.contains(said), "{said}: {run:?}");
            }
        }
    }
}

#[test]
fn a_bps_patch_of_an_archive_goes_on_the_archive() {
    let sandbox = Sandbox::new();
    let [stock, wanted] = [DEMO, &modded()].map(|game| zip(&[("game", game)]));
    sandbox.write("game.zip", &stock).write("mod.bps", bps::create(&stock, &wanted));
    sandbox.expect(0, "patch game.zip mod.bps -o out");
    assert!(sandbox.read("out") == modded());
    sandbox.refuses("patch game.zip --set orla:level=9 mod.bps -o other", &["give it first"]);
}

#[test]
fn an_ips_patch_that_may_be_for_either_layer_needs_the_flag() {
    let sandbox = Sandbox::new();
    let stock = low_floppy(Ffs, DEMO);
    let offset = 0x2000;
    let game = demo_with(offset, &[7]);
    let mut whole = stock.clone();
    whole[offset] = 7;
    sandbox.write("disk", &stock).write("mod.ips", ips(DEMO, &game));
    sandbox.refuses("patch disk mod.ips -o out", &["--layer game or --layer disk"]);
    for (layer, wanted) in [("game", low_floppy(Ffs, &game)), ("disk", whole)] {
        sandbox.expect(0, &format!("patch disk mod.ips --layer {layer} -o {layer}.adf"));
        assert!(sandbox.read(&format!("{layer}.adf")) == wanted, "{layer}");
    }
    sandbox.refuses("patch demo mod.ips --layer disk -o out", &["not on a disk"]);
}

#[test]
fn an_ips_patch_of_another_disk_is_refused() {
    let sandbox = Sandbox::new();
    let low = [DEMO, &modded()].map(|game| low_floppy(Ofs, game));
    let high = [DEMO, &modded()].map(|game| floppy(Ofs, &[("BLOODWYCH", game)]));
    sandbox.write("low.ips", ips(&low[0], &low[1])).write("high.ips", ips(&high[0], &high[1]));
    sandbox.write("low.adf", &low[0]).write("high.adf", &high[0]);
    for arguments in ["demo low.ips", "demo high.ips", "high.adf low.ips", "low.adf high.ips"] {
        sandbox.refuses(&format!("patch {arguments} -o out"), &["looks made for a whole disk"]);
    }
}

#[test]
fn a_patch_that_nothing_ties_to_this_copy_gets_a_warning_or_a_refusal() {
    let sandbox = Sandbox::new();
    let other_dump = low_floppy(Ffs, DEMO);
    let mut edited = other_dump.clone();
    edited[0x2320] ^= 7;
    sandbox.write("mod.ips", ips(&other_dump, &edited)).write("mod.bps", bps::create(&other_dump, &edited));
    sandbox.write("disk", floppy(Ofs, &[("BLOODWYCH", DEMO)]));
    for copy in ["disk", "demo"] {
        sandbox.refuses(&format!("patch {copy} mod.ips --dry-run"), &["--made-for demo"]);
        let run = sandbox.expect(0, &format!("patch {copy} mod.ips --made-for demo --dry-run"));
        assert!(run.stderr.contains("warning: mod.ips: the patch changes 1 byte outside the tables"), "{run:?}");
    }
    sandbox.refuses("patch disk mod.bps --force -o out", &["help: give the disk that it was made for"]);
}

#[test]
fn a_record_that_runs_from_a_checksum_into_its_block_is_for_a_disk() {
    let [stock, wanted] = [DEMO, &modded()].map(|game| low_floppy(Ofs, game));
    let checksum = (0..).find(|offset| stock[*offset] != wanted[*offset]).unwrap();
    let data = &wanted[checksum..checksum.next_multiple_of(512)];
    let header = [&(checksum as u32).to_be_bytes()[1..], &(data.len() as u16).to_be_bytes()].concat();
    let sandbox = Sandbox::new();
    sandbox.write("disk", &stock).write("mod.ips", [b"PATCH", &header[..], data, b"EOF"].concat());
    sandbox.refuses("patch demo mod.ips -o out", &["looks made for a whole disk"]);
    sandbox.expect(0, "patch disk mod.ips -o out");
    assert!(sandbox.read("out") == wanted);
}

#[test]
fn a_hex_edit_of_a_disk_needs_the_flag_and_its_bad_checksum_is_an_error() {
    let sandbox = Sandbox::new();
    let stock = low_floppy(Ofs, DEMO);
    let mut edited = stock.clone();
    edited[0x2320] ^= 7;
    sandbox.write("disk", &stock).write("mod.ips", ips(&stock, &edited));
    sandbox.refuses("patch disk mod.ips -o out", &["--layer game or --layer disk"]);
    let run = sandbox.expect(1, "patch disk mod.ips --layer disk --made-for demo -o out");
    assert!(run.stderr.contains("mod.ips: after patching, BLOODWYCH: bad checksum") && !sandbox.path("out").exists());
    sandbox.expect(0, "patch disk mod.ips --layer disk --made-for demo --force -o out");
    assert!(sandbox.read("out") == edited);
}

#[test]
fn a_patch_of_a_disk_keeps_its_other_changes_and_stacks_with_edits() {
    let sandbox = Sandbox::new();
    let with_readme = |game: &[u8], text: &[u8]| floppy(Ofs, &[("BLOODWYCH", game), ("README", text)]);
    let stock = with_readme(DEMO, b"old");
    sandbox.write("disk", &stock).write("mod.ips", ips(&stock, &with_readme(DEMO, b"new")));
    let run = sandbox.expect(0, "patch disk --set 0:pocket_1=0x30 mod.ips --in-place --bps game.bps");
    assert!(sandbox.read("disk") == with_readme(&modded(), b"new"));
    assert!(
        run.stdout.contains("README") && run.stderr.contains("game.bps: this file covers only the executable"),
        "{run:?}"
    );
}

#[test]
fn every_plain_disk_is_patched_in_place() {
    let sandbox = Sandbox::new();
    for (image, kind) in [(volume(Ffs, 4096, &[("BLOODWYCH", DEMO)]), "HDF"), (disk("atari"), "ST")] {
        sandbox.write(kind, &image).expect(0, &format!("patch {kind} --set 0:pocket_1=0x30 --in-place"));
        assert_eq!(image.iter().zip(sandbox.read(kind)).filter(|(old, new)| *old != new).count(), 1);
        let row = &sandbox.json(&format!("identify {kind}"))[0];
        assert_eq!(json!([row["containers"], row["sha256"]]), json!([[kind], sha256(&modded())]));
    }
    sandbox.write("packed", msa(&disk("atari"))).expect(0, "patch packed -o out");
    assert!(sandbox.read("out") == disk("atari"));
}

#[test]
fn a_patch_after_which_a_blow_faults_is_refused() {
    let sandbox = Sandbox::new();
    let layout = Game::demo().layout().clone();
    let illegal = [0x4A, 0xFC];
    for routine in [Symbol::Armour, Symbol::Resolve] {
        let broken = demo_with(layout.offset(layout.symbol(routine).unwrap()).unwrap(), &illegal);
        for patch in [ips(DEMO, &broken), bps::create(DEMO, &broken)] {
            let run = sandbox.write("mod", patch).expect(1, "patch demo mod --made-for demo -o out");
            assert!(run.stderr.contains("illegal instruction") && !sandbox.path("out").exists(), "{run:?}");
            sandbox.expect(1, "check demo mod --made-for demo");
        }
    }
    sandbox
        .write("sound", ips(DEMO, &demo_replacing(&[0x72, 55], &[0x72, 56])))
        .expect(0, "patch demo sound --made-for demo -o out");
}

#[test]
fn a_trailer_is_left_out_but_a_second_patch_or_another_format_is_not() {
    let sandbox = Sandbox::new();
    let patch = ips(DEMO, &modded());
    let run = sandbox.write("mod", [&patch[..], br#"{"title":"x"}"#].concat()).expect(0, "patch demo mod -o out");
    assert!(sandbox.read("out") == modded() && run.stderr.contains("after the patch's end marker"));
    for (file, cause) in [(&patch.repeat(2)[..], "goes on past"), (b"UPS1\x81\0", "UPS"), (b"\xD6\xC3\xC4\0", "xdelta")]
    {
        sandbox.write("mod", file).refuses("patch demo mod -o other", &[cause]);
    }
}

#[test]
fn two_disks_with_one_game_say_what_else_differs() {
    let sandbox = Sandbox::new();
    let old = floppy(Ofs, &[("BLOODWYCH", DEMO), ("kept", b"same"), ("readme", b"old"), ("gone", b"x")]);
    let mut new = floppy(Ofs, &[("BLOODWYCH", DEMO), ("kept", b"same"), ("readme", b"new"), ("intro", b"y")]);
    new[100] = 1;
    sandbox.write("old", &old).write("new", &new).write("old.adz", gzip(&old));

    let result = sandbox.json("diff old new");
    let disk = ["boot_block", "added", "removed", "changed"].map(|key| result["disk"][key].clone());
    assert_eq!(json!([result["identical"], result["files_identical"]]), json!([true, false]));
    assert_eq!(Value::from(disk.to_vec()), json!([true, ["intro"], ["gone"], ["readme"]]));
    for other in ["new", "old.adz", "demo"] {
        let text = sandbox.expect(0, &format!("diff old {other}")).stdout;
        assert!(text.starts_with("The executables are identical, but"), "{text}");
    }
    assert_eq!(sandbox.json("diff old old")["files_identical"], true);

    assert!(
        sandbox
            .expect(0, "diff old new --ips game.ips")
            .stderr
            .contains("--layer disk makes a patch of the whole disk")
    );
    sandbox.expect(0, "diff old new --layer disk --bps disk.bps");
    assert!(bps::apply(&sandbox.read("disk.bps"), &old, false).unwrap() == new);
}

#[test]
fn diff_shows_short_stretches_and_makes_patches() {
    let sandbox = Sandbox::new();
    let mut new = demo_replacing(b"\x05PLATE", b"\x05SLATE");
    new[0x2320..][..2].copy_from_slice(&[0xAB, 0xCD]);
    let banner = DEMO.windows(7).position(|word| word == b"nothing").unwrap();
    new[banner] = b'N';
    let text = sandbox.write("new", &new).expect(1, "diff demo new --ips mod.ips --bps mod.bps").stdout;
    assert!(["\"n\"", "\"N\"", "AB CD", "SLATE MAIL", "STAR SLATE"].iter().all(|shown| text.contains(shown)), "{text}");
    assert!(ips::apply(&sandbox.read("mod.ips"), DEMO).unwrap() == new);
    assert!(bps::apply(&sandbox.read("mod.bps"), DEMO, false).unwrap() == new);
}
