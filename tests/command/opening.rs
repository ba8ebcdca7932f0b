//! The files that people really have: each is read, or is refused as what it is.

use wych::release::DEMO;

use crate::sandbox::Sandbox;
use crate::support::containers::{crc16, dms_of, gzip, lha, tracks, zip};
use crate::support::volumes::System::{Ffs, Ofs};
use crate::support::volumes::{BLOCK, CYLINDER, floppy, msa, seal, volume};
use crate::support::{disk, hunk, longs, noise, save, sha256};

const GAME: [(&str, &[u8]); 1] = [("BLOODWYCH", DEMO)];
const NO_GAME: &str = "holds no Bloodwych executable or save";

/// The demo must be found whole. Returns the warnings.
#[track_caller]
fn warnings_on_finding(name: &str, file: &[u8]) -> String {
    let sandbox = Sandbox::new();
    let run = sandbox.write(name, file).expect(0, &format!("identify {name}"));
    assert!(run.stdout.contains(&sha256(DEMO)), "{name}: {run:?}");
    run.stderr
}

/// The file must be refused, and not called damaged. Returns the message.
#[track_caller]
fn sound_but_refused(file: &[u8]) -> String {
    let message = Sandbox::new().write("file", file).expect(2, "identify file").stderr;
    assert!(message.starts_with("error: ") && message.contains("help: "), "{message}");
    assert!(!message.contains("damaged") && !message.contains("again"), "{message}");
    message
}

fn replaced(file: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    while let Some(offset) = file.windows(from.len()).position(|window| window == from) {
        file[offset..][..to.len()].copy_from_slice(to);
    }
    file
}

#[test]
fn sound_containers_open_without_a_warning() {
    let adf = floppy(Ofs, &GAME);
    let advert = [&b"DOS\0BBS advert"[..], &[0; CYLINDER - 14]].concat();
    let backwards: Vec<_> = tracks(&adf).into_iter().rev().collect();
    let not_empty: Vec<_> = tracks(&adf).into_iter().filter(|(_, track)| track.iter().any(|byte| *byte != 0)).collect();
    let zipped = zip(&[("Bloodwych.adf", &adf)]);
    let files = [
        ("advert.dms", dms_of(&[vec![(0xFFFF, &b"banner"[..]), (0, &advert[..])], tracks(&adf)].concat(), 0)),
        ("backwards.dms", dms_of(&backwards, 0)),
        ("no-zero.dms", dms_of(&not_empty, 1)),
        ("padded.dms", [dms_of(&tracks(&adf), 0), vec![0x1A; 5]].concat()),
        ("members.adz", [gzip(&adf[..40 * CYLINDER]), gzip(&adf[40 * CYLINDER..]), vec![0; 9]].concat()),
        ("82-cylinders.adf", [adf.clone(), vec![0; 2 * CYLINDER]].concat()),
        ("high-density.adf", volume(Ffs, 3520, &GAME)),
        ("small.hdf", volume(Ofs, 320, &GAME)),
        ("ffs.hdf", volume(Ffs, 4096, &GAME)),
        ("odd-size.hdf", [volume(Ffs, 4096, &GAME), vec![0; 13 * BLOCK + 7]].concat()),
        ("gzipped.hdz", gzip(&volume(Ofs, 8192, &GAME))),
        ("split-marker.zip", [b"PK\x07\x08", &zipped[..]].concat()),
        ("self-extracting.exe", [b"MZ", &[0; 510][..], &zipped].concat()),
        ("atari.st", disk("atari")),
        ("atari.msa", msa(&disk("atari"))),
    ];
    for (name, file) in files {
        assert_eq!(warnings_on_finding(name, &file), "", "{name}");
    }
}

#[test]
fn a_hardfile_may_be_larger_than_any_other_file() {
    let hardfile = volume(Ffs, (65 << 20) / BLOCK, &GAME);
    warnings_on_finding("large.hdf", &hardfile);
    warnings_on_finding("large.hdz", &gzip(&hardfile));
}

#[test]
fn a_blank_boot_block_is_a_warning_on_either_file_system() {
    for system in [Ofs, Ffs] {
        let mut adf = floppy(system, &GAME);
        adf[..2 * BLOCK].fill(0);
        assert!(warnings_on_finding("blank.adf", &adf).contains("the boot block names no file system"));
    }
}

#[test]
fn a_lost_track_costs_only_the_files_on_it() {
    // On FFS no checksum would show that a track of zeros is not the game's.
    let adf = floppy(Ffs, &[("filler", &[1; 30 * BLOCK]), GAME[0]]);
    let with_bad_track = |number: usize| {
        let mut archive = dms_of(&tracks(&adf), 0);
        archive[56 + (number + 1) * 20 + number * CYLINDER] ^= 1;
        archive
    };
    assert!(warnings_on_finding("bad.dms", &with_bad_track(10)).contains("is missing 1 track, starting with track 10"));

    let whole = dms_of(&tracks(&adf), 1);
    let cut_between_tracks = whole[..56 + 42 * (20 + CYLINDER)].to_vec();
    for archive in [with_bad_track(42), cut_between_tracks] {
        Sandbox::new().write("lost.dms", archive).refuses("identify lost.dms", &["track 42", "damaged DMS"]);
    }
}

#[test]
fn a_track_whose_code_tables_are_noise_is_lost_like_any_other() {
    let packed = [0x00, 0x4B, 0x01, 0xF0].as_slice();
    let mut archive = dms_of(&tracks(&floppy(Ffs, &GAME)), 0);
    // Track 10 again, in the heavy mode with new tables. Their one symbol for a match's place is past the table.
    let header = [u16::from_be_bytes(*b"TR"), 10, 0, 4, 0x2C00, 0x2C00, 0x0205, 1, crc16(packed)].map(u16::to_be_bytes);
    archive.extend([header.as_flattened(), &crc16(header.as_flattened()).to_be_bytes(), packed].concat());
    assert!(warnings_on_finding("noise.dms", &archive).contains("starting with track 10"));
}

#[test]
fn of_two_different_disks_with_one_game_the_one_taken_is_named() {
    let sandbox = Sandbox::new();
    let [ofs, ffs] = [Ofs, Ffs].map(|system| floppy(system, &GAME));
    let note = sandbox.write("two.zip", zip(&[("a.adf", &ofs), ("b.adf", &ffs)])).expect(0, "armour two.zip").stderr;
    assert!(note.contains("using a.adf/BLOODWYCH") && note.contains("two.zip::b.adf/BLOODWYCH"), "{note}");
    assert_eq!(
        sandbox.write("two.zip", zip(&[("a.adf", &ofs), ("b.adf", &ofs)])).expect(0, "armour two.zip").stderr,
        ""
    );
}

#[test]
fn names_are_read_in_their_own_character_sets() {
    let sandbox = Sandbox::new();
    sandbox.write("latin1.lha", lha(b"-lh0-", b"f\xFCr\\BLOODWYCH\0a comment", DEMO));
    sandbox.write("cp437.zip", replaced(&zip(&[("fXr/BLOODWYCH", DEMO)]), b"fXr/", b"f\x81r/"));
    for archive in ["latin1.lha", "cp437.zip"] {
        assert_eq!(sandbox.json(&format!("identify {archive}::für"))[0]["inside"], "für/BLOODWYCH");
    }
}

#[test]
fn an_executable_is_read_as_the_loader_reads_it() {
    let sandbox = Sandbox::new();
    let endings: [&[u32]; 4] = [&[], &[0x2000_03FF, 1, 0, 0x3F2], &[0x3FD, 0, 0x3F2], &[0x3FD, 0x1_0000, 0x4_0000]];
    for ending in endings {
        sandbox.write("game", [&DEMO[..DEMO.len() - 4], &longs(ending)].concat());
        assert_eq!(sandbox.json("identify game")[0]["release"], "demo", "{ending:x?}");
    }
}

#[test]
fn a_save_whose_first_bytes_spell_gzip_is_a_save_inside_an_archive_too() {
    let mut save = save(false);
    save[..4].copy_from_slice(&[0x1F, 0x8B, 8, 0]);
    assert_eq!(Sandbox::new().write("a.zip", zip(&[("s", &save)])).json("identify a.zip")[0]["kind"], "save");
}

#[test]
fn a_sound_container_without_the_game_is_not_damaged() {
    let readme = floppy(Ofs, &[("README", b"x")]);
    let mut stale_bitmap = readme.clone();
    stale_bitmap[880 * BLOCK + 312..][..4].fill(0);
    seal(&mut stale_bitmap[880 * BLOCK..][..BLOCK], 5);
    let other_slave = hunk(b"\x70\xFF\x4E\x75WHDLOADSLemmings");
    let plain =
        [[readme, vec![0; 2 * CYLINDER]].concat(), stale_bitmap, lha(b"-lh0-", b"flag", &[0]), gzip(&other_slave)];
    for file in plain {
        assert!(sound_but_refused(&file).contains(&format!("{NO_GAME}\n")));
    }

    let packed = hunk(&noise(5000));
    let cut_short = &gzip(&noise(500))[..200];
    let hinted = [
        (zip(&[("save.adf", &[0; 901_120])]), "save.adf: "),
        (floppy(Ofs, &[("MED", &packed)]), "MED: "),
        (zip(&[("other.gz", cut_short)]), "other.gz: "),
        (gzip(&floppy(Ofs, &[("other.gz", cut_short)])), "other.gz: "),
    ];
    for (file, hint) in hinted {
        let message = Sandbox::new().write("file", file).expect(2, "identify file").stderr;
        assert!(!message.contains("damaged"), "{message}");
        let (headline, help) = message.split_once("help: ").unwrap();
        assert!(headline.contains(NO_GAME) && !headline.contains(hint) && help.contains(hint), "{message}");
    }
    let cracked = floppy(Ofs, &[("MED", &packed), ("BLOODWYCH", &packed)]);
    assert!(sound_but_refused(&cracked).contains("no readable Bloodwych: BLOODWYCH: this executable looks packed"));
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let signed = |signature: &[u8]| [signature, &[0; 2000]].concat();
    let zip_with = |field: usize, value: u8| {
        let mut archive = zip(&[("Bloodwych.adf", b"contents")]);
        let record = archive.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        // The directory's record has one more field before this one than the entry's own header.
        archive[field] = value;
        archive[record + field + 2] = value;
        archive
    };
    let packed = hunk(&noise(150_000));
    let loader = hunk(&noise(600));
    let installer = hunk(b"\x70\xFF\x4E\x75WHDLOADSBloodwych");
    let files = [
        (signed(b"RSY\0"), "STX"),
        (signed(b"HXCPICFE\x01"), "the HFE uses version 2"),
        (signed(b"SCP\0\0\0\0\0\0\x08"), "the SCP uses flux times of 8 bits"),
        (signed(b"ASF "), "UAE save state"),
        (signed(b"RDSK"), "partitioned hardfile"),
        ([&b"RDSK"[..], &vec![0; 65 << 20]].concat(), "partitioned hardfile"),
        (signed(b"7z\xBC\xAF\x27\x1C"), "7-Zip"),
        (signed(b"UPS1"), "UPS patch"),
        (signed(b"\xD6\xC3\xC4"), "xdelta patch"),
        (signed(b"PK\x07\x08PK\x03\x04"), "uses several parts"),
        ([&[7; 99][..], b"PK\x05\x06\x02", &[0; 17]].concat(), "the last part of a split zip"),
        (zip_with(8, 14), "uses the method LZMA"),
        (zip_with(8, 12), "uses the method bzip2"),
        (zip_with(6, 1), "uses a password"),
        (dms_of(&tracks(&floppy(Ofs, &GAME)), 2), "uses a password"),
        (lha(b"-lh2-", b"BLOODWYCH", DEMO), "uses the method -lh2-"),
        (packed[..packed.len() - 4].to_vec(), "looks packed"),
        ([&loader[..loader.len() - 4], &longs(&[0x3F5, 0, 0, 0x3F6]), &noise(150_000)].concat(), "looks packed"),
        (lha(b"-lh0-", b"Game.Slave", &installer), "this is a WHDLoad slave"),
    ];
    for (file, name) in files {
        let message = sound_but_refused(&file);
        assert!(message.lines().next().unwrap().contains(name), "{name}: {message}");
    }
}
