//! What differs between two builds. Each is assembled here, so that what changed is known.

use serde_json::{Value, json};
use wych::api::{self, File, OpenRequest, diff};
use wych::release::{DEMO, Resource};

use crate::support::{demo_offset, hunk};

const GENERATOR: &str = "RandomGen";
const SHIELDS: &str = "shield table";
const RECORDS: &str = "champion records";

/// A build that is read by signature.
#[derive(Clone)]
struct Source {
    /// Words before everything else, which move it all.
    padding: Vec<u16>,
    /// An instruction at the end of the random number generator.
    last_instruction: Vec<u16>,
    /// Which of two routines an unknown routine calls, directly and through a table of distances and one of addresses.
    callee: usize,
    shields: [u8; 8],
    /// Whether the generator names its variable by the address that it has without the padding.
    has_stale_address: bool,
}

impl Default for Source {
    fn default() -> Self {
        // addq.w #2, d1
        Self {
            padding: Vec::new(),
            last_instruction: vec![0x5441],
            callee: 0,
            shields: [1, 2, 3, 4, 5, 6, 7, 0],
            has_stale_address: false,
        }
    }
}

impl Source {
    fn assemble(&self) -> Vec<u8> {
        // The loader copies what follows its first 20 bytes to $400.
        let address = |words: &[u16]| 0x400 + 2 * words.len() as u16 - 20;
        let mut words = vec![0x4DFA, 18, 0x23FC, 0, 0x90, 0, 0x80, 0x41F9, 0, 0x400, 0x10DE, 0x5380, 0x64FA];
        words.extend(&self.padding);
        let base = address(&words);
        words.extend([0x0240, 0x000F, 0xEB40, 0x49F9, 0, 0, 0xD8C0]);
        let records_operand = words.len() - 2;
        let variable = base + 2 - if self.has_stale_address { 2 * self.padding.len() as u16 } else { 0 };
        words.extend([0x4E75, 0x323C, 0x6400, 0x4841, 0x7000, 0x1039, 0, variable]);
        words.extend(self.last_instruction.iter().chain(&[0x4E75]));
        words.extend([0x0C42, 7, 0x6404, 0xD63B, 0x2004, 0x4E75]);
        words.extend(self.shields.as_chunks().0.iter().map(|pair| u16::from_be_bytes(*pair)));
        let callee = address(&words) + 4 * self.callee as u16;
        words.extend([0x7001, 0x4E75, 0x7002, 0x4E75]);
        // jsr callee; lea base, a0; adda.w distances(pc, d0.w), a0; jmp (a0)
        words.extend([0x4EB9, 0, callee, 0x41F9, 0, base, 0xD0FB, 0x0004, 0x4ED0]);
        words.extend([callee - base, 0x4E71, 0x4E71, 0x4E71, 0x4E71, 0x4E71, 0, callee, 0x4E75]);
        words[records_operand] = address(&words);
        let mut code = Vec::from_iter(words.into_iter().flat_map(u16::to_be_bytes));
        code.extend(&DEMO[demo_offset(Resource::Stats)..][..0x300]);
        code.resize(0x1000, 0);
        hunk(&code)
    }

    /// The `builds` of a diff from the default source to this one.
    fn changes(&self) -> Value {
        let [old, new] = [&Self::default(), self].map(|source| {
            let mut request = OpenRequest::default();
            request.file = File::new("build", source.assemble());
            api::open(request).unwrap().result
        });
        serde_json::to_value(old.diff(&new, &diff::Request::default()).unwrap()).unwrap()["builds"].take()
    }
}

fn states(builds: &Value) -> [&str; 3] {
    let parts = builds["parts"].as_array().unwrap();
    [GENERATOR, SHIELDS, RECORDS]
        .map(|name| parts.iter().find(|part| part["name"] == name).unwrap()["state"].as_str().unwrap())
}

/// The lengths and the known parts of each differing range before the zeros that fill the file.
fn ranges(builds: &Value) -> Value {
    let ranges = builds["ranges"].as_array().unwrap().iter().filter(|range| range["offsets"][0].as_u64() < Some(0x300));
    ranges.map(|range| json!([range["lengths"], range["parts"]])).collect()
}

#[test]
fn code_that_only_moved_or_is_encoded_otherwise_is_no_change() {
    // addi.w #2, d1
    let builds = Source { padding: vec![0x7E07; 2], last_instruction: vec![0x0641, 2], ..Source::default() }.changes();
    assert_eq!(states(&builds), ["moved"; 3]);
    assert_eq!(ranges(&builds), json!([[[0, 4], []]]));
    assert_eq!(builds["ranges"][0]["offsets"], json!([32 + 26, 32 + 26]));
}

#[test]
fn another_instruction_or_table_entry_is_found_in_its_part() {
    // addi.w #3, d1
    let source = Source { last_instruction: vec![0x0641, 3], shields: [1, 2, 9, 4, 5, 6, 7, 0], ..Source::default() };
    let builds = source.changes();
    assert_eq!(states(&builds), ["different", "different", "moved"]);
    assert_eq!(ranges(&builds), json!([[[2, 4], [GENERATOR]], [[1, 1], [SHIELDS]]]));
}

#[test]
fn an_address_that_points_to_another_place_is_a_change() {
    let builds = Source { padding: vec![0x7E07; 4], callee: 1, ..Source::default() }.changes();
    assert_eq!(states(&builds), ["moved"; 3]);
    // The padding, and the low bytes of the call, the distance and the address.
    assert_eq!(ranges(&builds), json!([[[0, 8], []], [[1, 1], []], [[1, 1], []], [[1, 1], []]]));
}

#[test]
fn an_address_that_did_not_move_with_its_target_is_a_change() {
    let builds = Source { padding: vec![0x7E07; 4], has_stale_address: true, ..Source::default() }.changes();
    assert_eq!(ranges(&builds), json!([[[0, 8], []], [[6, 6], [GENERATOR]]]));
}
