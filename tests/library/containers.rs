//! Disks and archives: nested, damaged and too large.

use proptest::prelude::*;
use wych::container::{ContainerError, Search, search};
use wych::release::DEMO;

use crate::support::containers::{dms, gzip, zip};
use crate::support::{demo_with, disk, fixture, seeded};

// The limits that `docs/reference/commands.md` states.
const MAX_DEPTH: usize = 8;
const MAX_ENTRIES: usize = 10_000;
const MAX_FILE_BYTES: usize = 64 << 20;

const BLOCK: usize = 512;
const ROOT: usize = 880 * BLOCK;

fn find(bytes: Vec<u8>, wanted: &[u8]) -> Result<Search<()>, ContainerError> {
    search(bytes, |file| (file == wanted).then_some(()))
}

fn paths(bytes: Vec<u8>) -> Vec<String> {
    find(bytes, DEMO).unwrap().found.into_iter().map(|found| found.path).collect()
}

/// The offset of the header block that holds `name`.
fn header(image: &[u8], name: &[u8]) -> usize {
    let counted = [&[name.len() as u8], name].concat();
    image.chunks(BLOCK).position(|block| block[432..].starts_with(&counted)).unwrap() * BLOCK
}

#[test]
fn every_kind_of_container_is_searched_and_they_nest() {
    for system in ["ofs", "ffs"] {
        for wrapped in [disk(system), gzip(&disk(system)), dms(&disk(system))] {
            assert_eq!(find(wrapped.clone(), DEMO).unwrap().warnings, [""; 0]);
            assert_eq!(paths(wrapped), ["C/BLOODWYCH"]);
        }
    }
    let inner = zip(&[("install.lha", &fixture("containers/demo.lha"))]);
    let outer = zip(&[("a/readme", b"hello"), ("a/more.zip", &inner), ("disk.dms", &dms(&disk("ofs")))]);
    assert_eq!(paths(outer), ["a/more.zip/install.lha/Bloodwych/data/BLOODWYCH", "disk.dms/C/BLOODWYCH"]);
}

#[test]
#[ignore = "needs Debian's xdms"]
fn xdms_unpacks_the_tests_dms_to_the_same_disk() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("disk.dms"), dms(&disk("ofs"))).unwrap();
    let status =
        std::process::Command::new("xdms").args(["-q", "u", "disk.dms", "+disk.adf"]).current_dir(&folder).status();
    assert!(status.unwrap().success() && std::fs::read(folder.path().join("disk.adf")).unwrap() == disk("ofs"));
}

#[test]
fn patching_a_disk_touches_only_the_blocks_that_change() {
    let mut modded = demo_with(0x420, &[99]);
    modded[0x2400] = 1;
    for system in ["ofs", "ffs"] {
        let image = disk(system);
        let patched = find(image.clone(), DEMO).unwrap().found[0].disk.as_ref().unwrap().replace(&modded).unwrap();
        assert_eq!(image.chunks(BLOCK).zip(patched.chunks(BLOCK)).filter(|(old, new)| old != new).count(), 2);
        let reread = find(patched, &modded).unwrap();
        assert_eq!((reread.found.len(), reread.warnings), (1, Vec::new()));
    }
}

#[test]
fn light_damage_gives_a_warning_and_still_reads() {
    let image = disk("ofs");
    let data = image.chunks(BLOCK).position(|block| block[24..].starts_with(&DEMO[..8])).unwrap() * BLOCK;
    let bitmap = u32::from_be_bytes(image[ROOT + 316..][..4].try_into().unwrap()) as usize * BLOCK;
    let flipped = |offsets: &[usize]| {
        let mut image = image.clone();
        for offset in offsets {
            image[*offset] ^= 1;
        }
        image
    };
    let cases = [
        (flipped(&[ROOT + 23]), "bad checksum in the root block"),
        (flipped(&[header(&image, b"BLOODWYCH") + 23]), "bad checksum in block"),
        (flipped(&[data + 23]), "bad checksum in 1 data block"),
        (flipped(&[bitmap + 7]), "block"),
        ([&image[..], b"extra"].concat(), "901125 bytes"),
    ];
    for (damaged, warning) in cases {
        let search = find(damaged, DEMO).unwrap();
        assert!(
            search.found.len() == 1 && search.warnings.iter().any(|own| own.contains(warning)),
            "{warning}: {:?}",
            search.warnings
        );
    }
}

#[test]
fn a_chain_that_loops_ends() {
    let mut image = disk("ffs");
    let file = header(&image, b"BLOODWYCH");
    image[file + 496..][..4].copy_from_slice(&((file / BLOCK) as u32).to_be_bytes());
    let search = find(image, DEMO).unwrap();
    assert!(
        search.found.len() == 1 && search.warnings.iter().any(|warning| warning.contains("loops")),
        "{:?}",
        search.warnings
    );
}

#[test]
fn a_disk_without_a_file_system_is_named() {
    for start in [&b"\0\0\0\0"[..], b"DOS\0"] {
        assert_eq!(find([start, &vec![0; 1760 * BLOCK - 4]].concat(), DEMO).unwrap_err(), ContainerError::NoFileSystem);
    }
}

#[test]
fn an_archive_past_a_limit_is_refused() {
    let nested = |depth| (0..depth).fold(DEMO.to_vec(), |inner, _| gzip(&inner));
    assert_eq!(paths(nested(MAX_DEPTH)).len(), 1);
    let names: Vec<String> = (0..=MAX_ENTRIES).map(|number| number.to_string()).collect();
    let crowded = zip(&names.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>());
    let largest = gzip(&vec![0; MAX_FILE_BYTES]);
    let bombs = [gzip(&vec![0; MAX_FILE_BYTES + 1]), zip(&["a", "b", "c", "d", "e"].map(|name| (name, &largest[..])))];
    for archive in [nested(MAX_DEPTH + 1), crowded].into_iter().chain(bombs) {
        assert!(matches!(find(archive, DEMO), Err(ContainerError::PastLimit { .. })));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The changes fall where the structure is. Whatever is still found must patch without a panic too.
    #[test]
    fn no_damage_to_a_container_panics(kind in 0..5_usize, changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut bytes = match kind {
            0 => disk("ofs"),
            1 => disk("ffs"),
            2 => fixture("containers/demo.lha"),
            3 => zip(&[("game", DEMO)]),
            _ => dms(&disk("ffs"))[..12_000].to_vec(),
        };
        let places: Vec<usize> = match kind {
            0 | 1 => [ROOT, header(&bytes, b"C"), header(&bytes, b"BLOODWYCH")].iter().flat_map(|at| *at..at + BLOCK).collect(),
            _ => (0..90).chain(bytes.len() - 90..bytes.len()).collect(),
        };
        for (at, byte) in changes {
            bytes[*at.get(&places)] = byte;
        }
        let size = bytes.len();
        for found in search(bytes, Some).into_iter().flat_map(|search| search.found) {
            prop_assert!(found.disk.is_none_or(|disk| disk.replace(&found.item).is_ok_and(|image| image.len() == size)));
        }
    }
}
