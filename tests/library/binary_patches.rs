//! IPS and BPS. `tools/crosscheck.py` holds both against independent tools.

use proptest::prelude::*;
use wych::api::{Edit, File, patch};
use wych::diagnostic::Diagnose;
use wych::edit::{PatchError, bps, ips};
use wych::game::Game;
use wych::release::{DEMO, Resource};

use crate::support::editing::{Editing, copy_of};
use crate::support::{demo_offset, demo_with, seeded};

/// A BPS patch with this body and true checksums.
fn sealed(body: &[u8], source: &[u8], target: &[u8]) -> Vec<u8> {
    let patch =
        [b"BPS1", body, &crc32fast::hash(source).to_le_bytes(), &crc32fast::hash(target).to_le_bytes()].concat();
    [&patch[..], &crc32fast::hash(&patch).to_le_bytes()].concat()
}

#[test]
fn ips_has_records_runs_and_truncation() {
    let patch = b"PATCH\0\0\x01\0\x02XY\0\0\x06\0\0\0\x03ZEOF";
    assert_eq!(ips::apply(patch, b"abcd").unwrap(), b"aXYd\0\0ZZZ");
    assert_eq!(ips::apply(&[&patch[..], b"\0\0\x02"].concat(), b"abcd").unwrap(), b"aX");
    assert_eq!(ips::create(b"abcd", b"aXYd").unwrap(), b"PATCH\0\0\x01\0\x02XYEOF");
    assert!((0..patch.len()).all(|length| ips::apply(&patch[..length], b"abcd").is_err()));
}

#[test]
fn ips_steps_around_the_offset_that_spells_its_end_and_splits_long_runs() {
    let source = vec![0; 0x47_0000];
    let mut target = source.clone();
    target[0x45_4F46..].fill(1);
    assert!(ips::apply(&ips::create(&source, &target).unwrap(), &source).unwrap() == target);
    assert_eq!(ips::create(&vec![0; 1 << 24], &vec![0; (1 << 24) + 1]), Err(PatchError::PastIpsLimit));
}

#[test]
fn bps_has_four_actions() {
    // Sizes 4 and 9, one byte of metadata; read 1, insert X, copy 2 from source 2, copy 4 from target 2, copy 1 back 4.
    let body = [0x84, 0x89, 0x81, b'm', 0x80, 0x81, b'X', 0x86, 0x84, 0x8F, 0x84, 0x82, 0x89];
    assert_eq!(bps::apply(&sealed(&body, b"abcd", b"aXcdcdcda"), b"abcd", false).unwrap(), b"aXcdcdcda");
    assert!(matches!(bps::apply(&sealed(&body, b"abcd", b"other"), b"abcd", false), Err(PatchError::Damaged { .. })));
}

#[test]
fn a_patch_cannot_ask_for_unbounded_work() {
    let huge = sealed(&[0x80, 0, 0, 0, 0, 0x81, 0x80], b"", b"");
    assert!(matches!(bps::apply(&huge, b"", false), Err(PatchError::TooLarge { .. })));
    let runs = [b"PATCH".to_vec(), b"\0\0\0\0\0\xff\xffZ".repeat(5000), b"EOF".to_vec()].concat();
    assert!(matches!(ips::apply(&runs, b""), Err(PatchError::TooLarge { .. })));
}

#[test]
fn bps_names_the_release_that_it_needs_and_stacks_when_forced() {
    let stats = demo_offset(Resource::Stats);
    let [first, second] = [0, 1].map(|byte| bps::create(DEMO, &demo_with(stats + byte, &[77])));
    let mut editing = Editing::new(&Game::demo());
    editing.apply_file(&first).unwrap();
    assert_eq!(
        *editing.apply_file(&first).unwrap_err().diagnostic,
        PatchError::AlreadyApplied.diagnostic().about("edits.txt")
    );
    assert!(editing.apply_file(&second).unwrap_err().to_string().contains("the patch needs stock demo"));
    editing.apply(Edit::File(File::new("second.bps", second)), true).unwrap();
    assert!(editing.bytes() == demo_with(stats, &[77, 77]));
    assert!(matches!(bps::apply(&first, &DEMO[4..], true), Err(PatchError::WrongSource { .. })));
}

#[test]
fn a_patch_that_breaks_the_game_is_noticed() {
    let mut editing = Editing::new(&Game::demo());
    let refusal = editing.apply_file(b"PATCH\0\0\0\0\x04junkEOF").unwrap_err().to_string();
    assert!(refusal.contains("does not name its release") && editing.bytes() == DEMO, "{refusal}");

    let mut request = patch::Request::default();
    request.edits.push(Edit::File(File::new("junk.bps", bps::create(DEMO, &demo_with(0, b"junk")))));
    assert!(copy_of(&Game::demo()).patch(&request).unwrap().result.unreadable.is_some());
    request.edits.push(Edit::Set("orla:level=1".to_owned()));
    assert!(copy_of(&Game::demo()).patch(&request).is_err());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn both_formats_round_trip(source in prop::collection::vec(0..3_u8, 0..400), target in prop::collection::vec(0..3_u8, 0..400)) {
        prop_assert_eq!(&ips::apply(&ips::create(&source, &target).unwrap(), &source).unwrap(), &target);
        prop_assert_eq!(&bps::apply(&bps::create(&source, &target), &source, false).unwrap(), &target);
    }

    #[test]
    fn any_changed_byte_of_a_bps_patch_is_refused(at: prop::sample::Index, flip in 1..=255_u8) {
        let mut patch = bps::create(b"abcdefgh", b"abXdefYhi");
        *at.get_mut(&mut patch) ^= flip;
        prop_assert!(bps::apply(&patch, b"abcdefgh", true).is_err());
    }
}
