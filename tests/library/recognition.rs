//! Which file is which.

use std::sync::Arc;

use proptest::prelude::*;
use wych::classic::{ArmourRules, Rules};
use wych::container::ProgramError;
use wych::edit::check;
use wych::game::{Game, Unavailable};
use wych::release::{CodeState, DEMO, Edition, IdentifyError, Kind, Recognition, Resource, identify};

use crate::support::editing::extract;
use crate::support::{demo_offset, demo_with, hunk, noise, read, save, seeded};

fn error(bytes: &[u8]) -> IdentifyError {
    identify(bytes, Recognition::ByContent).unwrap_err()
}

#[test]
fn an_edited_copy_is_still_its_release() {
    let identity = identify(&demo_with(demo_offset(Resource::Weapons), &[99]), Recognition::ByContent).unwrap();
    assert_eq!((identity.release.unwrap().id, identity.modified, identity.code), ("demo", true, CodeState::Stock));
    assert_eq!(identity.changed_tables, [Resource::Weapons]);
    assert!(!Game::demo().identity().modified);
}

#[test]
fn every_truncation_is_an_error_that_says_where_the_file_ends() {
    for length in 1..DEMO.len() - 4 {
        assert!(error(&DEMO[..length]).to_string().contains(&format!("({length} bytes)")), "{length}");
    }
    assert_eq!(error(&[]), ProgramError::Empty.into());
}

#[test]
fn foreign_files_are_named() {
    let mut windows = [b"MZ".to_vec(), vec![0; 0x3A], vec![0x40, 0, 0, 0], b"PE\0\0".to_vec()].concat();
    windows.resize(256, 0);
    let cases: [(&[u8], &str); 5] = [
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0", "an ELF file"),
        (b"\xcf\xfa\xed\xfe\x07\0\0\x01\x03\0\0\0\x02\0\0\0", "a Mach-O file"),
        (&windows, "a Windows PE executable"),
        (b"MZ\x90\0\x03\0\0\0\x04\0\0\0\xff\xff\0\0", "a DOS executable; only the Amiga version"),
        (b"PP20\x09\x0a", "packed with PowerPacker"),
    ];
    for (bytes, name) in cases {
        assert!(error(bytes).to_string().contains(name), "{name}");
    }
}

#[test]
fn another_program_is_never_read_as_champions() {
    assert!(matches!(error(&hunk(&[0x4E, 0x75].repeat(200_000))), IdentifyError::NotBloodwych { .. }));
    assert!(matches!(error(&hunk(&vec![0; DEMO.len() - 36])), IdentifyError::NotBloodwych { .. }));
    assert_eq!(error(&hunk(&noise(100_000))), IdentifyError::Packed);
}

#[test]
fn a_save_is_known_by_its_marker_and_needs_its_own_game() {
    let retail = read(save(false));
    let extended = read(save(true));
    assert_eq!(
        (retail.identity().kind, retail.edition(), extended.edition()),
        (Kind::Save, Edition::Retail, Edition::Extended)
    );
    assert!(matches!(Rules::of(&retail), Err(Unavailable::NeedsGame { .. })));
    assert_eq!(retail.with_game(Arc::new(Game::demo())).unwrap().names().champion(0), "ORLA");
    assert!(
        extended
            .with_game(Arc::new(Game::demo()))
            .unwrap_err()
            .to_string()
            .contains("needs the executable of the Extended Levels")
    );
    assert_eq!(error(&vec![0; 50_688]), IdentifyError::UnmarkedSave);
    assert_eq!(error(&save(false)[..50_000]), IdentifyError::SaveSize { size: 50_000 });
}

/// The demo's records behind `padding` bytes, with just the signatures that lead to them and to a shield table.
fn rebuilt(padding: usize, records_operand: Option<u32>) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();
    let records = 0x400 + 64 + padding as u32;
    let address = records_operand.unwrap_or(records);
    // The loader copies what follows it, from offset 20 of the code on, to $400.
    let loader = words(&[0x4DFA, 18, 0x23FC, 0, 0x90, 0, 0x80, 0x41F9, 0, 0x400, 0x10DE, 0x5380, 0x64FA]);
    let lookup = words(&[0x0240, 0x000F, 0xEB40, 0x49F9, (address >> 16) as u16, address as u16, 0xD8C0, 0x4E75]);
    let shields = [words(&[0x0C42, 7, 0x6404, 0xD63B, 0x2004, 0x4E75]), vec![10, 20, 30, 40, 50, 60, 70, 0]].concat();
    let mut code = [loader, lookup, shields].concat();
    code.resize(20 + 64 + padding, 0);
    code.extend(&DEMO[demo_offset(Resource::Stats)..][..0x300]);
    code.resize(code.len() + 0x400, 0);
    hunk(&code)
}

#[test]
fn an_unknown_build_is_read_from_its_operands() {
    for padding in [0, 2, 70_000] {
        let game = read(rebuilt(padding, None));
        assert_eq!((game.identity().release, game.identity().code), (None, CodeState::Unknown));
        assert_eq!(game.champions(), Game::demo().champions());
        assert_eq!(ArmourRules::of(&game).unwrap().total(&game.fighter("13:shield=0x26").unwrap()), 30);
        assert_eq!(Rules::of(&game).unwrap_err(), Unavailable::NotFound { what: "weapon table" });
    }
}

#[test]
fn an_operand_that_points_at_nothing_sound_is_not_trusted() {
    for address in [0x800, 0xFFFF_FFF0] {
        assert!(matches!(error(&rebuilt(0, Some(address))), IdentifyError::NotBloodwych { .. }), "{address:#x}");
    }
}

#[test]
fn a_signature_that_occurs_twice_is_an_error() {
    let mut file = rebuilt(64, None);
    file.copy_within(32 + 26..32 + 42, 32 + 100);
    assert!(matches!(error(&file), IdentifyError::Ambiguous { first: 58, second: 132, .. }));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Half the changes fall on the header, where they do most harm.
    #[test]
    fn no_change_of_a_byte_panics(offset in prop_oneof![0..40_usize, 0..DEMO.len()], byte: u8) {
        match Game::read(demo_with(offset, &[byte]), Recognition::ByContent) {
            Ok(game) => {
                prop_assert_eq!(game.identity().modified, DEMO[offset] != byte);
                prop_assert!(!extract(&game).is_empty() && check(&game, None).len() < 10);
            }
            Err(_) => prop_assert!(!(32..DEMO.len() - 4).contains(&offset)),
        }
    }
}
