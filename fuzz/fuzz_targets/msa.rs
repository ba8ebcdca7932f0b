//! MSA images, as bytes and as a round trip.
#![no_main]

use wych::container::search;
use wych_fuzz::volumes::{BLOCK, msa};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = search([&[0x0E, 0x0F, 0], input].concat(), |_| None::<()>);

    // One cylinder, which starts so that it is no container itself.
    let mut cylinder = [&[0; 32], input].concat();
    cylinder.resize(18 * BLOCK, 0xE5);
    let unpacked = search(msa(&cylinder), Some).unwrap().found;
    assert!(unpacked.len() == 1 && unpacked[0].item == cylinder);
});
