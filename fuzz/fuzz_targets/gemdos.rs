//! GEMDOS programs.
#![no_main]

use wych::container::Program;
use wych::release::{Recognition, identify};

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    let file = [&[0x60, 0x1A], rest].concat();
    if let Ok(program) = Program::parse(&file) {
        assert!(program.main_section().end <= file.len());
        _ = identify(&file, Recognition::ByContent);
    }
});
