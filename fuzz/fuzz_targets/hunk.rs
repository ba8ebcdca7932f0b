//! HUNK files.
#![no_main]

use wych::container::Program;

libfuzzer_sys::fuzz_target!(|rest: &[u8]| {
    let file = [&[0, 0, 3, 0xF3], rest].concat();
    if let Ok(program) = Program::parse(&file) {
        assert!(program.main_section().end <= file.len());
    }
});
