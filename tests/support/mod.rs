//! What the test binaries share.
#![allow(dead_code, reason = "each binary uses a part")]
#![allow(clippy::field_reassign_with_default, reason = "outside the library, requests cannot be built by a literal")]

pub mod containers;
pub mod damage;
pub mod editing;
pub mod mods;
pub mod track_files;
pub mod tracks;
pub mod volumes;
pub mod world;

use std::io::Read;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};
use wych::cpu::{Plan, Proof};
use wych::game::Game;
use wych::release::{DEMO, Recognition, Resource};

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(project("fixtures").join(path)).unwrap()
}

pub fn fixture_text(path: &str) -> String {
    String::from_utf8(fixture(path)).unwrap()
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A disk that xdftool made, with the demo at `C/BLOODWYCH`; `system` is `ofs` or `ffs`. mtools made `atari`.
pub fn disk(system: &str) -> Vec<u8> {
    let mut image = Vec::new();
    let extension = if system == "atari" { "st.gz" } else { "adz" };
    flate2::read::GzDecoder::new(&fixture(&format!("containers/{system}.{extension}"))[..])
        .read_to_end(&mut image)
        .unwrap();
    image
}

/// One of the track images in `fixtures/disks`.
pub fn sample(name: &str) -> Vec<u8> {
    let mut image = Vec::new();
    lzma_rs::xz_decompress(&mut &fixture(&format!("disks/{name}.xz"))[..], &mut image).unwrap();
    image
}

pub fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_be_bytes()).collect()
}

/// An Amiga executable with this code.
pub fn hunk(code: &[u8]) -> Vec<u8> {
    let size = code.len().div_ceil(4) as u32;
    let padding = vec![0; size as usize * 4 - code.len()];
    [&longs(&[0x3F3, 0, 1, 0, 0, size, 0x3E9, size]), code, &padding, &longs(&[0x3F2])].concat()
}

/// Bytes that look compressed.
pub fn noise(count: u32) -> Vec<u8> {
    (0..count).map(|number| crc32fast::hash(&number.to_le_bytes()) as u8).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1989), failure_persistence: None, ..Config::default() }
}

pub fn read(bytes: Vec<u8>) -> Game {
    Game::read(bytes, Recognition::ByContent).unwrap()
}

pub fn demo_offset(resource: Resource) -> usize {
    Game::demo().layout().table(resource).unwrap().start
}

/// The demo with its first champion at this level.
pub fn at_level(level: u8) -> Vec<u8> {
    demo_with(demo_offset(Resource::Stats), &[level])
}

pub fn demo_with(offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = DEMO.to_vec();
    file[offset..][..bytes.len()].copy_from_slice(bytes);
    file
}

/// The demo with `from`, which must occur in it once, replaced by as many bytes.
pub fn demo_replacing(from: &[u8], to: &[u8]) -> Vec<u8> {
    let hits: Vec<usize> = (0..DEMO.len()).filter(|at| DEMO[*at..].starts_with(from)).collect();
    assert_eq!((hits.len(), from.len()), (1, to.len()));
    demo_with(hits[0], to)
}

/// A retail save of the demo's champions, or an Extended Levels save of blank ones.
pub fn save(is_extended: bool) -> Vec<u8> {
    let mut file = vec![0; 50_688];
    if !is_extended {
        file[..0x300].copy_from_slice(&DEMO[demo_offset(Resource::Stats)..][..0x300]);
    }
    file[if is_extended { 0x462 } else { 0x362 }..][..4].copy_from_slice(&[0, 7, 0, 8]);
    file
}

/// A copy whose shield and weapon tables hold noise.
pub fn with_any_tables(game: &Game, seed: u8) -> Game {
    let mut bytes = game.bytes().to_vec();
    for offset in
        [Resource::Shields, Resource::Weapons].into_iter().flat_map(|table| game.layout().table(table).unwrap())
    {
        bytes[offset] = u8::from_str_radix(&sha256(&[seed, offset as u8])[..2], 16).unwrap();
    }
    read(bytes)
}

/// The share of a default proof's combat cases that ran on the full core. The quest's cases all do.
pub fn share_on_the_core(game: &Game) -> f64 {
    let proof = Proof::new(game, Plan::default()).unwrap();
    let batches = Vec::from_iter(proof.batches().map(|batch| proof.run_batch(batch)));
    let on_the_core: u64 = batches.iter().map(|batch| batch.cases_on_the_core()).sum();
    let of_the_quest: u64 = proof.verdict(batches).quest.rules.iter().map(|rule| rule.cases).sum();
    (on_the_core - of_the_quest) as f64 / (proof.cases() - of_the_quest) as f64
}

/// The addresses that a sheet in `fixtures/proof` explains, in the column with this heading.
pub fn explained_survivors(sheet: &str, heading: &str) -> Vec<u32> {
    let mut sheet = csv::Reader::from_path(project(&format!("fixtures/proof/{sheet}.csv"))).unwrap();
    let column = sheet.headers().unwrap().iter().position(|cell| cell == heading).unwrap();
    let rows: Vec<csv::StringRecord> = sheet.records().map(Result::unwrap).collect();
    let words = rows.iter().flat_map(|row| row[column].split_whitespace());
    let mut addresses: Vec<u32> = words.map(|word| u32::from_str_radix(word, 16).unwrap()).collect();
    addresses.sort_unstable();
    addresses
}

/// Flips the lowest bit of each byte of the blow's code in turn. Returns how many bytes there are, and the
/// addresses of the changes that the blow's suites do not catch.
pub fn mutation_survivors(game: &Game, mut plan: Plan) -> (usize, Vec<u32>) {
    let offsets: Vec<usize> = game.identity().release.unwrap().combat_code().flatten().collect();
    plan.harm = false;
    (offsets.len(), survivors_among(game, &offsets, plan, 0))
}

/// The same for any bytes, with the batches of `plan` from `first_batch` on.
pub fn survivors_among(game: &Game, offsets: &[usize], plan: Plan, first_batch: usize) -> Vec<u32> {
    let survives = |offset: &usize| {
        let mut bytes = game.bytes().to_vec();
        bytes[*offset] ^= 1;
        let mutant = read(bytes);
        assert_eq!(mutant.identity().release, game.identity().release, "a change at {offset:#x} hides the release");
        let proof = Proof::new(&mutant, plan).unwrap();
        proof.batches().skip(first_batch).all(|batch| proof.run_batch(batch).is_ok())
    };
    let mut survivors: Vec<usize> = std::thread::scope(|scope| {
        let every_other = |first| offsets.iter().copied().skip(first).step_by(2);
        let workers = [0, 1].map(|first| scope.spawn(move || every_other(first).filter(survives).collect::<Vec<_>>()));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    survivors.sort_unstable();
    survivors.into_iter().map(|offset| game.layout().address(offset).unwrap()).collect()
}
