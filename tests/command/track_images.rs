//! IPF, HFE, extended ADF and flux, as a preservationist uses them.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::snapshots::assert_snapshot;
use crate::support::containers::{gzip, lha, zip};
use crate::support::track_files::{Drive, Format, UNOFFICIAL, ipf, ipf_record, scp, stored_zip, streams};
use crate::support::tracks::{DATA_CELL, Disk, SECTOR_CELLS, TRACK_BYTES, game_disk, track};
use crate::support::{sample, sha256};

const EDIT: &str = "--set 0:level=9 --law hybrid";

/// Each sample, and its SHA-256 after [`EDIT`], as another implementation patched it.
const PATCHED: [(&str, &str); 8] = [
    ("plain.ipf", "f740063b63603ff8761b194f2d9f944ae607f9dfcc5ab717517ede5af7c45105"),
    ("caps.ipf", "44385a8b04c81c987e9be598f155ab5b4329be101e47f1567fe4b7cd27ee4763"),
    ("sps.ipf", "cfb74eda8f16a70796711d290f95173a2ba6967888afd2b3c43f8a6e40f161f0"),
    ("damaged.ipf", "fdfe51b394e18763a5f142ec5a1ea1f5b81dba863f3d3f49456871702e5e19ee"),
    ("v1.hfe", "56f4724c5613b73fd0d4998037331cc9ff622c6103849107855ffd75073ccfe7"),
    ("v3.hfe", "3671cec432f87d16f8d233bd41919d7674013b805aee2d9a335a2936d1e9b0b9"),
    ("ext1.adf", "c58d6930c2fca11f8ad0dffb7bab4a61270c737073cfede8db2d930108383863"),
    ("ext2.adf", "3149e0d333b102a0473b17e705c840fbb9e392a857dc20802969c4671ca695ce"),
];

fn with_samples(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, sample(name));
    }
    sandbox
}

fn demo_disk() -> Disk {
    game_disk(&sample("demo.adf"))
}

#[test]
fn every_sample_decodes_to_its_adf_and_is_patched_to_its_hash() {
    for (name, hash) in PATCHED {
        let sandbox = with_samples(&[name, "demo.adf", "patched.adf"]);
        let is_same_disk = |image: &str, adf: &str| {
            let run = sandbox.expect(0, &format!("diff {image} {adf} --json"));
            serde_json::from_str::<Value>(&run.stdout).unwrap()["disk"]["identical"] == true
        };
        assert!(is_same_disk(name, "demo.adf"), "{name}");

        sandbox.expect(0, &format!("patch {name} -o same"));
        assert!(sandbox.read("same") == sample(name), "{name}");
        sandbox.expect(0, &format!("patch {name} {EDIT} --in-place"));
        assert_eq!(sha256(&sandbox.read(name)), hash, "{name}");
        assert!(is_same_disk(name, "patched.adf") && sandbox.read(&format!("{name}.bak")) == sample(name), "{name}");
    }
}

#[test]
fn flux_is_read_from_a_file_a_folder_or_an_archive_and_written_as_a_plain_adf() {
    let sandbox = Sandbox::new();
    let drive = Drive { cell: 2_060.0, jitter: 150.0, ..Drive::STEADY };
    let (flux, streams) = (scp(&demo_disk(), drive), streams(&demo_disk(), drive));
    streams.iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("dump/{name}"), bytes));
    sandbox.write("dump/._track00.0.raw", "attributes").write("dump.zip", stored_zip(&streams));
    sandbox.write("flux.lha", lha(b"-lh0-", b"disk.scp", &flux)).write("disk.scp", flux);
    for source in ["disk.scp", "flux.lha", "dump", "dump/track40.1.raw", "dump.zip"] {
        let run = sandbox.expect(0, &format!("patch {source} {EDIT} -o out.adf --overwrite"));
        assert!(sandbox.read("out.adf") == sample("patched.adf"), "{source}");
        assert!(run.stderr.contains("this plain ADF lacks track 1 of the"), "{run:?}");
    }
    let run = sandbox.expect(2, &format!("patch disk.scp {EDIT} --in-place"));
    assert!(run.stderr.contains("flux cannot be changed in place"));

    for source in ["dump", "dump/track00.0.raw"] {
        let run = sandbox.expect(2, &format!("patch {source} -o dump/track10.0.raw --overwrite"));
        assert!(run.stderr.contains("one of the inputs"), "{run:?}");
    }

    // A dump is listed once, and its hash is that of its streams in order.
    let joined = Vec::from_iter(streams.iter().flat_map(|(_, bytes)| bytes.clone()));
    let rows = sandbox.json("identify dump");
    let found = json!([rows.as_array().unwrap().len(), rows[0]["containers"], rows[0]["file_sha256"]]);
    assert_eq!(found, json!([1, ["KryoFlux dump"], sha256(&joined)]));

    sandbox.write("dump/other00.0.raw", &streams[0].1);
    assert!(sandbox.expect(2, "show dump").stderr.contains("more than one disk"));
}

#[test]
fn flux_may_pass_the_limit_of_other_files() {
    let sandbox = Sandbox::new();
    let mut flux = scp(&demo_disk(), Drive::STEADY);
    flux.resize(65 << 20, 0);
    sandbox.write("large.zip", stored_zip(&[("disk.scp".to_owned(), flux.clone())])).write("large.scp", flux);
    assert_eq!(sandbox.json("identify large.scp large.zip")[1]["containers"], json!(["zip", "SCP"]));

    std::fs::File::options().write(true).open(sandbox.path("large.scp")).unwrap().set_len(513 << 20).unwrap();
    assert!(sandbox.expect(2, "show large.scp").stderr.contains("over the limit of 512 MiB"));
}

#[test]
fn tracks_are_listed_with_their_states() {
    let sandbox = with_samples(&["damaged.ipf", "demo.adf", "v1.hfe"]);
    let rows = sandbox.json("show damaged.ipf tracks");
    let cells = |track: usize| {
        let keys = ["track", "cylinder", "head", "state", "sectors", "bad_sectors", "calls_itself"];
        Value::from_iter(keys.map(|key| rows[track][key].clone()))
    };
    assert_eq!(cells(1), json!([1, 0, 1, "non-standard", 0, [], null]));
    assert_eq!(cells(19), json!([19, 9, 1, "standard", 11, [], null]));
    assert_eq!(cells(20), json!([20, 10, 0, "bad", 10, [3], null]));
    assert_eq!(cells(21), json!([21, 10, 1, "non-standard", 0, [], 99]));
    assert_eq!(cells(22), json!([22, 11, 0, "empty", 0, [], null]));
    assert_snapshot("tracks", &sandbox.expect(0, "show damaged.ipf tracks").stdout);
    assert!(sandbox.expect(0, "show damaged.ipf tracks --csv").stdout.contains("\n20,10,0,bad,10,3,,,\n"));

    let disk = |name: &str| sandbox.json(&format!("identify {name}"))[0]["disk"]["tracks"].clone();
    assert_eq!(disk("v1.hfe"), json!({"standard": 159, "bad": 0, "non-standard": 9, "empty": 0}));
    assert_eq!(disk("demo.adf"), json!({"standard": 160, "bad": 0, "non-standard": 0, "empty": 0}));

    sandbox.write("two.zip", zip(&[("a.ipf.gz", &gzip(&sample("damaged.ipf"))), ("b.adf", &sample("demo.adf"))]));
    sandbox.refuses("show two.zip tracks", &["more than one floppy", "two.zip::b.adf"]);
    assert_eq!(sandbox.json("show two.zip::a.ipf.gz tracks"), rows);
    assert!(sandbox.expect(0, "show two.zip").stderr.contains("an identical copy on another disk"));

    // Greaseweazle, told that a disk is AmigaDOS, replaces a non-standard track with sound sectors of filler.
    let mut disk = demo_disk();
    disk[1] = track(1, &b"-=[BAD SECTOR]=-".repeat(TRACK_BYTES / 16));
    assert_eq!(sandbox.write("filled.hfe", Format::Hfe1.file(&disk)).json("show filled.hfe tracks")[1]["state"], "bad");
    sandbox.refuses("show demo tracks", &["only an image of an Amiga floppy"]);
    sandbox.refuses("show demo.adf tracks --hex", &["does not apply"]);
}

#[test]
fn a_bad_sector_of_the_game_is_named_and_no_game_is_read() {
    let sandbox = Sandbox::new();
    // Block 871 is the game's, and 880 is the root.
    for (track, sector) in [(79, 2), (80, 0)] {
        let mut disk = demo_disk();
        disk[track][sector * SECTOR_CELLS + DATA_CELL + 101] ^= true;
        sandbox.write("bad.hfe", Format::Hfe1.file(&disk));
        let run = sandbox.expect(2, "show bad.hfe");
        let error = &run.stderr[run.stderr.find("error").unwrap()..];
        assert!(error.contains(&format!("sector {sector} of track {track} is bad")), "{run:?}");
        assert_eq!(sandbox.json("show bad.hfe tracks")[track]["bad_sectors"], json!([sector]));
    }

    let mut disk = demo_disk();
    disk[79] = track(81, &sample("demo.adf")[79 * TRACK_BYTES..][..TRACK_BYTES]);
    sandbox.write("misread.hfe", Format::Hfe1.file(&disk));
    sandbox.refuses("show misread.hfe", &["of track 79 is missing, since the track calls itself 81"]);

    // The area of the last track comes last.
    let mut image = ipf(&demo_disk()[..82], 1, UNOFFICIAL);
    *image.last_mut().unwrap() ^= 1;
    sandbox.write("crc.ipf", image).write("blank.hfe", Format::Hfe1.file(&vec![vec![true; 800]; 160]));
    sandbox.refuses("show crc.ipf", &["of track 81 is lost, since the track's data fails its CRC"]);
    sandbox.refuses("show blank.hfe", &["has no Amiga sectors"]);
}

/// An IPF of the demo that claims to be release 439, with the size and CRC-32 that MAME's list gives for that.
fn forged_original() -> Vec<u8> {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let mut file = ipf(&demo_disk(), 1, 439);
    let room = 1_049_304 - file.len() - 28;
    file.extend(ipf_record(b"DATA", &[room as u32, 0, 0, 999]));
    file.resize(file.len() + room - 4, 0);
    // Running the CRC backwards from the wanted value gives the last four bytes.
    let back = |state: u32, _| if state >> 31 == 1 { (state ^ POLYNOMIAL) << 1 | 1 } else { state << 1 };
    let last = (0..32).fold(!0xA739_658D, back) ^ !crc32fast::hash(&file);
    [file, last.to_le_bytes().to_vec()].concat()
}

#[test]
fn a_patched_ipf_does_not_pass_for_the_original() {
    let sandbox = Sandbox::new();
    sandbox.write("439.ipf", forged_original()).write("claim.ipf", ipf(&demo_disk(), 1, 439));
    assert!(sandbox.expect(0, &format!("patch 439.ipf {EDIT} -o mod.ipf")).stderr.contains("no longer as SPS 439"));
    sandbox.expect(0, &format!("patch claim.ipf {EDIT} -o claim-mod.ipf"));
    let origin = |name: &str| {
        let disk = &sandbox.json(&format!("identify {name}"))[0]["disk"];
        json!([disk["sps_number"], disk["is_known_sps_image"]])
    };
    assert_eq!(origin("439.ipf"), json!([439, true]));
    assert_eq!(origin("claim.ipf"), json!([439, false]));
    assert_eq!(origin("mod.ipf"), json!([null, false]));
    assert!(sandbox.read("claim-mod.ipf") == ipf(&game_disk(&sample("patched.adf")), 1, UNOFFICIAL));
}

#[test]
fn a_patch_of_the_plain_disk_applies_to_a_track_image_but_never_to_its_non_standard_track() {
    let sandbox = with_samples(&["demo.adf", "patched.adf", "v3.hfe"]);
    sandbox.expect(1, "diff demo.adf patched.adf --layer disk --bps disk.bps --ips disk.ips");
    for patch in ["disk.bps", "disk.ips"] {
        sandbox.expect(0, &format!("patch v3.hfe {patch} -o out.hfe --overwrite"));
        assert_eq!(sha256(&sandbox.read("out.hfe")), PATCHED[5].1);
    }

    let mut other = sample("patched.adf");
    other[TRACK_BYTES + 700] = 1;
    sandbox.write("other.adf", other).expect(1, "diff demo.adf other.adf --layer disk --bps other.bps");
    sandbox.refuses("patch v3.hfe other.bps -o no.hfe", &["sector 1 of track 1", "non-standard"]);

    let run = sandbox.expect(0, &format!("patch v3.hfe {EDIT} -o plain.ADF"));
    assert!(sandbox.read("plain.ADF") == sample("patched.adf") && run.stderr.contains("lacks track 1 of the HFE"));
    assert!(sandbox.expect(0, "diff v3.hfe demo.adf").stdout.contains("may also differ on track 1."));
}

#[test]
fn a_boot_block_that_amigados_did_not_install_is_flagged() {
    // The 1.3 boot code finds the library whose name follows it.
    let words = [0x43FA, 0x18, 0x4EAE, 0xFFA0, 0x4A80, 0x670A, 0x2040, 0x2068, 0x16, 0x7000, 0x4E75, 0x70FF, 0x60FA];
    let standard = [words.map(u16::to_be_bytes).as_flattened(), b"dos.library\0"].concat();
    let hooked = [&[0x60, 0x40], &standard[2..]].concat();
    let sandbox = Sandbox::new();
    for (code, state) in [(&[][..], "blank"), (&standard, "standard"), (&hooked, "non-standard")] {
        let mut disk = sample("demo.adf");
        disk[12..][..code.len()].copy_from_slice(code);
        sandbox.write("disk.adf", disk);
        assert_eq!(sandbox.json("identify disk.adf")[0]["disk"]["boot_block"], state);
    }
    assert!(sandbox.expect(0, "identify disk.adf").stdout.contains("not standard: it may be a loader"));
}

#[test]
fn the_outer_files_sha1_and_md5_are_given() {
    let sandbox = with_samples(&["damaged.ipf"]);
    // From sha1sum and md5sum.
    let hashes = json!(["963b05fe16d2ff09180fc6548cd3c6811f7f2861", "a9f65f9eeb52c9f644db465d07313472"]);
    let of = |entry: &Value| json!([entry["file_sha1"], entry["file_md5"]]);
    assert_eq!(of(&sandbox.json("identify damaged.ipf")[0]), hashes);
    sandbox.expect(0, "extract damaged.ipf");
    assert_eq!(
        of(&serde_json::from_slice::<Value>(&sandbox.read("extracted/manifest.json")).unwrap()["source"]),
        hashes
    );
}
